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
from core.play.attempts import perform
from core.play.edits import make_room
from core.play.settling import let_go
from core.play.verbs.belongings import rename_keeper
from core.play.verbs.binding import gear_to_tie
from core.play.verbs.choosing import gear_field
from core.play.verbs.questioning import knowing
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.creatures import Creature, Group, creatures, creatures_like, group_named
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.equipment.items import sorted_out
from core.rules.fields import Field, parse_value
from core.rules.game import verb_named
from core.rules.moves import Move, Plan, Verb
from core.rules.references import remapped, remapped_cell, remapped_watch
from core.rules.ruleset import round_length, rules_of

STAT = "stat."
LIKE = "like"
_MOST_DESCRIBED = 6
TRIES = Field(
    id="tries",
    label="Tries to escape",
    kind="time",
    choices={"true": "At a good moment", ALWAYS: "Whatever the odds", "false": "Only when told to"},
    rare=True,
    help="Or a moment to wait for, like day 5 22:00",
)
BELONGINGS = Field(id="belongings", kind="list", rare=True, help="Like: a ring, a knife (hidden)")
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
        Field(id="spells", kind="list", rare=True, help="With commas between"),
        Field(id="hides", label="Hidden items", kind="choices", choices=rules.items, open=True, rare=True),
        Field(id="carries", kind="list", rare=True),
        Field(id="knows", kind="list", rare=True, secret=True, help="For you alone, until it is told"),
        Field(id="player", label="A player's character", kind="flag"),
        Field(id="hidden", label="Hidden from the players", kind="flag", rare=True),
        TRIES,
        Field(id="helps", label="Frees others too", kind="flag", default="true", rare=True),
        Field(id="runs", label="Runs once nothing keeps them", kind="flag", default="true", rare=True),
        Field(
            id="pace",
            label="Left alone, retries after",
            kind="duration",
            choices={DAWN: "Until dawn"},
            rare=True,
            help="Left empty, the house rule",
        ),
        Field(id="rolls", label="Who rolls", kind="choice", choices=rolls, rare=True),
        Field(id="notes", rare=True, prose=True, help="For the GM only"),
    )


def form_fields(encounter: Encounter) -> tuple[Field, ...]:
    """Return the sheet as the window has it, with one list for what is hidden and what is carried."""
    fields = (field for field in sheet_fields(encounter) if field.id != "hides")
    return tuple(BELONGINGS if field.id == "carries" else field for field in fields)


def _set_fields(encounter: Encounter) -> tuple[Field, ...]:
    return (*sheet_fields(encounter), BELONGINGS)


def _add_fields(encounter: Encounter) -> tuple[Field, ...]:
    name, *others = _set_fields(encounter)
    book = {key: creature.name for key, creature in creatures(encounter.ruleset).items()}
    like = Field(id=LIKE, label="Stats of", kind="choice", choices={"none": "No creature", **book}, rare=True)
    gear = replace(gear_field(encounter), label="Tied with", rare=True)
    return (name, like, *others, gear) if book else (name, *others, gear)


def creature_args(creature: Creature) -> Args:
    """Return what would have to be typed to describe a creature."""
    stats = {STAT + key: figure for key, figure in creature.stats.items()}
    looks = {"body": creature.body, "size": creature.size}
    return {**looks, "traits": creature.traits, "spells": creature.spells, **stats}


def with_names(encounter: Encounter, names: Mapping[str, str]) -> tuple[Event, ...]:
    """Return the prepared events, with each of these characters called by this name in their commands."""
    return tuple(
        replace(event, do=tuple(renamed(encounter, command, names) for command in event.do))
        for event in encounter.events
    )


