"""The licences of what goes into the app, found by asking where each of its files came from.

A file of unknown origin stops the build. `notices/` has the texts that their owners' packages leave out.
"""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
_OURS = (HERE, *(HERE.parents[1] / name for name in ("core", "docs", "gui", "resources")))
_PYTHON = Path(sys.base_prefix).resolve()
_STANDARD_LIBRARY = (Path(sysconfig.get_path("stdlib")).resolve(), _PYTHON / "DLLs", _PYTHON / "Resources")
# Python, and the libraries whose licences its own reproduces.
_OF_PYTHON = re.compile(r"base_library|(lib)?(python[\d.]*|expat|ffi|mpdec|z|zlib1?)\b", re.IGNORECASE)
_OF_MICROSOFT = re.compile(r"api-ms-win-|msvcp\d|ucrtbase|vcruntime\d", re.IGNORECASE)
_LICENCE_FILE = re.compile(r"-info/(licenses/|licen[cs]e|copying|notice)", re.IGNORECASE)


class Licence(NamedTuple):
    work: str  # its name and version
    texts: tuple[str, ...]


def write(sources: Iterable[Path], folder: Path) -> list[Path]:
    """Write a file for each work that these files are part of."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for work, texts in sorted({_licence_of(source.resolve()) for source in sources}):
        paths.append(folder / f"{work}.txt")
        paths[-1].write_text(f"\n\n{'=' * 40}\n\n".join(map(str.strip, texts)), encoding="utf-8")
    return paths


def _licence_of(path: Path) -> Licence:
    if _OF_MICROSOFT.match(path.name):
        return Licence("Microsoft runtime", _notices("microsoft"))
    if path.name.startswith("libicu") and path in _installed():
        return Licence("ICU", _notices("icu"))
    if any(map(path.is_relative_to, _OURS)):
        return _of_package("gaoler")
    if path in _installed():
        return _of_package(_installed()[path])
    in_library = any(map(path.is_relative_to, _STANDARD_LIBRARY)) and "site-packages" not in path.parts
    if in_library or _OF_PYTHON.match(path.name):
        return _of_python()
    if licence := _of_debian(path):
        return licence
    raise SystemExit(f"No licence is known for {path}. Leave it out, or add a rule to {__file__}.")


@cache
def _notices(*names: str) -> tuple[str, ...]:
    return tuple(_read(HERE / "notices" / f"{name}.txt") for name in names)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


@cache
def _installed() -> dict[Path, str]:
    """Each file that pip has installed, and the name of its package."""
    owners = {}
    for package in distributions():
        name, folder = package.name, Path(str(package.locate_file(""))).resolve()
        owners |= {folder / file: name for file in package.files or ()}
    return owners


@cache
def _of_python() -> Licence:
    windows = _PYTHON / "LICENSE.txt"  # which adds conditions of Microsoft's
    own = (_read(windows),) if windows.exists() else ()
    return Licence(f"Python {platform.python_version()}", own + _notices("python"))


@cache
def _of_package(name: str) -> Licence:
    package = Distribution.from_name(name)
    if name.lower().startswith(("pyside6", "shiboken6")):
        texts = _notices("qt", "LGPL-3.0", "GPL-3.0", "inside-qt")
        return Licence(f"Qt and PySide6 {package.version}", texts)
    files = [file for file in package.files or () if _LICENCE_FILE.search(file.as_posix())]
    if not files:
        raise SystemExit(f"{name} comes with no licence file. Add a rule to {__file__}.")
    # The package's own licence first, then those of what it includes, such as native libraries.
    texts = tuple(_read(Path(file.locate())) for file in sorted(files, key=lambda file: len(file.parts)))
    return Licence(f"{name} {package.version}", (*texts, *_of_crates(package)))


def _of_crates(package: Distribution) -> Iterator[str]:
    """The Rust crates compiled into a package, from its bill of materials, and their licences."""
    bills = (file for file in package.files or () if file.match("sboms/*.json"))
    parts = (part for file in bills for part in json.loads(file.read_text()).get("components", ()))
    lines, needed = [], set()
    for part in parts:
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
            terms = part["licenses"][0]["expression"]
            authors = part.get("author") or f"the authors of {part['name']}"
            lines.append(f"{part['name']} {part['version']}, copyright {authors}: {terms}")
            for term in terms.split(" AND "):
                choices = re.findall(r"[\w.-]+", term)
                needed.add("MIT" if "MIT" in choices else choices[0])
    if lines:
        yield "\n".join(["It includes these Rust crates, whose licences follow.\n", *lines])
        yield from _notices(*sorted(needed))


def _of_debian(path: Path) -> Licence | None:
    if not shutil.which("dpkg-query"):
        return None
    pattern = f"*/{path.parent.name}/{path.name}"  # dpkg may know it under /lib or /usr/lib
    owner = subprocess.run(["dpkg-query", "-S", pattern], capture_output=True, text=True, check=False)
    if owner.returncode:
        return None
    name = owner.stdout.partition(":")[0]
    text = _read(Path("/usr/share/doc", name, "copyright"))
    cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)))
    return Licence(name, (text, *(_read(Path(each)) for each in cited)))
