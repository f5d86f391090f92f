"""The live renderer's commands."""
import shutil

import numpy as np
import pytest
from astropy.io import fits

from program import ROOT, Renderer, read_png, render, vitrine, wait_for


@pytest.fixture(scope="module")
def cubes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    vitrine("model", "galaxy", "--shape", "48x48x32", "-o", folder / "first.fits")
    vitrine("model", "bench-mosaic", "--shape", "40x40x24", "-o", folder / "second.fits")
    return folder


@pytest.fixture
def renderer(cubes):
    with Renderer(cubes / "first.fits", "--set", "overlay=off") as running:
        yield running


def test_every_setting_reads_back_in_a_form_that_set_accepts(renderer):
    renderer.ask("set camera.azimuth 0.30000000000000004")
    renderer.ask("set threshold.min 1e-20")
    for setting in renderer.ask("describe")["settings"]:
        value = renderer.ask(f"get {setting['name']}")
        assert renderer.ask(f"set {setting['name']} {value}") == value
    assert renderer.ask("get camera.azimuth") == 0.1 + 0.2
    assert renderer.ask("get threshold.min") == 1e-20


@pytest.mark.parametrize("line, cause", [
    ("set transfr mip", "did you mean transfer?"),
    ("set transfer xray", "mip, avip"),
    ("set opacity nan", "a number from 0"),
    ("set camera.distance -1", "a number from"),
    ("set threshold.min 101%", "percentile"),
    ("set crop.x 9,3", "rising order"),
    ("set dimmer 0 over soon", "seconds"),
    ("set dimmer", "usage: set"),
    ("stauts", "did you mean status?"),
    ("screenshot /no/such/folder/a.png", "no folder"),
    ("open /no/such.fits", "No such file"),
    ("set ratio.with /no/such.fits", "No such file"),
    ("set cube.hdu 7", "HDU"),
])
def test_a_bad_command_names_the_cause_and_changes_nothing(renderer, line, cause):
    before = renderer.screenshot()
    assert cause in renderer.refusal(line)
    assert np.array_equal(renderer.screenshot(), before) and before.max() > 100


