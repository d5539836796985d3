"""Forcing down a sedative or a paralytic, which takes hold a round later."""

from core.games.legends.checking import roll_on
from core.games.legends.degrees import require_subdued
from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.errors import Incomplete
from core.model.timers import Delay
from core.model.times import MINUTE
from core.model.words import options_of
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Outcome
from core.rules.dice import Dice
from core.rules.fields import Field
from core.rules.moves import BY, Move, Plan, Verb

_SEDATION = 15 * MINUTE
_SPAT_OUT = -5


def _dose(move: Move) -> Plan:
    who, captor, elixir = move.who, move.actor, move.given.text("with", "sedative")
    require_subdued(move)
    if who.worn("mouth"):
        move.add_objection("gagged", f"{who.name} is gagged.")
    move.require(captor, "handle")
    lasts = move.given.duration("for", _SEDATION if elixir == "sedative" else 0)
    if not lasts:
        raise Incomplete("Say how long the paralytic lasts.", "for")
    organic = "non-organic" not in who.traits
    if not organic:
        assumed = "" if elixir == "sedative" else " (assumed)"
        move.notes.append(f"has no effect on the non-organic{assumed}")
    elif elixir == "paralytic" and not who.bound:
        move.notes.append("soon wears off, so bind them too")

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:  # by the forcing, whatever the elixir does
            draft.mark(who.id, "stunned", move.round)
        if outcome.success and not organic:
            draft.say("{} is stunned, but the {} has no effect.", who, elixir, outcome=outcome)
        elif outcome.success:
            onset = Action(
                verb="take-hold",
                targets=(who.id,),
                args={"with": elixir, "for": lasts},
            )
            clock, label = draft.now.clock, f"The {elixir} takes hold"
            draft.add_timer(who.id, Delay(began=clock, due=clock + move.round, label=label, action=onset))
            draft.say("{} swallows the {} and is stunned.", who, elixir, outcome=outcome)
        elif outcome.margin > _SPAT_OUT:
            draft.say("{} keeps from swallowing the {}.", who, elixir, outcome=outcome)
        else:
            draft.say("{} spits out the {}, which is wasted.", who, elixir, outcome=outcome)
            if "bite" in who.traits:
                draft.say("{} bites the arm of {}: deal that Bite's damage.", who, captor or "the captor")

    check = None if "willing" in who.states else roll_on(move, captor, "dex", Dice(1, 12), (_SPAT_OUT + 1, 0))
    return Plan(
        title="Sedate" if elixir == "sedative" else "Paralyze", resolve=resolve, check=check, hands_on=True
    )


def _take_hold(move: Move) -> Plan:
    who, lasts = move.who, move.given.duration("for", _SEDATION)
    state = "unconscious" if move.given.text("with", "sedative") == "sedative" else "paralyzed"
    groggy = (
        Action(verb="mark", targets=(who.id,), args={"state": "groggy"}) if state == "unconscious" else None
    )

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.mark(who.id, state, draft.seconds(who.id, "dose", lasts), groggy, secret=isinstance(lasts, str))
        if groggy and not draft[who.id].timer_of(state):  # one who is out for good has no waking to wait for
            draft.mark(who.id, "groggy")
        draft.say("{} falls {}.", who, state)

    return Plan(title="Take hold", resolve=resolve)


def _elixirs(encounter: Encounter, who: Character) -> list[Args]:
    return [{"with": "sedative"}, {"with": "paralytic"}]


_ELIXIR = (
    Field(
        id="with",
        label="Elixir",
        kind="choice",
        choices=options_of("sedative", "paralytic"),
        default="sedative",
    ),
    Field(
        id="for",
        label="Lasts",
        kind="duration",
        dice=True,
        help="Needed for a paralytic. A sedative lasts 15 min",
    ),
)
DOSE = Verb(
    id="dose",
    label="Paralyze",
    help="Force down a sedative or a paralytic",
    plan=_dose,
    fields=(*_ELIXIR, BY, *ROLL_FIELDS),
    group="captor",
    variants=_elixirs,
)
TAKE_HOLD = Verb(
    id="take-hold",
    label="Take hold",
    help="An elixir takes hold",
    plan=_take_hold,
    fields=_ELIXIR,
    group="internal",
)
