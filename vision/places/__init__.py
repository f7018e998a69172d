"""From piles of cards to the places of a table: a far row and eight columns."""

from collections.abc import Sequence

from vision.places.layout import Layout, LayoutError, Side
from vision.reading import Reading

__all__ = ["Layout", "LayoutError", "Side", "find_places"]


def find_places(
    reading: Reading,
    side: Side | str | None = None,
    previous: Layout | None = None,
    corners: Sequence[Sequence[float]] | None = None,
) -> Layout:
    """The table as the player sees it. Raises LayoutError.

    `side` is where she says she sits. `previous`, from the same camera, keeps the places steady. `corners` are four
    points (x, y) of the picture, in any order, that she has dragged round the layout.
    """
    raise NotImplementedError
