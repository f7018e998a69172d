"""With the shipped networks, where the other browser tests have a reader that knows the answers."""

import pytest

from vision.reader import Reader


@pytest.fixture
def reader():
    return Reader()


def test_the_sample_is_read_and_drawn(visitor):
    visitor.taps("Sample")
    visitor.sees_pile("1", "K 3 7")
    visitor.sees_pile("a", "3 5")
