"""What a captive who tries will do when left alone. Play and the forecast both follow this one policy.

1. A way that needs no roll: at their own bonds, then a fellow's, then the door.
2. The best chance per second at their own bonds.
3. With nothing to try there, the best chance per second at a fellow's bonds or the door.

One who is out also looks to each other cell whose key they hold, and to those in it.
One who is in a hold that nobody keeps up does none of these, but tries to get out of it if they can.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import Struct, field
from msgspec.structs import replace

from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.restraints import DOOR, HOLDING, TETHER, Restraint
from core.model.timers import Effort
from core.model.values import Value
from core.play.ways import Intention, Ways, best_rate, could_help, ways_at, ways_out_of_holds
from core.rules.draft import Draft
from core.rules.guarding import CAUGHT, escapes_from_holds, guards, holds_on
from core.rules.keys import holds_key
from core.rules.ruleset import rules_of
from core.rules.surroundings import Surroundings, as_encounter, is_alike, is_untouched, surroundings
from core.rules.tethers import held_only_by

# Weighing every captive against every other would grow with the square of the cast. So in a crowd of more
# than 30, all look to the first few who are still bound and have no help yet.
_MOST_PAIRS, _FEWEST_FELLOWS = 30 * 30, 2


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
    fellows: dict[tuple[str, bool], tuple[Surroundings, Ways]] = field(default_factory=dict)


class Intentions:
    """Works out what each captive would start, and remembers it for as long as their surroundings last.

    Most of a large cast is idle at each step of the clock, and asking afresh would cost more than the step.
    """

    def __init__(self) -> None:
        self._known: dict[str, Known] = {}
        self._earlier: dict[str, Known] = {}  # since a guard who comes mostly goes again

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
            far_end = encounter.is_far_end(who)
            if known.idle and not far_end:
                continue
            if (known.may_have_sure_way or far_end) and (sure := work.claim_sure_way(known)):
                found[who.id] = sure
            elif not who.pause:
                rollers.append((who.id, known))
        for key, known in rollers:  # afterwards, so that nobody rolls at what another is just undoing
            if roll := known.own.best or best_rate(work.rolls_for_others(known)):
                found[key] = roll
        return found

    def current(self, encounter: Encounter, who: Character) -> Known:
        """What is known of them, started afresh if their surroundings have changed."""
        known = self._known.get(who.id)
        if known and is_alike(known.who, who) and is_untouched(known.around, encounter, who):
            return known
        around = surroundings(encounter, who)
        known = self._known[who.id] = self._recalled(who.id, around) or Known(who, around)
        known.who = who
        known.around = known.around if is_untouched(known.around, encounter, who) else around
        return known

    def _recalled(self, identifier: str, around: Surroundings) -> Known | None:
        """What was worked out before from surroundings equal to these."""
        latest, earlier = self._known.get(identifier), self._earlier.get(identifier)
        if latest is None or latest.around == around:
            return latest
        self._earlier[identifier] = latest
        return earlier if earlier and earlier.around == around else None

    def ways_for(self, worker: Known, fellow: Known, *, door: bool = False) -> Ways:
        """What the one could do about the other's bonds, or about the other's door."""
        remembered = worker.fellows.get((fellow.who.id, door))
        if remembered is None or remembered[0] is not fellow.around:
            together, wearer = as_encounter(worker.around, fellow.around), fellow.around.cast[0]
            obstacles = _door_of(together, wearer) if door else bonds_of(wearer)
            ways = ways_at(together, worker.around.cast[0], wearer, obstacles)
            remembered = worker.fellows[fellow.who.id, door] = (fellow.around, ways)
        return remembered[1]


def _door_of(encounter: Encounter, who: Character) -> list[Restraint]:
    return [cell.door] if (cell := encounter.shut_cell(who)) else []


def _study(known: Known) -> None:
    """Work out what they could do for themselves, and whether they could help another."""
    alone, who = as_encounter(known.around), known.around.cast[0]
    known.studied, left = True, is_left_alone(alone, who)
    if left and (verbs := escapes_from_holds(alone, who)):
        known.own = ways_out_of_holds(alone, who, verbs)
    elif left:
        known.own, known.could_help = ways_at(alone, who, who, bonds_of(who)), could_help(alone, who)
        known.door = ways_at(alone, who, who, _door_of(alone, who))
    known.idle = known.own == known.door == Ways() and not known.could_help
    known.may_have_sure_way = bool(known.could_help or known.own.sure or known.door.sure)


class _Work:
    """What there is to do at one moment, shared out so that no two undo the same bond."""

    def __init__(self, encounter: Encounter, intentions: Intentions) -> None:
        self._encounter = encounter
        self._intentions = intentions
        self._taken = _being_undone(encounter)
        self._first_few: dict[str | None, list[Known]] = {}  # by cell, of those who lack help
        self._queues: dict[str | None, Iterator[Known]] = {}  # the rest of those

    def claim_sure_way(self, known: Known) -> Intention | None:
        """Their first way that needs no roll, and that nobody has taken."""
        for ways in chain([known.own], self._at_far_end(known), self._for_others(known)):
            for way in ways.sure:
                if (subject := _subject(self._encounter, way.action)) not in self._taken:
                    self._taken.add(subject)
                    self._move_up(self._encounter.characters[way.action.targets[0]].cell)
                    return way
        return None

    def rolls_for_others(self, known: Known) -> Iterator[Intention]:
        """Their best roll for each fellow and at the door, unless another is undoing that."""
        for ways in self._for_others(known):
            if ways.best and _subject(self._encounter, ways.best.action) not in self._taken:
                yield ways.best

    def _at_far_end(self, known: Known) -> Iterator[Ways]:
        """The sure ways at another's tether, where that is all that holds them. It is no favour to anyone."""
        encounter, who = self._encounter, known.who
        if (tethers := held_only_by(encounter, who)) and is_left_alone(encounter, who):
            for wearer, _ in tethers:
                ways = self._intentions.ways_for(known, self._intentions.current(encounter, wearer))
                yield Ways(tuple(way for way in ways.sure if way.action.args["at"] == TETHER))

    def _for_others(self, known: Known) -> Iterator[Ways]:
        if known.could_help:
            yield from self._for_fellows(known, known.who.cell)
        yield known.door
        yield from self._in_other_cells(known)

    def _in_other_cells(self, known: Known) -> Iterator[Ways]:
        """At the door of each cell whose key they hold, and once that is open, for those inside."""
        encounter = self._encounter
        if not (encounter.cells and known.could_help) or encounter.shut_cell(known.who):
            return
        for cell in encounter.cells.values():
            if cell.id == known.who.cell or not holds_key(known.who, cell.door):
                continue
            if cell.open:
                yield from self._for_fellows(known, cell.id)
            elif inside := next(_unguarded(encounter, encounter.occupants(cell)), None):
                yield self._intentions.ways_for(known, self._intentions.current(encounter, inside), door=True)

    def _for_fellows(self, known: Known, cell: str | None) -> Iterator[Ways]:
        if cell not in self._first_few:
            bound = self._encounter.bound_by_cell.get(cell, ())
            each = (
                self._intentions.current(self._encounter, who) for who in _unguarded(self._encounter, bound)
            )
            self._queues[cell] = queue = filter(self._needs_help, each)
            self._first_few[cell] = list(
                islice(queue, max(_MOST_PAIRS // max(len(bound), 1), _FEWEST_FELLOWS))
            )
        for fellow in self._first_few[cell]:
            if fellow.who.id != known.who.id:
                yield self._intentions.ways_for(known, fellow)

    def _move_up(self, cell: str | None) -> None:
        """Let the next in line take the place of any who now have help enough."""
        if few := self._first_few.get(cell):
            self._first_few[cell] = list(
                islice(chain(filter(self._needs_help, few), self._queues[cell]), len(few))
            )

    def _needs_help(self, fellow: Known) -> bool:
        return any((bond.at, bond.gear, fellow.who.id) not in self._taken for bond in bonds_of(fellow.who))


def _unguarded(encounter: Encounter, people: Iterable[Character]) -> Iterator[Character]:
    return (who for who in people if who.role == "captive" and not (who.absent or guards(encounter, who)))


def is_left_alone(encounter: Encounter, who: Character) -> bool:
    """Whether they are a captive who tries, is not caught, and has no guard near and nobody holding them."""
    if not (who.role == "captive" and who.will_try) or CAUGHT in who.states or who.absent:
        return False
    stuck = who.states and len(holds_on(encounter, who)) > len(escapes_from_holds(encounter, who))
    return not stuck and not guards(encounter, who)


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


def _subject(encounter: Encounter, action: Action) -> tuple[Value, ...]:
    """What an attempt is on. All who are behind one door name it through themselves."""
    place, wearer = action.args["at"], encounter.characters[action.targets[0]]
    return place, action.args["gear"], (wearer.cell or "") if place == DOOR else wearer.id


def _being_undone(encounter: Encounter) -> set[tuple[Value, ...]]:
    efforts = (effort for each in encounter.efforts_by_target.values() for _, effort in each)
    return {_subject(encounter, effort.action) for effort in efforts if effort.action.verb == "release"}
