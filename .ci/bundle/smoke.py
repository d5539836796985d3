"""Unpack a download and use it, with no Python on the path: `python smoke.py ARCHIVE FOLDER`.

The folder is emptied first. It is left holding the app, a PDF and pictures of the window.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = {"win32": "Gaoler/Gaoler.exe", "darwin": "Gaoler.app/Contents/MacOS/Gaoler"}.get(
    sys.platform, "Gaoler/Gaoler"
)


def modules() -> Iterator[str]:
    """Each of Gaoler's modules, and all that they import, even inside a function."""
    for path in [*(ROOT / "core").rglob("*.py"), *(ROOT / "gui").rglob("*.py")]:
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module


def is_for_another_system(module: str) -> bool:
    return module in sys.stdlib_module_names and find_spec(module) is None


def write_workbook(path: Path, name: str) -> None:
    """Write the least that makes a spreadsheet with one character in it."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in (("Name", "Role"), (name, "captive"))
    )
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"'
        for prefix in ("manifest", "office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", f"<manifest:manifest {namespaces}/>")
        book.writestr("content.xml", f'<table:table {namespaces} table:name="Roster">{rows}</table:table>')


def unpack(archive: Path, folder: Path) -> None:
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
    else:
        shutil.unpack_archive(archive, folder)


def run(folder: Path, *words: str | Path) -> str:
    """Run the app as if the machine had no Python, and return what it prints."""
    print("Gaoler", *words, flush=True)
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "LD_", "DYLD_"))}
    environment = kept | {"PATH": str(folder), "GAOLER_HOME": str(folder / "home")}
    done = subprocess.run(
        [folder / PROGRAM, *words],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=900,
        check=False,
    )
    log = folder / "home/errors.log"
    if done.returncode or log.exists() or "Traceback" in done.stderr:
        logged = log.read_text(encoding="utf-8") if log.exists() else ""
        raise SystemExit(f"It failed, with exit code {done.returncode}.\n{done.stderr}{logged}")
    return done.stdout


def main(archive: Path, folder: Path) -> None:
    if folder.exists():
        if any(folder.iterdir()) and not (folder / "modules.txt").exists():
            raise SystemExit(f"{folder} is not the folder of an earlier smoke test. Name a new one.")
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    wanted = sorted(module for module in set(modules()) if not is_for_another_system(module))
    (folder / "modules.txt").write_text("\n".join(wanted), encoding="utf-8")
    unpack(archive, folder)
    scene = shutil.copy(ROOT / "resources/examples/3-under-the-toll-house.yaml", folder / "Geôle 1.yaml")

    run(folder, "--tour", folder, scene)
    assert (folder / "prep.png").exists(), "The tour left no pictures"

    assert "%" in run(folder, "forecast", scene, "--for", "8h"), "The forecast gives no chance"

    run(folder, "sheet", scene, "sheet.pdf")
    assert b"/FontFile" in (folder / "sheet.pdf").read_bytes(), "The PDF has no text"

    write_workbook(folder / "roster.ods", "Zoë")
    state = json.loads(run(folder, "import", scene, "roster.ods", "--json"))
    assert "Zoë" in str(state) and "Zoë" in Path(scene).read_text(encoding="utf-8"), "Nobody was imported"

    shipped = (path.read_text(encoding="utf-8") for path in folder.glob("**/licences/bundled/*.txt"))
    assert any("GNU LESSER GENERAL PUBLIC LICENSE" in text for text in shipped), "The LGPL is missing"
    print(f"The app works, and its {len(wanted)} modules import. See the pictures in {folder}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
