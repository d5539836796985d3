"""The page that runs the scene, with which the GM's sheet opens."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from core.model import times
from core.model.encounter import DEAD, Character, Encounter, Event, Watch
from core.model.progress import Progress, each_stage, unwatched
from core.model.record import Record
from core.model.words import lowered, raised
from core.rules import rota
from core.rules.checks import signed
from core.rules.condition import effects_on
from core.rules.contests import contest_check, noticing_contest, standing_figure
from core.rules.effects import Effects
from core.rules.equipment.gear import obstacle_of, profile_of
from core.rules.ruleset import rules_of
from core.views.cells import cell_view, figure_words
from core.views.characters import status_text, taken_from
from core.views.effects import EffectLine, cannot_text, effect_lines
from core.views.paper.captive_rows import CaptiveRow, captive_row, given_stats, joined_rows, remarks_on
from core.views.paper.forecast import PrintedForecast
from core.views.summaries import is_held, penalties_text, tracked_lines


class Item(NamedTuple):
    """A few words that catch the eye, and what follows them."""

    lead: str
    text: str


class TickList(NamedTuple):
    """A few words that catch the eye, and things to tick off."""

    lead: str
    boxes: tuple[tuple[str, bool], ...]  # each thing, and whether it is ticked


class Section(NamedTuple):
    """Items under a title."""

    title: str
    items: tuple[Item | TickList, ...]
    extra: bool = False  # the large cards have it too, so it gives way if that keeps the page to one


class CellRows(NamedTuple):
    """A cell and its door, with the captives who are in it. Those in no cell may have no heading."""

    heading: Item | None
    rows: tuple[CaptiveRow, ...]


class Overview(Record, frozen=True):
    """The captives, cell by cell, and then the rest of the scene."""

    cells: tuple[CellRows, ...]
    sections: tuple[Section, ...]
    forecast: PrintedForecast | None


def overview_of(
    encounter: Encounter, forecast: PrintedForecast | None = None, progress: Progress = unwatched
) -> Overview:
    """Lay out the GM's page, leaving out any section with nothing in it."""
    cast = encounter.characters.values()
    held = [who for who in cast if is_held(who) and not who.absent]
    rows: dict[str | None, list[CaptiveRow]] = {key: [] for key in (*encounter.cells, None)}
    unwatched_now = replace(encounter, on_watch=())  # the page outlasts the present watch
    for who, _ in each_stage(held, progress):
        rows[who.cell].append(captive_row(unwatched_now, who))
    watches = sorted(encounter.watches, key=lambda watch: watch.start)
    events = sorted(encounter.events, key=lambda event: event.when)
    ways = [way for inmates in rows.values() for row in inmates for way in row.ways]
    advice = dict.fromkeys(line for way in ways for line in way.advice)
    only_assumptions = all(way.assumed for way in ways)
    sections = (
        Section("Note" if only_assumptions else "Ways out", tuple(Item("", raised(line)) for line in advice)),
        Section("Gear", tuple(_gear(encounter, held))),
        Section("Effects", _said_of(held, partial(_effects, encounter)), extra=True),
        Section("Scene", tuple(Item("", line) for line in tracked_lines(encounter, encounter.scene))),
        Section("Rota", tuple(_watch(encounter, watch) for watch in watches)),
        Section("Quietly", _said_of(held, partial(_roll_to_keep_quiet, encounter))),
        Section("Events", tuple(_event(encounter, event) for event in events)),
        Section("Captors", tuple(_other(encounter, who) for who in encounter.captors if not is_held(who))),
        Section("Others", tuple(_other(encounter, who) for who in cast if _is_aside(who))),
        Section("Taken", tuple(_confiscated(cast))),
        Section("Knows", tuple(_knowledge(who) for who in cast if who.knows)),
    )
    return Overview(
        tuple(_by_cell(encounter, rows)), tuple(section for section in sections if section.items), forecast
    )


def _by_cell(encounter: Encounter, rows: dict[str | None, list[CaptiveRow]]) -> Iterator[CellRows]:
    for cell in encounter.cells.values():
        view = cell_view(encounter, cell)
        facts = (f"{view.door_name}, {view.status.lower()}", *view.facts, "" if rows[cell.id] else "empty")
        yield CellRows(Item(view.name, " · ".join(filter(None, facts))), joined_rows(rows[cell.id]))
    if rows[None]:
        yield CellRows(Item("Outside the cells", "") if encounter.cells else None, joined_rows(rows[None]))


