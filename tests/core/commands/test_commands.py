from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.commands.completion import complete
from core.commands.grammar import parse_command
from core.model.errors import BadInput, GaolerError
from core.model.quoting import quoted
from core.play.engine import apply
from core.rules.ruleset import SHIPPED, ruleset
from core.views.preview import describe
from core.views.report import gm_text, players_text
from tests.rules import last_detail, refusal, states, worn
from tests.scenes import play, scene, shown

NAMES = [
    "Wren",
    "D'Arcy",
    "Éloïse",
    "12",
    "Wait",
    "Rope",
    "Thug",
    "Thug 2",
    "Ash, the Elder",
    'Jo "Knife"',
    "a=b",
]
INN = play(
    scene("ruleset: legends\ncharacters: [{name: Marl, role: captor}, {name: Maud, role: captor}]"),
    *(f"add {quoted(name)}" for name in NAMES),
)


def names(command):
    return [INN.characters[target].name for target in parse_command(INN, command).targets]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_can_be_typed(name):
    assert names(f"mark {quoted(name)} willing") == names(f"mark {quoted(name.upper())} willing") == [name]


@pytest.mark.parametrize(
    ("command", "found"),
    [
        ("leave wr", ["Wren"]),
        ("leave thug", ["Thug"]),
        ("leave thug 2", ["Thug 2"]),
        ("leave d’arcy", ["D'Arcy"]),
        ("leave eloi", ["Éloïse"]),
        ("leave ash, the elder", ["Ash, the Elder"]),
        ('leave wren, 12,"thug 2"', ["Wren", "12", "Thug 2"]),
        ("leave th*,thug", ["Thug", "Thug 2"]),
        ("leave captives", NAMES),
        ('timer "Thug" 2 min', ["Thug"]),
        ("bind rope rope", ["Rope"]),
    ],
)
def test_names_match_by_prefix_list_pattern_or_group(command, found):
    assert names(command) == found


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("BIND wren Feet Keyless Shackles", {"at": "feet", "gear": "keyless-shackles"}),
        (
            "bind wren shackles fit=therbolgite hands",
            {"gear": "shackles", "fit": "therbolgite", "at": "hands"},
        ),
        ("release wren tether", {"at": "tether"}),
        ("guard wren by maud", {"by": "maud"}),
        ("slip wren success force", {"result": "success", "force": True}),
        ("wait 2h15m", {"for": 8100}),
        ("wait 2 hours 15 min", {"for": 8100}),
        ("wait until day 3 07:30", {"until": "day 3 07:30"}),
        ("timer wren 20 min label=Lamp oil", {"for": 1200, "label": "Lamp oil"}),
        ("timer wren Lamp oil 20 min", {"label": "Lamp oil", "for": 1200}),
        ("tether wren to the old oak", {"to": "the old oak"}),
        (
            "add Old Tam captor count=2 dex=+9",
            {"name": "Old Tam", "role": "captor", "count": 2, "stat.dex": 9},
        ),
        ("set wren alias=The other", {"alias": "The other"}),
        (
            f"set wren notes={'a captive ' * 9}hidden=yes",
            {"notes": " ".join(["a captive"] * 9), "hidden": True},
        ),
    ],
)
def test_a_bare_word_finds_its_field(command, args):
    assert parse_command(INN, command).args == args


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "begins with a verb"),
        ("bnid wren", 'Did you mean "bind"'),
        ("leave ma", "could be Marl or Maud"),
        ("leave z*", "Nobody matches"),
        ('leave "wren', "not closed"),
        ("slip wren 7", "roll= or total="),
        ("slip wren rol=7", 'Did you mean "roll"'),
        ("slip wren roll=7 roll=8", "twice"),
        ("wait 5", "needs a unit"),
        ("timer wren 5", "needs a unit"),
        ("wait 366 days", "at most 365 days"),
        ("wait until day 400 00:00", "at most 365 days"),
        ("timer wren for=60 weeks", "at most 365 days"),
        (f"note {'x' * 10_000}", "at most 10,000"),
    ],
)
def test_a_command_that_cannot_be_read_names_the_cause(command, cause):
    with pytest.raises(BadInput, match=cause):
        play(INN, command)


def test_a_wait_has_one_end():
    assert "just one" in refusal(INN, "wait 1h until 06:00")


def test_body_is_a_stat_or_a_shape_by_its_value():
    jo = shown(play(scene("ruleset: action"), "add Jo", "set jo body=8", "set jo body=winged"), "Jo")
    assert (jo["stats"]["body"], jo["body"]) == (8, "winged")


