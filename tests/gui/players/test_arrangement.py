"""The players' own characters get the room and the detail, and every card holds its place."""

import pytest
from PySide6.QtCore import QSizeF

from core.rules.ruleset import SHIPPED
from core.views.public import public_view
from gui.players.arrangement import LOG_LINES, arrange
from gui.players.cards import headline
from tests.gaols import gaol
from tests.scenes import play


def arranged(encounter, qapp):
    return arrange(public_view(encounter, LOG_LINES), QSizeF(1366, 768), qapp.font().family())


def boxes(encounter, qapp):
    (page,) = arranged(encounter, qapp).pages
    return {box.card.paragraphs[0].text: box for box in page}


def said(box):
    return " / ".join(paragraph.text for paragraph in box.card.paragraphs)


def test_a_players_character_has_the_room_and_the_detail(qapp):
    found = boxes(gaol("srd35", 12), qapp)
    wren, fenn = found["Wren"], found["Old Fenn"]
    assert said(fenn) == "Old Fenn / Manacles on hands"
    assert "Attack" in said(wren)
    assert wren.rect.width() > fenn.rect.width()
    assert wren.rect.height() > 2 * fenn.rect.height()


def test_a_few_prisoners_of_the_party_have_the_detail(qapp):
    assert "Attack" in said(boxes(play(gaol("srd35", 2), "set Wren,Ash player=no"), qapp)["Wren"])


@pytest.mark.parametrize("game", SHIPPED)
def test_cards_hold_their_places_as_bonds_change(qapp, game):
    night = gaol(game, 12)
    later = play(night, "release Borin hands force", "release Marl feet force", "bind Ash,Pell gag force")
    before, after = boxes(night, qapp), boxes(later, qapp)
    assert all(after[name].rect.contains(box.rect.center()) for name, box in before.items())


def test_casting_figures_are_for_casters(qapp):
    night = gaol("srd35", 2)
    assert "Concentration" not in said(boxes(night, qapp)["Wren"])
    assert "Concentration" in said(boxes(play(night, "set Wren traits=caster"), qapp)["Wren"])


def test_four_lines_of_the_log_show(qapp):
    marks = (f"mark Ash {state}" for state in ("prone", "helpless", "blinded", "unconscious"))
    assert len(arranged(play(gaol("srd35", 12), *marks), qapp).foot) == 4


@pytest.mark.parametrize("change", ["set Dob hidden=yes", "mark Dob dead", "bind Wren,Ash blindfold force"])
def test_who_is_on_watch_shows_only_while_a_player_can_see_them(change):
    night = gaol("srd35", 2)
    assert headline(public_view(night))[-1].text == "On watch: Dob"
    assert public_view(play(night, change)).on_watch == ()


def test_the_cards_of_one_cell_start_level_under_its_heading(qapp):
    found = boxes(gaol("srd35", 12), qapp)
    assert found["Wren"].rect.top() == found["Old Fenn"].rect.top() > found["North cell"].rect.bottom()
    assert found["North cell"].rect.right() == pytest.approx(found["Old Fenn"].rect.right())


def test_more_prisoners_of_the_party_have_large_figures_and_few_words(qapp):
    wren = boxes(play(gaol("srd52", 5), "set Wren,Ash,Borin,Dunya player=no"), qapp)["Wren"]
    assert (wren.card.kind, said(wren)) == ("full", "Wren / Tied to Voss · manacles on hands")
