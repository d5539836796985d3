"""The part of an encounter that bears on one group's escape, with the clock set to zero.

It holds nothing else, not even a lone captive's name. So equal sandboxes have equal forecasts: six
like bandits who keep to themselves are worked out once, and an edit spares other groups' work.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from core.commands.grammar import parse_command
from core.model import times
from core.model.action import Action
from core.model.encounter import Character, Encounter, Event, Watch
from core.model.errors import GaolerError
from core.model.record import Record
from core.model.timers import Effort, Reminder, Timer
from core.rules import rota
from core.rules.game import verb_named
from core.rules.guarding import UNSEEN
from core.rules.references import parties, references, remapped, remapped_action, remapped_cell
from core.rules.tethers import tethered_to

ANYONE = "*"  # the id of a sandbox's one captive
_NEVER = 2 * times.LONGEST_WAIT


class Cue(Event, frozen=True, kw_only=True):
    """A prepared event. Its commands stay as text only where the cast may change before it fires."""

    actions: tuple[Action, ...] = ()


class Sandbox(Record, frozen=True, kw_only=True):
    """A small encounter that holds only what bears on some captives' escape."""

    scene: Encounter
    captives: tuple[str, ...]  # those who try; it ends when all of them have been loose
    watches: tuple[Watch, ...]
    cues: tuple[Cue, ...]
    bystanders: tuple[str, ...] = ()  # present only so that commands find the same names as in play


def stripped(who: Character, *, tries: bool, eventful: bool) -> Character:
    """Without all that only the log, the players' view and the seeded dice need.

    An event's command can be aimed at a feigned bond, so where there are events the pretence is kept.
    """
    who = replace(
        who,
        alias="",
        hidden=False,
        notes="",
        rolls="app",
        tries=tries,
        timers=tuple(timer for timer in who.timers if not isinstance(timer, Reminder)),
        carries=(),
        confiscated=(),
        draws={},
        streak=None,
    )
    if eventful:
        return who
    return replace(
        who,
        player=False,
        feigned=(),
        states=tuple(state for state in who.states if state != UNSEEN),
        unnoticed=who.unnoticed or UNSEEN in who.states,
        came_off=(),
    )


def recasts(action: Action) -> bool:
    """Whether it can change what a later command's words mean."""
    keys = {"set": ("name", "role"), "option": ("round",), "cell": ("name",)}.get(action.verb, ())
    return action.verb in ("add", "remove") or any(key in action.args for key in keys)


