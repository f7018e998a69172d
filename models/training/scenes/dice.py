"""Random choices, and the few operations on ink masks that every drawing needs."""

import math
import random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
"""Any array of pixels. A mask is one channel of uint8, 255 where there is ink."""
Colour = tuple[float, ...]


class Dice(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return tuple(self.uniform(low, high) for _ in range(3))

    def near(self, colour: Colour, spread: float) -> Colour:
        return tuple(min(255, max(0, channel + self.gauss(0, spread))) for channel in colour)

    def clouds(self, width: int, height: int, across: int, down: int) -> Image:
        """Smooth noise of about unit spread, with so many bumps each way."""
        coarse = self.arrays.standard_normal((max(down, 2), max(across, 2)), np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def resized(image: Image, width: float, height: float) -> Image:
    size = max(1, round(width)), max(1, round(height))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if size[1] < len(image) else cv2.INTER_LINEAR)


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 40).astype(np.uint8))
    return mask[y : y + max(height, 1), x : x + max(width, 1)]


def stamp(sheet: Image, mask: Image, x: float, y: float) -> None:
    """Add ink centred on (x, y), clipped to the sheet."""
    left, top = round(x - (mask.shape[1] - 1) / 2), round(y - (mask.shape[0] - 1) / 2)
    mask = mask[max(0, -top) :, max(0, -left) :]
    area = sheet[max(0, top) :, max(0, left) :][: mask.shape[0], : mask.shape[1]]
    np.maximum(area, mask[: area.shape[0], : area.shape[1]], out=area)


def inked(mask: Image, paper: Colour, ink: Colour) -> Image:
    ramp = np.linspace(paper, ink, 256).clip(0, 255).astype(np.uint8)
    return cv2.applyColorMap(mask, ramp[:, None])
