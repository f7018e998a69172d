"""From a picture to its piles."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from checker.sighting import Spot
from models.crops import SURFACE_RANK_HEIGHT, SURFACE_STRIDE
from vision.decks.memory import Memory
from vision.decks.taught import TaughtDeck
from vision.indices.cards import lay_cards, realness
from vision.indices.letters import rank_chances
from vision.indices.locating import Box, Locator
from vision.indices.naming import Namer, distinct, in_mirror, legible
from vision.indices.networks import Network, padded, scaled
from vision.indices.phantoms import without_phantoms
from vision.indices.piles import pile_up
from vision.reading import Index, Picture, Reading, SurfaceMap, TableCard

_BEST_HEIGHT = 15.5
"""The locator is shown ranks of about this many pixels."""
_GOOD_HEIGHTS = (11.5, 20.0)
_FIRST_SIDE = 1920
"""A whole table filling a picture of this size has ranks of a good height."""
_OTHER_SIDES = (760, 300)
_MOST_PIXELS = 14_000_000
_ENOUGH = 8
"""So many indices settle the scale."""


class Reader:
    """For use from one thread at a time."""

    def __init__(self) -> None:
        self._locator, self._namer, self._surface = Locator(), Namer(), Network("surface")
        self._alphabet: str | None = None
        self._memory: Memory | None = None

    def use(self, deck: TaughtDeck | None) -> None:
        """Read with this deck's lessons from now on; None for no deck in particular."""
        self._alphabet = deck.alphabet if deck else None
        self._memory = Memory(deck, self._namer) if deck and deck.examples else None

    def read(self, picture: Picture, previous: Reading | None = None, changed: Sequence[Box] | None = None) -> Reading:
        """Outside the `changed` boxes, `previous` is taken to hold still."""
        height, width = picture.shape[:2]
        if (
            previous
            and previous.indices
            and changed is not None
            and (previous.width, previous.height) == (width, height)
        ):
            mirrored, indices = previous.mirrored, self._refresh(picture, previous, changed)
        else:
            mirrored, indices = self._afresh(picture)
        rank_height = _rank_height(indices)
        surface = self._map_surface(picture, rank_height or max(width, height) / _FIRST_SIDE * _BEST_HEIGHT)
        ranks = rank_chances(indices, self._alphabet)
        cards = lay_cards(*self._memory.adapt(indices, ranks)) if self._memory else lay_cards(indices, ranks)
        piles = pile_up(without_phantoms(cards, lambda z: surface.at(width - z.real if mirrored else z.real, z.imag)))
        if mirrored:
            piles = tuple(tuple(_mirrored_card(card, width) for card in pile) for pile in reversed(piles))
        return Reading(width, height, piles, surface, rank_height if piles else 0, mirrored, tuple(indices))

    def _afresh(self, picture: Picture) -> tuple[bool, list[Index]]:
        indices = self._search(picture)
        backwards = sum(in_mirror(index) * index.found for index in indices)
        if backwards > max(1, 0.2 * _evidence(indices)):
            unmirrored = self._search(np.ascontiguousarray(picture[:, ::-1]))
            if _evidence(unmirrored) > _evidence(indices):
                return True, unmirrored
        return False, indices

    def _search(self, picture: Picture) -> list[Index]:
        """Find the scale at which the ranks are a good height, and the indices at that scale."""
        side = max(picture.shape[:2])
        scale = min(_FIRST_SIDE / side, 1 if side >= 1280 else 1.5)
        indices = self._indices(picture, scale)
        if _evidence(indices) < _ENOUGH or _rank_height(indices) * scale > 1.3 * _GOOD_HEIGHTS[1]:
            tries = [
                (other / side, self._indices(picture, other / side)) for other in _OTHER_SIDES if other < scale * side
            ]
            scale, indices = max([(scale, indices), *tries], key=lambda tried: _evidence(tried[1]))
        for _ in range(2):
            height = _rank_height(indices)
            if not height or _GOOD_HEIGHTS[0] <= height * scale <= _GOOD_HEIGHTS[1]:
                break
            scale = _scale_for(picture, height)
            indices = max(self._indices(picture, scale), indices, key=_evidence)
        return indices

    def _refresh(self, picture: Picture, previous: Reading, changed: Sequence[Box]) -> list[Index]:
        if previous.mirrored:
            picture = np.ascontiguousarray(picture[:, ::-1])
            changed = [(previous.width - x1, y0, previous.width - x0, y1) for x0, y0, x1, y1 in changed]
        height = _rank_height(previous.indices) or _BEST_HEIGHT
        scale = 1 if _GOOD_HEIGHTS[0] <= height <= _GOOD_HEIGHTS[1] else _scale_for(picture, height)
        inner = [_grown(box, height, picture) for box in changed]
        candidates = [
            candidate
            for box in inner
            if box[0] < box[2] and box[1] < box[3]
            for candidate in self._locator.locate(picture, scale, _grown(box, 3 * height, picture))
            if _holds(box, candidate.spot)
        ]
        kept = [index for index in previous.indices if not any(_holds(box, index.spot, height / 3) for box in inner)]
        return distinct(self._namer.name(picture, sorted(candidates, key=lambda one: -one.score)) + kept)

    def _indices(self, picture: Picture, scale: float) -> list[Index]:
        return self._namer.name(picture, self._locator.locate(picture, scale))

    def _map_surface(self, picture: Picture, rank_height: float) -> SurfaceMap:
        scale = min(SURFACE_RANK_HEIGHT / rank_height, 1200 / max(picture.shape[:2]))
        small = scaled(picture, scale)
        chances = self._surface(padded(small)[None])[0][0].transpose(1, 2, 0)
        rows, columns = (math.ceil(length / SURFACE_STRIDE) for length in small.shape[:2])
        return SurfaceMap(np.ascontiguousarray(chances[:rows, :columns]), SURFACE_STRIDE / scale)


def _evidence(indices: Sequence[Index]) -> float:
    return sum(index.found * legible(index) for index in indices)


def _rank_height(indices: Sequence[Index]) -> float:
    heights = [index.spot.height for index in indices if realness(index) + in_mirror(index) > 0.7]
    return float(np.median(heights)) if heights else 0.0


def _scale_for(picture: Picture, rank_height: float) -> float:
    return min(_BEST_HEIGHT / rank_height, 3, math.sqrt(_MOST_PIXELS / (len(picture) * picture.shape[1])))


def _grown(box: Box, margin: float, picture: Picture) -> Box:
    left, top, right, bottom = box
    by = math.ceil(margin)
    return max(0, left - by), max(0, top - by), min(picture.shape[1], right + by), min(len(picture), bottom + by)


def _holds(box: Box, spot: Spot, inset: float = 0) -> bool:
    return box[0] + inset <= spot.x <= box[2] - inset and box[1] + inset <= spot.y <= box[3] - inset


def _mirrored_card(card: TableCard, width: int) -> TableCard:
    def mirrored(spot: Spot) -> Spot:
        return replace(spot, x=width - 1 - spot.x, angle=-spot.angle)

    spots = tuple(map(mirrored, card.indices))
    return TableCard(replace(card.seen, spot=spots[0]), spots, card.corners * (-1, 1) + (width - 1, 0))
