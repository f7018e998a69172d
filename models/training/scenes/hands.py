"""An arm reaching over the table."""

import math

import cv2
import numpy as np

from models.training.scenes.dice import Dice, Image


def reach_over(dice: Dice, picture: Image, scale: float) -> Image:
    """Draw an arm and its shadow, at `scale` pixels to the millimetre. Returns its mask."""
    size = len(picture)
    scale *= dice.uniform(0.9, 1.5)
    palm, heading = dice.arrays.uniform(0.1, 0.9, 2) * size, dice.uniform(0, math.tau)

    def along(start: Image, length: float, turn: float = 0) -> Image:
        end: Image = start + length * scale * np.array([math.cos(heading + turn), math.sin(heading + turn)])
        return end

    def limb(sheet: Image, start: Image, end: Image, width: float, value: int = 255) -> None:
        cv2.line(sheet, tuple(start.astype(int)), tuple(end.astype(int)), value, max(1, round(width * scale)))

    skin, sleeve = np.zeros((2, size, size), np.uint8)
    spread, curl, thumb = dice.uniform(0.02, 0.22), dice.uniform(0.3, 1), dice.choice([-1, 1])
    for finger in (-1.5, -0.5, 0.5, 1.5):
        knuckle = along(palm, 40, finger * 0.48)
        tip = along(knuckle, (88 - 9 * abs(finger)) * dice.uniform(curl, 1) * dice.uniform(curl, 1), finger * spread)
        limb(skin, knuckle, tip, 22, 0)
        limb(skin, knuckle, tip, 18)
    root = along(palm, 35, thumb * 2.1)
    limb(skin, root, along(root, dice.uniform(50, 80), thumb * dice.uniform(0.3, 1.1)), 22)
    limb(skin, along(palm, 5), along(palm, -20), 80)
    elbow = along(palm, -900, dice.gauss(0, 0.2))
    limb(skin, palm, elbow, dice.uniform(52, 68))
    if dice.chance(0.5):
        limb(sleeve, palm + (elbow - palm) * dice.uniform(0.13, 0.3), elbow, dice.uniform(72, 100))
    arm = cv2.max(skin, sleeve)

    light = dice.uniform(90, 245)
    tone = np.array([light * dice.uniform(0.5, 0.8), light * dice.uniform(0.68, 0.82), light], np.float32)
    roundness = np.minimum(cv2.distanceTransform(arm, cv2.DIST_L2, 3) / (12 * scale), 1) ** 0.5
    shading = 1 - dice.uniform(0.15, 0.5) * (1 - roundness) + 0.04 * dice.clouds(size, size, 14, 14)
    colours = np.where(sleeve[..., None], np.array(dice.colour(10, 200), np.float32), tone) * shading[..., None]
    shift = dice.arrays.integers(-round(25 * scale), round(25 * scale) + 1, 2)
    shadow = cv2.blur(np.roll(arm, shift, (0, 1)), (round(20 * scale) + 1,) * 2) * (dice.uniform(0, 0.5) / 255)
    cover = cv2.blur(arm, (2, 2))[..., None] / np.float32(255)
    picture[:] = (picture * (1 - shadow[..., None]) * (1 - cover) + colours * cover).clip(0, 255)
    return arm
