"""The SRD's magic restraints, the web and the collar, and homebrew with the same keys."""

import msgspec
import pytest
from msgspec.structs import replace

from core.commands.grammar import parse_command
from core.forecast.forecaster import Forecaster
from core.model.encounter import Encounter
from core.model.times import DAY, HOUR
from core.play.continuing import continued, partings
from core.play.engine import apply
from core.play.getaway.intentions import Intentions
from core.play.waiting.skipping_retries import RetrySkipper
from core.schema.problems import FileProblems
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.offers.offer import offer_of
from core.views.public import public_view
from core.views.timers import agenda, timer_view
from tests.rules import cannot, log, odds, refusal, states, timers, worn
from tests.scenes import play, scene, sit_out

both = pytest.mark.parametrize("edition", ["srd51", "srd52"])


def camp(edition, wears="", ogre="", more="", seed=1):
    return scene(
        f"""
        ruleset: {edition}
        characters:
          - name: Ogre
            size: large
            runs: no
            stats: {{str: 19, dex: 8, ac: 11, athletics: 10}}
            restraints: [{wears}]
            {ogre}
          - {{name: Pal, hides: [knife, key], tries: no}}
          - {{name: Mara, role: captor, stats: {{dex: 16}}}}
          - {{name: Jon, role: captor}}
        {more}
        """,
        seed,
    )


def chance(encounter, command):
    return pytest.approx(offer_of(encounter, parse_command(encounter, command)).odds)


@pytest.mark.parametrize(
    ("edition", "gear", "verb", "expected"),
    [
        ("srd51", "{gear: dimensional-shackles}", "burst", 0.05),
        ("srd52", "{gear: dimensional-shackles}", "burst", 0.05),
        ("srd51", "{gear: iron-bands}", "burst", 0.25),
        ("srd52", "{gear: iron-bands}", "burst", 0.55),
        ("srd51", "{gear: rope-of-entanglement}", "burst", 0.5),
        ("srd52", "{gear: rope-of-entanglement}", "burst", 0.8),
        ("srd52", "{gear: rope-of-entanglement}", "slip", 0.25),
        ("srd51", "{gear: web, dc: 17}", "burst", 0.4),
        ("srd52", "{gear: web, dc: 17}", "burst", 0.7),
        ("srd51", "{gear: collar}", "burst", 0.25),
        ("srd52", "{gear: collar}", "burst", 0.3),
    ],
)
def test_each_is_escaped_with_its_editions_stat(edition, gear, verb, expected):
    assert odds(camp(edition, gear), "Ogre", verb) == expected


@both
def test_what_it_takes_to_put_each_on(edition):
    start = camp(edition)
    assert chance(start, "bind Ogre rope-of-entanglement by=Mara") == 0.75
    assert chance(start, "bind Ogre web dc=12 by=Mara") == 0.6
    assert chance(start, "bind Ogre iron-bands by=Mara") == 0.75
    assert chance(play(start, "set Ogre ac=30"), "bind Ogre iron-bands by=Mara") == 0.05
    assert chance(play(start, "wear Ogre net"), "bind Ogre iron-bands by=Mara") == 1 - 0.25**2
    assert worn(play(start, "bind Ogre web dc=12 roll=13"), "Ogre") == []
    assert "restrained" in states(play(start, "bind Ogre web dc=12 roll=12"), "Ogre")
    assert "incapacitated" in refusal(play(start, "mark Ogre grappled"), "bind Ogre dimensional-shackles")
    assert "teleport" in cannot(play(start, "mark Ogre stunned", "bind Ogre dimensional-shackles"), "Ogre")


@both
@pytest.mark.parametrize(
    ("gear", "size"),
    [
        ("dimensional-shackles", "tiny"),
        ("dimensional-shackles", "huge"),
        ("iron-bands", "gargantuan"),
        ("collar", "large"),
    ],
)
def test_sizes_that_do_not_fit(edition, gear, size):
    assert "wrong size" in refusal(play(camp(edition), f"set Ogre size={size}"), f"wear Ogre {gear}")


