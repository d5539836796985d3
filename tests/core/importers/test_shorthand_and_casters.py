"""Abbreviations in a roster, and the casters and gear of each format."""

import json

import pytest

from core.importers.adding import adding
from core.importers.explaining import unreadable_lines
from core.importers.preview import preview_text
from core.play.verbs.roster import sheet_fields
from core.rules.creatures import creatures
from tests.scenes import play, scene

EMPTY = scene("ruleset: srd52")
BLOCK = """{name}
Medium Humanoid, Neutral
AC 12
Speed 30 ft.
STR DEX CON INT WIS CHA
9 14 11 17 12 11
{gear}Senses Passive Perception 11
CR 2
{rest}
"""


def block(name="Ysolde", gear="", rest=""):
    return BLOCK.format(name=name, gear=gear, rest=rest)


def imported(text):
    return list(adding(EMPTY, preview_text(EMPTY, text).candidates).source.characters.values())


@pytest.mark.parametrize("heading", ["PP", "Pass. Perc.", "P. Perception"])
def test_passive_perception_in_short(heading):
    [pip] = imported(f"Name,Wis,{heading},Skills\nPip,12,14,Stealth +10")
    assert (pip.stats["perception"], pip.stats["stealth"]) == (4, 10)


@pytest.mark.parametrize(
    "text", ["Name,Wis,PP,GP\nPip,12,14,3", "Name,Wis,PP\nPip,12,14\nOda,9,0", "Name,PP\nPip,14"]
)
def test_pp_that_may_be_platinum_is_left_out_and_said(text):
    assert "perception" not in imported(text)[0].stats
    assert "platinum" in preview_text(EMPTY, text).remarks[0]


def test_skills_in_short():
    [fenn] = imported("Name;Skills\nFenn;Perc +5, Ath. +2, SoH +7, Acro +1, Surv +9")
    assert fenn.stats == {"perception": 5, "athletics": 2, "sleight-of-hand": 7, "acrobatics": 1}


def test_a_skill_that_could_be_several_is_told_once():
    [fenn] = preview_text(EMPTY, "Name;Skills\nFenn;Per +5").candidates
    assert list(unreadable_lines([fenn], sheet_fields(EMPTY))) == [
        'Fenn (row 2): The skills include "Per", which Gaoler does not understand.'
    ]


@pytest.mark.parametrize(
    ("rest", "traits"),
    [
        ("Actions\nSpellcasting. She casts one of these.", ("caster",)),
        ("***Innate Spellcasting (Psionics).*** At will: light", ("caster",)),
        ("Disrupt. The target's spellcasting fails, and it drops its Spellcasting Focus.", ()),
    ],
)
def test_spellcasting_belongs_to_its_own_block(rest, traits):
    cast = imported(block("Ann") + block(rest=rest) + block("Gear Golem"))
    assert [(who.traits, who.carries) for who in cast] == [((), ()), (traits, ()), ((), ())]


@pytest.mark.parametrize(
    ("gear", "carried"),
    [
        ("Gear Wand, Spellbook\n", ("Wand", "Spellbook")),
        (
            "Gear Daggers (10), Studded\nLeather, Thieves' Tools\n",
            ("Daggers (10)", "Studded Leather", "Thieves' Tools"),
        ),
        ("Gear. She keeps whatever she finds in a great sack.\n", ()),
    ],
)
def test_gear_is_carried(gear, carried):
    assert imported(block(gear=gear))[0].carries == carried


FENCE = "```statblock\nname: Imp\nstats: [9, 9, 9, 9, 9, 9]\n{}\n```"
ACTOR = {"name": "Imp", "type": "npc", "_stats": {"systemId": "dnd5e"}, "system": {"abilities": {}}}


@pytest.mark.parametrize(
    ("text", "casts"),
    [
        (json.dumps({"name": "Imp", "strength": 9, "cr": 1, "actions": [{"name": "Spellcasting"}]}), True),
        (json.dumps({"Name": "Imp", "Abilities": {}, "Traits": [{"Name": "Innate Spellcasting"}]}), True),
        (json.dumps({**ACTOR, "items": [{"name": "Pact Magic", "type": "feat"}]}), True),
        (json.dumps({**ACTOR, "items": [{"name": "Light", "type": "spell"}]}), False),
        (FENCE.format("spells:\n  - At will: light"), True),
        (FENCE.format('traits:\n  - name: "Spellcasting"'), True),
        (FENCE.format("spells: []"), False),
    ],
)
def test_casters_of_other_formats(text, casts):
    assert ("caster" in imported(text)[0].traits) == casts


@pytest.mark.parametrize(
    ("feature", "spells"),
    [
        ("The imp casts\nMisty Step.", ("Misty Step",)),
        ("At will: light", ("Light",)),
        ("  Spells known: light", ("Light",)),
        ("Hit: 5 damage, in dim light.", ()),
    ],
)
def test_spells_are_found_in_a_feature_of_any_name(feature, spells):
    record = {"name": "Imp", "strength": 9, "cr": 1, "actions": [{"name": "Trick", "desc": feature}]}
    assert imported(json.dumps(record))[0].spells == spells


@pytest.mark.parametrize("edition", ["srd51", "srd52"])
def test_the_books_casters(edition):
    now = play(scene(f"ruleset: {edition}"), "add like=mage", "add like=ogre")
    assert [who.traits for who in now.characters.values()] == [("caster",), ()]
    assert creatures(edition)["lich"].traits == ("caster",)
