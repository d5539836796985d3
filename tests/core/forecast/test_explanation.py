"""The explanation's facts: routes, openings, nights and, by the fifth law, the true cause of a 0%."""

import pytest

from core.forecast.explanation import records
from core.forecast.explanation.summary import explain
from core.forecast.explanation.ways_out import ways_out
from core.forecast.explanation.words import Words, chance_words
from core.forecast.forecaster import Forecaster
from core.forecast.outlook import Curve
from core.model.times import DAY, HOUR
from core.rules.look_ahead import horizon_of
from core.storage.examples import examples
from tests.core.forecast.generated import HORIZON, WITH_ODDS, tangled
from tests.scenes import play, scene

CAMP = scene("""
    ruleset: srd52
    starts: 22:00
    characters:
      - name: Snag
        stats: {dex: 15, stealth: 6}
        restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
      - {name: Sefa, role: captor, stats: {perception: 7}}
      - {name: Quill, role: captor, stats: {perception: -1}}
    watches:
      - {who: Sefa, from: 06:00, to: 02:00, every: day, reach: sight}
      - {who: Sefa, from: 22:00, to: 02:00, reach: sight}
      - {who: Quill, from: 02:00, to: 06:00, every: day, reach: sight}
""")
ALONE = """
    ruleset: srd52
    starts: 22:00
    cells: [{name: Pit, door: iron-door}]
    characters:
      - {name: Gob, %s}
      - {name: Voss, role: captor}
    %s
"""
IRONS = "restraints: {gear: manacles, at: feet}"
TIED = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]"
SENTRY = "watches: {who: Voss, reach: sight}"


def told_of(encounter, horizon=8 * HOUR):
    return explain(encounter, Forecaster().forecast(encounter, horizon))


def test_a_row_is_the_sum_that_a_gm_would_do():
    told = told_of(CAMP)
    [row] = told.rows
    assert [(step.does, step.place, step.odds) for step in row.steps] == [
        ("Slip", "", pytest.approx(0.4)),
        ("Untie", "feet", 1),
    ]
    assert (row.sneaking.sentries, row.sneaking.odds) == (("quill",), pytest.approx(0.9))
    assert (row.free, row.caught, row.stays) == pytest.approx((0.36, 0.1, 0.54))
    assert (told.opening.at, told.opening.sentries, told.nights) == (4 * HOUR, ("quill",), ())


def test_like_nights_are_given_once():
    [run] = told_of(CAMP, 2 * DAY + 8 * HOUR).nights
    assert (run.first, run.last, run.chance) == (1, 3, pytest.approx(0.36))


def test_an_event_that_decides_it_is_the_opening_after_nights_of_nothing():
    event = "events: {when: day 3 23:00, note: A raid, do: leave Gob}"
    told = told_of(scene(ALONE % (f"{TIED}, guard: Voss", event)), 2 * DAY + 8 * HOUR)
    assert (told.opening.at, told.opening.event.note) == (2 * DAY + HOUR, "A raid")
    assert [(run.first, run.last, run.chance) for run in told.nights] == [
        (1, 2, 0),
        (3, 3, pytest.approx(0.3)),
    ]


def test_a_later_event_that_adds_much_is_told_too():
    event = "events: {when: 03:00, note: A friend comes, do: release Gob at=feet by=Voss}"
    told = told_of(scene(ALONE % (f"{TIED}, stats: {{dex: 20, acrobatics: 8}}", event)))
    assert (told.opening.at, told.turning_point.at) == (0, 5 * HOUR)
    assert told.turning_point.share == pytest.approx(0.3)


def test_a_rescuer_is_named_and_those_who_fare_alike_share_a_row():
    jail = play(
        scene(ALONE % ("cell: Pit, hides: thieves-tools, stats: {sleight-of-hand: 7}", "")), "add Orc count=3"
    )
    picker, rest = told_of(play(jail, "confine orc* cell=Pit")).rows
    assert (picker.captives, len(rest.captives)) == (("gob",), 3)
    assert [(step.by, step.does) for step in rest.steps] == [("gob", "Pick")]


