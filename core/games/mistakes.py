"""What is wrong with a game's file, beyond the form of its values: words that name nothing, and the like."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import get_args

import resources
from core.model.encounter import DAWN, DEAD, GONE
from core.model.errors import BadInput, unknown
from core.model.restraints import PLACES, TETHER, Effect, Gear, Restraint
from core.model.words import as_id, parse_integer
from core.play.verbs import COMMON_VERBS
from core.rules.dice import distribution
from core.rules.equipment.gear import faults
from core.rules.fields import Field, parse_value
from core.rules.results import DOWN, UP
from core.rules.roll import Roll
from core.rules.ruleset import SHIPPED, Ruleset
from core.rules.secrets import CONCEALED
from core.rules.tables import Contest, Escape, Mishap, Tables
from core.schema.nodes import Node
from core.schema.problems import Problem

MOST_RESULTS, MOST_IN_A_TURN, MOST_TRIES, MOST_ESCAPES, MOST_GEAR = 8, 6, 20, 12, 100
_WORD = re.compile(r"[^\W_](?:[^\W_]|-){0,39}")
_TIMERS = ("effort", "retry", "gear-wait", "expiry", "pace", "turn", "custom", "onset")  # saved like states
_RESTRAINT_KEYS = (*Restraint.__struct_fields__, "object", "door", "name", "open", "broken", "breach")
_REQUIRED = ("id", "roll")
_NEEDING_PYTHON = ("scene", "advice", "newer-gear", "help-needs-proficiency", "odds")

Path = tuple[str | int, ...]
Fault = tuple[Path, str]


def mistakes(root: Node, own: Tables, base: Tables, whole: Tables, *, shipped: bool) -> Iterator[Problem]:
    """Yield each mistake in a game's `own` tables, which make the `whole` when laid over the `base`."""
    found: list[Fault] = [((key,), f'"{key}" is missing.') for key in _REQUIRED if _lacks(root, key)]
    found += [
        ((key,), f'"{key}" is not for a game that is one file.') for key in _NEEDING_PYTHON if root.get(key)
    ]
    if own.id in SHIPPED and not shipped:
        found.append((("id",), f'"{own.id}" is a game that comes with Gaoler. Give yours another id.'))
    found += [*_of_names(own, base), *_of_fields(own, whole), *_of_roll(own.roll)]
    if not found:  # the rest is told against those, and would only repeat them
        found += _References(own, whole).faults()
    return (Problem(_line(root, path), message) for path, message in found)


def _lacks(root: Node, key: str) -> bool:
    return not ((node := root.get(key)) and node.items)


def _line(node: Node, path: Path) -> int:
    """Return the line of a key, or of the nearest above it that the file has."""
    for step in path:
        items = node.items
        below = node.get(step) if isinstance(step, str) else items[step] if step < len(items) else None
        if below is None and isinstance(node.value, dict) and isinstance(step, int):
            below = [*node.value.values(), None][min(step, len(node.value))]
        node = below or node
    return node.line


def _unknown(path: Path, what: str, words: Iterable[str], valid: Collection[str]) -> Iterator[Fault]:
    return ((path, str(unknown(what, word, valid))) for word in words if word and word not in valid)


def _of_names(own: Tables, base: Tables) -> Iterator[Fault]:
    """Each id must be a plain word, and not one to which Gaoler gives a meaning."""
    kept = [key for key, state in base.states.items() if state.secret or state.derived]
    bind = (field.id for verb in COMMON_VERBS if verb.id in ("bind", "cell") for field in verb.fields)
    for key, ids, taken in (
        ("id", [own.id] if own.id else [], ()),
        ("escapes", own.escapes, (*(verb.id for verb in COMMON_VERBS), "allow", "hp", "hit", "ac")),
        ("states", own.states, (*kept, CONCEALED, DEAD, GONE, *_TIMERS)),
        ("stats", [field.id for field in own.stats], ()),
        ("options", [field.id for field in own.options], (*(field.id for field in base.options), "round")),
        ("details", [field.id for field in own.details], (*_RESTRAINT_KEYS, *bind, "force", "pick", "burst")),
        ("gear", [gear.id for gear in own.gear], ()),
        ("items", own.items, ("none", "nobody")),
        ("traits", own.traits, ("none", "nobody")),
    ):
        seen = set(taken)
        for number, word in enumerate(ids):
            path: Path = (key,) if key == "id" else (key, number)
            if not (_WORD.fullmatch(word) and word == as_id(word)):
                yield (
                    path,
                    f'"{word[:60]}" will not do as an id. Use up to 40 small letters, digits and hyphens.',
                )
            elif word in seen:
                yield path, f'"{word}" is taken. Choose another word.'
            seen.add(word)
    for key, count, most in (("escapes", len(own.escapes), MOST_ESCAPES), ("gear", len(own.gear), MOST_GEAR)):
        if count > most:
            yield (key,), f'A game has at most {most} entries under "{key}".'
    licences = [path.name for path in (resources.ROOT / "licences").glob("*.txt")]
    yield from _unknown(("licence",), "licence", [own.licence], licences)


