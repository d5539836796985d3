"""What an encounter can come to, in parts that are shared and that compare by identity.

A situation is a shape and its deadlines. A shape has a setting, and each character and cell with no times on
them. So all the situations that differ only in when things fall due are played alike.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from core.forecast.engine.calendar import Calendar
from core.model.cells import Cell
from core.model.encounter import Character, Encounter, Prompt, Watch
from core.model.record import Record
from core.model.timers import Effort, GearWait, Pause, RetryWait, StateTimer, Timer
from core.rules.guarding import LYING_LOW
from core.rules.references import references

_MOST_SHAPES = 20_000
Dues = tuple[tuple[int, ...], ...]  # for each character, the deadline of each timer


class Person:
    """A character whose timers have no times, and what has become of them so far."""

    def __init__(
        self, scene: Encounter, who: Character, *, free: bool, caught: bool, asked: Prompt | None
    ) -> None:
        self.asked = asked  # the question of their running, which is open until the second ends
        self.who, self.free, self.caught = who, free, caught
        self.present, self.cell = not who.absent, who.cell
        self.refers_to = [key for key in references(scene, who) if key != who.id]
        named = map(scene.find, references(scene, replace(who, timers=(), breaches=())))
        self.tied = any(other is None or other.role == "captive" for other in named)
        self._eventful = [
            n for n, timer in enumerate(who.timers) if who.role != "captive" or not _is_routine(timer)
        ]
        self.moment = math.inf if who.chosen_moment is None else who.chosen_moment

    def is_routine(self, dues: Sequence[int], clock: int) -> bool:
        """Whether those of their timers that fall due now can change nobody outside their party."""
        return not self._eventful or all(dues[number] != clock for number in self._eventful)


def _is_routine(timer: Timer) -> bool:
    lying_low = isinstance(timer, StateTimer) and timer.state == LYING_LOW
    return lying_low or isinstance(timer, Effort | Pause | RetryWait | GearWait)


class Room:
    """A cell as it stands."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class Setting:
    """All of a situation but its captives and cells: the rules, the rota, and the rest of the cast."""

    def __init__(
        self, stage: Encounter, people: Sequence[Person], rooms: Sequence[Room], removed: frozenset[str]
    ) -> None:
        self.removed = removed  # those who got away, and whom an event has since taken out of the cast
        self.calendar = Calendar(stage)
        self.stage = stage  # its cast are those who are not captives
        self.places = {person.who.id: place for place, person in enumerate(people)}
        self.room_places = {room.cell.id: place for place, room in enumerate(rooms)}
        self.captives = tuple(place for place, person in enumerate(people) if person.who.role == "captive")
        self.others = tuple(place for place, person in enumerate(people) if person.who.role != "captive")
        named = {key for place in self.others for key in people[place].refers_to}
        named.update(watch.who for watch in stage.watches)
        # Whether a captive's lot can change someone who bears on all the captives.
        self.entangled = not named <= stage.characters.keys()
        self.apart, self.fellows_named = cache(self._apart), cache(self._fellows_named)

    def _apart(self, cells: tuple[str | None, ...]) -> Mapping[int, "Party"]:
        """Each captive alone with their cell, given everyone's cell by place."""
        rooms = [(self.room_places[cell],) if cell in self.room_places else () for cell in cells]
        return {place: Party((place,), rooms[place]) for place in self.captives}

    def _fellows_named(self, person: Person) -> tuple[int, ...]:
        """The places of the other captives whom a captive's record names."""
        named = (key for key in person.refers_to if key in self.places and key not in self.stage.characters)
        return tuple(map(self.places.__getitem__, named))


class Party(NamedTuple):
    """Captives who are joined by a tether, a key or their work, and the cells that they are in."""

    people: tuple[int, ...]
    rooms: tuple[int, ...]


