"""Speed, each figure beside its baseline from the same run: `python -m tests.benchmarks`."""
