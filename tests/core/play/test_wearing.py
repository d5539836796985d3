"""Setting up what captives already wear."""

import pytest

from core.commands.grammar import parse_command
from core.games.legends.degrees import BIOCODED
from core.model.errors import Refusal
from core.play.engine import apply
from core.rules.equipment.gear import is_door
from core.rules.ruleset import SHIPPED, ruleset
from tests.scenes import play, scene


def cast(game, vex=""):
    return scene(f"""
        ruleset: {game}
        characters: [{{name: Vex, {vex}}}, {{name: Odo}}, {{name: Mara, role: captor}}]
    """)


@pytest.mark.parametrize("game", SHIPPED)
def test_every_piece_of_gear_is_worn_as_a_file_has_it_and_comes_off_without_a_trace(game):
    bare = cast(game)
    for gear in (gear for gear in ruleset(game).gear.values() if not is_door(gear)):
        for place in gear.places:
            worn = play(bare, f"wear Vex gear={gear.id} at={place}")
            by = f", by: {worn.captors[0].name}" if gear.kind in BIOCODED else ""
            assert worn == cast(game, f"restraints: {{gear: {gear.id}, at: {place}{by}}}")
            assert play(worn, "unwear Vex") == bare


@pytest.mark.parametrize(
    ("game", "typed", "written"),
    [
        ("srd35", "manacles lock=good back by=Mara", "manacles, lock: good, position: back, by: Mara"),
        ("srd35", "rope dc=27", "rope, dc: 27"),
        ("srd52", "chain lock key=Odo", "chain, lock: true, key: Odo"),
        ("legends", "shackles adamant", "shackles, material: adamant"),
    ],
)
def test_details_and_keys_are_as_a_file_has_them(game, typed, written):
    assert play(cast(game), f"wear Vex {typed}") == cast(game, f"restraints: {{at: hands, gear: {written}}}")


def test_a_tether_takes_the_place_of_the_last():
    tethered = play(cast("srd35"), "wear Vex rope to=post", "wear Vex chain to=Odo")
    assert tethered == cast("srd35", "tether: {gear: chain, to: Odo}")


@pytest.mark.parametrize(
    ("game", "vex", "typed", "reason"),
    [
        ("srd35", "size: tiny", "manacles", "only specially made manacles fit"),
        ("srd52", "size: huge", "manacles", "the wrong size"),
        ("legends", "species: Therbolgite", "shackles", "would not fit Vex"),
        ("srd51", "", "gag feet", "only on the mouth"),
        ("srd35", "", "rope key=Mara", "no key to the rope"),
        ("srd35", "", "rope hands to=post", "Only a tether"),
        ("srd35", "", "rope to=Vex", "tethered to themselves"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(game, vex, typed, reason):
    with pytest.raises(Refusal, match=reason):
        play(cast(game, vex), f"wear Vex {typed}")


def test_one_of_a_group_who_has_it_on_gets_no_second_pair():
    before = cast("srd52", "restraints: {gear: manacles, at: hands}")
    result = apply(before, parse_command(before, "wear captives manacles hands"))
    assert result.skipped == ("Vex already wears the manacles.",)
    assert [len(who.restraints) for who in result.encounter.characters.values()] == [1, 1, 0]


def test_changing_ones_mind_about_the_hands_leaves_the_rest_on():
    trussed = play(cast("action"), *(f"wear Vex rope {place}" for place in ("body", "feet", "hands")))
    after = play(trussed, "unwear Vex hands")
    assert [worn.at for worn in after.characters["vex"].restraints] == ["body", "feet"]


def test_an_attempt_on_gear_that_was_never_on_ends_unsaid():
    at_work = play(cast("srd35"), "wear Vex rope hands", "slip Vex")
    after = play(at_work, "unwear Vex rope")
    assert at_work.characters["vex"].effort
    assert (after.characters["vex"].effort, after.log) == (None, at_work.log)
