"""The one table of menu items. It feeds the menus, the shortcuts, the clock's buttons and Help."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from core.model.encounter import Action, Value
from core.model.times import HOUR, MINUTE
from core.rules.ruleset import round_length

if TYPE_CHECKING:
    from gui.app.window import MainWindow

RECENT, THEME = "Open &Recent", "&Theme"  # submenus, which are filled as they open


class Item(NamedTuple):
    id: str
    text: str
    keys: str  # alternatives are separated by spaces
    run: Callable[[], object]
    needs: Literal["", "scene", "file", "selection", "undo", "redo", "dice", "rest", "prompt"] = "scene"


Menu = tuple[Item | str | None, ...]


def menu_table(window: MainWindow) -> dict[str, Menu]:
    return {
        "&File": _file(window),
        "&Edit": _edit(window),
        "&Character": _character(window),
        "&Time": _time(window),
        "&View": _view(window),
        "&Help": _help(window),
    }


def _file(window: MainWindow) -> Menu:
    def sheets() -> None:
        from gui.printing.dialog import open_sheets

        open_sheets(window.document, window)

    files = window.files
    return (
        Item("new", "&New Encounter or Example…", "Ctrl+N", window.show_welcome, ""),
        Item("open", "&Open…", "Ctrl+O", files.choose_and_open, ""),
        RECENT,
        Item("run-copy", "Start as a &Copy, with Fresh Dice", "", files.start_copy),
        None,
        Item("save", "&Save", "Ctrl+S", files.save),
        Item("save-as", "Save &As…", "Ctrl+Shift+S", files.save_as),
        Item("restore", "Restore an &Earlier Save…", "", files.restore_backup, "file"),
        None,
        Item("import", "&Import Characters…", "Ctrl+I", window.transfer.choose_and_import),
        Item("sheets", "&Print or Export Custody Sheets…", "Ctrl+P", sheets),
        None,
        Item("quit", "&Quit", "Ctrl+Q", window.quit_requested.emit, ""),
    )


def _edit(window: MainWindow) -> Menu:
    def homebrew() -> None:
        from gui.homebrew.dialog import open_homebrew

        open_homebrew(window.document, window)

    document, transfer, ask = window.document, window.transfer, window.runner.open_form
    return (
        Item("undo", "&Undo", "Ctrl+Z", document.undo, "undo"),
        Item("redo", "&Redo", "Ctrl+Shift+Z Ctrl+Y", document.redo, "redo"),
        Item("reroll", "Reroll the Last &Dice", "Ctrl+R", document.reroll, "dice"),
        None,
        Item("copy", "&Copy Characters", "Ctrl+C", transfer.copy, "selection"),
        Item("paste", "&Paste Characters", "Ctrl+V", transfer.paste),
        Item("copy-log", "Copy the &Log", "", transfer.copy_log),
        None,
        Item("scene", "&Title and Start Time…", "", partial(ask, Action(verb="scene"))),
        Item("rules", "&House Rules…", "", partial(ask, Action(verb="option"))),
        Item("homebrew", "Homebrew &Gear…", "", homebrew),
    )


def _character(window: MainWindow) -> Menu:
    chosen, runner = window.selection.action_on_selected, window.runner
    return (
        Item("add", "&Add…", "A", window.add_characters),
        Item("remove", "&Remove", "Ctrl+Del", lambda: window.document.do(chosen("remove")), "selection"),
        None,
        Item("diagram", "&Bind or Release", "B", lambda: window.page.focus_diagram(), "selection"),
        Item("escape", "Try to &Escape", "E", lambda: window.page.show_play_tab().try_escape(), "selection"),
        Item(
            "guard", "&Guard or Leave", "G", lambda: window.page.show_play_tab().toggle_guard(), "selection"
        ),
        Item(
            "mark",
            "Mark a &State",
            "S",
            lambda: window.page.show_play_tab().captors.show_states(),
            "selection",
        ),
        Item("timer", "Set a &Timer…", "", lambda: runner.open_form(chosen("timer")), "selection"),
        Item(
            "confirm-all",
            "Take A&ll the Suggestions",
            "Shift+Y",
            lambda: window.page.prompt.accept_all(),
            "prompt",
        ),
        Item("confirm", "Take the &Prompt's Suggestion", "Y", lambda: window.page.prompt.answer(), "prompt"),
    )


def _time(window: MainWindow) -> Menu:
    def wait(key: str, value: Value) -> None:
        document.do(Action(verb="wait", args={key: value}))

    def prepare(*, watch: bool) -> None:
        from gui.prep.editing import edit_event, edit_watch

        (edit_watch if watch else edit_event)(document, window)

    document = window.document
    return (
        Item("round", "Pass a &Round", "R", lambda: wait("for", round_length(document.encounter))),
        Item("minute", "Pass a &Minute", "M", partial(wait, "for", MINUTE)),
        Item("ten-minutes", "Pass &Ten Minutes", "T", partial(wait, "for", 10 * MINUTE)),
        Item("hour", "Pass an &Hour", "H", partial(wait, "for", HOUR)),
        Item("next-timer", "Go to the &Next Timer", "N F5", partial(wait, "next", value=True)),
        Item("wait", "&Wait…", "W", partial(window.runner.open_form, Action(verb="wait"))),
        Item("go-on", "&Continue the Wait", "C", partial(wait, "rest", value=True), "rest"),
        None,
        Item("watch", "Add a W&atch…", "Shift+W", partial(prepare, watch=True), "selection"),
        Item("event", "Add an &Event…", "Shift+E", partial(prepare, watch=False)),
        Item("rounds", "Reset the Round C&ounter", "", partial(document.do, Action(verb="rounds"))),
    )


def _view(window: MainWindow) -> Menu:
    resize = window.appearance.step_text_size
    return (
        Item("play", "&Play", "Ctrl+1", lambda: window.page.tabs.setCurrentIndex(0)),
        Item("sheet", "&Sheet", "Ctrl+2", lambda: window.page.tabs.setCurrentIndex(1)),
        Item("prep", "Prep and &Forecast", "Ctrl+3", lambda: window.page.tabs.setCurrentIndex(2)),
        Item("list", "Character &List", "L", lambda: window.page.cast.view.setFocus()),
        Item("filter", "F&ilter Characters", "Ctrl+F", lambda: window.page.cast.filter.setFocus()),
        Item("command", "&Command Bar", "Ctrl+K", lambda: window.page.command_bar.setFocus()),
        Item("players", "Player &Window", "Ctrl+Shift+P", window.toggle_player_window),
        None,
        THEME,
        Item("larger", "La&rger Text", "Ctrl++ Ctrl+=", partial(resize, 1), ""),
        Item("smaller", "S&maller Text", "Ctrl+-", partial(resize, -1), ""),
        Item("usual", "&Usual Text Size", "Ctrl+0", partial(resize, 0), ""),
    )


def _help(window: MainWindow) -> Menu:
    def show(page: Literal["shortcuts", "commands", "about"]) -> None:
        from gui.app.help import about, commands, shortcuts

        if page == "shortcuts":
            shortcuts(window, window.menus.actions.values()).open()
        else:
            (about(window) if page == "about" else commands(window, window.document.encounter)).open()

    return (
        Item("shortcuts", "&Keyboard Shortcuts", "F1", partial(show, "shortcuts"), ""),
        Item("commands", "&Commands", "", partial(show, "commands")),
        Item("about", "&About Gaoler", "", partial(show, "about"), ""),
    )
