"""The log in the window: groups, routine, the filter and the box for a note."""

from random import Random

import pytest
from PySide6.QtTest import QAbstractItemModelTester

from core.commands.grammar import parse_command
from core.play.log import passages
from core.views.log.rows import LogFilter
from gui.play.log.model import LogModel
from tests.scenes import play


@pytest.fixture
def hold(gm):
    gm.open(
        """
        ruleset: action
        options: {pace: 1 h}
        characters:
          - {name: Mott, role: captor}
          - {name: Vex, helps: no, runs: no, restraints: {gear: rope, at: hands, dc: 22}, hides: key}
          - {name: Odo, helps: no, runs: no, restraints: {gear: rope, at: hands, dc: 22}}
        events: {when: 10 min, every: 1h, note: Bell, quiet: yes}
        """
    )
    gm.command("add Hand count=8 tries=no")
    return gm


def click_row(gm, row):
    view = gm.page.log
    gm.click_at(view.viewport(), view.visualRect(view.model().index(row)).center())


def test_a_group_unfolds_and_folds_again_by_click_and_by_key(hold):
    hold.command("search captives")
    folded = hold.log()
    assert folded == [
        "00:00 Mott searches Vex and finds a key.",
        "00:00 Mott searches 9 captives and finds nothing hidden. Odo, Hand 1, Hand 2 and 6 more",
    ]
    click_row(hold, 0)
    assert hold.log() == folded
    click_row(hold, 1)
    assert len(hold.log()) == 11 and hold.log()[2] == "00:00 Mott searches Odo and finds nothing hidden."
    hold.tab_to(hold.page.log)
    hold.press("Ctrl+Home", "Down", "Return")
    assert hold.log() == folded


def test_routine_is_one_row_that_holds_every_line(hold):
    hold.command("wait 3h")
    (routine,) = hold.log()
    assert "Routine so far:" in routine and "3 events" in routine
    click_row(hold, 0)
    for words in ("Vex fails to", "Odo fails to", "Event: Bell, 3 times."):
        assert any(words in line for line in hold.log()[1:])


def test_the_filter_shows_one_character_or_one_kind_and_follows_play(hold):
    for command in ("search captives", "guard captives", "note Odo snores"):
        hold.command(command)
    whole = hold.log()
    hold.click("Filter")
    hold.choose("Character", "Odo")
    assert [line[6:] for line in hold.log()] == [
        "Odo: snores GM only",
        "Mott guards Odo.",
        "Mott searches Odo and finds nothing hidden.",
    ]
    hold.click(hold.page.log_panel.filter)
    hold.choose("Guards and watches")
    hold.command("leave captives")
    assert [line[6:] for line in hold.log()] == ["Odo is left alone.", "Mott guards Odo."]
    hold.command("set Odo name=Otto")
    assert hold.page.log_panel.showing.text() == "Otto, Guards and watches"
    hold.press("Ctrl+Z", "Ctrl+Z")
    hold.click(hold.page.log_panel.unfilter)
    assert hold.log() == whole


def test_the_filter_and_a_note_work_by_keyboard(hold):
    hold.command("guard captives")
    panel = hold.page.log_panel
    hold.tab_to(panel.filter)
    hold.press("Space", "Down", "Return")
    assert hold.log() == []
    hold.tab_to(panel.note)
    hold.type("Rain at <b>dusk</b>, when = late")
    hold.press("Return")
    assert hold.log()[0] == "00:00 Rain at <b>dusk</b>, when = late GM only"
    assert (panel.note.text(), len(hold.log()), hold.encounter.clock) == ("", 2, 0)
    hold.press("Return")
    assert len(hold.log()) == 2
    hold.press("Esc", "R")
    assert hold.encounter.clock > 0


def lengthen_the_log(gm):
    assert not gm.page.log_panel.filter.isVisible()
    for number in range(7):
        gm.command(f"note Line {number}")


def test_a_note_is_about_the_character_whose_lines_are_shown(hold):
    lengthen_the_log(hold)
    hold.click("Filter")
    hold.choose("Character", "Vex")
    hold.click(hold.page.log_panel.note)
    hold.type("lies about the key")
    hold.press("Return")
    assert hold.log() == ["00:00 Vex: lies about the key GM only"]


def test_a_filter_does_not_outlast_its_character_or_its_scene(hold):
    panel = hold.page.log_panel
    lengthen_the_log(hold)
    hold.command("add Latecomer")
    hold.click("Filter")
    hold.choose("Character", "Latecomer")
    hold.press("Ctrl+Z")
    assert not panel.unfilter.isVisible()
    hold.click("Filter")
    hold.choose("Escapes")
    hold.open("ruleset: legends")
    assert not panel.unfilter.isVisible()


COMMANDS = (
    "guard captives",
    "leave captives",
    "wait 1h",
    "wait 6s",
    "search captives",
    "mark Vex,Odo label=Fed for=1h",
)


@pytest.mark.parametrize("wanted", [LogFilter(), LogFilter(who="vex"), LogFilter(kind="escape")])
def test_rows_that_are_kept_up_through_play_and_undo_are_those_of_a_fresh_start(hold, wanted):
    random, model, document = Random(3), hold.page.log.model(), hold.document
    tester = QAbstractItemModelTester(
        model, QAbstractItemModelTester.FailureReportingMode.Warning, hold.window
    )
    model.show_only(wanted)

    def heads(of):
        rows = map(of.content, range(of.rowCount()))
        return [each.line for each in rows if each.fold_state != "within"]

    for _ in range(80):
        if random.random() < 0.3:
            document.undo()
        else:
            document.do(parse_command(document.encounter, random.choice(COMMANDS)))
        if model.rowCount():
            model.toggle(random.randrange(model.rowCount()))
        fresh = LogModel(document)
        fresh.setParent(hold.window)
        fresh.show_only(wanted)
        assert heads(tester.model()) == heads(fresh)


def test_an_action_reads_only_the_end_of_a_long_log(hold, monkeypatch):
    hold.document.start(play(hold.encounter, *["guard Vex", "leave Vex"] * 200))
    read, take = [], passages.Passage.take
    monkeypatch.setattr(passages.Passage, "take", lambda *a, **k: read.append(1) or take(*a, **k))
    hold.document.do(parse_command(hold.encounter, "guard Odo"))
    hold.document.undo()
    assert 0 < len(read) < 5
