import pytest

from core.rules.equipment.gear import price
from tests.rules import cannot, last_detail, log, odds, prompts, refusal, states, timers, values, worn
from tests.scenes import play, scene, shown

CAMP = scene(
    """
    ruleset: legends
    characters:
      - {name: Isk, tries: no, states: willing, stats: {dex: 14, str: 4, spd: 5, wgt: 8}}
      - {name: Pell, tries: no, states: willing, stats: {dex: 7}}
      - {name: Rua, role: captor, stats: {dex: 6, str: 6, wgt: 6}}
      - {name: Dov, role: captor}
    """
)
ROPED = ("bind Isk rope hands", "bind Isk rope feet", "bind Isk rope body")
IRONED = ("bind Isk shackles hands", "bind Isk shackles feet", "give Isk lockpick")


@pytest.mark.parametrize("state", ["pinned", "paralyzed", "incapacitated", "stabilized", "unconscious"])
def test_the_defenceless_can_be_bound(state):
    camp = play(CAMP, "clear Isk willing", f"mark Isk {state}", "bind Isk rope")
    assert worn(camp, "Isk") == ["rope@hands"]


def test_the_merely_stunned_cannot_be_bound_but_the_third_degree_is_defenceless():
    assert "defenceless" in refusal(play(CAMP, "clear Isk willing", "mark Isk stunned"), "bind Isk rope")
    assert "see" in cannot(play(CAMP, *ROPED, "clear Isk willing", "bind Isk blindfold"), "Isk")


def test_a_binder_needs_both_hands():
    assert "cannot use hands" in refusal(play(CAMP, "bind Pell rope hands"), "bind Isk rope by=Pell")


def test_each_degree_takes_more_away():
    feet = play(CAMP, "bind Isk rope feet")
    assert (cannot(feet, "Isk"), states(feet, "Isk")) == ({"move"}, {"willing", "knocked-down"})
    assert cannot(play(CAMP, *ROPED[:2]), "Isk") == {"hands", "move"}
    third = play(CAMP, *ROPED)
    assert cannot(third, "Isk") == {"hands", "move", "act", "crawl", "feed", "safe-rest", "locks"}
    assert values(third, "Isk", "degree", "rest-recovery", "rope-feet") == [3, 0.5, 17.4]


def test_layers_at_one_place_count_once():
    assert values(play(CAMP, ROPED[0], IRONED[0]), "Isk", "degree") == [1]


def test_the_body_comes_free_with_either_limb():
    assert worn(play(CAMP, *ROPED, "release Isk hands"), "Isk") == ["rope@feet"]
    assert worn(play(CAMP, *IRONED, "bind Isk link", "release Isk feet"), "Isk") == ["shackles@hands"]


def test_a_link_needs_shackles_on_both_limbs():
    assert "both be in shackles" in refusal(play(CAMP, IRONED[0], ROPED[1]), "bind Isk link")


def test_a_gag_needs_the_hands_lost_which_for_a_beast_is_the_second_degree():
    assert "hands first" in refusal(play(CAMP, ROPED[1]), "bind Isk gag")
    hawk = play(CAMP, "set Isk winged", ROPED[0])
    assert cannot(hawk, "Isk") == set()
    assert "hands first" in refusal(hawk, "bind Isk gag")
    taken = {"hands", "move", "claw", "fly", "speak", "bite"}
    assert cannot(play(hawk, ROPED[1], "bind Isk gag"), "Isk") == taken


def test_a_tether_needs_both_ends_restrained_and_ends_with_either_ones_last_binding():
    assert "must be bound" in refusal(CAMP, "tether Isk post")
    assert "restrained too" in refusal(play(CAMP, ROPED[0]), "tether Isk Pell")
    pair = play(CAMP, "bind captives rope hands", "tether Isk Pell")
    assert "leave" in cannot(pair, "Isk") & cannot(pair, "Pell")
    for command in ("release Isk hands", "release Pell hands", "untether Pell"):
        freed = play(pair, command)
        assert "tethered" not in states(freed, "Isk") | states(freed, "Pell")


