"""The scenes that ship with Gaoler."""

import resources
from core.model.encounter import Encounter
from core.model.record import Record
from core.schema.nodes import parse
from core.storage.reading import read_encounter


class Example(Record, frozen=True):
    """One shipped scene, as a list shows it. Its game is not loaded until it is opened."""

    title: str
    summary: str
    ruleset: str
    text: str

    def open(self) -> Encounter:
        """Return the scene, with fresh dice each time, since an example has no seed."""
        return read_encounter(self.text)


def examples() -> list[Example]:
    """List the shipped scenes. Each file's first line is a comment that sums it up."""
    found = []
    for path in sorted((resources.ROOT / "examples").glob("*.yaml")):
        text = path.read_text(encoding="utf-8")
        root, summary = parse(text).root, text.partition("\n")[0].lstrip("# ")
        found.append(Example(root.text_at("title"), summary, root.text_at("ruleset"), text))
    return found
