"""Cards, previews and rows say what is so, and what to do about it."""

import pytest

from core.commands.grammar import parse_command
from core.views.characters import row_of
from core.views.offers.forms import idle_fields
from core.views.offers.offer import offer_of
from core.views.preview import describe
from core.views.scene import occupant_view
from tests.rules import last_detail, refusal, timers, worn
from tests.scenes import play, scene

MARCH = """
    ruleset: legends
    starts: "16:00"
    cells: [{name: Wagon, key: Hask}]
    characters:
      - {name: Ysolde, traits: arcanist}
      - {name: Grumm, species: Therbolgite}
      - {name: Blob, traits: disparate}
      - {name: Pell, restraints: [{gear: rope, at: hands}, {gear: shackles, at: hands}]}
      - {name: Hask, role: captor}
      - {name: Mae, role: captor}
    watches: [{who: Mae, from: "17:00", to: "18:00", every: 1 day, reach: sight}]
"""


def offer(encounter, command):
    return offer_of(encounter, parse_command(encounter, command))


def preview(encounter, command):
    return describe(encounter, parse_command(encounter, command))


def test_keyless_gear_that_is_already_worn_has_one_applier():
    march = scene(MARCH)
    assert preview(march, "wear Ysolde arcane-manacles").endswith("put on by Hask")
    locked = play(march, "wear Ysolde arcane-manacles")
    assert refusal(locked, "release Ysolde by=Mae").startswith("Only Hask")
    assert not worn(play(locked, "release Ysolde by=Hask"), "Ysolde")
    assert not worn(play(march, "wear Ysolde arcane-manacles by=Mae", "release Ysolde by=Mae"), "Ysolde")
    assert not worn(play(march, "wear Ysolde shackles", "release Ysolde by=Mae"), "Ysolde")


def test_where_no_applier_is_named_the_gm_is_told_what_is_taken_for_granted():
    locked = play(scene(MARCH), "wear Ysolde arcane-manacles by=nobody")
    assert "takes it that Mae put on the arcane manacles" in preview(locked, "release Ysolde by=Mae")


def test_a_worn_tether_is_previewed_with_its_other_end():
    assert preview(scene(MARCH), "wear Grumm tether to=Pell") == "Already bound: tether to Pell (Grumm)"


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("wear Grumm shackles", "therbolgite"),
        ("wear Grumm arcane-manacles", "therbolgite"),
        ("wear Ysolde shackles fit=therbolgite", "standard"),
        ("wear Ysolde arcane-manacles fit=aterr", "antecessoroid"),
    ],
)
def test_a_misfit_names_the_make_that_fits(command, needed):
    march = scene(MARCH)
    assert refusal(march, command).endswith(f"Have them made for “{needed}”. Use fit=.")
    assert offer(march, f"{command.partition(' fit=')[0]} fit={needed}").allowed


def test_no_make_fits_a_disparate_creature_of_no_species():
    assert refusal(scene(MARCH), "wear Blob arcane-manacles").endswith("Give Blob a species first.")


@pytest.mark.parametrize(
    ("verb", "args", "idle"),
    [
        ("wear", {"gear": "rope", "at": "hands"}, {"material", "fit", "key", "to"}),
        ("wear", {"gear": "shackles"}, {"to"}),
        ("wear", {"gear": "tether"}, {"material", "fit", "key"}),
        ("tether", {}, {"material", "fit", "key"}),
        ("confiscate", {}, set()),
    ],
)
def test_a_form_has_no_use_for_what_the_gear_lacks(verb, args, idle):
    assert idle_fields(scene(MARCH), verb, args) == idle


def test_the_bar_with_no_remedy_comes_first():
    march = scene(MARCH)
    assert offer(march, "pick Pell").remedies
    barred = offer(play(march, "wear Pell shackles feet", "wear Pell link"), "pick Pell")
    assert (barred.reason, barred.remedies) == ("Pell cannot reach a lock (3rd degree).", ())


def test_the_wait_to_slip_again_ends_with_the_last_rope():
    failed = play(scene(MARCH), "slip Pell now result=failure")
    assert "retry" in timers(play(failed, "release Pell gear=shackles"), "Pell")
    untied = play(failed, "release Pell gear=rope")
    assert "retry" not in timers(untied, "Pell") and last_detail(untied) == "cancels the wait to try again"


def test_a_guard_who_is_off_duty_has_a_next_watch():
    def duty(encounter):
        return row_of(encounter, encounter.characters["mae"]).status

    march = play(scene(MARCH), "set captives tries=false")
    assert duty(march) == "Next watch at 17:00"
    assert duty(play(march, "wait 3 h")) == "Next watch day 2 17:00"


def test_a_theft_says_whose_keys_go():
    march, theft = scene(MARCH), "steal Hask item=key by=Grumm result=success"
    which = "Hask's own, for Wagon · the captors' one shared set, for Pell"
    assert str(offer(march, theft).terms) == which
    stolen = play(march, theft)
    assert which in last_detail(stolen) and "has no key" in refusal(stolen, "release Pell by=Mae")


def test_a_tile_gives_a_figure_its_unit():
    hooded = scene("ruleset: action\ncharacters: {name: Lin, restraints: {gear: blindfold}}")
    assert "Aware in a diameter of 5 m" in occupant_view(hooded, hooded.characters["lin"]).penalties
