"""Whether a change would be seen by the players at once."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gui.app.window import MainWindow


def players_watching(window: "MainWindow") -> bool:
    """While they are, newcomers start hidden."""
    return window.players is not None and window.players.isVisible()
