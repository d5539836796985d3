"""What a captive who tries will do when left alone. Play and the forecast both follow this one policy.

1. A way that needs no roll: at their own bonds, then a fellow's, then the door.
2. The best chance per second at their own bonds.
3. With nothing to try there, the best chance per second at a fellow's bonds or the door.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec import Struct, field
from msgspec.structs import replace

from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import DOOR, HOLDING, Restraint
from core.model.timers import Effort
from core.model.values import Value
from core.play.attempts import effort_action, planned
from core.rules.ability import can
from core.rules.draft import Draft
from core.rules.game import game_of
from core.rules.guarding import CAUGHT, guards, holds_on
from core.rules.keys import KNIFE
from core.rules.moves import Move, Verb
from core.rules.reach import fixed_by
from core.rules.ruleset import house_rules, rules_of
from core.rules.surroundings import Surroundings, as_encounter, is_untouched, surroundings

# Weighing every captive against every other would grow with the square of the cast. So in a crowd of more
# than 30, all look to the first few who are still bound.
_MOST_PAIRS, _FEWEST_FELLOWS = 30 * 30, 2


class Intention(Record, frozen=True, kw_only=True):
    """An attempt that a captive would start as soon as time passes."""

    action: Action
    takes: int
    title: str
    odds: float
    pace: int = 0

    @property
    def rate(self) -> float:
        """The chance per second. A failure costs the pause after it too."""
        return self.odds / (self.takes + (1 - self.odds) * self.pace)


class Ways(Record, frozen=True):
    """What one captive could do about one person's bonds, or about the door."""

    sure: tuple[Intention, ...] = ()  # those that need no roll
    best: Intention | None = None  # of those that do


class Known(Struct):
    """All that has been worked out from one captive's present surroundings."""

    who: Character
    around: Surroundings
    studied: bool = False
    idle: bool = False  # they are not left alone, or have nothing to try for anyone
    own: Ways = Ways()
    door: Ways = Ways()
    could_help: bool = False
    may_have_sure_way: bool = False
    fellows: dict[str, tuple[Surroundings, Ways]] = field(default_factory=dict)


class Intentions:
    """Works out what each captive would start, and remembers it for as long as their surroundings last.

    Most of a large cast is idle at each step of the clock, and asking afresh would cost more than the step.
    """

    def __init__(self) -> None:
        self._known: dict[str, Known] = {}

    def of_everyone(self, encounter: Encounter) -> dict[str, Intention]:
        """By id, for each who would start something. No two set out to undo the same bond."""
        if not rules_of(encounter).tables.odds:
            return {}
        found: dict[str, Intention] = {}
        rollers: list[tuple[str, Known]] = []
        work = _Work(encounter, self)
        for who in encounter.characters.values():
            if who.role != "captive" or who.effort:
                continue
            if not (known := self.current(encounter, who)).studied:
                _study(known)
            if known.idle:
                continue
            if known.may_have_sure_way and (sure := work.claim_sure_way(known)):
                found[who.id] = sure
            elif not who.pause:
                rollers.append((who.id, known))
        for key, known in rollers:  # afterwards, so that nobody rolls at what another is just undoing
            if roll := known.own.best or _best(work.rolls_for_others(known)):
                found[key] = roll
        return found

    def current(self, encounter: Encounter, who: Character) -> Known:
        """What is known of them, started afresh if their surroundings have changed."""
        known = self._known.get(who.id)
        if known and known.who is who and is_untouched(known.around, encounter, who):
            return known
        around = surroundings(encounter, who)
        if known is None or known.around != around:
            known = self._known[who.id] = Known(who, around)
        known.who = who
        known.around = known.around if is_untouched(known.around, encounter, who) else around
        return known

    def ways_for(self, worker: Known, fellow: Known) -> Ways:
        """What the one could do about the other's bonds."""
        remembered = worker.fellows.get(fellow.who.id)
        if remembered is None or remembered[0] is not fellow.around:
            together, wearer = as_encounter(worker.around, fellow.around), fellow.around.cast[0]
            ways = ways_at(together, worker.around.cast[0], wearer, bonds_of(wearer))
            remembered = worker.fellows[fellow.who.id] = (fellow.around, ways)
        return remembered[1]


def _study(known: Known) -> None:
    """Work out what they could do for themselves, and whether they could help another."""
    alone, who = as_encounter(known.around), known.around.cast[0]
    known.studied = True
    if is_left_alone(alone, who):
        known.own, known.could_help = ways_at(alone, who, who, bonds_of(who)), could_help(alone, who)
        if cell := alone.shut_cell(who):
            known.door = ways_at(alone, who, who, [cell.door])
    known.idle = known.own == known.door == Ways() and not known.could_help
    known.may_have_sure_way = bool(known.could_help or known.own.sure or known.door.sure)


class _Work:
    """What there is to do at one moment, shared out so that no two undo the same bond."""

    def __init__(self, encounter: Encounter, intentions: Intentions) -> None:
        self._encounter = encounter
        self._intentions = intentions
        self._taken = _being_undone(encounter)
        self._helpable: dict[str | None, list[Known]] = {}  # by cell, less those who have help enough

    def claim_sure_way(self, known: Known) -> Intention | None:
        """Their first way that needs no roll, and that nobody has taken."""
        for ways in chain([known.own], self._for_others(known)):
            for way in ways.sure:
                if (subject := _subject(self._encounter, way.action)) not in self._taken:
                    self._taken.add(subject)
                    if fellows := self._helpable.get(known.who.cell):
                        self._helpable[known.who.cell] = list(filter(self._needs_help, fellows))
                    return way
        return None

    def rolls_for_others(self, known: Known) -> Iterator[Intention]:
        """Their best roll for each fellow and at the door, unless another is undoing that."""
        for ways in self._for_others(known):
            if ways.best and _subject(self._encounter, ways.best.action) not in self._taken:
                yield ways.best

    def _for_others(self, known: Known) -> Iterator[Ways]:
        for fellow in self._fellows_in(known.who.cell) if known.could_help else ():
            if fellow.who.id != known.who.id:
                yield self._intentions.ways_for(known, fellow)
        yield known.door

    def _fellows_in(self, cell: str | None) -> list[Known]:
        if cell not in self._helpable:
            bound = (
                self._intentions.current(self._encounter, who) for who in helpable_in(self._encounter, cell)
            )
            self._helpable[cell] = list(filter(self._needs_help, bound))
        return self._helpable[cell]

    def _needs_help(self, fellow: Known) -> bool:
        return any((bond.at, bond.gear, fellow.who.id) not in self._taken for bond in bonds_of(fellow.who))


