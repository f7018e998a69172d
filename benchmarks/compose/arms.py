"""A player's arm, reaching in from her side of the table."""

import math
from dataclasses import dataclass

import numpy as np

from benchmarks.compose.table import EXTENT, Laid
from vision.reading import Points


@dataclass(frozen=True)
class Arm:
    tip: tuple[float, float]
    """Of the middle finger, on the table."""
    shoulder: tuple[float, float] = (EXTENT[0] / 2 + 190, EXTENT[1] + 330)
    holding: Laid | None = None
    """A card in the air, drawn under the fingers."""
    height: float = 40.0
    """Over the table, which throws the shadow further off."""

    def skin(self) -> list[Points]:
        """Convex outlines: forearm, palm, four fingers and the thumb."""
        fingers = [((across, start), (across * 0.85, 95), 8.5, 10) for across, start in _FINGERS]
        limbs = [((0, 180), (0, 300), 28, 36), ((0, 112), (0, 150), 41, 36), *fingers, ((-62, 82), (-28, 150), 10, 15)]
        return [self._limb(*limb) for limb in limbs]

    def sleeve(self) -> Points:
        return self._limb((0, 300), (0, 900), 42, 60)

    def _limb(self, start: tuple[float, float], end: tuple[float, float], thin: float, thick: float) -> Points:
        half = np.linspace(0, math.pi, 9)
        arc = np.column_stack([np.cos(half), np.sin(half)])
        outline = np.vstack([start - thin * arc, end + thick * arc])
        along = np.subtract(self.shoulder, self.tip) / math.dist(self.shoulder, self.tip)
        thumb_side = 1 if self.shoulder[0] > EXTENT[0] / 2 else -1
        return outline @ [thumb_side * np.array([along[1], -along[0]]), along] + self.tip


_FINGERS = ((-27, 16), (-7, 8), (13, 15), (32, 36))
