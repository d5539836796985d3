"""The players' custody sheet. It is made from `core.views.public` and `core.views.paper.own_knowledge`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.words import lowered
from core.rules.condition import effects_on
from core.rules.equipment.items import items_text
from core.rules.ruleset import rules_of
from core.rules.secrets import own_secrets
from core.views.cells import cell_view
from core.views.characters import keys_text, particulars_of
from core.views.effects import effect_lines
from core.views.offers.lists import for_fellows
from core.views.offers.offer import Offer
from core.views.offers.terms import OfferTerms, roll_text
from core.views.paper.own_knowledge import as_known_to
from core.views.paper.sheets import (
    PrintedCard,
    Sheet,
    Table,
    blank_sheet,
    printed_offer,
    printed_offers,
    timer_line,
)
from core.views.public import as_seen, public_character, public_name, public_status
from core.views.summaries import beyond_status, is_held

_TITLE = "Custody sheet"  # the encounter's own is the GM's, and may give the plot away
_MOST_LINES = 12  # of a list on a personal card


def card_holders(encounter: Encounter) -> list[Character]:
    """Return those who get a personal card: the players' characters who are not hidden."""
    return [who for who in encounter.characters.values() if who.player and not who.hidden]


def players_sheet(encounter: Encounter) -> Sheet:
    """Make a card for each visible captive, then a private one for each player's character."""
    seen = as_seen(encounter, log_lines=1)
    return replace(
        blank_sheet(seen, _TITLE, "Players' edition"),
        cards=tuple(_public_card(seen, who) for who in seen.characters.values() if is_held(who)),
        personal=tuple(_personal_card(encounter, seen, who) for who in card_holders(encounter)),
        tables=(_cells(seen),) if seen.cells else (),
    )


def personal_sheet(encounter: Encounter, who: Character) -> Sheet:
    """Make one player's card, alone. Raises `Refusal` for anyone who gets none."""
    if who not in card_holders(encounter):
        why = "is hidden from the players" if who.player else "is not a player's character"
        raise Refusal(f"{who.name} {why}, and so has no personal card.")
    seen = as_seen(encounter, log_lines=1)
    return replace(
        blank_sheet(seen, _TITLE, public_name(who)),
        personal=(_personal_card(encounter, seen, who),),
        alone=True,
    )


def _cells(seen: Encounter) -> Table:
    views = (cell_view(seen, cell, public=True) for cell in seen.cells.values())
    rows = tuple((cell.name, cell.door_name, cell.status, ", ".join(cell.holds)) for cell in views)
    return Table(title="Cells", columns=("Cell", "Door", "Now", "Holds"), rows=rows)


def _public_card(seen: Encounter, who: Character) -> PrintedCard:
    public = public_character(seen, who)
    return PrintedCard(
        name=public.name,
        status=" · ".join(filter(None, (public.status or "Not bound", public.cell and f"in {public.cell}"))),
        figure=public.figure,
        guard=public.guard,
        effects=beyond_status(public.effects),
        timers=tuple(timer_line(seen, timer.title, timer.left) for timer in public.timers),
    )


def _personal_card(encounter: Encounter, seen: Encounter, truth: Character) -> PrintedCard:
    rules, known = rules_of(seen), as_known_to(encounter, seen, truth)
    who = known.characters[truth.id]
    asked_for = [contest.stat for contest in (rules.tables.noticing, rules.tables.stealing) if contest]
    card, items = _public_card(known, who), items_text(rules, who.hides)
    lines = effect_lines(known, who, effects_on(known, who))
    shown = {line.id for line in card.effects}
    own = (line for line in lines if line.private and line.kind == "value" and line.id in rules.stats)
    secrets = (
        items and f"You hide {items}.",
        (opens := keys_text(known, who)) and f"You have the keys for {opens}.",
        "You have slipped a bond, in secret." if any(each.concealed for each in own_secrets(truth)) else "",
    )
    offers = sorted(printed_offers(known, who), key=_order_without_odds)
    options = (printed_offer(_without_target(offer)) for offer in offers)
    return replace(
        card,
        facts=particulars_of(known, who, also=(*who.stats, *asked_for)),
        secrets=" ".join(filter(None, secrets)),
        effects=(*card.effects, *(line for line in own if line.id not in shown)),
        options=tuple(options),
        lists=tuple((title, text) for title, text in _surroundings(known, truth) if text),
    )


def _surroundings(known: Encounter, truth: Character) -> Iterator[tuple[str, str]]:
    """Yield a player's door and fellows as they look, and their belongings but not where those are kept."""
    offers = for_fellows(known, known.characters[truth.id])
    yield "With no roll, you can", _lines([*dict.fromkeys(offer.title for offer in offers if offer.certain)])
    if truth.cell:
        cell = cell_view(known, known.cells[truth.cell], public=True)
        yield "Your cell", f"{cell.name}: {lowered(cell.door_name)}, {cell.status.lower()}"
    yield "You carry", ", ".join(truth.carries)
    yield "Taken from you", ", ".join(belonging.what for belonging in truth.confiscated)
    held = [who for who in known.characters.values() if is_held(who) and who.id != truth.id]
    if is_held(known.characters[truth.id]):
        yield "Held with you", _lines([_how_held(known, who) for who in held if who.cell == truth.cell])
    else:
        yield "The captives", _lines([_how_held(known, who, known.cell_of(who)) for who in held])


def _how_held(known: Encounter, who: Character, cell: Cell | None = None) -> str:
    status = lowered(public_status(known, who, effects_on(known, who))) or "not bound"
    return f"{who.name}: {status} · in {cell.name}" if cell else f"{who.name}: {status}"


def _lines(lines: Sequence[str]) -> str:
    more = [f"and {len(lines) - _MOST_LINES} more"] if len(lines) > _MOST_LINES else []
    return "\n".join((*lines[:_MOST_LINES], *more))


def _order_without_odds(offer: Offer) -> tuple[bool, bool, bool, str, str]:
    """Sort what needs no roll first, then bonds, then the door. The GM's order would tell the odds."""
    return not offer.open, not offer.certain, not offer.place, offer.place, offer.title


def _without_target(offer: Offer) -> Offer:
    """Keep only the player's own side of an offer. A stat to roll under is theirs, and so are its odds."""
    terms = offer.terms
    own = OfferTerms(roller=terms.roller, roll=terms.roll, time=terms.time, notes=terms.told)
    offer = replace(offer, advice="", terms=own)
    if offer.check is None or (offer.check.under and offer.check.modifies != "target"):
        return offer
    blind = replace(offer.check, target=None)
    return replace(offer, check=None, terms=replace(offer.terms, roll=roll_text(blind)))
