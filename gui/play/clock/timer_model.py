"""All that is running, soonest first."""

from core.views.timer_rows import TimerRow, row_view, timer_rows
from core.views.timers import Due, TimerKey, TimerView
from gui.kit.keyed_model import KeyedModel
from gui.session.document import Document


class TimerModel(KeyedModel[TimerKey, TimerView]):
    """A row for each timer and coming event, soonest first."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._rows: list[TimerRow] = []
        self.next_in: int | None = None  # seconds to the first timer

    def first_rows(self) -> dict[str, TimerRow]:
        """Return the first row of each character who has one."""
        return {each.key[0]: row for row in reversed(self._rows) for each in row}

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        encounter = self._document.encounter
        self._rows = timer_rows(encounter, self._document.history.intentions)
        moments = (row[0].at for row in self._rows if isinstance(row[0], Due))
        self.next_in = next((at - encounter.clock for at in moments), None)
        by_key = {row[0].key: row for row in self._rows}
        self.show_keys(list(by_key), lambda key: row_view(encounter, by_key[key]))

    def text(self, row: TimerView) -> str:
        return f"{row.title}, {row.left}\n{row.detail}"
