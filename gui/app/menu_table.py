"""The one table of menu items. The menus, the shortcuts, the clock's buttons and Help are made from it."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Needs(Enum):
    """What must exist for an item to be enabled. All but `NOTHING` also need an encounter on show."""

    NOTHING = auto()
    ENCOUNTER = auto()
    FILE = auto()
    SELECTION = auto()
    UNDO = auto()
    REDO = auto()
    DICE = auto()
    UNFINISHED_WAIT = auto()
    PROMPT = auto()


class Submenu(Enum):
    """The submenus that are filled each time they open, with their titles."""

    RECENT = "Open &Recent"
    THEME = "&Theme"


class MenuItem(NamedTuple):
    """One entry of a menu. What it does is in `menu_handlers`."""

    id: str
    text: str
    keys: str = ""  # alternatives are separated by spaces
    needs: Needs = Needs.ENCOUNTER


# None is a separator.
MENUS: Mapping[str, tuple[MenuItem | Submenu | None, ...]] = {
    "&File": (
        MenuItem("new", "&New Encounter or Example…", "Ctrl+N", needs=Needs.NOTHING),
        MenuItem("open", "&Open…", "Ctrl+O", needs=Needs.NOTHING),
        Submenu.RECENT,
        MenuItem("run-copy", "Start as a &Copy, with Fresh Dice"),
        MenuItem("continue", "Con&tinue in a New Scene…", needs=Needs.SELECTION),
        None,
        MenuItem("save", "&Save", "Ctrl+S"),
        MenuItem("save-as", "Save &As…", "Ctrl+Shift+S"),
        MenuItem("restore", "Restore an &Earlier Save…", needs=Needs.FILE),
        None,
        MenuItem("import", "&Import Characters…", "Ctrl+I"),
        MenuItem("sheets", "&Print or Export Custody Sheets…", "Ctrl+P"),
        None,
        MenuItem("quit", "&Quit", "Ctrl+Q", needs=Needs.NOTHING),
    ),
    "&Edit": (
        MenuItem("undo", "&Undo", "Ctrl+Z", needs=Needs.UNDO),
        MenuItem("redo", "&Redo", "Ctrl+Shift+Z Ctrl+Y", needs=Needs.REDO),
        MenuItem("reroll", "Reroll the Last &Dice", "Ctrl+R", needs=Needs.DICE),
        None,
        # On macOS, the keys work in file dialogs only if two items have exactly these titles.
        MenuItem("copy", "&Copy", "Ctrl+C", needs=Needs.SELECTION),
        MenuItem("paste", "&Paste", "Ctrl+V"),
        MenuItem("copy-log", "Copy the &Log"),
        None,
        MenuItem("scene", "&Title and Start Time…"),
        MenuItem("rules", "&House Rules…"),
        MenuItem("homebrew", "Homebrew &Gear…"),
    ),
    "&Character": (
        MenuItem("add", "&Add…", "A"),
        MenuItem("remove", "&Remove", "Ctrl+Del", needs=Needs.SELECTION),
        None,
        MenuItem("diagram", "&Bind or Release", "B", needs=Needs.SELECTION),
        MenuItem("tie-up", "Tie &Up", "U", needs=Needs.SELECTION),
        MenuItem("escape", "Try to &Escape", "E", needs=Needs.SELECTION),
        MenuItem("guard", "&Guard or Leave", "G", needs=Needs.SELECTION),
        MenuItem("tries", "When They Try &on Their Own", "O", needs=Needs.SELECTION),
        MenuItem("mark", "Mark a &State", "S", needs=Needs.SELECTION),
        MenuItem("timer", "Set a &Timer…", needs=Needs.SELECTION),
        MenuItem("question", "What They &Know", "K", needs=Needs.SELECTION),
        MenuItem("check", "Roll a &Check…", "D", needs=Needs.SELECTION),
        MenuItem("confirm-all", "Take A&ll the Suggestions", "Shift+Y", needs=Needs.PROMPT),
        MenuItem("confirm", "Take the &Prompt's Suggestion", "Y", needs=Needs.PROMPT),
    ),
    "&Time": (
        MenuItem("round", "Pass a &Round", "R"),
        MenuItem("minute", "Pass a &Minute", "M"),
        MenuItem("ten-minutes", "Pass &Ten Minutes", "T"),
        MenuItem("hour", "Pass an &Hour", "H"),
        MenuItem("next-timer", "Go to the &Next Timer", "N F5"),
        MenuItem("dawn", "Play until &Dawn", "Z"),
        MenuItem("wait", "&Wait…", "W"),
        MenuItem("go-on", "&Continue the Wait", "C", needs=Needs.UNFINISHED_WAIT),
        None,
        MenuItem("journey", "&Journey or Stay…", "J", needs=Needs.SELECTION),
        MenuItem("watch", "Add a W&atch…", "Shift+W", needs=Needs.SELECTION),
        MenuItem("event", "Add an &Event…", "Shift+E"),
        MenuItem("rounds", "Reset the Round C&ounter"),
    ),
    "&View": (
        MenuItem("play", "&Play", "Ctrl+1"),
        MenuItem("sheet", "&Sheet", "Ctrl+2"),
        MenuItem("prep", "Prep and &Forecast", "Ctrl+3"),
        MenuItem("scene-tab", "Sce&ne", "Ctrl+4"),
        MenuItem("list", "Character &List", "L"),
        MenuItem("filter", "F&ilter Characters", "Ctrl+F"),
        MenuItem("command", "&Command Bar", "Ctrl+K"),
        MenuItem("players", "Player &Window", "Ctrl+Shift+P"),
        None,
        Submenu.THEME,
        MenuItem("larger", "La&rger Text", "Ctrl++ Ctrl+=", needs=Needs.NOTHING),
        MenuItem("smaller", "S&maller Text", "Ctrl+-", needs=Needs.NOTHING),
        MenuItem("usual", "&Usual Text Size", "Ctrl+0", needs=Needs.NOTHING),
    ),
    "&Help": (
        MenuItem("manual", "&Manual", "F1", needs=Needs.NOTHING),
        MenuItem("shortcuts", "&Keyboard Shortcuts", "Shift+F1", needs=Needs.NOTHING),
        MenuItem("commands", "&Commands"),
        MenuItem("about", "&About Gaoler", needs=Needs.NOTHING),
    ),
}
