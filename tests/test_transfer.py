"""From samples to pixels: transfer functions, colours and tone, against the reference ray caster."""
import numpy as np
import pytest

import phantoms
from comparison import TOLERANCE, assert_matches, cases, draw
from reference_data import Cube

SLOPED = Cube(phantoms.sloped())
NOISY = Cube(phantoms.noisy())
FACE_ON = {"camera.azimuth": 0, "camera.elevation": 0, "camera.projection": "parallel"}


@pytest.mark.parametrize("color", ["intensity", "velocity", "position"])
@pytest.mark.parametrize("transfer", ["mip", "avip", "mean", "first", "surface"])
def test_each_transfer_function_with_each_colouring(transfer, color):
    assert_matches(SLOPED, {"transfer": transfer, "color": color, "colormap": "viridis", "threshold.min": 2.8,
                            "threshold.mode": "clip"})


@cases(
    "transfer=mip",
    "transfer=min signal=negative",
    "transfer=min threshold.min=none colormap=inferno tone.white=2",
    "transfer=mean",
    "transfer=avip opacity=0.05",
    "transfer=avip opacity=4 threshold.min=2 colormap=inferno",
    "transfer=mip color=velocity opaque=on threshold.min=2",
    "transfer=mip color=position tone.white=4 threshold.min=2",
    "transfer=mip threshold.min=2 threshold.max=6",
    "threshold.min=2 threshold.max=6 threshold.mode=scale",
    "threshold.min=2 threshold.max=6 threshold.mode=clip",
    "threshold.max=3",
    "threshold.min=1 threshold.max=8 tone.white=4",
    "threshold.min=1 threshold.mode=clip tone.white=20 opacity=0.8",
    "threshold.min=1 tone.stretch=sqrt",
    "threshold.min=1 tone.stretch=square",
    "threshold.min=1 tone.stretch=log opacity=0.1",
    "threshold.min=1 tone.stretch=asinh",
    "signal=negative threshold.min=-1",
    "sampling=nearest threshold.min=2",
    "sampling=nearest transfer=mip",
)
def test_tone(settings):
    assert_matches(SLOPED, settings)


@cases(
    "threshold.min=3sigma",
    "threshold.min=-1sigma threshold.max=2.5sigma opacity=0.1",
    "threshold.min=90% threshold.max=99.5%",
    "threshold.min=2sigma tone.white=97%",
    "threshold.min=1.5sigma color=sigma colormap=viridis",
    "threshold.min=0.5sigma signal=negative",
)
def test_levels_in_noise_and_percent(settings):
    assert_matches(NOISY, settings)


@pytest.mark.parametrize("scale, offset", [(1e-20, 0), (1e25, 0), (0.1, 1000), (1, -1000)])
@cases("threshold.min=2sigma", "transfer=mip")
def test_any_magnitude_keeps_its_precision(scale, offset, settings):
    assert_matches(Cube(phantoms.noisy() * scale + offset), settings)


@pytest.mark.parametrize("values", [(1, 2, 3, 4, 5), (0.1, 0.37, 0.52, 0.93, 1.7)])
@pytest.mark.parametrize("sampling", ["nearest", "linear"])
def test_the_limits_themselves_are_kept(values, sampling):
    values = np.float32(values)
    stripes = Cube(np.broadcast_to(np.repeat(values, 4), (6, 20, 20)))
    picture = draw(stripes, {**FACE_ON, "transfer": "mip", "sampling": sampling, "threshold.mode": "clip",
                             "threshold.min": float(values[1]), "threshold.max": float(values[3]),
                             "camera.fov": 90, "camera.distance": 0.5}, (25, 25))
    expected = 255 * (values - values[0]) / np.ptp(values) * [0, 1, 1, 1, 0]
    assert picture[12, 2::5, 0] == pytest.approx(expected, abs=TOLERANCE)


@pytest.mark.parametrize("threshold", ["none", 0.5, 0.9])
@pytest.mark.parametrize("azimuth", [0, 35, 65])
def test_a_sheet_one_channel_thick_shows_no_bands(azimuth, threshold):
    sheet = np.zeros((21, 40, 40))
    sheet[10] = 1
    # The view is narrow enough for every ray to cross the sheet.
    picture = draw(Cube(sheet), {"transfer": "mip", "threshold.min": threshold, "threshold.mode": "clip",
                                 "camera.azimuth": azimuth, "camera.fov": 7})
    assert picture.min() >= 254
