"""Asking what the captives of an encounter would start, and setting them to work."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.timers import Effort
from core.play.alarms import open_questions
from core.play.getaway.captives import Captive
from core.play.getaway.policy import Decision, decide
from core.play.getaway.routes import ProspectsMemo
from core.play.getaway.timetable import Timetable
from core.play.getaway.ways import Way
from core.rules.changes.draft import Draft
from core.rules.equipment.tethers import tethered_to
from core.rules.references import references
from core.rules.ruleset import rules_of


class Intentions:
    """Works out what each captive would start, and remembers the working.

    Most of a large cast is unchanged at each step of the clock, and asking afresh would cost far more.
    """

    def __init__(self) -> None:
        self.prospects = ProspectsMemo()
        self._latest: dict[str, tuple[tuple[object, ...], tuple[str, ...], Captive]] = {}

    def of_everyone(self, encounter: Encounter) -> Decision:
        """Return what would happen as soon as time passed. A game with no odds leaves it all to the GM."""
        cast = [who for who in encounter.characters.values() if who.role == "captive" and not who.absent]
        if not (rules_of(encounter).tables.odds and any(who.will_try and not who.effort for who in cast)):
            return Decision({}, {})
        return decide([self._captive(encounter, who) for who in cast], Timetable(encounter), encounter.clock)

    def _captive(self, encounter: Encounter, who: Character) -> Captive:
        """Return the last `Captive` made for this character, if nothing that it was made from has changed."""
        latest = self._latest.get(who.id)
        if latest is None or latest[0] != _sources(encounter, who, latest[1]):
            others = (*references(encounter, who), *(watch.who for watch in encounter.on_watch))
            latest = _sources(encounter, who, others), others, Captive(encounter, who, self.prospects)
            self._latest[who.id] = latest
        return latest[2]


def _sources(encounter: Encounter, who: Character, others: Iterable[str]) -> tuple[object, ...]:
    """All that a `Captive` is made from. Unchanged records are the same objects, so comparing is quick."""
    rules = (rules_of(encounter), encounter.options, encounter.gear, encounter.watches, encounter.on_watch)
    return (
        who,
        encounter.cell_of(who),
        rules,
        tethered_to(encounter, who),
        *map(encounter.characters.get, others),
    )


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
