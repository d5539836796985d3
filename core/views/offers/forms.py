"""Which of a verb's fields have no bearing on an action as it stands, so that its form leaves them out."""

from core.model.action import Args
from core.model.encounter import Encounter
from core.model.restraints import TETHER
from core.rules.equipment.gear import catalog
from core.rules.ruleset import rules_of


def idle_fields(encounter: Encounter, verb: str, args: Args) -> set[str]:
    """Name the details that the chosen gear lacks, `key` where it has no lock, and `to` but for a tether."""
    rules = rules_of(encounter)
    if verb in ("add", "set"):  # the one list of belongings stands for what is hidden and what is carried
        return {"hides", "carries"} if args.get("tied") else {"hides", "carries", "gear"}
    usual = rules.tables.tether_gear if verb == "tether" else ""
    if (gear := catalog(encounter).get(str(args.get("gear") or usual))) is None:
        return set()
    idle = set(rules.details).difference(gear.details)
    if not (gear.keyed or gear.magic or any(key in gear.details for key in rules.lock_details)):
        idle.add("key")
    if verb != "tether" and TETHER not in ([args["at"]] if args.get("at") else gear.places):
        idle.add("to")
    return idle
