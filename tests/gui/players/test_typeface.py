from gui.players.cards import Paragraph
from gui.players.typeface import Typeface, lines_of, width_of


def test_a_capital_stands_for_the_dot_at_a_break(qapp):
    typeface = Typeface(qapp.font().family(), 20)
    width = width_of("Manacles on hands ", typeface, False)
    lines = lines_of(Paragraph("Unconscious · manacles on hands and feet"), typeface, width)
    assert [line.text for line in lines] == ["Unconscious", "Manacles on hands", "and feet"]


def test_an_item_that_must_be_broken_starts_its_own_line(qapp):
    typeface = Typeface(qapp.font().family(), 20)
    width = width_of("Prone · manacles on ", typeface, False)
    lines = lines_of(Paragraph("Prone · manacles on hands and on feet"), typeface, width)
    assert lines[0].text == "Prone"
