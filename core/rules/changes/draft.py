"""The working copy that one change is made in. The frozen encounter that it began from is untouched."""

import math
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Unpack

from msgspec.structs import replace

from core.model import times
from core.model.action import Action
from core.model.breaches import Breach
from core.model.cells import Cell
from core.model.encounter import (
    Character,
    Encounter,
    Entry,
    LineKind,
    Prompt,
    Streak,
    Weight,
    with_each_restraint,
)
from core.model.names import sentence
from core.model.progress import Progress, unwatched
from core.model.record import Record
from core.model.restraints import DOOR, HOLDING, TETHER, Restraint, usual_id
from core.model.timers import StateTimer, Timer
from core.rules.changes.facts import CharacterFacts, EncounterFacts
from core.rules.changes.journal import Journal
from core.rules.checks import Check, Fall, Outcome, chance_of_change, falls
from core.rules.dice import Dice
from core.rules.pace import next_dawn
from core.rules.ruleset import round_length, rules_of

Part = Character | str | int


class Stop(Record, frozen=True):
    """Why a wait should stop."""

    reason: str
    openly: bool = False  # the players may know the time
    asked: bool = False  # a question to the GM gives the reason too


class Alarm(Record, frozen=True, kw_only=True):
    """Something that a watcher has just noticed."""

    watcher: str
    about: tuple[str, ...]  # whose escape it is, and whom they were freeing
    cells: tuple[str, ...]  # that those are in
    at_work: bool  # the first of them was seen in the act


