"""Flat screens: where things land, how the eyes share a signal, and how far apart they are drawn."""
import numpy as np
import pytest

import beads
import phantoms
from comparison import files_of
from program import Renderer, render, set_options, wait_for
from reference_data import Cube
from terminal import Terminal
from venues import POINTS, VIEWER, WALL, assert_spots, codes_of, draw, light_of, screen, spots, walls, write_venue

TRUE_EYES = POINTS | {"stereo.budget": "none"}
OFFSETS = beads.IN_THE_ROOM_M + (0, 0, 1.5)
BEADS_M = (0, 1.5, 0) + 2 * OFFSETS


def on_screen(points, eye, corners, size):
    """Where the lines from the eye to the points cross the screen, in pixels from the top left."""
    origin, right, up = np.array(corners, float)
    crossings = np.array([np.linalg.solve(np.transpose([right - origin, up - origin, eye - point]), eye - origin)
                          for point in points])
    return np.transpose([crossings[:, 0] * size[0], (1 - crossings[:, 1]) * size[1]])


def eyes_of(head, apart=0.063, heading_deg=0):
    half = apart / 2 * np.array([np.cos(np.radians(heading_deg)), 0, np.sin(np.radians(heading_deg))])
    return head - half, head + half


def pair_venue(folder, room=walls(), size=(400, 300)):
    return write_venue(folder, room, f'size = {size}; stereo = "left";', f'size = {size}; stereo = "right";')


def test_points_land_where_each_eye_sees_them_with_no_vertical_parallax(beads_file, tmp_path):
    left, right = np.split(draw(beads_file, pair_venue(tmp_path), TRUE_EYES), 2, axis=1)
    for picture, eye in zip((left, right), eyes_of(np.array(VIEWER))):
        assert_spots(picture, on_screen(BEADS_M, eye, WALL, (400, 300)))
    across, up = (spots(right) - spots(left)).T
    assert abs(up).max() < 0.05 and across.min() < -2 and across.max() > 1


def test_a_tracked_head_sees_them_in_place_through_any_screen(beads_file, tmp_path):
    """The second screen leans and is turned, and stands where the beads can be seen through it."""
    slanted = [(-1.8, 0, -1.5), (0.6, 0, 1.7), (-1.48, 3, -1.74)]
    venue = write_venue(tmp_path, walls(screen(WALL), screen(slanted, "slanted"), viewer=(-0.5, 1.7, 3)),
                        'screen = "wall"; size = (800, 300); stereo = "side-by-side";',
                        'screen = "slanted"; size = (800, 300); stereo = "side-by-side";')
    with Renderer(beads_file, "--venue", venue, *set_options(TRUE_EYES), size=None) as renderer:
        for command in "viewer.position -1.6,1.2,3.6", "viewer.heading 25", "viewer.eyes 0.07":
            renderer.ask(f"set {command}")
        pictures = iter(np.split(renderer.screenshot(), 4, axis=1))
    for corners in WALL, slanted:
        for eye in eyes_of(np.array([-1.6, 1.2, 3.6]), 0.07, 25):
            assert_spots(next(pictures), on_screen(BEADS_M, eye, corners, (400, 300)))


@pytest.mark.parametrize("fov", [40, 10])
def test_a_small_screen_frames_the_target_as_a_window_does(beads_file, tmp_path, fov):
    television = [(-0.6, 1, 0), (0.6, 1, 0), (-0.6, 1.9, 0)]
    venue = write_venue(tmp_path, walls(screen(television), viewer=(0, 1.45, 2)), "size = (400, 300);")
    framed_units = 2 * 1.5 * np.tan(np.radians(20))
    distance = framed_units / 2 / np.tan(np.radians(fov / 2))
    picture = draw(beads_file, venue, POINTS | {"camera.fov": fov, "camera.distance": distance})
    points = (0, 1.45, 0) + OFFSETS * 0.9 / framed_units
    assert_spots(picture, on_screen(points, np.array([0, 1.45, 2]), television, (400, 300)))


def test_the_tiles_of_a_wall_make_the_picture_of_one_screen_overlay_and_all(beads_file, tmp_path):
    settings = POINTS | {"overlay": "on", "camera.azimuth": 30, "camera.distance": 2, "stereo": "right"}
    whole = draw(beads_file, write_venue(tmp_path, walls(), "size = (480, 360);"), settings)
    corners = {f"{x}{y}": [(x, y, 0), (x + 2, y, 0), (x, y + 1.5, 0)] for y in (1.5, 0) for x in (-2, 0)}
    places = [(0, 0), (240, 0), (0, 180), (240, 180)]
    tiles = write_venue(tmp_path, walls(*(screen(at, name) for name, at in corners.items())),
                        *(f'screen = "{name}"; size = (240, 180); at = {at};' for name, at in zip(corners, places)))
    assert (whole > 100).any(-1).mean() > 0.01
    assert (abs(draw(beads_file, tiles, settings) - whole) > 6).any(-1).mean() < 0.001
    assert (abs(draw(beads_file, tiles, settings, "--only", "4") - whole[180:, 240:]) > 6).any(-1).mean() < 0.001


