import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QMessageBox, QWidget

from core.commands.grammar import parse_command
from core.model.encounter import Encounter
from core.model.restraints import PLACES
from core.rules.equipment.gear import catalog, is_door
from core.rules.ruleset import SHIPPED, ruleset
from core.storage import folders
from core.storage.file import EncounterFile
from core.storage.packs import load_packs, save_gear
from core.views.homebrew import gear_preview, single_effects
from core.views.offers.places import place_offers
from gui.homebrew.dialog import HomebrewDialog
from gui.homebrew.gear_form import GearForm
from gui.session.document import Document
from tests.gaols import ONE_PRISONER
from tests.scenes import scene, shown

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def document(owner):
    made = Document(owner)
    made.start(scene("ruleset: srd52\ncharacters: {name: Vex, states: willing}"))
    yield made
    made.close()


@pytest.fixture
def homebrew(qtbot, document):
    parent = QWidget()
    qtbot.addWidget(parent)

    class Workshop:
        def open(self):
            self.dialog = HomebrewDialog(document, parent)
            self.dialog.open()
            return self

        def pick(self, name):
            listing = self.dialog.listing
            [item] = listing.findItems(name, Qt.MatchFlag.MatchExactly)
            qtbot.mouseClick(listing.viewport(), LEFT, pos=listing.visualItemRect(item).center())

        def field(self, key):
            return self.dialog.form.findChild(QWidget, key)

        def type(self, key, text):
            self.field(key).selectAll()
            qtbot.keyClicks(self.field(key), text)

        def click(self, widget):
            qtbot.mouseClick(widget, LEFT)

        def make(self, name):
            self.pick("Manacles")
            self.type("name", name)
            self.click(self.dialog.save)

    return Workshop().open()


def test_a_new_restraint_works_at_once_and_outlives_its_pack(qtbot, homebrew, document, tmp_path):
    homebrew.pick("Manacles")
    for key, text in (("name", "Witch irons"), ("price", "75"), ("slip", "16")):
        homebrew.type(key, text)
    qtbot.keyClicks(homebrew.field("look"), "Arc")
    form = homebrew.dialog.form
    qtbot.keyClick(form.facts.editors["places"].boxes["neck"], Qt.Key.Key_Space)
    homebrew.click(form.effects.rows[0].remove)
    homebrew.click(form.effects.add)
    qtbot.keyClicks(form.effects.rows[0].subject, "speak")
    assert form.picture.figure.marks[0].look == "arcane"
    homebrew.click(homebrew.dialog.save)

    assert document.do(parse_command(document.encounter, "bind Vex witch-irons neck"))
    vex = shown(document.encounter, "Vex")
    assert (vex["cannot"], vex["states"], vex["actions"][0]["odds"]) == (["speak"], ["willing"], 0.25)
    gear = load_packs().gear["srd52"]["witch-irons"]
    assert (gear.kind, gear.details, gear.price) == ("manacles", ("dc",), 75)

    document.storage.save(tmp_path / "night.yaml")
    shutil.rmtree(folders.gear_packs())
    assert EncounterFile(tmp_path / "night.yaml").load() == document.encounter


def test_a_new_door_shuts_a_cell_and_goes_on_nobody(qtbot, homebrew, document):
    homebrew.pick("Wooden door")
    form = homebrew.dialog.form
    assert "slip" not in form.targets and not form.effects.isVisible()
    for key, text in (("name", "Bone cage"), ("burst", "11")):
        homebrew.type(key, text)
    qtbot.keyClicks(homebrew.field("look"), "Bars")
    assert form.picture.figure.look == "bars"
    homebrew.click(homebrew.dialog.save)

    for command in ("cell Pit door=bone-cage", "confine Vex cell=Pit"):
        assert document.do(parse_command(document.encounter, command))
    actions = shown(document.encounter, "Vex")["actions"]
    assert [action["odds"] for action in actions if action["verb"] == "burst"] == [0.5]
    bindings = (place_offers(document.encounter, ["vex"], place).bindings for place in PLACES)
    assert "Bone cage" not in [offer.title for offers in bindings for offer in offers]


@pytest.mark.parametrize("game", SHIPPED)
def test_an_unedited_copy_of_any_shipped_gear_acts_like_it(qtbot, game):
    encounter = Encounter(ruleset=game)
    for original in ruleset(game).gear.values():
        qtbot.addWidget(form := GearForm(encounter, original))
        assert form.gear() == replace(original, effects=tuple(single_effects(original)))
        for place in () if is_door(original) else original.places:
            assert gear_preview(encounter, form.gear(), place) == gear_preview(encounter, original, place)


def test_the_id_stays_when_it_is_renamed_and_a_copy_gets_its_own(homebrew, document):
    homebrew.make("Witch irons")
    homebrew.type("name", "Cold irons")
    homebrew.click(homebrew.dialog.save)
    homebrew.type("name", "Witch irons")
    homebrew.click(homebrew.dialog.save_copy)
    names = {key: gear.name for key, gear in document.encounter.gear.items()}
    assert names == {"witch-irons": "Cold irons", "witch-irons-2": "Witch irons"}


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("name", " ", "needs a name"),
        ("name", "ROPE", "already gear called"),
        ("slip", "hard", 'Slip: "hard" is not a whole number'),
        ("hp", "0", "at least 1 hit point"),
    ],
)
def test_a_faulty_restraint_is_not_saved(homebrew, document, key, text, reason):
    homebrew.pick("Manacles")
    homebrew.type(key, text)
    homebrew.click(homebrew.dialog.save)
    assert reason in homebrew.dialog.message.text()
    assert not (document.encounter.gear or load_packs().gear)


