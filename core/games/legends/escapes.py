"""Getting out: slipping rope, picking shackles and resisting being led."""

from msgspec.structs import replace

from core.games.legends.checking import roll_on
from core.games.legends.degrees import degree, worn_of_kind
from core.model.encounter import Character, Encounter
from core.play.escaping.terms import Attempt, Terms
from core.play.getting_out import get_past
from core.play.noticing import witness_of
from core.play.verbs.escapes import Escaping
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Outcome, falls, percent
from core.rules.dice import Dice
from core.rules.equipment.gear import noun
from core.rules.guarding import default_captor
from core.rules.moves import BY, Move, Plan, Verb
from core.rules.ruleset import rules_of

_UNSEEN = 10  # the margin that hides an escape, and that drags a captor along
_HINDERED_DICE = (6, 8, 10, 12, 20)
_FATIGUE = 8


class LegendsEscaping(Escaping):
    """Rope is slipped and a lock is picked with a roll under DEX."""

    def target(self, attempt: Attempt) -> None:
        """Every roll is under a stat, whatever figure homebrew gear may have."""

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        return _pick(attempt, terms) if attempt.escape.lock else _slip(attempt, terms)


def _slip(attempt: Attempt, terms: Terms) -> Terms:
    move, who = attempt.move, attempt.move.who
    restraint, gear = attempt.obstacle.restraint, attempt.obstacle.gear
    ropes, frees_all = worn_of_kind(move.encounter, who, "rope"), move.options.text("escape-frees") == "all"
    if gear.kind != "rope":
        freed = [restraint]
    elif frees_all:
        freed = ropes
    else:
        freed = [r for r in ropes if r.at == "body"] or [r for r in ropes if r.at == restraint.at]
    if len({rope.at for rope in ropes}) > 1:
        move.tell(f"sheds {'all the rope' if frees_all else 'one degree'} (assumed)")

    check = roll_on(move, who, "dex", Dice(max(degree(who), 1), 20), bands=(0, _UNSEEN))
    if witness_of(move):
        unseen = sum(chance for _, margin, chance in falls(check) if margin >= _UNSEEN)
        move.notes.insert(0, f"{percent(unseen)} to slip by {_UNSEEN}, which nobody sees")

    def succeed(draft: Draft, outcome: Outcome) -> None:
        secret = get_past(draft, move, freed, concealed=outcome.margin >= _UNSEEN)
        line = "{} slips the {}, in secret." if secret else "{} slips the {}."
        draft.say(line, who, noun(gear), outcome=outcome, secret=secret, weight="notable")

    return replace(
        terms,
        check=check,
        whole=any(rope.at != restraint.at for rope in freed),
        succeed=succeed,
        rulings=(("Slips free in secret", {"result": "success", "margin": _UNSEEN}),),
    )


def _pick(attempt: Attempt, terms: Terms) -> Terms:
    move, picker, obstacle = attempt.move, attempt.worker, attempt.obstacle
    if move.options.text("lockpicking") == "trained" and "lockpicking" not in picker.traits:
        move.add_objection("untrained", f"{picker.name} lacks the Lockpicking Ability.")
    move.tell("a miss jams it (assumed)" if obstacle.is_door else "a miss jams it")
    return replace(terms, check=roll_on(move, picker, "dex", Dice(1, move.options.number("lockpick-die"))))


def can_be_led(who: Character) -> bool:
    """A captive can be led while their hands alone are bound."""
    return degree(who) == 1 and bool(who.worn("hands"))


def hindrance(encounter: Encounter, who: Character, captor: Character | None) -> int:
    """Count one Hindrance for each multiple of the captive's STR that the captor's WGT + STR exceeds."""
    rules = rules_of(encounter)
    pull = rules.stat(encounter, captor, "wgt") + rules.stat(encounter, captor, "str")
    strength = rules.stat(encounter, who, "str")
    return max(pull - 1, 0) // strength if strength else len(_HINDERED_DICE)


def _resist(move: Move) -> Plan:
    who = move.who
    captor = move.character(by) if (by := move.given.text("by")) else default_captor(move.encounter, who)
    move.require(who, "move")
    if not can_be_led(who):
        move.add_objection("not-led", f"{who.name} can be led only while their hands alone are bound.")
    hindered = hindrance(move.encounter, who, captor)
    counted = min(hindered, len(_HINDERED_DICE) - 1)
    dice = (
        Dice(1, _HINDERED_DICE[counted]) if move.options.text("hindrance") == "step" else Dice(1 + counted, 6)
    )
    check = replace(roll_on(move, who, "spd", dice, bands=(0, _UNSEEN)), hopeless=hindered > counted)
    outright = ", which fails outright" if check.hopeless else ""
    move.notes.append(f"{hindered} Hindrance{outright}")
    move.tell(f"{_FATIGUE} fatigue")

    def resolve(draft: Draft, outcome: Outcome) -> None:
        draft.tally(who.id, "fatigue", draft[who.id].tallies.get("fatigue", 0) + _FATIGUE)
        unseen = bool(captor and captor.hidden)
        if not outcome.success:
            draft.say("{} resists, but is pulled along.", who, outcome=outcome, secret=unseen)
            return
        draft.mark(who.id, "holding", move.round)
        if outcome.margin >= _UNSEEN:
            draft.say(
                "{} pulls away: {} must follow or let go.", who, captor or "the captor", outcome=outcome
            )
        else:
            draft.say("{} stands firm for a round.", who, outcome=outcome, secret=unseen)

    return Plan(title="Resist being led", resolve=resolve, check=check)


RESIST = Verb(
    id="resist",
    label="Resist being led",
    help="Stand firm against the captor who leads them",
    plan=_resist,
    fields=(replace(BY, label="Led by"), *ROLL_FIELDS),
    group="captive",
)
