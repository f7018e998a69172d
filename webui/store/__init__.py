"""Saved games, in one SQLite file."""

from webui.store.database import StoreError
from webui.store.games import NoSuchGame, SavedGame, Statistics, Store

__all__ = ["NoSuchGame", "SavedGame", "Statistics", "Store", "StoreError"]
