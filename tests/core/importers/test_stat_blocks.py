import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.importers.preview import preview_files, preview_text
from core.model.encounter import Encounter

HEAD = "Bog Lurker\nSmall fey (hag-born), neutral evil\nArmor Class 14 (hide)\nHit Points 9 (2d6 + 2)\n"
SPEED = "Speed 25 ft., swim 20 ft.\n"
NAMES = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
SCORES = ["7 (-2)", "16 (+3)", "12 (+1)", "10 (+0)", "13 (+1)", "8 (-1)"]
TABLE = f"{' '.join(NAMES)}\n{' '.join(SCORES)}\n"
TAIL = (
    "Saving Throws Str +0, Dex +5, Con +3, Int +2, Wis +3, Cha +1\n"
    "Skills Arcana +3, Sleight of Hand +6, Stealth +9\nSenses passive Perception 11\nChallenge 5 (1,800 XP)\n"
    "Actions\nNet. A hit restrains a\nLarge or smaller creature, which has\nSpeed 0. The net has\n"
    "AC 10 and 5 hit points.\n"
)
PAGE = HEAD + SPEED + TABLE + TAIL
NEW = """Bog Lurker
Small or Medium Fey, Neutral Evil
AC 14 Initiative +3 (13)
HP 9 (2d6 + 2)
Speed 25 ft., Swim 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 7 −2 −2 Dex 16 +3 +6 Con 12 +1 +1
Int 10 +0 +0 Wis 13 +1 +1 Cha 8 −1 −1
Skills Sleight of Hand +6, Stealth +9
Senses Passive Perception 11
CR 5 (XP 1,800; PB +3)
"""
HOMEBREWERY = f"""{{{{monster,frame,wide
## Bog Lurker
*Small fey, neutral evil*
___
**Armor Class** :: 14 (hide)
**Speed**       :: 25 ft.
___
|  {"  |  ".join(NAMES)}  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|{"|".join(SCORES)}|
___
**Skills** :: Sleight of Hand +6, Stealth +9
**Challenge** :: 1 (200 XP) {{{{bonus **Proficiency Bonus** +3}}}}
}}}}
\\page
"""
BINDER = f"""# Swamp folk
They keep to the reeds.
___
> ## Bog Lurker
> ![lurker](https://example.org/a.png)
>*Small fey, neutral evil*
> ___
> - **Armor Class** 14
> - **Speed** 25&nbsp;ft.
>___
>|{"|".join(NAMES)}|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|{"|".join(SCORES)}|
>___
> - **Skills:** [[Sleight of Hand]] +6, [Stealth](https://example.org) +9<br>
> - **Challenge** 5 (1,800 XP)
"""
PAIRS = list(zip(NAMES, SCORES, strict=True))
LAYOUTS = {
    "page": PAGE,
    "2024": NEW,
    "Homebrewery": HOMEBREWERY,
    "GM Binder": BINDER,
    "one to a line": PAGE.replace(TABLE, "".join(f"{name}\n{score}\n" for name, score in PAIRS)),
    "names, then figures": PAGE.replace(TABLE, "\n".join((*NAMES, *SCORES, "")).replace(" (", "\n(")),
    "two rows of three": PAGE.replace(TABLE, "STR DEX CON\n7 16 12\nINT WIS CHA\n10 13 8\n"),
    "spelled out": PAGE.replace(
        TABLE, "Strength: 7, Dexterity: 16, Constitution: 12, Intelligence: 10, Wisdom: 13, Charisma: 8\n"
    ),
    "a score row and a modifier row": PAGE.replace(
        TABLE, "| |STR|DEX|CON|INT|WIS|CHA|\n|Score|7|16|12|10|13|8|\n|Mod|-2|+3|+1|0|+1|-1|\n"
    ),
    "blank lines and tabs": PAGE.replace("\n", "\r\n\r\n").replace(" ", "\t"),
    "odd signs and spaces": PAGE.replace("(-", "(–").replace(" ", "\u00a0").replace("Stealth", "Ste\xadalth"),
    "the PDF of SRD 5.1": PAGE.replace(" ", "\t\r \xa0").replace("-", "-\xad\u2010\u2011"),
    "split figures": PAGE.replace("16 (", "1 6 (").replace("13 (", "1 3 ("),
    "wrapped": PAGE.replace("Sleight of ", "Sleight of\n")
    .replace("Stealth ", "Stealth\n")
    .replace("., ", ".,\n"),
    "wrapped before a comma": PAGE.replace(", Stealth", "\n, Stealth"),
    "values under their labels": re.sub("(?m)^(Armor Class|Speed|Skills|Challenge) ", "\\1\n", PAGE),
    "a web page around it": "Sign in\nMonsters\n" + PAGE.replace("Lurker\n", "Lurker\nLegacy\n"),
    "small capitals": NEW.replace("Str", "S tr").replace("Wis ", "W is").replace("+0 +0", "0 0"),
    "2024, a cell to a line": re.sub(r" (?=[+−]\d+\s|Dex|Con|Wis|Cha|SAVE|MOD)", "\n", NEW),
    "short rules in the table": BINDER.replace(":---:", "-"),
    "a callout with a title": "```ad-statblock\ntitle: " + NEW.replace("Lurker\n", "Lurker\n![](a.png)\n"),
    "all on one line": NEW.replace("\n", " "),
    "2014 on one line": PAGE.replace("\n", " "),
}


