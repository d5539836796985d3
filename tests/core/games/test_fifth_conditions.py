import pytest
from msgspec.structs import replace

from core.model.action import Action
from core.play.noticing import lookout_for
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.characters import view_of
from core.views.offers.offer import helped
from core.views.report import players_json
from tests.rules import cannot, last_detail, log, odds, prompts, refusal, states, timers, values, worn
from tests.scenes import play, scene, shown

EDITIONS = ("srd51", "srd52")
both = pytest.mark.parametrize("edition", EDITIONS)


def camp(edition, *commands):
    """Fen slips the rope on 11 or more, and Hask watches from afar with a passive Perception of 13."""
    sentry = "spot" if edition == "srd35" else "perception"
    text = f"""
        ruleset: {edition}
        characters:
          - {{name: Fen, tries: no, stats: {{dex: 14}}, restraints: [{{gear: rope, at: hands, dc: 13}}]}}
          - {{name: Hask, role: captor, stats: {{{sentry}: 3}}}}
        watches: [{{who: Hask, from: 0 s, reach: sight}}]
        """
    return play(scene(text), *commands)


def said(encounter, name="Fen"):
    return [line.partition(" [")[0] for line in shown(encounter, name)["effects"]]


def keeping_quiet(encounter):
    return lookout_for(encounter, encounter.characters["fen"]).check


@both
@pytest.mark.parametrize("state", ["poisoned", "frightened", "check-disadvantage"])
def test_disadvantage_reaches_attempts_checks_and_keeping_quiet(edition, state):
    road = camp(edition, f"mark Fen {state}")
    assert odds(road, "Fen", "slip") == 0.25
    assert keeping_quiet(road).odds == pytest.approx(0.25)
    assert "with disadvantage" in last_detail(play(road, "check Fen str"))


@both
@pytest.mark.parametrize("state", ["blinded", "charmed", "deafened", "invisible", "prone", "restrained"])
def test_other_conditions_leave_an_attempt_alone(edition, state):
    assert odds(camp(edition, f"mark Fen {state}"), "Fen", "slip") == 0.5


@both
def test_advantage_cancels_any_number_of_conditions(edition):
    road = camp(edition, "mark Fen poisoned", "mark Fen frightened", "check Fen dex advantage")
    assert "advantage" not in last_detail(road)


@both
@pytest.mark.parametrize(("state", "figure"), [("poisoned", 8), ("deafened", 8), ("prone", 13)])
def test_a_sentrys_passive_perception(edition, state, figure):
    assert keeping_quiet(camp(edition, f"mark Hask {state}")).target == figure


def test_exhaustion_lowers_passive_perception_only_where_it_gives_disadvantage():
    assert [keeping_quiet(camp(each, "set Hask exhaustion=2")).target for each in EDITIONS] == [8, 13]


@both
def test_the_invisible_keep_quiet_with_advantage(edition):
    assert keeping_quiet(camp(edition, "mark Fen invisible")).odds == pytest.approx(0.75)


@both
def test_a_captors_own_rolls_suffer_too(edition):
    road = camp(edition, "mark Hask poisoned")
    assert "with disadvantage (poisoned)" in last_detail(play(road, "frisk Fen"))
    assert "with disadvantage (poisoned)" in last_detail(play(road, "notice Fen by=Hask against=12"))


@both
def test_the_unconscious_notice_no_theft(edition):
    road = camp(edition, "release Fen", "give Hask knife by=nobody", "knock-out Hask")
    assert shown(play(road, "steal Hask knife by=Fen roll=1"), "Fen")["hides"] == ("knife",)


@pytest.mark.parametrize(
    ("edition", "level", "chance", "speed"),
    [
        ("srd51", 0, 0.5, 30),
        ("srd51", 1, 0.25, 30),
        ("srd51", 2, 0.25, 15),
        ("srd51", 5, 0.25, 0),
        ("srd52", 1, 0.4, 25),
        ("srd52", 4, 0.1, 10),
    ],
)
def test_exhaustion(edition, level, chance, speed):
    road = camp(edition, f"set Fen exhaustion={level}")
    assert (odds(road, "Fen", "slip"), values(road, "Fen", "speed")) == (chance, [speed])


