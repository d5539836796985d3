"""The GM's own marks, and those who are dead or gone."""

import pytest

from core.commands.completion import complete
from core.model.errors import BadInput
from core.play.getaway.intentions import Intentions
from core.rules.ruleset import SHIPPED
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter
from core.views.characters import row_of
from core.views.report import gm_json, players_json, players_text
from core.views.scene import occupant_view
from core.views.timers import agenda
from tests.rules import log, refusal, states, timers, worn
from tests.scenes import play, scene, shown, sit_out

CAMP = scene(
    """
    ruleset: srd35
    characters:
      - {name: Vex, stats: {escape-artist: 5}, restraints: {gear: rope, at: hands}}
      - {name: Odo, tries: no, restraints: {gear: rope, at: hands}}
      - {name: Mara, role: captor}
      - {name: Tam, role: captor}
    """
)
ROUNDS = scene(
    """
    ruleset: srd35
    characters:
      - {name: Vex, hides: knife, stats: {escape-artist: 60}, restraints: {gear: rope, at: hands}}
      - {name: Mara, role: captor}
    watches: {who: Mara, from: 1h, for: 5 min, every: hour}
    """
)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_mark_is_put_on_saved_and_cleared(game):
    marked = play(scene(f"ruleset: {game}\ncharacters: {{name: Vex}}"), "mark Vex label=Owes Mara: 5, {gold}")
    assert row_of(marked, marked.characters["vex"]).status == "Loose · owes Mara: 5, {gold}"
    assert "Owes Mara: 5, {gold}" in occupant_view(marked, marked.characters["vex"]).bonds
    assert read_encounter(write_encounter(marked)) == marked
    assert states(play(marked, "clear Vex label=owes mara: 5, {gold}"), "Vex") == set()


def test_a_timed_mark_ends_by_itself():
    marked = play(CAMP, "mark Odo label=Feverish for=2h")
    assert (
        timers(marked, "Odo") == {"mark:Feverish": 7200} and read_encounter(write_encounter(marked)) == marked
    )
    later = sit_out(marked, "2h")
    assert "mark:Feverish" not in states(later, "Odo") and "Odo is no longer “Feverish”." in log(later)


def test_the_players_see_a_mark_only_if_it_is_public():
    secret = play(CAMP, "mark Odo label=Traitor for=2h")
    assert players_json(secret) == players_json(CAMP)
    public = play(secret, "mark Odo label=traitor public=yes")
    assert "traitor" in players_text(public) and public.characters["odo"].states == ("public-mark:traitor",)


def test_a_label_that_names_a_state_is_that_state_and_a_misspelt_state_is_no_label():
    assert play(CAMP, "mark Odo label=Dead").characters["odo"].absent
    with pytest.raises(BadInput, match="unconscious"):
        play(CAMP, "mark Odo unconcious")


def test_the_command_bar_offers_the_marks_in_use():
    marked = play(CAMP, "mark Odo label=Feverish")
    assert (
        complete(marked, "clear Odo label=").words
        == complete(marked, "mark Vex label=f").words
        == ("Feverish",)
    )
    assert complete(marked, "clear Vex label=").words == ()


@pytest.mark.parametrize("state", ["dead", "gone"])
def test_the_dead_and_the_gone_leave_the_timers_and_stay_in_the_log(state):
    busy = play(CAMP, "slip Vex", "timer Vex 1h", "mark Vex label=Feverish for=1h", f"mark Vex {state}")
    assert agenda(busy, Intentions()) == [] and log(busy)[-1] == f"Vex is {state}."
    assert row_of(busy, busy.characters["vex"]).status == state.capitalize()
    assert log(sit_out(busy, "1 day")) == log(busy) and worn(busy, "Vex") == ["rope@hands"]


@pytest.mark.parametrize("state", ["dead", "gone"])
def test_an_absent_captor_guards_holds_and_binds_nobody(state):
    after = play(CAMP, "guard Vex by=Mara", "mark Odo pinned by=Mara", f"mark Mara {state}")
    assert shown(after, "Vex")["guards"] == [] and "pinned" not in states(after, "Odo")
    assert shown(play(after, "guard Odo"), "Odo")["guards"] == ["Tam"]
    assert f"Mara is {state}" in refusal(after, "release Vex by=Mara")


def test_an_absent_watchers_rounds_are_not_due_or_logged():
    after = play(ROUNDS, "set Vex tries=no", "mark Mara dead")
    assert agenda(after, Intentions()) == [] and log(sit_out(after, "3h")) == log(after)
    assert "No timer" in refusal(after, "wait next")


def test_nobody_goes_on_working_to_free_the_absent():
    helping = play(CAMP, "set Odo tries=yes runs=no", "release Odo", "wait 6s")
    assert helping.characters["odo"].effort.action.targets == ("vex",)
    assert agenda(play(helping, "mark Vex dead"), Intentions()) == []


def test_the_dead_can_be_unbound_but_nobody_lays_hands_on_the_gone():
    assert worn(play(CAMP, "mark Vex dead", "release Vex"), "Vex") == []
    assert refusal(play(CAMP, "mark Vex gone"), "release Vex") == "Vex is gone."
    assert "willing" not in states(play(CAMP, "mark Vex gone", "mark captives willing"), "Vex")


def test_the_gone_leave_their_cell_and_their_tethers_and_the_dead_do_not():
    jail = play(CAMP, "tether Odo Vex force", "cell Pit", "confine Vex,Odo cell=Pit")
    gone, dead = play(jail, "mark Vex gone label=Fled"), play(jail, "mark Vex dead")
    assert (gm_json(gone)["cells"][0]["holds"], shown(gone, "Odo")["tether"]) == (("Odo",), None)
    assert gm_json(dead)["cells"][0]["holds"] == ("Vex", "Odo") and shown(dead, "Odo")["tether"]
    assert row_of(gone, gone.characters["vex"]).status == "Gone · Fled"


def test_all_the_loose_are_marked_gone_at_once():
    after = play(CAMP, "add Ann, Bo, Cy", "mark Cy pinned", "mark loose gone")
    assert [who.name for who in after.characters.values() if who.absent] == ["Ann", "Bo"]


def test_someone_who_is_gone_for_a_time_comes_back_to_what_was_running():
    away = play(
        CAMP, "set Vex tries=no", "cell Pit", "confine Odo cell=Pit", "timer Odo 5h", "mark Odo gone 2h"
    )
    back = sit_out(away, "2h")
    assert log(back)[-1] == "Odo is back." and gm_json(back)["cells"][0]["holds"] == ("Odo",)
    assert timers(back, "Odo") == {"custom": 3 * 3600}


@pytest.mark.parametrize("command", ["confine Vex cell=Pit", "guard Vex", "tether Odo Vex"])
def test_the_gone_are_not_confined_guarded_or_tethered_to(command):
    assert refusal(play(CAMP, "cell Pit", "mark Vex gone"), command) == "Vex is gone."


def test_a_holder_is_renamed_in_the_log():
    after = play(CAMP, "mark Odo pinned by=Mara", "set Mara name=Ysolde")
    assert log(after) == ["Odo is pinned, held by Ysolde."] and "Mara" not in str(gm_json(after))
