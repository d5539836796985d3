"""What is remembered of a captive is what describing them afresh would give."""

from core.rules.cast_memo import CastMemo
from core.rules.guarding import default_captor
from core.views.characters import row_of
from core.views.scene import occupant_view
from core.views.travel import gait_of
from tests.core.test_contract import game, states  # noqa: F401
from tests.scenes import play, scene

LINE = """
    ruleset: action
    characters: [{name: Ada}, {name: Bo}, {name: Cy}, {name: Di}, {name: Mara, role: captor}]
"""


def test_no_description_goes_stale(game):  # noqa: F811
    rows, occupants, gaits = CastMemo(row_of), CastMemo(occupant_view), CastMemo(gait_of)
    for state in states(game):
        for who in state.characters.values():
            assert rows.of(state, who, state.clock) == row_of(state, who)
            assert occupants.of(state, who, default_captor(state, who)) == occupant_view(state, who)
            assert gaits.of(state, who) == gait_of(state, who)


def test_only_those_whom_a_change_touches_are_described_again():
    described = []
    memo = CastMemo(lambda encounter, who: described.append(who.id))
    before = scene(LINE)
    for encounter in (before, play(before, "wear Bo rope hands")):
        described.clear()
        for who in encounter.characters.values():
            memo.of(encounter, who)
    assert described == ["bo", "mara"]


def test_a_tile_learns_that_the_far_end_of_its_line_is_stuck():
    occupants = CastMemo(occupant_view)
    willing = play(scene(LINE), "mark captives state=cooperating")
    line = play(willing, "tether Ada to=Bo force", "tether Bo to=Cy force", "tether Cy to=Di force")
    stuck = play(line, "tether Di to=post force")
    before, after = (occupants.of(each, each.characters["ada"]) for each in (line, stuck))
    assert before != after == occupant_view(stuck, stuck.characters["ada"])
