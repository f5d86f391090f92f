"""`vitrine moment`, against spectral-cube and numpy."""
import os
import warnings

import numpy as np
import pytest
from astropy import units
from astropy.io import fits
from numpy.testing import assert_allclose, assert_array_equal
from scipy.ndimage import convolve1d
from spectral_cube import SpectralCube

from cube_files import CLEAN, FREQUENCY, SKY, phantom, wcs_of, write
from program import info, set_options, vitrine

DATA = np.float32(phantom() + np.random.default_rng(9).normal(0, 0.1, phantom().shape))
GAUSS5, GAUSS9, GAUSS13 = [70, 56, 28], [924, 792, 495, 220, 66], [12870, 11440, 8008, 4368, 1820, 560, 120]


def moment(source, order, settings, folder):
    vitrine("moment", source, "--order", order, "-o", folder / "map.fits", *set_options(settings))
    with fits.open(folder / "map.fits", memmap=False) as file:
        file.verify("exception")
        return file[0].data, file[0].header


def summed(data, kept, width=5):
    kept = kept & np.isfinite(data)
    assert 0 < kept.mean() < 1
    return np.where(kept.any(axis=0), np.where(kept, data, 0).sum(axis=0, dtype=float) * width, np.nan)


def smoothed(data, sky, spectral):
    values, weights = np.nan_to_num(np.float64(data)), np.float64(np.isfinite(data))
    for axis, half in enumerate([spectral, sky, sky]):
        values, weights = (convolve1d(array, half[:0:-1] + half, axis, mode="constant") for array in (values, weights))
    return np.where(np.isfinite(data), values / np.maximum(weights, 1e-9), np.nan)


def sigmas(data, count):
    return np.nanmedian(data) + count * 1.4826 * np.nanmedian(abs(data - np.nanmedian(data)))


@pytest.fixture
def cube(tmp_path):
    return write(tmp_path / "cube.fits", DATA, BMAJ=0.006, BMIN=0.004, BPA=12.0)


def assert_matches_spectral_cube(path, level, convention, folder):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        hdu = fits.PrimaryHDU(*fits.getdata(path, header=True))
        hdu.header["CUNIT3"] = hdu.header["CUNIT3"].replace("HZ", "Hz")  # spectral-cube refuses capitals
        reference = SpectralCube.read(hdu).with_spectral_unit(units.km / units.s, velocity_convention=convention)
        reference = reference.with_mask(reference >= level * reference.unit)
        maps = reference.moment0(), reference.moment1(), reference.linewidth_sigma()
    for order, expected in enumerate(maps):
        found, header = moment(path, order, {"threshold.min": level}, folder)
        assert units.Unit(header["BUNIT"]) == expected.unit
        assert np.isfinite(found).sum() > 20
        assert_allclose(found, expected.value, rtol=2e-6, atol=1e-6)
    corner = found.shape[1] - 1, 0
    original = wcs_of(hdu.header).celestial  # spectral-cube's own maps lose the slant of an NCP projection
    assert wcs_of(header).pixel_to_world(*corner).separation(original.pixel_to_world(*corner)).deg < 1e-9


@pytest.mark.parametrize("changes", [{}, FREQUENCY, {"CDELT3": -5e3, "CROTA2": 30.0}])
def test_each_order_matches_spectral_cube(tmp_path, changes):
    assert_matches_spectral_cube(write(tmp_path / "cube.fits", DATA, **changes), 0.8, "radio", tmp_path)


@pytest.mark.parametrize("name, level, convention", [("wein069_wsrt_hi.fits", 0.001, "radio"),
                                                     ("ngc2903_whisp_hi.fits", 0.01, "optical")])
def test_observed_moments_match_spectral_cube(real_cubes, tmp_path, name, level, convention):
    assert_matches_spectral_cube(real_cubes / name, level, convention, tmp_path)


def test_the_map_keeps_the_beam_and_records_its_levels(cube, tmp_path):
    _, header = moment(cube, 0, {"threshold.min": 0.75}, tmp_path)
    assert [header[key] for key in ("BMAJ", "BMIN", "BPA", "NAXIS")] == [0.006, 0.004, 12, 2]
    assert "0.75" in str(header["HISTORY"])


