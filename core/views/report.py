"""The view records as JSON and as text, for the terminal."""

from collections.abc import Iterable, Iterator
from typing import Any

from core.model import times
from core.model.encounter import Character, Encounter
from core.model.names import listed, spelled
from core.model.restraints import TETHER, Restraint
from core.rules.checks import percent
from core.rules.condition import effects_on
from core.rules.equipment.gear import details_of, gear_of, has_lock
from core.rules.equipment.tethers import anchor_name
from core.rules.guarding import guards
from core.rules.ruleset import rules_of
from core.views.cells import CellView, cell_view
from core.views.characters import particulars_of, row_of, secrets_text, stats_of, taken_text
from core.views.diagram.body import figure_of
from core.views.diagram.figure import Figure
from core.views.effects import EffectLine, effect_lines
from core.views.log.lines import log_line, log_text, tracked
from core.views.offers import lists as offer_lists
from core.views.offers.offer import Offer
from core.views.public import PublicCharacter, public_view
from core.views.timers import timer_title

Json = dict[str, Any]
_RECENT = 10  # log lines in the text


def _restraint(encounter: Encounter, restraint: Restraint) -> Json:
    gear, binder = gear_of(encounter, restraint), encounter.find(restraint.by)
    holder = encounter.find(restraint.key_holder) if has_lock(encounter, restraint) else None
    facts = {
        "gear": restraint.gear,
        "at": restraint.at,
        "to": anchor_name(encounter, restraint) if restraint.at == TETHER else None,
        "by": binder and binder.name,
        "key": holder and holder.name,
        "damage": restraint.damage or None,
        "jammed": restraint.jammed or None,
        **{key: details_of(encounter, restraint).get(key) for key in gear.details},
    }
    return {key: value for key, value in facts.items() if value is not None}


def _offer(offer: Offer) -> Json:
    return {
        "verb": offer.action.verb,
        "at": None,
        **offer.action.args,
        "title": offer.title,
        "allowed": offer.allowed,
        "reason": offer.reason or None,
        "odds": round(offer.odds or 0.0, 12) if offer.odds is not None or not offer.allowed else None,
        "terms": str(offer.terms),
    }


def _character(encounter: Encounter, who: Character) -> Json:
    effects, stats, targets = effects_on(encounter, who), stats_of(encounter, who), [who.id]
    actions = (
        *offer_lists.escape_offers(encounter, targets),
        *offer_lists.sure_ways(encounter, who, who),
        *offer_lists.own_offers(encounter, targets),
        *(offer_lists.contests(encounter, targets) if who.role != "captor" else ()),
    )
    return {
        "name": who.name,
        "role": who.role,
        "alias": who.alias,
        "hidden": who.hidden,
        "player": who.player,
        "body": who.body,
        "species": who.species,
        "size": who.size,
        "stats": stats,
        "defaulted": [key for key in stats if key not in who.stats],
        "traits": who.traits,
        "spells": who.spells,
        "hides": who.hides,
        "carries": who.carries,
        "knows": [{"what": known.what, "told": known.told} for known in who.knows],
        "confiscated": [{"what": each.what, "kept": each.kept} for each in who.confiscated],
        "cell": encounter.cells[who.cell].name if who.cell else None,
        "loose": encounter.is_loose(who),
        "absent": who.absent,
        "notes": who.notes,
        "helps": who.helps,
        "tries": who.will_try,
        "guards": [guard.name for guard in guards(encounter, who)],
        "restraints": [_restraint(encounter, r) for r in who.restraints if r.at != TETHER],
        "tether": next((_restraint(encounter, tether) for tether in who.worn(TETHER)), None),
        "states": list(effects.states),
        **({"secret-states": list(who.secret_states)} if who.secret_states else {}),
        "cannot": list(effects.cannot),
        "values": effects.values,
        "effects": [line.sentence for line in effect_lines(encounter, who, effects)],
        "timers": [
            {"kind": t.kind, "left": max(t.due - encounter.clock, 0), "title": timer_title(encounter, who, t)}
            for t in who.timers
        ],
        "actions": [_offer(offer) for offer in actions],
        "for-fellows": [
            {"name": encounter.characters[offer.action.targets[0]].name, **_offer(offer)}
            for offer in offer_lists.for_fellows(encounter, who)
        ],
    }


def _cell(view: CellView) -> Json:
    return {"name": view.name, "door": view.door, "open": view.open, "holds": view.holds}


def _cell_text(view: CellView) -> str:
    facts = " · ".join(filter(None, (view.door_name, view.status.lower(), *view.facts)))
    return f"\n{view.name}: {facts}\n  Holds {listed(view.holds, most=12) or 'nobody'}"


