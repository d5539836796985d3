"""A game that is one file of tables, with no Python of its own."""

from msgspec.structs import replace

from core.games.mistakes import mistakes
from core.model.encounter import Character, Encounter
from core.model.looks import DOOR_LOOKS
from core.model.restraints import DOOR, TETHER, Gear, Restraint, Trait
from core.play.verbs import COMMON_VERBS
from core.play.verbs.escapes import Escaping
from core.rules.checks import Check
from core.rules.condition import effects_on_rolls
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_of, noun
from core.rules.game import Game
from core.rules.keeping import SPEEDS
from core.rules.obstacles import Obstacle, Profile, is_knotted
from core.rules.reading import shipped_tables, tables_of
from core.rules.tables import Tables, laid_over
from core.schema.nodes import Node, ParsedYaml
from core.schema.problems import FileProblems
from core.schema.reader import read_document

_DC = "dc"  # the detail with which the GM sets a knot's figure outright
_USUAL_LOOKS = {DOOR: "strong-door", "mouth": "gag", "eyes": "blindfold", "ears": "muffle", "neck": "collar"}


class FileGame(Game):
    """Everything in it follows from its tables."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables.id, tables, tables.gear, (*COMMON_VERBS, *Escaping().verbs(tables)))

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        for key, value in self.tables.values.items():
            if key in self.stats and value.form == "plain":
                effects.measure(key, stat := self.stat(encounter, who, key))
                if value.least is not None:
                    effects.floors[key] = min(value.least, stat)
        at_feet = {gear_of(encounter, bond).kind for bond in who.worn("feet")}
        for gear in (gear_of(encounter, bond) for bond in who.worn("hands")):
            if gear.kind in at_feet and gear.kind in self.tables.hand_and_foot:
                effects.grant([self.tables.hand_and_foot[gear.kind]], noun(gear))

    def hampered(self, encounter: Encounter, who: Character, stat: str, check: Check) -> Check:
        for amount, source in effects_on_rolls(encounter, who).modifiers.get(stat, {}).values():
            check = check.plus(amount, source)
        return check

    def standing_stat(self, encounter: Encounter, who: Character, stat: str) -> int:
        return self.stat(encounter, who, stat) + effects_on_rolls(encounter, who).modifier(stat)

    def profile(self, encounter: Encounter, obstacle: Obstacle) -> Profile:
        profile, knots = super().profile(encounter, obstacle), self.tables.knots
        if knots and (figure := self._knot(encounter, obstacle.gear, obstacle.restraint)) is not None:
            return replace(
                profile, figures={**profile.figures, knots.escape: figure}, remark=self.target_text(figure)
            )
        return profile

    def _knot(self, encounter: Encounter, gear: Gear, restraint: Restraint) -> int | None:
        """Return the figure that the GM gave, or else that its binder set, if either did."""
        if isinstance(given := restraint.details.get(_DC), int):
            return given
        knots, binder, roll = self.tables.knots, encounter.find(restraint.by), self.tables.roll
        if not (knots and binder and is_knotted(gear) and _DC in gear.details):
            return None
        return roll.target_for(roll.usual(self.stat(encounter, binder, knots.stat)))

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        figure = self._knot(encounter, gear_of(encounter, restraint), restraint)
        return restraint if figure is None else replace(restraint, details={**restraint.details, _DC: figure})


def game_in(root: Node, *, shipped: bool) -> FileGame:
    """Return the game of a parsed file. Raises `FileProblems` with every mistake, at its line."""
    own = read_document(ParsedYaml(root, [], []), tables_of)
    listing = root.get("gear")
    own = replace(own, gear=tuple(map(_completed, own.gear, listing.items if listing else ())))
    base = shipped_tables("own-game")
    tables = _with_essentials(base, own)
    if problems := list(mistakes(root, own, base, tables, shipped=shipped)):
        raise FileProblems(problems)
    return FileGame(tables)


def _completed(gear: Gear, node: Node) -> Gear:
    """Give gear the look and the traits that go without saying. How it is drawn decides no rule."""
    is_rope = "rope" in (gear.id, gear.kind)
    traits: tuple[Trait, ...] = ("knotted", "cuttable") if is_rope else ("cuffs",) if gear.keyed else ()
    by_place = (look for place, look in _USUAL_LOOKS.items() if place in gear.places[:1])
    look = gear.id if gear.id in DOOR_LOOKS and DOOR in gear.places else next(by_place, "")
    return replace(
        gear,
        look=gear.look if node.get("look") else look or ("cuffs" if gear.keyed else "rope"),
        traits=traits if gear.traits is None else gear.traits,
    )


def _with_essentials(base: Tables, own: Tables) -> Tables:
    """Lay a game over the base, keeping of that only the gear, effects and house rules that it lacks."""
    places, ids = {place for gear in own.gear for place in gear.places}, {gear.id for gear in own.gear}
    spares = tuple(gear for gear in base.gear if places.isdisjoint(gear.places) and gear.id not in ids)
    options = tuple(option for option in base.options if own.noticing or option.id != "notice")
    stats = {stat.id for stat in own.stats}
    effects = base.effects if {*stats, *own.values}.isdisjoint(SPEEDS) else ()
    tables = laid_over(replace(base, options=options, effects=effects), own)
    tables = replace(tables, gear=(*own.gear, *spares))
    # A value that is a stat would tell the players that stat.
    values = {key: replace(each, private=each.private or key in stats) for key, each in tables.values.items()}
    tables = replace(tables, values=values, name=own.name or own.id, summary=own.summary or own.roll.in_words)
    if own.tether_gear == base.tether_gear:
        tethers = (gear.id for gear in tables.gear if TETHER in gear.places)
        tables = replace(tables, tether_gear=next(tethers, base.tether_gear))
    return tables
