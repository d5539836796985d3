"""The ways in which other tools write a number, a size or a speed. Anything else is unreadable."""

import math
import re
from collections.abc import Mapping
from typing import Any

from core.importers.facts import MISSING, Fact, read, unreadable, worked_out
from core.model.encounter import SIZES

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
_OTHER_MODES = ("burrow", "climb", "fly", "swim")
_MODE = "|".join(("walk", *_OTHER_MODES))
_LARGEST = 10**9
_ASIDE = re.compile(r"\([^()]*\)")
_PICTURE = re.compile(r"!\[[^\[\]]*\](?:\([^()]*\))?|!\[\[[^\[\]]*\]\]")
# A wiki link shows its alias, or else its note without the folders.
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\||[^\[\]|]*/)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
_FIRST_FIGURE = re.compile(r"\+? ?(\d+(?:/\d+)?)(?![\d/]|[.,]\d| ?[+-]| ?d\d| plus| \d)")
_THREE_CLASSES = re.compile(r"(\d+) ?/ ?\d+ ?/ ?\d+")  # AC, touch and flat-footed
_WORD = re.compile("[a-z]+")
_NUMBER = re.compile(r"([+-]?)\s*(\d{1,9}(?:\.\d{1,9})?)(?:\s*/\s*([1-9]\d?))?")
_PACE = re.compile(
    r"(?P<before>[^\d,;]*)(?P<pace>\d+(?:[.,]\d\d?(?!\d))?) ?"
    rf"(?P<unit>m\b|met[er]{{2}}s?|ft|feet|foot|['’′])?\.? ?(?P<after>(?:{_MODE})(?![a-z :]*\d))?"
)
_MODE_WORD = re.compile(_MODE)
_ON_FOOT = re.compile(r"(?:\W|speed|base|land|ground|and|or)*")
_PACE_END = re.compile(rf"$|[,;]|/? ?(?:{_MODE})")
_SIGNS = str.maketrans({**dict.fromkeys("−–—‐‑‒", "-"), "⁄": "/", "⅛": "1/8", "¼": "1/4", "½": "1/2"})
_SHORT_SIZES = {"dim": "diminutive", "sm": "small", "med": "medium", "lg": "large"}
_INITIALS = {size[0]: size for size in SIZES}
_SIZES = {**{size: size for size in SIZES}, **_SHORT_SIZES, "grg": "gargantuan", "col": "colossal"}


def value_at(data: object, path: str) -> Any:
    """Return what lies at a dotted path, or None."""
    for key in path.split("."):
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def as_mapping(data: object) -> dict[str, Any]:
    return data if isinstance(data, dict) else {}


def as_records(data: object) -> list[dict[str, Any]]:
    return [item for item in data if isinstance(item, dict)] if isinstance(data, list) else []


def as_text(data: object) -> str:
    return data.strip() if isinstance(data, str) else ""


def name_of(data: object) -> str:
    """Return a record's name, which Improved Initiative keeps under a capital."""
    return as_text(value_at(data, "name") or value_at(data, "Name"))


def with_plain_signs(words: str) -> str:
    """Put a keyboard's minus sign and fractions in place of a typesetter's."""
    return words.translate(_SIGNS)


def without_asides(words: str) -> str:
    return _ASIDE.sub("", words)


def without_links(words: str) -> str:
    """Put in place of each Markdown or wiki link the text that it shows."""
    return _LINK.sub(r"\1\2", _PICTURE.sub(" ", words))


def modifier(score: int) -> int:
    return (score - 10) // 2


def first_figure(value: str) -> str:
    """Take the 12 from `12 (leather), 14 as a wolf`. A formula stays whole, to be reported."""
    found = _FIRST_FIGURE.match(value)
    return found[1] if found else value


def as_number(data: object) -> float | None:
    """Read a number, also from text such as `+4`, `1/4` or `15 (leather)`, but not from a formula."""
    if isinstance(data, str):
        found = _NUMBER.fullmatch(without_asides(with_plain_signs(data)).strip())
        return float(found[1] + found[2]) / int(found[3] or 1) if found else None
    if isinstance(data, (int, float)) and not isinstance(data, bool) and abs(data) < _LARGEST:
        return float(data)
    return None


def read_integer(data: object) -> Fact:
    """Read a whole number, however the other tool stored it."""
    if data is None or data == "":
        return MISSING
    found = as_number(data)
    if found is not None and found.is_integer():
        return read(int(found))
    return unreadable(f'"{str(data)[:40]}" is not a whole number')


def read_armour(data: object) -> Fact:
    """Read an Armor Class. Where there are several, the first is the usual one."""
    if not isinstance(data, str):
        return read_integer(data)
    given = with_plain_signs(data).strip().removeprefix("AC").strip(": ")
    classes = _THREE_CLASSES.match(given)
    return read_integer(classes[1] if classes else first_figure(given))


def read_size(data: object) -> Fact:
    """Read a size from the first word, as in `Small humanoid`, or from an initial."""
    given = as_text(data).lower()
    words = _WORD.findall(given)
    found = _INITIALS.get(given) or (_SIZES.get(words[0]) if words else None)
    if found and words[1:] and (words[1] == "or" or words[1] in _SIZES):
        return worked_out(found, "the first of the sizes given")
    return read(found)


def read_speed(data: object) -> Fact:
    """Read the walking speed in feet from a number, a stat block's line or a mapping of modes."""
    if isinstance(data, list):
        data = ", ".join(str(part) for part in data)
    if isinstance(data, dict):
        return _speed_of_modes(data)
    if not isinstance(data, str):
        return read_integer(data)
    return _speed_of_line(data) if as_number(data) is None or "/" in data else read_integer(data)


def _speed_of_line(given: str) -> Fact:
    line = " ".join(without_asides(given.lower()).split())[:200]
    paces = list(_PACE.finditer(line))
    for pace in paces:
        named = _MODE_WORD.search(pace["before"])
        mode = named[0] if named else pace["after"]
        if mode in _OTHER_MODES:
            continue
        # Another word before the figure may be a way of moving, and one after it a unit.
        if (mode or _ON_FOOT.fullmatch(pace["before"])) and (
            pace["unit"] or mode or _PACE_END.match(line, pace.end())
        ):
            return _in_feet(float(pace["pace"].replace(",", ".")), pace["unit"] or "")
        return unreadable(f'"{given[:40]}" is not a speed in feet or metres')
    return worked_out(0, "it has no walking speed") if paces else read_integer(given.strip())


def _speed_of_modes(modes: Mapping[str, Any]) -> Fact:
    walk = modes.get("walk")
    if (pace := as_number(walk)) is not None:
        return _in_feet(pace, as_text(modes.get("units") or modes.get("unit")).lower().rstrip("."))
    if as_text(walk).startswith("@"):
        return unreadable("it is a formula")
    if walk:
        return read_speed(walk)
    return worked_out(0, "it has no walking speed") if any(map(modes.get, _OTHER_MODES)) else MISSING


def _in_feet(pace: float, unit: str) -> Fact:
    if unit in ("", "ft", "feet", "foot", "'", "’", "′"):
        return read_integer(pace)
    if re.fullmatch(r"m|met[er]{2}s?", unit):
        return worked_out(math.floor(pace / 1.5 * 5 + 0.5), f"from {pace:g} m, at 1.5 m to 5 ft")
    return unreadable(f"it is given in {unit[:20]}")
