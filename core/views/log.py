"""The log, and the recap that greets a GM who comes back to a scene."""

from core.model import times
from core.model.encounter import Encounter, Entry, Record
from core.model.names import listed, spelled
from core.views.timers import Agenda, timer_view


class LogLine(Record, frozen=True, kw_only=True):
    at: int
    time: str
    text: str
    detail: str = ""
    secret: bool = False


def entry_text(encounter: Encounter, entry: Entry) -> str:
    text = spelled(encounter, entry.text)
    return f"{text.removesuffix('.')}, {entry.count:,} times." if entry.count > 1 else text


def log_line(encounter: Encounter, entry: Entry) -> LogLine:
    return LogLine(
        at=entry.at,
        time=times.time_of_day(entry.at, encounter.starts, seconds=False),
        text=entry_text(encounter, entry),
        detail=" · ".join(filter(None, (entry.detail, "ruling" * entry.ruling, "GM only" * entry.secret))),
        secret=entry.secret,
    )


def log_text(encounter: Encounter, last: int | None = None) -> str:
    lines = (log_line(encounter, entry) for entry in encounter.log[-last if last else 0 :])
    return "\n".join(
        f"{times.moment_text(line.at, encounter.starts, seconds=True)}  {line.text}"
        + (f"  ({line.detail})" if line.detail else "")
        for line in lines
    )


def recap(encounter: Encounter) -> str:
    """The time, who is loose, and what comes next."""
    captives = [who for who in encounter.characters.values() if who.role == "captive"]
    loose = [who.name for who in captives if not who.bound]
    parts = [f"It is {times.moment_text(encounter.clock, encounter.starts, seconds=False)}."]
    if captives:
        parts.append(f"Loose: {listed(loose, most=4)}." if loose else "Nobody is loose.")
    if agenda := Agenda()(encounter):
        coming = timer_view(encounter, agenda[0])
        parts.append(
            f"Next, in {coming.left}: {coming.title}."
            if agenda[0].at > encounter.clock
            else f"Now: {coming.title}."
        )
    return " ".join(parts)
