"""Keeping the log short, as it is written and as it is read."""
