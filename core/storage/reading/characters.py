"""Reading a character and what they wear."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from core.model.breaches import Breach
from core.model.encounter import BODIES, ROLES, SIZES, Character, Knowledge, with_each_restraint
from core.model.errors import BadInput
from core.model.marks import OwnMark
from core.model.names import folded
from core.model.restraints import PLACES, TETHER, Restraint, Work, usual_id
from core.model.words import NOBODY, as_id, parse_choice
from core.play.verbs.roster import parse_tries, sheet_fields
from core.rules.equipment.gear import catalog, is_door, make_restraint
from core.rules.equipment.items import as_hidden
from core.rules.ruleset import Ruleset
from core.schema.nodes import Node
from core.schema.problems import problem_at
from core.schema.reader import (
    Converter,
    built,
    choice,
    field_converters,
    keyed,
    keys,
    listed,
    record,
    scalar,
    text_of,
)
from core.storage.reading import play
from core.storage.reading.context import MOST_COUNTED, Context, given_id, whole, words

NO_TETHER = (*NOBODY, "no", "false")


def character(context: Context) -> Converter[Character]:
    """Return the converter for one entry of `characters`."""
    rules, cast, restraints = context.rules, context.cast, _Restraints(context)
    read_keys = keys(
        {
            **field_converters(Character),
            "name": partial(name_of, "character"),
            "role": choice(ROLES, "role"),
            "body": choice(BODIES, "body"),
            "size": choice(SIZES, "size"),
            "stats": context.values(rules.stats, "stat"),
            "traits": words(rules.traits, "trait"),
            "states": _marked_states(rules),
            "secret_states": words({**rules.markable, **rules.levels}, "state"),
            "hides": partial(_hidden_things, rules),
            "knows": _all_knowledge,
            "cell": context.cell,
            "tries": scalar(partial(parse_tries, context.frame)),
            "pace": context.value(next(field for field in sheet_fields(context.frame) if field.id == "pace")),
            "breaches": listed(record(Breach, bond=restraints.worn)),
            "used": words(rules.items, "item"),
            "got_past": listed(cast.someone),
            "guard": cast.anyone,
            "held_by": cast.anyone,
            "rolls": choice(("app", "table"), "way to roll"),
            "restraints": listed(restraints.worn),
            "tether": restraints.tether,
            "timers": listed(play.timer(context)),
            "tallies": keyed(whole(0, 10**9), str),
            "facts": play.recorded(context),
            "excused": listed(cast.someone),
            "draws": keyed(whole(0, MOST_COUNTED), str),
            "run": play.streak(context),
        },
        "name",
    )

    def read(node: Node) -> Character:
        facts = read_keys(node)
        facts["id"] = cast.ids[folded(facts["name"])]
        facts["restraints"] = (*facts.get("restraints", ()), *facts.pop("tether", ()))
        who = _with_ids(built(Character, facts))
        states = dict.fromkeys((*who.states, *(s for s in who.secret_states if s not in rules.levels)))
        who = rules.admitted(replace(who, states=tuple(states)))
        if "held_by" not in facts:
            context.without_held_by.add(who.id)
        if who.guard == who.id:
            raise problem_at((node.get("guard") or node).line, f"{who.name} cannot be their own guard.")
        if who.held_by == who.id:
            raise problem_at((node.get("held-by") or node).line, f"{who.name} cannot hold themselves.")
        if any(restraint.anchor == who.id for restraint in (*who.restraints, *who.came_off)):
            raise problem_at(
                (node.get("tether") or node).line, f"{who.name} cannot be tethered to themselves."
            )
        return who

    return read


def _hidden_things(rules: Ruleset, node: Node) -> tuple[str, ...]:
    """Read `hides`. In a list, a thing in the GM's own words may have a comma in it."""
    things: list[str] = []
    for text in listed(text_of)(node):
        parts = [as_hidden(rules, part.strip()) for part in text.split(",") if as_id(part) not in NOBODY]
        is_one = isinstance(node.value, list) and "," in text and not rules.items.keys() >= set(parts)
        things += [text] if is_one else parts
    return tuple(dict.fromkeys(things))


def _with_ids(who: Character) -> Character:
    """Give the usual id to each restraint that has none, or has an earlier one's, as a copied line would."""
    found: list[Restraint] = []

    def identified(restraint: Restraint) -> Restraint:
        keeps = restraint.id and all(restraint.id != other.id for other in found)
        found.append(restraint if keeps else replace(restraint, id=usual_id(restraint, found)))
        return found[-1]

    return with_each_restraint(who, identified)


