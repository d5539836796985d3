"""Who starts what, when captives are left alone.

They take their best route past all that keeps them. One who has no such route, or whom nothing keeps, helps
the others. One whom nothing keeps then has a last try at their hands, and runs. Under a sentry they go one at
a time, and only when no better moment is coming and the odds are fair.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from core.model.record import Record
from core.model.restraints import DOOR
from core.model.times import DAY, MINUTE
from core.play.getaway.captives import Captive, Crowd, crowds_of
from core.play.getaway.routes import Prospects
from core.play.getaway.timetable import Timetable
from core.play.getaway.ways import Way

FAIR_ODDS = 0.1  # the least chance of getting away unseen, for which a captive will risk a sentry
HEAD_START = 2 * MINUTE  # before a new watch, in which those who can run start nothing else


class Hesitation(Record, frozen=True, kw_only=True):
    """Why a captive starts nothing under a sentry."""

    chance: float  # of their whole route working unseen
    until: int | None = None  # the better moment that they wait for. With none, they do not dare


class Decision(Record, frozen=True):
    """What captives would do as soon as time passes, by id."""

    starts: dict[str, Way]
    hesitates: dict[str, Hesitation]


def decide(captives: Sequence[Captive], timetable: Timetable, clock: int) -> Decision:
    """Return what each of these captives does now. Time is read in whole minutes."""
    if not any(captive.ready for captive in captives):
        return Decision({}, {})
    work = _Work(captives, timetable, clock + -clock % MINUTE, clock)
    work.share_out()
    return Decision(work.starts, work.hesitates)


class _Work:
    """What there is to do at one moment, shared out so that no two set to work on the same thing."""

    def __init__(self, captives: Sequence[Captive], timetable: Timetable, minute: int, clock: int) -> None:
        self.starts: dict[str, Way] = {}
        self.hesitates: dict[str, Hesitation] = {}
        self._captives, self._timetable, self._minute, self._clock = captives, timetable, minute, clock
        busy = [captive for captive in captives if captive.working_on]
        self._taken = {captive.working_on: captive.cannot_fail for captive in busy}
        self._occupied_sentries = {sentry for captive in busy for sentry in captive.sentries}
        self._aiding = {aide for captive in busy for aide in captive.aides}
        self._standing_by: set[str] = set()  # they will try a fellow's bond if whoever is at it now fails
        self._reachable: dict[object, list[Crowd]] = {}

    def share_out(self) -> None:
        ready = [captive for captive in self._captives if captive.ready and captive.id not in self._aiding]
        self._under_sentries([captive for captive in ready if captive.sentries])
        self._unwatched([captive for captive in ready if not captive.sentries])

    def _start(self, captive: Captive, way: Way | None) -> bool:
        """Set a captive to work, unless there is no way or another is at that already."""
        if way is None or way.subject in self._taken:
            return False
        self.starts[captive.id], self._taken[way.subject] = way, way.check is None
        return True

    # When they work.

    def _under_sentries(self, captives: Sequence[Captive]) -> None:
        chances = {captive: self._chance_unseen(captive) for captive in captives}
        for captive in sorted(captives, key=chances.__getitem__, reverse=True):
            if self._dares(captive, chances[captive]) and self._occupied_sentries.isdisjoint(
                captive.sentries
            ):
                way = self._next_step(captive) or self._parting(captive)
                if self._start(captive, way):
                    self._occupied_sentries |= captive.sentries

    def _chance_unseen(self, captive: Captive) -> float:
        if captive.paused and captive.route.steps and not captive.step:
            return 0.0
        left = self._timetable.stretch(captive.watches, self._clock).ends - self._minute
        left = min(left, DAY)  # nobody counts on tomorrow's try
        return round(captive.unseen * captive.route.chance_within(left), 9)

    def _dares(self, captive: Captive, chance: float) -> bool:
        if captive.desperate or captive.past_sentries:
            return True
        better = self._timetable.stretch(captive.watches, self._clock).better
        if better is None and chance >= FAIR_ODDS:
            return True
        self.hesitates[captive.id] = Hesitation(chance=chance, until=better)
        return False

    def _unwatched(self, captives: Sequence[Captive]) -> None:
        """What needs no roll is shared out first, so that nobody rolls at what another can simply undo."""
        wishes: list[tuple[Captive, Way]] = []
        for captive in sorted(captives, key=lambda each: each.has_a_sure_step, reverse=True):
            way = self._next_step(captive)
            if way and (way.check or not self._start(captive, way)):
                wishes.append((captive, way))
        wishes.sort(key=lambda wish: wish[1].merit, reverse=True)
        rollers = [
            captive for captive, way in wishes if self._start(captive, way) or self._start_another(captive)
        ]
        idle = [captive for captive in captives if captive.id not in self.starts]
        self._lend_aid(rollers, idle)
        for captive in idle:
            if captive.prospects.is_free and captive.id not in self.starts and captive.id not in self._aiding:
                self._start(captive, self._parting(captive))

    def _start_another(self, captive: Captive) -> bool:
        """Find other work for a captive whose first choice another has taken."""
        return captive.helps and self._start(captive, self._next_step(captive))

    # What they work on.

    def _next_step(self, captive: Captive) -> Way | None:
        """Return a captive's own step if it needs no roll, or else help for a fellow, or else their roll."""
        own = captive.step
        # One who has only part of a route sits still, unless there is company who may do the rest.
        if own and not (captive.route.whole or not captive.runs or len(self._by_cell[captive.cell]) > 1):
            own = None
        if not captive.helps or (own and own.check is None and own.subject not in self._taken):
            return own
        return self._help(captive) or own

    @cached_property
    def _by_cell(self) -> dict[str | None, list[Captive]]:
        by_cell = defaultdict(list)
        for captive in self._captives:
            by_cell[captive.cell].append(captive)
        return by_cell

    @cached_property
    def _known_cells(self) -> set[str | None]:
        return {None, *[captive.cell for captive in self._captives if not captive.hidden]}

    def _help(self, captive: Captive) -> Way | None:
        """Return what a captive can simply undo for a fellow, or else the captive's best roll for one."""
        best = None
        for crowd in self._within_reach(captive):
            for way in captive.ways_for(crowd):
                could_be_best = way.check is None or best is None or way.promise > best.promise
                if could_be_best and (aimed := self._for_the_first_unhelped(captive, way, crowd)):
                    if way.check is None:
                        return aimed
                    best = aimed
        return best

    def _for_the_first_unhelped(self, captive: Captive, way: Way, crowd: Crowd) -> Way | None:
        if not self._has_time_for(captive, way):
            return None
        place = way.subject[1]
        for fellow in crowd.captives:
            if fellow is not captive:
                cannot_fail = self._taken.get(way.subject if place == DOOR else (fellow.id, place))
                if cannot_fail is None:
                    return fellow.as_target_of(way)
                if not cannot_fail:
                    self._standing_by.add(captive.id)
        return None

    def _within_reach(self, captive: Captive) -> list[Crowd]:
        """The fellows who need help. One who is out goes on to known cells, but not past another sentry."""
        roams = not captive.shut_in
        post = (None if roams and captive.cell in self._known_cells else captive.cell, captive.sentries)
        if post not in self._reachable:
            fellows = self._by_cell[captive.cell]
            if roams:
                cells = self._known_cells | {captive.cell}
                fellows = [each for each in self._captives if each.cell in cells]
            needy = [each for each in fellows if each.needs_help and each.sentries <= captive.sentries]
            self._reachable[post] = crowds_of(needy, from_outside=roams)
        return self._reachable[post]

    def _has_time_for(self, captive: Captive, way: Way) -> bool:
        """Whether this would leave one who could run now the time to be gone before the next watch."""
        if not (captive.watches and captive.runs and captive.prospects.is_free):
            return True
        next_watch = self._timetable.stretch(captive.watches, self._clock).next_watch
        return self._minute + way.takes + HEAD_START <= next_watch

    def _parting(self, captive: Captive) -> Way | None:
        """Return the last try at their hands, or the run, of one whom nothing keeps."""
        if not (captive.runs and captive.prospects.is_free) or captive.id in self._standing_by:
            return None
        if (captive.id, "hands") in self._taken:  # a fellow is freeing them
            return None
        last_try = captive.last_try
        return last_try if last_try and self._has_time_for(captive, last_try) else captive.prospects.running

    # Aid.

    def _lend_aid(self, rollers: Sequence[Captive], idle: Sequence[Captive]) -> None:
        """The idle aid the rolls that are beginning, and then join in any that none could make alone."""
        aides = [
            each
            for each in idle
            if each.prospects.could_help and not (each.paused and each.prospects.is_free)
        ]
        for captive in rollers if aides else ():
            self.starts[captive.id] = self._with_aid(captive, self.starts[captive.id], aides)
        long_shots = [
            (each, way) for each in idle if aides and not each.paused for way in each.prospects.long_shots
        ]
        for captive, way in sorted(long_shots, key=lambda each: _shortfall(each[1])):
            if not (way.subject in self._taken or captive.id in self._aiding or captive.id in self.starts):
                aided = self._with_aid(captive, way, aides)
                if aided.is_open:
                    self._start(captive, aided)
                else:
                    self._taken[way.subject] = False  # nobody weaker would do better

    @cached_property
    def _prospects(self) -> dict[str, Prospects]:
        return {captive.id: captive.prospects for captive in self._captives}

    def _with_aid(self, captive: Captive, way: Way, aides: Sequence[Captive]) -> Way:
        """Return the way with as many helpers as add to it. They are then no longer idle."""
        wearer = self._prospects[way.action.targets[0]]
        best, helpers = way, tuple[Prospects, ...]()
        for aide in aides:
            if best.odds == 1:
                break
            if aide is captive or aide.id in self._aiding or aide.id in self.starts:
                continue
            if not (self._has_time_for(aide, way) and _is_allowed(captive, way, wearer, aide)):
                continue
            aided = captive.prospects.aided(way, wearer, (*helpers, aide.prospects))
            if aided.objection or aided.check == best.check:
                break
            best, helpers = aided, (*helpers, aide.prospects)
        if best.odds <= way.odds:
            return way
        self._aiding.update(helper.who.id for helper in helpers)
        return best


def _is_allowed(captive: Captive, way: Way, wearer: Prospects, aide: Captive) -> bool:
    near = aide.cell == captive.cell or not (aide.shut_in or captive.shut_in)
    return near and aide.prospects.may_aid(way, captive.prospects, wearer)


def _shortfall(way: Way) -> int:
    return (way.check.target or 0) - way.check.modifier if way.check else 0
