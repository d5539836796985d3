"""The player window shows cells as the players believe them to be."""

JAIL = """
ruleset: srd52
cells: [{name: North cell, door: wooden-door}, {name: South cell, door: bars}]
characters:
  - {name: Odo, cell: South cell}
  - {name: Vex, alias: The stranger, cell: North cell, hides: [key]}
  - {name: Shade, hidden: true, cell: North cell}
"""


def titles(players):
    return [box.card.paragraphs[0].text for box in players.boxes]


def watch(gm, text):
    gm.open(text)
    gm.click("Player window")
    return gm.window.players


def test_a_door_opened_unseen_looks_shut_until_it_is_revealed(gm):
    players = watch(gm, JAIL)
    assert titles(players) == ["North cell", "The stranger", "South cell", "Odo"]
    before = players.grab().toImage()
    gm.command("release Vex at=door by=Vex quietly")
    assert players.grab().toImage() == before
    gm.select("Vex")
    gm.click("Show the players")
    assert [cell.status for cell in players.view.cells] == ["Open", "Shut"]


def test_each_page_has_the_cells_of_its_captives(gm):
    cells = ", ".join(f"{{name: Cage {n}}}" for n in range(30))
    cast = ", ".join(f"{{name: Beast {n}, cell: Cage {n}}}" for n in range(30))
    players = watch(gm, f"ruleset: srd52\ncells: [{cells}]\ncharacters: [{cast}]")
    pages = []
    for _ in players.arrangement.pages:
        pages.append(titles(players))
        gm.press("Right", to=players)
    assert [title for page in pages for title in page] == [
        f"{kind} {n}" for n in range(30) for kind in ("Cage", "Beast")
    ]
    assert titles(players) == pages[0]
    gm.click_at(players, players.rect().center())
    assert titles(players) == pages[1]
