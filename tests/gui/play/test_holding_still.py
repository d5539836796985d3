"""Lists scroll, and buttons move, only when the GM asks."""

from PySide6.QtWidgets import QAbstractButton

from tests.gaols import gaol

TIMERS = "ruleset: srd52\ncharacters: [{name: Vex}]"


def with_timers(gm):
    gm.open(TIMERS)
    for minutes in range(1, 15):
        gm.command(f"timer Vex {minutes}min label=Timer{minutes}")
    return gm.page.timers


def test_the_soonest_timer_stays_in_view_after_one_that_was_clicked_ends(gm):
    gm.document.start(gaol("srd52", 12))
    gm.settle()
    timers = gm.page.timers
    gm.click_at(timers.viewport(), timers.visualRect(timers.model().index(0)).center())
    for _ in range(5):
        gm.click("+ 1 h")
        assert timers.rowAt(0) == 0


def test_the_keys_scroll_the_timers_and_another_scene_starts_at_the_top(gm):
    timers = with_timers(gm)
    gm.tab_to(timers)
    gm.press("End")
    assert timers.rowAt(0) > 0
    gm.document.start(gm.encounter)
    gm.settle()
    assert timers.rowAt(0) == 0


def test_home_and_end_go_to_the_first_and_last_character(gm):
    gm.document.start(gaol("srd52", 12))
    gm.settle()
    gm.press("L", "End")
    assert gm.page.play.view.name == "Dob"
    gm.press("Home")
    assert gm.page.play.view.name == "Wren"


def test_the_buttons_keep_their_places_whoever_acts_and_on_whom(gm):
    gm.open("""
        ruleset: srd52
        cells: {name: Pit}
        characters:
          - {name: Fenwick, states: dead}
          - {name: Korga}
          - {name: Rudge, role: captor, restraints: {gear: manacles, at: hands, by: Korga}}
        """)
    bar = gm.page.play.captors

    def places():
        return [button.pos() for button in bar.findChildren(QAbstractButton) if button.isVisible()]

    gm.select("Rudge")
    before = places()
    gm.pick(bar.acting, "Korga")
    assert places() == before
    gm.click("Release all")
    assert (gm.wears("Rudge"), places()) == ([], before)
