"""Fifth-edition stat blocks as text, in the layouts of 2014 and 2024, from a page, a PDF or Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest

from core.importers import fifth_edition
from core.importers.facts import Fact, Finding, Skipped, creature
from core.importers.skills import skills_in_text
from core.importers.stat_blocks.ability_scores import score_tables
from core.importers.stat_blocks.page_text import plain_lines
from core.importers.values import read_size, read_speed
from core.model.progress import Progress, stage

_LABELS = {
    "ac": r"armou?r ?class|ac",
    "hp": r"hit ?points|hp",
    "speed": r"speed",
    "skills": r"skill proficiencies|skills?",
    "tools": r"tool proficiencies|tools",
    "challenge": r"challenge(?: rating)?|cr",
    "bonus": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
    "other": r"initiative|saving throws|saves|senses|languages|gear|(?:bonus |legendary )?actions|traits"
    r"|(?:damage |condition )?(?:immunities|resistances|vulnerabilities)",
}
_ANY_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_LABELLED = re.compile(rf"(?:{_ANY_LABEL})(?![a-z])[ :.=]*", re.IGNORECASE)
_LABEL_WITHIN = re.compile(rf"(?<=[ (])(?=[A-Z])(?i:{'|'.join(_LABELS.values())})(?![a-z])")
# It wraps as far as the next label. The Tools of "Thieves' Tools" is none.
_GEAR = re.compile(
    rf"^(?:Gear|GEAR)[\s:.]+((?s:.{{1,200}}?)(?=\n(?!Tools)(?i:{'|'.join(_LABELS.values())})\b)|.+(?:\nTools.*)?)",
    re.MULTILINE,
)
_BETWEEN_THINGS = re.compile(r"[,;](?![^()]*\))")
_LONGEST_THING = 6  # words
_SIZE = r"(?:tiny|small|medium|large|huge|gargantuan)\b"
_TYPE = (
    r"(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze"
    r"|plant|swarm|undead)\b"
)
_SIZES = rf"{_SIZE}(?: or (?:{_SIZE}|smaller|larger))?"
# The line under the name. A name may start with a size too, like Tiny Tim, and so may a line of prose.
_KIND = re.compile(
    rf"(?:read_size(?:/type)?:? )?({_SIZES})"
    rf"(?:,? {_TYPE}|$| (?!or |creature|object)[\w ()-]{{1,30}},[\w -]{{1,30}}$|(?<=medium)(?: \w+){{1,2}}$)",
    re.IGNORECASE,
)
_KIND_WITHIN = re.compile(rf"(?<= )(?<! or )(?<! of ){_SIZES} {_TYPE}", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"(?:AC|Armou?r Class):? \d.{1,80}(?:HP|Hit Points):? \d.{1,80}Speed:? \d")
_FIRST_FIGURE = re.compile(r"\+? ?(\d+(?:/\d+)?)(?![\d/]|[.,]\d| ?[+-]| ?d\d| plus| \d)")
_MORE_SKILLS = re.compile(r"[,;(+-]|[^\d.:]{1,40}[+-] ?\d+ ?(?:[,;(]|$)")
_ENDED = re.compile(r"(?:[\d).']|ft|feet|\bm|none|^\W+)$", re.IGNORECASE)
_NAMED = re.compile(r"(?:name|title): ?(.+)", re.IGNORECASE)
_NO_NAME = re.compile(
    r"[\W\d]*$|legacy$|source\b|(?:alignment|class|environment|habitat|level|race|tags|treasure|type)[:.]",
    re.IGNORECASE,
)
_RATED = re.compile(r" \(?CR [\d/]+\)?$")
_EARLIER_EDITION = re.compile(r"flat-?footed|base att?a?c?k|\bfort:? [+-]\d|\bthac0", re.IGNORECASE)
_OPENERS = ("size", "ac", "scores")  # a second of these belongs to the next creature
_HEAD = frozenset(("size", "ac", "hp", "speed"))
_FURTHEST = 12  # lines between two parts of a stat block's head
_MOST_WRAPPED = 8  # lines of one value
_LONGEST_NAME = 70
_NAME_WITHIN = 6  # lines above the head


@dataclass
class _Block:
    """The parts of one stat block, and the lines on which the first and the last start."""

    first: int
    last: int
    parts: dict[str, str] = field(default_factory=dict)
    scores: dict[str, Fact] = field(default_factory=dict)

    @property
    def is_creature(self) -> bool:
        return "scores" in self.parts or len(self.parts.keys() & _HEAD) >= len(_HEAD) - 1

    def takes(self, key: str, line: int) -> bool:
        """Whether a part is this block's. Prose may start like a head, but no scores follow it."""
        if key == "size" or (key in _OPENERS and key in self.parts):
            return False
        return line - self.last <= _FURTHEST or (bool(self.scores) and key not in _OPENERS)


def read_stat_blocks(text: str, title: str, progress: Progress) -> list[Finding]:
    """Everyone in the text. `title` is the file's, which stands in for a name."""
    numbered = [
        (number, part)
        for number, line in plain_lines(text, stage(progress, 0, 0.5))
        for part in _split_at_labels(line)
    ]
    lines, found, floor = [line for _, line in numbered], list[Finding](), 0
    blocks = [block for block in _blocks(lines, stage(progress, 0.5, 1)) if block.is_creature]
    for block, following in zip_longest(blocks, blocks[1:]):
        name = _name(lines[max(floor, block.first - _NAME_WITHIN) : block.first]) or title
        place = f"line {numbered[block.first][0]}"
        end = max(following.first - 1, block.last + 1) if following else None  # short of the next one's name
        found.append(_creature(block, name or "Unnamed", place, lines[block.first : end]))
        floor = block.last + 1
    return found


