import errno
import os
import stat
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.model.encounter import Entry
from core.model.errors import BadInput
from core.schema import nodes
from core.storage import disk, folders
from core.storage.file import ChangedOutside, EncounterFile, SaveFailed

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def opened(path):
    file = EncounterFile(path)
    return file, replace(file.load(), title="Changed")


def failing(number):
    def fail(*_arguments, **_keywords):
        raise OSError(number, os.strerror(number))

    return fail


def test_a_saved_encounter_loads_equal_with_its_comments(scene):
    file, encounter = opened(scene)
    file.save(encounter)
    assert EncounterFile(scene).load() == encounter
    assert "name: Vex  # lies" in scene.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_byte_order_marks_and_line_ends_change_nothing(scene, encoding, line_end):
    text = scene.read_text().replace("Vex", "Zoë 看守 😀") + "seed: 1"
    scene.write_text(text, encoding="utf-8")
    clean, marked = EncounterFile(scene), EncounterFile(scene)
    expected = clean.load()
    scene.write_bytes(("\ufeff" * ("16" in encoding) + text.replace("\n", line_end)).encode(encoding))
    assert marked.load() == expected
    assert marked.basis.comments == clean.basis.comments


def test_another_encoding_is_told_so(scene):
    scene.write_bytes(scene.read_text().replace("Vex", "Zoë").encode("cp1252"))
    with pytest.raises(BadInput, match=r"line 4: .*another encoding"):
        EncounterFile(scene).load()


@pytest.mark.parametrize("name", ["missing.yaml", ".", "ford.yaml/below", "nul\0"])
def test_what_cannot_be_read_is_bad_input(scene, name):
    with pytest.raises(BadInput, match="Cannot read"):
        EncounterFile(scene.parent / name).load()


def test_a_file_over_the_size_limit_is_refused(scene):
    os.truncate(scene, nodes.MOST_BYTES + 1)
    with pytest.raises(BadInput, match="20 MB"):
        EncounterFile(scene).load()


@pytest.fixture(params=["open", "write", "sync", "replace"])
def broken_step(request, monkeypatch):
    """Makes one step of every safe write fail as on a full disk."""
    fail, real_open = failing(errno.ENOSPC), Path.open

    def open_to_fail(path, mode="r", *arguments, **keywords):
        if mode != "xb":
            return real_open(path, mode, *arguments, **keywords)
        if request.param == "open":
            fail()
        out = real_open(path, mode)
        out.write(b"half a fi")
        out.write = fail
        return out

    if request.param in ("open", "write"):
        monkeypatch.setattr(Path, "open", open_to_fail)
    else:
        monkeypatch.setattr(os, "fsync" if request.param == "sync" else "replace", fail)


@pytest.mark.usefixtures("broken_step")
def test_a_failed_save_leaves_the_old_file_whole_and_says_why(scene):
    before = scene.read_bytes()
    file, encounter = opened(scene)
    with pytest.raises(SaveFailed, match="No space left"):
        file.save(encounter)
    assert scene.read_bytes() == before
    assert list(scene.parent.iterdir()) == [scene]
    assert not file.changed_outside()


@posix_only
def test_a_save_syncs_the_new_file_before_the_rename_and_its_folder_after(scene, monkeypatch):
    file, encounter = opened(scene)
    synced = []  # what was synced, and whether the rename had been made by then

    def note(descriptor):
        synced.append((os.fstat(descriptor).st_ino, "Changed" in scene.read_text("utf-8")))

    monkeypatch.setattr(os, "fsync", note)
    file.save(encounter)
    assert (scene.stat().st_ino, False) in synced
    assert (scene.parent.stat().st_ino, True) in synced


@posix_only
def test_a_read_only_folder_fails_the_save(scene):
    if os.geteuid() == 0:
        pytest.skip("root may write anywhere")
    before = scene.read_bytes()
    file, encounter = opened(scene)
    scene.parent.chmod(0o555)
    with pytest.raises(SaveFailed, match="Permission denied"):
        file.save(encounter)
    assert scene.read_bytes() == before


def test_a_read_only_file_is_not_replaced(scene):
    file, encounter = opened(scene)
    scene.chmod(0o444)
    with pytest.raises(SaveFailed, match="read-only"):
        file.save(encounter)


def test_a_folder_is_not_replaced(scene):
    _, encounter = opened(scene)
    with pytest.raises(SaveFailed, match="not an ordinary file"):
        EncounterFile(scene.parent).save(encounter, overwrite=True)


