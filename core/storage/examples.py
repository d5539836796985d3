"""The scenes that ship with Gaoler."""

import resources
from core.model.encounter import Encounter
from core.model.record import Record
from core.schema.nodes import parse
from core.schema.reader import entries_of, text_of
from core.storage.reading import read_encounter


class Example(Record, frozen=True):
    """One shipped scene, as its YAML text."""

    text: str

    @property
    def summary(self) -> str:
        """Its first line, which is a comment."""
        return self.text.partition("\n")[0].lstrip("# ")

    @property
    def title(self) -> str:
        return self._value("title")

    @property
    def ruleset(self) -> str:
        """The id of its game, which is not loaded to find it."""
        return self._value("ruleset")

    def _value(self, key: str) -> str:
        return text_of(entries_of(parse(self.text).root)[key])

    def open(self) -> Encounter:
        """With fresh dice each time, since an example has no seed."""
        return read_encounter(self.text)


def examples() -> list[Example]:
    paths = sorted((resources.ROOT / "examples").glob("*.yaml"))
    return [Example(resources.text(f"examples/{path.name}")) for path in paths]
