"""An encounter as YAML text, in the words that a GM would type."""

import json
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct, structs
from msgspec.structs import replace

from core.model import times
from core.model.action import Action
from core.model.breaches import Breach
from core.model.cells import Cell
from core.model.encounter import DAWN, Character, Encounter, Event, Prompt, Watch
from core.model.marks import own_mark
from core.model.names import folded
from core.model.progress import Progress, unwatched
from core.model.restraints import TETHER, Gear, Restraint, usual_id
from core.model.timers import Timer, action_of
from core.model.values import EMPTY, Value
from core.model.words import as_id, new_id
from core.play.verbs.roster import tries_text
from core.rules import rota
from core.rules.equipment.gear import gear_of, homebrew_in_use
from core.rules.fields import Field, value_text
from core.rules.game import verb_named
from core.rules.guarding import holds_on
from core.rules.ruleset import rules_of
from core.storage.comments import Comment, labels_in
from core.storage.games import game_block
from core.storage.layout import Block, Usual, dump
from core.storage.migrations import FILE_FORMAT
from core.storage.reading.characters import NO_TETHER

Keys = dict[str, object]
_moment = times.duration_text  # since the clock read zero, so that a new `starts` changes none


def write_encounter(
    encounter: Encounter,
    comments: Sequence[Comment] = (),
    *,
    own_gear: Container[str] = (),
    progress: Progress = unwatched,
) -> str:
    """Return the encounter as the text of a file.

    It lists the gear whose ids are `own_gear`, and the homebrew without which it would not open elsewhere.
    """
    used = homebrew_in_use(encounter)
    listed = [gear for gear in encounter.gear.values() if gear.id in own_gear or gear.id in used]
    return dump(_Writer(encounter).encounter_keys(listed), comments, labels_in(encounter), progress)


def gear_keys(gear: Gear) -> Block:
    """Return the keys of a piece of homebrew gear, in a pack or in an encounter."""
    return Block(_keys(gear, grades=_each(_keys), effects=_each(_keys)))


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, str, object]]:
    """Each field's name, key and default."""
    return [
        (field.name, as_id(field.encode_name), {} if field.default_factory is dict else field.default)
        for field in structs.fields(kind)
    ]


def _keys(record: Struct, **own: Callable[[Any], object] | None) -> Keys:
    """Return a record's fields, each as it is or through its `own` function. None leaves a field out."""
    found: Keys = {}
    for name, key, default in _defaults(type(record)):
        value = shown = getattr(record, name)
        if name in own:
            if (show := own[name]) is None:
                continue
            shown = None if value is None else show(value)
        found[key] = Usual(shown) if value == default and not isinstance(shown, Usual) else shown
    return found


def _each(show: Callable[[Any], object]) -> Callable[[Iterable[Any]], list[object]]:
    return lambda items: [show(item) for item in items]


def _first(keys: Keys, *leading: str) -> Block:
    """Return the keys with the `leading` ones moved to the front."""
    return Block({**dict.fromkeys(leading), **keys})


