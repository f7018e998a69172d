"""How the camera has moved between two readings, told by the cards that have not."""

import cv2
import numpy as np

from vision.reading import Points, Reading

_FURTHEST = 25
"""In rank heights. Further than this is a new set-up."""
_FEWEST_PILES = 1.5
"""More than one."""


def find_nudge(before: Reading, after: Reading) -> Points:
    """A homography from the later picture to the earlier; none at all if too few cards agree on one."""
    earlier = [(card.seen.likeliest.rank, card.centre) for pile in before.piles for card in pile]
    # Each pile has one vote, or a long chain that she has moved would outvote the rest of the table.
    later = [(card.seen.likeliest.rank, card.centre, 1 / len(pile)) for pile in after.piles for card in pile]
    alike = [(*new, *old, vote) for rank, new, vote in later for same, old in earlier if same == rank]
    pairs = np.array(alike, np.float32).reshape(-1, 5)
    distances = np.linalg.norm(pairs[:, :2] - pairs[:, 2:4], axis=1) / before.rank_height
    unmoved, near = pairs[distances < 0.3, 4].sum(), pairs[distances < _FURTHEST]
    if len(near) < 4 or unmoved > len(after.piles) / 2:
        return np.eye(3)
    matrix, agree = cv2.estimateAffinePartial2D(
        near[:, :2].copy(), near[:, 2:4].copy(), ransacReprojThreshold=0.7 * before.rank_height
    )
    if matrix is None or np.count_nonzero(agree) < 4:
        return np.eye(3)
    believed = near[agree.ravel() > 0, 4].sum() >= max(len(after.piles) / 3, 1.5 * unmoved, _FEWEST_PILES)
    return np.vstack([matrix, (0, 0, 1)]) if believed and 0.7 < np.hypot(*matrix[0, :2]) < 1.4 else np.eye(3)