def preview(text, game="srd52"):
    return preview_text(Encounter(ruleset=game), text)


def values(who):
    return {
        key.removeprefix("stat."): fact.value for key, fact in who.facts.items() if fact.value is not None
    }


LURKER = {
    "size": "small",
    "str": 7,
    "dex": 16,
    "wis": 13,
    "ac": 14,
    "speed": 25,
    "proficiency": 3,
    "athletics": -2,
    "acrobatics": 3,
    "sleight-of-hand": 6,
    "stealth": 9,
    "perception": 1,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    found = preview(LAYOUTS[layout])
    assert [(who.name, values(who)) for who in found.candidates] == [("Bog Lurker", LURKER)]
    assert not found.remarks


@given(st.permutations(list(LAYOUTS.values())))
def test_stat_blocks_in_a_row_lend_each_other_nothing(blocks):
    bare = "Tiny Tim\nAC 9\nSTR 3 DEX 4 CON 5 INT 6 WIS 7 CHA 8\n"
    *lurkers, tim, last = preview("\n".join((*blocks[:3], bare, blocks[3]))).candidates
    assert [(who.name, values(who)) for who in (*lurkers, last)] == [("Bog Lurker", LURKER)] * 4
    assert (tim.name, values(tim)["ac"], values(tim)["stealth"]) == ("Tiny Tim", 9, -3)
    assert values(tim).keys().isdisjoint(("size", "speed", "proficiency"))


@pytest.mark.parametrize("width", range(20, 60, 3))
def test_a_column_may_be_of_any_width(width):
    wrapped = "\n".join(part for line in PAGE.splitlines() for part in textwrap.wrap(line, width))
    assert [values(who) for who in preview(wrapped).candidates] == [LURKER]


def test_the_file_names_a_creature_that_has_no_name(tmp_path):
    (tmp_path / "Lurker.txt").write_text(PAGE.removeprefix("Bog Lurker"))
    assert preview_files(Encounter(ruleset="srd51"), [tmp_path / "Lurker.txt"]).candidates[0].name == "Lurker"


@pytest.mark.parametrize(
    ("old", "new", "key", "origin"),
    [
        ("14 (hide)", "11 + the spell's level", "ac", "unreadable"),
        (TABLE, "STR DEX CON INT WIS CHA\n7 16 12 10 13\n", "dex", "unreadable"),
        ("Stealth +9", "Stealth", "stealth", "unreadable"),
        ("Stealth +9", "Stealth +2 plus PB", "stealth", "unreadable"),
        ("Stealth +9", "Heimlichkeit +9", "stealth", "missing"),
        ("Stealth +9", "Скрытность +9", "stealth", "missing"),
    ],
)
def test_what_cannot_be_read_is_not_guessed(old, new, key, origin):
    [who] = preview(PAGE.replace(old, new)).candidates
    fact = who.facts[f"stat.{key}"]
    assert (fact.value, fact.origin) == (None, origin) and fact.note


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("".join(f"{line:60}{line}\n" for line in PAGE.splitlines()), "Copy one column at a time"),
        (HEAD + SPEED + TAIL, "line 2: Bog Lurker does not have six ability scores"),
        (PAGE.replace("(hide)", "(+3 Dex), touch 13, flat-footed 11"), "are for 3.5E"),
        (PAGE.replace(SPEED, "Base Atk +1; CMB +0; CMD 13\n"), "Bog Lurker is for neither"),
        (
            PAGE.replace(TABLE, "STR -2 DEX +3 CON +1 INT +0 WIS +1 CHA -1\n"),
            "does not have six ability scores",
        ),
    ],
)
def test_a_block_that_is_left_out_is_named_and_stops_no_other(text, reason):
    found = preview(text + NEW)
    assert [values(who) for who in found.candidates] == [LURKER]
    assert reason in found.remarks[0]


