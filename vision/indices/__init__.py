"""From pixels to corner indices, from indices to cards, and from cards to piles."""
