"""The form for a watch, which can be split among several watchers."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from core.model.encounter import Encounter, Watch
from core.model.errors import BadInput
from core.model.values import Values
from core.rules import rota
from core.rules.contests import noticing_contest
from core.rules.fields import Field, Kind
from gui.kit.forms import MultiChoiceEditor
from gui.prep.rota_dialog import REPEATS, RotaDialog, moment_hint
from gui.prep.rota_marks import shift_text, watch_text
from gui.prep.watch_plans import next_watch, over_the_night, split

_EVERYONE = "With nothing chosen, every captive"
_TIMES = ("from", "to", "for")
_MOST_TURNS = 6  # lines of the preview


class WatchDialog(RotaDialog):
    """The form for a new or an existing watch. Those ticked to split it take their turns in that order."""

    def __init__(self, parent: QWidget, encounter: Encounter, old: Watch | None) -> None:
        self._contest = noticing_contest(encounter) is not None
        sight = "may notice each attempt" if self._contest else "only notices an open escape"
        reaches = {"arm": "Within arm's reach, as a guard", "sight": f"In sight: {sight}"}
        cells = {cell.id: cell.name for cell in encounter.cells.values()}
        cast = encounter.characters.values()
        wards = {who.id: who.name for who in cast if who.role != "captor" or (old and who.id in old.over)}
        fields = (
            Field(id="who", kind="character", required=True),
            _sharers_field(encounter),
            Field(id="from", help=moment_hint(encounter)),
            Field(id="to", help="Like 02:00. Left empty, it never ends"),
            Field(id="for", label="Or for", help="Like 5 min or 4h"),
            *REPEATS,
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
            Field(
                id="over",
                label="And over" if cells else "Only over",
                kind="characters",
                choices=wards,
                help=_EVERYONE,
            ),
        )
        super().__init__(parent, encounter, old, "watch", fields)
        watch = old or next_watch(encounter)
        self._suggested = None if old else watch  # until the GM types a time
        self._sharers: list[str] = []
        for key in _TIMES:
            self.form.editors[key].edited.connect(partial(self._time_typed, key))
        self.form.editors["split"].edited.connect(self._sharers_changed)
        words = rota.shift_words(encounter, watch)
        chosen = {"over": watch.over, "cells": watch.cells}
        self.form.show_field("cells", bool(cells))
        self.form.show_field("over", bool(wards))
        self.fill(
            {**words, **chosen, "who": watch.who, "reach": watch.reach, "bonus": watch.bonus or ""},
            watch.every,
        )

    def check(self) -> None:
        self.form.show_field("bonus", self._contest and self.typed("reach") == "sight")
        if isinstance(ticks := self.form.editors["split"], MultiChoiceEditor):
            for key, box in ticks.boxes.items():
                box.setHidden(key == self.typed("who"))
            self.form.show_field("split", any(key != self.typed("who") for key in ticks.boxes))
        if isinstance(ticks := self.form.editors["over"], MultiChoiceEditor):
            for key, box in ticks.boxes.items():  # one that is ticked stays, to be unticked
                box.setHidden(key in (self.typed("who"), *self._sharers) and not box.isChecked())
        super().check()

    def _time_typed(self, key: str) -> None:
        self._suggested = None
        if other := {"to": "for", "for": "to"}.get(key):  # it ends in just one way
            self.form.editors[other].set_value("")
        self.check()

    def _sharers_changed(self) -> None:
        """Keep the order of the ticks. For several, the whole night is a better guess than one shift."""
        with suppress(BadInput):  # a name is half typed
            ticked = Values({"split": self.form.editors["split"].value()}).words("split")
            clicked = isinstance(self.form.editors["split"], MultiChoiceEditor)
            earlier = [key for key in self._sharers if clicked and key in ticked]
            self._sharers = list(dict.fromkeys((*earlier, *ticked)))
        if self._suggested:
            watch = over_the_night(self.encounter, self._suggested) if self._sharers else self._suggested
            words = rota.shift_words(self.encounter, watch)
            for key in _TIMES:
                self.form.editors[key].set_value(words.get(key, ""))
        self.check()

    def read(self) -> tuple[Watch, ...]:
        start, length, every = rota.parse_shift(
            self.encounter, self.typed("from"), self.typed("to"), self.typed("for"), self.period()
        )
        given = Values(self.form.values())
        watchers = list(dict.fromkeys((given.text("who"), *self._sharers)))
        over, in_sight = given.words("over"), given.text("reach") == "sight"
        if both := [key for key in watchers if key in over]:
            raise BadInput(f"{self.encounter.characters[both[0]].name} cannot watch over themselves.")
        whole = Watch(
            who=watchers[0],
            start=start,
            length=length,
            every=every,
            over=over,
            cells=given.words("cells"),
            reach="sight" if in_sight else "arm",
            bonus=given.number("bonus") if in_sight else 0,
        )
        return split(whole, watchers)

    def remark(self) -> tuple[str, bool]:
        watches = self.read()
        last = watches[-1]
        if last.length and rota.next_end(last, self.encounter.clock) is None:
            return self.passed(last.start + last.length), True
        if len(watches) == 1:
            return f"{watch_text(self.encounter, last)}.", False
        turns = [shift_text(self.encounter, watch) for watch in watches]
        if len(turns) > _MOST_TURNS:
            turns[_MOST_TURNS - 2 : -1] = [f"{len(turns) - _MOST_TURNS + 1} more in turn"]
        return "\n".join(turns), False


def _sharers_field(encounter: Encounter) -> Field:
    """The others who could take a turn: all who are there, and not captives."""
    cast = encounter.characters.values()
    free = {who.id: who.name for who in cast if who.role != "captive" and not who.absent}
    kind: Kind = "characters" if free else "choices"  # with no choices, the first would offer everyone
    return Field(
        id="split", label="Split with", kind=kind, choices=free, help="Equal turns, in the order chosen"
    )
