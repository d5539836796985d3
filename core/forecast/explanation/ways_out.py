"""Every separate route that a captive has: alone, with a fellow, and those that take a command."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.forecast.explanation.records import Need, Step, WayOut, WaysOut
from core.forecast.explanation.steps import step_of
from core.forecast.explanation.trails import Manner, Trail, best_of
from core.model.action import Action, Args
from core.model.encounter import Character, Encounter
from core.model.errors import Refusal
from core.model.names import folded
from core.model.progress import Progress, unwatched
from core.model.words import lowered
from core.play.getaway.routes import ProspectsMemo
from core.play.getaway.ways import way_of
from core.rules.equipment.gear import has_lock, obstacle_of
from core.rules.equipment.keys import KEY, is_keeper
from core.rules.game import Spell, game_of
from core.rules.obstacles import Obstacle
from core.rules.ruleset import rules_of
from core.rules.surroundings import as_encounter, surroundings

_MOST_FELLOWS = 6  # whose help is tried
_MOST_AIDES = 8


class WayFinder:
    """Finds the ways out of one encounter's captives, remembering what it has worked out."""

    def __init__(self, encounter: Encounter) -> None:
        cast = [_rested(who) for who in encounter.characters.values() if not who.absent]
        self._scene = as_encounter(*(surroundings(encounter, who) for who in cast))
        self._memo = ProspectsMemo()
        self._found: dict[str, WaysOut] = {}

    def ways_out(self, captive: str, progress: Progress = unwatched) -> WaysOut:
        """A captive's ways out. Of routes that come to the same, only the best is given."""
        if captive not in self._found:
            separate: dict[object, Trail] = {}
            for trail in self._trails(Trail(self._memo, self._scene, captive)):
                progress(0)
                if trail and (best := best_of((separate.get(kind := _kind(trail)), trail))):
                    separate[kind] = best
            trails = sorted(separate.values(), key=lambda trail: -trail.chance)
            ways = (WayOut(trail.steps, trail.needs) for trail in trails)
            self._found[captive] = WaysOut(captive, tuple(sorted(ways, key=lambda way: way.commanded)))
        return self._found[captive]

    def _trails(self, start: Trail) -> Iterator[Trail | None]:
        if start.prospects(start.captive).is_free:
            yield start
            return
        fellows = self._fellows(start.captive)
        for verb in ("", *rules_of(self._scene).tables.escapes):
            yield start.to_the_end(Manner(verb=verb))
        yield start.to_the_end(Manner(aides=self._aides(start.captive)))
        for fellow in fellows:
            yield _with_help(start, fellow)
        for key in (start.captive, *fellows):
            for equipped in (*_thefts(start, key), *_recoveries(start, key)):
                yield _by_means_of(equipped, key)
            yield from _castings(start, key)

    def _fellows(self, captive: str) -> list[str]:
        """Those who might help. Any with a tool or a trick come first, then cellmates, then the strongest."""
        who = self._scene.characters[captive]

        def promise(other: Character) -> tuple[object, ...]:
            means = bool(other.hides or other.confiscated or other.traits)
            return means, other.cell == who.cell, max(other.stats.values(), default=0)

        others = (other for other in self._willing() if other.id != captive)
        return [other.id for other in sorted(others, key=promise, reverse=True)[:_MOST_FELLOWS]]

    def _aides(self, captive: str) -> tuple[str, ...]:
        cell = self._scene.characters[captive].cell
        near = sorted((who for who in self._willing() if who.cell == cell), key=lambda who: who.bound)
        return tuple(who.id for who in near[:_MOST_AIDES])

    def _willing(self) -> Iterator[Character]:
        cast = self._scene.characters.values()
        return (
            who
            for who in cast
            if who.role == "captive" and who.helps and (who.player or who.tries is not False)
        )


def _rested(who: Character) -> Character:
    """The character once each wait, and each state that will pass by itself, is over."""
    return replace(who, states=tuple(state for state in who.states if not who.timer_of(state)), timers=())


def _kind(trail: Trail) -> object:
    """What sets a route apart: its commands or, with none, its rolls and whether it needs help."""
    if commands := tuple(step.title for step in trail.steps if step.commanded):
        return commands
    helped = any(step.by or step.aides for step in trail.steps)
    rolls = [step for step in trail.steps if step.odds != 1] or trail.steps
    return helped, frozenset(step.title for step in (rolls[-1:] if helped else rolls))


