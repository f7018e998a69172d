"""One room: its cloth, its lamp and its camera."""

import random
from collections.abc import Sequence

import cv2
import numpy as np

from benchmarks.compose.arms import Arm
from benchmarks.compose.camera import Camera
from benchmarks.compose.cloths import cloth, mottle
from benchmarks.compose.deck import MARGIN, SPRITE_SCALE, Deck
from benchmarks.compose.table import Laid
from vision.photos import encode_jpeg
from vision.reading import Picture, Points

_SKINS = ((150, 175, 225), (115, 150, 200), (80, 115, 165), (55, 75, 115))
_SQUARED = 4
"""Of the cards that lie within a few millimetres of each other, only so many are drawn."""


class Studio:
    """Redraws only what has changed since the last shot, so that a film is cheap."""

    def __init__(self, deck: Deck, seed: int, camera: Camera | None = None) -> None:
        self._deck = deck
        self._chance = chance = np.random.default_rng(seed)
        self._cloth = cloth(chance)
        self._back = deck.backs[chance.integers(len(deck.backs))]
        self._skin, self._sleeve = chance.choice(_SKINS).tolist(), chance.integers(25, 170, 3).tolist()
        self._shadow_falls = chance.uniform(-0.8, 0.8, 2)
        self.brightness = chance.uniform(0.75, 1.05)
        """Set it between shots for a change of light."""
        self.blur = chance.uniform(0.35, 0.8)
        self.quality = int(chance.integers(72, 93))
        camera = camera or Camera.chosen(seed)
        width, height = camera.size
        warmth = chance.uniform(-0.03, 0.17)
        lamp = (1 + 0.06 * mottle(chance, (4, 3), camera.size))[..., None] * np.float32([1 - warmth, 1, 1 + warmth / 2])
        self._lamp = cv2.convertScaleAbs(lamp, alpha=128)
        grain = chance.standard_normal((height + 64, width + 64, 1), np.float32) * chance.uniform(1.5, 4.5)
        self._grain = np.repeat(grain.round().astype(np.int8), 3, axis=2)
        self.aim(camera)

    def aim(self, camera: Camera) -> None:
        self.camera = camera
        self._bare = cv2.warpPerspective(self._cloth, camera.matrix, camera.size, borderMode=cv2.BORDER_REFLECT)
        self._canvas = self._bare.copy()
        self._drawn: set[Laid] = set()

    def bump(self) -> None:
        self.aim(self.camera.bumped(random.Random(int(self._chance.integers(2**31)))))

    def shoot(self, cards: Sequence[Laid], arms: Sequence[Arm] = (), compress: bool = True) -> Picture:
        """A frame with fresh noise. Leave out the JPEG step for a film that is compressed afterwards."""
        self._redraw(_showing(cards))
        picture = self._canvas.copy() if arms else self._canvas
        for arm in arms:
            self._draw_arm(picture, arm)
        picture = cv2.multiply(cv2.GaussianBlur(picture, (5, 5), self.blur), self._lamp, scale=self.brightness / 128)
        (width, height), (x, y) = self.camera.size, self._chance.integers(64, size=2)
        picture = cv2.add(picture, self._grain[y : y + height, x : x + width], dtype=cv2.CV_8U)
        if compress:
            return cv2.imdecode(np.frombuffer(encode_jpeg(picture, self.quality), np.uint8), cv2.IMREAD_COLOR)
        return picture

    def _redraw(self, cards: list[Laid]) -> None:
        """Draws on the bare cloth every card that touches a changed one, and copies the changed ones' boxes."""
        changed = [self._box(card.corners) for card in self._drawn ^ set(cards)]
        if not changed:
            return
        fresh = self._bare.copy()
        for card in cards:
            rows, columns = self._box(card.corners)
            if any(_meet(rows, other[0]) and _meet(columns, other[1]) for other in changed):
                self._draw_card(fresh, card)
        for box in changed:
            self._canvas[box] = fresh[box]
        self._drawn = set(cards)

    def _box(self, outline: Points, margin: int = 8) -> tuple[slice, slice]:
        seen = self.camera.see(outline)
        x0, y0 = np.clip(seen.min(axis=0) - margin, 0, self.camera.size).astype(int)
        x1, y1 = np.clip(seen.max(axis=0) + margin, 0, self.camera.size).astype(int)
        return slice(y0, y1), slice(x0, x1)

    def _draw_card(self, picture: Picture, card: Laid) -> None:
        rows, columns = box = self._box(card.corners)
        if not picture[box].size:
            return
        sprite = self._deck.faces[card.card] if card.card else self._back
        height, width = sprite.shape[:2]
        own = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
        seen = self.camera.see(card.at((own - MARGIN + 0.5) / SPRITE_SCALE)) - (columns.start, rows.start)
        matrix = cv2.getPerspectiveTransform(own, np.float32(seen))
        warped = cv2.warpPerspective(sprite, matrix, picture[box].shape[1::-1])
        picture[box] = picture[box] * (1 - warped[..., 3:]) + 255 * warped[..., :3]

    def _draw_arm(self, picture: Picture, arm: Arm) -> None:
        skin, sleeve = arm.skin(), arm.sleeve()
        shade = np.full((picture.shape[0] // 8, picture.shape[1] // 8, 3), 255, np.uint8)
        for limb in (*skin, sleeve):
            fallen = self.camera.see(limb + self._shadow_falls * arm.height) / 8
            cv2.fillConvexPoly(shade, fallen.round().astype(np.int32), (165, 160, 160))
        shade = cv2.resize(cv2.GaussianBlur(shade, (0, 0), 1 + arm.height / 30), self.camera.size)
        cv2.multiply(picture, shade, picture, 1 / 255)
        if arm.holding:
            self._draw_card(picture, arm.holding)
        # Each limb is lighter towards its middle, which rounds it.
        for inset, light in ((1.0, 0.72), (0.85, 0.86), (0.6, 0.95), (0.3, 1.0)):
            for limb in (*skin, sleeve):
                ends = np.repeat([limb[[0, 8]].mean(axis=0), limb[[9, 17]].mean(axis=0)], 9, axis=0)
                outline = self.camera.see(ends + (limb - ends) * inset).round().astype(np.int32)
                colour = [light * part for part in (self._sleeve if limb is sleeve else self._skin)]
                cv2.fillConvexPoly(picture, outline, colour, cv2.LINE_AA)


def _meet(one: slice, other: slice) -> bool:
    return one.start < other.stop and other.start < one.stop


def _showing(cards: Sequence[Laid]) -> list[Laid]:
    return [
        card
        for card, later in zip(cards, [*cards[_SQUARED:], *[None] * _SQUARED], strict=False)
        if later is None or abs(later.x - card.x) + abs(later.y - card.y) > 5
    ]
