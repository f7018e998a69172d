"""The cards that the player has not seen: which they are, and where they may lie."""

from checker.coach.unseen.base import Unseen
from checker.coach.unseen.foundations import FoundationsUnseen
from checker.coach.unseen.janes_mum import JanesMumUnseen
from checker.game import Game
from checker.games.foundations.game import Foundations
from checker.games.janes_mum.game import JanesMum


def unseen_in(game: Game) -> Unseen:
    if isinstance(game, JanesMum):
        return JanesMumUnseen(game.rules)
    if isinstance(game, Foundations):
        return FoundationsUnseen(game.rules)
    raise TypeError(f"{game.title} has no coach")
