"""What the story and the advice say must agree with play, with the figures beside them, and with sense."""

import pytest

from core.forecast.advice import advise
from core.forecast.forecaster import Forecaster, captives_of
from core.forecast.measures import measures
from core.forecast.wording import chance_words, median_words, range_words
from core.model.restraints import Effect, Gear
from core.model.times import HOUR, MINUTE
from core.play.edits import SetGear
from core.play.engine import apply
from tests.scenes import play, scene

ROPE = "{gear: rope, at: hands}"
PIT = f"""
    ruleset: srd52
    cells: [{{name: Pit, door: iron-door, key: Hask}}]
    characters:
      - {{name: Grunk, cell: Pit, restraints: {{gear: chain, at: hands}}, tether: {{gear: chain, to: ring}}}}
      - {{name: Tavi, cell: Pit, restraints: {ROPE}}}
      - {{name: Hask, role: captor}}
"""
IRON_DOOR = "It would take Hask's key or a roll (pick DC 15, burst DC 25)."


def story(encounter, horizon=8 * HOUR):
    return Forecaster().forecast(encounter, horizon).story


def advice_on(encounter, horizon):
    forecaster = Forecaster()
    return advise(forecaster, encounter, forecaster.forecast(encounter, horizon), captives_of(encounter))


def test_a_tether_that_falls_with_its_bond_is_not_blamed():
    assert story(scene(PIT)) == (f"Grunk and Tavi stay: nobody can open the iron door. {IRON_DOOR}",)


def test_the_caught_are_told_of_their_door():
    caught = play(scene(PIT), "mark Pit caught")
    assert all("iron door" in sentence for sentence in story(caught))


def test_a_door_that_an_event_opens_is_not_blamed():
    night = play(scene(PIT + "    events: {when: 1h, do: release Tavi at=door}"), "mark Pit caught")
    assert "door" not in " ".join(story(night))


@pytest.mark.parametrize(
    ("by", "hand"), [(", by: Hask", "Hask's own hand"), ("", "the hand of the captor who bound them")]
)
def test_a_bond_that_free_hands_cannot_undo_is_not_said_to_need_them(by, hand):
    wagon = scene(f"""
        ruleset: legends
        cells: [{{name: Wagon}}]
        characters:
          - {{name: Ysolde, cell: Wagon, restraints: {{gear: arcane-manacles, at: hands{by}}}}}
          - {{name: Nix, cell: Wagon}}
          - {{name: Hask, role: captor}}
    """)
    assert story(wagon)[0] == (
        f"Ysolde stays: nobody can undo the arcane manacles. It would take blows or {hand}."
        " They are also behind the strong door."
    )


def test_the_far_end_of_a_tether_is_told_whose_it_is():
    pair = scene("""
        ruleset: srd52
        characters:
          - {name: Moss, stats: {str: 3}}
          - {name: Ann, stats: {str: 3, dex: 1}, tether: {gear: chain, to: Moss, lock: true}}
    """)
    assert story(pair)[0] == "Moss stays: Ann's tether holds them."


def test_those_past_the_third_reason_are_given_no_false_one():
    cells = [{"name": door, "door": door} for door in ("wooden-door", "strong-door", "iron-door", "bars")]
    cast = [{"name": f"C{n}", "cell": cell["name"], "stats": {"str": 1}} for n, cell in enumerate(cells)]
    assert story(scene(f"ruleset: srd35\ncells: {cells}\ncharacters: {cast}"))[3:] == ("C3 also stays.",)


def test_a_door_that_any_of_them_may_burst_is_credited_to_all():
    cast = [
        {"name": name, "cell": "Pit", "stats": {"str": strength, "dex": dex}}
        for name, strength, dex in (("Ann", 14, 8), ("Bob", 14, 10), ("Cy", 14, 12), ("Dot", 3, 10))
    ]
    assert story(scene(f"ruleset: srd52\ncells: [{{name: Pit}}]\ncharacters: {cast}"), MINUTE) == (
        "Ann, Bob or Cy may burst the strong door (38.6%), and free Dot.",
    )


def test_those_past_the_third_escape_are_not_made_to_seem_unlikely():
    gears = ("rope", "chain", "manacles", "net")
    cast = [
        {
            "name": gear,
            "helps": False,
            "stats": {"dex": 20, "str": 20},
            "restraints": {"gear": gear, "at": at},
        }
        for gear, at in zip(gears, ("hands", "hands", "hands", "body"), strict=True)
    ]
    assert story(scene(f"ruleset: srd52\ncharacters: {cast}"))[-1].endswith("usually gets loose too.")


