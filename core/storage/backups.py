"""What each save wrote and what it replaced, thinned out as it ages."""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.progress import Progress, unwatched
from core.model.record import Record
from core.model.times import DAY, HOUR
from core.storage import disk, folders
from core.storage.packs import load_packs
from core.storage.reading import read_encounter

_LATEST = 10
_TIERS = ((HOUR, 24), (DAY, 30), (30 * DAY, 12))  # the last save of a period, for so many periods
_NAME = re.compile(r"([0-9]+)-([0-9a-f]{32})\.yaml")


class Backup(Record, frozen=True, kw_only=True):
    """A copy of what a file once held. The window calls it an earlier save."""

    path: Path
    when: datetime  # when it was saved, in local time
    number: int  # counts up, so that order does not rest on the computer's clock
    fingerprint: str

    def load(self, progress: Progress = unwatched) -> Encounter:
        """Return the encounter that was saved. Raises `BadInput`."""
        data = disk.read_ordinary(self.path)
        if disk.fingerprint(data) != self.fingerprint:
            raise BadInput("This earlier save is damaged. Try another.")
        return read_encounter(disk.decode(data), load_packs().gear, progress)


def backups(path: Path) -> list[Backup]:
    """List the backups of the file at `path`, newest first."""
    paths: list[Path] = []
    with suppress(OSError):
        paths = list(_folder(path).iterdir())
    saves = []
    for kept in paths:
        if (found := _NAME.fullmatch(kept.name)) and not disk.is_special(kept):
            with suppress(OSError, ValueError, OverflowError):  # one bad entry must not hide the rest
                when = datetime.fromtimestamp(kept.stat().st_mtime)
                saves.append(Backup(path=kept, when=when, number=int(found[1]), fingerprint=found[2]))
    return sorted(saves, key=lambda save: save.number, reverse=True)


def keep(path: Path, data: bytes, when: float | None = None, progress: Progress = unwatched) -> None:
    """Keep `data` as a save of the file at `path`, made now or at the timestamp `when`."""
    saves, fingerprint = backups(path), disk.fingerprint(data)
    with suppress(BadInput):
        if saves and saves[0].fingerprint == fingerprint and disk.read_bytes(saves[0].path) == data:
            return
    kept = _folder(path) / f"{saves[0].number + 1 if saves else 1:06}-{fingerprint}.yaml"
    kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    disk.write_safely(kept, data, progress=progress)
    if when is not None:
        os.utime(kept, (time.time(), when))
    for save in _surplus(backups(path)):
        with suppress(OSError):  # one that is in use goes at a later save
            save.path.unlink()


def _surplus(saves: list[Backup]) -> Iterable[Backup]:
    wanted = {*saves[:_LATEST], saves[-1]} if saves else set()  # the oldest is the scene as prepared
    for period, count in _TIERS:
        last_in_period: dict[float, Backup] = {}
        for save in saves:
            last_in_period.setdefault(save.when.timestamp() // period, save)
        wanted.update(list(last_in_period.values())[:count])
    return (save for save in saves if save not in wanted)


def _folder(path: Path) -> Path:
    stem = Path(os.path.realpath(path)).stem[:40]
    return folders.backups() / f"{stem}-{disk.path_key(path)[:12]}"
