"""A captive in one row of the GM's page: their bonds, their ways out, and all else that bears on those."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.record import Record
from core.model.restraints import BINDING, DOOR, HOLDING
from core.model.words import lowered, raised
from core.rules.checks import figure_text, percent
from core.rules.condition import effects_on
from core.rules.effects import Effects
from core.rules.equipment.items import tools_of
from core.rules.game import game_of
from core.rules.ruleset import rules_of
from core.rules.secrets import has_something_to_hide
from core.views.characters import is_at_large, levels_of, secrets_text
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Mark
from core.views.offers.cards import cards
from core.views.offers.offer import Offer
from core.views.offers.terms import OfferTerms
from core.views.timers import timer_title, when_text

_MOST_IN_A_ROW = 12


class PrintedWay(Record, frozen=True, kw_only=True):
    """One way out, at every place where its terms are the same."""

    verb: str
    places: str = ""
    terms: str
    advice: tuple[str, ...]  # what is assumed, or all the terms if nothing is rolled. Each is said once
    assumed: bool  # all of its advice is of what is assumed
    odds: str
    barred: bool  # for now. The row's remarks say why


class CaptiveRow(Record, frozen=True, kw_only=True):
    """One captive, or several who are held alike."""

    name: str
    player: bool
    states: str
    bonds: tuple[str, ...]
    ways: tuple[PrintedWay, ...]
    remarks: str


def captive_row(encounter: Encounter, who: Character) -> CaptiveRow:
    """Return a captive's row. Its remarks begin with why a way out is barred, if one is."""
    rules = rules_of(encounter)
    effects, offers = effects_on(encounter, who), cards(encounter, [who.id])
    shown = _worth_printing(encounter, who, offers)
    reason = next((offer.bar for offer in shown or offers if not offer.open), "")
    rolled = {offer.check.skill for offer in shown if offer.check}
    stats = (stat for escape in rules.tables.escapes.values() for stat in escape.stat)
    unrolled = (stat for stat in stats if rules.stats[stat].title not in rolled)
    remarks = (
        reason.removesuffix("."),
        *(lowered(note.text) for note in effects.notes.values() if note.brief),
        *given_stats(encounter, who, unrolled),
        *remarks_on(encounter, who),
    )
    bonds = tuple(_bonds(figure_of(encounter, who, effects).marks))
    return CaptiveRow(
        name=who.name,
        player=who.player,
        states=_states(encounter, who, effects),
        bonds=bonds or (_with_no_bonds(encounter, who, effects),),
        ways=tuple(_ways(encounter, who, shown)),
        remarks=raised(" · ".join(filter(None, remarks))),
    )


def joined_rows(rows: Iterable[CaptiveRow]) -> tuple[CaptiveRow, ...]:
    """The rows, with one for all who are held alike and have the same ways out."""
    alike: dict[CaptiveRow, list[CaptiveRow]] = {}
    for row in rows:
        alike.setdefault(replace(row, name="", remarks=""), []).append(row)
    return tuple(
        _joined(like[start : start + _MOST_IN_A_ROW])
        for like in alike.values()
        for start in range(0, len(like), _MOST_IN_A_ROW)
    )


def _joined(rows: Sequence[CaptiveRow]) -> CaptiveRow:
    joined = replace(rows[0], name=", ".join(row.name for row in rows))
    if all(row.remarks == joined.remarks for row in rows):
        return joined
    return replace(joined, remarks=" · ".join(f"{row.name}: {row.remarks}" for row in rows if row.remarks))


def _door(offer: Offer) -> str:
    return DOOR if offer.action.args.get("at") == DOOR else ""


def _worth_printing(encounter: Encounter, who: Character, offers: Sequence[Offer]) -> list[Offer]:
    """Keep what is open, and each barred roll that the captive has a tool for or, if stuck, a remedy for.

    Of the ways through their door it keeps the rolls that they have a tool for, keys, and rolls that need
    no tool. While they are bound, the last two must be open and hopeful.
    """
    escapes, tools = rules_of(encounter).tables.escapes, set(tools_of(rules_of(encounter), who))
    equipped = {verb for verb, escape in escapes.items() if tools.intersection(escape.tools)}

    def is_within_hope(offer: Offer) -> bool:
        if not who.bound:
            return offer.odds is not None
        return bool(offer.odds) and (offer.open or offer.action.verb in equipped)

    near = [offer for offer in offers if not _door(offer) or is_within_hope(offer)]
    stuck = not any(offer.open for offer in near if offer.action.verb in escapes)
    toolless = {verb for verb, escape in escapes.items() if escape.tools} - equipped
    near = [o for o in near if o.open or not (_door(o) and o.action.verb in toolless)]
    return [o for o in near if o.open or (o.check and (o.action.verb in equipped or (stuck and o.remedies)))]