def _knowledge(node: Node) -> Knowledge:
    """Read one thing that a character knows: plain text, or `{what: …, told: true}`."""
    known: Knowledge = Knowledge(what=node.value) if isinstance(node.value, str) else record(Knowledge)(node)
    if what := " ".join(known.what.split()):
        return replace(known, what=what)
    raise BadInput("Say what they know, or take this line out.")


def _all_knowledge(node: Node) -> tuple[Knowledge, ...]:
    """Read all that a character knows. Repeats are dropped, since a thing is told by its words."""
    return tuple({folded(known.what): known for known in listed(_knowledge)(node)}.values())


def _marked_states(rules: Ruleset) -> Converter[tuple[str, ...]]:
    read_states = words(rules.states, "state")

    def read(node: Node) -> tuple[str, ...]:
        if isinstance(node.value, dict):
            mark: OwnMark = record(OwnMark)(node)
            if not mark.label.strip():
                raise BadInput("A mark needs a label.")
            return (mark.word,)
        states = read_states(node)
        if derived := [state for state in states if state not in rules.markable]:  # nothing could clear it
            raise BadInput(f'"{derived[0]}" follows from restraints and other facts, so it cannot be given.')
        return states

    return lambda node: tuple(dict.fromkeys(word for found in listed(read)(node) for word in found))


_departed_keys = keys(
    {key: field_converters(Character)[key] for key in ("id", "name", "alias", "hidden")}, "id", "name"
)


def departed(node: Node) -> Character:
    """Read what the log needs of a character who was removed."""
    return Character(**{**_departed_keys(node), "id": given_id(node)})


def name_of(what: str, node: Node) -> str:
    """Read the name of a character or a cell, which must not be blank."""
    if found := " ".join(text_of(node).split()):
        return found
    raise BadInput(f"A {what} needs a name.")


def work(context: Context) -> Converter[dict[str, Work]]:
    """Return the converter for what has been done to a restraint, by escape."""
    escape = partial(parse_choice, valid=context.rules.tables.escapes, what="escape")
    count = whole(0, 999)
    return keyed(record(Work, progress=count, tries=count, others=listed(context.cast.someone)), escape)


class _Restraints:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._catalog = catalog(context.frame)
        converters: dict[str, Converter[Any]] = {
            **{key: context.value(field) for key, field in context.rules.details.items()},
            "id": text_of,
            "gear": choice([key for key, gear in self._catalog.items() if not is_door(gear)], "gear"),
            "by": context.cast.anyone,
            "key": context.cast.anyone,
            "damage": whole(0, 10**9),
            "jammed": field_converters(Restraint)["jammed"],
            "work": work(context),
            "to": text_of,
            "object": text_of,
        }
        self._worn_keys = keys({**converters, "at": choice(PLACES, "place")}, "gear")
        self._tether_keys = keys(converters)

    def worn(self, node: Node) -> Restraint:
        return self._made(self._worn_keys(node))

    def tether(self, node: Node) -> tuple[Restraint, ...]:
        if not isinstance(node.value, str):
            facts = self._tether_keys(node)
        elif as_id(node.value) in NO_TETHER and folded(node.value) not in self._context.cast.ids:
            return ()
        else:
            facts = {"to": node.value}
        return (self._made({"gear": self._context.rules.tables.tether_gear, "at": TETHER, **facts}),)

    def _made(self, facts: dict[str, Any]) -> Restraint:
        gear = self._catalog[facts.pop("gear")]
        details = {key: facts.pop(key) for key in tuple(facts) if key in self._context.rules.details}
        if "object" in facts:  # an object even if someone has that name
            if "to" in facts:
                raise BadInput('A tether takes "to" or "object", not both.')
            facts["to"] = facts.pop("object")
        elif anchor := self._context.cast.ids.get(folded(facts.get("to", ""))):
            facts.update(anchor=anchor, to="")
        facts["key_lost"] = "key" in facts and facts["key"] is None
        restraint = replace(make_restraint(gear, facts.pop("at", ""), details), **facts)
        if restraint.at != TETHER and (restraint.anchor or restraint.to):
            raise BadInput('Only a tether has a "to". Write it as its own key, like tether: post.')
        return restraint
