import numpy as np
import pytest

from models.crops import GLYPHS, READER_WINDOW
from models.training.scenes import art
from models.training.scenes.lettering import typefaces
from models.training.scenes.scene import FACE, draw_scene

needs_art = pytest.mark.skipif(not art.SHEETS.exists(), reason="training's fonts and card art are not installed")


def test_a_window_stands_its_index_upright():
    picture = np.zeros((200, 200, 3), np.uint8)
    picture[98:103, 64:69] = 255
    crop = READER_WINDOW.cut(picture, 100, 100, 34, np.pi / 2)
    assert np.argwhere(crop[..., 0] > 128).mean(axis=0) == pytest.approx((14 + 17, 15.5), abs=0.6)


@needs_art
def test_a_seed_gives_one_scene_whose_indices_lie_on_faces():
    scene, again = draw_scene(1, 300, 15), draw_scene(1, 300, 15)
    assert np.array_equal(scene.picture, again.picture)
    clear = [index for index in scene.indices if index.rank_shown == 1]
    assert {scene.surface[int(index.y), int(index.x)] for index in clear} == {FACE}
    assert {index.glyph for index in clear} <= set(GLYPHS)


@needs_art
def test_held_out_typefaces_and_decks_are_not_trained_on():
    trained, held_out = ({path for family in typefaces(out) for path in family} for out in (False, True))
    assert held_out and not trained & held_out
    assert not set(art.TRAINING_DECKS) & set(art.HELD_OUT_DECKS)
