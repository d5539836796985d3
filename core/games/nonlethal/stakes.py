"""What hangs on pressing someone: the dangers to name, each outcome, and the chance of a capture."""

from core.games.nonlethal import holds
from core.model.encounter import Character, Encounter
from core.model.words import label_of
from core.rules.game import Band, Stakes
from core.rules.ruleset import rules_of

_TOTALS = {"trouble": "1–3", "unstable": "4–5", "costly": "6–7", "clean": "8–9", "breakthrough": "10"}


def stakes(encounter: Encounter, who: Character) -> Stakes:
    """Work out the next roll against this target, its outcomes and the chance of a capture."""
    check, advice = holds.press_check(encounter, who), rules_of(encounter).tables.advice
    chances = holds.outcome_chances(check)
    dangers = ", ".join(advice["dangers"][danger].lower() for danger in holds.dangers(encounter, who))
    return Stakes(
        check=check,
        bands=tuple(
            Band(label_of(name), totals, round(chances[name], 9), advice["terms"][name])
            for name, totals in _TOTALS.items()
        ),
        warning=dangers and f"Name the danger first: {dangers}.",
        goal="captured before the first Trouble (assumed)",
        chance=holds.capture_odds(encounter, who),
        won="captured" if holds.is_captured(encounter, who) else "",
    )
