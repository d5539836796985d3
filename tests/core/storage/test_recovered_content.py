"""What a recovery copy holds, where the copy itself is whole."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.storage import disk, folders
from core.storage.file import EncounterFile, SaveFailed
from core.storage.recovery import RecoveryCopy, orphans
from tests.scenes import scene, shown

FIXTURES = Path(__file__).parents[2] / "fixtures"
THICKET = scene(
    """
    ruleset: srd35
    gear: {id: vine, name: Vine, places: hands}
    characters: {name: Vex, tries: no, restraints: {gear: vine, at: hands}}
    """
)


def test_a_good_copy_is_not_replaced_by_one_that_would_not_open():
    failures = []
    copy = RecoveryCopy(failures.append)
    copy.keep(THICKET, None, unsaved=True)
    assert copy.flush()
    copy.keep(replace(THICKET, gear={}), None, unsaved=True)
    copy.close()
    (orphan,) = orphans()
    orphan.copy.close()
    assert orphan.encounter == THICKET
    assert len(failures) == 1 and not copy.kept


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
