"""Advice is what a party could do, and each card keeps its word."""

import pytest
from msgspec.structs import replace

from core.forecast.advice import advise
from core.forecast.advice.bonds import bond_measures, gifts
from core.forecast.advice.cells import door_measures
from core.forecast.advice.measures import Aim
from core.forecast.advice.watches import watch_measures
from core.forecast.forecaster import Forecaster
from core.model.restraints import Gear
from core.model.times import DAY, HOUR, MINUTE
from core.play.edits import SetGear
from core.play.engine import apply
from core.play.history import History
from core.rules import rota
from tests.core.forecast.generated import WITH_ODDS, camp, read
from tests.scenes import play, scene

NIGHT = 8 * HOUR
CAMP = """
    ruleset: srd52
    starts: "22:00"
    characters:
      - name: Snag
        stats: {dex: 18, stealth: 6}
        restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
      - {name: Sefa, role: captor, stats: {perception: 7}}
      - {name: Quill, role: captor, stats: {perception: -1}}
"""
SHIFTS = "    watches: [{who: Sefa, for: 4h, reach: sight}, {who: Quill, from: 4h, for: 4h, reach: sight}]"
GAOL = """
    ruleset: srd35
    cells: [{name: North, door: iron-door, lock: average}, {name: South, door: iron-door, lock: amazing}]
    characters:
      - {name: Wren, cell: North, stats: {open-lock: 6}, hides: thieves-tools}
      - {name: Ash, cell: North, stats: {str: 4}}
"""


def advice_on(encounter, horizon=NIGHT):
    forecaster = Forecaster()
    forecast = forecaster.forecast(encounter, horizon)
    return advise(forecaster, encounter, forecast)


def titled(suggestions):
    return {suggestion.title: suggestion for suggestion in suggestions}


def taken(encounter, suggestion):
    history = History(encounter)
    history.do(*suggestion.changes, label=suggestion.title)
    return history.present


@pytest.mark.parametrize("game", WITH_ODDS)
def test_each_card_gives_the_chance_that_it_showed_whatever_the_dice(game):
    encounter = read(camp(game, 4, size=2) | {"options": {"pace": "dawn"}})
    advice = advice_on(encounter)
    assert advice.chance == Forecaster().forecast(encounter, NIGHT).first.free
    assert max(s.chance for s in advice.lower) < advice.chance < min(s.chance for s in advice.higher)
    for seed, suggestion in enumerate((*advice.lower, *advice.higher)):
        after = Forecaster().forecast(taken(replace(encounter, seed=seed), suggestion), NIGHT)
        assert after.first.free == pytest.approx(
            suggestion.chance, abs=suggestion.margin + after.margin + 1e-6
        )


def test_gear_comes_with_its_price_and_before_a_longer_watch(monkeypatch):
    monkeypatch.setattr("core.forecast.advice.choosing.MOST_SHOWN", 9)
    lower = advice_on(scene(CAMP + SHIFTS)).lower
    titles = list(titled(lower))
    assert titled(lower)["Manacles on their feet"].price == 2
    assert titles[-1] == "Sefa takes Quill's watch"
    assert [
        r.gear
        for r in taken(scene(CAMP), titled(lower)["Manacles on their feet"]).characters["snag"].restraints
    ] == ["rope", "manacles"]


@pytest.mark.parametrize("horizon", [NIGHT, 3 * DAY])
@pytest.mark.parametrize("hours", [1, 4, 6, 8])
def test_nobody_is_asked_to_stand_watch_for_more_than_eight_hours_a_day(hours, horizon):
    shifts = SHIFTS.replace("4h", f"{hours}h").replace("reach:", "every: day, reach:")
    encounter = scene(CAMP + shifts)
    measures = list(watch_measures(encounter, [encounter.characters["snag"]], horizon))
    assert ("Sefa takes Quill's watch" in titled(measures)) == (hours <= 4)
    for measure in measures:
        watches = taken(encounter, measure).watches
        on_duty = [watch.who for hour in range(24, 48) for watch in rota.under_way(watches, hour * HOUR)]
        assert max(map(on_duty.count, ("sefa", "quill"))) <= 8


def test_a_gap_in_the_rota_is_filled_every_night():
    encounter = scene(CAMP + "    watches: {who: Sefa, from: '00:00', to: '22:00', every: day}")
    advice = advice_on(encounter, 3 * DAY)
    assert titled(advice.lower)["Quill guards 22:00 to 00:00, daily"].chance == 0


