"""Verbs that make cells, shut them, and put people in them."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from core.commands.renaming import with_cell_renamed
from core.model.action import Action, Args
from core.model.cells import Cell
from core.model.encounter import GONE, Character, Encounter
from core.model.errors import BadInput, Incomplete, Refusal
from core.model.names import cell_named, find_cell, listed, named
from core.model.quoting import unquoted
from core.model.restraints import DOOR, TETHER, Restraint
from core.model.values import EMPTY
from core.model.words import new_id, raised
from core.play.verbs.choosing import with_given_details
from core.rules import rota
from core.rules.changes.draft import Draft
from core.rules.checks import Outcome
from core.rules.equipment.gear import catalog, is_door, usual_door
from core.rules.equipment.reach import fixed_by, fixture_name, jam_between
from core.rules.equipment.tethers import line_of
from core.rules.fields import Field
from core.rules.moves import Choice, Move, Plan, Verb
from core.rules.ruleset import rules_of

_FIGURES = ("pick", "burst")


def _name(move: Move, key: str) -> str:
    return " ".join(unquoted(move.given.text(key)).split())


def _door(move: Move, identifier: str, old: Restraint | None) -> Restraint:
    """Return the door as the arguments leave it. One of other gear is new, but the same key fits."""
    kind = move.given.text("door", old.gear if old else usual_door(move.encounter))
    if (gear := catalog(move.encounter).get(kind)) is None:
        raise Incomplete("Say which door it has.")
    kept = {key: value for key, value in old.details.items() if key in gear.details} if old else {}
    door = with_given_details(move, gear, DOOR, kept)
    door = replace(old, details=door.details) if old and old.gear == gear.id else replace(door, id=identifier)
    if "key" in move.args:
        holder = move.character(move.given.text("key")) if move.given.has("key") else None
        return replace(door, key=holder.id if holder else None, key_lost=False)
    return replace(door, key=old.key, key_lost=old.key_lost) if old else door


def _cell(move: Move) -> Plan:
    encounter, name = move.encounter, _name(move, "name")
    old = cell_named(encounter, name)
    if move.given.flag("remove"):
        if others := [
            key for key in move.args if key not in ("name", "remove", "force") and _is_new(move, key)
        ]:
            raise Refusal(f"A cell that is removed takes no {others[0]}.")
        return _remove(move, _existing(move))
    if not (new_name := _name(move, "rename") or (old.name if old else name)):
        raise Incomplete("A cell needs a name.")
    if named(encounter, new_name) or cell_named(encounter, new_name) not in (None, old):
        raise Refusal(f"There is already someone or somewhere called {new_name}.")
    identifier = old.id if old else new_id(new_name, encounter.cells)
    door = _door(move, identifier, old.door if old else None)
    figures = {
        **(old.figures if old else {}),
        **{key: move.args[key] for key in _FIGURES if key in move.args},
    }
    cell = replace(
        old or Cell(id=identifier, name=new_name, door=door),
        name=new_name,
        door=door,
        figures={key: figure for key, figure in figures.items() if figure != EMPTY},
        broken=bool(old and old.broken and old.door.gear == door.gear),
    )
    newcomers = [who for who in map(move.character, move.given.words("holds")) if who.cell != cell.id]
    for who in newcomers:
        if GONE in who.states:
            move.add_objection(GONE, f"{who.name} is gone.")
        _object_to_moving(move, who, cell.id, move.given.words("holds"))

    def resolve(draft: Draft, _: Outcome) -> None:
        if old and old.name != new_name:
            follow = partial(with_cell_renamed, encounter, cell=old, name=new_name)
            draft.set(
                events=tuple(replace(event, do=tuple(map(follow, event.do))) for event in encounter.events)
            )
        draft.change_cell(cell)
        for who in newcomers:
            _move_to(draft, who, cell)

    return Plan(title=f"Change {new_name}" if old else f"Add {new_name}", resolve=resolve)


def _is_new(move: Move, key: str) -> bool:
    """Whether the key says more than a form does that shows the cell as it stands."""
    return move.args[key] not in (EMPTY, (), _present(move).get(key))


def _existing(move: Move) -> Cell:
    try:
        return find_cell(move.encounter, _name(move, "name"))
    except BadInput as error:
        raise Refusal(str(error)) from None


def _remove(move: Move, cell: Cell) -> Plan:
    def resolve(draft: Draft, _: Outcome) -> None:
        for who in tuple(draft.now.characters.values()):
            if who.cell == cell.id:  # even one who is gone, whose place was kept
                draft.change(who.id, cell=None)
        now = draft.now
        watches = tuple(
            replace(watch, cells=tuple(other for other in watch.cells if other != cell.id))
            for watch in now.watches
            if watch.over or watch.cells != (cell.id,)
        )
        draft.now = rota.with_rota(now, watches, now.events)
        draft.set(cells={key: other for key, other in now.cells.items() if key != cell.id})

    return Plan(title=f"Remove {cell.name}", resolve=resolve)


def shut(draft: Draft, cell: Cell) -> None:
    """Shut and lock a cell. A broken door is mended."""
    door = replace(cell.door, damage=0, jammed=False) if cell.broken else cell.door
    draft.change_cell(replace(cell, door=door, open=False, broken=False, breach=None))
    line = "The door of {} is mended and shut." if cell.broken else "The door of {} is shut."
    draft.say(line, cell.name, secret=cell.feigned, kind="custody")


def _shut(move: Move) -> Plan:
    cell = _existing(move)
    if not cell.open:
        raise Refusal(f"{cell.name} is shut already.")
    if cell.broken:
        move.add_objection(
            "broken", f"The door of {cell.name} is broken. Overrule this if it has been mended."
        )
    return Plan(title=f"Shut {cell.name}", resolve=lambda draft, _: shut(draft, cell))


def _confine(move: Move) -> Plan:
    if "cell" not in move.args:
        raise Incomplete("Say which cell, or leave it empty to let them out.", "cell")
    who, cell = move.who, move.encounter.cells.get(move.given.text("cell"))
    if move.encounter.cell_of(who) is cell:
        raise Refusal(f"{who.name} is in {cell.name} already." if cell else f"{who.name} is not in a cell.")
    _object_to_moving(move, who, cell.id if cell else None, move.targets)
    title = f"Put in {cell.name}" if cell else "Let out"
    return Plan(title=title, resolve=lambda draft, _: _move_to(draft, who, cell))


def _object_to_moving(move: Move, who: Character, to: str | None, party: Sequence[str]) -> None:
    """Object to a jammed door on the way, and to what ties the target to a spot or to any but the `party`."""
    encounter = move.encounter
    if jam := jam_between(encounter, who.cell, to):
        move.add_objection("jammed", jam)
    line = line_of(encounter, who, short_of=to)
    for each in line if encounter.begun else ():  # while setting up, the post may well be in that cell
        if fixed := fixed_by(encounter, each):
            free = Choice(
                f"Untether {each.name}" if fixed.at == TETHER else f"Release {each.name}",
                Action(verb="release", targets=(each.id,), args={"at": fixed.at, "gear": fixed.gear}),
            )
            move.add_objection(
                "fixed", f"{each.name} is kept in place by {fixture_name(encounter, fixed)}.", free
            )
    if left := [each for each in line[1:] if each.id not in party]:
        names = listed((each.name for each in left), most=3)
        everyone = tuple(dict.fromkeys((*party, *(each.id for each in line))))
        along = Choice(f"Take {names} too", Action(verb="confine", targets=everyone, args={"cell": to or ""}))
        move.add_objection("tethered", f"{who.name} is tethered to {names}.", along)


def _move_to(draft: Draft, who: Character, cell: Cell | None) -> None:
    if not cell and (old := draft.now.cell_of(who)):  # said first, as the players know a cell by who is in it
        draft.say("{} is let out of {}.", who, old.name, kind="custody")
    draft.change(who.id, cell=cell.id if cell else None)
    if who.effort and who.effort.action.args.get("at") == DOOR:
        draft.end_effort(who.id)
    if cell:
        draft.say("{} is put in {}.", who, cell.name, kind="custody")


def _cell_fields(encounter: Encounter) -> Iterator[Field]:
    rules, doors = rules_of(encounter), [gear for gear in catalog(encounter).values() if is_door(gear)]
    yield Field(id="name", required=True, rare=True, prose=True)
    yield Field(
        id="door",
        kind="choice",
        choices={gear.id: gear.name for gear in doors},
        default=usual_door(encounter),
    )
    yield from (field for key, field in rules.details.items() if any(key in gear.details for gear in doors))
    word = raised(rules.tables.target_word or "number")
    for key in _FIGURES:
        if key in rules.tables.escapes and rules.tables.escapes[key].target:
            yield Field(id=key, label=f"{word} to {key} it", kind="integer", least=0, most=999, rare=True)


def _present(move: Move) -> Args:
    if (cell := cell_named(move.encounter, _name(move, "name"))) is None:
        return {}
    key: Args = {"key": cell.door.key} if cell.door.key else {}
    return {"door": cell.door.gear, **cell.door.details, **key, **cell.figures}


VERBS = (
    Verb(
        id="cell",
        label="Cell",
        help="Add or change a cell, a cage, a pit or a hold",
        plan=_cell,
        takes="name",
        more=_cell_fields,
        fields=(
            Field(
                id="key",
                label="Who has the key",
                kind="character",
                help="With nobody named, the captors share it",
            ),
            Field(id="holds", label="Put in it", kind="characters", rare=True),
            Field(id="rename", label="New name", rare=True, prose=True),
            Field(id="remove", label="Remove this cell", kind="flag", rare=True),
        ),
        present=_present,
    ),
    Verb(
        id="confine",
        label="Confine",
        help="Put in a cell, or let out",
        plan=_confine,
        logs_as="custody",
        in_person=True,
        fields=(Field(id="cell", kind="cell"),),
    ),
    Verb(
        id="shut",
        label="Shut",
        help="Lock a cell again",
        plan=_shut,
        takes="name",
        fields=(Field(id="name", required=True, rare=True, prose=True),),
    ),
)
