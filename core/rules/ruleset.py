"""What a game supplies to the spine, and how a game is found."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from core.model.encounter import TETHER, Character, Effect, Encounter, Gear, Restraint, Value
from core.model.errors import unknown
from core.model.words import label_of
from core.rules.fields import Field, parse_value
from core.rules.tables import State, Tables

if TYPE_CHECKING:
    from core.rules.checks import Check, Outcome
    from core.rules.draft import Draft
    from core.rules.effects import Effects
    from core.rules.moves import Checklist, Move, Verb

SHIPPED = ("legends", "srd35", "action", "nonlethal", "srd51", "srd52")


class Ruleset:
    """A game's tables, gear and procedures. A game overrides the hooks where it has a rule."""

    verbs: tuple[Verb, ...] = ()  # beside those of every game; escapes in order of preference
    has_odds = True
    tether_gear = TETHER
    tether_stands_alone = False
    headgear_can_be_slipped = False  # on purpose only: nobody tries it unbidden

    def __init__(self, identifier: str, tables: Tables, gear: Iterable[Gear]) -> None:
        self.id = identifier
        self.tables = tables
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
        self._option_defaults = {
            field.id: parse_value(field, field.default, tables.round)
            for field in tables.options
            if field.default
        }

    def state(self, identifier: str) -> State:
        """Homebrew gear may grant a state that the tables do not know."""
        return self.states.get(identifier) or State(label=label_of(identifier), derived=True)

    def option(self, options: Mapping[str, Value], identifier: str) -> Any:
        """Its type is the one that its field names, or None where it is neither given nor defaulted."""
        return options.get(identifier, self._option_defaults.get(identifier))

    def round_length(self, options: Mapping[str, Value]) -> int:
        return max(1, int(self.option(options, "round") or self.tables.round))

    def stat(self, encounter: Encounter, who: Character | None, identifier: str) -> int:
        """Nobody in particular has the default stats."""
        if who and identifier in who.stats:
            return who.stats[identifier]
        return self.default_stat(encounter, who, self.stats[identifier]) or 0

    # Hooks: what a character is.

    def default_stat(self, encounter: Encounter, who: Character | None, stat: Field) -> int | None:
        """None where the character simply lacks it."""
        return int(stat.default) if stat.default else None

    def soften(self, restraint: Restraint, effect: Effect) -> Effect:
        """The effect as this restraint has it."""
        return effect

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        """Add what the gear's own effects cannot say."""

    def headline(self, effects: Effects) -> str:
        """A few words that rank how firmly the character is held."""
        return ""

    def hold(self, effects: Effects) -> str:
        """The whole-body hold to draw."""
        return "pinned" if any(self.state(state).held for state in effects.states) else ""

    def checklists(self, encounter: Encounter, who: Character) -> Iterable[Checklist]:
        return ()

    def scene(self, encounter: Encounter) -> Mapping[str, str | list[str]]:
        """What the game tracks for the whole encounter. Only the GM sees it."""
        return {}

    # Hooks: what a restraint is.

    def look(self, gear: Gear, restraint: Restraint) -> str:
        return gear.look

    def remark(self, encounter: Encounter, who: Character, restraint: Restraint) -> str:
        """A few words for the GM about this restraint, such as its DC."""
        return ""

    def price_factor(self, who: Character, gear: Gear) -> float | None:
        """What their size does to its price. None where the game gives no price for it."""
        return 1

    def length(self, encounter: Encounter, who: Character, restraint: Restraint) -> float | None:
        """Feet of rope that it takes, where the game says."""
        return None

    def toughness(self, encounter: Encounter, gear: Gear) -> Mapping[str, int]:
        """Its `hp`, with a `hardness` or the damage that makes one `hit`. With none, the GM says."""
        return gear.targets

    # Hooks: procedures.

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        """Object to a binding or tether that the rules refuse, and return it as it would be worn."""
        return restraint

    def binding_check(self, move: Move, restraint: Restraint) -> Check | None:
        return None

    def tied(self, restraint: Restraint, outcome: Outcome) -> Restraint:
        """The restraint as the binder's roll leaves it."""
        return restraint

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        """The restraint as it must be recorded to hold just as well once its binder has left the cast."""
        return replace(restraint, by="")

    def unfit(self, move: Move, restraint: Restraint) -> None:
        """Object to a release that the rules refuse."""

    def releasing(self, move: Move, restraints: Iterable[Restraint]) -> list[str]:
        """How taking these off would help the captive by the way."""
        return []

    def marking(self, move: Move, state: str) -> None:
        """Object to a state that this character cannot be given."""

    def striking(self, move: Move, restraint: Restraint) -> None:
        """Add the game's notes on attacking a restraint."""

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        """Draw the consequences of a change to one character."""


def ruleset_ids() -> tuple[str, ...]:
    return SHIPPED


@cache
def ruleset(identifier: str) -> Ruleset:
    """The game of this id. Each loads on first use, so that start-up pays for one."""
    if identifier not in SHIPPED:
        raise unknown("ruleset", identifier, SHIPPED)
    found: Ruleset = import_module(f"core.games.{identifier}").RULESET
    return found


def rules_of(encounter: Encounter) -> Ruleset:
    return ruleset(encounter.ruleset)


def round_length(encounter: Encounter) -> int:
    return rules_of(encounter).round_length(encounter.options)
