"""Faults of the computer rather than of the cards, each with its cure in one line."""

_GRAPHICS_LIBRARIES = ("libGL", "libglib", "libgthread", "libxcb")


def cure_for_import(error: ImportError) -> str:
    """What to do about a library that would not load."""
    if any(library in str(error) for library in _GRAPHICS_LIBRARIES):
        return (
            "OpenCV needs libGL, which this computer lacks: run `sudo apt install libgl1 libglib2.0-0` "
            "(Fedora: `sudo dnf install mesa-libGL`) and start again."
        )
    return f"Part of Kibitzer would not load ({error}): install Kibitzer afresh and start again."
