"""Who is suggested to question a prisoner, and what the form says of the roll."""

import pytest

SCENE = """
ruleset: srd52
cells: [{{name: Cellar}}, {{name: Pit}}]
characters:
  - {{name: Ysolde, player: yes, {ysolde}}}
  - {{name: Merrow, cell: Pit, knows: A way out}}
  - {{name: Dob, role: captor}}
  - {{name: Hask, role: captor, player: {hask}}}
"""


def open_check(gm, ysolde, hask):
    gm.open(SCENE.format(ysolde=ysolde, hask=hask))
    gm.select("Merrow")
    gm.click("Roll a check")
    return gm.top


@pytest.mark.parametrize(
    ("ysolde", "hask", "asker"),
    [
        ("cell: Pit", False, "ysolde"),
        ("cell: Cellar", False, "dob"),
        ("cell: Pit, restraints: {gear: gag}", False, "dob"),
        ("cell: Pit", True, "hask"),
    ],
)
def test_it_is_the_freest_player_who_could_talk_to_them(gm, ysolde, hask, asker):
    assert open_check(gm, ysolde, hask).form.editors["roller"].value() == asker


def test_the_preview_names_them_once(gm):
    dialog = open_check(gm, "cell: Pit", hask=False)
    gm.fill("modifier", "3")
    gm.fill("against", "14")
    assert dialog.preview.text() == "Roll the check (questioning Merrow) · 50% · Ysolde: d20+3 against DC 14"
