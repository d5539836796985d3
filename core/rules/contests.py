"""One side's roll against the other side's standing figure: keeping quiet, frisking and stealing."""

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.rules.checks import Check
from core.rules.condition import effects_on_rolls
from core.rules.ruleset import house_rules, rules_of
from core.rules.tables import Contest


def standing_figure(encounter: Encounter, contest: Contest, opponent: Character) -> int:
    """Return what must be met to get the better of this character."""
    rules = rules_of(encounter)
    best = max((rules.standing_stat(encounter, opponent, stat) for stat in contest.against), default=0)
    if contest.base is None:
        return rules.tables.roll.usual(best)
    return best + rules.tables.roll.target_for(contest.base)


def contest_check(encounter: Encounter, contest: Contest, roller: Character | None, target: int) -> Check:
    """Return a character's roll in this contest. Someone off stage has the game's usual stat."""
    rules = rules_of(encounter)
    skill, modifier = rules.stats[contest.stat].title, rules.stat(encounter, roller, contest.stat)
    check = replace(
        rules.tables.roll.check(skill, modifier, rules.tables.roll.target_for(target)), bands=(0,)
    )
    check = check.plus(contest.bonus, contest.bonus_for)
    if roller and contest.modifier:
        check = check.plus(effects_on_rolls(encounter, roller).modifier(contest.modifier), "bonds")
    return rules.hampered(encounter, roller, contest.stat, check) if roller else check


def noticing_contest(encounter: Encounter) -> Contest | None:
    """Return the contest against a sentry, or None where a sentry sees everything."""
    contest = rules_of(encounter).tables.noticing
    return contest if contest and house_rules(encounter).text("notice") == "contest" else None