@both
def test_marking_exhaustion_adds_a_level_and_clearing_it_takes_them_all(edition):
    road = camp(edition, "mark Fen exhaustion", "mark Fen exhaustion")
    assert shown(road, "Fen")["stats"]["exhaustion"] == 2
    assert "cannot be timed" in refusal(road, "mark Fen exhaustion for=1h")
    road = play(road, "clear Fen exhaustion")
    assert shown(road, "Fen")["stats"]["exhaustion"] == 0
    assert refusal(road, "clear Fen exhaustion") == "Fen is not marked exhaustion."


def test_exhaustion_takes_no_more_speed_than_there_is():
    assert values(camp("srd52", "set Fen speed=10 exhaustion=3"), "Fen", "speed") == [0]


@both
def test_exhaustion_is_logged_and_its_sixth_level_kills(edition):
    road = camp(edition, "set Fen exhaustion=3", "set Fen exhaustion=0", "set Fen exhaustion=6")
    assert log(road)[-3:] == [
        "Fen has 3 levels of exhaustion.",
        "Fen is no longer exhausted.",
        "Fen dies of exhaustion.",
    ]
    assert "dead" in states(road, "Fen")


@pytest.mark.parametrize(
    ("edition", "state", "speed", "lost"),
    [
        ("srd51", "incapacitated", 30, set()),
        ("srd52", "incapacitated", 30, {"speak"}),
        ("srd51", "stunned", 0, set()),
        ("srd52", "stunned", 30, {"speak"}),
        ("srd51", "petrified", 0, {"speak", "see", "hear"}),
        ("srd52", "petrified", 0, {"speak"}),
        *((edition, "paralyzed", 0, {"speak"}) for edition in EDITIONS),
        *((edition, "unconscious", 0, {"speak", "see", "hear"}) for edition in EDITIONS),
    ],
)
def test_each_edition_incapacitates_in_its_own_way(edition, state, speed, lost):
    road = camp(edition, f"mark Fen {state}")
    assert values(road, "Fen", "speed") == [speed]
    assert cannot(road, "Fen") == {"actions", "reactions", *lost}
    assert ("attacked-with-advantage" in states(road, "Fen")) == (state != "incapacitated")
    assert refusal(road, "slip Fen") == f"Fen is {state}."


def test_an_own_mark_with_a_conditions_name_can_be_cleared_or_made_real():
    road = scene("ruleset: srd51\ncharacters: [{name: Fen, states: [{label: Poisoned}]}]")
    assert states(play(road, "clear Fen label=Poisoned"), "Fen") == set()
    assert play(road, "mark Fen poisoned").characters["fen"].states == ("poisoned",)


@both
def test_what_is_moot_is_left_unsaid(edition):
    lines = said(camp(edition, "mark Fen poisoned", "bind Fen blindfold", "mark Fen paralyzed"))
    assert len(lines) == len(set(lines))
    assert {"Blinded", "Attacked with advantage"} <= set(lines)
    assert not {"Incapacitated", "Cannot see", "Attacks with disadvantage", "Disadvantage on checks"} & set(
        lines
    )


@pytest.mark.parametrize(
    ("edition", "command", "words"),
    [
        ("srd51", "mark Fen poisoned", "Dex +2 against"),
        ("srd51", "mark Fen restrained", "with disadvantage (restrained)"),
        ("srd51", "set Fen exhaustion=2", "Dex +2 against"),
        ("srd51", "set Fen exhaustion=3", "with disadvantage (exhaustion 3)"),
        ("srd52", "set Fen exhaustion=3", "Dex −4"),
    ],
)
def test_a_save_is_not_a_check(edition, command, words):
    assert words in last_detail(camp(edition, command, "check Fen dex save against=10"))


