"""What SRD 5.1 and SRD 5.2.1 share. Each edition says which bonus a check takes."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from core.games.d20 import D20Ruleset, against_dc
from core.model.encounter import HOLDING, SIZES, Action, Character, Gear, Restraint
from core.play.verbs.escapes import Terms, escape_verb, require_target
from core.rules.checks import Dice
from core.rules.draft import Draft
from core.rules.fields import Field
from core.rules.gear import detail, gear_of, has_lock, noun
from core.rules.moves import HELP, UNSUITED, Choice, Move

EDGE_FIELDS = (
    Field(id="advantage", kind="flag", rare=True),
    Field(id="disadvantage", kind="flag", rare=True),
    HELP,
)
_FITS = {"manacles": ("small", "medium"), "net": SIZES[: SIZES.index("large") + 1]}


def dice(move: Move, *, disadvantage: bool = False, aided: bool = True) -> Dice:
    """Advantage and disadvantage cancel, however many of each there are."""
    advantage = (aided and move.helpers()) or move.get("advantage")
    edge = bool(advantage) - bool(disadvantage or move.get("disadvantage"))
    return Dice(2, 20, "highest" if edge > 0 else "lowest") if edge else Dice(1, 20)


def _tally(place: str) -> str:
    return f"attempts-at-{place}"


def _dc(move: Move, restraint: Restraint) -> int | None:
    gear = gear_of(move.encounter, restraint)
    given = move.get("dc", detail(move.encounter, restraint, "dc") if move.verb.id == "slip" else None)
    if move.verb.id == "pick" and not has_lock(move.encounter, restraint):
        move.add_objection(UNSUITED, f"There is no lock on the {noun(gear)}.")
    elif given is None and move.verb.id == "slip" and "slip" not in gear.targets and "dc" in gear.details:
        move.add_objection("no-dc", f"The rules give no DC to slip the {noun(gear)}. Give one with dc=.")
        return None
    return int(given) if given is not None else require_target(move, restraint)


def _attempt(move: Move, restraint: Restraint) -> Terms:
    assert isinstance(move.rules, FifthEdition)
    who, actor, dc = move.who, move.actor or move.who, _dc(move, restraint)
    if move.verb.id == "pick" and "thieves-tools" not in actor.hides:
        give = Action(verb="give", targets=(actor.id,), args={"item": "thieves-tools"})
        move.add_objection("toolless", f"{actor.name} has no thieves' tools.", Choice("Has them", give))
    most, made = move.option("attempts"), who.tallies.get(_tally(restraint.at), 0)
    if most and made >= most:
        move.add_objection("spent", f"All {most} attempts at the {restraint.at} are spent.")
    bonus = move.rules.escape_bonus(move, restraint)
    return Terms(
        check=None if dc is None else against_dc(bonus, dc, dice(move)),
        takes=move.round,
        time_assumed=move.rules.assumes_an_action(gear_of(move.encounter, restraint)),
        fail=(lambda draft: draft.tally(who.id, _tally(restraint.at), made + 1)) if most else None,
    )


class FifthEdition(D20Ruleset, ABC):
    skills: ClassVar[Mapping[str, str]] = {"athletics": "str", "acrobatics": "dex", "sleight-of-hand": "dex"}
    verbs = tuple(
        escape_verb(
            verb,
            _attempt,
            *EDGE_FIELDS,
            Field(id="dc", label="DC", kind="integer", least=0, most=99, rare=True),
            ways=({"advantage": True}, {"disadvantage": True}),
        )
        for verb in ("slip", "pick", "burst")
    )

    @abstractmethod
    def escape_bonus(self, move: Move, restraint: Restraint) -> int:
        """What whoever acts adds to this attempt."""

    def assumes_an_action(self, gear: Gear) -> bool:
        """Whether this edition leaves unsaid how long an attempt on the gear takes."""
        return False

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        gear = gear_of(move.encounter, restraint)
        if move.who.size not in _FITS.get(gear.kind, SIZES):
            move.add_objection(
                "misfit",
                f"{move.who.name} is {move.who.size.capitalize()}: the wrong size for the {noun(gear)}.",
            )
        return restraint

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        for place in HOLDING:
            if len(before.worn(place)) != len(after.worn(place)) and _tally(place) in after.tallies:
                draft.tally(after.id, _tally(place), 0)
