"""The table seen squarely from the player's chair, worked out from the cards themselves.

On the plane, u runs to her right in card widths and v runs towards her in card lengths.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.reading import Points, Reading, TableCard

_FOCAL = 0.85
"""A usual camera's, in long sides of the picture. A wrong guess only stretches the plane a little."""
_ANGLE_SPREAD, _SIZE_SPREAD, _TILT_SPREAD = math.radians(3), 0.05, math.radians(25)


def project(matrix: Points, points: ArrayLike) -> Points:
    """Points of any shape ... x 2 through a homography."""
    moved = np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]
    return moved[..., :2] / np.maximum(moved[..., 2:], 1e-3)


@dataclass(frozen=True, eq=False)
class Plane:
    matrix: Points
    """From the picture to the plane."""

    def of(self, pixels: ArrayLike) -> Points:
        return project(self.matrix, pixels)

    def pixels(self, points: ArrayLike) -> Points:
        return project(np.asarray(np.linalg.inv(self.matrix), np.float64), points)

    def opposite(self) -> "Plane":
        """As from the chair across the table."""
        return Plane(np.diag([-1.0, -1.0, 1.0]) @ self.matrix)

    @property
    def towards_player(self) -> Points:
        """A direction in the picture, of length 1."""
        far, near = self.pixels([(0, 0), (0, 1)])
        direction: Points = (near - far) / np.linalg.norm(near - far)
        return direction


def find_plane(reading: Reading, corners: Points | None = None) -> Plane:
    """From one of the two chairs that face the cards. `corners` go clockwise round the layout."""
    weights = np.array([card.seen.real / math.sqrt(len(pile)) for pile in reading.piles for card in pile]) + 1e-6
    cards = [card for pile in reading.piles for card in pile]
    strokes = np.array([_stroke(card) for card in cards])
    if corners is None:
        level = _level(strokes, weights, reading)
    else:
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
        level = np.asarray(cv2.getPerspectiveTransform(corners.astype(np.float32), square), np.float64)
        level *= np.sign(level[2] @ (*corners.mean(axis=0), 1))
    turn = _mean_axis(_measure(level, strokes)[0], weights)
    if corners is not None:
        turn = round(turn / (math.pi / 2)) * math.pi / 2
    upright = np.array([[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]]) @ level
    return Plane(_in_cards(upright, cards, reading.mirrored))


def _stroke(card: TableCard) -> list[tuple[float, float]]:
    """The top and the foot of a rank, which are measured, where the card's outline is only estimated."""
    spot = card.indices[0]
    across, up = math.sin(spot.angle) * spot.height / 2, math.cos(spot.angle) * spot.height / 2
    return [(spot.x + across, spot.y - up), (spot.x - across, spot.y + up)]


def _measure(matrix: Points, strokes: Points) -> tuple[Points, Points]:
    """Each stroke's angle, and the logarithm of its length."""
    across, down = np.diff(project(matrix, strokes), axis=1)[:, 0].T
    return np.arctan2(across, down), np.log(np.hypot(across, down) + 1e-12)


def _off_axis(angles: Points, axis: float) -> Points:
    return (angles - axis + math.pi / 2) % math.pi - math.pi / 2


def _mean_axis(angles: Points, weights: Points) -> float:
    """The direction that most cards share, either end up, heedless of a stray."""
    for _ in range(3):
        axis = float(np.angle(np.sum(weights * np.exp(2j * angles)))) / 2
        weights = weights / (1 + (_off_axis(angles, axis) / 0.25) ** 2)
    return axis


def _level(strokes: Points, weights: Points, reading: Reading) -> Points:
    """Undo the tilt under which the ranks come nearest to being parallel and of one height (Gauss-Newton)."""
    focal = _FOCAL * max(reading.width, reading.height)
    rays = np.array([[1, 0, -reading.width / 2], [0, 1, -reading.height / 2], [0, 0, focal]]) / focal

    def overhead(tilt: Points) -> Points:
        return np.asarray(cv2.Rodrigues(np.append(tilt, 0.0))[0] @ rays, np.float64)

    def misfits(tilt: Points, trust: Points) -> Points:
        angles, sizes = _measure(overhead(tilt), strokes)
        angles = _off_axis(angles, _mean_axis(angles, weights))
        sizes = sizes - np.average(sizes, weights=trust[len(sizes) :])
        return np.concatenate([angles / _ANGLE_SPREAD, sizes / _SIZE_SPREAD])

    tilt, trust = np.zeros(2), np.tile(weights, 2)
    for _ in range(6):
        misfit = misfits(tilt, trust)
        slopes = np.column_stack([(misfits(tilt + step, trust) - misfit) / 1e-4 for step in np.eye(2) * 1e-4])
        trust = np.tile(weights, 2) / (1 + (misfit / 2.5) ** 2)
        normal = slopes.T @ (slopes * trust[:, None]) + np.eye(2) / _TILT_SPREAD**2
        tilt = np.clip(tilt - np.linalg.solve(normal, slopes.T @ (trust * misfit) + tilt / _TILT_SPREAD**2), -0.8, 0.8)
    return overhead(tilt)


def _in_cards(upright: Points, cards: Sequence[TableCard], mirrored: bool) -> Points:
    """Scale to the cards' own size, about the middle of them."""
    outlines = project(upright, [card.corners for card in cards])
    width = np.median(np.linalg.norm(outlines[:, 1] - outlines[:, 0], axis=1)) * (-1 if mirrored else 1)
    length = np.median(np.linalg.norm(outlines[:, 3] - outlines[:, 0], axis=1))
    u, v = np.median(outlines.mean(axis=1), axis=0)
    matrix: Points = np.array([[1 / width, 0, -u / width], [0, 1 / length, -v / length], [0, 0, 1]]) @ upright
    return matrix
