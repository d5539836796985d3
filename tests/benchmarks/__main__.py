"""Prints a Markdown table of every figure. Name parts, such as `window`, to run only those."""

import os
import platform
import sys
import tempfile
from importlib import import_module

PARTS = ("window", "files", "play", "forecast", "imports")


def _figure(number: float, unit: str) -> str:
    return f"{number:,.0f} {unit}" if number >= 100 else f"{number:.3g} {unit}"


def main() -> None:
    print(platform.system(), platform.machine(), f"{os.cpu_count()} cores, Python", platform.python_version())
    print("\n| What | Measured | Baseline or budget | Ratio | Allowed |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAOLER_HOME"] = home
        for part in sys.argv[1:] or PARTS:
            for what, measured, baseline, allowed, unit in import_module(
                f"tests.benchmarks.{part}"
            ).figures():
                ratio = measured / baseline
                verdict = f"{allowed:g}" + " **missed**" * (ratio > allowed)
                cells = (what, _figure(measured, unit), _figure(baseline, unit), f"{ratio:.2f}", verdict)
                print(f"| {' | '.join(cells)} |", flush=True)


main()