def test_added_characters_are_numbered_past_those_there():
    added = list(play(INN, "add Thug count=2").characters.values())[-2:]
    assert [who.name for who in added] == ["Thug 1", "Thug 3"]
    assert list(play(INN, "add Thug").characters.values())[-1].name == "Thug 3"


def test_a_group_command_reports_whom_it_skips_and_is_refused_only_for_all():
    inn = play(INN, "mark thug pinned")
    result = apply(inn, parse_command(inn, "bind thug* rope"))
    assert (worn(result.encounter, "Thug"), result.skipped) == (
        ["rope@hands"],
        ("Thug 2 must be willing or defenceless.",),
    )
    assert "Thug 2" in refusal(INN, "bind thug* rope")


def test_force_overrules_even_the_wrong_place_and_is_logged_as_a_ruling():
    inn = play(INN, "bind wren shackles neck force=true")
    assert (worn(inn, "Wren"), "ruling" in last_detail(inn)) == (["shackles@neck"], True)


def test_the_guard_acts_before_the_first_captor():
    inn = play(INN, "mark wren,12 willing", "guard wren maud", "bind wren,12 shackles")
    assert [shown(inn, name)["restraints"][0]["key"] for name in ("Wren", "12")] == ["Maud", "Marl"]


def test_a_release_is_refused_whole_if_one_restraint_cannot_come_off():
    inn = play(INN, "mark wren willing", "bind wren rope", "bind wren shackles feet by=Maud")
    assert "Maud has it" in refusal(inn, "release wren by=Marl")
    assert worn(play(inn, "release wren rope"), "Wren") == ["shackles@feet"]


def test_keys_pass_from_hand_to_hand_and_a_search_takes_them_back():
    inn = play(INN, "mark wren,12 willing", "bind wren,12 shackles by=Marl", "give wren key")
    assert "Wren has it" in refusal(inn, "release 12 by=Marl")
    assert "cannot use hands" in refusal(inn, "release 12 by=Wren")
    assert worn(play(inn, "release wren by=Wren", "release 12 by=Wren"), "12") == []
    assert worn(play(inn, "search wren by=Maud", "release 12 by=Maud"), "12") == []


def test_what_a_search_finds_is_the_searchers_to_give():
    inn = play(INN, "give wren lockpick", "search wren by=Maud")
    assert "does not have" in refusal(inn, "give 12 lockpick by=Wren")
    inn = play(inn, "give 12 lockpick by=Maud")
    assert [shown(inn, name)["hides"] for name in ("Wren", "Maud", "12")] == [(), (), ("lockpick",)]


def test_leaving_lets_go_of_a_hold():
    assert states(play(INN, "mark wren pinned", "leave wren"), "Wren") == set()


ODD_WORDS = [
    '"',
    "'",
    ",",
    "=",
    "*",
    "[",
    "{",
    "}",
    "{}",
    "-1",
    "0",
    "3",
    "20",
    "1e9",
    "²",
    "2 min",
    "day 2",
    "25:00",
]


@st.composite
def commands(draw, encounter):
    """Mostly the game's own words, in any order, so that much of it gets past the parser."""
    verb = draw(st.sampled_from([*ruleset(encounter.ruleset).verbs.values()]))
    fields, cast = verb.fields_in(encounter), ["Ana", "Bo", "Cy", "captives"]
    word = st.sampled_from([*cast, *ODD_WORDS]) | st.text(max_size=5)
    words = [verb.id, draw(st.sampled_from(cast)) * (verb.takes != "nothing")]
    for field in [f for f in fields if f.required] + draw(st.lists(st.sampled_from(fields), max_size=2)):
        value = st.sampled_from([*field.choices]) if field.choices and draw(st.integers(0, 5)) else word
        words.append(draw(st.sampled_from([f"{field.key}=", f"{field.key}=", ""])) + draw(value))
    return " ".join(words)


@pytest.mark.parametrize("game", SHIPPED)
@settings(max_examples=40)
@given(data=st.data())
def test_no_command_text_raises_anything_but_a_message(game, data):
    encounter = scene(
        f"ruleset: {game}\ncharacters: [{{name: Ana}}, {{name: Bo, player: yes}}, {{name: Cy, role: captor}}]"
    )
    encounter = play(encounter, "mark captives willing", "bind captives rope hands")
    for command in data.draw(st.lists(commands(encounter) | st.text(max_size=20), min_size=5, max_size=10)):
        assert complete(encounter, command).start <= len(command)
        with suppress(GaolerError):
            assert describe(encounter, parse_command(encounter, command))
            encounter = play(encounter, command)
    assert gm_text(encounter) and players_text(encounter)
