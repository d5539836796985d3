"""The verb `escape`, with which someone gets out of a grapple in any of the d20 games."""

from abc import ABC, abstractmethod
from typing import ClassVar

from msgspec.structs import replace

from core.games.d20 import DC
from core.model.action import Args
from core.model.encounter import Character
from core.model.errors import Refusal
from core.play.attempts import is_secret
from core.play.revealing import stop_complying
from core.play.verbs.escapes import APP, NOW
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Check, Outcome, signed
from core.rules.fields import Field
from core.rules.moves import Move, Plan, Verb

GRAPPLERS_TOTAL = Field(
    id="against", label="The grappler's total", kind="integer", rare=True, help="Left empty, the app rolls it"
)
_GRAPPLED = "grappled"
_DC_WITH_NO_GRAPPLER = 10


def opposed(move: Move, check: Check, grappler: Character, rival: Check, *, wins_ties: bool) -> Check:
    """Set the grappler's `rival` roll against the captive's check, unless the GM gives its total."""
    beat_by = 0 if wins_ties else 1
    if move.given.has(GRAPPLERS_TOTAL.id):
        total = move.given.number(GRAPPLERS_TOTAL.id)
        return replace(check, target=total + beat_by, against=f"{grappler.name}'s {total}")
    words = f"{grappler.name}'s {rival.skill} {signed(rival.modifier)} {rival.manner}".strip()
    return replace(check, rival=rival.dice, target=rival.modifier + beat_by, against=words)


class Grappling(ABC):
    """Makes the verb. A game says which stats can be rolled, and what the grappler sets against them."""

    stats: ClassVar[tuple[str, ...]]  # of which the captive rolls the best
    fields: ClassVar[tuple[Field, ...]] = ()  # that the verb takes, beside the usual ones
    variations: ClassVar[tuple[Args, ...]] = ()

    def rolled(self, move: Move, stat: str, check: Check) -> Check:
        """Return the captive's check as their states and gear change it."""
        return move.rules.hampered(move.encounter, move.who, stat, check)

    @abstractmethod
    def against(self, move: Move, grappler: Character, check: Check) -> Check:
        """Return the captive's check with the figure that this grappler sets against it."""

    def verb(self) -> Verb:
        return Verb(
            id="escape",
            label="Escape",
            help="Escape a grapple",
            plan=self._plan,
            fields=(*self.fields, DC, *ROLL_FIELDS, NOW, APP),
            group="escape",
            variations=self.variations,
        )

    def _check(self, move: Move, stat: str, grappler: Character | None) -> Check:
        dc, given = move.given.number(DC.id, _DC_WITH_NO_GRAPPLER), move.given.has(DC.id)
        check = replace(move.check(move.who, stat, dc), assumed=not (grappler or given))
        check = self.rolled(move, stat, check)
        return self.against(move, grappler, check) if grappler and not given else check

    def _best_stat(self, move: Move) -> str:
        def modifier(stat: str) -> int:
            return move.rules.hampered(move.encounter, move.who, stat, move.check(move.who, stat)).modifier

        return max(self.stats, key=modifier)

    def _plan(self, move: Move) -> Plan:
        who, grappler = move.who, move.encounter.find(move.who.held_by)
        if _GRAPPLED not in who.states:
            raise Refusal(f"{who.name} is not grappled.")
        move.require(who, "anything")
        if "pinned" in who.states:
            move.add_objection("pinned", f"{who.name} is pinned as well.")
        what, parts = ("{}'s grapple", (grappler,)) if grappler else ("the grapple", ())

        def resolve(draft: Draft, outcome: Outcome) -> None:
            if not outcome.success:
                line = f"{{}} fails to escape {what}."
                draft.say(line, who, *parts, outcome=outcome, secret=is_secret(move, plan))
                return
            draft.clear(who.id, _GRAPPLED)
            stop_complying(draft, who.id)
            if grappler and not (who.guard or draft.now.is_loose(who)):  # who is still within reach
                draft.change(who.id, guard=grappler.id)
            draft.interrupt(f"{{}} escapes {what}.", who, *parts, kind="escape", outcome=outcome)

        check = self._check(move, self._best_stat(move), grappler)
        plan = Plan(title="Escape the grapple", resolve=resolve, check=check, takes=move.round)
        return plan
