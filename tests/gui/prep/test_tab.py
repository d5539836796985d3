import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QDialogButtonBox, QPushButton

from core.commands.grammar import parse_command
from core.forecast.explanation.words import chance_words
from core.forecast.forecaster import Forecaster
from core.model.encounter import Event, Watch
from core.model.times import DAY, HOUR
from core.storage.examples import examples
from tests.scenes import play, scene

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
TIED = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]"
JAIL = scene("""
    ruleset: srd52
    cells: [{name: North, door: iron-door}]
    characters:
      - {name: Wren, cell: North, stats: {sleight-of-hand: 7}, hides: thieves-tools}
      - {name: <b>Ash</b>, cell: North}
""")


def click(widget):
    QTest.mouseClick(widget, LEFT)


def type_in(widget, text):
    QTest.keyClick(widget, Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(widget, Key.Key_Delete)
    QTest.keyClicks(widget, text)


def enter(widget, text):
    type_in(widget, text)
    QTest.keyClick(widget, Key.Key_Return)


def choose(box, text):
    QTest.keyClick(box, Key.Key_Home)
    for _ in range(box.findText(text, Qt.MatchFlag.MatchStartsWith)):
        QTest.keyClick(box, Key.Key_Down)


def dialog_of(tab):
    return next(dialog for dialog in tab.findChildren(QDialog) if dialog.isVisible())


def field(dialog, key):
    return dialog.form.editors[key].widget


def ok(dialog):
    return dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)


def add_watch(tab, who, start, end):
    click(tab.rota.add_watch)
    dialog = dialog_of(tab)
    choose(field(dialog, "who"), who)
    type_in(field(dialog, "from"), start)
    type_in(field(dialog, "to"), end)
    choose(field(dialog, "repeats"), "Nightly or daily")
    click(ok(dialog))


def click_mark(tab, number):
    """Click where a watch or an event is drawn, and give the form that opens."""
    mark = tab.rota.timeline.marks[number]
    point = mark.mapTo(tab, next(iter(mark.mask())).center())
    QTest.mouseClick(tab.windowHandle(), LEFT, pos=point)
    return dialog_of(tab)


def look_ahead(tab, text):
    enter(tab.headline.horizon.lineEdit(), text)


def rows(tab):
    return {row.names.text(): row for row in tab.rows.rows}


def ways(tab):
    return (
        [line.steps.accessibleName() for line in tab.rows.ways.lines] if tab.rows.ways.isVisible() else None
    )


def do(document, *commands):
    for command in commands:
        assert document.do(parse_command(document.encounter, command))


def choose_own_commands(dialog):
    QTest.keyClick(dialog.form.editors["what"].widget, Qt.Key.Key_End)


def test_a_three_day_escort_is_prepared_by_clicks(tab, document, settled):
    look_ahead(tab, "3 days")
    assert settled() == chance_words(1 - 0.835**6)
    add_watch(tab, "Mara", "20:00", "00:00")
    add_watch(tab, "Tobin", "02:00", "20:00")
    assert document.encounter.watches == (
        Watch(who="mara", start=0, length=4 * HOUR, every=DAY),
        Watch(who="tobin", start=6 * HOUR, length=18 * HOUR, every=DAY),
    )
    assert settled() == chance_words(1 - 0.835**3)
    assert "00:00" in tab.headline.when.text()

    click(tab.rota.add_event)
    dialog = dialog_of(tab)
    type_in(field(dialog, "when"), "day 3 23:00")
    type_in(field(dialog, "note"), "A rescuer creeps in")
    choose_own_commands(dialog)
    type_in(dialog.commands, "release Vex at=feet")
    click(ok(dialog))
    assert document.encounter.events == (
        Event(when=2 * DAY + 3 * HOUR, note="A rescuer creeps in", do=("release Vex at=feet",)),
    )
    risky = settled()
    assert risky == "100%"

    promised = tab.advice.cards[0].value
    click(tab.advice.cards[0])
    assert settled() == promised != risky
    document.undo()
    assert settled() == risky


def test_a_click_on_a_watch_edits_or_removes_it(tab, document, settled):
    add_watch(tab, "Mara", "20:00", "08:00")
    assert settled() == "0%"
    dialog = click_mark(tab, 0)
    assert (field(dialog, "from").text(), field(dialog, "to").text()) == ("20:00", "08:00")
    choose(field(dialog, "reach"), "In sight")
    click(ok(dialog))
    assert (document.encounter.watches[0].reach, document.history.undo_label) == ("sight", "Change a watch")
    settled()
    click(next(b for b in click_mark(tab, 0).findChildren(QPushButton) if b.text() == "Remove"))
    assert not document.encounter.watches


