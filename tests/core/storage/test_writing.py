"""Round trips of generated encounters, and the look of a saved file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from core.model.action import Action
from core.model.breaches import Breach
from core.model.cells import Cell
from core.model.encounter import (
    BODIES,
    ROLES,
    SIZES,
    Belonging,
    Character,
    Encounter,
    Entry,
    Event,
    Prompt,
    Streak,
    Watch,
)
from core.model.names import folded
from core.model.restraints import DOOR, PLACES, TETHER, Restraint, usual_id
from core.model.timers import Delay, Pause, Reminder, RetryWait, StateTimer
from core.model.times import DAY
from core.model.words import new_id
from core.rules import rota
from core.rules.equipment.gear import is_door, make_restraint
from core.rules.equipment.gear_timers import with_timers_in_step
from core.rules.guarding import with_holders
from core.rules.ruleset import SHIPPED, ruleset
from core.schema.nodes import parse
from core.storage.comments import collect, labels_in
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter

AWKWARD = ("No", "007", "null", "~", "nobody", "none", "22:00", "a: b", "x #y", "<<", "*", "{x}", "<b>", "😀")
TEXT = st.sampled_from(AWKWARD) | st.text(max_size=8) | st.text(" \n\t#-:a\u2028\x85", max_size=6)
NAMES = TEXT.map(lambda text: " ".join(text.split())).filter(bool)
SECONDS = st.integers(0, 400 * DAY)
COUNTS = st.dictionaries(st.sampled_from(("slip", "A_b", "x y")), st.integers(0, 99), max_size=2)
FACTS = st.dictionaries(st.sampled_from(("kit", "A_b")), st.lists(TEXT, max_size=2).map(tuple), max_size=2)


def some(items, most=2):
    return st.lists(items, max_size=most).map(tuple)


def among(choices):
    return (
        st.lists(st.sampled_from(list(choices)), max_size=2, unique=True).map(tuple)
        if choices
        else st.just(())
    )


def values(fields, ids=()):
    def value(field):
        return {
            "text": TEXT.filter(bool),
            "integer": st.integers(field.least, field.most),
            "number": st.floats(field.least, field.most),
            "flag": st.booleans(),
            "duration": st.integers(0, 365 * DAY),
            "time": st.sampled_from(("00:00", "22:30", "day 15 20:00")),
            "choice": st.sampled_from(list(field.choices) or [""]),
            "choices": among(field.choices),
            "cell": st.just(""),
            "list": some(NAMES),
            "character": st.sampled_from(("", *ids)),
            "characters": among(ids),
        }[field.kind]

    chosen = among(range(len(fields))).map(lambda indexes: [fields[index] for index in indexes])
    return chosen.flatmap(lambda few: st.fixed_dictionaries({field.id: value(field) for field in few}))


@st.composite
def restraints(draw, rules, others):
    worn = [gear for gear in rules.gear.values() if not is_door(gear)]
    gear, at = draw(st.sampled_from(worn)), draw(st.sampled_from(PLACES))
    anchor = draw(st.sampled_from((None, *others))) if at == TETHER else None
    key = draw(st.sampled_from((None, *others)))
    return Restraint(
        gear=gear.id,
        at=at,
        by=draw(st.sampled_from((None, *others))),
        details=draw(values([rules.details[key] for key in gear.details])),
        key=key,
        key_lost=key is None and draw(st.booleans()),
        damage=draw(st.integers(0, 9)),
        jammed=draw(st.booleans()),
        anchor=anchor,
        to=draw(TEXT) if at == TETHER and not anchor else "",
    )


@st.composite
def actions(draw, frame, ids):
    verb = draw(
        st.sampled_from([verb for verb in ruleset(frame.ruleset).verbs.values() if verb.id != "mark"])
    )
    return Action(verb=verb.id, targets=draw(among(ids)), args=draw(values(verb.fields_in(frame), ids)))


def breaches(bonds):
    return st.builds(
        Breach, bond=bonds, known_to=st.sampled_from(("nobody", "players", "all")), concealed=st.booleans()
    )


def characters(frame, identifier, name, others):
    rules = ruleset(frame.ruleset)
    span = {"began": st.integers(0, frame.clock), "due": SECONDS.map(lambda left: frame.clock + left)}
    action = st.none() | actions(frame, (*others, *frame.departed))
    timers = (
        st.builds(RetryWait, **span)
        | st.builds(Pause, **span)
        | st.builds(Reminder, **span, label=TEXT)
        | st.builds(Delay, **span, label=TEXT, action=action)
        | st.builds(
            StateTimer,
            **span,
            state=st.sampled_from(list(rules.states)),
            label=TEXT,
            action=action,
            secret=st.booleans(),
        )
    )
    runs = st.builds(Streak, chance=st.floats(0, 1), left=st.integers(0, 10**30), logged=SECONDS)
    return st.builds(
        Character,
        **dict.fromkeys(("alias", "species", "notes"), TEXT),
        **dict.fromkeys(("hidden", "player", "runs", "helps"), st.booleans()),
        restraints=some(restraints(rules, others)),
        breaches=some(breaches(restraints(rules, others))),
        used=among(rules.items),
        got_past=among(others),
        **dict.fromkeys(("tallies", "draws"), COUNTS),
        id=st.just(identifier),
        name=st.just(name),
        role=st.sampled_from(ROLES),
        body=st.sampled_from(BODIES),
        size=st.sampled_from(SIZES),
        stats=values(rules.tables.stats),
        traits=among(rules.traits),
        states=among(rules.markable),
        hides=among(rules.items),
        guard=st.sampled_from((None, *others)),
        rolls=st.sampled_from((None, "app", "table")),
        tries=st.sampled_from((None, True, False, "always")) | SECONDS,
        timers=some(timers),
        facts=FACTS,
        excused=among(others),
        streak=st.none() | runs,
        carries=some(NAMES),
        confiscated=some(st.builds(Belonging, what=NAMES, kept=TEXT)),
        cell=st.sampled_from((None, *frame.cells)),
        pace=st.sampled_from((None, "dawn")) | st.integers(0, DAY),
        held_by=st.sampled_from((None, *others)),
    ).map(with_ids)


def with_ids(who):
    """The usual ids, and then others, as when an inner layer has come off."""
    found = []
    for restraint in (*who.restraints, *who.came_off):
        found.append(
            replace(restraint, id=f"odd-{len(found)}" if restraint.jammed else usual_id(restraint, found))
        )
    off = (
        replace(each, bond=bond)
        for each, bond in zip(who.breaches, found[len(who.restraints) :], strict=True)
    )
    return replace(who, restraints=tuple(found[: len(who.restraints)]), breaches=tuple(off))


@st.composite
def cells(draw, rules, ids):
    gear = draw(st.sampled_from([gear for gear in rules.gear.values() if is_door(gear)]))
    door = Restraint(
        id="pit",
        gear=gear.id,
        at=DOOR,
        details=make_restraint(gear, DOOR, {}).details,
        key=draw(st.sampled_from((None, *ids))),
        damage=draw(st.integers(0, 9)),
        jammed=draw(st.booleans()),
    )
    figures = draw(st.dictionaries(st.sampled_from(("pick", "burst")), st.integers(0, 99)))
    flags = {key: draw(st.booleans()) for key in ("open", "broken")}
    flags["breach"] = draw(st.sampled_from((None, Breach(), Breach(known_to="players"))))
    return Cell(id="pit", name=f"Cell called {draw(NAMES)}", door=door, figures=figures, **flags)


@st.composite
def watches(draw, ids, cells):
    length = draw(st.none() | st.integers(1, 2 * DAY))
    every = draw(st.sampled_from((0, max(length, 60), 2 * DAY))) if length else 0
    who, reach = draw(st.sampled_from(ids)), draw(st.sampled_from(("arm", "sight")))
    wards = {"over": draw(among(ids)), "cells": draw(among(cells)), "bonus": draw(st.integers(-9, 9))}
    return Watch(who=who, start=draw(SECONDS), length=length, every=every, reach=reach, **wards)


@st.composite
def encounters(draw):
    rules, clock = ruleset(draw(st.sampled_from(SHIPPED))), draw(SECONDS)
    gone = {new_id(name): Character(id=new_id(name), name=name) for name in draw(some(NAMES))}
    names = {}
    for name in draw(st.lists(NAMES, min_size=1, max_size=3, unique_by=folded)):
        first_name = draw(st.just(name) | NAMES)  # a renamed character keeps the first id
        names[new_id(first_name, {*names, *gone})] = name
    ids = tuple(names)
    built = {cell.id: cell for cell in draw(some(cells(rules, ids), most=1))}
    frame = Encounter(ruleset=rules.id, clock=clock, departed=gone, cells=built)
    choices = some(st.tuples(TEXT, actions(frame, (*ids, *gone))))
    flags = dict.fromkeys(("secret", "ruling"), st.booleans())
    encounter = replace(
        frame,
        title=draw(TEXT),
        starts=draw(st.integers(0, DAY - 1)),
        options=draw(values(rules.tables.options)),
        characters={
            key: rules.admitted(draw(characters(frame, key, name, [other for other in ids if other != key])))
            for key, name in names.items()
        },
        seed=draw(st.integers(0, 10**9)),
        begun=draw(st.booleans()),
        first_round=draw(st.integers(0, clock)),
        wait_until=draw(st.none() | SECONDS),
        secret_since=draw(st.none() | st.integers(0, clock)),
        scene=draw(FACTS),
        prompts=draw(some(st.builds(Prompt, who=st.sampled_from(ids), text=TEXT, choices=choices))),
        log=draw(
            some(st.builds(Entry, at=SECONDS, text=TEXT, detail=TEXT, count=st.integers(1, 9), **flags))
        ),
    )
    commands = some(st.sampled_from(("leave Vex", 'note "a, b: #c"')))
    events = st.builds(Event, when=SECONDS, every=st.sampled_from((0, 90, DAY)), note=TEXT, do=commands)
    encounter = rota.with_rota(encounter, draw(some(watches(ids, built))), draw(some(events)))
    return with_timers_in_step(with_holders(encounter, ()))


@settings(max_examples=120)
@given(encounters())
def test_any_encounter_survives_a_save_and_load(encounter):
    loaded = read_encounter(write_encounter(encounter))
    assert loaded == encounter
    assert list(loaded.characters) == list(encounter.characters)


@settings(max_examples=40)
@given(encounters())
def test_a_comment_above_every_key_changes_nothing_and_is_kept(encounter):
    text = write_encounter(encounter)
    lines = text.split("\n")
    starts = {node.line for node in parse(text).root.value.values()}
    text = "\n".join(f"# typed\n{line}" if number in starts else line for number, line in enumerate(lines, 1))
    saved = write_encounter(encounter, collect(text, parse(text), labels_in(encounter)))
    assert saved == text and read_encounter(saved) == encounter


SAVED = """\
gaoler: 4
title: Night at the ford
ruleset: legends
starts: '22:00'
characters:
- name: Lady Vey
  id: vex
  stats: {dex: 12}
  guard: Mara
  restraints:
  - {gear: rope, at: hands, by: Mara}
  tether: post
  notes: |-
    Knows where
    the ledger is.
  timers:
  - {kind: retry, began: 1 min, due: 12 h 1 min}
- name: Mara
  role: captor
watches:
- {who: Mara, from: '22:00', to: '02:00', every: day, over: [Lady Vey]}
events:
- {when: '03:00', note: Riders, do: [leave Lady Vey]}
seed: 7
clock: 1 h 30 min
log:
- {at: 1 min, text: '{vex} fails to slip the rope.', secret: true}
"""


def test_a_save_has_names_times_as_text_no_defaults_and_a_small_record_a_line():
    assert write_encounter(read_encounter(SAVED)) == SAVED


@pytest.mark.parametrize("name", ["Post", "none"])
def test_an_object_stays_an_object_when_someone_takes_its_name(name):
    encounter = read_encounter(SAVED.replace("tether: post", f"tether: {{object: {name}}}"))
    cast = {**encounter.characters, "mara": replace(encounter.characters["mara"], name=name)}
    renamed = replace(encounter, characters=cast)
    assert read_encounter(write_encounter(renamed)) == renamed
