"""The drawing of each look in `core.model.looks`."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import structs

from core.model.restraints import TETHER
from core.views.diagram.figure import Mark
from gui.diagram.looks import bonds, damage, frames, headgear, leads, snares, tethers, wraps
from gui.diagram.looks.art import Art
from gui.diagram.palette import Palette
from gui.diagram.posing import Pose

# How each look is drawn, and what it is made of unless the mark says.
DRAWINGS: dict[str, tuple[Callable[[Art], None], str]] = {
    "rope": (bonds.rope, "hemp"),
    "irons": (bonds.irons, "steel"),
    "keyless": (bonds.keyless, "chrome"),
    "arcane": (bonds.arcane, "obsidian"),
    "cuffs": (bonds.cuffs, "chrome"),
    "chain": (bonds.chain, "steel"),
    "link": (leads.link, "steel"),
    "hogtie": (leads.hogtie, "hemp"),
    "gag": (headgear.gag, "canvas"),
    "blindfold": (headgear.blindfold, "cloth"),
    "blinders": (headgear.blinders, "leather"),
    "muffle": (headgear.muffle, "leather"),
    "straitjacket": (wraps.straitjacket, "canvas"),
    "stocks": (frames.stocks, "wood"),
    "pillory": (frames.pillory, "wood"),
    "net": (wraps.net, "hemp"),
    "web": (snares.web, "chrome"),
    "bands": (snares.bands, "iron"),
    "coils": (snares.coils, "brass"),
    "collar": (bonds.collar, "iron"),
    "contortion": (wraps.contortion, "leather"),
}
_LEASHES = {
    "link": bonds.chain,
    "stocks": bonds.chain,
    "pillory": bonds.chain,
    "hogtie": bonds.rope,
    "net": bonds.rope,
    "coils": bonds.rope,
    "bands": bonds.chain,
}


@lru_cache(maxsize=256)
def draw(mark: Mark, pose: Pose, depth: int, palette: Palette) -> Art:
    """Draw one restraint on a posed body. Gear that names no known look is drawn as rope."""
    drawing, usual_material = DRAWINGS.get(mark.look, DRAWINGS["rope"])
    art = Art(mark, pose, depth, structs.replace(palette, feigned=mark.feigned), usual_material)
    if mark.at == TETHER:
        tethers.tether(art, drawing if isinstance(drawing, bonds.Bond) else _LEASHES.get(mark.look))
    else:
        drawing(art)
    if mark.wear > 0:
        damage.draw_wear(art)
    if mark.jammed:
        damage.draw_jam(art)
    return art
