"""How the board draws a character, a door and a dragged name."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from core.views.cells import CellView
from gui.diagram.badges import draw_badge, draw_name, fitting_badge
from gui.diagram.doors import door_thumbnail
from gui.diagram.thumbnails import thumbnail
from gui.kit import theme
from gui.kit.painting import RIGHT, SMALL, draw_elided, fill_card, wrapped
from gui.kit.text import scaled
from gui.kit.theme import Tone
from gui.scene.board_model import Tile


def _lines(text: str, font: QFont, rect: QRect) -> tuple[str, ...]:
    """Wrap text, leaving room at the end of each line for an ellipsis."""
    return wrapped(text, font, rect.width() - QFontMetrics(font).horizontalAdvance("…"))


def draw_passages(painter: QPainter, rect: QRect, passages: Sequence[tuple[str, Tone]], font: QFont) -> None:
    """Draw passages one under another. Each gets a line while there is room, and then the first may wrap."""
    height = QFontMetrics(font).height()
    shown = [(_lines(text, font, rect), tone) for text, tone in passages if text]
    room = rect.height() // height
    spare, top = max(room - len(shown), 0), rect.top()
    for lines, tone in shown[:room]:
        kept = list(lines[: spare + 1])
        spare -= len(kept) - 1
        if len(kept) < len(lines):
            kept[-1] = f"{kept[-1].rstrip(',')}…"
        for text in kept:
            draw_elided(painter, QRect(rect.left(), top, rect.width(), height), text, font, tone)
            top += height


def draw_tile(painter: QPainter, rect: QRect, tile: Tile, font: QFont, ratio: float) -> None:
    """Draw a character's figure, name and alert, and as much about them as there is room for."""
    who, timer = tile
    small, line = scaled(font, SMALL), QFontMetrics(font).height()
    size = QSize(min(round(rect.height() * 0.6), rect.width() // 4), rect.height() - 6)
    painter.drawPixmap(rect.left() + 3, rect.top() + 3, thumbnail(who.figure, size, ratio, theme.current()))
    margin = 6 if rect.height() > 5 * line else 3
    text = rect.adjusted(size.width() + 8, margin, -7, -1)
    title = QRect(text.topLeft(), QSize(text.width(), line + 1))
    text.setTop(title.bottom() + 1)
    passages: list[tuple[str, Tone]] = [(who.bonds, "text"), (who.cannot, "muted")]
    spare = title.width() - QFontMetrics(scaled(font, bold=True)).horizontalAdvance(who.name)
    badge = who.badge
    words = fitting_badge(badge.text, badge.brief, font, spare)
    taken = draw_badge(painter, title, words, font, theme.tone_named(badge.tone))
    room = text.height() // QFontMetrics(small).height()
    if timer:
        tone = theme.tone_named(timer.tone)
        if room > 1 + bool(who.cannot):
            passages.append((f"{timer.left} · {tile.coming}", tone))
        else:
            taken += draw_elided(painter, title.adjusted(0, 0, -taken, 0), timer.left, small, tone, RIGHT) + 5
    draw_name(painter, title.adjusted(0, 0, -taken, 0), who.name, font, player=who.player)
    if sum(len(_lines(words, small, text)) for words, _ in passages) < room:  # they cut nothing else short
        passages.append((who.penalties, "info"))
    draw_passages(painter, text, passages, small)


def draw_door_head(painter: QPainter, rect: QRect, cell: CellView, font: QFont, ratio: float) -> None:
    """Draw a cell's door, name, lock and key holder, and whether it is shut."""
    small, line = scaled(font, SMALL), QFontMetrics(font).height()
    size = QSize(round((rect.height() - 6) * 0.75), rect.height() - 6)
    picture = door_thumbnail(cell.figure, size, ratio, theme.current())
    painter.drawPixmap(rect.left() + 9, rect.top() + 3, picture)
    title = QRect(rect.left() + size.width() + 18, rect.top() + 6, rect.width() - size.width() - 30, line + 1)
    if cell.open:
        taken = draw_badge(painter, title, cell.status, font, "secret" if cell.figure.feigned else "danger")
    else:
        taken = draw_elided(painter, title, cell.status, small, "muted", RIGHT) + 6
    count = f"  ·  {len(cell.holds) or 'empty'}"
    room = title.adjusted(0, 0, -taken - QFontMetrics(small).horizontalAdvance(count), 0)
    named = draw_elided(painter, room, cell.name, scaled(font, 1.08, bold=True), "text")
    draw_elided(painter, title.adjusted(named, 0, 0, 0), count, small, "muted")
    facts = " · ".join(filter(None, (cell.door_name, cell.lock, cell.key)))
    draw_elided(painter, title.translated(0, line + 1), facts, small, "muted")


def draw_plain_head(painter: QPainter, rect: QRect, title: str, hint: str, font: QFont) -> None:
    """Draw the title of the box of those in no cell, with a hint at its right."""
    line = rect.adjusted(10, 0, -12, 0)
    taken = draw_elided(painter, line, title.upper(), scaled(font, SMALL, bold=True), "muted")
    draw_elided(painter, line.adjusted(taken + 12, 0, 0, 0), hint, scaled(font, SMALL), "muted", RIGHT)


def draw_dragged(painter: QPainter, point: QPoint, bounds: QRect, text: str, font: QFont) -> None:
    """Draw the label that follows the pointer in a drag, kept within bounds."""
    bold = scaled(font, bold=True)
    metrics = QFontMetrics(bold)
    rect = QRect(0, 0, min(metrics.horizontalAdvance(text) + 20, bounds.width()), metrics.height() + 12)
    rect.moveRight(min(max(point.x(), 0) + 12 + rect.width(), bounds.right()))
    rect.moveBottom(min(max(point.y(), 0) + 8 + rect.height(), bounds.bottom()))
    fill_card(painter, rect, "selected", "link")
    draw_elided(painter, rect.adjusted(8, 0, -8, 0), text, bold, "text", Qt.AlignmentFlag.AlignCenter)
