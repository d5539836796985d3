"""Finding where each stat block lies in a page, and what follows each of its labels."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from core.importers.facts import Fact
from core.importers.stat_blocks.ability_scores import score_tables
from core.model.encounter import SIZES
from core.model.progress import Progress

_LABELS = {
    "ac": r"armou?r ?class|ac",
    "hp": r"hit ?points|hp",
    "hd": r"hit dice|hd",
    "speed": r"speed|spd",
    "size": r"size(?=:)",
    "feats": r"skills (?:and|&) feats",
    "skills": r"skill proficiencies|skills?",
    "tools": r"tool proficiencies|tools?|proficiencies",
    "challenge": r"challenge(?: rating)?|cr",
    "bonus": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
    "senses": r"senses",
    "passive": r"passive (?:perception|wisdom(?: \(perception\))?)",
    "gear": r"(?:other )?gear|equipment|possessions",
    "other": r"init(?:iative)?|saving throws|saves|languages|(?:bonus |legendary )?actions|traits|feats"
    r"|spells|abilities|environment|(?:damage |condition )?(?:immunities|resistances|vulnerabilities)",
}
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
LABELLED = re.compile(rf"(?:{_ANY_LABEL})(?![a-z])[ :.=]*", re.IGNORECASE)
# "Thieves' Tools", "Touch AC" and "Skills and Feats" each hold the word of a label, and start nothing.
_NO_LABEL_AFTER = "".join(f"(?<!{word} )" for word in ("s['’]", "['’]s", "ves", "ouch", "ooted", "and", "&"))
_LABEL_WITHIN = re.compile(rf"(?<=[ (])(?=[A-Z]){_NO_LABEL_AFTER}(?i:{'|'.join(_LABELS.values())})(?![a-z])")
ALIGNMENT = (
    r"(?:lawful|neutral|chaotic|true)[ -](?:good|neutral|evil)|unaligned|any alignment|(?-i:[LNC][GNE])"
)
_SIZE = rf"(?:{'|'.join(SIZES)})\b(?:-sized?)?"
_TYPE = (
    r"(?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|magical beast"
    r"|monstrosity|monstrous humanoid|ooze|outsider|plant|swarm|undead|vermin)\b"
)
_SIZES = rf"{_SIZE}(?: or (?:{_SIZE}|smaller|larger))?"
# The line under the name. A name may start with a size too, like Tiny Tim, and so may a line of prose.
_KIND = re.compile(
    rf"(?:(?:size/|creature )?type:? |size |a (?=(?-i:[A-Z]))"
    rf"|(?:always |usually |often )?(?:{ALIGNMENT}|n|neutral),? )?"
    rf"({_SIZES})(?:,? {_TYPE}| creature \(|$"
    r"| (?!or |creature|object)[\w ()-]{1,30},[\w -]{1,30}$|(?<=medium)(?: \w+){1,2}$)",
    re.IGNORECASE,
)
_KIND_WITHIN = re.compile(rf"(?<= )(?<! or )(?<! of ){_SIZES} {_TYPE}", re.IGNORECASE)
_RUN_TOGETHER = re.compile(
    r"(?:AC|Armou?r Class):? \d.{1,80}(?:HP|Hit Points):? \d.{1,80}Speed:? \d"
    r"|\b(?:HD|Hit Dice):? \d[^d]{0,6}d\d|; (?:Init|Spd|AC) [+\d-]"
)
_MORE_SKILLS = re.compile(r"[,;(+-]|[^\d.:]{1,40}[+-] ?\d+ ?(?:[,;(]|\.?$)")
_ENDED = re.compile(r"(?:[\d).']|ft|feet|\bm|none|^\W+)$", re.IGNORECASE)
THIRD_EDITION = re.compile(
    r"flat.?footed|base att?a?c?k|\bfort:? [+-]\d|\b(?:listen|spot) [+-]\d", re.IGNORECASE
)
_OPENERS = ("kind", "size", "hd", "ac", "scores")  # a second of these belongs to the next creature
_WORDED = ("size", "senses", "tools", "gear")  # their values need have no figure
_HEAD = frozenset(("kind", "ac", "hp", "speed"))
_FURTHEST = 12  # lines between two parts of a stat block's head
_FURTHEST_IN_THIRD = 60  # where attacks and spells come before the scores
_MOST_WRAPPED = 8  # lines of one value


@dataclass
class Block:
    """The parts of one stat block, and the lines on which the first and the last start."""

    first: int
    last: int
    parts: dict[str, str] = field(default_factory=dict)
    scores: dict[str, Fact] = field(default_factory=dict)
    reach: int = _FURTHEST

    @property
    def is_creature(self) -> bool:
        return "scores" in self.parts or len(self.parts.keys() & _HEAD) >= len(_HEAD) - 1

    def takes(self, key: str, line: int) -> bool:
        """Tell whether a part is this block's. Prose may start like a head, but no scores follow it."""
        if key == "kind":  # an infobox may give the size under Type, and again under Size
            return self.parts.keys() == {"kind"} and line == self.last + 1
        if (key in _OPENERS and key in self.parts) or (key == "size" and self.scores):
            return False
        return line - self.last <= self.reach or (bool(self.scores) and key not in (*_OPENERS, *_WORDED))


