"""A captive taken with no warning: who they are, their knots, their spells and their belongings."""

import pytest

from core.forecast.explanation.ways_out import ways_out
from core.importers.casting import spells_in
from core.importers.preview import preview_text
from core.rules.creatures import creatures
from core.rules.ruleset import SHIPPED
from core.rules.spells import spell_named
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.rules import odds, refusal, worn
from tests.scenes import play, scene, shown


def camp(game, *commands):
    return play(
        scene(f"ruleset: {game}\ncharacters: [{{name: Vex}}, {{name: Mara, role: captor}}]"), *commands
    )


def said(encounter):
    return "\n".join(shown(encounter, "Vex")["effects"])


@pytest.mark.parametrize(
    ("typed", "names", "from_the_book"),
    [
        ("cult fanatic, bandit captain", ["Cult Fanatic", "Bandit Captain"], True),
        ("2 wolves, 2 spies", ["Wolf 1", "Wolf 2", "Spy 1", "Spy 2"], True),
        ("2 zombies", ["Zombie 1", "Zombie 2"], True),
        ("2 watchmen, 1 smuggler", ["Watchman 1", "Watchman 2", "Smuggler"], False),
        ('"7 of Nine"', ["7 of Nine"], False),
    ],
)
def test_names_and_counts_are_read_as_a_gm_says_them(typed, names, from_the_book):
    cast = list(camp("srd51", f"add {typed}").characters.values())[2:]
    assert [(who.name, bool(who.stats)) for who in cast] == [(name, from_the_book) for name in names]


@pytest.mark.parametrize("game", SHIPPED)
def test_any_game_ties_up_one_or_many_and_fills_only_the_gaps(game):
    tied = camp(game, "add Odo tied", "tie-up Vex,Odo gagged")
    assert worn(tied, "Vex") == worn(tied, "Odo") == ["gag@mouth", "rope@feet", "rope@hands"]
    assert "already" in refusal(tied, "tie-up Vex")


def test_tying_up_needs_gear_that_fits_and_a_binder_who_can():
    assert "size" in refusal(camp("srd52", "set Vex size=huge"), "tie-up Vex manacles")
    assert "unconscious" in refusal(camp("srd52", "mark Mara unconscious"), "tie-up Vex by=Mara")


def test_a_knot_of_2014_is_dc_15_or_its_binders_total():
    assert odds(camp("srd51", "bind Vex rope hands"), "Vex", "slip") == 0.3
    assert odds(camp("srd51", "bind Vex rope hands total=19"), "Vex", "slip") == 0.1


def test_a_failed_tying_of_the_helpless_is_a_poor_knot():
    poor = camp("srd52", "mark Vex unconscious", "bind Vex rope hands total=6", "clear Vex unconscious")
    assert odds(poor, "Vex", "slip") == 0.75
    assert worn(camp("srd52", "mark Vex grappled", "bind Vex rope hands total=6"), "Vex") == []


@pytest.mark.parametrize("game", ["srd51", "srd52"])
def test_a_caster_is_told_of_by_their_own_spells(game):
    tied = camp(game, "set Vex spells=command, fireball, misty step", "tie-up Vex")
    assert said(tied).index("Misty Step") < said(tied).index("Command") and "Fireball" not in said(tied)
    assert "Misty Step" in said(play(tied, "mark Vex unconscious"))
    assert "Misty Step" not in said(play(tied, "wear Vex blindfold"))
    assert "get out" not in said(gagged := play(tied, "wear Vex gag"))
    assert "get out by Misty Step" in said(play(gagged, "set Vex spells=misty step (no components)"))
    assert "get out by Thunder" not in said(own := play(tied, "set Vex spells=Thunder Step"))
    assert "Thunder Step" in said(own)


@pytest.mark.parametrize("game", ["srd51", "srd52"])
def test_the_book_has_every_spell_of_its_creatures(game):
    spells = {spell for creature in creatures(game).values() for spell in creature.spells}
    assert [spell for spell in spells if spell_named(game, spell).components is None] == []


