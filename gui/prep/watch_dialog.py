"""The form for a watch."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.model.encounter import Encounter, Watch
from core.model.errors import BadInput
from core.model.values import Values
from core.rules import rota
from core.rules.contests import noticing_contest
from core.rules.fields import Field
from gui.kit.forms import MultiChoiceEditor
from gui.prep.rota_dialog import REPEATS, RotaDialog, moment_hint
from gui.prep.rota_marks import watch_text
from gui.prep.watch_plans import next_watch

_EVERYONE = "With nothing chosen, every captive"


class WatchDialog(RotaDialog):
    """The form for a new or an existing watch."""

    def __init__(self, parent: QWidget, encounter: Encounter, old: Watch | None) -> None:
        self._contest = noticing_contest(encounter) is not None
        sight = "may notice each attempt" if self._contest else "only notices an open escape"
        reaches = {"arm": "Within arm's reach, as a guard", "sight": f"In sight: {sight}"}
        cells = {cell.id: cell.name for cell in encounter.cells.values()}
        cast = encounter.characters.values()
        wards = {who.id: who.name for who in cast if who.role != "captor" or (old and who.id in old.over)}
        fields = (
            Field(id="who", kind="character", required=True),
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
                help="Like -5 for a dozing or distant watcher",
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
        for key, other in (("to", "for"), ("for", "to")):  # it ends in just one way
            self.form.editors[key].edited.connect(partial(self._empty, other))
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
        if isinstance(ticks := self.form.editors["over"], MultiChoiceEditor):
            for key, box in ticks.boxes.items():  # one that is ticked stays, to be unticked
                box.setHidden(key == self.typed("who") and not box.isChecked())
        super().check()

    def _empty(self, key: str) -> None:
        self.form.editors[key].set_value("")
        self.check()

    def read(self) -> Watch:
        start, length, every = rota.parse_shift(
            self.encounter, self.typed("from"), self.typed("to"), self.typed("for"), self.period()
        )
        given = Values(self.form.values())
        who, over, in_sight = given.text("who"), given.words("over"), given.text("reach") == "sight"
        if who in over:
            raise BadInput(f"{self.encounter.characters[who].name} cannot watch over themselves.")
        return Watch(
            who=who,
            start=start,
            length=length,
            every=every,
            over=over,
            cells=given.words("cells"),
            reach="sight" if in_sight else "arm",
            bonus=given.number("bonus") if in_sight else 0,
        )

    def remark(self) -> tuple[str, bool]:
        watch = self.read()
        if watch.length and rota.next_end(watch, self.encounter.clock) is None:
            return self.passed(watch.start + watch.length), True
        return f"{watch_text(self.encounter, watch)}.", False
