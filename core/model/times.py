"""Durations and times of day, as a GM types and reads them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from core.model.errors import BadInput, NotRolled, TooLong

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_WAIT = 365 * DAY

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days", "night", "nights"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_ROUNDS = ("r", "round", "rounds")
_PERIODS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week"}
_NUMBER = r"(?:[0-9]{1,12}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})"
_PART = re.compile(rf"({_NUMBER})\s*([a-z]+)(?![a-z])[\s,]*(?:and\s+)?")
_CLOCK = re.compile(
    r"(?:day\s*([0-9]{1,6})(?:,\s*|\s+)(?:at\s+)?)?([0-9]{1,2})(?::([0-9]{2})(?::([0-9]{2}))?)?\s*([ap]m)?"
)
_ROLLED = re.compile(
    r"([0-9]{0,12})d([0-9]{1,12})(?![0-9.])\s*(?:([+-])\s*([0-9]{1,12}))?\s*([a-z]*)[\s,+]*(.*)"
)
_MOST_DICE, _MOST_SIDES = 20, 100
_LATEST_START = 500_000  # so that a day 1,000 years on can still be read back


class RolledDuration(NamedTuple):
    """Like `1d4+1 h`, or `2d6 min 30 s`."""

    dice: int
    sides: int
    unit: int  # in seconds
    fixed: int  # seconds on top

    def seconds(self, shown: int) -> int:
        return max(shown * self.unit + self.fixed, 1)


@lru_cache(maxsize=4)
def _units(round_length: int) -> Mapping[str, int]:
    return {**_UNITS, **dict.fromkeys(_ROUNDS, round_length)}


def parse_rolled_duration(text: str, round_length: int) -> RolledDuration | None:
    """Read a duration like `1d4 h`. Return None where the text does not begin with dice."""
    if not (found := _ROLLED.fullmatch(text.strip().lower().replace("−", "-"))):
        return None
    count, sides, sign, bonus, word, rest = found.groups("")
    if not (unit := _units(round_length).get(word)):
        raise BadInput(f'"{text[:60]}" needs a unit after the dice, such as rounds, min or h.')
    if not (1 <= int(count or 1) <= _MOST_DICE and 2 <= int(sides) <= _MOST_SIDES):
        raise NotRolled(
            f'"{text[:60]}" is read as dice, and a duration takes 1 to {_MOST_DICE} of them, '
            f"with 2 to {_MOST_SIDES} sides. For days, write it like 1 day 4 h."
        )
    fixed = int(f"{sign}{bonus or 0}") * unit + (parse_duration(rest, round_length) if rest else 0)
    rolled = RolledDuration(int(count or 1), int(sides), unit, fixed)
    within_limit(rolled.seconds(rolled.dice * rolled.sides), "duration")
    return rolled


def parse_duration(text: str, round_length: int) -> int:
    """Return the seconds in `3 rounds`, `1h30m`, `1.5 hours`, or a lone unit such as `day`."""
    typed = text.strip().lower()
    typed = _PERIODS.get(typed, typed)
    units = _units(round_length)
    if typed in units:
        return units[typed]
    seconds, position = 0.0, 0
    while (part := _PART.match(typed, position)) and part[2] in units:
        if part[2] == "d" and _ROLLED.match(typed, position):
            break
        seconds, position = seconds + float(part[1]) * units[part[2]], part.end()
    if typed and position == len(typed):
        return round(seconds)
    if re.fullmatch(_NUMBER, typed):
        raise BadInput(f'"{typed}" needs a unit, such as {typed} rounds, {typed} min or {typed}h.')
    if _ROLLED.match(typed, position):
        raise NotRolled(
            f'"{text[:60]}" is read as dice, and this needs a fixed time. For days, write it like 1 day 4 h.'
        )
    raise BadInput(f'"{text[:60]}" is not a duration. Write it like 3 rounds, 15 min, 1h30m or 2 days.')


def _match_clock(text: str) -> tuple[int | None, int] | None:
    """Return the day, if one is named, and the seconds since midnight."""
    found = _CLOCK.fullmatch(text.strip().lower())
    if not found or not (found[3] or found[5]):
        return None
    hour, minute, second = (int(part or 0) for part in found.group(2, 3, 4))
    if found[5] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if found[5] == "pm" else 0)
    elif found[5] or (hour, minute, second) > (24, 0, 0):
        minute = 60
    if minute > 59 or second > 59:
        raise BadInput(f'"{text}" is not a time of day. Write it like 03:00 or 22:30.')
    return int(found[1]) if found[1] else None, hour * HOUR + minute * MINUTE + second


def parse_start(text: str, usual_day: int = 1) -> int:
    """Return the seconds since day 1 began, from `day 15 20:00`, or from `3am` on the usual day."""
    if (found := _match_clock(text)) is None:
        raise BadInput(f'"{text[:60]}" is not a time of day. Write it like 22:30 or day 15 20:00.')
    day, seconds = found
    if day is not None and not 1 <= day <= _LATEST_START:
        raise BadInput(f"A scene starts on a day from 1 to {_LATEST_START:,}.")
    return ((day or usual_day) - 1) * DAY + seconds % DAY


def parse_moment(text: str, starts: int, round_length: int, earliest: int = 0) -> int:
    """Return the clock at `2h` from the start, at `day 2 03:00`, or at the first `03:00` from `earliest`."""
    if (found := _match_clock(text)) is None:
        if re.match(r"\s*[0-9.]", text) or text.strip().lower() in (*_units(1), *_PERIODS):
            return parse_duration(text, round_length)
        raise BadInput(
            f'"{text[:60]}" is not a time. Write it like 03:00, day 2 03:00, or 2h from the start.'
        )
    day, seconds = found
    if day is None:
        return earliest + (seconds - starts - earliest) % DAY
    moment = (day - 1) * DAY + seconds - starts
    if moment < 0:
        day, time = day_number(0, starts), time_of_day(0, starts)
        raise BadInput(f'"{text}" is before the encounter starts, on day {day} at {time}.')
    return moment


def within_limit(seconds: int, what: str) -> int:
    if seconds > LONGEST_WAIT:
        raise TooLong(f"A {what} can be at most 365 days.")
    return seconds


def duration_text(seconds: int, parts: int = 4) -> str:
    """Word a duration like `10 h 21 min`, cut to its largest `parts`. Uncut, it parses back exactly."""
    pieces: list[str] = []
    for size, unit in ((DAY, "days"), (HOUR, "h"), (MINUTE, "min"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count or pieces:
            pieces.append("" if not count else "1 day" if (count, size) == (1, DAY) else f"{count} {unit}")
    return " ".join(filter(None, pieces[:parts])) or "0 s"


def day_number(clock: int, starts: int) -> int:
    return (starts + clock) // DAY + 1


def time_of_day(clock: int, starts: int, *, seconds: bool | None = None) -> str:
    """Word a time like `23:40`. Seconds show when asked for or, by default, when there are some."""
    minutes, second = divmod((starts + clock) % DAY, MINUTE)
    text = f"{minutes // 60:02}:{minutes % 60:02}"
    return f"{text}:{second:02}" if (second if seconds is None else seconds) else text


def start_text(starts: int) -> str:
    """Return what `parse_start` reads back. Day 1 goes without saying."""
    return time_of_day(0, starts) if starts < DAY else moment_text(0, starts)


def moment_text(clock: int, starts: int, *, seconds: bool | None = None) -> str:
    """Word a moment like `day 2 03:00`."""
    return f"day {day_number(clock, starts)} {time_of_day(clock, starts, seconds=seconds)}"