def _split_at_labels(line: str) -> list[str]:
    """A line such as `AC 14 Initiative +3`, or a whole stat block, as one line for each label."""
    if _LABELLED.match(line):
        starts = [found.start() for found in _LABEL_WITHIN.finditer(line)]
    elif head := _RUN_TOGETHER.search(line):
        kind = _KIND_WITHIN.search(line, 0, head.start())
        starts = [found.start() for found in (kind, *_LABEL_WITHIN.finditer(line, head.start())) if found]
    else:
        return [line]
    return [line[start:end].strip() for start, end in zip([0, *starts], [*starts, None], strict=True)]


def _blocks(lines: list[str], progress: Progress) -> Iterator[_Block]:
    ends = list(accumulate(len(line) + 1 for line in lines))
    tables = {bisect_right(ends, start): scores for start, scores in score_tables("\n".join(lines))}
    block = _Block(0, 0)
    for number in range(len(lines)):
        progress(number / len(lines))
        for key, value in _parts(lines, number, tables):
            if not (block.parts and block.takes(key, number)):
                yield block
                block = _Block(number, number)
            if key not in block.parts:
                block.parts[key], block.last = value, number
            if key == "scores":
                block.scores = tables[number]
    yield block


def _parts(lines: list[str], number: int, tables: dict[int, dict[str, Fact]]) -> Iterator[tuple[str, str]]:
    """What starts on this line."""
    line = lines[number]
    if kind := _KIND.match(line):
        yield "size", kind[1]
    elif (label := _LABELLED.match(line)) and (key := str(label.lastgroup)) != "other":
        value = line[label.end() :]
        for following in range(number + 1, min(number + _MOST_WRAPPED, len(lines))):
            if following in tables or _LABELLED.match(lines[following]):
                break
            if _is_whole(key, value, lines[following]):
                break
            value = f"{value} {lines[following]}".strip()
        if _is_value(key, value):
            yield key, value
    if number in tables:
        yield "scores", ""


def _is_whole(key: str, value: str, following: str) -> bool:
    """Whether a value ends here, and is not wrapped on to the following line."""
    if key not in ("skills", "tools", "speed"):
        return bool(value)
    ended = bool(_ENDED.search(value)) and value.count("(") <= value.count(")")
    return ended and not (key == "skills" and _MORE_SKILLS.match(following))


def _is_value(key: str, value: str) -> bool:
    """As against prose that happens to start with a label's word."""
    if key in ("skills", "tools"):
        return value[:1].isupper() or bool(re.search(r"[+-] ?\d", value[:60]))
    return bool(re.match(r"\+? ?\d" if key != "speed" else r"[a-zA-Z :]{0,12}\d", value))


def _name(above: list[str]) -> str:
    """The line that says it is one, or else the nearest that is no sentence, page number or credit."""
    given = [found[1] for line in above if (found := _NAMED.fullmatch(line))]
    likely = given or [line for line in above if not (_NO_NAME.match(line) or _is_prose(line))]
    return _RATED.sub("", likely[-1]) if likely else ""


def _is_prose(line: str) -> bool:
    return len(line) > _LONGEST_NAME or len(line.split()) > (3 if line.endswith((".", ",")) else 8)


def _first_figure(value: str | None) -> str | None:
    """The 12 of `12 (leather), 14 as a wolf`. A formula stays whole, to be reported."""
    found = _FIRST_FIGURE.match(value or "")
    return found[1] if found else value


def _creature(block: _Block, name: str, place: str, lines: list[str]) -> Finding:
    """`lines` run from its head to the next creature."""
    head = block.last - block.first + 1
    if any(map(_EARLIER_EDITION.search, lines[:head])):
        return Skipped(reason=f"{place}: {name} is not for fifth edition, whose stat blocks alone are read.")
    if not block.scores and "scores" in block.parts:
        return Skipped(reason=f"{place}: Two stat blocks are side by side. Copy one column at a time.")
    if not block.scores:
        return Skipped(reason=f"{place}: {name} does not have six ability scores that can be read.")
    parts = block.parts
    stats = fifth_edition.stat_block(
        scores=block.scores,
        skills=(
            *skills_in_text(_before_scores(parts.get("skills", ""))),
            *(tool for tool in skills_in_text(parts.get("tools", "")) if "thie" in tool[0].lower()),
        ),
        speed=read_speed(_before_scores(parts.get("speed", ""))),
        armour=_first_figure(parts.get("ac")),
        challenge=_first_figure(parts.get("challenge")),
        bonus=_first_figure(parts.get("bonus")),
    )
    return creature(
        name,
        "Stat block",
        stats,
        place=place,
        casts=any(map(fifth_edition.CASTING.search, lines)),
        carries=_gear(lines[: head + _MOST_WRAPPED]),
        size=read_size(parts.get("size")),
    )


def _gear(lines: list[str]) -> tuple[str, ...]:
    """The things on the Gear line. A trait of that name is prose, and gives none."""
    found = _GEAR.search("\n".join(lines))
    listing = _before_scores(found[1]) if found else ""
    things = [words for thing in _BETWEEN_THINGS.split(listing) if (words := thing.strip(" \n.-").split())]
    if things == [["None"]] or any(len(words) > _LONGEST_THING for words in things):
        return ()
    return tuple(" ".join(words) for words in things)


def _before_scores(value: str) -> str:
    """In a block that is all on one line, the table follows with no label."""
    return re.split(r"\b(?:MOD|STR|Str)\b", value, maxsplit=1)[0]
