"""The whole scene at a glance: who is where, who keeps watch, and what was taken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.model.encounter import GONE, Character, Encounter, Watch
from core.model.names import listed
from core.model.record import Record
from core.rules import rota
from core.rules.ability import can
from core.rules.condition import effects_on
from core.rules.effects import Effects
from core.rules.guarding import CAUGHT, can_keep_watch
from core.rules.ruleset import rules_of
from core.rules.secrets import has_something_to_hide, is_hiding
from core.views.characters import is_at_large, is_not_yet_missed, setback, status_text
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure
from core.views.effects import EffectLine, amount_text, cannot_text, custody_lines, moot_ids, quantity
from core.views.timers import time_text, when_text

NO_CELL = ""
_GRAVEST = ("act", "hands")  # of the things that one cannot do


class Badge(NamedTuple):
    """The most urgent news of a captive, such as that they are loose or were caught."""

    text: str = ""
    tone: str = ""
    brief: str = ""  # for where there is little room, and its tone must say that it is a secret


_ESCAPING = Badge("Escaping in secret", "secret", brief="Escaping")


class Occupant(Record, frozen=True, kw_only=True):
    """Someone in a cell, or a captive in none."""

    name: str
    player: bool
    badge: Badge
    bonds: str
    cannot: str
    penalties: str
    figure: Figure


class Duty(NamedTuple):
    """What one character has to do with keeping the captives. `duty_view` describes it on demand."""

    watches: list[Watch]  # those being stood
    wards: list[Character]  # whom they hold, or are posted at


class DutyView(Record, frozen=True, kw_only=True):
    """A row of the list of who is on watch."""

    name: str
    on_duty: bool = False
    over: str
    how: str = ""


class ConfiscatedGear(Record, frozen=True, kw_only=True):
    """All that was taken from one character."""

    name: str
    things: str
    kept: str


def whereabouts(encounter: Encounter) -> dict[str, list[str]]:
    """Return the ids of those in each cell, and last, under `NO_CELL`, of the captives in none."""
    found: dict[str, list[str]] = {key: [] for key in (*encounter.cells, NO_CELL)}
    for who in encounter.characters.values():
        if who.cell or who.role == "captive":
            found[NO_CELL if GONE in who.states else who.cell or NO_CELL].append(who.id)
    return found


def _badge(encounter: Encounter, who: Character, effects: Effects) -> Badge:
    if who.absent:
        return Badge("Unmissed", "secret") if is_not_yet_missed(who) else Badge()
    loose = who.role == "captive" and is_at_large(encounter, who, effects)
    cell = encounter.cell_of(who)
    if is_hiding(who) or (loose and cell and cell.feigned):
        return Badge("Loose, in secret", "secret", brief="Loose") if loose else _ESCAPING
    if CAUGHT in who.states and not has_something_to_hide(encounter, who):
        return Badge(setback(who), "warning")
    if loose:
        return Badge("Loose", "danger")
    return _ESCAPING if who.unnoticed else Badge(setback(who), "info")


def _penalties(encounter: Encounter, effects: Effects, lines: Sequence[EffectLine]) -> Iterator[str]:
    """Yield the notes that the game puts first, the states that bonds bring, the figures, and warnings."""
    rules = rules_of(encounter)
    yield from (note.brief for note in effects.notes.values() if note.brief)
    brought = (line for line in lines if line.kind == "state" and not (line.marked or line.private))
    yield from (line.text for line in brought if not line.in_status)
    shown = effects.values.keys() - moot_ids(rules, effects)
    for value in filter(shown.__contains__, dict.fromkeys((*rules.tables.values, *effects.values))):
        form, amount = quantity(rules, value), effects.value(value)
        unchanged = (form.form == "signed" and not amount) or (
            value in rules.stats and value not in effects.modifiers and value not in effects.caps
        )
        if form.column and not unchanged:
            yield f"{form.column} {amount_text(form, amount)}"
    yield from (line.text for line in lines if line.kind == "note" and line.tone == "warning")


def _cannot(lines: Sequence[EffectLine]) -> str:
    """Word the prohibitions, the gravest first and then the shortest, so that a cut line loses the least."""
    return cannot_text(sorted(lines, key=lambda line: 0 if line.id in _GRAVEST else len(line.text)))


def occupant_view(encounter: Encounter, who: Character) -> Occupant:
    """Describe a character's bonds and what those do, in a line each."""
    effects = effects_on(encounter, who)
    lines = () if who.absent else tuple(custody_lines(encounter, who, effects))
    badge = _badge(encounter, who, effects)
    bonds = status_text(encounter, who, effects) or "Unbound"
    if CAUGHT in who.states and not who.absent and badge.text != setback(who):  # which is less urgent
        bonds += " · caught earlier"
    return Occupant(
        name=who.name,
        player=who.player,
        badge=badge,
        bonds=f"Hidden · {bonds}" if who.hidden else bonds,
        cannot=_cannot(lines),
        penalties=" · ".join(_penalties(encounter, effects, lines))
        if can(encounter, who, "anything")
        else "",
        figure=figure_of(encounter, who, effects, public=True),
    )


