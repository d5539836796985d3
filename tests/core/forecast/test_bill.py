from core.forecast.bill import bill_of
from tests.scenes import scene


def test_rope_is_measured_and_irons_are_priced_and_weighed():
    bill = bill_of(
        scene("""
            ruleset: legends
            characters:
              - {name: Vex, stats: {wgt: 6}, restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]}
              - name: Odo
                restraints: [{gear: shackles, at: hands}, {gear: shackles, at: feet, material: coral}]
        """)
    )
    assert bill.table() == [
        ["Gear", "No.", "Length", "Price", "Weight", "Slots"],
        ["Rope", "2", "11.2 ft", "—", "—", "—"],
        ["Shackles, steel", "1", "—", "10 coins", "2 lb", "0.5"],
        ["Shackles, coral", "1", "—", "30 coins", "2 lb", "0.5"],
        ["Total", "4", "11.2 ft", "40 coins", "4 lb", "1"],
    ]


def test_manacles_are_named_for_wrist_or_ankle_with_their_size_and_lock():
    bill = bill_of(
        scene("""
            ruleset: srd35
            characters:
              - name: Kell
                restraints: [{gear: manacles, at: hands}, {gear: manacles, at: feet, lock: good}]
              - {name: Ogre, size: large, restraints: {gear: manacles, at: hands}}
        """)
    )
    assert [(line.name, line.price) for line in bill.lines] == [
        ("Manacles, wrist, average lock", 55),
        ("Manacles, ankle, good lock", 95),
        ("Manacles, wrist, large, average lock", 190),
    ]
    assert (bill.total.price, bill.total.weight) == (340, None)
