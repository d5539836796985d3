"""Older files go through each step up to the newest format, and no field's name is the format's."""

import pytest

from core.model.encounter import Character, Encounter, Streak
from core.storage import migrations
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter


@pytest.fixture
def format_after_next(monkeypatch):
    """Two later formats: the first says `heading` for `name-of-scene`, and the second `title` for that."""

    def renaming(old, new):
        return lambda root: root.value.update({new: root.value.pop(old)})

    newest = migrations.FILE_FORMAT
    steps = {newest: renaming("name-of-scene", "heading"), newest + 1: renaming("heading", "title")}
    monkeypatch.setattr(migrations, "FILE_STEPS", {**migrations.FILE_STEPS, **steps})
    for module in ("core.storage.migrations", "core.storage.reading"):
        monkeypatch.setattr(f"{module}.FILE_FORMAT", newest + 2)
    return newest


def test_a_file_goes_through_each_step_from_its_own_version(format_after_next):
    for version, key in enumerate(("name-of-scene", "heading", "title"), format_after_next):
        assert read_encounter(f"gaoler: {version}\nruleset: legends\n{key}: The ford").title == "The ford"


def test_a_typed_file_with_no_version_is_read_as_the_newest(format_after_next):
    assert read_encounter("ruleset: legends\ntitle: The ford").title == "The ford"


def test_every_earlier_version_has_its_step():
    assert list(migrations.FILE_STEPS) == list(range(1, migrations.FILE_FORMAT))
    assert list(migrations.RECOVERY_STEPS) == list(range(1, migrations.RECOVERY_FORMAT))


def test_a_renamed_field_is_saved_under_its_old_name():
    who = Character(id="vex", name="Vex", streak=Streak(chance=0.5, left=2))
    encounter = Encounter(ruleset="legends", characters={"vex": who})
    assert "  run: {chance: 0.5, left: 2}" in write_encounter(encounter)
    assert read_encounter(write_encounter(encounter)) == encounter
