"""What the player window says of each captive and each cell."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from core.model import times
from core.model.names import listed
from core.model.words import lowered
from core.views.cells import CellView
from core.views.diagram.door import DoorFigure
from core.views.diagram.figure import Figure
from core.views.effects import cannot_text
from core.views.public import PublicCharacter, PublicView
from core.views.summaries import NO_BREAK, beyond_status, penalties_text
from gui.kit.theme import Tone

# Where no player's character is held, so many captives all get full cards, and so many their penalties.
_FEW, _VERY_FEW = 8, 2


class Paragraph(NamedTuple):
    """Words in one colour and weight."""

    text: str
    tone: Tone = "text"
    bold: bool = False


class Card(NamedTuple):
    """A picture, and the words that go beside it."""

    picture: Figure | DoorFigure | None
    paragraphs: tuple[Paragraph, ...]
    kind: Literal["heading", "full", "brief"] = "heading"


class Group(NamedTuple):
    """The cards of those who are in one place, under its heading."""

    heading: Card | None
    cards: list[Card]


def groups_of(view: PublicView, *, penalties: bool = True) -> list[Group]:
    """Group the captives' cards by cell, ending with those in no cell.

    The players' characters come first in each group, and get the full cards.
    """
    outside = Card(None, (Paragraph("Outside the cells", "muted", bold=True),)) if view.cells else None
    groups = {cell.name: Group(_door_card(cell), []) for cell in view.cells} | {"": Group(outside, [])}
    held = sorted((who for who in view.characters if who.held), key=lambda who: not who.player)
    all_full = len(held) <= _FEW and not any(who.player for who in held)
    for who in held:
        detailed = penalties and (who.player or len(held) <= _VERY_FEW)
        card = _full_card(who, penalties=detailed) if who.player or all_full else _brief_card(who)
        groups[who.cell].cards.append(card)
    return [group for group in groups.values() if group.cards]


def headline(view: PublicView) -> list[Paragraph]:
    """The time, what the game tracks in the open, and who is seen to be on watch."""
    day = times.day_number(view.clock, view.starts)
    time = times.time_of_day(view.clock, view.starts, seconds=False)
    return [
        Paragraph(f"Day {day}, {time}", bold=True),
        Paragraph(" · ".join(view.tracked), "warning", bold=True),
        Paragraph(f"On watch: {listed(view.on_watch)}" if view.on_watch else ""),
    ]


def _door_card(cell: CellView) -> Card:
    state = Paragraph(f"{cell.status} · {lowered(cell.door_name)}", "danger" if cell.open else "muted")
    return Card(cell.figure, (Paragraph(cell.name, bold=True), state))


def _full_card(who: PublicCharacter, *, penalties: bool) -> Card:
    effects = beyond_status(who.effects)
    details = (
        Paragraph(cannot_text(effects), "danger"),
        Paragraph(penalties_text(effects) if penalties else ""),
        *(Paragraph(line.text, "good") for line in effects if line.kind == "note" and line.tone == "good"),
    )
    doing = _next_timer(who) or (who.guard and f"Guarded by {who.guard}")
    return Card(who.figure, _paragraphs(who, details, doing), "full")


def _brief_card(who: PublicCharacter) -> Card:
    return Card(who.figure, _paragraphs(who, (), _next_timer(who)), "brief")


def _paragraphs(who: PublicCharacter, details: Iterable[Paragraph], doing: str) -> tuple[Paragraph, ...]:
    paragraphs = (
        Paragraph(who.name, bold=True),
        Paragraph(who.status or "Not bound", "muted"),
        *details,
        *(Paragraph(line, "warning") for line in who.tracked),
        Paragraph(doing, "info"),
    )
    return tuple(paragraph for paragraph in paragraphs if paragraph.text)


def _next_timer(who: PublicCharacter) -> str:
    timer = min((timer for timer in who.timers if timer.left), key=lambda timer: timer.left, default=None)
    if timer is None:
        return ""
    left = times.duration_text(timer.left, 2).replace(" ", NO_BREAK)
    return f"{timer.state or timer.title}: {left}{NO_BREAK}left"
