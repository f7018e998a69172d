"""Writing the small files of the data folder."""

import os
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    """After a crash or on a full disk, the file is either as it was or all new. Raises OSError."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
