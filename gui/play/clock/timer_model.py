"""All that is running, soonest first."""

from core.views.timer_rows import TimerRow, row_view, timer_rows
from core.views.timers import Due, TimerView
from gui.kit.keyed_model import KeyedModel
from gui.session.document import Document

TimerKey = tuple[str, str, int]
_GONE = TimerView(title="", detail="", left="", tone="")


class TimerModel(KeyedModel[TimerKey, TimerView]):
    """A row for each timer and coming event, soonest first."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._encounter = document.encounter
        self._rows: dict[TimerKey, TimerRow] = {}

    @property
    def next_in(self) -> int | None:
        """Seconds to the first timer."""
        firsts = (row[0] for row in self._rows.values())
        return next((each.at - self._encounter.clock for each in firsts if isinstance(each, Due)), None)

    def first_keys(self) -> dict[str, TimerKey]:
        """Return the first row of each character who has one."""
        return {each.key[0]: key for key, row in reversed(self._rows.items()) for each in row}

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        self._encounter = self._document.encounter
        rows = timer_rows(self._encounter, self._document.history.intentions)
        self._rows = {row[0].key: row for row in rows}
        self.show_keys(list(self._rows))

    def describe(self, key: TimerKey) -> TimerView:
        return row_view(self._encounter, self._rows[key]) if key in self._rows else _GONE

    def text(self, row: TimerView) -> str:
        return f"{row.title}, {row.left}\n{row.detail}"
