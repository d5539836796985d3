"""When Qt cannot start, the command says what to do."""

import ctypes
import gc
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import gui
from gui.app import system
from gui.app.terminal import main


def test_a_missing_system_library_is_named_with_its_package(monkeypatch):
    def load(library):
        if "cursor" in library:
            raise OSError(library)

    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(ctypes, "CDLL", load)
    assert system.why_no_window("no platform plugin").endswith("sudo apt install libxcb-cursor0")
    absent = "libxcb-cursor.so.0: cannot open shared object file: No such file or directory"
    assert system.why_no_qt(absent).endswith("sudo apt install libxcb-cursor0")


@pytest.fixture
def qt_of_another_version(monkeypatch):
    complaint = "libc.so.6: version `GLIBC_2.39' not found (required by libQt6Core.so.6)"

    def find_spec(name, *_):
        if name == "gui.app.application":
            raise ImportError(complaint)

    monkeypatch.delitem(sys.modules, "gui.app.application", raising=False)
    monkeypatch.setattr(sys, "meta_path", [SimpleNamespace(find_spec=find_spec), *sys.meta_path])
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    yield complaint
    gc.enable()  # which the launch turned off


def test_a_library_of_the_wrong_version_is_not_blamed_on_the_display(qt_of_another_version, capsys):
    assert main([]) == 2
    assert (
        capsys.readouterr().err == f"A library that Gaoler needs cannot be loaded: {qt_of_another_version}\n"
    )


def test_with_no_console_windows_shows_the_error_in_a_box(qt_of_another_version, monkeypatch):
    shown = []
    user32 = SimpleNamespace(MessageBoxW=lambda _owner, text, *_: shown.append(text))
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
        for name, value in (("platform", "win32"), ("stdout", None), ("stderr", None)):
            windows.setattr(sys, name, value)
        assert main([]) == 2
    [text] = shown
    assert qt_of_another_version in text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_it_says_so_and_does_not_hang():
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    program = "import sys, gui.app.terminal; sys.exit(gui.app.terminal.main([]))"
    root = Path(gui.__file__).parents[1]
    done = subprocess.run(
        [sys.executable, "-c", program], env=env, cwd=root, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 2
    assert re.search("no display|sudo apt install", done.stderr)