@pytest.mark.parametrize(
    ("captive", "more", "cause", "remedy"),
    [
        (f"{TIED}, tries: false", "", records.DoesNotTry(), "set Gob tries=true"),
        (f"{TIED}, tries: day 2 22:00", "", records.Waits(DAY), "set Gob tries=true"),
        (f"{TIED}, states: unconscious", "", records.HeldByState(("unconscious",)), "clear Gob unconscious"),
        (f"{TIED}, states: pinned", "", records.HeldByState(("pinned",)), "clear Gob pinned"),
        (f"{TIED}, guard: Voss", "", records.Guarded(("voss",)), "leave Gob"),
        (TIED, "watches: {who: Voss, to: 06:00}", records.Guarded(("voss",)), "mark Voss gone"),
        (
            "cell: Pit",
            "",
            records.NoWay(obstacle="iron door", items=("key", "thieves-tools"), hands=False),
            "give Gob item=thieves-tools",
        ),
        (
            IRONS,
            "watches: {who: Voss, reach: sight, to: 06:00}",
            records.DoesNotDare(pytest.approx(0.05 * 0.55), ("voss",)),
            "set Gob tries=always",
        ),
    ],
)
def test_a_nil_chance_gives_its_true_cause_whose_removal_raises_it(captive, more, cause, remedy):
    encounter = scene(ALONE % (captive, more))
    [row] = told_of(encounter).rows
    assert (row.free, row.cause) == (0, cause)
    assert Words(encounter).cause(row.cause)
    [after] = told_of(play(encounter, remedy)).rows
    assert after.free > 0
    assert after.cause is None


@pytest.mark.parametrize("game", WITH_ODDS)
def test_in_any_scene_each_captive_has_one_row_and_each_nil_chance_a_cause_that_holds(game):
    for encounter in (tangled(game, seed) for seed in range(9, 19)):
        forecast = Forecaster().rough(encounter, HORIZON, 20)
        rows = explain(encounter, forecast).rows
        assert sorted(key for row in rows for key in row.captives) == sorted(o.who for o in forecast.outlooks)
        for row in rows:
            assert (row.cause is None) == (row.free > 0)
            assert Words(encounter).how(row)
            who = encounter.characters[row.captives[0]]
            match row.cause:
                case records.DoesNotTry():
                    assert not who.will_try
                case records.DoesNotDare(chance, sentries):
                    assert chance < 0.1
                    assert {*sentries} <= {watch.who for watch in encounter.watches}
                case records.NoWay() if not (encounter.events or who.states):
                    ways = ways_out(encounter, who.id).unbidden
                    assert all(any(step.by or step.aides for step in way.steps) for way in ways)


def test_a_way_that_is_only_loud_is_no_use_under_a_sentry():
    encounter = scene(ALONE % ("cell: Pit, stats: {athletics: 8}", SENTRY))
    cause = told_of(encounter).rows[0].cause
    assert (type(cause), cause.step.does, cause.sentries) == (records.TooLoud, "Burst", ("voss",))
    assert told_of(play(encounter, "mark Voss gone")).chance > 0


def test_too_short_a_look_ahead_is_not_blamed_on_the_bonds():
    assert told_of(scene(ALONE % (TIED, "")), 6).rows[0].cause == records.OutOfTime()


@pytest.mark.parametrize(
    ("chance", "words"), [(0, "0%"), (0.001, "<1%"), (0.165, "17%"), (0.999, ">99%"), (1 - 1e-13, "100%")]
)
def test_a_chance_is_a_whole_percent_and_never_falsely_certain(chance, words):
    assert chance_words(chance) == words


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.open().title)
def test_each_example_is_in_doubt_as_far_as_it_looks_ahead(example):
    encounter = example.open()
    assert encounter.look_ahead
    if encounter.ruleset != "nonlethal":
        told = told_of(encounter, horizon_of(encounter))
        assert 0.1 < told.chance < 0.95
        assert all(bool(row.cause) != bool(row.steps) for row in told.rows)


@pytest.mark.parametrize(
    ("events", "horizon"),
    [
        ("[]", 8 * HOUR),
        ("[{when: day 3 23:00, do: leave Gob}, {when: day 9 08:00, every: day}]", 2 * DAY + 8 * HOUR),
        ("{when: day 3 06:00, note: They arrive}", DAY + 8 * HOUR),
        ("{when: day 2 06:00, do: leave Gob}", DAY + 8 * HOUR),
    ],
)
def test_with_none_saved_it_looks_to_the_dawn_after_the_last_one_off_event(events, horizon):
    encounter = scene(ALONE % (TIED, f"events: {events}"))
    assert horizon_of(encounter) == horizon
    assert horizon_of(play(encounter, "scene look-ahead=1h")) == HOUR


