"""What the player window says, and that all of it can be read."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, QSizeF

from core.rules.ruleset import SHIPPED
from core.views.public import public_view
from gui.players.arrangement import LOG_LINES, arrange
from gui.players.cards import groups_of, headline
from gui.players.typeface import width_of
from tests.gaols import gaol
from tests.scenes import play, scene


def said(encounter, name):
    cards = (card for group in groups_of(public_view(encounter)) for card in group.cards)
    return next(
        " / ".join(p.text for p in card.paragraphs) for card in cards if card.paragraphs[0].text == name
    )


def words(paragraphs):
    return [word for paragraph in paragraphs for word in paragraph.text.lower().split(" ") if word != "·"]


def check(encounter, size, family):
    """Every word is whole and inside its card, and no card covers another."""
    found = arrange(public_view(encounter, LOG_LINES), QSizeF(*size), family)
    for page in found.pages:
        assert not any(one.rect.intersects(other.rect) for one, other in combinations(page, 2))
        for box in page:
            assert QRectF(0, 0, *size).contains(box.rect)
            assert words(box.lines) == words(box.card.paragraphs)
            assert len(box.lines) * found.typeface.line <= box.rect.height() + 0.01
            widest = max(width_of(line.text, found.typeface, line.bold) for line in box.lines)
            assert box.indent + widest <= box.rect.width()
    return found


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize(("count", "least"), [(2, 27), (12, 17)])
def test_two_or_twelve_captives_are_readable_on_one_page(qapp, game, count, least):
    found = check(gaol(game, count), (1366, 768), qapp.font().family())
    assert len(found.pages) == 1
    assert found.typeface.size >= least


@pytest.mark.parametrize("size", [(640, 400), (700, 1200), (3840, 2160)])
def test_a_crowd_with_a_long_name_goes_on_further_pages_with_nothing_cut(qapp, size):
    crowd = play(gaol("srd35", 40), "set Wren name=Wolfeschlegelsteinhausenbergerdorff")
    found = check(crowd, size, qapp.font().family())
    assert sum(hasattr(box.card.picture, "marks") for page in found.pages for box in page) == 40


def test_a_state_is_said_once_and_a_prohibition_as_one():
    card = said(play(gaol("srd35", 2), "mark Ash prone"), "Ash")
    assert (card.lower().count("prone"), card.lower().count("willing")) == (1, 0)
    assert card.count("Cannot") == 1


def test_a_timed_state_says_when_it_ends():
    card = said(play(gaol("action", 2), "mark Ash stunned 1 min"), "Ash")
    assert card.endswith("Stunned: 1\N{NO-BREAK SPACE}min\N{NO-BREAK SPACE}left")


def test_only_a_players_monk_is_shown_to_be_one():
    night = gaol("srd35", 2)
    assert "unarmed attacks take no penalty" in said(night, "Ash")
    other = play(night, "set Ash player=no")
    assert public_view(other) == public_view(play(other, "set Ash traits=none"))


def test_momentum_and_dangers_show_and_nothing_else_that_the_game_records():
    fight = gaol("nonlethal", 2)
    assert headline(public_view(fight))[1].text == "Momentum: enemies · Dangers: panic or crowd"
    assert "Dangers: deadly weapon" in said(fight, "Wren")
    assert public_view(play(fight, "prepare Wren with=ambush", "trigger Ash kind=oath")) == public_view(fight)
    unseen = play(fight, "add Shade hidden=yes")
    assert public_view(play(unseen, "danger Shade kind=magic")) == public_view(unseen)


def test_what_a_captive_knows_does_not_show():
    text = "ruleset: srd52\ncharacters: {name: Vex, player: yes, knows: [%s]}"
    assert public_view(scene(text % "The postern is open")) == public_view(scene(text % ""))
