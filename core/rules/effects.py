"""The sum of what restraints and states do to a character, with the source of each part."""

from collections.abc import Iterable, Sequence
from typing import Literal

from core.model.record import Record
from core.model.restraints import Effect
from core.model.tasks import Task

Tone = Literal["danger", "warning", "good", "info"]


class Note(Record, frozen=True, kw_only=True):
    """A remark on a character's condition that is no figure."""

    text: str
    source: str = ""
    tone: Tone = "warning"
    private: bool = False
    needs: Task | None = None  # it is left unsaid of someone who cannot do this
    brief: str = ""  # a few words for the Scene tab, where a note that has them comes first


class Effects:
    """Filled in by the gear's effects, then by the ruleset, then by the effects of each state."""

    def __init__(self) -> None:
        self.states: dict[str, str] = {}
        self.cannot: dict[str, str] = {}
        self.modifiers: dict[str, dict[str, tuple[int, str]]] = {}  # by value, then by place
        self.caps: dict[str, tuple[int, str]] = {}
        self.floors: dict[str, int] = {}  # below which no modifier takes a value
        self.quantities: dict[str, tuple[float, str]] = {}
        self.notes: dict[str, Note] = {}
        self.unsaid: set[str] = set()  # words of `cannot` that only a note for the GM tells of
        self.headline = ""  # the game's own words for how their limbs are bound, where it has such words
        self.headline_states: Sequence[str] = ()  # the states that those words name
        self.hold = ""  # the state that holds their whole body

    def grant(self, states: Iterable[str], source: str = "") -> None:
        for state in states:
            self.states.setdefault(state, source)

    def forbid(self, abilities: Iterable[str], source: str) -> None:
        for ability in abilities:
            self.cannot.setdefault(ability, source)

    def modify(self, value: str, amount: int, source: str, place: str = "") -> None:
        """Add to a value. Different places add up, and of layers at one place the strongest counts."""
        parts = self.modifiers.setdefault(value, {})
        if abs(amount) >= abs(parts.get(place, (0, ""))[0]):
            parts[place] = (amount, source)

    def cap(self, value: str, most: int, source: str) -> None:
        """Hold a value to at most this. The lowest cap counts."""
        if value not in self.caps or most < self.caps[value][0]:
            self.caps[value] = (most, source)

    def measure(self, value: str, amount: float, source: str = "") -> None:
        """Give a value its figure before any modifier or cap."""
        self.quantities[value] = (amount, source)

    def note(
        self,
        text: str,
        source: str = "",
        *,
        tone: Tone = "warning",
        private: bool = False,
        needs: Task | None = None,
        brief: str = "",
    ) -> None:
        note = Note(text=text, source=source, tone=tone, private=private, needs=needs, brief=brief)
        self.notes.setdefault(text, note)

    def take(self, effect: Effect, source: str, place: str) -> None:
        """Add one effect of a piece of gear or a state."""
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
        """Return its figure, with the modifiers added and the cap applied."""
        total = self.quantities.get(name, (0, ""))[0] + self.modifier(name)
        total = max(total, self.floors.get(name, total))
        if name not in self.caps:
            return total
        known = name in self.quantities or name in self.modifiers
        return min(total, self.caps[name][0]) if known else self.caps[name][0]

    @property
    def values(self) -> dict[str, float]:
        return {name: self.value(name) for name in (*self.modifiers, *self.quantities, *self.caps)}
