"""Captives' intentions, for one who keeps going back to situations that were met before."""

import msgspec

from core.model.encounter import Character, Encounter
from core.play.automatic import Intentions, Ways, _Known
from core.rules.surroundings import surroundings


class LastingIntentions(Intentions):
    """Remembers all the surroundings that each captive has been in, where play needs only the latest."""

    def __init__(self) -> None:
        super().__init__()
        self._met: dict[bytes, _Known] = {}
        self._pairs: dict[tuple[int, int], Ways] = {}  # by the identity of two of those

    def _current(self, encounter: Encounter, who: Character) -> _Known:
        around = surroundings(encounter, who)
        key = msgspec.msgpack.encode(around)
        if key not in self._met:
            self._met[key] = _Known(who, around)
        return self._met[key]

    def _ways_for(self, worker: _Known, fellow: _Known) -> Ways:  # type: ignore[override]
        pair = id(worker), id(fellow)
        if pair not in self._pairs:
            self._pairs[pair] = super()._ways_for(worker, fellow)
        return self._pairs[pair]
