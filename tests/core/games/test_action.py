import pytest

from tests.rules import cannot, last_detail, odds, refusal, states, timers, values, worn
from tests.scenes import play, scene

DOCK = scene(
    """
    ruleset: action
    characters:
      - {name: Lux, tries: no, stats: {body: 7, mind: 9, reflexes: 6, maneuver: 11, move: 8}}
      - {name: Crane, role: captor, stats: {body: 7, melee: 7}}
    """
)
# Two exploding d6 tie once in 7, so one beats the other 3 times in 7.
EVEN, ONE_SHORT = 4 / 7, 3 / 7


def bound(*restraints):
    return play(DOCK, *(f"bind Lux {restraint}" for restraint in restraints))


@pytest.mark.parametrize(
    ("restraint", "gives", "bars"),
    [
        ("straitjacket", {"bound-arms"}, {"hands", "weapons", "locks"}),
        ("handcuffs", {"handcuffed"}, {"large-weapons"}),
        ("handcuffs tight", {"bound-arms"}, {"hands", "weapons"}),
        ("foot-cuffs", {"bound-legs", "prone"}, {"stand"}),
        ("manacles feet loose", {"hobbled"}, {"move-and-act"}),
        ("blindfold", {"blindfolded"}, {"see"}),
        ("blinders", {"blinkered"}, {"scan", "search"}),
        ("gag", {"gagged"}, {"speak"}),
        ("muffle", {"muffled"}, {"hear"}),
        ("contortion body", {"contorted"}, {"stances"}),
    ],
)
def test_each_restraint_is_its_own_handicap(restraint, gives, bars):
    assert (states(bound(restraint), "Lux"), cannot(bound(restraint), "Lux")) == (gives, bars)


def test_what_is_left_rests_on_the_captives_own_traits():
    dock = bound("rope hands", "rope feet", "blindfold")
    assert values(dock, "Lux", "unarmed-damage", "move", "awareness") == [7, 1, 9]


def test_a_hogtie_falls_back_to_whichever_limbs_are_not_yet_tight():
    assert worn(bound("rope feet", "rope body"), "Lux") == ["rope@feet", "rope@hands"]
    assert states(bound("handcuffs", "rope body"), "Lux") == {"bound-arms"}


def test_a_hogtie_ends_when_either_limb_comes_free():
    dock = bound("rope hands", "rope feet", "rope body")
    assert {"act", "defend"} < cannot(dock, "Lux")
    assert worn(play(dock, "slip Lux feet roll=1"), "Lux") == ["rope@hands"]


def test_a_file_may_give_a_lone_hogtie_and_a_contortion_with_no_place():
    dock = scene(
        "ruleset: action\ncharacters: {name: Lux, restraints: [{gear: rope, at: body}, {gear: contortion}]}"
    )
    assert (worn(dock, "Lux"), states(dock, "Lux")) == (
        ["contortion@neck", "rope@body"],
        {"bound-arms", "contorted"},
    )


def test_equals_are_both_stuck_until_both_cooperate():
    dock = play(DOCK, "tether Lux Crane", "mark Lux cooperating")
    assert "immobilized" in states(dock, "Lux") & states(dock, "Crane")
    dock = play(dock, "mark Crane cooperating")
    assert cannot(dock, "Lux") == cannot(dock, "Crane") == set()


def test_a_greater_body_drags_the_captive_and_moves_freely():
    dock = play(DOCK, "set Crane body=8", "tether Lux Crane")
    assert (states(dock, "Lux"), cannot(dock, "Crane")) == ({"tethered", "dragged"}, set())


def test_a_leash_stands_alone_and_is_slipped_or_cut_as_rope():
    dock = play(bound("rope"), "tether Lux bollard", "release Lux hands")
    assert states(dock, "Lux") == {"tethered", "immobilized"}
    for command in ("slip Lux tether roll=1", "strike Lux tether 12"):
        assert states(play(dock, command), "Lux") == set()


