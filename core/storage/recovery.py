"""A copy of each window's encounter, from which the next launch brings it back.

A window holds a lock on its copy. The system frees the lock when the process ends, however it ends,
which tells an orphaned copy from a live one.

A bug could leave an encounter that will not open again, and finding that out takes several frames. So only
one write in twenty is checked. That one and those after it are also kept in a second file, one to a line,
from which a launch takes the last that opens if the copy itself does not.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.record import Record
from core.rules.guarding import with_holders
from core.storage import disk, folders
from core.storage.file import Basis, EncounterFile
from core.storage.migrations import RECOVERY_FORMAT, migrate_recovery
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from filelock import BaseFileLock

CANNOT_KEEP = "Cannot keep a recovery copy"
WRITES_PER_CHECK = 20
_LINES_CHECKED = 100


class _Snapshot(Record, frozen=True, kw_only=True):
    encounter: Encounter
    path: bytes | None  # not every file name is text
    basis: Basis
    unsaved: bool

    def file(self) -> EncounterFile | None:
        return EncounterFile(os.fsdecode(self.path), self.basis) if self.path else None


class _Envelope(Record, frozen=True, kw_only=True):
    version: int
    fingerprint: str = ""  # of the snapshot, since damage can leave valid JSON
    snapshot: msgspec.Raw = msgspec.Raw()


class RecoveryCopy:
    """One window's copy.

    `on_change` is called on the worker thread when writing starts to work or to fail. It gets the `failure`.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.on_change: Callable[[str], object] = lambda _failure: None
        self.path = path or folders.recovery() / f"{time.time_ns()}-{os.urandom(4).hex()}.json"
        self.recent_path = self.path.with_suffix(".recent")
        self.failure = ""  # why the last write failed, if it did
        self.kept = False  # whether the last write reached the disk
        self._writes = 0
        self._latest: Future[None] | None = None
        self._lock: BaseFileLock | None = None

    @cached_property
    def _worker(self) -> "ThreadPoolExecutor":
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        return ThreadPoolExecutor(max_workers=1, thread_name_prefix="recovery")

    def keep(self, encounter: Encounter, file: EncounterFile | None, *, unsaved: bool) -> None:
        """Start a write and return at once. A copy still waiting to be written gives way to this one."""
        path, basis = (os.fsencode(file.path), file.basis) if file else (None, Basis())
        snapshot = _Snapshot(encounter=encounter, path=path, basis=basis, unsaved=unsaved)
        if self._latest:
            self._latest.cancel()
        self._latest = self._worker.submit(self._write, snapshot)

    def flush(self) -> bool:
        """Wait for the latest copy, and tell whether it reached the disk."""
        if self._latest:
            self._latest.result()
        return not self.failure

    def close(self) -> None:
        """Leave the copy for the next launch to reopen."""
        self.flush()
        if self._lock:
            self._lock.release()
            self._lock = None

    def discard(self) -> None:
        """Delete the copy. A later `keep` starts it again."""
        self.flush()
        with suppress(OSError):
            disk.patiently(self.path.unlink)  # or the next launch would bring back what was discarded
        with suppress(OSError):
            disk.patiently(self.recent_path.unlink)
        self.kept, self._writes = False, 0
        self.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def set_aside(self) -> str:
        """Keep a copy that cannot be opened from the next launch. Returns what to tell the GM."""
        self.flush()
        aside = self.path.with_suffix(".damaged")
        try:
            disk.patiently(lambda: self.path.replace(aside))
        except OSError as error:
            self.close()
            return f"The recovery copy {self.path} is damaged, and cannot be set aside: {disk.cause(error)}."
        self.discard()
        return f"A damaged recovery copy was set aside as {aside}."

    def claim(self) -> None:
        """Lock the copy. Raises `TimeoutError` where a live window has it, or another `OSError`."""
        from filelock import FileLock  # slow to import

        if not self._lock:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(self.path.with_suffix(".lock"), thread_local=False)
            lock.acquire(blocking=False)
            self._lock = lock

    def _write(self, snapshot: _Snapshot) -> None:
        before = self.kept, bool(self.failure)
        try:
            self.claim()
            self._store(_encode(snapshot))
            self.kept, self.failure = True, ""
        except Exception as error:  # on this thread, any other would go unheard
            self.kept, self.failure = False, f"{CANNOT_KEEP}: {disk.cause(error)}."
        if (self.kept, bool(self.failure)) != before:
            self.on_change(self.failure)

    def _store(self, data: bytes) -> None:
        """Replace the copy, and forget the recent ones only for one that is known to open."""
        if checked := self._writes % WRITES_PER_CHECK == 0:
            _refuse_unless_it_opens(data)
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may have been tidied away
        disk.write_safely(self.path, data)
        if checked:
            disk.patiently(lambda: self.recent_path.unlink(missing_ok=True))
        # The line break comes first, since a full disk may have cut the last line short.
        disk.patiently(lambda: disk.append(self.recent_path, f"\n{data.decode()}"))
        self._writes += 1