SELECTIONS = {
    "everything": ({"threshold.min": "none"}, lambda: np.isfinite(DATA)),
    "limits that equal voxels": ({"threshold.min": DATA[3, 9, 7], "threshold.max": DATA[3, 9, 5]},
                                 lambda: (DATA >= DATA[3, 9, 7]) & (DATA <= DATA[3, 9, 5])),
    "sigmas and percent": ({"threshold.min": "2sigma", "threshold.max": "99%"},
                           lambda: (DATA >= sigmas(DATA, 2)) & (DATA <= np.nanpercentile(DATA, 99))),
    "negative signal": ({"threshold.min": "1.5sigma", "threshold.max": "99.5%", "signal": "negative"},
                        lambda: (-DATA >= sigmas(-DATA, 1.5)) & (-DATA <= np.nanpercentile(-DATA, 99.5))),
    "gauss5": ({"threshold.min": 0.5, "smooth": "gauss5"}, lambda: smoothed(DATA, GAUSS5, GAUSS5) >= 0.5),
    "sigmas after gauss9": ({"threshold.min": "3sigma", "smooth": "gauss9"},
                            lambda: (smooth := smoothed(DATA, GAUSS9, GAUSS9)) >= sigmas(smooth, 3)),
    "separate widths": ({"threshold.min": 0.3, "smooth": "gauss13", "smooth.spectral": "gauss5"},
                        lambda: smoothed(DATA, GAUSS13, GAUSS5) >= 0.3),
    "box5, with the sigma of the voxels": ({"threshold.min": "1sigma", "smooth": "box5"},
                                           lambda: smoothed(DATA, [1], [1, 1, 1]) >= sigmas(DATA, 1)),
    "a smoothed crop": ({"threshold.min": 0.2, "smooth": "gauss5", "crop.x": "3,12", "crop.y": "5,99", "crop.z": "2,7"},
                        lambda: (smoothed(DATA, GAUSS5, GAUSS5) >= 0.2) & np.pad(
                            np.ones((6, 9, 10), bool), [(2, 4), (5, 0), (3, 4)])),
}


@pytest.mark.parametrize("selection", SELECTIONS)
def test_the_original_voxels_are_summed_where_the_smoothed_cube_passes(cube, tmp_path, selection):
    settings, kept = SELECTIONS[selection]
    assert_allclose(moment(cube, 0, settings, tmp_path)[0], summed(DATA, kept()), rtol=1e-6)


def test_smoothing_has_no_seams_between_the_pieces_of_a_large_cube(tmp_path):
    data = np.random.default_rng(4).normal(0, 1, (40, 50, 3000)).astype("f4")
    smooth = smoothed(data, GAUSS5, GAUSS5)
    found, _ = moment(write(tmp_path / "wide.fits", data), 0, {"threshold.min": 0.2, "smooth": "gauss5"}, tmp_path)
    clear = (abs(smooth - 0.2) > 1e-6).all(axis=0)
    assert_allclose(found[clear], summed(data, smooth >= 0.2)[clear], rtol=1e-6)


def test_with_no_threshold_the_noise_is_left_out_as_in_the_picture(tmp_path):
    data = np.float32(phantom((30, 40, 50)) + np.random.default_rng(9).normal(0, 0.1, (30, 40, 50)))
    found, header = moment(write(tmp_path / "cube.fits", data), 0, {}, tmp_path)
    level = float(str(header["HISTORY"]).split()[6])
    assert level == pytest.approx(sigmas(data, 3), rel=0.01)
    assert_allclose(found, summed(data, data >= level), rtol=1e-6)


@pytest.mark.parametrize("side", ["inside", "outside"])
def test_a_mask_of_part_of_the_cube_selects_voxels(cube, tmp_path, side):
    labels = np.random.default_rng(2).integers(0, 3, (5, 6, 7), dtype="i4")
    mask = write(tmp_path / "mask.fits", labels, CRPIX1=1.0, CRPIX2=5.0, CRPIX3=1.0)
    inside = np.pad(labels > 0, [(2, 5), (3, 5), (4, 6)])
    found, _ = moment(cube, 0, {"threshold.min": "none", "mask": side, "mask.with": mask}, tmp_path)
    assert_allclose(found, summed(DATA, inside == (side == "inside")), rtol=1e-6)


def test_the_observed_flux_inside_a_mask_is_that_of_the_manifest(real_cubes, tmp_path):
    settings = {"threshold.min": "none", "mask": "inside", "mask.with": real_cubes / "ngc4047_edge_co_mask.fits.gz"}
    found, header = moment(real_cubes / "ngc4047_edge_co.fits.gz", 0, settings, tmp_path)
    assert (np.nansum(found, dtype=float), header["BUNIT"]) == (pytest.approx(1025.4009411281827 * 20), "K km/s")


