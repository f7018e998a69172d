"""From each story so far, the likeliest ways to what now shows: a best-first search over moves and mishaps."""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from checker.errors import IllegalMove
from checker.game import Position
from checker.games.base import COLUMNS
from checker.record import Event, Kind
from checker.record.piles import piles_of
from checker.tracking import costs
from checker.tracking.fits import Eye, Fit, Shown, along
from checker.tracking.gaps import closed_up
from checker.tracking.manners import Action, Scene, View, manner_of
from checker.tracking.stories import Actor, Standing, Still, Story, forgetting_twin, learn, vouched_by

MOST_RIVALS = 24
MOST_NODES = 1500
"""Positions tried for one sighting, which bounds its time."""
_LAVISH = 3
"""So many of the likeliest stories, and of the nodes beyond them, are given far-fetched actions too."""
_WANDER, _RIVALRY = 1.0, 3.0
_ALIKE = 8
"""Rivals with the same number of cards in every place. More would crowd out those that differ."""
_ONE_FAULT = costs.MISREAD + 0.5
"""What a spot costs beyond this is paid again, in part, for as long as it lasts: it is no mere misread."""


@dataclass(slots=True)
class _Root:
    story: Story
    order: tuple[str, ...]
    view: View
    eye: Eye
    changed: frozenset[str]
    handicap: float
    """The likelier a story, the more of the search it gets."""
    best: float = float("inf")


@dataclass(slots=True)
class _Node:
    root: _Root
    parent: "_Node | None"
    events: tuple[Event, ...]
    standing: Standing
    spent: float
    fits: dict[str, Fit]
    total: float
    """If this is what shows."""
    hope: float
    """A guess at the total once the right moves have been made."""
    busy: bool = False
    broke_rule: bool = False


