"""A venue's windows, on a virtual desktop with three monitors."""
from contextlib import closing

import numpy as np
import pytest

import beads
from desktop import Monitors, XClient
from program import Renderer, set_options, vitrine, wait_for
from venues import draw, walls, write_venue

SETTINGS = beads.SETTINGS | {"threshold.min": 0.001, "tone.white": 0.1}
OUTPUTS = ['size = (160, 240); stereo = "left"; monitor = "DUMMY2";',
           'size = (160, 240); stereo = "right"; monitor = "DUMMY2";',
           'size = (320, 240); mirror = "vertical"; monitor = "dummy0";']


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    with Monitors(tmp_path_factory.mktemp("xorg"), (320, 240), 3) as desktop:
        yield desktop


def windows(desktop):
    return desktop.xdotool("search", "--onlyvisible", "--classname", "vitrine").split()


def test_outputs_go_to_their_monitors_in_several_windows_or_one(desktop, beads_file, tmp_path):
    venue = write_venue(tmp_path, walls(), *OUTPUTS)
    pair, single = np.split(draw(beads_file, venue, SETTINGS), 2, axis=1)
    with Renderer(beads_file, "--venue", venue, *set_options(SETTINGS), display="auto", size=None,
                  env=desktop.environment) as renderer:
        desktop.wait_for_picture(np.hstack([single, 0 * pair, pair]))
        assert len(windows(desktop)) == 2
        assert np.array_equal(renderer.screenshot(), np.hstack([pair, single]))
        assert "keeps its windows" in renderer.refusal("fullscreen off")

        desktop.xdotool("mousemove", 100, 100, "click", 4)
        wait_for(lambda: renderer.ask("get camera.distance") < 1.5, "the second window to take the wheel")
        renderer.ask("set camera.distance 1.5")

        write_venue(tmp_path, walls(), *OUTPUTS[:2], OUTPUTS[2].replace("dummy0", "HDMI-9"))
        wait_for(lambda: "venue.cfg:6: there is no monitor HDMI-9" in renderer.log(), "the refusal")
        write_venue(tmp_path, walls() + 'windows = "spanned";', *OUTPUTS[:2], OUTPUTS[2].replace("dummy0", "DUMMY1"))
        desktop.wait_for_picture(np.hstack([0 * pair, single, pair]))
        assert len(windows(desktop)) == 1

        renderer.ask("unattended on")
        write_venue(tmp_path, walls(), "size = (160, 240);")
        wait_for(lambda: renderer.client.send("fullscreen off") or renderer.client.reply()["ok"], "a free window")
        desktop.xdotool("mousemove", "--window", desktop.window(), 10, 10)
        with closing(XClient(desktop)) as client:
            assert not client.sees_cursor()


def test_one_machine_can_show_some_of_the_outputs(desktop, beads_file, tmp_path):
    venue = write_venue(tmp_path, walls(), OUTPUTS[0].replace("DUMMY2", "elsewhere"), OUTPUTS[2])
    with Renderer(beads_file, "--venue", venue, "--only", 2, *set_options(SETTINGS), display="window", size=None,
                  env=desktop.environment):
        desktop.wait_for_picture(draw(beads_file, venue, SETTINGS)[:, 160:])
    refusal = vitrine(beads_file, "--venue", venue, "--socket", tmp_path / "s", env=desktop.environment, status=1)
    assert "venue.cfg:4: there is no monitor elsewhere; this desktop has DUMMY0, DUMMY1, DUMMY2" in refusal.stderr


def test_quad_buffer_stereo_is_refused_where_the_driver_lacks_it(desktop, beads_file, tmp_path):
    venue = write_venue(tmp_path, walls(), 'size = (64, 48); stereo = "quad-buffer";')
    refusal = vitrine(beads_file, "--venue", venue, "--socket", tmp_path / "s", env=desktop.environment, status=1)
    assert "the graphics driver offers no quad-buffer stereo" in refusal.stderr
    assert "quad-buffer" in vitrine("render", beads_file, "--venue", venue, "-o", tmp_path / "a.png", status=1,
                                    *set_options(SETTINGS)).stderr
    with Renderer(beads_file, "--venue", venue, *set_options(SETTINGS | {"stereo": "checkerboard"})) as renderer:
        assert "chosen at the start" in renderer.refusal("set stereo venue")
        assert renderer.ask("step stereo") == "off"
