"""What the selected character knows, to be ticked off as it is told."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QCursor, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from core.model.action import Action
from core.model.encounter import Character, Encounter, Knowledge
from core.rules.ability import can
from core.rules.guarding import default_captor
from gui.kit.text import button, plain_tooltip
from gui.play.actions.runner import ActionRunner
from gui.play.tab.sections import Section
from gui.session.document import Document
from gui.session.selection import Selection

_MOST_LINES = 10  # beyond which the list scrolls


class _TickList(QListWidget):
    """A list of wrapped lines that is no taller than they are."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("ticks")
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def fit(self) -> None:
        """Wrap the rows now, since only then is their height known."""
        self.doItemsLayout()
        rows = max(self.contentsSize().height(), 0)
        self.setFixedHeight(min(rows, _MOST_LINES * self.fontMetrics().lineSpacing()) + 2 * self.frameWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()


class KnowledgePanel(Section):
    """A tick box for each thing that one character knows."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        super().__init__("")
        self._document = document
        self._selection = selection
        self._runner = runner
        self._shown: tuple[str, tuple[Knowledge, ...]] = ("", ())  # whose, and what
        self.list = _TickList()
        self.head.addWidget(button("Add…", self._add_knowledge, "link"))
        self.head.addWidget(button("Roll a check…", self._roll_to_question, "link"))
        self.column.addWidget(self.list)
        self.list.itemChanged.connect(self._ticked)

    def show_character(self, who: Character) -> None:
        self.set_title(f"What {who.name} knows")
        self.list.setAccessibleName(f"What {who.name} knows")
        self.list.setToolTip(plain_tooltip(_what_a_tick_does(who)))
        if (who.id, who.knows) != self._shown:
            self._list(who)

    def _list(self, who: Character) -> None:
        """List what a character knows. If only a tick has changed, the rows and the scroll stay."""
        listed = self._shown[0], [known.what for known in self._shown[1]]
        with QSignalBlocker(self.list):
            if listed != (who.id, things := [known.what for known in who.knows]):
                self.list.clear()
                self.list.addItems(things)
            for row, known in enumerate(who.knows):
                self.list.item(row).setCheckState(
                    Qt.CheckState.Checked if known.told else Qt.CheckState.Unchecked
                )
        self._shown = who.id, who.knows
        self.list.fit()

    def _ticked(self, item: QListWidgetItem) -> None:
        identifier, knows = self._shown
        known = knows[self.list.row(item)]
        telling = Action(
            verb="retract" if known.told else "tell", targets=(identifier,), args={"what": known.what}
        )
        self._list(self._document.encounter.characters[identifier])  # the tick waits for any objection
        self._runner.run(telling, QCursor.pos())

    def _add_knowledge(self) -> None:
        self._runner.open_form(self._selection.action_on_selected("knows"))

    def _roll_to_question(self) -> None:
        """Open the check of whoever asks. The one who is questioned stays selected, to be ticked."""
        encounter = self._document.encounter
        who = encounter.characters[self._shown[0]]
        asker = self._selection.acting or _likely_asker(encounter, who).id
        self._runner.open_form(
            Action(verb="check", targets=(asker,), args={"label": f"questioning {who.name}"})
        )

    def question(self) -> None:
        """Focus the first thing that is untold or, with nothing to list, ask what the character knows."""
        if not self.isVisible():
            self._add_knowledge()
            return
        self.list.setCurrentRow(next((row for row, known in enumerate(self._shown[1]) if not known.told), 0))
        self.list.setFocus(Qt.FocusReason.ShortcutFocusReason)


def _likely_asker(encounter: Encounter, who: Character) -> Character:
    """The freest player's character who could talk to this one, or else a captor.

    It is the captors who question a player's character.
    """
    players = (
        other
        for other in encounter.characters.values()
        if other.player
        and can(encounter, other, "speak")
        and (encounter.is_loose(other) or other.cell == who.cell)
    )
    freest = min(
        players, key=lambda other: (not encounter.is_loose(other), other.role == "captive"), default=None
    )
    return (None if who.player else freest) or default_captor(encounter, who) or who


def _what_a_tick_does(who: Character) -> str:
    if who.hidden:
        return f"Tick what is told. The players will not see it, as {who.name} is hidden from them"
    return "Tick what is told, to put it in the players' log (K, then Space)"
