"""Turns what the document reports into messages in the one banner."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject

from core.model import times
from core.model.action import Action
from core.model.encounter import Encounter
from core.play.alarms import open_questions
from core.play.attempts import awaits_dice
from core.play.engine import Result
from core.rules.pace import next_dawn
from core.views.log.lines import digest, recap
from core.views.nights import night_line
from core.views.offers.offer import offer_of
from core.views.skipping import GO_ON, skip_label, waits_to_skip
from gui.kit.notice import Notice, Reply
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection

_MOST_REASONS = 5


class BannerController(QObject):
    """Says in the banner what a change skipped, why a wait stopped and what happened during it."""

    def __init__(
        self, banner: Notice, document: Document, selection: Selection, runner: ActionRunner
    ) -> None:
        super().__init__(banner)
        self._banner = banner
        self._document = document
        self._selection = selection
        self._runner = runner
        document.changed.connect(banner.hide)
        document.applied.connect(self._applied)
        document.storage.reloaded.connect(self._reloaded)

    def show_recap(self, title: str) -> None:
        """Sum up where the encounter stands, with a button to go on if play was interrupted."""
        self._tell(title, [recap(self._document.encounter, self._document.history.intentions)])

    def _tell(self, title: str, lines: Iterable[str]) -> None:
        """Show a message with the ways to go on, which give way to an open alarm or run."""
        encounter = self._document.encounter
        replies = self._replies_to_continue(encounter)
        self._banner.show_message(title, lines, replies, suggests=not open_questions(encounter))

    def _reloaded(self) -> None:
        self._banner.show_message("The file changed, and was reloaded.", ["Undo brings back what you had."])

    def _applied(self, result: Result) -> None:
        encounter = result.encounter
        if result.skipped:
            reasons = list(dict.fromkeys(result.skipped))
            if len(reasons) > _MOST_REASONS:
                reasons[_MOST_REASONS - 1 :] = [f"And {len(reasons) - _MOST_REASONS + 1:,} more."]
            title = f"Skipped {len(result.skipped):,}"
            self._tell(title, reasons)
        elif result.dawned and not self._rolls_due(encounter):
            due_now = digest(result) if result.stopped and not encounter.prompts else ()
            title = f"Dawn. {night_line(encounter)}"
            self._banner.show_message(title, [line for line in due_now if line not in title])
        elif result.stopped:
            title = f"Stopped at {times.time_of_day(encounter.clock, encounter.starts)}"
            self._tell(title, result.discovered if result.overnight and encounter.prompts else digest(result))
        elif result.discovered:
            self._tell("Found out", result.discovered)
        elif result.waited and result.news:
            self._banner.show_message(f"In the last {times.duration_text(result.passed, 2)}", digest(result))
        elif self._replies_to_continue(encounter):
            self._tell("The wait was cut short", ())
        if result.waited:
            self._ask_for_due_roll()

    def _replies_to_continue(self, encounter: Encounter) -> list[Reply]:
        if self._rolls_due(encounter):
            return [("Enter the roll", self._ask_for_due_roll)]
        if encounter.wait_until is None:
            return []
        if encounter.wait_until == next_dawn(encounter, encounter.clock + 1):
            return [("Go on until dawn", self._resume_wait)]
        rest = times.duration_text(encounter.wait_until - encounter.clock, 2)
        go_on, skip = (f"Go on for {rest}", self._resume_wait), skip_label(encounter)
        return [go_on, (skip, self._skip)] if skip else [go_on]

    def _resume_wait(self) -> None:
        self._document.do(GO_ON)

    def _skip(self) -> None:
        document, label = self._document, skip_label(self._document.encounter)
        waits = document.run_operation("Passing time", partial(waits_to_skip, document.encounter))
        if waits and document.do(*waits, label=label) and document.encounter.wait_until is None:
            self.show_recap("The wait is over")

    @staticmethod
    def _rolls_due(encounter: Encounter) -> list[Action]:
        efforts = (awaits_dice(encounter, who) for who in encounter.characters.values() if who.timers)
        return [effort.action for effort in efforts if effort and effort.action]

    def _ask_for_due_roll(self) -> None:
        """Select the first character whose attempt awaits real dice, and ask for the roll."""
        if due := self._rolls_due(self._document.encounter):
            self._selection.select(due[0].targets)
            self._runner.ask_for_dice(offer_of(self._document.encounter, due[0]))
