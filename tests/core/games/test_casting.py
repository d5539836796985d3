import json

import pytest

from core.rules.condition import effects_on
from core.views.report import players_json
from core.views.scene import occupant_view
from tests.rules import cannot
from tests.scenes import play, scene, shown

COMPONENTS = {"verbal", "somatic", "material"}
WAYS = ("Misty Step", "Dimension Door", "Knock", "Wild Shape")


@pytest.fixture(params=["srd51", "srd52"])
def gaol(request):
    return scene(
        f"""
        ruleset: {request.param}
        gear: [{{id: anchor, name: Anchor, places: [feet], effects: {{forbid: teleport}}}}]
        characters:
          - name: Mage
            player: yes
            traits: caster
            hides: focus
            restraints: [{{gear: manacles, at: hands}}]
          - {{name: Hask, role: captor}}
        """
    )


def said(encounter):
    return " ".join(shown(encounter, "Mage")["effects"])


@pytest.mark.parametrize(
    ("commands", "lost", "ways"),
    [
        ([], set(), WAYS),
        (["wear Mage gag"], {"verbal"}, WAYS),
        (["wear Mage gag", "wear Mage rope hands"], COMPONENTS, ["Wild Shape"]),
        (["wear Mage rope hands"], {"somatic", "material"}, WAYS),
        (["option manacles-stop-gestures=true"], {"somatic", "material"}, WAYS),
        (["mark Mage pinned"], {"somatic", "material"}, WAYS),
        (["search Mage"], {"material"}, WAYS),
        (["mark Mage blinded"], set(), ["Dimension Door", "Wild Shape"]),
        (["wear Mage anchor"], set(), ["Knock", "Wild Shape"]),
        (["wear Mage anchor", "mark Mage blinded"], set(), ["Wild Shape"]),
        (["release Mage", "wear Mage rope feet"], set(), ["Misty Step", "Dimension Door", "Wild Shape"]),
        (["release Mage"], set(), []),
        (["mark Mage stunned"], COMPONENTS, []),
        (["knock-out Mage"], COMPONENTS, []),
        (["wear Mage gag", "set Mage traits=none"], set(), []),
    ],
)
def test_what_a_caster_has_left(gaol, commands, lost, ways):
    gaol = play(gaol, *commands)
    assert cannot(gaol, "Mage") & COMPONENTS == lost
    assert [way for way in WAYS if way in said(gaol)] == list(ways)


def test_a_focus_that_is_carried_goes_and_comes_back_with_their_belongings(gaol):
    gaol = play(gaol, 'set Mage hides=none carries="an oak Wand"')
    assert "material" not in cannot(gaol, "Mage")
    assert "material" in cannot(taken := play(gaol, "confiscate Mage"), "Mage")
    assert "material" not in cannot(play(taken, "restore Mage"), "Mage")
    assert "material" in cannot(play(gaol, 'set Mage carries="a wanderer\'s cloak"'), "Mage")


def test_a_spellbook_is_a_focus_only_in_2024(gaol):
    bookish = play(gaol, "set Mage hides=none carries=spellbook")
    assert ("material" in cannot(bookish, "Mage")) == (gaol.ruleset == "srd51")


def test_one_line_says_what_is_open_and_why_the_rest_is_not(gaol):
    gaol = play(gaol, "wear Mage gag", "search Mage")
    assert "Can cast with gestures only [gag, no focus]" in said(gaol)
    assert "components" not in said(gaol)
    assert occupant_view(gaol, gaol.characters["mage"]).penalties.startswith("Casts S · Can take off the gag")


def warnings(encounter):
    notes = effects_on(encounter, encounter.characters["mage"]).notes.values()
    return [note.text for note in notes if note.tone == "danger"]


def test_headgear_is_no_bar_while_the_hands_can_reach_it(gaol):
    hooded = play(gaol, "wear Mage gag", "wear Mage blindfold")
    assert warnings(hooded) == [
        "Can take off the gag and blindfold with no roll, and then get out by"
        " Misty Step, Dimension Door, Freedom of Movement or Knock, if known"
    ]
    bare = play(hooded, "release Mage gag by=Mage", "release Mage blindfold by=Mage")
    assert warnings(bare) == [
        "Could get out by Misty Step, Dimension Door, Freedom of Movement or Knock, if known"
    ]
    assert warnings(play(hooded, "wear Mage rope hands")) == []


def test_a_loose_gag_is_a_danger_even_with_no_spell_to_get_out_by(gaol):
    anchored = play(gaol, "release Mage", "wear Mage anchor", "wear Mage gag", "search Mage")
    assert warnings(anchored) == ["Can take off the gag with no roll, and then cast"]


def test_roped_hands_are_not_said_to_have_no_effect(gaol):
    assert "any other effect is up to you" in said(play(gaol, "release Mage", "wear Mage rope hands"))


def test_the_players_learn_nothing_of_it(gaol):
    seen = players_json(gaol)["characters"]
    assert seen == players_json(play(gaol, "set Mage traits=none hides=none"))["characters"]
    assert "Misty" not in json.dumps(seen)