def test_what_is_stronger_is_offered_only_to_lower_the_risk_and_what_is_weaker_only_to_raise_it():
    gaol = play(scene(GAOL), "bind Wren manacles feet force")
    wren = gaol.characters["wren"]
    aims = {each.title: each.aim for each in (*door_measures(gaol, wren), *bond_measures(gaol, wren))}
    assert aims["North: lock good, DC 30"] is aims["Masterwork manacles on their feet"] is Aim.LOWER
    assert aims["North: lock simple, DC 20"] is aims["North: wooden door"] is Aim.RAISE
    assert aims["Only rope on their feet"] is Aim.RAISE


def test_a_lock_is_not_offered_to_raise_the_risk_even_where_it_would():
    """A lock on the chain would give Vex's tools something to pick."""
    vex = "{name: Vex, stats: {thieves-tools: 5}, hides: thieves-tools, restraints: {gear: chain, at: feet}}"
    encounter = scene(f"ruleset: srd51\ncharacters: [{vex}]")
    advice = advice_on(encounter, MINUTE)
    assert Forecaster().forecast(play(encounter, "adjust Vex lock=yes"), MINUTE).first.free > advice.chance
    assert not any("lock" in title for title in titled(advice.higher))


def test_tools_call_for_a_search_and_a_better_cell():
    assert {"Search them", "Move Wren to South"} <= titled(advice_on(scene(GAOL), MINUTE).lower).keys()


def test_gear_is_never_forced_where_it_does_not_fit():
    lower = advice_on(play(scene(CAMP), "set Snag size=large")).lower
    assert lower
    assert not any("Manacles" in title for title in titled(lower))


@pytest.mark.parametrize(("price", "offered"), [(0.5, True), (900, False)])
def test_homebrew_gear_is_advised_unless_it_costs_a_fortune(price, offered):
    gear = Gear(
        id="star-irons",
        name="Star irons",
        places=("feet",),
        price=price,
        keyed=True,
        look="irons",
        targets={"slip": 40},
    )
    stocked = apply(scene(CAMP), SetGear(gear=gear)).encounter
    assert ("Star irons on their feet" in titled(advice_on(stocked).lower)) == offered


def test_all_are_advised_on_together():
    gang = play(
        scene("ruleset: legends\ncharacters: []"),
        "add Thug count=3 helps=false",
        "bind thug* rope feet force",
    )
    together, alone = advice_on(gang, HOUR), advice_on(play(gang, 'remove "Thug 1"', 'remove "Thug 3"'), HOUR)
    assert together.chance == pytest.approx(1 - (1 - alone.chance) ** 3)
    title = "Shackles on their feet"
    assert (titled(together.lower)[title].price, titled(alone.lower)[title].price) == (30, 10)


@pytest.mark.parametrize(("horizon", "length"), [(4 * MINUTE, 4 * MINUTE), (3 * DAY, 2 * HOUR)])
def test_a_gap_that_comes_once_is_filled_once_and_no_longer_than_the_scene(horizon, length):
    encounter = scene(CAMP + "    watches: {who: Sefa, from: '00:00'}")
    measures = watch_measures(encounter, [encounter.characters["snag"]], horizon)
    relief = taken(encounter, next(each for each in measures if each.family == "gap")).watches[-1]
    assert (relief.start, relief.length, relief.every) == (0, length, 0)


def test_gear_that_the_gm_would_have_to_make_up_is_not_advised():
    encounter = scene("ruleset: action\ncharacters: [{name: Bo}]")
    advised = {each.changes[0].args["gear"] for each in bond_measures(encounter, encounter.characters["bo"])}
    assert "rope" in advised
    assert "custom" not in advised


def test_finishing_the_tying_is_advised():
    tied = play(
        scene("ruleset: legends\ncharacters: [{name: Bo}]"),
        "bind Bo rope hands force",
        "bind Bo rope feet force",
    )
    assert "Rope around them" in titled(advice_on(tied, HOUR).lower)


def test_a_smuggled_key_leaves_the_jailer_theirs():
    gaol = play(scene(GAOL), "add Voss role=captor", "cell North key=Voss")
    key = next(each for each in gifts(gaol, [gaol.characters["wren"]]) if "key" in each.title)
    after = taken(gaol, key)
    assert {*after.characters["wren"].hides} == {"thieves-tools", "key"}
    assert after.cells["north"].door.key == "voss"
