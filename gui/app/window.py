"""The main window: layout and wiring only."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QMainWindow, QStackedWidget

from core.model.action import Action
from core.model.encounter import Encounter
from core.model.names import Namer
from core.model.times import time_of_day
from gui.app import menu_handlers
from gui.app.appearance import Appearance
from gui.app.encounter_page import EncounterPage
from gui.app.file_commands import FileCommands
from gui.app.letter_keys import LetterKeys
from gui.app.menu_bar import Menus
from gui.app.transfer import CharacterTransfer, local_files
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection
from gui.session.settings import Settings

if TYPE_CHECKING:  # these load on first use
    from gui.app.welcome_page import WelcomePage
    from gui.players.window import PlayerWindow

_USUAL_SIZE = QSize(1366, 768)
_LAYOUT_DEPTH = 8
_FILE, _RECOVERY = "file", "recovery"  # the topics of warnings that can cease to be true


class MainWindow(QMainWindow):
    """Shows one document, or the welcome page. It builds the parts and connects them."""

    quit_requested = Signal()
    closed = Signal()

    def __init__(self, settings: Settings, appearance: Appearance) -> None:
        super().__init__()
        self.settings = settings
        self.appearance = appearance
        self.document = Document(self)
        self.selection = Selection(self.document, self)
        self.runner = ActionRunner(self.document, self.selection, self.players_watching, self)
        self.files = FileCommands(self.document, settings, self)
        self.menus = Menus(self.document, self.selection, settings, self)
        self._letter_keys = LetterKeys(self.menus.actions.values(), self)
        self.page = EncounterPage(self.document, self.selection, self.runner, settings, self.menus.actions)
        self.transfer = CharacterTransfer(
            self.document, self.selection, self.files, self.page.banner, self.players_watching, self
        )
        self.welcome: WelcomePage | None = None
        self.players: PlayerWindow | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.page)
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(settings.layout("window")):
            room = self.screen().availableSize()
            self.resize(_USUAL_SIZE.boundedTo(room))
            if room.height() < _USUAL_SIZE.height() + 60:  # no room for the title bar too
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.page.columns.restoreState(settings.layout("columns"))

        self._connect_menus()
        self._connect_signals()

    def _connect_menus(self) -> None:
        self.menus.set_handlers(
            {
                "new": self.show_welcome,
                "quit": self.quit_requested.emit,
                "add": self.add_characters,
                "players": self.toggle_player_window,
                **menu_handlers.file_menu(self.document, self.files, self.transfer, self),
                **menu_handlers.edit_menu(self.document, self.runner, self.transfer, self),
                **menu_handlers.character_menu(self.document, self.selection, self.runner, self.page),
                **menu_handlers.time_menu(self.document, self.runner, self),
                **menu_handlers.view_menu(self.page, self.appearance),
                **menu_handlers.help_menu(self.document, self.menus.actions.values(), self),
            }
        )
        self.menus.file_chosen.connect(self.files.open)
        self.menus.scheme_chosen.connect(self.appearance.choose_scheme)

    def _connect_signals(self) -> None:
        self.page.play.add_requested.connect(self.add_characters)
        self.files.resumed.connect(self._recap)
        self.document.opened.connect(self.show_encounter)
        self.document.opened.connect(self._note_game)
        self.document.saved_state_changed.connect(self._show_state)
        self.document.applied.connect(self._settle_layout)
        self.document.refused.connect(self.warn)
        self.document.recovery.state_changed.connect(self._show_recovery)
        self.document.storage.conflicted.connect(self._show_conflict)
        self.document.storage.file_lost.connect(self._show_loss)
        self.document.storage.file_agreed.connect(self._file_agreed)

    def show_welcome(self) -> None:
        """Show a new welcome page, so that its recent files are up to date."""
        from gui.app.welcome_page import WelcomePage

        self._drop_welcome()
        self.welcome = WelcomePage(
            self.settings.recent_files,
            self.settings.last_game,
            self.windowIcon(),
            can_go_back=self.document.is_open,
        )
        self.welcome.encounter_chosen.connect(self._start_with)
        self.welcome.file_chosen.connect(self.files.open)
        self.welcome.open_requested.connect(self.files.choose_and_open)
        self.welcome.back_requested.connect(self.show_encounter)
        self.welcome.outdated.connect(self.show_welcome)
        self._pages.setCurrentIndex(self._pages.addWidget(self.welcome))
        self.welcome.setFocus()
        self._show_state()

    def _start_with(self, encounter: Encounter, names: str) -> None:
        if self.files.start(encounter) and names:
            self.runner.open_form(Action(verb="add", args={"name": names}))

    def _note_game(self) -> None:
        self.settings.last_game = self.document.encounter.ruleset

    def show_encounter(self) -> None:
        """Show the open encounter in place of the welcome page."""
        self._pages.setCurrentWidget(self.page)
        self._drop_welcome()
        self.page.setFocus()
        self._show_state()

    def _drop_welcome(self) -> None:
        if self.welcome:
            self._pages.removeWidget(self.welcome)
            self.welcome.deleteLater()
            self.welcome = None

    def warn(self, text: str, *, topic: str = "") -> None:
        """Show a warning in the visible page's banner. A dialog would hold up the game."""
        title, *lines = text.splitlines()
        notice = self.welcome.notice if self.welcome else self.page.banner
        notice.show_message(title, lines[:5], alarm=True, topic=topic)

    def add_characters(self, role: str = "captive") -> None:
        """Open the form for adding characters, with a free name filled in."""
        name = Namer(self.document.encounter).free("Guard" if role == "captor" else "Captive")
        self.runner.open_form(Action(verb="add", args={"name": name, "role": role}))

    def players_watching(self) -> bool:
        """Whether the player window is showing, or will with its display. If so, newcomers start hidden."""
        return self.players is not None and (self.players.isVisible() or self.players.placement.waiting)

    def toggle_player_window(self) -> None:
        """Show the player window, or close it if it is showing."""
        from gui.players.window import open_player_window

        if not self.players:
            self.players = open_player_window(self.document, self)
            self.players.placement.changed.connect(self._show_state)
        if self.players.isVisible():
            self.players.close()
        else:
            self.players.placement.open()

    def _recap(self) -> None:
        self.page.banner_controller.show_recap(
            "Where you left off" if self.document.encounter.begun else "The scene"
        )

    def _show_conflict(self, why: str) -> None:
        title = "The file was changed by another program."
        replies = [("Save as…", self.files.save_as), ("Load the file", self.files.reload)]
        self.page.banner.show_message(title, why.splitlines()[:5], replies, alarm=True, topic=_FILE)

    def _show_loss(self, title: str) -> None:
        replies = [("Save it again", self.files.save), ("Save as…", self.files.save_as)]
        lines = ["The encounter is still here, unsaved."]
        self.page.banner.show_message(title, lines, replies, alarm=True, topic=_FILE)

    def _file_agreed(self) -> None:
        self.page.banner.withdraw(_FILE)

    def _show_recovery(self, failure: str) -> None:
        if failure:
            self.warn(failure, topic=_RECOVERY)
        else:
            self.page.banner.withdraw(_RECOVERY)
        self._show_state()

    def _show_state(self) -> None:
        document, unsaved = self.document, self.document.unsaved
        # In a title, Qt reads a lone [*] as the place for its mark of unsaved work.
        self.setWindowTitle(
            f"{document.name.replace('[*]', '[*][*]')}[*] – Gaoler" if document.is_open else "Gaoler"
        )
        if unsaved != self.isWindowModified():  # it is a trip to the window system
            self.setWindowModified(unsaved)
        self.page.status.setText(" · ".join(filter(None, (self._players_state(), self._saved_state()))))
        self.menus.refresh(showing_encounter=self.welcome is None)

    def _saved_state(self) -> str:
        if not self.document.unsaved:
            return "Saved" if self.document.path else "Not saved to a file"
        if self.document.recovery.copy.failure:
            return "Unsaved · no recovery copy"
        return "Unsaved · recovery copy kept" if self.document.recovery.copy.kept else "Unsaved"

    def _players_state(self) -> str:
        if self.players and self.players.placement.waiting:
            return "Player window waits for its display"
        view = self.players.view if self.players and self.players.isVisible() else None
        lags = view and view.clock != self.document.encounter.clock
        return f"Players' clock held at {time_of_day(view.clock, view.starts)}" if view and lags else ""

    def _settle_layout(self) -> None:
        """Run all pending layouts now, so that a change costs one repaint and does not flicker.

        Left alone, a new size reaches one more parent at each turn of the event loop, with a repaint after
        each.
        """
        for _ in range(_LAYOUT_DEPTH):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def event(self, event: QEvent) -> bool:
        """See each key that no field wants, before Qt looks for its shortcut.

        In a drop-down list a plain letter picks an item, and is no shortcut. The Acting list is the
        exception, since its items all start alike.
        """
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            plain = event.modifiers() == Qt.KeyboardModifier.NoModifier and event.text().isalpha()
            focused = self.focusWidget()
            picks = plain and isinstance(focused, QComboBox) and focused is not self.page.play.captors.acting
            if picks or self._letter_keys.claim(event):
                event.accept()
                return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        """Check the file on activation, since a watcher misses network drives and moved folders."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.document.storage.watcher.signal_soon()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := local_files(event.mimeData()):
            event.acceptProposedAction()
            # Afterwards, so that a question does not hold up the program that the file came from.
            QTimer.singleShot(0, self, lambda: self.transfer.take_dropped(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.maybe_save():
            event.ignore()
            return
        self.settings.note_layout("window", self.saveGeometry())
        self.settings.note_layout("columns", self.page.columns.saveState())
        self.document.close()
        if self.players:
            self.players.close()
        self.closed.emit()
