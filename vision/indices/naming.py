"""What each located index says."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from checker.sighting import Spot
from models.crops import GLYPHS, MIRRORED, NO_INDEX, READER_WINDOW, UPSIDE_DOWN
from vision.indices.locating import Candidate
from vision.indices.networks import Network, scaled
from vision.reading import Index, Picture, Points

_NONE, _UPSIDE_DOWN, _MIRRORED = (GLYPHS.index(name) for name in (NO_INDEX, UPSIDE_DOWN, MIRRORED))
_SHARPEST = 24
"""Ranks taller than this are reduced first: the crop samples points, and would alias."""
_PLAIN = 0.98
_BATCH = 32


def legible(index: Index) -> float:
    """The reader's chance that this is an upright index."""
    return float(index.glyphs[:_NONE].sum())


def in_mirror(index: Index) -> float:
    return float(index.glyphs[_MIRRORED])


class Namer:
    def __init__(self) -> None:
        self._network = Network("reader")

    def name(self, picture: Picture, candidates: Sequence[Candidate]) -> list[Index]:
        """Those that may be indices. A doubtful one is cut again, as the reader says that it should have been."""
        if not candidates:
            return []
        heights = [spot.height for spot, score in candidates if score >= 0.5 * candidates[0].score]
        scale = min(1.0, _SHARPEST / float(np.median(heights)))
        scale = 1.0 if scale > 0.85 else scale
        source = scaled(picture, scale)
        indices = self._look(source, scale, candidates)

        turnable = [i for i, index in enumerate(indices) if index.glyphs[_UPSIDE_DOWN] > 0.03 or _fails(index)]
        turned = self._look(source, scale, [_moved(candidates[i], turn=math.pi) for i in turnable])
        for i, index in zip(turnable, turned, strict=True):
            indices[i] = max(indices[i], index, key=lambda one: legible(one) + in_mirror(one))

        indices = [index for index in indices if index.glyphs[_NONE] < 0.995 or index.found > 0.5]
        doubtful = [i for i, index in enumerate(indices) if not _plain(index)]
        again = [_moved(Candidate(indices[i].spot, indices[i].found), zoom) for i in doubtful for zoom in (0.95, 1.06)]
        looks = self._look(source, scale, again)
        for i, near, far in zip(doubtful, looks[::2], looks[1::2], strict=True):
            indices[i] = _mean([near, far, indices[i]], np.array([0.4, 0.4, 0.2]))
        return distinct([index for index in indices if legible(index) + in_mirror(index) > 0.05])

    def as_cut(self, crops: Picture, candidates: Sequence[Candidate] = ()) -> list[Index]:
        """One look at each of a stack of crops, cut with READER_WINDOW at `candidates` if they have a place."""
        batches = (self._network(crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH))
        answers = (row for batch in batches for row in zip(*batch, strict=True))
        places = candidates or [Candidate(Spot(0, 0, READER_WINDOW.rank_height), 1)] * len(crops)
        indices = []
        for (spot, score), (glyphs, suits, on_right, shown, shift, features) in zip(places, answers, strict=True):
            spot = _shifted(spot, shift * glyphs[:_NONE].sum())
            rank_shown, pip_shown = shown.tolist()
            glyphs, suits = glyphs.astype(float), suits.astype(float)
            indices.append(Index(spot, score, glyphs, suits, float(on_right[0]), rank_shown, pip_shown, features))
        return indices

    def _look(self, source: Picture, scale: float, candidates: Sequence[Candidate]) -> list[Index]:
        crops = [
            READER_WINDOW.cut(source, (s.x + 0.5) * scale - 0.5, (s.y + 0.5) * scale - 0.5, s.height * scale, s.angle)
            for s, _ in candidates
        ]
        return self.as_cut(np.array(crops, np.uint8), candidates)


def distinct(indices: Sequence[Index]) -> list[Index]:
    """Of indices that are one and the same, the best."""
    ranked = sorted(indices, key=lambda index: -index.found * (legible(index) + in_mirror(index)))
    places = np.array([complex(index.spot.x, index.spot.y) for index in ranked])
    return [one for i, one in enumerate(ranked) if not (np.abs(places[:i] - places[i]) < 0.42 * one.spot.height).any()]


def _fails(index: Index) -> bool:
    return index.found > 0.3 and legible(index) < 0.5


def _plain(index: Index) -> bool:
    return bool(index.glyphs.max() > _PLAIN and (index.suits.max() > _PLAIN or index.pip_shown < 0.2))


def _moved(candidate: Candidate, zoom: float = 1, turn: float = 0) -> Candidate:
    spot = candidate.spot
    return Candidate(replace(spot, height=spot.height * zoom, angle=spot.angle + turn), candidate.score)


def _shifted(spot: Spot, shift: np.ndarray) -> Spot:
    across, down, scale, turn = shift.tolist()
    step = complex(across, down) * spot.height * complex(math.cos(spot.angle), math.sin(spot.angle))
    angle = math.remainder(spot.angle + turn, math.tau)
    return Spot(spot.x + step.real, spot.y + step.imag, spot.height * math.exp(scale), angle)


def _mean(looks: Sequence[Index], weights: Points) -> Index:
    """At the first one's spot."""
    shares = weights @ [(look.on_right, look.rank_shown, look.pip_shown) for look in looks]
    glyphs, suits = weights @ [look.glyphs for look in looks], weights @ [look.suits for look in looks]
    features = (weights @ [look.features for look in looks]).astype(np.float32)
    on_right, rank_shown, pip_shown = shares.tolist()
    return Index(looks[0].spot, looks[0].found, glyphs, suits, on_right, rank_shown, pip_shown, features)