def _of_fields(own: Tables, whole: Tables) -> Iterator[Fault]:
    for key, fields, kinds in (
        ("stats", own.stats, ("integer",)),
        ("options", own.options, ("duration",)),
        ("details", own.details, ("choice", "integer", "flag", "text")),
    ):
        for number, field in enumerate(fields):
            if field.kind not in kinds or field.dice or bool(field.choices) != (field.kind == "choice"):
                yield (key, number), f"The kind here is {' or '.join(kinds)}, and only a choice has choices."
            elif field.default:
                yield from _of_value((key, number), field, field.default, whole)
            yield from _unknown((key, number), "place", field.poses, PLACES)
    if own.pace:
        yield from _of_value(
            ("pace",), Field(id="pace", kind="duration", choices={DAWN: ""}), own.pace, whole
        )


def _of_value(path: Path, field: Field, text: str, tables: Tables) -> Iterator[Fault]:
    try:
        parse_value(field, text, tables.round)
    except BadInput as error:
        yield path, str(error)


def _of_roll(roll: Roll) -> Iterator[Fault]:
    if roll.under == roll.dice.uses_stat:
        advice = (
            'With "under", leave the stat out of the dice.' if roll.under else "Write them like 2d6+stat."
        )
        yield ("roll", "dice"), f'The stat is either in the dice, or is rolled "under". {advice}'
    if roll.none and (roll.none.uses_stat or not roll.dice.is_pool):
        yield ("roll", "none"), '"none" is plain dice, to throw in place of a pool of no dice.'
    yield from _of_results(roll)
    named = (UP, DOWN, *(result.id for result in roll.scale.results))
    yield from _unknown(("roll", "naturals"), "result", roll.naturals.values(), named)
    for key, faces in (("always", roll.always), ("never", roll.never), ("naturals", roll.naturals)):
        if roll.stats is None and (never_shown := set(faces) - set(distribution(roll.dice.dice))):
            yield ("roll", key), f"{roll.dice.dice} cannot show {min(never_shown)}."
    if not set(roll.always).isdisjoint(roll.never):
        yield ("roll", "never"), 'A number cannot be in both "always" and "never".'


def _of_results(roll: Roll) -> Iterator[Fault]:
    *better, worst = results = roll.scale.results
    margins, gains = [each.margin for each in better if each.margin is not None], [r.gain for r in results]
    path = ("roll", "results")
    if len(results) > MOST_RESULTS:
        yield path, f"A roll has at most {MOST_RESULTS} results."
    elif not roll.under and any(result.divides for result in results):
        yield path, 'A margin like /2 is for a roll "under" a stat.'
    elif (
        worst.margin is not None or len(margins) < len(better) or margins != sorted({*margins}, reverse=True)
    ):
        yield path, "Results go from the best margin down, and only the last has none."
    elif gains != sorted(gains, reverse=True) or gains[0] < 1 or gains[-1]:
        yield (
            path,
            "The best result makes progress, the worst makes none, and none makes more than a better one.",
        )
    elif len({UP, DOWN, "", *(result.id for result in results)}) < len(results) + 3:
        yield path, "Each result needs a name of its own."


