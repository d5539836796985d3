from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from core.views.paper.overview import Section, TickList
from gui.kit.marks import MarkedButton
from gui.printing.typesetting import paint_text, typeset


def test_a_mark_after_the_words_leaves_them_in_order(gm):
    """Were they laid out from the right as the button is, both would read "more 6"."""
    first, second = (MarkedButton(text, "right").grab().toImage() for text in ("6 more", "more 6"))
    assert first != second


def test_a_printed_box_shows_whether_it_is_ticked(qapp):
    def printed(told):
        section = Section("Knows", (TickList("Vex", (("The way out", told),)),))
        page = QImage(600, 60, QImage.Format.Format_RGB32)
        page.fill("white")
        with QPainter(page) as painter:
            paint_text(
                painter, typeset("section", 600, section=section, lead=20, roomy=True), QRectF(page.rect())
            )
        return page

    assert printed(True) != printed(False)
    assert printed(True) == printed(True)
