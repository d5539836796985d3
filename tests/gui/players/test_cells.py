"""The player window shows cells as the players believe them to be."""

JAIL = """
ruleset: srd52
cells: [{name: North cell, door: wooden-door}, {name: South cell, door: bars}]
characters:
  - {name: Odo, cell: South cell}
  - {name: Vex, alias: The stranger, cell: North cell, hides: [key]}
  - {name: Shade, hidden: true, cell: North cell}
"""


def watch(gm, text):
    gm.open(text)
    gm.click("Player window")
    return gm.window.players


def test_a_door_opened_unseen_looks_shut_until_it_is_revealed(gm):
    players = watch(gm, JAIL)
    assert [cell.holds for cell in players.shown_cells] == [("The stranger",), ("Odo",)]
    assert [who.name for who in players.shown] == ["The stranger", "Odo"]
    before = players.grab().toImage()
    gm.command("release Vex at=door by=Vex quietly")
    assert players.grab().toImage() == before
    gm.select("Vex")
    gm.click("Unseen: show the players")
    assert [cell.status for cell in players.shown_cells] == ["Open", "Shut"]


def test_each_page_has_the_cells_of_its_captives(gm):
    cells = ", ".join(f"{{name: Cage {n}}}" for n in range(6))
    cast = ", ".join(f"{{name: Beast {n}, cell: Cage {n}}}" for n in range(6))
    players = watch(gm, f"ruleset: srd52\ncells: [{cells}]\ncharacters: [{cast}]")
    for count in (4, 2):
        assert len(players.shown) == count
        assert {who.cell for who in players.shown} <= {cell.name for cell in players.shown_cells}
        gm.press("Right", to=players)
    gm.click_at(players, players.rect().center())
    assert len(players.shown) == 2
