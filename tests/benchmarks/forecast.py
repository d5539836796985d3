"""The forecast of one captive, of a group and of a gaol, and its advice."""

import resource
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

from core.forecast.advice import advise
from core.forecast.forecaster import Forecaster
from core.model.encounter import Encounter
from core.model.times import DAY, HOUR
from tests.benchmarks import scenes
from tests.benchmarks.timing import Figure, best_of_three

_NIGHT = 8 * HOUR
_IN_VERSION_1_3 = {"srd35": 1000, "action": 740}  # ms, on the machine of docs/speed.md


def figures() -> Iterator[Figure]:
    """Processor time, with nothing remembered from an earlier forecast."""
    for game in scenes.LONERS:
        month = max(_timed(scenes.loner(game, rota), 30 * DAY) for rota in (scenes.NIGHTLY, scenes.HOURLY))
        yield f"Forecast of a lone captive's 30 days, {game}", month, 100, 1, "ms"
    for game, before in _IN_VERSION_1_3.items():
        night = _timed(scenes.retrying(game), _NIGHT)
        yield f"A night of four who retry without end, {game}, against version 1.3", night, before, 1, "ms"
    yield from _twelve()
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        (few, few_room), (thirty, _), (many, room) = pool.map(_night_in_gaol, (12, 30, 120))
    yield "A night of 12 captives in doubt", few, 2, 1, "s"
    yield "A night of 30", thirty, 6, 1, "s"
    yield "A night of 120, against 12", many, few, 10, "s"
    yield "Its memory, against that of 12", room, few_room, 10, "MB"


def _timed(encounter: Encounter, horizon: int) -> float:
    return best_of_three(lambda: Forecaster().forecast(encounter, horizon))


def _twelve() -> Iterator[Figure]:
    encounter, forecaster, reports = scenes.gaol(12), Forecaster(), list[float]()

    def progress(_share: float) -> None:
        reports.append(time.process_time())

    first = best_of_three(lambda: next(Forecaster().refining(encounter, _NIGHT)))
    yield "The first figure for 12 captives in doubt", first, 300, 1, "ms"
    progress(0)
    forecast = forecaster.forecast(encounter, _NIGHT, progress)
    assert 0.1 < forecast.first.free < 0.9
    began = time.process_time()
    advise(forecaster, encounter, forecast, progress)
    yield "Their advice", time.process_time() - began, 8, 1, "s"
    silence = max(later - earlier for earlier, later in pairwise(reports))
    yield "The longest that Cancel would wait in those", silence * 1000, 200, 1, "ms"


def _night_in_gaol(size: int) -> tuple[float, float]:
    """Seconds and megabytes. It runs in a fresh fork, since a spawned process inherits the peak."""
    encounter, began = scenes.gaol(size), time.process_time()
    assert Forecaster().forecast(encounter, _NIGHT).final
    return time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
