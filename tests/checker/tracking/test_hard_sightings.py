"""Jane's Mum's Solitaire, where a wrong story is nearly as cheap as the right one."""

from checker.games import find_game
from checker.record import Record
from checker.tracking import Tracker
from tests.checker.tracking.watching import BACKS, Watched, with_pile

GAME = find_game("janes-mum")
BASES = "a: A/b: 2/c: 3/d: 4/e: 5/f: 6/g: 7/h: 8"


def parse(text):
    return GAME.parse(text.replace("/", "\n"))


def table_with(foundations, piles):
    built = {line[0]: line for line in f"{BASES}/{foundations}".split("/")}
    return Watched(GAME, parse("/".join(("deals: 8", *built.values(), piles))))


def test_a_run_of_cards_played_before_any_was_seen():
    piles = "/".join(f"{n}: {'J ' * 11}K" for n in range(2, 9))
    table = Watched(GAME, parse(f"{BASES}/1: J J J J J J 9 10 8 6 4 2/{piles}"))
    table.make("1-a 1-b 1-c 1-d 1-e")
    assert sorted(table.moves) == ["1-a", "1-b", "1-c", "1-d", "1-e"]


def test_a_deal_that_seemed_finished_goes_on_to_a_fan():
    piles = "/".join(f"{n}: 9 J" for n in range(3, 9))
    table = Watched(GAME, parse(f"deals: 1/{BASES}/1: Q/2: 5 7 7 7 7 7 7 K/{piles}"))
    table.tracker = Tracker(GAME, Record.starting(GAME, parse(f"deals: 1/{BASES}/1: Q/2: ? ? ? ? ? ? K/{piles}")))
    table.make("deal", c1="Q")
    table.show()
    assert (table.moves, "1: Q 5" in table.lines) == (["deal"], True)


def test_a_card_laid_on_its_own_rank_shows_by_its_suit():
    table = table_with("a: A..5", "1: K 5/2: K")
    table.show(with_pile(0, "AC 5S"), c1="K 5H")
    table.make("1-a", with_pile(0, "AC 5H"))
    assert table.tracker.alarm.rule == "The Ace foundation needs a 6, not a 5."


def test_a_break_is_not_excused_by_a_steal_that_never_showed():
    table = table_with("a: A..6/e: 5..7", "1: K 7/2: K")
    table.show(with_pile(4, "5C 7S"), c1="K 7H")
    table.make("1-e", with_pile(4, "5C 7H"))
    assert (table.moves, bool(table.tracker.alarm)) == (["1-e"], True)


def test_a_king_laid_too_soon_and_turned_over_is_a_break():
    table = table_with("a: A..5", "1: 9 K/2: 9")
    table.make("1-a", with_pile(0, BACKS))
    assert table.tracker.alarm.rule == "The Ace foundation needs a 6, not a King."
