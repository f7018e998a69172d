"""Stored crops for the index reader, with margin enough to be shifted and turned while it trains."""

import math
from pathlib import Path

import numpy as np

from checker.cards import SUITS
from models.crops import GLYPHS, NO_INDEX, Window
from models.training.scenes.dice import Dice, Image
from models.training.scenes.scene import Index, Scene

STORED = Window(56, 76, 25.0, 20.0)
LEGIBLE = 0.55
"""A rank is named only if this much of it shows."""
UNKNOWN = -1
LABEL = np.dtype([("glyph", "i1"), ("suit", "i1"), ("on_right", "i1"), ("rank_shown", "f4"), ("pip_shown", "f4")])
Label = tuple[int, int, int, float, float]
NOTHING: Label = (GLYPHS.index(NO_INDEX), UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN)


class CropSet:
    def __init__(self) -> None:
        self._crops: list[Image] = []
        self._labels: list[Label] = []

    def add(self, picture: Image, x: float, y: float, height: float, angle: float, label: Label) -> None:
        self._crops.append(STORED.cut(picture, x, y, height, angle))
        self._labels.append(label)

    def add_scene(self, scene: Scene, dice: Dice) -> None:
        # A picture of nothing but tight fans would otherwise outweigh three others.
        for index in dice.sample(scene.indices, min(len(scene.indices), 40)):
            if index.rank_shown >= LEGIBLE:
                self.add(scene.picture, index.x, index.y, index.height, index.angle, _label(index))
            elif index.rank_shown < 0.4 and dice.chance(0.5):
                self.add(scene.picture, index.x, index.y, index.height, index.angle, NOTHING)
        for _ in range(3):
            x, y, angle = *dice.arrays.uniform(0, len(scene.picture), 2), dice.uniform(0, math.tau)
            if scene.indices and dice.chance(0.6):
                beside = dice.choice(scene.indices)
                across, down = dice.choice([0, dice.uniform(-2.5, 2.5)]), dice.uniform(0.7, 2.2)
                x, y, _ = STORED.to_picture(beside.x, beside.y, beside.height, beside.angle)[[0, 1, 0]] @ (
                    STORED.width / 2 + across * STORED.rank_height,
                    STORED.rank_y + down * STORED.rank_height,
                    1,
                )
                angle = beside.angle + dice.choice([0, 0, math.pi])
            self.add_if_nothing(scene, x, y, scene.rank_height * dice.log_uniform(0.6, 1.6), angle)

    def add_if_nothing(self, scene: Scene, x: float, y: float, height: float, angle: float) -> None:
        if all(math.hypot(x - index.x, y - index.y) > 0.65 * index.height for index in scene.indices):
            self.add(scene.picture, x, y, height, angle, NOTHING)

    def save(self, stem: Path) -> None:
        stem.parent.mkdir(parents=True, exist_ok=True)
        np.save(stem.with_suffix(".crops.npy"), np.stack(self._crops))
        np.save(stem.with_suffix(".labels.npy"), np.array(self._labels, LABEL))


def _label(index: Index) -> Label:
    suit = SUITS.index(index.suit) if index.suit else UNKNOWN
    return GLYPHS.index(index.glyph), suit, index.on_right, index.rank_shown, index.pip_shown


def load(folder: Path, pattern: str = "*") -> list[tuple[Image, Image]]:
    """Each finished set's crops, mapped from disk, and its labels."""
    return [
        (np.load(str(path).replace(".labels.", ".crops."), mmap_mode="r").view(np.ndarray), np.load(path))
        for path in sorted(folder.glob(f"{pattern}.labels.npy"))
    ]
