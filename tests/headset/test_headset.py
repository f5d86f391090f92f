"""The headset, seen through Monado's compositor, with the OpenXR validation layer on."""
import json
import os
import subprocess
from contextlib import contextmanager, suppress

import numpy as np
from astropy.io import fits
from scipy.spatial.transform import Rotation

import beads
from monado import EYE_SIZE, HALF_ANGLES, Head
from program import VITRINE, Renderer, preview_pixels, render, wait_for
from scenes import gas, star, write
from sightings import MIRROR_SIZE, TOLERANCE_PIXELS, find_beads, wait_for_beads, wait_for_frames, worst_miss_pixels


def test_each_eye_sees_the_cube_where_it_stands_in_the_room(monado, start):
    with start() as renderer:
        wait_for_beads(monado)
        left, right = monado.eyes()
        for wrong in ((right, left), (left[:, ::-1], right[:, ::-1]), (left[::-1], right[::-1])):
            assert worst_miss_pixels(wrong, Head(), beads.IN_THE_ROOM_M) > 5 * TOLERANCE_PIXELS

        moved = Head((0.45, -0.15, -0.2), Rotation.from_euler("YXZ", (24, 9, -12), degrees=True))
        lopsided = Head(eye_distance_m=0.09, fields_of_view=((-0.9, 0.6, 0.7, -0.85), (-0.6, 0.9, 0.7, -0.85)))
        for head in (moved, lopsided):
            monado.move(head)
            wait_for_beads(monado, head)
        assert renderer.ask("status")["display"] == "headset"


def test_the_doctor_names_the_runtime_and_the_headset(monado, mirror):
    launcher = monado.client_launcher(mirror, SDL_AUDIODRIVER="dummy")
    report = subprocess.run([*launcher, VITRINE, "doctor", "--json"], capture_output=True, timeout=120)
    [headset] = [finding for finding in json.loads(report.stdout) if finding["topic"] == "Headset"]
    assert headset["level"] == "ok" and "for each eye, on Monado" in headset["finding"], headset


def test_a_scene_of_volumes_and_stars_reaches_both_eyes(monado, start):
    def is_shown(eye):
        red, green, blue = np.moveaxis(eye, 2, 0)
        return ((green > 100) & (red < 40) & (blue < 40)).mean() > 0.02 and (eye.min(2) > 200).any()

    scene = write(monado.folder / "scene.cfg", volumes=[gas("rgb(0, 0.4, 0)")], stars=[star((0, 0, 0), -8)])
    with start() as renderer:
        renderer.ask(f'open "{scene}"')
        wait_for(lambda: all(map(is_shown, monado.eyes())), "green gas and a star in each eye")


def test_auto_takes_the_headset_and_the_console_steers_it(monado, start):
    with start("auto") as renderer:
        wait_for_beads(monado)
        assert renderer.ask("status")["display"] == "headset"
        renderer.ask("set camera.azimuth 180")
        wait_for_beads(monado, points_m=beads.IN_THE_ROOM_M * (-1, 1, -1) - (0, 0, 3))


def test_auto_leaves_the_headset_alone_in_a_venue(monado, mirror, source):
    with Renderer(source, "--venue", "3d-tv", "--set", "pattern=eyes", display="auto", size=MIRROR_SIZE,
                  launcher=monado.client_launcher(mirror)) as renderer:
        assert renderer.ask("status")["display"] == "window"


