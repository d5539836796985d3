"""The item models keep Qt's contract, and their views keep their place."""

from PySide6.QtTest import QAbstractItemModelTester


def test_the_models_hold_through_a_scene(gm, qtmodeltester):
    gm.click("The salt road")
    models = (gm.page.cast.model, gm.page.timers.model(), gm.page.log.model())
    warn = QAbstractItemModelTester.FailureReportingMode.Warning
    watching = [QAbstractItemModelTester(model, warn, gm.window) for model in models]
    for command in (
        "add Thug count=3",
        "leave captives",
        "wait 20s",
        "set pim role=other",
        "remove thug*",
        "wait 9h",
    ):
        gm.command(command)
        gm.press("L", "Ctrl+A")
    gm.press(*["Ctrl+Z"] * 3)
    for tester in watching:
        qtmodeltester.check(tester.model())
    assert all(model.rowCount() for model in models)


def test_the_selection_and_the_scroll_stay_through_a_change(gm):
    gm.open("ruleset: legends\ncharacters: [{name: Mara, role: captor}]")
    gm.command("add Bandit count=60")
    gm.select("Bandit 40")
    scrolled = gm.page.cast.view.verticalScrollBar().value()
    gm.command('remove "Bandit 59"')
    assert gm.page.cast.view.currentIndex().data().startswith("Bandit 40,")
    assert gm.page.cast.view.verticalScrollBar().value() == scrolled > 0
