"""Dataset files, as people write and save them."""
import json
import os

import numpy as np
import pytest
from astropy.io import fits

from program import Renderer, info, render, vitrine

CLEAN = '''format = 1;
title = "Nébuleuse";
file = "data/cube.fits";
settings = {
    transfer = "mip";
    threshold-min = 2.0;
    camera = { azimuth = -30.0; target = (0.1, 0.0, 0.0); };
    overlay = "off";
};
'''
SAME = {"transfer": "mip", "threshold.min": 2, "camera.azimuth": -30, "camera.target": "0.1,0,0", "overlay": "off"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    fits.writeto(tmp_path / "data" / "cube.fits", np.random.default_rng(2).normal(size=(9, 11, 13)).astype("f4"))
    return tmp_path


@pytest.mark.parametrize("text", [
    CLEAN,
    "\ufeff" + CLEAN.replace("\n", "\r\n"),
    CLEAN + "# a last comment, with no newline",
    CLEAN.replace(".0", "").replace('"off"', "false").replace("threshold-min", "Threshold_Min").replace("mip", "MIP"),
], ids=["clean", "windows", "comment", "typed"])
def test_a_dataset_file_gives_the_picture_of_its_settings(folder, text):
    (folder / "set.cfg").write_bytes(text.encode())
    expected = render(folder / "data" / "cube.fits", SAME)
    assert np.array_equal(render(folder / "set.cfg"), expected) and expected.max() > 100


def test_the_command_line_wins_over_the_file(folder):
    (folder / "set.cfg").write_text(CLEAN)
    changed = {"camera.azimuth": 100}
    assert np.array_equal(render(folder / "set.cfg", changed), render(folder / "data" / "cube.fits", SAME | changed))


@pytest.mark.parametrize("wrong, right, message", [
    ("format = 2", "format = 1", ":1: format 2 is unknown"),
    ("titel", "title", ":2: unknown entry 'titel'; did you mean title?"),
    ("“Nébuleuse”", '"Nébuleuse"', "plain double quotes"),
    ("data/none.fits", "data/cube.fits", "none.fits: No such file"),
    ('"map"', '"mip"', ":5: transfer cannot be 'map'"),
    ("mip", '"mip"', "put the value in double quotes"),
    ("threshold.min", "threshold-min", "with a hyphen"),
    ("2,0", "2.0", "decimal point"),
    ("azimut ", "azimuth ", ":7: unknown setting 'camera.azimut'; did you mean camera.azimuth?"),
    ("stereo", "overlay", ":8: stereo belongs to the display"),
    ('""', '"data/cube.fits"', ":3: file needs the name"),
    ("data\\new.fits", "data/cube.fits", ":3: there is no such file; write /"),
    ("threshold_min = 3", 'overlay = "off"', ":8: settings.threshold.min is given twice"),
    ("seed = 3", "format = 1", "belong to a model"),
    ('model = "galaxy"; nature = "observation"', 'file = "data/cube.fits"', "cannot be called an observation"),
    ("", 'file = "data/cube.fits";', "needs either file"),
])
def test_a_fault_is_named(folder, wrong, right, message):
    (folder / "set.cfg").write_text(CLEAN.replace(right, wrong))
    assert message in vitrine("check", folder / "set.cfg", status=1).stderr


def test_a_tilde_stands_for_the_home_folder(folder):
    (folder / "set.cfg").write_text('file = "~/cube.fits"; settings = { mask-with = "~/cube.fits"; };')
    env = os.environ | {"HOME": str(folder / "data")}
    vitrine("check", folder / "set.cfg", env=env)
    vitrine("info", folder / "set.cfg", "--set", "mask.with=~/cube.fits", env=env)  # a shell leaves this one alone


@pytest.mark.parametrize("text", ["6510..6520 Angstrom", "6510–6520\u00a0\u212b", "6520 - 6510 A", "0.651 to 0.652 µm",
                                  "6.51e-7-6.52e-7 m"])
def test_a_range_may_be_written_as_in_a_paper(tmp_path, text):
    header = fits.Header({"CTYPE3": "AWAV", "CUNIT3": "Angstrom", "CRVAL3": 6500, "CDELT3": 1, "CRPIX3": 1})
    fits.writeto(tmp_path / "ifu.fits", np.arange(6500, 6540, dtype="f4")[:, None, None] * np.ones((2, 2)), header)
    (tmp_path / "ifu.cfg").write_bytes(f'file = "ifu.fits"; line = {{ range = "{text}"; }};'.encode())
    found = info(tmp_path / "ifu.cfg")
    assert (found["min"], found["max"]) == (6510, 6520)


@pytest.mark.parametrize("cards, nature, is_model", [
    ({"ORIGIN": "TiRiFiC"}, None, True), ({"ORIGIN": "TiRiFiC"}, "observation", False), ({}, "model", True),
    ({"TELESCOP": "Westerbork Synthesis Radio Telescope"}, None, False), ({"VITMODEL": True}, "observation", True),
])
def test_a_dataset_overrules_only_a_guess_that_a_cube_is_a_model(folder, cards, nature, is_model):
    fits.writeto(folder / "cube.fits", np.ones((2, 2, 2), "f4"), fits.Header(cards))
    (folder / "set.cfg").write_text('file = "cube.fits";' + (f'nature = "{nature}";' if nature else ""))
    assert info(folder / "set.cfg")["model"] == is_model


def test_the_bundled_pair_shows_the_ratios_that_it_was_made_with():
    """docs/models.md: about 0.55 to 0.65 in most of the gas, and above 1 where the discs collide."""
    gray = render("pair-ratio", {"overlay": "off", "colormap": "gray", "ratio.min": 0, "ratio.max": 2}, (160, 120))
    ratios = gray[gray > 0] / 255 * 2
    assert 0.5 < np.median(ratios) < 0.8 and 0.95 < np.percentile(ratios, 99) < 1.3


def test_another_encoding_is_named(folder):
    (folder / "set.cfg").write_bytes(CLEAN.encode("utf-16"))
    assert "UTF-8" in vitrine("check", folder / "set.cfg", status=1).stderr


def test_two_lines_of_one_cube_give_their_ratio_without_the_continuum(tmp_path):
    wavelength = 6500 + 0.5 * np.arange(300)
    lines = [np.exp(-0.5 * ((wavelength - rest) / (rest * 2e-4)) ** 2) for rest in (6562.8, 6583.4)]
    ratio = np.linspace(0.2, 0.8, 8)[None, None, :]
    continuum = 3 + 0.01 * (wavelength - 6500)
    data = (continuum + lines[0])[:, None, None] + ratio * lines[1][:, None, None] * np.ones((8, 1))
    header = fits.Header({"CTYPE3": "AWAV", "CUNIT3": "Angstrom", "CRVAL3": 6500, "CDELT3": 0.5, "CRPIX3": 1})
    fits.writeto(tmp_path / "ifu.fits", data.astype("f4"), header)
    continuum = 'continuum = "6510..6540, 6610..6640 Angstrom";'
    (tmp_path / "ifu.cfg").write_text(f'''file = "ifu.fits";
        line = {{ range = "6555..6571 Angstrom"; rest = "6562.8 Angstrom"; {continuum} }};
        ratio-line = {{ range = "6575..6592 Angstrom"; rest = "6583.4 Angstrom"; {continuum} }};''')
    assert info(tmp_path / "ifu.cfg")["max"] == pytest.approx(1, abs=0.02)
    picture = render(tmp_path / "ifu.cfg", {
        "ratio": "ray", "ratio.max": 1, "threshold.min": 0.1, "ratio.threshold": "none", "color": "intensity",
        "colormap": "gray", "overlay": "off", "camera.projection": "parallel", "camera.azimuth": 0,
        "camera.elevation": 0, "camera.distance": 2, "camera.fov": 2 * np.degrees(np.arctan(0.25))}, (8, 8))
    assert picture[4, :, 0] / 255 == pytest.approx(ratio.ravel(), abs=0.02)


def test_the_list_offers_bundled_datasets_dataset_files_and_cubes(folder):
    (folder / "set.cfg").write_text(CLEAN)
    (folder / "notes.txt").write_text("not a dataset")
    with Renderer(folder / "set.cfg", "--datasets", folder / "data") as renderer:
        offered = {row["source"]: row for row in renderer.ask("datasets")}
        assert offered["galaxy"]["model"] and offered[str(folder / "set.cfg")]["title"] == "Nébuleuse"
        assert str(folder / "data" / "cube.fits") in offered and str(folder / "notes.txt") not in offered


@pytest.mark.parametrize("arguments", [
    ["render", "galaxy"], ["render", "-o", "a.png"], ["bench", "galaxy", "--frames", "0"], ["--size", "12"],
    ["info", "galaxy", "--frames", "3"], ["--display", "wall"], ["--bogus"], ["one.fits", "two.fits"],
])
def test_bad_usage_has_its_own_exit_status(arguments):
    assert vitrine(*arguments, status=2).stderr.startswith("vitrine: ")


def test_an_output_never_replaces_an_input(folder):
    cube = folder / "data" / "cube.fits"
    before = cube.read_bytes()
    (folder / "set.cfg").write_text(CLEAN)
    (folder / "link.png").symlink_to(cube)
    assert "is an input" in vitrine("render", folder / "set.cfg", "-o", folder / "link.png", status=1).stderr
    assert cube.read_bytes() == before and (folder / "link.png").is_symlink()


def test_bench_reports_its_figures(folder):
    result = vitrine("bench", folder / "data" / "cube.fits", "--frames", 3, "--size", "40x30", "--json")
    figures = json.loads(result.stdout)
    assert 0 < figures["frame_ms"] <= figures["worst_ms"] and figures["load_ms"] > 0 and figures["renderer"]
