"""Format 2 is frozen. The fixtures were saved by Gaoler 1.1 and are never to be written again."""

import shutil

import pytest

from core.model.encounter import Belonging, Watch
from core.model.times import HOUR, MINUTE
from core.storage import folders
from core.storage.file import EncounterFile
from core.storage.recovery import orphans
from tests.core.storage.released import FIXTURES, RULESETS, opened
from tests.rules import states, worn
from tests.scenes import play


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_cells_open_as_they_were_saved(ruleset):
    encounter = opened(2, ruleset)
    north, pit = encounter.cells.values()
    assert (north.name, north.door.gear, north.door.key) == ("North cell", "iron-door", "wren")
    assert (north.open, north.feigned, north.unnoticed, north.broken) == (True, True, True, False)
    assert (pit.door.gear, pit.open, pit.broken, pit.figures) == ("bars", True, True, {"burst": 22})
    assert encounter.watches == (
        Watch(
            who="mott",
            start=2 * HOUR,
            length=HOUR,
            over=("odo",),
            cells=("north-cell",),
            reach="sight",
            bonus=-5,
        ),
    )


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_cast_opens_as_it_was_saved(ruleset):
    cast = opened(2, ruleset).characters
    wren, ash, odo = cast["wren"], cast["ash"], cast["odo"]
    assert (wren.cell, wren.carries, wren.helps, wren.pace) == (
        "north-cell",
        ("A ring, gold",),
        False,
        20 * MINUTE,
    )
    assert (wren.restraints, wren.states, wren.unnoticed) == ((), (), True)
    assert [each.id for each in (*wren.feigned, *wren.came_off)] == ["rope-hands", "rope-hands"]
    assert ash.confiscated == (Belonging(what="A spellbook", kept="the guardroom"),)
    assert (ash.held_by, ash.timer_of("stunned").secret) == ("tam", True)
    assert "caught" in odo.states


@pytest.mark.parametrize("ruleset", ["srd35", "action", "srd51", "srd52"])
def test_a_pause_opens_as_it_was_saved(ruleset):
    assert opened(2, ruleset).characters["pell"].pause.due == HOUR


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frozen_recovery_copy_holds_all_that_the_frozen_file_does(ruleset):
    folders.recovery().mkdir(parents=True)
    shutil.copy(FIXTURES / "recovery-2" / f"{ruleset}.json", folders.recovery())
    (orphan,) = orphans()
    assert (orphan.encounter, orphan.unsaved) == (opened(2, ruleset), True)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_frozen_file_can_be_played_on_and_saved(ruleset, tmp_path):
    file = EncounterFile(shutil.copy(FIXTURES / "format-2" / f"{ruleset}.yaml", tmp_path))
    encounter = play(file.load(), "answer 2", "guard Wren by=Mott")
    file.save(encounter)
    assert file.load() == encounter and "caught" not in states(encounter, "Odo")
    assert (worn(encounter, "Wren"), encounter.cells["north-cell"].feigned) == ([], False)
