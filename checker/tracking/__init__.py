"""Following a game: sightings go in, and a record comes out."""

from checker.tracking.alarms import Alarm
from checker.tracking.tracker import Tracker

__all__ = ["Alarm", "Tracker"]
