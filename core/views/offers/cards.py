"""The cards of the Play tab: which come first, and which are folded away."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.model.action import Action, amended
from core.model.encounter import DEAD, Character, Encounter
from core.model.names import listed
from core.model.restraints import DOOR, HOLDING, Restraint
from core.play.alarms import open_questions
from core.play.taking_back import door_to_shut, keys_on, to_put_back
from core.play.verbs.routines import places_on_leave
from core.rules.equipment.gear import catalog, noun
from core.rules.guarding import CAUGHT, LYING_LOW, escapes_from_holds
from core.rules.keeping import can_run, has_cause_to_run
from core.rules.secrets import has_something_to_hide
from core.views.offers.lists import ways_out
from core.views.offers.offer import Offer, as_clicked, offer_of
from core.views.offers.terms import remark

_IN_VIEW = 3


def _is_promising(offer: Offer) -> bool:
    return offer.under_way or (offer.allowed and offer.odds != 0)


def _is_beside_the_point(offer: Offer) -> bool:
    """Taking off a gag, or a roll that is on no restraint, would not get a captive out."""
    place = offer.action.args.get("at")
    return place not in (*HOLDING, DOOR) if place else offer.check is not None


def _rank(offer: Offer) -> tuple[bool, bool, bool, bool, float]:
    chance = offer.odds or 0
    return not offer.under_way, _is_beside_the_point(offer), not _is_promising(offer), not offer.open, -chance


def _is_a_step_away(offer: Offer) -> bool:
    return bool(offer.remedies) and offer.odds is not None


def _without_repeats(offers: Iterable[Offer]) -> list[Offer]:
    """Leave out a roll that only repeats an earlier one at another place."""
    found: dict[object, Offer] = {}
    for offer in offers:
        repeats = offer.check and not offer.under_way
        found.setdefault((offer.title, offer.odds) if repeats else offer.heading, offer)
    return list(found.values())


def cards(encounter: Encounter, targets: Sequence[str], acting: str = "") -> list[Offer]:
    """List all that the selected could try: a way out of a hold, and then the best first."""
    urgent = escapes_from_holds(encounter, encounter.characters[targets[0]])
    ways = ways_out(encounter, targets, acting)
    return sorted(ways, key=lambda offer: (not (offer.open and offer.action.verb in urgent), _rank(offer)))


def best_of(ranked: Sequence[Offer]) -> Offer | None:
    """Return the best offer that is worth trying now."""
    return next(filter(_is_promising, ranked), None)


def in_view(ranked: Sequence[Offer], before: Sequence[str] = ()) -> list[Offer]:
    """Return the cards that are not folded away: the first, and the next that are worth trying.

    Those whose headings were in view `before` keep their places, so that a roll moves none of them.
    """
    by_heading, best = {offer.heading: offer for offer in ranked}, best_of(ranked)
    few = len(ranked) <= _IN_VIEW
    # With nothing to try now, the GM still sees the DC of whatever one step would open.
    worthy = _is_promising if best else _is_a_step_away
    likely = (offer for offer in ranked if offer is ranked[0] or worthy(offer))
    wanted = [*ranked] if few else _without_repeats(likely)[:_IN_VIEW]
    shown = [by_heading[heading] for heading in before if heading in by_heading]
    if not shown:
        return wanted
    for offer in wanted:
        welcome = offer is best or (len(shown) < _IN_VIEW and (few or _is_promising(offer)))
        if welcome and offer not in shown:
            shown.append(offer)
    return shown if len(shown) <= _IN_VIEW + 1 else wanted


def _names(encounter: Encounter, bonds: Sequence[Restraint]) -> str:
    return listed(dict.fromkeys(noun(catalog(encounter)[bond.gear]) for bond in bonds))


def _retaken(encounter: Encounter, who: Character) -> Offer | None:
    """Offer to put back a captive who has run, or whose escape is known."""
    off, ran = to_put_back(encounter, who), who.flight is not None and DEAD not in who.states
    if not ran and (not off or has_something_to_hide(encounter, who)):
        return None
    if places_on_leave(who) and not ran:  # they have escaped nothing
        rebind = offer_of(encounter, Action(verb="rebind", targets=(who.id,)))
        return replace(rebind, title="Bind them again now")
    keys, cell = keys_on(encounter, who), door_to_shut(encounter, who, retaken=True)
    action = Action(verb="put-back", targets=(who.id,), args={"retaken": True})
    return replace(
        offer_of(encounter, amended(action, take=keys) if keys else action),
        title="Bring them back" if ran else f"Put back the {_names(encounter, off)}",
        terms=remark(
            "With no roll",
            "brings them back as they were held" if ran else "",
            "the captors take back their keys" if keys else "",
            f"shuts {cell.name}" if cell else "",
        ),
    )


def loose_ends(encounter: Encounter, targets: Sequence[str]) -> Iterator[Offer]:
    """Yield what waits on the GM's word: a captive who lies low or could run, and what the players miss."""
    who = encounter.characters[targets[0]]
    if _is_asked_about(encounter, who):
        return
    if retaken := _retaken(encounter, who):
        yield retaken
    if state := next((each for each in (LYING_LOW, CAUGHT) if each in who.states), None):
        clear = offer_of(encounter, Action(verb="clear", targets=tuple(targets), args={"state": state}))
        yield replace(
            clear, title="Lying low: let them try again", terms=remark("Or they start nothing until dawn")
        )
    if who.hidden:
        hidden = tuple(key for key in targets if encounter.characters[key].hidden)
        show = offer_of(encounter, Action(verb="set", targets=hidden, args={"hidden": False}))
        yield replace(show, title="Show the players", terms=remark("Hidden from the players"))
    elif (reveal := offer_of(encounter, Action(verb="reveal", targets=(who.id,)))).allowed:
        cell = encounter.cell_of(who)
        bonds = _names(encounter, who.feigned)
        seen = (bonds and f"the {bonds} on", "the door shut" if cell and cell.feigned else "")
        yield replace(
            reveal,
            action=replace(reveal.action, targets=tuple(targets)),
            title="Show the players",
            terms=remark(f"They still see {listed(filter(None, seen)) or 'them there'}"),
        )
    if _could_run(encounter, who):
        runners = tuple(key for key in targets if _could_run(encounter, encounter.characters[key]))
        yield offer_of(encounter, as_clicked(encounter, Action(verb="run", targets=runners)))


def _could_run(encounter: Encounter, who: Character) -> bool:
    return not (who.absent or who.effort) and has_cause_to_run(encounter, who) and can_run(encounter, who)


def _is_asked_about(encounter: Encounter, who: Character) -> bool:
    """Tell whether an open alarm or run concerns this captive. Its question takes the place of cards."""
    return any(who.id in action.targets for each in open_questions(encounter) for _, action in each.choices)