def test_what_would_not_open_again_is_not_saved(scene, monkeypatch):
    before = scene.read_bytes()
    file, encounter = opened(scene)
    monkeypatch.setattr(nodes, "MOST_NODES", 100)
    with pytest.raises(SaveFailed, match="would not open again"):
        file.save(replace(encounter, log=(Entry(at=0, text="A line."),) * 50))
    assert scene.read_bytes() == before


def test_an_unusable_home_folder_bars_no_save(scene, home):
    home.write_text("a file where the folder should be")
    file, encounter = opened(scene)
    file.save(encounter)
    assert EncounterFile(scene).load().title == "Changed"


@posix_only
def test_a_save_keeps_permissions_and_follows_a_link(scene, tmp_path):
    scene.chmod(0o640)
    link = tmp_path / "link.yaml"
    link.symlink_to(scene)
    file, encounter = opened(link)
    file.save(encounter)
    assert link.is_symlink() and stat.S_IMODE(scene.stat().st_mode) == 0o640
    assert EncounterFile(scene).load().title == "Changed"


def test_an_outside_change_is_never_overwritten_unasked(scene):
    file, encounter = opened(scene)
    times = scene.stat()
    scene.write_text(scene.read_text().replace("Vex", "Rex"))
    os.utime(scene, ns=(times.st_atime_ns, times.st_mtime_ns))  # same size and time, as sync tools leave it
    assert file.changed_outside()
    with pytest.raises(ChangedOutside):
        file.save(encounter)
    assert "Rex" in scene.read_text()

    file.save(encounter, overwrite=True)
    assert not file.changed_outside()
    assert "rex" in file.backups()[0].load().characters


def test_a_change_made_during_the_save_is_not_overwritten(scene, monkeypatch):
    file, encounter = opened(scene)
    monkeypatch.setattr(os, "fsync", lambda _descriptor: scene.write_text("typed meanwhile"))
    with pytest.raises(ChangedOutside):
        file.save(encounter)
    assert scene.read_text() == "typed meanwhile"


def test_a_half_typed_file_that_fails_to_reload_is_not_saved_over(scene):
    file, encounter = opened(scene)
    scene.write_text("ruleset: [")
    with pytest.raises(BadInput):
        file.load()
    with pytest.raises(ChangedOutside):
        file.save(encounter)


def test_a_touched_or_deleted_file_is_no_outside_change(scene):
    file, encounter = opened(scene)
    os.utime(scene, (0, 0))
    assert not file.changed_outside()
    scene.unlink()
    file.save(encounter)
    assert EncounterFile(scene).load() == encounter


def test_save_as_keeps_comments_and_asks_before_replacing_another_file(scene):
    file, encounter = opened(scene)
    other = scene.with_name("other.yaml")
    file.moved_to(other).save(encounter)
    assert "# lies" in other.read_text()
    with pytest.raises(ChangedOutside, match="already exists"):
        file.moved_to(other).save(encounter)
    file.moved_to(scene).save(encounter)
    assert EncounterFile(scene).load() == encounter


COUNTER = """
import sys
from msgspec.structs import replace
from core.storage.file import EncounterFile

print("ready", flush=True)
input()
for _ in range(15):
    file = EncounterFile(sys.argv[1])
    with file.locked():
        encounter = file.load()
        file.save(replace(encounter, clock=encounter.clock + 1))
"""


def test_processes_that_change_one_file_at_once_lose_nothing(scene, child):
    counters = [child(COUNTER, scene) for _ in range(3)]
    assert [counter.stdout.readline() for counter in counters] == ["ready\n"] * 3
    for counter in counters:
        print(file=counter.stdin, flush=True)
    assert [counter.wait(60) for counter in counters] == [0, 0, 0]
    assert EncounterFile(scene).load().clock == 45
    assert list(scene.parent.iterdir()) == [scene]
    assert folders.locks().is_dir()  # on Windows, a lock file goes as it is released


HOLDER = """
import sys
from core.storage.file import EncounterFile

with EncounterFile(sys.argv[1]).locked():
    print("held", flush=True)
    input()
"""


def test_a_lock_that_is_never_freed_fails_the_save_and_ends_with_its_process(scene, child, monkeypatch):
    file, encounter = opened(scene)
    holder = child(HOLDER, scene)
    holder.stdout.readline()
    monkeypatch.setattr(disk, "LOCK_PATIENCE", 0.05)
    with pytest.raises(SaveFailed, match="busy"):
        file.save(encounter)
    holder.kill()
    holder.wait()
    file.save(encounter)
    assert EncounterFile(scene).load() == encounter