@both
def test_the_paralyzed_fail_only_saves_of_the_body(edition):
    road = camp(edition, "mark Fen paralyzed", "check Fen dex save against=5 roll=20")
    road = play(road, "check Fen wis save against=5 roll=20")
    assert log(road)[-2:] == ["Fen fails the Dex save.", "Fen passes the Wis save."]


def test_exhaustion_tells_on_the_save_against_a_net():
    assert "net@body" not in worn(camp("srd52", "bind Fen net roll=8"), "Fen")
    assert "net@body" in worn(camp("srd52", "set Fen exhaustion=1", "bind Fen net roll=8"), "Fen")


@pytest.mark.parametrize(
    ("stats", "chance"),
    [
        ("", 0.4),
        ("thieves-tools=4", 0.5),
        ("sleight-of-hand=6", 0.6),
        ("thieves-tools=4 sleight-of-hand=2", 0.5),  # the skill is given, but is only their Dex
        ("thieves-tools=4 sleight-of-hand=6", 0.84),
    ],
)
def test_2024_lockpicking_takes_the_better_and_advantage_for_both(stats, chance):
    road = camp("srd52", "wear Fen manacles feet", f"set Fen hides=thieves-tools {stats}")
    assert odds(road, "Fen", "pick", "feet") == chance


@pytest.mark.parametrize(("edition", "skill"), [("srd51", "thieves-tools"), ("srd35", "open-lock")])
def test_only_one_who_could_try_alone_can_help(edition, skill):
    road = scene(
        f"""
        ruleset: {edition}
        cells: [{{name: Pit, door: bars}}]
        characters:
          - name: Vex
            stats: {{{skill}: 4}}
            hides: thieves-tools
            restraints: [{{gear: manacles, at: feet}}]
          - {{name: Oaf}}
          - {{name: Nim, stats: {{{skill}: 1}}}}
          - {{name: Far, stats: {{{skill}: 1}}, cell: Pit}}
        """
    )
    assert "Oaf is untrained" in refusal(road, "pick Vex help=Oaf")
    assert refusal(road, "burst Vex help=Far") == "Far is shut in Pit."
    for verb, helpers in (("pick", ["Nim"]), ("burst", ["Oaf", "Nim", "All of them"])):
        assert [each.label for each in helped(road, Action(verb=verb, targets=("vex",)))] == helpers


def test_a_knock_out_lasts_as_each_edition_says():
    assert timers(camp("srd52", "knock-out Fen"), "Fen") == {"unconscious": 3600}
    old = [play(replace(camp("srd51"), seed=seed), "knock-out Fen") for seed in range(20)]
    assert {timers(road, "Fen")["unconscious"] / 3600 for road in old} == {1, 2, 3, 4}
    assert players_json(old[0])["characters"][0]["timers"] == []
    assert "unconscious" not in states(play(old[0], "wait 4 h"), "Fen")
    assert "no state" in refusal(old[0], "knock-out Fen")


@both
def test_a_size_that_no_longer_fits_asks_the_gm(edition):
    road = camp(edition, "wear Fen manacles feet", "set Fen size=small")
    assert not prompts(road)
    road = play(road, "set Fen size=large")
    assert prompts(road) == {"Fen is now Large": ["Let it come off", "Keep it on"]}
    assert not prompts(play(road, "set Fen size=medium"))
    assert worn(play(road, "answer 2"), "Fen") == ["manacles@feet", "rope@hands"]
    road = play(read_encounter(write_encounter(road)), "answer 1")
    assert (worn(road, "Fen"), log(road)[-1]) == (
        ["rope@hands"],
        "Fen is free of the manacles on their feet.",
    )


@pytest.mark.parametrize("blinding", ["mark Fen blinded", "wear Fen blindfold"])
def test_blindness_in_3_5(blinding):
    road = camp("srd35", blinding)
    assert (odds(road, "Fen", "slip"), odds(road, "Fen", "burst")) == (
        0.3,
        odds(camp("srd35"), "Fen", "burst"),
    )
    assert keeping_quiet(road).modifier == keeping_quiet(camp("srd35")).modifier - 4
    assert values(road, "Fen", "speed", "ac") == [15, -2]
    assert log(play(road, "check Fen spot against=1 roll=20"))[-1] == "Fen fails the Spot check."


