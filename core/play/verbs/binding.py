"""Verbs that put restraints on in play."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from core.model.encounter import GONE, Encounter
from core.model.errors import Refusal
from core.model.names import listed
from core.model.restraints import HOLDING, TETHER, Gear, Restraint
from core.play.verbs.choosing import detail_fields, gear_field, new_gear_fields, own_tethers
from core.play.verbs.wearing import described_restraint, wearing_verbs
from core.rules.changes.draft import Draft
from core.rules.checks import ROLL_FIELDS, Check, Outcome
from core.rules.equipment.gear import catalog, gear_of, noun, nouns
from core.rules.equipment.tethers import cuffs_of, has_binding
from core.rules.fields import Field
from core.rules.moves import BY, MISFIT, Move, Plan, Verb

_LIMBS = ("hands", "feet")


def limb_gear(encounter: Encounter) -> list[str]:
    """Return the ids of the plain gear with which someone can be tied hand and foot."""
    return [key for key, gear in catalog(encounter).items() if {*_LIMBS} <= {*gear.places} and not gear.magic]


def usual_bond(encounter: Encounter) -> str:
    """Return the id of what captives are tied up with when the GM does not say."""
    fitting = limb_gear(encounter)
    return "rope" if "rope" in fitting else next(iter(fitting), "rope")


def gear_to_tie(move: Move, *, limbs: bool = True) -> dict[str, Gear]:
    """Return, by place, what someone is tied hand and foot with, and any gag that the move asks for."""
    wanted = dict.fromkeys(_LIMBS if limbs else (), move.given.text("gear") or usual_bond(move.encounter))
    wanted |= {"mouth": "gag"} if move.given.flag("gagged") else {}
    all_gear = catalog(move.encounter)
    if missing := [key for key in wanted.values() if key not in all_gear]:
        raise Refusal(f"{move.rules.name} has no {missing[0]}.")
    return {at: all_gear[key] for at, key in wanted.items()}


def announce_binding(draft: Draft, move: Move, restraint: Restraint, outcome: Outcome) -> None:
    """Log that a restraint has gone on."""
    words = (noun(gear_of(draft.now, restraint)), move.who, restraint.at)
    line = "{0} puts the {1} on {2}'s {3}." if move.actor else "{2} has the {1} put on their {3}."
    draft.say(line, move.doer, *words, outcome=outcome, detail=" · ".join(move.notes))


def looks_bare(move: Move, place: str) -> bool:
    """Whether the binder finds nothing there. Only a captor sees through a feigned bond."""
    fooled = not (move.actor and move.actor.role == "captor")
    return not (move.who.worn(place) or (fooled and any(bond.at == place for bond in move.who.feigned)))


def _tether_fields(encounter: Encounter) -> Iterable[Field]:
    return gear_field(encounter), *(replace(field, rare=True) for field in detail_fields(encounter))


_TO = Field(id="to", required=True, may_name=True, help="An object, or a character's whole name")


class Binding:
    """The verbs that put gear on. A game overrides `fit`, `check` or `tied` where it has a rule."""

    fields: tuple[Field, ...] = ()  # that `bind` takes, beside the usual ones

    def fit(self, move: Move, restraint: Restraint) -> Restraint:
        """Object to what the rules refuse, and return the restraint as it would be worn."""
        return restraint

    def check(self, move: Move, restraint: Restraint) -> Check | None:
        """Return the roll to put it on."""
        return None

    def tied(self, move: Move, restraint: Restraint, outcome: Outcome) -> Restraint | None:
        """Return the restraint as that roll leaves it, or None if it does not go on."""
        return restraint if outcome.success else None

    def verbs(self) -> tuple[Verb, ...]:
        rarely = (replace(field, required=False, rare=True) for field in (_TO, *ROLL_FIELDS))
        bind = Verb(
            id="bind",
            logs_as="bonds",
            label="Bind",
            help="Put on a restraint",
            plan=self._bind,
            more=new_gear_fields,
            fields=(BY, *rarely, *self.fields),
        )
        tether = Verb(
            id="tether",
            label="Tether",
            help="Tie to a character or an object",
            plan=self._tether,
            more=_tether_fields,
            fields=(_TO, replace(BY, rare=True)),
            group="captor",
            variants=lambda encounter, who: [] if who.worn(TETHER) else [{}],
        )
        tie_up = Verb(
            id="tie-up",
            label="Tie up",
            help="Bind the hands and feet of someone who has been overcome, with no roll",
            plan=self._tie_up,
            more=lambda encounter: [gear_field(encounter)],
            fields=(Field(id="gagged", kind="flag"), BY),
            group="captor",
        )
        return bind, tie_up, tether, *wearing_verbs(self.fit)

    def new_restraint(self, move: Move, gear: Gear, at: str, to: str = "") -> Restraint:
        """Return the restraint that this move would put on, with every objection to it noted."""
        restraint = replace(described_restraint(move, gear, at, to), by=move.actor.id if move.actor else None)
        if at not in HOLDING and any(worn.gear == gear.id for worn in move.who.worn(at)):
            move.add_objection("worn", f"{move.who.name} already wears the {noun(gear)}.")
        restraint = self.fit(move, restraint)
        if move.who.worn(restraint.at) and restraint.at != TETHER:
            move.notes.append("over what is there already")
        move.require(move.actor, "handle")
        return restraint

    def _bind(self, move: Move) -> Plan:
        who, gear = move.who, catalog(move.encounter)[move.need("gear", "what to bind with")]
        at = move.given.text("at")
        places = [at] if at else [place for place in gear.places if place != TETHER]
        if places in ([], [TETHER]):
            if move.given.text("result") == "failure":
                raise Refusal("A tether cannot fail, so leave out result.")
            return self._tether(move)
        if move.given.has("to"):
            raise Refusal("Only a tether is tied to something.")
        places.sort(key=lambda place: not looks_bare(move, place))
        restraint = move.first_allowed(places, partial(self.new_restraint, move, gear))

        def resolve(draft: Draft, outcome: Outcome) -> None:
            if tied := self.tied(move, restraint, outcome):
                draft.wear(who.id, tied)
                if not outcome.success:
                    move.notes.append("poorly done, and so easier to slip")
                announce_binding(draft, move, tied, outcome)
            else:
                draft.say("{} keeps out of the {}.", who, noun(gear), outcome=outcome, weight="notable")

        check = self.check(move, restraint)
        return Plan(title=f"Bind {restraint.at}: {noun(gear)}", resolve=resolve, check=check, hands_on=True)

    def _tie_up(self, move: Move) -> Plan:
        who, wanted = move.who, gear_to_tie(move)
        rope = wanted["hands"]
        if rope.id not in limb_gear(move.encounter):
            raise Refusal(f"Nobody can be tied hand and foot with the {noun(rope)}.")
        bonds = [self.new_restraint(move, gear, at) for at, gear in wanted.items() if looks_bare(move, at)]
        if not bonds:
            raise Refusal(f"{who.name} is tied up already.")
        # The struggle is over and the order is the binder's affair, so only fit and ability still count.
        move.objections = [each for each in move.objections if each.code in (MISFIT, "unable")]
        move.notes[:] = [f"{listed(bond.at for bond in bonds)}, with no roll"]

        def resolve(draft: Draft, _: Outcome) -> None:
            for bond in bonds:
                draft.wear(who.id, bond)
            line = "{0} ties up {1} with the {2}." if move.actor else "{1} is tied up with the {2}."
            draft.say(line, move.doer, who, nouns(move.encounter, bonds))

        title = "Tie up" if rope.id == usual_bond(move.encounter) else f"Tie up: {noun(rope)}"
        return Plan(title=title, resolve=resolve, hands_on=True)

    def _tether(self, move: Move) -> Plan:
        who, tables = move.who, move.rules.tables
        gear = catalog(move.encounter)[move.given.text("gear", tables.tether_gear)]
        secured = has_binding(who) or move.rules.state(move.effects(who).hold).drawn == "bonds"
        if not (tables.tether_stands_alone or secured):
            move.add_objection("unbound", f"{who.name} must be bound before being tethered.")
        if move.verb.id == "tether":
            move.need("to", "what or whom to tether to")
        to = move.given.text("to")
        tether = self.new_restraint(move, gear, TETHER, to)
        anchor = move.encounter.find(tether.anchor)
        if anchor and GONE in anchor.states:
            move.add_objection(GONE, f"{anchor.name} is gone.")
        elif anchor and anchor.cell != who.cell and any(map(move.encounter.shut_cell, (who, anchor))):
            move.add_objection("apart", f"A shut door is between {who.name} and {anchor.name}.")

        def resolve(draft: Draft, outcome: Outcome) -> None:
            draft.take_off(who.id, own_tethers(who))
            draft.wear(who.id, tether)
            line = "{0} tethers {1} to {2}." if move.actor else "{1} is tethered to {2}."
            if gear.id in cuffs_of(move.encounter, who):
                line = "{0} locks {1}'s {3} to {2}." if move.actor else "{1} has the {3} locked to {2}."
            draft.say(line, move.doer, who, anchor or to or "a fixed point", noun(gear))

        return Plan(title="Tether", resolve=resolve, hands_on=True)
