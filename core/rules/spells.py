"""The spells of a game's book, and what each of a character's own takes to cast."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from msgspec.structs import replace

import resources
from core.model.record import Record

COMPONENTS = "VSM"
_ASIDE = re.compile(r"(.*?) ?\((no )?(components|[VSM][VSM, ]*)\)", re.IGNORECASE)


class BookSpell(Record, frozen=True, kw_only=True):
    """One row of a table in `resources/spells`, which `.ci/creatures.py` makes."""

    name: str
    components: str | None  # letters of `COMPONENTS`; None where neither the book nor the GM gives them
    sight: bool = False  # its target must be seen


def spell_key(name: str) -> str:
    """Return what is the same however a name is capitalised, spaced or punctuated."""
    return re.sub(r"\W", "", name.casefold())


@cache
def spell_book(ruleset_id: str) -> Mapping[str, BookSpell]:
    """Return a game's spells by their keys. The table is read on first use, and most games have none."""
    import csv

    table = resources.ROOT / "spells" / f"{ruleset_id}.csv"
    rows = csv.DictReader(table.read_text(encoding="utf-8").splitlines() if table.exists() else ())
    spells = (BookSpell(name=r["name"], components=r["components"], sight=bool(r["sight"])) for r in rows)
    return {spell_key(spell.name): spell for spell in spells}


def spells_named(ruleset_id: str, typed: Iterable[str]) -> list[BookSpell]:
    """Read a character's spells. A comma parts two of them, unless it is in brackets, as in "(V, S)"."""
    names = re.findall(r"(?:[^,;(]|\([^()]*\))+", ", ".join(typed))
    return list(dict.fromkeys(spell_named(ruleset_id, name.strip()) for name in names if name.strip()))


def spell_named(ruleset_id: str, typed: str) -> BookSpell:
    """Read one of a character's spells, like "misty step", "Thunder Step (V)" or "Fly (no M)"."""
    aside = _ASIDE.fullmatch(typed)
    name = aside[1] if aside else typed
    spell = spell_book(ruleset_id).get(
        spell_key(name.partition("(")[0]), BookSpell(name=name, components=None)
    )
    if not aside:
        return spell
    letters = COMPONENTS if aside[3].lower() == "components" else aside[3].upper()
    if not aside[2]:
        return replace(spell, components="".join(each for each in COMPONENTS if each in letters))
    if spell.components is None and letters != COMPONENTS:
        return spell
    return replace(spell, components="".join(each for each in spell.components or "" if each not in letters))
