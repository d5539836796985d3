"""Getting a bond off or a door open, and who knows of it: the players, the captors, both or neither."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.model.encounter import Character
from core.model.restraints import DOOR, TETHER, Restraint
from core.play.absence import count_as_missed
from core.play.concealment import reveal, stop_complying
from core.play.noticing import STANDS_OPEN, find_out
from core.rules.checks import Outcome
from core.rules.contests import noticing_contest
from core.rules.draft import Draft, Part
from core.rules.guarding import CONCEALED, UNSEEN, is_hiding, onlookers
from core.rules.moves import Move
from core.rules.obstacles import Obstacle


def get_past(
    draft: Draft,
    move: Move,
    obstacles: Sequence[Restraint],
    *,
    worker: Character | None,
    concealed: bool = False,
    breaks: bool = False,
) -> bool:
    """Take these restraints off the move's target, or open their door. Returns whether that is a secret.

    `concealed` hides it even from a sentry, and `breaks` leaves a door that cannot be shut.
    """
    wearer, quietly = move.who, move.given.flag("quietly")
    door = draft.now.cells[obstacles[0].id] if obstacles[0].at == DOOR else None
    is_own = worker is not None and worker.id == wearer.id
    escaping = is_own or (worker is not None and worker.role != "captor")
    # One who works quietly has already got past any sentry who could be got past.
    fooled = concealed or (quietly and noticing_contest(draft.now) is not None)
    unnoticed = escaping and (fooled or not onlookers(draft.now, wearer))
    witnesses = (draft.now.occupants(door) if breaks else []) if door else [wearer]
    secret = concealed or (unnoticed and quietly and not _players_know(worker, witnesses))
    if door:
        draft.change_cell(replace(door, open=True, broken=breaks, feigned=secret, unnoticed=unnoticed))
        if secret:
            count_as_missed(draft, door.id)
    elif secret:
        draft.shed(wearer.id, [each for each in obstacles if each in wearer.restraints], secretly=True)
        draft.mark(wearer.id, CONCEALED if concealed else UNSEEN)
        draft.clear(wearer.id, UNSEEN if concealed else CONCEALED)
    else:
        draft.take_off(wearer.id, obstacles)
        if is_own:  # one who does it openly keeps up no pretence
            draft.clear(wearer.id, CONCEALED, UNSEEN)
    if quietly and not secret and wearer.player and worker and worker is not wearer and is_hiding(worker):
        reveal(draft, worker.id, announce=False)  # they can see who has hands free to help them
    if escaping and worker and not (unnoticed or is_own) and is_hiding(draft[worker.id]):
        find_out(draft, worker.id, onlookers(draft.now, wearer)[0], catches=False)  # seen with hands to help
    if escaping and worker and not (secret or door):
        _show_the_way_in(draft, worker, wearer)
    if unnoticed and not (door and wearer.bound and not is_own):  # the bound only named the door for another
        draft.change(wearer.id, unnoticed=True)
    if is_own and not (secret and door):
        stop_complying(draft, wearer.id)
    elif worker and worker.role == "captive" and not (secret or door):
        stop_complying(draft, wearer.id, openly=True)
    return secret


def _show_the_way_in(draft: Draft, rescuer: Character, freed: Character) -> None:
    """A player's character who is awake to be freed by someone from outside knows that the door is open."""
    cell = draft.now.cell_of(freed)
    if cell and cell.feigned and rescuer.cell != cell.id and _is_awake_player(freed):
        draft.change_cell(replace(cell, feigned=False))
        draft.say(STANDS_OPEN, cell.name, kind="escape")


def _is_awake_player(who: Character) -> bool:
    return who.player and "unconscious" not in who.states


def _is_also_elsewhere(restraint: Restraint, worn: Sequence[Restraint]) -> bool:
    """Whether it takes its place to tell it from others of its gear."""
    return restraint.at != TETHER and any(e.gear == restraint.gear and e.at != restraint.at for e in worn)


def deed(move: Move, obstacle: Obstacle, does: str) -> tuple[str, *tuple[Part, ...]]:
    """The template and parts of a line such as "Aria picks Borin's manacles"."""
    worker, wearer, restraint = move.actor or move.who, obstacle.wearer, obstacle.restraint
    is_tether = restraint.at == TETHER
    parts = (worker, wearer, TETHER if is_tether else obstacle.noun, restraint.at, does)
    if obstacle.is_door:
        return "{0} {4} the {2} of {5}.", *parts, move.encounter.cells[restraint.id].name
    worn_elsewhere = _is_also_elsewhere(restraint, wearer.restraints)
    if worker.id == wearer.id:
        return "{0} {4} the {2} on their {3}." if worn_elsewhere else "{0} {4} the {2}.", *parts
    return "{0} {4} the {2} on {1}'s {3}." if worn_elsewhere else "{0} {4} {1}'s {2}.", *parts


def announce_escape(
    draft: Draft, move: Move, obstacle: Obstacle, does: str, outcome: Outcome, *, secret: bool
) -> None:
    """Log the deed. That it is open is plain to the players, but not what opened it, which was hidden."""
    wearer = obstacle.wearer
    where = (
        " on their {3}"
        if _is_also_elsewhere(obstacle.restraint, (*wearer.restraints, *wearer.feigned))
        else ""
    )
    if obstacle.is_door:
        public = "{0} gets the door of {5} open."
    elif move.actor and move.actor.player and move.actor.id != move.target:
        public = "{0} frees {1} from the {2}" + where + "."
    else:
        public = "{1} is free of the {2}" + where + "."
    line = deed(move, obstacle, does)
    draft.say(*line, outcome=outcome, secret=secret, kind="escape", weight="notable", public=public)


def _players_know(worker: Character | None, witnesses: Sequence[Character]) -> bool:
    """Whether a player's character did it, or is awake to feel the bond come off or hear the door break."""
    if worker is None or worker.player:
        return True
    return any(map(_is_awake_player, witnesses))
