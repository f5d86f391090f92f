"""Second cubes, masks and single lines, voxel by voxel against astropy and scipy."""
import numpy as np
import pytest
from astropy import units
from astropy.coordinates import SkyCoord, SpectralCoord
from astropy.io import fits
from numpy.testing import assert_allclose, assert_array_equal
from scipy.ndimage import map_coordinates

from cube_files import C, CLEAN, FREQUENCY, HI, SKY, derive, phantom, wcs_of, write

CENTRE = SkyCoord(308.69, 60.15, unit="deg", frame="fk5")


def sky_at(frame, types=("RA---TAN", "DEC--TAN"), **cards):
    """A finer, turned grid around the clean cube's centre."""
    centre = CENTRE.transform_to(frame).spherical
    return {"CTYPE1": types[0], "CTYPE2": types[1], "CRVAL1": centre.lon.deg, "CRVAL2": centre.lat.deg,
            "CRPIX1": 9.3, "CRPIX2": 7.1, "CDELT1": -0.0017, "CDELT2": 0.0015, "CROTA2": 21.0,
            "RADESYS": None, "EQUINOX": None, **cards}


def positions(source_wcs, onto_wcs, shape, channels):
    """Where astropy puts each voxel of a cube of this shape in the source, as (z, y, x)."""
    y, x = np.indices(shape[1:])
    x, y = source_wcs.celestial.world_to_pixel(onto_wcs.celestial.pixel_to_world(x, y))
    return np.array(np.broadcast_arrays(np.reshape(channels, (-1, 1, 1)), y, x))


def sample(data, at, order):
    inside = np.all([(along >= -0.5) & (along < n - 0.5) for along, n in zip(at, data.shape)], axis=0)
    known = np.isfinite(data)
    values, weights, nearest_known = (map_coordinates(array.astype(float), at, order=degree, mode="nearest")
                                      for array, degree in ((np.nan_to_num(data), order), (known, order), (known, 0)))
    return np.where(inside & (nearest_known > 0), values / np.maximum(weights, 1e-9), np.nan)


@pytest.fixture
def onto(tmp_path):
    return write(tmp_path / "onto.fits", phantom(seed=2))


SKIES = {
    "turned": sky_at("fk5", RADESYS="FK5"),
    "icrs": sky_at("icrs", RADESYS="ICRS"),
    "fk4": sky_at("fk4", EPOCH=1950.0),
    "fk5 of 1975": sky_at(SkyCoord(0, 0, unit="deg", frame="fk5", equinox="J1975"), RADESYS="FK5", EQUINOX=1975.0),
    "galactic": sky_at("galactic", ("GLON-TAN", "GLAT-TAN")),
    "shifted by whole pixels": {"CRPIX1": 8.0, "CRPIX2": 6.0},
}


@pytest.mark.parametrize("sky", SKIES)
def test_a_second_cube_is_interpolated_at_the_same_place_on_the_sky(tmp_path, onto, sky):
    data, cards = phantom(), {**CLEAN, **SKIES[sky], "CRVAL3": 1211e3, "CDELT3": 4e3}
    aligned, _, _ = derive("ratio", write(tmp_path / "second.fits", data, cards), onto)
    channels = (1200 + (np.arange(12) - 2) * 5 - 1211) / 4 + 2
    expected = sample(data, positions(wcs_of(cards), wcs_of(CLEAN), data.shape, channels), order=1)
    assert 0.2 < np.isfinite(expected).mean() < 0.9
    assert_allclose(aligned, expected, atol=0.005)


def test_wide_fields_follow_the_curvature_of_their_projections(tmp_path):
    wide = {**CLEAN, "CDELT1": -3.0, "CDELT2": 3.0}
    data, cards = phantom(), {**wide, **sky_at("galactic", ("GLON-ZEA", "GLAT-ZEA"), CDELT1=-2.5, CDELT2=2.5)}
    first = write(tmp_path / "first.fits", data, wide)
    aligned, _, _ = derive("ratio", write(tmp_path / "second.fits", data, cards), first)
    assert_allclose(aligned, sample(data, positions(wcs_of(cards), wcs_of(wide), data.shape, range(12)), 1), atol=0.005)


