"""The GM's overview, in the largest type that keeps it to one page."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtGui import QTextDocument

from core.views.paper.overview import Overview
from gui.printing.typesetting import typeset


class PageStyle(NamedTuple):
    """A size of type and a spacing in which the GM's page can be set."""

    size: int  # of its type, in half points
    roomy: bool  # each way out, and each item of a section, has its own line
    extras: bool  # it has the sections that can give way


PAGE_STYLES = (
    PageStyle(20, roomy=True, extras=True),
    PageStyle(18, roomy=True, extras=True),
    PageStyle(16, roomy=True, extras=True),
    PageStyle(16, roomy=False, extras=True),
    PageStyle(15, roomy=False, extras=True),
    PageStyle(16, roomy=False, extras=False),
    PageStyle(15, roomy=False, extras=False),
)
FLOWING = PageStyle(17, roomy=True, extras=True)  # for what needs several pages anyway


def typeset_overview(overview: Overview, width: float, style: PageStyle) -> Iterator[QTextDocument]:
    """Typeset each row and each section.

    A cell's heading is one block with its first row, so that no page break parts them.
    """
    lead = round(style.size * 0.8)  # the first column, in percent: larger type needs more for a name
    block = partial(typeset, width=width, size=style.size, roomy=style.roomy, lead=lead)
    if overview.forecast:
        yield block("forecast", forecast=overview.forecast)
    for cell in overview.cells:
        for number, row in enumerate(cell.rows or (None,)):
            yield block("row", heading=None if number else cell.heading, row=row)
    for section in overview.sections:
        if style.extras or not section.extra:
            yield block("section", section=section)


def fits(blocks: Iterable[QTextDocument], room: float) -> bool:
    """Whether the blocks fit a height. It stops at the first that does not, so a large cast is cheap."""
    return all(used <= room for used in accumulate(block.size().height() for block in blocks))
