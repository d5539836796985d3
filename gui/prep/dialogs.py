"""The forms for one watch and for one event. Each says at every keystroke how it reads what is typed."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from core.commands.completion import usual_commands
from core.commands.grammar import check_wording, parse_command
from core.forecast.gaps import Gap, gaps
from core.model import times
from core.model.encounter import Encounter, Event, Watch
from core.model.errors import BadInput, GaolerError
from core.model.values import Value, Values
from core.rules import rota
from core.rules.contests import noticing_contest
from core.rules.fields import Field
from gui.kit.forms import Form
from gui.kit.menus import add_item, below, new_menu, pop_up
from gui.kit.text import button, label, set_style_class
from gui.prep.lanes import watch_lane

_MOMENT = "Like 22:00, day 2 03:00, or 2h from the start"
_EVERYONE = "With nothing chosen, every captive"
_SHIFT = 4 * times.HOUR
_OTHER = "other"
_PERIODS = {"once": "Once", "day": "Nightly or daily", "hour": "Hourly", _OTHER: "At another interval"}
_REPEATS = (
    Field(id="repeats", kind="choice", choices=_PERIODS, required=True),
    Field(id="every", help="Like 30 min or 2 days"),
)
_Buttons = QDialogButtonBox.StandardButton


class _RotaDialog(QDialog):
    decided = Signal(object, object)  # the old watch or event and the new one; either may be None

    def __init__(
        self,
        parent: QWidget,
        encounter: Encounter,
        old: Watch | Event | None,
        what: str,
        fields: Iterable[Field],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"{'Edit the' if old else 'New'} {what}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(self.fontMetrics().height() * 29)
        self.encounter, self._old = encounter, old
        self.form = Form(fields, encounter)
        self.verdict = label(wrap=True)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict.setMinimumHeight(self.fontMetrics().height() * 3)
        self.buttons = QDialogButtonBox(_Buttons.Ok | _Buttons.Cancel)
        if old:
            self.buttons.addButton(button("Remove", self._remove), QDialogButtonBox.ButtonRole.ResetRole)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)
        for widget in (self.form, self.verdict, self.buttons):
            self.column.addWidget(widget)
        self.form.edited.connect(self.check)
        self.buttons.accepted.connect(self._save)
        self.buttons.rejected.connect(self.reject)

    def read(self) -> Watch | Event:
        """The watch or event as typed. Raises `BadInput`."""
        raise NotImplementedError

    def remark(self) -> tuple[str, bool]:
        """A sentence on how the form was read, and whether it is a warning."""
        raise NotImplementedError

    def fill(self, values: Mapping[str, Value], every: int) -> None:
        period = rota.period_words(every) if every else "once"
        repeats = {"repeats": period} if period in _PERIODS else {"repeats": _OTHER, "every": period}
        self.form.set_values({**values, **repeats})
        self.check()

    def typed(self, key: str) -> str:
        return str(self.form.editors[key].value())

    def period(self) -> str:
        repeats = self.typed("repeats")
        if repeats == _OTHER and not self.typed("every"):
            raise BadInput("Say how often it comes round, like 30 min or 2 days.")
        return {"once": "", _OTHER: self.typed("every")}.get(repeats, repeats)

    def check(self) -> None:
        self.form.show_field("every", self.typed("repeats") == _OTHER)
        try:
            (text, warns), valid = self.remark(), True
        except GaolerError as error:
            text, warns, valid = str(error), True, False
        self.verdict.setText(text)
        set_style_class(self.verdict, "danger" if warns else "muted")
        self.buttons.button(_Buttons.Ok).setEnabled(valid)

    def _save(self) -> None:
        self.decided.emit(self._old, self.read())
        self.accept()

    def _remove(self) -> None:
        self.decided.emit(self._old, None)
        self.accept()


def _passed(encounter: Encounter, moment: int) -> str:
    then, now = (times.moment_text(clock, encounter.starts) for clock in (moment, encounter.clock))
    return f"That time, {then}, has passed: it is now {now}. Name the day for a later one."


class WatchDialog(_RotaDialog):
    """The form for a new or an existing watch."""

    def __init__(self, parent: QWidget, encounter: Encounter, old: Watch | None) -> None:
        self._contest = noticing_contest(encounter) is not None
        sight = "may notice each attempt" if self._contest else "only notices an open escape"
        reaches = {"arm": "Within arm's reach, as a guard", "sight": f"In sight: {sight}"}
        cells = {cell.id: cell.name for cell in encounter.cells.values()}
        fields = (
            Field(id="who", kind="character", required=True),
            Field(id="from", help=_MOMENT),
            Field(id="to", help="Like 02:00. Left empty, it never ends"),
            Field(id="for", label="Or for", help="Like 5 min or 4h"),
            *_REPEATS,
            Field(id="reach", label="Stands", kind="choice", choices=reaches, required=True),
            Field(
                id="bonus",
                label="Bonus to notice",
                kind="integer",
                least=-99,
                most=99,
                help="Like -5 for a dozing or distant sentry",
            ),
            Field(id="cells", label="Only over cells", kind="choices", choices=cells, help=_EVERYONE),
            Field(id="over", label="And over" if cells else "Only over", kind="characters", help=_EVERYONE),
        )
        super().__init__(parent, encounter, old, "watch", fields)
        for typed, other in (("to", "for"), ("for", "to")):  # typing in one empties the other
            self.form.editors[typed].edited.connect(partial(self._drop, other))
        watch = old or _next_watch(encounter)
        words = rota.shift_words(encounter, watch)
        wards = {"over": watch.over, "cells": watch.cells}
        self.form.show_field("cells", bool(cells))
        self.fill(
            {**words, **wards, "who": watch.who, "reach": watch.reach, "bonus": watch.bonus or ""},
            watch.every,
        )

    def check(self) -> None:
        self.form.show_field("bonus", self._contest and self.typed("reach") == "sight")
        super().check()

    def _drop(self, key: str) -> None:
        self.form.editors[key].set_value("")
        self.check()

    def read(self) -> Watch:
        start, length, every = rota.parse_shift(
            self.encounter, self.typed("from"), self.typed("to"), self.typed("for"), self.period()
        )
        given = Values(self.form.values())
        who, over, in_sight = given.text("who"), given.words("over"), given.text("reach") == "sight"
        if who in over:
            raise BadInput(f"{self.encounter.characters[who].name} cannot watch over themselves.")
        return Watch(
            who=who,
            start=start,
            length=length,
            every=every,
            over=over,
            cells=given.words("cells"),
            reach="sight" if in_sight else "arm",
            bonus=given.number("bonus") if in_sight else 0,
        )

    def remark(self) -> tuple[str, bool]:
        watch = self.read()
        if watch.length and rota.next_end(watch, self.encounter.clock) is None:
            return _passed(self.encounter, watch.start + watch.length), True
        return f"{watch_lane(self.encounter, watch).summary}.", False


def _next_watch(encounter: Encounter) -> Watch:
    """A watch to suggest: one like the last, in the first gap, for the captor with the fewest watches."""
    cast, watches, clock = encounter.characters.values(), encounter.watches, encounter.clock
    who = min(cast, key=lambda who: (who.role != "captor", sum(watch.who == who.id for watch in watches)))
    last = watches[-1] if watches else Watch(who=who.id, start=clock)
    as_near = [watch for watch in watches if watch.reach in ("arm", last.reach)]
    gap = next(gaps(as_near, clock, clock + times.DAY), Gap(start=clock, end=None))
    shift = max(last.length or _SHIFT, times.HOUR) if last.every in (0, times.DAY) else _SHIFT
    length = shift if gap.end is None else min(gap.end - gap.start, shift)
    every = times.DAY if any(watch.every == times.DAY for watch in watches) else 0
    return Watch(who=who.id, start=gap.start, length=min(length, times.DAY), every=every, reach=last.reach)


class EventDialog(_RotaDialog):
    """The form for a new or an existing event."""

    def __init__(self, parent: QWidget, encounter: Encounter, old: Event | None) -> None:
        fields = (
            Field(id="when", help=_MOMENT),
            *_REPEATS,
            Field(id="note", help="Like: Riders at the ford"),
        )
        super().__init__(parent, encounter, old, "event", fields)
        event = old or Event(
            when=encounter.clock + times.HOUR - (encounter.starts + encounter.clock) % times.HOUR
        )
        self.commands = QPlainTextEdit("\n".join(event.do))
        self.commands.setPlaceholderText("Like: release Vex at=feet")
        self.commands.setAccessibleName("Commands")
        self.commands.setTabChangesFocus(True)
        self.commands.setFixedHeight(self.fontMetrics().height() * 6)
        self.commands.textChanged.connect(self.check)
        self.usual = button("Insert a usual one ▾", self._offer_usual, "link")
        row = QHBoxLayout()
        row.addWidget(label("Commands to run then, one a line"), 1)
        row.addWidget(self.usual)
        self.column.insertLayout(1, row)
        self.column.insertWidget(2, self.commands)
        self.setTabOrder(self.form.editors["note"].widget, self.commands)
        self.fill({"when": rota.moment_words(encounter, event.when), "note": event.note}, event.every)
        self.form.editors["when"].widget.setFocus(Qt.FocusReason.TabFocusReason)

    def _offer_usual(self) -> None:
        menu = new_menu(self)
        for title, command in usual_commands(self.encounter):
            add_item(menu, title, self.commands.appendPlainText, command, aside=command)
        pop_up(menu, below(self.usual))

    def read(self) -> Event:
        if not self.typed("when"):
            raise BadInput(f"Say when. {_MOMENT}.")
        when = rota.parse_moment(self.encounter, self.typed("when"))
        commands = tuple(filter(None, map(str.strip, self.commands.toPlainText().splitlines())))
        for command in commands:
            try:
                check_wording(self.encounter, command)
            except GaolerError as error:
                raise BadInput(f"{command[:60]}: {error}") from None
        every = rota.parse_period(self.encounter, self.period())
        return Event(when=when, every=every, note=self.typed("note"), do=commands)

    def remark(self) -> tuple[str, bool]:
        event, encounter = self.read(), self.encounter
        firing = rota.coming_firing(encounter, event)
        if firing is None:
            return _passed(encounter, event.when), True
        for command in event.do:
            try:
                parse_command(encounter, command)
            except GaolerError as error:  # the cast may yet change, so it can be saved
                return f"As things stand, “{command[:60]}” would be skipped. {error}", True
        return f"The clock next stops for it on {times.moment_text(firing, encounter.starts)}.", False