def test_the_timeline_is_worked_by_keyboard(tab, document):
    add_watch(tab, "Mara", "20:00", "00:00")
    add_watch(tab, "Tobin", "00:00", "04:00")
    QTest.keyClick(tab.rota.timeline.marks[1], Key.Key_Return)
    assert field(dialog_of(tab), "who").currentText() == "Tobin"
    QTest.keyClick(dialog_of(tab), Key.Key_Escape)
    QTest.keyClick(tab.rota.timeline.marks[1], Key.Key_Delete)
    assert [watch.who for watch in document.encounter.watches] == ["mara"]


def test_an_hourly_watch_is_checked_as_it_is_typed(tab, document):
    click(tab.rota.add_watch)
    dialog = dialog_of(tab)
    choose(field(dialog, "repeats"), "Hourly")
    assert "must end before it comes round again" in dialog.verdict.text()
    assert not ok(dialog).isEnabled()
    type_in(field(dialog, "for"), "5 min")
    assert field(dialog, "to").text() == ""
    click(ok(dialog))
    assert document.encounter.watches == (Watch(who="mara", start=0, length=300, every=HOUR),)


def test_an_event_says_when_its_time_has_passed_or_its_command_is_wrong(tab, document):
    do(document, "guard Vex", "wait 1 day")
    click(tab.rota.add_event)
    dialog = dialog_of(tab)
    assert "next stops for it on day 2 21:00" in dialog.verdict.text()
    type_in(field(dialog, "when"), "23:00")
    assert "day 1 23:00, has passed" in dialog.verdict.text()
    choose_own_commands(dialog)
    type_in(dialog.commands, "relese Vex")
    assert 'Did you mean "release"' in dialog.verdict.text()
    assert not ok(dialog).isEnabled()


def test_a_house_rule_moves_the_forecast(gm, qtbot):
    gm.open(f"ruleset: legends\nstarts: 20:00\ncharacters: [{{name: Vex, stats: {{dex: 12}}, {TIED}}}]")
    gm.press("Ctrl+3")
    tab = gm.page.prep.content
    gm.click(tab.setup.rules)
    gm.fill("retry-wait", "4h")
    gm.press("Return")
    qtbot.waitUntil(lambda: tab.headline.chance.text() == chance_words(1 - 0.835**3), timeout=20_000)


def test_a_jailbreak_is_advised_on_request_and_the_card_keeps_its_word(tab, settled):
    click(tab.advice.to_raise)
    card = tab.advice.cards[0]
    promised = chance_words(card.suggestion.chance)
    click(card)
    assert not card.isEnabled(), "advice on the old encounter cannot be taken twice"
    assert settled() == promised == "100%"


def test_the_look_ahead_is_saved_with_the_encounter_and_undone(tab, document, settled):
    look_ahead(tab, "3 days")
    assert (settled(), document.encounter.look_ahead) == (chance_words(1 - 0.835**6), "3 days")
    assert tab.headline.nights.isVisible()
    document.undo()
    assert (settled(), tab.headline.horizon.currentText()) == ("17%", "until 06:00")


def test_a_look_ahead_past_the_limit_is_refused_in_words(tab, document, settled):
    look_ahead(tab, "400 days")
    assert (tab.headline.problem.text(), document.encounter.look_ahead) == (
        "A forecast can be at most 365 days.",
        "",
    )
    look_ahead(tab, "until 21:00")
    assert (settled(), tab.headline.problem.isVisible()) == ("17%", False)


def test_a_row_opens_its_ways_out_which_follow_the_selection(tab, document, selection, settled):
    document.start(JAIL)
    settled()
    assert ways(tab) is None
    click(rows(tab)["<b>Ash</b>"])
    settled()
    assert selection.ids == ("b-ash-b",)
    assert ways(tab)[0] == "Wren: pick the iron door 65%"
    assert "thieves' tools" in tab.rows.ways.verdict.text()
    selection.select(["wren"])
    settled()
    assert ways(tab)[0] == "Pick the iron door 65%"
    QTest.keyClick(rows(tab)["Wren"], Key.Key_Return)
    assert ways(tab) is None


def test_a_name_in_a_route_is_shown_as_typed(tab, document, settled):
    document.start(play(JAIL, "set Wren name=<i>Wren</i>"))
    settled()
    shown = QTextDocumentFragment.fromHtml(rows(tab)["<b>Ash</b>"].route.text()).toPlainText()
    assert shown.startswith("<i>Wren</i>: pick")


