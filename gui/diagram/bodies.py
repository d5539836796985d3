"""The anatomy of each kind of body, as read from `resources/bodies`. Outlines are SVG path data."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct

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
    spots: tuple[Box, ...]  # where to click


class Anatomy(_BodyRecord, frozen=True, kw_only=True):
    """The shapes, joints and measurements of one kind of body."""

    box: Box  # holds the body in every pose, with its restraints
    ground: float
    profile: bool = False  # seen from the side
    back: tuple[BodyPart, ...] = ()
    trunk: tuple[BodyPart, ...]
    arms: Limbs
    legs: Limbs
    anchors: dict[str, Anchor]
    post: float  # how far across the tether's post stands
    jacket: BodyPart | None = None
    drape: tuple[tuple[float, float, float], ...]  # the y, left and right of a sheet thrown over the body
    pins: tuple[Pair, ...]  # where a pinning hold presses down
    left: tuple[str, ...]  # the places labelled on the left


def _fields(name: str) -> dict[str, object]:
    """Read a body's file. It may name another as its `base` and give only what differs."""
    fields = msgspec.json.decode(resources.text(f"bodies/{name}.json"), type=dict[str, object])
    base = fields.pop("base", None)
    return _fields(str(base)) | fields if base else fields


@cache
def load(name: str) -> Anatomy:
    return msgspec.convert(_fields(name), Anatomy)
