"""What a captive knows and tells, and the check for a bribe or a threat."""

import pytest

from core.commands.completion import complete
from core.commands.grammar import parse_command
from core.rules.ruleset import SHIPPED
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.offers.offer import offer_of
from core.views.report import gm_text, players_json
from tests.rules import last_detail, log, refusal
from tests.scenes import play, scene, shown

CELLAR = scene(
    """
    ruleset: srd52
    characters:
      - name: Vex
        alias: The spy
        knows: [The postern is unguarded, "The duke pays 40, in gold", {what: The duke is ill, told: true}]
      - {name: Mara, role: captor, player: true, stats: {str: 16, athletics: 7}}
    """
)


def told(encounter):
    return [known["told"] for known in shown(encounter, "Vex")["knows"]]


def heard(encounter):
    return [line["text"] for line in players_json(encounter)["log"]]


@pytest.mark.parametrize("which", ["1", "postern", "what=the postern IS unguarded"])
def test_what_is_told_goes_into_the_players_log(which):
    after = play(CELLAR, f"tell Vex {which}")
    assert (told(after), heard(after)) == ([True, False, True], ["The spy tells: The postern is unguarded"])
    assert "1. Has told: The postern" in gm_text(after) and "2. Knows: The duke pays" in gm_text(after)


def test_words_pick_among_what_is_still_untold():
    assert told(play(CELLAR, "tell Vex duke")) == [False, True, True]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("tell Vex the", "fits 2 things"),
        ("tell Vex dragon", "nothing like"),
        ("tell Vex 40", "nothing like"),
        ("tell Vex 3", "told that already"),
        ("retract Vex 1", "has not told"),
        ("tell Mara 1", "knows nothing"),
        ("knows Vex the postern is unguarded", "already"),
    ],
)
def test_nothing_is_told_on_a_guess(command, words):
    assert words in refusal(CELLAR, command)


def test_what_is_taken_back_leaves_the_players_log():
    after = play(CELLAR, "tell Vex 1", "wait 1h", "tell Vex 2", "retract Vex postern")
    assert (told(after), heard(after)) == ([False, True, True], ["The spy tells: The duke pays 40, in gold"])


def test_the_list_is_added_to_or_replaced_and_what_was_told_stays_told():
    added = play(CELLAR, "knows Vex The key is under the mat, by the door")
    assert shown(added, "Vex")["knows"][-1] == {
        "what": "The key is under the mat, by the door",
        "told": False,
    }
    assert told(play(added, 'set Vex knows=The duke is ill, "Rats, many"')) == [True, False]
    assert told(play(added, "set Vex knows=")) == []
    assert not added.log


def test_it_is_saved_as_it_was_typed():
    after = play(CELLAR, "knows Vex {a}: null", "tell Vex 2")
    assert "The postern is unguarded\n" in write_encounter(after)
    assert read_encounter(write_encounter(after)) == after


def test_the_command_bar_offers_what_is_left_to_tell():
    assert complete(CELLAR, 'tell Vex "the').words == (
        '"The postern is unguarded"',
        '"The duke pays 40, in gold"',
    )
    assert complete(CELLAR, "retract Vex what=").words == ('"The duke is ill"',)


@pytest.mark.parametrize(
    ("command", "line", "working"),
    [
        (
            "check Mara athletics against 15 roll=8",
            "Mara passes the Athletics check.",
            "Athletics +7 against DC 15",
        ),
        ("check Mara str against=15 roll=11", "Mara fails the Str check.", "Str +3 against DC 15"),
        (
            "check Mara modifier=5 against=15 total=15 label=a bribe",
            "Mara passes the check (a bribe).",
            "d20+5",
        ),
        ("check Mara athletics roll=2 bonus=1", "Mara gets 10 on the Athletics check.", "Athletics +8"),
        ("check Mara str against 15 advantage roll=12", "Mara passes the Str check.", "with advantage"),
    ],
)
def test_a_check_takes_any_stat_and_the_tables_dice(command, line, working):
    after = play(CELLAR, command)
    assert log(after) == [line] and working in last_detail(after) and not heard(after)


@pytest.mark.parametrize(
    ("game", "words", "odds"),
    [
        ("srd35", "wis against 15", 0.4),
        ("srd51", "wis against 15", 0.4),
        ("legends", "will", 0.7),
        ("legends", "will die=100", 0.14),
        ("legends", "against=6 die=12", 0.5),
        ("action", "mind against 14", 4 / 7),
        ("nonlethal", "against=4 die=6 modifier=1", 4 / 6),
    ],
)
def test_each_game_rolls_a_check_in_its_own_way(game, words, odds):
    stats = {"legends": "will: 14", "action": "mind: 14", "nonlethal": ""}.get(game, "wis: 14")
    encounter = scene(f"ruleset: {game}\ncharacters: [{{name: Vex, stats: {{{stats}}}}}]")
    assert offer_of(encounter, parse_command(encounter, f"check Vex {words}")).odds == pytest.approx(odds)


@pytest.mark.parametrize("game", [game for game in SHIPPED if game != "nonlethal"])
def test_a_misspelt_stat_is_not_rolled_as_nothing(game):
    assert "which stat" in refusal(scene(f"ruleset: {game}\ncharacters: {{name: Vex}}"), "check Vex wsidom")


def test_the_dice_are_asked_of_whoever_is_named():
    asks = [
        offer_of(CELLAR, parse_command(CELLAR, f"check {name} str against 12")).asks_dice
        for name in ("Mara", "Vex")
    ]
    assert asks == [True, False]