@pytest.mark.parametrize("look", [{"stereo": "left", "transfer": "avip", "opacity": 0.5, "threshold.min": "none"},
                                  {"stereo": "right", "transfer": "surface", "threshold.min": 2}], ids=["fog", "lit"])
def test_the_walls_of_a_cave_agree_along_their_corners(look):
    """The viewer stands in the gas, so shading and what fades out before the eyes must agree too."""
    settings = TRUE_EYES | look | {"camera.distance": 0.3, "viewer.position": "0.6,1.5,0.2", "viewer.heading": 20}
    z, y, x = phantoms.fractions((30, 30, 30))
    hollow = 5 * np.sqrt((x - 0.5) ** 2 + (y - 0.5) ** 2 + (z - 0.3) ** 2) + x + y - 1
    with files_of(Cube(hollow)) as (path, _):
        picture = render(path, settings | {"color": "position"}, (2400, 16), ["--venue", "cave"])
    for seam in 800, 1600:
        assert np.ptp(picture[:, seam], axis=0).max() > 15
        assert abs(picture[:, seam] - picture[:, seam - 1]).max() <= 2


def test_the_pointer_is_at_its_voxel_in_both_eyes_even_beside_the_viewer(beads_file, tmp_path):
    side = [(2, 0, 0), (2, 0, 4), (2, 3, 0)]
    venue = write_venue(tmp_path, walls(screen(WALL), screen(side, "side"), viewer=(0, 1.5, 3)),
                        'screen = "side"; size = (800, 300); stereo = "side-by-side";',
                        'screen = "wall"; size = (400, 300);')
    # With the camera among the beads, the voxel is abreast of the eyes, which are turned toward it.
    settings = TRUE_EYES | {"overlay": "show", "cursor": "37,26,4", "camera.distance": 0.4, "viewer.heading": 90}
    point = (0, 1.5, 0) + ((np.array([37, 26, 4]) + 0.5) / beads.SIDE - 0.5) * (1, 1, -1) * 3 / 0.4
    pictures = np.split(draw(beads_file, venue, settings | {"threshold.min": 2}, "--only", "1"), 2, axis=1)
    for picture, eye in zip(pictures, eyes_of(np.array([0, 1.5, 3]), heading_deg=90)):
        ring = np.argwhere(picture[..., 0])[:, ::-1] + 0.5
        assert (ring.min(0) + ring.max(0)) / 2 == pytest.approx(on_screen([point], eye, side, (400, 300))[0], abs=0.7)
        assert np.ptp(ring, axis=0).min() >= 8


@pytest.fixture(scope="module")
def signals(tmp_path_factory):
    """What one screen is sent in each stereo format, of a smooth cube that the eyes see very differently."""
    venue = write_venue(tmp_path_factory.mktemp("signals"), walls(screen(np.array(WALL) / 5), viewer=(0, 0.3, 0.6)),
                        "size = (128, 96);")
    settings = TRUE_EYES | {"viewer.eyes": 0.08, "threshold.min": "none", "colormap": "viridis",
                            "camera.distance": 0.6, "camera.target": "0,0,0.5"}
    with files_of(Cube(phantoms.clumps())) as (path, _), \
            Renderer(path, "--venue", venue, *set_options(settings), size=None) as renderer:
        def signal(stereo, swap="off"):
            renderer.ask(f"set stereo {stereo}")
            renderer.ask(f"set stereo.swap {swap}")
            return renderer.screenshot()
        assert abs(signal("left") - signal("right")).mean() > 3
        yield signal


def assert_alike(picture, expected):
    """Drawn at another resolution, a smooth picture differs a little."""
    assert abs(picture - expected).mean() < 0.8


@pytest.mark.parametrize("stereo, axis", [("half-side-by-side", 1), ("half-top-bottom", 0), ("side-by-side", 1)])
def test_on_a_screen_each_half_holds_all_of_one_eyes_picture(signals, stereo, axis):
    squeezed = [(np.delete(eye, np.s_[::2], axis) + np.delete(eye, np.s_[1::2], axis)) / 2
                for eye in (signals("left"), signals("right"))]
    assert_alike(signals(stereo), np.concatenate(squeezed, axis))


