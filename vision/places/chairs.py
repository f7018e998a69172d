"""The table as it would be from one chair, and how well that fits."""

from dataclasses import dataclass

import numpy as np

from vision.places.ground import Ground
from vision.places.layout import Side
from vision.places.lines import Lines, find_lines
from vision.places.plane import Plane
from vision.places.stacks import Stack, find_stacks
from vision.reading import Points, Reading


@dataclass(frozen=True, eq=False)
class Chair:
    plane: Plane
    ground: Ground
    stacks: list[Stack]
    lines: Lines
    earlier_heads: Points | None

    @property
    def side(self) -> Side:
        return max(Side, key=self.faces)

    def faces(self, side: Side) -> float:
        """1 if the chair is squarely on that side of the picture, -1 if opposite."""
        return float(self.plane.towards_player @ side.direction)

    @property
    def fit(self) -> float:
        """Cards are fanned towards the player, so bases and backs stick out on the far side."""
        leanings = [
            np.clip(stack.fan[1] / 0.2, -1, 1) * min(2.0, 0.5 * len(stack.cards))
            + np.clip((stack.backs - stack.backs_wrong_way) / 0.15, -1, 1) * 0.7
            for stack in (*self.lines.row, *self.lines.heads)
        ]
        return self.lines.score + 0.5 * float(sum(leanings))


def sit(reading: Reading, plane: Plane, earlier_heads: Points | None) -> Chair:
    """`earlier_heads` are in pixels, and count only if they run from this chair's left to its right."""
    ground = Ground(reading, plane)
    stacks = find_stacks(reading, plane, ground)
    heads = None if earlier_heads is None else plane.of(earlier_heads)
    if heads is not None and heads[-1, 0] - heads[0, 0] < 4:
        heads = None
    return Chair(plane, ground, stacks, find_lines(stacks, heads), heads)
