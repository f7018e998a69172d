"""What light, lens and compression do to a table."""

import math
from functools import cache

import cv2
import numpy as np

from models.training.scenes.dice import Dice, Image

_TO_LIGHT = (np.arange(256, dtype=np.float32) / 255) ** 2


def viewpoint(dice: Dice, size: int, scale: float) -> Image:
    """The homography from the table, in millimetres about its centre, to a square picture."""
    quarter = dice.randrange(4) * math.pi / 2 + dice.gauss(0, 0.08)
    turn = quarter if dice.chance(0.55) else dice.uniform(0, math.tau)
    tilt = math.radians(dice.uniform(0, 46) if dice.chance(0.5) else dice.uniform(0, 15))
    towards, distance = dice.uniform(0, math.tau), dice.uniform(450, 900)
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / distance, 1]])
    scale /= math.cos(tilt) ** 0.5
    frame = np.array([[scale, 0, size / 2], [0, scale, size / 2], [0, 0, 1]])
    homography: Image = frame @ rotation(turn - towards) @ lean @ rotation(towards)
    return homography


def rotation(angle: float, x: float = 0, y: float = 0) -> Image:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


@cache
def _grain() -> Image:
    return np.random.default_rng(0).standard_normal((1400, 1400, 3), np.float32)


def photograph(dice: Dice, picture: Image, rank_height: float) -> Image:
    size = len(picture)
    harsh = dice.chance(0.5)
    # Blurring in linear light is what washes out thin red strokes on white.
    light: Image = cv2.LUT(picture, _TO_LIGHT)
    lamp = np.exp(dice.clouds(48, 48, 2, 3) * dice.uniform(0, 0.3))
    if dice.chance(0.3):
        edge = np.tanh(dice.clouds(48, 48, 3, 4) * dice.uniform(2, 10) - 1)
        lamp *= 1 - dice.uniform(0.15, 0.42) * (1 + edge)
    warmth = dice.gauss(0, 0.22)
    cast = np.exp(np.array([-warmth, dice.gauss(0, 0.05), warmth * 0.8], np.float32))
    exposure = dice.choices([dice.uniform(0.55, 1.15), dice.log_uniform(0.08, 0.6), dice.uniform(1.1, 2.1)], [5, 2, 2])[
        0
    ]
    # Any brighter and ranks vanish, which would teach the networks to see them where there are none.
    light *= cv2.resize(np.minimum(lamp * exposure, 2)[..., None] * cast, (size, size))
    if dice.chance(0.3):
        glare = np.maximum(dice.clouds(48, 48, 4, 4), 0) ** 2 * dice.uniform(0.02, 0.2) + dice.uniform(0, 0.06)
        light += cv2.resize(np.minimum(glare, 0.5)[..., None] * cast * min(exposure, 1), (size, size))
    sigma = rank_height * (dice.uniform(0.03, 0.085) if harsh else dice.uniform(0.01, 0.04))
    if sigma > 0.35:
        light = cv2.GaussianBlur(light, (0, 0), sigma)
    if dice.chance(0.12):
        light = cv2.filter2D(light, -1, _shake(dice, rank_height))
    seen = cv2.sqrt(cv2.min(cv2.max(light, np.zeros_like(light)), np.ones_like(light))) * 255
    left, top = dice.randrange(1400 - size), dice.randrange(1400 - size)
    seen += (
        _grain()[top : top + size, left : left + size] * dice.uniform(0, 9 if harsh else 3) * min(exposure, 1) ** 0.3
    )
    if dice.chance(0.4):
        amount = dice.uniform(0.3, 1.3)
        seen = cv2.addWeighted(seen, 1 + amount, cv2.GaussianBlur(seen, (0, 0), dice.uniform(0.8, 1.8)), -amount, 0)
    saturation, lift = dice.triangular(0.55, 1.35, 1), dice.triangular(-0.2, 0.12, 0)
    mix = (np.eye(3) * saturation + (1 - saturation) / 3) * (1 - lift)
    picture = cv2.transform(seen.clip(0, 255).astype(np.uint8), np.c_[mix, np.full(3, lift * 200 * min(exposure, 1))])
    if harsh or dice.chance(0.5):
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, dice.randint(45 if harsh else 75, 95)])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture


def _shake(dice: Dice, rank_height: float) -> Image:
    kernel = np.zeros((9, 9), np.float32)
    angle, reach = dice.uniform(0, math.pi), min(4, rank_height * dice.uniform(0.04, 0.12))
    for part in np.linspace(-reach, reach, 9):
        kernel[round(4 + part * math.sin(angle)), round(4 + part * math.cos(angle))] += 1 / 9
    return kernel
