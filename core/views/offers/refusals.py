"""Refusals as a form or a card gives them. The rules word them for commands: "Say how long with for=."."""

import re
from collections.abc import Iterable

from core.rules.fields import Field

_KEY = re.compile(r" with ([a-z-]+)=")


def without_syntax(reason: str) -> str:
    return _KEY.sub("", reason)


def field_wanted(reason: str, fields: Iterable[Field]) -> Field | None:
    """Return the field that the refusal asks for, if it asks for one."""
    keys = _KEY.findall(reason)
    return next((field for field in fields if field.key in keys), None)
