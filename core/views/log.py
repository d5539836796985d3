"""The log, and the recap that greets a GM who comes back to a scene."""

from core.model import times
from core.model.encounter import Encounter, Entry
from core.model.names import listed, spelled
from core.model.record import Record
from core.play.automatic import Intentions
from core.rules.ruleset import rules_of
from core.views.timers import agenda, timer_view


class LogLine(Record, frozen=True, kw_only=True):
    """A line of the log, with today's names in it."""

    at: int
    time: str
    text: str
    detail: str = ""
    secret: bool = False


def entry_text(encounter: Encounter, entry: Entry) -> str:
    text = spelled(encounter, entry.text)
    return f"{text.removesuffix('.')}, {entry.count:,} times." if entry.count > 1 else text


def log_line(encounter: Encounter, entry: Entry) -> LogLine:
    """The entry as it is shown."""
    return LogLine(
        at=entry.at,
        time=times.time_of_day(entry.at, encounter.starts, seconds=False),
        text=entry_text(encounter, entry),
        detail=" · ".join(
            filter(None, (entry.detail, "ruling" if entry.ruling else "", "GM only" if entry.secret else ""))
        ),
        secret=entry.secret,
    )


def log_text(encounter: Encounter, last: int | None = None) -> str:
    """The log as plain text, or its last so many lines."""
    lines = (log_line(encounter, entry) for entry in encounter.log[-last if last else 0 :])
    return "\n".join(
        f"{times.moment_text(line.at, encounter.starts, seconds=True)}  {line.text}"
        + (f"  ({line.detail})" if line.detail else "")
        for line in lines
    )


def recap(encounter: Encounter, intentions: Intentions | None = None) -> str:
    """The time, who is loose, and what comes next."""
    captives = [who for who in encounter.characters.values() if who.role == "captive"]
    loose = [who.name for who in captives if encounter.is_loose(who)]
    parts = [f"It is {times.moment_text(encounter.clock, encounter.starts, seconds=False)}."]
    if captives:
        parts.append(f"Loose: {listed(loose, most=4)}." if loose else "Nobody is loose.")
    if due := agenda(encounter, intentions or Intentions()):
        coming = timer_view(encounter, due[0])
        parts.append(
            f"Next, in {coming.left}: {coming.title}."
            if due[0].at > encounter.clock
            else f"Now: {coming.title}."
        )
    return " ".join(parts)


def tracked(encounter: Encounter) -> dict[str, str | list[str]]:
    """What the game tracks for the whole encounter. Only the GM sees it."""
    kinds = {field.id: field.kind for field in rules_of(encounter).tables.scene}
    known = ((key, words) for key, words in encounter.scene.items() if key in kinds and words)
    return {key: words[0] if kinds[key] == "choice" else list(words) for key, words in known}
