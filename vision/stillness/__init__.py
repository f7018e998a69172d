"""Waiting for hands to leave: frames go in, and a layout comes out whenever part of the table has settled."""

from vision.stillness.motion import Box, Change, Stillness
from vision.stillness.watcher import TableWatcher

__all__ = ["Box", "Change", "Stillness", "TableWatcher"]
