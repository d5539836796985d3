"""Which of the lines above a stat block is the creature's name."""

import re
from collections.abc import Sequence

from core.importers.stat_blocks.blocks import ALIGNMENT, LABELLED
from core.importers.stat_blocks.page_text import Line

_LABELLED_NAME = re.compile(r"(?:name|title): ?(.+)", re.IGNORECASE)
_STATS = r"(?:(?:game|combat|npc|5e|d&d 5e|3\.5) )?(?:stat ?block|stats|statistics|character sheet)"
_SECTION = re.compile(
    rf"(?:{_STATS}|combat|mechanics|background|description|details|appearance|personality|tactics"
    r"|(?:type|stat|attribute) (?:stat|value))(?: \(.*\))?:?",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"[\W\d]*$|legacy$|source\b|xp \d|cr \d|(?:fe)?male .*\d|humanoid\b|level \d|\d+[a-z]{2}[- ]level"
    r"|(?:alignment|class|environment|habitat|level|race|role|size|species|tags|treasure|type)[:./]"
    rf"|.*, (?:typically )?(?:{ALIGNMENT}|neutral)\b|(?:{ALIGNMENT})$",
    re.IGNORECASE,
)
RATING = re.compile(r"\b(?:CR|Challenge(?: Rating)?):? ?(\d+(?:/\d+)?)")
_AROUND_A_NAME = re.compile(
    rf"[ ,;:(\[-]+{RATING.pattern}.*|[,:] (?i:(?:fe)?male) .*|(?i:[ :(-]+{_STATS}\)?$|^{_STATS} ?[:-] )|[:;]$"
)
_LONGEST = 70  # characters
_WITHIN = 6  # lines above the stat block


def find_name(above: Sequence[Line]) -> tuple[int, str]:
    """Return the index of the name's line, and the name. Where there is none, the index is past the end."""
    near = range(len(above))[::-1][:_WITHIN]
    for index in near:
        if labelled := _LABELLED_NAME.fullmatch(above[index].words):
            return index, _bare(labelled[1])
    for index in near:
        line = above[index]
        if line.level and _SECTION.fullmatch(line.words):
            # A section such as "Stat Block" belongs to the nearest heading that outranks it, if any does.
            headings = [n for n in range(index) if above[n].level]
            parents = [n for n in headings if above[n].level < line.level] or headings[:1]
            if parents and _may_be_name(above[parents[-1]].words):
                return parents[-1], _bare(above[parents[-1]].words)
        is_subtitle = line.is_italic and index > 0 and above[index - 1].level
        if _may_be_name(line.words) and not is_subtitle:
            return index, _bare(line.words)
    return len(above), ""


def _bare(line: str) -> str:
    return _AROUND_A_NAME.sub("", line[: 4 * _LONGEST])


def _may_be_name(line: str) -> bool:
    """Tell a name from a sentence, a page number, a credit, a creature's type or a line of its stats."""
    name, label = _bare(line), LABELLED.match(line)
    is_stat = label and re.match(r"[+-]?\d", line[label.end() :])
    is_prose = len(name) > _LONGEST or len(name.split()) > (3 if name.endswith((".", ",")) else 8)
    return not (is_stat or is_prose or _NO_NAME.match(name) or _SECTION.fullmatch(line))
