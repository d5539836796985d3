"""What a reader finds out about a character, and where each value came from."""

from collections.abc import Mapping
from typing import Literal

from core.model.record import Record
from core.model.values import Value
from core.play.verbs.roster import STAT

ColumnKey = tuple[int, str]  # its number and its heading, which tables of one shape share
Meanings = Mapping[ColumnKey, str]  # what the GM says that columns hold, the latest last


class Fact(Record, frozen=True, kw_only=True):
    """One value for a sheet, and where it came from."""

    value: Value | None = None  # None where it is missing, or the character is known to lack it
    origin: Literal["read", "worked out", "missing", "unreadable"] = "missing"
    note: str = ""  # how it was worked out, or why there is none
    doubtful: bool = False  # it is missing, but may be in the file under a name that is not understood


class Candidate(Record, frozen=True, kw_only=True):
    """Someone who could be imported."""

    name: str
    source: str  # the kind of file
    place: str = ""  # where in the file, such as "row 4"
    facts: Mapping[str, Fact]  # by the id of a sheet field
    needs: frozenset[str] = frozenset()  # the stats that tell its game: a ruleset must have them all

    @property
    def is_in_doubt(self) -> bool:
        """A candidate is in doubt if the file may hold a value that could not be read."""
        return any(fact.origin == "unreadable" or fact.doubtful for fact in self.facts.values())


class Skipped(Record, frozen=True, kw_only=True):
    """A part of a file that was left out, which the GM should hear of."""

    reason: str


class Column(Record, frozen=True, kw_only=True):
    """A column of a roster, and what it is taken to hold."""

    key: ColumnKey
    example: str  # its first cell
    meaning: str  # the id of a field, or empty if it is left out


Finding = Candidate | Skipped | Column
MISSING = Fact()


def read(value: Value | None) -> Fact:
    return MISSING if value is None else Fact(value=value, origin="read")


def worked_out(value: Value | None, how: str) -> Fact:
    return Fact(value=value, origin="worked out", note=how)


def unreadable(why: str) -> Fact:
    return Fact(origin="unreadable", note=why)


def creature(
    name: str,
    source: str,
    stats: Mapping[str, Fact],
    place: str = "",
    *,
    casts: bool = False,
    spells: tuple[str, ...] = (),
    carries: tuple[str, ...] = (),
    **others: Fact,
) -> Candidate:
    """Make a candidate from one game's stat block. No such format says what shape a body has."""
    facts = {"body": MISSING, **others, **{STAT + key: fact for key, fact in stats.items()}}
    if casts:
        facts["traits"] = read(("caster",))
    if spells:
        facts["spells"] = read(spells)
    if carries:
        facts["carries"] = read(carries)
    return Candidate(name=name, source=source, place=place, facts=facts, needs=frozenset(stats))
