"""Dice as a GM types them."""

import math
from itertools import product
from random import Random

import pytest

from core.model.errors import BadInput
from core.rules.dice import distribution
from core.rules.notation import MOST_FACES, parse_dice
from core.rules.reading import read_roll
from core.views.own_game import chance, roll_odds


def thrown(text, stat=0):
    return distribution(parse_dice(text).dice.sized(stat))


@pytest.mark.parametrize(
    ("text", "stat", "sides", "read"),
    [
        ("2d6+stat", 0, [6, 6], sum),
        (" 2 D6 + (Stat) ", 0, [6, 6], sum),
        ("stat+d4−d6", 0, [4, 6], lambda faces: faces[0] - faces[1]),
        ("4dF+stat", 0, [3] * 4, lambda faces: sum(faces) - 8),
        ("d%", 0, [100], sum),
        ("(stat)d6kh1", 3, [6] * 3, max),
        ("2d6kl", 0, [6] * 2, min),
        ("4d6kh3", 0, [6] * 4, lambda faces: sum(faces) - min(faces)),
        ("(stat)d6kh2", 1, [6], sum),
        ("(stat)d10>=6", 3, [10] * 3, lambda faces: sum(face >= 6 for face in faces)),
        ("(stat)d10>=6", 0, [], len),
        ("3d6<=2", 0, [6] * 3, lambda faces: sum(face <= 2 for face in faces)),
        ("{d(stat),2d4}kh1", 8, [8, 4, 4], lambda faces: max(faces[0], sum(faces[1:]))),
    ],
)
def test_the_odds_are_those_of_throwing_every_face(text, stat, sides, read):
    shown = [read(faces) for faces in product(*(range(1, each + 1) for each in sides))]
    assert thrown(text, stat) == pytest.approx({each: shown.count(each) / len(shown) for each in shown})


def test_an_exploding_die_adds_up_or_is_one_more_die_to_count():
    assert 6 not in thrown("d6!")
    assert thrown("d6!")[14] == pytest.approx(1 / 216)
    assert thrown("d10!>=8")[2] == pytest.approx(0.1 * (0.2 + 0.1 * 0.7))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(stat)d10>6", ">="),
        ("2d6+3", "targets"),
        ("2d6+agility", "agility"),
        ("2d6-stat", "stat"),
        ("(stat)d6+stat", "once"),
        ("2d6+", "missing"),
        ("stat", "no dice"),
        ("2d6 6", "cannot be read"),
        ("0d6", "one die"),
        ("d1!", "sides"),
        ("2d6kh3", "kept"),
        ("3d6>=7", "shown"),
        ("999999999d999999999", "30 dice"),
        ("30d100", "400 faces"),
        ("20d10!", "60 faces"),
        ("5d10!kh3", "only one"),
        ("d6+" * 30, "letters"),
    ],
)
def test_what_is_not_dice_or_is_past_a_limit_is_refused_with_the_cause(text, words):
    with pytest.raises(BadInput, match=words):
        parse_dice(text)


SOUND = ("2d6+stat", "4dF+stat", "d100", "(stat)d6kh1", "(stat)d10!>=6", "{d(stat)!,d6!}kh1", "4d6kh3-d4")
PIECES = (*"0123456789dDf%!+-{},()<>= \n\x00٣²", "kh", "kl", "stat", "(stat)", ">=", "99")


def mutated(random):
    letters = [*random.choice(SOUND)]
    for _ in range(random.randint(1, 3)):
        place = random.randint(0, len(letters))
        letters[place : place + random.randint(0, 1)] = random.choice([[], [random.choice(PIECES)]])
    return "".join(letters)


def test_any_text_is_refused_or_gives_bounded_dice_whose_chances_make_one():
    random, read = Random(0), set()
    for text in (mutated(random) for _ in range(3000)):
        try:
            read.add(read_roll(text).dice)
        except BadInput as refusal:
            assert str(refusal)
            continue
        roll = read_roll(text)
        for stat in (roll.stats[0], roll.stats[-1]) if roll.stats else (1,):
            dice = roll.check("", stat, None).dice
            assert sum(pool.count * pool.sides for pool in dice.pools) <= MOST_FACES, text
            assert math.fsum(distribution(dice).values()) == pytest.approx(1), text
        assert roll.in_words
    assert len(read) > 50


@pytest.mark.parametrize(("dice", "under"), [("2d6+stat", False), ("d100", True), ("(stat)d10>=6", False)])
def test_a_rolls_summary_runs_from_easy_targets_to_hard_ones(dice, under):
    roll = read_roll(dice, under=under)
    chances = list(roll_odds(roll, 5).values())
    assert chances == sorted(set(chances), reverse=True) and chances[0] > 0.9 > 0.2 > chances[-1] > 0
    assert all(chance(roll, 5, target) == each for target, each in roll_odds(roll, 5).items())
