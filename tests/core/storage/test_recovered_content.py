"""What a recovery copy holds, where the copy itself is whole."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.storage import disk, folders
from core.storage.file import EncounterFile, SaveFailed
from core.storage.recovery import WRITES_PER_CHECK, RecoveryCopy, orphans
from tests.scenes import scene, shown

FIXTURES = Path(__file__).parents[2] / "fixtures"
THICKET = scene(
    """
    ruleset: srd35
    gear: {id: vine, name: Vine, places: hands}
    characters: {name: Vex, tries: no, restraints: {gear: vine, at: hands}}
    """
)


def write_each(copy, encounters):
    for encounter in encounters:
        copy.keep(encounter, None, unsaved=True)
        copy.flush()


@pytest.mark.parametrize("good", [1, 2, WRITES_PER_CHECK, WRITES_PER_CHECK + 1])
@pytest.mark.parametrize("bad", [1, 2, WRITES_PER_CHECK + 1])
def test_the_last_good_copy_is_not_lost_to_those_that_would_not_open(good, bad):
    copy = RecoveryCopy()
    write_each(copy, [replace(THICKET, clock=clock) for clock in range(1, good + 1)])
    write_each(copy, [replace(THICKET, gear={})] * bad)
    copy.close()
    for _launch in range(2):
        (orphan,) = orphans()
        orphan.copy.close()
        assert orphan.encounter == replace(THICKET, clock=good)


def test_the_gm_is_told_that_the_last_changes_are_missing_and_they_are_set_aside():
    copy, told = RecoveryCopy(), []
    write_each(copy, [THICKET, replace(THICKET, gear={})])
    copy.close()
    (orphan,) = orphans(told.append)
    orphan.copy.discard()
    assert "last changes" in told[0]
    assert list(folders.recovery().iterdir()) == [copy.path.with_suffix(".damaged")]


def test_the_next_check_tells_of_a_change_that_would_not_open_until_it_is_undone():
    copy, told = RecoveryCopy(), []
    copy.on_change = told.append
    write_each(copy, [THICKET, *[replace(THICKET, gear={})] * (WRITES_PER_CHECK + 2)])
    assert [bool(failure) for failure in told] == [False, True] and not copy.kept
    write_each(copy, [THICKET])
    assert copy.kept and copy.recent_path.read_bytes().strip() == copy.path.read_bytes()
    copy.close()


def test_a_recent_copy_that_was_cut_short_spoils_no_other():
    copy = RecoveryCopy()
    write_each(copy, [THICKET])
    copy.recent_path.write_bytes(copy.recent_path.read_bytes()[:-9])
    write_each(copy, [replace(THICKET, clock=1), replace(THICKET, gear={})])
    copy.close()
    (orphan,) = orphans()
    orphan.copy.close()
    assert orphan.encounter.clock == 1


def test_an_encounter_that_cannot_be_written_is_a_failed_save_that_leaves_the_file(tmp_path):
    file = EncounterFile(tmp_path / "thicket.yaml")
    file.save(THICKET)
    with pytest.raises(SaveFailed):
        file.save(replace(THICKET, gear={}))
    assert file.load() == THICKET


def test_a_copy_that_could_not_be_shown_is_set_aside(monkeypatch):
    monkeypatch.setattr("core.storage.recovery._refuse_unless_it_opens", lambda _: None)
    copy, told = RecoveryCopy(), []
    copy.keep(replace(THICKET, gear={}), None, unsaved=True)
    copy.close()
    assert orphans(told.append) == []
    assert len(told) == 1 and copy.path.with_suffix(".damaged").exists()


def test_a_key_that_nobody_had_in_a_first_format_copy_does_not_return_to_the_binder():
    snapshot = json.loads((FIXTURES / "recovery-1" / "srd35.json").read_bytes())["snapshot"]
    snapshot["encounter"]["characters"]["odo"]["restraints"][0]["key"] = ""
    mark = disk.fingerprint(json.dumps(snapshot).encode())
    folders.recovery().mkdir(parents=True)
    envelope = {"version": 1, "fingerprint": mark, "snapshot": snapshot}
    (folders.recovery() / "ford.json").write_text(json.dumps(envelope), encoding="utf-8")
    (orphan,) = orphans()
    orphan.copy.close()
    manacles = shown(orphan.encounter, "Odo")["restraints"][0]
    assert (manacles["by"], manacles.get("key")) == ("Mara", None)
