"""Domes in venues: lenses, warp meshes, and projectors that share the light."""
import numpy as np
import pytest

import beads
from shows import write_cubes, write_show
from venues import (POINTS, WALL, assert_spots, codes_of, draw, light_of, mesh_text, sample, screen, walls, write_venue)

DOME = "dome = { radius = 3; };"
# Of configs/venues/seven-projectors.cfg: azimuth, altitude and width, and the place in the whole picture.
SEVEN = [(azimuth, 30, 78) for azimuth in (0, 60, 120, 180, -120, -60)] + [(0, 90, 86)]


def direction(azimuth_deg, altitude_deg):
    """As (right, front, up) in the dome."""
    azimuth, altitude = np.radians(azimuth_deg), np.radians(altitude_deg)
    return np.stack([np.cos(altitude) * np.sin(azimuth), np.cos(altitude) * np.cos(azimuth),
                     np.sin(altitude) + 0 * azimuth], -1)


def beads_in_dome(forward_deg=30, points=beads.IN_THE_ROOM_M):
    return points @ [(1, 0, 0), direction(0, forward_deg + 90), -direction(0, forward_deg)]


def in_master(directions, aperture_deg=180):
    """From -1 to 1, right and up."""
    right, front, up = directions.T
    reach = np.degrees(np.arctan2(np.hypot(right, front), up)) / (aperture_deg / 2) / np.hypot(right, front)
    return np.transpose([right * reach, -front * reach])


def in_frustum(directions, azimuth, altitude):
    """Tangents to the right and upward; NaN behind it."""
    depth = directions @ direction(azimuth, altitude)
    axes = np.transpose([direction(azimuth + 90, 0), direction(azimuth, altitude + 90)])
    return directions @ axes / np.where(depth > 0, depth, np.nan)[:, None]


def in_pixels(places, size):
    return (places * (1, -1) + 1) / 2 * size


def test_points_land_in_a_tilted_turned_and_truncated_fisheye(beads_file, tmp_path):
    dome = "dome = { radius = 3; aperture = 160; tilt = 20; front = 90; truncate-top = 0.25; };"
    picture = draw(beads_file, write_venue(tmp_path, dome, "size = (600, 450);"), POINTS)
    right, up = in_master(beads_in_dome(50), 160).T
    assert_spots(picture, in_pixels(np.transpose([-up, right]), 600) - (0, 150))


def test_a_domes_field_widens_what_a_window_frames(beads_file, tmp_path):
    framed = np.tan(np.radians(80 / 2)) * 1.5
    settings = {"dome.field": 80, "camera.fov": 30, "camera.distance": framed / np.tan(np.radians(30 / 2))}
    venue = write_venue(tmp_path, "dome = { radius = 3; };", "size = (500, 500);")
    assert_spots(draw(beads_file, venue, POINTS | settings), in_pixels(in_master(beads_in_dome()), 500))


def test_points_land_where_a_mesh_sends_them(beads_file, tmp_path):
    """The mesh mirrors, shears and enlarges the front of the master."""
    to_master, middle = np.array([[-0.45, 0.05], [0.04, 0.3]]), np.array([0, -0.62])
    (tmp_path / "warp.data").write_text(
        mesh_text(lambda x, y: (*(to_master @ (x, y) + middle + 1) / 2, 1), aspect=4 / 3))
    venue = write_venue(tmp_path, DOME, 'mesh = "warp.data"; size = (320, 240);')
    places = (in_master(beads_in_dome()) - middle) @ np.linalg.inv(to_master).T
    assert_spots(draw(beads_file, venue, POINTS), in_pixels(places, (320, 240)))


@pytest.mark.parametrize("power", [1, 2.2])
def test_a_mesh_dims_the_light_and_leaves_out_its_unused_cells(beads_file, tmp_path, power):
    (tmp_path / "warp.data").write_text(mesh_text(
        lambda x, y: (0.5 + x / 4, 2 if y > 0.9 else 0.5 + y / 4, -1 if y < -0.9 else 0.6 + 0.4 * x), rows=9))
    venue = write_venue(tmp_path, DOME, f'mesh = "warp.data"; size = (80, 80); mesh-gamma = {power};')
    picture = draw(beads_file, venue, {"pattern": "gray"})[..., 0]
    assert picture[:10].max() == picture[70:].max() == 0
    assert abs(picture[10:70] - codes_of(0.5 * np.linspace(0.205, 0.995, 80) ** power)).max() <= 1