def gm_json(encounter: Encounter) -> Json:
    """Return the whole state, as docs/commands.md describes it."""
    lines = (log_line(encounter, entry) for entry in encounter.log)
    return {
        "title": encounter.title,
        "ruleset": encounter.ruleset,
        "clock": encounter.clock,
        "time": times.moment_text(encounter.clock, encounter.starts, seconds=True),
        "scene": tracked(encounter),
        "cells": [_cell(cell_view(encounter, cell)) for cell in encounter.cells.values()],
        "characters": [_character(encounter, who) for who in encounter.characters.values()],
        "prompts": [
            {"text": spelled(encounter, prompt.text), "choices": [label for label, _ in prompt.choices]}
            for prompt in encounter.prompts
        ],
        "log": [
            {"at": line.at, "text": line.text, "detail": line.detail, "secret": line.secret} for line in lines
        ],
    }


def _public_character(who: PublicCharacter) -> Json:
    worn = [{"gear": gear, "at": at} for gear, at in who.restraints]
    return {
        "name": who.name,
        "role": who.role,
        "cell": who.cell or None,
        "stats": {},
        "restraints": [restraint for restraint in worn if restraint["at"] != TETHER],
        "tether": next((restraint for restraint in worn if restraint["at"] == TETHER), None),
        "states": list(who.states),
        "cannot": list(who.cannot),
        "values": who.values,
        "effects": [line.sentence for line in who.effects],
        "timers": [{"kind": timer.kind, "left": timer.left, "title": timer.title} for timer in who.timers],
        "actions": [],
    }


def players_json(encounter: Encounter) -> Json:
    """Return the same shape as `gm_json`, with only what the players may know."""
    view = public_view(encounter)
    return {
        "clock": view.clock,
        "time": times.moment_text(view.clock, view.starts, seconds=True),
        "scene": {},
        "cells": [_cell(cell) for cell in view.cells],
        "characters": [_public_character(who) for who in view.characters],
        "log": [{"at": line.at, "text": line.text} for line in view.log],
    }


def _held_text(figure: Figure, effects: Iterable[EffectLine]) -> Iterator[str]:
    yield from (f"  {mark.label}: {mark.detail}" for mark in figure.marks)
    yield from (f"  - {line.sentence}" for line in effects)


def _character_text(encounter: Encounter, who: Character) -> Iterator[str]:
    effects = effects_on(encounter, who)
    yield f"\n{who.name} ({who.role}): {row_of(encounter, who).status}"
    about = (str(particulars_of(encounter, who)), secrets_text(encounter, who), taken_text(who))
    yield from (f"  {text}" for text in about if text)
    for number, known in enumerate(who.knows, 1):
        yield f"  {number}. {'Has told' if known.told else 'Knows'}: {known.what}"
    yield from _held_text(figure_of(encounter, who, effects), effect_lines(encounter, who, effects))
    attempts = () if who.absent else offer_lists.attempts(encounter, [who.id])
    for offer in (*attempts, *offer_lists.for_fellows(encounter, who)):
        chance = "" if offer.odds is None else f", {percent(offer.odds)}"
        place = f" ({offer.place})" if offer.place else ""
        words = str(offer.terms) if offer.open else offer.reason
        yield f"  > {offer.title}{place}{chance}: {words}"
    for timer in who.timers:
        left = timer.due - encounter.clock
        when = f"in {times.duration_text(left)}" if left > 0 else "roll now"
        yield f"  {timer_title(encounter, who, timer)}, {when}"


def gm_text(encounter: Encounter) -> str:
    """Return the whole state for the terminal, with the last lines of the log."""
    rules, now = rules_of(encounter), times.moment_text(encounter.clock, encounter.starts, seconds=True)
    lines = [f"{encounter.title or 'Untitled'} ({rules.name}), {now}"]
    lines += (_cell_text(cell_view(encounter, cell)) for cell in encounter.cells.values())
    for who in encounter.characters.values():
        lines += _character_text(encounter, who)
    for number, prompt in enumerate(encounter.prompts, 1):
        lines.append(f"\nPrompt {number}: {spelled(encounter, prompt.text)}")
        lines += (f"  {choice}. {label}" for choice, (label, _) in enumerate(prompt.choices, 1))
    return "\n".join((*lines, *(("", log_text(encounter, _RECENT)) if encounter.log else ())))


def players_text(encounter: Encounter) -> str:
    """Return what the players may know, for the terminal."""
    view = public_view(encounter, _RECENT)
    lines = [
        times.moment_text(view.clock, view.starts, seconds=True).capitalize(),
        *map(_cell_text, view.cells),
    ]
    for who in view.characters:
        status = who.status or (f"in {who.cell}" if who.cell else "not held")
        lines += (f"\n{who.name}: {status}", *_held_text(who.figure, who.effects))
        lines += (f"  {timer.title}, in {times.duration_text(timer.left)}" for timer in who.timers)
    return "\n".join((*lines, "", *(f"{line.time}  {line.text}" for line in view.log))).rstrip()