def test_usually_within_is_the_time_of_even_odds():
    night = scene(f"ruleset: srd52\ncharacters: [{{name: Pip, stats: {{dex: 20}}, restraints: {ROPE}}}]")
    forecast = Forecaster().forecast(night, 8 * HOUR)
    assert forecast.story == ("Pip usually slips the rope within 6 s.",)
    assert median_words(forecast.first) == "even odds in 6 s"


def test_a_numbered_group_takes_a_plural_verb():
    gang = play(scene("ruleset: legends\ncharacters: []"), "add Thug count=3 dex=12 helps=false")
    assert story(play(gang, "wear thug* rope hands")) == ("Thug 1 to 3 usually slip the rope within 1 min.",)


def test_a_gap_that_outlasts_the_forecast_is_given_no_end():
    night = scene(f"""
        ruleset: srd52
        starts: 22:00
        characters: [{{name: Pip, restraints: {ROPE}}}, {{name: Dob, role: captor}}]
        watches:
          - {{who: Dob, from: 22:00, to: 00:40, every: day}}
          - {{who: Dob, from: 00:40, to: 03:00, every: day, reach: sight}}
    """)
    sentence = Forecaster().forecast(night, 8 * HOUR).outlooks[0].sentence
    assert sentence.endswith("the gap is from 00:40 on, with a sentry at most.")


def test_a_closer_guard_is_no_way_to_stage_a_jailbreak():
    night = scene(f"""
        ruleset: srd52
        characters: [{{name: Pip, restraints: {ROPE}}}, {{name: Dob, role: captor, stats: {{perception: 8}}}}]
        watches: {{who: Dob, for: 2h, reach: sight}}
    """)
    nearer = scene(f"""
        ruleset: srd52
        characters: [{{name: Pip, restraints: {ROPE}}}, {{name: Dob, role: captor}}]
        watches: {{who: Dob, for: 2h}}
    """)
    advice = advice_on(night, 8 * HOUR)
    assert Forecaster().forecast(nearer, 8 * HOUR).first.free > advice.chance
    assert advice.higher
    assert not any("within reach" in each.title or "Post" in each.title for each in advice.higher)


def test_of_changes_that_are_as_good_the_cheaper_comes_first():
    gang = play(scene("ruleset: legends\ncharacters: [{name: Hask, role: captor}]"), "add Thug count=2")
    gang = play(gang, 'wear "Thug 1" rope hands', 'wear "Thug 2" keyless-shackles hands')
    prices = [each.price for each in advice_on(gang, HOUR).lower if not each.chance]
    assert prices == sorted(prices) and prices[0] == 0 < prices[-1]


def test_estimates_read_in_the_order_of_their_size():
    words = [chance_words(chance, 0.039) for chance in (0, 0.01, 0.03, 0.04, 0.96, 0.97, 1)]
    assert words == [*["under 4%"] * 3, "about 4%", "about 96%", *["over 96%"] * 2]


def test_captives_who_are_told_of_together_get_the_range_of_their_chances():
    assert range_words([0.2, 0.19], 0.02) == "about 19% to 20%"
    assert range_words([0.2, 0.201], 0.02) == "about 20%"


def test_gear_for_the_neck_is_advised_only_if_it_hinders():
    held = scene(f"ruleset: srd52\ncharacters: [{{name: Pip, restraints: {ROPE}}}]")
    yoke = Gear(id="yoke", name="Yoke", places=("neck",), effects=(Effect(cap="speed", amount=5),))
    for gear in (yoke, Gear(id="torc", name="Torc", places=("neck",))):
        held = apply(held, SetGear(gear=gear)).encounter
    titles = [each.title for each in measures(held, held.characters["pip"]) if "neck" in each.title]
    assert titles == ["Bind the neck with yoke"]


def test_a_door_that_nearly_always_opens_is_not_given_its_openers_small_chance():
    told = story(
        scene("""
        ruleset: srd52
        cells: [{name: Pit}]
        characters:
          - {name: Doran, cell: Pit, stats: {str: 18, dex: 3}, pace: 1 min,
             restraints: {gear: manacles, at: feet}}
          - {name: Tam, cell: Pit, stats: {str: 1, dex: 1}, hides: thieves-tools}
        """),
        30 * MINUTE,
    )
    assert "Doran usually frees Tam." in told and not any("burst" in line for line in told)
