"""The timers that belong to one piece of gear: its end, and the wait of each who has failed at it."""

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.timers import Expiry, GearWait, Timer, gear_waits
from core.model.times import parse_duration
from core.rules.equipment.gear import gear_of, noun
from core.rules.obstacles import Obstacle
from core.rules.ruleset import round_length


def seconds_of(encounter: Encounter, duration: str) -> int:
    """Return one of a gear's times, which is 0 if it has none."""
    return parse_duration(duration, round_length(encounter)) if duration else 0


def _other_wearer(worker: Character, obstacle: Obstacle) -> str | None:
    return None if obstacle.is_door or obstacle.wearer.id == worker.id else obstacle.wearer.id


def new_wait(encounter: Encounter, worker: Character, obstacle: Obstacle) -> GearWait:
    """Return the wait that begins as a worker fails at this obstacle."""
    return GearWait(
        began=encounter.clock,
        due=encounter.clock + seconds_of(encounter, obstacle.gear.retry_wait),
        label=obstacle.noun,
        restraint=obstacle.restraint.id,
        wearer=_other_wearer(worker, obstacle),
    )


def wait_at(worker: Character, obstacle: Obstacle) -> GearWait | None:
    """Return the wait that keeps a worker from trying this obstacle again, if one is running."""
    piece = obstacle.restraint.id, _other_wearer(worker, obstacle)
    return next((wait for wait in gear_waits(worker.timers) if (wait.restraint, wait.wearer) == piece), None)


def timers_in_step(encounter: Encounter, who: Character) -> tuple[Timer, ...]:
    """Return a character's timers, less those of gear that is off, and with any end that gear lacks.

    What is only feigned still ends, or the players would wonder.
    """
    worn = ((restraint.id, gear_of(encounter, restraint)) for restraint in who.seen_restraints)
    unended, kept = {key: gear for key, gear in worn if gear.lasts}, list[Timer]()
    for timer in who.timers:
        if isinstance(timer, Expiry) and not unended.pop(timer.restraint, None):
            continue
        if not isinstance(timer, GearWait) or _is_still_there(encounter, who, timer):
            kept.append(timer)
    for key, gear in unended.items():
        due = encounter.clock + seconds_of(encounter, gear.lasts)
        kept.append(Expiry(began=encounter.clock, due=due, label=noun(gear), restraint=key))
    return tuple(kept)


def _is_still_there(encounter: Encounter, worker: Character, wait: GearWait) -> bool:
    if wait.wearer is None and wait.restraint in encounter.cells:
        return True
    wearer = encounter.find(wait.wearer or worker.id)
    return wearer is not None and any(restraint.id == wait.restraint for restraint in wearer.restraints)


def with_timers_in_step(encounter: Encounter) -> Encounter:
    """Return the same for all the cast. What a file says is worn begins to run out as the file is read."""
    cast = {
        key: replace(who, timers=timers)
        for key, who in encounter.characters.items()
        if (who.timers or who.restraints) and (timers := timers_in_step(encounter, who)) != who.timers
    }
    return replace(encounter, characters={**encounter.characters, **cast}) if cast else encounter
