"""Needs that come round, morale that breaks, and Safety that is lost."""

from core.model.action import Action
from core.model.times import HOUR
from core.play.engine import apply
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.checklists import shared_checklists
from core.views.log.lines import digest
from core.views.nights import night_line
from core.views.public import public_view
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
    held = play(answered(held, "Leave it overdue"), "wait 2h", "need Wick food met")
    assert list(overdue(held)) == ["Sable", "Zealot"]
    assert timers(held, "Wick") == {"custom": 5 * HOUR}


def test_a_need_that_is_left_comes_due_each_period_and_says_for_how_long():
    held = play(HELD, "need captives food for=5h", "wait 2 days")
    held = play(answered(held, "Leave it overdue"), "wait rest")
    assert held.clock == 10 * HOUR and "10 h" in held.prompts[0].text
    assert [entry.at for entry in held.log if "{wick} has gone" in entry.text] == [5 * HOUR, 10 * HOUR]
    assert "10 h" in held.log[-1].text
    assert night_line(play(held, "wait 2h")) == "Overdue: food (none for 12 h)."
    fed = play(answered(held, "It is seen to"), "wait 1 day")
    assert "5 h" in fed.log[-1].text


def test_a_stop_for_a_need_moves_the_players_clock_unless_the_captive_is_hidden():
    hungry = play(HELD, "need Wick food")
    assert public_view(play(hungry, "wait 1 day")).clock == 12 * HOUR
    assert public_view(play(hungry, "set Wick hidden=yes", "wait 1 day")).clock == 0


def test_a_need_says_whether_it_is_met_and_what_it_means():
    def ticks(encounter):
        return {tick.label: tick for each in shared_checklists(encounter, ["wick"]) for tick in each.ticks}

    fed = play(HELD, "need Wick food")
    assert (
        "Food" in ticks(HELD)
        and "Food met" in ticks(fed)
        and "Food overdue" in ticks(play(fed, "wait 1 day"))
    )
    assert all(tick.tip for tick in ticks(fed).values())


def test_posting_a_guard_meets_the_overdue_need_for_one():
    assert not overdue(play(HELD, "need Wick guard", "wait 1 day", "guard Wick"))


def test_a_summary_does_not_send_off_watch_those_who_are_on_it():
    rota = "watches: [{who: Ann, from: 0s, for: 16h, every: day}]"
    day = apply(read_encounter(write_encounter(HELD) + rota), Action(verb="wait", args={"for": 30 * HOUR}))
    assert day.encounter.on_watch and digest(day) == ["Routine: the watch changed."]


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
    assert not any("without" in entry.text for entry in held.log)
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
