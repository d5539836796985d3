"""Getting out: slipping rope, picking shackles and resisting being led."""

from msgspec.structs import replace

from core.games.legends.degrees import degree, of_kind, roll_on
from core.model.encounter import Action, Character, Encounter, Restraint
from core.model.times import MINUTE
from core.play.verbs.escapes import Terms, escape_verb
from core.rules.cast import CONCEALED, default_captor, guards
from core.rules.checks import ROLL_FIELDS, Dice, Outcome
from core.rules.draft import Draft
from core.rules.gear import gear_of, noun
from core.rules.moves import BY, UNSUITED, Choice, Move, Plan, Verb
from core.rules.ruleset import rules_of

_UNSEEN = 10  # the margin that hides an escape, and that drags a captor along
_HINDERED_DICE = (6, 8, 10, 12, 20)
_FATIGUE = 8


def _slip(move: Move, restraint: Restraint) -> Terms:
    who, gear = move.who, gear_of(move.encounter, restraint)
    ropes = of_kind(move.encounter, who, "rope")
    if gear.kind != "rope":
        move.add_objection(UNSUITED, f"Only rope can be slipped, not the {noun(gear)}.")
        freed = [restraint]
    elif move.option("escape-frees") == "all":
        freed = ropes
    else:
        freed = [r for r in ropes if r.at == "body"] or [r for r in ropes if r.at == restraint.at]
    if len({rope.at for rope in ropes}) > 1:
        sheds = "all the rope" if move.option("escape-frees") == "all" else "one degree"
        move.notes.append(f"sheds {sheds} (assumed)")
    if near := guards(move.encounter, who):
        leave = Choice("Leave them", Action(verb="leave", targets=(who.id,)))
        move.add_objection("guarded", f"{near[0].name} is within arm's reach.", leave)

    def succeed(draft: Draft, outcome: Outcome) -> None:
        unseen = outcome.margin >= _UNSEEN
        draft.shed(who.id, freed, secretly=unseen)
        if unseen:
            draft.mark(who.id, CONCEALED)
            draft.say("{} slips the {}, unseen.", who, noun(gear), outcome=outcome, secret=True)
        else:
            draft.clear(who.id, CONCEALED)
            draft.say("{} slips the {}.", who, noun(gear), outcome=outcome)

    return Terms(
        check=roll_on(move, who, "dex", Dice(max(degree(who), 1), 20), bands=(0, _UNSEEN)),
        takes=MINUTE,
        whole=any(rope.at != restraint.at for rope in freed),
        private=True,
        succeed=succeed,
        rulings=(("Slips free unseen", {"result": "success", "margin": _UNSEEN}),),
    )


def _pick(move: Move, restraint: Restraint) -> Terms:
    who, picker, gear = move.who, move.actor or move.who, gear_of(move.encounter, restraint)
    if not gear.keyed:
        move.add_objection(UNSUITED, f"There is no keyhole in the {noun(gear)}.")
    if restraint.jammed:
        move.add_objection("jammed", "The lock is jammed for good.")
    if "lockpick" not in picker.hides:
        give = Action(verb="give", targets=(picker.id,), args={"item": "lockpick"})
        move.add_objection("toolless", f"{picker.name} has no lockpick.", Choice("Has one", give))
    if move.option("lockpicking") == "trained" and "lockpicking" not in picker.traits:
        move.add_objection("untrained", f"{picker.name} lacks the Lockpicking Ability.")
    if picker is who:
        move.require(who, "reach-lock")
    move.notes.append("a miss jams it")
    return Terms(
        check=roll_on(move, picker, "dex", Dice(1, move.option("lockpick-die"))),
        takes=move.option("lockpick-time"),
        time_assumed=True,
        waits=False,
        fail=lambda draft: draft.alter(who.id, restraint, jammed=True),
        failure=", and jams the lock",
    )


def can_be_led(who: Character) -> bool:
    return degree(who) == 1 and bool(who.worn("hands"))


def hindrance(encounter: Encounter, who: Character, captor: Character | None) -> int:
    """One for each multiple of the captive's STR that the captor's WGT + STR exceeds."""
    rules = rules_of(encounter)
    pull = rules.stat(encounter, captor, "wgt") + rules.stat(encounter, captor, "str")
    strength = rules.stat(encounter, who, "str")
    return max(pull - 1, 0) // strength if strength else len(_HINDERED_DICE)


def _resist(move: Move) -> Plan:
    who = move.who
    captor = move.character(move.get("by")) if move.get("by") else default_captor(move.encounter, who)
    move.require(who, "anything")
    if not can_be_led(who):
        move.add_objection("not-led", "Only when just the hands are bound.")
    hindered = hindrance(move.encounter, who, captor)
    counted = min(hindered, len(_HINDERED_DICE) - 1)
    dice = Dice(1, _HINDERED_DICE[counted]) if move.option("hindrance") == "step" else Dice(1 + counted, 6)
    check = replace(roll_on(move, who, "spd", dice, bands=(0, _UNSEEN)), hopeless=hindered > counted)
    move.notes += [f"{hindered} Hindrance{', which fails outright' * check.hopeless}", f"{_FATIGUE} fatigue"]

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.tally(who.id, "fatigue", draft[who.id].tallies.get("fatigue", 0) + _FATIGUE)
        unseen = bool(captor and captor.hidden)
        if not outcome.success:
            draft.say("{} resists, but is pulled along.", who, outcome=outcome, secret=unseen)
            return
        draft.mark(who.id, "holding", move.round)
        if outcome.margin >= _UNSEEN:
            draft.say(
                "{} pulls away: {} must follow or let go.", who, captor or "the captor", outcome=outcome
            )
        else:
            draft.say("{} stands firm for a round.", who, outcome=outcome, secret=unseen)

    return Plan(title="Resist being led", resolve=resolve, check=check)


VERBS = (
    escape_verb("slip", _slip),
    escape_verb("pick", _pick),
    Verb(
        id="resist",
        label="Resist being led",
        help="Stand firm against the captor who leads them",
        plan=_resist,
        fields=(replace(BY, label="Led by"), *ROLL_FIELDS),
        group="captive",
    ),
)
