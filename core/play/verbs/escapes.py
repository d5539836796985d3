"""What the escape verbs of all games share. A game supplies the terms of one attempt on one restraint."""

from collections.abc import Callable

from msgspec.structs import replace

from core.model.encounter import HOLDING, Action, Record, Restraint
from core.play.attempts import is_secret
from core.play.concealment import stop_complying
from core.play.verbs.choosing import chosen_restraints, nothing_there, which_restraint
from core.rules.checks import ROLL_FIELDS, Check, Outcome
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.gear import gear_of, noun
from core.rules.moves import BY, UNSUITED, Args, Choice, Move, Plan, Verb

NOW = Field(id="now", label="At once", kind="flag", rare=True, help="Skip the time that it takes")
APP = Field(id="app", label="Let the app roll", kind="flag", rare=True, help="For one whose player rolls")
_WORDS = {
    "slip": ("Slip", "slips", "Escape by skill"),
    "pick": ("Pick", "picks", "Escape by lockpick"),
    "burst": ("Burst", "bursts", "Escape by strength"),
}


class Terms(Record, frozen=True, kw_only=True):
    check: Check | None
    takes: int
    time_assumed: bool = False
    private: bool = False
    whole: bool = False  # the same attempt at whichever place it is begun
    waits: bool = True  # whether a failure starts the `retry-wait`, and that wait bars it
    succeed: Callable[[Draft, Outcome], None] | None = None  # in place of shedding the one restraint
    fail: Callable[[Draft], None] | None = None  # beside the log line and the wait
    failure: str = ""  # words to add to that line
    rulings: tuple[tuple[str, Args], ...] = ()


def escape_verb(
    identifier: str,
    terms: Callable[[Move, Restraint], Terms],
    *fields: Field,
    unbidden: tuple[Args, ...] = (),
    ways: tuple[Args, ...] = (),
) -> Verb:
    def plan(move: Move) -> Plan:
        if not (restraints := chosen_restraints(move)):
            raise nothing_there(move)
        return move.first_allowed(restraints, lambda restraint: _plan(move, restraint, terms))

    label, _, summary = _WORDS[identifier]
    return Verb(
        id=identifier,
        label=label,
        help=summary,
        plan=plan,
        more=which_restraint,
        fields=(BY, *fields, *ROLL_FIELDS, NOW, APP),
        group="escape",
        unbidden=unbidden,
        ways=ways,
    )


def require_target(move: Move, restraint: Restraint) -> int:
    """The gear's figure for this verb. Gear with none cannot be got out of that way."""
    gear = gear_of(move.encounter, restraint)
    if move.verb.id not in gear.targets:
        unsuited(move, restraint)
    return gear.targets.get(move.verb.id, 0)


def unsuited(move: Move, restraint: Restraint) -> None:
    move.add_objection(
        UNSUITED, f"There is no way to {move.verb.id} the {noun(gear_of(move.encounter, restraint))}."
    )


def _plan(move: Move, restraint: Restraint, terms_of: Callable[[Move, Restraint], Terms]) -> Plan:
    who, actor, gear = move.who, move.actor or move.who, noun(gear_of(move.encounter, restraint))
    label, does, _ = _WORDS[move.verb.id]
    named = move.get("at") or move.get("gear")
    if restraint.at not in HOLDING and not (move.rules.headgear_can_be_slipped and named):
        move.add_objection(UNSUITED, f"The {gear} stays on until someone takes it off.")
    if actor is not who and move.verb.id == "slip":
        move.add_objection("not-theirs", f"Only {who.name} can slip out of it.")
    move.require(actor, "anything" if actor is who else "handle")
    terms = terms_of(move, restraint)
    move.objections.sort(key=lambda bar: bar.code != UNSUITED)
    if terms.waits and actor.timer("retry"):
        remedy = Choice("End the wait", Action(verb="stop", targets=(actor.id,), args={"timer": "retry"}))
        move.add_objection("retry", f"{actor.name} must wait after a failed attempt.", remedy)
    whose = ("the {}", gear) if actor is who else ("{}'s {}", who, gear)

    def shed(draft: Draft, outcome: Outcome) -> None:
        draft.shed(who.id, [restraint])
        # That a lock is open is plain to see, but not what opened it.
        draft.say("{} is free of the {} at the {}.", who, gear, restraint.at, outcome=_named(outcome, label))

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if outcome.success:
            draft.stop(f"{{}} {does} {whose[0]}.", actor, *whose[1:])
            (terms.succeed or shed)(draft, outcome)
            if actor.role != "captor" or actor is who:
                stop_complying(draft, who.id)
        else:
            line = f"{{}} fails to {move.verb.id} {whose[0]}{terms.failure}."
            draft.say(line, actor, *whose[1:], outcome=outcome, secret=is_secret(move, plan))
            if terms.waits and (wait := move.option("retry-wait")):
                draft.cancel(actor.id, "retry")
                draft.start(actor.id, "retry", wait)
            if terms.fail:
                terms.fail(draft)

    plan = Plan(
        title=f"{label} the {gear}",
        resolve=resolve,
        check=terms.check,
        takes=terms.takes,
        time_assumed=terms.time_assumed,
        args={"at": restraint.at, "gear": restraint.gear},
        place="" if terms.whole else restraint.at,
        private=terms.private,
        discreet=move.verb.id == "pick",
        rulings=terms.rulings,
    )
    return plan


def _named(outcome: Outcome, label: str) -> Outcome:
    return replace(outcome, detail=f"{label}, {outcome.detail}")
