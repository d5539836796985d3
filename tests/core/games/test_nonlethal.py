from pathlib import Path

import pytest

from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.offers.places import place_offers
from core.views.report import gm_json, players_text
from tests.rules import last_detail, odds, prompts, refusal, states, timers, values, worn
from tests.scenes import play, scene, shown

ROOF = scene("ruleset: nonlethal\ncharacters: [{name: Sable}, {name: Thug}]")
GANG = scene(
    """
    ruleset: nonlethal
    characters: [{name: Sable, traits: [leader]}, {name: Thug}, {name: Imre, role: captor}]
    """
)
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
    assert states(roof, "Sable") == {"bound", "control", "means"}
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


def titles(roof):
    return [timer["title"] for timer in shown(roof, "Sable")["timers"]]


@pytest.mark.parametrize(
    "need", ["guard", "care", "food", "air", "legitimacy", "treatment", "containment", "wards"]
)
def test_the_time_of_a_need_is_an_assumed_option(need):
    roof = play(ROOF, f"option need-{need}=3min", f"need Sable {need}")
    title = "Review the guard" if need == "guard" else f"Needs {need}"
    assert (timers(roof, "Sable"), titles(roof)) == ({"custom": 180}, [f"Sable: {title}"])
    roof = play(roof, f"need Sable {need} for=1h")
    assert (timers(roof, "Sable"), titles(roof)) == ({"custom": 3600}, [f"Sable: {title}"])


@pytest.mark.parametrize("state", ["unconscious", "paralyzed", "incapacitated", "willing"])
def test_the_helpless_and_the_willing_are_under_control(state):
    roof = play(ROOF, f"mark Sable {state}")
    assert states(roof, "Sable") == {state, "control"}
    assert "captured" in states(pressed(("capture", 8), roof=roof), "Sable")


def test_gear_that_knocks_someone_out_gives_control():
    roof = scene(
        """
        ruleset: nonlethal
        gear: [{id: rag, name: Rag, places: [mouth], effects: [{grant: [unconscious]}]}]
        characters: [{name: Sable, restraints: [{gear: rag}]}]
        """
    )
    assert "control" in states(roof, "Sable")


def test_one_who_cannot_act_makes_no_counter():
    assert prompts(pressed(("capture", 1), roof=play(ROOF, "mark Sable unconscious"))) == {}


TRUSSED = play(pressed(("capture", 10)), "bind Sable cuffs hands", "bind Sable rope hands", "bind Sable net")


@pytest.mark.parametrize(
    ("which", "left"),
    [
        ("", ["cuffs@hands", "net@body"]),
        ("at=body", ["cuffs@hands", "rope@hands"]),
        ("gear=cuffs", ["net@body", "rope@hands"]),
    ],
)
def test_a_slip_takes_one_thing_off_and_leaves_them_captured(which, left):
    roof = play(TRUSSED, f"slip Sable {which} success")
    assert (worn(roof, "Sable"), states(roof, "Sable")) == (left, CAPTURED)


def test_the_last_slip_ends_the_capture_and_a_house_rule_makes_it_the_first():
    roof = play(TRUSSED, "slip Sable success", "slip Sable success", "slip Sable success")
    assert (worn(roof, "Sable"), states(roof, "Sable"), prompts(roof)) == ([], set(), {})
    assert worn(play(TRUSSED, "option slip-frees=all", "slip Sable success"), "Sable") == []
    assert "no restraint at the feet" in refusal(TRUSSED, "slip Sable feet success")


def test_a_slipped_gag_ends_no_hold_and_a_broken_hold_takes_off_no_gag():
    roof = play(pressed(("pin", 8)), "bind Sable gag")
    assert "pinned" in states(play(roof, "slip Sable mouth success"), "Sable")
    roof = play(roof, "slip Sable success")
    assert (worn(roof, "Sable"), states(roof, "Sable")) == (["gag@mouth"], set())