@pytest.mark.parametrize("cards, unit, first, width", [
    ({**SKY, "CTYPE3": "AWAV", "CUNIT3": "Angstrom", "CRVAL3": 4750.0, "CRPIX3": 1.0, "CD3_3": 1.25},
     "Angstrom", 4750, 1.25),
    ({**CLEAN, "CTYPE3": "FREQ", "CUNIT3": "MHZ", "CRVAL3": 1400.0, "CDELT3": -0.5, "RESTFRQ": None},
     "MHz", 1401, -0.5),
    ({}, "chan", 0, 1),
])
def test_with_no_rest_value_the_axis_keeps_its_own_unit(tmp_path, cards, unit, first, width):
    path = write(tmp_path / "cube.fits", DATA, cards, BUNIT="mJy/arcsec^2")
    total, header = moment(path, 0, {"threshold.min": 1}, tmp_path)
    assert units.Unit(header["BUNIT"]) == units.Unit("mJy/arcsec^2") * units.Unit(unit)
    assert_allclose(total, summed(DATA, DATA >= 1, abs(width)), rtol=1e-6)
    mean, header = moment(path, 1, {"threshold.min": 1}, tmp_path)
    axis = first + width * np.arange(12)[:, None, None]
    assert header["BUNIT"] == unit
    assert_allclose(mean, summed(DATA * axis, DATA >= 1) / summed(DATA, DATA >= 1), rtol=1e-6, atol=1e-6)


def test_a_line_of_a_dataset_file_has_moments_in_velocity(tmp_path):
    wavelengths = 6500 + np.arange(120.0)
    spectrum = 3 + 0.01 * (wavelengths - 6500) + np.exp(-0.5 * ((wavelengths - 6570) / 2) ** 2)
    write(tmp_path / "ifu.fits", np.tile(spectrum[:, None, None], (1, 2, 3)), SKY, CTYPE3="WAVE", CUNIT3="Angstrom",
          CRVAL3=6500.0, CRPIX3=1.0, CDELT3=1.0)
    (tmp_path / "line.cfg").write_text('file = "ifu.fits";\nline = { range = "6558..6582 Angstrom"; rest = "656.28 nm";'
                                       'continuum = "6500..6540, 6600..6619 Angstrom"; };\n')
    assert info(tmp_path / "line.cfg")["shape"] == [3, 2, 25]
    for order, angstroms in (1, 7.2), (2, 2):
        found, _ = moment(tmp_path / "line.cfg", order, {"threshold.min": "none"}, tmp_path)
        assert_allclose(found, angstroms / 6562.8 * 299792.458, rtol=1e-4)


def test_a_map_replaces_an_earlier_map_but_never_an_input(cube, tmp_path):
    mask = write(tmp_path / "mask.fits", DATA)
    os.symlink(cube, tmp_path / "link.fits")
    for output in cube, mask, tmp_path / "link.fits":
        result = vitrine("moment", cube, "--order", 0, "-o", output, "--set", f"mask.with={mask}", status=1)
        assert "is an input" in result.stderr
        assert_array_equal(fits.getdata(output), DATA)
    assert [moment(cube, order, {}, tmp_path)[1]["BUNIT"] for order in (0, 1)] == ["Jy beam-1 km/s", "km/s"]
    assert len(list(tmp_path.iterdir())) == 4


def test_a_map_never_replaces_the_show_that_it_is_made_from(cube, tmp_path):
    show, text = tmp_path / "show.cfg", f'format = 1; cues = ({{ dataset = "{cube}"; }});'
    show.write_text(text)
    assert "is an input" in vitrine("moment", show, "--order", 0, "-o", show, status=1).stderr
    assert show.read_text() == text


@pytest.mark.parametrize("output, settings, cause", [
    ("missing/map.fits", {}, "No such file"),
    (".", {}, "not a regular file"),
    ("map.fits", {"crop.z": "50,60"}, "outside the cube"),
    ("map.fits", {"mask": "inside"}, "mask.with"),
])
def test_a_map_that_cannot_be_made_leaves_nothing_behind(cube, tmp_path, output, settings, cause):
    assert cause in vitrine("moment", cube, "--order", 1, "-o", tmp_path / output, *set_options(settings),
                            status=1).stderr
    assert list(tmp_path.iterdir()) == [cube]
