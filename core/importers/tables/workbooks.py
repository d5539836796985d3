"""The rosters in a workbook of Excel or LibreOffice."""

import io
import zipfile
from collections.abc import Iterator

from msgspec.structs import replace
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from core.importers.facts import Candidate, Finding, Skipped
from core.importers.tables.headings import Headings
from core.importers.tables.roster import Rows, find_heading, read_roster
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.progress import Progress, each_stage
from core.schema.nodes import MOST_BYTES

MOST_CELLS = 1_000_000
_COPY_OUT = "Copy the roster's cells, and paste them instead."
_TOO_LARGE = f"Unpacked, this workbook is larger than the limit of 20 MB. {_COPY_OUT}"
_TOO_MANY = f"This workbook spans more than the limit of {MOST_CELLS:,} cells. {_COPY_OUT}"
_DAMAGED = "This is a damaged workbook, or another kind of document. Save it as xlsx, ods or CSV."
_LOCKED = f"This workbook has a password. {_COPY_OUT}"


def read_workbook(encounter: Encounter, data: bytes, progress: Progress) -> list[Finding]:
    """From every sheet that has a Name column. Raises `BadInput`."""
    headings, found = Headings(encounter), list[Finding]()
    for (name, rows), part in each_stage(_sheets(data, progress), progress):
        sheet = f'sheet "{name}"'
        if rows is None:
            found.append(Skipped(reason=f"{sheet}: It is hidden, so it is left out."))
        elif heading := find_heading(headings, rows):
            try:
                found += (_on(sheet, finding) for finding in read_roster(encounter, rows, heading, part))
            except BadInput as error:
                found.append(Skipped(reason=f"{sheet}, {error} The sheet is left out."))
        elif rows:
            found.append(Skipped(reason=f"{sheet}: It has no Name column, so it is left out."))
    return found


def _on(sheet: str, finding: Finding) -> Finding:
    if isinstance(finding, Candidate):
        return replace(finding, place=f"{sheet}, {finding.place}")
    return Skipped(reason=f"{sheet}, {finding.reason}")


def _sheets(data: bytes, progress: Progress) -> list[tuple[str, Rows | None]]:
    """Each sheet's name and cells. A hidden one has None."""
    try:
        _refuse_if_too_large(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return list(_cells(book, progress))
    except PasswordError:
        raise BadInput(_LOCKED) from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise BadInput(_TOO_MANY if "limit exceeded" in str(error) else _DAMAGED) from None


def _refuse_if_too_large(data: bytes) -> None:
    """By the archive's own list, before anything is unpacked. Pictures are never unpacked."""
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
        if sum(part.file_size for part in parts) > MOST_BYTES:
            raise BadInput(_TOO_LARGE)


def _cells(book: CalamineWorkbook, progress: Progress) -> Iterator[tuple[str, Rows | None]]:
    room = MOST_CELLS
    for about in book.sheets_metadata:
        progress(0)
        if about.visible != SheetVisibleEnum.Visible:
            yield about.name, None
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        last_row, last_column = sheet.end or (-1, -1)
        room -= (last_row + 1) * (last_column + 1)
        if room < 0:
            raise BadInput(_TOO_MANY)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        yield about.name, [[_as_text(cell) for cell in row] for row in rows]


def _as_text(cell: object) -> str:
    """As the spreadsheet shows it. Every number is stored as a float."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell).strip()
