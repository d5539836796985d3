"""The log, and the recap that greets a GM who comes back to a scene."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import get_args

from core.model import times
from core.model.encounter import GONE, SURRENDERED, Character, Encounter, Entry, Weight
from core.model.names import listed, spelled
from core.model.record import Record
from core.play.engine import Result
from core.play.getaway.intentions import Intentions
from core.play.log.passages import MOST_NAMED, Passage, passages
from core.rules.ruleset import rules_of
from core.views.characters import is_not_yet_missed, setback
from core.views.timers import agenda, timer_view

_ROUTINE = {
    "escape": ("failed try", "failed tries"),
    "event": ("event", "events"),
    "other": ("other line", "other lines"),
}
_MOST_TOLD = 5  # lines in a digest, unless more than that mattered
_MOST_NOTABLE = 10


class LogLine(Record, frozen=True, kw_only=True):
    """A line of the log, or a passage of them, with today's names in it."""

    at: int
    time: str
    text: str
    detail: str = ""
    secret: bool = False
    weight: Weight = "usual"


def log_line(encounter: Encounter, entry: Entry) -> LogLine:
    """Return one entry as it is shown."""
    return passage_line(encounter, Passage(entry))


def tally_of(entry: Entry) -> int:
    """Return how many times a line says that it happened. One that tells how someone now is says it once."""
    return 1 if entry.kind in ("state", "bonds") and entry.weight == "routine" else entry.count


def passage_line(encounter: Encounter, passage: Passage) -> LogLine:
    """Return the one line that stands for a passage. In the log, what repeats is counted from its start."""
    entries, last = passage.entries, passage.entries[-1]
    time = times.time_of_day(last.at, encounter.starts, seconds=False)
    if _is_mixed(passage):
        runs_on = any(e.count > 1 and e.kind not in ("escape", "watch") for e in entries)
        text = f"Routine{' so far' if runs_on else ''}: {_routine_text(entries)}."
        return LogLine(at=last.at, time=time, text=text, weight="routine")
    text = spelled(encounter, passage.sentence(encounter))
    details = (
        passage.unnamed(encounter),
        "" if _details_differ(passage) else last.detail,
        "ruling" if last.ruling else "",
        "GM only" if last.secret else "",
    )
    return LogLine(
        at=last.at,
        time=time,
        text=f"{text.removesuffix('.')}, {last.count:,} times." if tally_of(last) > 1 else text,
        detail=" · ".join(filter(None, details)),
        secret=last.secret,
        weight=last.weight,
    )


def _is_mixed(passage: Passage) -> bool:
    """Tell whether a passage is a stretch of unlike routine, which can only be counted."""
    return len(passage.entries) > 1 and not passage.is_group


def _details_differ(passage: Passage) -> bool:
    return any(entry.detail != passage.entries[0].detail for entry in passage.entries)


def holds_more(passage: Passage) -> bool:
    """Tell whether a passage's entries have anything to say that its one line leaves out."""
    return len(passage.entries) > MOST_NAMED or _details_differ(passage) or _is_mixed(passage)


def _routine_text(entries: Sequence[Entry]) -> str:
    """Sum up routine, like "40 failed tries, and the watch changed". Watches go uncounted."""
    counts = Counter[str]()
    for entry in entries:
        counts[entry.kind if entry.kind in (*_ROUTINE, "watch") else "other"] += entry.count
    told = [f"{counts[kind]:,} {words[counts[kind] > 1]}" for kind, words in _ROUTINE.items() if counts[kind]]
    clauses = (listed(told) if told else "", "the watch changed" if counts["watch"] else "")
    return ", and ".join(filter(None, clauses))


def grouped_lines(encounter: Encounter, entries: Iterable[Entry]) -> list[LogLine]:
    """Return the entries as they are shown, with one line for each group."""
    return [passage_line(encounter, passage) for passage in passages(entries)]


