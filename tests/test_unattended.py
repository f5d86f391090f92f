"""An exhibit left to its visitors."""
import shutil
import subprocess
from contextlib import closing
from ctypes import CDLL, POINTER, Structure, c_int, c_ulong

import pytest

from desktop import Desktop, XClient
from program import Renderer, wait_for


@pytest.fixture(scope="module")
def desktop():
    with Desktop((200, 150)) as desktop:
        yield desktop


def await_state(renderer, state):
    wait_for(lambda: renderer.ask("status")["unattended"]["state"] == state, f"the state {state}")


def settings_of(renderer):
    return {row["name"]: renderer.ask(f"get {row['name']}") for row in renderer.ask("describe")["settings"]}


def test_any_input_takes_over_from_the_turning_cube(desktop, devices, beads_file):
    desktop.xdotool("mousemove", 20, 20)
    with Renderer(beads_file, "--unattended", display="window", env=desktop.environment | devices.environment) as shown:
        desktop.xdotool("windowfocus", desktop.window())
        wait_for(lambda: shown.ask("get camera.azimuth") > 25.1, "the cube to turn")
        for touch in (lambda: desktop.xdotool("key", "Control_L"), lambda: desktop.xdotool("click", 1),
                      lambda: desktop.xdotool("mousemove", 30, 20, "mousemove", 60, 40),
                      lambda: shown.ask("set camera.roll 1"), lambda: devices.hold("LEFT_THUMB")):
            shown.ask("unattended on")
            await_state(shown, "attract")
            touch()
            await_state(shown, "visitor")
        stopped_at = shown.ask("get camera.azimuth")
        shown.screenshot()
        assert shown.ask("get camera.azimuth") == stopped_at


def test_everything_but_the_site_is_reset_after_idle(beads_file, tmp_path):
    other = shutil.copy(beads_file, tmp_path / "other.fits")
    with Renderer(beads_file, "--unattended", "--idle", 0.3, "--set", "colormap=inferno") as renderer:
        await_state(renderer, "attract")
        home = settings_of(renderer)
        renderer.client.send(f"open {other}", f"set mask.with {other}", "set transfer mip", "set colormap gray",
                             "set camera.distance 9", "set camera.azimuth 4000", "set crop.z 3,9", "set dimmer 0.5")
        assert all(renderer.client.reply()["ok"] for _ in range(8))
        await_state(renderer, "attract")
        after = settings_of(renderer)
        assert 25 <= after["camera.azimuth"] < 60
        assert after == home | {"dimmer": 0.5, "camera.azimuth": after["camera.azimuth"]}
        assert renderer.ask("status")["source"] == str(beads_file)


def test_a_show_loops_past_a_broken_cue_and_restarts_after_a_visitor(desktop, beads_file, tmp_path):
    shutil.copy(beads_file, tmp_path / "sound.fits")
    (tmp_path / "broken.fits").write_bytes(beads_file.read_bytes()[:4000])
    cues = [f'{{ title = "{n}"; dataset = "{name}.fits"; transition = 0; }}'
            for n, name in enumerate(("sound", "broken", "sound"))]
    (tmp_path / "show.cfg").write_text(f"format = 1; cues = ({','.join(cues)});")
    with Renderer(tmp_path / "show.cfg", "--unattended", "--idle", 0.4, display="window",
                  env=desktop.environment) as renderer:
        renderer.ask("watch")

        def await_status(is_wanted):
            """Every change of cue is an event, so none is missed."""
            def has_come():
                event = renderer.client.receive()
                return event.get("event") == "status" and is_wanted(event["value"]) and event["value"]
            return wait_for(has_come, "the status")

        for cue in (3, 1, 3):
            await_status(lambda status: status["cue"] == cue)
        desktop.xdotool("windowfocus", desktop.window(), "key", "Control_L")
        assert await_status(lambda status: status["show"]["off_script"])["unattended"]["state"] == "visitor"
        renderer.client.send("set language es")
        assert await_status(lambda status: not status["show"]["off_script"])["cue"] == 1
        wait_for(lambda: renderer.ask("get language") == "auto", "the language")

        renderer.ask("blackout on")
        held = renderer.ask("status")
        later = await_status(lambda status: status["show"]["cue_elapsed"] > held["show"]["cue_elapsed"] + 1)
        assert (later["cue"], later["blackout"], later["unattended"]["state"]) == (held["cue"], True, "held")


