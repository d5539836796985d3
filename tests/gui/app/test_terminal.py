import json
import subprocess
import sys

import pytest

from gui.app.terminal import main

SCENE = """\
ruleset: legends
characters:
  - {name: Tam, alias: The tinker, stats: {dex: 13}, hides: lockpick, restraints: {gear: rope, at: hands}}
  - {name: Hild, role: captor}
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "barn.yaml"
    path.write_text(SCENE, encoding="utf-8")
    return path


@pytest.fixture
def gaoler(file, capsys):
    return lambda command, *words: (main([command, str(file), *words]), *capsys.readouterr())


def test_show_prints_the_state_and_leaves_the_file_alone(gaoler, file):
    code, out, _ = gaoler("show")
    assert (code, "Slip the rope (hands), 65%" in out, file.read_text("utf-8")) == (0, True, SCENE)


def test_do_saves_what_it_prints(gaoler):
    code, out, err = gaoler("do", "slip Tam roll=13", "wait 1h", "--json")
    assert (code, json.loads(out)["clock"], err) == (0, 60, "The wait stopped. Tam slips the rope.\n")
    assert gaoler("show", "--json")[1] == out


def test_the_players_json_has_the_same_shape_with_less_in_it(gaoler):
    gm, players = (json.loads(gaoler("show", "--json", *flags)[1]) for flags in ((), ("--players",)))
    assert {"clock", "scene", "characters", "log"} <= players.keys() <= gm.keys()
    tinker = players["characters"][0]
    assert tinker.keys() < gm["characters"][0].keys()
    assert (tinker["name"], tinker["stats"], tinker["actions"]) == ("The tinker", {}, [])


def test_those_skipped_are_reported_beside_a_success(gaoler):
    code, _, err = gaoler("do", "release Tam,Hild")
    assert (code, err) == (0, "Skipped: Hild has no restraint.\n")


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("bind Tam gag", 1, "willing"),
        ("burst Tam", 1, "no rule"),
        ("bind Tom gag", 2, '"Tam"'),
        ("wait 3", 2, "unit"),
    ],
)
def test_one_bad_command_undoes_them_all(gaoler, file, command, code, cause):
    result = gaoler("do", "guard Tam", command)
    assert (*result[:2], cause in result[2], file.read_text("utf-8")) == (code, "", True, SCENE)


def test_a_bad_or_missing_file_exits_2(gaoler, file):
    file.write_text(SCENE.replace("rope", "roap"), encoding="utf-8")
    code, _, err = gaoler("show")
    assert (code, "line 3" in err) == (2, True)
    file.unlink()
    assert (gaoler("do", "wait 1h")[0], file.exists()) == (2, False)


def test_a_bad_call_exits_2(gaoler):
    with pytest.raises(SystemExit, match="2"):
        gaoler("sheet")


def test_only_the_window_and_the_sheet_import_qt(file):
    roster = file.with_name("roster.csv")
    roster.write_text("name,dex\nUna,9\n", encoding="utf-8")
    calls = [["show"], ["do", "wait 1s"], ["forecast", "--for", "8h"], ["import", str(roster)]]
    script = (
        "import sys; from gui.app.terminal import main\n"
        f"codes = [main([call[0], {str(file)!r}, *call[1:]]) for call in {calls!r}]\n"
        "print(codes, 'PySide6' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.splitlines()[-1] == "[0, 0, 0, 0] False"


def test_a_sheet_can_be_one_players_card(qapp, tmp_path, capsys):
    (file := tmp_path / "night.yaml").write_text(
        "ruleset: legends\ncharacters: [{name: Vex, player: yes}, {name: Odo}]"
    )
    out = tmp_path / "out.pdf"
    assert main(["sheet", str(file), str(out), "--player", "Odo"]) == 1
    assert "not a player's character" in capsys.readouterr().err
    assert not out.exists()
    for flags, pages in ((["--player", "vex"], 1), (["--cards"], 2)):
        assert main(["sheet", str(file), str(out), *flags]) == 0
        assert out.read_bytes().count(b"/Type /Page\n") == pages


@pytest.mark.parametrize("mistake", ["places: wings-and-fins", "places: [hands"])
def test_a_broken_gear_pack_is_named_with_its_line(gaoler, home, mistake):
    (home / "gear").mkdir(parents=True)
    (home / "gear" / "mine.yaml").write_text(
        f"ruleset: legends\ngear:\n  - {{id: silk, name: Silk, {mistake}}}"
    )
    code, _, err = gaoler("do", "bind Tam silk feet")
    assert (code, "mine.yaml, line 3" in err, '"silk"' in err.splitlines()[-1]) == (2, True, False)
    assert '"slik"' in gaoler("do", "bind Tam slik feet")[2]
    code, _, err = gaoler("show")
    assert (code, "mine.yaml, line 3" in err) == (0, True)


def test_the_core_is_preloaded_without_qt():
    script = (
        "import sys; from gui.app.terminal import preload_core; preload_core()\n"
        "print('core.play.engine' in sys.modules, 'PySide6' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout == "True False\n"
