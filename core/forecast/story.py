"""How the night goes, in a few plain sentences. What the captives do is read from some trials."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from core.forecast.hindrances import Hindrance, stay_words, staying
from core.forecast.outlook import Outlook
from core.forecast.stepping import Deed
from core.forecast.wording import range_words
from core.model import times
from core.model.encounter import Encounter
from core.model.names import listed
from core.model.restraints import DOOR
from core.rules.gear import catalog, is_door, noun
from core.rules.guarding import CAUGHT
from core.rules.ruleset import rules_of

Nights = Sequence[Sequence[Deed]]  # what was done in each of some trials that left one captive loose

_MOST_ESCAPES, _MOST_REASONS, _MOST_STUDIED = 3, 3, 12
_USUALLY = 0.5
_MUCH_THE_SAME = 0.2  # two chances that are told in one sentence
_LEEWAY = 0.9  # for a share that is read from few trials
_MOST_OF_IT = 0.75  # of the openings of a door, for one captive to have the credit
_WORTH_TELLING = 0.05  # a chance of being caught


def story(encounter: Encounter, outlooks: Sequence[Outlook], nights_of: Callable[[str], Nights]) -> list[str]:
    """Who gets out and how, whom they free, who is caught, and who stays."""
    held = [each for each in outlooks if not encounter.is_loose(encounter.characters[each.who])]
    return [*_escapes(encounter, held, nights_of), *_catches(encounter, held), *_stays(encounter, held)]


def _names(encounter: Encounter, outlooks: Sequence[Outlook]) -> str:
    """A numbered group is told as one, like "Goblin 1 to 4"."""
    names = [encounter.characters[each.who].name for each in outlooks]
    stem = names[0].rpartition(" ")[0] if names else ""
    if len(names) > 2 and set(names) == {f"{stem} {number + 1}" for number in range(len(names))}:
        return f"{stem} 1 to {len(names)}"
    return listed(names, most=4)


def _each(outlooks: Sequence[Outlook], chances: Sequence[float]) -> str:
    """Like "(about 19% to 21% each)", which agrees with every one of their own sentences."""
    margin = max(each.curve.margin for each in outlooks)
    return f"({range_words(chances, margin)}{' each' if len(outlooks) > 1 else ''})"


def _alike(outlooks: Sequence[Outlook]) -> list[list[Outlook]]:
    found: dict[str, list[Outlook]] = {}
    for outlook in outlooks:
        found.setdefault(outlook.like, []).append(outlook)
    return list(found.values())


def _by_odds(outlooks: Sequence[Outlook]) -> Iterator[tuple[bool, list[Outlook]]]:
    """Those who usually get loose, and then those who only may."""
    for usual in (True, False):
        if some := [each for each in outlooks if (each.curve.free >= _USUALLY) == usual]:
            yield usual, some


def _much_the_same(one: Outlook, other: Outlook) -> bool:
    return abs(one.curve.free - other.curve.free) <= _MUCH_THE_SAME


def _escapes(
    encounter: Encounter, held: Sequence[Outlook], nights_of: Callable[[str], Nights]
) -> Iterator[str]:
    """Those who get themselves out, the likeliest first, then those who are freed, and the rest."""
    hopeful = sorted((each for each in held if each.curve.free), key=lambda each: -round(each.curve.free, 2))
    kinds = _alike(hopeful)[:_MOST_STUDIED]
    nights = {like[0].who: nights_of(like[0].who) for like in kinds}
    ways_out = list(islice(_shared_doors(encounter, hopeful, nights), _MOST_ESCAPES))
    told = {each.who for _, some in ways_out for each in some}
    freed: dict[str, list[Outlook]] = {}
    leads = []
    for like in (like for like in kinds if like[0].who not in told):
        rescuer = _rescuer(encounter, like[0].who, nights[like[0].who])
        if rescuer and all(each.who != rescuer for each in like):
            freed.setdefault(rescuer, []).extend(like)
        else:
            leads.append(like)
    foremost = sorted(leads, key=lambda like: not any(each.who in freed for each in like))[:_MOST_ESCAPES]
    doers: dict[str, tuple[list[Outlook], list[Outlook]]] = {}
    for like in filter(foremost.__contains__, leads):
        # One who opens a door may stay bound, and so free others far more often than they get loose.
        alike = [each for each in like if all(_much_the_same(each, o) for o in freed.get(each.who, ()))]
        others = [other for each in alike for other in freed.pop(each.who, ())]
        told.update(each.who for each in (*like, *others))
        if like[0].curve.free < _USUALLY and any(each.who in freed for each in like):
            nights[like[0].who] = ()  # or their own small chance would read as that of their deeds
        words = _escape(encounter, like[:1], nights[like[0].who], others)
        doers.setdefault(words, ([], others))[0].extend(like)
    for some, others in doers.values():
        words = _escape(encounter, some, nights[some[0].who], others)
        ways_out.append((f"{_names(encounter, some)} {words}.", some))
    yield from (sentence for sentence, some in sorted(ways_out, key=lambda way: hopeful.index(way[1][0])))
    for rescuer, others in list(freed.items())[:_MOST_ESCAPES]:
        told.update(each.who for each in others)
        for usual, some in _by_odds(others):
            frees = "usually frees" if usual else "may free"
            yield f"{encounter.characters[rescuer].name} {frees} {_names(encounter, some)}."
    for usual, some in _by_odds([each for each in hopeful if each.who not in told]):
        gets = f"usually {'gets' if len(some) == 1 else 'get'}" if usual else "may get"
        yield f"{_names(encounter, some)} {gets} loose too."


def _shared_doors(
    encounter: Encounter, hopeful: Sequence[Outlook], nights: Mapping[str, Nights]
) -> Iterator[tuple[str, list[Outlook]]]:
    """A sentence for each door that now one and now another opens, with the captives that it tells of."""
    cast = encounter.characters
    for cell in dict.fromkeys(cast[key].cell for key in nights if cast[key].cell):
        inside = [each for each in hopeful if cast[each.who].cell == cell]
        openings = [
            deed
            for deeds in nights[inside[0].who]
            for deed in deeds
            if deed.at == DOOR
            and {deed.worker, deed.wearer} <= cast.keys()
            and cast[deed.wearer].cell == cell
        ]
        openers = Counter(deed.worker for deed in openings)
        if max(openers.values(), default=0) >= _MOST_OF_IT * len(openings):
            continue
        some = [each for each in inside if _much_the_same(each, inside[0])]
        ways, usual = {(deed.verb, deed.gear) for deed in openings}, inside[0].curve.free >= _USUALLY
        opens = f"{'opens' if usual else 'open'} the {noun(catalog(encounter)[openings[0].gear])}"
        deeds = list(_deed_words(encounter, list(ways), usual)) if len(ways) == 1 else [opens]
        names = listed((who.name for who in cast.values() if who.id in openers), "or", most=4)
        others = [each for each in some if each.who not in openers]
        yield f"{names} {_predicate(encounter, inside[:1], deeds, others)}.", some


def _rescuer(encounter: Encounter, key: str, nights: Nights) -> str | None:
    """Who does the last thing that frees them, in more than half the nights and with no help from them."""
    cast, last = encounter.characters, Counter[str]()
    for deeds in nights:
        theirs = [
            deed.worker
            for deed in deeds
            if deed.worker in cast
            and deed.wearer in cast
            and (cast[deed.wearer].cell == cast[key].cell if deed.at == DOOR else deed.wearer == key)
        ]
        own_door = any(deed.worker == key and deed.at == DOOR for deed in deeds)
        last[key if own_door or not theirs else theirs[-1]] += 1
    return next((worker for worker, count in last.items() if worker != key and 2 * count > len(nights)), None)


def _escape(encounter: Encounter, doers: Sequence[Outlook], nights: Nights, others: Sequence[Outlook]) -> str:
    """How some who are alike get out, as words to follow their names. The nights are those of the first."""
    key, curve = doers[0].who, doers[0].curve
    own = Counter(
        tuple(dict.fromkeys((d.verb, d.gear) for d in deeds if d.worker == key == d.wearer))
        for deeds in nights
    )
    usual = curve.free >= _USUALLY
    way = next((each for each, _ in own.most_common() if each), ())
    if usual:  # then so must each deed be, and not just in the trials that went well
        shares = {deed: sum(n for each, n in own.items() if deed in each) / len(nights) for deed in way}
        way = tuple(deed for deed in way if shares[deed] * curve.free >= _USUALLY * _LEEWAY)
    does = usual and len(doers) == 1
    deeds, cell = list(_deed_words(encounter, way, does)), encounter.shut_cell(encounter.characters[key])
    if usual and deeds and cell and all(gear != cell.door.gear for _, gear in way):
        deeds.append("is let out" if does else "are let out")  # the door is another's work
    return _predicate(encounter, doers, deeds or ["gets loose" if does else "get loose"], others)


def _predicate(
    encounter: Encounter, doers: Sequence[Outlook], deeds: Sequence[str], others: Sequence[Outlook]
) -> str:
    """Like "usually slips the rope within 1 min, and frees Ann". The time is that of even odds."""
    usual = doers[0].curve.free >= _USUALLY
    frees = f", and {'frees' if usual and len(doers) == 1 else 'free'} {_names(encounter, others)}"
    if not usual:
        chance = _each(doers, [each.curve.free for each in doers])
        return f"may {listed(deeds)} {chance}{frees if others else ''}"
    taken = _rounded_up(max(each.curve.median or 0 for each in doers))
    when = f"within {times.duration_text(taken, 2)}" if taken else "at once"
    return f"usually {listed(deeds)} {when}{frees if others else ''}"


def _deed_words(encounter: Encounter, deeds: Sequence[tuple[str, str]], does: bool) -> Iterator[str]:
    """Like "picks the manacles and the iron door", for each run of one verb and its gear."""

    def words(deed: tuple[str, str]) -> str:
        verb, gear = deed[0], catalog(encounter)[deed[1]]
        if escape := rules_of(encounter).tables.escapes.get(verb):
            return escape.does if does else verb
        return (("unlock", "unlocks") if gear.keyed or is_door(gear) else ("get out of", "gets out of"))[does]

    firsts = {gear: verb for verb, gear in reversed(deeds)}  # to untie the rest of the rope is no news
    for doing, run in groupby((deed for deed in deeds if firsts[deed[1]] == deed[0]), key=words):
        yield f"{doing} {listed(f'the {noun(catalog(encounter)[gear])}' for _, gear in run)}"


def _rounded_up(seconds: int) -> int:
    unit = times.HOUR if seconds > times.DAY else times.MINUTE if seconds > times.MINUTE else 1
    return -(-seconds // unit) * unit


def _catches(encounter: Encounter, held: Sequence[Outlook]) -> Iterator[str]:
    held = [each for each in held if CAUGHT not in encounter.characters[each.who].states]
    hopeful = [each for each in held if each.curve.free]
    worst = max(hopeful or held, key=lambda each: each.caught, default=None)
    if worst and worst.caught >= _WORTH_TELLING:
        like = [each for each in held if each.like == worst.like]
        chances, verb = [each.caught for each in like], "is" if len(like) == 1 else "are"
        caught = f"{verb} usually" if min(chances) >= _USUALLY else "may be"
        caught = verb if min(chances) == 1 and not worst.curve.margin else caught
        anyway = ", and may still be freed" if worst.caught + worst.curve.free > 1 + _MUCH_THE_SAME else ""
        yield f"{_names(encounter, like)} {caught} caught at it {_each(like, chances)}{anyway}."


def _stays(encounter: Encounter, held: Sequence[Outlook]) -> Iterator[str]:
    reasons: dict[tuple[float, Hindrance], list[str]] = {}
    for each in held:
        if each.why_held:
            reasons.setdefault((each.curve.margin, each.why_held), []).append(
                encounter.characters[each.who].name
            )
    for (margin, why), names in list(reasons.items())[:_MOST_REASONS]:
        yield staying(names, margin, why)
    if rest := list(reasons.items())[_MOST_REASONS:]:
        names = [name for _, names in rest for name in names]
        margin = max(margin for (margin, _), _ in rest)
        yield f"{listed(names, most=4)} also {stay_words(len(names), margin)}."
