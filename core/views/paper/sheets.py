"""The custody sheet, as the words and figures that go on paper."""

from msgspec.structs import replace

import resources
from core.model import times
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.progress import Progress, each_stage, stage, unwatched
from core.model.record import Record
from core.rules.checks import percent
from core.rules.condition import effects_on
from core.rules.game import game_of
from core.rules.guarding import CAUGHT, guards
from core.rules.ruleset import rules_of
from core.rules.secrets import CONCEALED, is_hiding
from core.views.characters import Particulars, not_on, particulars_of, row_of, secrets_text
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure
from core.views.effects import EffectLine, effect_lines
from core.views.offers import lists as offer_lists
from core.views.offers.offer import Offer
from core.views.paper.forecast import PrintedForecast
from core.views.paper.overview import Overview, overview_of
from core.views.summaries import beyond_status, is_held
from core.views.timers import timer_title, when_text

_MOST_FELLOWS = 3


class PrintedOffer(Record, frozen=True, kw_only=True):
    """An attempt, as it is printed."""

    title: str
    place: str = ""
    terms: str = ""
    odds: str = ""
    barred: str = ""  # why it cannot be tried now


class PrintedCard(Record, frozen=True, kw_only=True):
    """One character's part of a custody sheet."""

    name: str
    status: str
    figure: Figure
    guard: str = ""
    facts: Particulars = Particulars()
    secrets: str = ""
    effects: tuple[EffectLine, ...] = ()
    options: tuple[PrintedOffer, ...] = ()
    timers: tuple[tuple[str, str], ...] = ()  # what, and when
    lists: tuple[tuple[str, str], ...] = ()  # such as a checklist, and what is ticked on it
    notes: str = ""


class Table(Record, frozen=True, kw_only=True):
    """A titled table on a custody sheet."""

    title: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Sheet(Record, frozen=True, kw_only=True):
    """One edition of the custody sheet."""

    title: str
    edition: str
    subtitle: str
    credit: str
    licence: str = ""  # the text that must go with every copy
    overview: Overview | None = None
    cards: tuple[PrintedCard, ...] = ()
    personal: tuple[PrintedCard, ...] = ()  # each to be handed to one player
    tables: tuple[Table, ...] = ()  # which follow the cards
    alone: bool = False  # it is just a personal card


def timer_line(encounter: Encounter, title: str, left: int) -> tuple[str, str]:
    """Word a timer for a card: what it is, and when it falls."""
    if left <= 0:
        return title, "roll now"
    return title, f"in {times.duration_text(left, 2)}, {when_text(encounter, encounter.clock + left)}"


def printed_offer(offer: Offer) -> PrintedOffer:
    """Word an offer for paper. One with a remedy keeps its terms, since that may come after printing."""
    if not (offer.open or offer.remedies):
        return PrintedOffer(title=offer.title, place=offer.place, barred=offer.reason)
    return PrintedOffer(
        title=offer.title,
        place=offer.place,
        terms=str(offer.terms),
        odds="" if offer.odds is None else percent(offer.odds),
        barred="It is under way." if offer.under_way else offer.reason,
    )


def blank_sheet(encounter: Encounter, title: str, edition: str) -> Sheet:
    """Return a sheet with only its headings, and the credit and licence that its game asks for."""
    rules = rules_of(encounter)
    return Sheet(
        title=title,
        edition=edition,
        subtitle=f"{rules.name} · {times.moment_text(encounter.clock, encounter.starts)}",
        credit=rules.tables.credit,
        licence=rules.tables.licence and resources.text(f"licences/{rules.tables.licence}"),
    )


def gm_sheet(
    encounter: Encounter,
    *,
    cards: bool = True,
    forecast: PrintedForecast | None = None,
    progress: Progress = unwatched,
) -> Sheet:
    """The page that runs the scene. With `cards`, a large card for each captive follows."""
    sheet = blank_sheet(encounter, encounter.title or "Custody sheet", "GM's edition")
    sheet = replace(sheet, overview=overview_of(encounter, forecast, stage(progress, 0, 0.5)))
    if not cards:
        return sheet
    held = each_stage([who for who in encounter.characters.values() if is_held(who)], stage(progress, 0.5, 1))
    return replace(sheet, cards=tuple(_card(encounter, who) for who, _ in held))


def _status(encounter: Encounter, who: Character) -> str:
    row, cell = row_of(encounter, who), encounter.cell_of(who)
    return f"{row.status} · in {cell.name}" if cell and not row.names_cell else row.status


def _card(encounter: Encounter, who: Character) -> PrintedCard:
    effects = effects_on(encounter, who)
    checklists = tuple(game_of(encounter).checklists(encounter, who))
    in_status = (CAUGHT, CONCEALED) if encounter.is_loose(who) else (CAUGHT,)
    unlisted = not_on(checklists, effect_lines(encounter, who, effects))
    lines = [line for line in unlisted if line.id not in in_status]
    is_secretly_free = is_hiding(who) and not who.absent  # which the status says in place of all else
    return PrintedCard(
        name=who.name,
        status=_status(encounter, who),
        figure=figure_of(encounter, who, effects),
        guard=listed(guard.name for guard in guards(encounter, who)),
        facts=particulars_of(encounter, who),
        secrets=secrets_text(encounter, who),
        effects=tuple(lines) if is_secretly_free else beyond_status(lines),
        options=tuple(map(printed_offer, printed_offers(encounter, who))),
        timers=tuple(
            timer_line(encounter, timer_title(encounter, who, timer), timer.due - encounter.clock)
            for timer in sorted(who.timers, key=lambda timer: timer.due)
        ),
        lists=tuple((each.title, each.summary) for each in checklists if each.summary),
        notes=who.notes,
    )


def printed_offers(encounter: Encounter, who: Character) -> list[Offer]:
    """List what a character can try, for others too. The dead and the gone have nothing."""
    if who.absent:
        return []
    return [*offer_lists.attempts(encounter, [who.id]), *_rolls_for_fellows(encounter, who)]


def _rolls_for_fellows(encounter: Encounter, who: Character) -> list[Offer]:
    """List a captive's best roll for each of the first few fellows. A sure way needs no looking up."""
    best: dict[str, Offer] = {}
    for offer in offer_lists.for_fellows(encounter, who):
        if offer.check and not offer.under_way:
            best.setdefault(offer.on, offer)
    return [*best.values()][:_MOST_FELLOWS]
