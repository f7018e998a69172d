"""The one table that every page shows, with undo."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from checker.game import Game
from webui import limits
from webui.live.appraisal import Appraisal, appraise
from webui.live.facts import without_outdated_facts
from webui.live.scene import Scene
from webui.live.state import State

Listener = Callable[[State, Appraisal], None]


class Table:
    def __init__(self, game: Game) -> None:
        self.now = State(game), Appraisal()
        """Replaced as a pair, so it may be read from any thread."""
        self._lock = threading.RLock()
        self._listeners: list[Listener] = []
        self._earlier: deque[State] = deque(maxlen=limits.UNDO_STEPS)
        self._undone: deque[State] = deque()

    @property
    def state(self) -> State:
        return self.now[0]

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def listen(self, listener: Listener) -> None:
        """Calls it now and after each change, in order of listening. No other change happens meanwhile."""
        with self._lock:
            self._listeners.append(listener)
            listener(*self.now)

    def change(self, how: Callable[[State, Appraisal], State]) -> None:
        """One step that the player can undo. If `how` raises, nothing has changed."""
        with self._lock:
            state = how(*self.now)
            appraisal = appraise(state)
            if state != self.state:
                self._earlier.append(self.state)
                self._undone.clear()
            self._show(state, appraisal)

    def watch_afresh(self) -> None:
        """A camera has started, and undo cannot take the real cards back."""
        with self._lock:
            self._earlier.clear()
            self._undone.clear()
            self._show(State(self.state.game, "camera"), Appraisal())

    def see(self, scene: Scene) -> None:
        """The camera's latest. It is ignored once she has turned to a photograph or a typed position."""
        with self._lock:
            if self.state.origin == "camera":
                state = without_outdated_facts(self.state, self.state.seeing(scene))
                self._show(state, appraise(state))

    def undo(self) -> None:
        self._step(self._earlier, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._earlier)

    def _step(self, source: deque[State], other: deque[State]) -> None:
        with self._lock:
            if not source:
                return
            present, state = self.state, source.pop()
            other.append(present)
            # Only her words are taken back: the picture stays the newest.
            if state.origin == present.origin == "camera" and present.scene:
                same_view = (state.side, state.corners) == (present.side, present.corners)
                state = state.seeing(present.scene if same_view else present.scene.laid_out(state.side, state.corners))
            self._show(state, appraise(state))

    def _show(self, state: State, appraisal: Appraisal) -> None:
        self.now = replace(state, splices=appraisal.splices), appraisal
        for listener in self._listeners:
            listener(*self.now)
