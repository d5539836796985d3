"""Getting a bond off or a door open, and who knows of it: the players, the captors, both or neither."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.breaches import Breach
from core.model.cells import Cell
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
    if obstacles[0].at == DOOR:
        breach = _open_door(draft, move, draft.now.cells[obstacles[0].id], concealed=concealed, breaks=breaks)
    else:
        breach = _shed(draft, move, obstacles, concealed=concealed)
    return bool(breach and breach.secret)


def _open_door(draft: Draft, move: Move, cell: Cell, *, concealed: bool, breaks: bool) -> Breach | None:
    breach = _breach(move, draft.now.occupants(cell) if breaks else [], concealed=concealed)
    door = replace(cell.door, work={})
    draft.change_cell(replace(cell, door=door, open=True, broken=breaks, breach=breach))
    if breach and move.actor and not breach.secret:
        is_own = move.actor is move.who
        _show_worker(draft, move, move.actor, gives_away_hands=is_own)
        if is_own:
            stop_complying(draft, move.who.id)
    return breach


def _shed(draft: Draft, move: Move, bonds: Sequence[Restraint], *, concealed: bool) -> Breach | None:
    wearer, worker, breach = move.who, move.actor, _breach(move, [move.who], concealed=concealed)
    draft.take_off(wearer.id, bonds, breach)
    if not (breach and worker):
        return None
    is_own, cell = worker is wearer, draft.now.cell_of(wearer)
    if not is_own:
        draft.clear(wearer.id, LYING_LOW)
    if not breach.secret:
        _show_worker(draft, move, worker, gives_away_hands=is_own or wearer.player)
        if cell and worker.cell != cell.id and _is_awake_player(wearer):  # who can tell that someone came in
            reveal_door(draft, draft.now.cells[cell.id])
    if is_own or (worker.role == "captive" and not breach.secret):
        stop_complying(draft, wearer.id, openly=not is_own)
    return breach


def _breach(move: Move, aware: Sequence[Character], *, concealed: bool) -> Breach | None:
    """Return the record of an escape, if the move is one. The `aware` feel or hear it happen.

    The players know at once of what is done openly, or by, to or in front of one of their own.
    """
    if not is_escaping(move):
        return None
    by_a_player = bool(move.actor and move.actor.player)
    plain = by_a_player or witness_of(move) or _is_seen_by_a_player(move) or any(map(_is_awake_player, aware))
    secret = concealed or (move.given.flag("quietly") and not plain)
    return Breach(known_to="nobody" if secret else "players", concealed=concealed)


def _show_worker(draft: Draft, move: Move, worker: Character, *, gives_away_hands: bool) -> None:
    """Show the players one who works openly as they are. One who is seen has come through any doors too."""
    is_seen = _is_seen_by_a_player(move)
    if is_seen or (gives_away_hands and is_hiding(worker)):
        reveal(draft, worker.id)
    for who in (worker, move.who) if is_seen and worker.cell != move.who.cell else ():
        if cell := draft.now.cell_of(who):
            reveal_door(draft, cell)


def _is_seen_by_a_player(move: Move) -> bool:
    return not (move.actor and move.actor.hidden) and is_before_a_player(move.encounter, move.who)


def _is_awake_player(who: Character) -> bool:
    return who.player and "unconscious" not in who.states


def _is_also_elsewhere(restraint: Restraint, worn: Sequence[Restraint]) -> bool:
    """Whether the same gear is worn at another place too, so that a line must say which is meant."""
    return restraint.at != TETHER and any(e.gear == restraint.gear and e.at != restraint.at for e in worn)


def _what_was_done(move: Move, obstacle: Obstacle, does: str) -> tuple[str, *tuple[Part, ...]]:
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
        draft.stop(*_what_was_done(move, obstacle, does))


def announce_escape(
    draft: Draft, move: Move, obstacle: Obstacle, does: str, outcome: Outcome, *, secret: bool
) -> None:
    """Log what was done. The players read that it is open, but not what opened it."""
    where = " on their {3}" if _is_also_elsewhere(obstacle.restraint, obstacle.wearer.seen_restraints) else ""
    if obstacle.is_door:
        public = "{0} gets the door of {5} open."
    elif move.actor and move.actor.id != move.target and (move.actor.player or _is_seen_by_a_player(move)):
        public = "{0} frees {1} from the {2}" + where + "."
    else:
        public = "{1} is free of the {2}" + where + "."
    line = _what_was_done(move, obstacle, does)
    draft.say(*line, outcome=outcome, secret=secret, kind="escape", weight="notable", public=public)
