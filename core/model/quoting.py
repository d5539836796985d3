"""Quotation marks and commas in what the GM types."""

import re

# An apostrophe quotes only around a whole word, so O'Brien needs no escaping.
QUOTED = r""""[^"]*"|“[^”]*”|(?<![^\s=,])'[^']*'(?![^\s,])"""
_ITEM = re.compile(rf"(?:{QUOTED}|[^,])+")


def items(raw: str) -> list[str]:
    """Return the parts of a comma-separated list, still with their quotes."""
    return _ITEM.findall(raw)


def unquoted(raw: str) -> str:
    return re.sub(QUOTED, lambda found: found[0][1:-1], raw).strip()


def quoted(text: str) -> str:
    if text and not re.search(r"""[\s,="“]|^'""", text):
        return text
    return f"“{text}”" if '"' in text else f'"{text}"'
