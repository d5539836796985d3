"""Dialogs. The window imports each where it opens it, which keeps them all out of start-up."""