def _with_help(start: Trail, fellow: str) -> Trail | None:
    """The best route in which a fellow does some of the work."""
    ends = (ready.to_the_end(Manner(fellow=fellow)) for ready in start.preparations(fellow))
    return best_of(end for end in ends if end and _is_needed(start, end, fellow))


def _is_needed(start: Trail, end: Trail, fellow: str) -> bool:
    """Whether the fellow's part leaves the captive less to do than they would have alone."""
    alone = start.to_the_end(Manner())
    own = [step for step in end.steps if step.by != fellow]
    return alone is None or len(own) < len(alone.steps)


def _by_means_of(equipped: tuple[Trail, str], holder: str) -> Trail | None:
    """The best route that makes use of an item that someone has just come by."""
    start, item = equipped
    had = Need(holder, item)
    ends = (
        ready.to_the_end(Manner(fellow=holder, verb=verb))
        for ready in start.preparations(holder)
        for verb in _verbs_using(start.scene, item)
    )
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
        for item in dict.fromkeys((*keys, *mark.hides)):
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
                        step_of(way, thief, start.captive),
                        title=f"Steal {what} from {mark.name}",
                        odds=way.check and way.odds,
                        commanded=True,
                    )
                    yield ready.taking(way, thief, step), item
                    break


def _recoveries(start: Trail, owner: str) -> Iterator[tuple[Trail, str]]:
    """The trail after someone gets back a tool that was taken from them, which the GM must bring about."""
    who = start.scene.characters[owner]
    for item, label in rules_of(start.scene).items.items():
        name = folded(label).removeprefix("a ")
        for taken in who.confiscated:
            if name in folded(taken.what).replace("’", "'") and item not in who.hides:
                step = Step(
                    title=f"Get back {lowered(taken.what)}" + (taken.kept and f" from {taken.kept}"),
                    odds=None,
                    by="" if owner == start.captive else owner,
                    commanded=True,
                )
                yield start.after(step, changed=replace(who, hides=(*who.hides, item))), item


def _castings(start: Trail, caster: str) -> Iterator[Trail | None]:
    """The routes by each spell that someone could cast, as they are or once a gag or a blindfold is off."""
    if not game_of(start.scene).spells_of_escape(
        start.scene, replace(start.scene.characters[caster], restraints=())
    ):
        return
    handy = start.with_hands_free(caster, Manner())
    for ready in (start, _bareheaded(start, caster), _bareheaded(handy, caster)):
        for spell in game_of(ready.scene).spells_of_escape(ready.scene, ready.scene.characters[caster]):
            yield _cast(ready, caster, spell)


def _bareheaded(trail: Trail, key: str) -> Trail:
    who = trail.scene.characters[key]
    headgear = (obstacle_of(trail.scene, who, bond) for bond in reversed(who.worn("mouth", "eyes")))
    further = trail.past(headgear, key, Manner())
    return _bareheaded(further, key) if further else trail


def _cast(trail: Trail, caster: str, spell: Spell) -> Trail | None:
    step = Step(
        title=f"Cast {spell.name}", by="" if caster == trail.captive else caster, commanded=True, odds=None
    )
    if not spell.opens_a_lock:
        return None if step.by else trail.after(step)
    if trail.scene.characters[caster].cell != trail.scene.characters[trail.captive].cell:
        return None
    goals = trail.prospects(trail.captive).goals
    locked = (goal for goal in goals if has_lock(trail.scene, goal.restraint))
    return best_of(
        _unlocked(trail.after(replace(step, title=f"{step.title} on the {goal.noun}")), goal).to_the_end(
            Manner()
        )
        for goal in locked
    )


def _unlocked(trail: Trail, obstacle: Obstacle) -> Trail:
    scene, wearer = trail.scene, trail.scene.characters[obstacle.wearer.id]
    if obstacle.is_door and (cell := scene.cell_of(wearer)):
        return trail._replace(scene=replace(scene, cells={**scene.cells, cell.id: replace(cell, open=True)}))
    freed = replace(
        wearer, restraints=tuple(bond for bond in wearer.restraints if bond.id != obstacle.restraint.id)
    )
    return trail._replace(scene=replace(scene, characters={**scene.characters, freed.id: freed}))
