"""Encounters for tests, written as a GM would type them."""

import re
from textwrap import dedent

from core.commands.grammar import parse_command
from core.play.engine import apply
from core.storage.reading import read_encounter
from core.views.report import gm_json
from tests.own_games import OWN_GAMES, carrying


def scene(text, seed=1):
    """A scene of one of the tests' own games is given its copy of that."""
    named = re.search(r'^ruleset: "?([\w-]+)', text := dedent(text), re.MULTILINE)
    game = carrying(named[1]) if named and named[1] in OWN_GAMES else ""
    return read_encounter(f"seed: {seed}\n{game}{text}")


def play(encounter, *commands):
    for command in commands:
        encounter = apply(encounter, parse_command(encounter, command)).encounter
    return encounter


def shown(encounter, name):
    """One character of the JSON view."""
    return next(who for who in gm_json(encounter)["characters"] if who["name"] == name)


def sit_out(encounter, duration):
    """Wait for all of this time, going on past every stop that is not for the table's dice."""
    encounter, before = play(encounter, f"wait {duration}"), None
    while encounter.wait_until is not None and encounter.clock != before:
        encounter, before = play(encounter, "wait rest"), encounter.clock
    return encounter