def given_stats(encounter: Encounter, who: Character, keys: Iterable[str]) -> list[str]:
    """Word those of these stats that the GM gave the character."""
    stats = rules_of(encounter).stats
    given = (key for key in dict.fromkeys(keys) if key in who.stats)
    return [f"{stats[key].title} {figure_text(who.stats[key])}" for key in given]


def remarks_on(encounter: Encounter, who: Character) -> Iterator[str]:
    """Yield a character's secrets, belongings, guard, timers and notes."""
    yield secrets_text(encounter, who)
    if keeper := encounter.find(who.held_by or who.guard):
        yield f"{'held' if who.held_by else 'guarded'} by {keeper.name}"
    for timer in sorted(who.timers, key=lambda timer: timer.due):
        yield f"{timer_title(encounter, who, timer)} {when_text(encounter, timer.due)}"
    for checklist in game_of(encounter).checklists(encounter, who):
        # A box whose action names nobody is the whole scene's, and one with no action follows from the rest.
        if any(tick.ticked and tick.action and tick.action.targets for tick in checklist.ticks):
            yield f"{lowered(checklist.title)}: {checklist.summary.lower()}"
    yield " ".join(who.notes.split())


def _states(encounter: Encounter, who: Character, effects: Effects) -> str:
    marked = (rules_of(encounter).state(word).label for word in effects.states if word in who.states)
    return ", ".join(filter(None, (raised(effects.headline), *marked, *levels_of(encounter, who))))


def _with_no_bonds(encounter: Encounter, who: Character, effects: Effects) -> str:
    if not is_at_large(encounter, who, effects):
        return "Unbound"
    return "Loose, in secret" if has_something_to_hide(encounter, who) else "Loose"


def _bonds(marks: Iterable[Mark]) -> Iterator[str]:
    """Word the bonds, like "Manacles on hands and feet, tight, Mott has key". A figure is for each piece."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for mark in marks:
        name = f"{mark.label} on" if mark.at in BINDING else mark.label
        places = alike.setdefault((name, *mark.facts, "jammed" if mark.jammed else ""), [])
        places += [mark.where] if mark.at in HOLDING else []
    for (name, *details), places in alike.items():
        said = (f"{fact} each" if places[1:] and fact[:1].isdigit() else fact for fact in details)
        yield ", ".join(filter(None, (f"{name} {listed(places)}".strip(), *said)))


def _ways(encounter: Encounter, who: Character, offers: Iterable[Offer]) -> Iterator[PrintedWay]:
    """Word the offers for a row, which has named who rolls. A single round goes without saying."""
    game, alike = game_of(encounter), dict[PrintedWay, list[str]]()
    for offer in offers:
        own = offer.action.verb in game.tables.escapes and offer.worker == who.id
        terms = replace(offer.terms, roller="") if offer.terms.roller == who.name else offer.terms
        if offer.check or offer.certain or offer.under_way:
            advice = [*terms.assumptions]
            notes = tuple(note for note in terms.notes if note not in advice)
            terms = replace(terms, time=terms.time if offer.slow else "", notes=notes)
        else:
            advice, terms = [*filter(None, (terms.time, *terms.notes))], OfferTerms()
        way = PrintedWay(
            verb=game.verbs[offer.action.verb].label if own else offer.title,
            terms=str(terms),
            advice=tuple(advice),
            assumed=set(advice) <= set(offer.terms.assumptions),
            odds="" if offer.odds is None or offer.certain else percent(offer.odds),
            barred=not offer.open,
        )
        alike.setdefault(way, []).append((offer.place or _door(offer)) if own else "")
    return (
        replace(way, places=", ".join(filter(None, dict.fromkeys(places)))) for way, places in alike.items()
    )
