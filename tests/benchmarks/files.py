"""Opening a large encounter, refusing one past a limit, and keeping the recovery copy."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import yaml

from core.model.encounter import Character, Encounter, Entry
from core.model.restraints import Restraint
from core.model.timers import RetryWait
from core.schema.nodes import MOST_BYTES
from core.storage.file import EncounterFile
from core.storage.recovery import RecoveryCopy
from core.storage.writing import write_encounter

Figure = tuple[str, float, float, float, str]  # what, measured, baseline, allowed ratio, unit

EVENT_INTERVAL = 1000 / 60
_HEAD = "ruleset: legends\n"
_ALIASES = "".join(f"- &a{level + 1} [{f'*a{level},' * 10}]\n" for level in range(12))
# Each file, and a word that its refusal must hold.
_PAST_A_LIMIT: dict[str, tuple[Callable[[], str], str]] = {
    "over 20 MB": (lambda: _HEAD + "#" * MOST_BYTES, "20 MB"),
    "a cast of 5,001": (lambda: write_encounter(_crowd(5001, 0)), "5,000"),
    "nesting 100,000 deep": (lambda: f"{_HEAD}log: {'[' * 100_000}", "50"),
    "aliases for 10¹² nodes": (lambda: f"{_HEAD}log:\n- &a0 x\n{_ALIASES}", "1,000,000"),
    "9,000,000 plain nodes": (lambda: f"{_HEAD}log: [{'x,' * 9_000_000}]", "1,000,000"),
}
_REFUSE = """
import sys, time
if sys.platform == "linux":  # the others do not enforce it
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
from core.model.errors import BadInput
from core.storage.file import EncounterFile
try:
    EncounterFile(sys.argv[1]).load()
except BadInput as error:
    print(time.process_time(), error)
"""


def figures() -> Iterator[Figure]:
    """Times are the best of several, in processor time unless a wait is the point."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, GAOLER_HOME=folder):
        yield from _opening(Path(folder))
        yield from _refusing(Path(folder))
        yield "Longest stall while the recovery copy is written", _recovery_stall(), EVENT_INTERVAL, 1, "ms"


def _crowd(cast: int, lines: int) -> Encounter:
    characters = (
        Character(
            id=f"bandit-{number}",
            name=f"Bandit {number}",
            stats={"dex": 5 + number % 8, "str": 6},
            restraints=(Restraint(gear="rope", at="hands"), Restraint(gear="shackles", at="feet")),
            timers=(RetryWait(began=number, due=number + 43200),),
            draws={"slip": 1},
        )
        for number in range(cast)
    )
    log = (
        Entry(
            at=7 * line, text=f"{{bandit-{line % cast}}} fails to slip the rope.", detail=f"Slip, {line % 20}"
        )
        for line in range(lines)
    )
    return Encounter(ruleset="legends", characters={who.id: who for who in characters}, log=tuple(log))


def _milliseconds(*jobs: Callable[[], object], runs: int = 7) -> list[float]:
    """The jobs take turns, so that a busy spell slows each alike."""

    def once(job: Callable[[], object]) -> float:
        began = time.process_time()
        job()
        return (time.process_time() - began) * 1000

    return [min(times) for times in zip(*([once(job) for job in jobs] for _ in range(runs)), strict=True)]


def _megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _opening(folder: Path) -> Iterator[Figure]:
    def opener(name: str, text: str) -> Callable[[], object]:
        (folder / name).write_text(text, encoding="utf-8")
        return EncounterFile(folder / name).load

    text = write_encounter(_crowd(200, 2000))
    commented = text.replace("\n- name:", "\n# lies\n- name:").replace("str: 6}", "str: 6}  # errata")
    for what, typed, allowed in (("", text, 1.25), (" with 400 comments", commented, 2)):
        ours, bare = _milliseconds(opener("scene.yaml", typed), partial(yaml.load, typed, yaml.CSafeLoader))
        yield f"Open 200 characters and 2,000 log lines{what}, against yaml.load", ours, bare, allowed, "ms"

    small, large = opener("small.yaml", text), opener("large.yaml", write_encounter(_crowd(2000, 20_000)))
    slow, quick = _milliseconds(large, small)
    yield "Open ten times that, time", slow, quick, 12, "ms"
    yield "Open ten times that, memory", _megabytes(large), _megabytes(small), 12, "MB"


def _refusing(folder: Path) -> Iterator[Figure]:
    path = folder / "past-a-limit.yaml"
    for what, (make, limit) in _PAST_A_LIMIT.items():
        path.write_text(make(), encoding="utf-8")
        seconds = []
        for _ in range(3):
            said = subprocess.check_output([sys.executable, "-c", _REFUSE, path], text=True)
            taken, _, reason = said.partition(" ")
            if limit not in reason:
                raise RuntimeError(f"A file with {what} was not refused for its limit: {said}")
            seconds.append(float(taken))
        yield f"Start and refuse {what}, within 1 GB", min(seconds), 2, 1, "s"


def _recovery_stall() -> float:
    """The longest that the calling thread stands still, in `keep` or while the worker has the interpreter."""
    encounter, copy, stalls = _crowd(200, 2000), RecoveryCopy(), []
    for _ in range(7):
        longest, began = 0.0, time.perf_counter()
        last = began
        copy.keep(encounter, None, unsaved=True)
        while not copy.path.exists() and last < began + 5:
            longest, last = max(longest, (now := time.perf_counter()) - last), now
        stalls.append(max(longest, time.perf_counter() - last) * 1000)
        copy.discard()
    return min(stalls)
