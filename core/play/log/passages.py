"""Reading a run of log lines as one: the same thing said of several characters, or a stretch of routine.

The log keeps a line for each character, and they are joined only as they are read. So the players' lines are
joined after the secret ones are gone, and a line about a group can give nothing away.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.model.encounter import Encounter, Entry
from core.model.names import listed, mentioned, spelled
from core.model.words import said_of_several

MOST_NAMED = 4  # a larger group is counted
_GAP = "{}"  # where the character was, in a line that has had one taken out


class Pattern(NamedTuple):
    """A line with the character whom it is about taken out, and who that was."""

    text: str
    about: str


@lru_cache(maxsize=1024)
def pattern_of(text: str) -> Pattern:
    """A line is about the second character that it names, as in "Mott guards Vex", or else the only one."""
    named = mentioned(text)[:2]
    if not named or "{{" in text:  # the GM's own braces could pass for a gap
        return Pattern(text, "")
    return Pattern(text.replace(f"{{{named[-1]}}}", _GAP), named[-1])


class Passage:
    """Neighbouring lines of the log that are shown as one."""

    __slots__ = ("_later", "entries")  # there is one for nearly every line of the log

    def __init__(self, first: Entry) -> None:
        self.entries = [first]
        self._later: dict[str, None] = {}  # the texts of those that are like the first; a set is larger

    @property
    def is_group(self) -> bool:
        """Whether its lines say one thing of several characters."""
        return 0 < len(self._later) == len(self.entries) - 1

    def take(self, entry: Entry, *, routine: bool = False) -> bool:
        """Add the next line if it belongs here. `routine` lets any routine line join any other."""
        last = self.entries[-1]
        is_new = entry.text != self.entries[0].text and entry.text not in self._later
        if is_new and len(self._later) == len(self.entries) - 1 and _alike(last, entry):
            self._later[entry.text] = None
        elif not (routine and last.weight == entry.weight == "routine"):
            return False
        self.entries.append(entry)
        return True

    def _members(self) -> list[str]:
        return [pattern_of(entry.text).about for entry in self.entries]

    def sentence(self, encounter: Encounter) -> str:
        """Return what a group's lines say, said once. It is still written like a log line."""
        if not self.is_group:
            return self.entries[0].text
        members, shape = self._members(), said_of_several(pattern_of(self.entries[0].text).text, _GAP)
        named = (f"{{{member}}}" for member in members)
        return shape.replace(
            _GAP, _counted(encounter, members) if len(members) > MOST_NAMED else listed(named)
        )

    def unnamed(self, encounter: Encounter) -> str:
        """Return who is in a group that its sentence only counts."""
        if not self.is_group or len(self.entries) <= MOST_NAMED:
            return ""
        return spelled(encounter, listed((f"{{{member}}}" for member in self._members()), most=MOST_NAMED))


def _alike(last: Entry, entry: Entry) -> bool:
    """Whether two lines say one thing. Rolls made one at a time do not, so the last stays in view."""
    return (
        last.at == entry.at
        and (entry.together or last.detail == entry.detail)
        and (last.secret, last.ruling, last.count, last.weight)
        == (entry.secret, entry.ruling, entry.count, entry.weight)
        and pattern_of(last.text).text == pattern_of(entry.text).text
    )


def _counted(encounter: Encounter, members: Sequence[str]) -> str:
    roles = {who.role if who else "other" for who in map(encounter.find, members)}
    word = roles.pop() if roles in ({"captive"}, {"captor"}) else "character"
    return f"{len(members):,} {word}s"


def passages(entries: Iterable[Entry], *, routine: bool = False) -> Iterator[Passage]:
    """Yield the lines in passages. `routine` makes one of each stretch of routine too."""
    passage = None
    for entry in entries:
        if passage is None or not passage.take(entry, routine=routine):
            if passage:
                yield passage
            passage = Passage(entry)
    if passage:
        yield passage


def in_brief(encounter: Encounter, sentences: Iterable[str]) -> tuple[str, ...]:
    """Return the sentences with today's names in them, each once, and with like neighbours joined."""
    entries = (Entry(at=0, text=text) for text in dict.fromkeys(sentences))
    return tuple(spelled(encounter, passage.sentence(encounter)) for passage in passages(entries))
