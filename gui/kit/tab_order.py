"""Tab order that follows the layout. Qt's follows creation, which puts every reused or late widget last."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if (widget := item.widget()) is not None:
            yield widget
        elif (inner := item.layout()) is not None:
            yield from _laid_out(inner)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    children: Iterable[QWidget] = widget.findChildren(
        QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
    )
    placed = sorted(children, key=lambda child: (child.y(), child.x()))
    layout = widget.layout()
    for child in dict.fromkeys((*(_laid_out(layout) if layout is not None else ()), *placed)):
        if child.isVisible() and child.isEnabled() and not child.isWindow():
            yield from _stops(child)


def move_focus(page: QWidget, *, forward: bool) -> bool:
    """Move the focus to the page's next or previous control. For `focusNextPrevChild` to return."""
    stops, focused = list(_stops(page)), page.focusWidget()
    if not stops:  # Qt also asks as it hides the page
        return False
    if focused is not None and not focused.isVisible():  # no key meant for it should press something else
        page.setFocus()
        return True
    place = 0 if forward else -1
    if focused in stops:
        place = stops.index(focused) + (1 if forward else -1)
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[place % len(stops)].setFocus(reason)
    return True
