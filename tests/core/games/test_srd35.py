import pytest

from core.model.action import Action
from core.rules.equipment.gear import price
from core.views.offers.offer import offer_of
from tests.rules import cannot, odds, refusal, states, timers, values, worn
from tests.scenes import play, scene, shown

CELL = scene(
    """
    ruleset: srd35
    characters:
      - name: Nim
        tries: no
        states: willing
        hides: thieves-tools
        stats: {str: 22, dex: 14, escape-artist: 16, open-lock: 15, speed: 20}
      - {name: Orla, tries: no, states: willing, stats: {dex: 7}}
      - {name: Gault, role: captor, stats: {use-rope: 3}}
    """
)
ARMS = ("attack", "arm-skills", "melee-damage", "concentration", "casting-time", "task-time")
LEGS = ("speed", "ac", "attack", "leg-skills", "trip")
WEAPONS = {"two-handed", "shield", "bow", "sling"}


def bound(*restraints):
    return play(CELL, *(f"bind Nim {restraint}" for restraint in restraints))


@pytest.mark.parametrize(
    ("pose", "figures", "barred"),
    [
        ("loose", [-3, -3, -1, 15, None, None], {"bow"}),
        ("bar", [-6, -6, -2, 25, 2, 2], WEAPONS),
        ("tight", [-9, -9, -3, 30, 3, 3], {*WEAPONS, "ranged"}),
        ("loose back", [-10, -10, -3, None, None, None], {*WEAPONS, "ranged", "hands", "somatic", "locks"}),
    ],
)
def test_each_wrist_restraint_has_its_penalties(pose, figures, barred):
    cell = bound(f"rope hands {pose}")
    assert (values(cell, "Nim", *ARMS), cannot(cell, "Nim")) == (figures, barred)


@pytest.mark.parametrize(
    ("style", "figures"),
    [("loose", [20, -2, None, -2, -2]), ("bar", [5, -7, -2, -8, -8]), ("tight", [1, -10, -4, -12, -12])],
)
def test_each_ankle_restraint_has_its_penalties(style, figures):
    cell = bound(f"rope feet {style}")
    assert values(cell, "Nim", *LEGS) == figures
    assert cannot(cell, "Nim") == {"run", "charge", "bull-rush", *["walk"] * (style == "tight")}


def test_a_heavy_load_or_no_hands_to_pull_by_stops_all_movement():
    assert values(play(bound("rope feet bar"), "set Nim traits=heavy-load"), "Nim", "speed") == [0]
    assert values(bound("rope feet", "rope hands back"), "Nim", "speed") == [0]


def test_places_add_up_and_of_layers_the_worst_counts():
    cell = bound("rope hands bar", "manacles hands loose", "rope feet")
    assert values(cell, "Nim", "attack", "concentration", "move-silently") == [-10, 25, -3]


def test_only_the_penalties_given_as_up_to_can_be_softened():
    assert values(bound("rope hands penalty=-3"), "Nim", "attack", "melee-damage") == [-3, -1]
    assert values(bound("rope hands bar penalty=-3"), "Nim", "attack") == [-6]


def test_a_monk_is_unhindered_only_while_both_legs_are_free():
    monk = play(bound("rope hands back"), "set Nim traits=monk")
    assert values(monk, "Nim", "unarmed-attack", "unarmed-damage") == [0, 0]
    hobbled = play(monk, "bind Nim rope feet loose")
    assert values(hobbled, "Nim", "unarmed-attack", "unarmed-damage") == [-10, -3]


def test_stocks_and_pillory_hold_still():
    stocks, pillory = bound("iron-stocks"), bound("wooden-pillory")
    assert values(stocks, "Nim", "speed", "ac", "melee-attack") == [0, -7, -2]
    assert states(stocks, "Nim") == {"willing", "flat-footed", "no-dex-bonus"}
    assert values(pillory, "Nim", "speed", "ac-total", "intimidate") == [0, 0, -3]
    assert states(pillory, "Nim") == {"willing", "helpless", "no-dex-bonus"}


def test_the_pilloried_may_still_burst_out_but_the_marked_helpless_may_not():
    assert worn(play(bound("wooden-pillory"), "burst Nim total=27"), "Nim") == []
    assert "helpless" in refusal(play(bound("manacles"), "mark Nim helpless"), "burst Nim")


