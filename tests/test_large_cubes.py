"""Cubes over the memory budget. A small budget stands in for a large cube."""
import numpy as np
import pytest
from astropy.io import fits

from program import Renderer, render, vitrine, wait_for

SIZE = (160, 120)
TIGHT = {"cube.memory": 1}
LOOK = {"overlay": "off", "threshold.min": 0.0008, "tone.white": 0.01, "opacity": 0.3, "camera.distance": 1.7}


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    """Three times the tight budget, with blanks in one corner only."""
    path = tmp_path_factory.mktemp("large") / "galaxy.fits"
    vitrine("model", "galaxy", "--shape", "150x130x90", "-o", path)
    with fits.open(path, mode="update") as hdus:
        hdus[0].data[:30, :40, :50] = np.nan
    return path


@pytest.fixture(scope="module")
def narrow_line(tmp_path_factory):
    """One bright voxel at an odd place, in faint noise."""
    data = np.random.default_rng(1).normal(0, 0.01, (141, 131, 121)).astype("f4")
    data[71, 65, 61] = 1
    path = tmp_path_factory.mktemp("line") / "line.fits"
    fits.writeto(path, data)
    return path


def differing_share(a, b):
    assert a.max() > 100
    return (np.abs(a - b).max(axis=2) > 2).mean()


@pytest.mark.parametrize("settings", [
    {"transfer": "avip", "color": "velocity"},
    {"transfer": "avip", "camera.distance": 0.2, "camera.azimuth": 200, "smooth": "box11", "stereo": "side-by-side"},
    {"transfer": "mip", "camera.projection": "parallel", "camera.azimuth": -90, "camera.elevation": 0},
    {"transfer": "mean", "smooth": "gauss13", "camera.elevation": -50},
    {"transfer": "avip", "slice": "pv", "slice.volume": "all", "crop.x": "10,140"},
], ids=lambda settings: "-".join(map(str, settings.values())))
def test_the_exact_picture_does_not_depend_on_the_budget(cube, settings):
    whole = render(cube, LOOK | settings, SIZE)
    assert differing_share(whole, render(cube, LOOK | settings | TIGHT, SIZE)) < 0.001


def test_a_crop_that_fits_is_at_full_resolution_even_in_motion(cube):
    settings = LOOK | {"crop.x": "60,99", "crop.y": "50,89", "crop.z": "20,69", "camera.distance": 0.8}
    whole = render(cube, settings, SIZE)
    assert differing_share(whole, render(cube, settings | TIGHT | {"quality": "auto"}, SIZE)) < 0.001


def test_an_overview_shows_the_whole_cube_in_its_place(cube):
    whole = render(cube, LOOK, SIZE).sum(axis=2)
    overview = render(cube, LOOK | TIGHT | {"quality": "auto", "cube.overview": "mean"}, SIZE).sum(axis=2)
    assert 0.95 < np.corrcoef(whole.ravel(), overview.ravel())[0, 1] < 0.9999
    assert overview.sum() == pytest.approx(whole.sum(), rel=0.2)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_maximum_overview_keeps_a_narrow_line_that_a_mean_dilutes(narrow_line, tmp_path, sign):
    path = tmp_path / "signed.fits"
    fits.writeto(path, sign * fits.getdata(narrow_line))
    settings = TIGHT | {"quality": "auto", "overlay": "off", "transfer": "mip", "color": "intensity",
                        "colormap": "gray",
                        "threshold.min": 0, "tone.white": 1, "camera.distance": 0.9, "camera.fov": 5,
                        "signal": "positive" if sign > 0 else "negative"}
    assert render(path, settings, SIZE).max() > 230
    assert render(path, settings | {"cube.overview": "mean"}, SIZE).max() < 40


def test_a_live_overview_says_so_and_settles_to_the_exact_picture(cube):
    with Renderer(cube, "--set", "cube.memory=1", size=SIZE) as renderer:
        assert any("merged" in note for note in renderer.ask("status")["notes"])
        wait_for(lambda: renderer.ask("status")["exact"], "the exact picture")
        for line in ("set camera.distance 0.15", "set smooth gauss5", "set crop.z 40,45", "set crop.y 0,40"):
            renderer.ask(line)
        wait_for(lambda: not renderer.ask("status")["notes"], "the crop at full resolution")
        assert renderer.log() == ""
