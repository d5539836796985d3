"""An encounter from its YAML text."""

from collections.abc import Mapping
from typing import Any

from core.model import times
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.restraints import Gear
from core.rules import rota
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.guarding import with_holders
from core.rules.look_ahead import well_worded
from core.rules.ruleset import ruleset, ruleset_ids
from core.schema.nodes import Node, ParsedYaml, parse
from core.schema.problems import problem_at
from core.schema.reader import (
    Converter,
    choice,
    field_converters,
    keys,
    listed,
    read_document,
    record,
    scalar,
)
from core.storage.homebrew import Homebrew
from core.storage.migrations import FILE_FORMAT, migrate_file
from core.storage.reading import cells, characters, play, schedule
from core.storage.reading.context import Context, or_else, whole

_KEYS = tuple(key for key in Encounter.__struct_fields__ if key != "on_watch")
_read_format = whole(1, 10**9)


def read_encounter(text: str, homebrew: Homebrew | None = None) -> Encounter:
    """Read an encounter, with the packs' gear as `homebrew`. Raises `FileProblems` with every mistake."""
    return encounter_of(parse(text), homebrew or {})


def encounter_of(document: ParsedYaml, homebrew: Homebrew) -> Encounter:
    """Return the encounter in a parsed file. Raises `FileProblems` with every mistake."""
    root = document.root
    if root.empty:
        raise problem_at(1, 'The file is empty. It needs at least a ruleset, like "ruleset: legends".')
    _bring_up_to_date(root)
    converters: dict[str, Converter[Any]] = {
        "gaoler": _read_format,
        "ruleset": choice(ruleset_ids(), "ruleset"),
    }
    if not (named := or_else(converters["ruleset"], root.get("ruleset"), "")):
        # With no rules to read the rest by, all that can be told is which keys are wrong.
        read_document(document, keys({**dict.fromkeys(_KEYS, _unread), **converters}, "ruleset"))
    context = Context(root, ruleset(named), homebrew.get(named, {}))
    facts = read_document(document, keys({**_converters(context), **converters}, "ruleset"), context.problems)

    facts.pop("gaoler", None)
    facts["gear"] = context.frame.gear
    for key in ("cells", "characters", "departed"):
        facts[key] = {who.id: who for who in facts.get(key, ())}
    encounter = Encounter(**facts)
    encounter = with_holders(
        rota.with_rota(encounter, encounter.watches, encounter.events), context.holder_unsaid
    )
    return with_timers_in_step(play.without_stale_efforts(encounter))


def _bring_up_to_date(root: Node) -> None:
    """A file that names no version was typed, and is read as the newest."""
    marked = root.get("gaoler")
    version = or_else(_read_format, marked, FILE_FORMAT)
    if marked and version > FILE_FORMAT:
        message = (
            f"This file is in format {version}, from a newer Gaoler. This one reads format {FILE_FORMAT}."
        )
        raise problem_at(marked.line, message)
    migrate_file(root, version)


def _unread(_node: Node) -> None:
    pass


def _converters(context: Context) -> Mapping[str, Converter[Any]]:
    def in_the_past(node: Node) -> int:
        if (moment := context.moment(node)) > context.frame.clock:
            raise BadInput("This cannot be later than the clock.")
        return moment

    return {
        **{key: field_converters(Encounter)[key] for key in _KEYS},
        "starts": scalar(times.parse_start),
        "look_ahead": scalar(lambda text: well_worded(context.frame, text)),
        "options": context.values(context.rules.options, "option"),
        "gear": listed(record(Gear)),
        "cells": listed(cells.cell(context)),
        "characters": listed(characters.character(context)),
        "watches": listed(schedule.watch(context)),
        "events": listed(schedule.event(context)),
        "clock": context.moment,
        "first_round": in_the_past,
        "wait_until": context.moment,
        "secret_since": in_the_past,
        "scene": play.recorded(context),
        "prompts": listed(play.prompt(context)),
        "departed": listed(characters.departed()),
        "log": listed(play.entry(context)),
    }
