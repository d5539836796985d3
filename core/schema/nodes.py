"""YAML text as light nodes that know their line.

The nodes are built from the parser's events, so no tag is ever run, no value's type is guessed, and
the limits hold before anything large or deep exists.
"""

import io
import re

import yaml
from msgspec import Struct

from core.model.errors import BadInput
from core.model.progress import Progress, unwatched
from core.model.words import as_id
from core.schema.problems import FileProblems, Problem, RepeatedKey, note, problem_at

MOST_BYTES = 20 * 1024 * 1024
MOST_NODES = 1_000_000
DEEPEST = 50
TOO_LARGE = "The file is larger than the limit of 20 MB."
_TOO_DEEP = f"The nesting is deeper than the limit of {DEEPEST} levels."

LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts lines
_HARMLESS_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "map", "seq")}
_HARD_SPACES = "This line has non-breaking spaces, as pasted text can. Type plain ones."
_TYPING_SLIPS = (
    (r"[ -]*\t", "This line is indented with a tab. Use spaces."),
    (r"[ -]*([\w-]+:)?\xa0", _HARD_SPACES),
    ("```", "This line is a Markdown fence, not YAML. Remove it, and the one at the end."),
)
_QUOTE_IT = "If this is text, put it in quotes."

Position = tuple[int, int]  # line from 1, column from 0


class Node(Struct, gc=False):
    """Text, a list or a mapping, with its line."""

    value: "str | list[Node] | dict[str, Node]"
    line: int  # of its key, where it has one
    plain: bool = False  # written without quotes or brackets

    @property
    def empty(self) -> bool:
        return self.plain and self.value in ("", "~", "null")

    @property
    def items(self) -> "list[Node]":
        """The node as a list. A lone value is a list of one, and a dash with nothing after it is no item."""
        if isinstance(self.value, list):
            return [item for item in self.value if not (item.plain and item.value == "")]
        return [] if self.empty or self.value == "" else [self]

    def get(self, key: str) -> "Node | None":
        """Return the node under a key, however that was capitalised or spaced."""
        entries = self.value if isinstance(self.value, dict) else {}
        return entries.get(key) or next((entries[typed] for typed in entries if as_id(typed) == key), None)

    def items_at(self, key: str) -> "list[Node]":
        """Return the items under a key, which are none if it is missing."""
        return found.items if (found := self.get(key)) else []

    def text_at(self, key: str, default: str = "") -> str:
        """Return the text under a key, or the default if it is missing or holds no text."""
        return found.value if (found := self.get(key)) and isinstance(found.value, str) else default


class ParsedYaml(Struct):
    """A file's nodes, and what the parser found on the way."""

    root: Node
    problems: list[Problem]  # those that leave the rest readable
    literal: list[tuple[Position, Position]]  # the stretches of text in which a `#` starts no comment


class _OpenCollection(Struct):
    """A list or mapping whose end has not been reached."""

    node: Node
    anchor: str | None
    counted: int  # nodes before it
    wants_key: bool = False
    height: int = 1
    key: Node | None = None


