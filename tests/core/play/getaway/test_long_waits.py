"""In generated gaols, a wait ends, and comes to the same however it is cut up."""

from random import Random

import pytest
from msgspec.structs import replace

from core.play.waiting.skipping_retries import RetrySkipper
from tests.getaways import yard
from tests.scenes import play

WATCHES = (
    "{who: Pike, from: 22:00, to: 23:00, reach: sight}",
    "{who: Quill, from: 23:00, to: 06:00, reach: sight, bonus: -5}",
    "{who: Pike, from: 20 min, for: 5 min, every: 30 min}",
    "{who: Quill, from: 7 min, for: 1 min, every: 2h, reach: sight}",
)
TEMPERS = ("", "", "tries: always", "tries: no", "runs: no", "helps: no", "pace: 0s", "tries: day 2 01:00")


def gaol(game, seed):
    random = Random(seed)
    irons = "shackles" if game == "legends" else "manacles"
    tool = {"srd52": "thieves-tools", "action": "knife"}.get(game, "lockpick")

    def captive(number):
        places = (at for at in ("hands", "feet") if random.random() < 0.7)
        bonds = ", ".join(f"{{gear: {random.choice(['rope', irons])}, at: {at}}}" for at in places)
        stats = f"escape-artist: {random.randint(0, 16)}, open-lock: 9" if game == "srd35" else ""
        return (
            f"name: Captive {number}, stats: {{{stats}}}, restraints: [{bonds}],"
            f" cell: {random.choice(['East', 'West', 'none', 'none'])},"
            f" hides: [{random.choice([tool, 'key', '', ''])}], {random.choice(TEMPERS)}"
        )

    watches = ", ".join(random.sample(WATCHES, random.randint(0, 2)))
    more = f"starts: 22:00\ncells: [{{name: East, door: wooden-door}}, {{name: West}}]\nwatches: [{watches}]"
    cast = (
        *map(captive, range(random.randint(1, 4))),
        "name: Pike, role: captor",
        "name: Quill, role: captor",
    )
    return yard(*cast, game=game, more=more, seed=seed)


def waited(encounter, *moments):
    for moment in moments:
        while encounter.clock < moment:
            before, encounter = encounter.clock, play(encounter, f"wait {moment - encounter.clock}s")
            assert encounter.clock > before
    return replace(encounter, wait_until=None, secret_since=None)


@pytest.mark.parametrize("game", ["srd52", "srd35", "legends", "action"])
def test_one_long_wait_equals_many_short_ones_that_skip_no_retry(game, monkeypatch):
    for seed in range(12):
        dusk, random = gaol(game, seed), Random(seed)
        whole = random.choice([1500, 5000, 12000])
        cuts = sorted(random.randint(1, random.choice([1300, whole])) for _ in range(20))
        at_once = waited(dusk, whole)
        with monkeypatch.context() as patched:
            patched.setattr(RetrySkipper, "skip", lambda *_: None)
            assert waited(dusk, *cuts, whole) == at_once, seed
