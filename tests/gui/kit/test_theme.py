"""Text can be read on every surface of both themes."""

from itertools import product

import pytest
from PySide6.QtGui import QColor

from gui.kit import theme

TONES = ("text", "muted", "link", "danger", "warning", "good", "secret", "info")


def luminance(colour):
    channels = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]
    )
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
def test_all_text_meets_wcag_aa(colours):
    pairs = product(TONES, ("canvas", "panel", "card", "hover", "selected"))
    assert [(a, b) for a, b in pairs if contrast(getattr(colours, a), getattr(colours, b)) < 4.5] == []
    assert contrast("#ffffff", colours.accent) >= 4.5
