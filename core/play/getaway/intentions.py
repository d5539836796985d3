"""Asking what the captives of an encounter would start, and setting them to work."""

from functools import partial

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.timers import Effort
from core.play.alarms import open_questions
from core.play.getaway.captives import Captive
from core.play.getaway.policy import Decision, decide
from core.play.getaway.routes import ProspectsMemo
from core.play.getaway.timetable import Timetable
from core.play.getaway.ways import Way
from core.rules.cast_memo import CastMemo
from core.rules.changes.draft import Draft
from core.rules.ruleset import rules_of


class Intentions:
    """Works out what each captive would start, and remembers the working.

    Most of a large cast is unchanged at each step of the clock, and asking afresh would cost far more.
    """

    def __init__(self) -> None:
        self.prospects = ProspectsMemo()
        self._captives = CastMemo(partial(Captive, memo=self.prospects))

    def of_everyone(self, encounter: Encounter) -> Decision:
        """Return what would happen as soon as time passed. A game with no odds leaves it all to the GM."""
        cast = [who for who in encounter.characters.values() if who.role == "captive" and not who.absent]
        if not (rules_of(encounter).tables.odds and any(who.will_try and not who.effort for who in cast)):
            return Decision({}, {})
        captives = [self._captives.of(encounter, who) for who in cast]
        return decide(captives, Timetable(encounter), encounter.clock)


def at_work(who: Character, way: Way, clock: int) -> Character:
    """Return the captive as they begin this way."""
    effort = Effort(began=clock, due=clock + way.takes, action=way.action, automatic=True)
    return replace(who, timers=(*who.timers, effort))


def start_attempts(draft: Draft, intentions: Intentions) -> None:
    """Set to work each captive who means to start something."""
    starts = {} if open_questions(draft.now) else intentions.of_everyone(draft.now).starts
    if starts:  # all at once, since starting has no consequences to settle
        started = {key: at_work(draft[key], way, draft.now.clock) for key, way in starts.items()}
        draft.set(characters={**draft.now.characters, **started})
    draft.touched.clear()