def is_left_alone(encounter: Encounter, who: Character) -> bool:
    """Whether they are a captive who tries, is not caught, and has no guard near and nobody holding them."""
    if not (who.role == "captive" and who.will_try) or CAUGHT in who.states:
        return False
    return not (who.states and holds_on(encounter, who)) and not guards(encounter, who)


def pace_of(encounter: Encounter, who: Character) -> int:
    """Seconds that they let pass after a failed roll. A `retry-wait` takes the default's place."""
    if who.pace is not None:
        return who.pace
    if "pace" not in encounter.options and "retry-wait" in encounter.options:
        return 0
    return house_rules(encounter).number("pace")


def could_help(encounter: Encounter, who: Character) -> bool:
    """Whether it is worth asking what they could do for a fellow."""
    if not who.helps or fixed_by(encounter, who):
        return False
    return can(encounter, who, "handle") or (KNIFE in who.hides and can(encounter, who, "move"))


def helpable_in(encounter: Encounter, cell: str | None) -> list[Character]:
    """The bound, unguarded captives in this cell, or in none."""
    bound = encounter.bound_by_cell.get(cell, ())
    unguarded = (who for who in bound if not guards(encounter, who))
    return list(islice(unguarded, max(_MOST_PAIRS // max(len(bound), 1), _FEWEST_FELLOWS)))


def bonds_of(who: Character) -> list[Restraint]:
    """What holds them: hands first, and the outermost layer first."""
    return [restraint for place in HOLDING for restraint in reversed(who.worn(place))]


def start_attempts(draft: Draft, intentions: Intentions) -> None:
    """Each captive who tries, and is free to, sets to work."""
    clock, started = draft.now.clock, {}
    for identifier, meant in intentions.of_everyone(draft.now).items():
        effort = Effort(began=clock, due=clock + meant.takes, action=meant.action, automatic=True)
        started[identifier] = replace(draft[identifier], timers=(*draft[identifier].timers, effort))
    if started:  # all at once, since starting has no consequences to settle
        draft.set(characters={**draft.now.characters, **started})
    draft.touched.clear()


def ways_at(
    encounter: Encounter, worker: Character, wearer: Character, obstacles: Sequence[Restraint]
) -> Ways:
    """What the worker may do, quietly, about these restraints of the wearer's. No hopeless roll counts."""
    game, sure, rolls = game_of(encounter), [], []
    by: Args = {} if worker.id == wearer.id else {"by": worker.id}
    for place in dict.fromkeys(obstacle.at for obstacle in obstacles):
        layers = dict.fromkeys(obstacle.gear for obstacle in obstacles if obstacle.at == place)
        each: list[Args] = [{"at": place, "gear": gear, "quietly": True} for gear in layers]
        sure += [
            _allowed(encounter, game.verbs["release"], wearer, {**args, "by": worker.id}) for args in each
        ]
        rolls += [_rolled(encounter, verb, wearer, {**args, **by}) for verb in game.escapes for args in each]
    return Ways(tuple(filter(None, sure)), _best(rolls))


def _allowed(encounter: Encounter, verb: Verb, wearer: Character, args: Args) -> Intention | None:
    move = Move(encounter, verb, wearer.id, args)
    plan = planned(move)
    odds = plan.check.odds if plan.check else 1.0
    if move.objections or not odds:
        return None
    takes = max(plan.takes, plan.takes_alone, move.round)
    action, pace = effort_action(move, plan), pace_of(encounter, move.actor or wearer)
    return Intention(action=action, takes=takes, title=plan.title, odds=odds, pace=pace)


def _rolled(encounter: Encounter, verb: Verb, wearer: Character, args: Args) -> Intention | None:
    """The escape, made in a way that the verb prefers if that way cannot fail."""
    if (plain := _allowed(encounter, verb, wearer, args)) is None:
        return None
    others = (_allowed(encounter, verb, wearer, {**args, **way}) for way in verb.automatic_ways)
    return next((other for other in others if other and other.odds == 1), plain)


def _best(candidates: Iterable[Intention | None]) -> Intention | None:
    """The best chance per second. Of equals, the first."""
    best = None
    for candidate in filter(None, candidates):
        if best is None or candidate.rate > best.rate * (1 + 1e-9):  # a tie must not fall to rounding
            best = candidate
    return best


def _subject(encounter: Encounter, action: Action) -> tuple[Value, ...]:
    """What an attempt is on. All who are behind one door name it through themselves."""
    place, wearer = action.args["at"], encounter.characters[action.targets[0]]
    return place, action.args["gear"], (wearer.cell or "") if place == DOOR else wearer.id


def _being_undone(encounter: Encounter) -> set[tuple[Value, ...]]:
    efforts = (effort for each in encounter.efforts_by_target.values() for _, effort in each)
    return {_subject(encounter, effort.action) for effort in efforts if effort.action.verb == "release"}