class Sandboxes:
    """Cuts sandboxes out of one encounter."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._cues = list(_cues(encounter))
        self.actions = [action for cue in self._cues for action in cue.actions]
        self._moves = any(action.verb in ("confine", "shut", "cell") for action in self.actions)
        self._recast = (
            any(map(recasts, self.actions))
            or (self._moves and self._names_a_cell())
            or self._names_the_loose()
        )
        self._named = self._recast or any(map(self._names_an_anchor, self.actions))
        self._gives = any(action.verb == "give" for action in self.actions)
        self._targets = {id(action): set(action.targets) for action in self.actions}
        self._order = {identifier: place for place, identifier in enumerate(encounter.characters)}
        cast = encounter.characters.values()
        self._captors = [who.id for who in cast if who.role == "captor"]
        self._rescuers: dict[str, list[str]] = {}
        for who in cast:
            if effort := who.effort:
                self._rescuers.setdefault(effort.action.targets[0], []).append(who.id)
        self._watches = [
            w for w in encounter.watches if w in encounter.on_watch or rota.next_turn([w], encounter.clock)
        ]

    def bearing_on(self, captive: str) -> set[str]:
        """Those whose own escape could change this captive's, apart from fellows."""
        encounter, (members, handled) = self._encounter, self._involved([captive])
        found = {
            key for action in self.actions if self._reached(action, members) for key in self._parties(action)
        }
        for key in handled:
            who = encounter.characters[key]
            if key == captive or who.role != "captive":
                # Who tied a knot, or has a key that they cannot bring, changes nothing by getting loose.
                found.update(references(encounter, replace(who, restraints=(), feigned=(), came_off=())))
                found.update(restraint.anchor for restraint in who.restraints if restraint.anchor)
                found.update(watch.who for watch in self._watches if self._may_cover(watch, who))
        for action in self.actions:
            if captive in self._parties(action):
                found.update(action.targets)
        return found

    def around(self, captives: Sequence[str]) -> Sandbox:
        encounter, cast = self._encounter, self._encounter.characters
        members, handled = self._involved(captives)
        ids = {} if self._named or len(captives) > 1 else {captives[0]: ANYONE}
        cues = tuple(self._cues if self._recast else self._cues_for(members, ids))
        characters = {}
        for identifier in cast if self._recast else sorted(members, key=self._order.__getitem__):
            who = cast[identifier]
            if identifier not in members:
                who = Character(id=who.id, name=who.name)
            who = stripped(who, tries=identifier in captives, eventful=bool(cues))
            who = _rewound(who, encounter.clock, captives)
            who = remapped(encounter, who, partial(_disguised, ids))
            if who.id in ids:
                who = replace(who, id=ids[who.id], name=ids[who.id])
            characters[who.id] = who
        watches = tuple(self._watches_over(handled, ids))
        if not (cues or self._recast):
            watches = _with_stand_ins(encounter, characters, watches)
        scene = Encounter(
            ruleset=encounter.ruleset,
            options=encounter.options,
            gear=encounter.gear,
            cells={
                key: remapped_cell(replace(cell, feigned=False), partial(_disguised, ids))
                for key, cell in encounter.cells.items()
                if self._moves or self._recast or any(who.cell == key for who in characters.values())
            },
            characters=characters,
            scene=encounter.scene,
            events=tuple(Event(when=0, do=cue.do) for cue in self._cues) if self._recast else (),
            departed=encounter.departed if self._recast else {},
            on_watch=rota.under_way(watches, 0),
            seed=0,
            begun=True,  # setting up is over by the time that any event fires
        )
        return Sandbox(
            scene=scene,
            captives=tuple(ids.get(identifier, identifier) for identifier in captives),
            watches=watches,
            cues=cues,
            bystanders=tuple(key for key in cast if key not in members) if self._recast else (),
        )

    def _involved(self, captives: Sequence[str]) -> tuple[set[str], set[str]]:
        """All who matter, and those of them to whom something may be done."""
        cast = self._encounter.characters
        members, handled = set(captives), set[str]()
        fresh = set(captives)
        if self._recast:
            fresh |= {who.id for who in cast.values() if who.role != "captive"}
            fresh |= {target for a in self.actions if a.verb == "set" for target in a.targets}
        while fresh:
            handled |= fresh
            members |= fresh | {other for key in fresh for other in self._about(cast[key]) if other in cast}
            fresh = {key for key in members - handled if cast[key].held_by}  # a pinned guard may be let go
            for action in self.actions:
                if targets := self._reached(action, members):
                    fresh |= {*targets, *self._parties(action), *self._captors} - handled
        return members, handled

    def _about(self, who: Character) -> list[str]:
        keepers = (watch.who for watch in self._watches if self._may_cover(watch, who))
        cell = self._encounter.cell_of(who)
        turnkey = [cell.door.key] if cell and cell.door.key else []
        tied = (wearer.id for wearer, _ in tethered_to(self._encounter, who))
        return [*references(self._encounter, who), *keepers, *turnkey, *tied, *self._rescuers.get(who.id, ())]

    def _may_cover(self, watch: Watch, who: Character) -> bool:
        return rota.covers(watch, who) or (self._moves and bool(watch.cells))

    def _names_a_cell(self) -> bool:
        """Whether a command may mean all who are in a cell. One for an empty cell cannot be read as yet."""
        cells = [{who.id for who in self._encounter.occupants(c)} for c in self._encounter.cells.values()]
        unread = any(len(cue.actions) < len(cue.do) for cue in self._cues)
        return unread or any(action.targets and set(action.targets) in cells for action in self.actions)

    def _names_the_loose(self) -> bool:
        """Whether a command may mean whoever is loose by then, which cannot be known as yet."""
        return any(re.search(r"\bloose\b", line, re.I) for cue in self._cues for line in cue.do)

    def _parties(self, action: Action) -> list[str]:
        return [key for key in parties(self._encounter, action) if key in self._encounter.characters]

    def _names_an_anchor(self, action: Action) -> bool:
        fields = verb_named(self._encounter, action.verb).fields
        return any(field.may_name and field.id in action.args for field in fields)

    def _reached(self, action: Action, members: set[str]) -> tuple[str, ...]:
        """Its targets that matter. All do where a member works on them, or parts with something."""
        costs = action.verb in ("give", "steal") or verb_named(self._encounter, action.verb).group == "escape"
        if action.args.get("item") == "key" or (costs and action.args.get("by") in members):
            return action.targets
        if action.verb == "search" and self._gives:
            return action.targets  # what is found on anyone may be handed on
        found = members & self._targets[id(action)]
        return tuple(found if len(found) < 2 else (key for key in action.targets if key in found))

    def _watches_over(self, handled: set[str], ids: Mapping[str, str]) -> Iterator[Watch]:
        cast = self._encounter.characters
        for watch in self._watches:
            wards = sorted(ids.get(key, key) for key in handled if rota.covers(watch, cast[key]))
            cells = watch.cells if self._moves or self._recast else ()
            if cells:  # who is in them may change, so only those whom it names are fixed
                wards = sorted(ids.get(key, key) for key in handled if key in watch.over)
            if wards or cells or self._recast:
                yield replace(
                    watch,
                    who=ids.get(watch.who, watch.who),
                    start=watch.start - self._encounter.clock,
                    over=watch.over if self._recast else tuple(wards),
                    cells=cells,
                )

    def _cues_for(self, members: set[str], ids: Mapping[str, str]) -> Iterator[Cue]:
        for cue in self._cues:
            narrowed = (replace(action, targets=self._reached(action, members)) for action in cue.actions)
            kept = (action for action in narrowed if action.targets or action.verb in ("option", "shut"))
            disguised = (
                remapped_action(self._encounter, action, partial(_disguised, ids)) for action in kept
            )
            if actions := tuple(filter(None, disguised)):
                yield replace(cue, do=(), actions=actions)


