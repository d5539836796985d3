"""Widgets that are reused from one refresh to the next, which keeps the focus and saves time."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from PySide6.QtWidgets import QLayout, QWidget

WidgetT = TypeVar("WidgetT", bound=QWidget)
ItemT = TypeVar("ItemT")


class WidgetPool(Generic[WidgetT]):
    """Fills a layout with as many widgets as there are items, making more only when it runs out."""

    def __init__(self, layout: QLayout, make: Callable[[], WidgetT]) -> None:
        self._layout = layout
        self._make = make
        self._widgets: list[WidgetT] = []
        self._used = 0

    def __iter__(self) -> Iterator[WidgetT]:
        return iter(self._widgets[: self._used])

    def pair(self, items: Iterable[ItemT]) -> list[tuple[WidgetT, ItemT]]:
        """Show one widget for each item, and hide the rest."""
        wanted = list(items)
        while len(self._widgets) < len(wanted):
            self._widgets.append(self._make())
            self._layout.addWidget(self._widgets[-1])
        for widget in self._widgets[len(wanted) : self._used]:
            widget.hide()
        for widget in self._widgets[self._used : len(wanted)]:
            if widget.isHidden():  # a new one in an unshown window is not, and would be styled too soon
                widget.show()
        self._used = len(wanted)
        return list(zip(self._widgets, wanted, strict=False))
