"""An unexpected error is written to a log file, and the GM is told where."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from core.storage import disk, folders


@contextmanager
def raised_from_slots() -> Iterator[None]:
    """Raise at the end of the block the first error in a slot, which Qt would only report."""
    errors: list[BaseException] = []
    usual, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: errors.append(error)
    try:
        yield
    finally:
        sys.excepthook = usual
    if errors:
        raise errors[0]


def report(error: BaseException) -> str:
    """Log an error, and return what to tell the GM."""
    path = folders.error_log()
    summary = f"Something went wrong inside Gaoler ({type(error).__name__}), so that was not finished."
    now, details = datetime.now().isoformat(timespec="seconds"), "".join(traceback.format_exception(error))
    try:
        disk.append(path, f"{now}\n{details}")
    except OSError as trouble:
        return f"{summary} The details could not be logged: {trouble.strerror}."
    return f"{summary} The details are in {path}."
