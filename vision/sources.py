"""Photographs, cameras, streams and films behind one kind of frame source."""

import math
import os
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import cv2
import numpy as np

from vision.photos import LONG_SIDE, PhotoError, is_photo, open_photo, shrink
from vision.reading import Picture

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
FRAME_RATE, LIVE_FRAME_RATE = 10.0, 7.5
"""The most frames a second that are handed on. Hands are slower than that, and decoding is dear."""
MAX_FRAME_PIXELS = 8192 * 4352
_PATIENCE_MS = 5000
_CAMERA_BACK_ENDS = {
    "linux": (cv2.CAP_V4L2,),
    "darwin": (cv2.CAP_AVFOUNDATION,),
    "win32": (cv2.CAP_DSHOW, cv2.CAP_MSMF),
}
_CAMERA_CURES = {
    "linux": "check that you are in the `video` group",
    "darwin": "allow your terminal under System Settings > Privacy & Security > Camera",
    "win32": "allow desktop apps under Settings > Privacy & security > Camera",
}

# Both would write their own complaints over ours.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class SourceError(ValueError):
    """A source that gives no pictures. The message is the cure, in one line."""


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    """Upright."""
    time: float
    """Seconds: from the start of a film, or by `time.monotonic` for a live source."""


class FrameSource(ABC):
    """Iterate over it for frames, and close it, from any thread, to end the iteration."""

    duration: float | None = None
    """Of a film, in seconds, where the file tells."""
    trouble: str | None = None
    """While a live source is reconnecting, a sentence that says so."""

    def __init__(self) -> None:
        self._closed = threading.Event()

    @abstractmethod
    def __iter__(self) -> Iterator[Frame]: ...

    def close(self) -> None:
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_source(
    name: str | int | Path,
    real_time: bool = False,
    on_trouble: Callable[[str | None], None] | None = None,
) -> FrameSource:
    """A camera's number, a stream's URL, or the path of a film or a photograph. Raises SourceError.

    `real_time` plays a film at its own pace, as if it were a camera. `on_trouble` is called, from another thread,
    whenever a live source's `trouble` changes.
    """
    text = str(name)
    if not isinstance(name, Path):
        if text.isascii() and text.isdigit() and len(text) < 4:
            return LiveSource(lambda: _open_camera(int(text)), f"Camera {text}", on_trouble)
        scheme, is_url, _ = text.partition("://")
        if is_url and scheme.lower() in STREAM_SCHEMES:
            return LiveSource(lambda: _open_stream(scheme.lower() + text[len(scheme) :]), "The stream", on_trouble)
        if is_url:
            raise SourceError(f"A stream's address must start with one of {', '.join(STREAM_SCHEMES)}.")
    path = Path(text)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise SourceError("There is no such file: give a video file, a camera's number (0 is the first) or a URL.")
    return PhotoSource(path) if is_photo(path) else FilmSource(path, real_time)


class PhotoSource(FrameSource):
    """One frame."""

    duration = 0.0

    def __init__(self, path: Path) -> None:
        super().__init__()
        try:
            self._picture = open_photo(path).picture
        except PhotoError as error:
            raise SourceError(str(error)) from error

    def __iter__(self) -> Iterator[Frame]:
        yield Frame(self._picture, 0.0)


class FilmSource(FrameSource):
    """Frames carry the file's own timestamps, since a phone's frame rate varies with the light."""

    def __init__(self, path: Path, real_time: bool = False) -> None:
        super().__init__()
        self._path, self._real_time = path, real_time
        capture = self._open()
        rate, count = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self._step = 1 / rate if 0 < rate < 1000 else 1 / 30
        self.duration = count / rate if count > 0 and rate > 0 else None
        capture.release()

    def _open(self) -> cv2.VideoCapture:
        # An absolute path, or FFmpeg would take "game:1.mp4" for a URL.
        capture = cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)
        _check_frame_size(capture)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        # FFmpeg will gladly play a text file as a film of a terminal.
        if int(capture.get(cv2.CAP_PROP_FOURCC)) == cv2.VideoWriter.fourcc(*"ansi") or not capture.grab():
            raise SourceError("It is not a video that can be played, or it is cut short: save it again as MP4.")
        return capture

    def __iter__(self) -> Iterator[Frame]:
        capture = self._open()
        started, now, due = time.monotonic(), 0.0, 0.0
        try:
            while not self._closed.is_set():
                late = self._real_time and time.monotonic() - started > now + 1 / FRAME_RATE
                if now >= due and not (late and due > 0):
                    if self._real_time and self._closed.wait(started + now - time.monotonic()):
                        return
                    if (picture := _retrieve(capture)) is not None:
                        yield Frame(picture, now)
                    due = now + 0.95 / FRAME_RATE
                if not capture.grab():
                    return
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamp if now < stamp < math.inf else now + self._step
        finally:
            capture.release()


