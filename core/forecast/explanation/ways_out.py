"""Every separate route that a captive has: alone, with a fellow, and those that take a command."""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest

from msgspec.structs import replace

from core.forecast.explanation.records import Need, Step, WayOut, WaysOut, shared_need
from core.forecast.explanation.steps import step_of
from core.forecast.explanation.trails import Manner, Trail, best_of
from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.names import listed
from core.model.progress import Progress, unwatched
from core.model.words import lowered
from core.play.getaway.routes import ProspectsMemo
from core.play.getaway.ways import way_of
from core.rules.equipment.gear import gear_of, has_lock, obstacle_of
from core.rules.equipment.items import KEY, item_named, tools_of
from core.rules.equipment.keys import is_keeper
from core.rules.game import Spell, game_of
from core.rules.guarding import escapes_from_holds, holds_on
from core.rules.keeping import is_kept_by_a_state
from core.rules.obstacles import Obstacle
from core.rules.ruleset import rules_of
from core.rules.surroundings import as_encounter, surroundings

_MOST_FELLOWS = 6  # whose help is always tried
_MOST_ASKED = 30
_MOST_AIDES = 8


def ways_out(encounter: Encounter, captive: str, progress: Progress = unwatched) -> WaysOut:
    """A captive's ways out. Of routes that come to the same, only the best is given."""
    cast = (_left_alone(encounter, who) for who in encounter.characters.values() if not who.absent)
    scene = as_encounter(*(surroundings(encounter, who) for who in cast))
    start, who = Trail(ProspectsMemo(), scene, captive), scene.characters[captive]
    if start.prospects(captive).is_free:
        return WaysOut(captive, (WayOut((), frozenset()),))
    willing = (other for other in scene.characters.values() if other is not who and _would_help(other))
    fellows = nlargest(_MOST_ASKED, willing, key=partial(_promise, who))
    routes = _Routes()
    for trail in _trails(start, fellows):
        progress(0)
        routes.add(trail)
    for fellow in fellows[_MOST_FELLOWS:]:  # before saying that all hangs on one, ask the rest
        progress(0)
        unbidden = WaysOut(captive, routes.ways()).unbidden
        if not unbidden or shared_need(unbidden):
            routes.add(_with_help(start, fellow.id))
    return WaysOut(captive, routes.ways(), keeping_states(scene, who))


def keeping_states(encounter: Encounter, who: Character) -> tuple[str, ...]:
    """The states that would keep a captive with no bonds on, and that they have no escape from."""
    alone = (replace(who, states=(state,)) for state in who.states)
    return tuple(
        each.states[0]
        for each in alone
        if is_kept_by_a_state(encounter, each) and not escapes_from_holds(encounter, each)
    )


class _Routes:
    """Keeps the best route of each kind, and what all the routes of that kind need."""

    def __init__(self) -> None:
        self._best: dict[object, Trail] = {}

    def add(self, trail: Trail | None) -> None:
        if trail:
            known = self._best.get(kind := _kind(trail), trail)
            self._best[kind] = (best_of((known, trail)) or trail)._replace(needs=known.needs & trail.needs)

    def ways(self) -> tuple[WayOut, ...]:
        """The likeliest first, and the commanded last. One that is another with a detour is left out."""
        trails = sorted(self._best.values(), key=lambda trail: -trail.chance)
        direct = (one for one in trails if not any({*other.steps} < {*one.steps} for other in trails))
        return tuple(
            sorted((WayOut(each.steps, each.needs) for each in direct), key=lambda way: way.commanded)
        )


