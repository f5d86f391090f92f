"""The generated cubes, measured as an astronomer would measure observed ones."""
import os

import astropy.units as u
import numpy as np
import pytest
from astropy.io import fits
from astropy.wcs import WCS
from scipy import ndimage, stats

from program import info, vitrine

NAMES = ("galaxy", "pair-co10", "pair-co21", "survey", "bench-galaxy", "bench-mosaic", "bench-random")


class Model:
    def __init__(self, folder, name, *arguments, **options):
        self.path = folder / f"{name}.fits"
        vitrine("model", name, "-o", self.path, *arguments, **options)
        self.data, self.header = fits.getdata(self.path, header=True, memmap=False)
        self.wcs = WCS(self.header)
        self.rest = self.header["RESTFRQ"] * u.Hz
        spectral = self.wcs.spectral.pixel_to_world_values(np.arange(len(self.data))) * self.wcs.wcs.cunit[2]
        self.velocities_kms = spectral.to_value(u.km / u.s, u.doppler_radio(self.rest))
        self.noise = np.nanstd(self.data[[0, -1]])

    def moments(self, clip_sigmas=5):
        """The summed flux and its mean velocity, where there is any."""
        signal = np.where(self.data > clip_sigmas * self.noise, self.data, 0)
        flux = signal.sum(axis=0)
        return flux, np.tensordot(self.velocities_kms, signal, 1) / np.where(flux > 0, flux, np.nan)


@pytest.fixture(scope="module")
def galaxy(tmp_path_factory):
    return Model(tmp_path_factory.mktemp("models"), "galaxy")


def correlation(a, b):
    return np.corrcoef(a.ravel(), b.ravel())[0, 1]


@pytest.mark.parametrize("name", NAMES)
def test_a_model_is_labelled_and_needs_no_repair(tmp_path, name):
    model = Model(tmp_path, name, "--shape", "40x30x20")
    assert model.data.shape == (20, 30, 40)
    assert model.header["VITMODEL"] is True and model.header["OBJECT"].startswith("Model")
    assert model.wcs.has_celestial and u.Unit(model.header["BUNIT"])
    assert np.all(np.diff(model.velocities_kms) > 0)
    assert info(model.path)["notes"] == []


def test_a_seed_gives_the_same_voxels_on_any_number_of_cores(tmp_path):
    def voxels(seed, **options):
        return Model(tmp_path, "galaxy", "--shape", "64x64x32", "--seed", seed, **options).data

    one_core = {min(os.sched_getaffinity(0))}
    assert np.array_equal(voxels(7), voxels(7, preexec_fn=lambda: os.sched_setaffinity(0, one_core)))
    assert abs(correlation(voxels(7)[:2], voxels(8)[:2])) < 0.1


def test_the_benchmark_noise_is_gaussian_and_correlated_over_the_beam_alone(tmp_path):
    model = Model(tmp_path, "bench-galaxy", "--shape", "512x512x87")
    noise = model.data[:, :, :100].astype(float)  # beside the galaxy
    assert noise.std() == pytest.approx(5e-4, rel=0.01)
    assert noise[:, :, 0].std() == pytest.approx(5e-4, rel=0.03)
    assert np.mean(noise > 3.4 * 5e-4) == pytest.approx(stats.norm.sf(3.4), rel=0.2)
    assert model.header["BMAJ"] / model.header["CDELT2"] == pytest.approx(4)
    for lag in (1, 2, 4):
        expected = 0.25 ** ((lag / 4) ** 2)  # a Gaussian beam's autocorrelation
        assert correlation(noise[:, lag:], noise[:, :-lag]) == pytest.approx(expected, abs=0.01)
        assert correlation(noise[:, :, lag:], noise[:, :, :-lag]) == pytest.approx(expected, abs=0.01)
    assert abs(correlation(noise[1:], noise[:-1])) < 0.01

    assert 12 < model.data.max() / 5e-4 < 15.5  # a peak of 12, and the noise on it
    gas = np.argwhere((ndimage.uniform_filter(model.data, 5) > 3.5 * 5e-4).any(axis=0))
    assert np.ptp(gas[:, 0]) / 512 == pytest.approx(0.6, abs=0.06)


