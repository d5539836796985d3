"""What the menu items do, a function for each menu. The window adds the few that it handles itself.

Dialogs are imported where they open, to keep the launch short.
"""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from core.model.action import Action
from core.model.times import HOUR, MINUTE
from core.model.values import Value
from core.rules.ruleset import round_length
from core.views.timers import round_number
from gui.app.appearance import Appearance
from gui.app.encounter_page import EncounterPage
from gui.app.file_commands import FileCommands
from gui.app.menu_bar import Handlers
from gui.app.transfer import CharacterTransfer
from gui.play.actions.runner import ActionRunner
from gui.session.document import Document
from gui.session.selection import Selection


def file_menu(
    document: Document, files: FileCommands, transfer: CharacterTransfer, window: QWidget
) -> Handlers:
    """The handlers that open, save, import and print."""

    def print_sheets() -> None:
        from gui.printing.dialog import open_sheets

        open_sheets(document, window)

    return {
        "open": files.choose_and_open,
        "run-copy": files.start_copy,
        "continue": files.continue_in_new_scene,
        "save": files.save,
        "save-as": files.save_as,
        "restore": files.restore_backup,
        "import": transfer.choose_and_import,
        "sheets": print_sheets,
    }


def edit_menu(
    document: Document, runner: ActionRunner, transfer: CharacterTransfer, window: QWidget
) -> Handlers:
    """The handlers for the history, the clipboard and the encounter's settings."""

    def edit_homebrew() -> None:
        from gui.homebrew.dialog import HomebrewDialog

        HomebrewDialog(document, window).open()

    return {
        "undo": document.undo,
        "redo": document.redo,
        "reroll": document.reroll,
        "copy": transfer.copy,
        "paste": transfer.paste,
        "copy-log": transfer.copy_log,
        "scene": partial(runner.open_form, Action(verb="scene")),
        "rules": partial(runner.open_form, Action(verb="option")),
        "homebrew": edit_homebrew,
    }


def character_menu(
    document: Document, selection: Selection, runner: ActionRunner, page: EncounterPage
) -> Handlers:
    """The handlers that act on the selected characters, and answer prompts."""
    return {
        "remove": lambda: document.do(selection.action_on_selected("remove")),
        "diagram": lambda: page.show_play_tab().focus_diagram(),
        "tie-up": lambda: runner.run(runner.tying_up().action),
        "escape": lambda: page.show_play_tab().column.attempts.take_best(),
        "guard": lambda: page.show_play_tab().toggle_guard(),
        "tries": lambda: page.show_play_tab().tries.show_menu(),
        "mark": lambda: page.show_play_tab().captors.show_states(),
        "timer": lambda: runner.open_form(selection.action_on_selected("timer")),
        "question": lambda: page.show_play_tab().knowledge.content.question(),
        "check": lambda: runner.open_form(selection.action_on_selected("check")),
        "confirm-all": page.prompt.accept_all,
        "confirm": page.prompt.accept,
    }


def time_menu(document: Document, runner: ActionRunner, window: QWidget) -> Handlers:
    """The handlers that pass time, and add watches and events."""

    def wait(key: str, value: Value) -> None:
        document.do(Action(verb="wait", args={key: value}))

    def pass_a_round() -> None:
        passing = Action(verb="wait", args={"for": round_length(document.encounter)})
        if round_number(document.encounter) is None:
            document.do(Action(verb="rounds"), passing, label="Pass a round")
        else:
            document.do(passing)

    def journey() -> None:
        from gui.prep.editing import plan_journey

        plan_journey(document, window)

    def add_watch() -> None:
        from gui.prep.editing import edit_watch

        edit_watch(document, window)

    def add_event() -> None:
        from gui.prep.editing import edit_event

        edit_event(document, window)

    return {
        "round": pass_a_round,
        "minute": partial(wait, "for", MINUTE),
        "ten-minutes": partial(wait, "for", 10 * MINUTE),
        "hour": partial(wait, "for", HOUR),
        "next-timer": partial(wait, "next", value=True),
        "dawn": partial(wait, "dawn", value=True),
        "wait": partial(runner.open_form, Action(verb="wait")),
        "go-on": partial(wait, "rest", value=True),
        "journey": journey,
        "watch": add_watch,
        "event": add_event,
        "rounds": partial(document.do, Action(verb="rounds")),
    }


def view_menu(page: EncounterPage, appearance: Appearance) -> Handlers:
    """The handlers that switch tabs, move the focus and size the text."""
    return {
        "play": page.show_play_tab,
        "sheet": partial(page.tabs.setCurrentWidget, page.sheet),
        "prep": partial(page.tabs.setCurrentWidget, page.prep),
        "scene-tab": page.show_scene_tab,
        "list": page.cast.view.setFocus,
        "filter": page.cast.focus_filter,
        "command": page.command_bar.setFocus,
        "larger": partial(appearance.step_text_size, 1),
        "smaller": partial(appearance.step_text_size, -1),
        "usual": partial(appearance.step_text_size, 0),
    }


def help_menu(document: Document, actions: Iterable[QAction], window: QWidget) -> Handlers:
    """The handlers that open the manual, list the shortcuts and commands, and show About."""

    def show_manual() -> None:
        from gui.app.manual import open_manual

        open_manual(window)

    def show_shortcuts() -> None:
        from gui.app.help import shortcuts

        shortcuts(window, actions).open()

    def show_commands() -> None:
        from gui.app.help import commands

        commands(window, document.encounter).open()

    def show_about() -> None:
        from gui.app.help import about

        about(window).open()

    return {
        "manual": show_manual,
        "shortcuts": show_shortcuts,
        "commands": show_commands,
        "about": show_about,
    }
