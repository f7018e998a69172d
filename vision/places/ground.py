"""The surface map, laid out flat on the plane."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.places.plane import Plane
from vision.reading import Points, Reading, Surface

_PER_CARD = np.array([10, 14])
_REACH = np.array([15, 9])
"""Card widths and lengths from the middle of the cards."""
_SMALLEST_HAND = 0.4
"""In cards. A smaller patch is noise, or the face of a court card."""
OUTSIDE = len(Surface)
"""One more layer: what the picture leaves out."""


class Area(NamedTuple):
    left: float
    far: float
    right: float
    near: float

    @classmethod
    def around(cls, u: float, v: float, width: float = 1.0, length: float = 1.0) -> "Area":
        return cls(u - width / 2, v - length / 2, u + width / 2, v + length / 2)

    @property
    def corners(self) -> Points:
        return np.array(
            [(self.left, self.far), (self.right, self.far), (self.right, self.near), (self.left, self.near)]
        )


class Ground:
    def __init__(self, reading: Reading, plane: Plane) -> None:
        cell, chances = reading.surface.cell, reading.surface.chances
        to_pixels = np.array([[cell, 0, cell / 2], [0, cell, cell / 2], [0, 0, 1]])
        to_grid = np.diag([*_PER_CARD, 1.0])
        to_grid[:2, 2] = _REACH * _PER_CARD - 0.5
        matrix, size = to_grid @ plane.matrix @ to_pixels, (2 * _REACH * _PER_CARD).tolist()
        flat = cv2.warpPerspective(chances, matrix, size)
        self._layers: NDArray[np.float32] = np.dstack([flat, 1 - flat.sum(axis=2)]).astype(np.float32)
        _, patches, measures, _ = cv2.connectedComponentsWithStats((flat[..., Surface.HAND] > 0.5).astype(np.uint8))
        is_hand = measures[:, cv2.CC_STAT_AREA] >= _SMALLEST_HAND * _PER_CARD.prod()
        is_hand[0] = False
        self._layers[..., Surface.HAND] = is_hand[np.asarray(patches, np.intp)]

    def share(self, layer: int, area: Area) -> float:
        cells = self._layers[_cells(area)][..., layer]
        return float(cells.mean()) if cells.size else float(layer == OUTSIDE)

    def run(self, layer: int, u: float, v: float, direction: int, most: float = 1.0) -> float:
        """How far a surface goes on from an edge at v, away from the player (-1) or towards her (1)."""
        far, near = sorted((v, v + direction * most))
        strip = self._layers[_cells(Area(u - 0.3, far, u + 0.3, near))][::direction]
        if not strip.size:
            return 0.0
        shares = strip.mean(axis=1)
        # A gap narrower than a cell of the map shows only as a rise in the chance of bare table.
        bare = shares[:, Surface.TABLE] + shares[:, OUTSIDE]
        ended = np.flatnonzero((bare > 0.3) & (bare >= np.append(bare[1:], 0)))
        found = shares[: ended[0] if len(ended) else None, layer]
        # A map that cannot make up its mind gives every surface a quarter.
        return float(found[found > 0.15].sum() / _PER_CARD[1]) if (found > 0.36).any() else 0.0

    def whole_cards(self, surface: Surface, apart_from: Points) -> list[Points]:
        """The centres of card-sized patches of a surface, clear of the cards whose centres are given."""
        left = self._layers[..., surface].copy()
        for u, v in apart_from:
            left[_cells(Area.around(u, v, 1.1, 1.1))] = 0
        width, length = _PER_CARD.tolist()
        # Cards have edges, which a sheet of paper or a cloth of the same look has not where they should be.
        around = cv2.blur(self._layers[..., surface], (2 * width + 1, 2 * length + 1))
        centres: list[Points] = []
        while len(centres) < 16:
            filled = cv2.blur(left, (width - 1, length - 1))
            beyond = np.roll(cv2.blur(left, (width - 1, 3)), length // 2 + 2, axis=0)
            _, best, _, at = cv2.minMaxLoc(np.where((filled > 0.6) & (around < 0.85), filled + 1 - 0.3 * beyond, 0))
            if not best:
                break
            centres.append((np.array(at) + 0.5) / _PER_CARD - _REACH)
            left[_cells(Area.around(centres[-1][0], centres[-1][1], 1.2, 1.1))] = 0
        return centres


def _cells(area: Area) -> tuple[slice, slice]:
    (x0, y0), (x1, y1) = np.maximum(0, np.rint((np.reshape(area, (2, 2)) + _REACH) * _PER_CARD)).astype(int)
    return slice(y0, y1), slice(x0, x1)
