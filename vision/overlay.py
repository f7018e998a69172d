"""A reading drawn over its picture."""

import cv2
import numpy as np

from checker.sighting import SeenCard
from vision.reading import Picture, Reading

_PILE_COLOURS = ((200, 110, 0), (60, 150, 0), (170, 50, 150), (150, 140, 0))
_UNSURE = (0, 110, 240)


def card_text(seen: SeenCard) -> str:
    """Such as "9S"; "9?" where the suit is hidden, and "W" for a joker."""
    card = seen.likeliest
    return str(card) if card.suit or str(card) == "W" else f"{card}?"


def annotated(picture: Picture, reading: Reading) -> Picture:
    """Each card's place in its pile and its name, beside a ring on each of its indices. Unsure ones are marked."""
    drawn = picture.copy()
    size = max(0.35, reading.rank_height / 38)
    weight = max(1, round(size * 1.6))
    for number, pile in enumerate(reading.piles):
        for depth, card in enumerate(pile, 1):
            colour = _PILE_COLOURS[number % len(_PILE_COLOURS)] if card.seen.sure else _UNSURE
            for spot in card.indices:
                cv2.circle(drawn, (round(spot.x), round(spot.y)), round(spot.height * 0.7), colour, weight, cv2.LINE_AA)
            text = f"{depth}: {card_text(card.seen)}" + ("" if card.seen.sure else " (unsure)")
            (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, weight)
            top = min(card.indices, key=lambda spot: np.hypot(*(card.corners[0] - (spot.x, spot.y))))
            x, y = round(top.x + top.height * 0.8), round(top.y + height / 2)
            cv2.rectangle(drawn, (x - 1, y - height - 1), (x + width + 1, y + 2), colour, cv2.FILLED)
            cv2.putText(drawn, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, (255, 255, 255), weight, cv2.LINE_AA)
    return drawn