def duties(encounter: Encounter) -> dict[str, Duty]:
    """Return by id those on watch or posted at someone, then all who are neither captive nor in a cell."""
    found: dict[str, Duty] = {}
    for watch in encounter.on_watch:
        found.setdefault(watch.who, Duty([], [])).watches.append(watch)
    cast = encounter.characters.values()
    for who in cast:
        if (who.held_by or who.guard) and not who.absent:
            for keeper in filter(None, dict.fromkeys((who.held_by, who.guard))):
                found.setdefault(keeper, Duty([], [])).wards.append(who)
    for who in cast:
        if who.role != "captive" and not who.cell:
            found.setdefault(who.id, Duty([], []))
    return found


def _stance(encounter: Encounter, watch: Watch) -> str:
    end = rota.next_end(watch, encounter.clock)
    reach = "Within reach" if watch.reach == "arm" else "In sight"
    return reach if end is None else f"{reach}, until {time_text(encounter, end)}"


def _watched(encounter: Encounter, watch: Watch) -> str:
    wards, left = rota.wards_text(encounter, watch, most=3), rota.left_alone(encounter, watch)
    return f"{wards} but {listed((who.name for who in left), most=2)}" if left else wards


def _off_duty(encounter: Encounter, who: Character) -> DutyView:
    starts = ((rota.next_start(w, encounter.clock), w) for w in encounter.watches if w.who == who.id)
    coming = {start: watch for start, watch in starts if start is not None}
    if not coming:
        return DutyView(name=who.name, over="Not on watch")
    start = min(coming)
    return DutyView(
        name=who.name,
        over=f"Next watch {when_text(encounter, start)}",
        how=f"Over {rota.wards_text(encounter, coming[start], most=3)}",
    )


def duty_view(encounter: Encounter, who: Character, duty: Duty) -> DutyView:
    """Say whom a guard is over and how closely, or else when their next watch is."""
    if who.absent:
        return DutyView(name=who.name, over=status_text(encounter, who, Effects()))
    if not (duty.watches or duty.wards):
        return _off_duty(encounter, who)
    watches = [watch for watch in duty.watches if not rota.is_called_off(encounter, watch)]
    if not (watches or duty.wards):
        return DutyView(name=who.name, over="Has left them alone", how="For the rest of this watch")
    over = [_watched(encounter, watch) for watch in watches]
    how = [_stance(encounter, watch) for watch in watches]
    if duty.wards:
        over.append(listed((ward.name for ward in duty.wards), most=3))
        how.append("Posted within reach")
    fit = can_keep_watch(encounter, who)
    return DutyView(
        name=who.name,
        on_duty=fit,
        over=f"Over {'; '.join(dict.fromkeys(over))}",
        how=" · ".join(dict.fromkeys(how)) if fit else "In no state to guard",
    )


def in_keeping_of(encounter: Encounter, who: Character) -> list[Character]:
    """List the captives whom this guard holds, is posted at, or has on any watch."""
    watches = [watch for watch in encounter.watches if watch.who == who.id]
    return [
        other
        for other in encounter.characters.values()
        if who.id in (other.guard, other.held_by) or any(rota.covers(watch, other) for watch in watches)
    ]


def confiscated_from(who: Character) -> ConfiscatedGear:
    """Say what was confiscated from a character, and where it is."""
    places = dict.fromkeys(belonging.kept for belonging in who.confiscated if belonging.kept)
    return ConfiscatedGear(
        name=who.name,
        things=", ".join(belonging.what for belonging in who.confiscated),
        kept=f"Kept in {listed(places)}" if places else "Kept by the captors",
    )
