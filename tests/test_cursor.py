"""The 3D cursor, the crop box and the slice: from the socket, the mouse and the console."""
import numpy as np
import pytest
from astropy.io import fits
from astropy.wcs import WCS

import beads
from desktop import Desktop
from lettering import find_text
from program import Renderer, render, set_options, wait_for
from terminal import Terminal

SIZE = (200, 200)
REST_HZ = 1.420405752e9
HEADER = {"CTYPE1": "RA---SIN", "CRVAL1": 150.0, "CDELT1": -0.01, "CRPIX1": 20, "CTYPE2": "DEC--SIN", "CRVAL2": -30.0,
          "CDELT2": 0.01, "CRPIX2": 20, "CTYPE3": "FREQ", "CRVAL3": 1.418e9, "CDELT3": -5e4, "CRPIX3": 1,
          "CUNIT3": "Hz", "RESTFRQ": REST_HZ, "SPECSYS": "LSRK", "RADESYS": "ICRS", "BUNIT": "K"}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The beads, with noise that half floats cannot hold, and a blank."""
    folder = tmp_path_factory.mktemp("cursor")
    data = fits.getdata(beads.write(folder)) + np.random.default_rng(1).normal(0, 0.01, (beads.SIDE,) * 3)
    data[3, 30, 37] = np.nan
    fits.writeto(folder / "noisy.fits", data.astype("f4"), fits.Header(HEADER))
    return folder / "noisy.fits"


@pytest.fixture(scope="module")
def desktop():
    with Desktop(SIZE) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared(source, desktop):
    with Renderer(source, *set_options(beads.SETTINGS), display="window", size=SIZE,
                  env=desktop.environment | {"XDG_DATA_HOME": str(source.parent)}) as running:
        yield running


@pytest.fixture
def renderer(shared):
    for group in ("cursor", "crop", "slice", "hands"):
        shared.ask(f"reset {group}")
    return shared


def pixel_of(voxel):
    point_m = ((np.array(voxel) + 0.5) / beads.SIDE - 0.5) * (1, -1, 1) + (0, 0, 1.5)
    return (point_m[:2] / point_m[2] / np.tan(np.radians(20)) + 1) / 2 * SIZE - 0.5


def test_the_reading_is_the_files_own_voxel_with_astropys_coordinates(renderer, source):
    assert renderer.ask("reading") is None
    renderer.ask("set cursor 36.6,30.4,40")
    reading, data = renderer.ask("reading"), fits.getdata(source)
    lon, lat, hz = WCS(fits.getheader(source)).pixel_to_world_values(37, 30, 40)
    assert reading["voxel"] == [37, 30, 40] and reading["value"] == data[40, 30, 37] and reading["unit"] == "K"
    assert (reading["lon"], reading["lat"]) == pytest.approx((lon, lat), abs=1e-9)
    assert reading["spectral"] == pytest.approx(299792.458 * (1 - hz / REST_HZ), abs=1e-6)
    assert (reading["spectral_name"], reading["spectral_unit"]) == ("Radio velocity (LSRK)", "km/s")
    np.testing.assert_array_equal(np.array(reading["spectrum"]["values"], float), data[:, 30, 37])
    renderer.ask("set cursor 37,30,3")
    assert renderer.ask("reading")["text"][0] == "Blank"
    for outside in ("48,0,0", "0,-1,0", "0,0,1e9"):
        renderer.ask(f"set cursor {outside}")
        assert renderer.ask("reading") is None


def test_point_refuses_what_is_not_a_place_on_the_cube(renderer):
    for line in ("point 0.5", "point 2 0", "point x y"):
        assert "two numbers from 0 to 1" in renderer.refusal(line)
    renderer.ask("set crop.x 0,5")
    assert "not at that place" in renderer.refusal("point 0.9 0.5")


def test_the_mouse_picks_the_brightest_voxel_drags_a_crop_and_slides_the_slice(renderer, desktop):
    def drag(button, start, end):
        desktop.xdotool("mousemove", *np.round(start).astype(int), "keydown", "ctrl", "mousedown", button,
                        "mousemove", *np.round(end).astype(int), "mouseup", button, "keyup", "ctrl")

    desktop.window()
    drag(1, pixel_of(beads.VOXELS[0]), pixel_of(beads.VOXELS[1]))
    wait_for(lambda: renderer.ask("get cursor") == "%d,%d,%d" % tuple(beads.VOXELS[1]), "the cursor on the far bead")
    drag(3, pixel_of((30, 10, 23.5)), pixel_of((12, 35, 23.5)))
    wait_for(lambda: [renderer.ask(f"get crop.{axis}") for axis in "xyz"] == ["12,30", "10,35", "0,47"], "the crop")
    assert renderer.ask("get camera.azimuth") == 0

    renderer.ask("set slice pv")
    drag(2, pixel_of((20, 20, 23.5)), pixel_of((30, 36, 23.5)))
    wait_for(lambda: renderer.ask("get slice.position") == pytest.approx(36 / 47, abs=0.005), "the cut at row 36")


def test_a_still_has_the_ring_in_both_eyes_and_a_card_that_gives_the_value(source):
    settings = beads.SETTINGS | {"overlay": "show", "cursor": "37,30,40", "stereo": "side-by-side",
                                 "stereo.separation": 0.2}
    parallax = 0.3 * (1 / 1.5 - 1 / (1.5 + 40.5 / 48 - 0.5)) / np.tan(np.radians(20)) * SIZE[0] / 2
    for side, picture in zip((-0.5, 0.5), np.hsplit(render(source, settings, (2 * SIZE[0], SIZE[1])), 2)):
        ring = np.argwhere((picture[..., 0] - picture[..., 1] > 70) & (picture[..., 2] > 140))[:, ::-1]
        assert ring.mean(axis=0) == pytest.approx(pixel_of((37, 30, 40)) + (side * parallax, 0), abs=1)
    card = render(source, beads.SETTINGS | {"overlay": "on", "cursor": "37,30,40"}, (900, 720))[:200, 600:]
    assert find_text(card, "%.6g K" % fits.getdata(source)[40, 30, 37], 13) is not None


def test_a_snapshot_names_its_own_file(renderer, source):
    assert renderer.ask("snapshot") == str(*source.parent.glob("vitrine/snapshots/*.png"))


def test_the_console_shows_the_reading_plots_the_spectrum_and_locks_the_controllers(renderer, source):
    with Terminal() as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.shows("Histogram")
        terminal.press("6")
        terminal.shows("There is no cursor")
        renderer.ask("set cursor 35,31,38")
        terminal.shows("Voxel 35, 31, 38")
        terminal.press("Right", "Right", "Down", ".", ".")
        lines = terminal.shows("Voxel 37, 30, 40", "%.6g K" % fits.getdata(source)[40, 30, 37], "Radio velocity (LSRK)",
                               "Spectrum in K").splitlines()
        top = lines[next(y for y, line in enumerate(lines) if "Spectrum in K" in line) + 1]
        marker = next(line for line in lines if "▲" in line)
        assert top.index("█") == marker.index("▲"), "the bead's peak is at the cursor's channel"
        terminal.press("l")
        terminal.shows("LOCKED")
        assert renderer.ask("get hands.lock") == "on"
        terminal.leave_console()