def test_hurried_tying_adds_up_margins_and_carries_none_over():
    camp = play(CAMP, "tie Isk roll=2", "tie Isk roll=6", "tie Isk total=9")
    assert values(camp, "Isk", "tying") == [4]
    camp = play(camp, "tie Isk points=30")
    assert (worn(camp, "Isk"), values(camp, "Isk", "tying")) == (["rope@hands"], [None])


@pytest.mark.parametrize(("degree", "chance"), [(1, 14 / 20), (2, 91 / 400), (3, 364 / 8000)])
def test_a_slip_throws_a_d20_for_each_degree(degree, chance):
    assert odds(play(CAMP, *ROPED[:degree]), "Isk", "slip") == chance


def test_a_slip_counts_shackles_in_the_degree_but_sheds_only_rope():
    camp = play(CAMP, IRONED[0], ROPED[1], "bind Isk gag")
    assert odds(camp, "Isk", "slip", "feet") == 91 / 400
    assert worn(play(camp, "slip Isk roll=14", "wait 1 min"), "Isk") == ["gag@mouth", "shackles@hands"]


def test_by_house_rule_a_slip_sheds_one_degree_and_the_body_first():
    camp = play(CAMP, *ROPED, "option escape-frees=one", "slip Isk roll=9", "wait 1 min")
    assert worn(camp, "Isk") == ["rope@feet", "rope@hands"]


@pytest.mark.parametrize(("roll", "unseen"), [(4, True), (5, False)])
def test_a_slip_is_concealed_by_ten(roll, unseen):
    camp = play(CAMP, ROPED[0], f"slip Isk roll={roll}", "wait 1 min")
    assert (worn(camp, "Isk"), "concealed" in states(camp, "Isk")) == ([], unseen)


def test_the_twelve_hours_bar_only_slipping_and_end_with_any_drop_in_degree():
    camp = play(CAMP, ROPED[0], *IRONED[1:], "slip Isk roll=15", "wait 2h")
    assert timers(camp, "Isk") == {"retry": 10 * 3600 + 60}
    assert "must wait" in refusal(camp, "slip Isk")
    assert timers(play(camp, "bind Isk gag", "release Isk mouth"), "Isk")
    assert timers(play(camp, "pick Isk roll=14"), "Isk") == {}


def test_picking_needs_a_pick_and_less_than_the_third_degree():
    assert "no lockpick" in refusal(play(CAMP, *IRONED, "search Isk"), "pick Isk")
    linked = play(CAMP, *IRONED, "bind Isk link")
    assert "3rd degree" in refusal(linked, "pick Isk")
    helped = play(linked, "give Pell lockpick", "pick Isk by=Pell roll=7")
    assert worn(helped, "Isk") == ["shackles@feet"]


def test_a_miss_jams_only_that_set_and_then_only_damage_will_do():
    camp = play(CAMP, *IRONED, "pick Isk roll=15")
    assert "jammed" in refusal(camp, "release Isk")
    camp = play(camp, "pick Isk roll=1", "strike Isk damage=40")
    assert shown(camp, "Isk")["restraints"][0].items() >= {"at": "hands", "damage": 40}.items()
    assert worn(play(camp, "strike Isk result=success"), "Isk") == []


def test_keyless_shackles_answer_to_their_applier_alone():
    camp = play(CAMP, "bind Isk keyless-shackles by=Dov", "give Isk lockpick")
    assert "no keyhole" in refusal(camp, "pick Isk")
    assert "Only Dov" in refusal(camp, "release Isk by=Rua")
    assert "unconscious" in refusal(play(camp, "mark Dov unconscious"), "release Isk by=Dov")
    assert "Only damage" in refusal(play(camp, "remove Dov"), "release Isk by=Rua")
    assert worn(play(camp, "release Isk by=Dov"), "Isk") == []


