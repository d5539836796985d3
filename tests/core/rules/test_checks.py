import pytest
from msgspec.structs import replace

from core.model.errors import Refusal
from core.rules.checks import Check, percent
from core.rules.dice import D20, Dice, counts_by_icepool, distribution
from core.rules.notation import parse_dice

OVER = Check(dice=D20, modifier=4, target=17)
UNDER = Check(dice=Dice(2, 6), target=5, under=True)


@pytest.mark.parametrize(
    ("check", "chance"),
    [
        (OVER, 0.4),
        (replace(OVER, dice=Dice(2, 20, "highest")), 1 - 0.6**2),
        (replace(OVER, dice=Dice(2, 20, "lowest")), 0.4**2),
        (replace(OVER, bonus=2), 0.5),
        (UNDER, 10 / 36),
        (replace(UNDER, bonus=1), 15 / 36),
        (Check(dice=parse_dice("d6!-d6!").dice, target=0), 4 / 7),
    ],
)
def test_the_odds_are_exact(check, chance):
    assert check.odds == pytest.approx(chance, abs=1e-12)


def test_the_certain_and_the_hopeless_are_exactly_so():
    assert (replace(UNDER, target=12).odds, replace(UNDER, target=12, hopeless=True).odds) == (1, 0)


def test_exploding_dice_can_differ_by_more_than_a_die():
    assert {-13, 13} <= distribution(parse_dice("d6!-d6!").dice).keys()


@pytest.mark.parametrize(
    ("check", "args", "margin"),
    [
        (OVER, {"roll": 13}, 0),
        (OVER, {"total": 13}, -4),
        (replace(OVER, bonus=2), {"total": 13}, -2),
        (replace(UNDER, bonus=2), {"roll": 6}, 1),
        (OVER, {"result": "success"}, 0),
        (OVER, {"result": "failure"}, -1),
        (OVER, {"result": "failure", "margin": 6}, -6),
    ],
)
def test_given_dice_stand_and_only_a_declared_result_is_a_ruling(check, args, margin):
    declared = "result" in args or "margin" in args
    assert (check.given(args).margin, check.given(args).ruling) == (margin, declared)


@pytest.mark.parametrize(
    "args", [{"roll": 1}, {"roll": 13}, {"roll": 4, "total": 4}, {"total": 4, "result": "success"}]
)
def test_dice_that_cannot_be_and_two_answers_are_refused(args):
    with pytest.raises(Refusal):
        UNDER.validate(args)


def test_a_percentage_is_never_rounded_to_a_certainty():
    assert [percent(chance) for chance in (0, 1e-6, 0.1234, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "12.3%",
        ">99.9%",
        "100%",
    ]


@pytest.mark.parametrize("dice", [Dice(1, 20), Dice(3, 20), Dice(5, 6), Dice(1, 2)], ids=str)
def test_the_quick_sum_agrees_with_icepool(dice):
    ways = counts_by_icepool(dice)
    assert distribution(dice) == {shown: count / dice.sides**dice.count for shown, count in ways.items()}