class Search:
    def __init__(self, stories: Sequence[Story], still: Still) -> None:
        """`stories` come best first."""
        sighting, self._still = still.sighting, still
        self._manner = manner = manner_of(stories[0].standing.game)
        self._actor = Actor(still.number)
        self._columns = [Shown(place, manner.suited) for place in sighting.columns]
        row = [Shown(place, manner.suited, along(sighting, place)) for place in sighting.row]
        self._row = manner.row(stories[0].standing.position, row)
        self._eyes: dict[Hashable, Eye] = {}
        self._nodes: dict[Hashable, _Node] = {}
        self._queue: list[tuple[float, int, _Node]] = []
        self._tried = count()
        self._best = float("inf")
        for rank, story in enumerate(stories):
            handicap = (story.cost - stories[0].cost + min(rank, 10)) / 2
            self._plant(story, story.order, 0, handicap)
            position = story.standing.position
            if order := closed_up(manner, self._eye(position), position, story.order, self._columns):
                self._plant(story, order, costs.CLOSED_GAP if order != COLUMNS else 1, handicap)
        self._first = first = next(iter(self._nodes.values())).root
        self.news = sum(shown.any_cards for spot in first.changed for shown in first.view[spot])
        """The cost of all that has changed, to a story that knows nothing."""

    def unmoved(self) -> Story:
        """The first story with nothing added, but with how each spot looks."""
        return replace(self._first.story, paid=self._story(next(iter(self._nodes.values()))).paid)

    def run(self) -> list[Story]:
        """The best few stories, best first."""
        expanded, first = [0, 0], self._first
        while self._queue and next(self._tried) < MOST_NODES:
            hope, _, node = heapq.heappop(self._queue)
            hope -= node.root.handicap
            if hope > self._best + costs.MARGIN:
                continue
            # A rival is followed for as long as it gets closer. Only the best are allowed to wander.
            closer = node.parent is None or (hope <= node.root.best + _RIVALRY and _gets_closer(node, node.parent))
            if closer or hope <= self._best + _WANDER:
                lavish = expanded[node.parent is None] < _LAVISH
                self._expand(node, lavish or (node.root is first and hope <= self._best))
                expanded[node.parent is None] += 1
        stories: dict[Hashable, Story] = {}
        shapes: Counter[Hashable] = Counter()
        for node in heapq.nsmallest(4 * MOST_RIVALS, self._nodes.values(), key=lambda node: node.total):
            if node.total > self._best + costs.MARGIN or len(stories) == MOST_RIVALS:
                break
            shape = (node.busy, *map(len, piles_of(node.standing.game).of(node.standing.position).values()))
            if shapes[shape] < _ALIKE and node.total <= node.root.best + costs.NEW_RIVAL:
                story = self._story(node)
                shapes[shape] += stories.setdefault(story.key, story) is story
        return list(stories.values())

    def _eye(self, position: Position) -> Eye:
        taken = self._manner.taken(position)
        return self._eyes.setdefault(frozenset(taken.items()), Eye(taken, self._still.backs_show, self._still.homes))

    def _plant(self, story: Story, order: tuple[str, ...], cost: float, handicap: float) -> None:
        view = {**self._row, **{name: (shown,) for name, shown in zip(order, self._columns, strict=True)}}
        same = {spot: paid for spot, (gist, paid) in story.paid.items() if gist == _gist(view[spot])}
        refund = sum(min(paid, (paid + _ONE_FAULT) / 2) for paid in same.values())
        root = _Root(story, order, view, self._eye(story.standing.position), frozenset(view.keys() - same), handicap)
        self._add(root, None, (), story.standing, story.cost + cost - refund - costs.DEAL * (story.mood == "busy"))

    def _fits(self, root: _Root, position: Position) -> dict[str, Fit]:
        fits = self._manner.fit_row(root.eye, position, root.view)
        for index, name in enumerate(COLUMNS):
            fits[name] = self._manner.fit_column(root.eye, position, index, root.view[name][0])
        return fits

    def _add(
        self,
        root: _Root,
        parent: _Node | None,
        events: tuple[Event, ...],
        standing: Standing,
        spent: float,
        half_done: Position = None,
        advance: float = 0.0,
    ) -> None:
        busy, position = half_done is not None, standing.position
        fits = self._fits(root, half_done if busy else position)
        key = (id(root), id(standing.game), standing.position, busy or tuple(map(id, fits.values())))
        # What only prepares a move explains nothing by itself.
        total = spent + sum(fit.cost for fit in fits.values()) + costs.GLITCH * bool(advance)
        if key in self._nodes and self._nodes[key].total <= total:
            return
        hope = spent - advance + _hope(fits)
        # A deal puts every pile right at once, which no guess made pile by pile allows for.
        upset = not busy and sum(fits[name].wrong for name in COLUMNS) > len(COLUMNS) // 2
        if upset and (swept := self._manner.swept(standing.game, position)):
            hope = min(hope, spent + costs.DEAL + _hope(self._fits(root, swept)))
        broke_rule = bool(parent and parent.broke_rule) or any(event.kind is Kind.BREAK for event in events)
        self._nodes[key] = node = _Node(root, parent, events, standing, spent, fits, total, hope, busy, broke_rule)
        self._best, root.best = min(self._best, total), min(root.best, total)
        if not busy:
            hope = hope if parent else min(hope, root.story.cost)
            heapq.heappush(self._queue, (hope + root.handicap, next(self._tried), node))

    def _expand(self, node: _Node, lavish: bool) -> None:
        root, standing = node.root, node.standing
        wrong = frozenset(spot for spot, fit in node.fits.items() if fit.wrong)
        last = node.events[-1].move if node.events else ""
        # What fits needs no further move, unless one unseen draw was really two.
        if not wrong and (not last or "-" in last):
            return
        game, position, _, habits = standing
        scene = Scene(
            game,
            position,
            root.view,
            root.eye,
            node.fits,
            wrong,
            wrong | root.changed,
            root.story.changes,
            habits,
            lavish,
        )
        for action in (*self._manner.actions(scene), *self._take_backs(node)):
            breaks = [event for event in action.events if event.kind is Kind.BREAK]
            if breaks and (
                node.broke_rule or self._still.excused.intersection(event.move or event.text for event in breaks)
            ):
                continue
            if not wrong and (not action.events or action.events[-1].move != last or breaks):
                continue
            cost = action.cost + costs.DETOUR * (bool(action.spots) and not wrong.intersection(action.spots))
            if node.spent + cost <= min(self._best + costs.MARGIN, root.best + costs.NEW_RIVAL):
                self._try(node, action, node.spent + cost)

    def _try(self, node: _Node, action: Action, spent: float) -> None:
        standing, events = node.standing, action.events
        if self._manner.suited and events and events[0].kind in (Kind.REVEAL, Kind.CORRECTION):
            events = forgetting_twin(standing, events[0]) + events
        try:
            for event in events:
                standing = self._actor.perform(standing, event)
        except IllegalMove:
            return
        self._add(node.root, node, events, standing, spent, action.half_done, action.advance)

    def _take_backs(self, node: _Node) -> Iterator[Action]:
        again = bool(node.events) and node.events[0].kind is Kind.TAKE_BACK
        if (past := node.standing.past) and (again or node.parent is None):
            cost = costs.PUT_BACK if past[-1].broke_rule else costs.FURTHER_TAKE_BACK if again else costs.TAKE_BACK
            yield Action(cost, (Event(Kind.TAKE_BACK),))

    def _story(self, node: _Node) -> Story:
        time = self._still.time
        root, vouched = node.root, set()
        events: list[Event] = []
        step = node
        while step.parent:
            events[:0] = step.events
            if step.events and (last := step.events[-1]).kind is Kind.MOVE:
                before = step.parent.standing
                for event in step.events[:-1]:
                    before = self._actor.perform(before, event)
                vouched |= vouched_by(before, last.move)
            step = step.parent
        moves = sum(bool(event.move) for event in events)
        unseen = any(shown.hidden for spot in self._touched(node, step) for shown in root.view[spot])
        looks = () if node.busy else [look for fit in node.fits.values() for look in fit.looks]
        standing, learnt = learn(node.standing, looks, vouched, root.eye)
        fits = (
            node.fits
            if node.busy or standing.position is node.standing.position
            else self._fits(root, standing.position)
        )
        paid = dict(root.story.paid)
        for spot, fit in fits.items():
            if _in_sight(root.view[spot]):
                paid[spot] = _gist(root.view[spot]), fit.cost - costs.HELD / 2 * fit.passing
        told = (replace(event, time=time, inferred=bool(event.move) and (moves > 1 or unseen)) for event in events)
        return Story(
            standing,
            (*root.story.events, *told, *(replace(event, time=time) for event in learnt)),
            node.total,
            root.order,
            paid,
            "busy" if node.busy else "",
            frozenset(spot for spot, fit in fits.items() if fit.wrong),
            (frozenset(spot for spot in root.changed if _in_sight(root.view[spot])), *root.story.changes[:2]),
        )

    def _touched(self, node: _Node, start: _Node) -> list[str]:
        before, after = (piles_of(each.standing.game).of(each.standing.position) for each in (start, node))
        return [place for place in before if place in node.root.view and before[place] != after[place]]


def _hope(fits: Mapping[str, Fit]) -> float:
    return sum(fit.cost if fit.hope is None else fit.hope for fit in fits.values())


def _gets_closer(node: _Node, parent: _Node) -> bool:
    """A draw, or naming a card, may do nothing by itself and yet lead to the move that does."""
    return node.hope - node.spent < parent.hope - parent.spent - 0.1 or "-" not in node.events[-1].move


def _in_sight(piles: Sequence[Shown]) -> bool:
    return not piles or not all(shown.hidden for shown in piles)


def _gist(piles: Sequence[Shown]) -> Hashable:
    return tuple(shown.gist for shown in piles)
