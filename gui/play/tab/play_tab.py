"""The Play tab: the selected character's diagram, effects and actions."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from core.model.action import amended
from core.model.names import listed
from core.rules.ruleset import rules_of
from core.views.characters import CharacterView, view_of
from gui.diagram.widget import BodyDiagram
from gui.kit.containers import ScrollPane
from gui.kit.lazy import Lazy
from gui.kit.marks import MarkedButton
from gui.kit.menus import below
from gui.kit.text import ElidedLabel, button, escape_mnemonics, shortened
from gui.play.actions.runner import ActionRunner
from gui.play.tab.action_column import ActionColumn
from gui.play.tab.captor_bar import CaptorBar
from gui.play.tab.mark_menu import naming
from gui.play.tab.sections import Checklists
from gui.play.tab.tries_button import TriesButton
from gui.session.document import Document
from gui.session.selection import Selection

if TYPE_CHECKING:  # few characters need these, so they are built on first use
    from gui.play.tab.captor_panel import CaptorPanel
    from gui.play.tab.knowledge import KnowledgePanel


class PlayTab(ScrollPane):
    """Shows the selected characters and what can be done with them.

    It scrolls only with very large text. As a scroll area, it keeps its changes of size from laying out the
    whole window again.
    """

    add_requested = Signal(str)  # a role
    scene_requested = Signal()

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        super().__init__()
        self._document = document
        self._selection = selection
        self._runner = runner
        self.view: CharacterView | None = None
        self._stale = True  # the selection or the encounter changed while the tab was hidden

        self.name, self.facts = ElidedLabel(style="name"), ElidedLabel(style="muted")
        self.secrets, self.notes = ElidedLabel(style="secret"), ElidedLabel(style="muted")
        self.guarded = MarkedButton("", None, self.toggle_guard, "alarm")
        self.tries = TriesButton(document, selection)
        self.guarded.setToolTip(
            "Post a guard within arm's reach, or leave them alone, which also ends a pin (G)"
        )
        self.guarded.meaning = "guard"
        self.guarded.setCheckable(True)
        self.see_all = button("See them all in the Scene", self.scene_requested.emit, "link")
        self.diagram = BodyDiagram()
        self.diagram.setMinimumSize(240, 200)
        self.captor_panel = Lazy(self._build_captor_panel)
        self._to_bind: tuple[str, ...] = ()  # the captor whose diagram the GM has asked for
        self.knowledge = Lazy(self._build_knowledge)
        self.checklists = Checklists(runner)
        self.column = ActionColumn(runner)
        self.column.setMinimumHeight(100)
        self.captor_panel.hide()
        self.knowledge.hide()
        for flexible in (self.diagram, self.captor_panel, self.column):
            flexible.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.captors = CaptorBar(document, selection, runner)

        self._pages = QStackedWidget()
        self._pages.addWidget(Lazy(self._build_empty_page))
        self._pages.addWidget(self._lay_out())
        self.setWidget(self._pages)
        self.diagram.place_activated.connect(runner.show_place_menu)
        self.column.effects.foremost.clear_requested.connect(self._clear)
        selection.updated.connect(self._refresh)

    def _build_empty_page(self) -> QWidget:
        from gui.kit.empty_page import EmptyPage

        page = EmptyPage("Nobody is here yet", "Add the captives, and someone to guard them.")
        page.add_button("Add captives", lambda: self.add_requested.emit("captive"), "primary")
        page.add_button("Add captors", lambda: self.add_requested.emit("captor"))
        return page

    def _build_captor_panel(self) -> "CaptorPanel":
        from gui.play.tab.captor_panel import CaptorPanel

        panel = CaptorPanel()
        panel.bind_requested.connect(self.focus_diagram)
        return panel

    def _build_knowledge(self) -> "KnowledgePanel":
        from gui.play.tab.knowledge import KnowledgePanel

        return KnowledgePanel(self._document, self._selection, self._runner)

    def _lay_out(self) -> QWidget:
        head, asides, body = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        left, right = QVBoxLayout(), QVBoxLayout()
        head.setSpacing(10)
        for part in (head, asides, self.captors.column):
            part.setContentsMargins(0, 0, 10, 0)  # to end level with the cards, beside their scroll bar
        head.addWidget(self.name)
        head.addWidget(self.facts, 1)
        head.addWidget(self.tries)
        head.addWidget(self.guarded)
        asides.setSpacing(10)
        asides.addWidget(self.secrets)
        asides.addWidget(self.notes, 1)
        asides.addWidget(self.see_all)
        left.addWidget(self.diagram, 1)
        left.addWidget(self.captor_panel, 1)
        left.addSpacing(4)
        left.addWidget(self.checklists)
        left.addWidget(self.knowledge)
        right.setSpacing(8)
        right.addWidget(self.column, 1)
        right.addWidget(self.captors)
        body.setSpacing(14)
        body.addLayout(left, 6)
        body.addLayout(right, 7)
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(16, 8, 4, 8)
        layout.setSpacing(2)
        layout.addLayout(head)
        layout.addLayout(asides)
        layout.addSpacing(8)
        layout.addLayout(body, 1)
        return page

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._refresh()

    def _refresh(self) -> None:
        ids, encounter = self._selection.ids, self._document.encounter
        self._pages.setCurrentIndex(1 if ids else 0)
        self._stale = not self.isVisibleTo(self.window())
        if self._stale or not ids:
            return
        self.view = view = view_of(encounter, ids, self._selection.acting)
        several = len(ids) > 1
        self._to_bind = ids if ids == self._to_bind else ()
        drawn = not view.is_keeper or several or bool(self._to_bind)
        self._show_head(view, with_notes=drawn)
        self._show_guard(view)
        self.tries.refresh(wanted=rules_of(encounter).tables.odds)
        first = encounter.characters[ids[0]]
        self.diagram.setVisible(drawn)
        if captor_panel := self.captor_panel.show_if(not drawn):
            captor_panel.show_captor(encounter, first)
        else:
            self.diagram.set_figure(view.figure)
        self.column.show_view(view, ids)
        self.checklists.show_checklists([checklist for checklist in view.checklists if checklist.foremost])
        if knowledge := self.knowledge.show_if(first.knows and not several):
            knowledge.show_character(first)
        self.captors.refresh()
        self.see_all.setVisible(several)

    def _show_head(self, view: CharacterView, *, with_notes: bool) -> None:
        ids, cast = self._selection.ids, self._document.encounter.characters
        if len(ids) > 1:
            self.name.show_text(f"{len(ids)} selected")
            self.facts.show_text(listed(cast[key].name for key in ids))
            self.secrets.show_text("")
            self.notes.show_text(f"The diagram shows {view.name}. What you do there is done to all.")
        else:
            self.name.show_text(shortened(view.name, 24), view.name if len(view.name) > 24 else "")
            self.facts.show_text(view.facts, view.facts_tip)
            self.secrets.show_text(view.secrets)
            self.notes.show_text(view.notes if with_notes else "")
        self.secrets.setVisible(bool(self.secrets.text()))

    def _show_guard(self, view: CharacterView) -> None:
        unguarded = "Held down" if view.held else "In sight only" if view.watched else "Unguarded"
        kept = "Held" if view.held else "Guarded"
        self.guarded.setText(
            escape_mnemonics(f"{kept} by {shortened(view.guard, 16)}" if view.guard else unguarded)
        )
        self.guarded.setChecked(bool(view.guard or view.held))
        self.guarded.set_mark("tick" if self.guarded.isChecked() else None)
        self.guarded.setVisible(view.is_captive)

    def _clear(self, state: str) -> None:
        self._document.do(self._selection.action_on_selected("clear", **naming(state)))

    def toggle_guard(self) -> None:
        """Guard the selected characters, or leave them if they are guarded or held."""
        view, acting = self.view, self._selection.acting
        if not (view and self._selection.ids):
            return
        attended = bool(view.guard or view.held)
        self.guarded.setChecked(attended)  # undo the click; the next refresh shows the outcome
        action = self._selection.action_on_selected("leave" if attended else "guard")
        self._runner.run(
            amended(action, by=acting) if acting and not attended else action, below(self.guarded)
        )

    def focus_diagram(self) -> None:
        """Give the keys to the diagram, which for an unbound captor must first be shown."""
        if self.diagram.isHidden():
            self._to_bind = self._selection.ids
            self._refresh()
        self.diagram.setFocus(Qt.FocusReason.TabFocusReason)
