"""What is wrong with the camera's set-up, in the player's words."""

from dataclasses import dataclass
from typing import Literal

from vision.reading import Picture, Reading


@dataclass(frozen=True)
class Finding:
    kind: Literal["no-cards", "dark", "blurred", "far", "glare", "cut-off"]
    text: str
    box: tuple[int, int, int, int] | None = None
    """Where it applies: x0, y0, x1, y1. None for the whole picture."""


def check_setup(picture: Picture, reading: Reading) -> tuple[Finding, ...]:
    """Gravest first; empty when all is well."""
    raise NotImplementedError
