"""The photographed deck, with a drawn back and joker, which it lacks. Lengths are in millimetres."""

from collections.abc import Mapping
from pathlib import Path

import cv2
import numpy as np

from checker.cards import DECK, WILD, Card
from vision.photos import open_photo
from vision.reading import Picture

DEFAULT_DECK = Path(__file__).resolve().parents[3] / "shared/photos/decks/two-index"
WIDTH, LENGTH = 57.0, 88.0
RANK_HEIGHT = 8.0
RANK_AT, SUIT_AT = (4.8, 6.8), (4.8, 18.0)
"""Their centres, from the card's top left corner."""
BACK_INKS = ((150, 70, 35), (45, 40, 175), (60, 95, 40))
SPRITE_SCALE = 2.5
"""Pixels per millimetre: a little more than any camera here resolves."""
MARGIN = 6
"""Pixels round a sprite, for its shadow."""
_DRAWN = (228, 352)


class Deck:
    """Sprites: blue, green, red and opacity, from 0 to 1, the colours multiplied by the opacity."""

    def __init__(self, source: Path | Mapping[Card, Picture] = DEFAULT_DECK) -> None:
        """From a folder of AS.jpg to KC.jpg, or from the faces themselves."""
        if isinstance(source, Path):
            source = {card: open_photo(source / f"{card}.jpg").picture for card in DECK}
        faces = {card: cv2.resize(face, _DRAWN) for card, face in source.items()}
        paper = np.median(faces[Card(2, "C")], axis=(0, 1))
        self.faces = {card: _sprite(face) for card, face in (faces | {WILD: _joker(paper)}).items()}
        self.backs = [_sprite(_back(paper, ink)) for ink in BACK_INKS]


def _sprite(face: Picture) -> np.ndarray:
    shape = np.zeros(face.shape[:2], np.uint8)
    shape[15:-15, 15:-15] = 255
    shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (29, 29)))
    size = (round(WIDTH * SPRITE_SCALE), round(LENGTH * SPRITE_SCALE))
    sprite = cv2.resize(np.dstack([face, shape]), size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    sprite = np.pad(sprite, ((MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)))
    opacity = sprite[..., 3]
    sprite[..., :3] *= opacity[..., None]
    sprite[..., 3] = opacity + (1 - opacity) * 0.55 * cv2.GaussianBlur(opacity, (0, 0), 1.8)
    return sprite


def _blank(paper: np.ndarray) -> Picture:
    return np.full((_DRAWN[1], _DRAWN[0], 3), paper, np.uint8)


def _back(paper: np.ndarray, ink: tuple[int, int, int]) -> Picture:
    y, x = np.mgrid[-176:176, -114:114]
    lattice = np.cos((x + y) / 2.6) * np.cos((x - y) / 2.6) > 0.45
    rosette = np.hypot(x, np.abs(y) - 70)
    pale = np.where(rosette < 44, np.cos(rosette / 1.7) > 0.4, lattice)
    back = _blank(paper)
    back[(np.abs(x) < 101) & (np.abs(y) < 163) & ~pale] = ink
    cv2.rectangle(back, (14, 14), (213, 337), ink, 4)
    return back


def _joker(paper: np.ndarray) -> Picture:
    joker, black, red, gold = _blank(paper), (45, 40, 40), (50, 45, 180), (50, 200, 225)
    for end in range(2):
        for line, letter in enumerate("JOKER"):
            cv2.putText(joker, letter, (10, 32 + 25 * line), cv2.FONT_HERSHEY_SIMPLEX, 0.85, black, 2, cv2.LINE_AA)
        if not end:
            joker = joker[::-1, ::-1].copy()
    for tip, colour in (((62, 92), red), ((114, 58), black), ((166, 92), red)):
        cv2.fillPoly(joker, [np.array([(90, 132), tip, (138, 132)])], colour, cv2.LINE_AA)
        cv2.circle(joker, tip, 8, gold, -1, cv2.LINE_AA)
    for hem, colour in ((60, red), (96, black), (132, gold)):
        cv2.fillPoly(joker, [np.array([(114, 172), (hem, 262), (hem + 18, 290), (hem + 36, 262)])], colour, cv2.LINE_AA)
    cv2.circle(joker, (114, 152), 26, black, 2, cv2.LINE_AA)
    cv2.ellipse(joker, (114, 156), (14, 11), 0, 10, 170, red, 2, cv2.LINE_AA)
    for eye in (104, 124):
        cv2.circle(joker, (eye, 146), 3, black, -1, cv2.LINE_AA)
    return joker