@pytest.mark.parametrize(
    ("restraint", "difficulty"),
    [
        ("rope", 7),
        ("rope by=nobody", 5),
        ("handcuffs", 7),
        ("handcuffs by=nobody", 6),
        ("manacles", 9),
        ("straitjacket", 12),
        ("foot-cuffs", 12),
        ("custom", 15),
        ("custom dc=10", 10),
        ("custom dc=2", 7),
    ],
)
def test_meeting_the_difficulty_frees_and_it_is_never_under_the_binders_melee(restraint, difficulty):
    assert worn(play(bound(restraint), f"slip Lux roll={difficulty - 7}"), "Lux")
    assert not worn(play(bound(restraint), f"slip Lux roll={difficulty - 6}"), "Lux")


def test_a_knot_is_as_good_after_its_binder_is_gone():
    assert odds(play(bound("rope"), "remove Crane"), "Lux", "slip") == ONE_SHORT


def test_an_escape_artist_uses_maneuver():
    assert odds(play(bound("custom dc=11"), "set Lux traits=escape-artist"), "Lux", "slip") == EVEN


def test_a_gag_is_slipped_only_on_purpose():
    dock = play(bound("gag"), "set Lux tries=yes", "wait 1h")
    assert "Someone has to take" in refusal(dock, "slip Lux")
    assert worn(play(dock, "slip Lux mouth roll=1"), "Lux") == []


def test_blows_under_the_figure_do_not_add_up():
    dock = play(bound("manacles"), "strike Lux 14", "strike Lux 14")
    assert worn(dock, "Lux")
    assert not worn(play(dock, "strike Lux 15"), "Lux")
    assert worn(play(dock, "option hits=2", "strike Lux 99"), "Lux")


def test_a_big_weapon_states_its_penalty():
    assert "penalty of −4" in last_detail(play(bound("rope"), "strike Lux 3 large weapon-add=4"))


def test_the_assumed_times_can_be_changed():
    dock = play(bound("rope"), "option round=10s retry-wait=1 min", "slip Lux roll=-3", "wait 2 rounds")
    assert timers(dock, "Lux") == {"retry": 40}


def quay(*cast):
    return scene(f"ruleset: action\ncharacters: [{', '.join(f'{{{who}}}' for who in cast)}]")


@pytest.mark.parametrize(
    "bond", ["gear: straitjacket", "gear: straitjacket, style: loose", "gear: rope, at: hands"]
)
def test_bound_arms_use_no_knife(bond):
    pair = quay(
        f"name: Ada, hides: knife, restraints: {{{bond}}}", "name: Ben, restraints: {gear: rope, at: feet}"
    )
    assert "weapons" in refusal(pair, "release Ben by=Ada")


def test_cuffed_hands_use_a_knife():
    ada = "name: Ada, hides: knife, restraints: {gear: handcuffs, at: hands}"
    assert (
        worn(play(quay(ada, "name: Ben, restraints: {gear: rope, at: feet}"), "release Ben by=Ada"), "Ben")
        == []
    )


def test_arms_in_a_straitjacket_turn_no_key():
    ada = quay("name: Ada, hides: key, restraints: [{gear: straitjacket}, {gear: foot-cuffs}]")
    assert "lock" in refusal(ada, "release Ada feet by=Ada")


@pytest.mark.parametrize(
    "hindrance", ["mark Ox unconscious", "mark Ox dead", "mark Ox pinned", "tether Ox post", "set Ox move=0"]
)
def test_nobody_is_dragged_by_one_who_cannot_move(hindrance):
    pair = play(quay("name: Ada", "name: Ox, stats: {body: 9}"), "tether Ada to=Ox")
    assert "dragged" in states(pair, "Ada")
    assert states(play(pair, hindrance), "Ada") & {"dragged", "immobilized"} == {"immobilized"}


def test_nobody_drags_one_who_is_tied_to_a_post():
    pair = play(quay("name: Ada", "name: Ox, stats: {body: 9}"), "tether Ox to=Ada", "tether Ada post")
    assert "immobilized" in states(pair, "Ox")
