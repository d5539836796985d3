"""Checks and saving throws, as conditions, helpers and the GM's word change them."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.games.d20 import ability_modifier
from core.model.encounter import Character, Encounter
from core.rules.checks import Check
from core.rules.condition import effects_on_rolls
from core.rules.creatures import FIFTH_EDITION_SKILLS
from core.rules.dice import D20, Dice
from core.rules.effects import Effects
from core.rules.fields import A_ROLL, Field
from core.rules.moves import HELP, Move
from core.rules.ruleset import rules_of

TOOLS = "thieves-tools"
EXHAUSTION, FATAL = "exhaustion", 6
D20_TESTS = "d20-tests"  # the value that is added to every check and save
ADVANTAGE_FIELDS = (
    Field(id="advantage", kind="flag", rare=True, only_with=(A_ROLL,)),
    Field(id="disadvantage", kind="flag", rare=True, only_with=(A_ROLL,)),
    HELP,
)
_PASSIVE_DISADVANTAGE = 5
_UNAWARE = -10  # which leaves nothing of a passive score's base


def _effects(encounter: Encounter, who: Character) -> Effects:
    """Return a character's effects. Nothing is added up for one who can have none."""
    if who.states or who.stats.get(EXHAUSTION) or who.restraints:
        return effects_on_rolls(encounter, who)
    return Effects()


def _causes(effects: Effects, states: Iterable[str]) -> list[str]:
    """Name what brought each of these states that is in effect. One that the GM marked has no name."""
    return [effects.states[state] for state in states if state in effects.states]


def _with_advantage(check: Check, effects: Effects, helping: list[str], hindering: list[str]) -> Check:
    """Advantage and disadvantage cancel, however many causes each has."""
    for amount, source in effects.modifiers.get(D20_TESTS, {}).values():
        check = check.plus(amount, source)
    if bool(helping) == bool(hindering):
        return check
    why = ", ".join(dict.fromkeys(filter(None, helping or hindering)))
    manner = ("with advantage" if helping else "with disadvantage") + (f" ({why})" if why else "")
    return replace(check, dice=Dice(2, 20, "highest" if helping else "lowest"), manner=manner)


def _given_by_the_gm(move: Move, flag: str) -> list[str]:
    """Advantage or disadvantage that the GM gives is one cause, with no name."""
    return [""] if move.given.flag(flag) else []


def with_conditions(
    encounter: Encounter,
    who: Character,
    stat: str,
    check: Check,
    helping: Iterable[str] = (),
    hindering: Iterable[str] = (),
) -> Check:
    """Apply a character's conditions to a check, with any other causes that help or hinder it."""
    effects = _effects(encounter, who)
    helping = [*helping, *_causes(effects, [f"{stat}-advantage"])]
    return _with_advantage(check, effects, helping, [*hindering, *_causes(effects, ["check-disadvantage"])])


def is_proficient(move: Move, who: Character, stat: str) -> bool:
    """Whether this character has the tools' stat, or a skill total that includes their proficiency bonus."""
    if stat not in who.stats:
        return False
    if stat not in FIFTH_EDITION_SKILLS:
        return stat == TOOLS
    bonus = move.stat(who, "proficiency")
    return who.stats[stat] >= ability_modifier(move.encounter, who, FIFTH_EDITION_SKILLS[stat]) + bonus


def _require_proficient_helpers(move: Move, stat: str) -> None:
    """Object to each helper who lacks the skill. At a lock, proficiency with the tools does as well."""
    useful = (stat, TOOLS) if move.verb.id == "pick" else (stat,)
    for helper in map(move.character, move.given.words("help")):
        if stat not in (*FIFTH_EDITION_SKILLS, TOOLS):
            move.add_objection("helper", "Only a check with a skill or a tool can be helped.")
        elif not any(is_proficient(move, helper, each) for each in useful):
            skill = move.rules.stats[stat].title
            move.add_objection("helper", f"{helper.name} is not proficient in {skill}, and so cannot help.")


def ability_check(move: Move, stat: str, check: Check, *, advantage: str = "") -> Check:
    """Apply conditions and help to the actor's check. `advantage` names a cause that the rule gives."""
    helping = (
        _given_by_the_gm(move, "advantage") + [""] * len(move.helpers()) + ([advantage] if advantage else [])
    )
    if move.rules.tables.help_needs_proficiency:
        _require_proficient_helpers(move, stat)
    hindering = _given_by_the_gm(move, "disadvantage")
    if move.actor is None:
        return _with_advantage(check, Effects(), helping, hindering)
    return with_conditions(move.encounter, move.actor, stat, check, helping, hindering)


def attack_roll(move: Move, check: Check) -> Check:
    """Apply the conditions of the actor and the target to a ranged attack."""
    own, theirs = move.effects(move.actor) if move.actor else Effects(), move.effects(move.who)
    helping = _causes(own, ["attack-advantage"]) + _causes(theirs, ["attacked-with-advantage"])
    helping += [""] * len(move.helpers())
    hindering = _causes(own, ["attack-disadvantage"]) + _causes(theirs, ["attacked-with-disadvantage"])
    return _with_advantage(
        check,
        own,
        _given_by_the_gm(move, "advantage") + helping,
        _given_by_the_gm(move, "disadvantage") + hindering,
    )


def as_save(move: Move, ability: str, check: Check) -> Check:
    """Make a check the target's saving throw, which is hopeless if a condition fails it outright."""
    if move.given.has(HELP.id):
        move.add_objection("helper", "Nobody can help with a saving throw.")
    effects = move.effects(move.who)
    if ability in ("str", "dex") and "fails-saves" in effects.states:
        return replace(check, hopeless=True, manner=f"failing outright ({effects.states['fails-saves']})")
    hindering = _causes(effects, ["save-disadvantage", f"{ability}-save-disadvantage"])
    return _with_advantage(
        check,
        effects,
        _given_by_the_gm(move, "advantage"),
        _given_by_the_gm(move, "disadvantage") + hindering,
    )


def saving_throw(move: Move, ability: str, dc: int) -> Check | None:
    """Return the target's save, read so that the move succeeds if it fails. None is an outright failure."""
    save = Check(
        dice=D20,
        skill=f"{move.rules.stats[ability].title} save",
        modifier=ability_modifier(move.encounter, move.who, ability),
        target=dc - 1,
        under=True,
        against=f"DC {dc}",
        by_target=True,
    )
    save = as_save(move, ability, save)
    return None if save.hopeless else save


def passive_change(encounter: Encounter, who: Character) -> int:
    """Return what conditions add to passive Perception. It is no roll, so `D20_TESTS` is left out."""
    effects = _effects(encounter, who)
    lost = effects.cannot.keys() & {"see", "hear"}
    if len(lost) == 2:
        return _UNAWARE - max(rules_of(encounter).stat(encounter, who, "perception"), 0)
    return -_PASSIVE_DISADVANTAGE if lost or "check-disadvantage" in effects.states else 0
