import pytest

from core.importers.adding import adding, import_files
from core.importers.preview import preview_text
from core.model.encounter import Encounter
from core.play.engine import apply
from core.rules.ruleset import SHIPPED, ruleset
from tests.scenes import scene

CLEAN = "Name,Role,DEX,STR\nZoë,captive,12,5\nMara,captor,9,7\n"


def preview(text, game="legends", meanings=None):
    return preview_text(Encounter(ruleset=game), text, meanings)


def cast(text, game="legends"):
    encounter = Encounter(ruleset=game)
    return list(
        apply(encounter, adding(encounter, preview(text, game).candidates)).encounter.characters.values()
    )


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "\ufeffBandits, by name;;;\n\n;;;\nNAME; role ;dex;Str;\n"
        "Zoë;CAPTIVE;12,0;5;\n\nMara;Captor;+9;7.0;\n",
        'sep=,\n"Character","Role","Dexterity","Strength (base)"\n'
        '"Zoë","Captive","1.2E+01","5"\nMara,Captor,9,7',
        "| Name | Role | DEX | STR |\n|---|:--|---|---|\n"
        "| Zoë | captive | 12 | 5 |\n| Mara | captor | 9 | 7 |",
        ",Name,Role,DEX,STR\n0,Zoë,captive,12,5\n,Name,Role,DEX,STR\n1,Mara,captor,9,7\n,Total,,21,12",
        "Name,Zoë,Mara\nRole,captive,captor\nDEX,12,9\nSTR,5,7",
        "Name,Role,DEX,STR\nZoë,captive,12,5\n\nSTR,DEX,Name,Role\n7,9,Mara,captor",
        "Name,Role,Abilities,\n,,DEX,STR\nZoë,captive,12,5\nMara,captor,9,7",
        "Name,Character Name,Role,Dex Score,STR\nAnn,Zoë,captive,12,5\nBob,Mara,captor,9,7",
        "|Name|Role|DEX|STR|\n|-|-|-|-|\n|**Zoë**|captive|12|5|\n|[[Mara]]|captor|9|7|",
        "Prisoner,Role,DEX,STR\nZoë,captive,12,5\nMara,captor,9,7",
        "Prisoners\nWho,Role,DEX,STR\nZoë,captive,12,5\nMara,captor,9,7",
        ",Role,DEX,STR\nZoë,captive,12,5\nMara,captor,9,7",
        "Ship,Crew Member Name,Role,DEX,STR\nGull,Zoë,captive,12,5\nGull,Mara,captor,9,7",
        "No.,Who,Job,Role,DEX,STR\n1,Zoë,cook,captive,12,5\n2,Mara,mate,captor,9,7",
        "> |Name|Motto|Role|DEX|STR|\n> |-|-|-|-|-|\n> |[[Folk/Zoë Ash\\|Zoë]]|a \\| b|captive|`12`|_5_|\n"
        '> |[[Folk/Mara]]|"Never|[captor](https://example.org)|<b>9</b>|7|',
        "Name | Role | DEX | STR\n--|--|--|--\n[[Ash|Zoë]] | captive | 12 | 5\nMara | captor | 9 | 7",
        f"```csv\n{CLEAN}```\n",
    ],
)
def test_a_roster_as_spreadsheets_save_it_reads_like_a_clean_one(text):
    assert cast(text) == cast(CLEAN)
    assert [(who.name, who.role, who.stats) for who in cast(text)] == [
        ("Zoë", "captive", {"dex": 12, "str": 5}),
        ("Mara", "captor", {"dex": 9, "str": 7}),
    ]


@pytest.mark.parametrize("game", SHIPPED)
def test_every_ruleset_takes_its_stats_by_their_labels(game):
    stats = ruleset(game).stats
    text = ";".join(["Name", *(stat.title for stat in stats.values())]) + "\nVex" + ";5" * len(stats)
    assert cast(text, game)[0].stats == dict.fromkeys(stats, 5)


def test_the_rest_of_a_sheet_can_be_given_by_id_or_label():
    [who] = cast(
        "Name,Hidden items,Traits,Player,Who rolls,Speed,Notes\n"
        '007,"Thieves’ tools; key",monk,x,"The table, with real dice",20 ft.,"Two\nlines"',
        "srd35",
    )
    assert (who.name, who.hides, who.traits) == ("007", ("thieves-tools", "key"), ("monk",))
    assert (who.player, who.rolls, who.stats, who.notes) == (True, "table", {"speed": 20}, "Two\nlines")


def test_a_body_column_is_the_stat_where_it_holds_a_number():
    [who] = cast("Name,Body,Body\nPegasus,winged,8", "action")
    assert (who.body, who.stats) == ("winged", {"body": 8})


