"""The players' custody sheet. It is made from `core.views.public`, and each one's own secrets."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.encounter import TETHER, Character, Encounter, Restraint, Timer
from core.model.names import listed
from core.rules.cast import CONCEALED
from core.rules.checks import GIVEN
from core.rules.effects import effects_on
from core.rules.ruleset import rules_of
from core.rules.tethers import has_binding
from core.views import offers
from core.views.characters import facts_text
from core.views.effects import effect_lines
from core.views.offers import Offer
from core.views.public import as_seen, public_character
from core.views.sheets import PrintedCard, Sheet, is_held, option_of, subtitle_of, timer_line


def players_sheet(encounter: Encounter) -> Sheet:
    seen = as_seen(encounter, log_lines=1)
    players = (who for who in encounter.characters.values() if who.player and who.id in seen.characters)
    return Sheet(
        title="Custody sheet",  # the encounter's own is the GM's, and may give the plot away
        edition="Players' edition",
        subtitle=subtitle_of(seen),
        credit=rules_of(seen).tables.credit,
        cards=tuple(_public_card(seen, who) for who in seen.characters.values() if is_held(who)),
        personal=tuple(_personal_card(seen, who) for who in players),
    )


def _public_card(seen: Encounter, who: Character) -> PrintedCard:
    public = public_character(seen, who)
    return PrintedCard(
        name=public.name,
        status=public.status or "Not held",
        figure=public.figure,
        guard=public.guard,
        effects=public.effects,
        timers=tuple(timer_line(seen, timer.title, timer.left) for timer in public.timers),
    )


def _personal_card(seen: Encounter, truth: Character) -> PrintedCard:
    rules, who = rules_of(seen), _as_they_know_themselves(seen, truth)
    known = replace(seen, characters={**seen.characters, who.id: who})
    card, items = _public_card(known, who), listed(rules.items[item].lower() for item in who.hides)
    lines = effect_lines(known, who, effects_on(known, who))
    own = (line for line in lines if line.private and line.kind == "value" and line.id in rules.stats)
    secrets = (
        items and f"You hide {items}.",
        "You have slipped a bond, unseen." * (CONCEALED in truth.states),
    )
    # Sorted afresh below, since the GM's order puts the hopeless last.
    options = (option_of(_without_target(offer)) for offer in offers.attempts(known, [who.id]))
    return replace(
        card,
        facts=facts_text(known, who),
        secrets=" ".join(filter(None, secrets)),
        effects=(*card.effects, *own),
        options=tuple(sorted(options, key=lambda option: (bool(option.barred), option.place, option.title))),
    )


def _as_they_know_themselves(seen: Encounter, truth: Character) -> Character:
    """Who bound them, who has the key and whether a lock has jammed stay with the GM."""

    def felt(worn: Restraint) -> Restraint:
        anchor = worn.anchor if worn.anchor in seen.characters else ""
        return replace(worn, by="", key=None, jammed=False, anchor=anchor)

    def in_order(restraints: Iterable[Restraint]) -> tuple[Restraint, ...]:
        return tuple(sorted(map(felt, restraints), key=lambda restraint: restraint.at == TETHER))

    who = seen.characters[truth.id]
    # While they are bound, a tether of theirs can have fallen only through a secret at its other end.
    believed = [tether for tether in truth.feigned if tether.at == TETHER and has_binding(truth)]
    own = [t for t in truth.timers if t.kind in ("retry", "effort") and t.began <= seen.clock]
    timers = [timer for timer in who.timers if timer.kind != "effort"]
    timers += (_as_they_began_it(seen, timer) for timer in own)
    return replace(
        who,
        species=truth.species,
        size=truth.size,
        hides=truth.hides,
        tallies=truth.tallies,
        restraints=in_order((*truth.restraints, *believed)),
        feigned=in_order(restraint for restraint in truth.feigned if restraint not in believed),
        timers=tuple(timers),
    )


def _as_they_began_it(seen: Encounter, timer: Timer) -> Timer:
    """Their own timer, without the GM's dice and figures, or anyone whom they cannot see."""
    known, action = Timer(kind=timer.kind, began=timer.began, due=timer.due), timer.action
    if action is None:
        return known
    helpers = action.args.get("help", ())
    if not (isinstance(helpers, tuple) and seen.characters.keys() >= {*action.targets, *helpers}):
        return replace(known, label="at work on an escape")
    args = {key: value for key, value in action.args.items() if key not in (*GIVEN, "dc")}
    return replace(known, action=replace(action, args=args))


def _without_target(offer: Offer) -> Offer:
    """A figure to beat is the GM's, and the odds would tell it. A stat to roll under is their own."""
    if offer.check is None or offer.check.under:
        return offer
    blind = replace(offer.check, target=None)
    return replace(offer, check=None, terms=offer.terms.replace(str(offer.check), str(blind)))
