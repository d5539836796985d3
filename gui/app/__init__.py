"""The `gaoler` command and the main window, which puts the other packages together.

Importing this package imports no Qt.
"""
