"""A game's tables and gear, what it makes of a character or a restraint, and how it is found."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib import import_module

from msgspec.structs import replace

import resources
from core.model.encounter import Character, Encounter
from core.model.errors import unknown
from core.model.marks import own_mark
from core.model.restraints import Gear, Restraint
from core.model.values import Value, Values
from core.model.words import label_of, parse_integer
from core.rules.checks import Check
from core.rules.effects import Effects
from core.rules.fields import Field, parse_value
from core.rules.obstacles import Obstacle, Profile
from core.rules.tables import State, Tables
from core.schema.nodes import Node, nodes_of, parse

SHIPPED = ("srd52", "srd51", "pf2", "srd35", "legends", "action", "nonlethal")
_WITHOUT_PYTHON = ("pf2",)


class Ruleset:
    """The part of a game that changes nothing. `Game` adds its verbs."""

    def __init__(self, identifier: str, tables: Tables, gear: Iterable[Gear]) -> None:
        stats = tuple(_within_the_dice(tables, field) for field in tables.stats)
        options = tuple(replace(f, default=tables.pace) if f.id == "pace" else f for f in tables.options)
        self.id = identifier
        self.tables = tables = replace(tables, stats=stats, options=options)
        self.name = tables.name
        self.gear = {piece.id: piece for piece in gear}
        self.stats = {field.id: field for field in tables.stats}
        self.options = {field.id: field for field in tables.options}
        self.details = {field.id: field for field in tables.details}
        self.traits = tables.traits
        self.items = tables.items
        self.states = {key: replace(s, label=s.label or label_of(key)) for key, s in tables.states.items()}
        self.disabling = frozenset(key for key, state in self.states.items() if state.disabling)
        self.markable = {key: state.label for key, state in self.states.items() if not state.derived}
        self.levels = {key: self.stats[key] for key in tables.marks if key in self.stats}
        self.figures = {
            **tables.figures,
            **{key: e.label or label_of(key) for key, e in tables.escapes.items()},
        }
        self.option_defaults = self._defaults(tables.options)
        self.detail_defaults = self._defaults(tables.details)
        self.lock_details = tuple(field.id for field in tables.details if field.locks)

    def _defaults(self, fields: Iterable[Field]) -> dict[str, Value]:
        return {f.id: parse_value(f, f.default, self.tables.round) for f in fields if f.default}

    def state(self, identifier: str) -> State:
        """Return one of the game's, a mark of the GM's own, or one that homebrew gear grants."""
        if state := self.states.get(identifier):
            return state
        if mark := own_mark(identifier):
            return State(label=mark.label, secret=not mark.public, ends=f"is no longer “{mark.label}”")
        return State(label=label_of(identifier), derived=True)

    def round_length(self, options: Mapping[str, Value]) -> int:
        return Values(options, self.option_defaults).number("round") or self.tables.round

    def stat(self, encounter: Encounter, who: Character | None, identifier: str) -> int:
        """Return a character's stat, as given or by default. With nobody, it is the default."""
        if who and identifier in who.stats:
            return who.stats[identifier]
        return self.default_stat(encounter, who, self.stats[identifier]) or 0

    def target_text(self, target: int) -> str:
        """Return a figure to beat, in the game's word for one, like "DC 20"."""
        return f"{self.tables.target_word} {target}".strip()

    # A game overrides these where it has a rule.

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int | None:
        """Return a stat that was not given. None where the character simply lacks it."""
        return parse_integer(stat.default) if stat.default else None

    def bonus(self, encounter: Encounter, who: Character | None, stat: str) -> int:
        """Return what a character's stat adds to the dice."""
        return self.stat(encounter, who, stat)

    def admitted(self, who: Character) -> Character:
        """Return a character who is typed in or added, as they enter the cast."""
        return who

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        """Add the effects that the tables cannot express."""

    def sum_up(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        """Add what follows from all their other effects. It is only shown, so no rule can rest on it."""
        if who.spells:
            effects.note(f"Spells: {', '.join(who.spells)}", tone="info", private=True)

    def hampered(self, encounter: Encounter, who: Character, stat: str, check: Check) -> Check:
        """Return a character's roll of this stat, as their states change it."""
        return check

    def standing_stat(self, encounter: Encounter, who: Character, stat: str) -> int:
        """Return a stat that a character sets against another's roll, as their states change it."""
        return self.stat(encounter, who, stat)

    def profile(self, encounter: Encounter, obstacle: Obstacle) -> Profile:
        """Return the obstacle's figures and looks."""
        gear = obstacle.gear
        return Profile(figures=gear.targets, look=gear.look, material=gear.material)

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        """Return the restraint with all that it must record before its binder leaves the cast."""
        return restraint


def _within_the_dice(tables: Tables, stat: Field) -> Field:
    """Bound a stat that is rolled, where it says how many dice are thrown or how large they are."""
    if not (sizes := tables.roll.stats) or stat.id not in tables.rolled_stats:
        return stat
    return replace(stat, least=max(stat.least, sizes[0]), most=min(stat.most, sizes[-1]))


@cache
def ruleset(identifier: str) -> Ruleset:
    """Return the game of this id. Each loads on first use, so that start-up pays for one."""
    if identifier not in SHIPPED:
        raise unknown("ruleset", identifier, SHIPPED)
    if identifier in _WITHOUT_PYTHON:
        return ruleset_in(parse(resources.text(f"rulesets/{identifier}.yaml")).root, shipped=True)
    found: Ruleset = import_module(f"core.games.{identifier}").RULESET
    return found


@lru_cache(maxsize=32)
def carried_ruleset(game: str) -> Ruleset:
    """Return the game that an encounter carries. It goes by all that it says, since an id can be reused."""
    return ruleset_in(nodes_of(json.loads(game)))


def ruleset_in(root: Node, *, shipped: bool = False) -> Ruleset:
    """Return the game that is all in these nodes. Raises `FileProblems` with every mistake, at its line."""
    found: Ruleset = import_module("core.games.from_file").game_in(root, shipped=shipped)
    return found


def rules_of(encounter: Encounter) -> Ruleset:
    return carried_ruleset(encounter.game) if encounter.game else ruleset(encounter.ruleset)


def round_length(encounter: Encounter) -> int:
    return rules_of(encounter).round_length(encounter.options)


def house_rules(encounter: Encounter) -> Values:
    """Return the ruleset's options, as this encounter has them."""
    return Values(encounter.options, rules_of(encounter).option_defaults)