def test_one_who_does_not_dare_is_made_desperate_and_only_then_is_there_a_curve(tab, document, settled):
    document.start(
        scene("""
            ruleset: srd52
            characters: [{name: Gob, restraints: {gear: manacles, at: feet}}, {name: Tom, role: captor}]
            watches: {who: Tom, reach: sight}
        """)
    )
    assert settled() == "0%"
    flat = tab.rota.timeline.height()
    click(rows(tab)["Gob"].desperate)
    assert (settled(), document.encounter.characters["gob"].tries) == ("3%", "always")
    assert not rows(tab)["Gob"].desperate.isVisible()
    timeline = tab.rota.timeline
    assert timeline.height() > flat
    assert [timeline.reading(x) for x in (0, timeline.width())] == ["0% by 00:00", "3% by 06:00"]


def test_watches_that_follow_each_other_share_a_lane_and_each_takes_its_own_click(tab, settled):
    add_watch(tab, "Mara", "20:00", "00:00")
    add_watch(tab, "Tobin", "00:00", "04:00")
    settled()
    first, second = tab.rota.timeline.marks
    assert first.y() == second.y()
    assert field(click_mark(tab, 0), "who").currentText() == "Mara"


def test_many_rows_are_folded_until_they_are_asked_for(tab, document, settled):
    cast = (
        f"{{name: Orc {skill}, helps: no, stats: {{acrobatics: {skill}}}, {TIED}}}" for skill in range(10)
    )
    document.start(scene(f"ruleset: srd52\ncharacters: [{', '.join(cast)}]"))
    settled()
    assert len(rows(tab)) == 6
    click(tab.rows.more)
    assert [*rows(tab)] == [f"Orc {skill}" for skill in range(9, -1, -1)]


def test_every_control_is_named_and_reached_by_tab(gm, qtbot):
    gm.document.start(next(each.open() for each in examples() if "goblin" in each.text))
    gm.press("Ctrl+3")
    tab = gm.page.prep.content
    qtbot.waitUntil(lambda: not tab.worker.busy, timeout=20_000)
    controls = [each for each in tab.findChildren(QAbstractButton) if each.isVisible()]
    assert {*tab.rows.rows, *tab.rota.timeline.marks} < {*controls}
    for control in controls:
        assert control.accessibleName() or control.text()
        if control is not tab.advice.to_raise:  # which an arrow key reaches
            gm.tab_to(control)


def test_another_encounter_opens_at_the_top(tab, document, settled, qtbot):
    bar = tab.scroller.verticalScrollBar()
    tab.resize(780, 200)
    qtbot.waitUntil(lambda: bar.maximum() > 0)
    bar.setValue(bar.maximum())
    document.start(JAIL)
    settled()
    assert bar.value() == 0


@pytest.mark.parametrize(
    ("game", "role", "words"),
    [("srd35", "captive", "already bound"), ("nonlethal", "captor", "gives no odds")],
)
def test_with_nothing_to_forecast_it_says_why(tab, document, settled, game, role, words):
    document.start(scene(f"ruleset: {game}\ncharacters: [{{name: Kell, role: {role}}}]"))
    settled()
    assert words in tab.headline.when.text()
    assert not (tab.headline.chance.isVisible() or tab.advice.isVisible())


def test_a_hidden_tab_does_no_work_and_catches_up_when_shown(tab, document, settled):
    tab.hide()
    do(document, "guard Vex")
    assert not tab.worker.busy
    tab.show()
    assert settled() == "0%"


def test_long_work_shows_progress_and_can_be_stopped_and_taken_up(tab, document, settled, qtbot, monkeypatch):
    def endless(forecaster, encounter, horizon, progress):
        while True:
            progress(0.25)

    with monkeypatch.context() as patch:
        patch.setattr(Forecaster, "refining", endless)
        do(document, "guard Vex")
        qtbot.waitUntil(tab.strip.isVisible)
        assert tab.strip.bar.value() == 25
        assert not any(card.isVisible() for card in tab.advice.cards)
        click(tab.strip.cancel)
        settled()
    assert not tab.headline.chance.isVisible(), "the old chance is no longer true"
    click(tab.strip.resume)
    assert (settled(), tab.strip.isVisible()) == ("0%", False)


def test_nothing_in_the_foot_moves_while_work_is_shown(tab, qtbot):
    def places():
        tab.layout().activate()
        return [(each.mapTo(tab, each.rect().center())) for each in (tab.setup.worn, tab.setup.rules)]

    before = places()
    tab.strip.show_progress("Working", 0.5)
    qtbot.wait(20)
    assert places() == before


def test_a_caption_hides_no_round_of_its_watch(tab, document):
    document.start(
        scene("""
            starts: 20:00
            ruleset: legends
            characters: [{name: Vex}, {name: Sergeant Krollington, role: captor}]
            watches: {who: Sergeant Krollington, from: 21:00, for: 5 min, every: hour}
        """)
    )
    [mark] = tab.rota.timeline.marks
    [caption] = mark._caption_boxes
    assert len(mark._boxes) == 9
    assert not any(box.intersects(caption.adjusted(1, 0, -1, 0)) for box, _ in mark._boxes)
