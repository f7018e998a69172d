"""The ways in which a pile of Jane's Mum's Solitaire may have been dealt."""

from collections.abc import Iterator

from checker.games.base import with_item
from checker.games.janes_mum.game import JanesMum
from checker.games.janes_mum.position import PILES, Position, next_deal
from checker.record import Event, Kind
from checker.sighting import Look
from checker.tracking import costs
from checker.tracking.manners.base import Action, Scene, added, broken, moved, removed

_MOST_MISCOUNTED = 4


def deals(scene: Scene, legal: bool) -> Iterator[Action]:
    assert isinstance(scene.game, JanesMum)
    position: Position = scene.position
    rules, first = scene.game.rules, "deal" not in scene.habits
    lifted = next_deal(rules, position)
    upset = len(scene.wrong.intersection(PILES))
    if lifted is not None:
        name, cards = PILES[lifted], position.piles[lifted]
        yield moved("deal", costs.DEAL, *PILES) if legal else broken("deal", costs.OVERSIGHT, *PILES)
        if scene.lavish and (upset > 1 or scene.view[name][0].look is Look.EMPTY):
            for from_bottom in {rules.deal_from_bottom, rules.deal_from_bottom ^ first}:
                yield from _half_done(position, lifted, from_bottom)
        if legal and scene.lavish and upset > 1:
            other_end = Event(Kind.RULE, text=f"deal-from={'top' if rules.deal_from_bottom else 'bottom'}")
            ends = {(): 0.0, (other_end,): costs.OTHER_HABIT if first else costs.REPAIR}
            unseen = next((depth for depth, card in enumerate(cards) if card.known), len(cards))
            for end, cost in ends.items():
                if end:
                    yield moved("deal", costs.DEAL + cost, *PILES, before=end)
                for count in range(1, _MOST_MISCOUNTED + 1) if first or not end else ():
                    dearer = costs.DEAL + cost + costs.MISCOUNT + costs.PER_CARD * count
                    yield moved("deal", dearer, *PILES, before=end + added(name, 0, count))
                    if count <= unseen:
                        yield moved("deal", dearer, *PILES, before=end + removed(name, 0, count))
    if scene.lavish and upset > 2:
        yield from _other_piles(scene, lifted, first and position.deals > 0)


def _half_done(position: Position, lifted: int, from_bottom: bool) -> Iterator[Action]:
    hand = position.piles[lifted] if from_bottom else position.piles[lifted][::-1]
    piles = with_item(position.piles, lifted, ())
    for count, card in enumerate(hand):
        yield Action(costs.HALF_DONE, (), PILES, position._replace(piles=piles, deals=lifted + 1))
        at = (lifted + count) % len(PILES)
        piles = with_item(piles, at, (*piles[at], card))


def _other_piles(scene: Scene, lifted: int | None, only_assumed: bool) -> Iterator[Action]:
    """She deals out of turn, or the count of deals was misjudged when the game was joined."""
    due = "there was no pile left to deal" if lifted is None else f"pile {PILES[lifted]} was the one to deal"
    for index, cards in enumerate(scene.position.piles):
        if cards and index != lifted and PILES[index] in scene.stirred:
            fact = Event(Kind.FACT, text=f"deals={index}")
            if only_assumed:
                yield moved("deal", costs.DEAL + costs.OTHER_HABIT + 2, *PILES, before=(fact,))
            else:
                rule = Event(Kind.BREAK, text=f"Pile {PILES[index]} was dealt, but {due}.")
                yield moved("deal", costs.DEAL + costs.BREAK, *PILES, before=(fact, rule))
