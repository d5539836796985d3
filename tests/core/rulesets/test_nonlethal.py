import pytest

from core.views.report import gm_json
from tests.rules import last_detail, odds, prompts, refusal, states, timers, values, worn
from tests.scenes import play, scene, shown

ROOF = scene("ruleset: nonlethal\ncharacters: [{name: Sable}]")
CAPTURED = {"bound", "control", "safety", "means", "captured"}


def pressed(*rolls, roof=ROOF):
    return play(roof, *(f"press Sable {intent} roll={roll}" for intent, roll in rolls))


def momentum(roof):
    return gm_json(roof)["scene"]["momentum"]


def answered(roof, topic, choice):
    asked = prompts(roof)
    return play(roof, f"answer {asked[topic].index(choice) + 1} prompt={list(asked).index(topic) + 1}")


@pytest.mark.parametrize(
    ("intent", "gives"),
    [
        ("disable", {"disabled"}),
        ("disarm", {"disarmed"}),
        ("trip", {"off-balance"}),
        ("pin", {"pinned", "control"}),
        ("stun", {"stunned", "control"}),
        *((intent, {"surrendered", "control"}) for intent in ("surrender", "intimidate")),
        *((intent, {"restrained", "control"}) for intent in ("restrain", "grapple", "magic", "protect")),
    ],
)
def test_each_objective_has_its_result(intent, gives):
    assert states(pressed((intent, 9)), "Sable") == gives


@pytest.mark.parametrize(
    ("rolls", "gives", "side", "topic"),
    [
        ((1, 3), set(), "enemies", "Counter"),
        ((4, 5), {"checked"}, "enemies", "Unstable"),
        ((6, 7), {"disarmed", "complication"}, "enemies", "Cost"),
        ((8, 9), {"disarmed"}, "enemies", "Clean success"),
        ((10,), {"disarmed"}, "players", "Advantage"),
    ],
)
def test_each_outcome_has_its_result_momentum_and_prompt(rolls, gives, side, topic):
    for roof in (pressed(("disarm", roll)) for roll in rolls):
        assert (states(roof, "Sable"), momentum(roof)) == (gives, side)
        assert topic in prompts(roof)


def test_a_clean_success_keeps_momentum_only_if_it_ends_the_threat():
    assert momentum(pressed(("surrender", 8))) == momentum(pressed(("pin", 8), ("capture", 8))) == "players"
    assert momentum(pressed(("surrender", 7))) == "enemies"
    assert momentum(play(pressed(("surrender", 7)), "momentum players")) == "players"


def test_momentum_follows_the_result_that_the_storyteller_chooses():
    roof = answered(
        pressed(("trip", 8), roof=play(ROOF, "mark Sable overwhelmed")), "Clean success", "Surrendered"
    )
    assert (states(roof, "Sable"), momentum(roof)) == ({"overwhelmed", "surrendered", "control"}, "players")
    assert momentum(answered(pressed(("pin", 8), ("capture", 8)), "Clean success", "Restrained")) == "enemies"


def test_a_firmer_hold_replaces_a_weaker_and_never_the_reverse():
    assert states(pressed(("pin", 4), ("pin", 8), ("restrain", 8)), "Sable") == {"restrained", "control"}
    assert states(pressed(("restrain", 8), ("pin", 8), ("pin", 4)), "Sable") == {"restrained", "control"}


@pytest.mark.parametrize("again", [("pin", 5), ("disarm", 8)])
def test_a_check_lasts_another_round_when_pressed_again(again):
    assert timers(pressed(again, roof=play(pressed(("pin", 4)), "wait 4s")), "Sable") == {"checked": 6}


def test_trouble_loses_only_a_hold_short_of_bound_and_only_when_seizing():
    assert states(pressed(("stun", 8), ("pin", 8), ("restrain", 2)), "Sable") == {"stunned", "control"}
    assert "pinned" in states(pressed(("pin", 8), ("disarm", 2)), "Sable")
    assert states(pressed(("capture", 10), ("capture", 1)), "Sable") == CAPTURED


def test_a_binding_is_the_bound_hold_until_the_last_is_released():
    roof = play(pressed(("pin", 8)), "bind Sable cuffs", "bind Sable net", "release Sable hands")
    assert states(roof, "Sable") == {"bound", "control"}
    assert states(play(roof, "release Sable"), "Sable") == set()


def test_the_checklist_captures_and_asks_for_the_decision_until_it_is_given():
    roof = play(ROOF, "mark Sable control", "mark Sable safety")
    assert "captured" not in states(roof, "Sable")
    roof = play(roof, "mark Sable means")
    assert {"Cohesion", "Decision"} <= prompts(roof).keys()
    assert "Decision" not in prompts(play(roof, "decide Sable escort"))


def test_an_escape_says_what_it_demands_and_undoes_the_whole_capture():
    roof = play(pressed(("capture", 10)), "bind Sable rope", "decide Sable judge")
    assert "tools" in refusal(roof, "slip Sable")
    assert "tools" in last_detail(play(roof, "slip Sable failure"))
    roof = play(roof, "slip Sable success")
    assert (states(roof, "Sable"), worn(roof, "Sable")) == (set(), [])
    assert "Decision" in prompts(pressed(("capture", 10), roof=roof))


@pytest.mark.parametrize(
    ("made", "press", "capture"),
    [("exits", 0.6, 7 / 12), ("exits,wards", 0.7, 19 / 24), ("exits,wards,allies", 0.7, 19 / 24)],
)
def test_each_preparation_gives_one_up_to_two(made, press, capture):
    roof = play(ROOF, f"prepare Sable {made}")
    assert odds(roof, "Sable", "press") == press
    assert values(roof, "Sable", "capture-odds") == [pytest.approx(capture)]


def test_the_total_is_kept_within_the_die():
    assert states(play(ROOF, "press Sable roll=9 bonus=5"), "Sable") == CAPTURED


@pytest.mark.parametrize(("roll", "wounds"), [(2, True), (5, False), (6, True), (9, False), (10, False)])
def test_a_deadly_weapon_threatens_on_costly_or_trouble_and_other_dangers_always(roll, wounds):
    after = pressed(("stun", roll), roof=play(ROOF, "danger Sable weapon", "danger crowd"))
    (fallout,) = (prompt for prompt in after.prompts if prompt.text.startswith("Fallout"))
    assert ("deadly weapon" in fallout.text, "panic or crowd" in fallout.text) == (wounds, True)
    assert ("A wound" in dict(fallout.choices)) == wounds


def test_dangers_and_chances_are_stated_before_the_roll():
    terms = shown(play(ROOF, "danger terrain"), "Sable")["actions"][0]["terms"]
    assert "Trouble 30%" in terms
    assert "dangerous terrain" in terms


def test_close_holds_prompt_their_risk_and_magic_its_backlash():
    assert "Shared risk" in prompts(pressed(("grapple", 8)))
    assert "Magic" in prompts(pressed(("magic", 2)))


def test_the_unyielding_surrender_in_no_way():
    roof = play(ROOF, "set Sable traits=unyielding", "mark Sable overwhelmed")
    assert "will not surrender" in refusal(roof, "press Sable intimidate")
    assert "Surrendered" not in prompts(pressed(("pin", 9), roof=roof))["Clean success"]


def test_a_custody_need_is_a_ready_made_timer():
    assert timers(play(ROOF, "need Sable air"), "Sable") == {"custom": 600}
