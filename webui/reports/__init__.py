"""A problem report: one file with what is needed to see a fault again. docs/reports.md gives its format."""

FORMAT = "kibitzer-report"
VERSION = 1
FRAMES = 8
CONTENTS, RECORD, DECK = "report.json", "record.txt", "deck.json"


def frame_name(number: int) -> str:
    return f"frames/{number}.jpg"