@pytest.mark.parametrize("turns_first", [True, False])
def test_a_polar_mesh_closes_its_circle(beads_file, tmp_path, turns_first):
    nodes = np.linspace(0, 1, 4)[:, None] * np.exp(2j * np.pi * np.arange(24) / 24)
    nodes = nodes if turns_first else nodes.T
    lines = [f"{z.real} {z.imag} {0.5 + 0.4 * z.real} {0.5 + 0.4 * z.imag} 1" for z in nodes.flat]
    (tmp_path / "polar.data").write_text("\n".join(["1", "%d %d" % nodes.shape[::-1], *lines]))
    venue = write_venue(tmp_path, DOME, 'mesh = "polar.data"; size = (80, 80);')
    picture = draw(beads_file, venue, {"pattern": "gray"})
    radius = np.hypot(*(np.indices((80, 80)) - 39.5))
    assert picture[radius < 36].min() >= 187 and picture[radius > 41].max() == 0


def test_a_caption_and_the_pointer_go_through_the_warp_in_both_eyes(tmp_path):
    write_cubes(tmp_path)
    show = write_show(tmp_path, 'dataset = "left.fits"; caption = "Words for all"; settings = { overlay = "show"; '
                                'threshold-min = 5; };')
    (tmp_path / "flip.data").write_text(mesh_text(lambda x, y: (0.5 - x / 2, 0.5 - y / 2, 1)))
    venue = write_venue(tmp_path, 'dome = { radius = 3; master = 500; }; every-output = { size = (500, 1000); '
                                  'stereo = "top-bottom"; };', 'projection = "fisheye";', 'mesh = "flip.data";')
    plain, warped = (np.split(half, 2) for half in np.split(draw(show, venue, {"cursor": "2,9,1"}), 2, axis=1))
    assert abs(plain[0] - plain[1]).max() > 50
    inside = np.hypot(*(np.indices((500, 500)) - 249.5)) < 245
    for master, picture in zip(plain, warped):
        assert (master[420:, 200:300] > 128).any(-1).sum() > 100
        assert (master[..., 0] - master[..., 1] > 50).sum() > 15
        assert abs(picture[::-1, ::-1] - master)[inside].max() <= 2


def test_points_land_in_each_projectors_frustum(beads_file, tmp_path):
    venue = write_venue(tmp_path, "dome = { radius = 3; tilt = 10; }; every-output = { size = (400, 300); };",
                        "frustum = { azimuth = 12; altitude = 35; width = 90; };",
                        "frustum = { azimuth = -5; altitude = 45; roll = 90; "
                        "left = 45; right = 30; down = 35; up = 40; };")
    first, second = np.split(draw(beads_file, venue, POINTS), 2, axis=1)
    assert_spots(first, in_pixels(in_frustum(beads_in_dome(40), 12, 35) / (1, 0.75), (400, 300)))
    right, up = in_frustum(beads_in_dome(40), -5, 45).T
    left, width, top, height = -1, 1 + np.tan(np.pi / 6), *np.tan(np.radians([40, 35])).cumsum()
    assert_spots(second, np.transpose([400 * (up - left) / width, 300 * (top + right) / height]))


def test_stereo_frusta_have_no_parallax_at_the_target(beads_file, tmp_path):
    venue = write_venue(tmp_path, "dome = { radius = 1.5; };",
                        'frustum = { azimuth = 10; altitude = 25; width = 90; }; size = (800, 300); '
                        'stereo = "side-by-side";')
    pictures = np.split(draw(beads_file, venue, POINTS | {"stereo.budget": "none"}), 2, axis=1)
    for picture, eye in zip(pictures, np.array([[-0.0315, 0, 0], [0.0315, 0, 0]])):
        rays = beads.IN_THE_ROOM_M - eye
        seen_at = eye + rays * -1.5 / rays[:, 2:]
        assert_spots(picture, in_pixels(in_frustum(beads_in_dome(30, seen_at), 10, 25) / (1, 0.75), (400, 300)))