class _Writer:
    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._rules = rules_of(encounter)
        self._names = {folded(who.name) for who in encounter.characters.values()}

    def encounter_keys(self, listed_gear: Sequence[Gear]) -> Block:
        keys = _keys(
            self._encounter,
            game=lambda text: game_block(json.loads(text)) if text else "",
            starts=times.start_text,
            options=lambda options: self._values(options, self._rules.options),
            gear=lambda _: [gear_keys(gear) for gear in listed_gear] or Usual([]),
            cells=lambda cells: [self._cell(cell) for cell in cells.values()],
            characters=lambda cast: [self._character(who) for who in cast.values()],
            watches=_each(self._watch),
            events=_each(self._event),
            clock=_moment,
            first_round=_moment,
            on_watch=None,
            wait_until=_moment,
            secret_since=_moment,
            prompts=_each(self._prompt),
            departed=lambda cast: [_keys(who) for who in cast.values()],
            log=_each(lambda entry: _keys(entry, at=_moment)),
        )
        keys["gaoler"] = FILE_FORMAT
        return _first(
            keys,
            "gaoler",
            "title",
            "ruleset",
            "starts",
            "look-ahead",
            "options",
            "cells",
            "characters",
            "watches",
            "events",
        )

    def _name(self, identifier: str) -> object:
        if identifier in self._encounter.characters:
            return self._encounter.characters[identifier].name
        if identifier:
            return {"id": identifier}
        return "" if "nobody" in self._names else "nobody"

    def _value(self, value: Value, field: Field | None) -> object:
        if field is None or value == EMPTY:
            return value
        if field.holds_characters:
            return _each(self._name)(value) if isinstance(value, tuple) else self._name(str(value))
        return value_text(field, value) if field.kind == "duration" else value

    def _values(self, values: Mapping[str, Value], fields: Mapping[str, Field]) -> Keys:
        return {key: self._value(value, fields.get(key)) for key, value in values.items()}

    def _character(self, who: Character) -> Block:
        # Layers keep their order, so a tether has its own key only while it is the outermost.
        tethered = bool(who.restraints) and who.restraints[-1].at == TETHER
        every = (*who.restraints, *who.came_off)
        written = [self._restraint(restraint, every[:place]) for place, restraint in enumerate(every)]
        worn, off = written[: len(who.restraints)], iter(written[len(who.restraints) :])
        tether = self._tether(worn.pop()) if tethered else Usual(None)
        keys = _keys(
            who,
            id=lambda identifier: Usual(identifier) if identifier == new_id(who.name) else identifier,
            cell=lambda identifier: self._encounter.cells[identifier].name,
            tries=lambda tries: tries if isinstance(tries, bool) else tries_text(self._encounter, tries),
            pace=lambda pace: pace if pace == DAWN else _moment(pace),
            states=_each(lambda word: _keys(mark) if (mark := own_mark(word)) else word),
            knows=_each(lambda known: _keys(known) if known.told else known.what),
            confiscated=_each(_keys),
            breaches=_each(lambda breach: _keys(breach, bond=lambda _: next(off)) | _breach(breach)),
            got_past=_each(self._name),
            guard=self._name,
            held_by=self._name,
            restraints=lambda _: worn or Usual([]),
            timers=_each(self._timer),
            excused=_each(self._name),
            streak=lambda run: _keys(run, logged=_moment),
        )
        keys["tether"] = tether
        if who.held_by is None and holds_on(self._encounter, who):
            keys["held-by"] = self._name(EMPTY)  # left out, it would be read as their guard
        order = list(keys)
        return _first(keys, "name", *order[: order.index("restraints") + 1], "tether")

    def _restraint(self, restraint: Restraint, earlier: Sequence[Restraint]) -> Keys:
        taken = gear_of(self._encounter, restraint).details  # a new version of the gear may take fewer
        details = {key: value for key, value in restraint.details.items() if key in taken}
        keys: Keys = {"gear": restraint.gear, "at": restraint.at}
        if restraint.anchor:
            keys["to"] = self._name(restraint.anchor)
        elif restraint.to:
            keys["object" if folded(restraint.to) in self._names else "to"] = restraint.to
        keys |= self._values(details, self._rules.details)
        keys |= _keys(
            restraint,
            id=None,
            by=self._name,
            key=self._name,
            key_lost=None,
            work=lambda work: {key: _keys(each, others=_each(self._name)) for key, each in work.items()},
            details=None,
            anchor=None,
            to=None,
        )
        if restraint.key_lost:
            keys["key"] = self._name(EMPTY)
        if restraint.id != usual_id(restraint, earlier):
            keys["id"] = restraint.id
        return keys

    def _cell(self, cell: Cell) -> Keys:
        door = self._restraint(replace(cell.door, id=usual_id(cell.door, ())), ())
        keys: Keys = {"name": cell.name, "door": door.pop("gear")}
        if cell.id != new_id(cell.name):
            keys["id"] = cell.id
        keys |= {key: value for key, value in door.items() if key not in ("at", "by")}
        return (
            keys
            | dict(cell.figures)
            | _keys(cell, id=None, name=None, door=None, figures=None, breach=_breach)
        )

    def _tether(self, keys: Keys) -> object:
        del keys["at"]
        if keys["gear"] == self._rules.tables.tether_gear:
            keys["gear"] = Usual(keys["gear"])
        given = [key for key, value in keys.items() if not isinstance(value, Usual)]
        return keys["to"] if given == ["to"] and as_id(str(keys["to"])) not in NO_TETHER else keys

    def _action(self, action: Action) -> Keys:
        fields = verb_named(self._encounter, action.verb).fields_in(self._encounter)
        args = self._values(action.args, {field.id: field for field in fields})
        return _keys(action, targets=_each(self._name), args=None) | args

    def _timer(self, timer: Timer) -> Keys:
        keys = {"kind": timer.kind} | _keys(
            timer, began=_moment, due=_moment, state=None, action=self._action, wearer=self._name
        )
        return Block(keys) if action_of(timer) else keys

    def _watch(self, watch: Watch) -> Keys:
        keys = _keys(watch, who=None, start=None, length=None, every=None, cells=None, over=_each(self._name))
        if watch.cells:
            names = (self._encounter.cells[key].name for key in watch.cells)
            cells = ({"cell": name} if folded(name) in self._names else name for name in names)
            keys["over"] = [*map(self._name, watch.over), *cells]
        return {"who": self._name(watch.who), **rota.shift_words(self._encounter, watch), **keys}

    def _event(self, event: Event) -> Keys:
        return _keys(
            event,
            when=lambda when: rota.moment_words(self._encounter, when),
            every=lambda every: rota.period_words(every) if every else None,
        )

    def _prompt(self, prompt: Prompt) -> Keys:
        choices = _each(lambda choice: {"label": choice[0], "action": self._action(choice[1])})
        return _keys(prompt, who=self._name, choices=choices)


def _breach(breach: Breach) -> Keys:
    """Say who knows of a breach even where that is the default, since an empty entry is read as none."""
    return {"known-to": breach.known_to}
