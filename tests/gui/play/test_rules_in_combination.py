"""Rules in combination, as the GM meets them in the window."""

import re

import pytest

from gui.prep.tab import PrepTab

YARD = """
ruleset: legends
starts: 22:00
characters:
  - {name: Vex, stats: {dex: 12}}
  - {name: Mara, role: captor}
  - {name: Tobin, role: captor}
"""


def forecast(gm, qtbot):
    gm.press("Ctrl+3")
    tab = gm.page.findChild(PrepTab)
    qtbot.waitUntil(lambda: not tab.worker.busy and bool(tab.headline.chance.text()), timeout=20_000)
    return tab.headline


def test_the_pin_taken_to_bind_someone_does_not_hold_them_all_night(gm, qtbot):
    gm.open(YARD)
    gm.place("hands", "Pinned", "Rope")
    assert any("Vex is no longer pinned" in timer for timer in gm.timers())
    assert forecast(gm, qtbot).chance.text() == "100%"


def test_whoever_is_acting_holds_the_pin_and_drops_it_when_they_fall(gm):
    gm.open(YARD)
    gm.pick(gm.page.play.captors.acting, "Tobin")
    gm.click("Mark")
    gm.choose("Pinned")
    for name, pinned in (("Mara", True), ("Tobin", False)):
        gm.select(name)
        gm.click("Mark")
        gm.choose("Unconscious")
        assert ("pinned" in gm.of("Vex")["states"]) == pinned


def test_after_leaving_the_forecast_knows_that_the_watch_is_not_stood(gm, qtbot):
    gm.open(f"{YARD}watches: [{{who: Mara, to: 00:00}}, {{who: Tobin, from: 02:00, to: 06:00}}]")
    gm.place("hands", "Willing", "Rope")
    gm.press("G")
    assert forecast(gm, qtbot).when.text() == "They start at once, with nobody watching."


def test_a_year_under_a_patrol_leaves_a_short_log_and_saves(gm, tmp_path):
    gm.open(f"{YARD}watches: {{who: Mara, for: 1 min, every: 5 min}}")
    gm.command("set Vex runs=no")
    gm.press("W")
    gm.type("365 days")
    gm.press("Return")
    gm.save_as(tmp_path / "year.yaml")
    assert (gm.encounter.clock, len(gm.log()), gm.page.status.text()) == (365 * 86400, 1, "Saved")


def test_a_rolled_timer_of_the_gms_own_stops_the_wait(gm):
    gm.open(YARD)
    gm.more("Timer…")
    gm.type("1d4h")
    gm.fill("label", "Execution")
    gm.press("Return")
    gm.command("wait 2 days")
    assert re.match("Stopped at (23|00|01|02):00\nTime is up for Vex: Execution.", gm.banner())


def test_a_name_changed_on_the_sheet_is_followed_by_its_event(gm):
    gm.open(f"{YARD}events: {{when: 1h, do: mark Vex willing}}")
    gm.press("Ctrl+2")
    gm.fill("name", "Lady Vey")
    gm.press("Return")
    assert any('mark "Lady Vey" willing' in timer for timer in gm.timers())


def test_ordinary_manacles_on_a_colossal_creature_are_barred_in_its_menu(gm):
    gm.open("ruleset: srd35\ncharacters: {name: Wyrm, size: colossal, states: willing}")
    gm.place("hands", "Manacles (barred)")
    assert any(
        "specially made" in item.text()
        for menu in gm.top.actions()
        if menu.menu()
        for item in menu.menu().actions()
    )
    assert gm.wears("Wyrm") == []


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (
            "legends\ncharacters: {name: Vex, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}",
            "all the rope (assumed)",
        ),
        ("srd35\ncharacters: {name: Vex, restraints: {gear: rope, at: hands}}", "DC is assumed"),
        ("srd51\ncharacters: {name: Vex, restraints: {gear: manacles, at: hands}}", "1 round (assumed)"),
    ],
)
def test_a_guess_is_marked_on_the_card(gm, scene, words):
    gm.open(f"ruleset: {scene}")
    assert any(words in card.toolTip() and "*" in card.detail for card in gm.cards().values())


def test_the_pilloried_monk_is_promised_nothing(gm):
    gm.open("ruleset: srd35\ncharacters: {name: Ash, traits: monk, states: willing}")
    gm.place("hands", "Manacles")
    assert any("no penalty" in line for line in gm.of("Ash")["effects"])
    gm.place("neck", "Wooden pillory")
    assert not any("no penalty" in line for line in gm.of("Ash")["effects"])
