"""From each story so far, the likeliest ways to what now shows: a best-first search over moves and mishaps."""

import heapq
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count

from checker.errors import IllegalMove
from checker.game import Position
from checker.games.base import COLUMNS
from checker.record import Event, Kind
from checker.record.piles import piles_of
from checker.sighting import Look, Sighting
from checker.tracking import costs
from checker.tracking.fits import Eye, Fit, Shown
from checker.tracking.manners import Action, Scene, View, manner_of
from checker.tracking.stories import Actor, Standing, Story, forgetting_twin, learn, vouched_by

MOST_RIVALS = 12
MOST_NODES = 2200
"""Positions tried for one sighting, which bounds its time."""
_LAVISH = 10
"""So many of the likeliest nodes are given far-fetched actions too."""
_WANDER = 1.5
_ONE_FAULT = 10.5
"""What a spot costs beyond this is paid again, in part, for as long as it lasts: it is no mere misread."""


@dataclass(slots=True)
class _Root:
    story: Story
    order: tuple[str, ...]
    view: View
    eye: Eye
    changed: frozenset[str]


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
    def __init__(self, stories: Sequence[Story], sighting: Sighting, stamp: Hashable, excused: frozenset[str]) -> None:
        """`stories` come best first. `excused` are moves that the player says were not made."""
        self._manner = manner = manner_of(stories[0].standing.game)
        self._actor, self._excused = Actor(stamp), excused
        self._columns = [Shown(place, manner.suited) for place in sighting.columns]
        self._row = manner.row(stories[0].standing.position, [Shown(place, manner.suited) for place in sighting.row])
        self._eyes: dict[Hashable, Eye] = {}
        self._nodes: dict[Hashable, _Node] = {}
        self._queue: list[tuple[float, int, _Node]] = []
        self._tried = count()
        self._best = float("inf")
        for story in stories:
            self._plant(story, story.order, 0)
            if order := self._closed_up(story):
                self._plant(story, order, costs.CLOSED_GAP if order != COLUMNS else 1)
        first = next(iter(self._nodes.values())).root
        self.news = sum(shown.any_cards for spot in first.changed for shown in first.view[spot])
        """The cost of all that has changed, to a story that knows nothing."""

    def run(self, time: float | None) -> list[Story]:
        """The best few stories, best first."""
        expanded = 0
        while self._queue and next(self._tried) < MOST_NODES:
            hope, _, node = heapq.heappop(self._queue)
            if hope > self._best + costs.MARGIN:
                break
            # A rival is followed for as long as it gets closer. Only the best are allowed to wander.
            if hope <= self._best + _WANDER or node.parent is None or self._gets_closer(node, node.parent):
                self._expand(node, expanded < _LAVISH or (node.parent is None and hope <= self._best))
                expanded += 1
        stories: dict[Hashable, Story] = {}
        for node in heapq.nsmallest(2 * MOST_RIVALS, self._nodes.values(), key=lambda node: node.total):
            if node.total > self._best + costs.MARGIN or len(stories) == MOST_RIVALS:
                break
            story = self._story(node, time)
            stories.setdefault(story.key, story)
        return list(stories.values())

    @staticmethod
    def _gets_closer(node: _Node, parent: _Node) -> bool:
        return node.hope - node.spent < parent.hope - parent.spent - 0.1 or not node.events[-1].move.count("-")

    def _eye(self, position: Position) -> Eye:
        taken = self._manner.taken(position)
        return self._eyes.setdefault(frozenset(taken.items()), Eye(taken))

    def _plant(self, story: Story, order: tuple[str, ...], cost: float) -> None:
        view = {**self._row, **{name: (shown,) for name, shown in zip(order, self._columns, strict=True)}}
        same = {spot: paid for spot, (gist, paid) in story.paid.items() if gist == _gist(view[spot])}
        refund = sum(min(paid, (paid + _ONE_FAULT) / 2) for paid in same.values())
        root = _Root(story, order, view, self._eye(story.standing.position), frozenset(view.keys() - same))
        self._add(root, None, (), story.standing, story.cost + cost - refund)

    def _closed_up(self, story: Story) -> tuple[str, ...] | None:
        """Another naming of the columns, if gaps have shifted and the piles fit that better."""
        filled = [at for at, shown in enumerate(self._columns) if shown.look is not Look.EMPTY]
        if len(filled) == len(COLUMNS):
            return COLUMNS if story.order != COLUMNS else None
        position = story.standing.position
        eye = self._eye(position)

        def misfit(name: str, at: int) -> float:
            return 1.0 * self._manner.fit_column(eye, position, COLUMNS.index(name), self._columns[at]).wrong

        def misfits(order: Sequence[str]) -> float:
            return sum(map(misfit, order, range(len(order))))

        if misfits(story.order) < 2:
            return None
        orders = []
        for places in combinations(range(len(COLUMNS)), len(filled)):
            names = iter(story.order[at] for at in places)
            gaps = iter(name for at, name in enumerate(story.order) if at not in places)
            orders.append(tuple(next(names if at in filled else gaps) for at in range(len(COLUMNS))))
        best = min(orders, key=misfits)
        return best if misfits(best) < misfits(story.order) else None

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
    ) -> None:
        busy = half_done is not None
        fits = self._fits(root, half_done if busy else standing.position)
        key = (id(root), id(standing.game), standing.position, busy or tuple(map(id, fits.values())))
        total = spent + sum(fit.cost for fit in fits.values())
        if key in self._nodes and self._nodes[key].total <= total:
            return
        hope = spent + sum(fit.cost if fit.hope is None else fit.hope for fit in fits.values())
        broke_rule = bool(parent and parent.broke_rule) or any(event.kind is Kind.BREAK for event in events)
        self._nodes[key] = node = _Node(root, parent, events, standing, spent, fits, total, hope, busy, broke_rule)
        self._best = min(self._best, total)
        if not busy:
            heapq.heappush(self._queue, (hope, next(self._tried), node))

    def _expand(self, node: _Node, lavish: bool) -> None:
        root, standing = node.root, node.standing
        wrong = frozenset(spot for spot, fit in node.fits.items() if fit.wrong)
        last = node.events[-1].move if node.events else ""
        # What fits needs no further move, unless one unseen draw was really two.
        if not wrong and (not last or "-" in last):
            return
        game, position, _, habits = standing
        scene = Scene(game, position, root.view, root.eye, node.fits, wrong, wrong | root.changed, habits, lavish)
        for action in (*self._manner.actions(scene), *self._take_backs(node)):
            breaks = [event for event in action.events if event.kind is Kind.BREAK]
            if breaks and (node.broke_rule or self._excused.intersection(event.move or event.text for event in breaks)):
                continue
            if not wrong and (not action.events or action.events[-1].move != last or breaks):
                continue
            cost = action.cost + costs.DETOUR * (bool(action.spots) and not wrong.intersection(action.spots))
            if node.spent + cost <= self._best + costs.MARGIN:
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
        self._add(node.root, node, events, standing, spent, action.half_done)

    def _take_backs(self, node: _Node) -> Iterator[Action]:
        again = bool(node.events) and node.events[0].kind is Kind.TAKE_BACK
        if (past := node.standing.past) and (again or node.parent is None):
            cost = costs.PUT_BACK if past[-1].broke_rule else costs.FURTHER_TAKE_BACK if again else costs.TAKE_BACK
            yield Action(cost, (Event(Kind.TAKE_BACK),))

    def _story(self, node: _Node, time: float | None) -> Story:
        root, events, vouched = node.root, [], set()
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
        standing, learnt = learn(node.standing, looks, vouched, root.eye.taken)
        fits = (
            node.fits
            if node.busy or standing.position is node.standing.position
            else self._fits(root, standing.position)
        )
        paid = dict(root.story.paid)
        for spot, fit in fits.items():
            if not all(shown.hidden for shown in root.view[spot]) or not root.view[spot]:
                paid[spot] = _gist(root.view[spot]), fit.cost
        told = (replace(event, time=time, inferred=bool(event.move) and (moves > 1 or unseen)) for event in events)
        return Story(
            standing,
            (*root.story.events, *told, *(replace(event, time=time) for event in learnt)),
            node.total,
            root.order,
            paid,
            "busy" if node.busy else "",
            frozenset(spot for spot, fit in fits.items() if fit.wrong),
        )

    def _touched(self, node: _Node, start: _Node) -> list[str]:
        before, after = (piles_of(each.standing.game).of(each.standing.position) for each in (start, node))
        return [place for place in before if place in node.root.view and before[place] != after[place]]


def _gist(piles: Sequence[Shown]) -> Hashable:
    return tuple(shown.gist for shown in piles)
