"""One encounter file on disk: loading it, saving it safely, and noticing changes made elsewhere."""

from contextlib import AbstractContextManager, suppress
from pathlib import Path

from msgspec.structs import replace

from core.encounter import Encounter, Record
from core.errors import BadInput
from core.schema.nodes import parse
from core.storage import disk, earlier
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


class EncounterFile:
    def __init__(self, path: Path | str, basis: Basis | None = None) -> None:
        self.path = Path(path).absolute()
        self.basis = basis or Basis()

    def load(self) -> Encounter:
        """Raises `BadInput`, and then remembers nothing, so a half-typed file is not saved over."""
        data = disk.read_bytes(self.path)
        text = disk.decode(data)
        document = parse(text)
        encounter = encounter_of(document, load_packs().gear)
        self.basis = Basis(
            fingerprint=disk.fingerprint(data), comments=collect(text, document, labels_in(encounter))
        )
        return encounter

    def save(self, encounter: Encounter, *, overwrite: bool = False) -> None:
        """Raises `ChangedOutside` unless told to overwrite, or `SaveFailed`."""

        def refuse_if_changed() -> None:
            if not overwrite and self.changed_outside():
                known = "was changed by another program" if self.basis.fingerprint else "already exists"
                raise ChangedOutside(f"{self.path.name} {known}, so it was not overwritten.")

        try:
            data = self._checked_text(encounter).encode()
            with self.locked():
                refuse_if_changed()
                self._keep_earlier(unless=data)
                disk.write_safely(self.path, data, refuse_if_changed)
        except (OSError, ValueError) as error:
            raise SaveFailed(f"Cannot save {self.path}: {disk.cause(error)}.") from error
        self.basis = replace(self.basis, fingerprint=disk.fingerprint(data))

    def changed_outside(self) -> bool:
        """Whether the file holds something else than was last loaded or saved. A missing one does not."""
        try:
            return (
                self.path.is_file() and disk.fingerprint(disk.read_bytes(self.path)) != self.basis.fingerprint
            )
        except (BadInput, OSError):
            return True

    def locked(self) -> AbstractContextManager[None]:
        """Hold this around a load, a change and a save, so that two at once lose nothing."""
        return disk.taking_turns(self.path)

    def moved_to(self, path: Path | str) -> "EncounterFile":
        """The file for Save As. This one is unchanged, in case that save fails."""
        same = disk.path_key(Path(path)) == disk.path_key(self.path)
        return EncounterFile(path, self.basis if same else Basis(comments=self.basis.comments))

    def earlier_saves(self) -> list[earlier.EarlierSave]:
        """Newest first. They can be listed and loaded even when the file itself is damaged or gone."""
        return earlier.earlier_saves(self.path)

    def _checked_text(self, encounter: Encounter) -> str:
        """A good file is never replaced by one that would not open, such as one past a limit."""
        try:
            text = write_encounter(encounter, self.basis.comments)
            saved = read_encounter(text)
        except BadInput as error:
            raise SaveFailed(f"Cannot save {self.path}, because it would not open again:\n{error}") from error
        # Nearly always the first test settles it, which spares writing the text twice.
        if saved != replace(encounter, gear=saved.gear) and saved != read_encounter(
            write_encounter(encounter)
        ):
            raise SaveFailed(f"Cannot save {self.path}, because its comments would change its meaning.")
        return text

    def _keep_earlier(self, unless: bytes) -> None:
        with suppress(BadInput, OSError):  # the save itself matters more than the copy
            if self.path.is_file() and (data := disk.read_bytes(self.path)) != unless:
                earlier.keep(self.path, data)
