"""What a character's restraints and states add up to, with the source of each part."""

from collections.abc import Iterable

from core.cast import anchor_name, tethered_to
from core.encounter import TETHER, Character, Effect, Encounter, Record
from core.gear import effects_of, gear_of, noun
from core.ruleset import rules_of


class Note(Record, frozen=True, kw_only=True):
    text: str
    source: str = ""
    tone: str = "warning"
    private: bool = False


class Standing:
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

    def note(self, text: str, source: str = "", *, tone: str = "warning", private: bool = False) -> None:
        self.notes.setdefault(text, Note(text=text, source=source, tone=tone, private=private))

    def take(self, effect: Effect, source: str, place: str) -> None:
        if effect.modifier:
            self.modify(effect.modifier, effect.amount, source, place)
        elif effect.cap:
            self.cap(effect.cap, effect.amount, source)
        elif effect.note:
            self.note(effect.note, source)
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


def standing_of(encounter: Encounter, who: Character) -> Standing:
    rules, standing = rules_of(encounter), Standing()
    standing.grant(who.states)
    for restraint in who.restraints:
        source = noun(gear_of(encounter, restraint))
        if any(other.gear == restraint.gear and other.at != restraint.at for other in who.restraints):
            source += f" ({restraint.at})"
        for effect in effects_of(encounter, restraint):
            standing.take(effect, source, restraint.at)
        if restraint.jammed:
            standing.grant(["jammed"], source)
        if restraint.at == TETHER:
            standing.grant(["tethered"], f"to {anchor_name(encounter, restraint)}")
    for wearer, _ in tethered_to(encounter, who):
        standing.grant(["tethered"], f"to {wearer.name}")
    rules.derive(encounter, who, standing)
    for state in tuple(standing.states):
        for effect in rules.state(state).effects:
            standing.take(effect, standing.states[state] or rules.state(state).label.lower(), state)
    return standing
