"""Making a restraint or a door by copying one, and keeping the encounter's copy and the pack's in step."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from core.model.errors import BadInput, GaolerError
from core.model.names import folded
from core.model.restraints import Gear
from core.model.words import as_id, new_id
from core.play.edits import DropGear, SetGear
from core.rules.equipment.gear import catalog, faults, homebrew_in_use, is_door
from core.rules.ruleset import rules_of
from core.storage import folders
from core.storage.packs import delete_gear, load_packs, save_gear
from gui.homebrew.gear_form import GearForm
from gui.kit.dialogs import Dialog, read_only_text
from gui.kit.painting import SMALL
from gui.kit.tab_order import move_focus
from gui.kit.text import ElidedLabel, StyleClass, button, heading, label, scaled, set_style_class, shortened
from gui.session.document import Document

_ID = Qt.ItemDataRole.UserRole
_COPYING = "A copy of the ruleset's {}, with the same procedures. Give it a name of its own and save it."
_DIFFERS = (
    "This encounter's own copy, shown here, differs from the one in your pack. Saving replaces the pack's."
)
_ONLY_HERE = "This came with the encounter and is in none of your packs. Saving adds it to one."
_ONLY_PACKED = "This is in your pack, but not yet in this encounter."
_KEPT_HERE = "It is in use here, so this encounter keeps a copy."
_KEPT_ELSEWHERE = "Saved encounters that use it keep a copy."
_IN_USE = "{} is in use here. First take it off everyone, and out of cells and events."


class HomebrewDialog(Dialog):
    """Lists gear and edits the chosen one. Each keeps its own form, so switching loses no typing."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__("Homebrew restraints and doors", parent)
        self._document, self._rules = document, rules_of(document.encounter)
        self._packed: dict[str, Gear] = {}
        self._forms: dict[str, GearForm] = {}
        self._stack = QStackedWidget()
        self.listing = QListWidget()
        self.listing.setAccessibleName("Restraints and doors")
        self.listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.listing.setSpacing(2)
        self.problems = read_only_text("Problems in your packs")
        self.notice, self.message = label(wrap=True), label(wrap=True)
        self.use_packed = button("Use the pack's", self._use_packed)
        self.save_copy = button("Save as new", lambda: self._save(as_new=True))
        self.save = button("Save", lambda: self._save(as_new=self._chosen not in self._own))
        self.delete = button("Delete…", self._ask_to_delete)
        self._lay_out()
        self.save.setDefault(True)
        self.listing.currentItemChanged.connect(self._show_chosen)
        self._list()
        self.listing.setFocus()

    def _lay_out(self) -> None:
        self.listing.setFixedWidth(self.fontMetrics().averageCharWidth() * 27)
        self.problems.setFixedHeight(self.fontMetrics().lineSpacing() * 3 + 22)
        self._banner = QFrame()
        set_style_class(self._banner, "notice")
        banner = QHBoxLayout(self._banner)
        banner.addWidget(self.notice, 1)
        banner.addWidget(self.use_packed)
        editing = QVBoxLayout()
        editing.addWidget(self._banner)
        editing.addWidget(self._stack, 1)
        middle = QHBoxLayout()
        middle.setSpacing(12)
        middle.addWidget(self.listing)
        middle.addLayout(editing, 1)
        foot = QHBoxLayout()
        foot.addWidget(self.delete)
        foot.addWidget(self.message, 1)
        for each in (self.save_copy, self.save, button("Close", self.reject)):
            foot.addWidget(each)
        self._problems_heading = heading(self.problems.accessibleName())
        layout = QVBoxLayout(self)
        layout.addLayout(middle, 1)
        layout.addWidget(self._problems_heading)
        layout.addWidget(self.problems)
        layout.addWidget(ElidedLabel(f"Your packs are in {folders.gear_packs()}", "small"))
        layout.addLayout(foot)
        self.resize(1180, 660)

    @property
    def form(self) -> GearForm:
        return self._forms[self._chosen]

    @property
    def _chosen(self) -> str:
        return str(self.listing.currentItem().data(_ID))

    @property
    def _own(self) -> dict[str, Gear]:
        return {**self._packed, **self._document.encounter.gear}

    def _list(self, chosen: str = "") -> None:
        packs = load_packs()
        self._packed = dict(packs.gear.get(self._rules.id, {}))
        self.problems.setPlainText("\n".join(map(str, packs.problems)))
        for widget in (self._problems_heading, self.problems):
            widget.setHidden(not packs.problems)
        items = {}
        with QSignalBlocker(self.listing):
            self.listing.clear()
            shipped = [gear for gear in self._rules.gear.values() if gear.id not in self._own]
            for title, pieces in (
                ("YOURS", list(self._own.values())),
                (f"COPY FROM {self._rules.name.upper()}", [gear for gear in shipped if not is_door(gear)]),
                ("COPY A DOOR", [gear for gear in shipped if is_door(gear)]),
            ):
                if pieces:
                    group = QListWidgetItem(title, self.listing)
                    group.setFlags(Qt.ItemFlag.NoItemFlags)
                    group.setFont(scaled(self.font(), SMALL, bold=True))
                for gear in pieces:
                    differs = self._packed.get(gear.id, gear) != gear
                    name = shortened(gear.name)
                    items[gear.id] = QListWidgetItem(f"{name} (differs)" if differs else name, self.listing)
                    items[gear.id].setData(_ID, gear.id)
            self.listing.setCurrentItem(items.get(chosen) or next(iter(items.values())))
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen, here = self._chosen, self._document.encounter.gear.get(self._chosen)
        shipped, packed = None if chosen in self._own else self._rules.gear[chosen], self._packed.get(chosen)
        if chosen not in self._forms:
            original = (
                replace(shipped, name=f"Custom {shipped.name.lower()}") if shipped else self._own[chosen]
            )
            self._forms[chosen] = GearForm(self._document.encounter, original)
            self._forms[chosen].edited.connect(self.message.clear)
            self._stack.addWidget(self.form)
        self._stack.setCurrentWidget(self.form)
        if shipped:
            notice = _COPYING.format(shipped.name.lower())
        elif here == packed:
            notice = ""
        elif here and packed:
            notice = _DIFFERS
        else:
            notice = _ONLY_HERE if here else _ONLY_PACKED
        self.notice.setText(notice)
        self._banner.setHidden(not notice)
        self.use_packed.setHidden(packed in (None, here))
        self.save_copy.setHidden(bool(shipped))
        self.delete.setHidden(bool(shipped))
        self.message.clear()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward)

    def _edited_gear(self, *, as_new: bool) -> Gear:
        """The gear as edited, checked and ready to save. Raises `BadInput`."""
        gear, known = self.form.gear(), {**self._packed, **catalog(self._document.encounter)}
        if not gear.name:
            raise BadInput(f"A {'door' if is_door(gear) else 'restraint'} needs a name.")
        if as_new:
            gear = replace(gear, id=new_id(as_id(gear.name), known))
        renamed = as_new or gear.name != self.form.original.name
        taken = {folded(other.name) for other in known.values() if other.id != gear.id}
        if renamed and folded(gear.name) in taken:
            raise BadInput(f"There is already gear called {gear.name}. Give this one another name.")
        if wrong := faults(self._rules, gear):
            raise BadInput(" ".join(wrong))
        return gear

    def _save(self, *, as_new: bool) -> None:
        try:
            gear = self._edited_gear(as_new=as_new)
            # A GM's own game has no pack, since it can change from one encounter to the next.
            where = (
                "this encounter" if self._document.encounter.game else save_gear(self._rules.id, gear).name
            )
        except GaolerError as error:
            self._say(str(error), "danger")
        else:
            self._put_in_encounter(gear, f"Saved in {where} and ready to use. In commands it is {gear.id}.")

    def _use_packed(self) -> None:
        self._put_in_encounter(self._packed[self._chosen], "This encounter now uses the pack's version.")

    def _put_in_encounter(self, gear: Gear, news: str) -> None:
        if self._document.encounter.gear.get(gear.id) == gear or self._document.do(SetGear(gear=gear)):
            self._finish(gear.id, news)

    def _finish(self, chosen: str, news: str) -> None:
        """Drop the form whose work is done, and list the gear afresh."""
        done = self._forms.pop(self._chosen)
        self._stack.removeWidget(done)
        done.deleteLater()
        self._list(chosen)
        self.listing.setFocus()
        self._say(news)

    def _ask_to_delete(self) -> None:
        name = shortened(self._own[self._chosen].name)
        in_use = self._chosen in homebrew_in_use(self._document.encounter)
        if self._chosen in self._packed:
            keeps = _KEPT_HERE if in_use else _KEPT_ELSEWHERE
            self._ask(f"Delete {name} from your pack for good? {keeps}", "Delete", self._delete)
        elif in_use:
            self._say(_IN_USE.format(name), "danger")
        else:
            self._ask(f"Delete {name} from this encounter?", "Delete", self._delete)

    def _delete(self) -> None:
        gear, encounter = self._own[self._chosen], self._document.encounter
        try:
            delete_gear(self._rules.id, gear.id)
        except GaolerError as error:
            self._say(str(error), "danger")
            return
        if gear.id in homebrew_in_use(encounter):
            self._finish(gear.id, f"{gear.name} is out of your pack, and stays in this encounter.")
        elif gear.id not in encounter.gear or self._document.do(DropGear(gear=gear)):
            self._finish("", f"{gear.name} is deleted.")

    def _say(self, text: str, style: StyleClass = "") -> None:
        set_style_class(self.message, style)
        self.message.setText(shortened(text, 300))

    def reject(self) -> None:
        if any(form.touched for form in self._forms.values()):
            self._ask("Some changes are not saved.", "Discard", lambda: self.done(Dialog.DialogCode.Rejected))
        else:
            super().reject()

    def _ask(self, text: str, answer: str, then: Callable[[], None]) -> None:
        """Ask before something is lost."""
        buttons = QMessageBox.StandardButton
        question = QMessageBox(self)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.setWindowTitle(self.windowTitle())
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setText(text)
        question.setStandardButtons(buttons.Discard | buttons.Cancel)
        question.setDefaultButton(buttons.Cancel)
        question.button(buttons.Discard).setText(answer)
        question.button(buttons.Discard).clicked.connect(then)
        question.open()
