import pytest
from msgspec.structs import replace

from core.model.errors import BadInput
from core.model.times import DAY, HOUR
from core.storage import backups
from core.storage.file import EncounterFile
from gui.app.terminal import main


def saved_as(path, *titles):
    file = EncounterFile(path)
    encounter = file.load()
    for title in titles:
        file.save(replace(encounter, title=title))
    return file


def test_each_save_keeps_what_it_replaced_newest_first(scene):
    typed = scene.read_bytes()
    saves = saved_as(scene, "one", "two", "two", "three").backups()
    assert [save.load().title for save in saves] == ["two", "one", ""]
    assert saves[-1].path.read_bytes() == typed


def test_an_earlier_save_restores_a_file_that_is_damaged(scene):
    saved_as(scene, "one", "two")
    scene.write_bytes(b"\0" * 100)
    file = EncounterFile(scene)
    file.save(file.backups()[0].load(), overwrite=True)
    assert EncounterFile(scene).load().title == "two"


def test_what_a_save_wrote_outlives_the_file(scene):
    file = saved_as(scene, "one")
    written = scene.read_bytes()
    scene.unlink()
    assert file.backups()[0].path.read_bytes() == written


def test_the_terminal_keeps_what_it_wrote(scene):
    assert main(["do", str(scene), "wait 1s"]) == 0
    scene.write_text("")
    assert EncounterFile(scene).backups()[0].load().clock == 1


def test_a_damaged_copy_of_the_last_save_is_made_again(scene):
    file = saved_as(scene, "one")
    backups.backups(scene)[0].path.write_text("")
    file.save(file.load())
    scene.unlink()
    assert file.backups()[0].load().title == "one"


def test_junk_among_the_earlier_saves_hides_none(scene):
    file = saved_as(scene, "one", "two")
    folder = file.backups()[0].path.parent
    for number in range(10, 20):
        (folder / f"{number}-{'0' * 32}.yaml").symlink_to("nowhere")
    (folder / f"20-{'0' * 32}.yaml").mkdir()
    assert [save.load().title for save in file.backups()] == ["one", ""]


def test_an_earlier_save_that_was_cut_short_is_refused_though_it_would_parse(scene):
    (save,) = saved_as(scene, "one").backups()
    save.path.write_text("ruleset: legends\n")
    with pytest.raises(BadInput, match="damaged"):
        save.load()


def test_files_of_one_name_in_two_folders_keep_their_own_saves(scene, tmp_path):
    saved_as(scene, "one")
    assert EncounterFile(tmp_path / scene.name).backups() == []


def test_saves_thin_out_with_age_and_the_first_stays(scene):
    start = 20_000 * DAY
    sessions = [start + week * 7 * DAY for week in range(4)]
    moments = [session + minute * 60 for session in sessions for minute in range(0, 120, 8)]
    for moment in moments:
        backups.keep(scene, str(moment).encode(), moment)
    kept = {int(save.when.timestamp()) for save in backups.backups(scene)}
    last_of_each_hour = {moment // HOUR: moment for moment in moments}.values()
    assert kept == {moments[0], *last_of_each_hour, *moments[-10:]}
