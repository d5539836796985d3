from gui.players.cards import Paragraph
from gui.players.lettering import Lettering, width_of, wrapped


def test_a_capital_stands_for_the_dot_at_a_break(qapp):
    lettering = Lettering(qapp.font().family(), 20)
    width = width_of("Manacles on hands ", lettering, False)
    lines = wrapped(Paragraph("Unconscious · manacles on hands and feet"), lettering, width)
    assert [line.text for line in lines] == ["Unconscious", "Manacles on hands", "and feet"]