def test_the_preview_follows_the_left_eye_and_the_spectator_window_follows_it_level(monado, mirror, start):
    def spectator_miss_pixels(level_head):
        """The window has the middle three quarters of the eye's width."""
        tangents = ((level_head.project(0, beads.IN_THE_ROOM_M) + 0.5) / EYE_SIZE * 2 - 1) * np.tan(HALF_ANGLES)
        pixels = (tangents / (0.75 * np.tan(HALF_ANGLES[0])) * MIRROR_SIZE[0] + MIRROR_SIZE) / 2 - 0.5
        expected = sorted(pixels, key=lambda pixel: pixel[1])
        found = find_beads(mirror.pixels(MIRROR_SIZE))
        return np.abs(np.subtract(found, expected)).max() if len(found) == len(expected) else np.inf

    with start() as renderer:
        for position_m, yaw_deg, roll_deg in (((0, 0, 0), 0, 0), ((0.3, 0, 0.4), 9, 10)):
            head = Head(position_m, Rotation.from_euler("YZ", (yaw_deg, roll_deg), degrees=True))
            monado.move(head)
            level = Head(position_m, Rotation.from_euler("Y", yaw_deg, degrees=True))
            wait_for(lambda: spectator_miss_pixels(level) < 1.5 * TOLERANCE_PIXELS, "the beads in the window")
            preview = preview_pixels(renderer.ask("preview %dx%d" % (EYE_SIZE[0] // 2, EYE_SIZE[1] // 2)))
            doubled = preview.repeat(2, axis=0).repeat(2, axis=1)
            assert worst_miss_pixels([doubled], head, beads.IN_THE_ROOM_M) < TOLERANCE_PIXELS


def assert_colours_equal_the_still(monado, renderer):
    """Looks at the middle of an even block, whose colour depends on neither the eye nor the resolution."""
    path = monado.folder / "block.fits"
    data = np.ones((16, 16, 16), "f4")
    data[0, 0, :2] = 0, 0.5
    fits.writeto(path, data, overwrite=True)
    renderer.ask(f'open "{path}"')
    for colormap, white in (("viridis", 3), ("inferno", 1.5), ("gray", 12)):
        settings = beads.SETTINGS | {"colormap": colormap, "threshold.min": 0, "tone.white": white}
        for name, value in settings.items():
            renderer.ask(f"set {name} {value}")
        expected = render(path, settings, (64, 64))[28:36, 28:36].mean(axis=(0, 1))
        assert expected.max() > 15
        wait_for(lambda: all(np.abs(eye[260:280, 230:250].mean(axis=(0, 1)) - expected).max() < 1
                             for eye in monado.eyes()), f"both eyes to show {expected}")
    assert all(eye[:20].max() == 0 for eye in monado.eyes()), "the background is not black"


def test_colours_equal_the_still(monado, start):
    with start() as renderer:
        assert_colours_equal_the_still(monado, renderer)


def test_thinning_the_rays_toward_the_edges_moves_nothing(monado, start):
    with start() as renderer:
        for line in ("set dimmer 0", "set quality auto", "set quality.fovea 0.7", "set quality.resolution 1",
                     "set quality.step 1", "set quality.nearest 0"):
            renderer.ask(line)
        wait_for(lambda: not any(map(find_beads, monado.eyes())), "the exact picture to go")
        renderer.ask("set dimmer 1")
        wait_for_beads(monado)
        assert not renderer.ask("status")["exact"]


def test_no_rays_are_cast_where_the_lenses_hide_the_picture(monado, start):
    with start() as renderer:
        for line in ("set camera.distance 0.05", "set threshold.min none", "set colormap viridis"):
            renderer.ask(line)
        lit = wait_for(lambda: (eye := monado.eyes()[0].max(axis=2) > 20).mean() > 0.5 and [eye], "a filled view")[0]
        corners = lit[[3, 3, -4, -4], [3, -4, 3, -4]]
        assert not corners.any() and lit[80:-80, 3].all() and lit[3, 80:-80].all()


def test_an_awkward_runtime_gets_the_same_picture_in_a_linear_format(monado, start, quirks):
    with start(**quirks("refuses-srgb meddles times-out")) as renderer:
        wait_for_beads(monado)
        assert_colours_equal_the_still(monado, renderer)
        assert renderer.log().count("quirks: format 0x881a") == 3, "RGBA16F for the eyes and the panel, in one session"


def test_a_clicker_in_the_mirror_window_blacks_out_the_headset(monado, mirror, start):
    with start() as renderer:
        wait_for_beads(monado)
        mirror.xdotool("windowfocus", mirror.window(), "key", "Escape", "period")
        wait_for(lambda: not any(map(find_beads, monado.eyes())), "the blackout")
        mirror.xdotool("key", "b")
        wait_for_beads(monado)
        assert renderer.ask("status")["display"] == "headset"


@contextmanager
def hanging_attempt(gate):
    """Waits for the renderer's next attempt to reach the runtime, and holds that up for the length of the block."""
    def open_once_read():
        with suppress(OSError):
            return os.open(gate, os.O_WRONLY | os.O_NONBLOCK)

    os.mkfifo(gate)
    pipe = wait_for(open_once_read, "an attempt to resume")
    gate.unlink()
    try:
        yield
    finally:
        os.close(pipe)


def test_the_window_carries_on_without_the_runtime_and_the_headset_resumes(monado, mirror, start, source, quirks):
    gate = monado.folder / "gate"
    with start(GATE=gate, **quirks("")) as renderer:
        wait_for_beads(monado)
        monado.kill()
        wait_for(lambda: "the OpenXR runtime has stopped" in renderer.log(), "the notice")
        assert renderer.ask("status")["display"] == "window"
        renderer.ask("set colormap viridis")
        mirror.wait_for_picture(render(source, beads.SETTINGS | {"colormap": "viridis"}, MIRROR_SIZE))
        renderer.ask("set colormap gray")

        said = renderer.log()
        for _ in range(2):
            with hanging_attempt(gate):
                wait_for_frames(renderer, 3)
        assert renderer.log() == said, "a failed attempt was not quiet"

        monado.start()
        wait_for_beads(monado)
        assert renderer.ask("status")["display"] == "headset"


def test_after_the_user_exits_in_the_headset_it_stays_closed(start, quirks):
    with start(**quirks("user-exits")) as renderer:
        wait_for(lambda: "closed in the headset" in renderer.log(), "the notice")
        wait_for_frames(renderer, 20)  # two seconds of an idle window, in which a lost headset would be back
        assert renderer.ask("status")["display"] == "window"
        assert renderer.log().count("showing in the headset") == 1


def test_a_runtime_that_starts_after_the_renderer_is_taken_up(monado, start):
    for display, notices in (("auto", 0), ("headset", 1)):
        monado.kill()
        with start(display) as renderer:
            status = renderer.ask("status")
            assert status["display"] == "window" and "runtime is not running" in status["headset"]["cause"]
            monado.start()
            wait_for_beads(monado)
            assert renderer.log().count("runtime is not running") == notices
            assert all(line.startswith("vitrine: ") for line in renderer.log().splitlines())


def test_the_overlay_stands_in_the_room_with_the_cube(monado, start, source):
    def label_is_in_place(head):
        """The word Model is the only amber thing, and starts the panel that stands to the left of the cube."""
        for eye, picture in enumerate(monado.eyes()):
            amber = np.argwhere(picture[..., 0] - picture[..., 2] > 40)[:, ::-1]
            if not len(amber) or np.abs(amber.mean(axis=0) - head.project(eye, label_m)[0]).max() > 4:
                return False
        return True

    label_m = Rotation.from_euler("y", 33, degrees=True).apply([[-0.25, 0.017, -1.5]])
    with start() as renderer:
        fits.writeto(monado.folder / "model.fits", fits.getdata(source), fits.Header({"VITMODEL": True}))
        renderer.ask(f"open {monado.folder}/model.fits")
        renderer.ask("set overlay on")
        for head in (Head(rotation=Rotation.from_euler("y", 20, degrees=True)),
                     Head((-0.3, 0.1, -0.2), Rotation.from_euler("YXZ", (40, 5, 10), degrees=True))):
            monado.move(head)
            wait_for(lambda: label_is_in_place(head), "the label to be in place")
