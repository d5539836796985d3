"""Restraints that go round limbs and join them: rope, chain and the kinds of shackle."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from gui.diagram.geometry import (
    Vector,
    around,
    bow,
    discs,
    frame,
    lines,
    parse_path,
    polygon,
    ring,
    slab,
    spaced,
    tube,
    unit,
)
from gui.diagram.looks import pieces
from gui.diagram.looks.art import Art
from gui.diagram.palette import translucent
from gui.diagram.posing import Grip

_TOUCHING = 10  # limbs with less than this between them are cinched, as no line would fit
_RUNES = (
    "M -1.5 -4 L -1.5 4 M -1.5 -3.5 L 2 -1.5 L -1.5 0.5 L 2 4",
    "M 0 -4 L 0 4 M -2.4 -3.6 L 0 -0.6 L 2.4 -3.6",
    "M 1.8 -4 L -1.8 -1 L 1.8 1 L -1.8 4",
    "M -2.2 4 L 2 -1.4 L 0 -4 L -2 -1.4 L 2.2 4",
)


class Bond(Struct, frozen=True):
    """How a look goes round one grip, runs from one point to another, and is made fast."""

    fasten: Callable[[Art, Grip], None]
    run: Callable[[Art, Sequence[Vector]], None]
    finish: Callable[[Art, Vector], None] | None = None
    pole: str = ""  # what its bar is made of, if it is too soft to make one

    def __call__(self, art: Art) -> None:
        first, last = art.site.grips[0], art.site.grips[-1]
        gap = abs(last.centre - first.centre) - first.radius - last.radius
        paired = len(art.site.grips) > 1
        way = unit(last.centre - first.centre) if paired else first.along * -1j
        if art.mark.style == "bar":
            ends = first.centre - way * (first.radius + 13), last.centre + way * (last.radius + 13)
            pieces.rod(art.over, *ends, art.palette.material(self.pole) if self.pole else art.material)
        elif paired and gap >= _TOUCHING:
            self.run(art, bow(first.edge(last.centre, 1), last.edge(first.centre, 1), art.site.sag, 14))
        elif not paired and art.mark.style == "loose":
            self.run(art, bow(first.at(-first.radius), first.at(first.radius), 34j))
        touching = paired and gap < _TOUCHING
        # What can be wound goes round both limbs at once, and is cinched between them.
        both = Grip(art.site.centre, way * 1j, gap / 2 + first.radius + last.radius + 1)
        for grip in (both,) if touching and self.finish else art.site.grips:
            self.fasten(art, grip)
        middle = art.site.centre + art.site.sag
        if touching:
            if self.finish:
                self.run(art, (middle - way * 10j, middle + way * 10j))
            else:
                pieces.rod(art.over, middle - way * 9j, middle + way * 9j, art.material, 1.6)
            middle += 8j
        if self.finish and not (paired and art.mark.style == "bar"):
            self.finish(art, middle)


def _is_trunk(art: Art) -> bool:
    return art.site.place == "body"


def _rope_turns(art: Art, grip: Grip) -> None:
    turns = {"body": 5, "hands": 3, "feet": 3}.get(art.site.place, 2)
    for turn in range(turns):
        pieces.cord(art.over, pieces.wrap(grip, (turn - (turns - 1) / 2) * 5.2, 0.5, 0.8), art.material)
    if _is_trunk(art):
        pieces.cord(art.over, pieces.wrap(grip, 0, 0.5, 12), art.material)


def _rope_run(art: Art, points: Sequence[Vector]) -> None:
    pieces.cord(art.over, points, art.material)


def _knot(art: Art, at: Vector) -> None:
    pieces.knot(art.over, at + 2j, art.material)


def _padlock(art: Art, at: Vector) -> None:
    pieces.padlock(art.over, at + 11j, art.palette.material("brass"))


def _chain_turns(art: Art, grip: Grip) -> None:
    turns = ((-15, 0), (15, 0), (0, 13)) if _is_trunk(art) else ((-4, 1.5), (4, -1))
    size = 1 if _is_trunk(art) else 0.85
    for along, slant in turns:
        pieces.chain(art.over, pieces.wrap(grip, along, 2.5, slant), art.material, size)


def _chain_run(art: Art, points: Sequence[Vector]) -> None:
    pieces.chain(art.over, points, art.material)


def _iron(art: Art, grip: Grip) -> None:
    sketch, material, reach = art.over, art.material, grip.radius + 4
    with sketch.within(grip.frame):
        sketch.barrel(pieces.band(reach, 15), material)
        pieces.texture(sketch, 2 * reach, 13, material)
        for along in (-7, 7):
            sketch.barrel(pieces.band(reach + 0.8, 3, along), material)
        for side in (-1, 1):
            sketch.dome(discs([side * (reach - 3.4) + 0.6j], 1.6), material)
        pieces.keyhole(sketch, 1.6j if reach < 20 else 3.5j, material)


def _studded_band(art: Art, grip: Grip) -> None:
    sketch, material, reach = art.over, art.material, grip.radius + 4
    with sketch.within(grip.frame):
        sketch.barrel(pieces.band(reach, 12), material)
        sketch.dome(discs(pieces.along_band(reach, 2.5, 7), 1.7), art.palette.material("brass"))
    sketch.solid(ring(grip.centre + 11j, 6.5, 2.4), art.palette.material("brass"))


def _keyless_band(art: Art, grip: Grip) -> None:
    sketch, material, reach = art.over, art.material, grip.radius + 4.5
    with sketch.within(grip.frame):
        sketch.barrel(slab(0, 2 * reach, 16, 7), material)
        pieces.texture(sketch, 2 * reach - 6, 13, material)
        sketch.line(lines((1 - reach, reach - 1)), translucent(material.edge, 0.6), 0.8)
        sketch.solid(discs([0], 5), art.palette.material("chrome"))
        sketch.dome(discs([0], 3.2), art.palette.material("cloth"))


def _cable(art: Art, points: Sequence[Vector]) -> None:
    art.over.solid(tube(points, 1.6), art.material)
    for at, way in spaced(points, 10):
        with art.over.within(frame(at, way)):
            art.over.barrel(slab(0, 6.4, 8.6, 2.6), art.material)


def _rune_band(art: Art, grip: Grip) -> None:
    sketch, glow, reach = art.over, art.palette.glow, grip.radius + 4.5
    with sketch.within(grip.frame):
        if not art.palette.monochrome:
            sketch.haze(around(0, 2 * reach + 26, 44), translucent(glow, 0.5))
        sketch.barrel(pieces.band(reach, 16), art.material)
        sketch.line(pieces.band(reach, 16), glow, dashed=art.material.dashed, bold=True)
        for index, at in enumerate(pieces.along_band(reach, 1.5, 7.5)):
            rune = parse_path(_RUNES[index % len(_RUNES)]).translated(at.real, at.imag)
            sketch.line(rune, glow if art.material.dashed else "#ffffff", 1)


def _beam(art: Art, points: Sequence[Vector]) -> None:
    glow = art.palette.glow
    art.over.line(lines(points), translucent(glow, 0.22), 9)
    art.over.line(lines(points), glow, 1.4, dashed=art.material.dashed, bold=True)
    for at, way in spaced(points, 11):
        gem = polygon(at + way * corner for corner in (4.6, 3.4j, -4.6, -3.4j))
        art.over.fill(gem, art.material.base if art.material.dashed else "#ffffff")
        art.over.line(gem, glow)


def _cuff(art: Art, grip: Grip) -> None:
    sketch, material, reach = art.over, art.material, grip.radius + 4.5
    inward = -1 if abs(grip.at(-1) - art.site.centre) < abs(grip.at(1) - art.site.centre) else 1
    hoop = discs([-1j], reach, 6.5)
    with art.under.within(grip.frame):
        art.under.line(hoop, material.shade, 2.4)
    with sketch.within(grip.frame):
        arm = bow(-reach - 1j, reach - 1j, 6j)
        sketch.solid(tube(arm, 2.2), material)
        teeth = [(at, at + way * 2j) for at, way in spaced(arm, 2.6)]
        sketch.line(lines(*teeth), material.edge, 0.6)
        lock = inward * (reach - 2.5) + 1j
        sketch.barrel(slab(lock, 8.5, 14, 3), material)
        sketch.fill(discs([lock - 1.5j], 1.4), material.edge)
        sketch.line(lines((lock - 1j, lock + 2.6j)), material.edge)
        sketch.dome(discs([-inward * reach - 1j], 2.8), material)


def _fine_chain(art: Art, points: Sequence[Vector]) -> None:
    pieces.chain(art.over, points, art.material, 0.62)


rope = Bond(_rope_turns, _rope_run, _knot, pole="wood")
chain = Bond(_chain_turns, _chain_run, _padlock)
irons = Bond(_iron, _chain_run)
collar = Bond(_studded_band, _chain_run)
keyless = Bond(_keyless_band, _cable)
arcane = Bond(_rune_band, _beam)
cuffs = Bond(_cuff, _fine_chain)
