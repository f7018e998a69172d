"""Real photographs with whole cards boxed and named: folders that each hold a cards.json."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from models.training.scenes.dice import Dice, Image


class BoxedCard(NamedTuple):
    name: str
    """Such as "10H", or "A?" where the suit is not given."""
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        return self.left - margin < x < self.right + margin and self.top - margin < y < self.bottom + margin


def boxed_photographs(folder: Path) -> Iterator[tuple[Image, list[BoxedCard]]]:
    for labels in sorted(folder.glob("*/cards.json")):
        for name, cards in json.loads(labels.read_text()).items():
            picture = np.asarray(cv2.imread(str(labels.parent / name)))
            size = np.array(picture.shape[1::-1])
            boxes = [(card["card"], card["box"][:2] * size, card["box"][2:] * size / 2) for card in cards]
            yield picture, [BoxedCard(card, *(centre - half), *(centre + half)) for card, centre, half in boxes]


def bare_tables(folder: Path) -> list[Image]:
    """A square of each photograph that holds no card."""
    dice, patches = Dice(0), []
    for picture, cards in boxed_photographs(folder):
        for side in np.linspace(0.7, 0.25, 40) * min(picture.shape[:2]):
            x, y = (dice.uniform(side / 2, length - side / 2) for length in picture.shape[1::-1])
            if not any(card.holds(x, y, side / 2 + 12) for card in cards):
                patches.append(cv2.getRectSubPix(picture, (int(side), int(side)), (x, y)))
                break
    return patches
