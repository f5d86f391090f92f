"""Emission and absorption through many volumes, against analytic answers."""
import numpy as np
import pytest

from program import render
from reference_geometry import scene_rays, unit
from scenes import FLAT, FRONT, codes, decode, encode, flat_places, gas, light, middle, write

SHELL = "smoothstep(0.05, 0.03, abs(r - 0.4))"
BLOB = "smoothstep(0.45, 0.1, r)"


def test_a_slab_emits_and_absorbs_as_the_transfer_equation_says():
    emission, extinction, depth, behind = np.array([0.6, 0.2, 0]), 1.5, 0.8, 0.4
    seen = middle(light(FLAT, volumes=[gas("rgb(0.6, 0.2, 0)", extinction, size=(2, 2, depth))],
                        sky={"zenith": behind}))
    clear = np.exp(-extinction * depth)
    assert seen == pytest.approx(emission / extinction * (1 - clear) + behind * clear, rel=0.01)


def test_gas_glows_without_hiding_and_dust_hides_without_glowing():
    picture = light(FLAT, volumes=[gas("rgb(0.4, 0, 0)", position=(-0.5, 0, 0)), gas(0, 20, position=(0.5, 0, 0))],
                    sky={"zenith": "rgb(0, 0, 0.3)"})
    assert middle(picture[:, :24]) == pytest.approx([0.4, 0, 0.3], rel=0.01)
    assert not middle(picture[:, 24:]).any()


def test_ordinary_compositing_makes_gas_as_opaque_as_it_is_emissive():
    seen = middle(light(FLAT | {"compositing": "ordinary"}, volumes=[gas("rgb(0.6, 0, 0)")],
                        sky={"zenith": "rgb(0, 0, 0.3)"}))
    assert seen == pytest.approx([1 - np.exp(-0.6), 0, 0.3 * np.exp(-0.6)], rel=0.01)


def test_a_shell_is_as_bright_as_its_chord_is_long():
    row = light(FLAT, (129, 129), volumes=[gas(0.7, 0, SHELL, 96)])[64, :, 0]
    depths = np.linspace(-0.5, 0.5, 2001)
    ramp = np.clip((0.05 - abs(np.hypot(flat_places(129)[:, None], depths) - 0.4)) / 0.02, 0, 1)
    assert row == pytest.approx(0.7 * np.trapz(ramp ** 2 * (3 - 2 * ramp), depths), abs=0.012)
    assert row.max() > 2.5 * row[64]


def test_a_volume_split_in_two_equals_the_whole():
    view = {"camera.azimuth": 35, "camera.elevation": 20, "camera.distance": 2}
    matter = ("rgb(1 + x, 1 - 2 * y, 0.5)", "3 + 4 * x", BLOB)
    halves = [gas(*matter, (12, 24, 24), size=(0.5, 1, 1), centre=(x, 0, 0)) for x in (-0.25, 0.25)]
    whole = codes(view, volumes=[gas(*matter, 24)])
    assert whole.max() > 130 and np.abs(codes(view, volumes=halves) - whole).max() <= 1


@pytest.mark.parametrize("azimuth, order", [(0, 1), (180, 1), (0, -1)])
def test_overlaps_blend_by_place_and_not_by_their_order_in_the_file(azimuth, order):
    """Red runs from z = 1 to 0 and green from 0.5 to -0.5, at a fifth of its resolution."""
    red, green = np.array([0.7, 0, 0, 1]), np.array([0, 0.9, 0, 2])
    volumes = [gas("rgb(0.7, 0, 0)", 1, resolution=40, position=(0, 0, 0.5)), gas("rgb(0, 0.9, 0)", 2, resolution=8)]
    expected, clear = np.zeros(3), 1
    for *emission, extinction in [red, red + green, green][::-1 if azimuth else 1]:
        expected += clear * np.array(emission) / extinction * (1 - np.exp(-extinction / 2))
        clear *= np.exp(-extinction / 2)
    assert middle(light(FLAT | {"camera.azimuth": azimuth}, volumes=volumes[::order])) == pytest.approx(expected, 0.01)


@pytest.mark.parametrize("count", [7, 12])
def test_any_number_of_volumes_can_overlap(count):
    volumes = [gas(0.03, resolution=8 + i, position=(3 * (i % 2), 0, 0.01 * i)) for i in range(2 * count)]
    assert middle(light(FLAT, volumes=volumes)) == pytest.approx([0.03 * count] * 3, rel=0.01)


def test_an_empty_fine_volume_leaves_no_trace_in_a_coarse_one():
    coarse = gas("1 + sin(25 * z + 9 * x)", 2, BLOB, 12)
    fine = gas(0, 1e-5, resolution=48, size=0.3, rotate=(20, 30, 10))
    assert np.abs(codes(volumes=[coarse, fine]) - codes(volumes=[coarse])).max() <= 1


