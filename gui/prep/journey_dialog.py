"""The form for a journey or a stay, which makes the whole rota."""

from contextlib import suppress
from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.model import times
from core.model.encounter import Encounter, Reach, Watch
from core.model.errors import BadInput
from core.model.values import Values
from core.play.edits import SetRota
from core.rules.fields import Field
from core.rules.journeys import Journey, events_for, look_ahead_for, rota_for
from core.rules.pace import next_dawn
from gui.kit.forms import MultiChoiceEditor
from gui.prep.rota_dialog import ReadBackDialog

_REACHES: dict[str, Reach] = {"arm": "arm", "sight": "sight"}
_STANDS = {"arm": "Within reach of the captives", "sight": "In sight of the captives"}
_MOST_TURNS = 6  # lines of the preview


class JourneyDialog(ReadBackDialog):
    """The form that shares each night among those ticked, in that order. The captors start out ticked."""

    def __init__(self, parent: QWidget, encounter: Encounter) -> None:
        cast = encounter.characters.values()
        free = {who.id: who.name for who in cast if who.role != "captive" and not who.absent}
        fields = (
            Field(id="nights", kind="integer", least=1, most=365, default="1"),
            Field(
                id="watchers",
                label="Shared among",
                kind="characters" if free else "choices",  # with no choices, the first would offer everyone
                choices=free,
                help="Equal turns, in the order ticked",
            ),
            Field(id="by-night", kind="choice", choices=_STANDS, required=True),
            Field(id="by-day", kind="choice", choices={**_STANDS, "away": "Away"}, required=True),
        )
        super().__init__(parent, encounter, "Journey or stay", fields)
        self._has_watchers = bool(free)
        self._watchers = tuple(who.id for who in encounter.captors if not who.bound)
        self.form.set_values({"watchers": self._watchers, "by-night": "sight", "by-day": "arm"})
        self.form.editors["nights"].widget.setFocus(Qt.FocusReason.TabFocusReason)
        self.check()

    def check(self) -> None:
        editor = self.form.editors["watchers"]
        with suppress(BadInput):  # a name is half typed
            ticked = Values({"watchers": editor.value()}).words("watchers")
            is_typed = not isinstance(editor, MultiChoiceEditor)  # and so is in its own order
            earlier = () if is_typed else (key for key in self._watchers if key in ticked)
            self._watchers = tuple(dict.fromkeys((*earlier, *ticked)))
        super().check()

    def _journey(self) -> Journey:
        if not self._has_watchers:
            raise BadInput("Add a captor first, to keep watch.")
        given = Values(self.form.values())
        return Journey(
            watchers=self._watchers,
            nights=given.number("nights") or 1,
            by_night=_REACHES[given.text("by-night")],
            by_day=_REACHES.get(given.text("by-day")),
        )

    def change(self) -> SetRota:
        """Return the new rota. A watch over only some cells or captives stays on it."""
        encounter, journey = self.encounter, self._journey()
        kept = (watch for watch in encounter.watches if watch.over or watch.cells)
        return SetRota(
            watches=(*rota_for(encounter, journey), *kept),
            events=events_for(encounter, journey),
            look_ahead=look_ahead_for(encounter, journey),
            label="Share out the watches",
        )

    def remark(self) -> tuple[str, bool]:
        encounter, change = self.encounter, self.change()
        dawn, first = next_dawn(encounter, encounter.clock + 1), change.watches[: len(self._watchers)]
        turns = [self._turn(watch) for watch in takewhile(lambda watch: watch.start < dawn, first)]
        if len(turns) > _MOST_TURNS:
            turns[_MOST_TURNS - 2 : -1] = [f"{len(turns) - _MOST_TURNS + 1} more in turn"]
        replaces = any(not (watch.over or watch.cells) for watch in encounter.watches)
        ending = f"It lasts {change.look_ahead}{', in place of the present watches' if replaces else ''}."
        return "\n".join((*turns, ending)), False

    def _turn(self, watch: Watch) -> str:
        since = times.time_of_day(watch.start, self.encounter.starts, seconds=False)
        return f"{since}  {self.encounter.characters[watch.who].name}"
