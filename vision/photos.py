"""Photographs as people save them, opened upright and at a size that can be read; and JPEGs that tell no tales."""

import io
import struct
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms

from vision.reading import Picture

LONG_SIDE = 4096
"""Larger photographs are reduced to this. A rank is then still 25 pixels tall or more."""
MAX_PIXELS = 220_000_000
"""For JPEG and HEIC, which phones write."""
MAX_OTHER_PIXELS = 110_000_000
"""The other formats take several times the memory to decode."""
MAX_SIDE = 65_535

_SIGNATURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG\r\n\x1a\n": "PNG",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
    b"II*\x00": "TIFF",
    b"MM\x00*": "TIFF",
}
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_HEAD = 32
_DECODING_FAULTS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, KeyError, TypeError, struct.error)
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow's own limit is below a phone's 200 megapixels. Ours is checked before anything is decoded.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS


class PhotoError(ValueError):
    """A file that cannot be used as a photograph. The message gives the cause, and leaves naming the file to you."""


@dataclass(frozen=True, eq=False)
class Photo:
    picture: Picture
    """Upright."""
    scale: float = 1.0
    """Pixels of the upright original per pixel of `picture`."""


def is_photo(source: str | Path | bytes) -> bool:
    """Whether a file starts as a photograph does, whatever it is called. False if it cannot be read."""
    try:
        with _open(source) as file:
            return _format(file.read(_HEAD)) is not None
    except PhotoError:
        return False


def open_photo(source: str | Path | bytes) -> Photo:
    """Raises PhotoError."""
    with _open(source) as file:
        head = file.read(_HEAD)
        kind = _format(head)
        if kind is None:
            raise PhotoError("It is not a photograph: use JPEG, HEIC, PNG or WebP." if head else "The file is empty.")
        file.seek(0)
        try:
            with warnings.catch_warnings(action="ignore"):
                picture, long_side = _decode_heic(file) if kind == "HEIC" else _decode(file, kind)
        except PhotoError:
            raise
        except Image.DecompressionBombError as error:
            raise _too_large(kind) from error
        except MemoryError as error:
            raise PhotoError("There is not enough memory to open the photograph: save it smaller.") from error
        except _DECODING_FAULTS as error:
            raise PhotoError(f"The {kind} file is damaged or cut short: copy or save it again.") from error
    picture = shrink(picture, LONG_SIDE)
    return Photo(picture, long_side / max(picture.shape[:2]))


def encode_jpeg(picture: Picture, quality: int = 85, long_side: int | None = None) -> bytes:
    """Pixels only: no place, time or camera goes with them."""
    smaller = shrink(picture, long_side) if long_side else picture
    return cv2.imencode(".jpg", smaller, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def shrink(picture: Picture, long_side: int) -> Picture:
    """The picture itself if it is small enough already."""
    height, width = picture.shape[:2]
    factor = long_side / max(height, width)
    if factor >= 1:
        return picture
    size = (max(1, round(width * factor)), max(1, round(height * factor)))
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def _open(source: str | Path | bytes) -> BinaryIO:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    if Path(source).is_dir():
        raise PhotoError("It is a folder, not a photograph.")
    try:
        return Path(source).open("rb")
    except OSError as error:
        raise PhotoError(f"It cannot be opened: {error.strerror}.") from error


def _format(head: bytes) -> str | None:
    if head[4:8] == b"ftyp":
        return "AVIF" if b"avif" in head else "HEIC" if head[8:12] in _HEIC_BRANDS else None
    if head[:4] == b"RIFF" and head[8:12] == b"WEBP":
        return "WEBP"
    if head[:2] == b"BM" and head[6:10] == bytes(4):
        return "BMP"
    return next((kind for signature, kind in _SIGNATURES.items() if head.startswith(signature)), None)


def _pixel_limit(kind: str) -> int:
    return MAX_PIXELS if kind in ("JPEG", "HEIC") else MAX_OTHER_PIXELS


def _too_large(kind: str) -> PhotoError:
    return PhotoError(
        f"The photograph is too large: the limit for {kind} is {_pixel_limit(kind) // 10**6} megapixels "
        f"and {MAX_SIDE:,} pixels a side. Save it smaller."
    )


def _check_size(size: tuple[int, int], kind: str) -> None:
    if size[0] * size[1] > _pixel_limit(kind) or max(size) > MAX_SIDE:
        raise _too_large(kind)


def _decode_heic(file: BinaryIO) -> tuple[Picture, int]:
    """Straight into an array, which saves a full-size copy. The decoder turns it upright."""
    heic = pillow_heif.open_heif(file, convert_hdr_to_8bit=True, bgr_mode=True)
    _check_size(heic.size, "HEIC")
    pixels = np.asarray(heic)
    if pixels.ndim == 2:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_GRAY2BGR)
    return np.array(shrink(pixels, LONG_SIDE)[..., :3]), max(heic.size)


def _decode(file: BinaryIO, kind: str) -> tuple[Picture, int]:
    image: Image.Image = Image.open(file, formats=[kind])
    _check_size(image.size, kind)
    long_side = max(image.size)
    # A JPEG decodes at a half, a quarter or an eighth for next to nothing, so a little under LONG_SIDE will do.
    factor = min(1.0, 0.85 * LONG_SIDE / long_side)
    image.draft(None, (max(1, int(image.width * factor)), max(1, int(image.height * factor))))
    image.load()
    turn = _turn(image)
    image = _in_colour(image)
    if max(image.size) >= 2 * LONG_SIDE:
        image = image.reduce(max(image.size) // LONG_SIDE)
    if turn is not None:
        image = image.transpose(turn)
    return np.asarray(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR), np.uint8), long_side


def _turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except _DECODING_FAULTS:
        return None  # Damaged metadata does not spoil the pixels.


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Grey, so that a card cut out of its background keeps its edge.
        cut_out, image = image.convert("RGBA"), Image.new("RGB", image.size, "grey")
        image.paste(cut_out, mask=cut_out)
    if image.mode == "CMYK" and (inks := image.info.get("icc_profile")):
        try:
            screen = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(inks), screen, outputMode="RGB") or image
        except ImageCms.PyCMSError:
            return image.convert("RGB")
    return image if image.mode == "RGB" else image.convert("RGB")
