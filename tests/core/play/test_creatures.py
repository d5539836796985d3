"""Characters that start from a creature of the book."""

import pytest

from core.commands.completion import complete
from core.model.errors import BadInput
from core.rules.creatures import creatures, creatures_like
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.scenes import play, scene, shown

EMPTY = scene("ruleset: srd52")


def test_a_creature_gives_its_size_body_and_stats():
    snik = shown(play(EMPTY, 'add Snik like="Goblin Warrior"'), "Snik")
    assert (snik["size"], *map(snik["stats"].get, ("dex", "stealth", "perception"))) == ("small", 15, 6, -1)
    cast = play(EMPTY, "add like=wolf", "add like=constrictor snake", "add like=ape").characters
    assert [who.body for who in cast.values()] == ["quadruped", "serpentine", "humanoid"]


def test_what_is_typed_wins_and_untrained_skills_follow_it():
    snik = shown(play(EMPTY, "add Snik dex=18 like=goblin-warrior size=medium captor"), "Snik")
    assert (snik["size"], snik["role"]) == ("medium", "captor")
    assert [snik["stats"][key] for key in ("dex", "acrobatics", "stealth")] == [18, 4, 6]


def test_only_a_creatures_very_name_brings_its_stats():
    cast = play(EMPTY, "add Guard like=none", "add Bandit Bob", "add Wolf, Raven player").characters.values()
    assert [(who.stats, who.body) for who in cast] == [({}, "humanoid")] * 4


def test_an_unknown_creature_is_told_with_the_nearest():
    with pytest.raises(BadInput, match="goblin-"):
        play(EMPTY, "add Snik like=goblin")
    with pytest.raises(BadInput, match='Unknown key "like"'):
        play(scene("ruleset: srd35"), "add Snik like=goblin")


@pytest.mark.parametrize(("edition", "count"), [("srd51", 322), ("srd52", 331)])
def test_every_creature_can_be_completed_added_and_saved(edition, count):
    now, book = scene(f"ruleset: {edition}"), creatures(edition)
    for key, creature in book.items():
        assert f"{creature.name} like={key}" in complete(now, f"add {key[:3].split('-')[0]}").words
        now = play(now, f"add {creature.name} like={key}")
    assert [who.name for who in now.characters.values()] == [creature.name for creature in book.values()]
    assert len(book) == count
    assert read_encounter(write_encounter(now)) == now


def test_completion_takes_a_name_with_spaces():
    assert complete(EMPTY, 'add Snik like="Goblin W').words == ("goblin-warrior",)
    assert creatures_like("srd51", "wolf") == ["wolf", "dire-wolf", "giant-wolf-spider", "winter-wolf"]


@pytest.mark.parametrize(
    ("edition", "key", "stats"),
    [
        ("srd51", "werewolf", {"str": 15, "perception": 4, "ac": 11}),
        ("srd51", "chain-devil", {"proficiency": 3}),
        ("srd51", "giant-elk", {"ac": 14}),
        ("srd51", "basilisk", {"ac": 15}),
        ("srd51", "lizardfolk", {"ac": 15}),
        ("srd51", "mage", {"ac": 12}),
        ("srd52", "giant-spider", {"dex": 16, "stealth": 7}),
        ("srd52", "werewolf", {"speed": 30}),
        ("srd52", "spy", {"sleight-of-hand": 4}),
    ],
)
def test_a_creature_has_the_books_figures(edition, key, stats):
    assert stats.items() <= creatures(edition)[key].stats.items()


@pytest.mark.parametrize("edition", ["srd51", "srd52"])
def test_every_caster_has_spells(edition):
    book = creatures(edition)
    assert all(creature.spells for creature in book.values() if "caster" in creature.traits)
    assert "Misty Step" in book["mage"].spells and book["guard"].spells == ()