def test_an_empty_cell_is_marked_missing():
    [who] = preview("Name,DEX,STR\nVex,,5").candidates
    assert (who.facts["stat.dex"].origin, who.facts["stat.str"].origin) == ("missing", "read")


def test_an_unknown_column_is_named_with_its_row():
    found = preview("Gang\nName,Dexx\nVex,12")
    assert found.remarks == ('row 2: Unknown column "Dexx". Did you mean "DEX"? It is left out.',)
    assert found.candidates[0].facts["stat.dex"].value is None


def facts(text, game="srd51"):
    [who] = preview(text, game).candidates
    return {key.removeprefix("stat."): fact for key, fact in who.facts.items()}


@pytest.mark.parametrize(
    ("heading", "cell", "key", "value"),
    [
        ("Armour Class", "14 (hide and shield)", "ac", 14),
        ("AC", "12 Natural Armor", "ac", 12),
        ("AC", "15 (+1 size, +2 Dex), touch 13, flat-footed 13", "ac", 15),
        ("AC", "13 or 16 with a shield", "ac", 13),
        ("AC", "16/12/14", "ac", 16),
        ("AC", "AC 14*", "ac", 14),
        ("Dex", "16 / +3", "dex", 16),
        ("Abilities", "Str 8, Dex 15, Con —, Int 12, Wis 11, Cha 9", "dex", 15),
        ("Stats", "8/15/10/12/11/9", "wis", 11),
        ("Abilities", "Saps 2 Str, 1 a round", "str", None),
        ("Type", "Large giant, chaotic evil", "size", "large"),
        ("Type", "Guard", "size", None),
        ("Senses", "darkvision 60 ft., passive Perception 14", "perception", 4),
        ("Spells", "light, knock", "traits", ("caster",)),
        ("Traits", "Keen Smell. It smells well. Spellcasting. It casts.", "traits", ("caster",)),
        ("Actions", "Bite. Spellcasting: At will, light", "traits", ("caster",)),
        ("Dex Score", "16 (+3)", "dex", 16),
        ("Wisdom", "13", "wis", 13),
        ("Stealth (Dex)", "− 1", "stealth", -1),
        ("Perception Bonus", "+4", "perception", 4),
        ("Passive Perception", "15", "perception", 5),
        ("Passive Wisdom (Perception)", "9", "perception", -1),
        ("Speed (ft)", "fly 50 ft., 25 ft.", "speed", 25),
        ("Speed", "7,5 m", "speed", 25),
        ("Level", "9", "proficiency", 4),
        ("Size", "Medium or Small", "size", "medium"),
        ("Size", "L", "size", "large"),
        ("Skills", "Arcana +1, Sleight of Hand +5", "sleight-of-hand", 5),
        ("Player", "Sam", "player", True),
        ("Played by", "DM", "player", False),
        ("Player", "no", "player", False),
        ("Hidden", "until dawn", "hidden", True),
    ],
)
def test_headings_and_cells_as_people_word_them(heading, cell, key, value):
    assert facts(f"Character Name\t{heading}\nVex\t{cell}")[key].value == value


@pytest.mark.parametrize("heading", ["Dex Mod", "Dex (save)", "Speed (fly)", "AC (touch)", "Class"])
def test_a_column_of_another_figure_is_named_and_left_out(heading):
    text = f"Name,{heading}\nVex,12"
    assert f'"{heading}"' in preview(text, "srd51").remarks[0]
    assert all(fact.value is None for fact in facts(text).values())


def test_a_skills_own_column_outranks_the_list_and_the_passive_score():
    found = facts("Name;Passive Perception;Skills;Stealth\nVex;19;Stealth +1, Perception +4;7")
    assert (found["stealth"].value, found["perception"].value) == (7, 4)


def test_a_third_edition_skills_column():
    found = facts("Name;Skills\nVex;Hide +9, Knowledge (local) +2, Move Silently +5, Spot −1", "srd35")
    assert (found["move-silently"].value, found["spot"].value, found["listen"].note) == (5, -1, "")


def test_a_cell_column_puts_them_in_the_cell_of_that_name():
    encounter = scene("ruleset: srd51\ncells: [{name: The pit}]")
    found = preview_text(encounter, "Name,Cell\nVex,the pit\nMara,Tower").candidates
    after = apply(encounter, adding(encounter, found)).encounter
    assert [who.cell for who in after.characters.values()] == [*encounter.cells, None]
    assert found[1].facts["cell"].origin == "unreadable"


