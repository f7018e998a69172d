"""Reading by likeness to the taught examples, beside the network's own opinion."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from checker.cards import SUITS, WILD
from models.crops import READER_WINDOW, WIDE_WINDOW
from vision.decks.taught import Example
from vision.indices.naming import Namer
from vision.reading import Index, Picture, Points

_VIEWS = ((0, 1), (0.9, 1), (1.5, 1), (0.5, 0.93), (0.5, 1.07))
"""Blur and zoom: the camera in play is seldom as good as the one that taught."""
_REACH = 0.06
"""An example counts e times less for each such fall in likeness."""
_SAME = 0.93
"""Two examples so alike show one card. If their names differ, the later lesson corrects the earlier."""


class Memory:
    def __init__(self, examples: Sequence[Example], namer: Namer) -> None:
        views = np.stack([_view(example.crop, blur, zoom) for example in examples for blur, zoom in _VIEWS])
        self._features = _unit(namer.features(views)).reshape(len(examples), len(_VIEWS), -1)
        self._ranks = np.eye(WILD.rank)[[example.card.rank - 1 for example in examples]]
        self._suits = np.array([[example.card.suit == suit for suit in SUITS] for example in examples], float)
        lessons = np.array([example.lesson for example in examples])
        overruled = (self._likeness(self._features[:, 0]) > _SAME) & (lessons[None] > lessons[:, None])
        self._ranks *= ~(overruled & (self._ranks @ self._ranks.T == 0)).any(axis=1, keepdims=True)
        self._suits *= ~(overruled & (self._suits @ self._suits.T == 0) & self._suits.any(axis=1)).any(
            axis=1, keepdims=True
        )
        # A lesson has one vote, however many corners showed.
        self._votes = 1 / (lessons[None] == lessons[:, None]).sum(axis=1)

    def adapt(self, indices: Sequence[Index], ranks: Points) -> tuple[list[Index], Points]:
        """The indices with their suits reconsidered, and their ranks' chances."""
        if not indices:
            return [], ranks
        likeness = self._likeness(_unit(np.array([index.features for index in indices])))
        weights = np.exp(np.minimum(likeness - _SAME, 0) / _REACH) * self._votes
        suits = _blend(np.array([index.suits for index in indices]), weights @ self._suits)
        adapted = [replace(index, suits=own) for index, own in zip(indices, suits, strict=True)]
        return adapted, _blend(ranks, weights @ self._ranks)

    def _likeness(self, features: Points) -> Points:
        """Of each row to each example, in its best view."""
        likeness: Points = (self._features @ features.T).max(axis=1).T
        return likeness


def _blend(chances: Points, votes: Points) -> Points:
    """One lesson beats a confident network but leaves the card unsure, so that a slip of hers brings a question."""
    say = 0.01 + 0.15 * chances.max(axis=1, keepdims=True) ** 8
    blended: Points = (say * chances + votes) / (say + votes.sum(axis=1, keepdims=True))
    return blended


def _view(crop: Picture, blur: float, zoom: float) -> Picture:
    soft = np.asarray(cv2.GaussianBlur(crop, (0, 0), blur), np.uint8) if blur else crop
    return READER_WINDOW.cut(soft, (WIDE_WINDOW.width - 1) / 2, WIDE_WINDOW.rank_y, WIDE_WINDOW.rank_height * zoom, 0)


def _unit(features: np.ndarray) -> Points:
    unit: Points = features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9)
    return unit
