import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core.model.encounter import Watch
from core.schema.nodes import parse
from core.storage.comments import collect, labels_in
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter

TYPED = """\
# The ford
ruleset: legends  # second printing
seed: 1
characters:
  # lies about her name
  - name: Vex
    role: captive  # for now
    stats:
      dex: 12  # check the errata
      str: 5
    restraints:
      - {gear: rope, at: hands}  # wet
      - {gear: shackles, at: feet}  # rusty
      # - {gear: gag}
    notes: |  # from session 3
      Sleeps in cell #4.
      # not a comment
  - {name: "Odo #2", stats: {dex: 3}}  # snores
  # the captors
  - {name: Mara, role: captor}
watches:
  - {who: Mara, from: 1h, for: 1h}  # dozes
# Next: the bridge
"""


def resaved(change=lambda encounter: encounter, text=TYPED):
    loaded = read_encounter(text)
    encounter = change(loaded)
    saved = write_encounter(encounter, collect(text, parse(text), labels_in(loaded)))
    assert read_encounter(saved) == encounter
    return saved


def line_with(text, words, offset=0):
    lines = text.splitlines()
    (index,) = (index for index, line in enumerate(lines) if words in line)
    return lines[index + offset]


def with_vex(**changes):
    def change(encounter):
        cast = encounter.characters
        return replace(encounter, characters={**cast, "vex": replace(cast["vex"], **changes)})

    return change


@pytest.mark.parametrize(
    ("comment", "offset", "subject"),
    [
        ("# The ford", 1, "gaoler: 4"),
        ("# second printing", 0, "ruleset: legends"),
        ("# lies about her name", 1, "name: Vex"),
        ("# for now", 0, "role: captive"),
        ("# check the errata", 0, "dex: 12"),
        ("# wet", 0, "rope"),
        ("# rusty", 0, "shackles"),
        ("# - {gear: gag}", -1, "shackles"),
        ("# from session 3", 0, "notes: |"),
        ("# snores", 0, "Odo #2"),
        ("# the captors", 1, "name: Mara"),
        ("# dozes", 0, "who: Mara"),
    ],
)
def test_a_comment_stays_by_what_it_stood_by(comment, offset, subject):
    assert subject in line_with(resaved(), comment, offset)


def test_a_hash_inside_text_is_no_comment():
    saved = resaved()
    assert [saved.count(words) for words in ("#4", "# not a comment", "#2")] == [1, 1, 1]


def test_saving_again_moves_nothing():
    assert resaved(text=resaved()) == resaved()


def test_comments_follow_a_rename_an_edit_and_a_new_order():
    def change(encounter):
        encounter = with_vex(name="Lady Vey", stats={"str": 1, "dex": 9})(encounter)
        watches = (Watch(who="vex", start=60, length=60), *encounter.watches)
        return replace(encounter, characters=dict(reversed(encounter.characters.items())), watches=watches)

    saved = resaved(change)
    assert "name: Lady Vey" in line_with(saved, "# lies", 1)
    assert "dex: 9" in line_with(saved, "# check the errata")
    assert "who: Mara" in line_with(saved, "# dozes")
    assert resaved(text=saved) == saved


def test_the_comment_of_a_shed_restraint_stays_with_its_captive_and_off_the_next_restraint():
    saved = resaved(with_vex(restraints=read_encounter(TYPED).characters["vex"].restraints[1:]))
    assert line_with(saved, "# wet", 1).strip() == "restraints:"
    assert "shackles" in line_with(saved, "# rusty")


def test_the_comments_of_a_removed_character_go_to_the_foot():
    saved = resaved(
        lambda encounter: replace(encounter, characters=dict(list(encounter.characters.items())[1:]))
    )
    foot = saved[saved.index("# lies") :].splitlines()
    assert len(foot) == 8 and all(line.startswith("#") for line in foot)


def test_comments_by_anchors_merges_and_lists_of_one_survive():
    text = """\
ruleset: legends
characters:
  - &bandit
    name: A
    stats: &weak {dex: 3}  # shared
    restraints: {gear: rope, at: hands}  # one
  - name: B
    <<: *bandit  # twin
  - {name: C, stats: *weak}  # third
"""
    saved = resaved(text=text)
    assert "dex: 3" in line_with(saved, "# shared") and "restraints" in line_with(saved, "# one")
    assert "name: B" in line_with(saved, "# twin", -1) and "name: C" in line_with(saved, "# third")


@given(st.lists(st.tuples(st.integers(0, 14), st.booleans(), st.integers(0, 8)), max_size=12))
def test_comments_anywhere_are_each_kept_once(places):
    lines = TYPED.splitlines()
    for number, (index, beside, indent) in enumerate(places):
        if beside:
            lines[index] += f" # <{number}>"
        else:
            lines[index] = f"{' ' * indent}# <{number}>\n{lines[index]}"
    saved = resaved(text="\n".join(lines))
    assert [saved.count(f"# <{number}>") for number in range(len(places))] == [1] * len(places)


@pytest.mark.parametrize(
    "typed",
    [
        'They call her "#7"',
        "Cell '#7'",
        "Cells 6,#7",
        "Cell [a]#7 or {b}#8",
        "Cell\xa0#7",
        "Cell\u3000#7",
        'Über 😀 看守 "#7"',
        'They call\n      her "#7"',
        '&tale They call her "#7"',
    ],
)
def test_a_hash_in_unquoted_text_is_no_comment_and_one_after_it_is(typed):
    text = f"ruleset: legends\nseed: 1\ncharacters:\n  - name: Vex\n    notes: {typed} # true\n"
    saved = resaved(text=resaved(text=text))
    assert (saved.count("#7"), saved.count("# true")) == (1, 1)


@given(st.text("a#\"',]} \xa0", max_size=8))
def test_no_text_becomes_a_comment(words):
    saved = write_encounter(replace(read_encounter(TYPED), title=words))
    assert collect(saved, parse(saved)) == ()