def clear_of_edges(places, margin=0.03):
    """For each projector's places, from -1 to 1: whether it lights them; and whether all are well in or well out,
    since the step in black at an edge is spread over two of each neighbour's pixels."""
    reaches = np.nan_to_num(abs(np.array(places)).max(-1), nan=9)
    return reaches < 1, (abs(reaches - 1) > margin).all(0)


def total_light(pictures, places, gamma, black, margin=0.03):
    """What projectors with this response add up to, and how many of them shine there."""
    lit, is_clear = clear_of_edges(places, margin)
    emitted = [black + (1 - black) * sample((picture[..., 0] / 255) ** gamma if gamma else light_of(picture[..., 0]),
                                            *in_pixels(np.nan_to_num(at), picture.shape[1::-1]).T)
               for picture, at in zip(pictures, places)]
    return (np.array(emitted) * lit).sum(0)[is_clear], lit.sum(0)[is_clear]


def over_the_dome(count=6000):
    random = np.random.default_rng(1)
    return direction(random.uniform(-180, 180, count), np.degrees(np.arcsin(random.uniform(0.02, 1, count))))


@pytest.mark.parametrize("pattern, light, tolerance",
                         [("gray", (codes_of(0.5) / 255) ** 2.2, 0.015), ("black", 0, 0.2)], ids=["gray", "black"])
def test_the_seven_projectors_light_all_the_dome_evenly(beads_file, pattern, light, tolerance):
    """A step of one code is a sixth of the little light that raises their black."""
    whole = draw(beads_file, "seven-projectors", {"pattern": pattern}, "--size", "1280x512")
    pictures = [picture for row in np.split(whole, 2) for picture in np.split(row, 4, axis=1)]
    places = [in_frustum(over_the_dome(), azimuth, altitude) / np.tan(np.radians(width / 2)) / (1, 0.8)
              for azimuth, altitude, width in SEVEN]
    assert clear_of_edges(places)[0].any(0).all(), "there is a gap between the projectors"
    total, overlap = total_light(pictures, places, 2.2, 0.0005)
    assert set(overlap) == {1, 2, 3}
    assert total == pytest.approx(0.0015 + 0.9985 * light, rel=tolerance)


@pytest.mark.parametrize("pattern, light", [("gray", 0.5), ("black", 0)])
def test_meshes_and_frusta_blend_with_one_another(beads_file, tmp_path, pattern, light):
    for name, middle in ("left", 0.3), ("right", 0.7):
        (tmp_path / f"{name}.data").write_text(mesh_text(lambda x, y: (middle + 0.3 * x, 0.5 + y / 2, 1)))
    venue = write_venue(tmp_path, DOME + "every-output = { size = (300, 300); blend = true; black = 0.02; };",
                        'mesh = "left.data";', 'mesh = "right.data";', "frustum = { altitude = 40; width = 50; };")
    pictures = np.split(draw(beads_file, venue, {"pattern": pattern}), 3, axis=1)
    directions = over_the_dome()[over_the_dome()[:, 2] > 0.06]
    places = [(in_master(directions) - (middle, 0)) / (0.6, 1) for middle in (-0.4, 0.4)]
    places.append(in_frustum(directions, 0, 40) / np.tan(np.radians(25)))
    total, overlap = total_light(pictures, places, 0, 0.02, margin=0.08)
    assert set(overlap) == {1, 2, 3}
    assert total == pytest.approx(0.06 + 0.94 * light, rel=0.025)


def test_projectors_that_overlap_on_a_wall_blend_and_a_blackout_is_black(beads_file, tmp_path):
    halves = [screen([(x, 0, 0), (x + 2.5, 0, 0), WALL[2] + np.array([x + 2, 0, 0])], name)
              for x, name in [(-2, "a"), (-0.5, "b")]]
    venue = write_venue(tmp_path, walls(*halves) + "every-output = { size = (100, 120); blend = true; black = 0.01; };",
                        'screen = "a";', 'screen = "b";')
    left, right = np.split(0.01 + 0.99 * light_of(draw(beads_file, venue, {"pattern": "gray"})[..., 0]), 2, axis=1)
    assert np.pad(left, [(0, 0), (0, 60)]) + np.pad(right, [(0, 0), (60, 0)]) == pytest.approx(0.51, abs=0.012)
    assert (np.diff(left[60, 60:]) <= 0.005).all() and left[60, -1] < 0.012
    assert draw(beads_file, venue, {"pattern": "gray", "blackout": "on"}).max() == 0
