"""The Prep tab: layout, and keeping its parts up with the encounter while it is in view."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QScrollArea, QVBoxLayout, QWidget

from core.forecast import wording
from core.forecast.advice import Advice, Suggestion, advise, subjects, with_fellows
from core.forecast.bill import Bill, bill_of
from core.forecast.forecaster import Forecaster, captives_of
from core.forecast.outlook import Forecast
from core.forecast.shifts import Shifts, compare_shifts
from core.model import times
from core.model.encounter import Encounter
from core.model.errors import BadInput
from core.model.progress import Progress, stage
from core.model.record import Record
from core.rules.ruleset import rules_of
from gui.kit.fold import Fold
from gui.kit.text import button, label, set_style_class
from gui.play.actions.runner import ActionRunner
from gui.prep.advice import AdvicePanel
from gui.prep.bill import BillPanel
from gui.prep.house_rules import HouseRules
from gui.prep.outlook import OutlookPanel
from gui.prep.rota import RotaPanel
from gui.prep.scale import TimeScale
from gui.prep.setup import SetupBar
from gui.prep.shifts import ShiftsPanel
from gui.prep.stakes import StakesPanel
from gui.prep.worker import Worker
from gui.session.document import Document
from gui.session.selection import Selection

_NOBODY_HELD = "Nobody is in bonds or shut in. Say what they already wear, and this shows whether they stay."


class _Request(Record, frozen=True):
    encounter: Encounter
    horizon: int
    captives: Sequence[str]  # those to forecast, who may be none
    chosen: Sequence[str]


def _compute(forecaster: Forecaster, request: _Request, progress: Progress) -> Iterator[object]:
    """Yield the bill, ever better forecasts, the watches and the advice. It runs on the worker's thread."""
    encounter = request.encounter
    yield bill_of(encounter)
    if request.captives:
        for forecast in forecaster.refining(encounter, request.horizon, request.captives, progress):
            yield forecast
        captives = subjects(encounter, forecast, request.chosen)
        group = with_fellows(encounter, forecast, captives)
        yield compare_shifts(forecaster, encounter, request.horizon, group, stage(progress, 0, 0.2))
        yield advise(forecaster, encounter, forecast, captives, stage(progress, 0.2, 1))


class ProgressStrip(QFrame):
    """The bar at the foot of the tab that shows long work, and stops or resumes it."""

    def __init__(self) -> None:
        super().__init__()
        set_style_class(self, "foot")
        self.doing, self.bar = label(style="muted"), QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedHeight(8)
        self.cancel, self.resume = button("Cancel"), button("Go on")
        row = QHBoxLayout(self)
        row.setContentsMargins(16, 6, 16, 6)
        row.setSpacing(12)
        for widget in (self.doing, self.bar, self.cancel, self.resume):
            row.addWidget(widget, 1 if widget is self.bar else 0)

    def show_progress(self, doing: str, done: float | None) -> None:
        """Show the share that is done. None means that the work is stopped."""
        self.doing.setText(doing)
        self.bar.setValue(round((done or 0) * self.bar.maximum()))
        self.cancel.setVisible(done is not None)
        self.resume.setVisible(done is None)
        self.show()