@pytest.mark.parametrize(
    ("spells", "casts"),
    [("command", set()), ("misty step", {"Cast Misty Step"}), ("knock", {"Cast Knock on"})],
)
def test_the_ways_out_use_only_their_own_spells(spells, casts):
    held = camp("srd52", f"set Vex traits=caster spells={spells}", "wear Vex manacles feet")
    steps = {step.does for way in ways_out(held, "vex").ways for step in way.steps}
    assert {does for does in steps if does.startswith("Cast")} == casts


def test_commas_part_spells_wherever_they_are_typed_but_in_brackets():
    typed = scene("ruleset: srd51\ncharacters:\n  - name: Vex\n    spells: Light, Misty Step")
    assert "get out by Misty Step" in said(play(typed, "tie-up Vex"))
    assert "Can cast Hex" in said(play(typed, "set Vex spells=Hex (V, S)"))


def test_elsewhere_spells_are_a_plain_list():
    assert "Glitterdust, Web" in said(camp("srd35", "set Vex spells=Glitterdust, Web"))


def test_a_stat_block_gives_its_spells_however_it_is_wrapped():
    block = """Innate Spellcasting. It can innately cast the following spells, requiring no material
        components:
        At will: dancing lights
        1/day each: levitate (self only)
        Spellcasting. It is a 5th-level spellcaster.
        1st level (4 slots): mage
        armor*, Silvery Barbs,
        Shield
        Actions
        Dagger. Melee Weapon Attack: +5 to hit, reach 5 ft.
        Misty Step (3/Day). The mage casts Misty Step, using the same ability."""
    assert spells_in(block.splitlines()) == (
        *("Dancing Lights (no M)", "Levitate (no M)"),
        *("Mage Armor", "Silvery Barbs", "Shield", "Misty Step"),
    )


def test_a_known_thing_works_carried_or_hidden_until_a_search():
    held = camp("srd52", "wear Vex manacles feet")
    for has in ("carries=Thieves’ Tools", "hides=thieves-tools", "belongings=fine thieves' tools (hidden)"):
        equipped = play(held, f"set Vex {has}")
        assert not worn(play(equipped, "pick Vex roll=20"), "Vex")
        assert "tools" in refusal(play(equipped, "search Vex"), "pick Vex")
    assert not worn(play(held, "set Vex carries=a key", "release Vex by=Vex"), "Vex")
    assert refusal(play(held, "set Vex carries=a brass key"), "release Vex by=Vex")


def test_anything_can_be_hidden_given_stolen_and_saved():
    given = camp("srd52", 'give Vex item="a ring, gold"', "set Vex spells=Light")
    assert shown(given, "Vex")["hides"] == ("a ring, gold",)
    assert read_encounter(write_encounter(given)).characters == given.characters
    stolen = play(given, 'steal Vex item="a ring, gold" by=Mara result=success')
    assert (shown(stolen, "Vex")["hides"], shown(stolen, "Mara")["hides"]) == ((), ("a ring, gold",))


def test_a_check_takes_any_skill_or_name():
    wise = camp("srd52", "set Vex wis=16")
    assert "13" in play(wise, "check Vex insight roll=10").log[-1].text
    assert "modifier=" in refusal(wise, "check Vex arcana")
    assert "Cooking" in play(wise, "check Vex stat=cooking modifier=2").log[-1].text


@pytest.mark.parametrize(
    "text",
    [
        "Name,Dex,Spells\nIlse,12,light; misty step",
        "Ilse\nMedium humanoid\nArmor Class 11\nSpeed 30 ft.\nSTR 8 DEX 12 CON 10 INT 15 WIS 12 CHA 10\n"
        "Spells:\nCantrips (at will): light\n2nd level (2 slots): misty step",
        "```statblock\nname: Ilse\nstats: [8, 12, 10, 15, 12, 10]\nspells:\n"
        '  - "Cantrips (at will): [[light]]"\n  - 2nd level (2 slots): misty step\n```',
    ],
)
def test_an_import_brings_its_spells(text):
    (ilse,) = preview_text(camp("srd51"), text).candidates
    assert ilse.facts["spells"].value == ("Light", "Misty Step")
