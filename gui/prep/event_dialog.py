"""The form for an event."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.commands.grammar import check_wording, parse_command
from core.commands.routines import EVERY_CAPTIVE, casters_freed, recognised, routines, subjects
from core.model import times
from core.model.encounter import Encounter, Event
from core.model.errors import BadInput, GaolerError
from core.model.names import listed
from core.rules import rota
from core.rules.fields import Field
from gui.prep.rota_dialog import REPEATS, RotaDialog, moment_hint, repeat_values

_NOTHING, _OWN = "nothing", "own"


class EventDialog(RotaDialog):
    """The form for a new or an existing event. Picking a routine fills in the fields that are untouched."""

    def __init__(self, parent: QWidget, encounter: Encounter, old: Event | None) -> None:
        self._routines = routines(encounter)
        picks = {key: f"{routine.name}: {routine.does}" for key, routine in self._routines.items()}
        picks = {_NOTHING: "Only what I write below", **picks, _OWN: "Commands of my own"}
        fields = (
            Field(id="what", label="What happens", kind="choice", choices=picks, required=True),
            Field(id="whom", label="To", kind="choice", choices=subjects(encounter), required=True),
            Field(id="when", help=moment_hint(encounter)),
            Field(id="lasts", label="For", help="Like 30 min or 8 h"),
            *REPEATS,
            Field(id="note", label="Your note", help="Like: Riders at the ford"),
            Field(id="players", label="The players read", help="Like: You hear hooves"),
            Field(id="quiet", label="Do not stop the clock for it", kind="flag"),
        )
        super().__init__(parent, encounter, old, "event", fields)
        next_hour = encounter.clock + times.HOUR - (encounter.starts + encounter.clock) % times.HOUR
        self._event = event = old or Event(when=next_hour)
        self._touched = set(self.form.editors) - {"lasts"} if old else set()
        self.commands = QPlainTextEdit("\n".join(event.do))
        self.commands.setPlaceholderText("One a line, like: release Vex at=feet")
        self.commands.setAccessibleName("Commands")
        self.commands.setTabChangesFocus(True)
        self.commands.setFixedHeight(self.fontMetrics().height() * 5)
        self.commands.textChanged.connect(self.check)
        self.column.insertWidget(1, self.commands)
        self.setTabOrder(self.form.editors["quiet"].widget, self.commands)
        for key, editor in self.form.editors.items():
            editor.edited.connect(lambda key=key: self._touched.add(key))
        self.form.editors["what"].edited.connect(self._suggest)
        no_routine = _OWN if event.do else _NOTHING, EVERY_CAPTIVE, ""
        what, whom, lasts = recognised(encounter, event.do) or no_routine
        when = rota.moment_words(encounter, event.when)
        picked = {"what": what, "whom": whom, "lasts": lasts, "when": when}
        self.fill({**picked, "note": event.note, "players": event.players, "quiet": event.quiet}, event.every)

    def _suggest(self) -> None:
        encounter, routine = self.encounter, self._routines.get(self.typed("what"))
        daily = routine if routine and routine.at else None
        when = rota.parse_moment(encounter, daily.at, encounter.clock + 1) if daily else self._event.when
        every = rota.parse_period(encounter, daily.every) if daily else 0
        if every:  # the first time that it comes round
            when -= (when - encounter.clock - 1) // every * every
        usual = {
            "when": rota.moment_words(encounter, when),
            "lasts": routine.lasts if routine else "",
            "note": routine.name if routine else "",
            "quiet": bool(daily),
            **repeat_values(every),
        }
        for key in usual.keys() - self._touched:
            self.form.editors[key].set_value(usual[key])
        self.check()

    def check(self) -> None:
        routine = self._routines.get(self.typed("what"))
        self.form.show_field("whom", routine is not None)
        self.form.show_field("lasts", bool(routine and routine.lasts))
        self.commands.setVisible(self.typed("what") == _OWN)
        super().check()

    def _commands(self) -> tuple[str, ...]:
        if routine := self._routines.get(self.typed("what")):
            if routine.lasts and not self.typed("lasts"):
                raise BadInput("Say for how long, like 30 min or 8 h.")
            commands = routine.commands(self.typed("whom"), self.typed("lasts"))
            for command in commands:
                check_wording(self.encounter, command)
            return commands
        typed = self.commands.toPlainText().splitlines() if self.typed("what") == _OWN else []
        commands = tuple(filter(None, map(str.strip, typed)))
        for command in commands:
            try:
                check_wording(self.encounter, command)
            except GaolerError as error:
                raise BadInput(f"{command[:60]}: {error}") from None
        return commands

    def read(self) -> Event:
        if not self.typed("when"):
            raise BadInput(f"Say when. {moment_hint(self.encounter)}.")
        return Event(
            when=rota.parse_moment(self.encounter, self.typed("when")),
            every=rota.parse_period(self.encounter, self.period()),
            note=self.typed("note"),
            players=self.typed("players"),
            do=self._commands(),
            quiet=bool(self.form.editors["quiet"].value()),
        )

    def remark(self) -> tuple[str, bool]:
        event, encounter = self.read(), self.encounter
        firing = rota.coming_firing(encounter, event)
        if firing is None:
            return self.passed(event.when), True
        for command in event.do:
            try:
                parse_command(encounter, command)
            except GaolerError as error:  # the cast may yet change, so it can be saved
                return f"As things stand, “{command[:60]}” would be skipped. {error}", True
        happens = "It next happens" if event.quiet else "The clock next stops for it"
        coming = f"{happens} on {times.moment_text(firing, encounter.starts)}."
        if casters := listed((who.name for who in casters_freed(encounter, event.do)), most=3):
            return f"{coming} While unbound, {casters} may be able to cast spells.", True
        return coming, False