def _gear(encounter: Encounter, held: Iterable[Character]) -> Iterator[Item]:
    """Yield the figures of each kind of bond, for whoever else works on one."""
    kinds: dict[str, dict[str, list[str]]] = {}
    for who in held:
        for obstacle in (obstacle_of(encounter, who, restraint) for restraint in who.restraints):
            if figures := ", ".join(figure_words(encounter, obstacle, profile_of(encounter, obstacle))):
                kinds.setdefault(obstacle.gear.name, {}).setdefault(figures, []).append(who.name)
    for name, variants in kinds.items():
        for figures, wearers in variants.items():
            yield Item(name, f"{figures} (on {_everyone(wearers)})" if len(variants) > 1 else figures)


def _everyone(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))


def _said_of(cast: Iterable[Character], describe: Callable[[Character], str]) -> tuple[Item, ...]:
    """Make an item of each description that is not empty, led by everyone whom it fits."""
    alike: dict[str, list[str]] = {}
    for who in cast:
        alike.setdefault(describe(who), []).append(who.name)
    return tuple(Item(_everyone(names), text) for text, names in alike.items() if text)


def _is_in_row(line: EffectLine, effects: Effects) -> bool:
    """A captive's row gives their marked states, headline, bonds and foremost notes, but no other hold."""
    return (
        line.marked or line.foremost or line.id == "tethered" or (line.in_status and line.id != effects.hold)
    )


def _effects(encounter: Encounter, who: Character) -> str:
    effects = effects_on(encounter, who)
    lines = [line for line in effect_lines(encounter, who, effects) if not _is_in_row(line, effects)]
    notes = (line.text for line in lines if line.kind == "note")
    return " · ".join(filter(None, (cannot_text(lines), penalties_text(lines), *notes)))


def _watch(encounter: Encounter, watch: Watch) -> Item:
    words, start = rota.shift_words(encounter, watch), times.moment_text(watch.start, encounter.starts)
    stays = f"to {words['to']}" if "to" in words else f"for {words['for']}" if "for" in words else "onward"
    when = ", ".join(filter(None, (f"{start} {stays}", _repeats(watch.every))))
    if (who := encounter.characters[watch.who]).absent:
        return Item("Nobody", f"{when}, as {who.name} is {'dead' if DEAD in who.states else 'gone'}")
    stands = "in sight" if watch.reach == "sight" else "within reach"
    bonus = f", {signed(watch.bonus)} to notice" if watch.bonus else ""
    return Item(who.name, f"{when}, {stands} of {rota.wards_text(encounter, watch)}{bonus}")


def _roll_to_keep_quiet(encounter: Encounter, who: Character) -> str:
    """Word what a captive rolls against a sentry, in a scene that has one."""
    if (contest := noticing_contest(encounter)) and any(w.reach == "sight" for w in encounter.watches):
        return str(replace(contest_check(encounter, contest, who, 0), target=None))
    return ""


def _repeats(every: int) -> str:
    return f"every {rota.period_words(every)}" if every else ""


def _event(encounter: Encounter, event: Event) -> Item:
    again = "past" if rota.coming_firing(encounter, event) is None else _repeats(event.every)
    when = ", ".join(filter(None, (raised(times.moment_text(event.when, encounter.starts)), again)))
    return Item(when, event.caption)


def _is_aside(who: Character) -> bool:
    """A character is aside if dead or gone, or else neither held nor a captor."""
    return who.absent or not (is_held(who) or who.role == "captor")


def _alertness(encounter: Encounter, who: Character) -> str:
    contest = noticing_contest(encounter)
    if contest is None or who.role != "captor" or who.absent:
        return ""
    skill = rules_of(encounter).stats[contest.stat].title
    figure = standing_figure(encounter, contest, who)
    is_under = rules_of(encounter).tables.roll.under
    return f"{signed(-figure)} to {skill}" if is_under else f"notices {skill} under {figure}"


def _other(encounter: Encounter, who: Character) -> Item:
    tables = rules_of(encounter).tables
    senses = [
        *(tables.noticing.against if tables.noticing else ()),
        tables.frisking.stat if tables.frisking else "",
    ]
    status = lowered(status_text(encounter, who, effects_on(encounter, who)))
    stats = ", ".join(given_stats(encounter, who, senses))
    facts = (status, stats, _alertness(encounter, who), *remarks_on(encounter, who))
    return Item(who.name, " · ".join(filter(None, facts)))


def _confiscated(cast: Iterable[Character]) -> Iterator[Item]:
    places: dict[str, list[str]] = {}
    for who in cast:
        for kept, things in taken_from(who).items():
            places.setdefault(kept or "with the captors", []).append(f"{things} ({who.name})")
    return (Item(raised(kept), "; ".join(things)) for kept, things in places.items())


def _knowledge(who: Character) -> TickList:
    """List what a character knows, each thing with a box to tick once it is told."""
    return TickList(who.name, tuple((known.what, known.told) for known in who.knows))
