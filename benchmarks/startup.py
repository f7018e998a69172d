"""Seconds from starting `kibitzer` to having its page, beside a bare Python that only imports Flask."""

import http.client
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from urllib.parse import urlsplit

RUNS = 5


def bare_flask() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import flask"], check=True)
    return time.perf_counter() - started


def first_page() -> float:
    with tempfile.TemporaryDirectory() as data:
        options = ["--no-browser", "--port", "0", "--data", data]
        command = [sys.executable, "-c", "from webui.cli import main; main()", *options]
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = next(word for word in server.stdout.readline().split() if word.startswith("http"))
                connection = http.client.HTTPConnection(urlsplit(address).netloc)
                connection.request("GET", "/")
                assert b"Kibitzer" in connection.getresponse().read()
                return time.perf_counter() - started
            finally:
                server.terminate()


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(RUNS))


if __name__ == "__main__":
    print(f"import flask  {median(bare_flask):.2f} s")
    print(f"first page    {median(first_page):.2f} s")
