"""Draws of Foundations that are slow, or that show only in part."""

from checker.cards import Card
from tests.checker.tracking.test_foundations import opening
from tests.checker.tracking.watching import HIDDEN, with_pile


def test_a_slow_fanned_draw_ends_with_its_third_card():
    table = opening()
    table.make("draw", with_pile(1, "QC KC 2H"))
    for fan in ("KC 2H 3H", "2H 3H 5H"):
        table.show(with_pile(1, fan))
    assert (table.tracker.busy, table.tracker.position.stock[:2]) == (True, (Card(3, "H"), Card(5, "H")))
    table.make("draw", with_pile(1, "3H 5H 6H"))
    assert (table.moves, table.tracker.busy) == (["draw", "draw"], False)
    assert "waste: QC KC 2H 3H 5H 6H" in table.lines


def test_a_card_lifted_off_the_waste_again_is_no_break():
    table = opening(stock="QC 2H QS 3H 5H 6H AS KC 8H JH QH KH 2S 3S 4S 9S AC 10S AH AD 7H")
    table.make("draw")
    before = table.position
    table.make("QS-6")
    table.position = before
    table.show()
    table.show(with_pile(1, "2H"), c6=HIDDEN)
    table.show(with_pile(1, "2H"))
    assert table.tracker.alarm is None


def test_a_stock_that_has_gone_was_drawn():
    table = opening(stock="QC KC 2H 3H 5H 6H AS 7H 8H JH QH KH 2S 3S 4S 9S AC QS AH AD 10S")
    for move in ["draw"] * 6:
        table.make(move)
    table.make("QS-6 draw")
    assert table.moves == ["draw"] * 6 + ["QS-6", "draw"]


def test_four_draws_at_once_are_told_by_the_end_of_the_stock():
    table = opening(stock="QC KC 2H 3H 5H 6H AS 7H 8H JH QH KH 2S 3S 4S 9S AC QS AH AD 10S")
    for moves in ("draw", "draw", "draw", "draw draw draw draw"):
        table.make(moves)
    assert table.moves == ["draw"] * 7


def test_a_draw_after_a_play_from_the_waste_is_told_by_the_next_pass():
    table = opening(stock="QC KC 3H 2H 5H 6H 7H AS 8H JH QH KH 2S 3S 4S 9S AC QS AH AD 10S")
    made = ["draw", "3H-8 draw", *["draw"] * 5, "redeal", "draw", "draw", "draw"]
    for moves in made:
        table.make(moves)
    assert table.moves == " ".join(made).split()
    assert "waste: ? ? 2H ? 6H 7H ? 8H JH" in table.lines


def test_a_draw_taken_back_is_no_slow_draw_going_backwards():
    table = opening()
    table.make("draw")
    table.make("draw")
    before = table.position
    table.make("draw")
    table.position = before
    table.show()
    assert (table.moves, table.tracker.busy) == (["draw", "draw"], False)