@pytest.mark.parametrize("stereo, weights", [("rows", (1, 0)), ("columns", (0, 1)), ("checkerboard", (1, 1))])
def test_interleaving_starts_with_the_left_eye_at_the_top_left(signals, stereo, weights):
    is_right = np.tensordot(weights, np.indices((96, 128)), 1) % 2 == 1
    assert_alike(signals(stereo), np.where(is_right[..., None], signals("right"), signals("left")))


def test_the_dubois_anaglyph_mixes_linear_light(signals):
    left = [[0.437, 0.449, 0.164], [-0.062, -0.062, -0.024], [-0.048, -0.050, -0.017]]
    right = [[-0.011, -0.032, -0.007], [0.377, 0.761, 0.009], [-0.026, -0.093, 1.234]]
    light = light_of(signals("left")) @ np.transpose(left) + light_of(signals("right")) @ np.transpose(right)
    assert abs(signals("dubois") - codes_of(light)).max() < 3


def test_the_eyes_swap_while_it_runs(signals):
    assert np.array_equal(signals("left", swap="on"), signals("right"))
    assert abs(signals("half-top-bottom", swap="on") - np.roll(signals("half-top-bottom"), 48, 0)).max() <= 1


def test_without_a_venue_a_half_format_squeezes_the_whole_frame(beads_file):
    settings = POINTS | {"camera.distance": 2.5}
    squeezed = render(beads_file, settings | {"stereo": "half-side-by-side"}, (400, 200))
    assert_spots(squeezed[:, 200:], spots(render(beads_file, settings | {"stereo": "right"}, (400, 200))) / (2, 1))


def test_an_output_can_be_mirrored(beads_file, tmp_path):
    outputs = [f'size = (80, 60); mirror = "{way}";' for way in ("none", "horizontal", "vertical", "both")]
    plain, *others = np.split(draw(beads_file, write_venue(tmp_path, walls(), *outputs), POINTS), 4, axis=1)
    assert plain.max() > 100
    for picture, axes in zip(others, [1, 0, (0, 1)]):
        assert np.array_equal(picture, np.flip(plain, axes))


def test_a_picture_too_wide_for_one_tile_has_no_seam(beads_file, tmp_path):
    venue = write_venue(tmp_path, walls(), 'size = (4400, 12); stereo = "side-by-side"; mirror = "horizontal";')
    ramp = draw(beads_file, venue, {"pattern": "ramp"})[6, :, 0]
    assert abs(ramp - np.tile(np.linspace(255, 0, 2200), 2)).max() <= 1


def parallax_after(renderer, *commands):
    for command in commands:
        renderer.ask(command)
    renderer.ask("preview")  # It waits for a frame.
    return renderer.ask("status")["parallax"]


def test_parallax_is_reported_and_kept_within_the_budget(beads_file, tmp_path):
    with Renderer(beads_file, "--venue", pair_venue(tmp_path), *set_options(TRUE_EYES), size=None) as renderer:
        # The cube's faces are 2 and 4 m from the eyes, and the screen is at 3 m.
        true = parallax_after(renderer)
        assert (true["nearest"]["mm"], true["farthest"]["mm"], true["eyes_mm"]) == (-31.5, 15.75, 63)
        assert (true["nearest"]["degrees"], true["nearest"]["percent"]) == (-0.6, -0.79)
        with Terminal() as terminal:
            terminal.start_console(renderer.socket_path)
            terminal.shows("Parallax nearest -32 mm (0.6°) · farthest +16 mm (0.3°) · eyes 63 mm")
            terminal.leave_console()

        kept = parallax_after(renderer, "set stereo.budget 0.3")
        assert 5 < kept["eyes_mm"] < 31.5
        eyes = eyes_of(np.array(VIEWER), kept["eyes_mm"] / 1000)
        for picture, eye in zip(np.split(renderer.screenshot(), 2, axis=1), eyes):
            assert_spots(picture, on_screen(BEADS_M, eye, WALL, (400, 300)))

        renderer.ask("reset stereo")
        for distance in 0.01, 0.4, 1, 30:
            usual = parallax_after(renderer, f"set camera.distance {distance}", "set camera.azimuth 40")
            assert -1 <= usual["nearest"]["degrees"] < 0 < usual["farthest"]["degrees"] <= 1
        assert usual["eyes_mm"] == 63

        distant = parallax_after(renderer, "set camera.distance 1", "set camera.target 0,0,300")
        assert 49 < distant["farthest"]["mm"] <= 50, "a child's eyes would diverge"
        renderer.ask("set stereo off")
        wait_for(lambda: renderer.ask("status")["parallax"] is None, "no parallax in mono")
