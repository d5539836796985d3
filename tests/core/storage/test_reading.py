import pytest
from msgspec.structs import replace

from core.model.encounter import Event, Watch
from core.model.restraints import Restraint
from core.model.times import DAY, HOUR
from core.schema.problems import FileProblems
from core.storage.reading import read_encounter

HEAD = "ruleset: legends\nseed: 1\ncharacters:\n- {name: Mara, role: captor}\n"


def vex(keys, rest=""):
    return read_encounter(f"{HEAD}- {{name: Vex, {keys}}}\n{rest}").characters["vex"]


def problems(text):
    with pytest.raises(FileProblems) as caught:
        read_encounter(text)
    return caught.value.problems


def test_a_file_as_people_type_it_reads_like_a_clean_one():
    clean = """
ruleset: legends
seed: 1
starts: "22:00"
characters:
- {name: "No", stats: {dex: 12, str: 10}, traits: [arcanist], tries: true, guard: "007",
   restraints: [{gear: arcane-manacles, at: hands, by: "007"}]}
- {name: "007", role: captor}
"""
    typed = """
Seed: 1
CHARACTERS:
  - Name: No
    stats: {DEX: "+12", str: 010, wgt: }
    traits: Arcanist
    tries: yes
    guard: 007
    notes:
    restraints: {gear: Arcane Manacles, By: 007}
  - name: 007
    role: Captor
    hides: null
Starts: 22:00
Ruleset: Legends
"""
    assert read_encounter(typed) == read_encounter(clean)


def test_null_is_nobody_unless_somebody_has_that_name():
    assert vex("guard: null").guard == vex("guard: nobody").guard is None
    who = vex("guard: null, alias: null, tether: null", "- name: null")
    assert (who.guard, who.alias, who.restraints[0].anchor) == ("null", "", "null")


def test_a_name_matches_in_any_case_and_however_its_accent_is_stored():
    assert vex("guard: ZOE\u0308", "- name: Zoë").guard == "zoë"


def test_names_that_would_share_an_id_get_their_own():
    cast = read_encounter(f"{HEAD}- name: Mara!\n- {{name: Odo, id: Mara 2}}").characters
    assert {who.name: key for key, who in cast.items()} == {
        "Mara": "mara",
        "Mara!": "mara-3",
        "Odo": "mara-2",
    }


def test_each_typed_file_gets_fresh_dice():
    assert len({read_encounter("ruleset: legends").seed for _ in range(3)}) > 1


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("post", {"to": "post"}),
        ("mara", {"anchor": "mara"}),
        ("Mar", {"to": "Mar"}),
        ("{object: Mara}", {"to": "Mara"}),
        ("{to: Mara, gear: rope, by: Mara}", {"anchor": "mara", "gear": "rope", "by": "mara"}),
    ],
)
def test_a_tether_goes_to_a_character_only_by_their_whole_name(typed, facts):
    tether = Restraint(**{"gear": "tether", "at": "tether", **facts})
    assert vex(f"tether: {typed}").restraints == (replace(tether, id=f"{tether.gear}-tether"),)


