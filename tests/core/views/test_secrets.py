"""What the players must not learn."""

from itertools import permutations

import pytest

from core.model.errors import Refusal
from core.rules.ruleset import SHIPPED
from core.views.paper.handouts import players_sheet
from core.views.public import public_view
from core.views.report import players_json, players_text
from tests.rules import states
from tests.scenes import play, scene

CELLAR = scene(
    """
    ruleset: legends
    title: Betrayal
    characters:
      - name: Ysolde
        alias: The pilgrim
        tries: no
        states: willing
        stats: {dex: 37}
        hides: lockpick
        notes: Poisoner
      - {name: Bors, tries: no, states: willing}
      - {name: Cade, role: other}
      - {name: Shade, role: captor, hidden: yes}
    events: {when: 5h, note: Ambush, do: [give Ysolde key, guard Ysolde by=Shade, leave Ysolde]}
    """
)
SECRETS = (
    "ysolde",
    "shade",
    "betrayal",
    "poisoner",
    "ambush",
    "lockpick",
    "pick",
    "key",
    "dex",
    "37",
    "%",
    "jam",
)
ROPE = ("rope hands", "rope feet", "rope body")
BONDS = [
    ROPE[:1],
    ROPE,
    (*ROPE[:1], "shackles feet", "rope body"),
    ("shackles hands", "shackles feet", "link", ROPE[0]),
]
LATER = [
    "release Ysolde hands by=Cade",
    "release Ysolde feet by=Cade force",
    "release Bors by=Cade",
    "untether Ysolde by=Cade",
    "tether Ysolde beam by=Cade force",
    "strike Ysolde feet damage=3",
    "strike Ysolde body result=success",
    "mark Ysolde stunned 1 min",
    "wait 10 min",
]


def told(encounter):
    return f"{players_json(encounter)} {players_text(encounter)}".lower()


def both_ways(cellar):
    """After a slip that succeeds unseen, and after one that fails."""
    return [
        play(cellar, f"slip Ysolde {result}", "wait 1 min") for result in ("success margin=10", "failure")
    ]


def attempted(encounter, command):
    try:
        return play(encounter, command)
    except Refusal:
        return encounter


@pytest.mark.parametrize("bonds", BONDS)
@pytest.mark.parametrize("tether", ["tether Ysolde Bors", "tether Bors Ysolde"])
def test_a_concealed_success_and_a_failure_look_alike_whatever_follows(bonds, tether):
    worlds = both_ways(play(CELLAR, "bind Bors rope", *(f"bind Ysolde {bond}" for bond in bonds), tether))
    assert "concealed" in states(worlds[0], "Ysolde")
    for commands in permutations(LATER, 2):
        free, held = worlds
        for command in commands:
            free, held = attempted(free, command), attempted(held, command)
            assert public_view(free) == public_view(held), commands


@pytest.mark.parametrize(
    "command", ["guard Ysolde", "search Ysolde", "bind Ysolde rope feet", "clear Ysolde concealed"]
)
def test_a_captor_within_reach_or_the_gm_ends_the_pretence(command):
    free = both_ways(play(CELLAR, "set Shade hidden=no", "bind Ysolde rope"))[0]
    assert {"gear": "rope", "at": "hands"} in players_json(free)["characters"][0]["restraints"]
    assert {"gear": "rope", "at": "hands"} not in players_json(play(free, command))["characters"][0][
        "restraints"
    ]


def test_finding_out_one_captive_does_not_give_away_the_next():
    bonds = (
        "bind captives rope",
        "bind Bors shackles feet",
        "tether Ysolde Bors",
        "slip Bors success margin=10",
    )
    free, held = (play(world, "guard Bors") for world in both_ways(play(CELLAR, *bonds)))
    assert public_view(free) == public_view(held)


def test_the_players_clock_stands_still_for_a_secret_stop_and_catches_up_after():
    cellar = play(CELLAR, "bind Ysolde rope", "wait 1h", "slip Ysolde roll=1", "wait 2h")
    assert (cellar.clock, players_json(cellar)["clock"]) == (3660, 3600)
    assert players_json(play(cellar, "wait rest"))["clock"] == 10800