class Orphan(NamedTuple):
    """A recovery copy whose window is gone."""

    copy: RecoveryCopy  # claimed; the window that takes the encounter goes on using it
    encounter: Encounter
    file: EncounterFile | None
    unsaved: bool


def orphans(on_trouble: Callable[[str], object] = lambda _: None) -> list[Orphan]:
    """Claim the copies that no live window has, oldest first.

    A damaged one is set aside, one that cannot be read is left, and `on_trouble` gets what to tell the
    GM of either. One from a newer Gaoler is left for it.
    """
    paths: list[Path] = []
    with suppress(OSError):
        paths = sorted(folders.recovery().glob("*.json"))
    found = []
    for path in paths:
        copy = RecoveryCopy(path)
        try:
            copy.claim()
            if snapshot := _decode(_content(path)):
                copy.kept = True
                found.append(Orphan(copy, snapshot.encounter, snapshot.file(), snapshot.unsaved))
                continue
        except (TimeoutError, FileNotFoundError):
            pass  # its window is live, or has just closed
        except OSError as error:
            on_trouble(f"The recovery copy {path} cannot be opened: {disk.cause(error)}.")
        except Exception:  # what is wrong with a copy can show as any error at all
            if earlier := _last_that_opens(copy.recent_path):
                found.append(earlier)
                on_trouble("An earlier recovery copy was opened, so the last changes may be missing.")
            on_trouble(copy.set_aside())
        copy.close()
    return found


def _last_that_opens(recent_path: Path) -> Orphan | None:
    """Make a new copy from the last good one among the recent ones, if there is any."""
    lines: list[bytes] = []
    with suppress(OSError, ValueError):
        lines = _content(recent_path).splitlines()
    for line in reversed(lines):
        with suppress(Exception):
            if snapshot := _decode(line):
                orphan = Orphan(RecoveryCopy(), snapshot.encounter, snapshot.file(), snapshot.unsaved)
                orphan.copy.keep(orphan.encounter, orphan.file, unsaved=orphan.unsaved)
                orphan.copy.flush()
                return orphan
    return None


def _content(path: Path) -> bytes:
    if disk.is_special(path):
        raise ValueError(disk.NOT_ORDINARY)
    return path.read_bytes()


def _encode(snapshot: _Snapshot) -> bytes:
    body = msgspec.json.encode(snapshot)
    return msgspec.json.encode(
        _Envelope(version=RECOVERY_FORMAT, fingerprint=disk.fingerprint(body), snapshot=msgspec.Raw(body))
    )


def _decode(data: bytes) -> _Snapshot | None:
    """Return what a copy holds, or None if a newer Gaoler wrote it.

    It raises unless the encounter passes as a file would, since an error in the midst of painting can end
    the process. A log that is too long for a file is no reason to give up the play.
    """
    envelope = msgspec.json.decode(data, type=_Envelope)
    if envelope.version > RECOVERY_FORMAT:
        return None
    if disk.fingerprint(bytes(envelope.snapshot)) != envelope.fingerprint:
        raise ValueError("The fingerprint does not match")
    snapshot = _up_to_date(envelope)
    encounter = snapshot.encounter
    read_encounter(write_encounter(replace(encounter, log=encounter.log[-_LINES_CHECKED:])))
    return snapshot


def _refuse_unless_it_opens(data: bytes) -> None:
    try:
        _decode(data)
    except Exception as error:  # what is wrong with it can show as any error at all
        raise ValueError("a recent change would not open again, so undo until this warning goes") from error


def _up_to_date(envelope: _Envelope) -> _Snapshot:
    if envelope.version == RECOVERY_FORMAT:
        return msgspec.json.decode(envelope.snapshot, type=_Snapshot)
    plain = msgspec.json.decode(envelope.snapshot)
    migrate_recovery(plain["encounter"], envelope.version)
    snapshot = msgspec.convert(plain, _Snapshot)
    encounter = snapshot.encounter
    unsaid = encounter.characters if envelope.version == 1 else ()  # which knew of no holders
    return replace(snapshot, encounter=with_holders(encounter, unsaid))
