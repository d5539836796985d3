"""Why a captive is never found loose: what holds them, and what would open it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from core.forecast.projection import Projection
from core.model.encounter import Character, Encounter
from core.model.names import listed
from core.model.restraints import DOOR, Restraint
from core.model.values import Value
from core.model.words import lowered, new_id
from core.play.attempts import planned
from core.play.automatic import bonds_of
from core.rules.ability import can
from core.rules.checks import percent
from core.rules.game import game_of
from core.rules.gear import gear_of, has_lock, obstacle_of, profile_of
from core.rules.guarding import CAUGHT, escapes_from_holds, holds_on
from core.rules.keys import locks
from core.rules.moves import HELP, Move
from core.rules.obstacles import can_be_cut
from core.rules.ruleset import rules_of
from core.rules.tethers import tethered_to

_MOST_ASKED = 16  # captives, whether they could free one who stays


class Hindrance(NamedTuple):
    """Why someone is not freed."""

    words: str
    needs_command: bool = False  # the rules allow a way, which captives do not take by themselves


class Lot(NamedTuple):
    """One captive in the projection of their group."""

    projection: Projection
    key: str  # their id in its sandbox
    free: float

    def was_tried(self, obstacle: Restraint) -> bool:
        """Whether any attempt was aimed at this bond of theirs, or at their door."""
        cast, deeds = self.projection.sandbox.scene.characters, self.projection.seen.tried
        aimed = (deed.wearer for deed in deeds if (deed.at, deed.gear) == (obstacle.at, obstacle.gear))
        if obstacle.at == DOOR:
            return any(key in cast and cast[key].cell == cast[self.key].cell for key in aimed)
        return self.key in aimed

    def lasting(self, obstacles: Iterable[Restraint]) -> list[Restraint]:
        """Those that never came off."""
        return [each for each in obstacles if (self.key, each.at, each.gear) not in self.projection.seen.shed]


def stay_words(count: int, margin: float) -> str:
    """To follow the names of those never found loose. Trials alone cannot show that they never are."""
    ending = "s" if count == 1 else ""
    return f"get{ending} loose in no trial" if margin else f"stay{ending}"


def staying(names: Sequence[str], margin: float, why: Hindrance) -> str:
    """The sentence for those who are held by the same thing."""
    commanded = f"{'needs' if len(names) == 1 else 'need'} a command from you"
    verb = commanded if why.needs_command else stay_words(len(names), margin)
    return f"{listed(names, most=4)} {verb}: {why.words}"


class Hindrances:
    """Explains the captives of one forecast. `lots` has those who were asked about, and their groups."""

    def __init__(self, encounter: Encounter, captives: Sequence[str], lots: Mapping[str, Lot]) -> None:
        self._encounter, self._lots = encounter, lots
        self._at_best = {key: self._best_of(encounter.characters[key]) for key in captives}
        turnkeys = {lock.restraint.key_holder for lock in locks(encounter)}
        self._ablest = sorted(
            self._at_best.values(),
            key=lambda who: (who.id not in turnkeys, len(who.restraints), -len(who.hides)),
        )

    def _best_of(self, who: Character) -> Character:
        """As free as they ever get, and left in peace. One who was not asked about may get loose."""
        lot = self._lots.get(who.id)
        if lot is None or lot.free:
            return replace(who, restraints=(), cell=None, timers=(), guard=None)
        shut = self._encounter.shut_cell(who)
        cell = who.cell if shut and lot.lasting([shut.door]) else None
        return replace(who, restraints=tuple(lot.lasting(who.restraints)), cell=cell, timers=(), guard=None)

    def of(self, who: Character) -> Hindrance:
        """Behind a door that stays shut, a bond is told of only where it is the harder of the two."""
        encounter, lot, cell = self._encounter, self._lots[who.id], self._encounter.shut_cell(who)
        if lot.key not in lot.projection.seen.unattended and CAUGHT not in who.states:
            return _held(encounter, who)
        bonds, doors = lot.lasting(bonds_of(who)), lot.lasting([cell.door] if cell else [])
        if not (bonds or doors):
            return self._with_nothing_lasting(who)
        obstacle = (bonds or doors)[0]
        ways = self._ways(who, obstacle)
        if not (bonds and doors):
            return self._because_of(who, obstacle, ways)
        # With no way at the door, a bond that they could yet shed may be what keeps them from it.
        if ways and ((door_ways := self._ways(who, doors[0])) or ways[0].needs_command):
            return self._because_of(who, doors[0], door_ways)
        why, door = self._because_of(who, obstacle, ways), obstacle_of(encounter, who, doors[0])
        return why._replace(words=f"{why.words} They are also behind the {door.noun}.")

    def _with_nothing_lasting(self, who: Character) -> Hindrance:
        for wearer, tether in tethered_to(self._encounter, who):
            if wearer.id not in self._lots or self._lots[wearer.id].lasting([tether]):
                return Hindrance(f"{wearer.name}'s tether holds them.")
        return Hindrance("the time runs out, or they are stopped, before they are through.")

    def _because_of(self, who: Character, obstacle: Restraint, ways: Sequence[Hindrance]) -> Hindrance:
        encounter, lot = self._encounter, self._lots[who.id]
        noun = obstacle_of(encounter, who, obstacle).noun
        locked = obstacle.at == DOOR or has_lock(encounter, obstacle)
        if lot.was_tried(obstacle):
            why = f"no attempt on the {noun} succeeds in time"
        elif CAUGHT in who.states:
            why = f"they are caught, and nobody else gets to the {noun}"
        elif not ways:
            able = "could" if lot.projection.margin else "can"
            why = f"nobody {able} {'open' if locked else 'undo'} the {noun}"
        elif ways[-1].needs_command:
            return ways[-1]
        else:
            why = f"nobody gets the {noun} {'open' if locked else 'off'} in time"
        return Hindrance(f"{why}. It would take {listed(_means(encounter, who, obstacle), 'or')}.")

    def _ways(self, who: Character, obstacle: Restraint) -> list[Hindrance]:
        """The ways at it, up to the first that needs a command. Help from outside is taken to get in."""
        wearer, others = self._at_best[who.id], (each for each in self._ablest if each.id != who.id)
        near = (each for each in others if each.cell in (wearer.cell, None))
        cast = [wearer, *(replace(each, cell=wearer.cell) for each in islice(near, _MOST_ASKED))]
        characters = {**self._encounter.characters, **{each.id: each for each in cast}}
        scene = replace(self._encounter, characters=characters, on_watch=())
        aides = [each.id for each in cast if can(scene, each, "handle")]
        found: list[Hindrance] = []
        for aided, worker in product((False, True), cast):
            helpers = tuple(key for key in aides if aided and key != worker.id)
            if (not aided or (helpers and not found)) and (
                deed := _deed(scene, worker, wearer, obstacle, helpers)
            ):
                real = self._encounter.characters[worker.id]
                apart, willing = real.cell != who.cell, real.helps or real is who or obstacle.at == DOOR
                once = ", once out," if apart and self._encounter.shut_cell(real) else ""
                found.append(Hindrance(f"{worker.name}{once} could {deed}.", aided or apart or not willing))
                if found[-1].needs_command:
                    break
        return found


def _held(encounter: Encounter, who: Character) -> Hindrance:
    """For one who is never left alone."""
    if who.guard or not (holds := holds_on(encounter, who)):
        return Hindrance("they are guarded or held throughout.")
    holder, hold = encounter.find(who.held_by), rules_of(encounter).state(holds[0])
    kept = f"{f'{holder.name} keeps them' if holder else 'they stay'} {hold.label.lower()}"
    for verb in escapes_from_holds(encounter, who):
        plan = planned(move := Move(encounter, game_of(encounter).verbs[verb], who.id, {}))
        if plan.check and plan.check.odds and not move.objections:
            way = f"{lowered(plan.title)} ({percent(plan.check.odds)} a try)"
            return Hindrance(f"{kept}, but they could {way}.", needs_command=True)
    return Hindrance(f"{kept} until you end it.")


def _deed(
    scene: Encounter, worker: Character, wearer: Character, obstacle: Restraint, helpers: tuple[str, ...]
) -> str:
    """Like "pick the door (10% a try)", for the first move at it that is allowed and not hopeless."""
    game, args = game_of(scene), dict[str, Value](at=obstacle.at, gear=obstacle.gear, by=worker.id)
    for verb in (game.verbs["release"], *game.escapes):
        if helpers and not (
            HELP in verb.fields and _odds(Move(scene, verb, wearer.id, {**args, "help": helpers}))
        ):
            continue  # which spares asking about each helper
        able = tuple(
            key for key in helpers if _is_allowed(Move(scene, verb, wearer.id, {**args, "help": (key,)}))
        )
        move = Move(scene, verb, wearer.id, {**args, "help": able} if able else args)
        plan = planned(move)
        if not move.objections and (plan.check is None or plan.check.odds):
            aid = f" with the aid of {listed((scene.characters[key].name for key in able), most=4)}"
            chance = f" ({percent(plan.check.odds)} a try)" if plan.check else ""
            return f"{lowered(plan.title)}{aid if able else ''}{chance}"
    return ""


def _odds(move: Move) -> float:
    check = planned(move).check
    return check.odds if check else 1.0


def _is_allowed(move: Move) -> bool:
    planned(move)
    return not move.objections


def _yields_to_any_hand(encounter: Encounter, who: Character, restraint: Restraint) -> bool:
    """Whether the rules would let an unbound stranger at their side take it off."""
    stranger = Character(id=new_id("stranger", encounter.characters), name="", cell=who.cell)
    cast = {**encounter.characters, who.id: replace(who, guard=None), stranger.id: stranger}
    scene = replace(encounter, characters=cast, on_watch=())
    args = dict[str, Value](at=restraint.at, gear=restraint.gear, by=stranger.id)
    return _is_allowed(Move(scene, game_of(scene).verbs["release"], who.id, args))


def _releases(encounter: Encounter, who: Character, restraint: Restraint) -> Iterator[str]:
    """Whose word, key or hand would get it off with no roll."""
    holder = encounter.find(restraint.key_holder)
    if gear_of(encounter, restraint).magic:
        yield f"{holder.name}'s word" if holder else "the word of whoever used the magic"
    elif has_lock(encounter, restraint):
        yield f"{holder.name}'s key" if holder else "the key"
    elif _yields_to_any_hand(encounter, who, restraint):
        yield "someone with free hands"
    else:
        yield "blows"
        if applier := encounter.find(restraint.by):
            yield f"{applier.name}'s own hand"
        elif not restraint.key_lost:
            yield "the hand of the captor who bound them"


def _means(encounter: Encounter, who: Character, restraint: Restraint) -> Iterator[str]:
    """What would get it off, whether or not anyone has that."""
    obstacle, rules = obstacle_of(encounter, who, restraint), rules_of(encounter)
    locked = has_lock(encounter, restraint)
    if restraint.jammed:
        yield "blows, as its lock is jammed"
        return
    if obstacle.gear.lasts:
        yield f"time (it lasts {obstacle.gear.lasts})"
    yield from _releases(encounter, who, restraint)
    if can_be_cut(obstacle.gear):
        yield "a knife"
    figures, rolls = profile_of(encounter, obstacle).figures, []
    for verb, escape in rules.tables.escapes.items():
        if (escape.lock and not locked) or not escape.is_for(door=obstacle.is_door):
            continue
        if verb in figures and escape.target:
            rolls.append(f"{verb} {rules.target_text(figures[verb])}")
        elif escape.lock and escape.tools:
            yield rules.items[escape.tools[0]].lower()
    if rolls:
        yield f"a roll ({', '.join(rolls)})"
