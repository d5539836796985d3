"""The Play tab shows what this moment needs, folds the rest, and holds still."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel

from core.model.action import Action
from core.model.restraints import PLACES
from core.rules.ruleset import SHIPPED, ruleset

CELLAR = """
ruleset: srd35
cells: {name: Cellar, door: strong-door, key: Mott}
characters:
  - name: Wren
    cell: Cellar
    tries: false
    stats: {escape-artist: 11, open-lock: 12}
    hides: lockpick
    restraints:
      - {gear: manacles, at: hands, style: loose, lock: simple}
      - {gear: manacles, at: feet, style: loose}
  - {name: Mott, role: captor, notes: Underpaid}
watches: {who: Mott, reach: sight}
"""
ROPED = """
ruleset: {}
options: {{retry-wait: 1 h}}
characters:
  - name: Wren
    tries: false
    restraints: [{{gear: rope, at: hands}}, {{gear: {}, at: feet}}]
"""


def rect_in(widget, ancestor):
    return QRect(widget.mapTo(ancestor, QPoint()), widget.size())


def controls(gm):
    buttons = (*gm.cards().values(), *gm.page.play.captors.findChildren(QAbstractButton))
    return [(getattr(b, "title", ""), rect_in(b, gm.window)) for b in buttons if b.isVisible()]


def heaviest(gm, game):
    """A captive in a watched cell, who hides every item and wears all the gear that the game has."""
    rules = ruleset(game)
    stats = ", ".join(f"{key}: 20" for key in rules.stats if key not in rules.levels)
    gm.open(
        f"""
        ruleset: {game}
        cells: {{name: Pit, door: iron-door}}
        characters:
          - name: Vex
            cell: Pit
            stats: {{{stats}}}
            hides: [{", ".join(item for item in rules.items if item not in ("key", "knife"))}]
            carries: [a sword, a ring]
            knows: [The postern is unguarded, The captain drinks]
          - {{name: Odo, cell: Pit, restraints: {{gear: rope, at: hands}}}}
          - {{name: Mott, role: captor}}
        watches: {{who: Mott, reach: sight}}
        """
    )
    for place in PLACES:
        for gear in (gear for gear in rules.gear.values() if place in gear.places and place != "tether"):
            assert gm.document.do(
                Action(verb="wear", targets=("vex",), args={"gear": gear.id, "at": place, "force": True})
            )
    gm.command("tether vex post force")


@pytest.mark.parametrize("game", SHIPPED)
def test_the_best_attempt_is_in_view_under_the_heaviest_bonds(gm, game):
    heaviest(gm, game)
    column = gm.page.play.column
    gm.all_cards()
    column.verticalScrollBar().setValue(column.verticalScrollBar().maximum())
    gm.select("Odo")
    gm.select("Vex")
    best = next(iter(column.attempts.cards))
    assert (gm.window.width(), gm.window.height()) == (1366, 768)
    assert len(gm.wears("Vex")) >= 7
    assert best.visibleRegion().boundingRect() == best.rect()
    assert gm.page.play.verticalScrollBar().maximum() == 0
    chances = [offer.odds or 0 for offer in gm.page.play.view.attempts if offer.allowed and offer.check]
    assert (best.offer.odds or 0) >= max(chances, default=0)


def test_the_best_come_first_and_the_hopeless_and_barred_are_folded(gm):
    gm.open(CELLAR)
    assert [card.value for card in gm.cards().values()] == ["40%", "35%", "15%"]
    assert gm.find("6 more")
    assert gm.page.play.column.verticalScrollBar().maximum() == 0
    gm.tab_to(gm.find("6 more"))
    gm.press("Space")
    unlock = gm.cards()["Unlock the strong door"]
    assert (unlock.value, unlock.detail) == ("", "Wren has no key to the strong door: Mott has it.")
    gm.click(unlock.link)
    assert gm.encounter.cells["cellar"].open


def test_a_long_list_of_penalties_is_folded_and_what_they_cannot_do_is_not(gm):
    gm.open(CELLAR)
    effects = gm.page.play.column.effects
    assert "Cannot run, charge or bull rush" in effects.foremost.text.toPlainText()
    assert not effects.details.isVisible() and "Attack −3" in effects.fold.summary.text()
    gm.click("Penalties")
    assert effects.details.isVisible() and "Attack" in effects.details.text.toPlainText()


@pytest.mark.parametrize(
    ("game", "irons"),
    [
        ("srd35", "manacles"),
        ("srd51", "manacles"),
        ("srd52", "manacles"),
        ("action", "handcuffs"),
        ("legends", "rope"),
    ],
)
def test_a_failed_roll_moves_nothing_though_it_bars_every_card(gm, game, irons):
    gm.open(ROPED.format(game, irons))
    before, first = controls(gm), next(iter(gm.cards().values()))
    gm.click(first.more)
    gm.choose("Ruling: fails")
    assert "must wait" in first.detail
    assert controls(gm) == before


def test_being_caught_or_setting_to_work_moves_nothing(gm):
    gm.open(CELLAR)
    before = controls(gm)
    gm.command("pick wren hands quietly stealth=-5")
    assert gm.find("Secure them") and controls(gm) == before
    gm.click("Slip the manacles · hands")
    assert gm.cards()["Slip the manacles · hands"].offer.under_way
    assert [rect for _, rect in controls(gm)] == [rect for _, rect in before]


def test_an_attempt_that_becomes_the_best_comes_into_view_and_e_takes_it(gm):
    gm.open(CELLAR)
    gm.command("mark Mott unconscious")
    before = list(gm.cards())
    gm.command("give wren key for=wren force")
    assert list(gm.cards()) != before and next(iter(gm.cards().values())).value == "100%"
    gm.press("E")
    assert gm.wears("Wren") == ["manacles@feet"]


def test_the_roll_box_shows_the_working_and_takes_a_reason_for_a_bonus(gm):
    gm.open(CELLAR)
    gm.command("mark Mott unconscious")
    gm.click(gm.cards()["Pick the manacles · hands"].more)
    gm.choose("Real dice")
    said = [each.text() for each in gm.top.findChildren(QLabel)]
    assert any("Open Lock +7 (12, −3 bonds, −2 improvised) against DC 20" in text for text in said)
    for typed in ("3", "2"):
        gm.press("Tab")
        gm.type(typed)
    gm.press("Tab")
    gm.type("a loose nail")
    gm.press("Return")
    assert "(12, −3 bonds, −2 improvised, +2 a loose nail)" in gm.encounter.log[-1].detail


def test_an_unbound_captor_shows_their_watch_and_the_diagram_only_when_asked(gm):
    gm.open(CELLAR)
    gm.select("Mott")
    play = gm.page.play
    assert not play.diagram.isVisible() and not play.column.effects.isVisible()
    assert (play.captor_panel.content.duty.text(), play.captor_panel.content.notes.text()) == (
        "Over every captive\nIn sight",
        "Underpaid",
    )
    assert [ward.text() for ward in play.captor_panel.content.captives] == [
        "Wren: Manacles on hands and feet"
    ]
    gm.press("B")
    assert play.diagram.isVisible() and not play.captor_panel.isVisible()
    gm.select("Wren")
    gm.select("Mott")
    gm.click("Bind Mott")
    gm.place("hands", "Pinned", "Rope")
    assert gm.wears("Mott") == ["rope@hands"]


def test_the_gms_own_mark_is_made_reused_and_cleared_from_the_menu(gm):
    gm.open(CELLAR)
    gm.click("Mark")
    gm.choose("Your own mark")
    gm.type("Feverish")
    gm.press("Return")
    for name in ("Mott", "Wren"):
        gm.select(name)
        gm.click("Mark")
        gm.choose("Feverish")
    assert [len(who.states) for who in gm.encounter.characters.values()] == [0, 1]
