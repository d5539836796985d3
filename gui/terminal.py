"""The former place of the entry point, kept until nothing imports it from here."""

from gui.app.terminal import main

__all__ = ["main"]