def test_text_saved_from_a_pdf_may_break_over_a_page(tmp_path):
    (tmp_path / "book.txt").write_text(f"{HEAD}{SPEED}\n261\n\f{TABLE}{TAIL}")
    [who] = preview_files(Encounter(ruleset="srd51"), [tmp_path / "book.txt"]).candidates
    assert values(who) == LURKER


def test_a_table_of_names_in_the_same_note_does_not_make_it_a_roster():
    [who] = preview(f"| Name | Notes |\n|---|---|\n| The mill | Damp |\n\n{BINDER}").candidates
    assert who.name == "Bog Lurker"


@pytest.mark.parametrize(
    ("top", "size"),
    [
        ("## Ivy Sorrel\n*Humanoid (dwarf) soldier, lawful neutral*", None),
        ("Ivy Sorrel\nDwarf veteran, chaotic good", None),
        ("Ivy Sorrel\nHumanoid (gnome), Small", "small"),
        ("Ivy Sorrel\nSize: Small\nType: Humanoid\nAlignment: Neutral", "small"),
        ("Ivy Sorrel\nType: Large giant", "large"),
        ("Ivy Sorrel\nLawful evil Small humanoid", "small"),
        ("Ivy Sorrel\nMedium-sized humanoid", "medium"),
        ("## Ivy Sorrel\n*Terror of the Docks*\nSmall humanoid", "small"),
        ("# Docks\n## Ivy Sorrel\n### Past\n" + "She sailed.\n" * 9 + "### Stat Block\nSmall fey", "small"),
        ("Ivy Sorrel\nA Small Humanoid of ill repute", "small"),
        ("Ivy Sorrel\nSmall Creature (Humanoid)", "small"),
        (
            "## Ivy Sorrel\nFoe\n> ## Details:\n> |Type|Stat|\n> |:axe: Type|Large Fey|\n> |:up: Size|Large|",
            "large",
        ),
        ("Ivy Sorrel\nStatistics:\nSmall fey", "small"),
        ("# Stat Block: Ivy Sorrel\nSmall fey", "small"),
        ("Ivy Sorrel (5e Stats)\nSmall fey", "small"),
        ("Ivy Sorrel      CR 1/4 (50 XP)\nSmall fey", "small"),
        ("Ivy Sorrel - Challenge 3\nXP 700\nSmall fey", "small"),
    ],
)
def test_the_name_and_size_are_found_among_the_lines_at_the_top(top, size):
    _, who = preview(f"{NEW}{top}\nArmor Class 12\n{SPEED}{TABLE}").candidates
    assert (who.name, who.facts["size"].value) == ("Ivy Sorrel", size)


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        ("Senses darkvision 60 ft., passive\nPerception 17", "perception", 7),
        ("Senses darkvision 60 ft., Passive Perception 17", "perception", 7),
        ("Senses darkvision 60 ft.\nPassive Perception: 17", "perception", 7),
        ("Passive Wisdom (Perception) 17", "perception", 7),
        ("Senses Perception +4, darkvision", "perception", 4),
        ("Skills Perception +3\nSenses passive Perception 18", "perception", 3),
        ("Tools Thieves’ Tools, dice set\nChallenge 5", "thieves-tools", 6),
        ("Tool Proficiencies: disguise kit,\nthieves' tools (expertise)", "thieves-tools", 7),
        ("Tools thieves' tools +9", "thieves-tools", 9),
        ("Skills Stealth +5, Thieves' Tools +7", "thieves-tools", 7),
        ("Tools smith's tools", "thieves-tools", None),
        ("Equipment: wand, shawl\nSpells:\nlight, knock", "carries", ("wand", "shawl")),
        ("Spells:\nlight, knock", "traits", ("caster",)),
        ("Cantrips (at will): light", "traits", ("caster",)),
        ("Magic. It is a 3rd-level spellcaster.", "traits", ("caster",)),
        ("Shift. It changes, with any\nequipment it is wearing.", "carries", None),
        ("Spells: none", "traits", None),
    ],
)
def test_lines_below_the_scores(lines, key, value):
    [who] = preview(f"{HEAD}{SPEED}{TABLE}{lines}").candidates
    assert values(who).get(key) == value


