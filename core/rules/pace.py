"""How long a captive who is left alone lets pass after a failed roll, and when it is dawn."""

from core.model import times
from core.model.encounter import DAWN, Character, Encounter, Pace
from core.rules import rota
from core.rules.ruleset import house_rules


def next_dawn(encounter: Encounter, earliest: int) -> int:
    """Return the clock at the first dawn from `earliest` on."""
    dawn = times.parse_start(house_rules(encounter).text(DAWN))
    return earliest + (dawn - encounter.starts - earliest) % times.DAY


def next_head_count(encounter: Encounter, after: int) -> int | None:
    """Return the first dawn past `after`, if a sentry will be on watch then to miss whoever is gone."""
    sentries = [watch for watch in encounter.watches if watch.reach == "sight"]
    return dawn if sentries and rota.under_way(sentries, dawn := next_dawn(encounter, after + 1)) else None


def pace_of(encounter: Encounter, who: Character) -> Pace:
    """Return a captive's own pace, or else the house rule. A `retry-wait` replaces the game's default."""
    if who.pace is not None:
        return who.pace
    if "pace" not in encounter.options and "retry-wait" in encounter.options:
        return 0
    rules = house_rules(encounter)
    return DAWN if rules.text("pace") == DAWN else rules.number("pace")
