"""What the form says of a game, and the game's file with that written into it. This module has no Qt."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from core.model.errors import BadInput
from core.model.record import Record
from core.model.words import as_id, label_of, new_id, parse_integer
from core.rules.equipment.gear import is_door
from core.rules.reading import read_roll
from core.rules.roll import Roll
from core.storage.games import game_keys, game_text, read_game

LONGEST_NAME = 36  # so that an id which is made from one is within its limit


class Use(NamedTuple):
    """Something that a stat is rolled for: the escape, if it is one, and the key that names the stat."""

    title: str
    escape: str = ""
    key: str = "stat"


class Stat(NamedTuple):
    """A stat as it is typed."""

    name: str
    usual: str

    @property
    def id(self) -> str:
        return new_id(as_id(self.name))


class Answers(Record, frozen=True, kw_only=True):
    """All that is typed in the form."""

    name: str
    dice: str
    none: str
    stats: Mapping[Use, Stat]
    targets: Mapping[tuple[str, str], str]  # by gear and escape


class GameDraft:
    """A template or a saved game. Whatever the form does not ask about stays as its file has it."""

    def __init__(self, text: str) -> None:
        """Raises `FileProblems` for a game with a mistake."""
        self.rules = read_game(text)
        self._text = text
        keys = self._keys()
        self._gear = list(self.rules.gear.values())[: len(keys["gear"])]  # the rest are given to any game
        self.answers = Answers(
            name=self.rules.name,
            dice=keys["roll"]["dice"],
            none=keys["roll"].get("none", ""),
            stats={use: self._stat(identifier) for use, identifier in self._uses()},
            targets=dict(self._targets()),
        )

    def _keys(self) -> dict[str, Any]:
        """Return the file's keys, with one spelling and one shape for those that the form changes."""
        keys = _by_id(game_keys(self._text))
        roll, stats = keys["roll"], keys.get("stats") or {}
        keys["roll"] = {"dice": roll} if isinstance(roll, str) else _by_id(roll)
        if not isinstance(stats, dict):
            keys["stats"] = {
                key: each if isinstance(each, dict) else ""
                for key, each in zip(self.rules.stats, _items(stats), strict=False)
            }
        keys["gear"] = [_by_id(gear) for gear in _items(keys.get("gear"))]
        keys["escapes"] = {key: _by_id(each) for key, each in _by_id(keys.get("escapes")).items()}
        if self.rules.tables.noticing:
            keys["noticing"] = _by_id(keys["noticing"])
        return keys

    def _uses(self) -> Iterator[tuple[Use, str]]:
        """Yield each use and its stat. One that takes the best of several is left to the file."""
        tables = self.rules.tables
        for key, escape in tables.escapes.items():
            if len(escape.stat) == 1:
                yield Use(f"{label_of(key)}{' a lock' if escape.lock else ' a bond'}", key), escape.stat[0]
        if tables.noticing:
            yield Use("Work quietly"), tables.noticing.stat
            if len(tables.noticing.against) == 1:
                yield Use("Keep watch", key="against"), tables.noticing.against[0]

    def _stat(self, identifier: str) -> Stat:
        field = self.rules.stats[identifier]
        return Stat(field.title, field.default)

    def _targets(self) -> Iterator[tuple[tuple[str, str], str]]:
        for gear in self._gear:
            for key, escape in self.rules.tables.escapes.items():
                unfit = (escape.lock and not gear.keyed) or (escape.wearer_only and is_door(gear))
                if key in gear.targets or not unfit:
                    typed = f"/{gear.divides[key]}" if key in gear.divides else gear.targets.get(key, "")
                    yield (gear.id, key), str(typed)

    def roll(self, dice: str, none: str) -> Roll:
        """Return the roll of dice as they are typed. Raises `BadInput`."""
        if not dice:
            raise BadInput(f"Type the dice, like {self.answers.dice}.")
        under = self.rules.tables.roll.under
        roll = read_roll(dice, under=under)
        if under and roll.dice.uses_stat:
            raise BadInput("These dice are rolled under the stat, so leave it out. Write them like 3d6.")
        return read_roll(self._with_stat(dice), under=under, none=none if roll.dice.is_pool else "")

    def _with_stat(self, dice: str) -> str:
        """To one who says that they roll 2d6, it goes without saying that the stat is added."""
        return dice if self.rules.tables.roll.under or read_roll(dice).dice.uses_stat else f"{dice}+stat"

    def text(self, answers: Answers, identifier: str) -> str:
        """Return the game's file with these answers in it. Raises `BadInput` for one that cannot be read."""
        if (answers, identifier) == (self.answers, self.rules.id):
            return self._text
        keys, roll = self._keys(), self.roll(answers.dice, answers.none)
        if identifier != self.rules.id:
            keys.pop("summary", None)  # it describes the template
        keys |= {"id": identifier, "name": answers.name}
        keys["roll"] |= {"dice": self._with_stat(answers.dice), "none": answers.none}
        if not roll.none:
            del keys["roll"]["none"]
        self._write_stats(keys, answers.stats)
        for gear, entry in zip(self._gear, keys["gear"], strict=True):
            targets = entry["targets"] = _by_id(entry.get("targets"))
            for key in self.rules.tables.escapes:
                targets.pop(key, None)
                if typed := answers.targets.get((gear.id, key)):
                    _check_number(typed.removeprefix("/"), f"{gear.name}, {label_of(key).lower()}")
                    targets[key] = typed
        return game_text(keys)

    def _write_stats(self, keys: dict[str, Any], stats: Mapping[Use, Stat]) -> None:
        """Name each use's stat, and drop the stats that have lost their last use."""
        entries = {as_id(typed): (typed, entry) for typed, entry in (keys.get("stats") or {}).items()}
        named: dict[str, tuple[str, object]] = {}
        former = dict(self._uses())
        for use, stat in stats.items():
            if not any(map(str.isalnum, stat.name)):
                raise BadInput(f"Name the stat that is used to {use.title.lower()}.")
            kept = (key for key, field in self.rules.stats.items() if as_id(field.title) == as_id(stat.name))
            identifier = next(kept, stat.id)
            (keys["escapes"][use.escape] if use.escape else keys["noticing"])[use.key] = identifier
            if identifier in entries and stat == self._stat(identifier):
                named.setdefault(identifier, entries[identifier])
            elif identifier not in named:
                _check_number(stat.usual, stat.name)
                named[identifier] = _entry(identifier, stat, entries.get(identifier, ("", ""))[1])
        others = {
            key: each
            for key, each in entries.items()
            if key not in named and (key not in former.values() or _mentions(keys | {"stats": ""}, key))
        }
        keys["stats"] = dict((named | others).values())


def _entry(identifier: str, stat: Stat, former: object) -> tuple[str, object]:
    """Return a stat's key and value. A name that will not do as a key becomes a label."""
    if not isinstance(former, dict) and as_id(stat.name) == identifier:
        return stat.name, stat.usual
    return identifier, _by_id(former) | {"label": stat.name, "default": stat.usual}


def _mentions(value: object, word: str) -> bool:
    if isinstance(value, dict):
        return _mentions([each for key, each in value.items() if key not in ("id", "name")], word)
    if isinstance(value, list):
        return any(_mentions(each, word) for each in value)
    return as_id(str(value)) == word


def _check_number(typed: str, what: str) -> None:
    try:
        parse_integer(typed)
    except BadInput:
        raise BadInput(f"{what}: type a whole number.") from None


def _by_id(entries: object) -> dict[str, Any]:
    return {as_id(key): each for key, each in entries.items()} if isinstance(entries, dict) else {}


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
