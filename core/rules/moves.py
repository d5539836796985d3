"""How a rule is written once: a verb plans a move, and both the button and `apply` read that plan."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Literal, TypeVar

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter, LineKind
from core.model.errors import Incomplete, Refusal
from core.model.record import Record
from core.model.tasks import Task
from core.model.times import MINUTE
from core.model.values import EMPTY, Value, Values
from core.rules.ability import inability
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Check, Outcome
from core.rules.condition import effects_on_rolls
from core.rules.effects import Effects
from core.rules.equipment.reach import jam_between, out_of_reach
from core.rules.fields import A_ROLL, Field
from core.rules.guarding import default_captor
from core.rules.obstacles import Obstacle
from core.rules.ruleset import round_length, rules_of

T = TypeVar("T")
U = TypeVar("U")

BY = Field(id="by", label="Done by", kind="character")
HELP = Field(id="help", label="Helpers", kind="characters", rare=True, only_with=(A_ROLL,))
QUIETLY = Field(id="quietly", kind="flag", rare=True, help="Kept from the players, and from whoever watches")
STEALTH = Field(
    id="stealth",
    label="Total to keep quiet",
    kind="integer",
    rare=True,
    only_with=("quietly",),
    help="What the player calls out",
)
FORCE = Field(id="force", label="Overrule the rules", kind="flag", rare=True)

# The codes of objections that other code looks for.
UNSUITED = "unsuited"  # this verb is not for this gear at all
BUSY = "busy"  # whoever would act is at work already
MISFIT = "misfit"  # the gear cannot be on someone of this size or kind
RESISTING = "resisting"  # the captive must be subdued first

_HOLD_TO_BIND = 5 * MINUTE
_KINDS: Mapping[str, LineKind] = {
    "escape": "escape",
    "captive": "escape",
    "contest": "bonds",
    "captor": "bonds",
}


class Choice(Record, frozen=True):
    """An action under a label, to be offered."""

    label: str
    action: Action
    asks: bool = False  # the GM has yet to fill in its empty arguments


class Objection(Record, frozen=True):
    """A reason why the rules refuse. The GM can overrule it."""

    code: str
    reason: str
    remedies: tuple[Choice, ...] = ()  # single steps that would each remove it
    advice: str = ""  # a sentence for the GM alone, to follow the reason
    keys: tuple[str, ...] = ()  # of the arguments that it asks for

    def as_refusal(self) -> Refusal:
        return Refusal(f"{self.reason} {self.advice}".strip(), *self.keys)


class Course(Record, frozen=True, kw_only=True):
    """How a run of tries at one thing would go."""

    needs: int = 1  # the progress that is still to be made
    needs_in_all: int = 1
    tries: int | None = None  # the failures that are left, where the rules allow only so many
    ruinous: tuple[int, ...] = ()  # the grades after which there can be no more
    takes_later: int = 0  # seconds, if later tries take another time than this one
    paced: bool = True  # a captive who is left alone pauses after a failure


class Plan(Record, frozen=True, kw_only=True):
    """What a move would do. Nothing has changed until `resolve` is called with the outcome of its check."""

    title: str
    resolve: Callable[[Draft, Outcome], None]
    does: str = ""  # with `thing`, the parts of a title like "Untie the rope"
    thing: str = ""
    check: Check | None = None
    takes: int = 0  # seconds; more than a round makes it an effort
    takes_alone: int = 0  # for one that is instant when commanded: seconds that it takes a captive left alone
    time_assumed: bool = False
    retry_wait: int = 0  # seconds for which the rules bar another try, if this one fails
    course: Course = Course()
    progress: str = ""  # how far it has got, for the GM
    unbidden: Callable[[Draft, Outcome], None] | None = None  # for `resolve`, if nobody commanded it
    escaping: bool = False  # a captive's work at getting out, which a watcher would want to stop
    uses: tuple[str, ...] = ()  # the hidden items with which it is done
    args: Mapping[str, Value] = {}  # the defaults that it chose, so that an effort ends on what it began
    place: str = ""  # where it applies, if that tells it from others of the same title
    private: bool = False  # needs privacy, so even a player's attempt is not shown
    discreet: bool = False  # would give away a hidden item
    hands_on: bool = False  # brings whoever acts within arm's reach
    rulings: tuple[tuple[str, Args], ...] = ()  # outcomes that the GM may want in one click


class Verb(Record, frozen=True, kw_only=True):
    """Something that can be done: its words, the values that it takes, and how to plan it."""

    id: str
    label: str
    help: str
    plan: Callable[[Move], Plan]
    fields: tuple[Field, ...] = ()
    more: Callable[[Encounter], Iterable[Field]] | None = None  # fields that depend on the game
    # What follows the verb: characters, characters or none, a new name, or nothing.
    takes: Literal["characters", "anyone", "name", "nothing"] = "characters"
    # Where the window offers it. An escape is also what a captive who tries will choose from.
    group: Literal["escape", "captive", "contest", "captor", "other", "internal"] = "other"
    variants: Callable[[Encounter, Character], Iterable[Args]] | None = None  # one offer for each
    present: Callable[[Move], Args] | None = None  # for a verb that edits: the values as they stand
    variations: tuple[Args, ...] = ()  # common other ways to do it, which the window offers in a menu
    automatic_variations: tuple[Args, ...] = ()  # which a captive prefers where they cannot fail
    together: bool = False  # one move deals with all its targets, which it finds in `Move.targets`
    logs_as: LineKind | None = None  # None follows its group
    in_person: bool = False  # its target must be there, though its group does not say so

    @property
    def line_kind(self) -> LineKind:
        return self.logs_as or _KINDS.get(self.group, "other")

    @property
    def needs_target_there(self) -> bool:
        return self.in_person or self.group in ("escape", "contest", "captor")

    def fields_in(self, encounter: Encounter) -> tuple[Field, ...]:
        return (*(self.more(encounter) if self.more else ()), *self.fields, FORCE)


class Move:
    """One verb about to be applied to one character, or to the scene."""

    def __init__(
        self, encounter: Encounter, verb: Verb, target: str | None, args: Args, targets: tuple[str, ...] = ()
    ) -> None:
        self.encounter = encounter
        self.rules = rules_of(encounter)
        self.verb = verb
        self.target = target
        self.targets = targets
        self.args = args
        self.given = Values(args)
        self.options = Values(encounter.options, self.rules.option_defaults)
        self.objections: list[Objection] = []
        self.notes: list[str] = []
        self.assumptions: set[str] = set()  # among the notes
        self.told: set[str] = set()
        self._effects: dict[str, Effects] = {}

    @property
    def who(self) -> Character:
        return self.character(self.target or "")

    @cached_property
    def actor(self) -> Character | None:
        """Whose stats, tools and dice count. In a captive's own verb, `by` names whom they act against."""
        if self.verb.group == "captive" or (self.verb.group == "escape" and not self.given.text("by")):
            return self.who
        if "by" in self.args:
            return self.character(self.given.text("by")) if self.args["by"] else None
        return default_captor(self.encounter, self.who) if self.target else None

    @property
    def doer(self) -> Part:
        """Whoever acts, as a log line names them."""
        return self.actor or "Someone"

    @property
    def round(self) -> int:
        return round_length(self.encounter)

    @property
    def forced(self) -> bool:
        return bool(self.args.get("force"))

    def character(self, identifier: str) -> Character:
        if identifier not in self.encounter.characters:
            gone = self.encounter.departed.get(identifier)
            raise Refusal(f"{gone.name if gone else 'That character'} is no longer in the encounter.")
        return self.encounter.characters[identifier]

    def need(self, key: str, question: str) -> str:
        """Return an argument's text. Planning is given up without it, so that a form can ask for it."""
        if not self.given.has(key):
            raise Incomplete(f"Say {question}.", key)
        return self.given.text(key)

    def refuse_idle_keys(self, plan: Plan) -> None:
        """Refuse a key that would be ignored. Dice for a group are taken, as some in it may have a roll."""
        given = {key for key, value in self.args.items() if value is not False and value not in (EMPTY, ())}
        if plan.check or len(self.targets) > 1:
            given.add(A_ROLL)
        for field in self.verb.fields:
            if field.only_with and field.id in given and given.isdisjoint(field.only_with):
                needed = field.only_with[0]
                why = "Nothing is rolled here" if needed == A_ROLL else f"{needed.capitalize()} is not given"
                raise Refusal(f"{why}, so leave out {field.key}.")

    def stat(self, who: Character | None, identifier: str) -> int:
        return self.rules.stat(self.encounter, who, identifier)

    def check(self, who: Character | None, stat: str, target: int | None = None) -> Check:
        """Return the game's plain roll of a character's stat. With no target, only the total matters."""
        rules, against = self.rules, "" if target is None else self.rules.target_text(target)
        bonus = rules.bonus(self.encounter, who, stat)
        return rules.tables.roll.check(rules.stats[stat].title, bonus, target, against)

    def effects(self, who: Character) -> Effects:
        if who.id not in self._effects:
            self._effects[who.id] = effects_on_rolls(self.encounter, who)
        return self._effects[who.id]

    def add_objection(
        self, code: str, reason: str, *remedies: Choice, advice: str = "", keys: tuple[str, ...] = ()
    ) -> None:
        self.objections.append(Objection(code, reason, remedies, advice, keys))

    def assume(self, note: str) -> None:
        """Add a note that a figure is not the book's."""
        self.notes.append(note)
        self.assumptions.add(note)

    def tell(self, note: str) -> None:
        """Add a note that the actor's player may read too. Every other note is for the GM alone."""
        self.notes.append(note)
        self.told.add(note)

    def object_to_resistance(self, reason: str, hold: str) -> None:
        """Object that the target is not subdued. The remedies are this hold, or that they are willing."""
        remedies = []
        for word in (hold, "willing"):
            state, args = self.rules.state(word), dict[str, Value](state=word)
            if state.held:
                args["for"] = _HOLD_TO_BIND
            if state.held and self.given.text("by"):
                args["by"] = self.given.text("by")
            remedies.append(Choice(state.label, Action(verb="mark", targets=(self.who.id,), args=args)))
        self.add_objection(RESISTING, reason, *remedies)

    def require(self, who: Character | None, task: Task) -> None:
        """Object to the move if this character cannot do this. Nobody in particular always can."""
        if who is None or (unable := inability(self.encounter, who, task)) is None:
            return
        remedies = []
        if unable.state:
            clear = Action(verb="clear", targets=(who.id,), args={"state": unable.state})
            state = self.rules.state(unable.state)
            remedies.append(Choice(state.remedy or f"Clear “{state.label.lower()}”", clear))
        self.add_objection("unable", f"{who.name} {unable.words}.", *remedies)

    def require_reach(self, worker: Character | None, obstacle: Obstacle) -> None:
        if worker and (reason := out_of_reach(self.encounter, worker, obstacle)):
            self.add_objection("out-of-reach", reason)

    def require_access(self) -> None:
        """Object if a jammed door keeps whoever acts from the target."""
        if reason := jam_between(self.encounter, self.actor.cell if self.actor else None, self.who.cell):
            self.add_objection("out-of-reach", reason)

    def helpers(self) -> list[Character]:
        found = [self.character(identifier) for identifier in self.given.words("help")]
        for helper in found:
            self.require(helper, "handle")
            if helper is self.actor:
                self.add_objection("helper", f"{helper.name} cannot be their own helper.")
        return found

    def first_allowed(self, candidates: Iterable[T], plan: Callable[[T], U]) -> U:
        """Plan the first candidate that the rules allow, or else the nearest miss."""
        objections, notes = self.objections, self.notes
        tried = []
        for candidate in candidates:
            self.objections, self.notes = [], []
            tried.append((plan(candidate), self.objections, self.notes))
            if not self.objections:
                break
        chosen, objected, noted = min(
            tried, key=lambda t: (bool(t[1]), any(b.code == UNSUITED for b in t[1]))
        )
        self.objections, self.notes = objections + objected, notes + noted
        return chosen
