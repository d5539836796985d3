import pytest
from msgspec.structs import replace

from core.forecast.explanation.words import chance_words
from core.forecast.forecaster import Forecaster
from core.model.breaches import Breach
from core.model.errors import Refusal
from core.rules.ruleset import SHIPPED, ruleset
from core.views.paper.forecast import printed_forecast
from core.views.paper.handouts import personal_sheet, players_sheet
from core.views.paper.sheets import gm_sheet
from tests.gaols import gaol
from tests.scenes import play, scene

SECRETS = ("Heist", "Vexilia", "Morgana", "Lurker", "ledger", "Riders", "poison")


def night(game):
    irons = "shackles" if game == "legends" else "manacles"
    return play(
        scene(f"""
        title: Heist
        ruleset: {game}
        starts: 22:00
        characters:
        - name: Vexilia
          alias: The hooded woman
          player: true
          hides: key
          guard: Lurker
          tether: Lurker
          notes: Knows of the ledger
          restraints: [{{gear: rope, at: hands, by: Lurker}}, {{gear: {irons}, at: feet, by: Morgana}}]
        - {{name: Odo, guard: Morgana, tether: Vexilia, restraints: {{gear: rope, at: hands}}}}
        - {{name: Morgana, alias: The warden, role: captor}}
        - {{name: Lurker, role: captor, hidden: true, player: true}}
        watches: {{who: Morgana, from: 23:00, to: 02:00, every: day, over: Odo}}
        events: {{when: day 2 03:00, note: Riders, do: leave Odo}}
        """),
        "timer Vexilia for=2h label=poison",
    )


def slipped(encounter, identifier, **how):
    return tuple(Breach(bond=bond, **how) for bond in encounter.characters[identifier].restraints)


def changed(encounter, identifier, **facts):
    return replace(
        encounter,
        characters={**encounter.characters, identifier: replace(encounter.characters[identifier], **facts)},
    )


def test_the_gms_card_has_sources_targets_odds_and_timers():
    sheet = gm_sheet(play(night("srd52"), "untether Vexilia", "leave Vexilia"))
    card = sheet.cards[0]
    assert [each.name for each in sheet.cards] == ["Vexilia", "Odo"]
    assert ("Attacks with disadvantage", "manacles") in [(line.text, line.source) for line in card.effects]
    assert [(option.terms, option.odds) for option in card.options[:2]] == [
        ("No roll", "100%"),
        ("Vexilia: Acrobatics +0 against DC 15 · 1 round", "30%"),
    ]
    assert card.timers == (("Vexilia: poison", "in 2 h, day 2 00:00"),)


def sections(encounter):
    return {section.title: section.items for section in gm_sheet(encounter, cards=False).overview.sections}


def test_the_gms_edition_has_the_rota_and_the_events():
    found = sections(night("srd52"))
    assert found["Rota"] == (("Morgana", "day 1 23:00 to 02:00, every day, within reach of Odo"),)
    assert found["Events"] == (("Day 2 03:00", "Riders"),)


def test_a_row_has_the_bonds_and_each_check_with_its_working():
    cell = scene("""
        ruleset: srd35
        characters:
          name: Wren
          stats: {open-lock: 12}
          hides: lockpick
          restraints: [{gear: manacles, at: hands, style: loose, lock: simple}, {gear: gag}]
        """)
    [[_, [row]]] = gm_sheet(cell).overview.cells
    assert row.bonds == ("Manacles on hands, loose", "Gag")
    pick = next(way for way in row.ways if way.verb == "Pick")
    assert pick.terms.startswith("Open Lock +7 (12, −3 bonds, −2 improvised) against DC 20")
    assert (pick.places, pick.odds, pick.barred) == ("hands", "40%", False)


def test_a_barred_way_is_printed_only_as_a_roll_with_its_reason():
    rows = gm_sheet(gaol("action", 8), cards=False).overview.cells[0].rows
    assert [(way.verb, way.barred) for way in rows[-1].ways] == [("Slip", True)]
    assert rows[-1].remarks.startswith("The informer is unconscious")


def test_the_gms_page_has_captors_notes_what_is_known_and_who_has_left():
    found = sections(play(gaol("srd52", 10), "mark Marl dead", "mark Dob gone"))
    assert found["Captors"][0].text.endswith("The keys hang at her belt.")
    assert [item.lead for item in found["Others"]] == ["Marl", "Dob"]
    assert ("Who paid the hangman", False) in dict(found["Knows"])["The informer"]


@pytest.mark.parametrize("game", SHIPPED)
def test_a_game_with_odds_has_a_forecast_as_far_as_it_looks_ahead(game):
    encounter = play(night(game), "scene look-ahead=2h")
    printed = printed_forecast(encounter, Forecaster())
    if ruleset(game).tables.odds:
        assert printed.headline.startswith(chance_words(Forecaster().forecast(encounter, 7200).first.free))
        assert printed.headline.endswith("00:00.")
    else:
        assert printed is None


