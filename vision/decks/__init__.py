"""A deck that the player has taught to the reader."""
