"""Starts, feeds and stops the process that searches."""

import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from webui.coaching.thinker import Says, send

Status = Literal["warming", "thinking", "done", "stopped", "refused"]

GRACE_SECONDS = 1.0
"""A search that is no longer wanted has so long to reach its next answer, and is then killed."""
_COMMAND = (sys.executable, "-P", "-c", "from webui.coaching.thinker import main; main()")
_DIED = "The search stopped unexpectedly, perhaps for want of memory. Ask again."
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Job:
    task: Literal["outlooks", "reviews"]
    arguments: tuple[object, ...]
    hear: Callable[[Status, Any], None]
    """Gets the best answer so far, or None; with "refused", the reason. It must be quick, and take no lock of ours."""


class Worker:
    """For any thread. It does one job at a time: a new one stops the last."""

    def __init__(self) -> None:
        self._news = threading.Condition()
        self._wanted: Job | None = None
        self._running: Job | None = None
        self._best: object = None
        self._process: subprocess.Popen[bytes] | None = None
        self._warm = self._closed = False
        self._thread = threading.Thread(target=self._supervise, name="coach", daemon=True)

    def warm(self) -> None:
        with self._news:
            if self._thread.ident is None and not self._closed:
                self._thread.start()

    def submit(self, job: Job) -> None:
        with self._news:
            self.stop(self._wanted)
            self._wanted, self._best = job, None
            job.hear("thinking" if self._warm else "warming", None)
            self._news.notify()
            self.warm()

    def stop(self, job: Job | None) -> None:
        with self._news:
            if job and job is self._running and job is self._wanted:
                timer = threading.Timer(GRACE_SECONDS, self._kill_if_still_at, (job,))
                timer.daemon = True
                timer.start()
            self._finish(job, "stopped")

    def close(self) -> None:
        with self._news:
            self._closed, self._wanted = True, None
            if self._process:
                self._process.kill()
            self._news.notify()
        if self._thread.ident is not None:
            self._thread.join()

    def _supervise(self) -> None:
        while process := self._start():
            with suppress(OSError), process:
                try:
                    self._converse(process)
                except (EOFError, OSError, pickle.UnpicklingError):
                    pass  # It has died, or been killed.
                except Exception:
                    # One answer that cannot be shown must not end the coaching for good.
                    _log.exception("The coach's answer could not be used")
                process.kill()
            with self._news:
                warmed, self._warm = self._warm, False
                self._finish(self._running if warmed else self._wanted, "refused", _DIED)
                self._running = None
                if not warmed:
                    # One that cannot even start is tried again only when she asks.
                    self._news.wait_for(lambda: self._closed or self._wanted)

    def _start(self) -> subprocess.Popen[bytes] | None:
        # In a group of its own, so that Ctrl-C comes to the server alone.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        with self._news:
            if self._closed:
                return None
            self._process = subprocess.Popen(_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **apart)
            return self._process

    def _converse(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        pickle.load(process.stdout)
        while job := self._next_job():
            send(process.stdin, (job.task, job.arguments))
            while (reply := pickle.load(process.stdout))[0] is Says.ANSWER:
                send(process.stdin, self._pass_on(job, reply[1]))
            with self._news:
                self._finish(job, "done" if reply[0] is Says.DONE else "refused", reply[1])
                self._running = None

    def _next_job(self) -> Job | None:
        with self._news:
            self._warm = True
            self._news.wait_for(lambda: self._closed or self._wanted)
            self._running = job = self._wanted
            if job:
                job.hear("thinking", None)
            return job

    def _pass_on(self, job: Job, answer: object) -> bool:
        with self._news:
            if job is self._wanted:
                self._best = answer
                job.hear("thinking", answer)
            return job is self._wanted

    def _finish(self, job: Job | None, status: Status, reason: str | None = None) -> None:
        if job and job is self._wanted:
            self._wanted = None
            job.hear(status, reason or self._best)

    def _kill_if_still_at(self, job: Job) -> None:
        with self._news:
            if job is self._running and self._process:
                self._process.kill()
