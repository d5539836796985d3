import pytest

from core.importers import enlisting, survey_text
from core.model.encounter import Encounter
from core.play.engine import apply
from core.rules.ruleset import SHIPPED, ruleset

CLEAN = "Name,Role,DEX,STR\nZoë,captive,12,5\nMara,captor,9,7\n"


def survey(text, game="legends"):
    return survey_text(Encounter(ruleset=game), text)


def cast(text, game="legends"):
    encounter = Encounter(ruleset=game)
    return list(
        apply(encounter, enlisting(encounter, survey(text, game).candidates)).encounter.characters.values()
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
    text = ";".join(["Name", *(stat.title for stat in stats.values())]) + "\nVex" + ";7" * len(stats)
    assert cast(text, game)[0].stats == dict.fromkeys(stats, 7)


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
    [who] = survey("Name,DEX,STR\nVex,,5").candidates
    assert (who.facts["stat.dex"].origin, who.facts["stat.str"].origin) == ("missing", "read")


def test_an_unknown_column_is_named_with_its_row():
    found = survey("Gang\nName,Dexx\nVex,12")
    assert found.remarks == ('row 2: Unknown column "Dexx". Did you mean "DEX"? It is left out.',)
    assert found.candidates[0].facts["stat.dex"].value is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,DEX\nVex,quick", 'row 2: DEX: "quick" is not a whole number.'),
        ("Name,DEX\n\nVex,12.5", 'row 3: DEX: "12.5" is not a whole number.'),
        ("Name;WGT\nVex;1.000", "could be thousands or decimals"),
        ("Name,DEX\nVex,-1", "row 2: DEX: DEX must be from 0 to 999"),
        ("Name,DEX\nVex,1,2", 'row 2: "2" is in column 3, which has no heading.'),
        ("Name,DEX\n,12", "row 2: A character needs a name."),
        ("Name,DEX,Dexterity\nVex,1,2", 'row 1: The column "Dexterity" is repeated.'),
        ('Name,Notes\nVex,"Sly\nMara,Slow', "row 2: A quote opens here and is never closed."),
        ("Name,DEX\n", "There are no characters to import."),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_row(text, reason):
    found = survey(text)
    assert not found.candidates
    assert reason in found.failures[0]


def test_all_bad_cells_are_reported_together():
    assert len(survey("Name,Role,DEX\nVex,boss,x\nMara,captor,y").failures) == 3
