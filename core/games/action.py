"""Restraints in Action: handicaps that can be overcome."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from core.model.encounter import Character, Encounter
from core.model.restraints import TETHER, Gear, Restraint
from core.play.escaping.terms import Attempt, Terms
from core.play.verbs import COMMON_VERBS
from core.play.verbs.altering import strike_verb
from core.play.verbs.binding import Binding
from core.play.verbs.escapes import Escaping
from core.rules.ability import can
from core.rules.changes.draft import Draft
from core.rules.effects import Effects
from core.rules.equipment.gear import details_of, gear_effects, gear_of, noun, profile_of, shipped_gear
from core.rules.equipment.tethers import line_of, tethered_to
from core.rules.fields import Field
from core.rules.game import Game
from core.rules.moves import Move
from core.rules.obstacles import Obstacle, Profile
from core.rules.reading import shipped_tables
from core.rules.ruleset import house_rules, rules_of

_BONDS = ("bound-arms", "handcuffed", "bound-legs", "hobbled", "contorted")
_WEAPON = (
    Field(
        id="weapon-add",
        label="Weapon's damage add",
        kind="integer",
        least=0,
        most=99,
        rare=True,
        only_with=("large",),
    ),
    Field(id="large", label="Bigger than a dagger", kind="flag", rare=True),
)


def _escape_difficulty(encounter: Encounter, restraint: Restraint) -> int:
    """A bond is never easier to slip than its binder's Melee, which is also the figure for rope."""
    binder = encounter.find(restraint.by)
    melee = rules_of(encounter).stat(encounter, binder, "melee")
    figure = details_of(encounter, restraint).number(
        "dc", gear_of(encounter, restraint).targets.get("slip", melee)
    )
    return max(figure, melee) if binder else figure


class _Contortions(Escaping):
    def target(self, attempt: Attempt) -> int | None:
        if attempt.escape.doors_only:
            return super().target(attempt)
        return _escape_difficulty(attempt.move.encounter, attempt.obstacle.restraint)

    def refine(self, attempt: Attempt, terms: Terms) -> Terms:
        move, obstacle = attempt.move, attempt.obstacle
        if attempt.escape.doors_only:
            return replace(terms, check=terms.check and replace(terms.check, assumed=True))
        move.tell("Contortions, a Limit Break")
        if (
            "slip" not in obstacle.gear.targets
            and obstacle.gear.kind != "rope"
            and not obstacle.details.has("dc")
        ):
            move.notes.append("as hard as rope (assumed)")
        return replace(terms, takes=terms.takes or move.round)


def _is_bound_tight(encounter: Encounter, who: Character, place: str) -> bool:
    return any(details_of(encounter, restraint).text("style") == "tight" for restraint in who.worn(place))


def _is_trussed(encounter: Encounter, who: Character) -> bool:
    return _is_bound_tight(encounter, who, "hands") and _is_bound_tight(encounter, who, "feet")


def _is_hogtie(gear: Gear, restraint: Restraint) -> bool:
    return restraint.at == "body" and gear.kind != "contortion"


def _hogties(encounter: Encounter, who: Character) -> list[Restraint]:
    return [restraint for restraint in who.restraints if _is_hogtie(gear_of(encounter, restraint), restraint)]


def _instead_of_hogtie(encounter: Encounter, who: Character, hogtie: Restraint) -> Restraint:
    """Without arms and legs both bound tight, a hogtie binds the arms or, failing that, the legs."""
    tight = {"style": "tight"} if "style" in gear_of(encounter, hogtie).details else {}
    place = "feet" if _is_bound_tight(encounter, who, "hands") else "hands"
    return replace(hogtie, at=place, details={**hogtie.details, **tight})


class _Binding(Binding):
    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        encounter, who = move.encounter, move.who
        if not _is_hogtie(gear_of(encounter, restraint), restraint) or _is_trussed(encounter, who):
            return restraint
        move.notes.append("a hogtie needs both arms and legs bound tight first")
        return _instead_of_hogtie(encounter, who, restraint)


def _notes_on_a_blow(move: Move, obstacle: Obstacle) -> Iterator[str]:
    figures = profile_of(move.encounter, obstacle).figures
    if "hit" in figures:
        hits = "1 Hit" if figures["hp"] == 1 else f"{figures['hp']} Hits"
        yield f"{figures['hit']} damage is a Hit, and it takes {hits} (assumed)"
    if obstacle.is_door:
        return
    if move.given.flag("large") and move.given.has("weapon-add"):
        yield f"to spare the captive, the attack takes a penalty of −{move.given.number('weapon-add')}"
    elif move.given.flag("large"):
        yield "to spare the captive, the attack takes a penalty equal to its damage add"
    elif not move.given.has("large"):
        yield "a weapon bigger than a dagger takes a penalty to spare the captive"


def _dragged_end(encounter: Encounter, wearer: Character, anchor: Character) -> Character | None:
    """Return the end of a tether that the other would drag. A captor who only holds it is never dragged."""
    body = partial(rules_of(encounter).stat, encounter, identifier="body")
    if body(anchor) > body(wearer):
        return wearer
    return anchor if body(anchor) < body(wearer) and encounter.is_far_end(anchor) else None


