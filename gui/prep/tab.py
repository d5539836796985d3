"""The Prep tab: layout, and keeping its parts up with the encounter while it is in view."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from core.forecast.advice import Advice, Suggestion, advise
from core.forecast.engine.sweep import captives_of
from core.forecast.explanation.assumptions import assumptions
from core.forecast.explanation.records import Explanation, WaysOut
from core.forecast.explanation.summary import explain
from core.forecast.explanation.ways_out import ways_out
from core.forecast.explanation.words import Words
from core.forecast.forecaster import Forecaster, no_odds
from core.forecast.outlook import Curve, Forecast
from core.model.action import Action
from core.model.encounter import ALWAYS, Encounter
from core.model.errors import BadInput
from core.model.progress import Progress
from core.rules import rota
from core.rules.look_ahead import horizon_of, seconds_ahead
from core.rules.ruleset import rules_of
from gui.kit.containers import ScrollPane, flush_column
from gui.kit.fold import Fold
from gui.kit.text import label, set_style_class, set_text
from gui.play.actions.runner import ActionRunner
from gui.prep.advice import AdvicePanel
from gui.prep.headline import Headline
from gui.prep.progress import ProgressStrip
from gui.prep.rota import RotaPanel
from gui.prep.rows import RowsPanel
from gui.prep.scale import TimeScale
from gui.prep.setup import SetupBar
from gui.prep.stakes import StakesPanel
from gui.prep.worker import Worker
from gui.session.document import Document
from gui.session.selection import Selection


def _forecasts(forecaster: Forecaster, scale: TimeScale, progress: Progress) -> Iterator[object]:
    """Yield ever better forecasts, each explained, and then the advice. It runs on the worker's thread."""
    encounter = scale.encounter
    for forecast in forecaster.refining(encounter, scale.horizon, progress):
        yield forecast, explain(encounter, forecast, forecaster.further(encounter, forecast, progress))
    yield advise(forecaster, encounter, forecast, progress)


def _ways_out(encounter: Encounter, captive: str, progress: Progress) -> Iterator[WaysOut]:
    yield ways_out(encounter, captive, progress)


def _is_anyone_held(encounter: Encounter) -> bool:
    captives = (encounter.characters[key] for key in captives_of(encounter))
    return any(
        not encounter.is_loose(who)
        or who.guard
        or who.held_by
        or any(rota.covers(watch, who) for watch in encounter.watches)
        for who in captives
    )


