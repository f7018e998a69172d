"""Lets frames in one at a time and no faster than the limit. The rest are dropped before they are decoded."""

import threading
import time

from webui import limits


class FrameGate:
    def __init__(self) -> None:
        self._inside = threading.Lock()
        self._opens_at = 0.0

    def acquire(self) -> bool:
        now = time.monotonic()
        if now < self._opens_at or not self._inside.acquire(blocking=False):
            return False
        self._opens_at = now + 1 / limits.FRAMES_PER_SECOND
        return True

    def release(self) -> None:
        self._inside.release()
