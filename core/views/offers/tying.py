"""Tying up in one step, with whatever the GM last bound someone with."""

from collections.abc import Iterable

from core.model.action import Action, Args
from core.model.encounter import Encounter
from core.play.verbs.binding import limb_gear, usual_bond

_BINDING_VERBS = ("bind", "wear", "tie-up", "add")


def last_gear(encounter: Encounter, done: Iterable[Action]) -> Args:
    """Return the argument that names it, unless it is the usual bond. `done` has the latest first."""
    fitting, usual = limb_gear(encounter), usual_bond(encounter)
    used = (
        action.args.get("gear") or (usual if action.verb == "tie-up" or action.args.get("tied") else "")
        for action in done
        if action.verb in _BINDING_VERBS
    )
    gear = next((each for each in used if each in fitting), usual)
    return {} if gear == usual else {"gear": gear}
