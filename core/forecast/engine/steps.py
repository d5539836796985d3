"""Playing one step of the clock on a scene, and reading off what it changed."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.forecast.engine.branching import Branch
from core.forecast.engine.calendar import Now
from core.forecast.engine.situations import Parts, Party, Person, Room, Setting, Shape, Situation, with_dues
from core.model.encounter import GONE, Character, Encounter
from core.model.restraints import DOOR
from core.model.timers import Timer
from core.model.values import Values
from core.play.actions import take_first_choices
from core.play.alarms import RUNNING
from core.rules.changes.draft import Alarm, Draft
from core.rules.guarding import CAUGHT, holds_on
from core.rules.keeping import can_run

# A party is played with the clock at zero, and with these in place of real deadlines.
RUN_OUT, BY_DAWN, _AT_DAWN, NOT_YET = 0, 10**12 - 1, 10**12, 2 * 10**12
StandIns = tuple[tuple[int, ...], ...]  # for each timer of each of a party


class Success(NamedTuple):
    """An attempt that worked: at someone's bond or door, or at running."""

    worker: str
    verb: str
    wearer: str
    at: str
    gear: str


class Step(NamedTuple):
    """One of play's steps, as a party meets it."""

    play: Callable[[Draft], None]
    kind: Hashable  # steps of one kind do the same to the same party
    dues: StandIns = ()  # for a step that asks when their timers fall due
    rooms: Sequence[Room] | None = None  # the cells as the party finds them, if not as they now stand
    answers: bool = False  # the open questions then take their first choices


class Deadline(NamedTuple):
    """When one of a character's timers falls due after a step, in terms that hold at any hour."""

    kept: int | None = None  # as before, when it was their timer with this number
    after: int | None = None  # or so many seconds from now; with neither, at dawn

    def falls(self, before: Sequence[int], now: Now) -> int:
        """Its clock, given those of the character's timers before the step."""
        if self.kept is not None:
            return before[self.kept]
        return now.dawn if self.after is None else now.clock + self.after


class PartyChange(NamedTuple):
    """What a step did to a party, and to those who watch them."""

    setting: Setting
    people: tuple[tuple[int, Person, tuple[Deadline, ...]], ...]  # only those who changed, by place
    rooms: tuple[tuple[int, Room], ...]
    alarms: tuple[Alarm, ...]
    succeeded: tuple[Success, ...]


class WholeChange(NamedTuple):
    """What a step made of a whole scene."""

    situation: Situation
    succeeded: tuple[Success, ...]


class _AtAnyHour(Branch):
    def dawn(self) -> int:
        return _AT_DAWN


def party_scene(shape: Shape, party: Party, dues: StandIns = ()) -> Encounter:
    """A party and their watchers as an encounter. No timer is due yet, unless `dues` says so."""
    cast, given = {}, dict(zip(party.people, dues, strict=False))
    for place in sorted((*party.people, *shape.setting.others)):
        who = shape.people[place].who
        cast[who.id] = with_dues(who, given.get(place) or [NOT_YET] * len(who.timers))
    cells = {shape.rooms[place].cell.id: shape.rooms[place].cell for place in party.rooms}
    prompts = tuple(filter(None, (shape.people[place].asked for place in party.people)))
    return replace(shape.setting.stage, characters=cast, cells=cells, prompts=prompts)


def play_party(
    parts: Parts, shape: Shape, party: Party, step: Step, script: Sequence[int]
) -> tuple[Branch, PartyChange]:
    """Play a step on one party's scene. An alarm that it raises is left for all the parties to hear."""
    draft = _AtAnyHour(scene := party_scene(shape, party, step.dues), script)
    step.play(draft)
    alarms, draft.alarms, unanswered = tuple(draft.alarms), [], draft.now
    if step.answers:
        take_first_choices(draft)
    people, changed, setting = list(shape.people), [], shape.setting
    for key, who in draft.now.characters.items():
        place, before = setting.places[key], scene.characters[key]
        if who is not before or not who.runs or draft.now.prompts != scene.prompts:
            people[place], timers = _become(parts, people[place], unanswered, draft.now, who)
            changed.append((place, people[place], tuple(_deadline(before, timer) for timer in timers)))
    cells = ((key, cell) for key, cell in draft.now.cells.items() if cell != scene.cells[key])
    rooms = tuple((setting.room_places[key], parts.room(cell)) for key, cell in cells)
    if draft.now.on_watch != scene.on_watch or any(place in setting.others for place, _, _ in changed):
        setting = parts.setting(draft.now, people, shape.rooms, setting.removed)
    return draft, PartyChange(
        setting, tuple(changed), rooms, alarms, _succeeded(scene, unanswered, draft.now)
    )


