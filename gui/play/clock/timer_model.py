"""All that is running, soonest first."""

from core.views.timers import Due, TimerView, agenda, timer_view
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
        self._due: dict[TimerKey, Due] = {}

    @property
    def next_in(self) -> int | None:
        """Seconds to the first timer."""
        return self._due[self.keys[0]].at - self._encounter.clock if self.keys else None

    def refresh(self) -> None:
        """Bring the rows up to date with the encounter."""
        self._encounter = self._document.encounter
        self._due = {due.key: due for due in agenda(self._encounter, self._document.history.intentions)}
        self.show_keys(list(self._due))

    def describe(self, key: TimerKey) -> TimerView:
        return timer_view(self._encounter, self._due[key]) if key in self._due else _GONE

    def text(self, row: TimerView) -> str:
        return f"{row.title}, {row.left}\n{row.detail}"
