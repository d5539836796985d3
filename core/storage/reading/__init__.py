"""An encounter from its YAML text."""

from collections.abc import Mapping
from typing import Any

from core.model import times
from core.model.encounter import Encounter
from core.model.errors import BadInput, unknown
from core.model.progress import Progress, unwatched
from core.model.words import as_id
from core.rules import rota
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.guarding import with_holders
from core.rules.look_ahead import well_worded
from core.rules.reading import read_gear
from core.rules.ruleset import SHIPPED, carried_ruleset
from core.schema.nodes import Node, ParsedYaml, parse
from core.schema.problems import FileProblems, Problem, problem_at
from core.schema.reader import (
    Converter,
    entries_of,
    field_converters,
    keys,
    listed,
    read_document,
    scalar,
)
from core.storage import folders, games
from core.storage.homebrew import Homebrew
from core.storage.migrations import FILE_FORMAT, migrate_file
from core.storage.reading import cells, characters, play, schedule
from core.storage.reading.context import Context, or_else, whole

_KEYS = tuple(key for key in Encounter.__struct_fields__ if key != "on_watch")
_read_format = whole(1, 10**9)


def read_encounter(text: str, homebrew: Homebrew | None = None, progress: Progress = unwatched) -> Encounter:
    """Read an encounter, with the packs' gear as `homebrew`. Raises `FileProblems` with every mistake."""
    return encounter_of(parse(text, progress), homebrew or {})


def encounter_of(document: ParsedYaml, homebrew: Homebrew) -> Encounter:
    """Return the encounter in a parsed file. Raises `FileProblems` with every mistake."""
    root = document.root
    if root.empty:
        raise problem_at(1, 'The file is empty. It needs at least a ruleset, like "ruleset: legends".')
    if not isinstance(root.value, dict):
        read_document(document, entries_of)
    _bring_up_to_date(root)
    try:
        blank = _blank_encounter(root)
    except FileProblems as error:
        # With no rules to read the rest by, all that can be told is which keys are wrong.
        if not root.get("escapes"):
            read_document(
                document, keys({**dict.fromkeys(_KEYS, _unread), "gaoler": _read_format}), error.found
            )
        raise
    context = Context(root, blank, homebrew.get(blank.ruleset, {}))
    facts = read_document(document, keys(_converters(context)), context.problems)

    facts |= {"ruleset": blank.ruleset, "game": blank.game, "gear": context.frame.gear}
    facts.pop("gaoler", None)
    for key in ("cells", "characters", "departed"):
        facts[key] = {who.id: who for who in facts.get(key, ())}
    encounter = Encounter(**facts)
    encounter = with_holders(
        rota.with_rota(encounter, encounter.watches, encounter.events), context.without_held_by
    )
    return with_timers_in_step(play.without_stale_efforts(encounter))


def _blank_encounter(root: Node) -> Encounter:
    """Return an empty encounter of the file's game: its own copy, a shipped one, or one in the library."""
    game, named = root.get("game"), root.get("ruleset")
    if root.get("escapes") and not named:
        raise problem_at(root.line, f"This is a game, and no encounter. Put it in {folders.games()}.")
    if not (named and isinstance(named.value, str) and named.value):
        raise problem_at((named or root).line, '"ruleset" is missing. Name one, like "ruleset: legends".')
    wanted, line = as_id(named.value), named.line
    if game and not game.empty:
        text = games.carried(game)
        if (own := carried_ruleset(text).id) != wanted:
            raise problem_at(line, f'The game that this file carries is "{own}", so that is its ruleset.')
        return Encounter(ruleset=own, game=text)
    return Encounter(ruleset=wanted) if wanted in SHIPPED else _from_library(wanted, line)


def _from_library(identifier: str, line: int) -> Encounter:
    library = {game.id: game for game in reversed(games.library())}
    if identifier not in library:
        raise problem_at(line, str(unknown("ruleset", identifier, (*SHIPPED, *library))))
    try:
        return games.new_encounter(library[identifier])
    except BadInput as error:
        where = library[identifier].path
        raise FileProblems(Problem(line, f"In {where}, {each}") for each in str(error).splitlines()) from None


def _bring_up_to_date(root: Node) -> None:
    """Migrate a file to the present format. One that names no version was typed, and is taken as it is."""
    marked = root.get("gaoler")
    version = or_else(_read_format, marked, FILE_FORMAT)
    if marked and version > FILE_FORMAT:
        message = (
            f"This file is in format {version}, from a newer Gaoler. This one reads format {FILE_FORMAT}."
        )
        raise problem_at(marked.line, message)
    migrate_file(root, version)


def _unread(_node: Node) -> None:
    """Accept a key whose value is read elsewhere."""


def _converters(context: Context) -> Mapping[str, Converter[Any]]:
    def in_the_past(node: Node) -> int:
        if (moment := context.moment(node)) > context.frame.clock:
            raise BadInput("This cannot be later than the clock.")
        return moment

    return {
        **{key: field_converters(Encounter)[key] for key in _KEYS},
        "gaoler": _read_format,
        "ruleset": _unread,
        "game": _unread,
        "starts": scalar(times.parse_start),
        "look_ahead": scalar(lambda text: well_worded(context.frame, text)),
        "options": context.values(context.rules.options, "option"),
        "gear": listed(read_gear),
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
        "departed": listed(characters.departed),
        "log": listed(play.entry(context)),
    }
