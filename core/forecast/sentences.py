"""One captive's forecast in a sentence: their chance and where it comes from, or what holds them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.forecast.gaps import Gap, watches_over
from core.forecast.projection import Reading
from core.forecast.stepping import Deed, Seen
from core.forecast.wording import chance_words, gap_words, moment
from core.model.encounter import Character, Encounter, Watch
from core.model.names import listed
from core.model.restraints import DOOR, Restraint
from core.play.automatic import Ways, bonds_of, ways_at
from core.rules import rota
from core.rules.gear import has_lock, obstacle_of, profile_of
from core.rules.guarding import CAUGHT, holds_on
from core.rules.obstacles import can_be_cut
from core.rules.ruleset import rules_of

_MOST_ASKED = 30  # of a group, whether they could free one who stays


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
    if caught := projection.caught(reading.mask):
        chance += f", and {chance_words(caught, projection.margin)} to be caught at it"
    if cover and all(watch.reach == "sight" for watch in cover):
        return f"{chance}; a sentry watches, but from out of reach."
    if not cover:
        unguarded = "nobody stands their watch" if watches_over(encounter, who) else "no watch is set"
        return f"{chance}; {unguarded} within reach."
    if gap is None:
        return f"{chance}, in spite of the watch."
    in_sight = any(watch.reach == "sight" for watch in rota.under_way(cover, gap.start))
    return f"{chance}; the gap is {gap_words(encounter, gap)}{', with only a sentry' if in_sight else ''}."


def _a_chance(words: str) -> str:
    """Like "a 40% chance", or "a chance of about 40%"."""
    if not words[0].isdigit():
        return f"a chance of {words}"
    return f"{'an' if words.startswith(('8', '11', '18')) else 'a'} {words} chance"


def staying(names: Sequence[str], margin: float, why: str) -> str:
    """The sentence for those who were never found loose. Trials alone cannot show that they never are."""
    verb = "stayed in each trial" if margin else "stays" if len(names) == 1 else "stay"
    return f"{listed(names, most=4)} {verb}: {why}"


def why_held(encounter: Encounter, who: Character, key: str, reading: Reading, group: Sequence[str]) -> str:
    """What holds them, and what would open it. `key` is their id in the sandbox."""
    seen, sampled = reading.projection.seen, bool(reading.projection.margin)
    cell = encounter.shut_cell(who)
    obstacles = [*bonds_of(who), *([cell.door] if cell else [])]
    if key not in seen.unattended and CAUGHT not in who.states:
        if (holds := holds_on(encounter, who)) and not who.guard:
            holder, hold = encounter.find(who.held_by), rules_of(encounter).state(holds[0])
            keeping = f"{holder.name} keeps them" if holder else "they stay"
            return f"{keeping} {hold.label.lower()} until you end it."
        return "they are guarded or held throughout."
    if (lasting := _lasting(obstacles, key, seen)) is None:
        return "the time runs out, or they are stopped, before they are through."
    noun = obstacle_of(encounter, who, lasting).noun
    undo = "open" if lasting.at == DOOR or has_lock(encounter, lasting) else "undo"
    if _is_among(lasting, key, seen.tried):
        why = f"no attempt on the {noun} succeeds in time."
    elif CAUGHT in who.states:
        why = f"they are caught, and nobody else gets to the {noun}."
    elif reading.projection.unfinished and _in_anyones_power(encounter, who, lasting, group):
        why = (
            f"nobody {'got' if sampled else 'gets'} the {noun} {'open' if undo == 'open' else 'off'} in time."
        )
    else:
        why = f"nobody {'could' if sampled else 'can'} {undo} the {noun}."
    return f"{why} It would take {listed(_means(encounter, who, lasting), 'or')}."


def _in_anyones_power(
    encounter: Encounter, who: Character, obstacle: Restraint, group: Sequence[str]
) -> bool:
    """Whether any of the group would have a way at it, with nothing else on them and nobody near."""
    for key in group[:_MOST_ASKED]:
        cast = {
            each: replace(encounter.characters[each], restraints=(), timers=(), guard=None, cell=who.cell)
            for each in (key, who.id)
        }
        cast[who.id] = replace(cast[who.id], restraints=() if obstacle.at == DOOR else (obstacle,))
        scene = replace(encounter, characters={**encounter.characters, **cast}, on_watch=())
        if ways_at(scene, cast[key], cast[who.id], [obstacle]) != Ways():
            return True
    return False


def _lasting(obstacles: Sequence[Restraint], key: str, seen: Seen) -> Restraint | None:
    """The first of them that never came off."""
    return next((each for each in obstacles if not _is_among(each, key, seen.done)), None)


def _is_among(obstacle: Restraint, key: str, deeds: Iterable[Deed]) -> bool:
    aimed = (deed for deed in deeds if (deed.at, deed.gear) == (obstacle.at, obstacle.gear))
    return any(deed.wearer == key or deed.at == DOOR for deed in aimed)


def _means(encounter: Encounter, who: Character, restraint: Restraint) -> Iterator[str]:
    """What would get it off, whether or not anyone has that."""
    obstacle, rules = obstacle_of(encounter, who, restraint), rules_of(encounter)
    locked = has_lock(encounter, restraint)
    if restraint.jammed:
        yield "damage, as its lock is jammed"
        return
    if locked:
        holder = encounter.find(restraint.key_holder)
        yield f"{holder.name}'s key" if holder else "the key"
    else:
        yield "someone with free hands"
    if can_be_cut(obstacle.gear):
        yield "a knife"
    figures, rolls = profile_of(encounter, obstacle).figures, []
    for verb, escape in rules.tables.escapes.items():
        if (escape.lock and not locked) or not escape.is_for(door=obstacle.is_door):
            continue
        if verb in figures and escape.target:
            target = f"{rules.tables.target_word} {figures[verb]}".strip()
            rolls.append(f"{verb} {target}")
        elif escape.lock and escape.tools:
            yield rules.items[escape.tools[0]].lower()
    if rolls:
        yield f"a roll ({', '.join(rolls)})"