MANUAL = """Ditch Imp
Size/Type: Small Monstrous Humanoid (Aquatic)
Hit Dice: 2d8 (9 hp)
Initiative: +3
Speed: 20 ft. (4 squares), swim 30 ft.
Armor Class: 16 (+1 size, +3 Dex, +2 natural), touch 14, flat-footed 13
Base Attack/Grapple: +2/–3
Attack: Claw +2 melee (1d3–1)
Full Attack: 2 claws +2 melee (1d3–1)
Space/Reach: 5 ft./5 ft.
Special Attacks: —
Special Qualities: Darkvision 60 ft.
Saves: Fort +0, Ref +6, Will +3
Abilities: Str 9, Dex 17, Con —, Int 13, Wis 10, Cha 11
Skills: Escape Artist +8*, Knowledge (local) +2, Listen +4, Spot +2
Feats: Alertness
Challenge Rating: 1
Skills: Ditch imps have a +4 racial bonus on Escape Artist checks.
"""
INLINE = (
    "Ditch Imp: Male halfling Rog2; CR 2; Small humanoid; HD 2d6; hp 9; Init +3; Spd 20 ft.; "
    "AC 16, touch 14, flat-footed 13; Base Atk +1; Grp -3; SV Fort +1, Ref +7, Will +1; "
    "Str 9, Dex 17, Con 12, Int 13, Wis 10, Cha 11.\n"
    "Skills and Feats: Escape Artist +8, Listen +4, Spot +2; Dodge, Alertness.\n"
)
THIRD_LAYOUTS = {
    "a monster's entry": MANUAL,
    "values under their labels": MANUAL.replace(": ", ":\n"),
    "a table": "".join(f"| {line.replace(': ', ': | ')} |\n" for line in MANUAL.splitlines()),
    "on one line": MANUAL.replace("Size/Type: ", "").replace("\n", " ", 15),
    "in a paragraph": INLINE,
    "in a wrapped paragraph": "".join(f"{textwrap.fill(line, 50)}\n" for line in INLINE.splitlines()),
    "the later books": "Ditch Imp CR 2\nMale halfling rogue 2\nCN Small humanoid\n"
    "Init +3; Senses Listen +4, Spot +2\nAC 16, Touch AC 14, flat-footed 13\nhp 9 (2 HD)\n"
    "Speed 20 ft. (4 squares)\n" + "Melee dagger +1 (1d3)\n" * 15 + "Abilities Str 9, Dex 17, Con 12, "
    "Int 13, Wis 10, Cha 11\nBase Atk +1; Grp –3\nFeats Dodge\nSkills Hide +9, Escape\nArtist +8\n",
}


@pytest.mark.parametrize("layout", THIRD_LAYOUTS)
def test_every_layout_of_third_edition_gives_the_same_creature(layout):
    scores = {"size": "small", "str": 9, "dex": 17, "int": 13, "wis": 10, "speed": 20, "ac": 16}
    imp = ("Ditch Imp", scores | {"escape-artist": 8, "listen": 4, "spot": 2, "grapple": -3})
    found = preview(THIRD_LAYOUTS[layout] * 2, "srd35")
    assert [(who.name, values(who)) for who in found.candidates] == [imp, imp]
    assert not any(fact.doubtful for who in found.candidates for fact in who.facts.values())


def test_a_third_edition_caster_and_their_possessions():
    text = MANUAL.replace("Feats:", "Sorcerer Spells Known (CL 2nd):\nPossessions dagger, +1 cloak\nFeats:")
    found = values(preview(text, "srd35").candidates[0])
    assert (found["traits"], found["carries"]) == (("caster",), ("dagger", "+1 cloak"))
