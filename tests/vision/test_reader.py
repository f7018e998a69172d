"""The shipped networks, on the sample pictures and on real photographs."""

import json
import runpy
from importlib.resources import files

import cv2
import numpy as np
import pytest

from benchmarks.photographs import PHOTOS, SEALED
from vision.overlay import card_text
from vision.photos import open_photo
from vision.reader import Reader
from vision.reading import Surface
from webui.commands.read import piles_json

PILES = sorted(["4C", "3C", "2S", "AH", "5D 4D", "KH W", "5H 4H", "6C", "JH 10H 9H 8H", "QS JS 10S", "8C", "6S"])


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture(scope="module")
def sample():
    return open_photo((files("webui") / "samples/foundations.jpg").read_bytes()).picture


def names(reading):
    return sorted(" ".join(card_text(card.seen) for card in pile) for pile in reading.piles)


@pytest.mark.parametrize("turns", range(4))
def test_the_sample_from_each_side(reader, sample, turns):
    reading = reader.read(np.rot90(sample, turns).copy())
    assert (names(reading), reading.mirrored) == (PILES, False)


@pytest.mark.parametrize("scale", [0.6, 3])
def test_small_and_large_pictures(reader, sample, scale):
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    assert names(reader.read(cv2.resize(sample, None, fx=scale, fy=scale, interpolation=way))) == PILES


def test_one_card_that_fills_the_picture(reader, sample):
    assert names(reader.read(cv2.resize(sample[130:330, 1090:1210], None, fx=8, fy=8))) == ["AH"]


def test_a_mirror_is_noticed_and_places_are_those_of_the_picture(reader, sample):
    reading = reader.read(sample[:, ::-1].copy())
    assert (names(reading), reading.mirrored) == (PILES, True)
    ace = next(pile[0] for pile in reading.piles if card_text(pile[0].seen) == "AH")
    assert ace.centre == pytest.approx((1499 - 1124, 226), abs=10)


@pytest.mark.parametrize("mirrored", [False, True])
def test_only_what_changed_is_read_again(reader, sample, mirrored):
    after = sample.copy()
    after[130:330, 1040:1210] = sample[130:330, 1260:1430]
    after[130:340, 455:600] = 0
    box = (290, 130, 460, 330) if mirrored else (1040, 130, 1210, 330)
    before, after = (np.ascontiguousarray(one[:, :: -1 if mirrored else 1]) for one in (sample, after))
    assert names(reader.read(after, reader.read(before), [box])) == [pile for pile in PILES if pile != "AH"]


def test_surfaces(reader, sample):
    surface = reader.read(sample).surface
    places = {(375, 245): Surface.BACK, (1124, 226): Surface.FACE, (1300, 780): Surface.TABLE}
    assert {(x, y): surface.chances[int(y / surface.cell), int(x / surface.cell)].argmax() for x, y in places} == places


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 2), (480, 640)])
def test_a_picture_of_nothing_has_no_piles(reader, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    for picture in (noise, np.zeros_like(noise)):
        reading = reader.read(picture)
        assert (reading.piles, reading.rank_height) == ((), 0)


@pytest.mark.skipif(not PHOTOS.exists(), reason="the real photographs are not here")
def test_real_tables(reader):
    labels = json.loads((PHOTOS / "layouts/labels.json").read_text("utf-8"))
    labels = {name: label for name, label in labels.items() if label["source"] not in SEALED}
    readings = [piles_json(reader.read(open_photo(PHOTOS / "layouts" / name).picture)) for name in labels]
    figures = runpy.run_path(str(PHOTOS / "score.py"))["score"](list(labels.values()), readings)
    assert figures["cards"] > 0.98
    assert figures["piles"] > 0.95