def _edited(encounter: Encounter, args: Args, who: Character) -> dict[str, Any]:
    """Return the facts that the arguments give. An empty value restores the default."""
    stats = {**who.stats, **{k.removeprefix(STAT): v for k, v in args.items() if k.startswith(STAT)}}
    given = {key: value for key, value in args.items() if key in Character.__struct_fields__}
    facts = {key: getattr(_BLANK, key) if value == EMPTY else value for key, value in given.items()}
    if BELONGINGS.id in args:
        facts = sorted_out(rules_of(encounter), Values(args).words(BELONGINGS.id)) | facts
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
    """Read whether and when a captive tries: `always`, a yes or a no, or a moment like `day 5 22:00`."""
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
    like, ruleset_id = move.given.text(LIKE), move.rules.id
    chosen = creatures(ruleset_id).get(like)
    typed = (move.given.text("name") or chosen.name) if chosen else move.need("name", "who")
    # A player's Wolf or Raven is only called so.
    by_name = not (like or move.given.flag("player"))
    groups = [
        group_named(ruleset_id, item, by_name=by_name) for item in items(typed) if unquoted(item).strip()
    ]
    if not groups:
        raise Refusal("A character needs a name.")
    if move.given.has("gear") and not move.given.flag("tied"):
        raise Refusal("They are not said to be tied, so leave out gear.")
    count, namer, newcomers = move.given.number("count", 1), Namer(move.encounter), list[Character]()
    make_room(move.encounter, count * sum(group.count for group in groups))
    for group in groups:
        _refuse_a_cells_name(move, group.name)
        creature, copies = chosen or group.creature, count * group.count
        given = {key: value for key, value in move.args.items() if value != EMPTY and key != "name"}
        sheet = {**creature_args(creature), **given} if creature else given
        model = replace(_BLANK, **_edited(move.encounter, sheet, _BLANK))
        newcomers += (
            replace(model, name=namer.free(group.name, always_number=copies > 1)) for _ in range(copies)
        )
        if creatures(ruleset_id) and len(groups) <= _MOST_DESCRIBED:
            move.notes.append(_summary(move, group, creature, model))

    def resolve(draft: Draft, _: Outcome) -> None:
        cast, aliases = dict(draft.now.characters), Namer(draft.now, aliases=True)
        ids, several = {*cast, *draft.now.departed}, len(newcomers) > 1
        for who in newcomers:
            alias = who.alias
            if alias and (several or who.name != groups[0].name):
                alias = aliases.free(alias, always_number=several)
            identifier = new_id(who.name, ids)
            ids.add(identifier)
            cast[identifier] = draft.rules.admitted(replace(who, id=identifier, alias=alias))
        draft.set(characters=cast)
        wear = verb_named(draft.now, "wear")
        for identifier in tuple(cast)[-len(newcomers) :]:
            for at, gear in gear_to_tie(move, limbs=move.given.flag("tied")).items():
                perform(draft, Move(draft.now, wear, identifier, {"gear": gear.id, "at": at}))

    counted = [
        f"{each.name} ×{count * each.count}" if count * each.count > 1 else each.name for each in groups
    ]
    names = counted if len(newcomers) > len(groups) else [who.name for who in newcomers]
    return Plan(title=f"Add {listed(names, most=4)}", resolve=resolve)


def _summary(move: Move, group: Group, creature: Creature | None, who: Character) -> str:
    """Say what a newcomer will be, like "Goblin: Small, Str 8, Dex 15, Speed 30"."""
    if creature is None:
        near = creatures_like(move.rules.id, group.name)[:1]
        hint = "".join(f" (the book has {creatures(move.rules.id)[key].name})" for key in near)
        return f"{group.name}: {'your own' if who.stats else 'default'} stats{hint}"
    usual = (stat for stat in move.rules.tables.stats if not stat.rare)
    figures = (f"{stat.title} {move.stat(who, stat.id)}" for stat in usual)
    body = () if who.body == _BLANK.body else (who.body,)
    return f"{creature.name}: {', '.join((who.size.capitalize(), *body, *figures, *who.traits))}"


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
        rename_keeper(draft, who)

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
        help="Add characters",
        plan=_add,
        takes="name",
        more=_add_fields,
        fields=(
            Field(
                id="count",
                label="How many",
                kind="integer",
                least=1,
                most=LARGEST_CAST,
                default="1",
                tucked=True,
            ),
            Field(id="tied", label="Tied hand and foot", kind="flag"),
            Field(id="gagged", kind="flag"),
        ),
    ),
    Verb(id="set", label="Edit", help="Change a character's sheet", plan=_set, more=_set_fields),
    Verb(
        id="remove", label="Remove", help="Take a character out of the encounter", plan=_remove, together=True
    ),
)