def _trails(start: Trail, fellows: Sequence[Character]) -> Iterator[Trail | None]:
    """Each route that is tried: by each kind of roll, with aid, with a fellow, and by each command."""
    for verb in ("", *rules_of(start.scene).tables.escapes):
        yield start.to_the_end(Manner(verb=verb))
    who = start.scene.characters[start.captive]
    near = sorted(
        (other for other in (*fellows, who) if other.cell == who.cell), key=lambda other: other.bound
    )
    aides = tuple(other.id for other in near[: _MOST_AIDES + 1])  # one of whom may be the worker
    yield start.to_the_end(Manner(aides=aides))
    likeliest = [fellow.id for fellow in fellows[:_MOST_FELLOWS]]
    for fellow in likeliest:
        yield _with_help(start, fellow, aides)
    for key in (start.captive, *likeliest):
        for equipped, item in (*_thefts(start, key), *_recoveries(start, key)):
            yield _by_means_of(equipped, Need(key, item))
        yield from _castings(start, key)


def _would_help(who: Character) -> bool:
    return who.role == "captive" and who.helps and who.tries is not False


def _promise(who: Character, fellow: Character) -> tuple[bool, bool, int]:
    """What ranks a fellow's help: having a tool or a trick, then being a cellmate, then their best stat."""
    means = bool(fellow.hides or fellow.carries or fellow.confiscated or fellow.traits or fellow.spells)
    return means, fellow.cell == who.cell, max(fellow.stats.values(), default=0)


def _left_alone(encounter: Encounter, who: Character) -> Character:
    """The character once nobody holds them, and each wait or state that will pass by itself is over."""
    holds = holds_on(encounter, who)
    states = tuple(state for state in who.states if not (who.timer_of(state) or state in holds))
    return replace(who, states=states, timers=(), held_by=None)


def _kind(trail: Trail) -> object:
    """What sets a route apart: its commands or, with none, its rolls and whether it needs help."""
    if commands := tuple((step.does, step.thing) for step in trail.steps if step.commanded):
        return commands
    helped = any(step.by or step.aides for step in trail.steps)
    rolls = [step for step in trail.steps if step.odds != 1] or trail.steps
    return helped, frozenset(step.does for step in (rolls[-1:] if helped else rolls))


def _with_help(start: Trail, fellow: str, aides: tuple[str, ...] = ()) -> Trail | None:
    """The best route on which a fellow leaves the captive less to do than they would have alone."""
    alone = start.to_the_end(Manner())
    ends = (ready.to_the_end(Manner(fellow=fellow, aides=aides)) for ready in start.preparations(fellow))

    def is_helped(end: Trail) -> bool:
        return alone is None or sum(step.by != fellow for step in end.steps) < len(alone.steps)

    return best_of(end for end in ends if end and is_helped(end))


def _by_means_of(start: Trail, had: Need) -> Trail | None:
    """The best route that makes use of an item that someone has just come by."""
    manners = [Manner(fellow=had.owner, verb=verb) for verb in _verbs_using(start.scene, had.item)]
    ends = (ready.to_the_end(manner) for ready in start.preparations(had.owner) for manner in manners)
    return best_of(end._replace(needs=end.needs - {had}) for end in ends if end and had in end.needs)


def _verbs_using(scene: Encounter, item: str) -> list[str]:
    return [verb for verb, escape in rules_of(scene).tables.escapes.items() if item in escape.tools] or [""]


def _thefts(start: Trail, thief: str) -> Iterator[tuple[Trail, str]]:
    """The trail after each theft that might help, with what was stolen."""
    scene = start.scene
    locks = [
        goal.restraint for goal in start.prospects(start.captive).goals if has_lock(scene, goal.restraint)
    ]
    for mark in scene.captors:
        keys = [KEY] if any(is_keeper(mark, lock) for lock in locks) else []
        for item in dict.fromkeys((*keys, *tools_of(rules_of(scene), mark))):
            said: Args = {} if rules_of(scene).tables.stealing else {"result": "success"}
            action = Action(verb="steal", targets=(mark.id,), args={"item": item, "by": thief, **said})
            for ready in start.preparations(thief):
                try:
                    way = way_of(ready.scene, action)
                except Refusal:
                    break
                if way.is_open:
                    what = "the keys" if item == KEY else lowered(rules_of(scene).items[item])
                    step = replace(
                        step_of(ready.scene, way, thief, scene.characters[start.captive]),
                        whose="",
                        does=f"Steal {what}",
                        source=mark.name,
                        odds=way.check and way.odds,
                        commanded=True,
                    )
                    yield ready.taking(way, thief, step), item
                    break