def _with_stand_ins(
    encounter: Encounter, cast: Mapping[str, Character], watches: Sequence[Watch]
) -> tuple[Watch, ...]:
    """The first of like keepers stands all their watches, which makes like seconds one.

    It is for a sandbox with no events, where nothing can come to tell those keepers apart.
    """
    named = {key for who in cast.values() for key in references(encounter, who)}
    named |= {key for watch in watches for key in watch.over}
    firsts: dict[bytes, str] = {}

    def stand_in(who: Character) -> str:
        if who.id in named or who.role == "captive" or who.timers or who.restraints:
            return who.id
        return firsts.setdefault(msgspec.msgpack.encode(replace(who, id="", name="")), who.id)

    return tuple(replace(watch, who=stand_in(cast[watch.who])) for watch in watches)


def _cues(encounter: Encounter) -> Iterator[Cue]:
    for event in encounter.events:
        firing = rota.coming_firing(encounter, event)
        if firing is not None and event.do:
            actions = tuple(readable(encounter, event.do))
            yield Cue(when=firing - encounter.clock, every=event.every, do=event.do, actions=actions)


def readable(encounter: Encounter, commands: Iterable[str]) -> Iterator[Action]:
    """As in play, a command that cannot be read is skipped."""
    for command in commands:
        with suppress(GaolerError):
            yield parse_command(encounter, command)


def _disguised(ids: Mapping[str, str], identifier: str) -> str:
    return ids.get(identifier, identifier)


def _rewound(who: Character, clock: int, captives: Sequence[str]) -> Character:
    """With time left in place of deadlines, and with no effort that is not by or for one of the captives."""

    def counts(timer: Timer) -> bool:
        return not isinstance(timer, Effort) or who.id in captives or timer.action.targets[0] in captives

    timers = (replace(t, began=0, due=min(t.due - clock, _NEVER)) for t in who.timers if counts(t))
    return replace(who, timers=tuple(timers))
