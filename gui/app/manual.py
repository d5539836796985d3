"""The manual, read from its Markdown pages in a window beside the encounter."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialogButtonBox, QHBoxLayout, QPushButton, QTextBrowser, QVBoxLayout, QWidget

import resources
from gui.kit import theme
from gui.kit.dialogs import Dialog

_MARGIN = 20


def open_manual(parent: QWidget) -> None:
    """Show the window's manual, or bring it to the front if it is open."""
    manual = parent.findChild(ManualDialog) or ManualDialog(parent)
    manual.show()
    manual.raise_()
    manual.activateWindow()


class ManualDialog(Dialog):
    """Shows one page at a time. It is not modal, so that a GM can follow the steps as they read."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__("Gaoler manual", parent)
        self.pages = _Pages()
        back, contents = QPushButton("&Back"), QPushButton("C&ontents")
        back.setEnabled(False)
        back.clicked.connect(self.pages.backward)
        contents.clicked.connect(self.pages.home)
        self.pages.backwardAvailable.connect(back.setEnabled)
        row = QHBoxLayout()
        for button in (back, contents):
            button.setAutoDefault(False)
            row.addWidget(button)
        row.addWidget(self.button_box(QDialogButtonBox.StandardButton.Close))
        layout = QVBoxLayout(self)
        layout.addWidget(self.pages)
        layout.addLayout(row)
        self.resize(54 * self.fontMetrics().height(), 680)
        self.pages.setSource(QUrl.fromLocalFile(resources.manual() / "README.md"))


class _Pages(QTextBrowser):
    """Gives Qt's Markdown what it lacks: anchors at the headings, room, and pictures that fit."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Manual")
        self.setOpenExternalLinks(True)
        self.document().setDocumentMargin(_MARGIN)
        self.sourceChanged.connect(self._lay_out)

    def _lay_out(self, source: QUrl) -> None:
        for block in _blocks(self.document()):
            _add_spacing(block)
            _tint_code(block)
            if block.blockFormat().headingLevel():
                _add_anchor(block)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _add_borders(frame)
        if source.hasFragment():
            self.scrollToAnchor(source.fragment())

    def changeEvent(self, event: QEvent) -> None:
        """Read the page again in a new theme, since its colours are set as it is read."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.reload()

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Shrink a picture smoothly to the width of the page."""
        data = super().loadResource(kind, name)
        # As it turns to a page in another folder, Qt looks there for the pictures of the page before.
        if kind != QTextDocument.ResourceType.ImageResource.value or not data:
            return data
        picture = QImage.fromData(data)
        room = (self.width() - 3 * _MARGIN) * self.devicePixelRatio()
        picture = picture.scaledToWidth(round(room), Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(self.devicePixelRatio())
        return picture


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _add_spacing(block: QTextBlock) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    if form.headingLevel():
        form.setTopMargin(_MARGIN)
        form.setBottomMargin(6)
    elif block.textList():
        form.setBottomMargin(4)
    cursor.setBlockFormat(form)


def _tint_code(block: QTextBlock) -> None:
    tint = QTextCharFormat()
    tint.setForeground(theme.current().tone("secret"))
    cursor = QTextCursor(block)
    pieces, spans = block.begin(), []
    while not pieces.atEnd():
        if (piece := pieces.fragment()).charFormat().fontFixedPitch():
            spans.append((piece.position(), piece.length()))
        pieces += 1
    for start, length in spans:
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(tint)


def _add_anchor(heading: QTextBlock) -> None:
    """Make a heading an anchor, with the name that GitHub gives it."""
    anchor = QTextCharFormat()
    anchor.setAnchor(True)
    anchor.setAnchorNames([re.sub(r"[^\w -]", "", heading.text().lower()).replace(" ", "-")])
    cursor = QTextCursor(heading)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)


def _add_borders(table: QTextTable) -> None:
    form = table.format()
    form.setBorder(0.5)
    form.setBorderCollapse(False)
    form.setCellSpacing(0)
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderBrush(theme.current().tone("line"))
    form.setCellPadding(5)
    form.setTopMargin(8)
    form.setBottomMargin(8)
    table.setFormat(form)
