import json
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.importers.adding import adding, import_files
from core.importers.preview import preview_text
from core.importers.values import read_speed
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.play.engine import apply
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.scenes import scene

BITS = {
    "index": "cutpurse",
    "name": "Cutpurse",
    "size": "Small",
    "strength": 8,
    "dexterity": 16,
    "armor_class": [{"value": 13}, {"value": 16}],
    "speed": {"walk": "25 ft."},
    "challenge_rating": 5,
    "proficiencies": [
        {"value": 9, "proficiency": {"name": "Saving Throw: DEX"}},
        {"value": 6, "proficiency": {"name": "Skill: Sleight of Hand"}},
    ],
}
OPEN_1 = {
    **{key: BITS[key] for key in ("name", "size", "strength", "dexterity")},
    "armor_class": 13,
    "speed": {"walk": 25},
    "challenge_rating": "5",
    "skills": {"sleight_of_hand": 6},
}
OPEN_2 = {
    "name": "Cutpurse",
    "size": {"name": "Small"},
    "ability_scores": {"strength": 8, "dexterity": 16},
    "armor_class": 13,
    "speed": {"walk": 25.0, "unit": "feet"},
    "challenge_rating": 5,
    "proficiency_bonus": None,
    "skill_bonuses": {"sleight_of_hand": 6},
}
INITIATIVE = {
    "Name": "Cutpurse",
    "Type": "Small humanoid, neutral",
    "Abilities": {"Cha": 11, "Dex": 16, "Str": 8},
    "AC": {"Value": 13},
    "Speed": ["climb 10 ft.", "25 ft."],
    "Challenge": "5",
    "Skills": [{"Name": "Sleight of Hand", "Modifier": 6}],
}
SYSTEM = {
    "abilities": {"str": {"value": 8}, "dex": {"value": 16}},
    "skills": {"ath": {"value": 0}, "acr": {"value": 0}, "slt": {"value": 1}},
    "attributes": {"ac": {"calc": "natural", "flat": 13}, "movement": {"walk": 25}},
    "details": {"cr": 5},
    "traits": {"size": "sm"},
}
FOUNDRY = {"name": "Cutpurse", "type": "npc", "system": SYSTEM, "items": []}
THIRD = {
    "name": "Ferret",
    "type": "npc",
    "data": {
        "abilities": {"str": {"value": 3, "total": 5}, "dex": {"value": 15, "total": 17}},
        "skills": {
            "esc": {"value": 0, "mod": 5},
            "uro": {"value": 0, "mod": 3},
            "opl": {"rt": True, "rank": 0, "mod": 3},
        },
        "attributes": {"speed": {"land": {"base": 20, "total": 15}}, "ac": {"normal": {"total": 14}}},
    },
}
BLOCK = (
    "name: Cutpurse\nsize: Small\nac: 13 (leather)\nspeed: 25 ft.\nstats: [8, 16, 10, 10, 10, 10]\ncr: 5\n"
)
FENCE = f"```statblock\n{BLOCK}skillsaves:\n  - sleight of hand: 6\n```\n"


def preview(data, game="srd51"):
    return preview_text(Encounter(ruleset=game), data if isinstance(data, str) else json.dumps(data))


def stats(data, game="srd51"):
    [who] = preview(data, game).candidates
    return {key.removeprefix("stat."): fact.value for key, fact in who.facts.items()}


def actor(**changes):
    made = deepcopy(FOUNDRY)
    for path, value in changes.items():
        *parents, last = path.split("__")
        place = made
        for key in parents:
            place = place.setdefault(key, {})
        place[last] = value
    return made


@pytest.mark.parametrize(
    "data",
    [
        BITS,
        [BITS],
        OPEN_1,
        {"count": 1, "next": None, "results": [OPEN_2]},
        [INITIATIVE],
        {"Creatures.a": INITIATIVE, "SavedEncounters.b": {"Combatants": [{"StatBlock": INITIATIVE}]}},
        {"PersistentCharacters.a": {"Name": "Cutpurse", "StatBlock": {**INITIATIVE, "Name": "Rogue"}}},
        {"ImprovedInitiative.Creatures": '["a"]', "ImprovedInitiative.Creatures.a": json.dumps(INITIATIVE)},
        FOUNDRY,
        {"name": "Cutpurse", "type": "npc", "data": SYSTEM},
        actor(system__attributes__movement={"speeds": {"walk": "25"}}),
        actor(system__attributes={"speed": {"value": "25 ft"}, "ac": {"value": 13}}),
        f"# Notes\n{FENCE}\n```statblock\nname:\nac: Number\nstats:\n```",
        "".join(f"> {line}\n" for line in FENCE.splitlines()),
        f"~~~statblock\n{BLOCK}skillsaves:\n- name: '[[Sleight of Hand]]'\n  desc: '+6'\n"
        "note: Hit: ![[x]], y\n~~~",
        f'---\nstatblock: true\n{BLOCK}"skillsaves": !!odd.Tag\n  "Sleight of Hand": !!int "6"\n---\n',
        f"```statblock\n{BLOCK}skillsaves: Stealth +2, Sleight of Hand +6\n```",
    ],
)
def test_one_creature_reads_the_same_from_every_format(data):
    [who] = preview(data).candidates
    found = stats(data)
    assert (who.name, found["size"], found["speed"], found["ac"]) == ("Cutpurse", "small", 25, 13)
    assert (found["str"], found["dex"], found["proficiency"]) == (8, 16, 3)
    assert (found["athletics"], found["acrobatics"], found["sleight-of-hand"]) == (-1, 3, 6)


