"""When Qt cannot start, the command says what to do."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import gui
from gui.app import system


def test_a_missing_system_library_is_named_with_its_package(monkeypatch):
    def load(library):
        if "cursor" in library:
            raise OSError(library)

    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr(ctypes, "CDLL", load)
    assert system.diagnosis("no platform plugin").endswith("sudo apt install libxcb-cursor0")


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
