import errno
import os
import random
import threading

import pytest
from msgspec.structs import replace

from core.model.encounter import Encounter
from core.storage import disk, folders
from core.storage.file import ChangedOutside, EncounterFile
from core.storage.recovery import RecoveryCopy, orphans

UNTITLED = Encounter(ruleset="legends", title="Untitled", seed=1)


def left_behind(encounter, file=None, unsaved=True):
    copy = RecoveryCopy()
    copy.keep(encounter, file, unsaved=unsaved)
    copy.close()
    return copy


def test_named_and_untitled_encounters_come_back_in_order(scene):
    file = EncounterFile(scene)
    named = file.load()
    left_behind(named, file, unsaved=False)
    left_behind(UNTITLED)
    first, second = orphans()
    assert (first.encounter, first.file.path, first.unsaved) == (named, scene, False)
    assert (second.encounter, second.file, second.unsaved) == (UNTITLED, None, True)


def test_a_recovered_file_keeps_its_comments_and_notices_an_outside_change(scene):
    file = EncounterFile(scene)
    left_behind(file.load(), file)
    scene.write_text("ruleset: legends")
    (orphan,) = orphans()
    with pytest.raises(ChangedOutside):
        orphan.file.save(orphan.encounter)
    orphan.file.save(orphan.encounter, overwrite=True)
    assert "# lies" in scene.read_text()


def test_the_copy_of_a_live_window_is_never_claimed():
    copy = RecoveryCopy()
    copy.keep(UNTITLED, None, unsaved=True)
    assert copy.flush() and orphans() == []
    copy.close()
    claimed = orphans()
    assert len(claimed) == 1 and orphans() == []


WINDOW = """
from core.model.encounter import Encounter
from core.storage.recovery import RecoveryCopy

copy = RecoveryCopy()
copy.keep(Encounter(ruleset="legends", title="In play"), None, unsaved=True)
print(copy.flush(), flush=True)
input()
"""


def test_another_process_keeps_its_copy_until_it_dies(child):
    window = child(WINDOW)
    assert window.stdout.readline() == "True\n" and orphans() == []
    window.kill()
    window.wait()
    assert [orphan.encounter.title for orphan in orphans()] == ["In play"]


def test_a_discarded_copy_is_gone_even_with_a_write_pending_and_can_start_again():
    copy = RecoveryCopy()
    copy.keep(UNTITLED, None, unsaved=True)
    copy.discard()
    assert list(folders.recovery().iterdir()) == []
    copy.keep(UNTITLED, None, unsaved=True)
    copy.close()
    assert [orphan.encounter for orphan in orphans()] == [UNTITLED]


def test_keeping_never_waits_for_the_disk_and_the_latest_wins(monkeypatch):
    disk_wakes, writes, write = threading.Event(), [], disk.write_safely
    monkeypatch.setattr(
        disk, "write_safely", lambda *given: writes.append((disk_wakes.wait(30), write(*given)))
    )
    copy = RecoveryCopy()
    for clock in range(50):
        copy.keep(replace(UNTITLED, clock=clock), None, unsaved=True)
    assert writes == []
    disk_wakes.set()
    copy.close()
    assert len(writes) <= 2 and orphans()[0].encounter.clock == 49


def test_a_failing_disk_is_told_once_and_the_last_good_copy_stays(monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    told = []
    copy = RecoveryCopy()
    copy.keep(UNTITLED, None, unsaved=True)
    copy.flush()
    copy.on_change = told.append
    monkeypatch.setattr(os, "fsync", full)
    for clock in (1, 2):
        copy.keep(replace(UNTITLED, clock=clock), None, unsaved=True)
        assert not copy.flush()
    copy.close()
    assert told == ["Cannot keep a recovery copy: No space left on device."]
    assert orphans()[0].encounter == UNTITLED


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"\xff" * 9,
        lambda data: data.replace(b"legends", b"legendz"),
    ],
)
def test_a_damaged_copy_is_set_aside_and_the_others_come_back(damage):
    path = left_behind(replace(UNTITLED, title="Damaged")).path
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    path.with_suffix(".recent").write_bytes(damaged)
    left_behind(UNTITLED)
    told = []
    assert [orphan.encounter for orphan in orphans(told.append)] == [UNTITLED]
    aside = path.with_suffix(".damaged")
    assert aside.read_bytes() == damaged and not path.exists()
    assert told == [f"A damaged recovery copy was set aside as {aside}."]


def test_a_damaged_copy_comes_back_from_the_recent_ones():
    left_behind(UNTITLED).path.write_bytes(b"")
    assert [orphan.encounter for orphan in orphans()] == [UNTITLED]


def test_a_copy_from_a_newer_gaoler_is_left_for_it():
    path = left_behind(UNTITLED).path
    path.write_text('{"version": 99, "snapshot": []}')
    assert orphans() == [] and path.exists()


# Each player is forked from one process that has imported everything, so that a kill costs no start-up.
PLAYERS = """
import os, signal, sys, time
import filelock
from msgspec.structs import replace
from core.storage.file import EncounterFile
from core.storage.recovery import RecoveryCopy

def play(report):
    file, copy = EncounterFile(sys.argv[1]), RecoveryCopy()
    encounter = file.load()
    while True:
        encounter = replace(encounter, clock=encounter.clock + 1)
        copy.keep(encounter, file, unsaved=True)
        file.save(encounter)
        copy.flush()
        os.write(report, b"%d " % encounter.clock)

EncounterFile(sys.argv[1]).load()
for delay in sys.stdin:
    hear, report = os.pipe()
    if not (player := os.fork()):
        play(report)
    os.close(report)
    with open(hear, "rb") as heard:
        heard.peek(1)
        time.sleep(float(delay))
        os.kill(player, signal.SIGKILL)
        os.waitpid(player, 0)
        print(int(heard.read().split()[-1]), flush=True)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_hundred_kills_at_random_moments_lose_nothing(scene, child):
    players, moments = child(PLAYERS, scene), random.Random(1)
    for _ in range(100):
        print(moments.uniform(0, 0.015), file=players.stdin, flush=True)
        confirmed = int(players.stdout.readline())
        (orphan,) = orphans()
        assert orphan.encounter.clock - confirmed in (0, 1)
        assert EncounterFile(scene).load().clock - confirmed in (0, 1)
        assert orphan.file.backups()[0].load().clock <= confirmed
        orphan.copy.discard()
    assert "# lies" in scene.read_text()
    assert len(list(scene.parent.iterdir())) <= 2  # each save clears what a killed one left
