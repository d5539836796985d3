"""What a character's restraints do to them, as lines to read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from core.model.encounter import DEAD, GONE, Character, Encounter
from core.model.marks import own_mark
from core.model.names import listed
from core.model.record import Record
from core.model.restraints import BINDING
from core.model.words import label_of, lowered, raised
from core.rules.checks import percent, signed
from core.rules.effects import Effects
from core.rules.equipment.gear import gear_effects, gear_of, noun
from core.rules.obstacles import is_knotted
from core.rules.ruleset import Ruleset, rules_of
from core.rules.tables import Quantity, State

Sign = Literal["cross", "dot", "plus-minus", "alert", "tick"]

_SIGNS: Mapping[str, Sign] = {"cannot": "cross", "state": "dot", "value": "plus-minus", "note": "alert"}


class EffectLine(Record, frozen=True, kw_only=True):
    """One thing that restraints or states do to someone."""

    kind: Literal["cannot", "state", "value", "note"]
    id: str = ""
    text: str
    ability: str = ""  # what a prohibition takes away, to follow "Cannot"
    amount: str = ""  # a value's figure
    source: str = ""
    tone: str = ""
    private: bool = False
    marked: bool = False  # a state that the GM put on, and so can take off
    in_status: bool = False  # a state that the character's status names too
    foremost: bool = False  # a note that the game puts before all other effects

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, (self.text, self.amount, self.source and f"[{self.source}]")))

    @property
    def sign(self) -> Sign:
        """The sign is drawn before the line, since colour is never the only signal."""
        return "tick" if (self.kind, self.tone) == ("note", "good") else _SIGNS[self.kind]


def quantity(rules: Ruleset, value: str) -> Quantity:
    """Return how a value is shown. Homebrew gear may modify one that the tables do not know."""
    return rules.tables.values.get(value) or Quantity(label=label_of(value), column=label_of(value))


def amount_text(form: Quantity, amount: float) -> str:
    """Return a value's figure, with its sign or unit."""
    if form.form == "chance":
        return percent(amount)
    times = "×" if form.form == "times" else ""
    figure = signed(amount) if form.form == "signed" and amount else f"{times}{amount:g}"
    return f"{figure} {form.unit}".strip()


def _source_of(effects: Effects, value: str) -> str:
    """Return what gives a value its figure."""
    if value in effects.caps and effects.value(value) == effects.caps[value][0]:
        return effects.caps[value][1]
    parts = effects.modifiers.get(value, {})
    if len(parts) > 1:
        return ", ".join(f"{signed(amount)} {source}" for amount, source in parts.values())
    return next((source for _, source in parts.values()), effects.quantities.get(value, (0, ""))[1])


def moot_ids(rules: Ruleset, effects: Effects) -> set[str]:
    """Return the abilities, states and values that go without saying, as a stronger effect covers them."""
    covered = set(effects.unsaid)
    stronger = [*effects.cannot, *effects.states, *effects.modifiers, *effects.caps]
    while stronger:
        weaker = set(rules.tables.covers.get(stronger.pop(), ())) - covered
        covered |= weaker
        stronger += weaker
    return covered


def cannot_text(lines: Iterable[EffectLine]) -> str:
    """Word the prohibitions among these lines, like "Cannot run, charge or bull rush"."""
    lost = [line.ability for line in lines if line.kind == "cannot"]
    return f"Cannot {listed(lost, 'or', most=len(lost))}" if lost else ""


def effect_lines(encounter: Encounter, who: Character, effects: Effects) -> Iterator[EffectLine]:
    """Yield what a character cannot do, then their states, figures and notes. Each fact is given once."""
    moot, lines = moot_ids(rules_of(encounter), effects), _all_lines(encounter, who, effects)
    yield from (line for line in lines if line.marked or not (line.id in moot or DEAD in who.states))
    can_act = "act" not in moot and "act" not in effects.cannot
    if can_act and (text := _left_to_the_gm(encounter, who, effects)):
        yield EffectLine(kind="note", text=text, tone="info", private=True)


def custody_lines(encounter: Encounter, who: Character, effects: Effects) -> Iterator[EffectLine]:
    """Yield the effects but for those that matter only in a fight."""
    state = rules_of(encounter).state
    lines = effect_lines(encounter, who, effects)
    return (line for line in lines if not (line.kind == "state" and state(line.id).combat))


def _left_to_the_gm(encounter: Encounter, who: Character, effects: Effects) -> str:
    """Say which of a character's bonds the rules give no effect."""
    if effects.headline:
        return ""
    idle = [at for at in BINDING if not any(any(gear_effects(encounter, bond)) for bond in who.worn(at))]
    if not (bonds := who.worn(*idle) if idle else ()):
        return ""
    places = list(dict.fromkeys(bond.at for bond in bonds))
    how = "tied" if all(is_knotted(gear_of(encounter, bond)) for bond in bonds) else "bound"
    bars_something = any(noun(gear_of(encounter, bond)) in effects.cannot.values() for bond in bonds)
    return f"{raised(listed(places))} {how}: {'any other' if bars_something else 'the'} effect is up to you"


def _is_in_status(who: Character, effects: Effects, word: str, state: State) -> bool:
    """A status names the marked states, the hold, a gag, a tether and the headline of one who is there."""
    if who.absent:
        return word in (DEAD, GONE) or bool(own_mark(word))
    if word in who.states or word == effects.hold:
        return bool(own_mark(word)) or not state.secret
    named = word == "tethered" or (word == "gagged" and bool(who.worn("mouth")))
    return named or word in effects.headline_states


def _all_lines(encounter: Encounter, who: Character, effects: Effects) -> Iterator[EffectLine]:
    rules = rules_of(encounter)
    for ability, source in effects.cannot.items():
        lost = lowered(rules.tables.abilities.get(ability) or label_of(ability))
        yield EffectLine(
            kind="cannot", id=ability, text=f"Cannot {lost}", ability=lost, source=source, tone="danger"
        )
    for word, source in effects.states.items():
        state, is_secret = rules.state(word), word in who.secret_states
        yield EffectLine(
            kind="state",
            id=word,
            text=f"{state.label}, in secret" if is_secret else state.label,
            source=source,
            tone="secret" if state.secret or is_secret else "warning",
            private=state.secret,
            marked=word in who.states,
            in_status=not is_secret and _is_in_status(who, effects, word, state),
        )
    for value, amount in effects.values.items():
        form, source = quantity(rules, value), _source_of(effects, value)
        is_own_stat = value in rules.stats and not source  # and so no effect of anything
        if not (form.unlisted or is_own_stat or (form.form == "chance" and amount == 1)):
            figure = amount_text(form, amount)
            yield EffectLine(
                kind="value", id=value, text=form.label, amount=figure, source=source, private=form.private
            )
    for note in effects.notes.values():
        yield EffectLine(
            kind="note",
            text=note.text,
            source=note.source,
            tone=note.tone,
            private=note.private,
            foremost=bool(note.brief),
        )
