"""One captive as the policy weighs them: what they could do, and who is watching."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from core.model.encounter import ALWAYS, Character, Encounter
from core.model.values import Values
from core.play.getaway.routes import ProspectsMemo, Route
from core.play.getaway.ways import Way, subject_of
from core.play.noticing import lookout_for
from core.rules import rota
from core.rules.ability import can
from core.rules.guarding import guards, sentries
from core.rules.keeping import has_cause_to_run, is_left_alone


class Crowd(NamedTuple):
    """Captives in one place who are held alike, so that a fellow has the same ways to help each."""

    likeness: bytes
    door: bool  # it is their door that can be got at, and not their bonds
    captives: list["Captive"]


class Captive:
    """All that the policy reads of one captive at one moment. It holds until they or the watch change."""

    def __init__(self, encounter: Encounter, who: Character, memo: ProspectsMemo) -> None:
        self.id, self.cell, self.hidden = who.id, who.cell, who.hidden
        self.prospects = memo.of(encounter, who)
        self.shut_in = encounter.shut_cell(who) is not None
        self.desperate = who.tries == ALWAYS
        self.paused = who.pause is not None

        self.watches = tuple(number for number, w in enumerate(encounter.watches) if rota.covers(w, who))
        self.runs = who.runs and has_cause_to_run(encounter, who)
        self.sentries = frozenset(sentry.id for sentry, _ in sentries(encounter, who))
        self.past_sentries = self.sentries.issubset(who.got_past)
        lookout = None if self.past_sentries else lookout_for(encounter, who)
        # The chance that what they do next goes unseen.
        self.unseen = 1.0 if self.past_sentries else lookout.check.odds if lookout else 0.0

        work = who.effort.action if who.effort else None
        wearer = encounter.find(work.targets[0]) if work else None
        self.working_on = subject_of(work, wearer) if work and wearer else None
        self.cannot_fail = work is not None and work.verb == "release"
        self.aides = Values(work.args).words("help") if work else ()
        self.ready = not work and is_left_alone(encounter, who) and can(encounter, who, "anything")
        approachable = not (guards(encounter, who) or (work and work.verb == "run"))
        self.needs_help = approachable and bool(self.prospects.goals or self.prospects.hands)
        self._for_crowds: dict[bytes, list[Way]] = {}
        self._as_target: dict[Way, Way] = {}

    @cached_property
    def route(self) -> Route:
        return self.prospects.route(quiet=bool(self.sentries))

    @cached_property
    def step(self) -> Way | None:
        """The first step of the captive's route, whole or not, unless they must pause before it."""
        if first := next(iter(self.route.steps), None):
            return self._unless_paused(first) or self.prospects.unpaced_way(first, quiet=bool(self.sentries))
        return None

    @cached_property
    def helps(self) -> bool:
        """Whether the captive sees to their fellows, as they do unless they can get on with a whole route."""
        return self.prospects.could_help and not (self.route.whole and self.step)

    @cached_property
    def last_try(self) -> Way | None:
        """What the captive could do about their hands, before running."""
        way = self.prospects.first_way(self.prospects.hands, quiet=bool(self.sentries))
        return None if way and way.check and self.paused else way

    @cached_property
    def has_a_sure_step(self) -> bool:
        return self.step is not None and self.step.check is None

    def ways_for(self, crowd: Crowd) -> list[Way]:
        """Return what the captive could do now for one of these fellows."""
        if (ways := self._for_crowds.get(crowd.likeness)) is None:
            if (fellow := next((each for each in crowd.captives if each is not self), None)) is None:
                return []
            every = self.prospects.ways_for(fellow.prospects, door=crowd.door)
            ways = [way for way in every if self._unless_paused(way) and not (way.loud and self.sentries)]
            self._for_crowds[crowd.likeness] = ways
        return ways

    def as_target_of(self, way: Way) -> Way:
        """Return a way of helping someone who is bound like this captive, as a way of helping this one."""
        if way not in self._as_target:
            action = replace(way.action, targets=(self.id,))
            self._as_target[way] = replace(way, action=action, subject=subject_of(action, self.prospects.who))
        return self._as_target[way]

    def _unless_paused(self, way: Way | None) -> Way | None:
        return None if way and way.check and way.course.paced and self.paused else way


def crowds_of(captives: Iterable[Captive], *, from_outside: bool) -> list[Crowd]:
    """Sort captives into crowds. Of one who is shut in, a fellow outside can get at only the door."""
    crowds: dict[tuple[str | None, bytes], Crowd] = {}
    for captive in captives:
        door = from_outside and captive.shut_in
        likeness = captive.prospects.door_likeness if door else captive.prospects.bond_likeness
        if (crowd := crowds.get((captive.cell, likeness))) is None:
            crowd = crowds[captive.cell, likeness] = Crowd(likeness, door, [])
        crowd.captives.append(captive)
    return list(crowds.values())
