"""Letting the players, or everyone, know of an escape."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from core.model.breaches import Breach, KnownTo
from core.model.cells import Cell
from core.model.encounter import Character, Encounter
from core.rules.ability import can
from core.rules.changes.draft import Draft
from core.rules.equipment.tethers import has_binding, tethers_at
from core.rules.game import game_of
from core.rules.secrets import is_hiding, own_secrets

STANDS_OPEN = "The door of {} stands open."
FINDS_LOOSE, FINDS_PARTLY_FREE = "{} finds {} loose.", "{} finds {} partly free."


def is_before_a_player(encounter: Encounter, who: Character) -> bool:
    """Whether a player's captive who is awake and can see is this character, or shares their cell."""
    cell = encounter.cell_of(who)
    players = (each for each in (encounter.occupants(cell) if cell else [who]) if each.player)
    return any(
        each.role != "captor"
        and not (each.hidden or each.absent or "unconscious" in each.states)
        and can(encounter, each, "see")
        for each in players
    )


def stop_complying(draft: Draft, identifier: str, *, openly: bool = False) -> None:
    """End the willingness of a captive who has shed a bond, unless they hide that and so pretend."""
    states = draft[identifier].states
    if openly or not is_hiding(draft[identifier]):
        draft.clear(identifier, *(state for state in states if draft.rules.state(state).compliant))


def _told(breach: Breach, audience: KnownTo) -> Breach:
    return (
        replace(breach, known_to=audience, concealed=False) if breach.secret or audience == "all" else breach
    )


def reveal(draft: Draft, identifier: str, audience: KnownTo = "players") -> None:
    """Let the audience know of all that this character has got off, and of any tether that fell with it."""
    who = draft[identifier]
    if shown := who.breaches if audience == "all" else own_secrets(who):
        draft.change(
            identifier, breaches=tuple(_told(b, audience) if b in shown else b for b in who.breaches)
        )
    if any(breach.bond and breach.secret for breach in shown):
        stop_complying(draft, identifier, openly=True)
    for wearer, tether in () if has_binding(who) else tethers_at(draft.now, identifier):
        theirs = draft[wearer].breaches
        draft.change(wearer, breaches=tuple(_told(b, audience) if b.bond == tether else b for b in theirs))


def reveal_door(draft: Draft, cell: Cell) -> None:
    """Show the players a door that was opened in secret."""
    if cell.breach and cell.feigned:
        draft.change_cell(replace(cell, breach=_told(cell.breach, "players")))
        draft.say(STANDS_OPEN, cell.name, kind="escape", weight="notable")


def find_out(
    draft: Draft, captives: Sequence[Character], finder: Character | None, already_told: Container[str] = ()
) -> None:
    """Let the captors find these captives' open doors and shed bonds, and miss any who are gone."""
    found_by = finder or "Someone"
    for key in dict.fromkeys(who.cell for who in captives if who.cell):
        if (cell := draft.now.cells[key]).unnoticed:
            draft.change_cell(replace(cell, breach=None))
            draft.discover("{} finds the door of {} open.", found_by, cell.name)
            if cell.feigned and finder and finder.hidden:  # the players have read nothing
                draft.say(STANDS_OPEN, cell.name, kind="escape", weight="notable")
    for who in sorted(captives, key=lambda who: not who.flight):
        reveal(draft, who.id, "all")
        if who.flight and who.flight.unnoticed:
            draft.discover("{} finds {} gone.", found_by, who)
        elif who.unnoticed and not who.absent and who.id not in already_told:
            loose = draft.now.is_loose(who)
            draft.discover(FINDS_LOOSE if loose else FINDS_PARTLY_FREE, found_by, who)


def keep_up_pretence(draft: Draft, before: Character) -> None:
    """After a bond comes off in the open, take off each feigned one that would have fallen with it."""
    who = draft[before.id]
    seemed, seems = apparent(before), apparent(who)
    if len(seems.restraints) >= len(seemed.restraints):
        return
    if who.feigned:
        pretence = Draft(replace(draft.now, characters={**draft.now.characters, who.id: seems}, log=()))
        game_of(draft.now).settle(pretence, seemed, seems)
        draft.take_off(who.id, [each for each in who.feigned if each not in pretence[who.id].restraints])
    if has_binding(seemed) and not has_binding(seems) and not draft.rules.tables.tether_stands_alone:
        for wearer, tether in tethers_at(draft.now, who.id):
            draft.take_off(wearer, [tether])


def apparent(who: Character) -> Character:
    """Return the character with the bonds that the players see on them."""
    return replace(who, restraints=who.seen_restraints, breaches=()) if who.feigned else who
