from collections.abc import Mapping
from typing import Literal

import pytest
from msgspec import Struct

from core.schema.nodes import parse
from core.schema.problems import FileProblems
from core.schema.reader import converter, read_document


def read(text, kind):
    return read_document(parse(text), converter(kind))


class Guard(Struct, kw_only=True):
    name: str
    post: Literal["front-gate", "tower"] = "tower"
    hit_points: int = 4
    pay: float | None = None
    awake: bool = False
    motto: str = "none"
    carries: tuple[str, ...] = ()
    stats: Mapping[str, int] = {}
    squad: "tuple[Guard, ...]" = ()


def problems(text):
    with pytest.raises(FileProblems) as caught:
        read(text, Guard)
    return caught.value.problems


@pytest.mark.parametrize("name", ["No", "007", "null", "22:00", "1e3", "true", "~", "2024-01-02", "Zoë 看守"])
def test_text_stays_as_typed(name):
    assert read(f"name: {name}", Guard).name == name


@pytest.mark.parametrize(
    ("typed", "number"), [("+3", 3), ('"12"', 12), ("010", 10), ("−2", -2), ("!!int 7", 7)]
)
def test_numbers_are_decimal_however_typed(typed, number):
    assert read(f"name: A\nhit-points: {typed}", Guard).hit_points == number


def test_keys_and_choices_match_in_any_case_and_spacing():
    guard = read(
        "NAME: A\nHit_Points: 9\nPost: Front Gate\nawake: YES\npay: 0.5\nstats: {Dex Bonus: 1}", Guard
    )
    assert guard == Guard(
        name="A", hit_points=9, post="front-gate", awake=True, pay=0.5, stats={"dex-bonus": 1}
    )


@pytest.mark.parametrize("empty", ["", "null", "~"])
def test_an_empty_value_is_the_default(empty):
    keys = ("post", "hit-points", "pay", "awake", "motto", "carries", "stats", "squad")
    assert read("name: A\n" + "".join(f"{key}: {empty}\n" for key in keys), Guard) == Guard(name="A")


def test_quotes_keep_empty_text_and_null_as_text():
    assert [read(f"name: A\nmotto: {typed}", Guard).motto for typed in ("''", "'null'")] == ["", "null"]


def test_one_item_stands_for_a_list_of_one():
    guard = read("name: A\ncarries: spear\nsquad: {name: B}", Guard)
    assert (guard.carries, guard.squad) == (("spear",), (Guard(name="B"),))


def test_a_dash_with_nothing_after_it_is_skipped():
    assert read("name: A\ncarries:\n- spear\n-\n", Guard).carries == ("spear",)


def test_own_keys_win_a_merge_and_then_the_earlier_source():
    text = """
name: A
squad:
- &first {name: B, hit-points: 1, pay: 1}
- &second {name: C, pay: 2, awake: true}
- {<<: [*first, *second], Name: D, HIT_POINTS: 3}
"""
    assert read(text, Guard).squad[2] == Guard(name="D", hit_points=3, pay=1, awake=True)


def test_every_mistake_comes_at_once_in_line_order():
    text = "name: A\nhit-pionts: 3\npost: towr\nsquad:\n- awake: maybe\nname: B\nstats: 3\nmotto: [a]"
    with pytest.raises(FileProblems) as caught:
        read(text, Guard)
    assert str(caught.value).splitlines() == [
        'line 2: Unknown key "hit-pionts". Did you mean "hit-points"?',
        'line 3: Unknown post "towr". Did you mean "tower"?',
        'line 5: "maybe" is neither true nor false.',
        'line 5: "name" is missing.',
        'line 6: The key "name" is repeated; it is first given on line 1.',
        'line 7: Expected "key: value" here, but found "3".',
        "line 8: Expected one value here, but found a list. If this is text, put it in quotes.",
    ]


def test_a_key_repeated_in_another_spelling_is_an_error():
    ((line, message),) = problems("name: A\nhit-points: 1\nHit Points: 2")
    assert line == 3 and "repeated" in message


def test_a_mistake_under_an_anchor_is_told_once():
    assert len(problems("name: A\nstats: &s {dex: x}\nsquad: [{name: B, stats: *s}]")) == 1


def test_a_flood_of_mistakes_is_cut_short_and_says_so():
    with pytest.raises(FileProblems, match="There may be more") as caught:
        read("name: A\nsquad:\n" + "- {name: B, wrong: 1}\n" * 1000, Guard)
    assert len(caught.value.problems) == 200
