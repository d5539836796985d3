"""The words by which a stat block shows that a creature casts spells, and which."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from core.importers.values import as_records, name_of
from core.rules.spells import spell_book, spell_key

# A feature's title, or the start of a list of spells. A "Spellcasting Focus" makes nobody a caster.
CASTING = re.compile(
    r"\b(?:Spellcasting|Innate spellcasting|SPELLCASTING|Pact Magic)(?: ?\([^()]{0,60}\))?(?:[.:]|$)"
    r"|(?i:(?:^(?:spells|cantrips)|\bspells (?:known|prepared|per day)|\bspell-like abilities)"
    r"(?: ?\(|$|:(?! ?(?:none|n/a|-$)))|\d[a-z]{2}[- ]level spellcaster"
    r"|\blevel \(\d slots?\)|\bspellcasting ability\b)"
)
_LIST = re.compile(
    r"(?:\bat will|\bcantrips?|\b\d/(?:day|rest)(?: each)?|\b\d(?:st|nd|rd|th)(?:[- ]level)?"
    r"|^spells(?: known| prepared)?)"
    r"(?: ?\([^()]{0,40}\))?[*_]* ?[:—]",
    re.IGNORECASE,
)
_CASTS = re.compile(r"\bcasts? (?:the )?([^.:]{1,120})")
_WAIVER = re.compile(r"requir\w+ (no|only) ([a-z, ]{0,40})components?", re.IGNORECASE)
_LONGEST_NAME = 5  # words


def waiver_in(text: str) -> str:
    """Return what to put after a spell's name where the text excuses components, like " (no M)"."""
    if not (found := _WAIVER.search(text)):
        return ""
    named = [word[0].upper() for word in ("verbal", "somatic", "material") if word in found[2].lower()]
    waived = [each for each in "VSM" if each not in named] if found[1].lower() == "only" else named
    return f" (no {''.join(waived) or 'components'})"


def in_the_books(name: str) -> str:
    """Return a spell's name as an SRD spells it, or "" if neither has it."""
    found = (spell_book(edition).get(spell_key(name)) for edition in ("srd52", "srd51"))
    return next((spell.name for spell in found if spell), "")


def _items(text: str) -> list[str]:
    return [item.strip(" .*_†[]") for item in re.split(r"[,;]", re.sub(r"\([^()]*\)", "", text))]


def spells_listed(text: str) -> list[str]:
    """Split a list of spells. One that no book has keeps its own spelling."""
    names = (item for item in _items(text) if re.search(r"[^\W\d]", item))
    return [in_the_books(name) or name for name in names if len(name.split()) <= _LONGEST_NAME]


def _unwrapped(lines: Iterable[str]) -> list[str]:
    """Join the lines that a narrow column has broken within a sentence, a list or a spell's name."""
    joined: list[list[str]] = []
    for line in filter(None, map(str.strip, lines)):
        last = joined[-1][-1] if joined else ""
        across = f"{_items(last)[-1].rpartition(':')[2]} {_items(line)[0]}"
        goes_on = (
            line[0].islower() or line[0] == "(" or last.endswith((",", ":", " casts")) or in_the_books(across)
        )
        if joined and goes_on and not _LIST.match(line):
            joined[-1].append(line)
        else:
            joined.append([line])
    return [" ".join(parts) for parts in joined]


def spells_in(lines: Sequence[str]) -> tuple[str, ...]:
    """Find the spells that a stat block lists, or says that the creature casts."""
    if not any("cast" in line or _LIST.search(line.strip()) for line in lines):
        return ()  # like most of a bestiary, whose prose is slow to take apart
    found: dict[str, str] = {}
    waiver = ""
    for line in _unwrapped(lines):
        opening, *lists = _LIST.split(line)
        if re.search(r"\bcasts?\b|spellcast", opening, re.IGNORECASE):
            waiver = waiver_in(opening)
        waiver = waiver_in(opening) or waiver
        phrases = (
            re.split(r",| or | and | spell| on | in | at will| twice| using", each)
            for each in _CASTS.findall(opening)
        )
        names = [in_the_books(_items(part)[0]) for parts in phrases for part in parts]
        names += (name for each in lists for name in spells_listed(each.partition(". ")[0]))
        found |= {name: name + waiver for name in names if name and name not in found}
    return tuple(found.values())


def spells_of(record: Mapping[str, object], parts: Iterable[str]) -> tuple[str, ...]:
    """Find the spells in these parts of a record, such as its traits and actions."""
    return spells_in([line for part in parts for line in _lines_of(record.get(part))])


def _lines_of(value: object) -> Iterator[str]:
    """Yield all the text of a record's features. A list of spells may be the value of its heading."""
    if isinstance(value, str):
        yield from value.splitlines()
    elif isinstance(value, Mapping):
        for key, part in value.items():
            yield from [f"{key}: {part}"] if _LIST.search(f"{key}:") else _lines_of(part)
    elif isinstance(value, list):
        for part in value:
            yield from _lines_of(part)


def has_casting(listings: Iterable[object]) -> bool:
    """Tell whether any of these lists of named features, such as traits and actions, has spellcasting."""
    features = (feature for listing in listings for feature in as_records(listing))
    return any(CASTING.search(name_of(each)) for each in features)