@pytest.mark.parametrize(
    ("gear", "slip", "burst"),
    [
        ("rope roll=9", 0.75, 0.2),
        ("silk-rope roll=9", 0.65, 0.15),
        ("manacles", 0.35, 0.05),
        ("manacles loose", 0.6, 0.05),
        ("masterwork-manacles", 0.1, 0),
        ("wooden-stocks", 0.35, 0.15),
        ("iron-stocks", 0.35, 0),
        ("iron-pillory", 0.1, 0),
    ],
)
def test_each_restraint_has_its_dcs_and_limb_penalties_do_not_apply(gear, slip, burst):
    assert (odds(bound(gear), "Nim", "slip"), odds(bound(gear), "Nim", "burst")) == (slip, burst)


def test_a_manacled_binder_ties_a_worse_knot():
    cell = play(bound("manacles loose"), "bind Orla rope by=Nim roll=10")
    assert shown(cell, "Orla")["restraints"][0]["dc"] == 10 + 2 - 3 + 10


def test_a_knot_from_a_file_is_the_binders_twenty_even_after_they_are_gone():
    cell = scene(
        """
        ruleset: srd35
        characters:
          - {name: Nim, stats: {escape-artist: 16}, restraints: {gear: silk-rope, at: hands, by: Gault}}
          - {name: Gault, role: captor, stats: {use-rope: 7}}
        """
    )
    assert odds(cell, "Nim", "slip") == odds(play(cell, "remove Gault"), "Nim", "slip").expected == 0.4


def test_a_skill_left_out_is_the_dex_modifier_but_open_lock_is_barred():
    cell = play(CELL, "bind Orla rope dc=10", "bind Orla manacles feet", "give Orla lockpick")
    assert odds(cell, "Orla", "slip") == 0.45
    assert "not trained" in refusal(cell, "pick Orla feet")


@pytest.mark.parametrize(
    ("lock", "chance"), [("simple", 0.8), ("average", 0.55), ("good", 0.3), ("amazing", 0)]
)
def test_a_lock_sets_the_dc_to_pick(lock, chance):
    assert odds(bound(f"manacles feet {lock}"), "Nim", "pick") == chance


def test_picking_takes_the_pickers_penalties_and_time():
    cell = play(bound("manacles hands bar"), "bind Orla manacles")
    other = Action(verb="pick", targets=("orla",), args={"by": "nim"})
    assert offer_of(cell, other).odds == pytest.approx(0.25)
    assert offer_of(play(cell, "set Nim hides=lockpick"), other).odds == pytest.approx(0.15)
    assert timers(play(cell, "pick Orla by=Nim"), "Nim") == {"effort": 12}
    assert odds(bound("manacles hands tight", "manacles feet"), "Nim", "pick", "feet") == 0.1
    assert "cannot reach" in refusal(bound("rope hands loose back", "manacles feet"), "pick Nim feet")


def test_ones_own_stocks_are_awkward_or_out_of_reach():
    assert odds(bound("wooden-stocks"), "Nim", "pick") == 0.3
    assert "out of Nim's reach" in refusal(bound("wooden-stocks reach=no"), "pick Nim")


def test_the_pilloried_can_work_on_nobody_elses_bonds():
    cell = play(bound("wooden-pillory"), "bind Orla manacles")
    assert "cannot act" in refusal(cell, "pick Orla by=Nim")
    assert "cannot act" in refusal(cell, "burst Orla by=Nim")


def test_taking_ten_or_twenty_needs_no_guard_but_a_plain_attempt_goes_on_under_one():
    cell = bound("manacles")
    assert "No taking 10" in refusal(play(cell, "guard Nim"), "slip Nim take=10")
    assert timers(play(cell, "burst Nim take=20"), "Nim") == {"effort": 120}
    assert timers(play(cell, "slip Nim take=20", "guard Nim"), "Nim") == {}
    assert timers(play(cell, "slip Nim", "guard Nim"), "Nim") == {"effort": 60}


def test_a_captive_who_tries_takes_ten_when_that_is_enough():
    cell = play(bound("manacles loose amazing"), "set Nim tries=yes str=10", "wait 1h")
    assert (cell.clock, worn(cell, "Nim")) == (60, [])


@pytest.mark.parametrize(("aid", "free"), [("", False), ("help=Orla", True), ("help=Orla aided=0", False)])
def test_each_helper_who_makes_ten_gives_two(aid, free):
    assert (worn(play(bound("manacles"), f"burst Nim roll=18 {aid}"), "Nim") == []) is free


