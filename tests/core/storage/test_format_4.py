"""Format 4 is frozen. Its fixtures are never to be written again."""

import shutil

import pytest

from core.model.times import DAY
from core.storage import folders
from core.storage.recovery import orphans
from core.views.report import players_json
from tests.core.storage.released import FIXTURES, RULESETS, opened
from tests.getaways import gone
from tests.rules import worn
from tests.scenes import play

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def test_what_the_gm_set_opens_as_it_was_saved(ruleset):
    encounter = opened(4, ruleset)
    tick = encounter.characters["tick"]
    assert (tick.chosen_moment, tick.runs, tick.pace) == (4 * DAY, False, "dawn")
    assert (encounter.characters["gruel"].tries, encounter.look_ahead) == ("always", "3 days")


def test_its_secrets_are_still_secret(ruleset):
    encounter = opened(4, ruleset)
    snag = players_json(encounter)["characters"][0]
    assert gone(encounter) == ["snag"] and "gone" not in snag["states"] and snag["restraints"]
    assert encounter.cells["pit"].feigned and encounter.characters["tick"].breaches[0].by_another


def test_its_open_alarm_and_run_can_be_answered(ruleset):
    answered = play(opened(4, ruleset), "answer 1", "answer 1")
    assert (worn(answered, "Odo"), gone(answered)) == (["rope@hands"], ["snag", "gruel"])


def test_a_frozen_recovery_copy_holds_all_that_the_frozen_file_does(ruleset):
    folders.recovery().mkdir(parents=True)
    shutil.copy(FIXTURES / "recovery-4" / f"{ruleset}.json", folders.recovery())
    (orphan,) = orphans()
    assert orphan.encounter == opened(4, ruleset)
