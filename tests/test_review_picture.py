"""Markers, labels and a source's card, read back from the pixels."""
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import ndimage

from cube_files import CLEAN, write
from lettering import find_text
from program import Renderer, render, set_options, vitrine
from reference_geometry import Box, voxel_rays

SHAPE = (32, 40, 48)
PLACES = np.array([(8, 30, 4), (38, 31, 27), (11, 7, 22), (36, 10, 9)])
NO_GAS = {"threshold.min": 100, "overlay": "show", "catalogue.markers": "on", "card": "off"}
CAMERA = {"camera.azimuth": 15, "camera.elevation": 10, "camera.roll": 0, "camera.distance": 2, "camera.fov": 40,
          "camera.target": "0,0,0", "camera.projection": "perspective", "cube.depth": 0.6, "dome.focus": 50,
          "stereo": "off", "stereo.separation": 0.08, "crop.x": "all", "crop.y": "all", "crop.z": "all"}
HEADING_ROWS, PLATE = 40, 29


def write_catalogue(path, places, names=None):
    names = names or [f"SoFiA J{number:06}.00+000000.0" for number in range(len(places))]
    path.write_text("id,name,x,y,z\n" + "".join(
        f'{101 + row},"{name}",{x},{y},{z}\n' for row, (name, (x, y, z)) in enumerate(zip(names, places))))
    return path


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    """Around the first place lies a disc whose right side recedes."""
    folder = tmp_path_factory.mktemp("field")
    z, y, x = np.indices(SHAPE) - PLACES[0][::-1, None, None, None]
    data = (2 * np.exp(-(x ** 2 + y ** 2) / 18 - (z - 0.4 * x) ** 2 / 2)).astype("f4")
    mask = np.where(data > 0.1, 101, 0).astype("i4")
    return SimpleNamespace(cube=write(folder / "cube.fits", data, BUNIT="K"), mask=write(folder / "mask.fits", mask),
                           catalogue=write_catalogue(folder / "sources.csv", PLACES), folder=folder,
                           data=data, inside=data * (mask > 0))


def expected_pixels(settings, size):
    """Column and row of each place, from the reference ray caster's rays."""
    box = Box(SimpleNamespace(data=np.empty(SHAPE), recedes=True, pixel_aspect=1), settings)
    rays = voxel_rays(box, settings, size)
    for place in PLACES:
        toward = (place - rays.origins) * box.voxel
        ahead = rays.directions * box.voxel / np.linalg.norm(rays.directions * box.voxel, axis=1, keepdims=True)
        miss = np.where((toward * ahead).sum(1) > 0, np.linalg.norm(np.cross(toward, ahead), axis=1), np.inf)
        yield np.array(divmod(miss.argmin(), size[0])[::-1])


def patch_at(picture, pixel, reach):
    return picture[pixel[1] - reach:pixel[1] + reach + 1, pixel[0] - reach:pixel[0] + reach + 1]


@pytest.mark.parametrize("changes", [
    {"stereo": "left"}, {"stereo": "right"}, {"camera.projection": "parallel"},
    {"camera.projection": "fisheye", "camera.distance": 0.9, "stereo": "left"},
    {"camera.projection": "equirectangular", "camera.distance": 0.7, "stereo": "right"},
], ids=lambda changes: " ".join(map(str, changes.values())))
def test_a_marker_is_centred_on_the_ray_that_meets_its_source(field, changes):
    size, settings = (480, 300), CAMERA | changes
    picture = render(field.cube, settings | NO_GAS | {"catalogue.with": field.catalogue}, size)
    for pixel in expected_pixels(settings, size):
        rows, columns = np.nonzero(patch_at(picture, pixel, 12).max(axis=2) > 60)
        assert len(rows) > 12
        assert [(at.min() + at.max()) / 2 for at in (rows, columns)] == pytest.approx([12, 12], abs=1)


