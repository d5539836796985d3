"""The form for a watch."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QWidget

from core.model.encounter import Encounter, Watch
from core.model.errors import BadInput
from core.model.times import DAY, HOUR
from core.model.values import Values
from core.rules import rota
from core.rules.contests import noticing_contest
from core.rules.fields import Field
from gui.kit.forms import MultiChoiceEditor
from gui.prep.rota_dialog import REPEATS, RotaDialog, moment_hint
from gui.prep.rota_marks import watch_text

_EVERYONE = "With nothing chosen, every captive"
_SHIFT = 4 * HOUR


class WatchDialog(RotaDialog):
    """The form for a new or an existing watch."""

    def __init__(self, parent: QWidget, encounter: Encounter, old: Watch | None) -> None:
        self._contest = noticing_contest(encounter) is not None
        sight = "may notice each attempt" if self._contest else "only notices an open escape"
        reaches = {"arm": "Within arm's reach, as a guard", "sight": f"In sight: {sight}"}
        cells = {cell.id: cell.name for cell in encounter.cells.values()}
        cast = encounter.characters.values()
        wards = {who.id: who.name for who in cast if who.role != "captor" or (old and who.id in old.over)}
        over = "And over" if cells else "Only over"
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
            Field(id="over", label=over, kind="characters", choices=wards, help=_EVERYONE),
        )
        super().__init__(parent, encounter, old, "watch", fields)
        watch = old or _suggested_watch(encounter)
        for key, other in (("to", "for"), ("for", "to")):  # it ends in just one way
            self.form.editors[key].edited.connect(partial(self._empty, other))
        self.form.show_field("cells", bool(cells))
        self.form.show_field("over", bool(wards))
        facts = {key: getattr(watch, key) or "" for key in ("who", "reach", "bonus", "cells", "over")}
        self.fill({**rota.shift_words(encounter, watch), **facts}, watch.every)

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


def _suggested_watch(encounter: Encounter) -> Watch:
    """A watch like the last, in the first gap, for the unbound captor with the fewest watches."""
    cast, watches, clock = encounter.characters.values(), encounter.watches, encounter.clock
    turns = Counter(watch.who for watch in watches)
    who = min(cast, key=lambda who: (who.absent, who.role != "captor", who.bound, turns[who.id]))
    last = watches[-1] if watches else Watch(who=who.id, start=clock)
    as_near = [watch for watch in rota.stood(encounter) if watch.reach in ("arm", last.reach)]
    gap = rota.first_gap(as_near, clock, clock + DAY)
    start, end = (clock, None) if gap is None else (gap, rota.next_turn(as_near, gap))
    shift = max(last.length or _SHIFT, HOUR) if last.every in (0, DAY) else _SHIFT
    length = shift if end is None else min(end - start, shift)
    every = DAY if any(watch.every == DAY for watch in watches) else 0
    return Watch(who=who.id, start=start, length=min(length, DAY), every=every, reach=last.reach)