class _References:
    """Finds the words that name a stat, an item, a state or the like which the game does not have."""

    def __init__(self, own: Tables, whole: Tables) -> None:
        self._own, self._whole, self._rules = own, whole, Ruleset(own.id, whole, whole.gear)
        self._values = {*self._rules.stats, *whole.values}
        self._results = [result.id for result in whole.roll.scale.results]
        self._kinds = {gear.kind for gear in whole.gear}

    def faults(self) -> Iterator[Fault]:
        own, rules = self._own, self._rules
        for key, escape in own.escapes.items():
            yield from self._of_escape(("escapes", key), escape)
        for number, gear in enumerate(own.gear):
            yield from self._of_gear(("gear", number), gear)
        for key, state in own.states.items():
            yield from self._of_effects(("states", key), state.effects)
            if state.escape or not 0 <= state.rounds <= 9999:
                yield ("states", key), 'A state has no "escape" here, and lasts at most 9,999 rounds.'
        for key, contest in (
            ("noticing", own.noticing),
            ("frisking", own.frisking),
            ("stealing", own.stealing),
        ):
            yield from self._of_contest((key,), contest) if contest else ()
        yield from self._of_effects(("effects",), own.effects)
        yield from _unknown(("aid",), "result", own.aid.gives if own.aid else (), self._results)
        if own.knots:
            yield from _unknown(("knots",), "escape", [own.knots.escape or "?"], own.escapes)
            yield from self._of_rolled(("knots",), [own.knots.stat or "?"])
        if "dc" in rules.details and (rules.details["dc"].kind != "integer" or not own.knots):
            yield ("details",), 'The detail "dc" is an integer, for a game that has "knots".'
        tethers = [gear.id for gear in self._whole.gear if TETHER in gear.places]
        yield from _unknown(("tether-gear",), "gear for a tether", [self._whole.tether_gear or "?"], tethers)
        yield from _unknown(("hand-and-foot",), "kind", own.hand_and_foot, self._kinds)
        yield from _unknown(("hand-and-foot",), "state", own.hand_and_foot.values(), rules.states)
        yield from _unknown(("ties-hands",), "kind", own.ties_hands, self._kinds)
        yield from _unknown(("unrolled",), "stat", own.unrolled, rules.stats)
        yield from _unknown(("other-checks",), "stat", own.other_checks.values(), rules.stats)
        yield from _unknown(("keys",), "key", own.keys, ("species", "size"))
        yield from _unknown(("marks",), "trait", own.marks, rules.traits)
        yield from _unknown(("unforeseen",), "trait", own.unforeseen, rules.traits)
        yield from _unknown(
            ("buttons",), "verb", own.buttons, [v.id for v in COMMON_VERBS if v.group == "captor"]
        )
        yield from _unknown(("surcharges",), "detail", own.surcharges, rules.details)
        for pose in own.poses:
            yield from self._of_conditions(("poses",), pose.when)

    def _of_rolled(self, path: Path, stats: Iterable[str]) -> Iterator[Fault]:
        for stat in stats:
            if (field := self._rules.stats.get(stat)) is None:
                yield from _unknown(path, "stat", [stat], self._rules.stats)
            elif not field.allows(parse_integer(field.default or "0")):
                yield (
                    path,
                    f"For these dice, {field.title} needs a default from {field.least} to {field.most}.",
                )

    def _of_contest(self, path: Path, contest: Contest) -> Iterator[Fault]:
        yield from self._of_rolled(path, (contest.stat or "?", *contest.against))
        yield from _unknown(path, "value", [contest.modifier], self._values)
        if not contest.against and (contest.base is None or path == ("noticing",)):
            yield path, 'Say which stat it is rolled "against".'

    def _of_escape(self, path: Path, escape: Escape) -> Iterator[Fault]:
        rules = self._rules
        special = (*escape.stat_by_kind.values(), *escape.stat_by_trait.values())
        yield from self._of_rolled((*path, "stat"), (*escape.stat, *special))
        if not any(escape.stat) or not escape.target:
            yield path, 'An escape needs a "stat", and is rolled against a target.'
        for key, what, words, valid in (
            ("stat-by-kind", "kind", escape.stat_by_kind, self._kinds),
            ("stat-by-trait", "trait", escape.stat_by_trait, rules.traits),
            ("kinds", "kind", escape.kinds, self._kinds),
            ("tools", "item", escape.tools, rules.items),
            ("improvised", "tool", escape.improvised, escape.tools),
            ("modifier", "value", [escape.modifier], self._values),
            ("wasted-by", "value", [escape.wasted_by], self._values),
            ("time-option", "house rule", [escape.time_option], [field.id for field in self._own.options]),
            ("then", "result", escape.then, self._results),
        ):
            yield from _unknown((*path, key), what, words, valid)
        follows = (*get_args(Mishap), *rules.markable)
        for result, each in escape.then.items():
            yield from _unknown((*path, "then", result), "consequence", (one.state for one in each), follows)
        for bonus in escape.bonuses:
            yield from self._of_conditions((*path, "bonuses"), bonus.when)
        if escape.results_that("loses-tool") and not escape.tools:
            yield (*path, "then"), 'There is no tool to lose. Name one under "tools".'
        if escape.tries is not None and not 1 <= escape.tries <= MOST_TRIES:
            yield (*path, "tries"), f'"tries" is from 1 to {MOST_TRIES}.'
        if len(escape.in_a_turn) > MOST_IN_A_TURN:
            yield (*path, "in-a-turn"), f"A turn has at most {MOST_IN_A_TURN} tries."
        if not 1 <= len(escape.takes) <= 2:
            yield (*path, "takes"), "Give one time, or the first try's and the later ones'."
        for text in escape.takes:
            yield from _of_value((*path, "takes"), Field(id="takes", kind="duration"), text, self._whole)

    def _of_gear(self, path: Path, gear: Gear) -> Iterator[Fault]:
        yield from ((path, fault) for fault in faults(self._rules, gear, is_the_games=True))
        yield from self._of_effects((*path, "effects"), gear.effects)
        for grade in gear.grades:
            yield from self._of_conditions((*path, "grades"), grade.when)
        for key in gear.targets:
            if key in self._own.escapes and self._own.escapes[key].lock and not (gear.keyed or gear.details):
                yield path, f'{gear.name} has no lock to {key}. Add "keyed: true".'

    def _of_conditions(self, path: Path, when: Mapping[str, tuple[str, ...]]) -> Iterator[Fault]:
        details = self._rules.details
        yield from _unknown(path, "condition", when, ("at", *details))
        for key, words in when.items():
            if key == "at" or (key in details and details[key].choices):
                yield from _unknown(
                    path, key, words, (*PLACES, "door") if key == "at" else details[key].choices
                )

    def _of_effects(self, path: Path, effects: Iterable[Effect]) -> Iterator[Fault]:
        for effect in effects:
            yield from _unknown(path, "stat or value", (effect.modifier, effect.cap), self._values)
            yield from _unknown(path, "ability", effect.forbid, self._whole.abilities)
            yield from _unknown(path, "state", effect.grant, self._rules.states)
            yield from self._of_conditions(path, effect.when)
