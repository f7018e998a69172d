"""How long the player's word on a fact stands: until the table itself tells of a change."""

from dataclasses import replace

from checker.errors import WrongTable
from webui.live.pins import with_pins
from webui.live.state import State


def without_outdated_facts(before: State, now: State) -> State:
    """Once she has dealt again, say, the picture suggests another number of deals, and her old answer must go."""
    if not now.facts or now.sighting is before.sighting:
        return now
    old, new = _suggested(before), _suggested(now)
    outdated = {key for key in old.keys() & new.keys() if new[key] not in (old[key], now.facts.get(key))}
    return replace(now, facts={key: value for key, value in now.facts.items() if key not in outdated})


def _suggested(state: State) -> dict[str, str]:
    if state.sighting is None:
        return {}
    try:
        position = state.game.settle(with_pins(state.sighting, state.pins)[0]).position
    except WrongTable:
        return {}
    return {fact.key: fact.value for fact in state.game.facts(position)}
