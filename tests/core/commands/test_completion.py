import pytest

from core.commands.completion import complete
from core.commands.grammar import parse_command
from core.model.errors import Refusal
from core.views.preview import describe
from tests.scenes import scene

FORD = scene(
    """
    ruleset: legends
    starts: 21:00
    characters:
      - {name: Sister Anwen, stats: {dex: 11}, restraints: {gear: rope, at: hands}}
      - {name: Sim, states: pinned}
      - {name: Hild, role: captor}
    """
)


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("unt", ["untether"]),
        ("slip SI", ['slip "Sister Anwen"', "slip Sim"]),
        ('slip "Sister A', ['slip "Sister Anwen"']),
        ("leave Sim,h", ["leave Sim,Hild"]),
        ("bind Sim sh", ["bind Sim shackles"]),
        ("bind Sim rope at=f", ["bind Sim rope at=feet"]),
        ("guard Sim by=h", ["guard Sim by=Hild"]),
        ("slip Sim bon", ["slip Sim bonus="]),
        ("take-h", []),
        ("dance Sim ", []),
    ],
)
def test_the_last_word_is_finished(typed, finished):
    completion = complete(FORD, typed)
    assert [typed[: completion.start] + word for word in completion.words] == finished


def test_a_field_that_is_given_is_not_offered_again():
    assert {"shackles", "gear="}.isdisjoint(complete(FORD, "bind Sim rope ").words)


@pytest.mark.parametrize(
    ("command", "preview"),
    [
        ("guard Sim", "Hild guards Sim."),
        ("bind captives rope feet", "skips 1"),
        ("wait 4h", "Pass 4 h, to day 2 01:00"),
    ],
)
def test_a_preview_says_what_would_happen(command, preview):
    assert preview in describe(FORD, parse_command(FORD, command))


def test_a_preview_gives_the_odds_and_not_the_dice():
    preview = describe(FORD, parse_command(FORD, "slip sister now"))
    assert ("55%" in preview, "rolled" in preview, "fails" in preview) == (True, False, False)


def test_a_preview_is_refused_as_the_command_would_be():
    with pytest.raises(Refusal, match="willing or defenceless"):
        describe(FORD, parse_command(FORD, "bind sister gag"))