class Shape:
    """A situation, but for its deadlines."""

    def __init__(self, setting: Setting, people: tuple[Person, ...], rooms: tuple[Room, ...]) -> None:
        self.setting, self.people, self.rooms = setting, people, rooms

    @cached_property
    def got_away(self) -> frozenset[str]:
        return self.setting.removed.union([person.who.id for person in self.people if person.free])

    @cached_property
    def chosen_moment(self) -> float:
        """The first moment that the GM has set for a captive to try. Never is infinite."""
        return min([person.moment for person in self.people], default=math.inf)

    @cached_property
    def parties(self) -> Mapping[int, Party]:
        """The connected parts of the scene, by the place of each captive."""
        setting = self.setting
        keys = (room.cell.door.key for room in self.rooms)
        if setting.entangled or any(key and key not in setting.stage.characters for key in keys):
            return dict.fromkeys(setting.captives, Party(setting.captives, tuple(range(len(self.rooms)))))
        people = self.people
        parties = dict(setting.apart(tuple([person.cell for person in people])))
        for place in setting.captives:
            if people[place].refers_to and (named := setting.fellows_named(people[place])):
                joined = _joined(parties[place], *map(parties.__getitem__, named))
                parties.update(dict.fromkeys(joined.people, joined))
        return parties


@lru_cache(maxsize=4096)
def _joined(*parties: Party) -> Party:
    people, rooms = ({place for places in each for place in places} for each in zip(*parties, strict=True))
    return Party(tuple(sorted(people)), tuple(sorted(rooms)))


class Situation(NamedTuple):
    """One thing that an encounter can come to."""

    shape: Shape
    dues: Dues


class Parts:
    """Hands out one object for all parts that are equal."""

    def __init__(self) -> None:
        self._people: dict[tuple[bytes, bool, bool, str | None], Person] = {}
        self._rooms: dict[bytes, Room] = {}
        self._settings: dict[tuple[object, ...], Setting] = {}
        self._turned: dict[tuple[Setting, tuple[Watch, ...]], Setting] = {}
        self._shapes: dict[tuple[Setting, tuple[Person, ...], tuple[Room, ...]], Shape] = {}

    def person(
        self, scene: Encounter, who: Character, *, free: bool, caught: bool, asked: Prompt | None = None
    ) -> Person:
        who = _timeless(who)
        key = (_encoded(who), free, caught and not free, asked.text if asked else None)
        if key not in self._people:
            self._people[key] = Person(scene, who, free=free, caught=key[2], asked=asked)
        return self._people[key]

    def room(self, cell: Cell) -> Room:
        return self._rooms.setdefault(_encoded(cell), Room(cell))

    def setting(
        self, scene: Encounter, people: Sequence[Person], rooms: Sequence[Room], removed: frozenset[str]
    ) -> Setting:
        """The setting of a scene whose whole cast and cells are these."""
        others = {person.who.id: person.who for person in people if person.who.role != "captive"}
        stage = replace(scene, characters=others, cells={}, prompts=(), log=(), clock=0, seed=0)
        key = (
            _encoded(stage),
            *(person.who.id for person in people),
            removed,
            *(room.cell.id for room in rooms),
        )
        if key not in self._settings:
            self._settings[key] = Setting(stage, people, rooms, removed)
        return self._settings[key]

    def turned(
        self, setting: Setting, on_watch: tuple[Watch, ...], people: Sequence[Person], rooms: Sequence[Room]
    ) -> Setting:
        """The setting with these watches under way."""
        if (turned := self._turned.get((setting, on_watch))) is None:
            stage = replace(setting.stage, on_watch=on_watch)
            turned = self._turned[setting, on_watch] = self.setting(stage, people, rooms, setting.removed)
        return turned

    def shape(self, setting: Setting, people: Sequence[Person], rooms: Sequence[Room]) -> Shape:
        key = (setting, tuple(people), tuple(rooms))
        if (shape := self._shapes.get(key)) is None:
            if len(self._shapes) > _MOST_SHAPES:  # this only keeps some equal situations from being merged
                self._shapes.clear()
            shape = self._shapes[key] = Shape(*key)
        return shape


def _encoded(record: Record) -> bytes:
    return msgspec.msgpack.encode(record, order="sorted")


def _timeless(who: Character) -> Character:
    timers = tuple([replace(timer, began=0, due=0) for timer in who.timers])
    return replace(who, timers=timers, stealth_total=0, draws={}, streak=None)


def with_dues(who: Character, dues: Sequence[int]) -> Character:
    """A character of a shape, with these deadlines on their timers."""
    if not dues:
        return who
    return replace(who, timers=tuple([replace(t, due=due) for t, due in zip(who.timers, dues, strict=True)]))
