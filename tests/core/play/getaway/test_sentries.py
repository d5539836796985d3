"""Who is fit to notice, and what cannot be kept from them."""

import pytest

from core.commands.grammar import parse_command
from core.views.characters import row_of
from core.views.offers.offer import offer_of
from core.views.scene import duties, duty_view
from tests.scenes import play, scene, sit_out

NIGHT = """
ruleset: {game}
characters:
  - {{name: Ana, tries: no, restraints: {{gear: rope, at: hands}}}}
  - {{name: Bo, tries: no, restraints: {{gear: rope, at: hands}}}}
  - {{name: Nessa, role: captor}}
  - {{name: Hask, role: captor}}
watches: {{who: Nessa, from: 0 s, reach: sight, bonus: 40}}
"""
SLIP = "slip Ana quietly result=success now"


def night(game="srd52"):
    return scene(NIGHT.format(game=game))


def terms(encounter, command):
    return str(offer_of(encounter, parse_command(encounter, command)).terms)


@pytest.mark.parametrize("game", ["srd52", "srd35", "legends"])
def test_a_sentry_who_wakes_looks_about(game):
    asleep = play(night(game), "mark Nessa unconscious for=1h", SLIP)
    assert sit_out(asleep, "59min").characters["ana"].unnoticed
    awake = play(asleep, "wait 2h")
    assert (awake.clock, awake.characters["ana"].unnoticed) == (3600, False)


def test_a_sentry_in_a_captives_grip_catches_nobody_until_let_go():
    held = play(night(), "release Bo", "mark Nessa grappled by=Bo", SLIP)
    assert held.characters["ana"].unnoticed and "caught" not in held.characters["ana"].states
    nessa = held.characters["nessa"]
    assert row_of(held, nessa).status == "Grappled"
    assert not duty_view(held, nessa, duties(held)["nessa"]).on_duty
    assert not play(held, "clear Nessa grappled").characters["ana"].unnoticed


def test_a_guard_in_a_captives_grip_keeps_their_own_grip():
    held = play(night(), "release Bo", "mark Ana grappled by=Hask", "mark Hask grappled by=Bo")
    assert held.characters["ana"].held_by == "hask"


def test_no_chance_is_offered_of_keeping_it_from_a_guard_within_reach():
    assert "to keep it from Nessa" in terms(night(), "slip Ana quietly")
    guarded = play(night(), "guard Ana by=Hask")
    assert "Hask will see" in terms(guarded, "slip Ana quietly")
    assert "keep it from" not in terms(guarded, "slip Ana quietly")


def test_one_who_conceals_an_escape_gives_it_away_by_freeing_another_in_sight():
    hiding = play(night("legends"), "slip Ana result=success margin=10 now")
    assert hiding.characters["ana"].breaches[0].concealed
    assert "Nessa will see" in terms(hiding, "release Bo by=Ana quietly")
    ana = play(hiding, "release Bo by=Ana quietly").characters["ana"]
    assert (ana.states, ana.feigned, ana.unnoticed) == (("caught",), (), False)


def test_a_sentry_who_is_bound_and_put_in_a_cell_keeps_no_watch():
    jailed = play(night(), "wear Nessa manacles hands", "cell Pit", "confine Nessa cell=Pit", SLIP)
    assert jailed.characters["ana"].unnoticed and "caught" not in jailed.characters["ana"].states


def test_searching_a_fallen_captor_finds_the_keys_that_they_share():
    ready = play(night(), "wear Ana manacles feet", "release Bo", "mark Nessa unconscious")
    assert [bond.key for bond in play(ready, "search Nessa by=Bo").characters["ana"].worn("feet")] == ["bo"]
    assert [bond.key for bond in play(ready, "search Nessa by=Hask").characters["ana"].worn("feet")] == [None]
