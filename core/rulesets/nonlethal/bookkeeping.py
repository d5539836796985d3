"""What the Storyteller records: preparations, dangers, triggers, the decision, needs and escapes."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.checks import Outcome
from core.draft import Draft
from core.encounter import HOLDING, Character, Encounter
from core.errors import Refusal
from core.fields import Field, lowered, options_of
from core.moves import Move, Plan, Verb
from core.ruleset import round_length, rules_of
from core.rulesets.nonlethal import holds
from core.times import parse_duration
from core.verbs.choosing import which_restraint

_OFF = Field(id="off", label="Take it back", kind="flag", rare=True)
REQUIREMENTS = ("control", "safety", "means")


def _choice(key: str, table: str, *, several: bool = False) -> Callable[[Encounter], Iterable[Field]]:
    def fields(encounter: Encounter) -> Iterable[Field]:
        choices = rules_of(encounter).tables.advice[table]
        return [Field(id=key, kind="choices" if several else "choice", choices=choices, required=True)]

    return fields


def _toggled(move: Move, key: str, old: Iterable[str]) -> tuple[str, ...]:
    words = move.need(key, "which")
    return tuple(word for word in dict.fromkeys((*old, *words)) if not (move.get("off") and word in words))


def _prepare(move: Move) -> Plan:
    made = _toggled(move, "with", move.who.facts.get("preparations", ()))
    return Plan(title="Prepare", resolve=lambda draft, _: draft.record(move.who.id, "preparations", made))


def _danger(move: Move) -> Plan:
    kinds = _toggled(
        move, "kind", (move.who.facts if move.target else move.encounter.scene).get("dangers", ())
    )

    def resolve(draft: Draft, _: Outcome) -> None:
        if move.target:
            draft.record(move.target, "dangers", kinds)
        else:
            draft.set(
                scene={key: value for key, value in {**draft.now.scene, "dangers": kinds}.items() if value}
            )

    return Plan(title="Set a danger", resolve=resolve)


def _trigger(move: Move) -> Plan:
    who = move.who
    met = _toggled(move, "kind", triggers_met(who))

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.record(
            who.id, "triggers", (trigger for trigger in met if trigger not in ("overwhelmed", "disarmed"))
        )
        for state in {"overwhelmed", "disarmed"}.intersection(move.get("kind")):
            (draft.mark if state in met else draft.clear)(who.id, state)

    return Plan(title="Note a surrender trigger", resolve=resolve)


def triggers_met(who: Character) -> tuple[str, ...]:
    return (
        *who.facts.get("triggers", ()),
        *(state for state in ("overwhelmed", "disarmed") if state in who.states),
    )


def _decide(move: Move) -> Plan:
    who, fate = move.who, move.need("fate", "what becomes of them")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.record(who.id, "fate", [fate])
        draft.mark(who.id, "decision")
        draft.say("The decision on {}: {}.", who, fate, secret=True)

    return Plan(title="Decide", resolve=resolve)


def _momentum(move: Move) -> Plan:
    side = move.need("side", "who has it")
    return Plan(title="Give momentum", resolve=lambda draft, _: holds.give_momentum(draft, side))


def need_label(encounter: Encounter, need: str) -> str:
    return f"Needs {rules_of(encounter).tables.advice['needs'][need].lower()}"


def _need(move: Move) -> Plan:
    who, need = move.who, move.need("kind", "what they need")
    usual = parse_duration(move.rules.tables.advice["need-times"][need], round_length(move.encounter))
    label, seconds = need_label(move.encounter, need), move.get("for") or usual
    return Plan(title=label, resolve=lambda draft, _: draft.start(who.id, "custom", seconds, label=label))


def _slip(move: Move) -> Plan:
    who = move.who
    if not (hold := holds.hold_on(who)):
        raise Refusal(f"Nothing holds {who.name}.")
    move.require_able(who)
    demands = move.rules.tables.advice["escapes"][hold]
    move.notes.append(f"{hold}: {lowered(demands[:-1])}")
    move.need("result", f"how it goes ({move.notes[-1]})")

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if not outcome.success:
            draft.say("{} struggles, but stays {}.", who, hold, outcome=outcome, detail=demands)
            return
        draft.shed(who.id, who.worn(*HOLDING))
        draft.clear(who.id, *holds.HOLDS, *REQUIREMENTS, "surrendered", "decision")
        draft.record(who.id, "fate", ())
        draft.say("{} breaks free.", who, outcome=outcome, detail=demands)

    return Plan(title="Break the hold", resolve=resolve)


VERBS = (
    Verb(
        id="slip",
        label="Break the hold",
        help="The Storyteller's call on an escape",
        plan=_slip,
        more=lambda encounter: (replace(field, rare=True) for field in which_restraint(encounter)),
        fields=(Field(id="result", kind="choice", choices=options_of("success", "failure"), required=True),),
        group="captive",
        variants=lambda encounter, who: [{}] if holds.hold_on(who) else [],
    ),
    Verb(
        id="prepare",
        label="Prepare",
        help="Record a preparation for the capture",
        plan=_prepare,
        more=_choice("with", "preparations", several=True),
        fields=(_OFF,),
    ),
    Verb(
        id="danger",
        label="Danger",
        help="Set a danger of lethal fallout on a target or the scene",
        plan=_danger,
        takes="anyone",
        more=_choice("kind", "dangers", several=True),
        fields=(_OFF,),
    ),
    Verb(
        id="trigger",
        label="Surrender trigger",
        help="Note a reason to surrender",
        plan=_trigger,
        more=_choice("kind", "triggers", several=True),
        fields=(_OFF,),
    ),
    Verb(
        id="decide",
        label="Decide",
        help="Say what becomes of a prisoner",
        plan=_decide,
        more=_choice("fate", "fates"),
    ),
    Verb(
        id="momentum",
        label="Momentum",
        help="Say which side has momentum",
        plan=_momentum,
        takes="nothing",
        fields=(Field(id="side", kind="choice", choices=options_of("players", "enemies"), required=True),),
    ),
    Verb(
        id="need",
        label="Custody need",
        help="Start a timer for something that a prisoner needs",
        plan=_need,
        more=_choice("kind", "needs"),
        fields=(Field(id="for", kind="duration"),),
    ),
)
