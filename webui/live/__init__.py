"""The live table: what the camera last saw, what the player has told us, and the pages that watch."""
