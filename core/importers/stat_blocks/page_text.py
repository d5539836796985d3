"""The words of a page, without the marks of Markdown or HTML or the oddities of text copied from a PDF."""

import html
import re
import unicodedata
from collections.abc import Iterator

from core.importers.values import with_plain_signs
from core.model.progress import Progress

_WORD_BREAK = "\t\n \xa0"  # what the PDF of SRD 5.1 has for a space
_UNSEEN = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")
_PICTURE = re.compile(r"!\[[^\[\]]*\](?:\([^()]*\))?|!\[\[[^\[\]]*\]\]")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
_MARKS = re.compile(
    r"\[![\w-]+\][+-]?"  # a callout
    r"|<[/!a-zA-Z][^<>]*>"
    r"|\{\{[^\s{}]*|\}\}|\{[^{}:]*:[^{}]*\}|\\(?:page|column)\w*"  # Homebrewery's blocks, styles and breaks
    r"|::|[|\\•]"
)
_EMPHASIS = re.compile(r"[*_`]+")
_LEAD = re.compile(r"(?:[\s>#:]|[-+](?=\s+\D|\s*$))*")


def plain_lines(text: str, progress: Progress) -> Iterator[tuple[int, str]]:
    """Each line that has any words or figures, with its number."""
    text = _UNSEEN.sub("", html.unescape(text.replace(_WORD_BREAK, " ")))
    lines = with_plain_signs(unicodedata.normalize("NFKC", text)).split("\n")
    for number, line in enumerate(lines):
        progress(number / len(lines))
        if any(map(str.isalnum, line)) and (words := _plain(line)):
            yield number + 1, words


def _plain(line: str) -> str:
    if "[" in line:
        line = _LINK.sub(r"\1\2", _PICTURE.sub(" ", line))
    line = _EMPHASIS.sub("", _MARKS.sub(" ", line))
    return " ".join(_LEAD.sub("", line, 1).replace("---", "-").split())
