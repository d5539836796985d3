"""Carrying some of the cast into a new scene."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from core.model.cells import Cell
from core.model.encounter import Character, Encounter, Role, with_each_restraint
from core.model.errors import Refusal
from core.model.names import listed
from core.model.restraints import Restraint
from core.play.edits import carried_over
from core.play.revealing import find_out
from core.play.settling import settle
from core.play.waiting.clock import next_due, run_timers
from core.rules.changes.draft import Draft
from core.rules.equipment.gear import gear_of, has_lock
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.equipment.keys import locks
from core.rules.equipment.tethers import tethered_to
from core.rules.guarding import CAUGHT, LYING_LOW, holds_on
from core.rules.references import remapped_cell


def continued(
    encounter: Encounter,
    chosen: Collection[str],
    *,
    title: str,
    starts: int,
    keep_cells: bool,
    roles: Mapping[str, Role] | None = None,
) -> Encounter:
    """Return a scene that opens with these characters, whose timers have run on until it starts.

    The log, the rota, any open questions and being caught belong to the old scene. `roles` gives new ones.
    """
    ids = {key: key for key in encounter.characters if key in chosen}
    if not ids:
        raise Refusal("Choose who goes on to the new scene.")
    skipped = starts - encounter.starts - encounter.clock
    source = _with_keys_left_behind(_run_on(encounter, skipped) if skipped > 0 else encounter, chosen)
    cells = _cells_of(source, ids) if keep_cells else {}
    stage = Encounter(
        ruleset=source.ruleset,
        game=source.game,
        title=title,
        starts=starts,
        options=source.options,
        gear=source.gear,
        cells={key: remapped_cell(cell, ids.get) for key, cell in cells.items()},
    )
    cast = {key: carried_over(source, stage, source.characters[key], ids) for key in ids}
    cast |= {key: replace(cast[key], role=role) for key, role in (roles or {}).items() if key in cast}
    draft = Draft(with_timers_in_step(replace(stage, characters=cast)))
    for who in cast.values():
        draft.clear(who.id, CAUGHT, LYING_LOW)
        if who.role != source.characters[who.id].role:
            _recast(draft, who)
    settle(draft, everyone=True)
    return replace(draft.finish(), log=())


def _run_on(encounter: Encounter, seconds: int) -> Encounter:
    """Return the encounter so much later. Its timers run out, but nobody tries anything."""
    draft, until = Draft(replace(encounter, log=(), prompts=())), encounter.clock + seconds
    for key in encounter.characters:
        draft.end_effort(key)
    while draft.now.clock < until:
        draft.set(clock=next_due(draft.now, until))
        run_timers(draft)
    return draft.now


def _recast(draft: Draft, who: Character) -> None:
    """Settle a change of role. A new captive guards nobody, and a former one has no escape to hide."""
    if who.role == "captive":
        for ward in [ward for ward in draft.now.characters.values() if ward.guard == who.id]:
            draft.change(ward.id, guard=None)
    else:
        find_out(draft, [who], None)
        draft.change(who.id, guard=None, breaches=(), used=())


def suggested_roles(encounter: Encounter, chosen: Collection[str]) -> dict[str, Role]:
    """Suggest that the bound are captives and, if every chosen captor is bound, the loose captors."""
    captors = [who for who in encounter.captors if who.id in chosen]
    turned = bool(captors) and all(who.bound for who in captors)

    def role(who: Character) -> Role:
        if who.bound:
            return "captive"
        held = holds_on(encounter, who) or not encounter.is_loose(who)
        return "captor" if turned and who.role == "captive" and not (held or who.absent) else who.role

    return {key: role(who) for key, who in encounter.characters.items()}


def _cells_of(encounter: Encounter, chosen: Collection[str]) -> dict[str, Cell]:
    in_use = {encounter.characters[key].cell for key in chosen}
    return {key: cell for key, cell in encounter.cells.items() if key in in_use}


def _with_keys_left_behind(encounter: Encounter, chosen: Collection[str]) -> Encounter:
    """Leave each key, or magic word, with a holder who stays, so that nobody in the new scene has it."""

    def locked(restraint: Restraint) -> Restraint:
        holder = restraint.key_holder
        has_key = has_lock(encounter, restraint) or gear_of(encounter, restraint).magic
        left = holder and holder not in chosen and has_key
        return replace(restraint, key=None, key_lost=True) if left else restraint

    return replace(
        encounter,
        characters={key: with_each_restraint(who, locked) for key, who in encounter.characters.items()},
        cells={key: replace(cell, door=locked(cell.door)) for key, cell in encounter.cells.items()},
    )


def _is_under_spell_of(encounter: Encounter, who: Character, other: Character) -> bool:
    return any(worn.key_holder == other.id and gear_of(encounter, worn).magic for worn in who.restraints)


def partings(encounter: Encounter, chosen: Collection[str], *, keep_cells: bool) -> Iterator[str]:
    """Yield what the chosen lose with each of those who are left behind."""
    cast = [who for who in encounter.characters.values() if who.id in chosen]
    going = [*cast, *(_cells_of(encounter, chosen).values() if keep_cells else ())]
    keys: dict[str | None, list[str]] = {}
    for owner, restraint in locks(encounter):
        if owner in going:
            keys.setdefault(restraint.key_holder, []).append(owner.name)
    for left in (who for who in encounter.characters.values() if who.id not in chosen):
        losses = {
            "keeps the keys for": keys.get(left.id, []),
            "alone can release": [who.name for who in cast if _is_under_spell_of(encounter, who, left)],
            "no longer guards": [who.name for who in cast if left.id in (who.guard, who.held_by)],
            "is untied from": [who.name for who, _ in tethered_to(encounter, left) if who.id in chosen],
        }
        said = [f"{words} {listed(dict.fromkeys(names), most=3)}" for words, names in losses.items() if names]
        if said:
            yield f"{left.name} {', and '.join(said)}."
