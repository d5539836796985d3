"""The frozen state of an encounter. It holds facts; all that can be derived is derived elsewhere.

Times are game seconds since the clock read zero. Characters refer to each other by id. No mapping
here is changed in place, so past states share their unchanged parts.
"""

import re
import secrets
from collections.abc import Container, Mapping

from msgspec import Struct, field

from core.model.tasks import Task

Value = str | int | float | bool | tuple[str, ...]

TETHER = "tether"
HOLDING = ("hands", "feet", "body", "neck", TETHER)  # loose means nothing at any of these
PLACES = (*HOLDING, "mouth", "eyes", "ears")
ROLES = ("captive", "captor", "other")
BODIES = ("humanoid", "winged", "quadruped", "serpentine")
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
LARGEST_CAST = 5000


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Effect(Record, frozen=True, kw_only=True):
    """What a piece of gear does. Exactly one of the first five fields is set."""

    modifier: str = ""  # adds `amount` to this value
    cap: str = ""  # holds this value to at most `amount`
    forbid: tuple[str, ...] = ()
    grant: tuple[str, ...] = ()  # states
    note: str = ""
    amount: int = 0
    when: Mapping[str, tuple[str, ...]] = {}  # `at` or a detail of the restraint, and its accepted values
    needs: Task | None = None  # a note is left unsaid of someone who cannot do this


class Gear(Record, frozen=True, kw_only=True):
    id: str
    name: str
    kind: str = ""  # which of the ruleset's procedures apply, such as rope or shackles
    look: str = "rope"
    material: str = ""
    places: tuple[str, ...] = ()
    keyed: bool = False
    price: float | None = None
    weight: float | None = None
    slots: float | None = None
    targets: Mapping[str, int] = {}  # slip, burst, pick, hardness, hp and the like
    details: tuple[str, ...] = ()  # which of the ruleset's details it takes, such as style or lock
    defaults: Mapping[str, str] = {}  # its usual `at`, and any detail whose default is not the ruleset's
    effects: tuple[Effect, ...] = ()


class Restraint(Record, frozen=True, kw_only=True):
    gear: str
    at: str
    by: str = ""
    details: Mapping[str, Value] = {}  # only those given; the rest take the gear's defaults
    key: str | None = None  # who holds the key: None is whoever locked it, and "" is nobody
    damage: int = 0
    jammed: bool = False
    anchor: str = ""  # a tether's other end, where that is a character
    to: str = ""  # a tether's other end, where that is an object


class Action(Record, frozen=True, kw_only=True):
    verb: str
    targets: tuple[str, ...] = ()
    args: Mapping[str, Value] = {}


class Timer(Record, frozen=True, kw_only=True):
    kind: str  # effort, retry, custom, onset, or the id of the state that ends with it
    began: int
    due: int
    label: str = ""
    action: Action | None = None  # what an effort resolves, or what follows when the timer ends
    unbidden: bool = False
    overruled: tuple[str, ...] = ()  # the bars that the GM set aside to start an effort


class Run(Record, frozen=True, kw_only=True):
    """A captive's run of unbidden failures, whose length is drawn once."""

    chance: float
    left: int  # failures still to come
    misses: int = 0
    logged: int = 0  # when its one log line was last written


class Character(Record, frozen=True, kw_only=True):
    id: str
    name: str
    role: str = "captive"
    alias: str = ""
    hidden: bool = False
    player: bool = False
    body: str = "humanoid"
    species: str = ""
    size: str = "medium"
    stats: Mapping[str, int] = {}  # only those given
    traits: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # only those marked
    hides: tuple[str, ...] = ()
    guard: str = ""
    held_by: str | None = None  # who pins or grapples them: "" is nobody in the cast, and None is no hold
    rolls: str = ""  # app or table; empty follows `player`
    tries: bool | None = None  # None follows who rolls
    restraints: tuple[Restraint, ...] = ()  # innermost first
    notes: str = ""
    # What play produces.
    timers: tuple[Timer, ...] = ()
    tallies: Mapping[str, int] = {}
    facts: Mapping[str, tuple[str, ...]] = {}  # choices that a ruleset records, such as preparations
    feigned: tuple[Restraint, ...] = ()  # shed in secret, so the players still see them
    excused: tuple[str, ...] = ()  # watchers whom the GM sent away for the present shift
    unnoticed: bool = False  # got loose with nobody watching
    draws: Mapping[str, int] = {}  # dice thrown so far, by verb
    run: Run | None = None

    @property
    def table_rolls(self) -> bool:
        return self.rolls == "table" if self.rolls else self.player

    @property
    def will_try(self) -> bool:
        return not self.table_rolls if self.tries is None else self.tries

    @property
    def bound(self) -> bool:
        return any(restraint.at in HOLDING for restraint in self.restraints)

    def worn(self, *places: str) -> tuple[Restraint, ...]:
        return tuple(restraint for restraint in self.restraints if restraint.at in places)

    def timer(self, kind: str) -> Timer | None:
        return next((timer for timer in self.timers if timer.kind == kind), None)


class Watch(Record, frozen=True, kw_only=True):
    who: str
    start: int
    length: int | None = None  # None never ends
    every: int = 0
    over: tuple[str, ...] = ()  # empty is every captive
    reach: str = "arm"  # arm or sight


class Event(Record, frozen=True, kw_only=True):
    when: int
    every: int = 0
    note: str = ""
    do: tuple[str, ...] = ()


class Entry(Record, frozen=True, kw_only=True):
    """A log line. `{id}` in its text stands for a character, and a literal brace is doubled."""

    at: int
    text: str
    detail: str = ""  # dice and advice, which only the GM sees
    secret: bool = False
    ruling: bool = False
    count: int = 1


class Prompt(Record, frozen=True, kw_only=True):
    """A question that the rules leave to the GM. It stays until answered or dismissed."""

    who: str
    text: str  # written like a log line
    choices: tuple[tuple[str, Action], ...] = ()  # label and action; the first is the suggestion


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


class Encounter(Record, frozen=True, kw_only=True):
    ruleset: str
    title: str = ""
    starts: int = 0  # the time of day when the clock reads zero
    options: Mapping[str, Value] = {}  # only those given
    gear: Mapping[str, Gear] = {}  # its own copy of any homebrew gear
    characters: Mapping[str, Character] = {}
    watches: tuple[Watch, ...] = ()
    events: tuple[Event, ...] = ()
    # What play produces.
    seed: int = field(default_factory=fresh_seed)
    clock: int = 0
    begun: bool = False  # time has been passed, so events set for the very start have fired
    first_round: int = 0  # when the round counter was reset
    on_watch: tuple[Watch, ...] = ()  # `core.rules.rota.under_way` at the clock; it lags within one second
    wait_until: int | None = None  # where the last wait was going when it stopped early
    secret_since: int | None = None  # when a wait began that then stopped for a secret
    scene: Mapping[str, tuple[str, ...]] = {}  # what the ruleset tracks for the whole encounter
    prompts: tuple[Prompt, ...] = ()
    departed: Mapping[str, Character] = {}  # id, name, alias and hidden of the removed, for the log
    log: tuple[Entry, ...] = ()


def new_id(name: str, taken: Container[str] = ()) -> str:
    """An id that reads like the name, so that a saved log stays legible."""
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-") or "someone"
    found, number = stem, 1
    while found in taken:
        number += 1
        found = f"{stem}-{number}"
    return found
