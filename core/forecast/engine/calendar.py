"""What the rota and the events do in one second."""

import math

from core.model.encounter import Encounter, Watch
from core.model.record import Record
from core.model.times import MINUTE
from core.rules import rota
from core.rules.pace import next_dawn


class Turn(Record, frozen=True, cache_hash=True):
    """A turn of the rota."""

    ended: tuple[Watch, ...]
    begun: tuple[Watch, ...]
    on_watch: tuple[Watch, ...]


class Now:
    """One second of a setting's calendar."""

    def __init__(self, stage: Encounter, clock: int, *, chosen: bool) -> None:
        """`chosen` says that some captive's chosen moment has come."""
        self.clock = clock
        ended, begun = rota.turning(stage.watches, clock)
        self.turn = Turn(ended, begun, rota.under_way(stage.watches, clock)) if ended or begun else None
        commands = [event for event in stage.events if event.do]
        self.eventful = chosen or any(rota.next_firing(event, clock - 1) == clock for event in commands)
        next_turn = rota.next_turn(stage.watches, clock)
        coming = (next_turn, *(rota.next_firing(event, clock) for event in commands))
        self.next_scheduled = min((moment for moment in coming if moment is not None), default=math.inf)
        self.dawn = max(next_dawn(stage, clock), clock + 1)
        # Equal for all the seconds in which the same captives would decide the same.
        self.minute = (-(-clock // MINUTE), next_turn, next_dawn(stage, clock + 1)) if stage.watches else None
