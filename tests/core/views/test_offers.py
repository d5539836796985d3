"""An attempt under way reads the same wherever it is shown."""

import pytest

from core.play.engine import apply
from core.play.getaway.intentions import Intentions
from core.rules.checks import percent
from core.rules.game import verb_named
from core.views.offers.lists import attempts, captor_offers, for_fellows
from core.views.offers.places import place_offers
from core.views.paper.handouts import players_sheet
from core.views.paper.sheets import gm_sheet
from core.views.timers import agenda, timer_view
from tests.rules import worn
from tests.scenes import play, scene, shown

CELL = scene(
    """
    ruleset: srd35
    characters:
      - {name: Vex, stats: {escape-artist: 12}, tries: false, restraints: [{gear: manacles, at: hands}]}
      - {name: Odo, stats: {open-lock: 10, escape-artist: 9}, hides: [thieves-tools], helps: false}
    """
)
ROPED = scene(
    """
    ruleset: legends
    characters: [{name: Vex, tries: false, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}]
    """
)


def everywhere(encounter, verb, place="hands"):
    """The odds and terms on the card, in the body menu, in the JSON and on paper."""
    card = attempts(encounter, ["vex"])[0]
    item = next(o for o in place_offers(encounter, ["vex"], place).worn if o.action.verb == verb)
    listed = next(a for a in shown(encounter, "Vex")["actions"] if (a["verb"], a["at"]) == (verb, place))
    printed = gm_sheet(encounter).cards[0].options[0]
    return {
        (percent(card.odds), str(card.terms)),
        (percent(item.odds), str(item.terms)),
        (percent(listed["odds"]), listed["terms"]),
        (printed.odds, str(printed.terms)),
    }


def timer(encounter):
    return timer_view(encounter, agenda(encounter, Intentions())[0])


@pytest.mark.parametrize(
    ("command", "odds", "terms"),
    [
        ("slip Vex bonus=5", "40%", "Vex: Escape Artist +17 (12, +5 bonus) against DC 30 · 54 s left"),
        ("slip Vex take=20", "100%", "Vex: Escape Artist +12 taking 20 against DC 30 · 19 min 54 s left"),
        ("pick Vex by=Odo take=20", "100%", "Odo: Open Lock +10 taking 20 against DC 25 · 1 min 54 s left"),
    ],
)
def test_the_running_attempt_is_the_one_described(command, odds, terms):
    cell = play(CELL, command, "wait 6s")
    assert everywhere(cell, command.split()[0]) == {(odds, terms)}
    assert timer(cell).detail.startswith(odds) and f"{timer(cell).left} left" in terms


def test_helpers_count_in_the_running_attempt():
    cell = play(CELL, "slip Vex help=Odo")
    ((odds, _),) = everywhere(cell, "slip")
    assert odds != "15%" and timer(cell).detail.startswith(odds)


def test_advantage_counts_in_an_attempt_that_waits_for_its_dice():
    cell = scene(
        "ruleset: srd52\ncharacters: [{name: Vex, player: true, restraints: [{gear: manacles, at: hands}]}]"
    )
    cell = play(cell, "slip Vex advantage")
    ((odds, terms),) = everywhere(cell, "slip")
    assert (odds, timer(cell).detail) == ("9.8%", "9.8% · waiting for the dice")
    assert "with advantage" in terms and attempts(cell, ["vex"])[0].asks_dice


@pytest.mark.parametrize(("roll", "odds", "words"), [(19, "100%", "will succeed"), (2, "0%", "will fail")])
def test_dice_given_beforehand_settle_the_odds(roll, odds, words):
    cell = play(CELL, f"slip Vex roll={roll}")
    ((found, terms),) = everywhere(cell, "slip")
    assert found == odds and terms.endswith(words) and timer(cell).detail.startswith(words)
    assert worn(apply(cell, attempts(cell, ["vex"])[0].rulings[0].action).encounter, "Vex") == []


def test_an_attempt_on_all_the_rope_is_the_same_at_every_place():
    roped = play(ROPED, "slip Vex at=feet bonus=3")
    ((odds, _),) = everywhere(roped, "slip", "hands") | everywhere(roped, "slip", "feet")
    assert timer(roped).detail.startswith(odds)
    assert [offer.under_way for offer in attempts(roped, ["vex"]) if offer.action.verb == "slip"] == [True]


def test_an_attempt_is_shown_whoever_is_acting_and_leaves_the_others_open():
    cell = play(CELL, "pick Vex by=Odo take=20")
    for acting in ("", "odo"):
        offers = attempts(cell, ["vex"], acting)
        assert [offer.title for offer in offers if offer.under_way] == ["Pick the manacles (Odo)"]
        assert any(offer.allowed and offer.action.verb == "slip" for offer in offers)


def test_a_player_is_not_told_of_a_secret_attempt():
    cell = play(CELL, "set Vex player", "set Odo hidden")
    assert players_sheet(play(cell, "pick Vex by=Odo take=20")) == players_sheet(cell)


JAIL = scene(
    """
    ruleset: srd52
    cells: [{name: Pit, door: wooden-door}]
    characters:
      - {name: Vex, cell: Pit, stats: {athletics: 9}}
      - {name: Odo, cell: Pit, restraints: [{gear: rope, at: hands}, {gear: manacles, at: feet}]}
      - {name: Far, restraints: [{gear: rope, at: hands}]}
      - {name: Mott, role: captor}
    """
)


def test_a_fellow_is_offered_no_roll_where_a_sure_way_will_do():
    offers = for_fellows(JAIL, JAIL.characters["vex"])
    assert [offer.heading for offer in offers] == ["Untie Odo's rope · hands", "Burst Odo's manacles · feet"]


def test_the_release_button_never_opens_the_door():
    assert captor_offers(JAIL, ["vex"], "", verb_named(JAIL, "release")) == []