class _Builder:
    def __init__(self) -> None:
        self.documents: list[Node] = []
        self.problems: list[Problem] = []
        self.literal: list[tuple[Position, Position]] = []
        self._open = [_OpenCollection(Node(self.documents, 1), None, 0)]
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # with its count of nodes and its height
        self._count = 0

    def scalar(self, event: yaml.ScalarEvent) -> None:
        start, value, tag = event.start_mark, event.value, event.tag
        assert start
        node = Node(value, start.line + 1, not (event.style or tag))
        if tag:
            self._check_tag(tag, node)
        if event.anchor:
            self._anchors[event.anchor] = node, 1, 0
        if "#" in value and (end := event.end_mark):
            # A block's own first line holds only its `|`, and perhaps a comment.
            first = (node.line + 1, 0) if event.style in ("|", ">") else (node.line, start.column)
            self.literal.append((first, (end.line + 1, end.column)))
        parent = self._open[-1]
        if parent.wants_key:  # nearly half of all nodes, so they take the short way
            self._count += 1
            parent.key, parent.wants_key = node, False
        else:
            self._add(node, 1)

    def start(self, event: yaml.CollectionStartEvent) -> None:
        assert event.start_mark
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        node = Node({} if is_mapping else [], event.start_mark.line + 1, not event.flow_style)
        if event.tag:
            self._check_tag(event.tag, node)
        self._check_depth(1, node)
        self._open.append(_OpenCollection(node, event.anchor, self._count, wants_key=is_mapping))

    def end(self, _event: yaml.CollectionEndEvent) -> None:
        closed = self._open.pop()
        node, parent = closed.node, self._open[-1]
        if isinstance(node.value, dict) and "<<" in node.value:
            self._merge(node.value)
        if closed.anchor:
            self._anchors[closed.anchor] = node, self._count - closed.counted + 1, closed.height
        if parent.height <= closed.height:
            parent.height = closed.height + 1
        self._add(node, 1)

    def alias(self, event: yaml.AliasEvent) -> None:
        assert event.start_mark and event.anchor
        line = event.start_mark.line + 1
        original, count, height = self._anchors.get(event.anchor, (Node("", line, True), 0, 0))
        if not count:
            name = event.anchor[:60]
            self._note(line, f'"*{name}" repeats "&{name}", which is not complete above it. {_QUOTE_IT}')
        node = Node(original.value, line, original.plain)
        self._check_depth(height, node)
        self._open[-1].height = max(self._open[-1].height, height + 1)
        self._add(node, count)

    def _add(self, node: Node, count: int) -> None:
        self._count += count
        if self._count > MOST_NODES:
            raise problem_at(
                node.line, "The file is over the limit of 1,000,000 nodes, with aliases expanded."
            )
        parent = self._open[-1]
        siblings, key = parent.node.value, parent.key
        if isinstance(siblings, list):
            siblings.append(node)
        elif key is None:
            parent.key, parent.wants_key = node, False
        elif isinstance(siblings, dict):
            parent.key, parent.wants_key, node.line = None, True, key.line
            if not isinstance(key.value, str):
                self._note(key.line, f"A key must be a word, not a list or braces. {_QUOTE_IT}")
            elif key.value[:1] == "\xa0":
                self._note(key.line, _HARD_SPACES)
            elif (first := siblings.setdefault(key.value, node)) is not node:
                repeat = RepeatedKey(key.line, repeated(key.value, first.line))
                note(self.problems, FileProblems([repeat]), key.line)

    def _merge(self, entries: dict[str, Node]) -> None:
        """Fill in from `<<`. The mapping's own keys win, then those of the earlier source."""
        sources = entries.pop("<<").items
        taken = {as_id(key) for key in entries}
        for source in sources:
            if not isinstance(source.value, dict):
                self._note(source.line, '"<<" merges keys and values, as in <<: *guard.')
                continue
            fresh = {key: node for key, node in source.value.items() if as_id(key) not in taken}
            entries.update(fresh)
            taken.update(map(as_id, fresh))

    def _check_depth(self, height: int, node: Node) -> None:
        if len(self._open) - 1 + height > DEEPEST:
            raise problem_at(node.line, _TOO_DEEP)

    def _check_tag(self, tag: str, node: Node) -> None:
        if tag not in _HARMLESS_TAGS:
            typed = tag.replace("tag:yaml.org,2002:", "!!")[:60]
            self._note(node.line, f'"{typed}" is a YAML tag, and Gaoler runs none. {_QUOTE_IT}')

    def _note(self, line: int, message: str) -> None:
        note(self.problems, BadInput(message), line)


def repeated(key: str, first_line: int) -> str:
    return f'The key "{key[:60]}" is repeated; it is first given on line {first_line}.'