def test_the_page_states_a_figure_once_for_all_who_share_it_and_an_events_note_alone():
    jail = scene("""
        ruleset: srd52
        cells: [{name: Pit, door: iron-door, key: Voss}]
        characters:
          - {name: Aria, player: true, cell: Pit, stats: {sleight-of-hand: 7}, hides: thieves-tools}
          - {name: Bo, player: true, cell: Pit, stats: {wis: 12}}
          - {name: Cy, cell: Pit, notes: Snores}
          - {name: Di, cell: Pit}
          - {name: Voss, role: captor}
        events: [{when: 5h, note: A brawl, do: leave captives}]
    """)
    printed, page = printed_forecast(jail, Forecaster()), gm_sheet(jail).overview
    assert [(row.names, row.free) for row in printed.rows] == [("Aria", "65%"), ("Bo, Cy and Di", "65%")]
    assert printed.other_ways == (("Aria and Bo", "steal the keys from Voss"),)
    assert [(row.name, row.remarks) for row in page.cells[0].rows][2:] == [("Cy, Di", "Cy: Snores")]
    assert [part.items[0].text for part in page.sections if part.title == "Events"] == ["A brawl"]


def test_a_personal_card_has_their_belongings_fellows_and_exemption_and_no_secret():
    jail = play(gaol("srd35", 8), "set Ash carries=beads", "set Dunya hidden=yes")
    sheet = personal_sheet(jail, jail.characters["ash"])
    [card] = sheet.personal
    assert dict(card.lists) == {
        "Your cell": "The cage: bars, shut",
        "You carry": "beads",
        "Taken from you": "a sword",
        "Held with you": "Marl: rope on hands and feet\nHesper: rope on hands",
    }
    assert any("unarmed attacks take no penalty" in line.text for line in card.effects)
    assert not any(word in repr(sheet) for word in ("chest", "Dunya", "Wren", "Blackwater", "drain"))
    for key in ("dunya", "marl"):
        with pytest.raises(Refusal, match="no personal card"):
            personal_sheet(jail, jail.characters[key])


def test_one_who_left_unseen_is_not_missed():
    bound = scene("ruleset: srd52\ncharacters: {name: Vex, restraints: {gear: rope, at: hands}}")
    fled = changed(bound, "vex", restraints=(), breaches=(*slipped(bound, "vex"), Breach()), states=("gone",))
    assert players_sheet(fled) == players_sheet(bound)
    assert players_sheet(play(bound, "mark Vex gone")).cards == ()


@pytest.mark.parametrize("game", SHIPPED)
def test_no_secret_is_anywhere_in_the_players_edition(game):
    assert all(word in repr(gm_sheet(night(game))) for word in SECRETS)
    sheet = players_sheet(night(game))
    assert [word for word in SECRETS if word.lower() in repr(sheet).lower()] == []
    assert [(card.name, card.secrets) for card in sheet.personal] == [("The hooded woman", "You hide a key.")]
    assert not any(card.secrets or card.options or str(card.facts) for card in sheet.cards)


@pytest.mark.parametrize("game", SHIPPED)
def test_the_secrets_of_others_change_nothing_for_the_players(game):
    before = night(game)
    vex = before.characters["vexilia"]
    after = changed(
        before, "odo", hides=tuple(ruleset(game).items), restraints=(), breaches=slipped(before, "odo")
    )
    after = changed(after, "lurker", stats=dict.fromkeys(ruleset(game).stats, 30))
    after = changed(after, "vexilia", restraints=tuple(replace(r, key="odo") for r in vex.restraints))
    assert players_sheet(after) == players_sheet(before)


def test_a_personal_card_gives_their_own_dice_and_no_figure_to_beat():
    text = """
    ruleset: srd51
    characters: {name: Vex, player: yes, stats: {dex: 16}, restraints: {gear: rope, at: hands, dc: N}}
    """
    easy, hard = (players_sheet(scene(text.replace("N", dc))) for dc in ("5", "25"))
    assert easy == hard
    slip = easy.personal[0].options[-1]
    assert (slip.title, slip.terms, slip.odds) == (
        "Slip the rope",
        "Vex: Acrobatics +3 · 1 round (assumed)",
        "",
    )


def test_only_their_own_card_shows_that_a_player_has_slipped_free():
    bound = scene(
        "ruleset: legends\ncharacters: {name: Vex, player: yes, restraints: {gear: rope, at: hands}}"
    )
    free = changed(bound, "vex", restraints=(), breaches=slipped(bound, "vex", concealed=True))
    assert players_sheet(free).cards == players_sheet(bound).cards
    assert "slipped" in players_sheet(free).personal[0].secrets


def test_cells_and_what_was_taken_are_listed_and_the_players_get_no_figures():
    jail = play(
        scene("""
        ruleset: srd52
        cells: [{name: Pit, door: bars, key: Mott}]
        characters:
        - {name: Vex, cell: Pit, carries: [a ring, a map], restraints: {gear: rope, at: hands}}
        - {name: Mott, role: captor}
        """),
        "confiscate Vex to=the chest",
    )
    sheet = gm_sheet(jail)
    assert sheet.cards[0].status.endswith("in Pit")
    assert "Mott has the key" in sheet.overview.cells[0].heading.text
    assert sections(jail)["Taken"] == (("The chest", "a ring, a map (Vex)"),)
    assert [table.rows for table in players_sheet(jail).tables] == [(("Pit", "Bars", "Shut", "Vex"),)]


def test_a_dead_players_card_lists_no_ways_out():
    held = scene(
        "ruleset: srd52\ncharacters: [{name: Aria, player: yes, restraints: {gear: rope, at: hands}}]"
    )
    assert players_sheet(held).personal[0].options
    assert not players_sheet(play(held, "mark Aria dead")).personal[0].options


def test_an_abbreviation_keeps_its_capitals_among_the_figures_of_gear():
    held = scene("ruleset: srd52\ncharacters: [{name: Aria, restraints: {gear: rope, at: hands}}]")
    assert "DC to put on 10" in repr(gm_sheet(held))
