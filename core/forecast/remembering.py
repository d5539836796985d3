"""Captives' intentions, for one who keeps going back to situations that were met before."""

import msgspec

from core.model.encounter import Character, Encounter
from core.play.automatic import Intentions, Known, Ways
from core.rules.surroundings import surroundings


class LastingIntentions(Intentions):
    """Remembers all the surroundings that each captive has been in, where play needs only the latest."""

    def __init__(self) -> None:
        super().__init__()
        self._met: dict[bytes, Known] = {}
        self._pairs: dict[tuple[int, int], Ways] = {}  # by the identity of two of those

    def current(self, encounter: Encounter, who: Character) -> Known:
        around = surroundings(encounter, who)
        key = msgspec.msgpack.encode(around)
        if key not in self._met:
            self._met[key] = Known(who, around)
        return self._met[key]

    def ways_for(self, worker: Known, fellow: Known) -> Ways:
        pair = id(worker), id(fellow)
        if pair not in self._pairs:
            self._pairs[pair] = super().ways_for(worker, fellow)
        return self._pairs[pair]