OTHER_LINE = 1667.359e6
EV_PER_HZ = units.Hz.to("eV", equivalencies=units.spectral())
TWINS = {
    "identical": ({}, 1),
    "in frequency": (FREQUENCY, 1),
    "stored backwards": ({"CRPIX3": 10.0, "CDELT3": -5e3}, -1),
    "of another line": ({**FREQUENCY, "RESTFRQ": OTHER_LINE, "CRVAL3": FREQUENCY["CRVAL3"] * OTHER_LINE / HI,
                         "CDELT3": FREQUENCY["CDELT3"] * OTHER_LINE / HI}, 1),
    "in energy": ({"CTYPE3": "ENER", "CUNIT3": "eV", **{key: FREQUENCY[key] * EV_PER_HZ
                                                        for key in ("CRVAL3", "CDELT3")}}, 1),
    "in optical velocity": ({"CTYPE3": "VOPT-F2W", "CRVAL3": 1200e3 / (1 - 1200e3 / C),
                             "CDELT3": 5e3 / (1 - 1200e3 / C) ** 2}, 1),
    "with no convention named": ({"CTYPE3": "VELO-LSR"}, 1),
    "with no coordinates": ({key: None for key in CLEAN}, 1),
}


@pytest.mark.parametrize("twin", TWINS)
def test_a_cube_on_the_same_grid_keeps_its_voxels_exactly(tmp_path, onto, twin):
    changes, direction = TWINS[twin]
    data = np.float32(phantom() * np.pi)
    aligned, _, notes = derive("ratio", write(tmp_path / "second.fits", data[::direction], **changes), onto)
    assert_array_equal(aligned, data)
    assert ("pixel for pixel" in notes) == (twin == "with no coordinates")


@pytest.mark.filterwarnings("ignore:Distance on coordinate", "ignore:No velocity defined")
@pytest.mark.parametrize("specsys, frame", [("BARYCENT", "icrs"), ("LSRD", "lsrd")])
@pytest.mark.parametrize("axis", [{}, FREQUENCY], ids=["velocity", "frequency"])
def test_velocity_frames_are_converted_as_astropy_converts_them(tmp_path, onto, specsys, frame, axis):
    nowhere = {name: 0 * units.km for name in "xyz"} | {f"v_{name}": 0 * units.km / units.s for name in "xyz"}
    observer = SkyCoord(**nowhere, frame="lsrk", representation_type="cartesian", differential_type="cartesian")
    target = wcs_of(SKY).pixel_to_world(8, 6.5).icrs
    in_lsrk = SpectralCoord(HI * (1 - (1190e3 + 5e3 * np.arange(12)) / C) * units.Hz, observer=observer, target=target)
    velocities = C * (1 - in_lsrk.with_observer_stationary_relative_to(frame).value / HI)
    ramp = np.broadcast_to(np.float32(1190e3 + 5e3 * np.arange(-6, 18))[:, None, None], (24, 14, 17))
    second = write(tmp_path / "second.fits", ramp, **axis, SPECSYS=specsys, CRPIX3=9.0)
    aligned, _, notes = derive("ratio", second, onto)
    assert abs(velocities[0] - 1190e3) > 1000 and f"from {specsys} to LSRK" in notes
    assert_allclose(aligned[:, 7, 8], velocities, atol=5, rtol=0)


@pytest.mark.parametrize("changes, note", [
    ({"SPECSYS": "TOPOCENT"}, "LSRK and TOPOCENT; no correction is made"),
    ({"BUNIT": "K"}, "different units, 'Jy/beam' and 'K'"),
    ({"BMAJ": 0.02, "BMIN": 0.015}, "3 times the area"),
])
def test_what_cannot_be_converted_is_noted(tmp_path, changes, note):
    cards = {**CLEAN, "BMAJ": 0.01, "BMIN": 0.01}
    first = write(tmp_path / "first.fits", phantom(), cards)
    aligned, _, notes = derive("ratio", write(tmp_path / "second.fits", phantom(), cards, **changes), first)
    assert_array_equal(aligned, phantom())
    assert note in notes and notes.count("\n") == 1


