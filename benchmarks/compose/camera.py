"""A pinhole camera over the table."""

import math
import random
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from benchmarks.compose.table import EXTENT
from vision.places import Side
from vision.reading import Points

_TURNS = {Side.BOTTOM: 0, Side.LEFT: 90, Side.TOP: 180, Side.RIGHT: 270}


@dataclass(frozen=True)
class Camera:
    """Angles are in degrees. It stands just far enough off to take in the whole layout."""

    side: Side = Side.BOTTOM
    """The edge of the picture at which the player sits."""
    tilt: float = 0.0
    """From overhead, leaning as on a stand at the picture's bottom edge."""
    lean: float = 0.0
    """The same, sideways."""
    turn: float = 0.0
    focal: float = 0.85
    """In widths of the picture."""
    fill: float = 0.97
    shift: tuple[float, float] = (0.0, 0.0)
    mirrored: bool = False
    size: tuple[int, int] = (1920, 1080)

    @classmethod
    def chosen(cls, seed: int, most_tilt: float = 30.0) -> "Camera":
        chance = random.Random(f"camera {seed}")
        return cls(
            chance.choice(list(Side)),
            chance.uniform(0, most_tilt),
            chance.uniform(-6, 6),
            chance.uniform(-4, 4),
            chance.uniform(0.7, 1.1),
            chance.uniform(0.95, 1.0),
            (chance.uniform(-150, 150), 0.0),
        )

    def bumped(self, chance: random.Random) -> "Camera":
        shift = (self.shift[0] + chance.uniform(-30, 30), chance.uniform(-10, 10))
        return replace(self, shift=shift, turn=self.turn + chance.uniform(-1.5, 1.5))

    @cached_property
    def matrix(self) -> Points:
        """From the table's millimetres to the picture's pixels."""
        width, height = self.size
        turn = _TURNS[self.side] * (-1 if self.mirrored else 1) + self.turn
        spin = cv2.Rodrigues(np.radians([0.0, 0.0, turn]))[0]
        rotation = cv2.Rodrigues(np.radians([-self.tilt, self.lean, 0.0]))[0] @ spin
        centred = np.array([[1, 0, -EXTENT[0] / 2], [0, 1, -EXTENT[1] / 2], [0, 0, 1]])
        corners = np.array([[[0, 0], [EXTENT[0], 0], EXTENT, [0, EXTENT[1]]]], float)
        focal, distance = self.focal * width, 1000.0
        lens = np.diag([-focal if self.mirrored else focal, focal, 1.0])
        for _ in range(8):
            matrix = lens @ np.column_stack([rotation[:, :2], (0, 0, distance)]) @ centred
            seen = cv2.perspectiveTransform(corners, matrix)[0]
            distance *= math.pow((np.ptp(seen, axis=0) / self.size).max() / self.fill, 0.85)
        x, y = np.array([width, height]) / 2 - (seen.min(axis=0) + seen.max(axis=0)) / 2 + self.shift
        return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) @ matrix

    def see(self, points: Points) -> Points:
        return cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), self.matrix)[0]
