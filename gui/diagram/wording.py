"""What a place says in its label, in its tooltip and to a screen reader."""

import html

from core.model.looks import LOOKS
from core.views.diagram.figure import Figure, Mark

HOLD = "hold"  # labelled like a place, though nothing can be done there


def title_of(mark: Mark) -> str:
    return mark.label.strip() or LOOKS.get(mark.look, "Restraint")


def hold_title(figure: Figure) -> str:
    return figure.hold_label.strip() or "Held"


def detail_of(mark: Mark, *, unseen: bool = False) -> str:
    """The mark's detail, with any state that it leaves out. `unseen` adds those that only the art shows."""
    states = {
        "behind": mark.behind,
        "jammed": mark.jammed,
        "damaged": unseen and mark.wear > 0,
        "feigned": unseen and mark.feigned,
    }
    unsaid = (word for word, applies in states.items() if applies and word not in mark.facts)
    return " · ".join(filter(None, (mark.detail, *unsaid)))


def _entries(figure: Figure, place: str) -> list[tuple[str, str, str]]:
    """A title, a detail and a tip for each thing at the place."""
    if place == HOLD:
        return [(hold_title(figure), "whole body", "")]
    marks = [
        (title_of(mark), detail_of(mark, unseen=True), mark.tip) for mark in figure.marks if mark.at == place
    ]
    return marks or [(opening.label, "", "") for opening in figure.openings if opening.at == place]


def accessible_name(figure: Figure, place: str) -> str:
    """The place and all that is there, for a screen reader."""
    said = (", ".join(filter(None, (title, detail))) for title, detail, _ in _entries(figure, place))
    return f"{place.capitalize()}: {'; '.join(said)}"


def accessible_description(figure: Figure, place: str) -> str:
    return " ".join(tip for _, _, tip in _entries(figure, place) if tip)


def tooltip(figure: Figure, place: str) -> str:
    """The place's tooltip. It is always rich text with the GM's words escaped, or Qt would guess."""
    paragraphs = []
    for entry in _entries(figure, place):
        title, *rest = (html.escape(text).replace("\n", "<br>") for text in entry)
        paragraphs.append("<br>".join((f"<b>{title}</b>", *filter(None, rest))))
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
