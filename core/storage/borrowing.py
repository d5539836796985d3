"""Which of an encounter's homebrew gear is its own, and which is only borrowed from the GM's packs."""

from collections.abc import Iterable

from core.model.encounter import Encounter
from core.model.record import Record
from core.model.restraints import Gear
from core.model.words import as_id
from core.schema.nodes import ParsedYaml
from core.storage.packs import load_packs


class Origins(Record, frozen=True, kw_only=True):
    """Where an encounter's homebrew gear came from."""

    typed: tuple[str, ...] = ()  # the ids that the file lists
    borrowed: tuple[Gear, ...] = ()  # what the packs gave, since they may be edited before the next save


def origins_in(document: ParsedYaml, encounter: Encounter) -> Origins:
    """Return the origins of the gear in an encounter that was just read from this document."""
    typed = tuple(as_id(piece.text_at("id")) for piece in document.root.items_at("gear"))
    return Origins(typed=typed, borrowed=tuple(g for g in encounter.gear.values() if g.id not in typed))


def origins_without_file(encounter: Encounter) -> Origins:
    """Return the origins of an untitled encounter's gear, in which all that matches a pack is borrowed."""
    return Origins(borrowed=tuple(_in_packs(encounter, encounter.gear.values())))


def own_gear(encounter: Encounter, origins: Origins) -> set[str]:
    """The ids that a save keeps, used or not: what the file lists, and all that no pack gave."""
    borrowed = {gear.id: gear for gear in origins.borrowed}
    others = [gear for gear in encounter.gear.values() if gear != borrowed.get(gear.id)]
    stocked = {gear.id for gear in _in_packs(encounter, others)}
    return {*origins.typed, *(gear.id for gear in others if gear.id not in stocked)}


def _in_packs(encounter: Encounter, pieces: Iterable[Gear]) -> list[Gear]:
    if not encounter.gear:
        return []
    packed = load_packs().gear.get(encounter.ruleset, {})
    return [gear for gear in pieces if gear == packed.get(gear.id)]
