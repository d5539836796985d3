"""Foundry's fifth-edition actors, which store the parts of each figure and no totals."""

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

from core.importers import fifth_edition
from core.importers.facts import MISSING, Fact, worked_out
from core.importers.values import (
    as_mapping,
    as_number,
    as_records,
    as_text,
    modifier,
    read_integer,
    read_speed,
    value_at,
)
from core.rules.creatures import FIFTH_EDITION_SKILLS

_SKILLS = {
    "athletics": "ath",
    "acrobatics": "acr",
    "sleight-of-hand": "slt",
    "stealth": "ste",
    "perception": "prc",
}
_PHYSICAL = ("str", "dex", "con")
_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}  # in the order applied
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
_WALK = ("attributes.movement.walk", "attributes.movement.speeds.walk", "attributes.movement.bonus")


def system_of(document: dict[str, Any]) -> dict[str, Any]:
    """Return a document's game data, which old files keep under `data`."""
    return as_mapping(document.get("system") or document.get("data"))


def stats_of(document: dict[str, Any], ruleset_id: str) -> dict[str, Fact]:
    """Work out an actor's stats as Foundry would."""
    actor = _Actor(document, ruleset_id)
    return {
        **{ability: actor.score(ability) for ability in fifth_edition.SCORES},
        "speed": actor.speed(),
        "ac": actor.armour(),
        "proficiency": actor.proficiency,
        fifth_edition.TOOLS: actor.tools(),
        **{skill: actor.check("skill", key, FIFTH_EDITION_SKILLS[skill]) for skill, key in _SKILLS.items()},
    }


def _bonus_paths(kind: str, key: str, ability: str) -> list[tuple[str, str]]:
    """List where each bonus to a skill or a tool is kept, before version 6 and since."""
    return [
        (f"{kind}s.{key}.bonuses.check", f"{kind}s.{key}.roll.bonus"),
        (f"abilities.{ability}.bonuses.check", f"abilities.{ability}.check.roll.bonus"),
        ("bonuses.abilities.check", "rolls.ability.check.bonus"),
        (f"bonuses.abilities.{kind}", f"rolls.ability.{kind}.bonus"),
    ]


def _in_use(item: dict[str, Any]) -> bool:
    system = system_of(item)
    unattuned = system.get("attunement") in (1, "required") and not system.get("attuned")
    return system.get("equipped") is not False and not unattuned


