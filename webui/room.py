"""The parts of one running Kibitzer, which its routes share."""

from collections.abc import Callable
from pathlib import Path

from flask import current_app

from vision.sources import FrameSource
from vision.stillness.watcher import Reads
from webui.live.appraisal import Appraisal
from webui.live.broadcast import Broadcast
from webui.live.camera import Camera
from webui.live.gate import FrameGate
from webui.live.preferences import Preferences
from webui.live.reader import BackgroundReader
from webui.live.state import State
from webui.live.table import Table
from webui.serving.pairing import Pairing
from webui.views.table import table_view


class Room:
    def __init__(
        self, load_reader: Callable[[], Reads], source: FrameSource | None, data: Path, pairing: Pairing | None
    ) -> None:
        self.pairing = pairing
        self.broadcast = Broadcast()
        self.reader = BackgroundReader(load_reader, self.broadcast)
        self._preferences = Preferences(data)
        self.table = Table(self._preferences.game)
        self.table.listen(self._announce)
        self.camera = Camera(self.table, self.reader, self.broadcast, source)
        self.frame_gate = FrameGate()

    def close(self) -> None:
        self.broadcast.close()
        self.camera.close()
        self.reader.close()

    def _announce(self, state: State, appraisal: Appraisal) -> None:
        self._preferences.keep(state.game)
        history = {"can_undo": self.table.can_undo, "can_redo": self.table.can_redo}
        self.broadcast.publish("table", table_view(state, appraisal) | history)


def room() -> Room:
    """That of the application which is answering."""
    current: Room = current_app.extensions["room"]
    return current
