"""What the Storyteller records: preparations, dangers, triggers, the decision and needs."""

from collections.abc import Callable, Collection, Iterable

from core.games.nonlethal import holds, morale, prompts
from core.games.nonlethal.escaping import set_free
from core.games.nonlethal.needs import plan_need
from core.model.encounter import Encounter
from core.model.errors import Refusal
from core.model.words import options_of
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.fields import Field
from core.rules.moves import Move, Plan, Verb
from core.rules.ruleset import rules_of

_OFF = Field(id="off", label="Take it back", kind="flag", rare=True)


def _choice(key: str, table: str, *, several: bool = False) -> Callable[[Encounter], Iterable[Field]]:
    def fields(encounter: Encounter) -> Iterable[Field]:
        choices = rules_of(encounter).tables.advice[table]
        return [Field(id=key, kind="choices" if several else "choice", choices=choices, required=True)]

    return fields


def _toggled(old: Iterable[str], words: Collection[str], *, off: bool) -> tuple[str, ...]:
    return tuple(word for word in dict.fromkeys((*old, *words)) if not (off and word in words))


def _chosen(move: Move, key: str) -> tuple[str, ...]:
    move.need(key, "which")
    return move.given.words(key)


def _prepare(move: Move) -> Plan:
    made = _toggled(move.who.facts.get("preparations", ()), _chosen(move, "with"), off=move.given.flag("off"))
    return Plan(title="Prepare", resolve=lambda draft, _: draft.record(move.who.id, "preparations", made))


def change_dangers(
    draft: Draft, identifier: str | None, kinds: Collection[str], *, off: bool = False
) -> None:
    """Set dangers or take them back, on one character or with None on the scene."""
    if identifier:
        draft.record(
            identifier, "dangers", _toggled(draft[identifier].facts.get("dangers", ()), kinds, off=off)
        )
    else:
        scene = {**draft.now.scene, "dangers": _toggled(draft.now.scene.get("dangers", ()), kinds, off=off)}
        draft.set(scene={key: words for key, words in scene.items() if words})
    prompts.withdraw_stale(draft, identifier)


def _danger(move: Move) -> Plan:
    kinds, identifier = _chosen(move, "kind"), move.who.id if move.target else None
    return Plan(
        title="Set a danger",
        resolve=lambda draft, _: change_dangers(draft, identifier, kinds, off=move.given.flag("off")),
    )


def _trigger(move: Move) -> Plan:
    who, kinds = move.who, _chosen(move, "kind")
    met = _toggled(morale.ticked_triggers(who), kinds, off=move.given.flag("off"))
    if move.given.flag("off") and "leader" in kinds and (leader := morale.fallen_leader(move.encounter, who)):
        raise Refusal(f"That holds for as long as {leader.name} is down.")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.record(who.id, "triggers", (kind for kind in met if kind not in morale.STATE_TRIGGERS))
        for state in morale.STATE_TRIGGERS:
            if state in kinds:
                (draft.mark if state in met else draft.clear)(who.id, state)

    return Plan(title="Note a surrender trigger", resolve=resolve)


def _decide(move: Move) -> Plan:
    who, fate = move.who, move.need("fate", "what becomes of them")
    lets_go = fate == "release" and holds.is_controlled(move.encounter, who)
    if lets_go:
        move.notes.append(f"{who.name} is let go now")

    def resolve(draft: Draft, _: Outcome) -> None:
        draft.say("The decision on {}: {}.", who, fate, secret=True)
        if lets_go:
            set_free(draft, who.id, who.restraints)
            draft.clear(who.id, "complication")
            role = "other" if who.role == "captive" else who.role
            draft.change(who.id, role=role, guard=None, cell=None, breaches=())
            watches = rota.no_longer_over(draft.now.watches, who.id)
            draft.set(watches=watches, on_watch=rota.no_longer_over(draft.now.on_watch, who.id))
            draft.say("{} is let go.", who)
        else:
            draft.record(who.id, "fate", [fate])
            draft.mark(who.id, "decision")

    return Plan(title="Decide", resolve=resolve)


def _momentum(move: Move) -> Plan:
    side = move.need("side", "who has it")
    return Plan(title="Give momentum", resolve=lambda draft, _: holds.give_momentum(draft, side))


VERBS = (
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
        logs_as="custody",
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
        help="Keep track of something that a prisoner needs, or meet it",
        plan=plan_need,
        more=_choice("kind", "needs"),
        fields=(
            Field(id="for", label="Every", kind="duration", dice=True),
            Field(id="met", label="It is met now", kind="flag"),
            Field(id="overdue", kind="flag", rare=True),
            _OFF,
        ),
    ),
)
