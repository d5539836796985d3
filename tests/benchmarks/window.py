"""Launch, the time from an action to its repaint, memory and idling."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from core.model.encounter import Entry
from core.storage.reading import read_encounter
from core.storage.writing import write_encounter

_LAUNCHES = 15
_FRAME = 16.0  # ms
_AT_ONCE = 100.0  # ms; the usual limit for an answer to seem immediate


def _scene(folder: Path, characters: int, log_lines: int, *, helps: bool = False) -> Path:
    """Each captive is bound and unguarded, so each has a timer. DEX 3 keeps nearly all from slipping."""
    bound = "restraints: [{gear: rope, at: hands}, {gear: rope, at: feet}]"
    bound += f", helps: {helps}"
    waiting = "timers: [{kind: custom, label: Water, began: 0s, due: 9h}]"
    cast = [f"  - {{name: Captive {n}, stats: {{dex: 3}}, {bound}, {waiting}}}" for n in range(1, characters)]
    encounter = read_encounter(
        "\n".join(("ruleset: legends", "seed: 1", "characters:", *cast, "  - {name: Mara, role: captor}"))
    )
    line = Entry(at=0, text="{captive-1} fails to slip the rope.", detail="2d20 against DEX 3: rolled 22")
    path = folder / f"{characters}-{helps}.yaml"
    path.write_text(write_encounter(replace(encounter, log=(line,) * log_lines)), encoding="utf-8")
    return path


def _probe(what: str, *scene: Path) -> list[float]:
    with tempfile.TemporaryDirectory() as home:  # or each run would recover the one before
        # An installed program has its bytecode cached, as Qt's own modules do.
        env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        command = [sys.executable, "-m", "tests.benchmarks.probe", what, *map(str, scene)]
        done = subprocess.run(
            command, capture_output=True, text=True, env={**env, "GAOLER_HOME": home}, check=True
        )
    return [float(word) for word in done.stdout.split()]


def _launch(*scene: Path) -> tuple[float, float]:
    began = time.time()
    painted, megabytes = _probe("launch", *scene)
    return (painted - began) * 1000, megabytes


def figures() -> Iterator[tuple[str, float, float, float, str]]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = _scene(Path(folder), 12, 20), _scene(Path(folder), 120, 2000)
        pairs = [
            (_launch(small), _launch()) for _ in range(_LAUNCHES)
        ]  # in turn, so that both meet the same load
        (ours, our_memory), (empty, empty_memory) = (
            map(median, zip(*runs, strict=True)) for runs in zip(*pairs, strict=True)
        )
        yield "Launch to first paint, 12 characters, against an empty window", ours, empty, 3, "ms"
        yield "Memory at launch, against an empty window", our_memory, empty_memory, 2, "MB"
        for what, name in (
            ("actions", "Action"),
            ("scene", "Action on the Scene tab"),
            ("waits", "Passing a round"),
        ):
            few, many = (_probe(what, scene)[1] for scene in (small, large))
            yield (
                f"{name} to repaint, 120 characters and 2,000 log lines, 95th percentile",
                many,
                _FRAME,
                1,
                "ms",
            )
            yield f"{name} to repaint, the same against 12 characters", many, few, 1.5, "ms"
        jailbreak = _probe("waits", _scene(Path(folder), 120, 2000, helps=True))[1]
        yield (
            "Passing a round while those 120 untie each other, 95th percentile",
            jailbreak,
            _AT_ONCE,
            1,
            "ms",
        )
        early, late = _probe("memory", small)
        yield "Memory after 10,000 actions, against after 1,000", late, early, 1.1, "MB"
        yield "Processor time in 5 idle seconds, against 0.1% of them", _probe("idle", small)[0], 5, 1, "ms"
