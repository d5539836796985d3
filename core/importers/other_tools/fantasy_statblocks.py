"""Obsidian notes for Fantasy Statblocks: `statblock` fences and front matter."""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from core.importers import fifth_edition
from core.importers.casting import CASTING, has_casting, spells_of
from core.importers.facts import MISSING, Finding, Skipped, creature
from core.importers.skills import Skills, skills_in_text
from core.importers.values import ABILITIES, as_number, as_text, read_integer, read_size, without_links
from core.rules.creatures import FIFTH_EDITION_SKILLS
from core.schema.nodes import Node, parse
from core.schema.problems import FileProblems, RepeatedKey

_FENCE = re.compile(r"([> \t]*)(`{3,}|~{3,}) *statblock\s*", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_FLAGGED = re.compile(r"""^["']?statblock["']? *: *["']?(true|yes)\b""", re.MULTILINE | re.IGNORECASE)
_KEY = re.compile(r"""["']?(\w[\w +-]*)["']? *:""")
_BASES = ("monster", "creature", "extends")
_WANTED = {"name", "layout", "size", "ac", "speed", "stats", "skillsaves", "cr", *_BASES}
_OTHER_GAMES = re.compile(r"pathfinder|starfinder|\bpf|13th|\bfate\b|daggerheart|bunkers|3\.5", re.IGNORECASE)
_SPELLS = re.compile(r"""^["']?spells["']? *:\s*[-\[] *["']?\w""", re.MULTILINE)  # a list that is not empty


def blocks(note: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the number of each stat block's first line, and its lines."""
    if (front := _FRONT_MATTER.match(note)) and _FLAGGED.search(front[1]):
        yield note.count("\n", 0, front.start(1)) + 1, front[1].split("\n")
    lines = enumerate(note.split("\n"), 1)
    for first, line in lines:
        if fence := _FENCE.fullmatch(line):
            depth, body = fence[1].count(">"), []
            for _, inner in lines:
                if fence[2] in inner and inner.lstrip("> \t").startswith(fence[2]):
                    break
                body.append(re.sub(rf"^(?:[ \t]*>){{1,{depth}}}", "", inner) if depth else inner)
            is_flush = bool(body and body[0][:1].strip())
            yield first + 1, body if is_flush else dedent("\n".join(body)).split("\n")


def read_block(first: int, lines: list[str], title: str) -> Finding | None:
    """Read one stat block. The note's title stands in for a name, and an empty template gives nothing."""
    try:
        root = parse("\n".join(_wanted_lines(lines)))
        if repeats := [problem for problem in root.problems if isinstance(problem, RepeatedKey)]:
            return Skipped(reason=f"line {first + repeats[0].line - 1}: This key is repeated.")
    except FileProblems as error:
        line, message = error.problems[-1]
        return Skipped(reason=f"line {first + line - 1}: {message}")
    found = _plain(root.root)
    record = {key.lower(): value for key, value in found.items()} if isinstance(found, dict) else {}
    name, base = as_text(record.get("name")), next((record[key] for key in _BASES if record.get(key)), None)
    # Senses and spells are often no valid YAML, so they are taken from the lines as they stand.
    senses = [line for line in lines if line.lstrip("\"'").lower().startswith("senses")]
    titles = (line.rstrip("\"' ") for line in lines if not line.lstrip().startswith(("desc:", "spells")))
    casts = any(map(CASTING.search, titles)) or bool(_SPELLS.search("\n".join(lines)))
    spells = [without_links(line).replace('"', "").strip("' ") for line in lines] if casts else []
    if finding := read_record({**record, "name": name or title, "spells": spells, "senses": senses}):
        return finding
    if base:
        return Skipped(reason=f"line {first}: {name or base} only refers to the vault's bestiary.")
    return Skipped(reason=f'line {first}: {name} has no "stats".') if name else None


def _wanted_lines(lines: list[str]) -> Iterator[str]:
    """Blank all other lines, whose wiki links and stray colons are often not YAML at all."""
    wanted = False
    for line in lines:
        if key := _KEY.match(line):
            wanted = key[1].strip().lower() in _WANTED
        yield without_links(line) if wanted else ""


def _plain(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _plain(child) for key, child in node.value.items()}
    if isinstance(node.value, list):
        return [_plain(child) for child in node.value]
    return None if node.empty else node.value


def read_record(record: dict[str, Any]) -> Finding | None:
    """Read the creature in a Fantasy Statblocks record, or None if this is not one."""
    name, scores, layout = as_text(record.get("name")), record.get("stats"), as_text(record.get("layout"))
    if _OTHER_GAMES.search(layout):
        return Skipped(reason=f'{name} has the layout "{layout}", which is for another game.')
    if not isinstance(scores, list) or all(as_number(score) is None for score in scores):
        return None
    if len(scores) != len(ABILITIES):
        return Skipped(reason=f'{name} has {len(scores)} "stats" where six are needed.')
    stats = fifth_edition.stats(
        scores=dict(zip(ABILITIES, map(read_integer, scores), strict=True)),
        skills=_skills(record.get("skillsaves")),
        speed=record.get("speed"),
        senses=record.get("senses"),
        armour=record.get("ac"),
        challenge=record.get("cr"),
    )
    if "skillsaves" not in record and any(map(record.get, _BASES)):  # they are in the creature it extends
        stats |= dict.fromkeys((*FIFTH_EDITION_SKILLS, fifth_edition.TOOLS), MISSING)
    casts = bool(record.get("spells")) or has_casting(map(record.get, ("traits", "actions")))
    spells = spells_of(record, ("spells", "traits", "actions", "bonus_actions", "reactions"))
    return creature(
        name, "Fantasy Statblocks", stats, casts=casts, spells=spells, size=read_size(record.get("size"))
    )


def _skills(listing: object) -> Skills:
    for entry in listing if isinstance(listing, list) else [listing]:
        if isinstance(entry, str):
            yield from skills_in_text(entry)
        elif isinstance(entry, dict):
            yield from [(entry["name"], entry.get("desc"))] if "name" in entry else entry.items()