def split_at_labels(line: str) -> list[str]:
    """Split a line such as `AC 14 Initiative +3`, or a whole stat block, into one line for each label."""
    if label := LABELLED.match(line):
        starts = [found.start() for found in _LABEL_WITHIN.finditer(line, label.end())]
    elif head := _RUN_TOGETHER.search(line):
        kind = _KIND_WITHIN.search(line, 0, head.start())
        starts = [found.start() for found in (kind, *_LABEL_WITHIN.finditer(line, head.start())) if found]
    else:
        return [line]
    return [line[start:end].strip(" ;") for start, end in zip([0, *starts], [*starts, None], strict=True)]


def find_blocks(lines: Sequence[str], progress: Progress) -> list[Block]:
    """Gather the labelled lines into creatures."""
    ends = list(accumulate(len(line) + 1 for line in lines))
    tables = {bisect_right(ends, start): scores for start, scores in score_tables("\n".join(lines))}
    blocks = [block := Block(0, 0)]
    for number, line in enumerate(lines):
        progress(number / len(lines))
        for key, value in _parts(lines, number, tables):
            if not (block.parts and block.takes(key, number)):
                blocks.append(block := Block(number, number))
            if key not in block.parts:
                block.parts[key], block.last = value, number
            if key == "scores":
                block.scores = tables[number]
        if not block.scores and THIRD_EDITION.search(line):
            block.reach = _FURTHEST_IN_THIRD
    return [block for block in blocks if block.is_creature]


def _parts(
    lines: Sequence[str], number: int, tables: dict[int, dict[str, Fact]]
) -> Iterator[tuple[str, str]]:
    """Yield the key and the value of each part that starts on this line."""
    line = lines[number]
    if kind := _KIND.match(line):
        yield "kind", kind[1]
    elif (label := LABELLED.match(line)) and (key := str(label.lastgroup)) != "other":
        value = line[label.end() :]
        for below in range(number + 1, min(number + _MOST_WRAPPED, len(lines))):
            starts_another = below in tables or LABELLED.match(lines[below]) or _is_above_kind(lines, below)
            if starts_another or _is_whole(key, value, lines[below]):
                break
            value = f"{value} {lines[below]}".strip()
        # In a block that is all on one line, the scores follow with no label.
        value = re.split(r"\b(?:MOD|STR|Str)\b", value, maxsplit=1)[0]
        # A wrapped sentence may start with a label's word, and so may a name, like Gear Golem.
        is_other_text = (label[0].islower() and ":" not in label[0]) or _is_above_kind(lines, number)
        if _is_value(key, value) and not (key in _WORDED and is_other_text):
            yield ("skills", value.partition(";")[0]) if key == "feats" else (key, value)
    if number in tables:
        yield "scores", ""


def _is_above_kind(lines: Sequence[str], number: int) -> bool:
    """Tell whether the next line gives a size and type, so that this one is a name."""
    return number + 1 < len(lines) and bool(_KIND.match(lines[number + 1]))


def _is_whole(key: str, value: str, following: str) -> bool:
    """Tell whether a value ends here, and is not wrapped on to the following line."""
    if key in ("gear", "tools"):
        return bool(value) and not value.endswith(",") and bool(re.search(r"[.:]|^[^,]*$", following))
    if key not in ("skills", "feats", "speed", "senses"):
        return bool(value)
    ended = bool(_ENDED.search(value)) and value.count("(") <= value.count(")")
    return ended and not (key != "speed" and _MORE_SKILLS.match(following))


def _is_value(key: str, value: str) -> bool:
    """Tell a value from prose that happens to start with a label's word."""
    if key in ("skills", "feats"):
        return value[:1].isupper() or value == "-" or bool(re.search(r"[+-] ?\d", value[:60]))
    if key in _WORDED:
        return bool(value)
    return bool(re.match(r"\+? ?\d" if key != "speed" else r"[a-zA-Z :]{0,12}\d", value))
