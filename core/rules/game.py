"""A whole game: its ruleset, with the verbs that change an encounter."""

from collections.abc import Iterable
from typing import Literal

from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal, unknown
from core.model.record import Record
from core.model.restraints import Gear
from core.model.words import as_id
from core.rules.changes.draft import Draft
from core.rules.checks import Check
from core.rules.moves import Verb
from core.rules.ruleset import Ruleset, rules_of
from core.rules.tables import Tables


class Tick(Record, frozen=True, kw_only=True):
    """One box of a checklist."""

    label: str
    ticked: bool
    action: Action | None  # what a click does; None where it follows from other facts
    urgent: bool = False
    tip: str = ""
    state: str = ""  # the id of the state that it stands for, if any


class Checklist(Record, frozen=True):
    """Boxes that a game puts before the GM."""

    title: str
    ticks: tuple[Tick, ...]
    foremost: bool = False  # always in view, beside the diagram; any other is folded away
    preparatory: bool = False  # ticked before the scene, so it is on the Prep tab and not in Play
    tip: str = ""

    @property
    def summary(self) -> str:
        """The labels of the lines that are ticked."""
        return ", ".join(tick.label for tick in self.ticks if tick.ticked)


class Band(Record, frozen=True):
    """One outcome of a roll: the totals that bring it, and its chance."""

    name: str
    totals: str
    chance: float
    tip: str = ""


class Stakes(Record, frozen=True, kw_only=True):
    """What hangs on the rolls to take someone, in a game where that is a contest."""

    check: Check  # the next roll
    bands: tuple[Band, ...]
    warning: str  # for the GM to say before it
    goal: str  # what the rolls are for, to follow "is"
    chance: float  # of that
    won: str  # the word for it, once it is so


class Spell(Record, frozen=True):
    """A spell that could free a captive."""

    name: str
    frees: Literal["wholly", "from bonds", "from a lock"] = "wholly"
    known: bool = True  # false for a caster with no list, who may or may not have it


class Game(Ruleset):
    """A ruleset that can be played."""

    def __init__(self, identifier: str, tables: Tables, gear: Iterable[Gear], verbs: Iterable[Verb]) -> None:
        """Of two verbs with one id the later counts, so a game can replace a common one."""
        super().__init__(identifier, tables, gear)
        self.verbs = {verb.id: verb for verb in verbs}

    # A game overrides these where it has a rule.

    at_meals: tuple[str, ...] = ()  # further commands of a meal, with `{whom}` for those who are fed

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        """Draw the consequences of a change to one character's restraints, states or stats."""

    def as_time_passes(self, draft: Draft) -> None:
        """End whatever lasts only until the clock moves on."""

    def overdue(self, encounter: Encounter) -> Iterable[str]:
        """Word what the captives need and have not had."""
        return ()

    def checklists(self, encounter: Encounter, who: Character) -> Iterable[Checklist]:
        return ()

    def stakes(self, encounter: Encounter, who: Character) -> Stakes | None:
        return None

    def spells_of_escape(self, encounter: Encounter, who: Character) -> tuple[Spell, ...]:
        """Return the spells that this character could cast as they are, and that might free someone."""
        return ()


def game_of(encounter: Encounter) -> Game:
    game = rules_of(encounter)
    assert isinstance(game, Game), "every module in `core.games` defines one"
    return game


def verb_named(encounter: Encounter, word: str, *, typed: bool = False) -> Verb:
    """Return a verb of the encounter's game. One that is `typed` cannot be an internal one."""
    game = game_of(encounter)
    verb = game.verbs.get(word) or game.verbs.get(as_id(word))
    if verb and not (typed and verb.group == "internal"):
        return verb
    if as_id(word) in game.tables.lacks:
        raise Refusal(f"{game.name} has no rule to {as_id(word)} a restraint.")
    raise unknown("command", word, (verb.id for verb in game.verbs.values() if verb.group != "internal"))
