"""One picture of the table, and what was made of it."""

import secrets
from dataclasses import dataclass, field, replace

from checker.sighting import Look, SeenPlace, Sighting
from vision.photos import encode_jpeg
from vision.places import Layout, LayoutError, Side, find_places
from vision.quality import Finding, check_setup
from vision.reading import Picture, Reading

Corners = tuple[tuple[float, float], ...]
"""The table's four corners, as shares of the picture's width and height."""

_SHOWN_SIDE = 2560


@dataclass(frozen=True, eq=False)
class Scene:
    jpeg: bytes
    """For the page: perhaps smaller than the picture that was read, and with no metadata."""
    reading: Reading
    findings: tuple[Finding, ...]
    layout: Layout | None = None
    trouble: str | None = None
    """What to change, if there is no layout."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @classmethod
    def of(cls, picture: Picture, reading: Reading) -> "Scene":
        return cls(encode_jpeg(picture, long_side=_SHOWN_SIDE), reading, check_setup(picture, reading))

    def laid_out(self, side: Side | None, corners: Corners | None) -> "Scene":
        pixels = in_pixels(corners, self.reading.width, self.reading.height)
        try:
            return replace(self, layout=find_places(self.reading, side, corners=pixels), trouble=None)
        except LayoutError as error:
            return replace(self, layout=None, trouble=str(error))


def in_pixels(corners: Corners | None, width: int, height: int) -> Corners | None:
    return corners and tuple((x * width, y * height) for x, y in corners)


def recall_hidden(before: Sighting, now: Sighting) -> Sighting:
    """`now`, with whatever a hand hides as it was last seen."""
    # The row has no fixed places, so its piles can be paired off only while their number holds.
    unpaired = len(before.row) != len(now.row)
    if unpaired:
        row = before.row if any(place.look is Look.HIDDEN for place in now.row) else now.row
    else:
        row = _recall(before.row, now.row)
    return replace(now, row=row, columns=_recall(before.columns, now.columns))


def _recall(before: tuple[SeenPlace, ...], now: tuple[SeenPlace, ...]) -> tuple[SeenPlace, ...]:
    return tuple(old if new.look is Look.HIDDEN else new for old, new in zip(before, now, strict=True))