class _Actor:
    """An actor with its items and active effects, from which each total is worked out."""

    def __init__(self, document: dict[str, Any], ruleset_id: str) -> None:
        self._document = document
        self._system = system_of(document)
        self._items = as_records(document.get("items"))
        self._changes = [*self._active_changes()]
        # Foundry goes by a setting of its world, for which the encounter's ruleset stands.
        editions = (value_at(part, "source.rules") for part in (self._system, *self._owned("class")))
        self._plays_2014 = ruleset_id == "srd51" and "2024" not in editions
        if document.get("type") == "character":
            levels = sum(as_number(item.get("levels")) or 0 for item in self._owned("class"))
            self.proficiency = fifth_edition.proficiency(
                levels or value_at(self._system, "details.level"), "level"
            )
        else:
            self.proficiency = fifth_edition.proficiency(value_at(self._system, "details.cr"))

    def _owned(self, kind: str) -> list[dict[str, Any]]:
        return [system_of(item) for item in self._items if item.get("type") == kind]

    def _active_changes(self) -> Iterator[tuple[str, str, object]]:
        """Yield each change's path, operation and amount. Old actors hold a copy of their items' effects."""
        idle = {str(item.get("_id")) for item in self._items if not _in_use(item)}
        own = as_records(self._document.get("effects"))
        origins = [as_text(effect.get("origin")).rpartition(".")[2] for effect in own]
        effects = [effect for effect, origin in zip(own, origins, strict=True) if origin not in idle]
        for item in self._items:
            if _in_use(item) and item.get("_id") not in origins:
                effects += [effect for effect in as_records(item.get("effects")) if effect.get("transfer")]
        for effect in effects:
            changes = as_records(effect.get("changes") or value_at(effect, "system.changes"))
            for change in () if effect.get("disabled") else changes:
                mode = as_text(change.get("type")) or _MODES.get(int(as_number(change.get("mode")) or 0), "")
                path = as_text(change.get("key")).removeprefix("system.").removeprefix("data.")
                yield path, mode, change.get("value")

    def _with_effects(self, fact: Fact, *paths: str) -> Fact:
        """Apply the active effects to a value, such as a magic belt's."""
        changes = [(mode, as_number(amount)) for path, mode, amount in self._changes if path in paths]
        if not changes or not isinstance(fact.value, int | float):
            return fact
        if any(mode not in _OPERATIONS or amount is None for mode, amount in changes):
            return Fact(note="an active effect changes it by a formula")
        value = float(fact.value)
        for wanted, operation in _OPERATIONS.items():
            for amount in (amount for mode, amount in changes if mode == wanted):
                value = operation(value, amount or 0)
        return worked_out(math.floor(value), f"{fact.value} before active effects")

    def score(self, ability: str) -> Fact:
        path = f"abilities.{ability}.value"
        return self._with_effects(read_integer(value_at(self._system, path)), path)

    def speed(self) -> Fact:
        own = value_at(self._system, "attributes.movement")
        racial = [race.get("movement") for race in self._owned("race")]
        modes: dict[str, Any] = {}
        for movement in map(as_mapping, (*reversed(racial), own)):  # the actor's own figures win
            given = {**movement, **as_mapping(movement.get("speeds"))}
            modes |= {mode: pace for mode, pace in given.items() if pace not in (None, "")}
        walking = read_speed(modes or value_at(self._system, "attributes.speed.value"))
        return self._with_effects(walking, *_WALK)

    def armour(self) -> Fact:
        armour = as_mapping(value_at(self._system, "attributes.ac"))
        worn = (item for item in self._owned("equipment") if item.get("equipped"))
        shielded = any(
            "shield" in (value_at(item, "type.value"), value_at(item, "armor.type")) for item in worn
        )
        if armour.get("override") is not None:
            return self._with_effects(read_integer(armour["override"]), "attributes.ac.override")
        if armour.get("calc") == "flat":
            return read_integer(armour.get("flat"))
        ways = armour.get("calcs", [armour.get("calc")])  # since version 6, the best of several counts
        if ways == ["natural"] and not shielded and not armour.get("formulas"):
            return self._with_effects(read_integer(armour.get("flat")), "attributes.ac.bonus")
        if ways == [None] and armour.get("value"):
            return read_integer(armour["value"])
        return Fact(note="Foundry does not store it")

    def tools(self) -> Fact:
        known = value_at(self._system, "traits.toolProf.value")  # where old files have it
        carried = (
            as_number(item.get("proficient")) or 0
            for item in self._owned("tool")
            if "thief" in (value_at(item, "type.baseItem"), item.get("baseItem"))
        )
        least = max([float(isinstance(known, list) and "thief" in known), *carried])
        if not (least or as_number(value_at(self._system, "tools.thief.value"))):
            return fifth_edition.UNTRAINED
        return self.check("tool", "thief", "dex", least=2 if self._has("toolExpertise") else least)

    def check(self, kind: str, key: str, ability: str, least: float = 0) -> Fact:
        """Work out the total of a `skill` or a `tool`. Its `value` only multiplies the proficiency bonus."""
        if kind == "skill":  # a lock is picked with Dex, whatever the tool is set to
            ability = as_text(value_at(self._system, f"skills.{key}.ability")) or ability
        score = self.score(ability).value
        share = self._proficiency_part(kind, key, ability, least)
        if not isinstance(score, int) or share is None:
            return MISSING
        parts = [f"the {ability.title()} modifier", *([f"{share} for proficiency"] if share else [])]
        total, formulas = modifier(score) + share, []
        for old, new in _bonus_paths(kind, key, ability):
            stored = value_at(self._system, old) or value_at(self._system, new)
            for bonus in (stored, *self._effect_amounts(old, new)):
                if amount := as_number(bonus):
                    total += math.floor(amount)
                    parts.append(f"a bonus of {amount:g}")
                elif amount is None and as_text(bonus):
                    formulas.append(as_text(bonus)[:40])
        left_out = f", without the formula {' and '.join(formulas)}" if formulas else ""
        return worked_out(total, " + ".join(parts) + left_out)

    def _effect_amounts(self, *paths: str) -> list[object]:
        """List the amounts of the active effects on any of these paths."""
        return [amount for path, _, amount in self._changes if path in paths]

    def _proficiency_part(self, kind: str, key: str, ability: str, least: float) -> int | None:
        """Work out what proficiency adds. None means that it applies and is not known."""
        paths = (
            f"{kind}s.{key}.value",
            f"rolls.ability.{kind}.proficiency",
            "rolls.ability.check.proficiency",
        )
        given = (*(value_at(self._system, path) for path in paths), *self._effect_amounts(*paths))
        halves = 2 * max(least, *(as_number(value) or 0 for value in given))
        rounded_up = (
            halves < 2 and self._plays_2014 and ability in _PHYSICAL and self._has("remarkableAthlete")
        )
        if rounded_up or self._has("jackOfAllTrades"):
            halves = max(halves, 1)
        if not isinstance(bonus := self.proficiency.value, int):
            return None if halves else 0
        return (math.ceil if rounded_up else math.floor)(bonus * halves / 2)

    def _has(self, feature: str) -> bool:
        path = f"flags.dnd5e.{feature}"
        return bool(value_at(self._document, path) or self._effect_amounts(path))
