"""A copy of each window's encounter, from which the next launch brings it back.

A window holds a lock on its copy. The system frees the lock when the process ends, however it ends,
which tells an orphaned copy from a live one.
"""

import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from core.encounter import Encounter, Record
from core.storage import disk, folders
from core.storage.file import Basis, EncounterFile

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1

_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="recovery")


class _Snapshot(Record, frozen=True, kw_only=True):
    encounter: Encounter
    path: bytes | None  # not every file name is text
    basis: Basis
    unsaved: bool


class _Envelope(Record, frozen=True, kw_only=True):
    version: int
    fingerprint: str = ""  # of the snapshot, since damage can leave valid JSON
    snapshot: msgspec.Raw = msgspec.Raw()


class RecoveryCopy:
    """One window's copy.

    `on_failure` gets the reason when writing starts to fail. It is called on the worker thread.
    """

    def __init__(self, on_failure: Callable[[str], object] | None = None, path: Path | None = None) -> None:
        self.on_failure = on_failure
        self.path = path or folders.recovery() / f"{time.time_ns()}-{secrets.token_hex(4)}.json"
        self.failure = ""  # why the last write failed, if it did
        self._latest: Future[None] | None = None
        self._lock: BaseFileLock | None = None

    def keep(self, encounter: Encounter, file: EncounterFile | None, *, unsaved: bool) -> None:
        """Returns at once. A copy still waiting to be written gives way to this one."""
        path, basis = (os.fsencode(file.path), file.basis) if file else (None, Basis())
        snapshot = _Snapshot(encounter=encounter, path=path, basis=basis, unsaved=unsaved)
        if self._latest:
            self._latest.cancel()
        self._latest = _worker.submit(self._write, snapshot)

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
            self.path.unlink()
        self.close()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def claim(self) -> None:
        """Raises `OSError` where a live window has this copy."""
        from filelock import FileLock  # slow to import

        if not self._lock:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(self.path.with_suffix(".lock"), thread_local=False)
            lock.acquire(blocking=False)
            self._lock = lock

    def _write(self, snapshot: _Snapshot) -> None:
        try:
            self.claim()
            body = msgspec.json.encode(snapshot)
            envelope = _Envelope(
                version=VERSION, fingerprint=disk.fingerprint(body), snapshot=msgspec.Raw(body)
            )
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may have been tidied away
            disk.write_safely(self.path, msgspec.json.encode(envelope))
        except (OSError, ValueError) as error:
            first, self.failure = not self.failure, f"Cannot keep a recovery copy: {disk.cause(error)}."
            if first and self.on_failure:
                self.on_failure(self.failure)
        else:
            self.failure = ""


class Orphan(NamedTuple):
    copy: RecoveryCopy  # claimed; the window that takes the encounter goes on using it
    encounter: Encounter
    file: EncounterFile | None
    unsaved: bool


def orphans(on_damaged: Callable[[Path], object] | None = None) -> list[Orphan]:
    """Claim the copies that no live window has, oldest first.

    A damaged one is set aside, and `on_damaged` is told where. One from a newer Gaoler is left for it.
    """
    paths: list[Path] = []
    with suppress(OSError):
        paths = sorted(folders.recovery().glob("*.json"))
    found = []
    for path in paths:
        copy = RecoveryCopy(path=path)
        with suppress(OSError):
            copy.claim()
            if orphan := _adopt(copy, on_damaged):
                found.append(orphan)
                continue
        copy.close()
    return found


def _adopt(copy: RecoveryCopy, on_damaged: Callable[[Path], object] | None) -> Orphan | None:
    try:
        envelope = msgspec.json.decode(copy.path.read_bytes(), type=_Envelope)
        if envelope.version > VERSION:
            return None
        if disk.fingerprint(bytes(envelope.snapshot)) != envelope.fingerprint:
            raise msgspec.DecodeError("The fingerprint does not match")
        snapshot = msgspec.json.decode(envelope.snapshot, type=_Snapshot)
    except (msgspec.DecodeError, ValueError, RecursionError):
        aside = copy.path.replace(copy.path.with_suffix(".damaged"))
        copy.discard()
        if on_damaged:
            on_damaged(aside)
        return None
    file = EncounterFile(os.fsdecode(snapshot.path), snapshot.basis) if snapshot.path else None
    return Orphan(copy, snapshot.encounter, file, snapshot.unsaved)