@pytest.mark.parametrize("edition", [*EDITIONS, "srd35"])
def test_the_prone_are_drawn_lying(edition):
    assert view_of(camp(edition, "mark Fen prone"), ["fen"]).figure.lying


@both
def test_one_who_arrives_with_six_levels_is_dead_and_is_raised_with_five(edition):
    typed = scene(f"ruleset: {edition}\ncharacters: {{name: Fen, stats: {{exhaustion: 6}}}}")
    assert "dead" in states(typed, "Fen")
    assert "dead" in states(play(typed, "add Odo exhaustion=6"), "Odo")
    assert play(typed, "clear Fen dead").characters["fen"].stats["exhaustion"] == 5


@both
def test_attacks_on_the_unconscious_are_told_of_once(edition):
    lines = shown(camp(edition, "knock-out Fen"), "Fen")["effects"]
    assert [line for line in lines if line.startswith("Attacked")] == [
        "Attacked with advantage within 5 ft, normally beyond [unconscious]"
    ]


def test_a_net_in_2014_goes_on_with_a_reminder_of_the_attack():
    assert "if thrown, it takes a hit on AC 10" in last_detail(camp("srd51", "bind Fen net"))


@both
def test_the_log_says_which_die_was_kept(edition):
    assert "rolled 4 on the lower die" in camp(edition, "check Fen dex roll=4 disadvantage").log[-1].detail


@pytest.mark.parametrize("game", ["srd51", "srd52"])
@pytest.mark.parametrize("waking", ["clear Ilse unconscious", "wait 5h"])
def test_one_who_wakes_is_prone_until_they_stand(game, waking):
    woken = play(scene(f"ruleset: {game}\ncharacters: [{{name: Ilse}}]"), "knock-out Ilse", waking)
    assert states(woken, "Ilse") & {"prone", "unconscious"} == {"prone"}
    assert "prone" not in states(play(woken, "clear Ilse prone"), "Ilse")


HELPERS = """
ruleset: srd52
characters:
  - {name: Vex, hides: thieves-tools, states: grappled, held-by: nobody,
     restraints: {gear: manacles, at: feet}}
  - {name: Oaf, stats: {str: 18, athletics: 4, dex: 16}}
  - {name: Ace, stats: {athletics: 2, sleight-of-hand: 2, stealth: 2}}
  - {name: Smith, stats: {thieves-tools: 2}}
  - {name: Mott, role: captor}
"""


@pytest.mark.parametrize("command", ["burst Vex", "slip Vex", "pick Vex", "escape Vex", "check Vex stealth"])
def test_by_the_2024_rules_only_the_proficient_help(command):
    assert "not proficient" in refusal(scene(HELPERS), f"{command} help=Oaf")
    assert "advantage" in last_detail(play(scene(HELPERS), f"{command} help=Ace roll=2"))


def test_proficiency_with_the_tools_helps_only_at_a_lock():
    assert "advantage" in last_detail(play(scene(HELPERS), "pick Vex help=Smith roll=2"))
    assert "not proficient" in refusal(scene(HELPERS), "slip Vex help=Smith")


def test_by_the_2014_rules_anyone_helps_but_not_with_a_save():
    older = scene(HELPERS.replace("srd52", "srd51"))
    assert "advantage" in last_detail(play(older, "burst Vex help=Oaf roll=2"))
    assert "saving throw" in refusal(older, "check Vex dex save help=Oaf")


def test_waking_from_a_secret_sleep_shows_the_players_nothing():
    woken = play(scene(HELPERS), "mark Oaf unconscious public=no", "clear Oaf unconscious")
    assert "prone" in states(woken, "Oaf") and "prone" not in str(players_json(woken)).lower()
