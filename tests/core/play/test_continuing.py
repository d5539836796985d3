"""A scene on any day, and carrying the cast on into the next."""

import pytest

from core.model.errors import BadInput, Refusal
from core.model.times import DAY, HOUR
from core.play.continuing import continued, partings
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.report import gm_json, players_json
from tests.rules import refusal, states, timers, worn
from tests.scenes import play, scene, shown, sit_out

FORTNIGHT = scene(
    """
    ruleset: srd52
    starts: day 15 20:00
    characters: [{name: Vex, tries: no}, {name: Mara, role: captor}]
    watches: {who: Mara, from: "22:00", to: day 16 02:00}
    events: {when: day 17 06:00, note: Dawn}
    """
)
GAOL = play(
    scene(
        """
        ruleset: srd35
        starts: day 3 20:00
        options: {untie-time: 5 min}
        gear: {id: vine, name: Vine, kind: rope, places: [hands], targets: {slip: 19}}
        cells: [{name: Pit, door: iron-door, key: Mott}, {name: Oubliette, door: iron-door}]
        characters:
          - name: Vex
            tries: no
            cell: Pit
            guard: Mott
            notes: Worth a ransom
            knows: [The postern, The ford]
            carries: [a ring]
            restraints: [{gear: manacles, at: feet, by: Mott}, {gear: vine, at: hands, by: Mott}]
            tether: Odo
          - {name: Odo, tries: no, cell: Pit, restraints: {gear: manacles, at: hands, key: Tam}}
          - {name: Mott, role: captor}
          - {name: Tam, role: captor}
        events: {when: 9h, note: Gruel}
        """
    ),
    "tell Vex ford",
    "mark Vex label=Feverish for=3h",
    "wait 1h",
)


def carried(*names, keep_cells=True):
    return continued(GAOL, names, title="Next week", starts=GAOL.starts + GAOL.clock, keep_cells=keep_cells)


def test_every_typed_time_counts_days_from_the_same_day_1():
    assert (FORTNIGHT.watches[0].start, FORTNIGHT.watches[0].length) == (2 * HOUR, 4 * HOUR)
    assert gm_json(play(FORTNIGHT, "wait 3 days"))["time"] == "day 17 06:00:00"
    later = sit_out(FORTNIGHT, "until day 20 12:00")
    assert gm_json(later)["time"] == players_json(later)["time"] == "day 20 12:00:00"
    assert read_encounter(write_encounter(later)) == later
    with pytest.raises(BadInput, match="starts, on day 15 at 20:00"):
        play(FORTNIGHT, "wait until day 2 06:00")


@pytest.mark.parametrize(
    ("typed", "starts"), [("day 2 06:00", DAY + 6 * HOUR), ("06:00", 14 * DAY + 6 * HOUR)]
)
def test_a_new_start_keeps_the_day_unless_it_names_one(typed, starts):
    assert play(FORTNIGHT, f"scene starts={typed}").starts == starts


@pytest.mark.parametrize("typed", ["day 0 06:00", "day 999999 06:00", "day 3", "soon"])
def test_a_start_that_is_no_moment_is_refused(typed):
    with pytest.raises(BadInput):
        scene(f"ruleset: srd52\nstarts: {typed}")


def test_the_whole_cast_goes_on_as_it_was():
    scene = carried(*GAOL.characters)
    assert gm_json(scene)["characters"] == gm_json(GAOL)["characters"]
    assert (gm_json(scene)["time"], scene.clock, timers(scene, "Vex")) == (
        "day 3 21:00:00",
        0,
        {"mark:Feverish": 2 * HOUR},
    )
    assert (scene.options, scene.gear, list(scene.cells)) == (GAOL.options, GAOL.gear, ["pit"])
    assert not (scene.log or scene.events)
    assert read_encounter(write_encounter(scene)) == scene


def test_a_key_stays_with_whoever_is_left_behind():
    scene = carried("vex", "tam")
    assert "key" in refusal(scene, "release Vex feet by=Tam") and scene.cells["pit"].door.key_lost
    assert worn(play(carried("odo", "tam", keep_cells=False), "release Odo by=Tam"), "Odo") == []
    assert read_encounter(write_encounter(scene)) == scene


def test_guards_and_tethers_end_with_those_left_behind_and_knots_hold_as_before():
    vex = shown(carried("vex"), "Vex")
    assert (vex["guards"], vex["tether"]) == ([], None)
    assert [each["odds"] for each in vex["actions"]][:1] == [
        each["odds"] for each in shown(GAOL, "Vex")["actions"]
    ][:1]
    assert list(partings(GAOL, ["vex"], keep_cells=True)) == [
        "Odo is untied from Vex.",
        "Mott keeps the keys for Vex and Pit, and no longer guards Vex.",
    ]


def test_a_hold_ends_with_its_holder_and_work_on_a_door_with_the_cell():
    jail = play(GAOL, "option burst-time=10 min", "burst Odo door force", "mark Vex pinned by=Mott")
    assert jail.characters["odo"].effort
    scene = continued(jail, ["vex", "odo"], title="", starts=0, keep_cells=False)
    assert "pinned" not in states(scene, "Vex") and not (scene.cells or timers(scene, "Odo"))


def test_a_key_holder_who_was_renamed_still_has_the_key():
    renamed = play(GAOL, "set Mott name=The warden")
    scene = continued(renamed, list(renamed.characters), title="", starts=0, keep_cells=True)
    assert play(scene, "release Odo door by=The warden").cells["pit"].open


def test_a_scene_needs_someone_in_it():
    with pytest.raises(Refusal):
        carried()
