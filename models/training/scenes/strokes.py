"""Ranks drawn with a pen. Card makers letter their own indices, in shapes that few typefaces have."""

import math

import cv2
import numpy as np

from models.training.scenes.dice import Dice, Image, trimmed

Line = list[tuple[float, float]]
"""In a unit box, y downwards."""


class Pen:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.squareness = dice.uniform(0.45, 1.0)
        self.serif = dice.uniform(0.12, 0.24) if dice.chance(0.65) else 0.0
        self.weight = dice.log_uniform(0.065, 0.19)
        self.hairline = dice.choice([1.0, 1.0, dice.uniform(0.5, 1.0)])

    def draw(self, name: str, aspect: float, height: int) -> Image:
        """`aspect` is the width of one digit over its height."""
        # Drawing tall with a round pen and squashing afterwards thins the level strokes.
        tall = height / self.hairline
        thickness = max(2, round(self.weight * height * (0.85 if name == "10" else 1)))
        width = aspect * height * (self.dice.uniform(1.05, 1.45) if name == "10" else 1) - thickness
        sheet = np.zeros((round(tall * 1.6), height * 3), np.uint8)
        lines = [np.array(line) * (width, tall - thickness) + (height, tall * 0.2) for line in self._lines(name)]
        cv2.polylines(sheet, [(line * 8).astype(np.int32) for line in lines], False, 255, thickness, cv2.LINE_AA, 3)
        return trimmed(cv2.resize(sheet, None, fx=1, fy=self.hairline, interpolation=cv2.INTER_AREA))

    def _arc(self, left: float, top: float, right: float, bottom: float, start: float = 0, end: float = 360) -> Line:
        """Part of a squarish oval, in degrees clockwise from three o'clock."""
        line = []
        for step in range(21):
            angle = math.radians(start + (end - start) * step / 20)
            x, y = (math.copysign(abs(part) ** self.squareness, part) for part in (math.cos(angle), math.sin(angle)))
            line.append((left + (right - left) * (x + 1) / 2, top + (bottom - top) * (y + 1) / 2))
        return line

    def _feet(self, *ends: tuple[float, float]) -> list[Line]:
        return [[(x - self.serif, y), (x + self.serif, y)] for x, y in ends if self.serif]

    def _tick(self, x: float, y: float, way: int) -> list[Line]:
        return [[(x, y), (x, y + way * self.serif * 0.7)]] if self.serif else []

    def _ring(self, left: float, right: float, bottom: float = 1) -> Line:
        bend = self.dice.uniform(0.4, 0.95) * bottom
        ring = self._arc(left, 0, right, bend, 180, 360) + self._arc(left, bottom - bend, right, bottom, 0, 180)
        return [*ring, ring[0]]

    def _six(self) -> list[Line]:
        between, arc = self.dice.uniform, self._arc
        bowl = arc(0, between(0.33, 0.46), 1, 1)
        if self.dice.chance(0.55):
            return [bowl, [(0, 0.7), *arc(0, 0, 1, between(0.4, 0.6), 180, between(300, 345))]]
        if self.dice.chance(0.7):
            return [bowl, [(0, 0.7), *arc(0, 0, between(1.4, 1.7), between(0.9, 1.3), 180, 270)]]
        return [bowl, [(0.05, 0.6), (0.65, 0)]]

    def _queen(self) -> list[Line]:
        between, style = self.dice.uniform, self.dice.random()
        if style < 0.45:
            y = between(0.58, 0.74)
            bar = [
                (between(-0.2, 0.1), y + 0.03),
                (0.25, y - 0.03),
                (0.55, y + 0.05),
                (0.8, 0.97),
                (1.12, between(0.9, 1)),
            ]
            return [self._ring(0, 1, between(0.88, 1)), bar]
        if style < 0.8:
            return [self._ring(0, 1, between(0.88, 1)), [(between(0.4, 0.6), between(0.6, 0.78)), (1.05, 1.04)]]
        return [self._ring(0, 1, 0.86), [(0.45, 0.86), (0.65, 1.04), (1.05, 1.04)]]

    def _lines(self, name: str) -> list[Line]:
        between, chance, arc, feet, tick = self.dice.uniform, self.dice.chance, self._arc, self._feet, self._tick
        waist = between(0.38, 0.5)
        belly = arc(0, waist - 0.03, 1, 1, 250, between(500, 530))
        match name:
            case "A":
                y = between(0.62, 0.76)
                bar = [(0.5 - y / 2, y), (0.5 + y / 2, y)]
                return [[(0, 1), (0.5, 0), (1, 1)], bar, *feet((0, 1), (1, 1))]
            case "2":
                hook = arc(0, 0, 1, between(0.45, 0.6), between(165, 200), between(375, 400))
                return [[*hook, (between(0, 0.15), between(0.8, 0.98)), (0, 1), (1, 1)], *tick(1, 1, -1)]
            case "3" if chance(0.6):
                return [[(0.05, 0), (0.95, 0), (0.38, waist - 0.02)], belly, *tick(0.05, 0, 1)]
            case "3":
                return [arc(0.05, 0, 0.95, waist, 195, 460), belly]
            case "4":
                x, y = between(0.68, 0.8), between(0.64, 0.76)
                return [[(x, 1), (x, 0), (-0.05, y), (1.08, y)], *feet((x, 1))]
            case "5":
                bowl = arc(-0.05, between(0.32, 0.4), 1, 1, 220, between(495, 520))
                return [[(0.92, 0), (between(0.05, 0.18), 0), *bowl]]
            case "6":
                return self._six()
            case "7":
                x = between(0.25, 0.45)
                return [[(0, 0), (1, 0), (x + between(0.15, 0.33), 0.5), (x, 1)], *tick(0, 0, 1)]
            case "8":
                inset = between(0.03, 0.12)
                return [arc(inset, 0, 1 - inset, waist + 0.02), arc(0, waist + 0.02, 1, 1)]
            case "9":
                return [[(1 - x, 1 - y) for x, y in line] for line in self._six()]
            case "10":
                flag: list[Line] = [[(-0.15, 0.13), (0, 0)]] if chance(0.25) else []
                return [[(0, 0), (0, 1)], self._ring(between(0.34, 0.45), 1), *flag]
            case "J":
                x = between(0.65, 0.85)
                return [[(x, 0), *arc(0, between(0.45, 0.65), x, 1, 0, between(160, 190))], *feet((x, 0))]
            case "Q":
                return self._queen()
            case _:
                y = between(0.55, 0.68)
                arms: list[Line] = [[(0.05, 0), (0.05, 1)], [(0.92, 0), (0.05, y)], [(0.36, y * 0.64), (0.95, 1)]]
                return [*arms, *feet((0.05, 0), (0.05, 1), (0.9, 0), (0.93, 1))]
