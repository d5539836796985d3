"""One line for a group, what mattered first, and routine folded away."""

import re

import pytest
from msgspec.structs import replace

from core.commands.grammar import parse_command
from core.model.words import said_of_several
from core.play.engine import apply
from core.views.log.lines import digest, grouped_lines, log_text
from core.views.public import public_view
from tests.scenes import play, scene


def hold(game="srd52", more=""):
    bare = scene(f"ruleset: {game}\ncharacters: [{{name: Mott, role: captor}}]\n{more}")
    return replace(play(bare, "add Hand count=10", "set hand* tries=no", "mark hand* willing"), log=())


def lines(encounter):
    return [line.text for line in grouped_lines(encounter, encounter.log)]


def told(encounter, most=None):
    return [line.text for line in public_view(encounter, most).log]


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("bind captives manacles", "Mott puts the manacles on the hands of 10 captives."),
        ("guard captives", "Mott guards 10 captives."),
        ("search captives", "Mott searches 10 captives and finds nothing hidden."),
        ("mark captives stunned", "10 captives are stunned."),
        ('mark "Hand 1","Hand 2" stunned', "Hand 1 and Hand 2 are stunned."),
        ('bind "Hand 1","Hand 2" rope', "Mott puts the rope on the hands of Hand 1 and Hand 2."),
    ],
)
def test_an_action_on_a_group_is_one_line_for_gm_and_players(command, line):
    after = play(hold(), command)
    assert lines(after) == told(after) == told(after, most=1) == [line]


def test_each_roll_of_a_group_is_kept_under_its_line():
    bound = play(hold("srd35"), "bind captives rope")
    assert len(lines(bound)) == 1
    assert log_text(bound).count("rolled") == 10


def test_rolls_that_are_made_one_at_a_time_keep_a_line_each():
    bound = play(hold(), "bind captives rope")
    assert len(lines(play(bound, 'slip "Hand 1" roll=2', 'slip "Hand 2" roll=3'))) == 3


@pytest.mark.parametrize("hider", [1, 5, 10])
def test_the_one_find_is_the_newest_line(hider):
    searched = play(hold(), f'set "Hand {hider}" hides=knife', "search captives")
    assert lines(searched) == [
        "Mott searches 9 captives and finds nothing hidden.",
        f"Mott searches Hand {hider} and finds a knife.",
    ]


def test_the_banner_tells_the_find_of_an_event_that_stops_the_wait():
    night = play(
        hold(more="events: {when: 1h, note: Rounds, do: search captives}"), 'set "Hand 4" hides=knife'
    )
    assert digest(apply(night, parse_command(night, "wait 8h"))) == [
        "Event: Rounds",
        "Mott searches Hand 4 and finds a knife.",
        "Mott searches 9 captives and finds nothing hidden.",
    ]


def test_the_banner_sums_up_routine_in_its_last_line():
    night = scene(
        """
        ruleset: action
        characters:
          - {name: Mott, role: captor}
          - {name: Tam, role: captor}
          - {name: Vex, runs: no, pace: 1h, restraints: {gear: rope, at: hands, dc: 23}}
        watches: [{who: Mott, from: 1h, for: 1h}, {who: Tam, from: 2h, for: 1h}]
        """
    )
    night = play(night, "mark Mott label=Tired for=10min")
    *others, routine = digest(apply(night, parse_command(night, "wait 4h")))
    assert others == ["00:10  Mott is no longer “Tired”."]
    assert re.fullmatch(r"Routine: [\d,]+ failed tries, and the watch changed.", routine)


@pytest.mark.parametrize("command", ["search captives", "guard captives", "bind captives rope"])
def test_the_players_line_is_that_of_a_world_without_the_hidden_one(command):
    with_them = play(hold(), 'set "Hand 3" hidden=yes hides=knife', 'set "Hand 7" hides=key', command)
    without = play(hold(), 'remove "Hand 3"', 'set "Hand 7" hides=key', command)
    assert told(with_them) == told(without) != []


def test_one_who_is_hidden_later_drops_out_of_the_players_line():
    assert told(play(hold(), "guard captives", 'set "Hand 3" hidden=yes')) == ["Mott guards 9 captives."]


def test_the_gms_own_braces_and_verbs_are_left_as_typed():
    noted = play(hold(), 'note "Hand 1","Hand 2" snores, and is loud', 'note "Hand 1","Hand 2" {} {hand-1}')
    assert lines(noted) == [
        "Hand 1 and Hand 2: snores, and is loud",
        "Hand 1: {} {hand-1}",
        "Hand 2: {} {hand-1}",
    ]


def test_lines_of_an_older_file_are_joined_too():
    old = scene(
        """
        ruleset: srd52
        characters: [{name: Vex}, {name: Odo}]
        log: [{at: 0s, text: "{vex} is left alone."}, {at: 0s, text: "{odo} is left alone."}]
        """
    )
    assert lines(old) == ["Vex and Odo are left alone."]


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("X is caught, and keeps still.", "X are caught, and keep still."),
        ("X resists, but is pulled along.", "X resist, but are pulled along."),
        ("X swallows the elixir and is stunned.", "X swallow the elixir and are stunned."),
        ("X unties the bells and whistles.", "X untie the bells and whistles."),
        ("X goes off watch.", "X go off watch."),
        ("X tries again.", "X try again."),
        ("X may try again.", "X may try again."),
        ("Trouble: X breaks the hold.", "Trouble: X break the hold."),
        ("Mott finds that X has got a bond off.", "Mott finds that X have got a bond off."),
        ("Mott searches X and finds nothing hidden.", "Mott searches X and finds nothing hidden."),
        ("Unstable: the hold on X is insecure.", "Unstable: the hold on X is insecure."),
    ],
)
def test_verbs_agree_with_a_group_only_where_it_is_their_subject(one, several):
    assert said_of_several(one, "X") == several


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("Pip unties {}'s rope.", "Pip unties the rope of {}."),
        ("{}'s belongings are taken.", "The belongings of {} are taken."),
        (
            "Pip fails to pick {}'s iron bands, and jams it.",
            "Pip fails to pick the iron bands of {}, and jams it.",
        ),
    ],
)
def test_what_belongs_to_several_is_named_before_them(one, several):
    assert said_of_several(one, "{}") == several
