"""The game in progress: followed by the tracker, and saved before any page hears of it."""
