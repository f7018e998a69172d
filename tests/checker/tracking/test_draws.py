"""Draws of Foundations that are slow, or that show only in part."""

from checker.cards import Card
from tests.checker.tracking.test_foundations import opening
from tests.checker.tracking.watching import HIDDEN, with_pile


def test_a_slow_fanned_draw_ends_with_its_third_card():
    table = opening()
    table.make("draw", with_pile(1, "QC KC 2H"))
    for fan in ("KC 2H 3H", "2H 3H 5H"):
        table.show(with_pile(1, fan))
    table.make("draw", with_pile(1, "3H 5H 6H"))
    assert (table.moves, table.tracker.busy) == (["draw", "draw"], False)
    assert "waste: QC KC 2H 3H 5H 6H" in table.lines


def test_a_card_lifted_off_the_waste_again_is_no_break():
    table = opening(stock="QC 2H 7H 3H 5H 6H AS KC 8H JH QH KH 2S 3S 4S 9S AC 10S AH AD QS")
    for move in ("7S-1", "6S-1", "5S-1", "draw"):
        table.make(move)
    table.show(with_pile(1, "2H"), c1=HIDDEN)
    table.show(with_pile(1, "2H"))
    table.show()
    assert (table.tracker.position.waste[-1], table.tracker.record.violations) == (Card(7, "H"), [])


def test_a_stock_that_has_gone_was_drawn():
    table = opening(stock="QC KC 2H 3H 5H 6H AS 7H 8H JH QH KH 2S 3S 4S 9S AC QS AH AD 10S")
    for move in ["draw"] * 6:
        table.make(move)
    table.make("QS-6 draw")
    assert table.moves == ["draw"] * 6 + ["QS-6", "draw"]