def test_a_bad_file_leaves_the_picture(renderer, cubes, tmp_path):
    whole = (cubes / "second.fits").read_bytes()
    (tmp_path / "cut.fits").write_bytes(whole[:len(whole) // 2])
    (tmp_path / "text.fits").write_text("not a cube\n" * 400)
    fits.writeto(tmp_path / "flat.fits", np.ones((8, 8), "f4"))
    fits.writeto(tmp_path / "blank.fits", np.full((4, 4, 4), np.nan, "f4"))
    before = renderer.screenshot()
    for name, cause in [("cut", "truncated"), ("text", "not a FITS"), ("flat", "2D"), ("blank", "blank")]:
        assert cause in renderer.refusal(f'open "{tmp_path / name}.fits"')
    assert renderer.ask("status")["source"] == str(cubes / "first.fits")
    assert np.array_equal(renderer.screenshot(), before)


def test_a_screenshot_equals_the_still_of_the_same_settings(renderer, cubes):
    settings = {"overlay": "off", "smooth": "gauss5", "transfer": "mip", "stereo": "anaglyph", "camera.azimuth": -70}
    for name, value in settings.items():
        renderer.ask(f"set {name} {value}")
    assert np.array_equal(renderer.screenshot(), render(cubes / "first.fits", settings))


def test_commands_sent_together_take_effect_in_their_order(renderer, cubes, tmp_path):
    renderer.client.send(f"open {cubes / 'second.fits'}", "set threshold.min 0.02", f"screenshot {tmp_path / 'a.png'}",
                         "set colormap ice", f"screenshot {tmp_path / 'b.png'}", f"open {cubes / 'first.fits'}",
                         f"screenshot {tmp_path / 'c.png'}")
    assert all(renderer.client.reply()["ok"] for _ in range(7))
    for name, source, settings in [("a", "second", {"threshold.min": 0.02}),
                                   ("b", "second", {"threshold.min": 0.02, "colormap": "ice"}),
                                   ("c", "first", {"colormap": "ice"})]:
        assert np.array_equal(read_png(tmp_path / f"{name}.png"),
                              render(cubes / f"{source}.fits", settings | {"overlay": "off"})), name


def test_opening_resets_what_belonged_to_the_last_dataset(renderer, cubes):
    kept = {"threshold.max": "9sigma", "transfer": "mip", "smooth": "box3", "camera.azimuth": 77}
    reset = {"threshold.min": "auto", "crop.x": "all", "ratio": "off", "ratio.with": "none", "mask": "off"}
    for name, value in (kept | {"threshold.min": 0.001, "crop.x": "3,20", "ratio.with": cubes / "first.fits",
                                "ratio": "ray", "mask": "inside"}).items():
        renderer.ask(f"set {name} {value}")
    renderer.ask(f"open {cubes / 'second.fits'}")
    assert {name: renderer.ask(f"get {name}") for name in kept | reset} == kept | reset


def test_opening_a_file_again_reads_it_again(renderer, cubes, tmp_path):
    path = tmp_path / "changing.fits"
    for name, shape in (("first", [48, 48, 32]), ("second", [40, 40, 24])):
        shutil.copy(cubes / f"{name}.fits", path)
        renderer.ask(f"open {path}")
        assert renderer.ask("status")["shape"] == shape


def test_a_slow_load_holds_up_neither_frames_nor_other_commands_and_can_be_cancelled(renderer, cubes, tmp_path):
    slow = tmp_path / "slow.cfg"
    slow.write_text('model = "bench-galaxy"; shape = [2048, 2048, 128];')
    other = type(renderer.client)(renderer.socket_path)
    renderer.client.send(f"open {slow}", "set dimmer 0")
    first = wait_for(lambda: (status := other.ask("status"))["loading"] and status, "the load to start")
    wait_for(lambda: other.ask("status")["frame"] > first["frame"] + 2, "frames during the load")
    assert other.ask("get dimmer") == 0
    assert other.ask("cancel") == 1
    assert renderer.client.reply() == {"ok": False, "error": "cancelled"}
    assert renderer.client.reply() == {"ok": True, "value": 0}
    assert other.ask("status")["source"] == str(cubes / "first.fits")
    other.close()


def test_a_number_glides_to_its_value(renderer):
    renderer.ask("set camera.azimuth 0")
    renderer.ask("set camera.azimuth 90 over 1.5")
    seen = []
    wait_for(lambda: seen.append(renderer.ask("get camera.azimuth")) or seen[-1] == 90, "the end of the glide")
    assert seen == sorted(seen) and any(5 < value < 85 for value in seen)


def test_a_choice_dissolves_over_several_frames(renderer):
    wait_for(lambda: renderer.ask("status")["idle"], "a still picture")
    renderer.ask("set colormap ice over 1.5")
    first = wait_for(lambda: not (status := renderer.ask("status"))["idle"] and status, "the dissolve")
    last = wait_for(lambda: (status := renderer.ask("status"))["idle"] and status, "its end")
    assert last["frame"] > first["frame"] + 3


def test_steps_go_up_and_come_back(renderer):
    renderer.ask("set threshold.min 3sigma")
    assert [renderer.ask(f"step threshold.min {count}") for count in (1, 4, -5)] == ["3.2sigma", "4sigma", "3sigma"]
    assert renderer.ask("step threshold.min -500") == "none"
    assert renderer.ask("step threshold.max -1").endswith("sigma")
    assert renderer.ask("step threshold.max 3") == "none"
    assert renderer.ask("step smooth -1") == "gauss13"
    renderer.ask("reset")
    assert renderer.ask("get smooth") == "off"


def test_the_histogram_counts_what_numpy_does(renderer, cubes):
    histogram = renderer.ask("histogram")
    values = fits.getdata(cubes / "first.fits").ravel()
    expected = np.cumsum(np.histogram(values, histogram["edges"])[0])
    assert sum(histogram["counts"]) == values.size
    assert np.abs(np.cumsum(histogram["counts"]) - expected).max() < 0.001 * values.size


def test_quit_replies_and_removes_the_socket(renderer):
    assert renderer.ask("quit") is None
    assert renderer.process.wait(30) == 0 and not renderer.socket_path.exists()


def test_the_reference_page_is_current():
    assert (ROOT / "docs" / "reference.md").read_text() == vitrine("reference").stdout