def _can_walk(encounter: Encounter, who: Character) -> bool:
    return can(encounter, who, "move") and rules_of(encounter).stat(encounter, who, "move") > 0


def _is_stuck(encounter: Encounter, wearer: Character, tether: Restraint) -> bool:
    """Whether this tether keeps its ends in place: neither drags the other, and they do not walk together."""
    anchor = encounter.find(tether.anchor)
    if anchor is None:
        return True
    if dragged := _dragged_end(encounter, wearer, anchor):
        return not _can_walk(encounter, anchor if dragged is wearer else wearer)
    return not all("cooperating" in end.states and _can_walk(encounter, end) for end in (wearer, anchor))


def _add_tethers(encounter: Encounter, who: Character, effects: Effects) -> None:
    """Add what tethers do to this character. One that is stuck holds everyone on the same line."""
    if "tethered" not in effects.states:
        return
    line = line_of(encounter, who, short_of="")
    if any(_is_stuck(encounter, each, tether) for each in line for tether in each.worn(TETHER)):
        effects.grant(["immobilized"], TETHER)
        effects.forbid(["leave"], TETHER)
        return
    pairs = [(who, encounter.characters[tether.anchor or ""]) for tether in who.worn(TETHER)]
    pairs += [(wearer, who) for wearer, _ in tethered_to(encounter, who)]
    for wearer, anchor in pairs:
        dragged = _dragged_end(encounter, wearer, anchor)
        if dragged is None:
            effects.note("They move together while they cooperate", TETHER, tone="good", needs="move")
        elif dragged is who:
            effects.grant(["dragged"], TETHER)
            effects.forbid(["leave"], TETHER)


class ActionGame(Game):
    """Action has hogties, tethers that drag or immobilize, and Hits that destroy a restraint."""

    def derive(self, encounter: Encounter, who: Character, effects: Effects) -> None:
        effects.measure("move", self.stat(encounter, who, "move"))
        if (hogties := _hogties(encounter, who)) and _is_trussed(encounter, who):
            source = noun(gear_of(encounter, hogties[0]))
            effects.grant(["hogtied"], source)
            effects.forbid(["act", "defend", "locks"], source)
            effects.note("Moving that one metre takes a standard action", source, needs="anything")
        elif hogties:  # as a file or a ruling can have it
            instead = _instead_of_hogtie(encounter, who, hogties[0])
            for effect in gear_effects(encounter, instead):
                effects.take(effect, noun(gear_of(encounter, instead)), instead.at)
        for lesser, greater in (("handcuffed", "bound-arms"), ("hobbled", "bound-legs")):
            if greater in effects.states:
                effects.states.pop(lesser, None)
        bonds = ["hogtied"] if "hogtied" in effects.states else [s for s in _BONDS if s in effects.states]
        effects.headline = ", ".join(self.state(state).label for state in bonds)
        effects.headline_states = bonds
        if "bound-arms" in effects.states:
            effects.measure("unarmed-damage", self.stat(encounter, who, "body"), effects.states["bound-arms"])
        if "blindfolded" in effects.states:
            effects.measure("awareness", self.stat(encounter, who, "mind"), effects.states["blindfolded"])
        _add_tethers(encounter, who, effects)

    def profile(self, encounter: Encounter, obstacle: Obstacle) -> Profile:
        gear, restraint, options = obstacle.gear, obstacle.restraint, house_rules(encounter)
        figures = dict(gear.targets)
        if "hit" in figures or options.has(f"{gear.id}-toughness"):
            figures |= {
                "hit": options.number(f"{gear.id}-toughness", figures.get("hit", 0)),
                "hp": options.number("hits"),
            }
        hogtie = _is_hogtie(gear, restraint)
        return Profile(
            figures=figures,
            remark="hogtie" if hogtie else "",
            look="hogtie" if hogtie else gear.look,
            material=gear.material,
            style=obstacle.details.text("style") if restraint.at in ("hands", "feet") else "",
        )

    def without_binder(self, encounter: Encounter, restraint: Restraint) -> Restraint:
        takes_dc = "dc" in gear_of(encounter, restraint).details
        knot = {"dc": _escape_difficulty(encounter, restraint)} if takes_dc else {}
        return replace(restraint, details={**restraint.details, **knot})

    def settle(self, draft: Draft, before: Character, after: Character) -> None:
        if _is_trussed(draft.now, before) and not _is_trussed(draft.now, after):
            draft.take_off(after.id, _hogties(draft.now, after), after.breach_since(before))


_TABLES = shipped_tables("action")
_VERBS = (*_Binding().verbs(), *_Contortions().verbs(_TABLES), strike_verb(_notes_on_a_blow, *_WEAPON))
RULESET = ActionGame("action", _TABLES, shipped_gear("action"), (*COMMON_VERBS, *_VERBS))