@pytest.mark.parametrize(
    ("sheet", "gear", "fits"),
    [
        ("species=Therbolgite", "shackles", False),
        ("species=Therbolgite", "keyless-shackles fit=therbolgite", True),
        ("species=human", "shackles fit=therbolgite", False),
        ("species=Therbolgite", "arcane-manacles", False),
        ("species=Ssen traits=disparate", "arcane-manacles", False),
        ("species=Ssen traits=disparate", "arcane-manacles fit=ssen", True),
        ("species=Ssen traits=disparate", "shackles", True),
    ],
)
def test_shackles_fit_only_those_they_are_made_for(sheet, gear, fits):
    camp = play(CAMP, f"set Isk {sheet}")
    assert worn(play(camp, f"bind Isk {gear}"), "Isk") if fits else "fit" in refusal(camp, f"bind Isk {gear}")


@pytest.mark.parametrize(
    ("gear", "coins"),
    [("shackles", 10), ("shackles coral", 30), ("shackles quartz", 60), ("shackles adamant", 120)],
)
def test_a_material_changes_the_price(gear, coins):
    camp = play(CAMP, f"bind Isk {gear}")
    assert price(camp, camp.characters["isk"], camp.characters["isk"].restraints[0]) == coins


def test_only_arcane_manacles_stop_all_arcana_and_not_for_an_aterr():
    mage = play(CAMP, "set Isk traits=arcanist")
    assert cannot(play(mage, ROPED[0]), "Isk") == {"hands", "hand-arcana"}
    assert cannot(play(mage, "bind Isk arcane-manacles"), "Isk") == {"hands", "hand-arcana", "arcana"}
    aterr = play(mage, "set Isk species=Aterr", "bind Isk arcane-manacles")
    assert cannot(aterr, "Isk") == {"hands", "hand-arcana"}
    assert "Aterr" in last_detail(aterr)


@pytest.mark.parametrize(
    ("strength", "hindrance", "chance"),
    [(12, 0, 5 / 6), (6, 1, 5 / 8), (4, 2, 5 / 10), (3, 3, 5 / 12), (2, 5, 0)],
)
def test_hindrance_counts_the_multiples_that_the_captor_strictly_exceeds(strength, hindrance, chance):
    camp = play(CAMP, ROPED[0], f"set Isk str={strength}")
    assert (values(camp, "Isk", "hindrance"), odds(camp, "Isk", "resist")) == ([hindrance], chance)


def test_resisting_tires_even_when_hopeless_and_holds_for_a_round():
    assert "hands alone" in refusal(play(CAMP, *ROPED[:2]), "resist Isk")
    hopeless = play(CAMP, ROPED[0], "set Isk str=1", "resist Isk roll=1")
    assert (values(hopeless, "Isk", "fatigue"), timers(hopeless, "Isk")) == ([8], {})
    strong = play(CAMP, ROPED[0], "set Isk spd=11", "resist Isk roll=1")
    assert timers(strong, "Isk") == {"holding": 5}
    assert "Rua must follow or let go" in log(strong)[-1]


def test_a_sedative_leaves_a_penalty_that_is_asked_for_and_then_counted():
    camp = play(CAMP, ROPED[0], "dose Isk sedative", "wait 904s")
    assert timers(camp, "Isk") == {"unconscious": 1}
    camp = play(camp, "wait 1s")
    assert odds(camp, "Isk", "slip") == 14 / 20
    assert prompts(camp)
    assert odds(play(camp, "answer 3"), "Isk", "slip") == 11 / 20


def test_a_paralytic_needs_its_time_and_an_open_mouth():
    assert "for=" in refusal(CAMP, "dose Isk paralytic")
    assert "gagged" in refusal(play(CAMP, ROPED[0], "bind Isk gag"), "dose Isk sedative")
    assert timers(play(CAMP, "dose Isk paralytic 4 rounds", "wait 1 round"), "Isk") == {"paralyzed": 20}


