"""Court pictures, jokers, backs, pips and index glyphs, cut from Debian's gnome-cards-data."""

import subprocess
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from checker.cards import RANKS
from models.training.scenes.dice import Dice, Image, trimmed

SHEETS = Path("/usr/share/aisleriot/cards")
TRAINING_DECKS = (
    "anglo", "anglo_modern", "anglo_poker", "atlasnye", "bellot", "berlin",
    "dondorf", "gnomangelo", "lattmann", "orell", "paris", "plastic",
)  # fmt: skip
HELD_OUT_DECKS = ("neoclassical", "rheinland", "tigullio")
_GERMAN = ("berlin", "lattmann", "rheinland")
ROWS = "CDHS"


@cache
def _sheet(deck: str) -> Image:
    path = SHEETS / f"{deck}.svgz"
    if not path.exists():
        raise FileNotFoundError(f"{path} is missing: install gnome-cards-data and librsvg2-bin")
    png = subprocess.run(["rsvg-convert", "-w", "3900", "-b", "white", path], capture_output=True, check=True).stdout
    return np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def cell(deck: str, column: int, row: int, inset_x: float = 0, inset_y: float = 0) -> Image:
    sheet = _sheet(deck)
    height, width = len(sheet) / 5, sheet.shape[1] / 13
    return sheet[
        round((row + inset_y) * height) : round((row + 1 - inset_y) * height),
        round((column + inset_x) * width) : round((column + 1 - inset_x) * width),
    ]


@cache
def court(deck: str, rank: int, suit: str) -> Image:
    """The picture alone, without the sheet's own indices."""
    return cv2.resize(cell(deck, rank - 1, ROWS.index(suit), 0.18, 0.06), (140, 250), interpolation=cv2.INTER_AREA)


def jester(dice: Dice, deck: str) -> Image:
    return cell(deck, dice.randrange(2), 4, 0.2, 0.17)


def back(deck: str) -> Image:
    return cell(deck, 2, 4, 0.06, 0.045)


def _blots(picture: Image) -> tuple[Image, Image, Image]:
    ink = cv2.normalize(255 - picture.min(axis=2), np.empty(0), 0, 255, cv2.NORM_MINMAX)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 110).astype(np.uint8))
    return ink, labels, boxes


def _only(ink: Image, labels: Image, wanted: list[int]) -> Image:
    near = cv2.dilate(np.isin(labels, wanted).astype(np.uint8), np.ones((3, 3), np.uint8))
    return trimmed(ink * near)


@cache
def pip(deck: str, suit: str) -> Image:
    two = cell(deck, 1, ROWS.index(suit), 0.25, 0.04)
    ink, labels, boxes = _blots(two[: len(two) // 2])
    return _only(ink, labels, [1 + int(boxes[1:, cv2.CC_STAT_AREA].argmax())])


@cache
def glyphs(deck: str) -> dict[str, Image]:
    """The ranks that stand clear of the frame and the pips."""
    names = (*RANKS[:10], "B", "D", "K") if deck in _GERMAN else RANKS
    found = {}
    for column, name in enumerate(names):
        ink, labels, boxes = _blots(cell(deck, column, 2))
        height, width = ink.shape
        wanted = [
            label
            for label, (x, y, w, h, _) in enumerate(boxes)
            if x + w < 0.24 * width and y < 0.075 * height and 0.06 * height < h < 0.18 * height and w > 2
        ]
        if wanted:
            found[name] = _only(ink, labels, wanted)
    return found
