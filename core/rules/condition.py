"""Adding up the effects on a character, and what those leave them unable to do."""

from collections.abc import Mapping

from core.model.encounter import Character, Encounter
from core.model.record import Record
from core.model.restraints import TETHER, Restraint
from core.model.tasks import Task
from core.model.words import lowered
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_effects, gear_of, noun
from core.rules.equipment.tethers import ends_text
from core.rules.ruleset import rules_of
from core.rules.secrets import CONCEALED, UNSEEN, own_secrets

# The words of `cannot` that rule out each task.
_RULED_OUT_BY: Mapping[Task, tuple[str, ...]] = {
    "anything": (),
    "move": ("act",),
    "handle": ("act", "hands", "locks"),
    "cut": ("act", "weapons"),
    "guard": ("act",),
    "search": ("act", "hands", "locks", "see", "search"),
    "reach-lock": ("locks",),
    "see": ("see",),
    "speak": ("speak",),
}


class Inability(Record, frozen=True):
    """Why someone cannot do a task."""

    words: str  # to follow a name, like "is unconscious"
    state: str = ""  # the marked state that is the cause, if one is


def source_name(encounter: Encounter, who: Character, restraint: Restraint) -> str:
    """Name a restraint as the source of an effect. Its place tells it from others of its gear."""
    name = noun(gear_of(encounter, restraint))
    elsewhere = any(other.gear == restraint.gear and other.at != restraint.at for other in who.restraints)
    return name + (" tether" if restraint.at == TETHER else f" on {restraint.at}") if elsewhere else name


def effects_on(encounter: Encounter, who: Character) -> Effects:
    """Return all that a character's restraints and states do to them."""
    effects = effects_on_rolls(encounter, who)
    rules_of(encounter).sum_up(encounter, who, effects)
    return effects


def effects_on_rolls(encounter: Encounter, who: Character) -> Effects:
    """Return the part of a character's effects on which a rule may rest."""
    rules, effects = rules_of(encounter), Effects()
    effects.grant(who.states)
    for restraint in who.restraints:
        source = source_name(encounter, who, restraint)
        for effect in gear_effects(encounter, restraint):
            effects.take(effect, source, restraint.at)
        if restraint.jammed:
            effects.grant(["jammed"], source)
    if secret := [breach for breach in own_secrets(who) if breach.bond]:
        effects.grant([CONCEALED if any(breach.concealed for breach in secret) else UNSEEN])
    if ends := ends_text(encounter, who):
        effects.grant(["tethered"], ends)
    effects.hold = next((state for state in effects.states if rules.state(state).held), "")
    rules.derive(encounter, who, effects)
    taken = 0
    while fresh := tuple(effects.states)[taken:]:  # a state may bring others
        taken += len(fresh)
        for state in fresh:
            for effect in rules.state(state).effects:
                effects.take(effect, effects.states[state] or rules.state(state).label.lower(), state)
    _drop_what_is_moot(encounter, who, effects)
    return effects


def _drop_what_is_moot(encounter: Encounter, who: Character, effects: Effects) -> None:
    """Take out each note and figure about something that the character cannot do anyway."""
    values = rules_of(encounter).tables.values

    def is_moot(task: Task | None) -> bool:
        return task is not None and inability_in(encounter, who, effects, task) is not None

    effects.notes = {text: note for text, note in effects.notes.items() if not is_moot(note.needs)}
    for value in [value for value in effects.quantities if value in values and is_moot(values[value].needs)]:
        del effects.quantities[value]


def disablement(encounter: Encounter, who: Character) -> Inability | None:
    """Return why a character can do nothing at all, if that is so."""
    rules = rules_of(encounter)
    for state in who.states:
        if state in rules.disabling:
            return Inability(f"is {rules.state(state).label.lower()}", state)
    return None


def inability_in(encounter: Encounter, who: Character, effects: Effects, task: Task) -> Inability | None:
    """Return why someone with these effects cannot do the task, or None if they can."""
    if disabled := disablement(encounter, who):
        return disabled
    rules = rules_of(encounter)
    for word in _RULED_OUT_BY[task]:
        if word in effects.cannot:
            source = effects.cannot[word]
            if state := next((s for s in who.states if rules.state(s).label.lower() == source), ""):
                return Inability(f"is {source}", state)
            return Inability(f"cannot {lowered(rules.tables.abilities[word])} ({source})")
    return _held_by_bonds(encounter, who, task)


def _held_by_bonds(encounter: Encounter, who: Character, task: Task) -> Inability | None:
    """Return what bonds plainly prevent, even in a game that gives them no effect."""
    places = {restraint.at for restraint in who.restraints}
    if task == "guard" and places >= {"hands", "feet"}:
        return Inability("is bound hand and foot")
    if task == "guard" and "hands" in places and places & {TETHER, "eyes"}:
        return Inability("is bound, and cannot follow them")
    if task in ("move", "cut", "handle", "search") and places >= {"hands", "feet", "body"}:
        return Inability("is trussed up")
    kinds = (gear_of(encounter, restraint).kind for restraint in who.worn("hands"))
    if task in ("handle", "search") and any(kind in rules_of(encounter).tables.ties_hands for kind in kinds):
        return Inability("has their hands tied")
    return None
