"""Pressing a nonlethal objective. The default result is applied, then put to the Storyteller."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.checks import ROLL_FIELDS, Outcome, percent
from core.draft import Draft
from core.encounter import Action, Character, Encounter
from core.fields import Field
from core.moves import BY, Move, Plan, Verb
from core.names import listed, sentence
from core.ruleset import rules_of
from core.rulesets.nonlethal import holds
from core.rulesets.nonlethal.holds import BREAKTHROUGH, CLEAN, COSTLY, UNSTABLE
from core.verbs.states import MARK

# Each objective's default result, then the others that the text allows for it.
_RESULTS = {
    "disable": ("disabled", "off-balance"),
    "disarm": ("disarmed",),
    "pin": ("pinned", "cornered"),
    "stun": ("stunned", "dazed", "overloaded"),
    "restrain": ("restrained", "pinned"),
    "grapple": ("restrained", "held", "off-balance"),
    "magic": ("restrained", "stunned", "disabled"),
    "trip": ("off-balance",),
    "surrender": ("surrendered",),
    "intimidate": ("surrendered",),
}
_CAPTURES = ("capture", "protect")
_SEIZES = ("pin", "restrain", "grapple", "magic", *_CAPTURES)
_CLOSE = ("pin", "restrain", "grapple", *_CAPTURES)
CONFIRM = Action(verb="answer")


def dangers(encounter: Encounter, who: Character) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*encounter.scene.get("dangers", ()), *who.facts.get("dangers", ()))))


def suggest(draft: Draft, who: Character, question: str, answers: str, *, optional: bool = False) -> None:
    """Ask, with answers that go into the log. `answers` is a comma-separated line of the tables."""
    topic = question.partition(":")[0]
    choices = [
        (answer, Action(verb="note", targets=(who.id,), args={"text": f"{topic}: {answer.lower()}"}))
        for answer in answers.split(", ")
    ]
    draft.ask(who, sentence(question, who), [("None", CONFIRM), *choices] if optional else choices)


def _press(move: Move) -> Plan:
    who, intent, advice = move.who, move.get("intent", "capture"), move.rules.tables.advice
    move.require_able(move.actor)
    if _RESULTS.get(intent) == ("surrendered",):
        move.rules.marking(move, "surrendered")
    check = holds.exchange(move.encounter, who)
    chances = holds.outcome_chances(check)
    move.notes.append(", ".join(f"{name} {percent(round(chance, 9))}" for name, chance in chances.items()))
    if in_play := dangers(move.encounter, who):
        move.notes.append(f"danger: {listed(advice['dangers'][danger].lower() for danger in in_play)}")
    if intent in advice["risks"]:
        move.notes.append(advice["risks"][intent])

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.set(prompts=tuple(prompt for prompt in draft.now.prompts if prompt.who != who.id))
        if outcome.success:
            _achieve(draft, who, intent, outcome)
        else:
            _fall_short(draft, who, intent, outcome)
        ended = holds.is_out_of_the_fight(draft[who.id]) and not holds.is_out_of_the_fight(who)
        kept = outcome.margin >= BREAKTHROUGH or (outcome.margin >= CLEAN and ended)
        holds.give_momentum(draft, "players" if kept else "enemies")
        _fallout(draft, who, intent, outcome)

    return Plan(title=advice["intents"][intent], resolve=resolve, check=check)


def _tighten(draft: Draft, who: Character, state: str, seconds: int | None = None) -> bool:
    """Mark a state, unless it is a hold and a firmer one is on."""
    if state in holds.HOLDS and holds.is_firmer(holds.hold_on(who), state):
        return False
    draft.mark(who.id, state, seconds)
    return True


def _achieve(draft: Draft, who: Character, intent: str, outcome: Outcome) -> None:
    margin, results = outcome.margin, draft.rules.tables.advice["results"]
    name = (
        "Breakthrough" if margin >= BREAKTHROUGH else "Clean success" if margin >= CLEAN else "Costly success"
    )
    if holds.hold_on(who) == "checked" and who.timer("checked"):  # pressing on keeps it up
        draft.mark(who.id, "checked", draft.rules.round_length(draft.now.options))
    gained: tuple[str, ...]
    if intent not in _CAPTURES:
        gained = _RESULTS[intent][:1]
    elif margin >= BREAKTHROUGH or (margin >= CLEAN and holds.is_controlled(who)):
        gained = ("bound", "safety", "means")
    else:
        gained = () if holds.is_controlled(who) else ("restrained",)
    gained = tuple(state for state in gained if _tighten(draft, who, state) and state not in who.states)
    now = "captured" if "safety" in gained or "bound" in gained else gained[0] if gained else ""
    draft.say(f"{name}: {{}} is {now}." if now else f"{name}: {{}} is held as before.", who, outcome=outcome)
    draft.ask(
        who,
        sentence(f"{name}: what becomes of {{}}?", who),
        _alternatives(draft, who, intent, gained, margin),
    )
    if margin >= BREAKTHROUGH:
        suggest(draft, who, "Advantage: what more do they gain over {}?", results["advantages"])
    elif margin < CLEAN:
        draft.mark(who.id, "complication")
        costs = results["custody-costs" if intent in _CAPTURES else "costs"]
        suggest(draft, who, "Cost: what does pressing {} cost?", costs)


def _alternatives(
    draft: Draft, who: Character, intent: str, gained: tuple[str, ...], margin: int
) -> Iterable[tuple[str, Action]]:
    def instead(state: str) -> tuple[str, Action]:
        verb = REVISE.id if CLEAN <= margin < BREAKTHROUGH and not holds.is_out_of_the_fight(who) else "mark"
        action = Action(verb=verb, targets=(who.id,), args={"state": state, "instead": gained})
        return draft.rules.state(state).label, action

    label = "Captured" if "bound" in gained else draft.rules.state(gained[0]).label if gained else "No change"
    yield label, CONFIRM
    if intent in _CAPTURES:
        others: tuple[str, ...] = ("restrained",) if "bound" in gained else ("pinned", "stunned")
    else:
        others = _RESULTS[intent][1:]
    yield from map(instead, others)
    if (
        margin >= CLEAN
        and "overwhelmed" in who.states
        and "unyielding" not in who.traits
        and label != "Surrendered"
    ):
        yield instead("surrendered")
    if intent in ("disarm", "disable") and not holds.is_controlled(who):
        yield (
            f"{label}, which gives control",
            Action(verb="mark", targets=(who.id,), args={"state": "control"}),
        )
    if gained:
        yield "Only checked", instead("checked")[1]


def _fall_short(draft: Draft, who: Character, intent: str, outcome: Outcome) -> None:
    hold = holds.hold_on(who)
    if outcome.margin >= UNSTABLE:
        if _tighten(draft, who, "checked", draft.rules.round_length(draft.now.options)):
            draft.say("Unstable: {} is checked, but still dangerous.", who, outcome=outcome)
            nothing = Action(verb="clear", targets=(who.id,), args={"state": "checked"})
            choices = [("Checked", CONFIRM), ("Not even that", nothing)]
            draft.ask(who, sentence("Unstable: what becomes of {}?", who), choices)
        else:
            draft.say("Unstable: the hold on {} is insecure.", who, outcome=outcome)
        return
    if intent in _SEIZES and hold and hold != "bound":
        draft.clear(who.id, *holds.HOLDS)
        draft.say("Trouble: {} breaks the hold.", who, outcome=outcome)
        keep = Action(verb="mark", targets=(who.id,), args={"state": hold})
        draft.ask(
            who,
            sentence("Trouble: is the hold on {} lost?", who),
            [("Lost", CONFIRM), (f"Still {hold}", keep)],
        )
    else:
        draft.say("Trouble: the attempt on {} fails.", who, outcome=outcome)
    suggest(draft, who, "Counter: what does {} do?", draft.rules.tables.advice["results"]["counters"])


def _fallout(draft: Draft, who: Character, intent: str, outcome: Outcome) -> None:
    advice, margin, hold = draft.rules.tables.advice, outcome.margin, holds.hold_on(draft[who.id])
    if intent == "magic":
        suggest(
            draft,
            who,
            "Magic: what does binding {} cost the caster?",
            advice["results"]["backlashes"],
            optional=True,
        )
    elif intent in _CLOSE and hold in ("pinned", "restrained") and hold != holds.hold_on(who):
        question = "Shared risk: what threatens whoever holds {}?"
        suggest(draft, who, question, advice["results"]["shared-risks"], optional=True)
    wounding = COSTLY <= margin < CLEAN or margin < UNSTABLE
    if in_play := [danger for danger in dangers(draft.now, who) if danger != "weapon" or wounding]:
        answers = ", ".join(advice["fallout"][danger] for danger in in_play)
        named = listed(advice["dangers"][danger].lower() for danger in in_play)
        suggest(
            draft, who, f"Fallout: does anything come of the {named}, around {{}}?", answers, optional=True
        )


def _revise(move: Move) -> Plan:
    """Another result for a Clean Success, where momentum turns on whether the threat is ended."""
    marking = MARK.plan(move)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        marking.resolve(draft, outcome)
        holds.give_momentum(draft, "players" if holds.is_out_of_the_fight(draft[move.who.id]) else "enemies")

    return replace(marking, resolve=resolve)


def _intents(encounter: Encounter) -> Iterable[Field]:
    intents = rules_of(encounter).tables.advice["intents"]
    return [Field(id="intent", kind="choice", choices=intents, default="capture")]


REVISE = replace(MARK, id="revise", plan=_revise, group="internal")
PRESS = Verb(
    id="press",
    label="Press",
    help="Press a nonlethal objective",
    plan=_press,
    more=_intents,
    fields=(BY, *ROLL_FIELDS),
    group="contest",
    variants=lambda encounter, who: (
        {"intent": intent} for intent in rules_of(encounter).tables.advice["intents"]
    ),
)
