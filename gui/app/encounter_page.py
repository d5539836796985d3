"""The window's layout while an encounter is open: list, tabs, timers and log, between two bars."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSplitter, QTabWidget, QVBoxLayout, QWidget

from gui.kit.containers import flush_column
from gui.kit.lazy import Lazy
from gui.kit.notice import Notice
from gui.kit.tab_order import move_focus
from gui.kit.text import StyleClass, heading, label, set_style_class
from gui.play.actions.runner import ActionRunner
from gui.play.banner_controller import BannerController
from gui.play.cast.panel import CastPanel
from gui.play.clock.bar import ClockBar
from gui.play.clock.timer_list import TimerList
from gui.play.command_bar import CommandBar
from gui.play.log.panel import LogPanel
from gui.play.prompt_card import PromptCard
from gui.play.tab.play_tab import PlayTab
from gui.session.document import Document
from gui.session.selection import Selection
from gui.session.settings import Settings

_CAST_MENU = ("guard", "copy", "paste", "add", "remove")


class EncounterPage(QWidget):
    """The cast, the tabs, the timers and the log, between the clock bar and the command bar."""

    def __init__(
        self,
        document: Document,
        selection: Selection,
        runner: ActionRunner,
        settings: Settings,
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self._runner = runner
        self.cast = CastPanel(document, selection)
        self.play = PlayTab(document, selection, runner)
        self.sheet = Lazy(self._build_sheet)
        self.prep = Lazy(self._build_prep)
        self.scene = Lazy(self._build_scene)
        self.banner, self.prompt = Notice(), PromptCard(document, runner)
        self.timers, self.log_panel = TimerList(document, selection), LogPanel(document, selection)
        self.log = self.log_panel.view
        self.clock_bar = ClockBar(document, self.timers.timers, actions)
        self.command_bar = CommandBar(document, settings)
        self.status = label(style="small")
        self.banner_controller = BannerController(self.banner, document, selection, runner)

        self.tabs = QTabWidget()
        self.tabs.addTab(self.play, "Play")
        self.tabs.addTab(self.sheet, "Sheet")
        self.tabs.addTab(self.prep, "Prep and forecast")
        self.tabs.addTab(self.scene, "Scene")
        self.tabs.tabBar().setAccessibleName("Tabs")
        self.columns = QSplitter()
        self.columns.setHandleWidth(1)
        self.columns.setChildrenCollapsible(False)
        for column, stretch in ((self.cast, 0), (_framed(self.tabs, "canvas"), 1), (self._right_column(), 0)):
            self.columns.addWidget(column)
            self.columns.setStretchFactor(self.columns.count() - 1, stretch)
        self.columns.setSizes([250, 816, 300])
        layout = flush_column(self, spacing=0)
        layout.addWidget(self.clock_bar)
        layout.addWidget(self.columns, 1)
        layout.addWidget(self._foot())

        self.tabs.currentChanged.connect(self._keep_keys_out_of_fields)
        self.command_bar.finished.connect(self.cast.view.setFocus)
        self.play.scene_requested.connect(self.show_scene_tab)
        self.cast.import_requested.connect(actions["import"].trigger)
        self.cast.add_requested.connect(actions["add"].trigger)
        self.cast.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.cast.view.addActions([actions[key] for key in _CAST_MENU])
        self.log.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.log.addAction(actions["copy-log"])
        self.setFocusProxy(self.cast.view)

    def _right_column(self) -> QWidget:
        column = QWidget()
        column.setMinimumWidth(220)
        layout = QVBoxLayout(column)
        layout.setContentsMargins(10, 10, 8, 6)
        layout.setSpacing(7)
        layout.addWidget(self.prompt)
        layout.addWidget(self.banner)
        self.timers.setMinimumHeight(24)
        layout.addWidget(heading("Timers"))
        layout.addWidget(self.timers, 2)
        layout.addWidget(self.log_panel, 3)
        return column

    def _foot(self) -> QFrame:
        foot = QFrame()
        set_style_class(foot, "foot")
        layout = QHBoxLayout(foot)
        layout.setContentsMargins(8, 6, 12, 6)
        layout.setSpacing(16)
        layout.addWidget(self.command_bar, 1)
        layout.addWidget(self.status)
        return foot

    def _build_sheet(self) -> QWidget:
        from gui.play.sheet.tab import SheetTab

        return SheetTab(self._document, self._selection)

    def _build_prep(self) -> QWidget:
        from gui.prep.tab import PrepTab

        return PrepTab(self._document, self._selection, self._runner)

    def _build_scene(self) -> QWidget:
        from gui.scene.tab import SceneTab

        tab = SceneTab(self._document, self._selection, self._runner, self.timers.timers)
        tab.play_requested.connect(self.show_play_tab)
        tab.play_requested.connect(self.cast.view.setFocus)
        self.scene.setFocusProxy(tab)
        return tab

    def _keep_keys_out_of_fields(self) -> None:
        """Give the focus to the cast when the tab changes.

        Qt would give it to the new tab's first control, which would swallow the one-letter shortcuts.
        """
        tab, focused = self.tabs.currentWidget(), self.focusWidget()
        if tab is not self.scene and focused and tab.isAncestorOf(focused):
            self.cast.view.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward)

    def show_play_tab(self) -> PlayTab:
        """Bring the Play tab to the front, and return it."""
        self.tabs.setCurrentWidget(self.play)
        return self.play

    def show_scene_tab(self) -> None:
        """Bring the Scene tab to the front, and give it the keys."""
        self.tabs.setCurrentWidget(self.scene)
        self.scene.setFocus()


def _framed(widget: QWidget, style: StyleClass) -> QFrame:
    frame = QFrame()
    set_style_class(frame, style)
    layout = QVBoxLayout(frame)
    layout.setContentsMargins(0, 2, 0, 0)
    layout.addWidget(widget)
    return frame
