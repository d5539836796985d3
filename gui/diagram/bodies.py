"""The anatomy of each kind of body, as read from `resources/bodies`. Outlines are SVG path data.

Each has a second file for when it lies down, which gives it other shapes, or just turns those that it has.
"""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct
from PySide6.QtGui import QTransform

import resources

Pair = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, width, height


class _BodyRecord(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class BodyPart(_BodyRecord, frozen=True, kw_only=True):
    """A piece of the body that no pose moves."""

    path: str
    mirror: Literal["", "join", "pair"] = ""  # `join` completes a half outline; `pair` adds a twin
    tone: Literal["skin", "joint", "far", "line", "dark"] = "skin"
    side: Literal["", "front", "back"] = ""  # the only side from which it is seen, if not from both


class Limbs(_BodyRecord, frozen=True, kw_only=True):
    """The fore or the hind limbs. Without bones they are one stretch of a serpent's length."""

    bones: tuple[str, ...] = ()  # outlines that run from y = 0 at one joint to y = 100 at the next
    joints: tuple[float, ...]  # radii
    over: tuple[bool, ...] = ()  # whether each limb lies over the trunk
    grips: tuple[tuple[int, float], ...]  # a limb, and how many joints along it a restraint sits
    girth: Pair  # the radius at each grip
    poses: dict[str, tuple[tuple[Pair, ...], ...]]  # the joints of each limb; a lone jointed one is mirrored


class Anchor(_BodyRecord, frozen=True, kw_only=True):
    """Where a band goes round the body at a place that no pose moves."""

    at: Pair
    radius: float
    along: Pair = (0, 1)
    spots: tuple[Box, ...] = ()  # where to click


class Anatomy(_BodyRecord, frozen=True, kw_only=True):
    """The shapes, joints and measurements of one kind of body."""

    # These four are as they fall in the picture. All the rest are as they are before any turn.
    box: Box  # holds the body in every pose, with its restraints
    floor: Box | None = None  # what it covers, if it is lying down
    ground: float  # where things stand
    post: float  # how far across the tether's post stands

    turned: bool = False  # by a quarter, which puts its head on the left
    profile: bool = False  # seen from the side
    back: tuple[BodyPart, ...] = ()
    trunk: tuple[BodyPart, ...]
    arms: Limbs
    legs: Limbs
    anchors: dict[str, Anchor]
    jacket: BodyPart | None = None
    drape: tuple[tuple[float, float, float], ...]  # the y, left and right of a sheet thrown over the body
    pins: tuple[Pair, ...]  # where a pinning hold presses down
    left: tuple[str, ...]  # the places labelled on the left, or below a body that is lying down

    @property
    def turn(self) -> QTransform:
        """The transform from the body's own axes to those of the picture."""
        return QTransform(0, -1, 1, 0, 0, 0) if self.turned else QTransform()

    def in_picture(self, point: complex) -> complex:
        return point * -1j if self.turned else point


def _laid_over(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: _laid_over(base.get(key), value) for key, value in changes.items()}
    return changes


def _fields(name: str) -> dict[str, object]:
    """Read a body's file. It may name another as its `base` and give only what differs."""
    fields = msgspec.json.decode(resources.text(f"bodies/{name}.json"), type=dict[str, object])
    base = fields.pop("base", None)
    return _laid_over(_fields(str(base)), fields) if base else fields


@cache
def load(name: str) -> Anatomy:
    return msgspec.convert(_fields(name), Anatomy)
