"""The ways in which other tools write a number, a size or a speed. Anything else is missing."""

import math
import re
from collections.abc import Mapping
from typing import Any

from core.importers.facts import MISSING, Fact, read, worked_out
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
_ASIDE = re.compile(r"\([^()]*\)")
_NUMBER = re.compile(r"([+-]?\d{1,9}(?:\.\d{1,9})?)(?:/([1-9]\d?))?")
_PACE = re.compile(
    rf"(?:(?P<before>{_MODE})[a-z :]{{0,12}})?(?P<pace>\d{{1,4}}(?:[.,]\d(?!\d))?) ?"
    rf"(?P<unit>m\b|met[er]{{2}}s?|ft|feet|')?\.? ?(?P<after>(?:{_MODE})(?![a-z :]*\d))?"
)
_FRACTIONS = str.maketrans({"−": "-", "–": "-", "⅛": "1/8", "¼": "1/4", "½": "1/2"})
_SHORT_SIZES = {"dim": "diminutive", "sm": "small", "med": "medium", "lg": "large"}
_SIZES = {**{size: size for size in SIZES}, **_SHORT_SIZES, "grg": "gargantuan", "col": "colossal"}


def at(data: object, path: str) -> Any:
    """What lies at a dotted path, or None."""
    for key in path.split("."):
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def mapping(data: object) -> dict[str, Any]:
    return data if isinstance(data, dict) else {}


def records(data: object) -> list[dict[str, Any]]:
    return [item for item in data if isinstance(item, dict)] if isinstance(data, list) else []


def text(data: object) -> str:
    return data.strip() if isinstance(data, str) else ""


def number(data: object) -> float | None:
    """Also from text such as `+4`, `1/4` or `15 (leather)`, but never from part of a formula."""
    if isinstance(data, str):
        found = _NUMBER.fullmatch("".join(_ASIDE.sub("", data.translate(_FRACTIONS)).split()))
        return float(found[1]) / int(found[2] or 1) if found else None
    if isinstance(data, int | float) and not isinstance(data, bool) and abs(data) < 10**9:
        return float(data)
    return None


def whole(data: object) -> Fact:
    """A whole number, however the other tool stored it."""
    found = number(data)
    if found is not None and found.is_integer():
        return read(int(found))
    return MISSING if data in (None, "") else Fact(note=f'"{str(data)[:40]}" is not a whole number')


def size(data: object) -> Fact:
    """From its first word, as in `Small humanoid`."""
    words = re.findall(r"[a-z]+", text(data).lower())
    found = _SIZES.get(words[0]) if words else None
    if found and words[1:2] == ["or"]:
        return worked_out(found, "the first of the sizes given")
    return read(found)


def walking_speed(data: object) -> Fact:
    """In feet, from a number, a stat block's line or a mapping of modes."""
    if isinstance(data, list):
        data = ", ".join(str(part) for part in data)
    if isinstance(data, dict):
        return _speed_of_modes(data)
    if not isinstance(data, str):
        return whole(data)
    paces = list(_PACE.finditer(_ASIDE.sub("", data.lower())))
    for pace in paces:
        if (pace["before"] or pace["after"] or "walk") == "walk":
            return _in_feet(float(pace["pace"].replace(",", ".")), pace["unit"] or "")
    return worked_out(0, "it has no walking speed") if paces else whole(data)


def _speed_of_modes(modes: Mapping[str, Any]) -> Fact:
    walk = modes.get("walk")
    if (pace := number(walk)) is not None:
        return _in_feet(pace, text(modes.get("units") or modes.get("unit")))
    if text(walk).startswith("@"):
        return Fact(note="it is a formula")
    if walk:
        return walking_speed(walk)
    return worked_out(0, "it has no walking speed") if any(map(modes.get, _OTHER_MODES)) else MISSING


def _in_feet(pace: float, unit: str) -> Fact:
    if unit in ("", "ft", "feet", "'"):
        return whole(pace)
    if re.fullmatch(r"m|met[er]{2}s?", unit):
        return worked_out(math.floor(pace / 1.5 * 5 + 0.5), f"from {pace:g} m, at 1.5 m to 5 ft")
    return Fact(note=f"it is given in {unit[:20]}")
