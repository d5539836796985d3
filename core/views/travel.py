"""Taking the captives on the road: who sets the pace, and who cannot walk."""

from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import TETHER
from core.rules.cast_memo import CastMemo
from core.rules.condition import disablement, effects_on
from core.rules.effects import Effects
from core.rules.game import game_of
from core.rules.guarding import holds_on
from core.rules.keeping import SPEEDS
from core.views.effects import amount_text, quantity

Speed = tuple[float, str]  # how fast someone goes, and the game's words for it
Gait = tuple[str, Speed | None]  # what hinders them, and their speed


def _speed(encounter: Encounter, who: Character, effects: Effects) -> Speed | None:
    """Return how fast a character goes and the game's words for it, where the game has such a figure."""
    game = game_of(encounter)
    for key in SPEEDS:
        if key in effects.quantities or key in effects.caps or key in game.stats:
            known = key in effects.quantities or key in effects.caps
            speed = effects.value(key) if known else game.stat(encounter, who, key) + effects.modifier(key)
            if key not in game.tables.values:
                return speed, f"{game.stats[key].title} {speed:g}"
            return speed, f"{quantity(game, key).label} {amount_text(quantity(game, key), speed)}"
    return None


def _hindrance(encounter: Encounter, who: Character, effects: Effects, speed: Speed | None) -> str:
    """Name what keeps a character from walking, as a key of the game's words for the road."""
    if disablement(encounter, who):
        return "helpless"
    if not effects.cannot.keys().isdisjoint(("act", "move")) or (speed and speed[0] <= 0):
        return "held" if holds_on(encounter, who) else "immobile" if "act" in effects.cannot else "hobbled"
    if any(not tether.anchor for tether in who.worn(TETHER)):
        return "tethered"
    return "blind" if "see" in effects.cannot else "led" if who.worn("hands") else ""


def gait_of(encounter: Encounter, who: Character) -> Gait:
    """Work out how a character goes on the road."""
    effects = effects_on(encounter, who)
    speed = _speed(encounter, who, effects)
    return _hindrance(encounter, who, effects, speed), speed


def travel_lines(encounter: Encounter, gaits: CastMemo[Gait] | None = None) -> list[tuple[str, str]]:
    """Return names, each with what is said of them. There are none while every captive is in a cell.

    Passing the same `gaits` each time makes it quicker for a large cast.
    """
    cast, gait = encounter.characters.values(), gaits.of if gaits else gait_of
    party = [who for who in cast if who.role != "other" and not (who.absent or who.cell)]
    if not any(who.role == "captive" for who in party):
        return []
    words, groups, speeds = game_of(encounter).tables.road, dict[str, list[str]](), {}
    for who in party:
        hindrance, speed = gait(encounter, who)
        groups.setdefault(words.get(hindrance, ""), []).append(who.name)
        if hindrance in ("", "led", "blind", "tethered") and speed:
            speeds[who.name] = speed
    lines = [(listed(groups[said], most=3), said) for said in dict.fromkeys(words.values()) if said in groups]
    if speeds:
        least = min(speeds.values())
        slowest = [name for name, speed in speeds.items() if speed == least]
        who_sets = listed(slowest, most=2) if len(slowest) < len(speeds) else "All who walk"
        lines.insert(0, (who_sets, f"{'Sets' if who_sets in speeds else 'Set'} the pace: {least[1]}"))
    return lines or [("Everyone", "Can walk")]
