"""A seeded generator of card tables with their labels."""
