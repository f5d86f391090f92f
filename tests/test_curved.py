"""Fisheye and equirectangular views: where things land, what skipping may not change, and the overlay on a dome."""
import numpy as np
import pytest

import beads
import phantoms
from comparison import assert_matches, cases, draw, files_of, parse
from program import Renderer, render, set_options
from reference import PLAIN
from reference_data import Cube
from shows import write_cubes, write_show
from test_skipping import LOOKS, differences, random_levels, sparse_cube
from venues import assert_spots, spots

DOME = {"camera.projection": "fisheye"}


def bearing_and_altitude(points, focus_deg):
    """Of points in the room, whose forward direction is at this altitude."""
    x, y, z = np.transpose(points)
    focus = np.radians(focus_deg)
    front, up = -z * np.cos(focus) - y * np.sin(focus), y * np.cos(focus) - z * np.sin(focus)
    return np.arctan2(x, front), np.arctan2(up, np.hypot(x, front))


def on_dome_master(bearing, altitude, side):
    radius = (0.5 - altitude / np.pi) * side
    return np.transpose([side / 2 + radius * np.sin(bearing), side / 2 + radius * np.cos(bearing)])


@pytest.mark.parametrize("focus", [30, 90])
def test_points_land_where_an_equidistant_fisheye_puts_them(tmp_path, focus):
    picture = render(beads.write(tmp_path), beads.SETTINGS | DOME | {"dome.focus": focus}, (700, 600))
    assert_spots(picture, on_dome_master(*bearing_and_altitude(beads.IN_THE_ROOM_M, focus), 600) + (50, 0))


def test_points_land_at_their_longitude_and_latitude(tmp_path):
    picture = render(beads.write(tmp_path), beads.SETTINGS | {"camera.projection": "equirectangular"}, (1200, 600))
    bearing, altitude = bearing_and_altitude(beads.IN_THE_ROOM_M, 0)
    assert_spots(picture, np.transpose([600 + 600 * bearing / np.pi, 300 - 600 * altitude / np.pi]))


def test_a_stereo_panorama_has_the_parallax_of_a_turning_head_and_none_upward(tmp_path):
    settings = {"camera.projection": "equirectangular", "stereo": "top-bottom", "stereo.separation": 0.1}
    left, right = map(spots, np.split(render(beads.write(tmp_path), beads.SETTINGS | settings, (1200, 1200)), 2))
    distances = np.linalg.norm(beads.IN_THE_ROOM_M[np.argsort(beads.IN_THE_ROOM_M[:, 0])], axis=1)
    parallax = 2 * np.arcsin(0.075 / distances) * 600 / np.pi
    assert left - right == pytest.approx(np.transpose([parallax, 0 * parallax]), abs=0.3)


@cases(
    "camera.projection=fisheye camera.distance=0.2",
    "camera.projection=fisheye camera.distance=0.6 dome.focus=75 camera.roll=30",
    "camera.projection=equirectangular camera.distance=0.1",
    "camera.projection=fisheye camera.distance=0.5 stereo=left stereo.separation=0.2 crop.z=0,8",
    "camera.projection=equirectangular camera.distance=0.5 stereo=right stereo.separation=0.2 crop.z=0,8",
)
def test_every_ray_matches_the_reference(settings):
    cube = Cube(phantoms.sloped(), recedes=False)
    assert_matches(cube, {"color": "position", "threshold.min": 0.5, **settings})


def test_each_ray_meets_two_bricks_in_its_own_order_when_their_face_is_between_the_eyes():
    """The right eye is in the right brick and looks across into the left one, which the middle eye is in."""
    data = np.ones((6, 3, 2100))
    data[:2] = 0
    settings = parse("camera.projection=fisheye dome.focus=0 stereo=right stereo.separation=0.8 camera.azimuth=0 "
                     "camera.elevation=0 camera.distance=0.6 camera.target=-0.01,-0.02,0 color=position opacity=0.01 "
                     "threshold.min=0.5 cube.depth=1")
    assert_matches(Cube(data, pixel_aspect=600), settings, (16, 16))


def random_curved_view(random, projection):
    """Mostly from inside, so that there is gas at the poles, across the seam and beside the eyes."""
    azimuth, elevation = 90 * random.integers(-1, 2, 2) if random.random() < 0.3 else random.uniform(-180, 180, 2)
    return {"camera.projection": projection, "dome.focus": random.uniform(0, 90), "camera.azimuth": azimuth,
            "camera.elevation": elevation, "camera.distance": random.choice([0.05, 0.3, 0.7]),
            "camera.target": ",".join(map(str, random.uniform(-0.2, 0.2, 3))), "cube.depth": random.uniform(0.3, 1.5),
            "stereo.separation": random.choice([0.03, 0.25])}


