"""Plain values set out as YAML that is pleasant to read and to diff: one small record a line."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import yaml

from core.model.progress import Progress, stage, unwatched
from core.model.words import as_id
from core.storage.comments import Comment, KeyPath, Labels, item_label, no_labels, put_back

_TAG = "tag:yaml.org,2002:"
_NO_WRAPPING = 1 << 30  # so that an edit changes one line, and a comment can follow any value
_UNFIT_FOR_A_BLOCK = re.compile(r"[\x85\u2028\u2029]|\A\s|\n\s*\n\Z")
# libyaml reads the characters past U+FFFF, such as emoji, but writes them as escapes. So each passes through
# it in disguise, as a private-use character and six hex digits. That character is itself disguised likewise.
_TO_DISGUISE = re.compile(r"[\ue000\U00010000-\U0010ffff]")
_DISGUISED = re.compile(r"\ue000([0-9a-f]{6})")


class Usual(NamedTuple):
    """A default value. It is left out, unless a comment stands by its key."""

    value: object


class Block(dict[str, object]):
    """A mapping that is set out one key a line."""


def dump(
    data: Block, comments: Sequence[Comment] = (), labels: Labels = no_labels, progress: Progress = unwatched
) -> str:
    """The data as YAML text, with the comments put back."""
    records = sum(len(value) for value in data.values() if isinstance(value, list))
    root = _Layout(comments, labels, _Tally(records, stage(progress, 0, 0.6))).node(data, ())
    text = _Text(_Tally(records, stage(progress, 0.6, 0.8)))
    yaml.serialize(root, text, Dumper=yaml.CSafeDumper, allow_unicode=True, width=_NO_WRAPPING)
    written = _DISGUISED.sub(lambda found: chr(int(found[1], 16)), text.getvalue())
    return put_back(written, comments, labels, stage(progress, 0.8, 1))


class _Tally:
    """Reports a count against a total that is only an estimate."""

    def __init__(self, total: int, progress: Progress) -> None:
        self._count = 0
        self._total = max(total, 1)
        self._progress = progress

    def add(self, count: int) -> None:
        self._count += count
        self._progress(min(self._count / self._total, 1))


class _Text(io.StringIO):
    """Counts the lines that the emitter has written."""

    def __init__(self, tally: _Tally) -> None:
        super().__init__()
        self._tally = tally

    def write(self, text: str, /) -> int:
        self._tally.add(text.count("\n"))
        return super().write(text)


class _Layout:
    def __init__(self, comments: Sequence[Comment], labels: Labels, tally: _Tally) -> None:
        self._tally = tally
        paths = [comment.path for comment in comments]
        self._labels = labels
        self._opened = {path[:length] for path in paths for length in range(len(path))}
        self._commented = self._opened.union(paths)

    def node(self, value: object, path: KeyPath | None) -> yaml.Node:
        """Return the YAML node for a value. `path` is None where no comment lies at or below it."""
        if isinstance(value, Mapping):
            return self._mapping(value, path if path in self._opened else None)
        if isinstance(value, list | tuple):
            return self._list(value, path if path in self._opened else None)
        return _scalar(value)

    def _mapping(self, entries: Mapping[str, object], path: KeyPath | None) -> yaml.Node:
        pairs = []
        for key, value in entries.items():
            below = None if path is None else (*path, as_id(key))
            if not isinstance(value, Usual):
                pairs.append((_scalar(key), self.node(value, below)))
            elif below in self._commented:
                pairs.append((_scalar(key), self.node(value.value, below)))
        in_line = path is None and not isinstance(entries, Block) and all(_in_line(node) for _, node in pairs)
        return yaml.MappingNode(f"{_TAG}map", pairs, flow_style=in_line)

    def _list(self, items: Sequence[object], path: KeyPath | None) -> yaml.Node:
        nodes = []
        for index, item in enumerate(items):
            own = item.get("id") if isinstance(item, Mapping) else item
            below = None if path is None else (*path, item_label(self._labels(path), index, own))
            nodes.append(self.node(item, below))
            self._tally.add(1)
        in_line = path is None and all(isinstance(node, yaml.ScalarNode) for node in nodes)
        return yaml.SequenceNode(f"{_TAG}seq", nodes, flow_style=in_line)


def _in_line(node: yaml.Node) -> bool:
    return bool(node.flow_style) if isinstance(node, yaml.CollectionNode) else "\n" not in node.value


def _scalar(value: object) -> yaml.Node:
    if isinstance(value, str):
        style = None
        if not value.isprintable():
            style = "|" if "\n" in value and not _UNFIT_FOR_A_BLOCK.search(value) else '"'
        if not value.isascii():
            value = _TO_DISGUISE.sub(lambda found: f"\ue000{ord(found[0]):06x}", value)
        return yaml.ScalarNode(f"{_TAG}str", value, style=style)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if value is None:
        return yaml.ScalarNode(f"{_TAG}null", "")
    # A fresh one, since a representer remembers what it has made, to repeat it as an alias.
    return yaml.representer.SafeRepresenter().represent_data(value)
