"""What a press asks, and what its answers leave in the log."""

import pytest

from tests.scenes import play, scene

DUEL = "ruleset: nonlethal\ncharacters:\n  - {name: Corvin}\n  - {name: Mira, role: captor}\n"


def test_a_total_past_the_top_band_is_logged_as_it_was_called():
    assert play(scene(DUEL), "press Corvin total=11").log[0].detail.endswith("total 11, which counts as 10")


def test_an_answer_of_none_is_logged():
    answered = play(scene(DUEL), "press Corvin intent=pin total=6", *["answer choice=1"] * 3)
    assert [line.text for line in answered.log[1:]] == [
        "The cost of the success against {corvin}: take pressure.",
        "The risk in holding {corvin}: none.",
    ]


@pytest.mark.parametrize(("others", "asked"), [("", False), ("  - {name: Thug}\n", True)])
def test_cohesion_is_asked_only_where_someone_fights_on(others, asked):
    captured = play(scene(DUEL + others), "press Corvin total=10")
    assert any(prompt.text.startswith("Cohesion") for prompt in captured.prompts) is asked
