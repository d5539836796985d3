"""Keeping every encounter that play can reach within what a file may hold."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from core.model import times
from core.model.encounter import Encounter, Entry
from core.model.errors import Refusal
from core.rules import rota
from core.schema.nodes import MOST_BYTES, MOST_NODES

_SHARE = 0.9  # of a file's limits; the rest is for the GM's comments and the error of the estimate
_SURELY_SMALL = 1_500_000  # bytes of JSON that fit in a file whatever they hold, if no name is long
_USUAL_NAME = 20  # letters; a longer name lowers that in proportion
_LAYOUT = 10  # bytes of indent and wording that YAML adds to a node or to a line of text
_LOG_CUT = "The log is full, so its older half is left out. Earlier saves still have it."


def within_limits(before: Encounter, after: Encounter) -> Encounter:
    """Return the changed encounter, less its oldest log lines if they no longer fit. Raises `Refusal`."""
    if after.clock > max(before.clock, rota.FURTHEST - 2 * times.LONGEST_WAIT):  # room for the longest timer
        raise Refusal("The clock stops short of 1,000 years. Copy the cast to a new encounter.")
    if _fullness(after) <= _SHARE:
        return after
    bare = _fullness(replace(after, log=()))
    if bare > _SHARE - 0.1 and bare > _fullness(replace(before, log=())):
        raise Refusal("That would make the encounter too large to save. Split the cast between encounters.")
    while len(after.log) > 2 and _fullness(after) > max(_SHARE, bare + 0.01):
        kept = after.log[len(after.log) // 2 + 1 :]
        after = replace(after, log=(Entry(at=kept[0].at, text=_LOG_CUT, secret=True), *kept))
    return after


def _fullness(encounter: Encounter) -> float:
    """Estimate the share of a file's limits that an encounter takes up, since YAML is slow to write."""
    size = len(msgspec.json.encode(encounter))
    longest_name = max((len(who.name) for who in encounter.characters.values()), default=0)
    if size * max(longest_name / _USUAL_NAME, 1) < _SURELY_SMALL:
        return 0.0
    scene = list(_nodes_in(msgspec.to_builtins(replace(encounter, log=()))))
    texts = [node for node in scene if isinstance(node, str)]
    # A log is too long to walk. Each line is a mapping, with a key and a value for each field that is set.
    nodes = len(scene) + len(encounter.log) + 2 * sum(map(len, msgspec.to_builtins(encounter.log)))
    # A file names a character in full where these records have an id.
    names = sum(len(who.name.encode()) for who in map(encounter.find, texts) if who)
    line_breaks = "".join((*texts, *(entry.text for entry in encounter.log))).count("\n")
    return max(nodes / MOST_NODES, (size + names + _LAYOUT * (nodes + line_breaks)) / MOST_BYTES)


def _nodes_in(value: object) -> Iterator[object]:
    """Yield the value and all the keys and values inside it, as the file reader counts them."""
    yield value
    if isinstance(value, dict):
        value = (*value, *value.values())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _nodes_in(item)
