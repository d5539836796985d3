"""The questions put to the Storyteller. Each has a topic, and is withdrawn when its cause is gone."""

from collections.abc import Collection, Iterable

from core.games.nonlethal import holds
from core.model.action import Action
from core.model.encounter import Character, Encounter, Prompt
from core.model.names import listed, sentence
from core.model.values import Value
from core.model.words import as_id
from core.rules.changes.draft import Draft

CHOOSE = "choose"
OF_AN_EXCHANGE = (
    "result",
    "unstable",
    "trouble",
    "advantage",
    "cost",
    "counter",
    "shared-risk",
    "magic",
    "fallout",
)
TOPICS = (*OF_AN_EXCHANGE, "cohesion", "decision", "safety")
_RESULT_HEADINGS = ("breakthrough", "clean-success", "costly-success")


def answer_action(who: Character, topic: str, **args: Value) -> Action:
    """Make the action that answers a prompt. With no `pick` it confirms what stands."""
    given = {key: value for key, value in args.items() if value}
    return Action(verb=CHOOSE, targets=(who.id,), args={"topic": topic, **given})


def ask_to_choose(
    draft: Draft,
    who: Character,
    topic: str,
    question: str,
    picks: Iterable[str],
    *,
    optional: bool = False,
    **args: Value,
) -> None:
    """Ask the Storyteller a question whose answers are worded in the tables."""
    labels = draft.rules.tables.advice["answers"]
    choices = [(labels[pick], answer_action(who, topic, pick=pick, **args)) for pick in picks]
    if optional:
        choices.insert(0, ("None", answer_action(who, topic, **args)))
    draft.ask(who, sentence(question, who), choices)


def answer_list(draft: Draft, name: str, without: Collection[str] = ()) -> list[str]:
    """Return one of the tables' lists of answers, less those in `without`."""
    return [pick for pick in draft.rules.tables.advice["answer-lists"][name].split() if pick not in without]


def _subject(prompt: Prompt) -> tuple[str, tuple[str, ...]]:
    """Return a prompt's topic, and the states or dangers that it is about."""
    for _, action in prompt.choices:
        if action.verb == "decide":
            return "decision", ()
        if action.verb == CHOOSE:
            about = action.args.get("about")
            return str(action.args.get("topic")), about if isinstance(about, tuple) else ()
    # Release 1.0 saved no topic, but began each question with it.
    heading = as_id(prompt.text.partition(":")[0])
    return "result" if heading in _RESULT_HEADINGS else heading, ()


def _is_overtaken(who: Character, revision: Action) -> bool:
    """A revised result is overtaken if it would give a weaker hold than one put on since."""
    state, replaced, hold = str(revision.args.get("state")), revision.args.get("instead"), holds.hold_on(who)
    if state not in holds.HOLDS or (isinstance(replaced, tuple) and hold in replaced):
        return False
    return holds.is_firmer(hold, state)


def _has_cause(encounter: Encounter, prompt: Prompt) -> bool:
    who, (topic, about) = encounter.characters[prompt.who], _subject(prompt)
    match topic:
        case "cohesion":
            return holds.is_out_of_the_fight(encounter, who)
        case "decision":
            return holds.awaits_decision(encounter, who)
        case "safety":
            return _is_unsafe(encounter, who)
        case "unstable":
            return "checked" in who.states
        case "trouble":
            return not holds.hold_on(who)
        case "cost":
            return "complication" in who.states
        case "counter":
            return holds.can_fight_back(encounter, who)
        case "shared-risk":
            return holds.hold_on(who) in holds.CLOSE_HOLDS or "held" in who.states
        case "result" if any(_is_overtaken(who, action) for _, action in prompt.choices):
            return False
        case "fallout":
            present = holds.dangers(encounter, who)
        case _:
            present = (*who.states, holds.hold_on(who))
    return not about or any(word in present for word in about)


def withdraw_stale(draft: Draft, identifier: str | None) -> None:
    """Withdraw the prompts whose cause is gone, about one character or with None about anyone."""
    draft.withdraw_each(lambda prompt: identifier in (None, prompt.who) and not _has_cause(draft.now, prompt))


def withdraw_cohesion(draft: Draft) -> None:
    draft.withdraw_each(lambda prompt: _subject(prompt)[0] == "cohesion")


def withdraw_last_exchange(draft: Draft, who: Character) -> None:
    draft.withdraw_each(lambda prompt: prompt.who == who.id and _subject(prompt)[0] in OF_AN_EXCHANGE)


def ask_for_the_decision(draft: Draft, who: Character) -> None:
    """Ask what is to be done with a prisoner."""
    fates = draft.rules.tables.advice["fates"].items()
    choices = [
        (label, Action(verb="decide", targets=(who.id,), args={"fate": fate})) for fate, label in fates
    ]
    draft.ask(who, sentence("Decision: what is to be done with {}?", who), choices)


def _is_unsafe(encounter: Encounter, who: Character) -> bool:
    return "safety" not in who.states and holds.is_controlled(encounter, who) and not who.absent


def review_safety(draft: Draft, before: Character) -> None:
    """Keep one question open for all over whom Safety has been lost. That turns the momentum."""
    asked = [prompt for prompt in draft.now.prompts if prompt.topic == "safety"]
    ids = [key for prompt in asked for key in prompt.choices[0][1].targets]
    if holds.is_captured(draft.now, before):
        ids.append(before.id)
        holds.give_momentum(draft, "enemies")
    draft.withdraw_each(lambda prompt: prompt in asked)
    if cast := [draft[key] for key in dict.fromkeys(ids) if _is_unsafe(draft.now, draft[key])]:
        labels, targets = draft.rules.tables.advice["answers"], tuple(who.id for who in cast)
        choices = (
            (labels[pick], Action(verb=CHOOSE, targets=targets, args={"topic": "safety", "pick": pick}))
            for pick in answer_list(draft, "safety")
        )
        names = listed((sentence("{}", who) for who in cast), most=3)
        draft.ask(cast[0], f"Safety is lost: what becomes of {names}?", choices, "safety")


def ask_about_cohesion(draft: Draft, who: Character) -> None:
    whom = "their leader {}" if "leader" in who.traits else "{}"
    question = f"Cohesion: with {whom} out of the fight, how does the enemy take it?"
    ask_to_choose(draft, who, "cohesion", question, answer_list(draft, "cohesion"))