@both
def test_a_webs_dc_gives_no_way_to_slip_it(edition):
    for web in ("{gear: web, dc: 5}", "{gear: web}"):
        assert refusal(camp(edition, web), "slip Ogre") == "There is no way to slip the web."


@both
@pytest.mark.parametrize("gear", ["dimensional-shackles", "iron-bands", "rope-of-entanglement", "web"])
def test_only_whoever_used_the_magic_releases_it(edition, gear):
    held = camp(edition, f"{{gear: {gear}, by: Mara}}")
    for other in ("Pal", "Jon", "Ogre"):
        assert "Only Mara" in refusal(held, f"release Ogre by={other}")
    assert worn(play(held, "release Ogre by=Mara"), "Ogre") == []
    onward = continued(held, ["ogre", "jon"], title="", starts=0, keep_cells=False)
    assert list(partings(held, ["ogre", "jon"], keep_cells=False)) == ["Mara alone can release Ogre."]
    assert "whoever used the magic" in refusal(onward, "release Ogre by=Jon")
    if gear != "iron-bands":
        assert "Only Ogre" in refusal(held, "burst Ogre by=Pal")


def test_a_wait_is_for_one_creature_and_one_piece():
    start = play(camp("srd52", "{gear: iron-bands}, {gear: rope, at: feet}"), "wear Jon iron-bands")
    missed = play(start, "burst Ogre gear=iron-bands roll=1")
    assert timers(missed, "Ogre")["gear-wait"] == DAY
    assert "must wait" in refusal(missed, "burst Ogre gear=iron-bands")
    assert worn(play(missed, "burst Ogre rope roll=20"), "Ogre") == ["iron-bands@body"]
    helped = play(missed, "burst Ogre iron-bands by=Pal roll=1")
    assert "Pal has failed" in refusal(helped, "burst Ogre iron-bands by=Pal")
    assert worn(play(helped, "burst Jon by=Pal roll=20"), "Jon") == []
    assert timers(play(helped, "remove Ogre"), "Pal") == {}
    freed = play(helped, "release Ogre")
    assert "gear-wait" not in timers(freed, "Ogre") | timers(freed, "Pal")
    assert public_view(helped).characters[0].timers == ()


def test_timers_outlast_a_save_a_recovery_and_a_new_scene():
    start = camp("srd52", "{gear: iron-bands}, {gear: web}", "tries: no")
    now = play(start, "burst Ogre iron-bands roll=1", "burst Ogre iron-bands by=Pal roll=1", "wait 10 min")
    assert read_encounter(write_encounter(now)) == now
    assert msgspec.json.decode(msgspec.json.encode(now), type=Encounter) == now
    onward = continued(now, ["ogre", "pal"], title="", starts=0, keep_cells=False)
    assert timers(onward, "Ogre") == {"expiry": 3000, "gear-wait": DAY - 600}
    assert "must wait" in refusal(onward, "burst Ogre iron-bands by=Pal")


def test_each_timer_can_be_ended_from_the_list():
    now = play(camp("srd52", "{gear: iron-bands}, {gear: web}", "tries: no"), "burst Ogre iron-bands roll=1")
    views = [timer_view(now, due) for due in agenda(now, Intentions())]
    assert [view.title for view in views] == ["Ogre is free of the web", "Ogre may try the iron bands again"]
    for view in views:
        now = apply(now, view.choices[0].action).encounter
    assert (worn(now, "Ogre"), timers(now, "Ogre")) == (["iron-bands@body"], {})


@both
@pytest.mark.parametrize("command", [None, "wear Ogre web dc=40", "bind Ogre web dc=40"])
def test_a_web_ends_after_an_hour_however_it_came_on(edition, command):
    start = play(camp(edition), command) if command else camp(edition, "{gear: web, dc: 40}")
    after = play(start, "wait 8 h")
    assert (after.clock, worn(after, "Ogre")) == (HOUR, [])
    assert log(after)[-1] == "Time is up for the web on Ogre."
    curve = Forecaster().forecast(start, 8 * HOUR).outlooks[0].curve
    assert (curve.free, curve.median) == (1, HOUR)


