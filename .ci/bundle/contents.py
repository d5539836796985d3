"""What the app must hold that PyInstaller cannot see, and what PyInstaller finds that it need not hold."""

import re
from pathlib import Path, PurePath

# Libraries import these only if they are there, or only for features that Gaoler does not use.
UNUSED_MODULES = [
    *("_hashlib", "_ssl", "ssl"),  # they bring OpenSSL, and hashlib has its own SHA-256
    *("_bz2", "_lzma", "_sqlite3", "curses", "readline", "tkinter"),
    *("PIL", "pkg_resources", "setuptools"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
]

# Linux only. Every desktop has the other system libraries, and older copies would clash with its own.
FROM_THE_SYSTEM = ["libxcb-*", "libxkbcommon*", "libffi*", "libmpdec*"]

_QT_LIBRARIES = {"Core", "DBus", "Gui", "PrintSupport", "Svg", "Widgets", "XcbQpa"}
_QT_PLUGINS = re.compile(
    r"platforms/\w*q(cocoa|offscreen|windows|xcb)\."
    r"|(iconengines|imageformats)/\w*qsvg"
    r"|platforminputcontexts/\w*(compose|ibus)"
    r"|(platformthemes|printsupport)/"
)
_UNUSED_FILES = re.compile(
    r"PySide6/(Qt/)?translations/"  # Gaoler is in English
    r"|opengl32sw|libxcb-glx"
    r"|direct_url\.json"  # pip's note of the builder's folder
)


def games(root: Path) -> list[str]:
    """The games' modules, which are imported by name."""
    paths = (root / "core/games").iterdir()
    return [f"core.games.{path.stem}" for path in paths if path.name[0].isalpha()]


def resources(root: Path) -> list[tuple[str, str]]:
    """Each data file and the manual, with its folder in the app."""
    paths = (path for path in (root / "resources").rglob("*") if path.suffix not in (".py", ".pyc"))
    files = [(str(path), str(path.parent.relative_to(root))) for path in paths if path.is_file()]
    return [*files, (str(root / "docs"), "resources/manual")]


def is_used(name: str) -> bool:
    """Whether to keep the file that would have this path in the app."""
    path = PurePath(name).as_posix()
    if plugin := re.match(r"PySide6/(?:Qt/)?plugins/(.+)", path):
        return bool(_QT_PLUGINS.match(plugin[1]))
    if library := re.match(r"(?:PySide6/(?:Qt/lib/)?)?(?:lib)?Qt6?([A-Z]\w+)", path):
        return library[1] in _QT_LIBRARIES
    return not _UNUSED_FILES.search(path)
