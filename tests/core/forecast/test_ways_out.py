"""Each separate route that a captive has, and what they all hang on."""

import pytest

from core.forecast.explanation.records import Need, shared_need
from core.forecast.explanation.ways_out import ways_out
from tests.scenes import play, scene

PICKS = "hides: thieves-tools, stats: {sleight-of-hand: 7}"


def jail(*inmates, game="srd52", jailer=True):
    cast = [f"{{cell: Pit, name: {inmate}}}" for inmate in inmates]
    cast += ["{name: Voss, role: captor}", "{name: Dob, role: captor}"] if jailer else []
    return scene(f"ruleset: {game}\ncells: [{{name: Pit, door: iron-door}}]\ncharacters: [{', '.join(cast)}]")


def routes(ways):
    return [[(step.by, step.does) for step in way.steps] for way in ways]


def test_a_bare_cell_has_no_way_out():
    assert ways_out(jail("Bo", jailer=False), "bo").ways == ()


def test_all_hangs_on_a_fellows_hidden_tool():
    encounter = jail("Bo", f"Aria, {PICKS}", jailer=False)
    [way] = ways_out(encounter, "bo").ways
    assert [(step.by, step.does, step.odds) for step in way.steps] == [("aria", "Pick", pytest.approx(0.65))]
    assert shared_need((way,)) == Need("aria", "thieves-tools")
    assert not ways_out(play(encounter, "search Aria"), "bo").ways


def test_nothing_is_said_to_hang_on_one_of_two_who_could_do_it():
    idlers = (f"Idler {number}, hides: knife, stats: {{wis: 20}}" for number in range(7))
    found = ways_out(jail("Bo", f"Aria, {PICKS}", *idlers, "Ox, stats: {athletics: 8}", jailer=False), "bo")
    assert routes(found.ways) == [[("aria", "Pick")], [("ox", "Burst")]]
    assert shared_need(found.ways) is None


def test_a_theft_of_the_keys_is_one_route_however_many_carry_them():
    found = ways_out(jail("Bo"), "bo")
    assert routes(found.ways) == [[("", "Steal the keys"), ("", "Unlock")]]
    assert not found.unbidden


def test_a_confiscated_tool_is_a_way_out_for_the_gm_to_allow():
    taken = "confiscated: {what: Thieves' tools, kept: the chest}"
    [way] = ways_out(jail(f"Aria, {taken}", jailer=False), "aria").ways
    fetch, pick = way.steps
    assert (fetch.source, fetch.odds, fetch.commanded, pick.does) == ("the chest", None, True, "Pick")


def test_a_gagged_caster_first_gets_the_gag_off_and_can_knock_for_a_fellow():
    encounter = jail("Cael, traits: caster, restraints: {gear: gag}", "Bo", jailer=False)
    own = ways_out(encounter, "cael").ways
    assert [(way.steps[0].thing, way.commanded) for way in own] == [("gag", True)] * 2
    assert "Misty Step" in own[0].steps[-1].does
    [way] = ways_out(encounter, "bo").ways
    assert (way.steps[-1].by, way.steps[-1].thing, "Knock" in way.steps[-1].does) == (
        "cael",
        "iron door",
        True,
    )


def test_aid_opens_a_door_that_nobody_could_burst_alone():
    alone = jail("Ox, stats: {str: 24}", game="srd35", jailer=False)
    assert not ways_out(alone, "ox").ways
    [way] = ways_out(play(alone, "add Bo", "confine Bo cell=Pit"), "ox").ways
    assert (way.steps[0].aides, way.steps[0].loud) == (("bo",), True)


def test_one_who_is_out_cold_has_no_way_until_that_passes():
    encounter = jail(f"Aria, {PICKS}", jailer=False)
    found = ways_out(play(encounter, "mark Aria unconscious"), "aria")
    assert (found.ways, found.states) == ((), ("unconscious",))
    assert ways_out(play(encounter, "mark Aria unconscious for=1h"), "aria").ways


def test_a_fellows_roll_has_the_aid_that_it_would_have_in_the_forecast():
    encounter = play(jail("Bo", "Ox, stats: {str: 20}", game="srd51", jailer=False), "cell Pit burst=22")
    [alone] = ways_out(play(encounter, "mark Bo gone"), "ox").ways
    [step] = ways_out(encounter, "bo").ways[0].steps
    assert (step.by, step.aides) == ("ox", ("bo",))
    assert step.odds == pytest.approx(1 - (1 - alone.steps[0].odds) ** 2)


def test_a_fellows_own_door_is_told_by_its_cell():
    encounter = play(jail("Bo", f"Aria, {PICKS}", jailer=False), "cell Loft", "confine Aria cell=Loft")
    steps = ways_out(encounter, "bo").ways[0].steps
    assert [(step.cell, step.whose) for step in steps] == [("loft", ""), ("", "")]
