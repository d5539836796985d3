"""A request to do something, whether it was clicked, typed or prepared."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.model.record import CharacterId, Record
from core.model.values import Value

Args = Mapping[str, Value]


class Action(Record, frozen=True, kw_only=True):
    """A verb, the characters that it is applied to, and its arguments."""

    verb: str
    targets: tuple[CharacterId, ...] = ()
    args: Mapping[str, Value] = {}  # by the ids of the verb's fields


def amended(action: Action, **args: Value) -> Action:
    """Return the action with these arguments added or changed."""
    return replace(action, args={**action.args, **args})
