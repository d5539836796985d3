"""Cuffs that are locked to something keep their wearer there."""

import pytest

from core.rules.equipment.reach import fixed_by
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.public import public_view
from tests.rules import refusal
from tests.scenes import play, scene, sit_out

CUFFS = {"srd51": "manacles", "srd52": "manacles", "srd35": "manacles", "action": "handcuffs"}
every_game = pytest.mark.parametrize("game", CUFFS)


def cuffed(game):
    return scene(f"""
        ruleset: {game}
        characters:
          - name: Vex
            tries: false
            restraints: [{{gear: {CUFFS[game]}, at: hands, by: Mott}}, {{gear: rope, at: feet}}]
          - {{name: Ada, role: captor}}
          - {{name: Mott, role: captor}}
    """)


def worn(encounter):
    return [f"{each.gear}@{each.at}" for each in encounter.characters["vex"].restraints]


def locked(game):
    return play(cuffed(game), f"tether Vex pipe gear={CUFFS[game]} by=Ada")


@every_game
def test_they_keep_their_wearer_there_and_have_one_key(game):
    encounter = locked(game)
    fixed = fixed_by(encounter, encounter.characters["vex"])
    assert (fixed.to, fixed.key_holder) == ("pipe", "mott")


@every_game
@pytest.mark.parametrize("way", ["release Vex hands by=Mott", "slip Vex hands result=success force"])
def test_they_hold_no_longer_once_they_are_off(game, way):
    assert worn(play(locked(game), way, "wait 2 min")) == ["rope@feet"]


@every_game
def test_they_stay_on_when_they_are_unlocked_from_it(game):
    assert worn(play(locked(game), "untether Vex by=Mott")) == worn(cuffed(game))


@every_game
def test_other_bonds_come_off_without_freeing_them(game):
    assert f"{CUFFS[game]}@tether" in worn(play(locked(game), "release Vex feet"))


@every_game
def test_they_give_no_second_try_at_the_same_cuffs(game):
    assert "must get out of" in refusal(locked(game), "slip Vex tether")


@every_game
def test_they_are_saved(game):
    assert read_encounter(write_encounter(locked(game))).characters == locked(game).characters


@pytest.mark.parametrize(("gear", "at"), [("manacles", "hands"), ("collar", "neck")])
def test_one_who_is_left_alone_gets_away_by_getting_out_of_them(gear, at):
    vex = f"{{name: Vex, stats: {{dex: 30}}, tries: true, restraints: {{gear: {gear}, at: {at}}}}}"
    held = play(scene(f"ruleset: srd51\ncharacters: [{vex}]"), f"wear Vex {gear} to=pipe")
    assert worn(held) == [f"{gear}@{at}", f"{gear}@tether"]
    assert worn(sit_out(held, "20 h")) == []


def test_cuffs_that_are_not_worn_cannot_be_locked_to_anything():
    assert "can be used only" in refusal(cuffed("action"), "tether Vex pipe gear=manacles")


def test_the_players_see_them_still_locked_after_a_secret_slip():
    before = locked("srd51")
    after = play(before, "slip Vex hands quietly result=success force", "wait 2 min")
    assert worn(after) == ["rope@feet"]
    assert public_view(after).characters[0].figure == public_view(before).characters[0].figure
