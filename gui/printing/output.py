"""Pages on a printer or in a PDF file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from core.forecast.forecaster import Forecaster
from core.model.encounter import Encounter
from core.model.errors import GaolerError
from core.model.names import find_one
from core.model.progress import Progress, stage, unwatched
from core.storage import disk
from core.views.paper.forecast import printed_forecast
from core.views.paper.handouts import personal_sheet, players_sheet
from core.views.paper.sheets import Sheet, gm_sheet
from gui.printing.pages import Pages
from gui.printing.typesetting import UNITS_PER_INCH

Paper = Literal["a4", "letter"]
PAPERS: Mapping[Paper, QPageSize.PageSizeId] = {
    "a4": QPageSize.PageSizeId.A4,
    "letter": QPageSize.PageSizeId.Letter,
}
_ON_LETTER = ("US", "CA", "MX", "PH", "PR", "CL", "CO", "CR", "GT", "NI", "PA", "SV", "VE", "BZ")


def usual_paper() -> Paper:
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _ON_LETTER else "a4"


class Edition(NamedTuple):
    """The GM's choice of what to print."""

    players: bool = False
    card: str = ""  # the name of the one player's character whose card it is
    # These two are for the GM's edition.
    cards: bool = False
    forecast: bool = True


def sheet_of(
    encounter: Encounter,
    edition: Edition,
    progress: Progress = unwatched,
    forecaster: Forecaster | None = None,
) -> Sheet:
    """The sheet for an edition. Raises `GaolerError` for a wrong name.

    A `forecaster` remembers the forecast for next time.
    """
    if edition.card:
        return personal_sheet(encounter, find_one(encounter, edition.card))
    if edition.players:
        return players_sheet(encounter)
    forecast = None
    if edition.forecast:
        forecast = printed_forecast(encounter, forecaster or Forecaster(), stage(progress, 0, 0.9))
    return gm_sheet(encounter, cards=edition.cards, forecast=forecast, progress=stage(progress, 0.9, 1))


def paginate(sheet: Sheet, paper: QPageSize, progress: Progress = unwatched) -> Pages:
    """Lay a sheet out on pages of this paper."""
    inches = paper.size(QPageSize.Unit.Inch)
    return Pages(sheet, QSizeF(inches.width() * UNITS_PER_INCH, inches.height() * UNITS_PER_INCH), progress)


def print_pages(pages: Pages, device: QPagedPaintDevice, progress: Progress = unwatched) -> None:
    """Paint the device's range of pages, or all. Its origin must be the paper's corner."""
    ranges, painter = device.pageRanges(), QPainter()
    numbers = [number for number in range(len(pages)) if ranges.isEmpty() or ranges.contains(number + 1)]
    if not numbers:
        raise GaolerError(f"The sheet ends at page {len(pages)}.")
    if not painter.begin(device):
        raise GaolerError("The printer cannot be reached.")
    try:
        paper = QRectF(device.pageLayout().fullRectPixels(device.logicalDpiX()))
        for done, number in enumerate(numbers):
            progress(done / len(numbers))
            if done:
                device.newPage()
            pages.paint(painter, number, paper)
    finally:
        painter.end()


def write_pdf(sheet: Sheet, paper: QPageSize, path: Path, progress: Progress = unwatched) -> None:
    """Write a sheet as a PDF, whole or not at all. Raises `SaveFailed`."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(f"{sheet.title} ({sheet.edition})")
    writer.setCreator("Gaoler")
    print_pages(paginate(sheet, paper, stage(progress, 0, 0.3)), writer, stage(progress, 0.3, 1))
    # Qt 6.8.0 leaves the document's information unclosed. The fix has the same length, to keep offsets.
    data = bytes(buffer.data().data()).replace(b"/Trapped /False\n2\n", b"/Trapped/False\n>>\n", 1)
    try:
        disk.write_safely(path, data, lambda: _spare_other_files(path), stage(progress, 1, 1))
    except (OSError, ValueError) as error:
        raise disk.SaveFailed(f"Cannot write {path}: {disk.cause(error)}.") from error


def _spare_other_files(path: Path) -> None:
    """Refuse to replace a file that is not a PDF, or swapped arguments would cost the GM an encounter."""
    if disk.first_bytes(path, 5) not in (b"%PDF-", b""):
        raise disk.SaveFailed(f"{path} is not a PDF, so it was not replaced. Choose another name.")
