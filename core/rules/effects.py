"""What a character's restraints and states add up to, with the source of each part."""

from collections.abc import Iterable, Mapping

from core.model.encounter import TETHER, Character, Effect, Encounter, Record
from core.model.tasks import Task
from core.model.words import lowered
from core.rules.gear import gear_effects, gear_of, noun
from core.rules.ruleset import rules_of
from core.rules.tethers import anchor_name, tethered_to

# The words of `cannot` that rule out each task.
_RULED_OUT_BY: Mapping[Task, tuple[str, ...]] = {
    "anything": (),
    "move": ("act",),
    "handle": ("act", "hands", "locks"),
    "guard": ("act",),
    "search": ("act", "hands", "locks", "see", "search"),
    "reach-lock": ("locks",),
    "see": ("see",),
    "speak": ("speak",),
}


class Note(Record, frozen=True, kw_only=True):
    text: str
    source: str = ""
    tone: str = "warning"
    private: bool = False
    needs: Task | None = None  # it is left unsaid of someone who cannot do this


class Inability(Record, frozen=True):
    words: str  # to follow a name, like "is unconscious"
    state: str = ""  # the marked state that is the cause, if one is


class Effects:
    """Filled in by the gear's effects, then by the ruleset, then by the effects of each state."""

    def __init__(self) -> None:
        self.states: dict[str, str] = {}
        self.cannot: dict[str, str] = {}
        self.modifiers: dict[str, dict[str, tuple[int, str]]] = {}  # by value, then by place
        self.caps: dict[str, tuple[int, str]] = {}
        self.quantities: dict[str, tuple[float, str]] = {}
        self.notes: dict[str, Note] = {}

    def grant(self, states: Iterable[str], source: str = "") -> None:
        for state in states:
            self.states.setdefault(state, source)

    def forbid(self, abilities: Iterable[str], source: str) -> None:
        for ability in abilities:
            self.cannot.setdefault(ability, source)

    def modify(self, value: str, amount: int, source: str, place: str = "") -> None:
        """Different places add up. Of layers at one place, the strongest counts."""
        parts = self.modifiers.setdefault(value, {})
        if abs(amount) >= abs(parts.get(place, (0, ""))[0]):
            parts[place] = (amount, source)

    def cap(self, value: str, most: int, source: str) -> None:
        if value not in self.caps or most < self.caps[value][0]:
            self.caps[value] = (most, source)

    def measure(self, value: str, amount: float, source: str = "") -> None:
        self.quantities[value] = (amount, source)

    def note(
        self,
        text: str,
        source: str = "",
        *,
        tone: str = "warning",
        private: bool = False,
        needs: Task | None = None,
    ) -> None:
        self.notes.setdefault(text, Note(text=text, source=source, tone=tone, private=private, needs=needs))

    def take(self, effect: Effect, source: str, place: str) -> None:
        if effect.modifier:
            self.modify(effect.modifier, effect.amount, source, place)
        elif effect.cap:
            self.cap(effect.cap, effect.amount, source)
        elif effect.note:
            self.note(effect.note, source, needs=effect.needs)
        else:
            self.forbid(effect.forbid, source)
            self.grant(effect.grant, source)

    def modifier(self, value: str) -> int:
        return sum(amount for amount, _ in self.modifiers.get(value, {}).values())

    def value(self, name: str) -> float:
        total = self.quantities.get(name, (0, ""))[0] + self.modifier(name)
        if name not in self.caps:
            return total
        known = name in self.quantities or name in self.modifiers
        return min(total, self.caps[name][0]) if known else self.caps[name][0]

    @property
    def values(self) -> dict[str, float]:
        return {name: self.value(name) for name in (*self.modifiers, *self.quantities, *self.caps)}


def effects_on(encounter: Encounter, who: Character) -> Effects:
    rules, effects = rules_of(encounter), Effects()
    effects.grant(who.states)
    for restraint in who.restraints:
        source = noun(gear_of(encounter, restraint))
        if any(other.gear == restraint.gear and other.at != restraint.at for other in who.restraints):
            source += f" ({restraint.at})"
        for effect in gear_effects(encounter, restraint):
            effects.take(effect, source, restraint.at)
        if restraint.jammed:
            effects.grant(["jammed"], source)
        if restraint.at == TETHER:
            effects.grant(["tethered"], f"to {anchor_name(encounter, restraint)}")
    for wearer, _ in tethered_to(encounter, who):
        effects.grant(["tethered"], f"to {wearer.name}")
    rules.derive(encounter, who, effects)
    for state in tuple(effects.states):
        for effect in rules.state(state).effects:
            effects.take(effect, effects.states[state] or rules.state(state).label.lower(), state)
    _drop_what_is_moot(encounter, who, effects)
    return effects


def _drop_what_is_moot(encounter: Encounter, who: Character, effects: Effects) -> None:
    """Take out each note and figure about something that they cannot do anyway."""
    values = rules_of(encounter).tables.values

    def is_moot(task: Task | None) -> bool:
        return task is not None and inability_in(encounter, who, effects, task) is not None

    effects.notes = {text: note for text, note in effects.notes.items() if not is_moot(note.needs)}
    for value in [value for value in effects.quantities if value in values and is_moot(values[value].needs)]:
        del effects.quantities[value]


def inability_in(encounter: Encounter, who: Character, effects: Effects, task: Task) -> Inability | None:
    """Why someone with this effects cannot do the task, or None if they can."""
    rules = rules_of(encounter)
    for state in who.states:
        if state in rules.disabling:
            return Inability(f"is {rules.state(state).label.lower()}", state)
    for word in _RULED_OUT_BY[task]:
        if word in effects.cannot:
            source = effects.cannot[word]
            if state := next((s for s in who.states if rules.state(s).label.lower() == source), ""):
                return Inability(f"is {source}", state)
            return Inability(f"cannot {lowered(rules.tables.abilities[word])} ({source})")
    return _held_by_bonds(encounter, who, task)


def _held_by_bonds(encounter: Encounter, who: Character, task: Task) -> Inability | None:
    """What bonds plainly prevent, even in a game that gives them no effect."""
    places = {restraint.at for restraint in who.restraints}
    if task == "guard" and places >= {"hands", "feet"}:
        return Inability("is bound hand and foot")
    if task in ("move", "handle", "search") and places >= {"hands", "feet", "body"}:
        return Inability("is trussed up")
    kinds = (gear_of(encounter, restraint).kind for restraint in who.worn("hands"))
    if task in ("handle", "search") and any(kind in rules_of(encounter).tables.ties_hands for kind in kinds):
        return Inability("has their hands tied")
    return None
