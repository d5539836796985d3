"""How far a workbook's sheets reach, measured from the file.

The library lays out a whole rectangle of cells as it opens a sheet, so one stray value in a far corner would
take gigabytes before anything could be checked.
"""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from core.model.errors import BadInput
from core.schema.nodes import MOST_BYTES

COPY_OUT = "Copy the roster's cells, and paste them instead."
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CELL_NAME = re.compile(r"([A-Z]{1,7})(\d+)")
# The Dimensions record that opens each sheet of an xls file, from which the ends are taken.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)


class Extent(NamedTuple):
    """The last filled row and column of a sheet, counted from 1."""

    rows: int
    columns: int


def extents(data: bytes) -> list[Extent]:
    """Measure each sheet of an xlsx, ods or xls file. Raises `BadInput`, or the errors of zip and XML."""
    if not data.startswith(b"PK"):
        return [Extent(*struct.unpack("<IH", b"".join(ends))) for ends in _XLS_DIMENSIONS.findall(data)]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.bin" in archive.namelist():
            raise BadInput("Gaoler does not read xlsb files. Save it as xlsx.")
        parts = [part for part in archive.infolist() if part.filename.lower().endswith(".xml")]
        if sum(part.file_size for part in parts) > MOST_BYTES:  # pictures are never unpacked
            raise BadInput(f"Unpacked, this workbook is larger than the limit of 20 MB. {COPY_OUT}")
        return [extent for part in parts for extent in _sheet_extents(archive.open(part))]


def _sheet_extents(part: IO[bytes]) -> Iterator[Extent]:
    """Measure the sheets in one XML part: one in an xlsx file, or all in an ods file."""
    row, extent = 0, Extent(0, 0)
    for _, element in iterparse(part):
        tag = element.tag.rpartition("}")[2]
        if tag in ("row", "table-row"):
            row = int(element.get("r") or row + int(element.get(f"{_ODS}number-rows-repeated", 1)))
            for cell in _filled_cells(element, row):
                extent = Extent(*map(max, extent, cell))
            element.clear()
        elif tag in ("sheetData", "table"):
            yield extent
            row, extent = 0, Extent(0, 0)
        elif tag == "si":  # a shared string, of which there may be very many
            element.clear()


def _filled_cells(cells: Iterable[Element], row: int) -> Iterator[Extent]:
    """Yield the place of each cell that holds something. A cell names its place, or follows the last."""
    column = 0
    for cell in cells:
        column += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        if name := _CELL_NAME.fullmatch(cell.get("r", "").upper()):
            row = int(name[2])
            column = sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in enumerate(name[1][::-1]))
        if len(cell) or any(key.endswith("value") for key in cell.attrib):
            yield Extent(row, column)
