"""What the answer to a prompt does. One that names nothing the tracker keeps only goes into the log."""

from collections.abc import Iterable

from core.games.nonlethal import holds, morale, needs, prompts
from core.games.nonlethal.bookkeeping import change_dangers
from core.games.nonlethal.escaping import set_free
from core.games.nonlethal.lengths import mark_for_usual_length
from core.model.encounter import GONE, Character, Encounter
from core.model.restraints import HOLDING
from core.model.words import options_of
from core.play.running import GETS_AWAY
from core.play.settling import settle
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.fields import Field
from core.rules.keeping import can_run
from core.rules.moves import Move, Plan, Verb
from core.rules.ruleset import rules_of

# The other topics only confirm a result, which is in the log already.
_LINES = {
    "advantage": "The advantage gained over {}: {}.",
    "cost": "The cost of the success against {}: {}.",
    "counter": "{}'s counter: {}.",
    "shared-risk": "The risk in holding {}: {}.",
    "magic": "The price of binding {} by magic: {}.",
    "fallout": "The fallout around {}: {}.",
    "cohesion": "With {} out of the fight, {}.",
}


def _choose(move: Move) -> Plan:
    who, topic, pick = move.who, move.need("topic", "what it answers"), move.given.text("pick")
    label = move.rules.tables.advice["answers"][pick] if pick else "Confirm"

    def resolve(draft: Draft, _: Outcome) -> None:
        if topic in _LINES:
            draft.say(_LINES[topic], who, label.lower() if pick else "none", secret=True)
        if topic == "safety":
            _without_safety(draft, who, pick or "regained")
        else:
            _carry_out(draft, move, pick)

    return Plan(title=label, resolve=resolve)


def _carry_out(draft: Draft, move: Move, pick: str) -> None:
    who = move.who
    match pick:
        case "disarmed":
            draft.mark(who.id, "disarmed")
            draft.say("{} is disarmed.", who)
        case "partial-control":
            _weaken(draft, move)
        case "escapes":
            set_free(draft, who.id, who.worn(*HOLDING))
            draft.say(GETS_AWAY, who, kind="escape", weight="notable")
        case "enemy-breaks" | "enemy-flees":
            _break_morale(draft, who, flee=pick == "enemy-flees")
        case "reverses":
            _reverse(draft, move)
        case "hidden-weapon":
            draft.change(who.id, hides=tuple(dict.fromkeys((*who.hides, "weapon"))))
            change_dangers(draft, who.id, ["weapon"])
        case "magic":
            change_dangers(draft, who.id, ["magic"])
        case "panic":
            change_dangers(draft, None, ["crowd"])
        case "surroundings":
            change_dangers(draft, None, ["terrain"])
        case "crowd-flees":
            for holder in (None, who.id):
                change_dangers(draft, holder, ["crowd"], off=True)


def _without_safety(draft: Draft, who: Character, pick: str) -> None:
    """Carry out what comes of losing Safety over a prisoner."""
    if pick == "regained":
        draft.mark(who.id, "safety")
        holds.give_momentum(draft, "players")
    elif pick == "accident":
        needs.make_overdue(draft, who.id, "treatment")
        draft.say("{} is badly hurt.", who, weight="notable")
    else:
        set_free(draft, who.id, who.restraints)
        draft.change(who.id, guard=None, cell=None, breaches=())
        if pick == "flees":
            draft.mark(who.id, GONE)
        line = GETS_AWAY if pick == "flees" else "{} is freed, and back in the fight."
        draft.say(line, who, kind="escape", weight="notable")


def _break_morale(draft: Draft, fallen: Character, *, flee: bool) -> None:
    """Take the rest of a side out of the fight. One who is held cannot flee, and the unyielding fight on."""
    for who in morale.fighting_on(draft.now, fallen):
        if "unyielding" in who.traits:
            draft.say("{} fights on.", who)
        elif flee and can_run(draft.now, who) and not holds.is_controlled(draft.now, who):
            draft.mark(who.id, GONE)
            draft.say("{} flees.", who, weight="notable")
        elif holds.can_fight_back(draft.now, who):
            draft.mark(who.id, "surrendered")
            draft.say("{} surrenders.", who, weight="notable")
    holds.give_momentum(draft, "players")
    settle(draft)
    prompts.withdraw_cohesion(draft)  # a side breaks only once


def _weaken(draft: Draft, move: Move) -> None:
    """Take back what the exchange gave, and leave the hold named by `state`."""
    who, hold = move.who, move.given.text("state", "checked")
    draft.clear(who.id, *move.given.words("instead"))
    if holds.is_firmer(hold, holds.hold_on(draft[who.id])):
        mark_for_usual_length(draft, who.id, hold)
    draft.say("{} is only {}.", who, holds.hold_on(draft[who.id]))


def _reverse(draft: Draft, move: Move) -> None:
    who, hold = move.who, move.given.text("state", "pinned")
    draft.clear(who.id, "checked", "held", *holds.CLOSE_HOLDS)
    if actor := draft.now.characters.get(move.given.text("actor", "")):
        draft.mark(actor.id, hold)
        draft.change(actor.id, held_by=who.id)
        draft.say("{} turns the hold, and {} is {}.", who, actor, hold)


def _fields(encounter: Encounter) -> Iterable[Field]:
    rules = rules_of(encounter)
    advice = rules.tables.advice
    return (
        Field(id="topic", kind="choice", choices=options_of(*prompts.TOPICS), required=True),
        Field(id="pick", kind="choice", choices=advice["answers"]),
        Field(id="about", kind="choices", choices={**rules.markable, **advice["dangers"]}),
        Field(id="state", kind="choice", choices=options_of(*holds.HOLDS)),
        Field(id="instead", kind="choices", choices=rules.markable),
        Field(id="actor"),  # an id as plain text, since they may leave the cast while the prompt stands
    )


CHOOSE = Verb(
    id=prompts.CHOOSE,
    label="Choose",
    help="Answer a prompt",
    plan=_choose,
    more=_fields,
    group="internal",
    logs_as="bonds",
)
