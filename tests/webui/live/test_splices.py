import pytest

from checker.notation import parse_card
from webui.live.splices import Splice


def cards(text):
    return None if text is None else tuple(map(parse_card, text.split()))


@pytest.mark.parametrize(
    ("now", "corrected"),
    [
        ("K 3 4", "K A 3 4"),
        ("K 3 4 9", "K A 3 4 9"),
        ("K 3", "K A 3"),
        ("K A 3 4", "K A 3 4"),
        ("K A 3 4 9", "K A 3 4 9"),
        ("K A 3", "K A 3"),
        ("Q 2", None),
    ],
)
def test_a_missed_ace_as_the_pile_changes(now, corrected):
    assert Splice.between(cards("K 3 4"), cards("K A 3 4")).applied(cards(now)) == cards(corrected)


def test_a_missed_twin_is_added_although_its_fellow_was_read():
    assert Splice.between(cards("K 3 4"), cards("K 3 3 4")).applied(cards("K 3 4 9")) == cards("K 3 3 4 9")
