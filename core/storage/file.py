"""One encounter file on disk: loading it, saving it safely, and noticing changes made elsewhere."""

from contextlib import AbstractContextManager, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.progress import Progress, stage, unwatched
from core.model.record import Record
from core.schema.nodes import parse
from core.storage import backups, disk
from core.storage.borrowing import Origins, origins_in, own_gear
from core.storage.comments import Comment, collect, labels_in
from core.storage.disk import ChangedOutside, SaveFailed
from core.storage.packs import load_packs
from core.storage.reading import encounter_of, read_encounter
from core.storage.writing import write_encounter

__all__ = ["Basis", "ChangedOutside", "EncounterFile", "SaveFailed"]


class Basis(Record, frozen=True, kw_only=True):
    """What is known of the file from when it was last loaded or saved."""

    fingerprint: str = ""  # empty before either
    comments: tuple[Comment, ...] = ()
    gear: Origins = Origins()


class EncounterFile:
    """An encounter's file, with what it held when it was last loaded or saved."""

    def __init__(self, path: Path | str, basis: Basis | None = None) -> None:
        self.path = Path(path).absolute()
        self.basis = basis or Basis()

    def load(self, progress: Progress = unwatched) -> Encounter:
        """Read the file. After a `BadInput` nothing is remembered, so a half-typed file is not saved over."""
        data = disk.read_bytes(self.path)
        text = disk.decode(data)
        document = parse(text, stage(progress, 0, 0.6))
        encounter = encounter_of(document, load_packs().gear)
        progress(0.9)
        self.basis = Basis(
            fingerprint=disk.fingerprint(data),
            comments=collect(text, document, labels_in(encounter)),
            gear=origins_in(document, encounter),
        )
        return encounter

    def save(self, encounter: Encounter, *, overwrite: bool = False, progress: Progress = unwatched) -> None:
        """Write the encounter. Raises `ChangedOutside` unless told to overwrite, or `SaveFailed`."""

        def refuse_if_changed() -> None:
            if not overwrite and self.changed_outside():
                known = "was changed by another program" if self.basis.fingerprint else "already exists"
                raise ChangedOutside(f"{self.path.name} {known}, so it was not overwritten.")

        waiting = stage(progress, 1, 1)
        try:
            data = self._checked_text(encounter, progress).encode()
            with disk.taking_turns(self.path, waiting):
                if not overwrite:
                    disk.wait_until_readable(self.path, waiting)  # or it would pass for changed
                refuse_if_changed()
                with suppress(BadInput, OSError):  # the save itself matters more than either copy
                    backups.keep(self.path, disk.read_ordinary(self.path), self.path.stat().st_mtime, waiting)
                disk.write_safely(self.path, data, refuse_if_changed, waiting)
                with suppress(OSError):
                    backups.keep(self.path, data)
        except (OSError, ValueError) as error:
            raise SaveFailed(f"Cannot save {self.path}: {disk.cause(error)}.") from error
        self.basis = replace(self.basis, fingerprint=disk.fingerprint(data))

    def keep_as_backup(self, encounter: Encounter, progress: Progress = unwatched) -> None:
        """Put an encounter among the earlier saves, if that can be done, and leave the file as it is."""
        with suppress(SaveFailed, OSError, ValueError):
            backups.keep(self.path, self._checked_text(encounter, progress).encode())

    def on_disk(self) -> str | None:
        """The fingerprint of what the file holds: a mere word if it is unreadable, None if it is gone."""
        try:
            return disk.fingerprint(disk.read_ordinary(self.path))
        except BadInput:
            return None if disk.is_missing(self.path) else "unreadable"

    def is_empty(self) -> bool:
        """Whether the file is there, with nothing in it but blank lines and comments."""
        try:
            lines = disk.decode(disk.read_ordinary(self.path)).splitlines()
        except BadInput:
            return False
        return all(line.lstrip()[:1] in ("", "#") for line in lines)

    def changed_outside(self) -> bool:
        """Whether the file holds something else than was last loaded or saved. A missing one does not."""
        return not disk.is_special(self.path) and self.on_disk() not in (None, self.basis.fingerprint)

    def locked(self) -> AbstractContextManager[None]:
        """Return a lock to hold from a load to its save, so that two processes at once lose nothing."""
        return disk.taking_turns(self.path)

    def moved_to(self, path: Path | str) -> "EncounterFile":
        """The file for Save As. This one is unchanged, in case that save fails."""
        same = disk.path_key(Path(path)) == disk.path_key(self.path)
        return EncounterFile(path, self.basis if same else replace(self.basis, fingerprint=""))

    def backups(self) -> list[backups.Backup]:
        """List the backups, newest first, but for the last save while the file still holds it.

        They can be listed and loaded even when the file itself is damaged or gone.
        """
        saves = backups.backups(self.path)
        return saves[1:] if saves and saves[0].fingerprint == self.on_disk() else saves

    def _checked_text(self, encounter: Encounter, progress: Progress) -> str:
        """Return the text to save. Raises `SaveFailed` if it would not open again, as when past a limit."""
        write = partial(write_encounter, encounter, own_gear=own_gear(encounter, self.basis.gear))
        try:
            text = write(self.basis.comments, progress=stage(progress, 0.1, 0.7))
            saved = read_encounter(text, progress=stage(progress, 0.7, 0.9))
        except (BadInput, LookupError) as error:
            raise SaveFailed(f"Cannot save {self.path}, because it would not open again:\n{error}") from error
        progress(1)
        # Nearly always the first test settles it, which spares writing the text twice.
        if saved != replace(encounter, gear=saved.gear) and saved != read_encounter(write()):
            raise SaveFailed(f"Cannot save {self.path}, because its comments would change its meaning.")
        return text
