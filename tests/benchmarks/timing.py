"""What the benchmarks measure with."""

import gc
import time
from collections.abc import Callable

Figure = tuple[str, float, float, float, str]  # what, measured, baseline, allowed ratio, unit


def milliseconds(work: Callable[[], object]) -> float:
    """The processor time that some work takes."""
    gc.collect()  # or it could pay for the garbage of whatever ran before
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def best_of_three(work: Callable[[], object]) -> float:
    return min(milliseconds(work) for _ in range(3))