def test_a_web_that_was_shed_in_secret_ends_for_the_players_too():
    hidden = play(camp("srd52", "{gear: web}"), "burst Ogre quietly roll=20")
    assert public_view(hidden).characters[0].restraints == (("web", "body"),)
    after = sit_out(hidden, "2 h")
    assert public_view(after).characters[0].restraints == ()
    assert "unseen" not in states(after, "Ogre")


def test_shackles_allow_one_try_in_30_days():
    start = camp("srd51", "{gear: dimensional-shackles}")
    assert Forecaster().forecast(start, 100 * DAY).outlooks[0].free == pytest.approx(1 - 0.95**4)


MIXED = "{gear: iron-bands}, {gear: manacles, at: feet}"


def test_play_bears_out_the_forecast():
    start = play(camp("srd51", MIXED, "pace: 5 h"), "set Pal tries=yes str=18 hides=none")
    expected = Forecaster().forecast(start, 30 * HOUR).outlooks[0].curve.free
    nights = [sit_out(replace(start, seed=seed), "30 h") for seed in range(300)]
    assert 0.3 < expected < 0.9
    assert sum(not worn(night, "Ogre") for night in nights) / 300 == pytest.approx(expected, abs=0.08)


@pytest.mark.parametrize("seed", range(12))
def test_skipping_retries_misses_no_days_try(seed, monkeypatch):
    start = play(camp("srd51", MIXED, seed=seed), "set Ogre str=10", "remove Pal")
    skipped = sit_out(start, "5 days")
    monkeypatch.setattr(RetrySkipper, "skip", lambda *_: None)
    assert skipped.characters == sit_out(start, "5 days").characters


@pytest.mark.parametrize("figure", ["apply", "save"])
def test_a_copy_of_a_net_with_its_own_dc_is_still_thrown(figure):
    net = f"gear: {{id: barbed, name: Barbs, kind: net, look: net, places: body, targets: {{{figure}: 16}}}}"
    assert chance(camp("srd52", more=net), "bind Ogre barbed") == 0.8


def test_homebrew_of_an_earlier_release_keeps_an_id_that_now_ships():
    own = "gear: {id: web, name: Spider web, look: net, places: body, targets: {burst: 12}}"
    start = camp("srd51", "{gear: web}", more=own)
    assert (odds(start, "Ogre", "burst"), timers(start, "Ogre")) == (0.65, {})


def test_a_tether_that_goes_with_its_anchor_leaves_no_timer():
    leash = "gear: {id: leash, name: Leash, places: tether, lasts: 1 h}"
    led = play(camp("srd51", "{gear: rope, at: hands}", more=leash), "tether Ogre leash to=Jon")
    assert timers(led, "Ogre") == {"expiry": HOUR}
    assert timers(play(led, "remove Jon"), "Ogre") == {}
    assert timers(continued(led, ["ogre"], title="", starts=0, keep_cells=False), "Ogre") == {}


def test_homebrew_waits_and_ends_in_any_game():
    start = scene(
        """
        ruleset: srd35
        gear: {id: vine, name: Vine, places: body, targets: {burst: 15}, retry-wait: 2 rounds, lasts: 1 min}
        characters: {name: Kell, tries: no, restraints: {gear: vine}}
        """
    )
    assert timers(play(start, "burst Kell roll=1"), "Kell") == {"expiry": 60, "gear-wait": 12}


@pytest.mark.parametrize("key", ["lasts", "retry-wait"])
@pytest.mark.parametrize("typed", ["soon", "24", "0 s", "1d4 h", "-1 h", "9999999 days"])
def test_a_time_that_cannot_be_read_is_a_mistake(key, typed):
    with pytest.raises(FileProblems, match=key):
        camp("srd52", more=f"gear: {{id: vine, name: Vine, places: body, {key}: {typed}}}")