def _deadline(before: Character, timer: Timer) -> Deadline:
    if timer in before.timers:
        return Deadline(kept=before.timers.index(timer))
    return Deadline() if timer.due == _AT_DAWN else Deadline(after=timer.due)


def whole_scene(situation: Situation, clock: int) -> Encounter:
    """A situation as an encounter, at its true time."""
    shape, dues = situation
    cast = {person.who.id: with_dues(person.who, own) for person, own in zip(shape.people, dues, strict=True)}
    cells = {room.cell.id: room.cell for room in shape.rooms}
    return replace(shape.setting.stage, characters=cast, cells=cells, clock=clock)


def play_whole(
    parts: Parts,
    before: Shape | None,
    scene: Encounter,
    step: Callable[[Draft], None],
    script: Sequence[int],
) -> tuple[Branch, WholeChange]:
    """Play a step on a whole scene, as an event needs, since its commands can change anything."""
    draft, earlier = (
        Branch(scene, script),
        {person.who.id: person for person in (before.people if before else ())},
    )
    step(draft)
    unanswered = draft.now
    take_first_choices(draft)
    now = draft.now
    become = [_become(parts, earlier.get(key), unanswered, now, who) for key, who in now.characters.items()]
    people, rooms = [person for person, _ in become], [parts.room(cell) for cell in now.cells.values()]
    removed = before.got_away.difference(now.characters) if before else frozenset()
    shape = parts.shape(parts.setting(now, people, rooms, removed), people, rooms)
    dues = tuple(tuple(timer.due for timer in timers) for _, timers in become)
    return draft, WholeChange(Situation(shape, dues), _succeeded(scene, unanswered, now))


def _become(
    parts: Parts, before: Person | None, unanswered: Encounter, now: Encounter, who: Character
) -> tuple[Person, Sequence[Timer]]:
    """What a character has become in a step, and the timers that still matter.

    `unanswered` is the scene before the captors put anything back, in which a stayer may have been loose.
    """
    free, caught = (before.free, before.caught) if before else (False, False)
    if who.role == "captive" and not free:
        then = unanswered.characters.get(who.id, who)
        has_just_left = who.flight is not None and not (before and before.who.flight)
        free = (has_just_left and can_run(unanswered, then)) or (not who.runs and unanswered.is_loose(then))
    if who.flight and not (
        who.timer_of(GONE) or any(event.do for event in now.events)
    ):  # so nothing can bring them back
        who = _remains_of(who)
    caught = caught or (CAUGHT in who.states and who.will_try)
    asked = next((each for each in now.prompts if (each.who, each.topic) == (who.id, RUNNING)), None)
    return parts.person(now, who, free=free, caught=caught, asked=asked), who.timers


def _remains_of(who: Character) -> Character:
    """One who has run matters only by being missed, so all who ran are alike however they got out."""
    # The far end of a tether is found along with them.
    breaches = tuple(breach for breach in who.breaches if breach.bond is None or breach.bond.anchor)
    return Character(
        id=who.id,
        name=who.name,
        states=(GONE,),
        cell=who.cell,
        guard=who.guard,
        excused=who.excused,
        breaches=breaches,
    )


def _succeeded(scene: Encounter, unanswered: Encounter, now: Encounter) -> tuple[Success, ...]:
    """The attempts that have worked in a step, though the captors may have undone them since."""
    cast = scene.characters.values()
    due = ((who, effort.action) for who in cast if (effort := who.effort) and effort.due <= scene.clock)
    tried = (
        Success(who.id, action.verb, action.targets[0], *map(Values(action.args).text, ("at", "gear")))
        for who, action in due
    )
    fled = (who.id for who in cast if not who.flight and (later := now.find(who.id)) and later.flight)
    return (
        *(each for each in tried if _in_the_way(unanswered, each) < _in_the_way(scene, each)),
        *(Success(key, "run", key, "", "") for key in fled),
    )


def _in_the_way(scene: Encounter, attempt: Success) -> int:
    """How many there are of what the attempt is aimed at: doors, bonds at one place, or holds."""
    if (wearer := scene.find(attempt.wearer)) is None:
        return 0
    if attempt.at == DOOR:
        return int(scene.shut_cell(wearer) is not None)
    return len(wearer.worn(attempt.at) if attempt.at else holds_on(scene, wearer))
