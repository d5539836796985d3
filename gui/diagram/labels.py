"""Fitting labels into a column, so that none overlaps another or is clipped."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF

from gui.kit.text import starred
from gui.kit.theme import Tone

# The most lines that a title and a detail may take, from roomy to cramped. The title gives way last.
_ALLOWANCES = ((3, 3), (2, 2), (2, 1), (2, 0), (1, 0))
_LONGEST = 300  # characters; more than any allowance can show


class Caption(Struct, frozen=True):
    """The words of a label, before they are wrapped."""

    title: str
    detail: str = ""
    tone: Tone = "text"
    bold: bool = True


class LabelLine(Struct, frozen=True):
    """One wrapped and measured line of a label."""

    text: str
    font: QFont
    tone: Tone
    width: float
    height: float


LabelLines = Sequence[LabelLine]


def height_of(block: LabelLines) -> float:
    return sum(line.height for line in block)


def gap_for(font: QFont) -> float:
    return QFontMetricsF(font).height() * 0.45


def fit(
    groups: Sequence[Sequence[Caption]], font: QFont, widths: Sequence[float], height: float
) -> list[LabelLines]:
    """Wrap each group of captions into a label of its own width, as fully as the column has room for."""
    blocks: list[LabelLines] = []
    for attempt_groups, attempt_font, allowance in _attempts(groups, font):
        blocks = [
            [line for caption in group for line in _lines(caption, attempt_font, width, allowance)]
            for group, width in zip(attempt_groups, widths, strict=True)
        ]
        if sum(map(height_of, blocks)) + gap_for(attempt_font) * len(blocks) <= height:
            break
    return blocks


def _attempts(
    groups: Sequence[Sequence[Caption]], font: QFont
) -> Iterator[tuple[Sequence[Sequence[Caption]], QFont, tuple[int, int]]]:
    for allowance in _ALLOWANCES:
        yield groups, font, allowance
    counted = [
        [group[0], Caption(f"and {len(group) - 1} more", tone="muted", bold=False)] if group[2:] else group
        for group in groups
    ]
    for share in (1, 0.8, 0.6, 0.4, 0.2):
        yield counted, _variant(font, share, bold=False), _ALLOWANCES[-1]


class _Run(NamedTuple):
    """Labels that touch, and so move as one."""

    asked: list[float]  # the top that each label would have the run at
    height: float


def without_overlap(
    wanted: Sequence[float], heights: Sequence[float], top: float, bottom: float
) -> list[float]:
    """The top of each label, in order and without overlap, as near as can be to its wanted top."""

    def top_of(run: _Run) -> float:
        return max(top, min(sum(run.asked) / len(run.asked), bottom - run.height))

    runs: list[_Run] = []
    for want, height in zip(wanted, heights, strict=True):
        run = _Run([want], height)
        while runs and top_of(runs[-1]) + runs[-1].height > top_of(run):
            above = runs.pop()
            run = _Run(above.asked + [each - above.height for each in run.asked], above.height + run.height)
        runs.append(run)
    tops: list[float] = []
    for run in runs:
        tops += accumulate(heights[len(tops) : len(tops) + len(run.asked) - 1], initial=top_of(run))
    return tops


def _variant(font: QFont, share: float, *, bold: bool) -> QFont:
    result = QFont(font)
    result.setBold(bold)
    if font.pixelSize() > 0:
        result.setPixelSize(max(1, round(font.pixelSize() * share)))
    else:
        result.setPointSizeF(font.pointSizeF() * share)
    return result


@lru_cache(maxsize=512)
def _lines(caption: Caption, font: QFont, width: float, allowance: tuple[int, int]) -> LabelLines:
    title = _wrapped(caption.title, _title_font(caption, font, width), caption.tone, width, allowance[0])
    detail = _wrapped(starred(caption.detail), _variant(font, 0.88, bold=False), "muted", width, allowance[1])
    return (*title, *detail)


def _title_font(caption: Caption, font: QFont, width: float) -> QFont:
    """A little smaller, if that saves a long word from being cut short."""
    words = caption.title[:_LONGEST].split()
    sizes = [_variant(font, share, bold=caption.bold) for share in (1, 0.92, 0.84)]
    fitting = (
        size for size in sizes if all(QFontMetricsF(size).horizontalAdvance(w) <= width for w in words)
    )
    return next(fitting, sizes[0])


def _wrapped(text: str, font: QFont, tone: Tone, width: float, most: int) -> LabelLines:
    """Break between words only, and elide what is left over. The tooltip has the whole text."""
    metrics, words = QFontMetricsF(font), text[:_LONGEST].split()
    block: list[LabelLine] = []
    while words and len(block) < most:
        count = len(words)
        if len(block) < most - 1:
            count = 1
            while count < len(words) and metrics.horizontalAdvance(" ".join(words[: count + 1])) <= width:
                count += 1
        shown = metrics.elidedText(" ".join(words[:count]).strip("· "), Qt.TextElideMode.ElideRight, width)
        block.append(LabelLine(shown, font, tone, metrics.horizontalAdvance(shown), metrics.height()))
        words = words[count:]
    return block
