"""What finding the places gives."""

from dataclasses import dataclass
from enum import StrEnum

from checker.sighting import Sighting


class Side(StrEnum):
    """The edge of the picture at which the player sits."""

    BOTTOM = "bottom"
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"


class LayoutError(ValueError):
    """A picture in which no table can be made out. The message says what to change."""


@dataclass(frozen=True, eq=False)
class Layout:
    sighting: Sighting
    side: Side
    side_sure: bool
    """If not, ask the player once, and pass her answer as `side` from then on."""
