"""Which saved game is being played, so that it goes on after a restart or a crash."""

import json
from pathlib import Path

from webui.files import write_whole
from webui.store import StoreError

_VERSION = 1


class Bookmark:
    def __init__(self, data: Path) -> None:
        self._path = data / "playing.json"
        self.game_id = self._load()

    def move_to(self, game_id: int | None) -> None:
        """Raises StoreError."""
        if game_id == self.game_id:
            return
        try:
            if game_id is None:
                self._path.unlink(missing_ok=True)  # Which needs no room on the disk.
            else:
                write_whole(self._path, json.dumps({"version": _VERSION, "game": game_id}))
        except OSError as error:
            raise StoreError(
                f"{self._path} cannot be written ({error.strerror}): see that its disk has room."
            ) from None
        self.game_id = game_id

    def _load(self) -> int | None:
        """A file that cannot be read costs only a tap on Resume."""
        try:
            kept = json.loads(self._path.read_bytes())
            return kept["game"] if kept["version"] == _VERSION and type(kept["game"]) is int else None
        except (OSError, ValueError, LookupError, TypeError):
            return None
