"""Gear, keys and hidden items, and whom gear ties together or keeps in place."""