class PrepTab(QWidget):
    """Shows the set-up, forecast, rota, advice and bill, and works them out again after each change."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        super().__init__()
        self._document, self._selection, self._forecaster = document, selection, Forecaster()
        self._scale = TimeScale(document.encounter, 8 * times.HOUR)
        self._request: _Request | None = None  # the one being worked on, or the last
        self._forecast: Forecast | None = None  # the answer to it
        self.worker = Worker(self)
        self.rules = HouseRules(document)
        self.setup, self.stakes = SetupBar(document, selection, runner), StakesPanel(runner)
        self.outlook = OutlookPanel(self._scale)
        self.shifts = ShiftsPanel()
        self.rota = RotaPanel(document, self._scale)
        self.advice, self.bill, self.strip = AdvicePanel(), BillPanel(), ProgressStrip()
        self.assumptions = label(style="small", wrap=True)
        self.assumptions.setIndent(6)
        self._granted = Fold("Taken for granted", self.assumptions)
        self.scroller = QScrollArea()
        self._lay_out()
        document.opened.connect(self._scroll_to_top)
        selection.updated.connect(self._refresh)
        self.setup.horizon.chosen.connect(self._refresh)
        self.advice.taken.connect(self._take)
        self.strip.cancel.clicked.connect(self._cancel)
        self.strip.resume.clicked.connect(self._refresh)
        self.worker.found.connect(self._show)
        self.worker.failed.connect(self._show_notice)
        self.worker.progressed.connect(self._show_progress)
        self.worker.finished.connect(self.strip.hide)

    def _lay_out(self) -> None:
        page = QWidget()
        self._column = column = QVBoxLayout(page)
        column.setContentsMargins(16, 12, 16, 14)
        column.setSpacing(0)
        # Or the other parts are squeezed to make room for a new part, until the scroll area catches up.
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetMinimumSize)
        panels = (self.setup, self.stakes, self.outlook, self.rules, self.rota, self.shifts, self.advice)
        for panel in panels:
            panel.setContentsMargins(0, 0, 0, 12)
            column.addWidget(panel)
        for fold in (self.bill, self._granted):
            fold.setContentsMargins(0, 0, 0, 4)
            column.addWidget(fold)
        self.outlook.setContentsMargins(0, 0, 0, 4)  # the house rules belong with it
        column.addStretch(1)
        self.scroller.setWidgetResizable(True)
        self.scroller.setWidget(page)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(0)
        outer.addWidget(self.scroller)
        outer.addWidget(self.strip)
        self.strip.hide()

    def _scroll_to_top(self) -> None:
        self.scroller.verticalScrollBar().setValue(0)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.worker.busy:
            self.worker.cancel()
            self._request = None

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        encounter, problem = self._document.encounter, ""
        self.setup.refresh()
        contested = self.stakes.show_encounter(encounter, self._selection.ids)
        try:
            horizon = self.setup.horizon.seconds(encounter)
        except BadInput as error:
            horizon, problem = self._scale.horizon, str(error)
        self.outlook.setVisible(bool(problem) or not contested)
        has_odds = rules_of(encounter).tables.odds
        held = [key for key in captives_of(encounter) if not encounter.is_loose(encounter.characters[key])]
        notice = problem or (wording.no_odds(encounter) if not has_odds else "" if held else _NOBODY_HELD)
        request = _Request(encounter, horizon, () if notice else held, self._selection.ids)
        if request == self._request and not notice:
            return
        self._request, self._forecast, self._scale = request, None, TimeScale(encounter, horizon)
        self.rules.show_options(encounter)
        self.rules.setVisible(has_odds and bool(held))
        self.rota.show_scale(self._scale)
        self.advice.set_current(False)
        self.shifts.setEnabled(False)
        self.strip.hide()
        if notice:
            self._show_notice(notice)
        self.worker.start(partial(_compute, self._forecaster, request))

    def _show(self, answer: object) -> None:
        match answer:
            case Bill():
                self.bill.show_bill(answer)
            case Forecast():
                self._forecast = answer
                self.outlook.show_forecast(self._scale, answer, self._selection.ids)
                self.assumptions.setText("\n".join(answer.granted))
                self._show_findings(True)
            case Shifts():
                self.shifts.show_shifts(self._scale.encounter, answer)
            case Advice():
                self.advice.show_advice(self._scale.encounter, answer)
                self.advice.set_current(True)

    def _show_notice(self, text: str) -> None:
        self.outlook.show_notice(text)
        self.shifts.hide()
        self._show_findings(False)

    def _show_findings(self, shown: bool) -> None:
        for widget in (self.advice, self._granted):
            widget.setVisible(shown)
        self._column.setStretchFactor(self.outlook, 4 if shown else 0)  # only a plot can use spare height

    def _show_progress(self, done: float) -> None:
        if self.strip.isHidden():  # old advice stays only until now, which avoids a flicker
            self.advice.forget()
        if self._forecast is None:
            doing = "Working out the forecast…"
        else:
            doing = "Trying out changes…" if self._forecast.final else "Refining the figures…"
        self.strip.show_progress(doing, done)

    def _cancel(self) -> None:
        self.worker.cancel()
        self._request = None
        self.strip.show_progress("Stopped.", None)
        if self._forecast:
            self.advice.hide()
            self.shifts.setVisible(self.shifts.isVisible() and self.shifts.isEnabled())
        else:  # what is on show is of the encounter as it was
            self._show_notice("The forecast was stopped. Look less far ahead, or go on.")

    def _take(self, suggestion: Suggestion) -> None:
        self._document.do(*suggestion.changes, label=suggestion.title)