@pytest.mark.parametrize(
    ("heading", "cell", "reason"),
    [
        ("Dex", "quick", '"quick" is not a whole number'),
        ("Dex", "12.5", '"12.5" is not a whole number'),
        ("Dex", "+3", "looks like a modifier"),
        ("Dex", "120", "must be from 0 to 99"),
        ("AC", "1.000", "could be thousands or decimals"),
        ("AC", "11 + Dex", "not a whole number"),
        ("Speed", "6 squares", "not a speed in feet or metres"),
        ("Speed", "30-40", "not a speed in feet or metres"),
        ("Speed", "2024-03-01", "not a speed in feet or metres"),
        ("Skills", "Arcana, Stealth", "listed without a bonus"),
        ("Role", "tank", 'Unknown role "tank"'),
    ],
)
def test_a_cell_that_cannot_be_read_is_marked_and_stops_nothing(heading, cell, reason):
    vex, mara = preview(f"Name;Str;{heading}\nVex;15;{cell}\nMara;9;", "srd51").candidates
    [marked] = [fact for fact in vex.facts.values() if fact.origin == "unreadable"]
    assert reason in marked.note and marked.value is None
    assert (vex.facts["stat.str"].value, mara.facts["stat.str"].value) == (15, 9)


def test_the_terminal_is_told_last_of_each_cell_that_cannot_be_read(tmp_path):
    (tmp_path / "gang.csv").write_text("Name,DEX\n\nVex,quick\nMara,9")
    change, remarks = import_files(Encounter(ruleset="legends"), [tmp_path / "gang.csv"])
    assert len(change.source.characters) == 2
    assert remarks[-1] == 'Vex (row 3): DEX is left at the default: "quick" is not a whole number.'


@pytest.mark.parametrize(
    ("text", "names", "remark"),
    [
        ("Name,Dex\nVex,1,2\nMara,9", ["Mara"], 'row 2: Vex is left out, since "2" is past the last heading'),
        ("Name,Dex\n,12\nMara,9", ["Mara"], "row 2: A character needs a name."),
        ("Name,Dex,,\nMara,9,,owes 5 gp", ["Mara"], 'The column that holds "owes 5 gp" has no heading.'),
        ("Name,Str,Dex\nVex,0,3\nMara,2,1", ["Vex", "Mara"], "If these are modifiers"),
    ],
)
def test_what_is_doubtful_about_a_row_or_a_column_is_said(text, names, remark):
    found = preview(text, "srd51")
    assert [who.name for who in found.candidates] == names
    assert remark in found.remarks[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,DEX,Dexterity\nVex,1,2", 'row 1: The column "Dexterity" is repeated.'),
        ('Name,Notes\nVex,"Sly\nMara,Slow', "row 2: A quote opens here and is never closed."),
        ("Role,DEX\nCaptive,12\nNPC,9\nCaptor,7", "No column is known to hold the names"),
        ("Name,DEX\n", "There are no characters to import."),
    ],
)
def test_a_roster_that_cannot_be_read_for_sure_is_refused_with_its_row(text, reason):
    found = preview(text)
    assert not found.candidates
    assert reason in found.failures[-1]


def test_traits_add_up_from_several_columns_and_prose_gives_none():
    found = preview("Name;Traits;Spells\nVex;monk;light\nMara;Keen Smell. She smells well.;no", "srd35")
    assert [who.facts["traits"].value for who in found.candidates] == [("monk", "caster"), None]
    assert found.candidates[1].facts["traits"].origin == "missing"


def test_a_table_of_unknown_headings_gives_nobody_until_its_columns_are_told():
    text = "Figur;Geschick;Notiz\nVex;15;flink"
    assert not preview(text).candidates
    assert [(column.key, column.example) for column in preview(text).columns][1] == ((1, "Geschick"), "15")
    [who] = preview(text, meanings={(0, "Figur"): "name", (1, "Geschick"): "stat.dex"}).candidates
    assert (who.name, who.facts["stat.dex"].value) == ("Vex", 15)


@pytest.mark.parametrize(
    ("meanings", "name", "dexterity"),
    [
        ({(2, "Dex"): ""}, "Sam", 3),
        ({(2, "Dex"): "stat.dex"}, "Sam", 16),
        ({(2, "Dex"): "stat.dex", (1, "Dex"): "stat.dex", (3, ""): "name"}, "Vex", 3),
    ],
)
def test_the_last_column_told_to_hold_a_field_takes_it(meanings, name, dexterity):
    [who] = preview("Name,Dex,Dex,\nSam,3,16,Vex", meanings=meanings).candidates
    assert (who.name, who.facts["stat.dex"].value) == (name, dexterity)


def test_a_column_of_scores_does_not_make_a_csv_a_stat_block():
    text = 'Crew,Abilities\n“Lefty”,"Str 8, Dex 15, Con 10, Int 12, Wis 11, Cha 9"'
    assert [(who.name, who.stats["dex"]) for who in cast(text, "srd35")] == [("“Lefty”", 15)]
