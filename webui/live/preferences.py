"""The game and house rules, kept from one start to the next."""

import json
import logging
from pathlib import Path

from checker.game import Game
from checker.games import GAMES, find_game

_VERSION = 1
_log = logging.getLogger(__name__)


class Preferences:
    """Nothing here is worth stopping for: a file that cannot be read or written costs only the choice of game."""

    def __init__(self, data: Path) -> None:
        self._path = data / "preferences.json"
        self.game = self._load() or next(iter(GAMES.values()))

    def keep(self, game: Game) -> None:
        if game is self.game:
            return
        self.game = game
        kept = {
            "version": _VERSION,
            "game": game.name,
            "house_rules": {rule.key: rule.value for rule in game.house_rules},
        }
        draft = self._path.with_suffix(".new")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps(kept), "utf-8")
            draft.replace(self._path)
        except OSError as error:
            _log.warning("The choice of game could not be saved in %s: %s", self._path, error.strerror)

    def _load(self) -> Game | None:
        try:
            kept = json.loads(self._path.read_bytes())
            return find_game(kept["game"], kept["house_rules"]) if kept["version"] == _VERSION else None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None
