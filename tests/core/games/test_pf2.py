"""PF2 Remaster, which is one file."""

import pytest
from msgspec.structs import replace

import resources
from core.commands.grammar import parse_command
from core.forecast.forecaster import Forecaster
from core.model.times import DAY, HOUR
from core.play.edits import SetGear
from core.play.engine import apply
from core.rules.condition import effects_on
from core.rules.equipment.gear import catalog
from core.views.homebrew import with_targets
from core.views.offers.offer import offer_of
from core.views.paper.handouts import players_sheet
from core.views.paper.sheets import blank_sheet
from tests.rules import odds, refusal, worn
from tests.scenes import play, scene


def vex(stats, bonds="[]", more="", cell=""):
    return scene(f"""
        ruleset: pf2
        cells: [{cell and f"{{name: North, {cell}}}"}]
        characters:
          - {{name: Vex, runs: false, stats: {stats}, restraints: {bonds}, cell: {cell and "North"}, {more}}}
          - {{name: Odo, tries: false, stats: {{athletics: 4, thievery: 8}}}}
    """)


def roped(bonus, dc):
    return vex(f"{{acrobatics: {bonus}, athletics: -20}}", f"{{gear: rope, at: hands, dc: {dc}}}")


def free(encounter, horizon=HOUR):
    return Forecaster().forecast(encounter, horizon).outlooks[0].free


@pytest.mark.parametrize(
    ("bonus", "dc", "chance"), [(5, 17, 4401 / 8000), (2, 27, 1 / 20), (2, 31, 1 / 20), (2, 32, 0)]
)
def test_left_alone_they_make_one_turn_of_escapes_a_day(bonus, dc, chance):
    assert free(roped(bonus, dc)) == pytest.approx(chance)
    assert free(roped(bonus, dc), DAY - HOUR) == pytest.approx(1 - (1 - chance) ** 2)


def test_each_escape_in_a_turn_is_harder_and_a_critical_failure_is_the_last():
    once = play(roped(5, 17), "set Vex tries=no", "slip Vex roll=8")
    twice = play(once, "slip Vex roll=10")
    assert [odds(each, "Vex", "slip") for each in (roped(5, 17), once, twice)] == [0.45, 0.2, 0.05]
    assert "this turn" in refusal(play(twice, "slip Vex roll=19"), "slip Vex")
    assert "this turn" in refusal(play(roped(5, 17), "slip Vex roll=2"), "slip Vex")
    assert odds(play(twice, "wait 1 round"), "Vex", "slip") == 0.45


@pytest.mark.parametrize(
    ("lock", "tool", "chance"),
    [
        ("poor", "thieves-tools", 61 / 72),
        ("simple", "thieves-tools", 271 / 1331),
        ("simple", "lockpick", 113 / 1331),
    ],
)
def test_a_lock_is_picked_until_the_picks_break(lock, tool, chance):
    stats = "{thievery: 7, athletics: -20, acrobatics: -20, unarmed: -20}"
    locked = vex(stats, f"{{gear: manacles, at: feet, lock: {lock}}}", f"hides: {tool}")
    assert free(locked) == pytest.approx(chance, abs=1e-6)


def test_manacles_on_the_hands_waste_a_fifth_of_the_picks_and_the_restrained_or_untrained_make_none():
    cuffed = vex("{thievery: 7}", "{gear: manacles, at: hands}", "hides: thieves-tools")
    assert odds(cuffed, "Vex", "pick") == 0.3 * 0.8
    assert "restrained" in refusal(play(cuffed, "mark Vex restrained"), "pick Vex")
    assert "not trained" in refusal(play(cuffed, "set Vex thievery="), "pick Vex")


def test_forcing_a_door_can_jam_it_once_and_leaves_it_whole_on_a_critical_success():
    shut = vex("{athletics: 12}", more="tries: false", cell="door: strong-door")
    jammed = play(shut, *("burst Vex at=door roll=2", "wait 1 round") * 2)
    assert [odds(each, "Vex", "burst") for each in (shut, jammed)] == [0.15, 0.05]
    assert [play(shut, f"burst Vex at=door roll={n}").cells["north"].broken for n in (19, 20)] == [
        True,
        False,
    ]


def test_rope_is_as_hard_as_its_binder_and_hand_and_foot_restrains():
    tied = play(vex("{}"), "bind Vex rope hands by=Odo", "bind Vex rope feet by=Odo")
    assert odds(tied, "Vex", "slip") == odds(play(tied, "remove Odo"), "Vex", "slip") == 0.15
    assert {"restrained", "off-guard"} <= effects_on(tied, tied.characters["vex"]).states.keys()


def test_no_bond_slows_anyone_below_five_feet():
    slowed = vex("{}", "[{gear: manacles, at: feet}, {gear: net}]")
    assert effects_on(slowed, slowed.characters["vex"]).value("speed") == 5


def test_a_helper_rolls_to_aid():
    tied = roped(5, 17)
    aided = offer_of(tied, parse_command(tied, "slip Vex help=Odo"))
    assert aided.odds == pytest.approx(0.45 + 0.05 * (2 * 0.05 + 0.45 - 0.05))
    assert worn(play(tied, "slip Vex help=Odo roll=13"), "Vex") == []


def test_its_notice_goes_with_printed_sheets_and_stays_apart_from_open_game_content():
    assert "TX 9-307-067" in blank_sheet(roped(0, 10), "", "").licence
    assert "pf2" not in resources.text("licences/ogl-1.0a.txt")


def test_a_figure_that_is_changed_in_a_copy_of_manacles_holds_whatever_the_lock():
    bare = vex("{}")
    manacles = catalog(bare)["manacles"]
    loose = replace(with_targets(manacles, {**manacles.targets, "slip": 11}), id="loose")
    assert odds(play(apply(bare, SetGear(gear=loose)).encounter, "bind Vex loose feet"), "Vex", "slip") == 0.5


SHED = """
ruleset: pf2
cells: [{name: Shed, door: wooden-door}]
characters:
  - name: Vex
    player: yes
    cell: Shed
    hides: thieves-tools
    stats: {thievery: 9}
    restraints: {gear: manacles, at: hands, lock: poor}
  - {name: Odo, player: yes, cell: Shed, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
  - {name: Mara, role: captor}
"""


def test_nobody_is_caught_with_tools_that_they_have_lost():
    lost = play(scene(SHED), "pick Vex at=hands roll=20", "pick Vex at=door roll=1", "guard Vex by=Mara")
    assert "caught" in lost.prompts[0].text and "tools" not in lost.prompts[0].text


def test_cards_use_the_books_names_and_give_a_plain_reason():
    vex, odo = players_sheet(scene(SHED)).personal
    assert {"Escape the manacles", "Force open the wooden door"} <= {each.title for each in vex.options}
    assert any("flat check" in each.terms for each in vex.options)
    assert "lose the tool" not in repr(vex)  # whose chance would tell the DC
    assert any("(rope on hands)" in each.barred for each in odo.options)