def test_a_changed_pack_is_taken_up_only_when_asked(homebrew, document):
    homebrew.make("Witch irons")
    homebrew.dialog.close()
    save_gear("srd52", replace(document.encounter.gear["witch-irons"], price=9))
    dialog = homebrew.open().dialog
    assert "differs" in dialog.notice.text()
    assert document.encounter.gear["witch-irons"].price == 2
    homebrew.click(dialog.use_packed)
    assert (document.encounter.gear["witch-irons"].price, homebrew.field("price").text()) == (9, "9")
    assert not dialog.use_packed.isVisible()


def test_a_bad_pack_is_shown_with_its_file_and_line(homebrew):
    homebrew.dialog.close()
    folders.gear_packs().mkdir(parents=True)
    (folders.gear_packs() / "mine.yaml").write_text("ruleset: srd52\ngear:\n- {id: a, name: A, places: hand}")
    assert 'mine.yaml, line 3: Unknown place "hand"' in homebrew.open().dialog.problems.toPlainText()


def test_typing_is_kept_until_it_is_saved_or_discarded(qtbot, homebrew):
    homebrew.type("name", "Half done")
    homebrew.pick("Rope")
    qtbot.keyClick(homebrew.dialog, Qt.Key.Key_Escape)
    question = homebrew.dialog.findChild(QMessageBox)
    homebrew.pick("Manacles")
    assert homebrew.dialog.isVisible()
    assert homebrew.field("name").text() == "Half done"
    homebrew.click(question.button(QMessageBox.StandardButton.Discard))
    assert not homebrew.dialog.isVisible()


def controls_of(form):
    """In the order that they are read."""
    for editor in (*form.facts.editors.values(), *form.targets.values()):
        yield from editor.widget.findChildren(QCheckBox) or [editor.widget]
    yield form.fold.link
    for row in form.effects.rows:
        yield from (row.kind, row.subject, row.note, row.amount, row.when, row.remove)
    yield from (form.effects.add, form.place, form.outcome)


def test_tab_goes_through_the_form_before_the_buttons(qtbot, homebrew):
    dialog, visited = homebrew.dialog, []
    homebrew.click(dialog.form.effects.add)
    QApplication.processEvents()
    dialog.listing.setFocus()
    while dialog.focusWidget() is not dialog.save and len(visited) < 99:
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        visited.append(dialog.focusWidget())
    assert visited[:-1] == [stop for stop in controls_of(dialog.form) if stop.isVisible()]


def test_special_rules_are_folded_away_and_saved(homebrew):
    homebrew.open().pick("Iron bands")
    fold = homebrew.dialog.form.fold
    assert not fold.is_open
    homebrew.click(fold.link)
    homebrew.type("lasts", "soon")
    homebrew.click(homebrew.dialog.save)
    assert "lasts" in homebrew.dialog.message.text()
    homebrew.type("lasts", "10 min")
    homebrew.click(homebrew.dialog.save)
    saved = load_packs().gear["srd52"]["custom-iron-bands"]
    assert (saved.retry_wait, saved.lasts, saved.magic) == ("24 h", "10 min", True)


def delete(homebrew, answer="Delete"):
    homebrew.click(homebrew.dialog.delete)
    question = QApplication.activeModalWidget()
    homebrew.click(next(each for each in question.buttons() if each.text() == answer))


def test_deleting_keeps_the_packs_comments_and_other_gear(homebrew, document):
    pack = folders.gear_packs() / "mine.yaml"
    pack.parent.mkdir(parents=True, exist_ok=True)
    pack.write_text(
        "# My things\nruleset: srd52\ngear:\n  # From the swamp\n  - {id: vine, name: Vine, places: body}\n"
        "  - {id: silk, name: Silk, places: hands}  # Costly\n"
    )
    homebrew.open().pick("Vine")
    delete(homebrew, "Cancel")
    assert list(load_packs().gear["srd52"]) == ["vine", "silk"]
    delete(homebrew)
    assert list(load_packs().gear["srd52"]) == ["silk"]
    homebrew.pick("Silk")
    delete(homebrew)
    assert load_packs() == ({"srd52": {}}, ())
    assert all(words in pack.read_text() for words in ("# My things", "# From the swamp", "# Costly"))
    assert homebrew.dialog.delete.isHidden()


def test_deleting_what_is_worn_leaves_the_encounter_its_copy(homebrew, document):
    homebrew.open().make("Witch irons")
    document.do(parse_command(document.encounter, "bind Vex witch-irons"))
    delete(homebrew)
    assert (load_packs().gear["srd52"], list(document.encounter.gear)) == ({}, ["witch-irons"])
    homebrew.click(homebrew.dialog.delete)
    assert "in use here" in homebrew.dialog.message.text()
    document.do(parse_command(document.encounter, "release Vex"))
    delete(homebrew)
    assert document.encounter.gear == {}


def test_a_homebrew_net_says_where_its_dc_goes(gm):
    gm.open(ONE_PRISONER)
    form = GearForm(gm.encounter, catalog(gm.encounter)["net"])
    assert any("its DC goes under Dex save DC" in each.text() for each in form.findChildren(QLabel))
    assert form.targets["save"].field.title == "Dex save DC"