class Draft:
    """`now` is the encounter so far. Each method replaces it with a changed one."""

    def __init__(self, encounter: Encounter, progress: Progress = unwatched) -> None:
        self.now = encounter
        self._progress = progress
        self._done = 0.0
        self.rules = rules_of(encounter)
        self.touched: dict[str, Character] = {}  # each as they were when last settled
        self.journal = Journal()
        self.stopped: list[Stop] = []
        self.overnight = False  # the wait is until dawn, and goes on past what the GM need not decide
        self.discovered: list[str] = []  # the escapes that captors have found
        self.alarms: list[Alarm] = []  # raised, and yet to be sounded
        self.overruling = False  # marks what is logged meanwhile as a ruling
        self.kind: LineKind = "other"  # of what is logged meanwhile
        self._unseen = False  # someone hidden takes part in what is being logged

    def __getitem__(self, identifier: str) -> Character:
        return self.now.characters[identifier]

    def finish(self) -> Encounter:
        return (
            replace(self.now, log=self.journal.after(self.now.log)) if self.journal.is_changed else self.now
        )

    def report_progress(self, share: float) -> None:
        """Tell whoever waits how much is done. They may raise, which abandons the whole change."""
        self._done = max(self._done, share)
        self._progress(self._done)

    def dawn(self) -> int:
        """Return when this night ends. The forecast overrides it, so that one playing serves all hours."""
        return max(next_dawn(self.now, self.now.clock), self.now.clock + 1)

    # The state.

    def set(self, **facts: Unpack[EncounterFacts]) -> None:
        self.now = replace(self.now, **facts)

    def change(self, identifier: str, /, **facts: Unpack[CharacterFacts]) -> None:
        old = self[identifier]
        self.touched.setdefault(identifier, old)
        self.set(characters={**self.now.characters, identifier: replace(old, **facts)})

    def change_cell(self, cell: Cell) -> None:
        """Add the cell, or put it in place of the one with its id."""
        self.set(cells={**self.now.cells, cell.id: cell})
        for who in self.now.occupants(cell):
            self.touched.setdefault(who.id, who)

    def tally(self, identifier: str, name: str, count: int) -> None:
        """Set one of a character's counts. Zero drops it."""
        tallies = {**self[identifier].tallies, name: count}
        self.change(identifier, tallies={key: value for key, value in tallies.items() if value})

    def record(self, identifier: str, name: str, words: Iterable[str]) -> None:
        """Set one of a character's recorded choices. None at all drops it."""
        facts = {**self[identifier].facts, name: tuple(words)}
        self.change(identifier, facts={key: value for key, value in facts.items() if value})

    def add_timer(self, identifier: str, timer: Timer) -> None:
        self.change(identifier, timers=(*self[identifier].timers, timer))

    def remove_timer(self, identifier: str, timer: Timer | None) -> None:
        timers = list(self[identifier].timers)
        if timer in timers:
            timers.remove(timer)
            self.change(identifier, timers=tuple(timers))

    def end_effort(self, identifier: str) -> None:
        self.remove_timer(identifier, self[identifier].effort)

    def end_retry_wait(self, identifier: str) -> None:
        self.remove_timer(identifier, self[identifier].retry_wait)

    def mark(
        self,
        identifier: str,
        state: str,
        seconds: int | None = None,
        then: Action | None = None,
        *,
        secret: bool = False,
        public: bool = True,
    ) -> None:
        """Put on a state, for a time or for good. It never cuts short one that is already on.

        The players are not told a `secret` length, nor anything of a state that is not `public`.
        """
        self.set_public(identifier, state, public)
        old = self[identifier].timer_of(state)
        if self.outlasts(identifier, state, seconds):
            if old is None or then is None:
                return
            seconds = old.due - self.now.clock
        self.remove_timer(identifier, old)
        if state not in self[identifier].states:
            self.change(identifier, states=(*self[identifier].states, state))
        if seconds:
            clock, action = self.now.clock, then or (old.action if old else None)
            timer = StateTimer(began=clock, due=clock + seconds, state=state, action=action, secret=secret)
            self.add_timer(identifier, timer)

    def set_public(self, identifier: str, state: str, public: bool) -> None:
        """Let the players know of a state or a level, or keep it from them."""
        secrets = self[identifier].secret_states
        if public == (state in secrets):
            others = tuple(other for other in secrets if other != state)
            self.change(identifier, secret_states=others if public else (*others, state))

    def outlasts(self, identifier: str, state: str, seconds: int | None) -> bool:
        """Whether a character already has this state for longer than so many seconds."""
        if not seconds or state not in self[identifier].states:
            return False
        timer = self[identifier].timer_of(state)
        return timer is None or timer.due > self.now.clock + seconds

    def clear(self, identifier: str, *states: str) -> None:
        for state in states:
            self.remove_timer(identifier, self[identifier].timer_of(state))
            self.set_public(identifier, state, True)
        if not set(states).isdisjoint(self[identifier].states):
            self.change(identifier, states=tuple(s for s in self[identifier].states if s not in states))

    def wear(self, identifier: str, restraint: Restraint) -> None:
        """Put it on, outermost, and give it its id. A new bond takes the place of those known to be off."""
        who = self[identifier]
        # A tether to someone else waits until they are back too.
        lasting = (
            b for b in who.breaches if b.secret or (b.bond and b.bond.anchor and restraint.at != TETHER)
        )
        who = replace(who, breaches=tuple(lasting)) if restraint.at in HOLDING else who
        worn = replace(restraint, id=usual_id(restraint, (*who.restraints, *who.came_off)))
        self.change(identifier, restraints=(*who.restraints, worn), breaches=who.breaches)

    def alter(self, identifier: str, altered: Restraint) -> None:
        """Put this in place of the one with its id, be that worn or off, or in place of a cell's door."""
        if altered.at == DOOR:
            self.change_cell(replace(self.now.cells[altered.id], door=altered))
        else:
            who = with_each_restraint(self[identifier], lambda old: altered if old.id == altered.id else old)
            self.change(identifier, restraints=who.restraints, breaches=who.breaches)

    def take_off(
        self, identifier: str, restraints: Iterable[Restraint], escape: Breach | None = None
    ) -> None:
        """Remove these, be they worn or only feigned. In an `escape`, each leaves a breach like that one."""
        who, off = self[identifier], tuple(restraints)
        if ids := {restraint.id for restraint in off}:
            earlier = (each for each in who.breaches if not (each.bond and each.bond.id in ids))
            self.change(
                identifier,
                restraints=tuple(worn for worn in who.restraints if worn.id not in ids),
                breaches=(
                    *earlier,
                    *(replace(escape, bond=replace(bond, work={})) for bond in off if escape),
                ),
            )

    def ask(
        self, who: Character, text: str, choices: Iterable[tuple[str, Action]] = (), topic: str = ""
    ) -> None:
        """Put a question to the GM, unless it is waiting already."""
        if not any(prompt.text == text for prompt in self.now.prompts):
            prompt = Prompt(who=who.id, text=text, choices=tuple(choices), topic=topic)
            self.set(prompts=(*self.now.prompts, prompt))

    def withdraw(self, identifier: str, topic: str) -> None:
        """Take back any question on this topic about this character."""
        if self.now.prompts:
            self.withdraw_each(lambda prompt: prompt.who == identifier and prompt.topic == topic)

    def withdraw_each(self, is_over: Callable[[Prompt], bool]) -> None:
        """Take back each question of which this holds."""
        kept = tuple(prompt for prompt in self.now.prompts if not is_over(prompt))
        if len(kept) < len(self.now.prompts):
            self.set(prompts=kept)

    def raise_alarm(self, watcher: Character, *about: Character, at_work: bool = False) -> None:
        """Note that the watcher has noticed these captives. The alarm is sounded when the step is over."""
        ids, cells = tuple(who.id for who in about), tuple(who.cell for who in about if who.cell)
        self.alarms.append(Alarm(watcher=watcher.id, about=ids, cells=cells, at_work=at_work))

    def stop(self, template: str, *parts: Part, openly: bool = False, asked: bool = False) -> None:
        """Stop any wait, for this reason."""
        self.stopped.append(Stop(sentence(template, *parts), openly, asked))

    # The log.

    @contextmanager
    def involving(self, participants: Iterable[Character]) -> Iterator[None]:
        """Keep what is logged meanwhile from the players, if any of these is hidden from them."""
        before = self._unseen
        self._unseen = before or any(who.hidden for who in participants)
        try:
            yield
        finally:
            self._unseen = before

    def say(
        self,
        template: str,
        *parts: Part,
        outcome: Outcome | None = None,
        detail: str = "",
        secret: bool = False,
        kind: LineKind | None = None,
        weight: Weight = "usual",
        public: str = "",
    ) -> None:
        """Write a line in the log. Each `{}` of the template takes one of the parts.

        `public` is a template for the players, where they may know what happened but not how.
        The line is secret if it names a character or a cell that the players know nothing of.
        """
        named = {part.id: part for part in parts if isinstance(part, Character)}
        inside = [self._known_through(cell, named) for cell in self.now.cells.values() if cell.name in parts]
        entry = Entry(
            at=self.now.clock,
            text=sentence(template, *parts),
            detail=f"{outcome.detail} · {detail}".strip(" ·") if outcome else detail,
            secret=secret
            or self._unseen
            or any(who is None or who.hidden for who in (*named.values(), *inside)),
            ruling=self.overruling or bool(outcome and outcome.ruling),
            kind=kind or self.kind,
            weight=weight,
            public=sentence(public, *parts) if public and not secret else "",
            known_through=tuple(who.id for who in inside if who and who.id not in named),
        )
        self.journal.news.append(entry)

    def _known_through(self, cell: Cell, named: Container[str]) -> Character | None:
        """Return someone by whom the players know of a cell: if possible, one who is named, or a player."""
        return max(self.now.known_through(cell), key=lambda who: (who.id in named, who.player), default=None)

    def interrupt(
        self,
        template: str,
        *parts: Part,
        kind: LineKind,
        outcome: Outcome | None = None,
        secret: bool = False,
    ) -> None:
        """Log it as notable, and stop any wait for it."""
        self.say(template, *parts, outcome=outcome, secret=secret, kind=kind, weight="notable")
        self.stop(template, *parts)

    def discover(self, template: str, *parts: Part, outcome: Outcome | None = None) -> None:
        """Interrupt for an escape that is found, which is news even where no time is passing."""
        self.interrupt(template, *parts, kind="escape", outcome=outcome)
        self.discovered.append(sentence(template, *parts))

    def count_last(self, earlier: int) -> bool:
        """Let the last line stand also for its like that was logged `earlier`. False if there was none."""
        return self.journal.count_last(self.now.log, earlier)

    # The dice. The forecast overrides `roll` and `roll_automatic` to follow every outcome.

    def _random(self, identifier: str, verb: str) -> Random:
        """Return one character's own dice for one verb, so that a secret roll changes no public one."""
        draws = self[identifier].draws
        self.change(identifier, draws={**draws, verb: draws.get(verb, 0) + 1})
        return Random(f"{self.now.seed}/{identifier}/{verb}/{draws.get(verb, 0)}")

    def roll(self, identifier: str, verb: str, check: Check) -> Outcome:
        return _pick(self._random(identifier, verb), check, None)

    def seconds(self, identifier: str, verb: str, duration: int | str) -> int:
        """Return a duration's length, rolled for this character if it is given as dice."""
        if isinstance(duration, int):
            return duration
        rolled = times.parse_rolled_duration(duration, round_length(self.now))
        assert rolled, "the field has read it"
        outcome = self.roll(identifier, f"{verb}-time", Check(dice=Dice(rolled.dice, rolled.sides), bands=()))
        return rolled.seconds(outcome.margin)

    def roll_automatic(self, identifier: str, verb: str, check: Check) -> Outcome:
        """Roll one attempt of a streak whose length is drawn once, so that a long wait can skip it.

        A streak is of failures that change nothing, so it ends in a success or in one that costs something.
        """
        random, streak = self._random(identifier, verb), self[identifier].streak
        chance = chance_of_change(check)
        if streak is None or streak.chance != chance:
            misses = math.log1p(-random.random()) / math.log1p(-chance) if 0 < chance < 1 else 1 - chance
            streak = Streak(chance=chance, left=int(misses))
        ends = streak.left == 0 and chance > 0
        self.change(identifier, streak=None if ends else replace(streak, left=max(streak.left - 1, 0)))
        return _pick(random, check, not ends)


@lru_cache(maxsize=256)
def _weighted_falls(check: Check, idle: bool | None) -> tuple[list[Fall], list[float]]:
    """Return the falls that are idle failures, or are not, or with None all, and their cumulative chances."""
    found = [(fall, chance) for fall, margin, chance in falls(check) if idle in (None, check.is_idle(margin))]
    return [fall for fall, _ in found], list(accumulate(chance for _, chance in found))


def _pick(random: Random, check: Check, idle: bool | None) -> Outcome:
    possible, running = _weighted_falls(check, idle)
    return check.fell(random.choices(possible, cum_weights=running)[0])
