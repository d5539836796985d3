"""Nothing that an earlier launch, or anything else, left in Gaoler's folder stops the next."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from core.model.encounter import Character, Encounter, Watch
from core.model.restraints import Restraint
from core.storage import folders
from core.storage.recovery import RecoveryCopy
from gui.session.settings import Settings
from tests.gui.driver import GM

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")

GOOD = Encounter(ruleset="legends", title="Good")
OBSTACLES = {
    "folder": Path.mkdir,
    "junk": lambda path: path.write_bytes(bytes(range(256))),
    "loop": lambda path: path.symlink_to(path),
    "dangling link": lambda path: path.symlink_to("nowhere/at/all"),
    "pipe": lambda path: os.mkfifo(path),
}


def left_behind(encounter):
    """A copy as an earlier release wrote it, with no check that it would open."""
    copy = RecoveryCopy()
    with patch("core.storage.recovery._refuse_unless_it_opens"):
        copy.keep(encounter, None, unsaved=True)
        copy.close()
    return copy.path


def notice_in(window):
    notice = window.welcome.notice if window.welcome else window.page.banner
    return f"{notice.title.text()}\n{notice.body.text()}"


@pytest.mark.parametrize("obstacle", OBSTACLES)
@pytest.mark.parametrize(
    "names",
    [
        ["."],
        ["settings.ini", "recovery", "gear", "locks", "earlier-saves", "errors.log"],
        ["recovery/a.json", "recovery/b.lock", "recovery/b.json", "gear/a.yaml"],
    ],
)
def test_with_anything_in_the_way_a_file_opens_and_saves(launch, home, tmp_path, names, obstacle):
    for name in names:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        OBSTACLES[obstacle](home / name)
    file = tmp_path / "ford.yaml"
    file.write_text("ruleset: legends\n")
    (window,) = launch(file).windows
    GM(window).press("H", "Ctrl+S")
    assert "clock: 1 h" in file.read_text()


@pytest.mark.parametrize(
    "junk",
    [
        "a, b",
        "nan",
        "@Invalid()",
        "@Rect(1 2 3 4)",
        r"@ByteArray(\x1\xd9\xd0\xcb\0\x3junk)",
        r"/a\0b",
        r"@Variant(\0\0\0\x7f\0\0\0\x18PySide::PyObjectWrapper\0\0\0\0\x4junk)",
        "/" + "x" * 5000,
    ],
    ids=lambda junk: junk[:12],
)
def test_junk_in_every_setting_is_passed_over(launch, home, junk):
    home.mkdir()
    groups = {
        "appearance": ("scheme", "text-scale"),
        "files": ("recent", "left-open"),
        "commands": ("history",),
        "layout": ("window", "columns"),
    }
    lines = (f"[{group}]\n" + "".join(f"{key}={junk}\n" for key in keys) for group, keys in groups.items())
    folders.settings().write_text("".join(lines))
    manager = launch()
    assert manager.windows[0].welcome.isVisible() and manager.settings.text_scale == 1


def test_a_last_file_in_a_folder_that_cannot_be_entered_is_reported(launch, owner, tmp_path, monkeypatch):
    file = tmp_path / "locked" / "ford.yaml"
    Settings(owner).left_open = [file]

    def barring(real):
        def call(path, *arguments, **keywords):
            if str(path) == str(file):
                raise PermissionError(13, "Permission denied")
            return real(path, *arguments, **keywords)

        return call

    monkeypatch.setattr(os, "stat", barring(os.stat))
    monkeypatch.setattr(Path, "open", barring(Path.open))
    gm = GM(launch().windows[0])
    assert gm.window.welcome.isVisible() and "Permission denied" in gm.top.text.toPlainText()


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_last_file_that_became_something_else_leaves_the_welcome(launch, owner, tmp_path, obstacle):
    OBSTACLES[obstacle](tmp_path / "ford.yaml")
    Settings(owner).left_open = [tmp_path / "ford.yaml"]
    assert launch().windows[0].welcome.isVisible()


def with_vex(**facts):
    return replace(GOOD, characters={"vex": Character(id="vex", name="Vex", **facts)})


@pytest.mark.parametrize(
    "bad",
    [
        replace(GOOD, ruleset="chess"),
        replace(GOOD, watches=(Watch(who="ghost", start=0),), on_watch=(Watch(who="ghost", start=0),)),
        with_vex(restraints=(Restraint(gear="moonbeam", at="hands"),)),
        with_vex(states=("moonstruck",)),
        with_vex(body="cube"),
    ],
)
def test_a_copy_that_decodes_but_makes_no_sense_is_set_aside(launch, bad):
    path = left_behind(bad)
    data = path.read_bytes()
    left_behind(GOOD)
    (window,) = launch().windows
    assert window.document.encounter == GOOD and "set aside" in notice_in(window)
    assert path.with_suffix(".damaged").read_bytes() == data and not path.exists()


def test_a_copy_that_breaks_a_slot_of_the_window_is_set_aside(launch, monkeypatch):
    path = left_behind(GOOD)
    monkeypatch.setattr("gui.play.clock.bar.tracked", lambda _: 1 / 0)
    (window,) = launch().windows
    assert window.welcome.isVisible() and path.with_suffix(".damaged").exists()
    assert "ZeroDivisionError" in folders.error_log().read_text()


def test_a_copy_that_cannot_be_claimed_is_reported_and_left(launch):
    path = left_behind(GOOD)
    path.with_suffix(".lock").unlink(missing_ok=True)
    path.with_suffix(".lock").mkdir()
    assert "cannot be opened" in notice_in(launch().windows[0]) and path.exists()
