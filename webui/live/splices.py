"""The player's word on a whole pile: cards that the picture missed, or gave to the wrong place."""

from dataclasses import dataclass
from itertools import takewhile

from checker.cards import Cards


@dataclass(frozen=True)
class Splice:
    """Holds while the pile still starts as it was read, whatever is played on top."""

    read: Cards
    meant: Cards
    whole: Cards
    """The pile as she left it. `read` and `meant` stop short of the top cards on which they agree."""
    face_down: int | None = None
    """How many cards lie face down, if she has said."""

    @classmethod
    def between(cls, read: Cards, meant: Cards, face_down: int | None = None) -> "Splice":
        top = _shared(read[::-1], meant[::-1])
        return cls(read[: len(read) - top], meant[: len(meant) - top], meant, face_down)

    def applied(self, cards: Cards) -> Cards | None:
        """None if the pile has changed too much to tell."""
        agreed = _shared(self.read + self.whole[len(self.meant) :], self.whole)
        if _shared(cards, self.whole) > agreed:
            return cards  # The picture now agrees with her where it did not.
        return self.meant + cards[len(self.read) :] if cards[: len(self.read)] == self.read else None


def depths_kept(read: Cards, meant: Cards) -> dict[int, int]:
    """For each card that a splice left alone, its old depth and its new one."""
    bottom = _shared(read, meant)
    top = _shared(read[bottom:][::-1], meant[bottom:][::-1])
    return {depth: depth for depth in range(bottom)} | {len(read) - n: len(meant) - n for n in range(1, top + 1)}


def _shared(one: Cards, other: Cards) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
