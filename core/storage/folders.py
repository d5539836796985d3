"""Where Gaoler keeps its own files. `GAOLER_HOME` puts them all under one other folder.

Nothing here is created until something is written to it.
"""

import os
from pathlib import Path

from platformdirs import user_data_path


def root() -> Path:
    chosen = os.environ.get("GAOLER_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("Gaoler", appauthor=False)


def settings() -> Path:
    return root() / "settings.ini"


def error_log() -> Path:
    return root() / "errors.log"


def recovery() -> Path:
    return root() / "recovery"


def backups() -> Path:
    return root() / "earlier-saves"


def gear_packs() -> Path:
    return root() / "gear"


def locks() -> Path:
    return root() / "locks"


def games() -> Path:
    return root() / "games"