def test_each_layer_is_offered_to_be_slipped():
    offered = [o.title for o in place_offers(TRUSSED, ["sable"], "hands").worn if o.action.verb == "slip"]
    assert offered == ["Break free: rope", "Break free: cuffs"]


@pytest.mark.parametrize(
    ("intent", "roll", "state", "option", "seconds"),
    [
        ("stun", 8, "stunned", "stun", 12),
        ("disable", 8, "disabled", "disabled", 6),
        ("trip", 8, "off-balance", "off-balance", 6),
        ("pin", 4, "checked", "checked", 6),
    ],
)
def test_a_passing_state_lasts_an_assumed_number_of_rounds(intent, roll, state, option, seconds):
    roof = pressed((intent, roll))
    assert timers(roof, "Sable") == timers(play(ROOF, f"mark Sable {state}"), "Sable") == {state: seconds}
    assert titles(roof) == [f"Sable: {state} (assumed)"] and "assumed" not in players_text(roof)
    assert states(play(roof, "wait 1 min"), "Sable") == set()
    for rounds, left in ((5, {state: 50}), (0, {})):
        ruled = play(ROOF, f"option {option}-rounds={rounds} round=10s")
        assert timers(pressed((intent, roll), roof=ruled), "Sable") == left


def test_a_chosen_result_passes_too_but_a_given_length_is_not_assumed():
    assert timers(answered(pressed(("stun", 8)), "Clean success", "Dazed"), "Sable") == {"dazed": 12}
    assert titles(play(ROOF, "mark Sable stunned for=1min")) == ["Sable is no longer stunned"]


def test_control_passes_with_what_gave_it_unless_they_are_in_custody():
    roof = answered(pressed(("disable", 8)), "Clean success", "Disabled, which gives control")
    assert states(play(roof, "wait 1 min"), "Sable") == set()
    for held in (roof, pressed(("stun", 8))):
        held = play(held, "mark Sable safety", "mark Sable means", "wait 1 min")
        assert states(held, "Sable") == CAPTURED - {"bound"}


def leader_is_down(roof, name):
    return any("Leader down: Sable" in line for line in shown(roof, name)["effects"])


@pytest.mark.parametrize(
    ("falls", "rises"),
    [
        ("press Sable roll=10", "slip Sable success"),
        ("mark Sable surrendered", "clear Sable surrendered"),
        ("mark Sable unconscious", "clear Sable unconscious"),
    ],
)
def test_leader_down_holds_for_their_side_while_the_leader_is_down(falls, rises):
    roof = play(GANG, falls)
    assert [leader_is_down(roof, name) for name in ("Sable", "Thug", "Imre")] == [False, True, False]
    assert "Sable is down" in refusal(roof, "trigger Thug leader off")
    assert "Leader" not in players_text(roof)
    assert not leader_is_down(play(roof, "trigger Thug oath", rises), "Thug")


@pytest.mark.parametrize(
    ("outcome", "roll"), [("breakthrough", 10), ("clean", 8), ("costly", 6), ("unstable", 4), ("trouble", 1)]
)
def test_a_ruling_is_any_of_the_five_outcomes(outcome, roll):
    ruled, rolled = play(ROOF, f"press Sable pin result={outcome}"), pressed(("pin", roll))
    assert (ruled.characters, ruled.prompts, ruled.scene) == (rolled.characters, rolled.prompts, rolled.scene)
    assert last_detail(ruled).startswith(f"declared {outcome.capitalize()}")


def test_an_advantage_disarms():
    assert "disarmed" in states(
        answered(pressed(("pin", 10)), "Advantage", "The target is disarmed too"), "Sable"
    )
    assert "The target is disarmed too" not in prompts(pressed(("disarm", 10)))["Advantage"]


