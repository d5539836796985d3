import pytest

from tests.rules import odds, refusal, states, timers, values, worn
from tests.scenes import play, scene

EDITIONS = ("srd51", "srd52")


def bound(edition, *restraints):
    road = scene(
        f"""
        ruleset: {edition}
        characters:
          - name: Fen
            tries: no
            states: willing
            hides: thieves-tools
            stats: {{str: 15, dex: 17, athletics: 6, acrobatics: 5, sleight-of-hand: 7, thieves-tools: 9}}
          - {{name: Hask, role: captor, stats: {{str: 18, dex: 12, proficiency: 3}}}}
          - {{name: Ivo, role: captor}}
        """
    )
    return play(road, *(f"bind Fen {restraint}" for restraint in restraints))


@pytest.mark.parametrize(
    ("edition", "gear", "chances"),
    [
        ("srd51", "manacles", {"slip": 0.2, "burst": 0.15, "pick": 0.75}),
        ("srd51", "rope dc=12", {"slip": 0.7, "burst": 0.3, "pick": 0}),
        ("srd51", "chain lock=yes", {"slip": 0, "burst": 0.15, "pick": 0.75}),
        ("srd51", "net", {"slip": 0, "burst": 0.65}),
        ("srd52", "manacles", {"slip": 0.4, "burst": 0.1, "pick": 0.9375}),
        ("srd52", "rope", {"slip": 0.55, "burst": 0.35}),
        ("srd52", "chain", {"slip": 0.4, "burst": 0.35, "pick": 0}),
        ("srd52", "net", {"slip": 0, "burst": 0.85}),
    ],
)
def test_each_edition_has_its_own_bonuses_and_dcs(edition, gear, chances):
    assert {verb: odds(bound(edition, gear), "Fen", verb) for verb in chances} == chances


def test_2014_chain_is_slipped_only_against_a_dc_from_the_gm():
    road = bound("srd51", "chain")
    assert "dc=" in refusal(road, "slip Fen")
    assert worn(play(road, "slip Fen dc=13 roll=10"), "Fen") == []


def test_only_2014_picking_needs_proficiency():
    assert "not proficient" in refusal(play(bound("srd51", "manacles"), "set Fen thieves-tools="), "pick Fen")
    assert not worn(play(bound("srd52", "manacles"), "set Fen thieves-tools=", "pick Fen roll=8"), "Fen")


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_net_restrains_until_five_damage_destroys_it(edition):
    road = play(bound(edition, "net"), "strike Fen 4")
    penalties = {"attack-disadvantage", "dex-save-disadvantage", "attacked-with-advantage"}
    assert (states(road, "Fen"), values(road, "Fen", "speed")) == ({"willing", "restrained", *penalties}, [0])
    assert values(play(road, "strike Fen 1"), "Fen", "speed") == [30]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(("size", "gear"), [("tiny", "manacles"), ("large", "manacles"), ("huge", "net")])
def test_gear_fits_only_its_sizes(edition, size, gear):
    assert "wrong size" in refusal(play(bound(edition), f"set Fen size={size}"), f"bind Fen {gear}")


@pytest.mark.parametrize(
    ("edge", "dice"),
    [
        ("help=Ivo", "+5 with advantage against"),
        ("disadvantage", "+5 with disadvantage against"),
        ("advantage help=Ivo disadvantage", "+5 against"),
    ],
)
def test_help_is_advantage_and_the_two_edges_cancel(edge, dice):
    assert dice in play(bound("srd52", "rope"), "set Ivo acrobatics=9", f"slip Fen {edge}").log[-1].detail


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_locked_chain_needs_its_key(edition):
    assert not worn(play(bound(edition, "chain"), "release Fen by=Ivo"), "Fen")
    road = bound(edition, "chain lock=yes")
    assert "Hask has it" in refusal(road, "release Fen by=Ivo")
    assert not worn(play(road, "give Ivo key by=Hask", "release Fen by=Ivo"), "Fen")


def test_retries_are_free_unless_a_house_rule_limits_them():
    road = play(bound("srd52", "rope"), "slip Fen roll=1")
    assert timers(road, "Fen") == {}
    assert "spent" in refusal(
        play(road, "option attempts=2", "slip Fen roll=1", "burst Fen roll=1"), "slip Fen"
    )


@pytest.mark.parametrize(("gear", "least"), [("manacles", 12), ("rope", 9), ("chain", 9)])
def test_2024_gear_goes_on_the_unwilling_by_a_check(gear, least):
    road = play(bound("srd52"), "mark Fen grappled instead=willing")
    assert not worn(play(road, f"bind Fen {gear} roll={least - 1}"), "Fen")
    assert worn(play(road, f"bind Fen {gear} roll={least}"), "Fen")


def test_a_2024_net_is_dodged_by_a_save_that_the_throwers_helpers_do_not_aid():
    road = play(bound("srd52"), "clear Fen willing")
    assert worn(play(road, "bind Fen net roll=8"), "Fen")
    assert not worn(play(road, "bind Fen net roll=9"), "Fen")
    assert "saving throw" in refusal(road, "bind Fen net help=Ivo")
    assert play(road, "bind Fen net").log[-1].detail.startswith("Dex save +3 against DC 12")


def test_2024_manacles_restrain_when_tethered_to_an_object_but_not_to_a_walker():
    assert "restrained" in states(play(bound("srd52", "manacles"), "tether Fen ring"), "Fen")
    assert "restrained" not in states(play(bound("srd52", "manacles"), "tether Fen Hask"), "Fen")


def test_2024_chain_restrains_only_at_the_feet():
    assert "restrained" in states(bound("srd52", "chain feet"), "Fen")
    assert "restrained" not in states(bound("srd52", "chain hands"), "Fen")