def _recoveries(start: Trail, owner: str) -> Iterator[tuple[Trail, str]]:
    """The trail after someone gets back a tool that was taken from them, which the GM must bring about."""
    who = start.scene.characters[owner]
    rules, by = rules_of(start.scene), "" if owner == start.captive else owner
    for taken in who.confiscated:
        if (item := item_named(rules, taken.what)) and item not in tools_of(rules, who):
            step = Step(
                does=f"Get back {lowered(taken.what)}", source=taken.kept, odds=None, by=by, commanded=True
            )
            yield start.after(step, changed=replace(who, hides=(*who.hides, item))), item


def _castings(start: Trail, caster: str) -> Iterator[Trail | None]:
    """The routes by the spells that someone could cast, as they are or once a gag or a blindfold is off."""
    game, cast = game_of(start.scene), start.scene.characters
    if not game.spells_of_escape(start.scene, replace(cast[caster], restraints=())):
        return
    by, handy = "" if caster == start.captive else caster, start.with_hands_free(caster, Manner())
    for ready in (start, _bareheaded(start, caster), _bareheaded(handy, caster)):
        spells = game.spells_of_escape(ready.scene, ready.scene.characters[caster])
        if not by and (leaps := [spell for spell in spells if spell.frees == "wholly"]):
            yield ready.after(Step(does=_cast(leaps), odds=None, commanded=True))
        for spell in spells if cast[caster].cell == cast[start.captive].cell else ():
            if spell.frees == "from a lock":
                yield _unlocking(ready, spell, by)
            elif spell.frees == "from bonds" and not by and cast[caster].bound:
                yield _slipping(ready, spell)


def _cast(spells: Sequence[Spell]) -> str:
    return f"Cast {listed((spell.name for spell in spells), 'or')}{'' if spells[0].known else ', if known'}"


def _slipping(trail: Trail, spell: Spell) -> Trail | None:
    """The best route on which a spell sheds every bond of its caster's that is not magic."""
    who = trail.scene.characters[trail.captive]
    left = tuple(bond for bond in who.restraints if gear_of(trail.scene, bond).magic)
    step = Step(does=_cast([spell]), odds=None, commanded=True)
    return trail.after(step, changed=replace(who, restraints=left)).to_the_end(Manner())


def _bareheaded(trail: Trail, key: str) -> Trail:
    who = trail.scene.characters[key]
    headgear = (obstacle_of(trail.scene, who, bond) for bond in reversed(who.worn("mouth", "eyes")))
    further = trail.past(headgear, key, Manner())
    return _bareheaded(further, key) if further else trail


def _unlocking(trail: Trail, spell: Spell, by: str) -> Trail | None:
    """The best route on which a spell opens one lock."""
    step = Step(does=_cast([spell]) + (" on" if spell.known else ", on"), odds=None, by=by, commanded=True)
    locked = (goal for goal in trail.prospects(trail.captive).goals if has_lock(trail.scene, goal.restraint))
    opened = (_unlocked(trail, replace(step, thing=goal.noun), goal) for goal in locked)
    return best_of(each.to_the_end(Manner()) for each in opened)


def _unlocked(trail: Trail, step: Step, obstacle: Obstacle) -> Trail:
    """The trail after a step that opens a door or takes a bond off, with no roll."""
    scene, wearer = trail.scene, trail.scene.characters[obstacle.wearer.id]
    if obstacle.is_door and (cell := scene.cell_of(wearer)):
        cells = {**scene.cells, cell.id: replace(cell, open=True)}
        return trail.after(step)._replace(scene=replace(scene, cells=cells))
    left = tuple(bond for bond in wearer.restraints if bond.id != obstacle.restraint.id)
    return trail.after(step, changed=replace(wearer, restraints=left))
