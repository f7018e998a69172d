"""From piles of cards to the places of a table: a far row and eight columns."""

from vision.places.finding import find_places
from vision.places.layout import Layout, LayoutError, Side

__all__ = ["Layout", "LayoutError", "Side", "find_places"]
