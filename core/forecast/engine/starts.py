"""Asking the policy who starts what in each shape, and remembering its answers."""

from collections.abc import Hashable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.forecast.engine.futures import Second
from core.forecast.engine.situations import Parts, Person, Setting, Shape
from core.forecast.engine.steps import party_scene
from core.model.encounter import Encounter
from core.play.getaway.captives import Captive
from core.play.getaway.intentions import at_work
from core.play.getaway.policy import Decision, decide
from core.play.getaway.routes import ProspectsMemo
from core.play.getaway.timetable import Stretch, Timetable
from core.play.getaway.ways import Way

_MOST_REMEMBERED = 5000


class Start(Struct, frozen=True, eq=False):
    """What the captives of one shape decide, and the shape that they then have."""

    captives: Sequence[Captive]
    decision: Decision
    shape: Shape
    efforts: Sequence[tuple[int, int]]  # the place of each who starts, and how long it takes
    at_any_hour: bool  # they did not look at the time


class _CountingTimetable(Timetable):
    """Counts how often it is read, since captives know the time only through their timetable."""

    def __init__(self, encounter: Encounter) -> None:
        super().__init__(encounter)
        self.readings = 0

    def stretch(self, numbers: tuple[int, ...], clock: int) -> Stretch:
        self.readings += 1
        return super().stretch(numbers, clock)


class Starts:
    """Decides for the captives at the end of each second."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._prospects = parts, ProspectsMemo()
        self._known: dict[Hashable, Start] = {}
        self._captives: dict[Hashable, Captive] = {}
        self._timetables: dict[Hashable, _CountingTimetable] = {}
        self._working: dict[tuple[Person, Way], Person] = {}

    def of(self, shape: Shape, second: Second) -> Start:
        """Who starts what at the end of this second."""
        start = self._known.get(shape) or self._known.get((shape, second.now.minute))
        if start is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            start = self._decide(shape, second)
            self._known[shape if start.at_any_hour else (shape, second.now.minute)] = start
        return start

    def _decide(self, shape: Shape, second: Second) -> Start:
        setting, captives = shape.setting, self._weigh(shape, second)
        timetable = self._timetable(shape)
        timetable.readings = 0
        decision = decide(captives, timetable, second.now.clock)
        people, efforts = list(shape.people), []
        for key, way in decision.starts.items():
            place = setting.places[key]
            people[place] = self._at_work(setting, people[place], way)
            efforts.append((place, way.takes))
        working = self._parts.shape(setting, people, shape.rooms) if efforts else shape
        return Start(captives, decision, working, efforts, at_any_hour=not timetable.readings)

    def _timetable(self, shape: Shape) -> _CountingTimetable:
        """It rests on how fit the watchers are, and a captive may be one of them."""
        setting = shape.setting
        key = shape if setting.entangled else setting
        if key not in self._timetables:
            cast = {person.who.id: person.who for person in shape.people}
            self._timetables[key] = _CountingTimetable(replace(setting.stage, characters=cast))
        return self._timetables[key]

    def _at_work(self, setting: Setting, person: Person, way: Way) -> Person:
        if (working := self._working.get((person, way))) is None:
            who = at_work(person.who, way, 0)
            working = self._parts.person(setting.stage, who, free=person.free, caught=person.caught)
            self._working[person, way] = working
        return working

    def _weigh(self, shape: Shape, second: Second) -> list[Captive]:
        """The captives who are there, as the policy weighs them."""
        setting, people, rooms, found = shape.setting, shape.people, shape.rooms, []
        # One captive bears on what another can do only by a tether or the like, and few scenes have any.
        tied = setting.entangled or True in [person.tied for person in people]
        for place in setting.captives:
            if (person := people[place]).present:
                room = rooms[setting.room_places[person.cell]] if person.cell else None
                others = tuple(map(people.__getitem__, shape.parties[place].people)) if tied else ()
                key = (person, room, setting, others)
                if (captive := self._captives.get(key)) is None:
                    second.pulse()
                    scene = party_scene(shape, shape.parties[place])
                    captive = Captive(scene, scene.characters[person.who.id], self._prospects)
                    self._captives[key] = captive
                found.append(captive)
        return found
