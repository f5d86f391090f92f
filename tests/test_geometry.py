"""Cameras, the cube's box, crops and slices, against the reference ray caster."""
import numpy as np
import pytest

import phantoms
from comparison import TOLERANCE, allowed_range, assert_matches, cases, draw, excess, parse
from reference_data import Cube

SLOPED = Cube(phantoms.sloped())
PLACES = {"color": "position", "threshold.min": 0.5}


@cases(
    "camera.azimuth=0 camera.elevation=0",
    "camera.azimuth=0 camera.elevation=0 camera.projection=parallel",
    "camera.azimuth=90 camera.elevation=0 camera.projection=parallel",
    "camera.azimuth=-140 camera.elevation=-35 camera.projection=parallel",
    "camera.azimuth=200 camera.elevation=90",
    "camera.distance=0.2 camera.fov=100",
    "camera.distance=0.1 camera.fov=150 camera.projection=parallel",
    "camera.distance=0.2 camera.fov=100 transfer=mip",
    "camera.distance=300 camera.fov=0.2",
    "camera.target=-0.2,0.15,0.1 camera.distance=1",
    "camera.roll=25",
    "cube.depth=2 camera.distance=3",
    "cube.depth=0.02",
)
def test_cameras(settings):
    assert_matches(SLOPED, {**PLACES, **settings})


def test_a_tall_picture_of_an_odd_size():
    assert_matches(SLOPED, PLACES, (31, 53))


@pytest.mark.parametrize("pixel_aspect", [0.5, 2])
def test_sky_pixels_keep_their_shape(pixel_aspect):
    assert_matches(Cube(SLOPED.data, pixel_aspect=pixel_aspect), PLACES)


@cases("transfer=avip", "transfer=mip", "slice=channel slice.position=0.3", "crop.z=2,9")
def test_depth_follows_velocity_when_the_file_runs_the_other_way(settings):
    assert_matches(Cube(SLOPED.data, recedes=False), {**PLACES, **settings})


def test_the_front_view_is_the_sky_with_x_to_the_right_and_y_up():
    """Needs no reference: the one bright voxel is at low x, high y and the lowest velocity."""
    data = np.zeros((8, 8, 8))
    data[0, 6, 2] = 1
    picture = draw(Cube(data), parse("transfer=mip color=position camera.azimuth=0 camera.elevation=0 camera.fov=90 "
                                     "camera.distance=0.5 camera.projection=parallel"), (8, 8))
    assert np.argwhere(picture.max(-1) > 1).tolist() == [[1, 2]]
    assert picture[1, 2] == pytest.approx(255 * np.array([0.5, 6.5, 2.5]) / 8, abs=TOLERANCE)


@cases(
    "crop.x=5,19 crop.y=3,14 crop.z=4,13",
    "crop.x=7,99 transfer=mip",
    "crop.z=5,5 opacity=1",
    "crop.y=0,13 smooth=box5",
    "crop.y=0,13 smooth=gauss5",
)
def test_crops(settings):
    assert_matches(SLOPED, {**PLACES, **settings})


@cases(
    "slice=channel slice.position=0.3 slice.volume=none",
    "slice=channel slice.position=0.3 slice.volume=behind",
    "slice=channel slice.position=0.7 slice.volume=all",
    "slice=channel slice.position=0.7 camera.azimuth=150 color=velocity",
    "slice=pv slice.angle=140 slice.position=0.45 slice.volume=none color=position",
    "slice=pv slice.angle=70 slice.position=0.6 slice.volume=behind crop.z=3,12",
    "slice=pv slice.angle=-30 slice.volume=behind transfer=mip",
)
def test_slices(settings):
    assert_matches(Cube(SLOPED.data, pixel_aspect=1.2), {"colormap": "viridis", "threshold.min": 0.5, **settings})


@pytest.mark.parametrize("shape, view", [
    ((7, 6, 2300), "cube.depth=0.003 camera.distance=0.5 camera.azimuth=40 camera.elevation=0"),
    ((6, 4200, 7), "cube.depth=0.0014 camera.distance=0.5 camera.azimuth=0 camera.elevation=-40 camera.roll=90"),
    ((2300, 6, 7), "cube.depth=330 camera.distance=165 camera.azimuth=130 camera.elevation=0")], ids="xyz")
@cases("color=position", "transfer=mip", "smooth=gauss9", "smooth=box11")
def test_an_axis_longer_than_a_texture_shows_no_seam(shape, view, settings):
    """A long, thin picture of cubic voxels, in which several slanting rays cross every place that could be a seam."""
    ripple = 2 + np.sin(np.indices(shape)[np.argmax(shape)] / 2.5)
    assert_matches(Cube(phantoms.noisy(shape) * ripple), {
        **parse(view), "camera.projection": "parallel", "camera.fov": 0.1, "tone.white": 10, **settings}, (1900, 2))


WRONG_CUBES = {"mirrored x": Cube(SLOPED.data[:, :, ::-1]), "mirrored y": Cube(SLOPED.data[:, ::-1]),
               "mirrored depth": Cube(SLOPED.data, recedes=False), "one voxel off": Cube(np.roll(SLOPED.data, 1, 2))}


@pytest.mark.parametrize("transfer", ["mip", "avip"])
def test_the_comparison_notices_small_mistakes(transfer):
    settings = {"transfer": transfer, "threshold.min": 0.5, "stereo": "left"}
    picture = draw(SLOPED, settings)
    mistakes = {name: (cube, settings) for name, cube in WRONG_CUBES.items()}
    for line in "stereo=right", "camera.azimuth=33", "camera.fov=38.5", "threshold.min=0.7", "smooth=box3":
        mistakes[line] = SLOPED, {**settings, **parse(line)}
    assert excess(picture, *allowed_range(SLOPED, settings)).max() <= TOLERANCE
    assert [name for name, case in mistakes.items() if excess(picture, *allowed_range(*case)).max() <= TOLERANCE] == []
