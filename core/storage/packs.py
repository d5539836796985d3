"""The GM's own gear packs, which are YAML files in their gear folder."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from core.model.errors import BadInput
from core.model.restraints import Gear
from core.model.words import as_id, parse_choice
from core.rules.equipment.gear import faults, read_pack
from core.rules.ruleset import SHIPPED, ruleset
from core.schema.nodes import parse
from core.schema.problems import FileProblems, problem_at
from core.storage import disk, folders
from core.storage.comments import Comment, collect
from core.storage.homebrew import Homebrew, checked_gear
from core.storage.layout import Block, dump
from core.storage.writing import gear_keys

_ID = re.compile(r"""\bid *: *["']?([\w-]+)""", re.IGNORECASE)


class PackProblem(NamedTuple):
    """A mistake in a gear pack."""

    path: Path
    line: int | None  # None where it is about the whole file
    message: str

    def __str__(self) -> str:
        return (
            f"{self.path}, line {self.line}: {self.message}" if self.line else f"{self.path}: {self.message}"
        )


class Packs(NamedTuple):
    """The gear of all good packs, and what is wrong with the others."""

    gear: Homebrew
    problems: tuple[PackProblem, ...]


class _PackFile(NamedTuple):
    path: Path
    ruleset: str
    gear: dict[str, Gear]
    lines: tuple[int, ...] = ()  # of each piece
    comments: tuple[Comment, ...] = ()


def load_packs() -> Packs:
    """Load the gear of every good pack. A bad pack gives problems and no gear, and never raises."""
    gear: dict[str, dict[str, Gear]] = {}
    problems: list[PackProblem] = []
    for pack in _read_all(problems):
        known = gear.setdefault(pack.ruleset, {})
        for piece, line in zip(pack.gear.values(), pack.lines, strict=True):
            if known.setdefault(piece.id, piece) is not piece:
                problems.append(
                    PackProblem(pack.path, line, f'An earlier pack has "{piece.id}", and is used.')
                )
    return Packs(gear, tuple(problems))


def broken_pack_of(words: Iterable[str]) -> PackProblem | None:
    """Find the first mistake in a pack that was left out, and that lists one of these words as an id."""
    wanted, problems = set(map(as_id, words)), list[PackProblem]()
    usable = {gear_id for pack in _read_all(problems) for gear_id in pack.gear}
    for problem in problems:
        with suppress(BadInput):
            listed = _ID.findall(disk.decode(disk.read_ordinary(problem.path)))  # its YAML may not parse
            if wanted & set(map(as_id, listed)) - usable:
                return problem
    return None


def save_gear(ruleset_id: str, gear: Gear) -> Path:
    """Replace the gear in the pack that has it, or add it to one. Raises `BadInput` or `SaveFailed`."""
    if wrong := faults(ruleset(ruleset_id), gear):
        raise BadInput(" ".join(wrong))
    with disk.taking_turns(folders.gear_packs()):
        pack = _pack_for(ruleset_id, gear.id)
        _write(pack, {**pack.gear, gear.id: gear}.values())
    return pack.path


def delete_gear(ruleset_id: str, gear_id: str) -> None:
    """Take the gear out of each pack that has it. The file and its comments stay. Raises `SaveFailed`."""
    with disk.taking_turns(folders.gear_packs()):
        for pack in tuple(_read_all([])):
            if pack.ruleset == ruleset_id and gear_id in pack.gear:
                _write(pack, (piece for piece in pack.gear.values() if piece.id != gear_id))


def _write(pack: _PackFile, pieces: Iterable[Gear]) -> None:
    try:
        text = dump(Block(ruleset=pack.ruleset, gear=[gear_keys(piece) for piece in pieces]), pack.comments)
        _parse(pack.path, text)  # one value that does not read back would cost the whole pack
        pack.path.parent.mkdir(parents=True, exist_ok=True)
        disk.write_safely(pack.path, text.encode())
    except (OSError, ValueError, BadInput) as error:
        raise disk.SaveFailed(f"Cannot save {pack.path}: {disk.cause(error)}.") from error


def _pack_for(ruleset_id: str, gear_id: str) -> _PackFile:
    """Choose a pack to save in, and never one that could not be read, whose contents would be lost."""
    packs = {pack.path: pack for pack in _read_all([]) if pack.ruleset == ruleset_id}
    if holder := next((pack for pack in packs.values() if gear_id in pack.gear), None):
        return holder
    names = (f"{ruleset_id}-{number}.yaml" if number > 1 else f"{ruleset_id}.yaml" for number in count(1))
    taken = {path.name.lower() for path in disk.yaml_files(folders.gear_packs())}
    paths = (folders.gear_packs() / name for name in names)
    path = next(path for path in paths if path in packs or path.name not in taken)
    return packs.get(path) or _PackFile(path, ruleset_id, {})


def _read_all(problems: list[PackProblem]) -> Iterator[_PackFile]:
    for path in disk.yaml_files(folders.gear_packs()):
        try:
            yield _parse(path, disk.decode(disk.read_ordinary(path)))
        except FileProblems as error:
            problems += (PackProblem(path, *problem) for problem in error.problems)
        except BadInput as error:
            problems.append(PackProblem(path, None, str(error)))


@lru_cache(maxsize=64)  # a launch reads the packs for each file that it opens, and again for their problems
def _parse(path: Path, text: str) -> _PackFile:
    pack, document = read_pack(text), parse(text)
    try:
        rules = ruleset(parse_choice(pack.ruleset, SHIPPED, "ruleset"))
    except BadInput as error:
        raise problem_at((document.root.get("ruleset") or document.root).line, str(error)) from None
    nodes = document.root.items_at("gear")
    gear, problems = checked_gear(rules, pack.gear, nodes)
    if problems:
        raise FileProblems(problems)
    return _PackFile(path, rules.id, gear, tuple(node.line for node in nodes), collect(text, document))
