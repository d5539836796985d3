"""The forecast's short cuts must change nothing.

Random scenes are played whole through `pass_time`, down every branch of the dice, with no sandbox,
no remembered seconds and no folding.
"""

from collections import defaultdict
from random import Random

import msgspec
import pytest
from core.forecast.branching import branches
from core.play.automatic import Intentions
from msgspec.structs import replace

from core.forecast.forecaster import Forecaster
from core.play.waiting.clock import next_due, next_scheduled, pass_time
from tests.scenes import play, scene

GAMES = {
    "legends": ("dex: 11", ["rope", "rope", "shackles"], "escape-frees: one", "dose {} force for=2 min"),
    "srd35": (
        "str: 20, escape-artist: 12",
        ["rope", "manacles"],
        "burst-time: 45 s",
        "mark {} helpless for=70s",
    ),
    "action": ("reflexes: 4", ["manacles"], "escape-time: 50 s", "mark {} stunned for=100s"),
    "srd52": ("dex: 14", ["rope", "manacles"], "attempts: 2", "mark {} paralyzed for=61s"),
}
COMMANDS = [
    "leave captives",
    "guard Vex by=Tobin",
    "release Vex at=feet",
    "release captives at=feet by=Odo force",
    "search captives",
    "give Odo key",
    "give Vex key",
    "remove Mara",
    "add Rider role=captor",
    "guard Vex by=Rider",
    "set Odo role=other",
    "option retry-wait=20s",
    "tether Vex to=Odo",
    "slip Vex",
    "strike Vex at=feet damage=1",
]


def random_scene(random):
    game = random.choice(list(GAMES))
    stats, gear, option, sleep = GAMES[game]
    commands = [*COMMANDS, *[sleep.format(name) for name in ("Vex", "Mara", "captives")] * 3]

    def captive(name):
        worn = [{"gear": random.choice(gear), "at": place} for place in ("hands", "feet")]
        hides = "lockpick" if game == "legends" else ""
        sheet = f"name: {name}, helps: {random.random() < 0.5}, hides: [{hides}], stats: {{{stats}}}"
        return f"{{{sheet}, restraints: {worn}}}"

    def event():
        every = random.choice(["", "3 min"])
        return {"when": f"{random.randrange(0, 240, 10)}s", "every": every, "do": random.sample(commands, 2)}

    def watch(who):
        return {
            "who": who,
            "from": f"{random.randrange(0, 200, 5)}s",
            "for": random.choice(["20s", "60s"]),
            "every": random.choice(["2 min", "3 min"]),
            "reach": random.choice(["arm", "sight"]),
        }

    encounter = scene(f"""
        ruleset: {game}
        options: {{{option}, retry-wait: {random.choice([30, 47, 130])} s}}
        characters:
          - {captive("Vex")}
          - {captive("Odo")}
          - {{name: Mara, role: captor}}
          - {{name: Tobin, role: captor}}
        watches: [{watch("Mara")}, {watch("Tobin")}]
        events: {[event(), event()]}
    """)
    return play(encounter, *random.choice([[], ["wait 35s"]]))


def enumerated(encounter, until):
    loose, live = 0.0, [(encounter, 1.0, encounter.clock)]
    while live:
        now, states, chances = min(moment for _, _, moment in live), {}, defaultdict(float)
        for state, chance, moment in live:
            steps = (
                branches(state, lambda draft, now=now: pass_time(draft, now, Intentions()))
                if moment == now
                else None
            )
            for after, share in [(b.now, b.chance) for b in steps] if steps else [(state, 1)]:
                if not after.characters["vex"].bound:
                    loose += chance * share
                elif after.clock < until:
                    key = msgspec.msgpack.encode(after := replace(after, secret_since=None, wait_until=None))
                    states[key] = after
                    chances[key] += chance * share
        live = [
            (state, chances[key], next_due(state, next_scheduled(state, until)))
            for key, state in states.items()
        ]
    return loose


@pytest.mark.parametrize("seed", [*range(28), 59, 75])  # in the last two, events meet feigned bonds
def test_the_forecast_equals_playing_out_every_branch(seed):
    encounter, horizon = random_scene(Random(seed)), 300
    forecast = Forecaster().forecast(encounter, horizon, ["vex"])
    expected = enumerated(encounter, encounter.clock + horizon)
    assert forecast.first.free == pytest.approx(expected, abs=1e-12 + 2 * forecast.margin)
