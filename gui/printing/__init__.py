"""Custody sheets on paper.

Templates set the words as rich text (`typesetting`), which is divided into pages (`pages`) and painted on a
printer or into a PDF (`output`). `dialog` and `headless` are the two ways in.
"""