def reach_by_direction(patch):
    """How far out its stroke lies along the axes and along the diagonals; 0 where it has none."""
    light, steps = patch.max(axis=2).astype(float), np.arange(0, len(patch) // 2, 0.25)
    middle = ndimage.center_of_mass(light)
    along = [ndimage.map_coordinates(light, [middle[0] + steps * np.sin(angle), middle[1] + steps * np.cos(angle)])
             for angle in (0, np.pi / 4)]
    return [np.average(steps, weights=np.maximum(ray - 100, 0)) if ray.max() > 120 else 0 for ray in along]


def test_each_verdict_has_a_shape_and_a_colour_and_the_filter_hides_the_rest(field, tmp_path):
    size = (720, 720)
    with Renderer(field.cube, *set_options(CAMERA | NO_GAS | {"catalogue.with": field.catalogue}), size=size) as live:
        live.ask("set review.flight 0")
        live.ask(f"review {tmp_path}/review")
        for source, verdict in (101, "real"), (102, "artefact"), (103, "edit"):
            live.ask(f"source {source}")
            live.ask(f"verdict {verdict}")
        live.ask("field")
        for name, value in (CAMERA | NO_GAS | {"source": "none"}).items():
            live.ask(f"set {name} {value}")
        judged = live.screenshot()
        live.ask('filter "verdict = edit"')
        filtered = live.screenshot()
    pixels = list(expected_pixels(CAMERA, size))
    real, artefact, edit, undecided = (patch_at(judged, pixel, 16) for pixel in pixels)
    for patch, ratio in (real, 2 ** 0.5), (edit, 0.5 ** 0.5), (undecided, 1):
        straight, diagonal = reach_by_direction(patch)
        assert diagonal / straight == pytest.approx(ratio, rel=0.12)
    assert reach_by_direction(artefact)[0] == 0 < reach_by_direction(artefact)[1]
    assert [patch.sum(axis=(0, 1)).argmax() for patch in (real, artefact, undecided)] == [1, 0, 2]
    assert [patch_at(filtered, pixel, 16).any() for pixel in pixels] == [False, False, True, False]


def test_labels_stand_beside_their_markers_and_give_way_in_a_crowd(field, tmp_path):
    size, heap = (720, 720), PLACES[3] + np.random.default_rng(1).normal(0, 0.5, (10000, 3))
    names = ["NGC 2903", "SoFiA J120000.00+300000.0", "\033[2J<b>\tx"] + ["heap"] * len(heap)
    catalogue = write_catalogue(tmp_path / "crowd.csv", np.vstack([PLACES[:3], heap]), names)
    picture = render(field.cube, CAMERA | NO_GAS | {"catalogue.with": catalogue, "catalogue.markers": "labels"}, size)
    pixels = list(expected_pixels(CAMERA, size))
    for text, pixel in zip(["NGC 2903", "102", "?[2J<b> x"], pixels):
        column, row = find_text(patch_at(picture, pixel, 90), text, 13)
        assert 10 < column - 90 < 50 and abs(row - 90) < 2
    rows, columns = np.nonzero(patch_at(picture, pixels[3], 90).max(axis=2) > 20)
    assert np.ptp(columns) < 1.2 * np.ptp(rows) < 80, "a label sticks out of the heap"


def test_the_source_in_hand_stands_out(field):
    size, settings = (480, 480), CAMERA | NO_GAS | {"catalogue.with": field.catalogue}
    picture = render(field.cube, settings | {"source": 102}, size)
    light = [patch_at(picture, pixel, 22).sum() for pixel in expected_pixels(CAMERA, size)]
    assert light[1] > 2 * max(light[0], *light[2:])


def card_settings(field):
    return {"catalogue.with": field.catalogue, "mask.with": field.mask, "source": 101, "threshold.min": 100,
            "catalogue.markers": "off"}


def red_and_blue(picture):
    """The mean columns of the two ends of the velocity field's colours, apart from its thin colour bar."""
    red, green, blue = np.moveaxis(picture, 2, 0)
    ends = (red > 220) & (green < 130) & (blue < 80), (blue > 240) & (red < 100) & (green < 150)
    return [np.nonzero(ndimage.binary_opening(end, np.ones((7, 2))))[1].mean() for end in ends]


def test_the_card_in_a_still_gives_numpys_figures_and_the_velocity_field(field):
    picture = render(field.cube, card_settings(field) | {"overlay": "show"}, (1280, 720))[:, :380]
    lettering = np.maximum(picture - PLATE, 0)
    width_kms = abs(CLEAN["CDELT3"]) / 1e3
    extent = "×".join(str(np.ptp(indices) + 1) for indices in np.nonzero(field.inside)[::-1])
    spectrum = field.inside.sum(axis=(1, 2))
    assert find_text(picture, "Source 101", 21) is not None
    for text in (f"{field.inside.sum() * width_kms:.0f} K km/s",
                 f"{np.count_nonzero(field.inside)} voxels in {extent}", "2.00 K",
                 "SoFiA J000000.00+000000.0"):
        assert find_text(lettering, text, 13) is not None, text
    footprint = field.data[:, field.inside.any(axis=0)].sum(axis=1)
    assert footprint.max() > spectrum.max() and find_text(lettering, f"peak {footprint.max():.1f} K", 11) is not None
    receding, approaching = red_and_blue(picture[:, 135:235])
    assert receding > approaching + 30


def test_the_card_has_no_parallax_and_can_be_turned_off(field):
    settings = card_settings(field) | {"overlay": "show", "camera.distance": 9}
    left, right, without = (render(field.cube, settings | changes, (640, 360))[HEADING_ROWS:, :260]
                            for changes in ({"stereo": "left"}, {"stereo": "right"}, {"card": "off"}))
    assert left.mean() > 10 and np.abs(left - right).max() <= 8 and not without.any()


def test_in_a_square_picture_the_card_keeps_clear_of_the_middle(field):
    picture = render(field.cube, card_settings(field) | {"overlay": "show"}, (480, 480))
    assert picture[HEADING_ROWS:160, :230].mean() > 10 and not picture[190:].any()


def test_on_a_large_square_wall_the_card_is_whole_beside_the_middle(field):
    picture = render(field.cube, card_settings(field) | {"overlay": "show"}, (1000, 1000))
    assert picture[385:420, :280].any() and not picture[200:, 280:].any()


def test_on_a_dome_the_card_is_whole_and_clear_of_the_horizon(field):
    picture = render(field.cube, card_settings(field) | {"overlay": "show", "camera.projection": "fisheye"}, (900, 900))
    regions, _ = ndimage.label(picture.max(axis=2) > 8)
    rows, columns = np.nonzero(regions == np.bincount(regions.ravel())[1:].argmax() + 1)
    altitudes_deg = 90 - np.hypot(rows - 450, columns - 450) / 5
    assert len(rows) > 20000 and altitudes_deg.min() > 6 and columns.max() < 450


def test_a_row_that_cannot_be_measured_says_why(field):
    picture = render(field.cube, card_settings(field) | {"source": 103, "overlay": "show"}, (1280, 720))[:260, :380]
    assert find_text(picture, "the mask has no source here", 13) is not None


def test_a_still_of_a_source_that_is_not_there_is_refused(field, tmp_path):
    options = set_options(card_settings(field) | {"source": 7})
    assert "no source 7" in vitrine("render", field.cube, "-o", tmp_path / "x.png", *options, status=1).stderr


def test_a_show_draws_corners_over_the_gas_behind_them_as_the_full_overlay_does(tmp_path):
    data = np.zeros(SHAPE, "f4")
    data[-1] = 1
    catalogue = tmp_path / "near.csv"
    catalogue.write_text("id,x,y,z,x_min,x_max,y_min,y_max,z_min,z_max\n1,24,20,3,14,34,12,28,2,4\n")
    settings = CAMERA | {"camera.azimuth": 0, "camera.elevation": 0, "camera.distance": 0.9, "transfer": "mip",
                         "colormap": "gray", "threshold.min": 0.5, "tone.white": 3, "catalogue.with": catalogue,
                         "source": 1, "card": "off", "catalogue.markers": "on"}
    cube = write(tmp_path / "sheet.fits", data)
    on, show = (render(cube, settings | {"overlay": overlay}, (200, 200))[12:60, 4:60] for overlay in ("on", "show"))
    assert on.max() > 150
    assert np.array_equal(show, on)