@pytest.fixture
def x_client(desktop):
    with closing(XClient(desktop)) as client:
        yield client


def test_visitors_stay_in_bounds_and_cannot_quit(desktop, x_client, beads_file, tmp_path):
    controls = tmp_path / "controls.cfg"
    controls.write_text('keys = { q = "quit"; u = "unattended off"; z = "set dimmer 0"; k = "step camera.roll"; };')
    desktop.xdotool("mousemove", 10, 10)
    with Renderer(beads_file, "--unattended", "--controls", controls, "--set", "overlay=off", display="window",
                  env=desktop.environment) as renderer:
        await_state(renderer, "attract")
        assert not x_client.sees_cursor()
        x_client.ask_to_close(desktop.window())
        desktop.xdotool("windowfocus", desktop.window(), "key", "q", "u", "z", "v", "b", "F11", "Escape",
                        "click", "--repeat", 40, "--delay", 0, 5, "mousedown", 3, "mousemove", 190, 140, "mouseup", 3,
                        "type", "--delay", 0, "]" * 150 + "-" * 60 + "k")
        wait_for(lambda: renderer.ask("get camera.roll") == 5, "the last key")
        now = settings_of(renderer)
        assert (now["dimmer"], now["blackout"], now["stereo"], now["camera.distance"]) == (1, "off", "off", 5)
        assert max(abs(float(word)) for word in now["camera.target"].split(",")) == 0.5
        assert renderer.ask("status")["size"] == [96, 72] and renderer.screenshot().any()

        renderer.ask("unattended off")
        desktop.xdotool("mousemove", 10, 10)
        wait_for(x_client.sees_cursor, "the cursor to come back")
        x_client.ask_to_close(desktop.window())
        assert renderer.process.wait(30) == 0


class SaverInfo(Structure):
    _fields_ = [("window", c_ulong), ("state", c_int), ("kind", c_int), ("rest", c_ulong * 3)]


def test_the_screen_does_not_blank(desktop, x_client, beads_file, tmp_path):
    def saver():
        info = SaverInfo()
        root = c_ulong(x_client.x.XDefaultRootWindow(x_client.display))
        CDLL("libXss.so.1").XScreenSaverQueryInfo(x_client.display, root, POINTER(SaverInfo)(info))
        return {"is_on": info.state == 1, "idle_ms": info.rest[1]}

    address = f"unix:path={tmp_path}/bus"
    with subprocess.Popen(["dbus-daemon", "--session", "--address", address, "--print-address"],
                          stdout=subprocess.PIPE) as bus:
        bus.stdout.readline()
        with subprocess.Popen(["dbus-monitor", "--address", address], stdout=(heard := open(tmp_path / "heard", "w"))):
            try:
                wait_for(lambda: "NameLost" in (tmp_path / "heard").read_text(), "the monitor")
                environment = desktop.environment | {"DBUS_SESSION_BUS_ADDRESS": address}
                with Renderer(beads_file, "--unattended", display="window", env=environment) as renderer:
                    wait_for(lambda: "ScreenSaver; member=Inhibit" in (tmp_path / "heard").read_text(), "the request")
                    x_client.x.XSetScreenSaver(x_client.display, 1, 0, 1, 1)
                    wait_for(lambda: saver()["idle_ms"] > 1500, "the saver to be overdue")
                    assert not saver()["is_on"]
                    renderer.ask("unattended off")
                    wait_for(lambda: saver()["is_on"], "the saver")
            finally:
                x_client.x.XSetScreenSaver(x_client.display, 0, 0, 1, 1)
                bus.terminate()
                heard.close()
