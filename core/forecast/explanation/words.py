"""An explanation in plain words."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.forecast.explanation import records
from core.forecast.explanation.records import Explanation, Need, Nights, Opening, Row, Step, WaysOut
from core.model import times
from core.model.encounter import Encounter
from core.model.names import listed
from core.model.words import lowered, raised
from core.rules import rota
from core.rules.contests import noticing_contest
from core.rules.ruleset import rules_of

ENDS = ("Gets away", "Caught trying", "Stays put")
THEN = " › "
_WORTH_TELLING = 10 * times.MINUTE  # a shorter step or wait goes without saying
_ROUNDING = 1e-9
_MOST_RUNS_OF_NIGHTS = 7
_ONE_TRY = "A chance is for one try, and a failure ends the night unless it says “retried”."


def chance_words(chance: float) -> str:
    """A whole percent, which is 0% or 100% only where the chance is."""
    if _ROUNDING < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - _ROUNDING else f"{int(100 * chance + 0.5 + _ROUNDING)}%"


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
        return rota.moment_words(self._encounter, clock, self._encounter.clock)

    # The whole scene.

    def headline(self, explanation: Explanation) -> str:
        """What follows the chance, like "that someone gets away by 06:00"."""
        captives = [key for row in explanation.rows for key in row.captives]
        who = "someone" if len(captives) > 1 else self.names(captives)
        return f"that {who} {self._gets_away(captives)} by {self._at(explanation.until)}"

    def _gets_away(self, captives: Iterable[str]) -> str:
        return "gets away" if any(self._encounter.characters[key].runs for key in captives) else "gets loose"

    def when(self, explanation: Explanation) -> str:
        """When the captives go, and why then. It is empty where nobody does, even a little later."""
        opening, turn, usually_at = explanation.opening, explanation.turning_point, explanation.usually_at
        if later := explanation.later:
            chance = "all but certain" if later.chance > 0.99 else f"about {chance_words(later.chance)}"
            return f"The danger comes later: a getaway is {chance} by {self._at(later.until)}."
        if opening is None:
            return ""
        sentences = [self._opening(opening)]
        if turn and turn.event:
            adds = f"An event at {self._at(turn.at)} adds {chance_words(turn.share)}."
            sentences.append(f"{adds} {_as_sentence(turn.event.note)}".strip())
        elif usually_at is not None and usually_at - opening.at >= _WORTH_TELLING and not explanation.nights:
            sentences.append(f"The first is gone at about {self._about(usually_at)}.")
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

    def nights(self, explanation: Explanation) -> list[Phrase]:
        """The chance for each night, or for each of a run of like nights."""
        return [_nights_phrase(run) for run in explanation.nights[:_MOST_RUNS_OF_NIGHTS]]

    def small_print(self, explanation: Explanation) -> str:
        """The chance that all get away, and how far the figures can be trusted."""
        several = sum(len(row.captives) for row in explanation.rows) > 1
        sentences = []
        if several and explanation.everyone:
            sentences.append(f"All get away: {chance_words(explanation.everyone)}.")
        if any(row.steps for row in explanation.rows):
            sentences.append(_ONE_TRY)
        if points := math.ceil(round(100 * explanation.margin, 6)):
            sentences.append(f"Chances are estimates, give or take {points} points.")
        return " ".join(sentences)

    def story(self, explanation: Explanation) -> list[str]:
        """The headline, when the captives go, and the nights, a sentence each."""
        nights = "; ".join(lowered(str(night)) for night in self.nights(explanation))
        headline = f"{chance_words(explanation.chance)} {self.headline(explanation)}."
        return list(filter(None, (headline, self.when(explanation), nights and f"{raised(nights)}.")))

    # One row.

    def route(self, row: Row) -> list[Phrase]:
        """How a row's captives usually get out, step by step, or else why they never do."""
        if row.cause:
            return [Phrase(self.cause(row.cause))]
        phrases = self.steps(row.steps, row.captives)
        if row.kept and not phrases:
            phrases = [Phrase("Freed by a fellow" if row.rescuers else "Freed by an event, or with another")]
        if row.sneaking:
            past = f"{'past' if phrases else 'Past'} {self.names(row.sneaking.sentries)}"
            phrases.append(Phrase(past, chance_words(row.sneaking.odds)))
        return phrases or [Phrase("Nothing keeps them")]

    def rescue(self, row: Row) -> str:
        """Who else may free a row's captives, to follow their route."""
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
        if need := records.shared_need(found.ways):
            return f"Without {self._need(need)}, {name} has no way out."
        if not found.unbidden:
            return f"{name} gets out only if you play it at the table."
        if need := records.shared_need(found.unbidden):
            return f"Without {self._need(need)}, {name} gets out only if you play it."
        return ""

    def _need(self, need: Need) -> str:
        owner = self.names([need.owner])
        if not need.item:
            return owner
        item = lowered(rules_of(self._encounter).items[need.item])
        return f"{owner}'s {re.sub('^an? ', '', item)}"

    def remark(self, way: records.WayOut) -> str:
        """What sets a route apart from those that a captive takes under a sentry's nose."""
        remarks = {"only if you play it": way.commanded, "loud": way.loud}
        return ", ".join(remark for remark, applies in remarks.items() if applies)


def _nights_phrase(run: Nights) -> Phrase:
    chance = chance_words(run.chance)
    if run.first == run.last:
        return Phrase(f"Night {run.first}:" if run.whole else "After that:", chance)
    joiner = "and" if run.last == run.first + 1 else "to"
    return Phrase(f"Nights {run.first} {joiner} {run.last}:", f"{chance} each" if run.chance else chance)


def _again(step: Step) -> str:
    if step.retry is None or step.commanded:
        return ""
    wait = f" after {times.duration_text(step.retry, 1)}" if step.retry >= _WORTH_TELLING else ""
    return f"(retried{wait})"


def _as_sentence(note: str) -> str:
    return raised(note) + ("." if note[-1:].isalnum() else "")