def log_text(encounter: Encounter, last: int | None = None) -> str:
    """Write the log, or its last so many lines, as text. Under a group's line is what that leaves out."""

    def worded(line: LogLine) -> str:
        return f"{line.text}  ({line.detail})" if line.detail else line.text

    lines = []
    for passage in list(passages(encounter.log))[-last if last else 0 :]:
        line = passage_line(encounter, passage)
        lines.append(f"{times.moment_text(line.at, encounter.starts, seconds=True)}  {worded(line)}")
        if not last and holds_more(passage):
            lines += (f"    {worded(log_line(encounter, entry))}" for entry in passage.entries)
    return "\n".join(lines)


def digest(result: Result) -> list[str]:
    """Tell a wait in a few lines: why it stopped, what was notable, the latest of the rest, the routine."""
    encounter = result.encounter
    by_weight: dict[Weight, list[Entry]] = {weight: [] for weight in get_args(Weight)}
    for entry in result.news:
        # An escape and an event that stop a wait are told by the stop itself.
        is_the_stop = entry.weight == "notable" and entry.kind in ("escape", "event") and entry.count == 1
        # So is the sentry's roll that led to a find.
        is_the_look = entry.weight == "usual" and entry.kind == "watch" and entry.detail and result.discovered
        if not ((is_the_stop or is_the_look) and result.stopped and entry.at == encounter.clock):
            by_weight[entry.weight].append(entry)

    def timed(entries: Iterable[Entry]) -> list[str]:
        lines = grouped_lines(encounter, entries)
        return [line.text if line.at == encounter.clock else f"{line.time}  {line.text}" for line in lines]

    notable, usual = timed(by_weight["notable"]), timed(by_weight["usual"])
    stopped = result.unasked
    lines = [*stopped[:_MOST_NOTABLE], *notable[:_MOST_NOTABLE]]
    if (room := _MOST_TOLD - len(lines)) > 0:
        lines += usual[-room:]
    if omitted := len(stopped) + len(notable) + len(usual) - len(lines):
        lines.append(f"{omitted:,} more, in the log.")
    return lines + [_summary(encounter, p) for p in passages(by_weight["routine"], routine=True)]


def _summary(encounter: Encounter, routine: Passage) -> str:
    """Word a stretch of routine. An earlier turn of the watch names nobody, as it may have turned since."""
    if _is_mixed(routine) or any(e.kind == "watch" and e.at < encounter.clock for e in routine.entries):
        return f"Routine: {_routine_text(routine.entries)}."
    return passage_line(encounter, routine).text


def _standing(encounter: Encounter, who: Character) -> str:
    if GONE in who.states:
        return "Gone, and not yet missed" if is_not_yet_missed(who) else "Gone"
    is_loose = encounter.is_loose(who) and not (who.absent or SURRENDERED in who.states)
    return "Loose" if is_loose else setback(who)


def recap(encounter: Encounter, intentions: Intentions | None = None) -> str:
    """Say what time it is, who is loose, gone or lying low, and what comes next."""
    standing: dict[str, list[str]] = {}
    for who in (who for who in encounter.characters.values() if who.role == "captive"):
        standing.setdefault(_standing(encounter, who), []).append(who.name)
    parts = [f"It is {times.moment_text(encounter.clock, encounter.starts, seconds=False)}."]
    parts += (f"{how}: {listed(names, most=4)}." for how, names in standing.items() if how)
    if list(standing) == [""]:
        parts.append("Nobody is loose.")
    if due := agenda(encounter, intentions or Intentions()):
        coming = timer_view(encounter, due[0])
        when = f"Next, in {coming.left}" if due[0].at > encounter.clock else "Now"
        parts.append(f"{when}: {coming.title}.")
    return " ".join(parts)


def tracked(encounter: Encounter) -> dict[str, str | list[str]]:
    """Return what the game tracks for the whole encounter. Only the GM sees it."""
    kinds = {field.id: field.kind for field in rules_of(encounter).tables.scene}
    known = ((key, words) for key, words in encounter.scene.items() if key in kinds and words)
    return {key: words[0] if kinds[key] == "choice" else list(words) for key, words in known}
