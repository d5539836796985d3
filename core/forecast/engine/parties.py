"""Playing a step on each party by itself.

A large scene seldom meets the same situation twice, but each small party in it meets the same steps again and
again. So a step is played once for each way that a party's dice fall, and is remembered.
"""

from collections.abc import Hashable, Sequence
from functools import partial

from core.forecast.engine.branching import Branch, Outcomes
from core.forecast.engine.futures import Future, Second
from core.forecast.engine.situations import Parts, Party, Shape
from core.forecast.engine.steps import PartyChange, Step, play_party


class Parties:
    """Plays steps on parties, and remembers what each came to."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._known: dict[Hashable, Outcomes[PartyChange]] = {}

    def play(self, futures: list[Future], party: Party, step: Step, second: Second) -> list[Future]:
        """All that a step on one party can make of these futures."""
        after = []
        for future in futures:
            people, rooms = future.people, step.rooms or future.rooms
            key = (
                step.kind,
                step.dues,
                future.setting,
                *map(people.__getitem__, party.people),
                *map(rooms.__getitem__, party.rooms),
            )
            if (outcomes := self._known.get(key)) is None:
                outcomes = self._known[key] = Outcomes()
            if outcomes.result is not None:
                future.take(outcomes.result, second.now)
                after.append(future)
                continue
            play = partial(self._play_afresh, future, party, step, second)
            results = outcomes.follow(future.weight, second.split, play)
            for change, weight in results:
                after.append(future.fork(weight) if len(results) > 1 else future)
                after[-1].take(change, second.now)
        return after

    def _play_afresh(
        self, future: Future, party: Party, step: Step, second: Second, script: Sequence[int]
    ) -> tuple[Branch, PartyChange]:
        second.pulse()
        shape = Shape(future.setting, tuple(future.people), tuple(step.rooms or future.rooms))
        return play_party(self._parts, shape, party, step, script)
