"""Putting restraints on, and the other means of taking someone: elixirs and persuasion."""

from functools import partial

from msgspec.structs import replace

from core.games.legends.degrees import (
    BIOCODED,
    SHACKLES,
    degree,
    has_lost_hands,
    is_beast,
    is_fully_shackled,
    require_subdued,
    roll_on,
)
from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.errors import Incomplete, Refusal
from core.model.restraints import PLACES, TETHER, Gear, Restraint
from core.model.timers import Delay
from core.model.times import MINUTE, duration_text
from core.model.words import as_id, options_of
from core.play.misfits import MISFIT
from core.play.verbs.binding import Binding, announce_binding, looks_bare
from core.play.verbs.choosing import AT, gear_field
from core.rules.checks import ROLL_FIELDS, Dice, Outcome
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.gear import catalog, details_of, gear_of, noun
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.tethers import has_binding

_POINT_GOAL = 20
_TYING = "tying-"  # with the place, the name of the tally of points
_ROUNDS = "rounds-tying-"  # the same, of the rounds that they took
_SEDATION = 15 * MINUTE
_SPAT_OUT = -5
_PERSUADABLE_WILL = 2


class _Binding(Binding):
    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        who, gear = move.who, gear_of(move.encounter, restraint)
        if restraint.at == TETHER:
            anchor = move.encounter.find(restraint.anchor)
            if anchor and not has_binding(anchor):
                code = "anchor" if anchor.role == "captive" else MISFIT  # only a captive is yet to be bound
                move.add_objection(code, f"{anchor.name} must be restrained too.")
            return restraint
        require_subdued(move)
        if restraint.at == "body" and degree(who) < 2:
            move.add_objection("limbs-first", "Hands and feet must be bound first.")
        elif gear.kind == "link" and not is_fully_shackled(move.encounter, who):
            move.add_objection("limbs-first", "Hands and feet must both be in shackles.")
        if restraint.at in ("mouth", "eyes") and not has_lost_hands(who):
            move.add_objection("hands-first", f"{who.name} must lose the use of their hands first.")
        if gear.kind in SHACKLES:
            _fit_shackles(move, restraint)
            move.notes.append("a major action")
        elif gear.kind == "link":
            move.notes.append("a major action")
        if gear.kind in BIOCODED and move.actor:  # so there is an applier even of what is already worn
            return replace(restraint, by=move.actor.id)
        return restraint


_BINDING = _Binding()


def _fit_shackles(move: Move, restraint: Restraint) -> None:
    who, gear = move.who, gear_of(move.encounter, restraint)
    made_for, species = as_id(details_of(move.encounter, restraint).text("fit")), as_id(who.species)
    therbolgite = species == "therbolgite"
    if made_for == "standard" and gear.kind != "arcane":
        fits = not therbolgite
        if is_beast(who):
            move.notes.append("made for the playable species, so they may not fit a beast")
    elif made_for == "antecessoroid" and gear.kind == "arcane":
        fits = not (therbolgite or "disparate" in who.traits)
    else:
        fits = made_for in ("", species) and (gear.kind == "arcane" or therbolgite or not made_for)
    if gear.kind == "keyless" and made_for == "therbolgite":
        move.notes.append("rarely found in this fit")
    if gear.kind == "arcane" and species == "aterr":
        move.notes.append("no bar to an Aterr's Arcana")
    if not fits:
        _object_to_fit(move, gear)


def _object_to_fit(move: Move, gear: Gear) -> None:
    """Object, and say which make would fit."""
    who, species = move.who, as_id(move.who.species)
    if gear.kind != "arcane":
        needed = species if species == "therbolgite" else "standard"
    else:
        needed = species or ("" if "disparate" in who.traits else "antecessoroid")
    advice = f"Have them made for “{needed}” with fit=" if needed else f"Give {who.name} a species first"
    move.add_objection(MISFIT, f"The {noun(gear)} would not fit {who.name}. {advice}.")


def points_tied(who: Character) -> dict[str, int]:
    """The points of hurried tying so far, by place. The place that was last worked on comes last."""
    return {key.removeprefix(_TYING): points for key, points in who.tallies.items() if key.startswith(_TYING)}


def places_begun(who: Character) -> list[str]:
    """The places where hurried tying has begun, even if it has scored nothing yet."""
    return [at for at in PLACES if _TYING + at in who.tallies or _ROUNDS + at in who.tallies]


def count_points(draft: Draft, identifier: str, place: str, points: int, rounds: int) -> None:
    """Set the points of hurried tying at one place, with the rounds that they took."""
    draft.tally(identifier, _ROUNDS + place, rounds)
    who = draft[identifier]
    counts = {other: count for other, count in points_tied(who).items() if other != place} | {place: points}
    others = {key: count for key, count in who.tallies.items() if not key.startswith(_TYING)}
    draft.change(identifier, tallies=others | {_TYING + at: count for at, count in counts.items() if count})


