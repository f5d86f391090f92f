"""The window, on a virtual X display, driven by a synthetic mouse and keyboard."""
import os

import numpy as np
import pytest

import beads
from desktop import Desktop
from program import Renderer, render, set_options, vitrine, wait_for

SIZE = (240, 160)
SCREEN = (400, 300)
SETTINGS = beads.SETTINGS | {"color": "position", "camera.distance": 2.5, "stereo.separation": 0.1}
NO_DISPLAY = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return beads.write(tmp_path_factory.mktemp("window"))


@pytest.fixture(scope="module")
def desktop():
    with Desktop(SCREEN) as desktop:
        yield desktop


@pytest.fixture
def renderer(desktop, source):
    desktop.xdotool("mousemove", 100, 80)
    with Renderer(source, *set_options(SETTINGS), display="window", size=SIZE, env=desktop.environment) as renderer:
        yield renderer


def drag(desktop, button, right, down):
    desktop.xdotool("mousedown", button, "mousemove_relative", "--", right, down, "mouseup", button)


def wait_for_change(renderer, name, before):
    wait_for(lambda: renderer.ask(f"get {name}") != before, f"{name} to change")
    return renderer.ask(f"get {name}")


def test_the_window_shows_what_render_writes(desktop, renderer, source):
    for stereo in ("off", "side-by-side", "anaglyph"):
        renderer.ask(f"set stereo {stereo}")
        desktop.wait_for_picture(render(source, SETTINGS | {"stereo": stereo}, SIZE))
    assert renderer.ask("status")["display"] == "window"


def test_a_drag_turns_the_cube_with_the_mouse(desktop, renderer):
    drag(desktop, 1, 40, 20)
    # The near side follows the mouse right and down, so the camera goes left and up: 180 degrees per window height.
    assert wait_for_change(renderer, "camera.azimuth", 0) == pytest.approx(-45)
    assert renderer.ask("get camera.elevation") == pytest.approx(22.5)

    desktop.xdotool("mousemove_relative", 30, 30, "click", 4)
    wait_for_change(renderer, "camera.distance", 2.5)
    assert renderer.ask("get camera.azimuth") == pytest.approx(-45), "it went on turning after the button's release"


def test_the_wheel_zooms_in_and_out(desktop, renderer):
    desktop.xdotool("click", 4)
    nearer = wait_for_change(renderer, "camera.distance", 2.5)
    assert nearer < 2.5
    desktop.xdotool("click", 5)
    assert wait_for_change(renderer, "camera.distance", nearer) == pytest.approx(2.5)


def test_a_pan_keeps_the_target_under_the_mouse(desktop, renderer):
    renderer.ask("set camera.fov 90")  # the window is then 5 units tall at the target
    for button, shift in ((2, "keyup"), (3, "keyup"), (1, "keydown")):
        renderer.ask("set camera.target 0,0,0")
        centre = renderer.ask("get camera.target")
        desktop.xdotool(shift, "shift")
        drag(desktop, button, 16, -8)
        desktop.xdotool("keyup", "shift")
        target = wait_for_change(renderer, "camera.target", centre)
        np.testing.assert_allclose([float(word) for word in target.split(",")], (-0.5, -0.25, 0), atol=1e-9)
    assert renderer.ask("get camera.azimuth") == 0


def test_keys_run_their_commands_and_escape_does_not_quit(desktop, renderer):
    key = next(row["key"] for row in renderer.ask("describe")["keys"] if row["command"] == "step transfer")
    desktop.xdotool("windowfocus", desktop.window(), "key", "Escape", "type", key)
    assert wait_for_change(renderer, "transfer", "mip") == "avip"
    assert renderer.screenshot().any()


def test_the_picture_follows_a_resize(desktop, renderer, source):
    desktop.xdotool("windowsize", desktop.window(), 181, 263)
    desktop.wait_for_picture(render(source, SETTINGS, (181, 263)))
    assert renderer.ask("status")["size"] == [181, 263]


def test_f11_fills_the_screen_and_goes_back(desktop, renderer, source):
    for size in (SCREEN, SIZE):
        desktop.xdotool("windowfocus", desktop.window(), "key", "F11")
        desktop.wait_for_picture(render(source, SETTINGS, size))


def test_auto_takes_the_window_quietly_when_there_is_no_headset(desktop, source):
    with Renderer(source, display="auto", env=desktop.environment) as renderer:
        assert renderer.ask("status")["display"] == "window"
        assert "openxr" not in renderer.log().lower()


def test_a_headset_that_is_missing_leaves_the_window_and_says_why(desktop, source):
    with Renderer(source, display="headset", env=desktop.environment) as renderer:
        assert renderer.ask("status")["display"] == "window"
        assert "no OpenXR runtime is installed" in renderer.log()


def test_auto_says_that_it_draws_offscreen_when_there_is_no_display(source):
    with Renderer(source, display="auto", env=NO_DISPLAY) as renderer:
        assert renderer.ask("status")["display"] == "offscreen"
        assert "drawing offscreen (cannot open a window" in renderer.log()


def test_a_display_that_is_missing_fails_with_the_cause(source, tmp_path):
    for display, environment, cause in (("window", NO_DISPLAY, "cannot open a window"),
                                        ("headset", NO_DISPLAY, "cannot open a window")):
        result = vitrine(source, "--display", display, "--socket", tmp_path / "s", status=1, env=environment)
        assert [cause in line for line in result.stderr.splitlines()] == [True]
