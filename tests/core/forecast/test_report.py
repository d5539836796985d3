import json

import pytest

from gui.app.terminal import main

VEX = "{name: Vex, stats: {dex: 12}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}"
CAST = f"characters: [{VEX}, {{name: Odo, tries: no}}]"


@pytest.fixture
def run(tmp_path, capsys):
    def forecast(text, *words):
        (tmp_path / "scene.yaml").write_text(text)
        status = main(["forecast", str(tmp_path / "scene.yaml"), *words])
        return status, *capsys.readouterr()

    return forecast


def test_json_gives_each_captive_and_the_first_of_them(run):
    report = json.loads(run(f"ruleset: legends\n{CAST}", "--for", "8h", "--json")[1])
    assert (report["any"], report["all"], report["margin"]) == (pytest.approx(0.165), 0, 0)
    vex, odo = report["captives"]
    assert (vex["curve"][-1][1], odo["curve"], odo["caught"]) == (vex["free"], [], 0)
    assert report["story"][0].startswith("17%")
    assert "17%" in vex["sentence"]
    assert report["assumes"]


def test_a_long_curve_is_thinned_and_keeps_its_end(run):
    text = f"ruleset: legends\noptions: {{retry-wait: 1 min}}\ncharacters: [{VEX.replace('12', '3')}]"
    [vex] = json.loads(run(text, "--for", "2 days", "--json")[1])["captives"]
    assert 100 < len(vex["curve"]) <= 500
    assert vex["curve"] == sorted(vex["curve"])
    assert vex["curve"][-1][1] == vex["free"]


def test_text_looks_as_far_as_the_file_says_and_gives_rows_and_ways_out(run):
    lines = run(f"ruleset: legends\nlook_ahead: until 03:00\n{CAST}")[1].splitlines()
    assert lines[0] == "17% that someone gets away by 03:00."
    assert [line.split(":")[0] for line in lines[3:5]] == ["Vex", "Odo"]
    assert " 17%" in lines[lines.index("Ways out for Vex:") + 1]


def test_a_look_ahead_that_cannot_be_read_is_a_mistake_at_its_line(run):
    status, _, error = run(f"ruleset: legends\nlook_ahead: soon\n{CAST}")
    assert status
    assert "2" in error.split("soon")[0]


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