def _tie(move: Move) -> Plan:
    who, gear = move.who, catalog(move.encounter)[move.given.text("gear", "rope")]
    if gear.kind != "rope":
        raise Refusal("Only rope can be tied in haste.")
    tied = points_tied(who)
    begun = [place for place in reversed(tied) if place in gear.places]
    bare = [place for place in gear.places if looks_bare(move, place)]
    places = [move.given.text("at")] if move.given.text("at") else begun + bare or gear.places
    restraint = move.first_allowed(places, partial(_BINDING.new_restraint, move, gear))
    check = roll_on(move, move.actor, "dex", Dice(1, move.options.number("process-die")), bands=())
    rounds = who.tallies.get(_ROUNDS + restraint.at, 0) + 1
    move.notes += [f"{tied.get(restraint.at, 0)} of {_POINT_GOAL} points", "a major action"]

    def resolve(draft: Draft, outcome: Outcome) -> None:
        by_roll = move.options.text("process-points") == "roll" and outcome.total is not None
        shown = (outcome.total or 0) if by_roll else outcome.margin
        scored = move.given.number("points", max(shown, 0) if outcome.success else 0)
        points = tied.get(restraint.at, 0) + scored
        move.notes[:] = [f"scores {scored}" + (", its margin" if rolled and not by_roll else "")]
        move.notes.append(f"round {rounds}, so {duration_text(rounds * move.round)} of tying")
        if points < _POINT_GOAL:
            count_points(draft, who.id, restraint.at, points, rounds)
            words = ("Tying {}'s {}: {} of {} points.", who, restraint.at, points, _POINT_GOAL)
            draft.say(*words, outcome=outcome, detail=" · ".join(move.notes))
        else:
            count_points(draft, who.id, restraint.at, 0, 0)
            draft.wear(who.id, restraint)
            announce_binding(draft, move, restraint, outcome)

    rolled = not move.given.has("points")
    return Plan(
        title=f"Tie {restraint.at} in haste",
        resolve=resolve,
        check=check if rolled else None,
        takes=move.round,
        hands_on=True,
    )


def _dose(move: Move) -> Plan:
    who, captor, elixir = move.who, move.actor, move.given.text("with", "sedative")
    require_subdued(move)
    if who.worn("mouth"):
        move.add_objection("gagged", f"{who.name} is gagged.")
    move.require(captor, "handle")
    lasts = move.given.duration("for", _SEDATION if elixir == "sedative" else 0)
    if not lasts:
        raise Incomplete("Say how long the paralytic lasts with for=.")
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


def _persuade(move: Move) -> Plan:
    who = move.who
    move.require(who, "anything")
    move.require(move.actor, "speak")
    if move.stat(who, "will") > _PERSUADABLE_WILL:
        move.notes.append(f"seldom works above WILL {_PERSUADABLE_WILL}")
    move.notes.append(
        "rarely sways someone with conviction and a way out; best if they expect fair treatment"
    )
    move.need("result", "how the social action went")

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:
            draft.mark(who.id, "willing")
        line = "{} agrees to come quietly." if outcome.success else "{} is not persuaded."
        draft.say(line, who, outcome=outcome, detail=" · ".join(move.notes))

    return Plan(title="Persuade", resolve=resolve, by_actor=True)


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
_RESULT = next(field for field in ROLL_FIELDS if field.id == "result")

VERBS = (
    *_BINDING.verbs(),
    Verb(
        id="tie",
        label="Tie in haste",
        help="One round of tying under pressure",
        plan=_tie,
        more=lambda encounter: (AT, gear_field(encounter)),
        fields=(BY, Field(id="points", kind="integer", least=0, rare=True), *ROLL_FIELDS),
        group="captor",
        variants=lambda encounter, who: [{}] if degree(who) < 3 else [],
    ),
    Verb(
        id="dose",
        label="Paralyze",
        help="Force down a sedative or a paralytic",
        plan=_dose,
        fields=(*_ELIXIR, BY, *ROLL_FIELDS),
        group="captor",
        variants=_elixirs,
    ),
    Verb(
        id="take-hold",
        label="Take hold",
        help="An elixir takes hold",
        plan=_take_hold,
        fields=_ELIXIR,
        group="internal",
    ),
    Verb(
        id="persuade",
        label="Persuade",
        help="Talk them into coming quietly",
        plan=_persuade,
        fields=(replace(_RESULT, required=True, help=""), BY),
        group="captor",
        variants=lambda encounter, who: [] if "willing" in who.states else [{}],
    ),
)
