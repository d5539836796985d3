"""Writing a sheet from the terminal, where there may be no display."""

import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QPageSize

from core.model.encounter import Encounter
from gui.printing.output import PAPERS, Edition, Paper, sheet_of, usual_paper, write_pdf


def write_sheet(
    encounter: Encounter,
    out: Path,
    *,
    players: bool = False,
    card: str = "",
    cards: bool = False,
    paper: Paper | None = None,
) -> None:
    """Write a sheet as a PDF, starting Qt if need be. Raises `GaolerError`."""
    if QGuiApplication.instance() is None:
        # Fonts need an application. Windows and macOS can always start one, and have their fonts only so.
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QGuiApplication(["gaoler", *platform])
    sheet = sheet_of(encounter, Edition(players, card, cards))
    write_pdf(sheet, QPageSize(PAPERS[paper or usual_paper()]), out)
