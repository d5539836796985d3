"""A key that a verb accepts makes a difference to what it does."""

from itertools import product

import pytest
from msgspec.structs import replace

from core.model.action import Action
from core.model.errors import GaolerError
from core.play.engine import apply
from core.rules.equipment.gear import is_door
from core.rules.ruleset import SHIPPED, ruleset
from core.views.offers.offer import offer_of
from tests.rules import refusal
from tests.scenes import play, scene

VALUES = {
    "character": ["mott", "bo", "vex", "shade"],
    "characters": [("bo",), ("tam",), ("pia",)],
    "cell": ["pit", ""],
    "list": [("a ring",), ("a hat",)],
    "flag": [True],
    "number": [2, 5],
    "time": ["06:00"],
    "duration": [60, 600],
    "text": ["a post", "Pit"],
}
COMPANIONS = (
    "state",
    "damage",
    "for",
    "stat",
    "result",
    "help",
    "large",
    "label",
    "gear",
    "by",
    "points",
    "tied",
)
ALWAYS_MET = ("force", "now")  # where nothing objects, or nothing takes time, these have what they ask for


def values_of(field):
    if field.kind == "flag" and field.default:
        return [field.default != "true"]
    if field.kind == "integer":
        return [max(field.least, 0), max(field.least, 2), min(field.most, 6), min(field.most, 19)]
    return (
        [(word,) for word in field.choices]
        if field.kind == "choices"
        else VALUES.get(field.kind, [*field.choices])
    )


def after(encounter, action):
    try:
        done = apply(encounter, action).encounter
    except GaolerError:
        return None
    return done, action.verb == "check" and offer_of(encounter, action).asks_dice


def scenes(game):
    """Vex free, held, and in each restraint: alone, before a sentry, and with a player's dice."""
    rules = ruleset(game)
    items = ", ".join(rules.items)
    text = f"""
        ruleset: {game}
        cells: [{{name: Pit}}]
        characters:
          - {{name: Vex, cell: Pit, tries: no, knows: [x, y], carries: a ring, hides: [{items}]}}
          - {{name: Bo, cell: Pit, tries: no}}
          - {{name: Pia, player: yes}}
          - {{name: Mott, role: captor}}
          - {{name: Tam, role: captor}}
          - {{name: Shade, role: captor, hidden: yes}}
        """
    for start in (scene(text), scene(text + "watches: {who: Tam, reach: sight}")):
        bound = [
            play(start, f"wear Vex {gear.id} force") for gear in rules.gear.values() if not is_door(gear)
        ]
        for each in (start, play(start, "mark Vex pinned 1 min"), *bound):
            yield from (each, play(each, "set Vex player=yes", "timer Vex 1h"))


def uses(encounter, verb):
    """The verb with what it needs, then with each of the keys that others may turn on."""
    fields = [field for field in verb.fields_in(encounter) if values_of(field)]
    needed = [field for field in fields if field.required]
    companions = [{}, *({f.id: value} for f in fields if f.id in COMPANIONS for value in values_of(f))]
    now = {"now": True} if any(field.id == "now" for field in fields) else {}
    if any(field.id == "quietly" for field in fields):
        companions += [{"quietly": True, **companion} for companion in companions]
    for values, companion in product(product(*map(values_of, needed)), companions):
        args = {field.id: value for field, value in zip(needed, values, strict=True)} | companion
        targets = ("vex",) if verb.takes in ("characters", "anyone") else ()
        yield Action(verb=verb.id, targets=targets, args=args | now | {"force": True})


def is_heeded(encounters, verb, field):
    """Whether the key changes or selects an outcome somewhere, or else is nowhere accepted."""
    accepted = False
    for encounter in encounters:
        for use in uses(encounter, verb):
            others = {key: value for key, value in use.args.items() if key != field.id}
            given = [
                after(encounter, replace(use, args=others | {field.id: each})) for each in values_of(field)
            ]
            if any(given):
                accepted, without = True, after(encounter, replace(use, args=others))
                if any(outcome != without for outcome in given):
                    return True
    return not accepted


@pytest.mark.parametrize("game", SHIPPED)
def test_every_key_of_every_verb_is_heeded_or_refused(game):
    encounters = list(scenes(game))
    ignored = [
        (verb.id, field.key)
        for verb in ruleset(game).verbs.values()
        for field in verb.fields_in(encounters[0])
        if verb.group != "internal" and field.id not in ALWAYS_MET and not is_heeded(encounters, verb, field)
    ]
    assert set(ignored) <= {("run", "quietly")}  # with no contest, a sentry sees a run however it is made


@pytest.mark.parametrize(
    ("game", "command", "word"),
    [
        ("srd51", "mark Vex paralyzed by=Mott", "by"),
        ("srd51", "mark Vex label=Feverish by=Mott", "by"),
        ("srd51", "bind Vex gag roll=3", "roll"),
        ("srd51", "bind Vex gag advantage", "advantage"),
        ("srd51", "bind Vex rope feet to=post", "tether"),
        ("srd51", "burst Vex stealth=12", "stealth"),
        ("srd51", "release Vex quietly", "captor"),
        ("srd51", "give Vex knife for=Vex", "for"),
        ("srd51", "cell Pit remove door=iron-door", "door"),
        ("srd51", "check Vex dex save help=Mott", "help"),
        ("srd35", "slip Vex aided=1", "aided"),
        ("action", "bind Vex gag bonus=2", "bonus"),
        ("action", "strike Vex 3 weapon-add=2", "weapon-add"),
        ("legends", "mark Vex caught public=yes", "only"),
    ],
)
def test_a_key_that_means_nothing_here_is_refused_by_name(game, command, word):
    held = scene(
        f"""
        ruleset: {game}
        cells: [{{name: Pit}}]
        characters: [{{name: Vex, restraints: {{gear: rope, at: hands}}}}, {{name: Mott, role: captor}}]
        """
    )
    assert word in refusal(held, command)
