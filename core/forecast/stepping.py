"""Playing one second of a sandbox through `core.play.clock`, and noting what the captives did in it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct, field

from core.forecast.branching import Branch
from core.forecast.remembering import LastingIntentions
from core.forecast.sandbox import Sandbox, stripped
from core.forecast.spans import Turn
from core.forecast.turns import take_turn
from core.model.encounter import Encounter
from core.model.restraints import DOOR
from core.model.values import Value
from core.play.automatic import is_left_alone, start_attempts
from core.play.clock import run_timers


class Deed(NamedTuple):
    """An attempt by one person on a bond of the same or another, or on their door."""

    worker: str
    verb: str
    wearer: str
    at: str
    gear: str


class Seen(Struct):
    """What came up in any of the seconds that were played."""

    unattended: set[str] = field(default_factory=set)  # the captives who were ever left alone
    tried: set[Deed] = field(default_factory=set)
    done: dict[Deed, None] = field(default_factory=dict)  # in the order in which they first came up
    shed: set[tuple[str, str, str]] = field(default_factory=set)  # wearer, place and gear, however it went
    options: set[str] = field(default_factory=set)  # the house rules that an attempt read
    shared_dice: bool = False  # a roll for someone else, which other groups' chances may rest on too

    def copy(self) -> "Seen":
        unattended, tried, options = set(self.unattended), set(self.tried), set(self.options)
        return Seen(unattended, tried, dict(self.done), set(self.shed), options, self.shared_dice)


class _Options(dict[str, Value]):
    """House rules that note which of them are read."""

    def __init__(self, options: Iterable[tuple[str, Value]], read: set[str]) -> None:
        super().__init__(options)
        self._read = read

    def get(self, key: str, default: Any = None, /) -> Any:
        self._read.add(key)
        return super().get(key, default)


class Stepper:
    """Plays the seconds of one sandbox."""

    def __init__(self, sandbox: Sandbox, seen: Seen | None = None) -> None:
        self.seen = seen or Seen()
        self._sandbox = sandbox
        self._intentions = LastingIntentions()
        self._idle = sandbox.scene.characters.keys() - set(sandbox.captives)

    def step(self, draft: Branch, turn: Turn | None) -> tuple[Deed, ...]:
        """One second, in the order of `core.play.clock.pass_time`. Returns the attempts that succeeded."""
        captives, seen, before = self._sandbox.captives, self.seen, draft.now
        draft.set(options=(noting := _Options(before.options.items(), seen.options)))
        run_timers(draft)
        draft.set(options=before.options if draft.now.options is noting else draft.now.options)
        tried = _falling_due(before)
        won = (deed for deed in tried if deed.worker in draft.stoppers)  # two may be at work on one bond
        done = tuple(deed for deed in won if _layers(draft.now, deed) < _layers(before, deed))
        seen.tried.update(tried)
        seen.done.update(dict.fromkeys(done))
        seen.shared_dice |= any(roller not in captives for roller in draft.rollers)
        if turn:
            seen.shared_dice |= take_turn(draft, self._sandbox, turn)
        seen.shed.update(_shed(before, draft.now, captives))
        cast, eventful = dict(draft.now.characters), bool(self._sandbox.cues)
        for key, who in cast.items():
            if who is not before.characters.get(key):
                cast[key] = stripped(who, tries=key not in self._idle, eventful=eventful)
        draft.set(characters=cast)
        unsure = (key for key in captives if key in cast and key not in seen.unattended)
        seen.unattended.update([key for key in unsure if is_left_alone(draft.now, cast[key])])
        start_attempts(draft, self._intentions)
        return done


def _falling_due(scene: Encounter) -> list[Deed]:
    due = ((key, e.action) for key, who in scene.characters.items() if (e := who.effort) and e.due <= 0)
    return [
        Deed(key, action.verb, action.targets[0], str(action.args.get("at")), str(action.args.get("gear")))
        for key, action in due
    ]


def _shed(before: Encounter, after: Encounter, captives: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """What no longer holds them. Not all of it is a deed: a tether falls with the bond that it hangs from."""
    for key in captives:
        old, new = before.characters.get(key), after.characters.get(key)
        if not (old and new):
            continue
        if old.restraints != new.restraints:
            worn = {(key, each.at, each.gear) for each in old.restraints}
            yield from worn.difference((key, each.at, each.gear) for each in new.restraints)
        changed = old.cell != new.cell or before.cells is not after.cells
        if changed and (cell := before.shut_cell(old)) and not after.shut_cell(new):
            yield key, DOOR, cell.door.gear


def _layers(scene: Encounter, deed: Deed) -> int:
    """How many there are of what the deed is aimed at."""
    if (wearer := scene.find(deed.wearer)) is None:
        return 0
    if deed.at == DOOR:
        return scene.shut_cell(wearer) is not None
    return sum(restraint.gear == deed.gear for restraint in wearer.worn(deed.at))
