"""Playing cards and their names."""

from typing import NamedTuple

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
RANK_NAMES = ("Ace", *RANKS[1:10], "Jack", "Queen", "King")
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


class Card(NamedTuple):
    """A rank from 1 (Ace) to 13 (King), and a suit letter, empty where it is hidden or does not matter."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        if self == WILD:
            return "W"
        if self == UNSEEN:
            return "?"
        if self == SOME:
            return "*"
        return RANKS[self.rank - 1] + self.suit

    @property
    def known(self) -> bool:
        return self.rank > 0

    @property
    def name(self) -> str:
        """As a player says it, with no article: "Jack", "8 of clubs", "wild"."""
        if not self.known:
            return "unseen card"
        if self == WILD:
            return "wild"
        rank = RANK_NAMES[self.rank - 1]
        return f"{rank} of {SUIT_NAMES[self.suit]}" if self.suit else rank

    @property
    def a_name(self) -> str:
        """With its article: "a Jack", "an 8", "the 8 of clubs"."""
        if self.suit or self == WILD:
            return f"the {self.name}"
        return f"an {self.name}" if self.name[0] in "A8u" else f"a {self.name}"


WILD = Card(14)
UNSEEN = Card(0)
SOME = Card(-1)
"""Any number of unseen cards, perhaps none."""
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))

Cards = tuple[Card, ...]
"""A pile, from bottom to top."""