@pytest.mark.parametrize("kind", ["WAVN", "WAVE-F2W", "AWAV-F2A", "VELO-F2V", "ZOPT-F2W", "BETA-F2V"])
def test_every_spectral_quantity_is_converted_as_wcslib_converts_it(tmp_path, kind):
    cards = {**CLEAN, "RESTFRQ": 4.568e14}
    wcs = wcs_of(cards)
    wcs.wcs.sptr(kind)
    second = write(tmp_path / "second.fits", phantom(), dict(wcs.to_header()))
    assert_array_equal(derive("ratio", second, write(tmp_path / "first.fits", phantom(), cards))[0], phantom())


@pytest.mark.parametrize("frame, letter", [("supergalactic", "S"), ("barycentricmeanecliptic", "E")])
def test_the_rarer_sky_frames_are_converted_too(tmp_path, onto, frame, letter):
    data, cards = phantom(blanks=False), {**CLEAN, **sky_at(frame, (f"{letter}LON-TAN", f"{letter}LAT-TAN"))}
    aligned, _, _ = derive("ratio", write(tmp_path / "second.fits", data, cards), onto)
    z, y, x = np.indices(data.shape)
    sky = wcs_of(SKY).pixel_to_world(x, y).transform_to(frame).spherical
    x, y = wcs_of(cards).celestial.world_to_pixel_values(sky.lon.deg, sky.lat.deg)
    assert_allclose(aligned, sample(data, np.array([z, y, x]), order=1), atol=0.005)


def test_a_mask_is_read_at_the_nearest_voxel_and_is_zero_where_it_does_not_reach(tmp_path, onto):
    labels = np.random.default_rng(3).integers(1, 900, (5, 8, 9), dtype="i4")
    cards = {**CLEAN, **SKIES["galactic"], "CRPIX1": 4.0, "CRPIX2": 4.0, "CRVAL3": 1216e3, "CDELT3": 7e3}
    aligned, _, _ = derive("mask", write(tmp_path / "mask.fits", labels, cards), onto)
    channels = (1200 + (np.arange(12) - 2) * 5 - 1216) / 7 + 2
    expected = np.nan_to_num(sample(labels, positions(wcs_of(cards), wcs_of(CLEAN), aligned.shape, channels), 0))
    assert 0.05 < (expected > 0).mean() < 0.5
    assert_array_equal(aligned, expected)


def test_a_mask_is_placed_by_frequency_whatever_its_rest_value(tmp_path):
    cube = write(tmp_path / "cube.fits", phantom(), **FREQUENCY)
    mask = write(tmp_path / "mask.fits", phantom(), **FREQUENCY, RESTFRQ=OTHER_LINE)
    assert_array_equal(derive("mask", mask, cube)[0], np.nan_to_num(phantom()))


@pytest.mark.parametrize("changes, shape, reason", [
    ({"CRVAL2": 62.15}, (12, 14, 17), "on the sky: their centres are 2 degrees apart"),
    ({"CRVAL3": 2000e3}, (12, 14, 17), "first spans 1190 to 1245 km/s, and the second 1990 to 2045 km/s"),
    ({"CTYPE1": None}, (12, 14, 16), "17 x 14 and 16 x 14 pixels"),
    ({"CDELT3": 0.0}, (11, 14, 17), "12 and 11 channels"),
    ({"RADESYS": "GAPPT"}, (12, 14, 17), "no conversion from RA (GAPPT) to RA (J2000)"),
])
def test_cubes_that_cannot_be_matched_are_refused_with_the_reason(tmp_path, onto, changes, shape, reason):
    assert reason in derive("ratio", write(tmp_path / "second.fits", phantom(shape), **changes), onto, status=1)


def test_the_ammonia_lines_are_matched_in_velocity(real_cubes):
    aligned, _, _ = derive("ratio", real_cubes / "nh3_22_vla.fits", real_cubes / "nh3_11_vla.fits")
    data = fits.getdata(real_cubes / "nh3_22_vla.fits")
    at = np.indices(data.shape).astype(float)
    at[0] *= 158.1330992788 / 157.9455350333
    assert_allclose(aligned, sample(data, at, order=1), atol=1e-5)


@pytest.mark.filterwarnings("ignore:Invalid 'BLANK'")
def test_a_mask_that_lacks_its_cubes_velref_still_fits_it(real_cubes):
    mask = real_cubes / "ngc4047_edge_co_mask.fits.gz"
    aligned, _, _ = derive("mask", mask, real_cubes / "ngc4047_edge_co.fits.gz")
    assert_array_equal(aligned, np.nan_to_num(fits.getdata(mask)[0]))


