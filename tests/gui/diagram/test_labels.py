from PySide6.QtGui import QFontMetricsF

from gui.diagram.labels import Caption, fit


def test_a_cramped_label_gives_up_its_detail_before_its_title(qapp):
    metrics = QFontMetricsF(qapp.font())
    width, height = 1.4 * metrics.horizontalAdvance("manacles"), 2.6 * metrics.height()
    [lines] = fit([[Caption("Arcane manacles", "hands")]], qapp.font(), [width], height)
    assert [line.text for line in lines] == ["Arcane", "manacles"]
