"""An explanation in plain words."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.forecast.explanation import records
from core.forecast.explanation.records import Explanation, Need, Opening, Row, Step, WaysOut, shared_need
from core.forecast.wording import chance_words, moment, without_article
from core.model import times
from core.model.encounter import Encounter
from core.model.names import listed
from core.model.words import lowered, raised
from core.rules.contests import noticing_contest
from core.rules.ruleset import rules_of

ENDS = ("Gets away", "Caught trying", "Stays put")
THEN = " › "
_WORTH_TELLING = (
    10 * times.MINUTE
)  # the least time that a step, or the wait for the first to go, is said to take
_MOST_RUNS_OF_NIGHTS = 7
_ONE_TRY = "A chance is for one try, and a failure ends the night unless it says “retried”."


class Phrase(NamedTuple):
    """A step in words, with its chance apart so that it can stand out."""

    text: str
    chance: str = ""
    commanded: bool = False
    again: str = ""  # whether it is retried, to follow the chance

    def __str__(self) -> str:
        return " ".join(filter(None, (self.text, self.chance, self.again)))


class Words:
    """Words the parts of an explanation, with the names and the times of one encounter."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter

    def names(self, ids: Iterable[str], joiner: str = "and", most: int = 3) -> str:
        cast = self._encounter.characters  # an event may have brought in someone who is not in it yet
        return listed((cast[key].name if key in cast else "a newcomer" for key in ids), joiner, most)

    def _at(self, clock: int) -> str:
        return moment(self._encounter, clock)

    # The whole scene.

    def headline(self, told: Explanation) -> str:
        """What follows the chance, like "that someone gets away by 06:00"."""
        captives = [key for row in told.rows for key in row.captives]
        who = "someone" if len(captives) > 1 else self.names(captives)
        return f"that {who} {self._gets_away(captives)} by {self._at(told.until)}"

    def _gets_away(self, captives: Iterable[str]) -> str:
        return "gets away" if any(self._encounter.characters[key].runs for key in captives) else "gets loose"

    def when(self, told: Explanation) -> str:
        """When they go, and why then. It is empty where nobody does, even a little later."""
        if later := told.later:
            chance = "all but certain" if later.chance > 0.99 else f"about {chance_words(later.chance)}"
            return f"The danger comes later: a getaway is {chance} by {self._at(later.until)}."
        if told.opening is None:
            return ""
        sentences = [self._opening(told.opening)]
        if (turn := told.turning_point) and turn.event:
            adds = f"An event at {self._at(turn.at)} adds {chance_words(turn.share)}."
            sentences.append(f"{adds} {_as_sentence(turn.event.note)}".strip())
        elif (
            told.usually_at is not None
            and told.usually_at - told.opening.at >= _WORTH_TELLING
            and not told.nights
        ):
            sentences.append(f"The first is gone at about {self._about(told.usually_at)}.")
        return " ".join(sentences)

    def _about(self, clock: int) -> str:
        step, starts = 5 * times.MINUTE, self._encounter.starts
        return self._at(round((starts + clock) / step) * step - starts)

    def _opening(self, opening: Opening) -> str:
        at, sentries = self._at(opening.at), self.names(opening.sentries)
        if opening.event and opening.event.note:
            return f"Their chance comes at {at}. {_as_sentence(opening.event.note)}"
        if opening.chosen:
            return f"They bide their time until {at}."
        if opening.at == self._encounter.clock:
            return f"They start at once, {f'in sight of {sentries}' if sentries else 'with nobody watching'}."
        if sentries and opening.watch_turns:
            return f"They wait for {sentries}'s watch, at {at}."
        watched = f"in sight of {sentries}" if sentries else "when nobody is watching"
        return f"Their chance comes at {at}, {watched}."

    def nights(self, told: Explanation) -> list[Phrase]:
        """The chance for each night, or for each of a run of like nights."""
        return [
            Phrase(f"Night {run.first}:" if run.whole else "After that:", chance_words(run.chance))
            if run.first == run.last
            else Phrase(
                f"Nights {run.first} {'and' if run.last == run.first + 1 else 'to'} {run.last}:",
                chance_words(run.chance) + (" each" if run.chance else ""),
            )
            for run in told.nights[:_MOST_RUNS_OF_NIGHTS]
        ]

    def small_print(self, told: Explanation) -> str:
        """The chance that all get away, and how far the figures can be trusted."""
        several = sum(len(row.captives) for row in told.rows) > 1
        sentences = (
            f"All get away: {chance_words(told.everyone)}." if several and told.everyone else "",
            _ONE_TRY if any(row.steps for row in told.rows) else "",
            f"Chances are estimates, give or take {math.ceil(round(100 * told.margin, 6))} points."
            if told.margin
            else "",
        )
        return " ".join(filter(None, sentences))

    def story(self, told: Explanation) -> list[str]:
        """The headline, when they go, and the nights, a sentence each."""
        nights = "; ".join(lowered(str(night)) for night in self.nights(told))
        headline = f"{chance_words(told.chance)} {self.headline(told)}."
        return list(filter(None, (headline, self.when(told), nights and f"{raised(nights)}.")))

    # One row.

    def route(self, row: Row) -> list[Phrase]:
        """How they usually get out, step by step, or else why they never do."""
        if row.cause:
            return [Phrase(self.cause(row.cause))]
        phrases = self.steps(row.steps, row.captives)
        if row.kept and not phrases:
            phrases = [Phrase("Freed by a fellow" if row.rescuers else "Freed by an event, or with another")]
        if row.sneaking:
            sentries = self.names(row.sneaking.sentries)
            phrases.append(
                Phrase(f"{'past' if phrases else 'Past'} {sentries}", chance_words(row.sneaking.odds))
            )
        return phrases or [Phrase("Nothing keeps them")]

    def rescue(self, row: Row) -> str:
        """Who else may free them, to follow their route."""
        if not (row.rescuers and row.steps):
            return ""
        others = [key for key in row.rescuers if key not in row.captives]
        named = others and len(others) == len(row.rescuers) < 3
        return f"or freed by {self.names(others, 'or') if named else 'a fellow'}"

    def how(self, row: Row) -> str:
        """The route and the rescue, as one line."""
        return ", ".join(filter(None, (THEN.join(map(str, self.route(row))), self.rescue(row))))

    def figures(self, row: Row) -> str:
        """Like "gets away 36%, caught trying 10%, stays put 54%"."""
        ends = (self._gets_away(row.captives), *map(lowered, ENDS[1:]))
        free, caught = round(row.free, 2), round(row.caught, 2)
        rest = max(1 - free - caught, 0) or row.stays  # so that the whole percents add up
        chances = map(chance_words, (row.free, row.caught, rest if row.stays >= 0.01 else row.stays))
        said = [
            f"{end} {chance}"
            for end, chance in zip(ends, chances, strict=True)
            if chance != "0%" or end == ends[0]
        ]
        return ("each " if len(row.captives) > 1 else "") + ", ".join(said)

    def sentence(self, row: Row) -> str:
        return f"{self.names(row.captives, most=12)}: {self.figures(row)}. {self.how(row)}."

    def title(self, step: Step, whose: str = "their") -> str:
        """Like "Untie the rope". `whose` stands for the captive, where a fellow works at what they wear."""
        owner = {"": "the", "own": "own", "theirs": whose}[step.whose]
        parts = (step.does, step.thing and f"{owner} {step.thing}", step.source and f"from {step.source}")
        return " ".join(filter(None, parts))

    def steps(self, steps: Iterable[Step], captives: Sequence[str]) -> list[Phrase]:
        """The steps of these captives' route. Whoever works is named each time that it changes."""
        name = self.names(captives) if len(captives) == 1 else ""
        phrases: list[Phrase] = []
        worker = ""
        for step in steps:
            title = self.title(step, f"{name}'s" if name else "their")
            text = lowered(title) if phrases or step.by else title
            if step.by != worker:
                text = f"{self.names([step.by]) if step.by else name or 'each'}: {text}"
            remarks = (
                step.place,
                cell.name if (cell := self._encounter.cells.get(step.cell)) else "",
                f"{step.needs} successes" if step.needs > 1 else "",
                f"{self.names(step.aides)} aiding" if step.aides else "",
                times.duration_text(step.takes, 1) if step.takes >= _WORTH_TELLING else "",
            )
            if remark := ", ".join(filter(None, remarks)):
                text += f" ({remark})"
            chance = "" if step.odds in (None, 1) else chance_words(step.odds or 0)
            phrases.append(Phrase(text, chance, step.commanded, _again(step)))
            worker = step.by
        return phrases

    def cause(self, cause: records.Cause) -> str:
        rules = rules_of(self._encounter)
        match cause:
            case records.DoesNotTry():
                return "Does not try"
            case records.Waits(until):
                return f"Waits until {self._at(until)}"
            case records.HeldByState(states):
                return f"{raised(self._states(states))} throughout"
            case records.Guarded(guards):
                return f"Guarded by {self.names(guards, 'or')} throughout"
            case records.NoWay():
                items = listed((lowered(rules.items[item]) for item in cause.items), "or")
                means = ", and ".join(filter(None, ("free hands" if cause.hands else "", items)))
                past = cause.caught_past and f"Is caught once past the {listed(cause.caught_past)}, with no"
                return f"{past or 'No'} way at the {cause.obstacle}: it takes {means or 'help from another'}"
            case records.TooLoud(step, sentries):
                way = lowered(self.title(step)) + (", with help" if step.aides else "")
                return f"Too loud with {self.names(sentries, 'or')} in sight: {way}"
            case records.DoesNotDare(0, sentries) if noticing_contest(self._encounter) is None:
                return f"Does not dare under {self.names(sentries)}: in this game a watcher sees everything"
            case records.DoesNotDare(chance, sentries):
                return f"Does not dare: {chance_words(chance)} to get out past {self.names(sentries)}"
            case records.AlwaysStopped():
                return "Is noticed before getting clear"
            case records.OutOfTime():
                return "Has a way, but is not through in time"

    def _states(self, states: Iterable[str]) -> str:
        return listed(rules_of(self._encounter).state(state).label.lower() for state in states)

    # Ways out.

    def verdict(self, found: WaysOut) -> str:
        """What a GM should know of these routes as a whole. It is empty where there is nothing to fear."""
        name = self.names([found.captive])
        if not found.ways and found.states:
            return f"{name} has no way out while {self._states(found.states)}."
        if not found.ways:
            return f"{name} has no way out, short of a rescue."
        if not found.ways[0].steps:
            return f"Nothing keeps {name}."
        if need := shared_need(found.ways):
            return f"Without {self._need(need)}, {name} has no way out."
        if not found.unbidden:
            return f"{name} gets out only if you play it at the table."
        if need := shared_need(found.unbidden):
            return f"Without {self._need(need)}, {name} gets out only if you play it."
        return ""

    def _need(self, need: Need) -> str:
        owner = self.names([need.owner])
        item = need.item and without_article(rules_of(self._encounter).items[need.item])
        return f"{owner}'s {item}" if item else owner

    def way_out(self, way: records.WayOut, captive: str) -> str:
        return THEN.join(map(str, self.steps(way.steps, [captive])))

    @staticmethod
    def remark(way: records.WayOut) -> str:
        """What sets a route apart from those that a captive takes under a sentry's nose."""
        loud = any(step.loud for step in way.steps)
        return ", ".join(
            filter(None, ("only if you play it" if way.commanded else "", "loud" if loud else ""))
        )


def _again(step: Step) -> str:
    if step.retry is None or step.commanded:
        return ""
    wait = f" after {times.duration_text(step.retry, 1)}" if step.retry >= _WORTH_TELLING else ""
    return f"(retried{wait})"


def _as_sentence(note: str) -> str:
    return raised(note) + ("." if note[-1:].isalnum() else "")