@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        ([("surrender", 6)], {"checked"}),
        ([("pin", 8), ("restrain", 6)], {"pinned", "control"}),
    ],
)
def test_partial_control_takes_back_the_result(rolls, left):
    roof = answered(pressed(*rolls), "Cost", "Only partial control")
    assert states(roof, "Sable") == {*left, "complication"}
    assert {"Cohesion", "Costly success"}.isdisjoint(prompts(roof))


def test_one_who_escapes_is_free():
    roof = answered(pressed(("capture", 1), roof=TRUSSED), "Counter", "Escapes")
    assert (worn(roof, "Sable"), states(roof, "Sable"), prompts(roof)) == ([], set(), {})


def test_a_reversed_hold_falls_on_whoever_pressed_even_after_a_save():
    roof = read_encounter(write_encounter(pressed(("restrain", 8), ("disarm", 2), roof=GANG)))
    turned = answered(roof, "Counter", "Reverses the hold")
    assert (states(turned, "Sable"), states(turned, "Imre")) == (set(), {"restrained", "control"})
    alone = read_encounter(write_encounter(play(roof, "remove Imre")))
    assert states(answered(alone, "Counter", "Reverses the hold"), "Sable") == set()


@pytest.mark.parametrize(
    ("choice", "danger"),
    [
        ("A hidden weapon", "deadly weapon"),
        ("Magic", "magic"),
        ("Panic", "crowd"),
        ("The surroundings", "terrain"),
    ],
)
def test_a_shared_risk_becomes_a_danger(choice, danger):
    sable = shown(answered(pressed(("pin", 8)), "Shared risk", choice), "Sable")
    assert danger in sable["actions"][-1]["terms"]
    assert ("weapon" in sable["hides"]) == (choice == "A hidden weapon")


def test_a_crowd_that_flees_is_no_longer_a_danger():
    roof = answered(pressed(("pin", 8), roof=play(ROOF, "danger crowd")), "Fallout", "The crowd flees")
    assert "dangers" not in gm_json(roof)["scene"]


def test_the_decision_to_release_lets_them_go():
    roof = answered(TRUSSED, "Decision", "Release")
    assert (worn(roof, "Sable"), states(roof, "Sable"), prompts(roof)) == ([], set(), {})


@pytest.mark.parametrize(
    ("commands", "topic", "undoing"),
    [
        (["press Sable roll=10"], "Cohesion", "answer 2"),
        (["press Sable roll=10"], "Decision", "clear Sable safety"),
        (["press Sable roll=10"], "Advantage", "slip Sable success"),
        (["press Sable pin roll=8"], "Clean success", "clear Sable pinned"),
        (["press Sable disarm roll=8"], "Clean success", "bind Sable net"),
        (["press Sable pin roll=8"], "Shared risk", "answer 2"),
        (["press Sable pin roll=6"], "Cost", "clear Sable complication"),
        (["press Sable pin roll=4"], "Unstable", "wait 1 round"),
        (["mark Sable pinned", "press Sable roll=1"], "Trouble", "bind Sable net"),
        (["press Sable roll=1"], "Counter", "mark Sable unconscious"),
        (["danger crowd", "press Sable roll=1"], "Fallout", "danger crowd off"),
    ],
)
def test_a_prompt_goes_with_its_cause(commands, topic, undoing):
    roof = play(ROOF, *commands)
    assert topic in prompts(play(roof, "mark Sable overwhelmed"))
    assert topic not in prompts(play(roof, undoing))


def test_pressing_again_keeps_the_questions_of_the_capture():
    assert prompts(pressed(("capture", 10), ("capture", 4))).keys() == {"Cohesion", "Decision"}


def test_the_prompts_of_the_first_release_are_answered_and_withdrawn():
    saved = Path(__file__).parents[2] / "fixtures" / "format-1" / "nonlethal.yaml"
    ford = read_encounter(saved.read_text(encoding="utf-8"))
    assert prompts(answered(ford, "Panic or crowd", "Trampling")).keys() == {"Cohesion"}
    assert prompts(play(ford, "slip Everyman success force")).keys() == {"Panic or crowd"}
