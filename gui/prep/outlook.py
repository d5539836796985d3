"""The forecast's part of the tab: the chance, the sentence, the plot and its key."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from core.forecast import wording
from core.forecast.advice import subjects
from core.forecast.forecaster import Forecast
from core.forecast.gaps import sentry_watches
from core.rules.checks import percent
from gui.kit.text import label, set_style_class
from gui.prep.controls import ForecastControls
from gui.prep.lines import Legend, lines_of
from gui.prep.plot import ForecastPlot
from gui.prep.scale import TimeScale


class OutlookPanel(QWidget):
    """Shows a forecast, or a notice of why there is none."""

    def __init__(self, controls: ForecastControls, scale: TimeScale) -> None:
        super().__init__()
        self.chance, self.sentence = label(style="name"), label(wrap=True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.plot, self.legend = ForecastPlot(scale), Legend()
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.notice, self._card = label(wrap=True), QFrame()
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        set_style_class(self._card, "card")
        self.notice.setMargin(10)
        QHBoxLayout(self._card).addWidget(self.notice)
        self._omitted = label(style="small", wrap=True)
        top = QHBoxLayout()
        top.setSpacing(12)
        top.addWidget(self.chance)
        top.addWidget(self.sentence, 1)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(0)
        grid.setVerticalSpacing(6)
        grid.addLayout(top, 0, 0, 1, 2)
        grid.addWidget(self.plot, 1, 0)
        grid.addWidget(self._card, 1, 0)
        grid.addWidget(controls, 1, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(self.legend, 2, 0, 1, 2)
        grid.addWidget(self._omitted, 3, 0, 1, 2)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(1, 1)
        self.show_notice("Working out the forecast…")

    def show_notice(self, text: str) -> None:
        """Show a notice in place of the forecast."""
        self.notice.setText(text)
        self._card.show()
        for widget in (self.chance, self.sentence, self.plot, self.legend, self._omitted):
            widget.hide()

    def show_forecast(self, scale: TimeScale, forecast: Forecast, chosen: Sequence[str]) -> None:
        """Show a forecast. The sentence and the shaded watches are those of the foremost chosen captive."""
        encounter, first = scale.encounter, forecast.first
        foremost = subjects(forecast, chosen)[0]
        outlook = next(outlook for outlook in forecast.outlooks if outlook.who == foremost)
        text = outlook.sentence
        if len(forecast.outlooks) > 1:
            end = wording.moment(encounter, encounter.clock + forecast.horizon)
            group = f"that at least one of the {len(forecast.outlooks)} in bonds is loose by {end}."
            text = f"{group if first else wording.TOO_MANY_OUTCOMES}\n{text}"
        self.chance.setText(percent(first.free) if first else "")
        self.chance.setVisible(first is not None)
        self.sentence.setText(text)
        lines, omitted = lines_of(encounter, forecast, chosen)
        sentries = sentry_watches(encounter, encounter.characters[foremost])
        self.plot.show_forecast(scale, lines, [*outlook.cover, *sentries], outlook.gap)
        self.plot.setAccessibleDescription(outlook.sentence)
        self.legend.show_lines(lines)
        self._card.hide()
        for widget in (self.sentence, self.plot, self.legend):
            widget.show()
        self._omitted.setText(f"{omitted} more have no line. Select one in the list to see theirs.")
        self._omitted.setVisible(omitted > 0)