def test_a_speck_far_from_the_centre_is_as_sharp_as_a_large_volume():
    """It is 2,200 times smaller than the volume around it, and a thousand of those from the origin."""
    shell = (0.7, 1, SHELL, 32)
    large = codes({"camera.distance": 2}, volumes=[gas(*shell)])
    place = (900.1, -700.3, 500.7)
    small = codes({"camera.distance": 0.004, "camera.target": "900.1,-700.3,500.7"},
                  volumes=[gas(0, 1e-4, size=4.4, position=place), gas(*shell, scale=0.002, position=place)])
    assert large.max() > 100 and np.abs(small - large).max() <= 1


def test_surface_brightness_does_not_change_with_distance():
    near, far = (middle(light({"camera.distance": distance, "camera.fov": 10}, volumes=[gas(0.3, size=(4, 4, 1))]), 2)
                 for distance in (2, 200))
    assert near == pytest.approx([0.3] * 3, rel=0.01) and far == pytest.approx(near, rel=0.01)


@pytest.mark.parametrize("view", [{"camera.projection": "fisheye", "dome.focus": 40, "camera.distance": 0.9},
                                  {"stereo": "left", "stereo.separation": 0.2}])
def test_a_dome_and_an_eye_see_the_chords_of_their_own_rays(view):
    view = FRONT | {"camera.projection": "perspective", "camera.roll": 0, "camera.target": "0,0,0", "stereo": "off",
                    "stereo.separation": 0, "camera.azimuth": 30} | view
    origins, directions = scene_rays(view, (48, 48))
    faces = (np.array([-0.5, 0.5])[:, None, None] - origins) / unit(directions)
    chords = np.maximum(0, faces.max(0).min(1) - np.maximum(0, faces.min(0).max(1))).reshape(48, 48)
    assert light(view, volumes=[gas(0.3)])[..., 0] == pytest.approx(0.3 * chords, abs=0.005)


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    specks = gas("rgb(3, 1, 0.3)", 2, SHELL, 24, size=1, scale=0.2, facing=(0, 0, 0),
                 copies={"count": 30, "spread": 0.3, "scale": (0.3, 2)})
    sheet = gas("rgb(1, 2, 4)", 6, "smoothstep(0.06, 0, abs(y - 0.1 * sin(7 * x) * cos(5 * z)))", 80, size=2)
    return write(tmp_path_factory.mktemp("swarm") / "swarm.cfg", volumes=[specks, sheet])


@pytest.mark.parametrize("distance", [2, 0.3])
def test_neither_skipping_nor_the_hierarchy_changes_the_picture(swarm, distance):
    view = {"overlay": "off", "camera.distance": distance}
    picture = render(swarm, view)
    assert np.abs(picture - render(swarm, view | {"volumes": "largest"})).max() > 30
    for name in "skip", "volumes.hierarchy":
        difference = np.abs(render(swarm, view | {name: "off"}) - picture)
        assert difference.max() <= 1 and difference.mean() < 0.01


def test_a_coarse_grade_keeps_the_brightness(swarm):
    view = {"overlay": "off", "exposure": -2}
    coarse = render(swarm, view | {"quality": "auto", "quality.step": 3, "quality.resolution": 0.5}, (192, 144))
    exact = render(swarm, view, (192, 144))
    assert np.abs(coarse - exact).max() > 5 and decode(coarse).mean() == pytest.approx(decode(exact).mean(), rel=0.03)


def test_exposure_doubles_the_light_and_highlights_roll_off():
    """From left to right the light grows by 13 stops."""
    ramp = [gas("0.01 * 2 ^ (6 * (x + 1.1))", resolution=(256, 4, 4), size=(2.4, 3, 1))]
    normal, darker = (light(FLAT | {"exposure": stops}, volumes=ramp)[..., 0].mean(0) for stops in (0, -1))
    linear = normal < 0.5
    assert linear.sum() > 15 and darker[linear] == pytest.approx(normal[linear] / 2, rel=0.03)
    far_over = 0.01 * 2 ** (6 * (flat_places(48) + 1.1)) > 2
    assert (np.diff(normal[far_over][:10]) > 0).all() and normal[-1] > 0.98


def test_a_dark_gradient_has_no_bands():
    """It spans three codes, and each column's mean must follow it between them."""
    columns = codes(FLAT, (96, 96), volumes=[gas("0.001 + 0.0004 * x", size=(3, 3, 1))])[..., 0].mean(0)
    assert columns == pytest.approx(encode(0.001 + 0.0004 * flat_places(96)), abs=0.15)


def test_cubes_stand_side_by_side_as_each_does_alone(beads_file):
    pair = codes(FLAT, (96, 48), volumes=[{"cube": str(beads_file), "position": (side * flat_places(48)[-1] * 48 / 47,
                                                                                 0, 0)} for side in (-1, 1)])
    alone = render(beads_file, FRONT | FLAT, (48, 48))
    assert np.abs(pair[:, :48] - pair[:, 48:]).max() <= 2
    assert np.corrcoef(pair[:, :48].ravel(), alone.ravel())[0, 1] > 0.9