def test_a_hidden_captives_open_escape_does_not_show_on_the_players_clock():
    cellar = play(CELLAR, "bind Bors rope", "set Bors hidden=yes", "slip Bors roll=8", "wait 1h")
    assert (cellar.clock, players_json(cellar)["clock"]) == (60, 0)


def test_an_event_and_a_hidden_guard_come_and_go_unseen():
    cellar = play(CELLAR, "bind Ysolde shackles")
    assert play(cellar, "wait 6h").clock == 5 * 3600
    assert public_view(play(cellar, "wait 6h")) == public_view(cellar)


def test_nothing_secret_is_told_through_a_whole_night():
    cellar = CELLAR
    for command in (
        *("bind Ysolde shackles hands", "bind Ysolde shackles feet", "bind Bors rope", "tether Bors Ysolde"),
        *("timer Ysolde 1h Poisoner", "note Ysolde Betrayal", "resist Bors success margin=10", "guard Bors"),
        *(
            "pick Ysolde hands roll=1",
            "pick Ysolde failure",
            "wait 6h",
            "dose Bors",
            "wait 1h",
            "remove Ysolde",
        ),
    ):
        cellar = play(cellar, command)
        assert [secret for secret in SECRETS if secret in told(cellar)] == [], command
    assert "the pilgrim is free of the shackles" in told(cellar)


def test_only_a_players_own_open_effort_shows():
    cell = scene(
        """
        ruleset: srd35
        characters:
          - &held
            name: Pia
            player: yes
            hides: lockpick
            stats: {open-lock: 5}
            restraints: {gear: manacles, at: feet}
          - {<<: *held, name: Quin, player: no}
        """
    )
    assert public_view(play(cell, "slip Quin", "pick Pia take=20")) == public_view(cell)
    assert [timer["left"] for timer in players_json(play(cell, "slip Pia"))["characters"][0]["timers"]] == [
        60
    ]


def test_a_speed_shows_only_where_a_restraint_sets_it():
    cell = scene("ruleset: srd35\ncharacters: {name: Quin, states: willing, stats: {speed: 45}}")
    assert "speed" not in told(play(cell, "bind Quin manacles feet loose"))
    assert players_json(play(cell, "bind Quin manacles feet bar"))["characters"][0]["values"]["speed"] == 5


def test_one_who_owns_up_keeps_the_tether_that_anothers_secret_let_fall():
    bonds = ("bind captives rope", "bind Bors shackles feet", "tether Bors Ysolde")
    worlds = both_ways(play(CELLAR, *bonds))
    free, held = (play(world, "slip Bors success margin=10 now", "clear Bors concealed") for world in worlds)
    assert public_view(free) == public_view(held)


def test_one_who_is_bound_again_and_found_out_does_not_show_whether_the_other_end_is_free():
    worlds = both_ways(play(CELLAR, "bind captives rope", "tether Ysolde Bors"))
    later = ("slip Bors success margin=10 now", "bind Bors shackles feet by=Cade", "guard Bors by=Shade")
    free, held = (play(world, *later) for world in worlds)
    assert public_view(free) == public_view(held)


@pytest.mark.parametrize("game", SHIPPED)
def test_what_is_untold_and_the_gms_own_words_change_nothing_that_the_players_get(game):
    def given(encounter):
        return public_view(encounter), players_json(encounter), players_sheet(encounter)

    plain = scene(f"ruleset: {game}\ncharacters: [{{name: Vex, player: yes}}, {{name: Odo}}]")
    knowing = play(
        plain,
        "knows all The postern is unguarded",
        "mark all label=Traitor for=1h",
        "check all against=5 total=9 label=to lie about the postern",
    )
    assert given(knowing) == given(plain) == given(play(knowing, "tell all 1", "retract all 1"))
    assert "postern" in players_text(play(knowing, "tell Odo 1"))
    assert "postern" not in repr(given(play(knowing, "set Odo hidden", "tell Odo 1")))