def test_the_galaxy_rotates_with_a_flat_curve(galaxy):
    assert galaxy.rest.to_value(u.MHz) == pytest.approx(1420.40575)
    flux, velocity_kms = galaxy.moments()
    y, x = np.indices(flux.shape)
    centre = galaxy.wcs.celestial.pixel_to_world(191.5, 176)
    sky = galaxy.wcs.celestial.pixel_to_world(x, y)
    radius, angle = centre.separation(sky).arcsec, centre.position_angle(sky).deg
    for distance in (250, 350, 450):
        for position_angle, sign in ((275, 1), (95, -1)):
            patch = (np.abs(radius - distance) < 25) & (np.abs(angle - position_angle) < 6)
            along_sight = np.nanmedian(velocity_kms[patch]) - 620
            assert along_sight == pytest.approx(sign * 205 * np.sin(np.radians(38)), abs=10)


def test_another_shape_samples_the_same_galaxy(galaxy, tmp_path):
    coarse = Model(tmp_path, "galaxy", "--shape", "128x128x64")
    binned = galaxy.data.reshape(64, 2, 128, 3, 128, 3).mean(axis=(1, 3, 5))
    assert correlation(coarse.data, ndimage.gaussian_filter(binned, (0, 0.9, 0.9))) > 0.9
    np.testing.assert_allclose(coarse.wcs.pixel_to_world_values(10, 20, 30),
                               galaxy.wcs.pixel_to_world_values(31, 61, 60.5), rtol=1e-10)


def test_the_pair_lines_up_by_its_coordinates_and_has_the_documented_ratio(tmp_path):
    first, second = (Model(tmp_path, name) for name in ("pair-co10", "pair-co21"))
    assert (second.rest / first.rest).value == pytest.approx(2, rel=1e-4)
    assert second.header["BMAJ"] == pytest.approx(first.header["BMAJ"])
    assert abs(correlation(first.data[0], second.data[0])) < 0.05

    z, y, x = np.nonzero(first.data > 15 * first.noise)
    x2, y2 = second.wcs.celestial.world_to_pixel(first.wcs.celestial.pixel_to_world(x, y))
    z2 = np.interp(first.velocities_kms[z], second.velocities_kms, np.arange(len(second.data)))
    aligned = ndimage.map_coordinates(second.data, (z2, y2, x2), order=1)
    assert correlation(first.data[z, y, x], aligned) > 0.85
    assert correlation(first.data[z, y, x], second.data[z, y, x]) < 0.3, "the two grids hardly differ"

    ratio = aligned / first.data[z, y, x]
    assert 0.45 < np.percentile(ratio, 1) < 0.6 and 1 < np.percentile(ratio, 99) < 1.2
    in_the_collision, in_the_tail = np.hypot(x - 88, y - 97) < 8, x > 200
    assert np.median(ratio[in_the_collision]) > 1 and np.median(ratio[in_the_tail]) < 0.65


def test_the_mosaic_is_blank_outside_one_tilted_polygon(tmp_path):
    model = Model(tmp_path, "bench-mosaic", "--shape", "200x200x35")
    blank = np.isnan(model.data)
    assert (blank == blank[0]).all() and ndimage.label(~blank[0])[1] == 1
    assert 0.2 < blank.mean() < 0.4 and blank[0, ::199, ::199].all()
    assert not np.array_equal(blank[0], blank[0, ::-1])
    assert np.nanmax(model.data) > 100 * model.noise


def test_the_random_cube_is_uniform_and_independent(tmp_path):
    data = Model(tmp_path, "bench-random").data
    assert data.shape == (128, 128, 128) and 0 <= data.min() and data.max() < 1
    np.testing.assert_allclose(np.histogram(data, 10, (0, 1))[0] / data.size, 0.1, atol=0.001)
    assert all(abs(correlation(data, np.roll(data, 1, axis))) < 0.003 for axis in range(3))


@pytest.mark.parametrize("arguments, words", [
    (("andromeda",), ("andromeda", *NAMES)),
    (("galaxy", "--shape", "1x50x50"), ("from 2 to 8192",)),
    (("galaxy", "--shape", "8000x8000x8000"), ("too large",)),
])
def test_a_bad_request_is_refused_with_the_cause(tmp_path, arguments, words):
    message = vitrine("model", *arguments, "-o", tmp_path / "out.fits", status=1).stderr
    assert all(word in message for word in words) and not list(tmp_path.iterdir())
