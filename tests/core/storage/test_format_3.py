"""Format 3 is frozen. The fixtures were saved by Gaoler 1.2 and are never to be written again."""

import shutil

import pytest

from core.model.encounter import Event, Knowledge
from core.model.marks import OwnMark, own_mark
from core.model.timers import Expiry, GearWait
from core.model.times import DAY, HOUR, MINUTE
from core.storage import folders
from core.storage.file import EncounterFile
from core.storage.recovery import orphans
from tests.core.storage.released import FIXTURES, RULESETS, opened
from tests.rules import worn
from tests.scenes import sit_out


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_story_opens_as_it_was_saved(ruleset):
    encounter = opened(3, ruleset)
    wren, ash, _, pell, tam, _ = encounter.characters.values()
    assert encounter.starts == 14 * DAY + 20 * HOUR
    assert encounter.events == (Event(when=10 * MINUTE, every=20 * MINUTE, note="Gruel", quiet=True),)
    assert wren.knows == (
        Knowledge(what="The postern is unguarded", told=True),
        Knowledge(what="The password is 🗝"),
    )
    assert own_mark(wren.states[0]) == OwnMark(label="Feverish")
    assert wren.timer_of(wren.states[0]).due == 3 * HOUR
    assert own_mark(ash.states[0]) == OwnMark(label="Sulking", public=True)
    assert (pell.states[0], tam.states) == ("gone", ("dead",))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_gear_with_rules_of_its_own_opens_as_it_was_saved(ruleset):
    encounter = opened(3, ruleset)
    vine = encounter.gear["vine"]
    assert (vine.magic, vine.wearer_only, vine.holds_fast) == (True, True, True)
    assert (vine.retry_wait, vine.lasts) == ("2 h", "5 h")
    assert encounter.characters["ash"].timers == (
        Expiry(began=0, due=5 * HOUR, label="vine", restraint="vine-body"),
    )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_log_opens_as_it_was_saved(ruleset):
    log = opened(3, ruleset).log
    assert (log[0].kind, log[0].weight) == ("note", "notable")
    assert [entry.together for entry in log if "searches" in entry.text] == [False, True]
    assert (log[-1].kind, log[-1].weight, log[-1].count) == ("event", "routine", 3)


@pytest.mark.parametrize("ruleset", ["srd51", "srd52"])
def test_fifth_edition_opens_as_it_was_saved(ruleset):
    encounter = opened(3, ruleset)
    odo = encounter.characters["odo"]
    assert (odo.stats, odo.traits, odo.states) == ({"exhaustion": 2}, ("caster",), ("poisoned",))
    assert odo.timers == (GearWait(began=0, due=DAY, label="iron bands", restraint="iron-bands-body"),)
    assert [entry.public for entry in encounter.log if entry.public] == ["{wren} is free of the rope."]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frozen_recovery_copy_holds_all_that_the_frozen_file_does(ruleset):
    folders.recovery().mkdir(parents=True)
    shutil.copy(FIXTURES / "recovery-3" / f"{ruleset}.json", folders.recovery())
    (orphan,) = orphans()
    assert (orphan.encounter, orphan.unsaved) == (opened(3, ruleset), True)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frozen_file_can_be_played_on_and_saved(ruleset, tmp_path):
    file = EncounterFile(shutil.copy(FIXTURES / "format-3" / f"{ruleset}.yaml", tmp_path))
    encounter = sit_out(file.load(), "5h")
    file.save(encounter)
    assert file.load() == encounter
    assert worn(encounter, "Ash") == []
