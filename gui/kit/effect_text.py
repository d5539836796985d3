"""Effects as rich text for the screen, and as plain sentences for screen readers."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QFontMetrics, QTextDocument

from core.model.words import lowered
from core.views.effects import EffectLine, cannot_text
from gui.kit import theme
from gui.kit.marks import mark_picture, mark_size
from gui.kit.text import starred
from gui.kit.theme import Tone

# With more lines than this, those of one kind and source share a row, as prohibitions do.
_MOST_SEPARATE_LINES = 7


def _tone(line: EffectLine) -> Tone:
    """Only what is forbidden, dangerous or secret has a colour. The signs tell the rest apart."""
    return theme.tone_named(line.tone if line.tone in ("danger", "secret") else "")


def _rows(lines: Sequence[EffectLine]) -> Iterator[list[EffectLine]]:
    groups: dict[object, list[EffectLine]] = {}
    for number, line in enumerate(lines):
        shares = line.kind == "cannot" or (
            len(lines) > _MOST_SEPARATE_LINES and line.kind != "note" and not line.marked
        )
        groups.setdefault((line.kind, line.source, line.tone) if shares else number, []).append(line)
    yield from groups.values()


def _unbroken(text: str) -> str:
    """Escape the text and keep it on one line, unless it is too long for any."""
    text = starred(text)
    return escape(text).replace(" ", "&nbsp;") if len(text) < 28 else escape(text)


def _words(row: list[EffectLine]) -> str:
    if row[0].kind == "value":
        return ", ".join(f"{_unbroken(line.text)}&nbsp;<b>{escape(line.amount)}</b>" for line in row)
    return escape(cannot_text(row) or ", ".join([row[0].text, *(lowered(line.text) for line in row[1:])]))


def write_effects(
    document: QTextDocument, lines: Sequence[EffectLine], ratio: float, *, sources: bool = True
) -> None:
    """Fill a document with a table of the effects, for a screen's pixel ratio. Their text is escaped."""
    colours, rows = theme.current(), []
    size = mark_size(document.defaultFont())
    drop = (QFontMetrics(document.defaultFont()).height() - size + 1) // 2  # to the middle of the first line
    for row in _rows(lines):
        first = row[0]
        named = ", ".join(map(_unbroken, first.source.split(", ")))
        source = f'<a href="{escape(first.id)}">clear</a>' if first.marked else named
        aside = f'&nbsp; <small style="color: {colours.muted}">{source}</small>' if sources else ""
        colour = colours.tone(_tone(first)).name()
        style = f"color: {colour}; padding-bottom: 3px"
        address, picture = f"mark:{first.sign}-{first.tone}", mark_picture(first.sign, colour, size, ratio)
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(address), picture)
        sign = f'<img src="{address}" width="{size}" height="{size}">'
        rows.append(
            f'<tr><td style="padding-top: {drop}px; padding-right: 7px">{sign}</td>'
            f'<td width="100%" style="{style}">{starred(_words(row))}{aside}</td></tr>'
        )
    document.setHtml(f'<table width="100%" cellspacing="0">{"".join(rows)}</table>' if rows else "")


def effects_words(lines: Iterable[EffectLine]) -> str:
    return ". ".join(line.sentence for line in lines)
