"""One captive's forecast in a sentence: their chance, and where it comes from."""

from collections.abc import Sequence

from core.forecast.gaps import Gap, watches_over
from core.forecast.projection import Reading
from core.forecast.wording import chance_words, gap_words, moment
from core.model.encounter import Character, Encounter, Watch
from core.rules import rota
from core.rules.guarding import CAUGHT


def sentence(
    encounter: Encounter, who: Character, reading: Reading, cover: Sequence[Watch], gap: Gap | None
) -> str:
    """The chance of one who may get loose, with the reason for it."""
    projection = reading.projection
    if encounter.is_loose(who) and reading.at(0) == 1:
        return f"{who.name} is loose already."
    if reading.at(0) == 1 and not projection.margin:
        return f"{who.name} is loose as soon as time passes."
    end = moment(encounter, encounter.clock + projection.horizon)
    free = chance_words(reading.free, projection.margin)
    chance = f"{who.name} has {_a_chance(free)} to be loose by {end}"
    if CAUGHT in who.states:
        return f"{chance}, but is caught already, and starts nothing until you let it go."
    if caught := projection.caught(reading.mask):
        chance += f", and {chance_words(caught, projection.margin)} to be caught at it"
    if cover and all(watch.reach == "sight" for watch in cover):
        return f"{chance}; a sentry watches, but from out of reach."
    if not cover:
        unguarded = "nobody stands their watch" if watches_over(encounter, who) else "no watch is set"
        return f"{chance}; {unguarded} within reach."
    if gap is None:
        return f"{chance}, in spite of the watch."
    if gap.end is not None and gap.end > encounter.clock + projection.horizon:
        gap = Gap(start=gap.start, end=None)
    in_sight = any(watch.reach == "sight" for watch in rota.under_way(cover, gap.start))
    return f"{chance}; the gap is {gap_words(encounter, gap)}{', with a sentry at most' if in_sight else ''}."


def _a_chance(words: str) -> str:
    """Like "a 40% chance", or "a chance of about 40%"."""
    if not words[0].isdigit():
        return f"a chance of {words}"
    return f"{'an' if words.startswith(('8', '11', '18')) else 'a'} {words} chance"
