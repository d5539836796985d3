import pytest

from core.commands.grammar import parse_command
from core.model.errors import Refusal
from core.play.history import DEPTH, History
from tests.scenes import scene

START = scene("ruleset: legends\ncharacters: {name: Tam, restraints: {gear: rope, at: hands}}")


def after(*commands):
    history = History(START)
    for command in commands:
        history.do(parse_command(history.present, command))
    return history


def test_a_long_wait_is_one_named_step():
    history = after("mark Tam pinned", "wait 12h")
    assert history.undo_label == "Wait 12 h"
    history.undo()
    assert (history.present.clock, history.undo_label, history.redo_label) == (
        0,
        "Mark pinned (Tam)",
        "Wait 12 h",
    )


def test_repeating_after_undo_gives_the_same_dice_and_drops_the_redo():
    history = after("slip Tam now")
    rolled = history.present
    history.undo()
    history.do(parse_command(START, "slip Tam now"))
    assert (history.present, history.redo_label) == (rolled, "")


def test_a_reroll_throws_other_dice_in_the_same_one_step():
    history = after("slip Tam now")
    assert len({history.reroll().news[-1].detail for _ in range(10)}) > 3
    history.undo()
    assert history.present == START


def test_typed_dice_cannot_be_rerolled():
    with pytest.raises(Refusal, match="no dice"):
        after("slip Tam now roll=3").reroll()


def test_several_changes_are_made_all_or_none():
    history = History(START)
    with pytest.raises(Refusal):
        history.do(*(parse_command(START, command) for command in ("mark Tam stunned", "slip Tam")))
    assert (history.present, history.undo_label) == (START, "")


def test_what_changes_nothing_is_no_step():
    assert after("leave Tam").undo_label == ""


def test_only_the_latest_steps_are_kept():
    history = after("mark Tam pinned", *["wait 1s"] * (DEPTH + 2))
    while history.undo_label:
        history.undo()
    assert history.present.clock == 2
