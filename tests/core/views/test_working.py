"""A check names who rolls what, and shows how its modifier is made up."""

import pytest

from core.commands.grammar import parse_command
from core.rules.condition import effects_on
from core.views.offers.offer import offer_of
from tests.rules import last_detail
from tests.scenes import play, scene

CASTS = {
    "srd35": """
      - name: Wren
        size: small
        cell: Pit
        stats: {str: 8, escape-artist: 11, open-lock: 12}
        hides: lockpick
        restraints: {gear: manacles, at: hands, style: loose, lock: simple}
      - {name: Ash, cell: Pit}
      - {name: Mott, role: captor, stats: {use-rope: 3, search: 1}}
    cells: {name: Pit, door: wooden-door}
    """,
    "srd51": "  - {name: Wren, stats: {dex: 16}, restraints: {gear: manacles, at: hands}}",
    "srd52": """
      - {name: Wren, stats: {dex: 16}, restraints: {gear: rope, at: hands}}
      - {name: Mott, role: captor}
    """,
    "action": "  - {name: Wren, stats: {reflexes: 7}, restraints: {gear: manacles, at: hands}}",
    "legends": """
      - {name: Wren, stats: {dex: 12}, states: groggy, restraints: {gear: rope, at: hands}}
    options: {groggy-penalty: 2}
    """,
    "nonlethal": """
      - {name: Wren}
      - {name: Mott, role: captor}
    """,
}


def cast(game):
    return scene(f"    ruleset: {game}\n    characters:\n    {CASTS[game]}")


@pytest.mark.parametrize(
    ("game", "command", "roll"),
    [
        ("srd35", "pick Wren hands", "Wren: Open Lock +7 (12, −3 bonds, −2 improvised) against DC 20"),
        (
            "srd35",
            "slip Wren take=10",
            "Wren: Escape Artist +16 (11, +5 loose bonds) taking 10 against DC 30",
        ),
        ("srd35", "burst Wren door help=Ash aided=1", "Wren: Str −3 (−1, −4 size, +2 aid) against DC 18"),
        ("srd35", "bind Ash silk-rope hands by=Mott", "Mott: Use Rope +5 (3, +2 silk rope)"),
        ("srd35", "frisk Ash by=Mott", "Mott: Search +5 (1, +4 by hand) against 10"),
        ("srd51", "slip Wren advantage", "Wren: Dex +3 with advantage against DC 20"),
        ("srd52", "slip Wren bonus=-1", "Wren: Acrobatics +2 (3, −1 bonus) against DC 15"),
        ("srd52", "bind Wren net by=Mott", "Wren: Dex save +3 against DC 10"),
        ("action", "slip Wren", "Wren: Reflexes 7 + d6!−d6! against difficulty 9"),
        ("legends", "slip Wren", "Wren: d20 at or under DEX 10 (12, −2 groggy) (assumed)"),
        (
            "nonlethal",
            "press Wren capture by=Mott bonus=1 reason=fog",
            "Mott: d10+1 (+1 fog) against 6 (assumed)",
        ),
    ],
)
def test_the_terms_open_with_the_roll_in_the_games_own_words(game, command, roll):
    encounter = cast(game)
    assert str(offer_of(encounter, parse_command(encounter, command)).terms).split(" · ")[0] == roll


def test_the_reason_for_a_bonus_is_logged_in_the_working():
    after = play(cast("srd52"), 'slip Wren roll=2 bonus=2 reason="a loose nail"')
    assert "Acrobatics +5 (3, +2 a loose nail) against DC 15: rolled 2, total 7" in last_detail(after)


@pytest.mark.parametrize("game", ["srd35", "srd51", "srd52", "action", "legends"])
def test_an_empty_bonus_is_no_bonus(game):
    assert play(cast(game), "slip Wren bonus= now").log == play(cast(game), "slip Wren now").log


def test_the_reason_for_a_ruling_is_logged_too():
    assert "(the rope is rotten)" in last_detail(
        play(cast("srd52"), "slip Wren result=success reason=the rope is rotten")
    )


def test_two_who_are_tethered_are_each_others_ends_and_may_be_moved_together():
    line = scene("""
        ruleset: action
        cells: [{name: Pen}]
        characters: [{name: Ash}, {name: Bo, tether: Ash}, {name: Cy, tether: Bo}]
    """)
    assert effects_on(line, line.characters["bo"]).states["tethered"] == "to Ash and Cy"
    assert offer_of(line, parse_command(line, "confine captives cell=Pen")).allowed
