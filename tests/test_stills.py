"""What `render` makes with no settings, and what its pictures record."""
import numpy as np
import pytest
from astropy.io import fits

import phantoms
from comparison import files_of
from cube_files import write
from program import read_png, render, set_options, vitrine
from reference_data import Cube
from test_real_cubes import each_cube

NOISY = phantoms.noisy()
LOOK = {"overlay": "off", "transfer": "mip", "color": "intensity", "colormap": "magma", "threshold.min": "1.25sigma",
        "tone.white": "99.9%", "smooth": "gauss5", "mask": "inside", "crop.x": "2,20", "camera.azimuth": -100 / 3,
        "camera.target": "0.1,0,-0.05", "stereo": "side-by-side"}


@pytest.fixture
def still():
    with files_of(Cube(NOISY, mask=phantoms.fractions(NOISY.shape)[1] > 0.3)) as (path, companions):
        output = path.with_name("first.png")
        vitrine("render", path, "-o", output, "--size", "90x50", *set_options({**LOOK, **companions}))
        yield output


def test_a_picture_can_be_made_again_from_its_own_record(still, tmp_path):
    vitrine("render", still, "-o", tmp_path / "again.png")
    assert read_png(still).max() > 100
    assert np.array_equal(read_png(tmp_path / "again.png"), read_png(still))


def test_options_override_the_record(still):
    assert render(still, {"mask": "outside"}, (90, 50)).tolist() != read_png(still).tolist()


def test_the_record_names_files_but_not_their_folders(still):
    content = still.read_bytes()
    assert b"cube.fits" in content and b"mask.with.fits" in content
    assert still.parent.name.encode() not in content


@pytest.mark.parametrize("is_model", [False, True])
def test_the_file_disclaims_a_model_that_is_the_second_cube(tmp_path, is_model):
    first, second = write(tmp_path / "a.fits", NOISY), write(tmp_path / "b.fits", NOISY, VITMODEL=is_model)
    vitrine("render", first, "-o", tmp_path / "ratio.png", "--size", "16x16",
            *set_options({"ratio": "ray", "ratio.with": second, "overlay": "off"}))
    assert (b"A model, not an observation" in (tmp_path / "ratio.png").read_bytes()) == is_model


def assert_shows_signal(source, outline):
    """Something is bright, and most of the box is left dark."""
    picture = render(source, {"overlay": "off"}, (160, 120)).max(-1)
    box = render(outline, {"overlay": "off", "threshold.min": "none", "transfer": "first", "color": "position"},
                 (160, 120)).max(-1) > 0
    assert picture.max() > 128
    assert (picture[box] > 64).mean() > 0.002
    assert (picture[box] < 32).mean() > 0.25


@each_cube
def test_an_observed_cube_shows_its_signal_with_no_settings(real_cubes, entry):
    if "placeholder" in entry["nature"]:
        pytest.skip("its voxels are not data")
    assert_shows_signal(real_cubes / entry["file"], outline=real_cubes / entry["file"])


MADE_UP = {"noise-free": phantoms.clumps(), "masked with zeros": np.where(NOISY > 3, NOISY, 0),
           "masked with blanks": np.where(NOISY > 3, NOISY, np.nan), "a mask itself": 1.0 * (NOISY > 3)}


@pytest.mark.parametrize("kind", MADE_UP)
def test_a_cube_with_no_usable_noise_shows_its_signal_with_no_settings(kind):
    with files_of(Cube(MADE_UP[kind])) as (path, _), files_of(Cube(NOISY)) as (outline, _):
        assert_shows_signal(path, outline)


def test_a_minimum_projection_shows_absorption_with_no_other_setting(tmp_path):
    data = np.random.default_rng(1).normal(size=(20, 16, 16)).astype("f4")
    data[9:12, 6:10, 6:10] -= 15
    fits.writeto(tmp_path / "dip.fits", data)
    picture = render(tmp_path / "dip.fits", {"transfer": "min", "colormap": "gray", "overlay": "off"}, (64, 64))
    assert picture[31:33, 31:33].max() < 80 and picture[20:24, 24:40].min() > 180