def test_each_value_says_how_it_was_come_by():
    [who] = preview(actor(system__attributes__ac={"calc": "default", "flat": 13})).candidates
    origins = [who.facts[key].origin for key in ("stat.dex", "stat.sleight-of-hand", "stat.ac", "body")]
    assert origins == ["read", "worked out", "missing", "missing"]


@pytest.mark.parametrize(
    ("given", "feet"),
    [
        ("swim 40 ft.", 0),
        ({"swim": "40 ft."}, 0),
        (["30 ft. (40 ft.", "climb 30 ft. as a bear)"], 30),
        ("fly 60 ft. (hover), walk 10 ft.", 10),
        ("60 ft. fly, 20 ft.", 20),
        ("30 ft. fly 60 ft.", 30),
        ("7,5 m", 25),
        ({"walk": 9, "units": "m"}, 30),
        ({"walk": "@speed / 2"}, None),
        ("brisk", None),
        ("nage 12 m", None),
        ("30 ft., nage 12 m", 30),
    ],
)
def test_speed_is_the_walking_one_in_feet(given, feet):
    assert read_speed(given).value == feet


def test_a_players_character_takes_its_level_and_race_from_items():
    items = [
        {"type": "class", "system": {"levels": 6}},
        {"type": "class", "system": {"levels": 3}},
        {"type": "race", "system": {"movement": {"walk": 35}}},
    ]
    found = stats(
        actor(
            type="character",
            items=items,
            flags={"dnd5e": {"jackOfAllTrades": True}},
            system__attributes__movement={"walk": None},
            system__tools={"thief": {"value": 2, "ability": "int"}},
            system__skills__slt__bonuses={"check": "+1"},
        )
    )
    assert (found["player"], found["proficiency"], found["speed"]) == (True, 4, 35)
    assert (found["acrobatics"], found["sleight-of-hand"], found["thieves-tools"]) == (5, 8, 11)


@pytest.mark.parametrize(("equipped", "strength", "athletics"), [(True, 21, 5), (False, 8, -1)])
def test_a_magic_item_counts_while_it_is_worn(equipped, strength, athletics):
    effect = {"transfer": True, "changes": [{"key": "system.abilities.str.value", "mode": 4, "value": "21"}]}
    found = stats(actor(items=[{"_id": "belt", "system": {"equipped": equipped}, "effects": [effect]}]))
    assert (found["str"], found["athletics"]) == (strength, athletics)


def test_a_third_edition_actor_gives_totals_and_no_untrained_skill():
    found = stats(THIRD, "srd35")
    assert [found[key] for key in ("str", "dex", "escape-artist", "open-lock", "speed")] == [
        5,
        17,
        5,
        None,
        15,
    ]


@pytest.mark.parametrize(
    "data",
    [
        {
            **BITS,
            "wisdom": 14,
            "proficiencies": [{"value": 6, "proficiency": {"name": "Skill: Stealth"}}],
        },
        {**OPEN_1, "wisdom": 14, "perception": None, "skills": {"stealth": 6}},
        {**OPEN_2, "ability_scores": {"dexterity": 16, "wisdom": 14}, "skill_bonuses": {"stealth": 6}},
        {**INITIATIVE, "Abilities": {"Wis": 14}, "Skills": [{"Name": "Stealth", "Modifier": 6}]},
        actor(system__abilities__wis={"value": 14}, system__skills__ste={"value": 1}),
        FENCE.replace("sleight of hand", "stealth").replace("10, 10]", "14, 10]"),
    ],
)
def test_every_format_brings_wisdom_stealth_and_perception(data):
    found = stats(data)
    assert (found["wis"], found["stealth"], found["perception"]) == (14, 6, 2)


