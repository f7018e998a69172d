"""The one table that every page shows, with undo."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from webui import limits
from webui.live.appraisal import Appraisal, appraise
from webui.live.facts import without_outdated_facts
from webui.live.scene import Scene
from webui.live.state import State
from webui.logbook.logbook import Logbook

Listener = Callable[[State, Appraisal], None]
Change = Callable[[State, Appraisal], State]


class Table:
    def __init__(self, state: State, logbook: Logbook) -> None:
        self.now = state, appraise(state)
        """Replaced as a pair, so it may be read from any thread."""
        self._logbook = logbook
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

    @contextmanager
    def held(self) -> Iterator[State]:
        """Nothing changes meanwhile, so the logbook may be read."""
        with self._lock:
            yield self.state

    def change(self, how: Change) -> None:
        """One step that the player can undo. If `how` raises, nothing has changed."""
        with self._lock:
            before, state = self.state, how(*self.now)
            if state.scene is not before.scene:
                state = self._logbook.saw(state)
            appraisal = appraise(state)
            if before.progress and before.progress.position is None:
                self._forget()  # A record keeps its start.
            elif state != before:
                self._earlier.append(before)
                self._undone.clear()
            self._show(state, appraisal)

    def turn(self, how: Change) -> None:
        """A change that undo cannot go back past, such as the start of a game."""
        with self._lock:
            state = how(*self.now)
            if state is not self.state:
                self._forget()
                self._show(state, appraise(state))

    def throughout(self, how: Callable[[State], State]) -> None:
        """A change of setting, which undo leaves alone."""
        with self._lock:
            for states in (self._earlier, self._undone):
                for index in range(len(states)):
                    states[index] = how(states[index])
            self._show(how(self.state), self.now[1])

    def watch_afresh(self) -> None:
        """A camera has started, and undo cannot take the real cards back."""
        self.turn(lambda state, _: state.afresh("camera"))

    def see(self, scene: Scene, news: bool = True) -> None:
        """The camera's latest. It is ignored once she has turned to a photograph or a typed position.

        One that is no `news` shows the same cards, and must not count as further evidence for them.
        """
        with self._lock:
            before = self.state
            if before.origin != "camera":
                return
            state = without_outdated_facts(before, before.seeing(scene))
            if news:
                state = self._logbook.saw(state)
            if state.progress and before.progress and state.progress.events != before.progress.events:
                self._forget()
            self._show(state, appraise(state))

    def undo(self) -> None:
        self._step(self._earlier, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._earlier)

    def _step(self, source: deque[State], other: deque[State]) -> None:
        with self._lock:
            if not source:
                return
            present = self.state
            state = self._logbook.restored(source[-1], present)
            source.pop()
            other.append(present)
            # Only her words are taken back: the picture stays the newest.
            if state.origin == present.origin == "camera" and present.scene:
                same_view = (state.side, state.corners) == (present.side, present.corners)
                state = state.seeing(present.scene if same_view else present.scene.laid_out(state.side, state.corners))
            self._show(state, appraise(state))

    def _forget(self) -> None:
        self._earlier.clear()
        self._undone.clear()

    def _show(self, state: State, appraisal: Appraisal) -> None:
        self.now = replace(state, splices=appraisal.splices), appraisal
        for listener in self._listeners:
            listener(*self.now)
