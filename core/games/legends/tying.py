"""Hurried tying, which adds up points round by round until a place is bound."""

from functools import partial

from core.games.legends.binding import LegendsBinding
from core.games.legends.checking import roll_on
from core.games.legends.degrees import degree
from core.model.encounter import Character
from core.model.errors import Refusal
from core.model.restraints import PLACES
from core.model.times import duration_text
from core.play.verbs.binding import announce_binding, looks_bare
from core.play.verbs.choosing import AT, gear_field
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Outcome
from core.rules.dice import Dice
from core.rules.equipment.gear import catalog
from core.rules.fields import Field
from core.rules.moves import BY, Move, Plan, Verb

_POINT_GOAL = 20
_TYING = "tying-"  # with the place, the name of the tally of points
_ROUNDS = "rounds-tying-"  # the same, of the rounds that they took


def points_tied(who: Character) -> dict[str, int]:
    """Return the points of hurried tying so far, by place. The place last worked on comes last."""
    return {key.removeprefix(_TYING): points for key, points in who.tallies.items() if key.startswith(_TYING)}


def places_begun(who: Character) -> list[str]:
    """Return the places where hurried tying has begun, even if it has scored nothing yet."""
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
    restraint = move.first_allowed(places, partial(LegendsBinding().new_restraint, move, gear))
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


TIE = Verb(
    id="tie",
    label="Tie in haste",
    help="One round of tying under pressure",
    plan=_tie,
    more=lambda encounter: (AT, gear_field(encounter)),
    fields=(BY, Field(id="points", kind="integer", least=0, rare=True), *ROLL_FIELDS),
    group="captor",
    variants=lambda encounter, who: [{}] if degree(who) < 3 else [],
)
