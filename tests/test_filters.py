"""Smoothing, blanks, masks and ratios, against the reference ray caster."""
import numpy as np
import pytest

import phantoms
from comparison import assert_matches, cases, draw
from reference_data import Cube

NOISY = Cube(phantoms.noisy(sigma=1))
HOLED = Cube(phantoms.with_blanks(NOISY.data))
MOSAIC = Cube(phantoms.as_mosaic(NOISY.data))


@pytest.mark.parametrize("smooth", ["box3", "box5", "box7", "box9", "box11", "gauss5", "gauss9", "gauss13"])
@pytest.mark.parametrize("cube", [NOISY, HOLED], ids=["whole", "blanks"])
def test_each_filter(cube, smooth):
    assert_matches(cube, {"smooth": smooth, "threshold.min": 0.5, "tone.white": 6})


@cases(
    "smooth=gauss9 threshold.min=2sigma tone.white=5sigma",
    "smooth=gauss5 threshold.min=80% tone.white=99%",
    "smooth=box7 threshold.min=1sigma",
    "smooth=gauss9 threshold.min=1 threshold.mode=clip transfer=mip",
    "smooth=box5 threshold.min=1 transfer=mip",
    "smooth=box5 threshold.min=1 transfer=mean",
    "smooth=box9 threshold.min=1 camera.distance=0.2 camera.fov=90",
    "smooth.sky=gauss13 threshold.min=1sigma",
    "smooth.spectral=gauss9 threshold.min=1sigma",
    "smooth=gauss5 smooth.spectral=gauss13 threshold.min=1sigma",
    "smooth=box5 smooth.sky=gauss5 threshold.min=1sigma",
    "smooth=gauss5 signal=negative threshold.min=0sigma tone.white=0",
)
def test_filters_with_levels_and_each_other(settings):
    assert_matches(HOLED, settings)


@cases("opacity=0.1", "transfer=mip", "transfer=min", "transfer=mean", "transfer=first", "sampling=nearest")
def test_blanks(settings):
    assert_matches(Cube(phantoms.with_blanks(phantoms.sloped())), settings)


@cases("opacity=0.1", "transfer=mip", "sampling=nearest", "smooth=box5", "smooth=gauss9 threshold.min=1sigma",
       "smooth.spectral=gauss5", "smooth.sky=gauss5")
def test_a_mosaic(settings):
    assert_matches(MOSAIC, {"threshold.min": 0.5, "tone.white": 6, **settings})


def test_the_ratio_of_two_mosaics():
    first = phantoms.as_mosaic(phantoms.sloped())
    assert_matches(Cube(first, second=0.1 * first[:, ::-1] ** 2), {"ratio": "voxel", "ratio.max": 2})


@cases("transfer=mip", "transfer=min", "transfer=mean smooth=gauss9", "transfer=mean smooth=box5")
def test_blanks_neither_glow_nor_darken_their_neighbours(settings):
    """Needs no reference: all that is not blank has one value, but for a hidden voxel that sets the range."""
    data = np.full((8, 16, 16), -5.0)
    data[:, 4:9, 6:12] = data[3, 12, 3] = np.nan
    picture = draw(Cube(data), {**settings, "threshold.min": -8, "threshold.max": -3, "camera.projection": "parallel",
                                "camera.azimuth": 0, "camera.elevation": 0, "camera.fov": 90, "camera.distance": 0.5},
                   (64, 64))
    expected = np.kron(np.isfinite(data[0, ::-1]), np.full((4, 4), 255 * 3 / 5))
    assert abs(picture[..., 0] - expected).max() <= 1


@cases("mask=inside", "mask=outside", "mask=off", "mask=inside transfer=mip", "mask=inside smooth=gauss5",
       "mask=outside smooth=box5", "mask=inside threshold.min=1sigma")
def test_masks(settings):
    z, y, x = phantoms.fractions(phantoms.SHAPE)
    mask = np.select([x + 0.5 * z < 0.5, y < 0.3, y > 0.8, z > 0.8], [3, 1, np.nan, -1], 0)
    assert_matches(Cube(NOISY.data, mask=mask), {"threshold.min": 0.5, **settings})


@pytest.mark.parametrize("transfer", ["mip", "avip"])
@pytest.mark.parametrize("ratio", ["ray", "voxel"])
@cases("threshold.min=1.5", "threshold.min=1 threshold.max=7 ratio.threshold=1.2",
       "threshold.min=1sigma ratio.threshold=2sigma smooth=gauss5", "threshold.min=1.5 smooth=box5")
def test_ratios(ratio, transfer, settings):
    z, y, x = phantoms.fractions(phantoms.SHAPE)
    first = phantoms.sloped()
    second = phantoms.with_blanks(first * (0.2 + 0.7 * x + 0.4 * z) + 0.3 * y)
    assert_matches(Cube(first, second=second), {"ratio": ratio, "transfer": transfer, "ratio.min": 0.2,
                                                "ratio.max": 1.3, "colormap": "viridis", **settings})


@pytest.mark.parametrize("ratio", ["ray", "voxel"])
def test_a_ratio_leaves_out_where_the_first_cube_is_not_above_zero(ratio):
    first = phantoms.clumps() - 2
    assert_matches(Cube(first, second=0.5 * abs(first) + 0.2), {"ratio": ratio, "ratio.max": 2})
