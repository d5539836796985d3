"""About, the licences, and the lists of shortcuts and commands."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

import resources
from core.model.encounter import Encounter
from core.rules.game import game_of
from core.rules.ruleset import SHIPPED, ruleset
from gui.kit.dialogs import Dialog, TextDialog, read_only_text
from gui.kit.text import key_name

_OTHER_KEYS = (
    ("Tab, Shift+Tab", "Move between the controls"),
    ("Arrows, then Enter", "Choose a place on the diagram, and open its menu"),
    ("Shift+arrows", "Select several characters in the list"),
    ("Menu key or right click", "Other ways to do an action, rulings, and ending a timer"),
    ("Tab, Up, Esc", "In the command bar: complete, recall, leave"),
    ("F11, arrows", "In the player window: full screen, turn the page"),
)
_LICENCE_TITLES = {
    "game-material": "Game material",
    "ogl-1.0a": "Open Game License 1.0a",
    "orc": "ORC notice",
}


def about(parent: QWidget) -> QDialog:
    """The dialog with the version, the credits and the licences."""
    from importlib.metadata import version  # slow to import

    credits = "\n\n".join(ruleset(identifier).tables.credit for identifier in SHIPPED)
    toolkit = "Gaoler is under the MIT licence. It uses Qt and PySide6 under the GNU LGPL version 3."
    notices = (
        resources.text(name).strip()
        for name in ("creatures/credit.txt", "licences/ogl-1.0a.txt", "licences/orc.txt")
    )
    text = "\n\n".join((toolkit, credits, *notices))
    summary = f"Gaoler {version('gaoler')} tracks captives for game masters. It never touches the network."
    dialog = TextDialog(parent, "About Gaoler", summary, text)
    dialog.add_button("Licences…", lambda: LicencesDialog(parent, resources.ROOT / "licences").open())
    return dialog


class LicencesDialog(Dialog):
    """Lists the licences in a folder. The self-contained app has those of its libraries in a subfolder."""

    def __init__(self, parent: QWidget, folder: Path) -> None:
        super().__init__("Licences", parent)
        self._paths = sorted(folder.rglob("*.txt"), key=lambda path: (len(path.parts), path.name.lower()))
        self.works = QListWidget()
        self.works.setSpacing(2)
        self.works.setAccessibleName("Licensed works")
        self.works.addItems([_LICENCE_TITLES.get(path.stem, path.stem) for path in self._paths])
        self.text = read_only_text("Licence")
        buttons = self.button_box(QDialogButtonBox.StandardButton.Close)
        row = QHBoxLayout()
        row.addWidget(self.works, 2)
        row.addWidget(self.text, 5)
        layout = QVBoxLayout(self)
        layout.addLayout(row)
        layout.addWidget(buttons)
        self.resize(60 * self.fontMetrics().height(), 560)
        self.works.currentRowChanged.connect(self._show)
        self.works.setCurrentRow(0)

    def _show(self, row: int) -> None:
        self.text.setPlainText(self._paths[row].read_text(encoding="utf-8"))


class TableDialog(Dialog):
    """A read-only table of terms and what they mean."""

    def __init__(self, parent: QWidget, title: str, rows: Iterable[tuple[str, str]]) -> None:
        super().__init__(title, parent)
        cells = "".join(
            f"<tr><td><b>{escape(key)}</b></td><td>{escape(text)}</td></tr>" for key, text in rows
        )
        self.text = QTextBrowser()
        self.text.setAccessibleName(title)
        self.text.setHtml(f'<table cellpadding="4">{cells}</table>')
        buttons = self.button_box(QDialogButtonBox.StandardButton.Close)
        layout = QVBoxLayout(self)
        layout.addWidget(self.text)
        layout.addWidget(buttons)
        self.resize(44 * self.fontMetrics().height(), 560)


def shortcuts(parent: QWidget, actions: Iterable[QAction]) -> QDialog:
    """The dialog that lists the actions' shortcuts and the window's other keys."""
    native = QKeySequence.SequenceFormat.NativeText
    rows = [
        (
            " or ".join(keys.toString(native) for keys in action.shortcuts()),
            action.iconText().partition(":")[0],
        )
        for action in actions
        if action.shortcuts()
    ]
    select_all = key_name("Ctrl+A"), "Select every character in the list"
    return TableDialog(parent, "Keyboard shortcuts", (*rows, select_all, *_OTHER_KEYS))


def commands(parent: QWidget, encounter: Encounter) -> QDialog:
    """The dialog that lists each command of this encounter's game, with its options."""
    rows = []
    for verb in game_of(encounter).verbs.values():
        if verb.group != "internal":
            keys = " ".join(dict.fromkeys(f"{field.key}=" for field in verb.fields_in(encounter)))
            usage = verb.id if verb.takes == "nothing" else f"{verb.id} NAME"
            rows.append((usage, f"{verb.help}.  {keys}"))
    return TableDialog(parent, "Commands", sorted(rows))