def test_the_non_organic_are_stunned_by_the_forcing_and_nothing_more():
    camp = play(CAMP, "set Isk traits=non-organic", "dose Isk sedative")
    assert timers(camp, "Isk") == {"stunned": 5}
    assert states(play(camp, "wait 1 min"), "Isk") == {"willing"}


@pytest.mark.parametrize(("roll", "bitten"), [(10, False), (11, True)])
def test_a_dose_missed_by_five_is_wasted_and_earns_a_bite(roll, bitten):
    camp = play(CAMP, "mark Isk pinned instead=willing", "set Isk traits=bite", f"dose Isk roll={roll}")
    assert ("bites the arm of Rua" in log(camp)[-1], states(camp, "Isk")) == (bitten, {"pinned"})


def test_persuasion_and_injury_come_with_advice():
    camp = play(CAMP, "clear Isk willing", "set Isk will=3", "persuade Isk success")
    assert "willing" in states(camp, "Isk")
    assert "WILL 2" in last_detail(camp)
    assert "cruelty" in " ".join(shown(play(CAMP, "mark Isk incapacitated"), "Isk")["effects"])


@pytest.mark.parametrize(
    ("option", "verb", "chance"),
    [
        ("reading=under", "slip", 78 / 400),
        ("reading=highest", "slip", 0.7 * 0.7),
        ("lockpick-die=100", "pick", 0.14),
    ],
)
def test_an_assumption_can_be_changed_and_is_marked(option, verb, chance):
    camp, at = play(CAMP, ROPED[0], *IRONED[1:], f"option {option}"), "feet" if verb == "pick" else "hands"
    assert odds(camp, "Isk", verb, at) == chance
    assert all("assumed" in action["terms"] for action in shown(camp, "Isk")["actions"] if action["terms"])


def test_points_of_tying_stay_at_their_place():
    both = play(CAMP, "tie Isk hands points=11", "tie Isk feet points=12")
    assert (worn(both, "Isk"), values(both, "Isk", "tying")) == ([], [12])
    hands = play(both, "tie Isk hands points=9")
    assert (worn(hands, "Isk"), values(hands, "Isk", "tying")) == (["rope@hands"], [12])
    assert worn(play(both, "tie Isk points=8"), "Isk") == ["rope@feet"]
    assert values(play(hands, "bind Isk shackles feet"), "Isk", "tying") == [None]


def test_points_saved_with_no_place_are_for_the_next_bare_one():
    saved = scene(
        "gaoler: 1\nruleset: legends\ncharacters: {name: Isk, states: willing, tallies: {tying: 15}}"
    )
    assert worn(play(saved, "tie Isk points=5"), "Isk") == ["rope@hands"]


def test_that_one_slip_sheds_all_the_rope_is_marked_assumed():
    slip = shown(play(CAMP, *ROPED), "Isk")["actions"][0]
    assert "sheds all the rope (assumed)" in slip["terms"]


@pytest.mark.parametrize("body", ["winged", "quadruped", "serpentine"])
def test_a_beast_at_the_first_degree_unties_a_fellow(body):
    hands = "restraints: {gear: rope, at: hands}"
    pair = scene(
        f"ruleset: legends\ncharacters: [{{name: Ada, body: {body}, {hands}}}, {{name: Ben, {hands}}}]"
    )
    assert worn(play(pair, "release Ben by=Ada"), "Ben") == []
    assert "hands" in refusal(play(pair, "wear Ada rope feet"), "release Ben by=Ada")


def test_the_pinned_cannot_resist_being_led():
    assert "pinned" in refusal(play(CAMP, ROPED[0], "mark Isk pinned"), "resist Isk roll=1")


def test_hurried_tying_counts_its_rounds():
    tied = play(CAMP, *["tie Isk points=0"] * 2, *["tie Isk points=5"] * 4)
    assert worn(tied, "Isk") == ["rope@hands"] and "30 s" in last_detail(tied)
    assert "round 1," in last_detail(play(tied, "tie Isk points=5"))
