"""Carrying out an offer: its card or button, its menu, its form and its dice."""
