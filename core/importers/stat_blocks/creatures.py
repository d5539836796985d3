"""The creatures in stat blocks of 3.5, and of fifth edition in the layouts of 2014 and 2024."""

import re
from collections.abc import Sequence

from core.importers import fifth_edition, third_edition
from core.importers.casting import CASTING, spells_in
from core.importers.facts import Fact, Finding, Skipped, creature
from core.importers.skills import skills_in_text
from core.importers.stat_blocks.blocks import THIRD_EDITION, Block, find_blocks, split_at_labels
from core.importers.stat_blocks.names import RATING, find_name
from core.importers.stat_blocks.page_text import plain_lines
from core.importers.values import first_figure, read_armour, read_integer, read_size, read_speed
from core.model.progress import Progress, stage

_OTHER_GAME = re.compile(r"\bCM[BD]:? [+\d-]|\bTHAC0")
_SENSED_SKILL = re.compile(r"(Listen|Spot):? ([+-]\d+)", re.IGNORECASE)
# The bonus may follow the base attack, as in "Base Attack/Grapple: +1/+3".
_GRAPPLE = re.compile(r"\b(?:Grp|Grapple):?\s(?:\+\d+ ?/ ?)?([+-]\d+)(?![\d/])")
_BETWEEN_THINGS = re.compile(r"[,;](?![^()]*\))")
_LONGEST_THING = 6  # words


def read_stat_blocks(text: str, title: str, progress: Progress) -> list[Finding]:
    """Read everyone in the text. `title` is the file's, which stands in for a name."""
    lines = [
        line._replace(words=part)
        for line in plain_lines(text, stage(progress, 0, 0.5))
        for part in split_at_labels(line.words)
    ]
    words = [line.words for line in lines]
    blocks = find_blocks(words, stage(progress, 0.5, 1))
    found: list[Finding] = []
    end = len(lines)  # a creature's text runs from its name to the next creature's
    for number, block in reversed(list(enumerate(blocks))):
        floor = blocks[number - 1].last + 1 if number else 0
        index, name = find_name(lines[floor : block.first])
        place, start = f"line {lines[block.first].number}", min(floor + index, block.first)
        above, body = words[start : block.first], words[block.first : end]
        found.append(_creature(block, name or title or "Unnamed", place, above, body))
        end = start
    return found[::-1]


def _creature(block: Block, name: str, place: str, above: Sequence[str], body: Sequence[str]) -> Finding:
    """Read one creature. `above` runs from its name to its first label, and `body` from there on."""
    head = "\n".join(body[: block.last - block.first + 1])
    if _OTHER_GAME.search(head):
        return Skipped(reason=f"{place}: {name} is for neither fifth edition nor 3.5.")
    if not block.scores and "scores" in block.parts:
        return Skipped(reason=f"{place}: Two stat blocks are side by side. Copy one column at a time.")
    if not block.scores:
        return Skipped(reason=f"{place}: {name} does not have six ability scores that can be read.")
    is_third, casts = THIRD_EDITION.search(head), any(map(CASTING.search, body))
    return creature(
        name,
        "Stat block",
        _third_edition_stats(block, head) if is_third else _fifth_edition_stats(block, above),
        place=place,
        casts=casts,
        spells=spells_in(body) if casts else (),
        carries=_things(block.parts.get("gear", "")),
        size=read_size(block.parts.get("kind") or block.parts.get("size") or _size_among(above)),
    )


def _size_among(lines: Sequence[str]) -> str:
    """Find a size that does not start its line, as in `Humanoid (gnome), Small`."""
    parts = (part.strip() for part in re.split(r"[,;()\n]", "\n".join(lines))[1:])  # the first is the name
    return next((part for part in parts if str(read_size(part).value) == part.lower()), "")


def _fifth_edition_stats(block: Block, above: Sequence[str]) -> dict[str, Fact]:
    parts, rating = block.parts, RATING.search("\n".join(above))
    return fifth_edition.stats(
        scores=block.scores,
        skills=skills_in_text(parts.get("skills", "")),
        senses=(parts.get("senses"), {"passive Perception": parts.get("passive")}),
        speed=parts.get("speed"),
        armour=parts.get("ac"),
        challenge=first_figure(parts.get("challenge") or (rating[1] if rating else "")),
        bonus=first_figure(parts.get("bonus", "")),
        tools=parts.get("tools", ""),
    )


def _third_edition_stats(block: Block, head: str) -> dict[str, Fact]:
    parts, grapple = block.parts, _GRAPPLE.search(head)
    skills = (*skills_in_text(parts.get("skills", "")), *_SENSED_SKILL.findall(parts.get("senses", "")))
    return {
        **{ability: block.scores[ability] for ability in third_edition.SCORES},
        **third_edition.listed_skills(skills),
        "grapple": read_integer(grapple[1] if grapple else None),
        "speed": read_speed(parts.get("speed")),
        "ac": read_armour(parts.get("ac")),
    }


def _things(gear: str) -> tuple[str, ...]:
    """Split a Gear line into things. A trait of that name is prose, and gives none."""
    things = tuple(filter(None, (thing.strip(" .-") for thing in _BETWEEN_THINGS.split(gear))))
    is_prose = any(len(thing.split()) > _LONGEST_THING for thing in things)
    return () if is_prose or gear.lower() == "none" else things
