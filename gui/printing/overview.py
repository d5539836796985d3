"""Setting the GM's page in type, as generously as will keep it to one page."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtGui import QTextDocument

from core.views.paper.overview import Overview
from gui.printing.typesetting import typeset


class Setting(NamedTuple):
    """How generously the page is set."""

    size: int  # of its type, in half points
    roomy: bool  # each way out, and each item of a section, has its own line
    extras: bool  # it has the sections that can give way


SETTINGS = (
    Setting(20, roomy=True, extras=True),
    Setting(18, roomy=True, extras=True),
    Setting(16, roomy=True, extras=True),
    Setting(16, roomy=False, extras=True),
    Setting(15, roomy=False, extras=True),
    Setting(16, roomy=False, extras=False),
    Setting(15, roomy=False, extras=False),
)
FLOWING = Setting(17, roomy=True, extras=True)  # for what needs several pages anyway


def typeset_overview(overview: Overview, width: float, setting: Setting) -> Iterator[QTextDocument]:
    """Each row and each section. A cell's heading is one with its first row, so that no page parts them."""
    lead = round(setting.size * 0.8)  # the first column, in percent: larger type needs more for a name
    set_in_type = partial(typeset, width=width, size=setting.size, roomy=setting.roomy, lead=lead)
    for ward in overview.wards:
        for number, row in enumerate(ward.rows or (None,)):
            yield set_in_type("row", heading=None if number else ward.heading, row=row)
    for section in overview.sections:
        if setting.extras or not section.extra:
            yield set_in_type("section", section=section)


def fits(blocks: Iterable[QTextDocument], room: float) -> bool:
    """It stops at the first that does not, so a large cast costs no more than a page of it."""
    return all(used <= room for used in accumulate(block.size().height() for block in blocks))
