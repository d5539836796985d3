"""Needs that come round, morale that breaks, and Safety that is lost."""

from core.model.times import HOUR
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from tests.rules import states, timers, worn
from tests.scenes import play, scene

FIGHT = scene(
    """
    ruleset: nonlethal
    characters:
      - {name: Sable, traits: [leader]}
      - {name: Wick}
      - {name: Zealot, traits: [unyielding]}
      - {name: Ann, role: captor}
    """
)


def answered(encounter, label):
    for number, prompt in enumerate(encounter.prompts, 1):
        if label in (labels := [text for text, _ in prompt.choices]):
            return play(encounter, f"answer {labels.index(label) + 1} prompt={number}")
    raise AssertionError(label)


HELD = play(FIGHT, "wear captives rope hands", "mark captives safety", "decide captives detain")
while HELD.prompts:
    HELD = play(HELD, "answer 0")


def overdue(encounter):
    return {who.name: late for who in encounter.characters.values() if (late := who.facts.get("overdue"))}


def test_a_need_stays_overdue_until_it_is_met_and_then_comes_round_again():
    held = play(HELD, "need captives food for=5h", "wait 2 days")
    assert (held.clock, len(held.prompts), len(overdue(held))) == (5 * HOUR, 1, 3)
    assert read_encounter(write_encounter(held)) == held
    held = play(answered(held, "Leave it overdue"), "wait rest", "need Wick food met")
    assert (held.clock, list(overdue(held))) == (48 * HOUR, ["Sable", "Zealot"])
    assert timers(held, "Wick") == {"custom": 5 * HOUR}


def test_a_guard_meets_the_need_for_one():
    held = play(HELD, "need captives guard", "guard Sable", "wait 1 day")
    assert list(overdue(held)) == ["Wick", "Zealot"]
    assert not overdue(answered(held, "It is seen to"))


def test_meals_on_time_keep_custody_and_never_stop_the_clock():
    meal = "[unbind captives at=hands for=30min, need captives food met]"
    held = read_encounter(
        f"{write_encounter(HELD)}events: {{when: 12h, every: 12h, quiet: true, do: {meal}}}"
    )
    held = play(held, "need captives food", "wait 49h")
    assert (held.clock, overdue(held), held.prompts) == (49 * HOUR, {}, ())
    assert "captured" in states(held, "Wick") and worn(held, "Wick") == ["rope@hands"]


def test_broken_morale_takes_all_but_the_unyielding_out_of_the_fight():
    taken = play(FIGHT, "press Sable capture roll=10")
    for label, state in (("The rest surrender", "surrendered"), ("The rest flee", "gone")):
        after = answered(taken, label)
        assert state in states(after, "Wick") and state not in states(after, "Zealot")
        assert not any(prompt.text.startswith("Cohesion") for prompt in after.prompts)


def test_lost_safety_is_one_question_whose_answers_change_the_scene():
    unsafe = play(HELD, "need captives food", "clear captives safety")
    assert (len(unsafe.prompts), unsafe.scene["momentum"]) == (1, ("enemies",))
    assert read_encounter(write_encounter(unsafe)) == unsafe
    regained = answered(unsafe, "The captors regain it")
    assert "captured" in states(regained, "Zealot") and not regained.prompts
    rescued = answered(unsafe, "A rescue")
    assert not (worn(rescued, "Wick") or timers(rescued, "Wick") or rescued.prompts)
    assert "gone" in states(answered(unsafe, "An escape"), "Sable")
    assert overdue(answered(unsafe, "A grave accident"))["Wick"] == ("treatment",)