@pytest.mark.parametrize(
    "data",
    [
        {**OPEN_1, "skills": {"Discrétion": 6, "athletics": 2}},
        {
            **INITIATIVE,
            "Skills": [{"Name": "Discrétion", "Modifier": 6}, {"Name": "Athletics", "Modifier": 2}],
        },
        f"```statblock\n{BLOCK}skillsaves: Discrétion +6, Athletics +2\n```",
    ],
)
def test_a_skill_in_another_language_leaves_the_unlisted_ones_missing(data):
    [who] = preview(data).candidates
    stealth = who.facts["stat.stealth"]
    assert (stealth.origin, who.facts["stat.athletics"].value) == ("missing", 2)
    assert '"Discrétion"' in stealth.note


def test_foundry_6_keeps_its_bonuses_elsewhere():
    moved = {"key": "system.skills.ath.roll.bonus", "type": "add", "value": "1"}
    found = stats(
        actor(
            system__skills__slt={"value": 1, "roll": {"bonus": "1"}, "bonuses": {"check": "1"}},
            system__tools={"thief": {"value": 1, "roll": {"bonus": "2"}}},
            system__abilities__dex__check={"roll": {"bonus": "4"}},
            system__rolls__ability={
                "check": {"bonus": "10"},
                "skill": {"bonus": "20"},
                "tool": {"bonus": "40"},
            },
            effects=[{"system": {"changes": [moved]}}],
        )
    )
    assert (found["sleight-of-hand"], found["thieves-tools"], found["athletics"]) == (41, 62, 30)


@pytest.mark.parametrize(
    ("armour", "expected"),
    [
        ({"calcs": ["natural"], "flat": 13, "override": None}, 13),
        ({"calcs": ["natural"], "flat": 13, "override": 17}, 17),
        ({"calcs": ["unarmored", "armored"], "flat": 13}, None),
        ({"calcs": ["natural"], "flat": 13, "formulas": [{"formula": "15"}]}, None),
    ],
)
def test_foundry_6_gives_an_ac_only_where_no_formula_could_beat_it(armour, expected):
    assert stats(actor(system__attributes__ac=armour))["ac"] == expected


@pytest.mark.parametrize(
    ("game", "edition", "athletics"), [("srd51", "2014", 1), ("srd51", "2024", -1), ("srd52", None, -1)]
)
def test_a_remarkable_athlete_adds_half_proficiency_only_under_the_2014_rules(game, edition, athletics):
    champion = actor(
        type="character",
        items=[{"type": "class", "system": {"levels": 7, "source": {"rules": edition}}}],
        flags={"dnd5e": {"remarkableAthlete": True}},
        system__abilities__wis={"value": 10},
    )
    found = stats(champion, game)
    assert (found["athletics"], found["perception"]) == (athletics, 0)


def test_a_third_edition_actor_brings_the_skills_of_noticing():
    made = deepcopy(THIRD)
    made["data"]["abilities"] |= {"wis": {"total": 12}, "int": {"total": 6}}
    made["data"]["skills"] |= {key: {"mod": n} for n, key in enumerate(("mos", "lis", "spt", "src", "slt"))}
    found = stats(made, "srd35")
    keys = ("wis", "int", "move-silently", "listen", "spot", "search", "sleight-of-hand")
    assert [found[key] for key in keys] == [12, 6, 0, 1, 2, 3, 4]


def test_an_early_third_edition_actor_has_pathfinders_skills():
    made = deepcopy(THIRD)
    made["data"] |= {
        "traits": {"size": "sm"},
        "skills": {"esc": {"mod": 5}, "ste": {"mod": 9}, "per": {"mod": 2}},
    }
    found = stats(made, "srd35")
    assert [found[key] for key in ("escape-artist", "move-silently", "spot", "use-rope")] == [5, 5, 2, None]


@pytest.mark.parametrize(
    ("data", "tool"),
    [
        ({"data": {"name": "Ash", "overrideStats": [], "spells": [{"name": "Light"}]}}, "D&D Beyond"),
        ({"data": [{"name": "Ogre", "stats": [{"statId": 1, "value": 19}]}]}, "D&D Beyond"),
        ({"monster": [{"name": "Ogre", "source": "MM", "str": 19, "action": [{"name": "Club"}]}]}, "5etools"),
        ('<?xml version="1.0"?>\n<compendium version="5"><monster><name>Ogre</name>', "Fight Club"),
        (
            {"success": True, "build": {"name": "Ash", "ancestry": "Elf", "weapons": [{"name": "Bow"}]}},
            "Pathbuilder",
        ),
    ],
)
def test_a_format_that_is_not_read_is_named(data, tool):
    [_, reason] = preview(data).failures
    assert reason.startswith(f"Gaoler does not read {tool} files.") and "paste" in reason


