"""Someone about to try an escape, and the terms on which they do."""

from collections.abc import Callable
from functools import partial

from core.model.action import Args
from core.model.encounter import Character
from core.model.record import Record
from core.model.restraints import Work
from core.rules.changes.draft import Draft
from core.rules.checks import Check, Outcome
from core.rules.equipment.items import tools_of
from core.rules.fields import Field
from core.rules.moves import Move
from core.rules.obstacles import Obstacle
from core.rules.tables import Escape

TURN = Field(id="turn", label="A whole turn of tries", kind="flag", rare=True)


class Attempt(Record, frozen=True, kw_only=True):
    """Someone about to try one escape on one obstacle."""

    move: Move
    escape: Escape
    obstacle: Obstacle
    worker: Character
    made: int = 0  # the tries that they have made already in this turn

    @property
    def is_own(self) -> bool:
        """Whether the worker wears it. A door is nobody's own."""
        return self.worker.id == self.obstacle.wearer.id and not self.obstacle.is_door

    @property
    def stat(self) -> str:
        """The id of the stat that is rolled."""
        escape, worker = self.escape, self.worker
        by_trait = (stat for trait, stat in escape.stat_by_trait.items() if trait in worker.traits)
        if special := next(by_trait, escape.stat_by_kind.get(self.obstacle.gear.kind)):
            return special
        known = [stat for stat in escape.stat if not escape.trained or stat in worker.stats] or escape.stat
        return max(known, key=partial(self.move.stat, worker)) if len(known) > 1 else "".join(known)

    @property
    def tool(self) -> str:
        """The best of the worker's tools for it, if they have any."""
        held = (tool for tool in self.escape.tools if tool in tools_of(self.move.rules, self.worker))
        return max(held, key=lambda tool: self.escape.improvised.get(tool, 0), default="")

    @property
    def work(self) -> Work:
        return self.obstacle.work(self.move.verb.id)

    @property
    def needs(self) -> int:
        """The progress that is still to be made."""
        return max(self.obstacle.needs(self.move.verb.id) - self.work.progress, 1)

    @property
    def failures(self) -> int:
        """The tries of this worker's that have come to nothing."""
        return self.work.tries if self.is_own else self.work.others.count(self.worker.id)

    @property
    def tries_left(self) -> int | None:
        return self.escape.tries and max(self.escape.tries - self.failures, 0)

    @property
    def turn_left(self) -> tuple[int, ...]:
        """The modifiers of the tries that they could still make in this turn."""
        return self.escape.in_a_turn[self.made :][: self.tries_left]

    @property
    def is_whole_turn(self) -> bool:
        return self.move.given.flag(TURN.id)


class Terms(Record, frozen=True, kw_only=True):
    """How an attempt is rolled, how long it takes, and what comes of it."""

    check: Check | None
    takes: int
    takes_later: int = 0  # if later tries take another time
    time_assumed: bool = False
    whole: bool = False  # the same attempt at whichever place it is begun
    succeed: Callable[[Draft, Outcome], None] | None = None  # in place of removing the one obstacle
    fail: Callable[[Draft], None] | None = None  # beside the log line and the wait
    tries_left: int | None = None  # where the rules allow only so many
    rulings: tuple[tuple[str, Args], ...] = ()