def less_continuum(data, wavelengths, line, ranges):
    free = np.any([(wavelengths >= low) & (wavelengths <= high) for low, high in ranges], axis=0)
    kept = (wavelengths >= line[0]) & (wavelengths <= line[1])
    result = np.full((kept.sum(), *data.shape[1:]), np.nan)
    for y, x in np.ndindex(data.shape[1:]):
        if (used := free & np.isfinite(data[:, y, x])).any():
            fit = np.polyfit(wavelengths[used], data[used, y, x].astype(float), min(len(ranges) - 1, 1))
            result[:, y, x] = data[kept, y, x] - np.polyval(fit, wavelengths[kept])
    return result


@pytest.fixture
def ifu(tmp_path):
    wavelengths = 6500 + 2.0 * np.arange(60)
    data = np.float32(phantom((60, 14, 17)) + np.multiply.outer(wavelengths - 6400, np.linspace(0, 0.1, 17))[:, None])
    cards = {**SKY, "CTYPE3": "WAVE", "CRVAL3": 650.0, "CRPIX3": 1.0, "CDELT3": 0.2, "CUNIT3": "nm"}
    return write(tmp_path / "ifu.fits", data, cards), data, wavelengths


@pytest.mark.parametrize("text, ranges", [("6500..6516, 6600..6618 Angstrom", [(6500, 6516), (6600, 6618)]),
                                          ("0.66 um to 661.8 nm", [(6600, 6618)])])
def test_a_line_loses_its_continuum_and_gains_a_velocity(ifu, text, ranges):
    path, data, wavelengths = ifu
    line, wcs, _ = derive("line", path, "652..655 nm", "6530 Å", text)
    assert_allclose(line, less_continuum(data, wavelengths, (6520, 6550), ranges), atol=1e-4)
    assert_allclose(wcs.spectral.pixel_to_world_values([0, 15]), [6520e-10, 6550e-10], rtol=1e-12)
    assert C / wcs.wcs.restfrq == pytest.approx(6530e-10, rel=1e-12, abs=0)


def test_a_line_with_no_rest_value_is_centred_on_its_range(ifu):
    line, wcs, _ = derive("line", ifu[0], "6550..6520 Angstrom", "", "")
    assert_array_equal(line, ifu[1][10:26])
    assert (wcs.wcs.restfrq * units.Hz).to_value("Angstrom", units.spectral()) == pytest.approx(6535)


@pytest.mark.parametrize("arguments, reason", [
    (("6520..6550", "", ""), "not a range with its unit"),
    (("", "", ""), "not a range with its unit"),
    (("700..710 nm", "", ""), "which spans 650 to 661.8 nm"),
    (("6520..6521 A", "", ""), "at least two channels"),
    (("652..655 nm", "653 furlongs", ""), "not a wavelength or frequency"),
    (("652..655 nm", "", "650..651, 400..410 nm"), "the continuum: '400..410 nm' holds no channel"),
])
def test_a_badly_described_line_is_refused(ifu, arguments, reason):
    assert reason in derive("line", ifu[0], *arguments, status=1)


def test_h_alpha_and_nitrogen_of_one_observed_cube_meet_in_velocity(real_cubes, tmp_path):
    path = real_cubes / "ngc3081_ifu_halpha_nii.fits"
    data, wavelengths = fits.getdata(path, "SCI"), 5627.89 + 0.678294 * np.arange(1800)
    lines = []
    for low, high, rest in (6606, 6627, 6562.8), (6627, 6650, 6583.45):
        line, wcs, _ = derive("line", path, f"{low}..{high} Angstrom", f"{rest} Angstrom", "6540..6580, 6670..6710 A")
        assert_allclose(line, less_continuum(data, wavelengths, (low, high), [(6540, 6580), (6670, 6710)]), atol=1e-20)
        lines.append((write(tmp_path / f"{low}.fits", line, dict(wcs.to_header())), line))
    nitrogen, _, notes = derive("ratio", lines[1][0], lines[0][0])
    assert "pixel for pixel" in notes
    assert abs(np.nanargmax(nitrogen[:, 3, 3]) - np.argmax(lines[0][1][:, 3, 3])) <= 1
