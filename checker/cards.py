"""Playing cards and their names."""

from typing import NamedTuple

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")


class Card(NamedTuple):
    """A rank from 1 (Ace) to 13 (King), and a suit letter, empty where it is hidden or does not matter."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        if self == WILD:
            return "W"
        if self == UNSEEN:
            return "?"
        return RANKS[self.rank - 1] + self.suit


WILD = Card(14)
UNSEEN = Card(0)
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
