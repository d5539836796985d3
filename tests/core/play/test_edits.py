import pytest

from core.model.encounter import Watch
from core.model.errors import Refusal
from core.play.edits import AddCharacters, SetRota
from core.play.engine import apply
from tests.rules import odds, refusal, timers, worn
from tests.scenes import play, scene, shown

ROAD = play(
    scene(
        """
        ruleset: legends
        characters:
          - {name: Tam, tries: no, states: willing}
          - {name: Una, tries: no, states: willing}
          - {name: Hild, role: captor}
        """
    ),
    *("bind captives rope", "bind Tam shackles feet", "bind Una keyless-shackles feet", "tether Tam Una"),
    *("slip Tam roll=40", "wait 2h", "slip Una roll=8", "wait 20s"),
)


def pasted(source, only=(), cast="[]"):
    there = play(scene(f"ruleset: {source.ruleset}\ncharacters: {cast}"), "wait 10s")
    return apply(there, AddCharacters(source=source, only=only)).encounter


def test_the_pasted_keep_their_bonds_and_the_time_left_on_their_timers():
    town = pasted(ROAD)
    assert [shown(town, name) for name in ("Tam", "Una")] == [shown(ROAD, name) for name in ("Tam", "Una")]
    assert (timers(town, "Tam"), timers(town, "Una")) == ({"retry": 36040}, {"effort": 40})


def test_a_clashing_name_is_numbered_and_its_effort_stays_its_own():
    town = play(
        pasted(ROAD, cast="[{name: Una, tries: no, restraints: {gear: rope, at: hands}}]"), "wait 1 min"
    )
    assert (worn(town, "Una"), worn(town, "Una 2")) == (["rope@hands"], ["keyless-shackles@feet"])


def test_someone_left_behind_is_whoever_has_that_name_and_otherwise_gone():
    town = pasted(ROAD, ("tam",), "[{name: Ivo, role: captor}, {name: HILD, role: captor}]")
    assert (shown(town, "Tam")["restraints"][1]["key"], shown(town, "Tam")["tether"]) == ("HILD", None)


def test_keyless_shackles_pasted_without_their_applier_open_for_nobody():
    assert "Only damage" in refusal(pasted(ROAD, ("una",), "[{name: Ivo, role: captor}]"), "release Una")


def test_a_knot_pasted_without_its_binder_is_as_good_as_before():
    pier = scene("ruleset: action\ncharacters: [{name: Lux}, {name: Crane, role: captor, stats: {melee: 6}}]")
    assert odds(pasted(play(pier, "bind Lux rope"), ("lux",)), "Lux", "slip") == 3 / 7


def test_characters_of_another_game_are_refused():
    with pytest.raises(Refusal, match="for Legends, not Action"):
        apply(scene("ruleset: action"), AddCharacters(source=ROAD))


def test_a_new_rota_takes_effect_at_once():
    road = apply(ROAD, SetRota(watches=(Watch(who="hild", start=0),), events=())).encounter
    assert (shown(road, "Una")["guards"], timers(road, "Una")) == (["Hild"], {})
