"""Verbs that edit the cast."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from core.commands.renaming import renamed
from core.model import times
from core.model.action import Args
from core.model.encounter import (
    ALWAYS,
    BODIES,
    DAWN,
    LARGEST_CAST,
    ROLES,
    SIZES,
    Character,
    Encounter,
    Event,
    Tries,
)
from core.model.errors import Refusal
from core.model.names import Namer, cell_named, listed, named
from core.model.quoting import items, unquoted
from core.model.values import EMPTY, Values
from core.model.words import new_id, options_of, parse_flag
from core.play.alarms import leave_out_of_alarms
from core.play.edits import make_room
from core.play.holds import let_go
from core.play.verbs.questioning import knowing
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.creatures import Creature, creatures
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.fields import Field, parse_value
from core.rules.moves import Move, Plan, Verb
from core.rules.references import remapped, remapped_cell, remapped_watch
from core.rules.ruleset import round_length, rules_of

STAT = "stat."
LIKE = "like"
TRIES = Field(
    id="tries",
    label="Tries to escape",
    kind="time",
    choices={"true": "At a good moment", ALWAYS: "Whatever the odds", "false": "Only when told to"},
    rare=True,
    help="Or a moment to wait for, like day 5 22:00",
)
_BLANK = Character(id="", name="")


def sheet_fields(encounter: Encounter) -> tuple[Field, ...]:
    """Return all that can be said of a character, in the order of the Sheet tab."""
    rules = rules_of(encounter)
    optional = {
        "species": Field(id="species", rare=True),
        "size": Field(id="size", kind="choice", choices=options_of(*SIZES), default="medium", rare=True),
    }
    rolls = {"app": "The app", "table": "The table, with real dice"}
    return (
        Field(id="name", rare=True, required=True, prose=True),
        Field(id="alias", rare=True, prose=True, help="What the players see in place of the name"),
        Field(id="role", kind="choice", choices=options_of(*ROLES), default="captive"),
        Field(id="cell", kind="cell"),
        Field(id="body", kind="choice", choices=options_of(*BODIES), default="humanoid", tucked=True),
        *(optional[key] for key in rules.tables.keys),
        *(replace(stat, id=STAT + stat.id, rare=True) for stat in rules.tables.stats),
        Field(id="traits", kind="choices", choices=rules.traits, rare=True),
        Field(id="hides", label="Hidden items", kind="choices", choices=rules.items, rare=True),
        Field(
            id="carries",
            kind="list",
            rare=True,
            help="Like: a ring. Tick any tools above",
        ),
        Field(id="knows", kind="list", rare=True, secret=True, help="For you alone, until it is told"),
        Field(id="player", label="A player's character", kind="flag"),
        Field(id="hidden", label="Hidden from the players", kind="flag", rare=True),
        TRIES,
        Field(id="helps", label="Frees others too", kind="flag", default="true", rare=True),
        Field(id="runs", label="Runs once nothing keeps them", kind="flag", default="true", rare=True),
        Field(
            id="pace",
            label="Wait between rolls",
            kind="duration",
            choices={DAWN: "Until dawn"},
            rare=True,
            help="Left empty, the house rule",
        ),
        Field(id="rolls", label="Who rolls", kind="choice", choices=rolls, rare=True),
        Field(id="notes", rare=True, prose=True, help="For the GM only"),
    )


def _add_fields(encounter: Encounter) -> tuple[Field, ...]:
    name, *others = sheet_fields(encounter)
    book = {key: creature.name for key, creature in creatures(encounter.ruleset).items()}
    like = Field(
        id=LIKE, label="Stats of", kind="choice", choices=book, rare=True, help="A creature of the book"
    )
    return (name, like, *others) if book else (name, *others)


def creature_args(creature: Creature) -> Args:
    """Return what would have to be typed to describe it."""
    stats = {STAT + key: figure for key, figure in creature.stats.items()}
    return {"body": creature.body, "size": creature.size, "traits": creature.traits, **stats}


def with_names(encounter: Encounter, names: Mapping[str, str]) -> tuple[Event, ...]:
    """The prepared events, with each of these characters called by this whole name in their commands."""
    return tuple(
        replace(event, do=tuple(renamed(encounter, command, names) for command in event.do))
        for event in encounter.events
    )


def _edited(encounter: Encounter, args: Args, who: Character) -> dict[str, Any]:
    """Return the facts that the arguments give. An empty value restores the default."""
    stats = {**who.stats, **{k.removeprefix(STAT): v for k, v in args.items() if k.startswith(STAT)}}
    given = {key: value for key, value in args.items() if key in Character.__struct_fields__}
    facts = {key: getattr(_BLANK, key) if value == EMPTY else value for key, value in given.items()}
    if "knows" in facts:
        facts["knows"] = knowing(who, Values(args).words("knows"))
    if isinstance(facts.get("tries"), str):
        facts["tries"] = parse_tries(encounter, str(facts["tries"]), encounter.clock)
    if "name" in facts:
        facts["name"] = " ".join(str(facts["name"]).split())
        if not facts["name"]:
            raise Refusal("A character needs a name.")
    return {**facts, "stats": {key: value for key, value in stats.items() if value != EMPTY}}


def parse_tries(encounter: Encounter, text: str, earliest: int = 0) -> Tries:
    """Whether and when a captive tries, from `always`, a yes or a no, or a moment such as `day 5 22:00`."""
    word = str(parse_value(TRIES, text, round_length(encounter)))
    if word == ALWAYS:
        return ALWAYS
    return parse_flag(word) if word in TRIES.choices else rota.parse_moment(encounter, word, earliest)


def tries_text(encounter: Encounter, tries: Tries) -> str:
    """Return what `parse_tries` reads back."""
    return times.moment_text(tries, encounter.starts) if type(tries) is int else str(tries).lower()


def _refuse_a_cells_name(move: Move, name: str) -> None:
    if cell := cell_named(move.encounter, name):
        raise Refusal(f"There is already a cell called {cell.name}.")


def _add(move: Move) -> Plan:
    creature = creatures(move.rules.id).get(move.given.text(LIKE)) if move.given.has(LIKE) else None
    args = move.args
    if creature:
        typed = {key: value for key, value in args.items() if value != EMPTY}
        args = {"name": creature.name, **creature_args(creature), **typed}
    typed_names = str(args["name"]) if creature else move.need("name", "who")
    names = [name for item in items(typed_names) if (name := " ".join(unquoted(item).split()))]
    count, model = move.given.number("count", 1), replace(_BLANK, **_edited(move.encounter, args, _BLANK))
    if not names:
        raise Refusal("A character needs a name.")
    make_room(move.encounter, count * len(names))
    for name in names:
        _refuse_a_cells_name(move, name)
    namer = Namer(move.encounter)
    given = [namer.free(name, always_number=count > 1) for name in names for _copy in range(count)]

    def resolve(draft: Draft, _: Outcome) -> None:
        cast, aliases = dict(draft.now.characters), Namer(draft.now, aliases=True)
        ids = {*cast, *draft.now.departed}
        for name in given:
            alias = model.alias
            if alias and (len(given) > 1 or name not in names):
                alias = aliases.free(alias, always_number=len(given) > 1)
            identifier = new_id(name, ids)
            ids.add(identifier)
            cast[identifier] = draft.rules.admitted(replace(model, id=identifier, name=name, alias=alias))
        draft.set(characters=cast)

    title = f"{listed(names, most=4)} ×{count}" if count > 1 else listed(given, most=4)
    if creature:
        move.notes.append(f"{creature.name}: {_summary(move, model)}")
    return Plan(title=f"Add {title}", resolve=resolve)


def _summary(move: Move, who: Character) -> str:
    """Like "Small, Str 8, Dex 15, Speed 30, caster"."""
    usual = (stat for stat in move.rules.tables.stats if not stat.rare)
    figures = (f"{stat.title} {move.stat(who, stat.id)}" for stat in usual)
    return ", ".join((who.size.capitalize(), *figures, *who.traits))


def _set(move: Move) -> Plan:
    who = move.who
    facts = _edited(move.encounter, move.args, who)
    if (namesake := named(move.encounter, facts.get("name", ""))) and namesake is not who:
        raise Refusal(f"There is already someone called {namesake.name}.")
    if facts.get("name", who.name) != who.name:
        _refuse_a_cells_name(move, facts["name"])
    if facts.get("alias") and len(move.targets) > 1:  # or the players could not tell them apart
        facts["alias"] = f"{facts['alias']} {move.targets.index(who.id) + 1}"
    keys = ", ".join(key.removeprefix(STAT) for key in move.args if key != "force")
    if not keys:
        raise Refusal("Say what to change, like: set NAME alias=Stranger.")

    def resolve(draft: Draft, _: Outcome) -> None:
        if facts.get("name", who.name) != who.name:
            draft.set(events=with_names(draft.now, {who.id: facts["name"]}))
        draft.change(who.id, **facts)

    return Plan(title=f"Set {keys}", resolve=resolve)


def _remove(move: Move) -> Plan:
    gone = {who.id: who for who in map(move.character, move.targets or (move.who.id,))}

    def unless_gone(identifier: str) -> str | None:
        return None if identifier in gone else identifier

    def resolve(draft: Draft, _: Outcome) -> None:
        for who in tuple(draft.now.characters.values()):
            if who.held_by in gone and who.id not in gone:
                let_go(draft, who.id)
        leave_out_of_alarms(draft, gone)
        now = draft.now
        watches = tuple(filter(None, (remapped_watch(watch, unless_gone) for watch in now.watches)))
        events = with_names(now, {key: who.name for key, who in gone.items()})
        draft.now = rota.with_rota(now, watches, events)
        remembered = {
            key: Character(id=key, name=who.name, alias=who.alias, hidden=who.hidden)
            for key, who in gone.items()
        }
        draft.set(
            characters={
                key: remapped(now, who, unless_gone) for key, who in now.characters.items() if key not in gone
            },
            cells={key: remapped_cell(cell, unless_gone) for key, cell in now.cells.items()},
            departed={**now.departed, **remembered},
            prompts=tuple(prompt for prompt in now.prompts if prompt.who not in gone),
        )
        draft.now = with_timers_in_step(draft.now)  # a tether to one of them has gone too

    return Plan(title="Remove", resolve=resolve)


VERBS = (
    Verb(
        id="add",
        label="Add characters",
        help="Add characters: one name, or several with commas",
        plan=_add,
        takes="name",
        more=_add_fields,
        fields=(
            Field(id="count", label="How many", kind="integer", least=1, most=LARGEST_CAST, default="1"),
        ),
    ),
    Verb(id="set", label="Edit", help="Change a character's sheet", plan=_set, more=sheet_fields),
    Verb(
        id="remove", label="Remove", help="Take a character out of the encounter", plan=_remove, together=True
    ),
)
