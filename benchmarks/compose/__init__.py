"""Pictures of both games, composed from photographs of one real deck by code that training never touches.

studio = Studio(Deck(DEFAULT_DECK), seed)
cards = Table(seed).lay(game.board(position))   # keep the table, and only the moved cards shift
picture = studio.shoot(cards, arms=[Arm((200, 150))])
reading = true_reading(cards, studio.camera)
studio.bump()
"""

from benchmarks.compose.arms import Arm
from benchmarks.compose.camera import Camera
from benchmarks.compose.deck import DEFAULT_DECK, Deck
from benchmarks.compose.play import play_out, some_position
from benchmarks.compose.studio import Studio
from benchmarks.compose.table import Laid, Table
from benchmarks.compose.truth import true_reading

__all__ = [
    "DEFAULT_DECK",
    "Arm",
    "Camera",
    "Deck",
    "Laid",
    "Studio",
    "Table",
    "play_out",
    "some_position",
    "true_reading",
]
