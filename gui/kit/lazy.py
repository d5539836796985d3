"""A place in a layout whose content is built on first use."""

from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gui.kit.containers import flush_column

WidgetT = TypeVar("WidgetT", bound=QWidget)


class Lazy(QWidget, Generic[WidgetT]):
    """Builds its content when that is first shown or asked for, which keeps the work out of the launch."""

    def __init__(self, build: Callable[[], WidgetT]) -> None:
        super().__init__()
        self._build = build

    @cached_property
    def content(self) -> WidgetT:
        content = self._build()
        flush_column(self).addWidget(content)
        return content

    def show_if(self, wanted: object) -> WidgetT | None:
        """Show this widget and return its content to be filled, or else hide it."""
        content = self.content if wanted else None
        self.setVisible(content is not None)
        return content

    def showEvent(self, event: QShowEvent) -> None:
        self.content.show()
