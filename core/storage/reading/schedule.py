"""Reading the watch rota and the prepared events."""

from collections.abc import Callable
from functools import cache, partial

from core.commands.grammar import check_wording
from core.model import times
from core.model.encounter import Event, Watch
from core.model.errors import BadInput, Refusal
from core.model.names import folded
from core.rules import rota
from core.schema.nodes import Node
from core.schema.reader import Converter, choice, keys, listed, record, scalar, text_of
from core.storage.reading.context import Context, whole, within_reason


def watch(context: Context) -> Converter[Watch]:
    """Return the converter for one entry of `watches`."""

    def as_typed(parse: Callable[[str], int]) -> Converter[str]:
        """Check one time alone, for the sake of its line, though only together do the times make a shift."""

        def read_text(node: Node) -> str:
            within_reason(parse(text_of(node)))
            return text_of(node)

        return read_text

    def watched(node: Node) -> tuple[str, str]:
        """Read whom a watch is over. A name that both have is the character's, unless it is `{cell: …}`."""
        if isinstance(node.value, dict):
            return "cells", keys({"cell": context.cell}, "cell")(node)["cell"] or ""
        name = folded(text_of(node))
        if name in context.cells and name not in context.cast.ids:
            return "cells", context.cells[name]
        return "over", context.cast.someone(node)

    moment = as_typed(partial(rota.parse_moment, context.frame))
    read_keys = keys(
        {
            "who": context.cast.someone,
            "from": moment,
            "to": moment,
            "for": as_typed(lambda text: times.parse_duration(text, context.round)),
            "every": as_typed(partial(rota.parse_period, context.frame)),
            "over": listed(watched),
            "bonus": whole(-99, 99),
            "reach": choice(("arm", "sight"), "reach"),
        },
        "who",
    )

    def read(node: Node) -> Watch:
        facts = read_keys(node)
        typed = (facts.pop(key, "") for key in ("from", "to", "for", "every"))
        start, length, every = rota.parse_shift(context.frame, *typed)
        subjects = facts.pop("over", ())
        for key in ("over", "cells"):
            facts[key] = tuple(identifier for kind, identifier in subjects if kind == key and identifier)
        return Watch(start=start, length=length, every=every, **facts)

    return read


def event(context: Context) -> Converter[Event]:
    """Return the converter for one entry of `events`."""

    @cache
    def command(text: str) -> str:
        try:
            check_wording(context.frame, text)
        except Refusal as refusal:  # a verb that this game has no rule for
            raise BadInput(str(refusal)) from None
        return text

    return record(
        Event,
        when=scalar(lambda text: within_reason(rota.parse_moment(context.frame, text))),
        every=scalar(lambda text: within_reason(rota.parse_period(context.frame, text))),
        do=listed(scalar(command)),
    )