def test_a_compendium_has_an_actor_on_each_line():
    found = preview("\n".join(map(json.dumps, (FOUNDRY, actor(name="Cart", type="vehicle"), FOUNDRY))))
    assert (len(found.candidates), found.remarks) == (2, ("Cart is a Foundry vehicle, not a creature.",))


@pytest.mark.parametrize(
    ("data", "game", "reason"),
    [
        (BITS, "srd35", "for 5E (2024) or 5E (2014), not 3.5E"),
        (FENCE, "legends", "for 5E (2024) or 5E (2014), not Legends"),
        (THIRD, "srd52", "for 3.5E, not 5E (2024)"),
        (actor(_stats={"systemId": "pf2e"}), "srd51", "another game (pf2e)"),
        (f"```statblock\nlayout: Pathfinder 2e Creature\n{BLOCK}```", "srd51", "another game"),
        ("```statblock\nmonster: Goblin\n```", "srd51", "only refers to the vault's bestiary"),
        ("\n```statblock\nname: A\nstats: [1, 2\n```", "srd51", "line 4: A bracket opens"),
        ({"results": [{"index": "orc", "name": "Orc"}]}, "srd51", "Orc has no ability scores"),
        ([], "srd51", "no characters"),
        ('{\n"name": "Cut', "srd51", "line 2: This JSON is damaged"),
        ('{"a":' * 5000 + "0" + "}" * 5000, "srd51", "deeper than the limit"),
        ("Once upon a time", "srd51", "no kind of file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_gives_nobody_says_why(data, game, reason):
    found = preview(data, game)
    assert not found.candidates
    assert reason in " ".join(found.failures)


def test_files_come_in_as_one_change_with_clashing_names_numbered(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "Night watch.md"]
    paths[0].write_text(json.dumps([BITS, BITS]), encoding="utf-16")
    paths[1].write_text(FENCE.replace("name: Cutpurse\n", ""))
    encounter = scene("ruleset: srd52\ncharacters: {name: cutpurse}")
    change, remarks = import_files(encounter, paths)
    cast = list(apply(encounter, change).encounter.characters.values())
    assert [who.name for who in cast] == ["cutpurse", "Cutpurse 2", "Cutpurse 3", "Night watch"]
    assert "acrobatics" not in cast[1].stats, "it goes on following Dex"
    assert "Proficiency 3 (from challenge rating 5)" in remarks[0]


def test_one_bad_file_among_good_ones_imports_nothing(tmp_path):
    (tmp_path / "good.md").write_text(FENCE)
    (tmp_path / "book.xlsx").write_bytes(b"PK\3\4")
    with pytest.raises(BadInput, match=r"book\.xlsx: This is a damaged workbook"):
        import_files(Encounter(ruleset="srd51"), sorted(tmp_path.iterdir()))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "name"]), inner),
    max_leaves=3,
)


@given(st.sampled_from([BITS, OPEN_2, INITIATIVE, FOUNDRY, THIRD]), st.data(), JUNK)
def test_whatever_is_in_a_field_the_encounter_still_saves_and_opens(record, data, junk):
    encounter = Encounter(ruleset="srd35" if record is THIRD else "srd51")
    place = record = deepcopy(record)
    key = data.draw(st.sampled_from(sorted(place)))
    while isinstance(place[key], dict) and data.draw(st.integers(0, 3)):
        place = place[key]
        key = data.draw(st.sampled_from(sorted(place)))
    place[key] = junk
    found = preview_text(encounter, json.dumps(record))
    assert found.candidates or found.failures
    if found.candidates:
        encounter = apply(encounter, adding(encounter, found.candidates)).encounter
        assert read_encounter(write_encounter(encounter)) == encounter


def test_a_pack_gives_the_last_version_of_each_actor_that_was_not_deleted():
    log = (actor(_id="a"), actor(_id="b"), {"$$deleted": True, "_id": "b"}, actor(_id="a", name="Fence"))
    found = preview("\n".join(map(json.dumps, log)))
    assert ([who.name for who in found.candidates], found.remarks) == (["Fence"], ())


@pytest.mark.parametrize(
    "data",
    [
        {**BITS, "senses": {"darkvision": "60 ft.", "passive_perception": 17}},
        {**OPEN_1, "senses": "darkvision 60 ft., passive Perception 17"},
        {**OPEN_2, "passive_perception": 17},
        {**INITIATIVE, "Senses": ["darkvision 60 ft.", "passive Perception 17"]},
        f"```statblock\n{BLOCK}senses: [[Darkvision]] 60 ft., Passive Perception: 17\n```",
    ],
)
def test_every_format_gives_perception_from_the_senses(data):
    assert stats(data)["perception"] == 7
