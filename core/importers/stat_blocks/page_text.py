"""The words of a page, without the marks of Markdown or HTML or the oddities of text copied from a PDF."""

import html
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from core.importers.values import with_plain_signs, without_links
from core.model.progress import Progress

_WORD_BREAK = "\t\n \xa0"  # what the PDF of SRD 5.1 has for a space
_UNSEEN = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")
_MARKS = re.compile(
    r"\[![\w-]+\][+-]?"  # a callout
    r"|(?<![^\s|]):[a-zA-Z_]+:"  # an icon
    r"|<[/!a-zA-Z][^<>]*>"
    r"|\{\{[^\s{}]*|\}\}|\{[^{}:]*:[^{}]*\}|\\(?:page|column)\w*"  # Homebrewery's blocks, styles and breaks
    r"|::|[|\\•]"
)
_ITALIC = re.compile(r"[*_][^*_]+[*_]")
_EMPHASIS = re.compile(r"[*_`]+")
_LEAD = re.compile(r"(?:[\s>#:]|[-+](?=\s+\D|\s*$))*")


class Line(NamedTuple):
    """One line of a page."""

    number: int
    words: str
    level: int  # of a Markdown heading, or 0
    is_italic: bool


def plain_lines(text: str, progress: Progress) -> Iterator[Line]:
    """Yield each line that has any words or figures."""
    text = _UNSEEN.sub("", html.unescape(text.replace(_WORD_BREAK, " ")))
    lines = with_plain_signs(unicodedata.normalize("NFKC", text)).split("\n")
    for number, line in enumerate(lines):
        progress(number / len(lines))
        if any(map(str.isalnum, line)) and (words := _plain(line)):
            marked = line.strip("> \t")
            level = len(marked) - len(marked.lstrip("#"))
            yield Line(number + 1, words, level, bool(_ITALIC.fullmatch(marked)))


def _plain(line: str) -> str:
    line = _EMPHASIS.sub("", _MARKS.sub(" ", without_links(line)))
    return " ".join(_LEAD.sub("", line, 1).replace("---", "-").split())
