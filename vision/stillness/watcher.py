"""One camera's frames, turned into a layout each time that something settles."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from vision.places import Layout, Side
from vision.reading import Picture, Reading
from vision.sources import Frame


class TableWatcher:
    """`side` and `corners` are as for `find_places`, and may be set at any time."""

    picture: Picture | None = None
    reading: Reading | None = None
    layout: Layout | None = None
    """The last frame that was read, and what was made of it."""
    trouble: str | None = None
    """What to change, while no table can be made out."""
    moving: bool = False

    def __init__(
        self, reader: Any, side: Side | str | None = None, corners: Sequence[Sequence[float]] | None = None
    ) -> None:
        self.reader, self.side, self.corners = reader, side, corners

    def see(self, picture: Picture, time: float) -> Layout | None:
        """A new layout, its moving places hidden, if something has settled by `time` (seconds).

        Never raises LayoutError: see `trouble`.
        """
        raise NotImplementedError

    def follow(self, frames: Iterable[Frame]) -> Iterator[tuple[Frame, Layout]]:
        """Each layout of a film, with its frame. The last frame counts as still."""
        raise NotImplementedError

    def reset(self) -> None:
        """Forget the table, so that the next still frame is read afresh."""
        raise NotImplementedError
