"""Applying the theme and the text size to the whole application."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

import resources
from gui.kit import theme
from gui.session.settings import Scheme, Settings

SCHEMES: Mapping[Scheme, str] = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
TEXT_SCALES = (0.9, 1.0, 1.1, 1.2, 1.35, 1.5)
_LEAST_POINTS = 9.5  # the systems' own defaults are small for a laptop at arm's length


def _palette(colours: theme.Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.panel))
    for roles, colour in (
        ((role.Base,), colours.canvas),
        ((role.AlternateBase,), colours.panel),
        ((role.ToolTipBase,), colours.card),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.PlaceholderText,), colours.muted),
        ((role.Highlight, role.Accent), colours.accent),
        ((role.HighlightedText,), "#ffffff"),
        ((role.Link, role.LinkVisited), colours.link),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    return palette


def _style_sheet(colours: theme.Theme, points: float) -> str:
    values = {name: str(getattr(colours, name)) for name in theme.Theme.__struct_fields__}
    values |= {
        name: f"{points * factor:.1f}pt"
        for name, factor in (("small", 0.88), ("large", 1.2), ("huge", 1.6), ("giant", 2.4))
    }
    values["icons"] = (resources.ROOT / "icons").as_posix()
    return Template(resources.text("style.qss")).substitute(values)


class Appearance(QObject):
    """Applies the saved theme and text size, and follows the system between light and dark."""

    def __init__(self, application: QApplication, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self._application = application
        self._settings = settings
        application.styleHints().colorSchemeChanged.connect(self.apply)
        self.apply()

    @contextmanager
    def building(self) -> Iterator[None]:
        """Lift the style sheet while widgets are built.

        Under one, each is restyled whenever it gains a parent.
        """
        sheet = self._application.styleSheet()
        self._application.setStyleSheet("")
        try:
            yield
        finally:
            self._application.setStyleSheet(sheet)

    def choose_scheme(self, scheme: Scheme) -> None:
        """Save the colour scheme and apply it."""
        self._settings.scheme = scheme
        self.apply()

    def step_text_size(self, steps: int) -> None:
        """Make the text larger or smaller by some steps. Zero goes back to the usual size."""
        nearest = min(range(len(TEXT_SCALES)), key=lambda i: abs(TEXT_SCALES[i] - self._settings.text_scale))
        self._settings.text_scale = (
            TEXT_SCALES[max(0, min(nearest + steps, len(TEXT_SCALES) - 1))] if steps else 1.0
        )
        self.apply()

    def apply(self) -> None:
        """Set the application's font, palette and style sheet from the settings."""
        scheme = self._settings.scheme
        system_is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = theme.DARK if scheme == "dark" or (scheme != "light" and system_is_dark) else theme.LIGHT
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        font.setPointSizeF(max(font.pointSizeF(), _LEAST_POINTS) * self._settings.text_scale)
        self._application.setFont(font)
        self._application.setPalette(_palette(colours))
        self._application.setStyleSheet(_style_sheet(colours, font.pointSizeF()))