@pytest.mark.parametrize("look", [LOOKS[0], LOOKS[0] | {"stereo": "side-by-side"}], ids=["mono", "stereo"])
def test_skipping_changes_no_pixel(look):
    random = np.random.default_rng(5)
    with files_of(sparse_cube(random, False, (24, 50, 60))) as (path, _):
        settings = {**PLAIN, **DOME, "quality": "exact", **look}
        with Renderer(path, *set_options(settings), size=(300, 150)) as renderer:
            for projection in ("fisheye", "equirectangular") * 4:
                changes = {**random_curved_view(random, projection), **random_levels(random)}
                bright, change = differences(renderer, changes)
                assert bright > 20 and change <= 1, changes


def test_skipping_changes_no_pixel_of_a_fisheye_that_sees_behind_itself(tmp_path):
    venue = tmp_path / "sphere.cfg"
    venue.write_text("""format = 1; dome = { radius = 5; aperture = 360; tilt = 20; front = 30; truncate-top = 0.1; };
                        outputs = ({ projection = "fisheye"; size = (200, 180); });""")
    random = np.random.default_rng(2)
    with files_of(sparse_cube(random, False, (24, 50, 60))) as (path, _):
        settings = {**PLAIN, "quality": "exact", **LOOKS[0]}
        with Renderer(path, "--venue", venue, *set_options(settings), size=(200, 180)) as renderer:
            for _ in range(4):
                changes = {**random_curved_view(random, "fisheye"), **random_levels(random)}
                bright, change = differences(renderer, changes)
                assert bright > 20 and change <= 1, changes


@pytest.mark.parametrize("eye, edges", [((0.6, 0, -8), np.s_[:, [0, -1]]), ((0.3, -8, 0.2), np.s_[:1])],
                         ids=["seam", "pole"])
def test_skipping_keeps_a_lone_voxel_at_the_seam_and_at_the_pole(eye, edges):
    data = np.zeros((61, 61, 61))
    data[30, 30, 30] = 1
    target = ",".join(map(str, np.divide(eye, 61) - (0, 0, 1)))
    settings = beads.SETTINGS | {"camera.projection": "equirectangular", "camera.target": target, "camera.distance": 1,
                                 "threshold.min": 0.01}
    plain, skipped = (draw(Cube(data), settings | {"skip": skip}, (400, 200)) for skip in ("off", "auto"))
    assert plain[edges].max(0).min() > 50 and abs(plain - skipped).max() <= 1


def test_the_box_follows_the_sphere_and_crosses_its_seam(tmp_path):
    settings = beads.SETTINGS | {"camera.projection": "equirectangular", "camera.distance": 0.01, "overlay": "on",
                                 "camera.target": "0,0,-0.01", "threshold.min": 9}
    lit = render(beads.write(tmp_path), settings, (360, 180)).max(-1) > 20
    bearing = np.radians(np.arange(360) + 0.5 - 180)
    from_face = (bearing + np.pi / 4) % (np.pi / 2) - np.pi / 4
    rows = 90 - np.degrees(np.arctan(np.cos(from_face)))  # the top edges, seen from the cube's middle
    assert lit[rows.astype(int), np.arange(360)].all()
    assert not lit[:40].any()


def test_a_caption_lies_low_at_the_front_of_the_dome_in_both_eyes(tmp_path):
    write_cubes(tmp_path)
    show = write_show(tmp_path, 'dataset = "left.fits"; caption = "HHHH HHHH HHHH HHHH"; duration = 1;')
    settings = DOME | {"overlay": "show", "threshold.min": 9, "stereo": "side-by-side", "stereo.separation": 0.1}
    middles = []
    for eye in np.split(render(show, settings, (1600, 800)), 2, axis=1):
        down, x = np.argwhere(eye[600:].min(-1) > 180).T + [[200.5], [-399.5]]
        bearing, altitude = np.degrees(np.arctan2(x, down)), 90 - 90 * np.hypot(x, down) / 400
        assert 30 < np.ptp(bearing) < 70 and abs(bearing).max() < 50
        # Level on the dome, and so bent in the picture.
        assert 10 < altitude.min() and altitude.max() < 16 and np.ptp(down) > 25
        middles.append((bearing.min() + bearing.max()) / 2)
    assert middles[0] == pytest.approx(np.degrees(0.05 * (1 / 0.8 - 1)), abs=0.25)
    assert middles[1] == pytest.approx(-middles[0], abs=0.25)