def test_damage_past_hardness_weakens_at_half_and_destroys_at_none():
    cell = play(bound("manacles"), "strike Nim damage=9", "strike Nim damage=14")
    assert odds(cell, "Nim", "burst") == 0.05
    cell = play(cell, "strike Nim damage=11")
    assert odds(cell, "Nim", "burst") == 0.15
    assert worn(play(cell, "strike Nim damage=15"), "Nim") == []


def test_a_chain_can_be_burst_but_not_slipped():
    cell = play(bound("manacles"), "tether Nim wall")
    assert "no way to slip" in refusal(cell, "slip Nim tether")
    assert "tethered" not in states(play(cell, "burst Nim tether roll=20"), "Nim")


@pytest.mark.parametrize(("size", "gold"), [("small", 95), ("large", 230), ("huge", 1580)])
def test_size_scales_the_price_of_manacles_but_not_of_their_lock(size, gold):
    cell = play(bound("manacles good"), f"set Nim size={size}")
    assert price(cell, cell.characters["nim"], cell.characters["nim"].restraints[0]) == gold


def test_bar_wrists_pick_no_lock_of_their_own_but_can_pick_anothers():
    cell = play(bound("manacles hands bar"), "bind Nim manacles feet", "bind Orla manacles")
    assert "bar between the wrists" in refusal(cell, "pick Nim feet")
    assert worn(play(cell, "pick Orla by=Nim success now"), "Orla") == []


@pytest.mark.parametrize("size", ["fine", "diminutive", "tiny", "gargantuan", "colossal"])
def test_only_specially_made_manacles_fit_the_smallest_and_the_largest(size):
    cell = play(bound("rope feet"), f"set Nim size={size}")
    assert "specially made" in refusal(cell, "bind Nim manacles")


def brawl(ilse="", mott=""):
    cast = f"[{{name: Ilse, {ilse}}}, {{name: Mott, role: captor, {mott}}}]"
    return scene(f"ruleset: srd35\ncharacters: {cast}")


@pytest.mark.parametrize("hold", ["grappled", "pinned"])
def test_the_held_lose_their_dex_bonus(hold):
    assert "no-dex-bonus" in states(brawl(f"states: {hold}"), "Ilse")


@pytest.mark.parametrize(
    ("ilse", "mott", "chance"),
    [
        ("stats: {escape-artist: 1}", "", 229 / 400),  # a tie goes to the higher modifier
        ("stats: {grapple: 1}", "", 229 / 400),
        ("", "", 190 / 400),
        ("", "size: large, stats: {str: 12}", 105 / 400),
    ],
)
def test_the_better_of_two_checks_opposes_the_grapplers(ilse, mott, chance):
    assert odds(brawl(f"states: grappled, {ilse}", mott), "Ilse", "escape") == chance


def test_the_grappled_wriggle_free():
    held = brawl("states: grappled")
    assert "grappled" in states(play(held, "escape Ilse total=14 against=14"), "Ilse")
    assert not states(play(held, "escape Ilse total=15 against=14"), "Ilse")


def test_the_entangled_are_slow_and_clumsy():
    netted = brawl("states: entangled, restraints: {gear: rope, at: feet, style: loose, dc: 16}")
    assert values(netted, "Ilse", "speed", "attack", "dex") == [15, -2, -4]
    assert odds(netted, "Ilse", "slip") == 8 / 20
    assert cannot(brawl("states: entangled"), "Ilse") == {"run", "charge"}
    assert values(play(netted, "mark Ilse blinded"), "Ilse", "speed") == [7]


@pytest.mark.parametrize(("take", "chance"), [(10, 18 / 20), (20, 8 / 20)])
def test_a_binder_can_take_10_or_20(take, chance):
    pair = brawl("states: willing, stats: {escape-artist: 20}", "stats: {use-rope: 3}")
    assert odds(play(pair, f"bind Ilse rope hands take={take}"), "Ilse", "slip") == chance
    assert "Use Rope" in refusal(pair, f"bind Ilse manacles take={take}")


@pytest.mark.parametrize(("stat", "chance"), [("dex", 0.55), ("use-rope", 0.55), ("str", 0.85)])
def test_a_penalty_to_the_dex_score_takes_half_as_much_from_a_check(stat, chance):
    action = Action(verb="check", targets=("nim",), args={"stat": stat, "against": 10})
    assert offer_of(play(CELL, "mark Nim entangled"), action).odds == pytest.approx(chance)
