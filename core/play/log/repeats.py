"""Keeping the log short as it is written: like lines side by side, and one line for what repeats."""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from core.model.encounter import Encounter, Entry, Event
from core.play.log.passages import pattern_of
from core.rules.changes.draft import Draft


def gathered(lines: Iterable[Entry]) -> list[Entry]:
    """Return an action's lines with the like ones side by side and the notable last.

    They are told apart by what the players would read, so that their order gives nothing away.
    """
    alike: dict[tuple[bool, bool, str], list[Entry]] = {}
    for entry in lines:
        shape = pattern_of(entry.public or entry.text).text
        group = alike.setdefault((entry.weight == "notable", entry.secret, shape), [])
        group.append(replace(entry, together=bool(group)))
    return [entry for key in sorted(alike, key=lambda key: key[0]) for entry in alike[key]]


def count_miss(draft: Draft, identifier: str) -> None:
    """Let the last line, which is of a failed automatic attempt, stand for the whole streak."""
    if (streak := draft[identifier].streak) is None:
        return
    if streak.misses:
        draft.count_last(streak.logged)
    # The count is the streak's own, since a long wait skips failures and writes nothing for them.
    draft.journal.amend_last("routine", streak.misses + 1)
    draft.change(identifier, streak=replace(streak, misses=streak.misses + 1, logged=draft.now.clock))


def is_background(event: Event) -> bool:
    """Whether an event comes round again and again without stopping a wait, as a watch does."""
    return event.quiet and event.every > 0


def cycle_of(encounter: Encounter) -> int:
    """Return how long the watches and the quiet events take to come round together. Zero if none repeats."""
    periods = [watch.every for watch in encounter.watches if watch.every]
    periods += (event.every for event in encounter.events if is_background(event))
    return math.lcm(*periods) if periods else 0


def rhythms(encounter: Encounter) -> list[int]:
    """Return the periods after which a quiet event's commands may repeat: its own, or the rota's cycle."""
    periods = {event.every for event in encounter.events if is_background(event) and event.do}
    return sorted({*periods, cycle_of(encounter)}) if periods else []


def count_repeats(draft: Draft, periods: Sequence[int]) -> None:
    """Let each line of this second stand also for its like of one of these periods ago, as routine."""
    journal, clock = draft.journal, draft.now.clock
    for entry in journal.take_since(clock):
        journal.news.append(entry)
        counts_itself = entry.kind in ("escape", "event")
        if not counts_itself and any(draft.count_last(clock - period) for period in periods):
            journal.amend_last("notable" if entry.weight == "notable" else "routine")
