import struct
import zipfile

import pytest

from core.importers.preview import preview_files
from core.model.encounter import Encounter

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
PARTY = [["The party"], [], ["Character Name", "Dex", "Hidden"], ["Tamsin", 15.0, True], [7.0, 9.0, False]]


def pack(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def xlsx_cell(place, value):
    if isinstance(value, str) and not value.startswith("#"):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    kind = {bool: "b", float: "n", str: "e"}[type(value)]
    return f'<c r="{place}" t="{kind}"><v>{int(value) if kind == "b" else value}</v></c>'


def xlsx(folder, sheets, more=""):
    """A sheet whose name ends in `?` is hidden. `more` is XML to put after each sheet's rows."""
    parts, entries, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items()):
        data = "".join(
            f'<row r="{r}">{"".join(map(xlsx_cell, (f"{c}{r}" for c in "ABCD"), row))}</row>'
            for r, row in enumerate(rows, 1)
        )
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet {MAIN}><sheetData>{data}{more}</sheetData></worksheet>"
        state = "hidden" if name.endswith("?") else "visible"
        entries += f'<sheet name="{name}" state="{state}" sheetId="{n + 1}" r:id="s{n}"/>'
        links += f'<Relationship Id="s{n}" Type="{RELATED}/worksheet" Target="worksheets/{n}.xml"/>'
    parts["xl/workbook.xml"] = f'<workbook {MAIN} xmlns:r="{RELATED}"><sheets>{entries}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    book = f'<Relationship Id="b" Type="{RELATED}/officeDocument" Target="xl/workbook.xml"/>'
    parts["_rels/.rels"] = f"<Relationships>{book}</Relationships>"
    return pack(folder / "book.xlsx", parts)


def ods_cell(value):
    kind, key = {
        bool: ("boolean", "boolean-value"),
        float: ("float", "value"),
        str: ("string", "string-value"),
    }[type(value)]
    text = str(value).lower() if kind == "boolean" else value
    return f'<table:table-cell office:value-type="{kind}" office:{key}="{text}"/>'


def ods(folder, sheets, more=""):
    """Each sheet ends as LibreOffice ends one, in a million empty rows."""
    rest = (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    tables = ""
    for name, rows in sheets.items():
        lines = ("".join(map(ods_cell, row)) or "<table:table-cell/>" for row in rows)
        data = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
        tables += f'<table:table table:name="{name}">{data}{more}{rest}</table:table>'
    content = (
        f'<office:document-content xmlns:office="{OFFICE}:office:1.0" xmlns:table="{OFFICE}:table:1.0">'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return pack(
        folder / "book.ods", {"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content}
    )


def preview(path):
    return preview_files(Encounter(ruleset="srd51"), [path])


@pytest.mark.parametrize("save", [xlsx, ods])
def test_every_sheet_with_a_name_column_is_read(save, tmp_path):
    found = preview(save(tmp_path, {"Loot": [["Gold", 5.0]], "Party": PARTY, "Foes": [["Name"], ["Orc"]]}))
    tamsin, seven, orc = found.candidates
    assert (tamsin.facts["stat.dex"].value, tamsin.facts["hidden"].value) == (15, True)
    assert (seven.name, seven.place, orc.name) == ("7", 'sheet "Party", row 5', "Orc")
    assert 'sheet "Loot": It has no Name column' in found.remarks[0]


def test_a_formulas_error_and_a_fraction_are_marked(tmp_path):
    [who] = preview(xlsx(tmp_path, {"A": [["Name", "Dex", "Str"], ["Vex", "#REF!", 12.5]]})).candidates
    assert [who.facts[key].note[:6] for key in ("stat.dex", "stat.str")] == ['"#REF!', '"12.5"']


def test_a_hidden_or_ambiguous_sheet_is_named_and_stops_no_other(tmp_path):
    found = preview(xlsx(tmp_path, {"Traitors?": PARTY, "Odd": [["Name", "Dex", "Dex"]], "Party": PARTY}))
    assert len(found.candidates) == 2
    assert "It is hidden" in found.remarks[0] and 'sheet "Odd", row 1: The column "Dex"' in found.remarks[1]


@pytest.mark.parametrize(
    ("more", "reason"),
    [
        (" " * 21 * 2**20, "limit of 20 MB"),
        ("<row><c", "damaged"),
    ],
    ids=["large when unpacked", "bad XML"],
)
def test_a_huge_or_damaged_workbook_is_refused(more, reason, tmp_path):
    assert reason in preview(xlsx(tmp_path, {"Party": PARTY}, more)).failures[0]


def test_a_workbook_cut_short_and_other_documents_are_refused(tmp_path):
    path = xlsx(tmp_path, {"Party": PARTY})
    path.write_bytes(path.read_bytes()[:300])
    assert "damaged" in preview(path).failures[0]
    assert "another kind of document" in preview(pack(path, {"word/document.xml": "<w/>"})).failures[0]
    path.write_bytes(b"%PDF-1.7\n\xe2\xe3")
    assert "does not read PDF files" in preview(path).failures[0]


def far_in_xlsx(folder):
    return xlsx(folder, {"Party": PARTY}, f'<row r="60000">{xlsx_cell("CV60000", 1.0)}</row>')


def far_in_xlsx_without_names(folder):
    return xlsx(folder, {"Party": PARTY}, f'<row r="60000">{"<c/>" * 99}<c><v>1</v></c></row>')


def far_in_ods(folder):
    gap = '<table:table-row table:number-rows-repeated="59994"><table:table-cell/></table:table-row>'
    row = f'<table:table-cell table:number-columns-repeated="99"/>{ods_cell(1.0)}'
    return ods(folder, {"Party": PARTY}, f"{gap}<table:table-row>{row}</table:table-row>")


def far_in_xls(folder):
    """Only the start of an xls file, and the record that gives a sheet's dimensions."""
    path = folder / "book.xls"
    path.write_bytes(b"\xd0\xcf\x11\xe0" + struct.pack("<HHIIHHH", 0x200, 14, 0, 60000, 0, 100, 0))
    return path


@pytest.mark.parametrize("save", [far_in_xlsx, far_in_xlsx_without_names, far_in_ods, far_in_xls])
def test_a_far_cell_is_refused_before_the_sheet_is_laid_out(save, tmp_path, monkeypatch):
    monkeypatch.delattr("core.importers.tables.workbooks.CalamineWorkbook")
    assert "row 60,000 and column 100." in preview(save(tmp_path)).failures[0]


def test_a_far_cell_that_is_only_formatted_does_not_count(tmp_path):
    path = xlsx(tmp_path, {"Party": PARTY}, '<row r="60000"><c r="CV60000" s="0"/></row>')
    assert len(preview(path).candidates) == 2


def test_names_are_guessed_only_in_a_workbook_that_has_no_name_column(tmp_path):
    crew = [["Sailor", "AC"], ["Asha", 12.0]]
    assert [who.name for who in preview(xlsx(tmp_path, {"Crew": crew})).candidates] == ["Asha"]
    assert len(preview(xlsx(tmp_path, {"Crew": crew, "Party": PARTY})).candidates) == 2
