"""A tether's anchor is picked from a menu."""

CAMP = """
    ruleset: srd52
    characters:
      - {name: Vex, restraints: {gear: manacles, at: hands}}
      - {name: Odo, restraints: {gear: rope, at: hands}}
      - {name: Pia, states: dead}
      - {name: Mott, role: captor}
"""


def tether(gm, name):
    return [(each.gear, each.anchor or each.to) for each in gm.encounter.characters[name].worn("tether")]


def test_the_cast_and_the_usual_objects_need_no_typing(gm):
    gm.open(CAMP)
    gm.place("tether")
    anchors = [item for item in gm.menu() if item.startswith("To ")]
    assert anchors == ["To a post", "To a tree", "To Mott", "To Odo", "To something else…"]
    gm.choose("To Mott")
    assert tether(gm, "vex") == [("tether", "mott")]
    gm.select("Odo")
    gm.more("Tether")
    gm.choose("With rope", "To a tree")
    assert tether(gm, "odo") == [("rope", "a tree")]


def test_an_object_is_typed_once_and_then_comes_first(gm):
    gm.open(CAMP)
    gm.place("tether", "To something else")
    gm.type("the wagon")
    gm.press("Return")
    gm.more("Untether")
    gm.select("Odo")
    gm.place("tether")
    gm.press("Return")
    assert (tether(gm, "vex"), tether(gm, "odo")) == ([], [("tether", "the wagon")])


def test_only_one_who_wears_cuffs_can_have_them_locked_to_something(gm):
    gm.open(CAMP)
    gm.place("tether", "Lock the manacles", "To a post")
    assert tether(gm, "vex") == [("manacles", "a post")]
    gm.select("Odo")
    gm.place("tether")
    assert not any(item.startswith("Lock") for item in gm.menu())
