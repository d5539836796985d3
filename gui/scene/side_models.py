"""The rows of the two lists beside the board. Each is keyed by a character's id."""

from core.views.scene import (
    ConfiscatedGear,
    Duty,
    DutyView,
    confiscated_from,
    duties,
    duty_view,
    with_gear_taken,
)
from gui.kit.keyed_model import KeyedModel
from gui.session.document import Document

# For those who have gone, though their removal is yet to be signalled.
_NO_DUTY = DutyView(name="", on_duty=False, over="", how="")
_NOTHING_TAKEN = ConfiscatedGear(name="", things="", kept="")


class DutyModel(KeyedModel[str, DutyView]):
    """A row for each character on watch now, and then for the other captors and bystanders."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._duties: dict[str, Duty] = {}

    def refresh(self) -> None:
        self._duties = duties(self._document.encounter)
        self.show_keys(list(self._duties))

    def describe(self, key: str) -> DutyView:
        encounter = self._document.encounter
        who = encounter.find(key)
        return duty_view(encounter, who, self._duties[key]) if who and key in self._duties else _NO_DUTY

    def text(self, row: DutyView) -> str:
        title = f"{row.name}, on watch" if row.on_duty else row.name
        return "\n".join(filter(None, (title, row.over, row.how)))


class ConfiscatedModel(KeyedModel[str, ConfiscatedGear]):
    """A row for each character whose belongings were taken."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document

    def refresh(self) -> None:
        self.show_keys(with_gear_taken(self._document.encounter))

    def describe(self, key: str) -> ConfiscatedGear:
        who = self._document.encounter.find(key)
        return confiscated_from(who) if who else _NOTHING_TAKEN

    def text(self, row: ConfiscatedGear) -> str:
        return f"{row.name}\n{row.things}\n{row.kept}"
