"""An unexpected error is written to a log file, and the GM is told where."""

import traceback
from datetime import datetime

from core.storage import folders


def report(error: BaseException) -> str:
    """Log it, and return what to tell the GM."""
    path, summary = folders.error_log(), f"Something went wrong inside Gaoler ({type(error).__name__})."
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(datetime.now().isoformat(timespec="seconds"), file=log)
            traceback.print_exception(error, file=log)
    except OSError as trouble:
        return f"{summary} Your encounter is safe. The details could not be logged: {trouble.strerror}."
    return f"{summary} Your encounter is safe. The details are in {path}."
