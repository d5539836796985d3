import json

import pytest

from gui.app.terminal import main

VEX = "{name: Vex, stats: {dex: 12}, restraints: {gear: rope, at: hands}}"
CAST = f"characters: [{VEX}, {{name: Odo, helps: no}}]"


@pytest.fixture
def run(tmp_path, capsys):
    def forecast(text, *words):
        (tmp_path / "scene.yaml").write_text(text)
        status = main(["forecast", str(tmp_path / "scene.yaml"), *words])
        return status, *capsys.readouterr()

    return forecast


def test_json_gives_each_captive_and_the_first_of_them(run):
    report = json.loads(run(f"ruleset: legends\n{CAST}", "--for", "8h", "--json")[1])
    assert (report["any"], report["all"], report["margin"]) == (1, pytest.approx(0.6), 0)
    assert [who["caught"] for who in report["captives"]] == [0, 0]
    assert [(who["name"], who["free"], who["curve"]) for who in report["captives"]] == [
        ("Vex", pytest.approx(0.6), [[60, pytest.approx(0.6)]]),
        ("Odo", 1, [[0, 1]]),
    ]


def test_text_gives_a_sentence_each_and_what_was_taken_for_granted(run):
    lines = run(f"ruleset: legends\n{CAST}", "--for", "8h")[1].splitlines()
    assert lines[:4] == [
        "Vex usually slips the rope within 1 min.",
        "",
        "Vex has a 60% chance to be loose by 08:00; no watch is set within reach. Even odds in 1 min.",
        "Odo is loose already.",
    ]
    assert "Taken for granted:" in lines


def test_a_game_without_odds_says_so_and_succeeds(run):
    text = "ruleset: nonlethal\ncharacters: [{name: Vex}]"
    status, printed, _ = run(text, "--for", "8h", "--json")
    report = json.loads(printed)
    assert (status, report["any"], report["captives"][0]["free"]) == (0, None, None)
    assert "gives no odds" in report["note"]
    assert "gives no odds" in run(text, "--for", "8h")[1]


def test_a_horizon_past_the_limit_is_a_bad_call(run):
    status, _, error = run(f"ruleset: legends\n{CAST}", "--for", "366 days")
    assert (status, error.strip()) == (2, "A forecast can be at most 365 days.")
