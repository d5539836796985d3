"""What the players may know.

The shed bonds of a concealed escape are put back, everything is derived from that, and only then
are the allowed facts copied out. A fact that is not named here never reaches them.
"""

from itertools import islice

from msgspec.structs import replace

from core.model.action import Action
from core.model.cells import Cell
from core.model.encounter import Character, Encounter, Entry
from core.model.names import is_public, listed
from core.model.record import Record
from core.model.restraints import DOOR, PLACES, Restraint
from core.model.timers import Effort, StateTimer, Timer
from core.play.attempts import effort_move, is_secret, participants, planned
from core.play.log.passages import passages, pattern_of
from core.play.verbs.routines import BOUND_AGAIN
from core.rules import rota
from core.rules.ability import can
from core.rules.condition import effects_on
from core.rules.effects import Effects
from core.rules.guarding import guards, holds_on, onlookers
from core.rules.ruleset import rules_of
from core.rules.secrets import is_secret_state
from core.views.cells import CellView, cell_view
from core.views.characters import status_text
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure
from core.views.effects import EffectLine, effect_lines, quantity
from core.views.log.lines import LogLine, grouped_lines, tally_of
from core.views.summaries import Facts, is_held, tracked_lines
from core.views.timers import timer_title

_WILLING = "willing"  # how a captive came to be bound, which is nothing to see


class PublicTimer(Record, frozen=True, kw_only=True):
    """A timer that the players can see."""

    kind: str
    title: str
    left: int
    state: str = ""  # the label of the one that it ends


class PublicCharacter(Record, frozen=True, kw_only=True):
    """What the players know of one character."""

    name: str
    role: str
    player: bool
    held: bool  # so the player window gives the character a card
    status: str
    cell: str  # its name
    guard: str
    figure: Figure
    restraints: tuple[tuple[str, str], ...]  # gear and place
    effects: tuple[EffectLine, ...]
    states: tuple[str, ...]  # with `cannot`, the ids of all that holds, which `effects` may leave unsaid
    cannot: tuple[str, ...]
    values: dict[str, float]
    timers: tuple[PublicTimer, ...]
    tracked: tuple[str, ...]  # what the game tracks in the open, of this character alone


class PublicView(Record, frozen=True, kw_only=True):
    """All that the player window is given."""

    clock: int
    starts: int
    characters: tuple[PublicCharacter, ...]
    log: tuple[LogLine, ...]
    cells: tuple[CellView, ...] = ()
    tracked: tuple[str, ...] = ()  # what the game tracks in the open, of the whole scene
    on_watch: tuple[str, ...] = ()  # the names of those whom a player's character can see there


def public_name(who: Character) -> str:
    """Return the name by which the players know a character."""
    return who.alias or who.name


def _seen_restraints(encounter: Encounter, who: Character) -> tuple[Restraint, ...]:
    public = [key for key, field in rules_of(encounter).details.items() if field.public]

    def seen(restraint: Restraint) -> Restraint:
        anchor = encounter.find(restraint.anchor)
        return Restraint(
            gear=restraint.gear,
            at=restraint.at,
            details={key: value for key, value in restraint.details.items() if key in public},
            damage=restraint.damage,
            anchor=anchor.id if anchor and not anchor.hidden else None,
            to=restraint.to,
        )

    # In a fixed order, since a feigned bond has lost its place among the layers.
    worn = map(seen, (*who.restraints, *who.feigned))
    return tuple(sorted(worn, key=lambda r: (PLACES.index(r.at), r.gear, repr(r))))


def _seen_timers(encounter: Encounter, who: Character) -> tuple[Timer, ...]:
    """Return the open timers of a player's character. Anyone else's are the GM's to know."""
    seen: list[Timer] = []
    for timer in who.timers if who.player else ():
        if (
            isinstance(timer, StateTimer)
            and timer.state in who.states
            and not (timer.secret or is_secret_state(encounter, who, timer.state))
        ):
            seen.append(StateTimer(began=timer.began, due=timer.due, state=timer.state))
        elif isinstance(timer, Effort):
            move = effort_move(encounter, timer)
            plan, bare = planned(move), Action(verb=move.verb.id)
            if not (is_secret(move, plan) or any(one.hidden for one in participants(move, plan))):
                seen.append(Effort(began=timer.began, due=timer.due, label=plan.title.lower(), action=bare))
    return tuple(seen)


def _seen_facts(encounter: Encounter, facts: Facts) -> Facts:
    return {f.id: facts[f.id] for f in rules_of(encounter).tables.scene if f.public and f.id in facts}


def _seen(encounter: Encounter, who: Character) -> Character:
    # Some visible effects rest on the stats and the tallies. They are not copied out.
    stats = {key: figure for key, figure in who.stats.items() if key not in who.secret_states}
    states = tuple(state for state in who.states if not is_secret_state(encounter, who, state))
    return Character(
        id=who.id,
        name=public_name(who),
        role=who.role,
        player=who.player,
        body=who.body,
        stats=stats,
        traits=who.traits if who.player else (),
        states=states,
        cell=who.cell,
        guard=who.guard,
        held_by=who.held_by if any(hold in states for hold in holds_on(encounter, who)) else None,
        excused=who.excused,
        restraints=_seen_restraints(encounter, who),
        timers=_seen_timers(encounter, who),
        tallies=who.tallies,
        facts=_seen_facts(encounter, who.facts),
    )


