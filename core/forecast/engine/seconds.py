"""Playing one second from a situation, in the order of `core.play.waiting.clock.pass_time`.

A large scene seldom meets the same situation twice, but each small party in it meets the same steps again and
again. So a step is played on each party by itself, once for each way that its dice fall, and is remembered.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from core.forecast.engine.branching import Branch, Outcomes, Split
from core.forecast.engine.calendar import Now
from core.forecast.engine.situations import Parts, Party, Person, Room, Setting, Shape, Situation
from core.forecast.engine.steps import PartyChange, Success, party_scene, play_party, play_whole, whole_scene
from core.model.encounter import Encounter, Watch
from core.play.alarms import sound_alarms
from core.play.getaway.captives import Captive
from core.play.getaway.intentions import at_work
from core.play.getaway.policy import Decision, decide
from core.play.getaway.routes import ProspectsMemo
from core.play.settling import settle
from core.play.waiting.clock import begin_wait, play_second, run_timers
from core.play.waiting.watches import change_watch
from core.rules.changes.draft import Alarm, Draft


class Start(NamedTuple):
    """What the captives of one shape decide at one time, and the shape that they then have."""

    captives: Sequence[Captive]
    decision: Decision
    shape: Shape
    efforts: Sequence[tuple[int, int]]  # the place of each who starts, and how long it takes


class Future:
    """One way that the present second is going, with its share of the chance."""

    __slots__ = ("alarms", "dues", "people", "rooms", "setting", "succeeded", "weight")

    def __init__(self, situation: Situation, weight: float, succeeded: tuple[Success, ...] = ()) -> None:
        shape, self.dues = situation.shape, list(situation.dues)
        self.setting, self.people, self.rooms = shape.setting, list(shape.people), list(shape.rooms)
        self.weight, self.succeeded = weight, succeeded
        self.alarms: tuple[Alarm, ...] = ()

    def fork(self, weight: float) -> "Future":
        other = object.__new__(Future)
        other.setting, other.people, other.rooms = self.setting, self.people[:], self.rooms[:]
        other.dues, other.alarms, other.succeeded, other.weight = (
            self.dues[:],
            self.alarms,
            self.succeeded,
            weight,
        )
        return other


class Seconds:
    """Plays seconds, and remembers all that it has played. It is for one thread at a time."""

    def __init__(self) -> None:
        self.parts = Parts()
        self.pulse: Callable[[], None] = lambda: None  # called before any slow work
        self._prospects = ProspectsMemo()
        self._changes: dict[object, Outcomes[PartyChange]] = {}
        self._captives: dict[object, Captive] = {}
        self._turned: dict[tuple[Setting, tuple[Watch, ...]], Setting] = {}

    def open(self, encounter: Encounter, weight: float, split: Split) -> list[Future]:
        """All that can come of the moment at which time begins to pass."""
        return self._whole((), encounter, begin_wait, weight, split)

    def play(self, situation: Situation, weight: float, now: Now, split: Split) -> list[Future]:
        """All that can come of a second, up to the point at which captives decide what to start."""
        shape, clock = situation.shape, now.clock
        due = [place for place, own in enumerate(situation.dues) if clock in own]
        if now.eventful or not all(
            _is_routine(shape.people[place], situation.dues[place], clock) for place in due
        ):
            step = partial(play_second, on_schedule=True)
            return self._whole(shape.people, whole_scene(situation, clock), step, weight, split)
        futures = [Future(situation, weight)]
        for party in dict.fromkeys([shape.parties[place] for place in due]):
            run_out = tuple(
                [tuple([each == clock for each in situation.dues[place]]) for place in party.people]
            )
            futures = self._each(futures, party, shape.rooms, run_out, run_timers, now, split, run_out)
        if due and shape.setting.stayers:  # a door that another party has opened may leave them loose
            for party in dict.fromkeys(shape.parties[place] for place in shape.setting.stayers):
                futures = self._each(futures, party, None, settle, settle, now, split)
        if now.turn:
            futures = self._turn(futures, shape, now, split)
        return [heard for future in futures for heard in self._hear_alarms(future, shape, now, split)]

    def _turn(self, futures: list[Future], shape: Shape, now: Now, split: Split) -> list[Future]:
        assert now.turn
        step = partial(change_watch, ended=now.turn.ended, begun=now.turn.begun, on_watch=now.turn.on_watch)
        for future in futures:  # so that each party finds the same watch, whichever is played first
            key = (future.setting, now.turn.on_watch)
            if key not in self._turned:
                stage = replace(future.setting.stage, on_watch=now.turn.on_watch)
                self._turned[key] = self.parts.setting(stage, future.people, future.rooms)
            future.setting = self._turned[key]
        for party in dict.fromkeys(shape.parties.values()):
            futures = self._each(futures, party, None, now.turn, step, now, split)
        return futures

    def _hear_alarms(self, future: Future, shape: Shape, now: Now, split: Split) -> list[Future]:
        alarms, futures = future.alarms, [future]
        if not alarms:
            return futures
        watchers = frozenset([alarm.watcher for alarm in alarms])
        cells = frozenset([cell for alarm in alarms for cell in alarm.cells])
        noticed = {shape.setting.places[key]: False for alarm in alarms for key in alarm.about}
        noticed |= {shape.setting.places[alarm.about[0]]: True for alarm in alarms if alarm.at_work}
        found = tuple(future.rooms)  # every party is found behind the doors as they were

        def step(draft: Draft) -> None:
            draft.alarms += alarms
            sound_alarms(draft)

        for party in dict.fromkeys(shape.parties.values()):
            kind = (watchers, cells, *map(noticed.get, party.people))
            futures = self._each(futures, party, found, kind, step, now, split)
        return futures

    def _each(
        self,
        futures: list[Future],
        party: Party,
        rooms: Sequence[Room] | None,
        kind: Hashable,
        step: Callable[[Draft], None],
        now: Now,
        split: Split,
        run_out: Sequence[Sequence[bool]] = (),
    ) -> list[Future]:
        """Play a step on one party in each future. Steps of one `kind` do the same to the same party."""
        after = []
        for future in futures:
            seen = future.rooms if rooms is None else rooms
            key = (
                kind,
                future.setting,
                *map(future.people.__getitem__, party.people),
                *map(seen.__getitem__, party.rooms),
            )
            if (outcomes := self._changes.get(key)) is None:
                outcomes = self._changes[key] = Outcomes()
            if outcomes.result is not None:
                after.append(_changed(future, outcomes.result, now))
                continue
            play = partial(self._play_party, future, seen, party, run_out, step)
            results = outcomes.follow(future.weight, split, play)
            after += [_changed(future.fork(weight), change, now) for change, weight in results]
        return after

    def _play_party(
        self,
        future: Future,
        rooms: Sequence[Room],
        party: Party,
        run_out: Sequence[Sequence[bool]],
        step: Callable[[Draft], None],
        script: Sequence[int],
    ) -> tuple[Branch, PartyChange]:
        self.pulse()
        shape = Shape(future.setting, tuple(future.people), tuple(rooms))
        return play_party(self.parts, shape, party_scene(shape, party, run_out), step, script)

    def _whole(
        self,
        people: Sequence[Person],
        scene: Encounter,
        step: Callable[[Draft], None],
        weight: float,
        split: Split,
    ) -> list[Future]:
        def play(script: Sequence[int]) -> tuple[Branch, tuple[Situation, tuple[Success, ...]]]:
            self.pulse()
            return play_whole(self.parts, people, scene, step, script)

        results = Outcomes[tuple[Situation, tuple[Success, ...]]]().follow(weight, split, play)
        return [Future(situation, share, succeeded) for (situation, succeeded), share in results]

    # Starting attempts.

    def start(self, shape: Shape, now: Now) -> Start:
        """Who starts what, at the end of this second."""
        known: Start | None = shape.starts.get(now.minute)
        if known is None:
            known = shape.starts[now.minute] = self._start(shape, now.clock)
        return known

    def _start(self, shape: Shape, clock: int) -> Start:
        captives = self._weigh(shape)
        decision = decide(captives, shape.setting.timetable, clock)
        people, efforts = list(shape.people), []
        for key, way in decision.starts.items():
            person = people[place := shape.setting.places[key]]
            if way not in person.at_work:
                who = at_work(person.who, way, 0)
                person.at_work[way] = self.parts.person(
                    shape.setting.stage, who, free=person.free, caught=person.caught
                )
            people[place] = person.at_work[way]
            efforts.append((place, way.takes))
        return Start(captives, decision, self.parts.shape(shape.setting, people, shape.rooms), efforts)

    def _weigh(self, shape: Shape) -> list[Captive]:
        """The captives who are there, as the policy weighs them."""
        setting, people, rooms, found = shape.setting, shape.people, shape.rooms, []
        # One captive bears on what another can do only by a tether, a hold or the like, and few scenes have any.
        tied = setting.entangled or True in [person.tied for person in people]
        for place in setting.captives:
            if (person := people[place]).present:
                room = rooms[setting.room_places[person.cell]] if person.cell else None
                others = tuple(map(people.__getitem__, shape.parties[place].people)) if tied else ()
                key = (person, room, setting, others)
                if (captive := self._captives.get(key)) is None:
                    self.pulse()
                    scene = party_scene(shape, shape.parties[place])
                    captive = self._captives[key] = Captive(
                        scene, scene.characters[person.who.id], self._prospects
                    )
                found.append(captive)
        return found


def _is_routine(person: Person, dues: Sequence[int], clock: int) -> bool:
    return all(routine or due != clock for routine, due in zip(person.routine, dues, strict=True))


def _changed(future: Future, change: PartyChange, now: Now) -> Future:
    future.setting = change.setting
    for place, person, deadlines in change.people:
        old = future.dues[place]
        future.people[place] = person
        future.dues[place] = tuple(
            [
                old[kept] if kept is not None else now.dawn if after is None else now.clock + after
                for kept, after in deadlines
            ]
        )
    for place, room in change.rooms:
        future.rooms[place] = room
    future.alarms += change.alarms
    future.succeeded += change.succeeded
    return future
