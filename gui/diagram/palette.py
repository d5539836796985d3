"""The colours of the art: on a dark screen, on a light one, and in black on white paper."""

import zlib
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from PySide6.QtGui import QColor

from gui.kit.theme import LIGHT, Theme, Tone

SkinTone = Literal["skin", "joint", "near", "far"]  # of a limb before the trunk, or on its far side

# On a dark and on a light canvas, and the grey that stands for it in print.
MATERIALS = {
    "steel": ("#a9c3dd", "#7f9bb8", "#9c9c9c"),
    "iron": ("#9a9ea6", "#676c75", "#6a6a6a"),
    "wood": ("#b07f4c", "#b9854e", "#c4c4c4"),
    "silk": ("#ec8fa9", "#e0718f", "#e4e4e4"),
    "coral": ("#f5876c", "#ee765a", "#bcbcbc"),
    "quartz": ("#dcf1f5", "#b5dfe8", "#ececec"),
    "adamant": ("#4fb39a", "#2f8672", "#505050"),
    "hemp": ("#e0aa5c", "#d49a42", "#b4b4b4"),
    "leather": ("#b5713f", "#96582c", "#747474"),
    "canvas": ("#ddd4bd", "#eadcb6", "#dadada"),
    "cloth": ("#c9574f", "#b8433c", "#484848"),
    "brass": ("#e3c160", "#d9b13f", "#f0f0f0"),
    "chrome": ("#dde4ec", "#b3bdca", "#cfcfcf"),
    "obsidian": ("#3b4694", "#343d8a", "#303030"),
}
_SKINS = {
    "skin": (("#566074", "#78849b", "#3b4354", "#20242e"), ("#dcdfe6", "#f8f9fb", "#b4bac8", "#7d8597")),
    "joint": (("#434b5d", "#667188", "#2d3341", "#20242e"), ("#bfc5d1", "#e6e9ef", "#9aa2b3", "#7d8597")),
    "near": (("#7c88a1", "#a0abc1", "#59647a", "#181b23"), ("#f1f3f7", "#ffffff", "#cfd4de", "#5c6477")),
    "far": (("#3b4353", "#4d576b", "#2c323f", "#1c2028"), ("#c3c8d4", "#dbdfe7", "#a5acbc", "#7d8597")),
}
_PRINTED_SKINS = {"skin": "#ffffff", "joint": "#f0f0f0", "near": "#ffffff", "far": "#f4f4f4"}


class Material(Struct, frozen=True):
    """The colours of something that a body or a restraint is made of."""

    name: str
    base: str
    light: str
    shade: str
    edge: str
    dashed: bool = False


class Palette(Struct, frozen=True):
    """Picks the art's colours for a theme, or for print."""

    theme: Theme
    monochrome: bool = False
    feigned: bool = False  # for a restraint that is only feigned

    def tone(self, name: Tone) -> str:
        """One of the theme's colours, or what stands for it in print."""
        if self.monochrome:
            return {"canvas": "#ffffff", "muted": "#444444"}.get(name, "#000000")
        return self.theme.tone(name).name()

    @property
    def glow(self) -> str:
        """The colour of magic."""
        if self.monochrome or self.feigned:
            return self.tone("secret")
        return "#6fe9ff" if self.theme.dark else "#10a9d6"

    def skin(self, tone: SkinTone = "skin") -> Material:
        """The material of the bare body."""
        if self.monochrome:
            return Material(tone, _PRINTED_SKINS[tone], "#ffffff", _PRINTED_SKINS[tone], "#404040")
        return Material(tone, *_SKINS[tone][0 if self.theme.dark else 1])

    def material(self, wanted: str) -> Material:
        """The material with this name. An unknown one gets a colour made from its name."""
        return _material(self, wanted.casefold())


INK = Palette(LIGHT, monochrome=True)  # for white paper


def translucent(colour: str, opacity: float) -> str:
    """The colour at an opacity, as text, which can key a cache."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result.name(QColor.NameFormat.HexArgb)


@lru_cache(maxsize=256)
def _material(palette: Palette, wanted: str) -> Material:
    name = next((known for known in MATERIALS if known in wanted), wanted)  # "cold iron" is iron
    if palette.feigned:
        secret = palette.tone("secret")
        veil = translucent("#ffffff", 0.6) if palette.monochrome else translucent(secret, 0.2)
        return Material(name, veil, veil, veil, secret, dashed=True)
    if name in MATERIALS:
        dark, light, grey = MATERIALS[name]
    else:
        hue = zlib.crc32(name.encode(errors="replace")) % 360
        dark, light, grey = QColor.fromHsl(hue, 110, 165).name(), QColor.fromHsl(hue, 100, 135).name(), "#aaa"
    base = QColor(grey if palette.monochrome else dark if palette.theme.dark else light)
    edge = "#000000" if palette.monochrome else base.darker(380 if palette.theme.dark else 250).name()
    return Material(name, base.name(), base.lighter(135).name(), base.darker(150).name(), edge)
