import pytest
from msgspec.structs import replace

from core.model.encounter import Event
from core.model.errors import BadInput
from core.model.restraints import Effect, Gear
from core.storage import folders
from core.storage.file import EncounterFile
from core.storage.packs import load_packs, save_gear

VINE = Gear(
    id="living-vine",
    name="Living vine",
    places=("hands", "feet"),
    price=0.5,
    targets={"slip": 15},
    effects=(Effect(forbid=("hands",), when={"at": ("hands",)}),),
)
SILK = Gear(id="silk", name="Silk", places=("hands",))


def pack(name, text):
    path = folders.gear_packs() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_no_folder_is_no_gear_and_no_problem():
    assert load_packs() == ({}, ())


def test_saved_gear_loads_equal_under_its_ruleset():
    for ruleset, gear in (("legends", VINE), ("legends", SILK), ("srd35", SILK)):
        save_gear(ruleset, gear)
    assert load_packs() == ({"legends": {"living-vine": VINE, "silk": SILK}, "srd35": {"silk": SILK}}, ())


def test_gear_is_replaced_in_the_pack_that_has_it_and_comments_stay():
    path = pack(
        "mine.yml",
        "# Elven\nRuleset: Legends\ngear:\n  - id: Silk\n    name: Silk  # soft\n    places: Hands",
    )
    assert load_packs().gear == {"legends": {"silk": SILK}}
    assert save_gear("legends", replace(SILK, name="Spider silk")) == path
    assert "# Elven" in path.read_text() and "name: Spider silk  # soft" in path.read_text()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("ruleset: legends\ngear:\n- {id: a, name: A, places: hands, price: dear}", 3, "not a number"),
        ("ruleset: legends\ngear:\n- {id: a, name: A, places: hnads}", 3, '"hands"'),
        ("ruleset: legends\ngear:\n- {id: rope, name: A, places: hands}", 3, "already"),
        ("ruleset: legends\ngear:\n- &a {id: a, name: A, places: hands}\n- *a", 4, "repeated"),
        ("gear: []\nruleset: legnds", 2, '"legends"'),
        ("ruleset: legends\ngear: [", 2, "bracket"),
        ("\0", 1, "encoding"),
    ],
)
def test_a_bad_pack_is_told_with_file_and_line_and_is_never_overwritten(text, line, words):
    path = pack("legends.yaml", text)
    assert save_gear("legends", VINE) != path and path.read_text() == text
    gear, (problem,) = load_packs()
    assert gear == {"legends": {"living-vine": VINE}}
    assert str(problem).startswith(f"{path}, line {line}: ") and words in problem.message


def test_gear_in_two_packs_is_taken_from_the_first_and_told():
    for name in "ab":
        last = pack(f"{name}.yaml", f"ruleset: legends\ngear: {{id: silk, name: {name}, places: hands}}")
    gear, (problem,) = load_packs()
    assert (gear["legends"]["silk"].name, problem.path) == ("a", last)


def test_faulty_gear_is_not_saved():
    with pytest.raises(BadInput, match="at least one place"):
        save_gear("legends", replace(VINE, places=()))
    assert load_packs().gear == {}


@pytest.fixture
def vine_scene(scene):
    """Saved with a captive in homebrew gear, and another piece in the pack unused."""
    save_gear("legends", VINE)
    save_gear("legends", SILK)
    scene.write_text(scene.read_text().replace("gear: rope", "gear: living vine"))
    file = EncounterFile(scene)
    file.save(file.load())
    return file


def test_an_encounter_opens_whole_without_the_pack_and_carries_only_what_it_uses(vine_scene):
    assert set(vine_scene.load().gear) == {"living-vine", "silk"}
    (folders.gear_packs() / "legends.yaml").unlink()
    assert vine_scene.load().gear == {"living-vine": VINE}


def test_gear_that_only_an_event_names_is_carried_too(vine_scene):
    vine_scene.save(replace(vine_scene.load(), events=(Event(when=60, do=("bind Vex gear=Silk",)),)))
    (folders.gear_packs() / "legends.yaml").unlink()
    assert vine_scene.load().gear["silk"] == SILK


def test_a_later_edit_to_the_pack_changes_no_saved_scene(vine_scene):
    save_gear("legends", replace(VINE, targets={"slip": 1}))
    assert vine_scene.load().gear["living-vine"] == VINE
