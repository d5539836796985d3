"""A list of skills, such as `Athletics +4, Stealth +3`, and what it says of the ones that Gaoler keeps."""

import re
from collections.abc import Collection, Iterable

from core.importers.facts import Fact, unreadable
from core.importers.values import ABILITIES, read_integer, with_plain_signs, without_asides
from core.model.names import listed

Skills = Iterable[tuple[object, object]]  # name and total

_NAME = r"(?P<name>[^\W\d_](?:[^\d,;:+=\n-]|-(?=[^\W\d]))*)"
_TOTAL = r"(?P<total>[+-]? ?\d+(?:(?: ?\+|plus| plus|d\d|[./]\d| \d)[^,;\n]*)?)"
_NAME_FIRST = re.compile(rf"{_NAME}[:= ]*{_TOTAL}?")
_TOTAL_FIRST = re.compile(rf"(?P<total>[+-]?\d+)? ?{_NAME}")
_NOT_OF_THE_NAME = re.compile(rf"^(?:skills?|and|{'|'.join(ABILITIES.values())})\b|[\W_]")
_SHORT_FORMS = {"soh": "sleightofhand", "slt": "sleightofhand", "prc": "perception", "stl": "stealth"}
_SHORTEST = 3  # letters that can stand for a name that starts with them
_TOOLS = ("tools", "kit", "supplies")


def skills_in_text(line: str) -> list[tuple[str, str]]:
    """Split a line into names and totals. A total is empty where none is given."""
    line = without_asides(with_plain_signs(line)).strip()
    entries = (_TOTAL_FIRST if line.startswith(("+", "-")) else _NAME_FIRST).finditer(line)
    return [
        (entry["name"].strip(), entry["total"] or "")
        for entry in entries
        if skill_key(entry["name"]) != "none"
    ]


def skill_key(name: str) -> str:
    """Give one key to `Sleight of Hand`, `sleightOfHand` and `Skill: sleight_of_hand`."""
    return _NOT_OF_THE_NAME.sub("", name.casefold())


def read_skills(skills: Skills, wanted: Iterable[str], others: Collection[str]) -> dict[str, Fact]:
    """Read the totals of the wanted skills. `others` has the keys of the game's other skills.

    A name that is neither could be any wanted skill in another language. Those not listed are then missing.
    """
    ids = {skill_key(skill): skill for skill in wanted}
    found: dict[str, Fact] = {}
    strange = []
    for name, total in skills:
        word = skill_key(str(name))
        if word not in ids and word not in others:
            word = _in_full(word, (*ids, *others))
        if word in ids:
            found.setdefault(ids[word], _total(total))
        elif word not in others and not word.endswith(_TOOLS):
            strange.append(f'"{str(name)[:30]}"')
    if not strange:
        return found
    note = f"the skills include {listed(strange, most=3)}, which Gaoler does not understand"
    return dict.fromkeys(ids.values(), Fact(note=note, doubtful=True)) | found


def _in_full(word: str, names: Iterable[str]) -> str:
    """Spell out a short name. `Perc` is Perception, but `Per` could be Persuasion too."""
    fitting = [name for name in names if name.startswith(word)] if len(word) >= _SHORTEST else []
    return fitting[0] if len(fitting) == 1 else _SHORT_FORMS.get(word, word)


def _total(total: object) -> Fact:
    if total == "":
        return unreadable("it is listed without a bonus")
    if isinstance(total, str) and total.startswith("- "):
        return unreadable(f'"{total[:40]}" could have a dash or a minus sign')
    return read_integer(total)
