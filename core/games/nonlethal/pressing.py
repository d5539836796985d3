"""Pressing a nonlethal objective. The default result is applied, then put to the Storyteller."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from core.games.nonlethal import holds, lengths, prompts
from core.games.nonlethal.holds import BREAKTHROUGH, CLEAN, COSTLY, UNSTABLE
from core.games.nonlethal.prompts import answer_action, answer_list, ask_to_choose
from core.model.action import Action
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.names import listed, sentence
from core.model.tasks import Task
from core.model.words import label_of, options_of
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Outcome, percent
from core.rules.fields import Field
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.ruleset import rules_of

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
_BY_HAND = ("pin", "restrain", "grapple", *_CAPTURES)  # the hold lasts while whoever pressed keeps it up
_NEEDS: Mapping[str, Task] = {"surrender": "speak", "intimidate": "speak", "magic": "anything"}
_SECURED = ("bound", "safety", "means")
_SHORT_OF_CAPTURE = ("restrained", "pinned", "stunned")


def _press(move: Move) -> Plan:
    who, intent, advice = move.who, move.given.text("intent", "capture"), move.rules.tables.advice
    move.require(move.actor, _NEEDS.get(intent, "move"))
    if _RESULTS.get(intent) == ("surrendered",):
        holds.object_to_state(move, "surrendered")
    check = holds.press_check(move.encounter, who)
    chances = holds.outcome_chances(check)
    move.notes.append(", ".join(f"{label_of(name)} {percent(round(p, 9))}" for name, p in chances.items()))
    if in_play := holds.dangers(move.encounter, who):
        move.notes.append(f"danger: {listed(advice['dangers'][danger].lower() for danger in in_play)}")
    if intent in advice["risks"]:
        move.notes.append(advice["risks"][intent])
    if intent in _RESULTS and (length := lengths.length_note(move.encounter, _RESULTS[intent][0])):
        move.notes.append(length)
    ruled = move.given.text("result") if move.given.text("result") in holds.OUTCOMES else ""
    if ruled and "margin" in move.args:
        raise Refusal("Give just one of the outcome and the margin.")

    def resolve(draft: Draft, outcome: Outcome) -> None:
        if ruled:
            outcome = Outcome(margin=holds.OUTCOMES[ruled], detail=f"declared {label_of(ruled)}", ruling=True)
        prompts.withdraw_last_exchange(draft, who)
        if outcome.success:
            _succeed(draft, who, intent, outcome)
            _name_holder(draft, move, intent)
        elif outcome.margin >= UNSTABLE:
            _unstable(draft, who, outcome)
        else:
            _trouble(draft, move, intent, outcome)
        was_out, is_out = (holds.is_out_of_the_fight(draft.now, each) for each in (who, draft[who.id]))
        kept = outcome.margin >= BREAKTHROUGH or (outcome.margin >= CLEAN and is_out and not was_out)
        _pass_momentum(draft, who, kept=kept)
        _fallout(draft, who, intent, outcome)

    return Plan(title=advice["intents"][intent], resolve=resolve, check=check)


def _pass_momentum(draft: Draft, target: Character, *, kept: bool) -> None:
    """Give momentum to one side. Whoever presses a player's character is on the enemies' side."""
    holds.give_momentum(draft, "players" if kept != target.player else "enemies")


def _name_holder(draft: Draft, move: Move, intent: str) -> None:
    who, actor = draft[move.who.id], move.actor
    if holds.hold_on(who) != holds.hold_on(move.who) and intent in _SEIZES:
        draft.change(
            who.id, held_by=actor.id if actor and actor.id != who.id and intent in _BY_HAND else None
        )


def _can_take(who: Character, state: str) -> bool:
    """A character can take any state but a hold that is weaker than the one they are in."""
    return not (state in holds.HOLDS and holds.is_firmer(holds.hold_on(who), state))


def _objective(encounter: Encounter, who: Character, intent: str, margin: int) -> tuple[str, ...]:
    if intent not in _CAPTURES:
        return _RESULTS[intent][:1]
    controlled = holds.is_controlled(encounter, who)
    if margin >= BREAKTHROUGH or (margin >= CLEAN and controlled):
        return _SECURED
    return () if controlled else ("restrained",)


def _succeed(draft: Draft, who: Character, intent: str, outcome: Outcome) -> None:
    margin, hold = outcome.margin, holds.hold_on(who)
    name = (
        "Breakthrough" if margin >= BREAKTHROUGH else "Clean success" if margin >= CLEAN else "Costly success"
    )
    if hold == "checked" and who.timer_of("checked"):  # pressing on keeps it up
        lengths.mark_for_usual_length(draft, who.id, "checked")
    objective = [state for state in _objective(draft.now, who, intent, margin) if _can_take(who, state)]
    for state in objective:
        lengths.mark_for_usual_length(draft, who.id, state)
    gained = tuple(state for state in objective if state not in who.states)
    now = "" if not gained else "captured" if gained[0] in _SECURED else gained[0]
    does = "surrenders" if now == "surrendered" else f"is {now or 'held as before'}"
    draft.say("{}: {} {}.", name, who, does, outcome=outcome, detail=lengths.length_note(draft.now, now))
    confirm = (label_of(now) if now == "captured" else draft.rules.state(now).label) if now else "No change"
    choices = [
        (confirm, answer_action(who, "result", about=gained[:1])),
        *_alternatives(draft, who, intent, gained, margin),
    ]
    if now != "surrendered":  # which has no other result to choose
        draft.ask(who, sentence(f"{name}: what becomes of {{}}?", who), choices)
    # The Storyteller may yet turn the result into any of these.
    possible = (*_RESULTS.get(intent, _SHORT_OF_CAPTURE), "control")
    if margin >= BREAKTHROUGH:
        picks = answer_list(draft, "advantages", without=draft[who.id].states)
        about = tuple(dict.fromkeys((*possible, *holds.HOLDS, "surrendered")))
        ask_to_choose(
            draft, who, "advantage", "Advantage: what more do they gain over {}?", picks, about=about
        )
    elif margin < CLEAN:
        draft.mark(who.id, "complication")
        costs = "custody-costs" if intent in _CAPTURES else "costs"
        picks = answer_list(draft, costs, without=() if gained else ["partial-control"])
        new = tuple(state for state in possible if state not in who.states)
        ask_to_choose(
            draft, who, "cost", "Cost: what does the success against {} cost?", picks, state=hold, instead=new
        )


def _alternatives(
    draft: Draft, who: Character, intent: str, gained: tuple[str, ...], margin: int
) -> Iterable[tuple[str, Action]]:
    in_the_fight, hold = not holds.is_out_of_the_fight(draft.now, who), holds.hold_on(who)

    def instead(state: str) -> Action:
        verb = REVISE.id if CLEAN <= margin < BREAKTHROUGH and in_the_fight else "mark"
        return Action(verb=verb, targets=(who.id,), args={"state": state, "instead": gained})

    if intent not in _CAPTURES:
        others = _RESULTS[intent][1:]
    else:
        others = _SHORT_OF_CAPTURE[:1] if gained and gained[0] in _SECURED else _SHORT_OF_CAPTURE[1:]
    may_yield = margin >= CLEAN and "overwhelmed" in who.states and "unyielding" not in who.traits
    if may_yield and "surrendered" not in gained:
        others = (*others, "surrendered")
    others = tuple(state for state in others if _can_take(who, state))
    yield from ((draft.rules.state(state).label, instead(state)) for state in others)
    if intent in ("disarm", "disable") and not holds.is_controlled(draft.now, who):
        yield (
            f"{draft.rules.state(_RESULTS[intent][0]).label}, which gives control",
            Action(verb="mark", targets=(who.id,), args={"state": "control"}),
        )
    if gained and (least := hold or "checked") not in others:
        yield "Only held back briefly" if least == "checked" else f"Only {least}", instead(least)


def _unstable(draft: Draft, who: Character, outcome: Outcome) -> None:
    if not _can_take(who, "checked"):
        draft.say("Unstable: the hold on {} is insecure.", who, outcome=outcome)
        return
    lengths.mark_for_usual_length(draft, who.id, "checked")
    length = lengths.length_note(draft.now, "checked")
    draft.say("Unstable: {} is checked, but still dangerous.", who, outcome=outcome, detail=length)
    nothing = Action(verb="clear", targets=(who.id,), args={"state": "checked"})
    choices = [("Checked", answer_action(who, "unstable")), ("Not even that", nothing)]
    draft.ask(who, sentence("Unstable: what becomes of {}?", who), choices)


def _trouble(draft: Draft, move: Move, intent: str, outcome: Outcome) -> None:
    who, hold = move.who, holds.hold_on(move.who)
    if intent in _SEIZES and hold and hold != "bound":
        draft.clear(who.id, *holds.HOLDS)
        draft.say("Trouble: {} breaks the hold.", who, outcome=outcome)
        holder = {"by": who.held_by} if who.held_by else {}
        keep = Action(verb="mark", targets=(who.id,), args={"state": hold, **holder})
        choices = [("Lost (assumed)", answer_action(who, "trouble")), (f"Still {hold}", keep)]
        draft.ask(who, sentence("Trouble: is the hold on {} lost?", who), choices)
    else:
        draft.say("Trouble: the attempt on {} fails.", who, outcome=outcome)
    if holds.can_fight_back(draft.now, who):
        can_reverse = hold != "bound" and (intent in _SEIZES or hold in holds.CLOSE_HOLDS)
        ask_to_choose(
            draft,
            who,
            "counter",
            "Counter: what comes back from {}?",
            answer_list(draft, "counters", without=() if can_reverse else ["reverses"]),
            state=hold if hold in holds.CLOSE_HOLDS else "",
            actor=move.actor.id if move.actor and move.actor is not who else "",
        )


def _fallout(draft: Draft, who: Character, intent: str, outcome: Outcome) -> None:
    names, margin, hold = draft.rules.tables.advice["dangers"], outcome.margin, holds.hold_on(draft[who.id])
    if intent == "magic":
        question = "Magic: what does binding {} cost the caster?"
        ask_to_choose(draft, who, "magic", question, answer_list(draft, "backlashes"), optional=True)
    elif intent in _BY_HAND and hold in holds.CLOSE_HOLDS and hold != holds.hold_on(who):
        question = "Shared risk: what threatens whoever holds {}?"
        ask_to_choose(draft, who, "shared-risk", question, answer_list(draft, "shared-risks"), optional=True)
    wounding = COSTLY <= margin < CLEAN or margin < UNSTABLE
    if in_play := tuple(danger for danger in holds.dangers(draft.now, who) if danger != "weapon" or wounding):
        picks = [pick for danger in in_play for pick in answer_list(draft, f"{danger}-fallout")]
        named = listed(names[danger].lower() for danger in in_play)
        question = f"Fallout: what comes of the {named} around {{}}?"
        ask_to_choose(draft, who, "fallout", question, picks, optional=True, about=in_play)


def _revise(move: Move) -> Plan:
    """Swap a Clean Success for another result. Momentum turns on whether that ends the threat."""
    marking = lengths.MARK.plan(move)

    def resolve(draft: Draft, outcome: Outcome) -> None:
        marking.resolve(draft, outcome)
        ended = holds.is_out_of_the_fight(draft.now, draft[move.who.id])
        _pass_momentum(draft, move.who, kept=ended)

    return replace(marking, resolve=resolve)


def _intents(encounter: Encounter) -> Iterable[Field]:
    intents = rules_of(encounter).tables.advice["intents"]
    return [Field(id="intent", kind="choice", choices=intents, default="capture")]


_OUTCOME_CHOICES = {
    **options_of(*holds.OUTCOMES),
    "success": "Success (Costly)",
    "failure": "Failure (Unstable)",
}
REVISE = replace(lengths.MARK, id="revise", plan=_revise, group="internal")
PRESS = Verb(
    id="press",
    label="Press",
    help="Press a nonlethal objective",
    plan=_press,
    more=_intents,
    fields=(BY, *(replace(f, choices=_OUTCOME_CHOICES) if f.id == "result" else f for f in ROLL_FIELDS)),
    group="contest",
    variants=lambda encounter, who: (
        {"intent": intent} for intent in rules_of(encounter).tables.advice["intents"]
    ),
)
