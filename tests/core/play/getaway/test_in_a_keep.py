"""Several cells and several jailers: who sees what, who is credited, and who is brought back."""

import pytest

from core.commands.grammar import parse_command
from core.play.engine import apply
from core.views.characters import row_of
from core.views.offers.cards import loose_ends
from core.views.public import public_view
from tests.getaways import STUCK, gone, yard
from tests.rules import states, worn
from tests.scenes import play, scene, sit_out

KEEP = """
ruleset: srd52
cells: [{name: North}, {name: South}]
characters:
  - {name: Marn, cell: North, tries: no, restraints: {gear: rope, at: feet}}
  - {name: Tansy, cell: North, tries: no, hides: [knife, thieves-tools], stats: {thieves-tools: 30}}
  - {name: Aldric, cell: South, tries: no}
  - {name: Dob, role: captor}
  - {name: Kroll, role: captor}
"""
ROUNDS = "watches: [{who: Dob, over: [North], from: 1h}, {who: Kroll, over: [South], from: 1h}]"
SENTRY = "watches: {who: Dob, over: [North], reach: sight}"
PICK = "pick Tansy at=door quietly success now"
FLIGHT = ("slip Marn quietly success now", "burst Marn at=door quietly success now", "run Marn quietly")


def told(encounter):
    return [entry.text for entry in encounter.log]


def test_each_watcher_finds_only_what_is_in_their_charge():
    found = play(scene(KEEP + ROUNDS), PICK, "pick Aldric at=door by=Tansy quietly success now", "wait 2h")
    assert [line for line in told(found) if "door of" in line and "finds" in line] == [
        "{dob} finds the door of North open.",
        "{kroll} finds the door of South open.",
    ]


def test_the_question_names_first_whoever_was_at_work_and_gives_them_their_own_tools():
    caught = play(scene(KEEP + SENTRY), FLIGHT[0], "pick Tansy at=door quietly stealth=1 now")
    assert caught.prompts[0].text.startswith("{tansy} and {marn} are caught, {tansy} with thieves' tools.")


def test_a_failure_at_a_door_says_which():
    assert "of South" in told(play(scene(KEEP), PICK, "pick Aldric at=door by=Tansy failure now"))[-1]


def test_one_who_got_away_is_retaken_bound_behind_a_mended_door():
    missed = play(scene(KEEP + ROUNDS), *FLIGHT, "run Tansy quietly", "wait 2h")
    assert [label for label, _ in missed.prompts[0].choices] == ["Mend and shut the door", "Let it go"]
    back = play(missed, "answer 2")
    for key in ("marn", "tansy"):
        back = apply(back, next(loose_ends(back, [key])).action).encounter
    assert (gone(back), worn(back, "Marn"), back.cells["north"].open) == ([], ["rope@feet"], False)
    assert "The door of North is mended and shut." in told(back)


@pytest.mark.parametrize(
    ("player", "sees"),
    [
        (["set Tansy player=yes"], True),
        (["set Tansy player=yes", "mark Tansy unconscious"], False),
        (["set Tansy player=yes", "bind Tansy blindfold"], False),
        (["set Aldric player=yes"], False),
        (["set Dob player=yes", "confine Dob cell=North"], False),
    ],
)
def test_only_a_player_who_is_held_in_the_same_cell_and_can_see_knows_of_an_escape(player, sees):
    before = play(scene(KEEP), *player)
    after = play(before, FLIGHT[0], "release Marn at=door by=Marn quietly force", FLIGHT[2])
    assert gone(after) == ["marn"]
    assert public_view(after).characters[0].held != sees
    assert (public_view(after) == public_view(before)) != sees


@pytest.mark.parametrize(
    ("freeing", "ends"), [(PICK, True), ("release Marn by=Tansy", True), (FLIGHT[0], False)]
)
def test_being_freed_by_another_ends_lying_low(freeing, ends):
    assert ("lying-low" not in states(play(scene(KEEP), "mark Marn lying-low 5h", freeing), "Marn")) == ends


def test_one_who_is_let_off_does_not_lie_low():
    let_off = play(scene(KEEP + SENTRY), "slip Marn failure", "answer 2", "wait 1 min")
    assert {"caught", "lying-low"}.isdisjoint(states(let_off, "Marn"))


@pytest.mark.parametrize("hidden", [True, False])
def test_nobody_goes_unbidden_to_a_secret_cell(hidden):
    night = sit_out(play(scene(KEEP), f"set Aldric hidden={hidden}", "set Tansy tries=yes"), "1h")
    assert (gone(night), night.cells["south"].open) == (["tansy"], not hidden)


def test_a_wait_tells_only_of_its_own_tries():
    stuck = yard(f"name: Snag, {STUCK}, stats: {{acrobatics: -4, str: 1}}", game="srd52")
    failing = play(stuck, "option pace=1h", "wait 150 min")
    result = apply(failing, parse_command(failing, "wait 1h"))
    assert ([entry.count for entry in result.news], result.encounter.log[-1].count) == ([1], 4)


def test_the_cast_list_tells_a_secret_state_from_a_public_one():
    ill = [play(scene(KEEP), f"mark Marn poisoned public={public}") for public in ("yes", "no")]
    public, secret = (row_of(each, each.characters["marn"]) for each in ill)
    assert public.status != secret.status and (public.tone, secret.tone) == ("muted", "secret")