def parse(text: str, progress: Progress = unwatched) -> ParsedYaml:
    """Parse the text. Raises `FileProblems` where it is not YAML or is over a limit."""
    source = text.encode(errors="surrogatepass")  # the parser then points at a stray surrogate
    if len(source) > MOST_BYTES:
        raise problem_at(1, TOO_LARGE)
    builder = _Builder()
    try:
        _feed(builder, _Source(source, progress))
    except yaml.reader.ReaderError as error:
        line = source.count(b"\n", 0, error.position) + 1
        raise problem_at(line, "This line holds a control character, which is not text.") from None
    except yaml.MarkedYAMLError as error:
        raise FileProblems([*builder.problems, _syntax_problem(error, text)]) from None
    except UnicodeDecodeError:  # PyYAML's own, on a tag with a bad %-escape
        raise problem_at(1, "The file holds a YAML tag, and Gaoler runs none.") from None
    first, *others = [node for node in builder.documents if not node.empty] or [Node("", 1, True)]
    if others:
        builder.problems.append(Problem(others[0].line, 'A second document starts here. Remove the "---".'))
    return ParsedYaml(first, builder.problems, builder.literal)


class _Source(io.BytesIO):
    """A stream that reports how much of it the parser has read."""

    def __init__(self, data: bytes, progress: Progress) -> None:
        super().__init__(data)
        self._length = max(len(data), 1)
        self._progress = progress

    def read(self, size: int | None = -1, /) -> bytes:
        self._progress(self.tell() / self._length)
        return super().read(size)


def _feed(builder: _Builder, source: _Source) -> None:
    next_event = yaml.CBaseLoader(source).get_event
    while event := next_event():
        if isinstance(event, yaml.ScalarEvent):
            builder.scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            builder.start(event)
        elif isinstance(event, yaml.CollectionEndEvent):
            builder.end(event)
        elif isinstance(event, yaml.AliasEvent):
            builder.alias(event)


def _syntax_problem(error: yaml.MarkedYAMLError, text: str) -> Problem:
    lines = LINE_BREAK.split(text.rstrip())
    noticed = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
    began = min(error.context_mark.line + 1 if error.context_mark else noticed, noticed)
    for pattern, message in _TYPING_SLIPS:
        for line in (noticed, max(noticed - 1, 1)):  # the parser often notices a line late
            if re.match(pattern, lines[line - 1]):
                return Problem(line, message)
    # The parser's own words are for programmers.
    for words, line, message in (
        ("nesting depth", noticed, _TOO_DEEP),
        ("quoted scalar found unexpected", began, "A quote opens here and is never closed."),
        ("parsing a flow", began, "A bracket opens here, and a comma, a quote or its end is missing."),
        ("simple key", began, "A colon and a space are missing after the key."),
        ("mapping values", noticed, f"A colon is out of place. Check the indent. {_QUOTE_IT}"),
        ("parsing a block", noticed, f"This line does not line up, or has a stray mark. {_QUOTE_IT}"),
    ):
        if words in f"{error.context} {error.problem}":
            return Problem(line, message)
    return Problem(noticed, f"This is not valid YAML: {error.problem}. {_QUOTE_IT}")


def plain_of(node: Node, most: int) -> object:
    """Return a node as plain mappings, lists and texts. Raises `BadInput` past so many letters."""
    left = most

    def plain(each: Node) -> object:
        nonlocal left
        if (left := left - 1 - len(each.value)) < 0:
            raise BadInput("This is too long.")
        if isinstance(each.value, dict):
            return {key: plain(below) for key, below in each.value.items()}
        if isinstance(each.value, list):
            return [plain(item) for item in each.items]
        return None if each.empty else each.value

    return plain(node)


def nodes_of(plain: object) -> Node:
    """Return what `plain_of` gave as nodes again, all on the first line."""
    if isinstance(plain, dict):
        return Node({key: nodes_of(value) for key, value in plain.items()}, 1)
    if isinstance(plain, list):
        return Node([nodes_of(item) for item in plain], 1)
    return Node("", 1, True) if plain is None else Node(str(plain), 1)
