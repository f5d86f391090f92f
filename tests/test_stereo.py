"""The two eyes: their geometry, and how they share a picture."""
import numpy as np
import pytest

import phantoms
from comparison import assert_matches, cases, draw
from reference_data import Cube

SLOPED = Cube(phantoms.sloped())
WIDE = {"stereo.separation": 0.15, "threshold.min": 0.5, "tone.white": 4}


@pytest.mark.parametrize("eye", ["left", "right"])
@cases("color=position", "transfer=mip", "camera.projection=parallel", "camera.roll=40 camera.target=0.1,-0.1,0.2")
def test_each_eye(eye, settings):
    assert_matches(SLOPED, {**WIDE, "stereo": eye, **settings})


@pytest.fixture(scope="module")
def eyes():
    return [draw(SLOPED, {**WIDE, "stereo": eye}, (48, 40)) for eye in ("left", "right")]


@pytest.mark.parametrize("stereo, size, axis", [("side-by-side", (96, 40), 1), ("top-bottom", (48, 80), 0)])
def test_the_left_eye_comes_first_and_pixels_stay_square(eyes, stereo, size, axis):
    assert abs(eyes[0] - eyes[1]).max() > 30
    assert abs(draw(SLOPED, {**WIDE, "stereo": stereo}, size) - np.concatenate(eyes, axis)).max() <= 1


def test_an_anaglyph_gives_red_to_the_left_eye_and_cyan_to_the_right(eyes):
    expected = np.dstack([eyes[0][..., :1], eyes[1][..., 1:]])
    assert abs(draw(SLOPED, {**WIDE, "stereo": "anaglyph"}, (48, 40)) - expected).max() <= 1


def centroid(picture):
    weights = picture[..., 0]
    return np.array([(index * weights).sum() for index in np.indices(weights.shape)[::-1]]) / weights.sum()


@pytest.mark.parametrize("depth", [0.2, 0.5, 0.8])
def test_parallax_is_horizontal_and_zero_at_the_target(depth):
    """The blob is in a corner of the picture, where eyes that toed in would see it at different heights."""
    blob = Cube(phantoms.clumps((41, 41, 41), [(1, (depth, 0.85, 0.85), 0.025)]))
    view = {"stereo.separation": 0.2, "camera.azimuth": 0, "camera.elevation": 0, "camera.distance": 1.2,
            "camera.fov": 60, "cube.depth": 1, "transfer": "mip", "threshold.min": 0.05}
    left, right = np.split(draw(blob, {**view, "stereo": "side-by-side"}, (320, 160)), 2, axis=1)
    behind = depth - 0.5
    pixels_per_unit = 160 / (2 * 1.2 * np.tan(np.radians(30)))
    parallax = 0.2 * 1.2 * behind / (1.2 + behind) * pixels_per_unit
    assert centroid(right) - centroid(left) == pytest.approx([parallax, 0], abs=0.15)


@pytest.mark.parametrize("transfer", ["mip", "avip", "mean", "first"])
def test_what_is_too_close_to_the_eyes_fades_out(transfer):
    sheet = np.zeros((101, 4, 4))
    sheet[20] = 1  # 0.3 in front of the target

    def brightness(stereo, gap):
        return draw(Cube(sheet), {"transfer": transfer, "stereo": stereo, "threshold.min": 0.01, "tone.white": 0.02,
                                  "opacity": 1, "cube.depth": 1.01, "camera.azimuth": 0, "camera.elevation": 0,
                                  "camera.distance": 0.3 + gap}, (3, 3))[1, 1, 0]

    assert brightness("off", 0.01) == brightness("left", 0.2) == 255
    assert brightness("left", 0.01) == 0
    assert 30 < brightness("left", 0.04) < 225
