"""Rule 2: captives pick their moment. Also what the GM sets with `tries`."""

import pytest

from core.commands.completion import complete
from core.model.errors import BadInput
from core.model.times import DAY, HOUR
from core.play.continuing import continued
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.getaways import STUCK, gone, working, yard
from tests.scenes import play, sit_out

SNAG = f"name: Snag, stats: {{acrobatics: 30, stealth: 0}}, {STUCK}"


def camp(watches, *captives):
    """With a bonus of 0, a sentry's figure is 10."""
    captors = ("name: Brack, role: captor", "name: Quill, role: captor")
    return yard(*(captives or [SNAG]), *captors, game="srd52", more=f"starts: 22:00\nwatches: [{watches}]")


def first_try(encounter):
    """When the first attempt of the night began, if one did."""
    night = sit_out(encounter, "8h")
    return next((entry.at - 6 for entry in night.log if entry.kind == "escape"), None)


@pytest.mark.parametrize(
    ("watches", "begins"),
    [
        ("{who: Brack}", None),
        ("{who: Brack, to: 02:00}", 4 * HOUR),
        ("{who: Brack, reach: sight}", 0),
        ("{who: Brack, to: 02:00, reach: sight}", 4 * HOUR),
        ("{who: Brack, to: 02:00, reach: sight}, {who: Quill, from: 02:00, reach: sight}", 0),
        (
            "{who: Brack, to: 02:00, reach: sight}, {who: Quill, from: 02:00, reach: sight, bonus: -1}",
            4 * HOUR,
        ),
        ("{who: Brack, to: 02:00, reach: sight}, {who: Quill, from: 02:09, reach: sight}", 0),
        ("{who: Brack, to: 02:00, reach: sight}, {who: Quill, from: 02:10, reach: sight}", 4 * HOUR),
        ("{who: Brack, to: 06:00, reach: sight}", 0),
        ("{who: Brack, to: 06:00, reach: sight, bonus: 9}", 0),
        ("{who: Brack, to: 07:00, reach: sight, bonus: 10}", None),
    ],
)
def test_they_wait_for_a_better_stretch_and_need_one_chance_in_ten(watches, begins):
    assert first_try(camp(watches)) == begins


@pytest.mark.parametrize(("reach", "begins"), [("sight", 0), ("arm", 4 * HOUR)])
def test_the_desperate_mind_only_a_guard(reach, begins):
    watched = camp(f"{{who: Brack, to: 02:00, reach: {reach}, bonus: 10}}")
    assert first_try(play(watched, "set Snag tries=always")) == begins


def test_under_a_sentry_the_likeliest_goes_first_and_alone():
    pair = (SNAG, f"name: Tick, stats: {{acrobatics: 30, stealth: 5}}, {STUCK}")
    assert [*working(play(camp("{who: Brack, reach: sight}", *pair), "wait 1s"))] == ["tick"]
    assert [*working(play(camp("", *pair), "wait 1s"))] == ["snag", "tick"]


def test_a_chosen_moment_is_waited_for_and_ends_any_lying_low():
    biding = play(camp(""), "set Snag tries=day 2 01:00", "mark Snag caught")
    assert first_try(biding) == 3 * HOUR
    assert gone(sit_out(biding, "4h")) == ["snag"]


def test_a_chosen_moment_goes_on_into_a_new_scene():
    biding = play(camp(""), "set Snag tries=day 2 01:00", "wait 1h")
    onward = continued(biding, ["snag"], title="", starts=0, keep_cells=False)
    assert onward.characters["snag"].chosen_moment == 2 * HOUR


@pytest.mark.parametrize(
    ("typed", "tries"),
    [
        ("tries", True),
        ("tries hidden", True),
        ("tries=yes", True),
        ("tries=no", False),
        ("tries always", "always"),
        ("tries=day 5 22:00 pace=dawn", 4 * DAY),
        ("tries=23:00", HOUR),
    ],
)
@pytest.mark.parametrize("command", ["set Snag", "add Tick"])
def test_tries_is_typed_and_saved(command, typed, tries):
    done = play(camp(""), f"{command} {typed}")
    found = done.characters[command.split()[1].lower()].tries
    assert (found, type(found)) == (tries, type(tries))
    assert read_encounter(write_encounter(done)) == done


@pytest.mark.parametrize(("key", "word"), [("tries", "always"), ("pace", "dawn")])
def test_the_words_for_a_key_are_completed_and_named_in_a_refusal(key, word):
    assert word in complete(camp(""), f"set Snag {key}=").words
    with pytest.raises(BadInput, match=word):
        play(camp(""), f"set Snag {key}=soon")
    with pytest.raises(BadInput, match=word):
        yard(f"name: Snag, {key}: soon")


def test_dawn_is_a_house_rule():
    failed = play(camp(""), "option dawn=04:30 pace=dawn", "slip Snag failure")
    assert read_encounter(write_encounter(failed)) == failed
    assert failed.characters["snag"].pause.due == 6.5 * HOUR
