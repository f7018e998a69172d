"""How the camera has moved between two readings, told by the cards that have not."""

import cv2
import numpy as np

from vision.reading import Points, Reading

_FURTHEST = 25
"""In rank heights. Further than this is a new set-up."""


def find_nudge(before: Reading, after: Reading) -> Points:
    """A homography from the later picture to the earlier; none at all if too few cards agree on one."""
    reach = _FURTHEST * before.rank_height
    earlier = [(card.seen.likeliest.rank, card.centre) for pile in before.piles for card in pile]
    later = [(card.seen.likeliest.rank, card.centre) for pile in after.piles for card in pile]
    pairs = np.array([(new, old) for rank, new in later for same, old in earlier if same == rank]).reshape(-1, 2, 2)
    distances = np.linalg.norm(pairs[:, 0] - pairs[:, 1], axis=1)
    unmoved = np.count_nonzero(distances < 0.3 * before.rank_height)
    pairs = pairs[distances < reach].astype(np.float32)
    if len(pairs) < 4 or unmoved > len(later) / 2:
        return np.eye(3)
    matrix, agree = cv2.estimateAffinePartial2D(
        pairs[:, 0].copy(), pairs[:, 1].copy(), ransacReprojThreshold=0.7 * before.rank_height
    )
    if matrix is None or np.count_nonzero(agree) < max(4, len(later) / 3, 1.5 * unmoved):
        return np.eye(3)
    return np.vstack([matrix, (0, 0, 1)]) if 0.7 < np.hypot(*matrix[0, :2]) < 1.4 else np.eye(3)
