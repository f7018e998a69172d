"""Which of the eight columns each head belongs to, when some are empty or a stray lies in line with them."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from vision.places.ground import OUTSIDE, Area, Ground
from vision.places.layout import COLUMNS
from vision.places.lines import Lines
from vision.places.stacks import Stack
from vision.reading import Points, Surface

MOST_HEADS = COLUMNS + 2
_USUAL_PITCH = 1.28
_LEAVING_OUT = 9.0
"""The cost of calling a head a stray. Costs are squared standard deviations."""
_MIDDLE = (COLUMNS - 1) / 2


@dataclass(frozen=True, eq=False)
class Slots:
    u: Points
    heads: list[Stack | None]
    sure: bool
    """Whether no other numbering of the columns fits nearly as well."""

    @property
    def pitch(self) -> float:
        return float(self.u[-1] - self.u[0]) / (COLUMNS - 1)


def find_slots(lines: Lines, ground: Ground, earlier: Points | None) -> Slots:
    """`earlier` holds each column's u in the last picture."""
    row = np.array([(stack.area.left + stack.area.right) / 2 for stack in lines.row])
    pitch, pitch_spread = _USUAL_PITCH, 0.16
    if earlier is not None:
        pitch, pitch_spread = float(earlier[-1] - earlier[0]) / (COLUMNS - 1), 0.1
    elif len(row) >= COLUMNS:
        pitch, pitch_spread = float(np.median(np.diff(row))), 0.1
    if not lines.heads:
        even = (row.mean() if len(row) else 0.0) + (np.arange(COLUMNS) - _MIDDLE) * pitch
        return Slots(even if earlier is None else earlier, [None] * COLUMNS, True)

    tried: list[tuple[float, Points, dict[int, Stack]]] = []
    most = min(COLUMNS, len(lines.heads))
    for count in range(most, max(0, most - 2), -1):
        numberings = np.array(list(combinations(range(COLUMNS), count)))
        for kept in combinations(lines.heads, count):
            costs, places = _fit(np.array([head.u for head in kept]), numberings, pitch, pitch_spread)
            costs += _LEAVING_OUT * sum(_worth(head, lines) for head in lines.heads if head not in kept)
            costs += _off_row(places, row)
            if earlier is not None:
                # Capped, so that a numbering made halfway through the opening deal gives way to a full one.
                costs += np.minimum(0.85 * _LEAVING_OUT, (((places - earlier) / 0.35) ** 2).mean(axis=1))
            tried += [
                (costs[index], places[index], dict(zip(numberings[index].tolist(), kept, strict=True)))
                for index in np.argsort(costs)[:4]
            ]
    tried = sorted(tried, key=lambda one: one[0])[:8]
    tried = [(cost + _unseen(u, heads, lines, ground), u, heads) for cost, u, heads in tried]
    tried.sort(key=lambda one: one[0])
    cost, places, heads = tried[0]
    sure = len(tried) == 1 or tried[1][0] - cost > 1.5
    return Slots(places, [heads.get(slot) for slot in range(COLUMNS)], sure)


def _fit(u: Points, numberings: Points, pitch: float, pitch_spread: float) -> tuple[Points, Points]:
    """For each numbering, how uneven it leaves the spacing, and where it puts all eight columns."""
    steps, gaps = np.diff(numberings, axis=1), np.diff(u)
    gap_trust, pitch_trust = 1 / (0.2**2 * steps), 1 / (pitch * pitch_spread) ** 2
    fitted = ((gaps * steps * gap_trust).sum(axis=1) + pitch * pitch_trust) / (
        (steps**2 * gap_trust).sum(axis=1) + pitch_trust
    )
    fitted = np.maximum(fitted, 0.8)
    # One wide gap, as between two groups of four, must not cost as much as losing a column.
    misfits = (gaps - steps * fitted[:, None]) ** 2 * gap_trust
    costs = (4 * np.log1p(misfits / 4)).sum(axis=1) + (fitted - pitch) ** 2 * pitch_trust
    slots = np.arange(COLUMNS)
    places = [
        np.interp(slots, numbering, u - numbering * own) + slots * own
        for numbering, own in zip(numberings, fitted, strict=True)
    ]
    return costs, np.array(places)


def _worth(head: Stack, lines: Lines) -> float:
    out_of_line = min(1.0, abs(head.area.far - lines.v(head.u)))
    return head.weight * (1 - 0.6 * out_of_line) * (2 if len(head.cards) > 1 or head.on_backs else 1)


def _off_row(places: Points, row: Points) -> Points:
    """A full row lies over the columns. A shorter one lies somewhere between their ends."""
    if not len(row):
        return np.zeros(len(places))
    off_centre = (places[:, 0] + places[:, -1] - row[0] - row[-1]) / 2
    overhang = np.maximum(0, places[:, 0] - row[0]) + np.maximum(0, row[-1] - places[:, -1])
    costs = (off_centre / 0.55) ** 2 if len(row) == COLUMNS else (overhang / 0.7) ** 2 + (off_centre / 4) ** 2
    return np.asarray(3 * np.log1p(costs / 3), np.float64)


def _unseen(places: Points, heads: dict[int, Stack], lines: Lines, ground: Ground) -> float:
    """A missing column is likelier under a hand than on bare table, and least likely outside the picture."""
    gaps = [Area.around(u, lines.v(u) + 0.5) for slot, u in enumerate(places) if slot not in heads]
    return sum(2 * ground.share(OUTSIDE, gap) - 3 * ground.share(Surface.HAND, gap) for gap in gaps)
