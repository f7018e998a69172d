"""What a faultless reader would make of a composed table, so that all that follows it can be tried with no network."""

import math
from collections.abc import Sequence
from itertools import groupby

import cv2
import numpy as np

from benchmarks.compose.arms import Arm
from benchmarks.compose.camera import Camera
from benchmarks.compose.deck import LENGTH, RANK_AT, RANK_HEIGHT, SUIT_AT, WIDTH
from benchmarks.compose.table import Laid
from checker.cards import Card
from checker.sighting import SeenCard, Spot
from vision.reading import Reading, Surface, SurfaceMap, TableCard

_TOP_END = np.array(
    [RANK_AT, SUIT_AT, np.subtract(RANK_AT, (0, RANK_HEIGHT / 2)), np.add(RANK_AT, (0, RANK_HEIGHT / 2))]
)
_ENDS = np.vstack([_TOP_END, (WIDTH, LENGTH) - _TOP_END])
"""For each end of a card: its rank's centre, its suit's centre, and the rank's top and foot."""
_CELL, _FINE = 14, 4
_HAND = -2


def true_reading(cards: Sequence[Laid], camera: Camera, arms: Sequence[Arm] = ()) -> Reading:
    width, height = camera.size
    owners = np.full((math.ceil(height / _CELL) * _CELL, math.ceil(width / _CELL) * _CELL), -1, np.int16)
    for number, card in enumerate(cards):
        cv2.fillConvexPoly(owners, camera.see(card.corners).round().astype(np.int32), number)
    for arm in arms:
        for limb in (*arm.skin(), arm.sleeve(), *([arm.holding.corners] if arm.holding else [])):
            cv2.fillConvexPoly(owners, camera.see(limb).round().astype(np.int32), _HAND)
    piles = []
    for _, pile in groupby(enumerate(cards), key=lambda numbered: numbered[1].place):
        read = [_read(card, number, owners[:height, :width], camera) for number, card in pile]
        piles.append(tuple(card for card in read if card))
    heights = [spot.height for pile in piles for card in pile for spot in card.indices]
    rank_height = float(np.median(heights)) if heights else 0.0
    return Reading(width, height, tuple(filter(None, piles)), _surface(cards, owners), rank_height, camera.mirrored)


def _read(laid: Laid, number: int, owners: np.ndarray, camera: Camera) -> TableCard | None:
    if laid.card is None:
        return None
    points = camera.see(laid.at(_ENDS))
    shows = [
        0 <= x < camera.size[0] and 0 <= y < camera.size[1] and owners[int(y), int(x)] == number for x, y in points
    ]
    ends = [end for end in (0, 4) if shows[end] and shows[end + 2] and shows[end + 3]]
    if not ends:
        return None
    spots = []
    for end in ends:
        across, down = points[end + 2] - points[end + 3]
        spots.append(Spot(*points[end].tolist(), math.hypot(across, down), math.atan2(across, -down)))
    card = laid.card if any(shows[end + 1] for end in ends) else Card(laid.card.rank)
    corners = camera.see(np.roll(laid.corners, 2 if ends[0] else 0, axis=0))
    return TableCard(SeenCard.of(card, 0.999, spots[0]), tuple(spots), corners)


def _surface(cards: Sequence[Laid], owners: np.ndarray) -> SurfaceMap:
    kinds = [Surface.FACE if card.card else Surface.BACK for card in cards]
    surfaces = np.array([*kinds, Surface.HAND, Surface.TABLE])[owners[::_FINE, ::_FINE]]
    size = (owners.shape[1] // _CELL, owners.shape[0] // _CELL)
    return SurfaceMap(cv2.resize(np.eye(4, dtype=np.float32)[surfaces], size, interpolation=cv2.INTER_AREA), _CELL)
