"""Characters from other tools' files.

`preview` recognises a file and has its reader make candidates, whose every value says where it came from.
`explaining` puts that into words, and `adding` turns the chosen candidates into one change.
"""
