"""Freeing several fellows in one step."""

FELLOWS = """
ruleset: srd35
characters:
  - {name: Isolde, player: true}
  - {name: Tam, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
  - {name: Miner, restraints: {gear: manacles, at: feet}}
"""


def test_all_who_need_no_roll_are_freed_in_one_step(gm):
    gm.open(FELLOWS)
    gm.command("give Isolde item=key")
    gm.select("Isolde")
    gm.click("Free the 2 who need no roll")
    assert gm.wears("Tam") == gm.wears("Miner") == []
    gm.click("Undo")
    assert (len(gm.wears("Tam")), len(gm.wears("Miner"))) == (2, 1)