class LiveSource(FrameSource):
    """A thread takes every frame off the device and keeps the newest alone, so none ever waits in a queue."""

    def __init__(
        self,
        connect: Callable[[], cv2.VideoCapture],
        title: str,
        on_trouble: Callable[[str | None], None] | None = None,
        retry_after: float = 1.0,
    ) -> None:
        super().__init__()
        self._connect, self._title, self._on_trouble, self._retry_after = connect, title, on_trouble, retry_after
        self._newest: Frame | None = None
        self._arrival = threading.Condition()
        self._thread = threading.Thread(target=self._run, args=(connect(),), name="frames", daemon=True)
        self._thread.start()

    def __iter__(self) -> Iterator[Frame]:
        while True:
            with self._arrival:
                # With a timeout, or Windows would not let Ctrl-C through.
                self._arrival.wait_for(lambda: self._newest or self._closed.is_set(), timeout=0.5)
                frame, self._newest = self._newest, None
            if self._closed.is_set():
                return
            if frame:
                yield frame

    def close(self) -> None:
        super().close()
        with self._arrival:
            self._arrival.notify_all()
        self._thread.join(timeout=1)

    def _run(self, capture: cv2.VideoCapture) -> None:
        self._drain(capture)
        while not self._closed.is_set():
            self._say(f"{self._title} has stopped sending pictures. Reconnecting: check its cable or connection.")
            if self._closed.wait(self._retry_after):
                return
            try:
                self._drain(self._connect())
            except SourceError:
                continue

    def _drain(self, capture: cv2.VideoCapture) -> None:
        due = 0.0
        while not self._closed.is_set() and capture.grab():
            now = time.monotonic()
            if now >= due and (picture := _retrieve(capture)) is not None:
                due = now + 0.9 / LIVE_FRAME_RATE
                self._say(None)
                with self._arrival:
                    self._newest = Frame(picture, now)
                    self._arrival.notify_all()
        capture.release()

    def _say(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            if self._on_trouble:
                self._on_trouble(trouble)


def _open_camera(number: int) -> cv2.VideoCapture:
    for back_end in _CAMERA_BACK_ENDS.get(sys.platform, (cv2.CAP_ANY,)):
        capture = cv2.VideoCapture(number, back_end)
        if capture.isOpened():
            # Drivers give their nearest size, and over USB 2 offer the large ones only as Motion JPEG.
            # Video4Linux wants the format before the size, and DirectShow after it.
            motion_jpeg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            size = (cv2.CAP_PROP_FRAME_WIDTH, LONG_SIDE), (cv2.CAP_PROP_FRAME_HEIGHT, LONG_SIDE * 3 // 4)
            for setting, value in (motion_jpeg, *size, motion_jpeg, (cv2.CAP_PROP_FPS, 15)):
                capture.set(setting, value)
            if capture.grab():
                return capture
        capture.release()
    cure = _CAMERA_CURES.get(sys.platform, "check that you may use it")
    raise SourceError(
        f"Camera {number} gives no picture: plug it in, close any program that is using it, {cure}, "
        "or try another number (0 is the first)."
    )


def _open_stream(url: str) -> cv2.VideoCapture:
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _PATIENCE_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _PATIENCE_MS]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts)
    if not capture.isOpened():
        # The address is left out, since it may hold a password.
        raise SourceError(
            "The stream gives no video: start it, and check that the address is that of the video itself."
        )
    _check_frame_size(capture)
    return capture


def _check_frame_size(capture: cv2.VideoCapture) -> None:
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_FRAME_PIXELS:
        raise SourceError("The video is larger than 8K: record at 4K or 1080p.")


def _retrieve(capture: cv2.VideoCapture) -> Picture | None:
    found, picture = capture.retrieve()
    return shrink(np.asarray(picture, np.uint8), LONG_SIDE) if found else None
