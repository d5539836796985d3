"""Encounters for tests, written as a GM would type them."""

from textwrap import dedent

from core.commands.grammar import parse_command
from core.play.engine import apply
from core.storage.reading import read_encounter
from core.views.report import gm_json


def scene(text, seed=1):
    return read_encounter(f"seed: {seed}\n{dedent(text)}")


def play(encounter, *commands):
    for command in commands:
        encounter = apply(encounter, parse_command(encounter, command)).encounter
    return encounter


def shown(encounter, name):
    """One character of the JSON view."""
    return next(who for who in gm_json(encounter)["characters"] if who["name"] == name)
