"""What bonds do is said plainly and once, in the game's own words."""

import pytest

from core.rules.condition import effects_on
from core.rules.ruleset import SHIPPED, ruleset
from core.views.characters import row_of
from core.views.effects import cannot_text, effect_lines
from core.views.offers.places import place_offers
from core.views.scene import occupant_view
from tests.rules import cannot
from tests.scenes import play, scene

TRUSSED = "{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: rope, at: body}"


def bound(game, restraints):
    return scene(f"ruleset: {game}\ncharacters: [{{name: Vex, restraints: [{restraints}]}}]")


def lines(encounter):
    who = encounter.characters["vex"]
    return list(effect_lines(encounter, who, effects_on(encounter, who)))


def said(encounter):
    return [line.text for line in lines(encounter)]


def test_prohibitions_read_as_prohibitions():
    loose = bound("srd35", "{gear: rope, at: hands, style: loose}, {gear: rope, at: feet, style: loose}")
    assert said(loose)[0] == "Cannot use a bow"
    assert cannot_text(lines(loose)) == "Cannot use a bow, run, charge or bull rush"


def test_a_fact_is_given_once():
    blind = said(bound("action", "{gear: blindfold}"))
    assert "Cannot see" in blind and "Blindfolded" not in blind


def test_a_stronger_effect_leaves_the_weaker_unsaid_but_in_force():
    behind = bound("srd35", "{gear: rope, at: hands, position: back}")
    assert cannot_text(lines(behind)) == "Cannot use hands or cast with somatic components"
    assert {"bow", "shield"} <= cannot(behind, "Vex")


def test_the_unconscious_are_not_told_what_they_cannot_do_and_a_marked_state_always_shows():
    out = play(bound("srd35", "{gear: rope, at: hands}, {gear: gag}"), "mark Vex unconscious")
    assert "Unconscious" in said(out) and not cannot_text(lines(out)) and "Attack" not in said(out)


@pytest.mark.parametrize("game", SHIPPED)
def test_the_tables_cover_only_effects_that_they_have(game):
    tables = ruleset(game).tables
    named = {*tables.covers, *(weaker for covered in tables.covers.values() for weaker in covered)}
    assert named <= {*tables.abilities, *tables.states, *tables.values}


@pytest.mark.parametrize(
    ("game", "restraints", "truth"),
    [
        ("srd52", "{gear: rope, at: hands}", "Hands tied"),
        ("srd52", "{gear: rope, at: feet}, {gear: rope, at: body}", "Body tied"),
        ("srd51", "{gear: manacles, at: hands}, {gear: rope, at: feet}", "Hands and feet bound"),
    ],
)
def test_bonds_with_no_effect_in_the_rules_say_so(game, restraints, truth):
    assert said(bound(game, restraints))[-1] == f"{truth}: the effect is up to you"


@pytest.mark.parametrize(
    ("restraints", "status"),
    [(TRUSSED, "Hogtied"), ("{gear: rope, at: hands}, {gear: handcuffs, at: feet}", "Bound arms, hobbled")],
)
def test_a_summary_uses_the_games_words(restraints, status):
    held = bound("action", restraints)
    assert row_of(held, held.characters["vex"]).status == status


@pytest.mark.parametrize("game", SHIPPED)
def test_a_gag_leads_every_summary(game):
    held = bound(game, "{gear: rope, at: hands}, {gear: rope, at: feet}, {gear: blindfold}, {gear: gag}")
    who = held.characters["vex"]
    assert row_of(held, who).status.startswith("Gagged") and occupant_view(held, who).bonds.startswith(
        "Gagged"
    )


def test_a_places_menu_uses_the_games_words():
    feet = place_offers(bound("action", ""), ["vex"], "feet")
    assert [offer.title for offer in feet.bindings[:2]] == ["Bind legs with rope", "Hobble with handcuffs"]
    assert [name for name, _ in feet.poses] == ["Bind legs", "Hobble"]
