"""Playing one second from a situation, in the order of `core.play.waiting.clock.play_second`."""

from collections.abc import Callable, Sequence
from functools import partial

from core.forecast.engine.branching import Branch, Outcomes
from core.forecast.engine.calendar import Turn
from core.forecast.engine.futures import Future, Second
from core.forecast.engine.parties import Parties
from core.forecast.engine.situations import Dues, Parts, Party, Room, Shape, Situation
from core.forecast.engine.steps import (
    BY_DAWN,
    NOT_YET,
    RUN_OUT,
    StandIns,
    Step,
    WholeChange,
    play_whole,
    whole_scene,
)
from core.model.encounter import Encounter
from core.play.alarms import sound_alarms
from core.play.settling import settle
from core.play.waiting.clock import begin_wait, play_second, run_timers
from core.play.waiting.watches import change_watch
from core.rules.changes.draft import Draft

_SETTLE = Step(partial(settle, everyone=True), kind=settle)
_ANSWER = Step(sound_alarms, kind=None, answers=True)


class Seconds:
    """Plays seconds party by party where it can, and on the whole scene where anything might change."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._parties = parts, Parties(parts)

    def open(self, encounter: Encounter, weight: float, second: Second) -> list[Future]:
        """All that can come of the moment at which time begins to pass."""
        return self._play_whole(None, encounter, begin_wait, weight, second)

    def play(self, situation: Situation, weight: float, second: Second) -> list[Future]:
        """All that can come of a second, up to the point at which captives decide what to start."""
        (shape, dues), now = situation, second.now
        due = [place for place, own in enumerate(dues) if now.clock in own]
        routine = all(shape.people[place].is_routine(dues[place], now.clock) for place in due)
        if now.has_event or now.clock == shape.chosen_moment or not routine:
            step = partial(play_second, on_schedule=True)
            return self._play_whole(shape, whole_scene(situation, now.clock), step, weight, second)
        futures = [Future(situation, weight)]
        for party in dict.fromkeys([shape.parties[place] for place in due]):
            ended = _stand_ins(dues, party, now.clock, RUN_OUT)
            futures = self._parties.play(futures, party, Step(run_timers, run_timers, ended), second)
        futures = [
            each for future in futures for each in self._feel_doors(future, shape, shape.rooms, second)
        ]
        if now.turn:
            futures = self._turn_the_rota(futures, shape, now.turn, second)
        return [
            each
            for future in futures
            for each in (self._hear_alarms if future.alarms else self._let_them_run)(future, shape, second)
        ]

    def _let_them_run(self, future: Future, shape: Shape, second: Second) -> list[Future]:
        futures = [future]
        runners = [place for place in shape.setting.captives if future.people[place].asked]
        for party in dict.fromkeys([shape.parties[place] for place in runners]):
            futures = self._parties.play(futures, party, _ANSWER, second)
        return futures

    def _feel_doors(
        self, future: Future, shape: Shape, before: tuple[Room, ...], second: Second
    ) -> list[Future]:
        """Let a door that one party has opened or shut bear on all the others behind it."""
        futures = [future]
        if tuple(future.rooms) != before:
            changed = {place for place, room in enumerate(future.rooms) if room is not before[place]}
            for party in dict.fromkeys(shape.parties.values()):
                if not changed.isdisjoint(party.rooms):
                    futures = self._parties.play(futures, party, _SETTLE, second)
        return futures

    def _turn_the_rota(self, futures: list[Future], shape: Shape, turn: Turn, second: Second) -> list[Future]:
        for future in futures:  # so that each party finds the same watch, whichever is played first
            future.setting = self._parts.turned(future.setting, turn.on_watch, future.people, future.rooms)
        step = Step(
            partial(change_watch, ended=turn.ended, begun=turn.begun, on_watch=turn.on_watch, dawn=turn.dawn),
            turn,
        )
        for party in dict.fromkeys(shape.parties.values()):
            futures = self._parties.play(futures, party, step, second)
        return futures

    def _hear_alarms(self, future: Future, shape: Shape, second: Second) -> list[Future]:
        alarms, futures = future.alarms, [future]
        watchers = frozenset([alarm.watcher for alarm in alarms])
        rooms = frozenset([shape.setting.room_places[cell] for alarm in alarms for cell in alarm.cells])
        at_work = {shape.setting.places[key]: False for alarm in alarms for key in alarm.about}
        at_work |= {shape.setting.places[alarm.about[0]]: True for alarm in alarms if alarm.at_work}
        dues = tuple(future.dues)
        found = tuple(future.rooms)  # every party is found behind the doors as they were

        def hear(draft: Draft) -> None:
            draft.alarms += alarms
            sound_alarms(draft)

        for party in dict.fromkeys(shape.parties.values()):
            kind = (watchers, rooms.intersection(party.rooms), *map(at_work.get, party.people))
            step = Step(hear, kind, _stand_ins(dues, party, second.now.dawn, BY_DAWN), found, answers=True)
            futures = self._parties.play(futures, party, step, second)
        return [each for heard in futures for each in self._feel_doors(heard, shape, found, second)]

    def _play_whole(
        self,
        before: Shape | None,
        scene: Encounter,
        step: Callable[[Draft], None],
        weight: float,
        second: Second,
    ) -> list[Future]:
        def play(script: Sequence[int]) -> tuple[Branch, WholeChange]:
            second.pulse()
            return play_whole(self._parts, before, scene, step, script)

        results = Outcomes[WholeChange]().follow(weight, second.split, play)
        return [Future(change.situation, share, change.succeeded) for change, share in results]


def _stand_ins(dues: Dues, party: Party, moment: int, stand_in: int) -> StandIns:
    """What stands for each of a party's deadlines, where a step asks only if it falls by this moment."""
    return tuple(
        [tuple([stand_in if due <= moment else NOT_YET for due in dues[place]]) for place in party.people]
    )