class PrepTab(QWidget):
    """Shows the forecast, the rota and the advice, and works them out again after each change."""

    def __init__(self, document: Document, selection: Selection, runner: ActionRunner) -> None:
        super().__init__()
        self._document, self._selection, self._forecaster = document, selection, Forecaster()
        self._scale = TimeScale(document.encounter, horizon_of(document.encounter))
        self._is_current = False  # whether the scale's forecast is on show, or on its way
        self._forecast: Forecast | None = None
        self._wants_ways = False
        self._ways_asked: tuple[Encounter, str] | None = None
        # The ways out have their own thread, so that opening a row never waits for the advice.
        self.worker, self.way_finder = Worker(self), Worker(self)
        self.headline, self.rows = Headline(), RowsPanel()
        self.stakes = StakesPanel(runner, self.headline)
        self.rota, self.advice = RotaPanel(document, self._scale), AdvicePanel()
        self.assumptions = label(style="small", wrap=True)
        self.assumptions.setIndent(6)
        self._granted = Fold("Taken for granted", self.assumptions)
        self.setup, self.strip = SetupBar(document, selection, runner), ProgressStrip()
        self.scroller = ScrollPane(self._page())
        column = flush_column(self, spacing=0)
        column.addWidget(self.scroller)
        column.addWidget(self._foot())
        self._connect()
        self._show_findings(False)

    def _page(self) -> QWidget:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(16, 10, 16, 10)
        column.setSpacing(2)
        for panel in (self.headline, self.stakes, self.rows, self.rota, self.advice):
            panel.setContentsMargins(0, 0, 0, 10)
            column.addWidget(panel)
        column.addWidget(self._granted)
        column.addStretch(1)
        return page

    def _foot(self) -> QFrame:
        foot = QFrame()
        set_style_class(foot, "foot")
        column = QVBoxLayout(foot)
        column.setContentsMargins(16, 4, 10, 4)
        column.setSpacing(0)
        column.addWidget(self.strip)  # above, so that nothing moves as it comes and goes
        column.addWidget(self.setup)
        self.strip.hide()
        return foot

    def _connect(self) -> None:
        self._document.opened.connect(self._start_afresh)
        self._selection.updated.connect(self._refresh)
        self.headline.horizon.chosen.connect(self._look_ahead)
        self.rows.clicked.connect(self._open_row)
        self.rows.desperation_asked.connect(self._make_desperate)
        self.advice.taken.connect(self._take)
        self.strip.cancel.clicked.connect(self._cancel)
        self.strip.resume.clicked.connect(self._refresh)
        self.worker.progressed.connect(self._show_progress)
        self.worker.finished.connect(self.strip.hide)
        for worker in (self.worker, self.way_finder):
            worker.found.connect(self._show)
            worker.failed.connect(self._show_failure)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.worker.busy:
            self.worker.cancel()
            self._is_current = False

    # Keeping up with the encounter.

    def _start_afresh(self) -> None:
        self._wants_ways = False
        self.scroller.verticalScrollBar().setValue(0)
        self._is_current = False
        self._show_notice("Working out the forecast…")  # the last one's rows name people who are not here
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        encounter = self._document.encounter
        self.setup.refresh()
        if not (self._is_current and encounter is self._scale.encounter):
            self._work_out(encounter)
        self.stakes.show_encounter(encounter, self._selection.ids)
        self._find_ways_out()

    def _work_out(self, encounter: Encounter) -> None:
        self._scale = TimeScale(encounter, horizon_of(encounter))
        self._is_current, self._forecast = True, None
        self.headline.horizon.show_encounter(encounter)
        self.headline.complain("")
        self.rota.show_scale(self._scale)
        self.advice.set_current(False)
        self.strip.hide()
        self.worker.cancel()
        if not rules_of(encounter).tables.odds:
            self._show_notice("There is no forecast", no_odds(encounter))
        elif not _is_anyone_held(encounter):
            self._show_notice("Nobody is held yet", "Say below how they are already bound, or shut them in.")
        else:
            set_text(self.assumptions, "\n".join(assumptions(encounter)))
            self.worker.start(partial(_forecasts, self._forecaster, self._scale))

    def _find_ways_out(self) -> None:
        """Have the ways out follow the selection, while a row is open."""
        encounter = self._document.encounter
        captives = captives_of(encounter) if self._wants_ways and rules_of(encounter).tables.odds else ()
        asked = next(((encounter, key) for key in self._selection.ids if key in captives), None)
        if asked is None:
            self.way_finder.cancel()
            self.rows.show_ways_out(Words(encounter), None)
        elif asked != self._ways_asked:
            self.way_finder.start(partial(_ways_out, *asked))
        self._ways_asked = asked

    # Showing what is found.

    def _show(self, found: object) -> None:
        encounter = self._scale.encounter
        match found:
            case (Forecast() as forecast, Explanation() as explanation):
                self._forecast = forecast
                self.headline.show_explanation(Words(encounter), explanation)
                self.rows.show_explanation(Words(encounter), explanation)
                self.rota.show_curve(forecast.first)
                self._show_findings(True)
            case WaysOut():
                self.rows.show_ways_out(Words(encounter), found)
            case Advice():
                self.advice.show_advice(found, rules_of(encounter).tables.currency)
                self.advice.set_current(True)

    def _show_notice(self, text: str, more: str = "") -> None:
        self.headline.show_figure("", text, more)
        self.rota.show_curve(Curve(()))
        self.advice.show_advice(None)
        self._show_findings(False)

    def _show_failure(self, reason: str) -> None:
        if self._forecast and self._forecast.final:  # the advice or the ways out failed, but not the figures
            self.headline.complain(reason)
            self.advice.hide()
        else:
            self._show_notice("There is no forecast", reason)

    def _show_findings(self, shown: bool) -> None:
        for widget in (self.rows, self.advice, self._granted):
            widget.setVisible(shown)

    def _show_progress(self, done: float) -> None:
        if self.strip.isHidden():  # old advice stays only until now, which avoids a flicker
            self.advice.show_advice(None)
        if self._forecast is None:
            doing = "Working out the forecast…"
        else:
            doing = "Trying out changes…" if self._forecast.final else "Refining the chances…"
        self.strip.show_progress(doing, done)

    # What the GM does.

    def _look_ahead(self, text: str) -> None:
        encounter = self._document.encounter
        self.headline.complain("")
        try:
            if text:
                seconds_ahead(encounter, text)
        except BadInput as error:
            self.headline.complain(str(error))
        else:
            self._document.do(Action(verb="scene", args={"look-ahead": text}), label="Look ahead")
            self.headline.horizon.show_encounter(self._document.encounter)

    def _open_row(self, captives: tuple[str, ...]) -> None:
        """Open a row and select those in it, or fold it if it is open."""
        self._wants_ways = not (self._ways_asked and self._ways_asked[1] in captives)
        if self._wants_ways:
            self._selection.select(key for key in captives if key in self._document.encounter.characters)
        self._find_ways_out()

    def _make_desperate(self, captives: tuple[str, ...]) -> None:
        self._document.do(
            Action(verb="set", targets=captives, args={"tries": ALWAYS}), label="Make desperate"
        )

    def _take(self, suggestion: Suggestion) -> None:
        self._document.do(*suggestion.changes, label=suggestion.title)

    def _cancel(self) -> None:
        self.worker.cancel()
        self._is_current = False
        self.strip.show_progress("Stopped.", None)
        if self._forecast:
            self.advice.hide()
        else:  # what is on show is of the encounter as it was
            self._show_notice("The forecast was stopped", "Look less far ahead, or go on.")
