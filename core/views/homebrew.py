"""What a form for homebrew gear offers, and how a piece would look and act when worn."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.looks import DOOR_LOOKS, LOOKS
from core.model.record import Record
from core.model.restraints import PLACES, TETHER, Effect, Gear
from core.model.words import label_of, options_of
from core.rules.condition import effects_on
from core.rules.equipment.gear import is_door, make_restraint
from core.rules.fields import Field
from core.rules.ruleset import Ruleset
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure
from core.views.effects import EffectLine, effect_lines

Condition = Mapping[str, tuple[str, ...]]

EFFECT_KINDS = {"forbid": "Cannot", "grant": "Is", "modifier": "Modifies", "cap": "Caps", "note": "Note"}


class GearPreview(Record, frozen=True, kw_only=True):
    """How a piece of gear looks, and what it does, when worn."""

    figure: Figure
    effects: tuple[EffectLine, ...]


def gear_fields(rules: Ruleset, gear: Gear) -> tuple[Field, ...]:
    """Return the main fields of a restraint's or a door's form. Each id is a field of `Gear`."""
    name = Field(id="name", required=True)
    look = Field(id="look", kind="choice", choices=DOOR_LOOKS if is_door(gear) else LOOKS, required=True)
    keyed = Field(id="keyed", label="Locks with a key", kind="flag")
    if is_door(gear):
        return name, look, keyed
    price = f"Price in {rules.tables.currency}" if rules.tables.currency else "Price"
    amounts = {"price": price, "weight": "Weight in lb", "slots": "Carry slots"}
    given = [key for key in amounts if key == "price" or any(getattr(g, key) for g in rules.gear.values())]
    return (
        name,
        look,
        Field(id="places", kind="choices", choices=options_of(*PLACES)),
        *(Field(id=key, label=amounts[key], kind="number", least=0, most=10**9) for key in given),
        *([keyed] if any(each.keyed for each in rules.gear.values()) else []),
    )


def special_fields(gear: Gear) -> tuple[Field, ...]:
    """Return the fields for the rules that few pieces have. Each id is a field of `Gear`."""
    wait = Field(id="retry_wait", label="One try in", help="The wait after a miss, like 24 h")
    lasts = Field(id="lasts", label="Ends after", help="Like 1 h or 10 rounds")
    magic = Field(id="magic", label="Magic: only its user can release it", kind="flag")
    alone = Field(id="wearer_only", label="Only the wearer may roll to escape", kind="flag")
    fast = Field(id="holds_fast", label="Holds fast: no reach to a fellow or a door", kind="flag")
    return (wait,) if is_door(gear) else (wait, lasts, magic, alone, fast)


def special_summary(gear: Gear) -> str:
    """Name the special rules that the gear has, in a few words."""
    parts = (
        gear.retry_wait and f"one try in {gear.retry_wait}",
        gear.lasts and f"ends after {gear.lasts}",
        gear.magic and "magic",
        gear.wearer_only and "only the wearer rolls",
        gear.holds_fast and "holds fast",
    )
    return " · ".join(part for part in parts if part)


def target_fields(rules: Ruleset, gear: Gear) -> tuple[Field, ...]:
    """Return a field for each of the gear's figures that this game's rules read."""
    door = is_door(gear)
    used = {key for piece in rules.gear.values() if is_door(piece) == door for key in piece.targets}
    escapes = {key for key, escape in rules.tables.escapes.items() if escape.is_for(door=door)}
    used |= (escapes if used & escapes else set()) | ({"hp"} if "hit" not in used else set())
    return tuple(
        Field(id=key, label=title, kind="integer")
        for key, title in rules.figures.items()
        if key in used or key in gear.targets
    )


def with_targets(gear: Gear, targets: Mapping[str, int]) -> Gear:
    """Return the gear with these figures. One that is changed then holds whatever the gear's lock."""
    changed = {key for key in (*gear.targets, *targets) if gear.targets.get(key) != targets.get(key)}

    def kept(figures: Mapping[str, int]) -> dict[str, int]:
        return {key: figure for key, figure in figures.items() if key not in changed}

    grades = tuple(replace(grade, targets=kept(grade.targets)) for grade in gear.grades)
    return replace(gear, targets=targets, grades=grades, divides=kept(gear.divides))


def subjects(rules: Ruleset, kind: str) -> Mapping[str, str]:
    """Return the ids and labels that an effect of this kind could name. Other words are shown as typed."""
    if kind == "forbid":
        return rules.tables.abilities
    if kind == "grant":
        return {key: state.label for key, state in rules.states.items() if not state.secret}
    values = {key: value.label for key, value in rules.tables.values.items() if not value.unlisted}
    return {} if kind == "note" else values


def conditions(rules: Ruleset, gear: Gear) -> Iterator[Condition]:
    """Yield what an effect could depend on: nothing, a place, or one of the gear's details."""
    yield {}
    yield from ({"at": (place,)} for place in PLACES)
    yield from ({key: (word,)} for key in gear.details for word in rules.details[key].choices)


def condition_text(when: Condition) -> str:
    parts = (f"{key} {' or '.join(words)}" for key, words in when.items())
    return label_of(", ".join(parts)) or "Always"


def single_effects(gear: Gear) -> Iterator[Effect]:
    """Yield the gear's effects, with any that names several things split into one for each."""
    for effect in gear.effects:
        yield from (Effect(forbid=(word,), when=effect.when) for word in effect.forbid)
        yield from (Effect(grant=(word,), when=effect.when) for word in effect.grant)
        if not (effect.forbid or effect.grant):
            yield effect


def gear_preview(encounter: Encounter, gear: Gear, place: str) -> GearPreview:
    """Show the gear alone on someone with default stats, with the ruleset's effects for that place too."""
    worn = (replace(make_restraint(gear, place), to="a post" if place == TETHER else ""),) if place else ()
    who = Character(id="wearer", name="The wearer", restraints=worn)
    scene = Encounter(
        ruleset=encounter.ruleset,
        game=encounter.game,
        options=encounter.options,
        gear={gear.id: gear},
        characters={who.id: who},
    )
    effects = effects_on(scene, who)
    return GearPreview(
        figure=figure_of(scene, who, effects, public=True), effects=tuple(effect_lines(scene, who, effects))
    )
