"""The GM's typed comments, carried from a loaded file into the next save.

A comment is tied to the path of what it stands by. A path names a list's item by what it is, such
as a character's id, so it holds through renames, removals and changes of order.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from core.model.encounter import Encounter
from core.model.progress import Progress, unwatched
from core.model.record import Record
from core.model.words import as_id
from core.schema.nodes import LINE_BREAK, Node, ParsedYaml, parse

KeyPath = tuple[str, ...]
Labels = Callable[[KeyPath], Sequence[str]]  # what to call the items of the list at a path

_HASH = re.compile("#")


class Comment(Record, frozen=True, kw_only=True):
    """A typed comment, and what it stands by."""

    path: KeyPath  # empty for the head and the foot of the file
    side: Literal["above", "beside", "below"]
    text: str


def no_labels(_path: KeyPath) -> Sequence[str]:
    return ()


def labels_in(encounter: Encounter) -> Labels:
    """What to call the items of each list in this encounter's file."""

    def names(path: KeyPath) -> Iterable[str]:
        match path:
            case ("characters",):
                return encounter.characters
            case ("characters", who, "restraints"):
                return (f"{worn.gear} {worn.at}" for worn in encounter.characters[who].restraints)
            case ("characters", who, "timers"):
                return (f"{timer.kind} {timer.began}" for timer in encounter.characters[who].timers)
            case ("cells",):
                return encounter.cells
            case ("watches",):
                return (f"{watch.who} {watch.start}" for watch in encounter.watches)
            case ("events",):
                return (str(event.when) for event in encounter.events)
            case ("log",):
                return (str(entry.at) for entry in encounter.log)
        return ()

    @cache
    def labels(path: KeyPath) -> Sequence[str]:
        seen: Counter[str] = Counter()
        numbered = []
        for name in names(path):
            numbered.append(f"{name} #{seen[name]}" if seen[name] else name)
            seen[name] += 1
        return numbered

    return labels


def item_label(labels: Sequence[str], index: int, own: object) -> str:
    """Return what a path calls a list's item. `own` is the item if it is a word, or else any `id` of it."""
    if index < len(labels):
        return labels[index]
    return as_id(own) if isinstance(own, str) else str(index)


def _outline(node: Node, labels: Labels, path: KeyPath = ()) -> Iterator[tuple[int, KeyPath]]:
    """Each line and the paths that begin on it, outermost first."""
    if isinstance(node.value, str):
        return
    children: Iterable[tuple[str, Node]]
    if isinstance(node.value, list) or labels(path):
        children = (
            (item_label(labels(path), index, (item.get("id") or item).value), item)
            for index, item in enumerate(node.items)
        )
    else:
        children = ((as_id(key), child) for key, child in node.value.items())
    for label, child in children:
        # What an alias repeats lies on earlier lines, and what is in brackets shares its line.
        if child.line > node.line or (child.line == node.line and node.plain):
            yield child.line, (*path, label)
        if child.line >= node.line:
            yield from _outline(child, labels, (*path, label))


def _comments_in(lines: Sequence[str], document: ParsedYaml) -> Iterator[tuple[int, int, str]]:
    """The line, column and text of each comment."""
    starts = [start for start, _ in document.literal]
    for number, line in enumerate(lines, 1):
        for mark in _HASH.finditer(line) if "#" in line else ():
            position = number, mark.start()
            before = bisect_right(starts, position)
            if not before or position >= document.literal[before - 1][1]:
                yield *position, line[mark.start() :].rstrip()
                break


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def collect(text: str, document: ParsedYaml, labels: Labels = no_labels) -> tuple[Comment, ...]:
    """The comments in a file's text, each tied to what it stands by."""
    lines = LINE_BREAK.split(text.removeprefix("\ufeff")) if "#" in text else []
    typed = list(_comments_in(lines, document))
    paths: defaultdict[int, list[KeyPath]] = defaultdict(list)
    for number, path in _outline(document.root, labels) if typed else ():
        paths[number].append(path)
    numbers = sorted(paths)

    def place(number: int, column: int, words: str) -> Comment:
        if number in paths:
            return Comment(path=paths[number][-1], side="beside", text=words)
        after = bisect_left(numbers, number)
        if not after:
            return Comment(path=(), side="above", text=words)
        next_indent = _indent(lines[numbers[after] - 1]) if after < len(numbers) else 0
        if column > next_indent:  # it ends the block above, as a restraint that is commented out does
            return Comment(path=paths[numbers[after - 1]][-1], side="below", text=words)
        if after < len(numbers):
            return Comment(path=paths[numbers[after]][0], side="above", text=words)
        return Comment(path=(), side="below", text=words)

    return tuple(place(*comment) for comment in typed)


def put_back(
    text: str, comments: Sequence[Comment], labels: Labels = no_labels, progress: Progress = unwatched
) -> str:
    """Add the comments to freshly written YAML.

    One whose subject is gone stands above what held that subject. Where a whole character, watch or
    the like is gone, it goes to the foot, so as not to be read as a word about a neighbour.
    """
    if not comments:
        return text
    lines = text.split("\n")[:-1]
    outline = list(_outline(parse(text, progress).root, labels))
    order = {path: index for index, (_, path) in enumerate(outline)}
    ahead_of: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
    foot = len(lines) + 1

    def end_of(path: KeyPath) -> int:
        later = (outline[index] for index in range(order[path], len(outline)))
        return next((number for number, other in later if other[: len(path)] != path), foot)

    for comment in comments:
        path, side = comment.path, comment.side
        while path and path not in order:
            path, side = path[:-1], "above"
        if path != comment.path and len(path) < 2:
            path, side = (), "below"
        if not path:
            ahead_of[1 if side == "above" else foot].append((1, comment.text))
            continue
        number = outline[order[path]][0]
        indented = " " * _indent(lines[number - 1]) + comment.text
        if side == "beside":
            lines[number - 1] += f"  {comment.text}"
        elif side == "above":
            ahead_of[number].append((1, indented))
        else:
            ahead_of[end_of(path)].append((0, indented))
    return "".join(
        "".join(f"{words}\n" for _, words in sorted(ahead_of.get(number, ()), key=lambda pair: pair[0]))
        + line
        for number, line in enumerate([*(f"{line}\n" for line in lines), ""], 1)
    )
