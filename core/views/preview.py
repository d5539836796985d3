"""What a command or a form would do, told before it is run."""

from core.model import times
from core.model.action import Action
from core.model.encounter import Encounter
from core.play.engine import apply, wait_until
from core.rules.checks import percent
from core.views.log.lines import grouped_lines
from core.views.offers.offer import offer_of

_MOST_REHEARSED = 200  # targets; a preview applies the action, and must keep up with typing


def describe(encounter: Encounter, action: Action) -> str:
    """Say what an action would do, with no dice given away. Raises what applying it would raise."""
    if action.verb == "wait":
        return _describe_wait(encounter, action)
    if len(action.targets) > _MOST_REHEARSED:
        return f"{len(action.targets):,} characters, which is too many to preview. Enter runs it."
    result = apply(encounter, action)
    offer = None if action.verb == "answer" else offer_of(encounter, action)
    if offer and action.verb == "add":  # a line for each kind of newcomer
        return "\n".join((offer.title, *offer.terms.notes))
    if offer and offer.check:
        whom = [encounter.characters[key].name for key in action.targets]
        title = offer.title if whom == [offer.terms.roller] else result.label  # the terms name who rolls
        parts = [title, "" if offer.odds is None else percent(offer.odds), str(offer.terms)]
    else:
        lines = sorted(
            grouped_lines(result.encounter, result.news), key=lambda line: line.weight != "notable"
        )
        told = " ".join(line.text for line in lines[:3])
        if len(lines) > 3:
            told += f" And {len(lines) - 3} more."
        parts = [told or result.label, str(offer.terms) if offer else ""]
    if result.skipped:
        parts.append(f"skips {len(result.skipped)}")
    return " · ".join(filter(None, parts))


def _describe_wait(encounter: Encounter, action: Action) -> str:
    until = wait_until(encounter, action)
    if action.args.get("next"):
        return "Go on to the next timer"
    if isinstance(dice := action.args.get("for"), str) and dice:
        return f"Roll {dice}, and pass that long"
    length = times.duration_text(until - encounter.clock)
    return f"Pass {length}, to {times.moment_text(until, encounter.starts)}"
