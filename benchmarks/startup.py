"""Seconds from starting `kibitzer` to having its page, beside a bare Python that only imports Flask."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from benchmarks.serving import served

RUNS = 5


def bare_flask() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import flask"], check=True)
    return time.perf_counter() - started


def first_page() -> float:
    started = time.perf_counter()
    with served() as server:
        assert b"Kibitzer" in server.ask("/").read()
        return time.perf_counter() - started


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(RUNS))


if __name__ == "__main__":
    print(f"import flask  {median(bare_flask):.2f} s")
    print(f"first page    {median(first_page):.2f} s")
