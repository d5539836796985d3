"""The rosters in a workbook of Excel or LibreOffice."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from core.importers.facts import Finding, Meanings, Skipped
from core.importers.tables.headings import Headings, Rows
from core.importers.tables.layout import Sureness, find_layout
from core.importers.tables.roster import read_roster
from core.importers.tables.workbook_extents import COPY_OUT, extents
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.progress import Progress, each_stage

MOST_CELLS = 1_000_000
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, RuntimeError, ValueError)


def read_workbook(encounter: Encounter, data: bytes, meanings: Meanings, progress: Progress) -> list[Finding]:
    """Read every sheet that has a Name column or, if none has, the likeliest sheets. Raises `BadInput`."""
    headings, found = Headings(encounter), list[Finding]()
    sheets = [(name, rows, find_layout(headings, rows or ())) for name, rows in _sheets(data, progress)]
    surest = max((layout.sureness for *_, layout in sheets if layout), default=Sureness.NAMED)
    for (name, rows, layout), part in each_stage(sheets, progress):
        if rows is None:
            found.append(Skipped(reason=f'sheet "{name}": It is hidden, so it is left out.'))
        elif layout and layout.sureness == surest:
            found += read_roster(headings, rows, layout, meanings, part, f'sheet "{name}", ')
        elif rows:
            found.append(Skipped(reason=f'sheet "{name}": It has no Name column, so it is left out.'))
    return found


def _sheets(data: bytes, progress: Progress) -> list[tuple[str, Rows | None]]:
    """List each sheet's name and cells. A hidden one has None."""
    try:
        _refuse_if_too_wide(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return list(_cells(book, progress))
    except PasswordError:
        raise BadInput(f"This workbook has a password. {COPY_OUT}") from None
    except _DAMAGE:
        raise BadInput(
            "This is a damaged workbook, or another kind of document. Save it as xlsx, ods or CSV."
        ) from None


def _refuse_if_too_wide(data: bytes) -> None:
    sheets = extents(data)
    if sum(map(math.prod, sheets)) > MOST_CELLS:
        widest = max(sheets, key=math.prod)
        raise BadInput(
            f"This workbook spans more than the limit of {MOST_CELLS:,} cells: a sheet reaches "
            f"row {widest.rows:,} and column {widest.columns:,}. {COPY_OUT}"
        )


def _cells(book: CalamineWorkbook, progress: Progress) -> Iterator[tuple[str, Rows | None]]:
    for about in book.sheets_metadata:
        progress(0)
        if about.visible != SheetVisibleEnum.Visible:
            yield about.name, None
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        yield about.name, [tuple(map(_cell_text, row)) if row.count("") < len(row) else () for row in rows]


def _cell_text(cell: object) -> str:
    """Write a cell as the spreadsheet shows it. Every number is stored as a float."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.value if isinstance(cell, CellError) else str(cell).strip()