def test_a_danger_just_past_the_look_ahead_is_told():
    encounter = scene(
        ALONE.replace("srd52", "legends") % ("tries: true", SENTRY.replace("}", ", to: 06:00}"))
    )
    forecaster, words = Forecaster(), Words(encounter)
    forecast = forecaster.forecast(encounter, 8 * HOUR)
    told = explain(encounter, forecast, forecaster.further(encounter, forecast))
    assert (told.chance, told.later) == (0, records.Later(8 * HOUR + 60, 1))
    assert "06:01" in words.when(told)
    assert "sees everything" in words.how(told.rows[0])


def test_those_who_lie_low_do_not_start_at_once():
    caught = play(scene(ALONE % (f"{TIED}, stats: {{dex: 18}}", SENTRY)), "mark Gob lying-low for=8h")
    told = told_of(caught, DAY + 8 * HOUR)
    assert (told.opening.at, told.opening.sentries) == (8 * HOUR, ("voss",))


def test_one_who_is_about_to_run_past_a_sentry_is_not_said_to_be_unwatched():
    about_to = play(scene(ALONE % ("tries: always, stats: {stealth: 30}", SENTRY)), "wait 1h")
    assert about_to.prompts
    assert told_of(about_to).opening.sentries == ("voss",)


def test_one_whose_door_stands_open_needs_no_freeing():
    encounter = play(scene(ALONE % ("cell: Pit", SENTRY)), "release Gob at=door by=Voss")
    [row] = told_of(encounter, 2 * DAY).rows
    assert (row.free > 0, row.kept) == (True, False)


def test_aid_that_a_sentry_would_hear_is_too_loud_and_not_wanting():
    cast = ALONE.replace("srd52", "srd35") % ("cell: Pit, stats: {str: 24}", SENTRY)
    encounter = play(scene(cast), "add Bo", "confine Bo cell=Pit")
    cause = next(row.cause for row in told_of(encounter).rows if "gob" in row.captives)
    assert (type(cause), cause.step.aides) == (records.TooLoud, ("bo",))


def test_one_who_is_caught_with_no_way_out_is_told_how_far_they_got():
    encounter = next(each for each in (e.open() for e in examples()) if each.title == "The salt road")
    row = told_of(encounter, DAY).rows[-1]
    assert (row.caught > 0, row.cause.obstacle, row.cause.caught_past) == (True, "shackles", ("rope",))


@pytest.mark.parametrize(("pace", "retry"), [("dawn", None), ("1h", HOUR)])
def test_a_step_says_whether_it_is_retried(pace, retry):
    encounter = play(CAMP, f"option pace={pace}")
    [row] = told_of(encounter).rows
    assert [step.retry for step in row.steps] == [retry, None]
    assert [bool(each.again) for each in Words(encounter).route(row)] == [bool(retry), False, False]


def test_the_day_after_the_last_dawn_is_not_counted_as_a_night():
    nights = told_of(scene(ALONE % (TIED, "")), 2 * DAY).nights
    assert [(run.first, run.last) for run in nights if run.whole] == [(1, 2)]
    assert not nights[-1].whole


def test_a_step_counts_only_the_successes_that_are_still_needed():
    shut_in = scene("""
        ruleset: pf2
        cells: [{name: Shed, door: iron-door}]
        characters: [{name: Vex, cell: Shed, hides: thieves-tools, stats: {thievery: 9}}]
        """)
    begun = play(shut_in, "pick Vex at=door roll=12")
    assert [told_of(each, HOUR).rows[0].steps[0].needs for each in (shut_in, begun)] == [3, 2]


TWO_CELLS = scene("""
    ruleset: srd52
    cells: [{name: Cellar, door: strong-door}, {name: Loft, door: iron-door}]
    characters:
      - {name: Spy, cell: Cellar, stats: {dex: 18}, hides: [thieves-tools]}
      - {name: Brute, cell: Cellar, stats: {str: 12, dex: 20}, restraints: [{gear: rope, at: feet}]}
      - name: Wren
        cell: Loft
        stats: {dex: 1, str: 1}
        restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]
""")


def steps_of(encounter, captive):
    rows = explain(encounter, Forecaster().forecast(encounter, HOUR), Curve(())).rows
    return next(row.steps for row in rows if captive in row.captives)


def test_a_row_shows_the_fellow_who_usually_opens_the_door_and_not_a_long_shot_of_ones_own():
    assert steps_of(TWO_CELLS, "brute")[-1].by == "spy"


def test_a_rescuer_from_another_cell_gets_past_the_door_before_the_bonds_behind_it():
    assert [step.thing for step in steps_of(TWO_CELLS, "wren")] == ["strong door", "iron door", "rope"]
