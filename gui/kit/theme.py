"""Colours, light and dark. Every text colour meets WCAG AA on every surface of its theme."""

from collections.abc import Mapping
from typing import Literal, get_args

from msgspec import Struct
from PySide6.QtGui import QColor, QGuiApplication, QPalette

Tone = Literal[
    "canvas",
    "panel",
    "card",
    "hover",
    "selected",
    "line",
    "text",
    "muted",
    "accent",
    "link",
    "danger",
    "warning",
    "good",
    "secret",
    "info",
]
_TONES: Mapping[str, Tone] = {tone: tone for tone in get_args(Tone)}


def tone_named(name: str) -> Tone:
    """The tone that one of the core's view records names. None named means that of ordinary text."""
    return _TONES[name or "text"]


class Theme(Struct, frozen=True, kw_only=True):
    """A colour for each `Tone`."""

    dark: bool
    canvas: str  # the centre of the window
    panel: str  # the side panels and bars
    card: str
    hover: str
    selected: str
    line: str
    text: str
    muted: str
    accent: str  # a fill under white text
    link: str
    danger: str
    warning: str
    good: str
    secret: str
    info: str

    def tone(self, name: Tone) -> QColor:
        return QColor(getattr(self, name))


DARK = Theme(
    dark=True,
    canvas="#16181d",
    panel="#1d2027",
    card="#282c35",
    hover="#313641",
    selected="#26355a",
    line="#3a404c",
    text="#e8eaee",
    muted="#a6adba",
    accent="#3568cf",
    link="#8fb4ff",
    danger="#f88c82",
    warning="#e6ac5e",
    good="#77cf97",
    secret="#c9a6f5",
    info="#93b9e0",
)
LIGHT = Theme(
    dark=False,
    canvas="#ffffff",
    panel="#f1f2f5",
    card="#e7e9ee",
    hover="#dde0e7",
    selected="#d5e1fa",
    line="#c5cad4",
    text="#1a1d23",
    muted="#525a68",
    accent="#2b5cc4",
    link="#2250b3",
    danger="#ac2419",
    warning="#805000",
    good="#166638",
    secret="#6d35b3",
    info="#255a8c",
)


def current() -> Theme:
    """The theme in force. It is read from the palette, so no second record of it can go stale."""
    return DARK if QGuiApplication.palette().color(QPalette.ColorRole.Window).lightness() < 128 else LIGHT