def test_times_count_from_the_start_and_a_watch_from_zero_is_on():
    encounter = read_encounter(
        f"""{HEAD}- name: Vex
starts: 22:00
watches:
- {{who: Mara, from: 22:00, to: 02:00, every: day, over: Vex}}
- {{who: Mara, from: 5h, for: 5 min, every: 1h, reach: sight}}
events: {{when: day 2 03:00, note: Riders, do: leave Stranger}}
"""
    )
    assert encounter.watches == (
        Watch(who="mara", start=0, length=4 * HOUR, every=DAY, over=("vex",)),
        Watch(who="mara", start=5 * HOUR, length=300, every=HOUR, reach="sight"),
    )
    assert encounter.on_watch == encounter.watches[:1]
    assert encounter.events == (Event(when=5 * HOUR, note="Riders", do=("leave Stranger",)),)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("- {name: Vex, restraints: {gear: shakles, at: hands}}", 'Did you mean "shackles"'),
        ("- {name: Vex, restraints: {gear: rope}}", "Say where"),
        ("- {name: Vex, restraints: {gear: rope, at: hands, to: post}}", "Only a tether"),
        ("- {name: Vex, restraints: {gear: masterwork-manacles}}", "Unknown gear"),
        ("- {name: Vex, restraints: {gear: rope, at: hands, damage: -1}}", "from 0"),
        ("- {name: Vex, stats: {escape-artist: 3}}", 'stat "escape-artist"'),
        ("- {name: Vex, stats: {dex: 99999999}}", "must be from"),
        ("- {name: Vex, guard: Marra}", 'Did you mean "Mara"'),
        ("- {name: Vex, guard: Vex}", "own guard"),
        ("- {name: Vex, tether: Vex}", "themselves"),
        ("- {name: Vex, states: pined}", 'Did you mean "pinned"'),
        ("- {name: Vex, states: knocked-down}", "follows from"),
        ("- {name: mara}", "repeated"),
        ("- {name: ' '}", "needs a name"),
        ("- {role: captor}", '"name" is missing'),
        ("departed: [{id: a, name: A}, {id: A, name: B}]", 'id "a" is repeated'),
        ("watches: {who: Mara, for: 5}", "needs a unit"),
        ("watches: {who: Mara, from: 2h, to: 1h}", "must end after"),
        ("watches: {who: Odo}", "Unknown character"),
        ("events: {when: 1h, do: leaev Vex}", 'Did you mean "leave"'),
        ("events: {when: 1h, do: bind Vex gaer=rope}", 'Did you mean "gear"'),
        ("events: {when: 1h, do: wait 1h}", "cannot"),
        ("options: {escape-fres: all}", 'Did you mean "escape-frees"'),
        ("gear: {id: vine, name: Vine, places: hnads}", 'Did you mean "hands"'),
        ("on-watch: []", "Unknown key"),
        ("clock: -5 min", "not a duration"),
        ("clock: 999999999 days", "1,000 years"),
        ("first-round: 1h", "later than the clock"),
        ("- {name: Vex, timers: {kind: retry, began: 2h, due: 1h}}", "before it began"),
        ("- {name: Vex, timers: {kind: effort, began: 0s, due: 1h}}", "An effort needs"),
        ("- {name: Vex, timers: {kind: effort, began: 0s, due: 1h, action: {verb: slpi}}}", '"slip"'),
        ("- {name: Vex, run: {chance: 2, left: 1}}", "from 0 to 1"),
        ("prompts: {who: Odo, text: Well}", "Unknown character"),
        ("log: {at: 0s, text: x, count: 0}", "from 1"),
    ],
)
def test_a_mistake_is_told_at_its_line(line, words):
    (problem,) = problems(HEAD + line)
    assert problem.line == 5 and words in problem.message


def test_an_effort_ends_with_a_restraint_that_is_deleted_by_hand():
    timers = (
        "timers: {kind: effort, began: 0s, due: 1m, action: {verb: slip, targets: Vex, at: hands, roll: ''}}"
    )
    (effort,) = vex(f"{timers}, restraints: {{gear: rope, at: hands}}").timers
    assert effort.action.args == {"at": "hands"}
    assert vex(timers).timers == ()


def test_a_recorded_word_that_the_ruleset_lacks_is_an_error():
    (problem,) = problems("ruleset: nonlethal\nscene: {dangers: crwod}")
    assert problem.line == 2 and '"crowd"' in problem.message


def test_every_mistake_of_a_file_comes_together():
    text = f"""{HEAD}- name: Vex
  guard: Marra
  guard: Mara
  restraints:
  - gear: shakles
    at: hand
- name: VEX
starts: 25:00
watches:
- who: Mara
  from: soon
titel: Ford
"""
    assert [problem.line for problem in problems(text)] == [6, 7, 9, 10, 11, 12, 15, 16]


def test_a_newer_format_is_refused_for_that_alone():
    (problem,) = problems("ruleset: new-game\nnew-key: 1\ngaoler: 99")
    assert problem.line == 3 and "newer" in problem.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("title: x", '"ruleset" is missing'),
        ("ruleset: legend", '"legends"'),
        ("- a", "a list"),
    ],
)
def test_a_file_with_no_known_ruleset_says_so(text, words):
    (problem,) = problems(text)
    assert words in problem.message


def test_a_cast_of_five_thousand_opens_and_one_more_is_refused():
    text = "ruleset: legends\ncharacters:\n" + "".join(f"- name: B{number}\n" for number in range(5000))
    assert len(read_encounter(text).characters) == 5000
    assert '"B4321"' in problems(text + "watches: {who: B4321x}")[0].message
    assert "limit of 5,000" in problems(text + "- name: Last")[0].message


def test_a_cell_with_a_blank_name_is_not_called_a_character():
    with pytest.raises(FileProblems, match="line 2: A cell needs a name"):
        read_encounter("ruleset: legends\ncells: [{name: ' '}]")
