import pytest
from msgspec.structs import replace

from core.model.restraints import Gear
from core.play.edits import SetGear
from core.play.engine import apply
from core.storage.file import Basis, EncounterFile
from core.storage.packs import save_gear
from core.storage.reading import read_encounter
from core.storage.recovery import RecoveryCopy, orphans
from tests.scenes import play

CORD, VINE = (Gear(id=name.lower(), name=name, places=("hands", "feet")) for name in ("Cord", "Vine"))


@pytest.fixture
def file(scene):
    """It lists the vine, and a pack has the cord."""
    save_gear("legends", CORD)
    scene.write_text(f"{scene.read_text()}gear:\n  - {{id: Vine, name: Vine, places: [hands, feet]}}\n")
    return EncounterFile(scene)


def listed(file):
    return set(read_encounter(file.path.read_text()).gear)


@pytest.mark.parametrize("also_in_a_pack", [False, True])
def test_typed_gear_stays_through_saves_save_as_and_recovery(file, also_in_a_pack):
    if also_in_a_pack:
        save_gear("legends", VINE)
    encounter = file.load()
    file.save(encounter)
    other = file.moved_to(file.path.with_name("other.yaml"))
    other.save(encounter)
    assert listed(file) == listed(other) == {"vine"}
    copy = RecoveryCopy()
    copy.keep(encounter, other, unsaved=True)
    copy.close()
    (orphan,) = orphans()
    orphan.file.save(orphan.encounter)
    assert listed(other) == {"vine"}


def test_typed_gear_stays_where_nothing_is_known_of_its_origin(file):
    encounter = file.load()
    file.basis = Basis(fingerprint=file.basis.fingerprint)  # as in the first release's recovery copies
    file.save(encounter)
    assert listed(file) == {"vine"}


def test_restoring_an_earlier_save_brings_its_gear_back(file):
    file.save(file.load())
    file.path.write_text("ruleset: legends\n")
    file.load()
    file.save(file.backups()[0].load())
    assert listed(file) == {"vine"}


def test_a_packs_gear_is_copied_only_while_in_use(file):
    encounter = file.load()
    file.save(play(encounter, "bind Vex cord feet force"))
    assert listed(file) == {"vine", "cord"}
    file.save(encounter)
    assert listed(file) == {"vine"}


@pytest.mark.parametrize("fate", ["edited", "edited here", "broken"])
def test_a_pack_that_changes_before_the_save_is_still_not_copied(file, fate):
    encounter, newer = file.load(), replace(CORD, name="Silk cord")
    pack = save_gear("legends", newer)
    if fate == "edited here":
        encounter = apply(encounter, SetGear(gear=newer)).encounter
    elif fate == "broken":
        pack.write_text("ruleset: [")
    file.save(encounter)
    assert listed(file) == {"vine"}