def _seen_cell(cell: Cell) -> Cell:
    """Copy the kind and damage of a cell's door, and whether it is known to be open."""
    door = Restraint(id=cell.id, gear=cell.door.gear, at=DOOR, damage=cell.door.damage)
    is_open = cell.open and not cell.feigned
    return Cell(id=cell.id, name=cell.name, door=door, open=is_open, broken=is_open and cell.broken)


def as_seen(encounter: Encounter, log_lines: int | None = None) -> Encounter:
    """Return the encounter as the players believe it to be, with at most its last `log_lines`."""
    # Each is copied bare, since even its weight or its detail could tell what the players did not see.
    public = (
        Entry(at=entry.at, text=entry.public or entry.text, count=tally_of(entry))
        for entry in reversed(encounter.log)
        if is_public(encounter, entry) and pattern_of(entry.text).text != BOUND_AGAIN  # "for a while" said it
    )
    latest = islice(passages(public), None if log_lines is None else max(log_lines, 1))
    log = [entry for passage in latest for entry in passage.entries]
    since = encounter.clock if encounter.secret_since is None else encounter.secret_since
    clock = max(since, log[0].at) if log else since
    cast = {key: _seen(encounter, who) for key, who in encounter.characters.items() if not who.hidden}
    return Encounter(
        ruleset=encounter.ruleset,
        game=encounter.game,
        starts=encounter.starts,
        options=encounter.options,
        gear=encounter.gear,
        cells={
            key: _seen_cell(cell) for key, cell in encounter.cells.items() if encounter.known_through(cell)
        },
        characters=cast,
        scene=_seen_facts(encounter, encounter.scene),
        seed=0,
        clock=clock,
        # A watch that began after the players' clock stopped would tell them the true time.
        on_watch=tuple(w for w in rota.under_way(encounter.watches, clock) if w.who in cast),
        departed={key: Character(id=key, name=public_name(who)) for key, who in encounter.departed.items()},
        log=tuple(reversed(log)),
    )


def public_status(seen: Encounter, who: Character, effects: Effects) -> str:
    """Say how a character looks to be held."""
    return status_text(seen, replace(who, states=tuple(s for s in who.states if s != _WILLING)), effects)


def public_character(seen: Encounter, who: Character) -> PublicCharacter:
    """Describe one character of an encounter that `as_seen` gave."""
    rules, effects = rules_of(seen), effects_on(seen, who)
    effects.states = {
        state: source for state, source in effects.states.items() if not rules.state(state).secret
    }
    # A figure that a restraint sets, such as no speed in the stocks, tells nothing of the stat beneath.
    capped = {key for key, (most, _) in effects.caps.items() if effects.value(key) == most}
    idle = {key for key in effects.values if quantity(rules, key).trait not in ("", *who.traits)}
    idle.add(_WILLING)
    lines = (
        line for line in effect_lines(seen, who, effects) if line.kind == "cannot" or line.id not in idle
    )
    return PublicCharacter(
        name=who.name,
        role=who.role,
        player=who.player,
        held=is_held(who) or bool(effects.hold),
        tracked=tracked_lines(seen, who.facts),
        status=public_status(seen, who, effects),
        cell=seen.cells[who.cell].name if who.cell else "",
        guard=listed(guard.name for guard in guards(seen, who)),
        figure=figure_of(seen, who, effects, public=True),
        restraints=tuple((restraint.gear, restraint.at) for restraint in who.restraints),
        effects=tuple(
            replace(line, marked=False, private=False)
            for line in lines
            if not line.private or (line.kind == "value" and line.id in capped)
        ),
        states=tuple(effects.states),
        cannot=tuple(word for word in effects.cannot if word not in effects.unsaid),
        values={
            key: value
            for key, value in effects.values.items()
            if key in capped or not quantity(rules, key).private
        },
        timers=tuple(
            PublicTimer(
                kind=timer.kind,
                title=timer_title(seen, who, timer),
                left=max(timer.due - seen.clock, 0),
                state=rules.state(timer.state).label if isinstance(timer, StateTimer) else "",
            )
            for timer in who.timers
        ),
    )


def _seen_on_watch(seen: Encounter) -> tuple[str, ...]:
    """Name those who watch a player's character who can see them, and the players' own watchers."""
    on_duty = {watch.who for watch in seen.on_watch}
    names = (
        watcher.name
        for who in seen.characters.values()
        if on_duty and is_held(who)
        for watcher in onlookers(seen, who)
        if watcher.id in on_duty and (watcher.player or (who.player and can(seen, who, "see")))
    )
    return tuple(dict.fromkeys(names))


def public_view(encounter: Encounter, log_lines: int | None = None) -> PublicView:
    """Return what the players may know, with at most the last `log_lines` of their log."""
    seen = as_seen(encounter, log_lines)
    return PublicView(
        clock=seen.clock,
        starts=seen.starts,
        characters=tuple(public_character(seen, who) for who in seen.characters.values()),
        log=tuple(grouped_lines(seen, seen.log)),
        cells=tuple(cell_view(seen, cell, public=True) for cell in seen.cells.values()),
        tracked=tracked_lines(seen, seen.scene),
        on_watch=_seen_on_watch(seen),
    )
