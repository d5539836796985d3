"""What a place says to a screen reader and in its tooltip."""

import html

from core.views.figure import Figure, Mark
from gui.diagram.layout import HOLD, hold_title, title_of


def _state(mark: Mark) -> list[str]:
    """In words, what the art shows."""
    shown = {
        "behind the back": mark.behind,
        "damaged": mark.wear > 0,
        "jammed": mark.jammed,
        "feigned": mark.feigned,
    }
    said = f"{mark.label} {mark.detail}".casefold()
    return [words for words, applies in shown.items() if applies and words.split()[0] not in said]


def _entries(figure: Figure, place: str) -> list[tuple[str, str, str]]:
    """A title, a detail and a tip for each thing at the place."""
    if place == HOLD:
        return [(hold_title(figure), "whole body", "")]
    marks = [
        (title_of(mark), ", ".join(filter(None, (mark.detail, *_state(mark)))), mark.tip)
        for mark in figure.marks
        if mark.at == place
    ]
    return marks or [
        (opening.label, opening.detail, "") for opening in figure.openings if opening.at == place
    ]


def accessible_name(figure: Figure, place: str) -> str:
    said = (", ".join(filter(None, (title, detail))) for title, detail, _ in _entries(figure, place))
    return f"{place.capitalize()}: {'; '.join(said)}"


def accessible_description(figure: Figure, place: str) -> str:
    return " ".join(tip for _, _, tip in _entries(figure, place) if tip)


def tooltip(figure: Figure, place: str) -> str:
    """Always rich text, with the GM's words escaped, since Qt would otherwise guess."""
    paragraphs = []
    for entry in _entries(figure, place):
        title, *rest = (html.escape(text).replace("\n", "<br>") for text in entry)
        paragraphs.append("<br>".join((f"<b>{title}</b>", *filter(None, rest))))
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
