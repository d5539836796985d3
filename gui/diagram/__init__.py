"""The body diagram.

A figure is posed (`posing`), turned into cached sketches (`composition`), fitted with its labels to a
rectangle (`layout`) and painted (`painting`). `widget` and `thumbnails` are built on those.
"""
