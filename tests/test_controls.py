"""Clickers, gamepads and the controls file."""
import os

import pytest

from desktop import Desktop
from program import Renderer, vitrine, wait_for

SCREEN = (200, 150)


@pytest.fixture(scope="module")
def desktop():
    with Desktop(SCREEN) as desktop:
        yield desktop


def controls(folder, text):
    path = folder / "controls.cfg"
    path.write_bytes(text.encode())
    return path


def rows(*arguments):
    return vitrine("reference", *arguments).stdout.split("## Keys")[1].splitlines()


def test_a_file_adds_replaces_and_removes_bindings(tmp_path):
    path = controls(tmp_path, '\ufeffkeys = (("page down", "set dimmer 0.5", "Dim"), ["é", "open a.fits"],\r\n'
                              '("t", "none"));\r\ngamepad = { left_x = "-turn"; a = "reset camera"; } # end')
    changed, usual = set(rows("--controls", path)), set(rows())
    assert changed - usual == {"| `PageDown` | `set dimmer 0.5` | Dim |", "| `LeftX` | `-turn` | Turn the cube |",
                               f"| `é` | `open {tmp_path}/a.fits` | open {tmp_path}/a.fits |",
                               "| `A` | `reset camera` | reset camera |"}
    assert {row.split("`")[1] for row in usual - changed} == {"PageDown", "t", "LeftX", "A"}


def test_the_defaults_can_be_dropped(tmp_path):
    path = controls(tmp_path, 'keys = { F1 = "reset"; }; defaults = false;')
    assert [row for row in rows("--controls", path) if "`" in row] == ["| `F1` | `reset` | reset |"]


@pytest.mark.parametrize("line, cause", [
    ('keys = (("PageDwn", "reset"));', "PageDown"),
    ('keys = (("x", "rest"));', "reset"),
    ('keys = (("x", "set transfer mop"));', "cannot be 'mop'"),
    ('keys = (("x", "step opacty"));', "opacity"),
    ('keys = (("x", "set dimmer"));', "usage"),
    ('keys = (("x", ""));', "empty"),
    ('keys = (("Esc", "quit"));', "clickers"),
    ('keys = (("F1", "reset"), ("f1", "reset"));', "twice"),
    ('keys = ("x", "reset");', "is written as"),
    ('gamepad = (("LeftX", "trun"));', "turn"),
    ('gamepad = (("Z", "reset"));', "button or axis"),
    ('kyes = ();', "keys"),
    ('format = 2;', "format 1"),
    ("keys = (('x', 'reset'));", "syntax error"),
])
def test_a_fault_is_given_with_its_line(tmp_path, line, cause):
    path = controls(tmp_path, f"# The hall's controls\n\n{line}\n")
    error = vitrine("--controls", path, "--display", "offscreen", "--socket", tmp_path / "s", status=1).stderr
    assert f"{path}:3: " in error and cause in error


def test_check_lists_every_fault_whatever_the_line_ends(tmp_path):
    for end in ("\n", "\r\n", "\r"):
        path = controls(tmp_path, end.join(["# The hall", 'keys = { F1 = "og"; };', 'gamepad = { Q = "go"; };']))
        faults = vitrine("check", path, status=1).stderr.splitlines()
        assert [line.split(": ")[0] for line in faults[:-1]] == [f"{path}:2", f"{path}:3"]


def test_the_users_own_file_rebinds_the_window_and_the_console(desktop, beads_file, tmp_path):
    (tmp_path / "vitrine").mkdir()
    controls(tmp_path / "vitrine", 'keys = (("t", "none"), ("F2", "set camera.roll 7"), ("k", "set camera.fov 33"));')
    with Renderer(beads_file, display="window", env=desktop.environment | {"XDG_CONFIG_HOME": tmp_path}) as renderer:
        desktop.xdotool("windowfocus", desktop.window(), "key", "t", "F2", "k")
        wait_for(lambda: renderer.ask("get camera.fov") == 33, "the last key")
        assert (renderer.ask("get camera.roll"), renderer.ask("get transfer")) == (7, "avip")
        shared = {row["key"]: row["command"] for row in renderer.ask("describe")["keys"]}
        assert [shared.get(key) for key in ("k", "F2", "t")] == ["set camera.fov 33", "set camera.roll 7", None]


def press_clicker(desktop, renderer):
    """Each of the keys that clickers send, in a renderer that is at cue 1 of a show of three."""
    def press(keys, is_done):
        desktop.xdotool("windowfocus", desktop.window(), "key", *keys.split())
        wait_for(lambda: is_done(renderer.ask("status")), keys)

    for forward, back in (("Next", "Prior"), ("Right", "Left"), ("Down", "Up")):
        press(forward, lambda status: status["cue"] == 2)
        press(back, lambda status: status["cue"] == 1)
    press("b", lambda status: status["blackout"])
    press("period", lambda status: not status["blackout"])
    for play in ("F5", "shift+F5", "Escape"):
        renderer.ask("set camera.fov 41")
        press(play, lambda status: not status["show"]["off_script"])


def test_a_clicker_runs_the_show(desktop, beads_show):
    with Renderer(beads_show, display="window", env=desktop.environment) as renderer:
        press_clicker(desktop, renderer)
        # X starts to repeat a key after 0.66 s.
        desktop.xdotool("keydown", "Next", "sleep", 1.2, "keyup", "Next", "key", "greater")
        wait_for(lambda: renderer.ask("get slice.position") > 0.5, "the last key")
        assert renderer.ask("status")["cue"] == 2


def test_full_screen_from_the_start_and_by_command(desktop, beads_file):
    with Renderer(beads_file, "--fullscreen", display="window", env=desktop.environment) as renderer:
        wait_for(lambda: renderer.ask("status")["size"] == list(SCREEN), "the whole screen")
        assert renderer.ask("fullscreen") is False
        wait_for(lambda: renderer.ask("status")["size"] == [96, 72], "the window's own size")


def test_a_gamepad_is_plugged_in_used_and_unplugged(desktop, devices, beads_file):
    with Renderer(beads_file, display="window", env=desktop.environment | devices.environment) as renderer:
        def get(name):
            return renderer.ask(f"get {name}")

        # A worn stick, and a trigger that this model lacks.
        devices.hold("X", left_x=0.15, left_trigger=0)
        wait_for(lambda: get("transfer") == "mean", "the button")
        assert "using the gamepad Model Pad" in renderer.log()
        renderer.ask("set opacity 1")
        devices.hold("X", "RIGHT_BUMPER", left_x=0.15, left_trigger=0)
        wait_for(lambda: get("opacity") > 1.5, "a held button to repeat")
        assert (get("transfer"), get("camera.azimuth"), get("camera.distance")) == ("mean", 25, 2.3)

        # The near side follows the stick right and up, so the camera goes left and down.
        devices.hold(left_x=1, left_y=-1, right_trigger=1)
        wait_for(lambda: get("camera.azimuth") < 20 and get("camera.elevation") < 10 and get("camera.distance") < 2.2,
                 "the sticks")
        os.remove(devices.folder / "pad")
        wait_for(lambda: "unplugged" in renderer.log(), "the notice")
        left_at = get("camera.azimuth")
        renderer.screenshot()
        assert get("camera.azimuth") == left_at
