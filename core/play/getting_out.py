"""Getting a bond off or a door open, and who knows of it: the players, the captors, both or neither."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.breaches import Breach
from core.model.encounter import Character
from core.model.restraints import DOOR, TETHER, Restraint
from core.play.noticing import witness_of
from core.play.revealing import is_before_a_player, reveal, reveal_door, stop_complying
from core.rules.changes.draft import Draft, Part
from core.rules.checks import Outcome
from core.rules.guarding import LYING_LOW
from core.rules.moves import Move
from core.rules.obstacles import Obstacle
from core.rules.secrets import is_hiding


def is_escaping(move: Move) -> bool:
    """Whether whoever acts does it against the captors' will."""
    return move.actor is not None and (move.actor.role != "captor" or move.actor is move.who)


def get_past(
    draft: Draft, move: Move, obstacles: Sequence[Restraint], *, concealed: bool = False, breaks: bool = False
) -> bool:
    """Take these restraints off the move's target, or open their door. Returns whether that is a secret.

    `concealed` hides it even from a sentry, and `breaks` leaves a door that must be mended.
    """
    door = draft.now.cells[obstacles[0].id] if obstacles[0].at == DOOR else None
    # A player's character feels their own bond come off, and hears their door break.
    aware = (draft.now.occupants(door) if breaks else []) if door else [move.who]
    breach = _breach(move, aware, concealed=concealed) if is_escaping(move) else None
    if door:
        draft.change_cell(
            replace(door, door=replace(door.door, work={}), open=True, broken=breaks, breach=breach)
        )
    else:
        draft.take_off(move.who.id, obstacles, breach)
    if breach and not door and move.actor is not move.who:
        draft.clear(move.who.id, LYING_LOW)
    if breach and move.actor and not breach.secret and _is_seen_by_a_player(move):
        _show_at_large(draft, move.actor, move.who)
    if breach and move.actor and not (door and breach.secret):
        _drop_pretences(draft, move.actor, move.who, openly=not breach.secret, at_door=door is not None)
    return bool(breach and breach.secret)


def _is_seen_by_a_player(move: Move) -> bool:
    return not (move.actor and move.actor.hidden) and is_before_a_player(move.encounter, move.who)


def _show_at_large(draft: Draft, worker: Character, wearer: Character) -> None:
    """One who is seen at work is seen as they are, and has come through any doors between."""
    reveal(draft, worker.id)
    for who in (worker, wearer) if worker.cell != wearer.cell else ():
        if cell := draft.now.cell_of(who):
            reveal_door(draft, cell)


def _breach(move: Move, aware: Sequence[Character], *, concealed: bool) -> Breach:
    """The players know at once of what is done openly, or by, to or in front of one of their own."""
    by_a_player = bool(move.actor and move.actor.player)
    plain = by_a_player or witness_of(move) or _is_seen_by_a_player(move) or any(map(_is_awake_player, aware))
    secret = concealed or (move.given.flag("quietly") and not plain)
    return Breach(known_to="nobody" if secret else "players", concealed=concealed)


def _drop_pretences(
    draft: Draft, worker: Character, wearer: Character, *, openly: bool, at_door: bool
) -> None:
    """One who is seen at work has hands to do it, and one who came from outside has found the door open."""
    is_own = worker.id == wearer.id
    if openly and not (at_door and not is_own) and (is_own or wearer.player) and is_hiding(worker):
        reveal(draft, worker.id)
    cell = draft.now.cell_of(wearer)
    if openly and not at_door and cell and worker.cell != cell.id and _is_awake_player(wearer):
        reveal_door(draft, cell)
    if is_own or (openly and not at_door and worker.role == "captive"):
        stop_complying(draft, wearer.id, openly=not is_own)


def _is_awake_player(who: Character) -> bool:
    return who.player and "unconscious" not in who.states


def _is_also_elsewhere(restraint: Restraint, worn: Sequence[Restraint]) -> bool:
    """Whether it takes its place to tell it from others of its gear."""
    return restraint.at != TETHER and any(e.gear == restraint.gear and e.at != restraint.at for e in worn)


def what_was_done(move: Move, obstacle: Obstacle, does: str) -> tuple[str, *tuple[Part, ...]]:
    """Return the template and parts of a line such as "Aria picks Borin's manacles"."""
    worker, wearer, restraint = move.actor or move.who, obstacle.wearer, obstacle.restraint
    is_tether = restraint.at == TETHER
    parts = (worker, wearer, TETHER if is_tether else obstacle.noun, restraint.at, does)
    if obstacle.is_door:
        return "{0} {4} the {2} of {5}.", *parts, move.encounter.cells[restraint.id].name
    worn_elsewhere = _is_also_elsewhere(restraint, (*wearer.restraints, *wearer.came_off))
    if worker.id == wearer.id:
        return "{0} {4} the {2} on their {3}." if worn_elsewhere else "{0} {4} the {2}.", *parts
    return "{0} {4} the {2} on {1}'s {3}." if worn_elsewhere else "{0} {4} {1}'s {2}.", *parts


def stop_for_escape(draft: Draft, move: Move, obstacle: Obstacle, does: str) -> None:
    """Stop any wait. A night goes on, unless this frees someone whose player would want to act."""
    cell = draft.now.cells[obstacle.restraint.id] if obstacle.is_door else None
    concerned = (move.actor or move.who, *(draft.now.occupants(cell) if cell else [obstacle.wearer]))
    if not draft.overnight or any(who.player for who in concerned):
        draft.stop(*what_was_done(move, obstacle, does))


def announce_escape(
    draft: Draft, move: Move, obstacle: Obstacle, does: str, outcome: Outcome, *, secret: bool
) -> None:
    """Log what was done. The players read that it is open, but not what opened it."""
    wearer = obstacle.wearer
    where = (
        " on their {3}"
        if _is_also_elsewhere(obstacle.restraint, (*wearer.restraints, *wearer.feigned))
        else ""
    )
    if obstacle.is_door:
        public = "{0} gets the door of {5} open."
    elif move.actor and move.actor.id != move.target and (move.actor.player or _is_seen_by_a_player(move)):
        public = "{0} frees {1} from the {2}" + where + "."
    else:
        public = "{1} is free of the {2}" + where + "."
    line = what_was_done(move, obstacle, does)
    draft.say(*line, outcome=outcome, secret=secret, kind="escape", weight="notable", public=public)
