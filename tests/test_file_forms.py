"""Each awkward way to store one cube must give the numbers, and the picture, of its clean twin."""
import gzip
import os
import subprocess

import numpy as np
import pytest
from astropy.io import fits

from cube_files import C, CLEAN, FREQUENCY, HI, SKY, derive, header, phantom, replace_card, wcs_of, write
from program import info, render, vitrine

DATA = phantom()
STOKES = {"CTYPE4": "STOKES", "CRVAL4": 1.0, "CRPIX4": 1.0, "CDELT4": 1.0}
PICTURE = {"overlay": "off", "color": "position", "threshold.min": 1, "opacity": 0.5}


def changed(data=DATA, **changes):
    return lambda path: write(path, data, **changes)


def permuted(order, planes=(DATA,), **changes):
    """`order` lists which of x, y, z and Stokes (1 to 4) each axis of the file is."""
    cards = {key[:-1] + str(order.index(int(key[-1])) + 1) if key[-1].isdigit() else key: value
             for key, value in {**CLEAN, **STOKES, **changes}.items()}
    return lambda path: write(path, np.stack(planes).T.transpose([axis - 1 for axis in order]).T.copy(), cards)


def integers(kind, blank, zero):
    stored = np.where(np.isnan(DATA), blank, (DATA - zero) * 16).astype(kind)
    return changed(stored, BSCALE=1 / 16, BZERO=zero, BLANK=blank)


def packed(form, *options):
    def make(path):
        subprocess.run(["fpack", *options, form(path)], check=True)
        return path.with_name(path.name + ".fz")
    return make


def zipped(form, name="cube.FITS.gz"):
    def make(path):
        path.with_name(name).write_bytes(gzip.compress(form(path).read_bytes()))
        return path.with_name(name)
    return make


def named(name):
    return lambda path: write(path.with_name("plain.fits"), DATA).rename(path.with_name(name))


def in_extensions(path):
    cards = header({**CLEAN, "BUNIT": None})
    fits.HDUList([fits.PrimaryHDU(header=header({"BUNIT": "Jy/beam"})), fits.ImageHDU(DATA[0], name="WHITE"),
                  fits.ImageHDU(DATA ** 2, cards, name="STAT"), fits.ImageHDU(DATA, cards, name="DATA"),
                  fits.ImageHDU(DATA[1], name="EXPMAP")]).writeto(path)
    return path


def tiled_by_astropy(path):
    """The original's checksums, which no longer hold, come along in its header."""
    fits.PrimaryHDU(DATA, header(CLEAN)).writeto(path, checksum=True)
    tiles = fits.CompImageHDU(*fits.getdata(path, header=True, memmap=False), compression_type="GZIP_2",
                              quantize_level=0)
    tiles.writeto(path, overwrite=True)
    if b"CHECKSUM=" not in (whole := path.read_bytes()):  # astropy 7 keeps them only under these names
        path.write_bytes(whole.replace(b"ZHECKSUM=", b"CHECKSUM=").replace(b"ZDATASUM=", b"DATASUM ="))
    return path


def with_card(key, text):
    return lambda path: replace_card(write(path, DATA), key, text)


def without_padding(path):
    os.truncate(write(path, DATA), 2880 + DATA.nbytes)
    return path


# Each has what a note must say, if the form needs a repair or a choice.
FORMS = {
    "fourth axis of length 1": (permuted([1, 2, 3, 4]), "Axis 4"),
    "Stokes third": (permuted([1, 2, 4, 3]), "axes 1, 2 and 4"),
    "several Stokes planes": (permuted([1, 2, 3, 4], [DATA, -DATA, DATA * 2]), "Stokes I"),
    "Stokes I last": (permuted([1, 2, 4, 3], [-DATA, DATA], CRVAL4=2.0, CDELT4=-1.0), "Stokes I"),
    "Stokes fastest": (permuted([4, 1, 2, 3], [DATA, -DATA]), "Stokes I"),
    "spectrum first, as from MIRIAD": (permuted([3, 1, 2, 4]), "axes 2, 3 and 1"),
    "latitude before longitude": (permuted([2, 1, 3, 4]), "axes 2, 1 and 3"),
    "three axes, keywords for four": (changed(**STOKES, WCSAXES=4, PC4_4=1.0), None),
    "four axes, no CTYPE4": (changed(DATA[None]), "Axis 4"),
    "8-bit": (integers("u1", 255, -2.0), None),
    "16-bit": (integers("i2", -32768, 100.0), None),
    "32-bit": (integers("i4", -1, -5.0), None),
    "64-bit": (integers("i8", -2 ** 63, 0.0), None),
    "doubles": (changed(np.float64(DATA)), None),
    "scaled floats": (changed(DATA * 2 - 6, BSCALE=0.5, BZERO=3.0), None),
    "BLANK on floats": (changed(BLANK=0), "BLANK is ignored"),
    "infinities for blanks": (changed(np.float32(np.where(np.isnan(DATA), [[[np.inf]], [[-np.inf]]] * 6, DATA))), None),
    "overflows for blanks": (changed(np.nan_to_num(np.float64(DATA), nan=-1.7e308)), "too large"),
    "NaN in tiles": (packed(changed(), "-g", "-q", "0"), "HDU 1"),
    "tiles from astropy": (tiled_by_astropy, "CHECKSUM is out of date"),
    "BLANK in tiles": (packed(integers("i2", -32768, 100.0), "-r"), "HDU 1"),
    "tiles in four axes": (packed(permuted([1, 2, 4, 3], [DATA, -DATA]), "-g", "-q", "0", "-t", "5,4,1,3"), "Stokes I"),
    "DATA among extensions": (in_extensions, "HDU 3 (DATA)"),
    "gzip": (zipped(changed()), None),
    "gzip by another name": (zipped(in_extensions, "archive.fits"), "HDU 3"),
    "gzipped tiles": (zipped(packed(changed(), "-g", "-q", "0")), "HDU 1"),
    "no padding at the end": (without_padding, None),
    "spaces and brackets": (named("my cube[1][*,2:3].fits"), None),
    "a name with an output file": (named("!n.fits(m.fits)+1"), None),
    "radio by VELREF": (changed(CTYPE3="VELO-LSR", VELREF=257, SPECSYS=None), "radio"),
    "bare VELO with VELREF": (changed(CTYPE3="VELO", VELREF=257, SPECSYS=None), "radio"),
    "M/S and DEGREE": (changed(CUNIT3="M/S", CUNIT1="DEGREE", CUNIT2="Degrees"), "'M/S'"),
    "km/s": (changed(CUNIT3="km s-1", CRVAL3=1200.0, CDELT3=5.0), None),
    "no CUNIT": (changed(CUNIT1=None, CUNIT2=None, CUNIT3=None), "m/s is assumed"),
    "no CUNIT, in km/s": (changed(CUNIT3=None, CRVAL3=1200.0, CDELT3=5.0), "km/s is assumed"),
    "arcseconds": (changed(CUNIT2="arcsec", CRVAL2=60.15 * 3600, CDELT2=7.2), None),
    "negative longitude": (changed(CRVAL1=308.7 - 360), None),
    "CD matrix": (changed(CDELT1=None, CDELT2=None, CDELT3=None, CD1_1=-0.002, CD2_2=0.002, CD3_3=5e3), None),
    "CD for the sky only": (changed(CDELT1=None, CDELT2=None, CD1_1=-0.002, CD2_2=0.002), None),
    "old PC keywords": (changed(CDELT1=0.002, PC001001=-1.0, CDELT3=1e3, PC03_03=5.0), None),
    "EPOCH as text": (changed(RADESYS=None, EQUINOX=None, EPOCH="J2000"), "FK5 is assumed"),
    "lower-case CTYPE": (changed(CTYPE1="ra--sin"), "'RA---SIN'"),
    "Fortran exponent": (with_card("CDELT3", "CDELT3  = 5.0D+03"), None),
    "quoted number": (with_card("CRVAL2", "CRVAL2  = '60.15'"), None),
    "decimal comma": (with_card("CRVAL2", "CRVAL2  = 60,15 / d\xe9clinaison"), None),
    "negative CDELT3": (changed(DATA[::-1], CRPIX3=10.0, CDELT3=-5e3), None),
    "falling frequency": (changed(**FREQUENCY), None),
    "rising frequency": (changed(DATA[::-1], **{**FREQUENCY, "CRPIX3": 10.0, "CDELT3": -FREQUENCY["CDELT3"]}), None),
    "FREQ0": (changed(**FREQUENCY, RESTFRQ=None, FREQ0=HI), "FREQ0"),
}

STEPS = np.arange(12) - 2.0
OPTICAL = {"SPECSYS": None, "RESTFRQ": None}
# Other quantities along the same channels: the form, the type reported, its SI values and the label.
SPECTRA = {
    "VELO-LSR": (changed(CTYPE3="VELO-LSR", SPECSYS=None), "VOPT", 1200e3 + 5e3 * STEPS, "Optical velocity (LSRK)"),
    "VELO": (changed(CTYPE3="VELO"), "VELO", 1200e3 + 5e3 * STEPS, "Relativistic velocity (LSRK)"),
    "VELOCITY": (changed(CTYPE3="VELOCITY", CUNIT3="KM/S", CRVAL3=1200.0, CDELT3=5.0), "VOPT", 1200e3 + 5e3 * STEPS,
                 "Optical velocity (LSRK)"),
    "FELO-HEL with no rest frequency": (changed(CTYPE3="FELO-HEL", CDELT3=5e5, **OPTICAL), "VOPT",
                                        (C + 1200e3) / (1 - 5e5 * STEPS / (C + 1200e3)) - C,
                                        "Optical velocity (BARYCENT)"),
    "WAVE": (changed(CTYPE3="WAVE", CUNIT3="micron", CRVAL3=2.1, CDELT3=0.01, **OPTICAL), "WAVE",
             (2.1 + 0.01 * STEPS) * 1e-6, "Wavelength"),
    "WAVE with no CUNIT": (changed(CTYPE3="WAVE", CUNIT3=None, CRVAL3=6616.0, CDELT3=1.0, **OPTICAL), "WAVE",
                           (6616 + STEPS) * 1e-10, "Wavelength"),
    "WAVE-LOG": (changed(CTYPE3="WAVE-LOG", CUNIT3="nm", CRVAL3=500.0, CDELT3=9.0, **OPTICAL), "WAVE",
                 500e-9 * np.exp(9 * STEPS / 500), "Wavelength"),
    "IRAF's logarithm": (changed(CTYPE3="LAMBDA", CUNIT3=None, CRVAL3=3.7, CDELT3=1e-3, **{"DC-FLAG": 1}, **OPTICAL),
                         "WAVE", 10 ** (3.7 + 1e-3 * STEPS - 10), "Wavelength"),
    "AWAV with CD3_3": (changed(CTYPE3="AWAV", CUNIT3="Angstrom", CRVAL3=4750.0, CDELT3=None, CD3_3=1.25, **OPTICAL),
                        "AWAV", (4750 + 1.25 * STEPS) * 1e-10, "Wavelength in air"),
    "FREQ with no rest value": (changed(CTYPE3="FREQ", CUNIT3="GHz", CRVAL3=115.0, CDELT3=-0.01, **OPTICAL), "FREQ",
                                (115 - 0.01 * STEPS) * 1e9, "Frequency"),
}

# Which of the sky and the spectrum survive, and what the note must name.
BROKEN = {
    "no CTYPE at all": (lambda path: write(path, DATA, {}), False, False, "no CTYPE3"),
    "unknown projection": (changed(CTYPE1="RA---XYZ", CTYPE2="DEC--XYZ"), False, True, "Sky positions are unknown"),
    "mixed projections": (changed(CTYPE1="RA---TAN"), False, True, "Sky positions are unknown"),
    "no pixel size": (changed(CDELT1=0.0), False, True, "no area"),
    "latitude past the pole": (changed(CRVAL2=123.0), False, True, "CRVAL2"),
    "CRVAL1 is not a number": (with_card("CRVAL1", "CRVAL1  = NaN"), False, True, "CRVAL1"),
    "no channel width": (changed(CDELT3=0.0), True, False, "CDELT3 is 0"),
    "unknown unit": (changed(CUNIT3="furlongs"), True, False, "furlongs"),
    "implausible frequency": (changed(CTYPE3="FREQ", CUNIT3=None, CRVAL3=115.2, CDELT3=-0.01), True, False, "115"),
    "missing table": (changed(CTYPE3="VRAD-TAB", PS3_0="GONE", PS3_1="V"), True, False, "GONE"),
    "not a spectrum": (changed(CTYPE3="FDEP", CUNIT3="rad/m2"), True, False, "not spectral"),
}


def assert_values_are_clean(found):
    assert (found["shape"], found["blank"]) == ([17, 14, 12], np.isnan(DATA).sum())
    assert (found["min"], found["max"], found["median"]) == (np.nanmin(DATA), np.nanmax(DATA), np.nanmedian(DATA))
    assert found["sigma"] == pytest.approx(1.4826 * np.nanmedian(abs(DATA - np.nanmedian(DATA))), rel=1e-12)


PEAK = [int(index) for index in np.unravel_index(np.nanargmax(DATA), DATA.shape)[::-1]]


def assert_sky_is(found, cards):
    lon, lat = wcs_of(cards).pixel_to_world_values(*PEAK[:2])
    assert [found["peak"]["lon"], found["peak"]["lat"]] == pytest.approx([lon % 360, lat], abs=1e-10)


@pytest.mark.parametrize("form", FORMS)
def test_an_awkward_file_reads_as_its_clean_twin(tmp_path, form):
    make, note = FORMS[form]
    path = make(tmp_path / "cube.fits")
    before = set(tmp_path.iterdir())
    found = info(path)
    assert_values_are_clean(found)
    assert_sky_is(found, SKY)
    assert (found["unit"], found["sky_frame"], found["depth"]["name"]) == ("Jy/beam", "FK5", "Radio velocity (LSRK)")
    assert found["peak"]["velocity_kms"] == pytest.approx(1200 + 5 * STEPS[PEAK[2]], abs=1e-6)
    assert not note or note in " ".join(found["notes"])
    direction = 1 if found["depth"]["first"] < found["depth"]["last"] else -1
    np.testing.assert_array_equal(derive("copy", path)[0][::direction], DATA)
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("layout", ["spectrum first", "deep tiles"])
def test_a_large_file_with_interleaved_planes_keeps_every_voxel_in_place(tmp_path, layout):
    data = np.random.default_rng(1).normal(0, 1, (90, 131, 127)).astype("f4")
    make = permuted([3, 1, 2, 4], [data]) if layout == "spectrum first" else packed(
        changed(data), "-g", "-q", "0", "-t", "32,32,32")
    np.testing.assert_array_equal(derive("copy", make(tmp_path / "cube.fits"))[0], data)


def test_a_clean_file_needs_no_notes(tmp_path):
    assert info(write(tmp_path / "cube.fits", DATA))["notes"] == []


@pytest.mark.parametrize("form", SPECTRA)
def test_each_kind_of_spectral_axis_has_its_own_values_and_name(tmp_path, form):
    make, kind, values, label = SPECTRA[form]
    path = make(tmp_path / "cube.fits")
    found = info(path)
    assert_sky_is(found, SKY)
    assert (found["spectral_type"], found["depth"]["name"]) == (kind, label)
    assert found["peak"]["spectral"] == pytest.approx(values[PEAK[2]], rel=1e-10, abs=0)
    written = derive("copy", path)[1].pixel_to_world_values(0, 0, np.arange(12))[2]
    np.testing.assert_allclose(written, values, rtol=1e-10)


def test_a_table_of_wavelengths_is_read_through_its_index(tmp_path):
    path = write(tmp_path / "cube.fits", DATA, CTYPE3="WAVE-TAB", CUNIT3="um", CRVAL3=0.0, CRPIX3=1.0, CDELT3=1.0,
                 PS3_0="GRID", PS3_1="WAVE", PS3_2="INDEX")
    index, microns = [0, 2, 11], [5.0, 5.1, 6.9]
    table = fits.BinTableHDU(np.array([(microns, index)], [("WAVE", "3f8"), ("INDEX", "3f8")]), name="GRID")
    fits.append(path, table.data, table.header)
    written = derive("copy", path)[1].pixel_to_world_values(0, 0, np.arange(12))[2]
    np.testing.assert_allclose(written, np.interp(range(12), index, microns) * 1e-6)


@pytest.mark.parametrize("changes", [
    {"CTYPE1": "RA---NCP", "CTYPE2": "DEC--NCP"},
    {"CTYPE1": "RA---GLS", "CTYPE2": "DEC--GLS"},
    {"CTYPE1": "GLON-CAR", "CTYPE2": "GLAT-CAR", "CRVAL1": 0.0, "CRVAL2": 0.0, "CRPIX1": 2.0},
    {"CROTA2": 33.0, "CDELT2": 0.003},
    {"CTYPE1": "RA---TAN-SIP", "CTYPE2": "DEC--TAN-SIP", "A_ORDER": 2, "B_ORDER": 2, "A_2_0": 0.01, "B_1_1": 0.02},
], ids=["NCP", "GLS", "CAR", "CROTA", "SIP"])
def test_sky_positions_are_those_of_astropy(tmp_path, changes):
    cards = {**SKY, "CRPIX1": -40.0, **changes}
    found = info(write(tmp_path / "cube.fits", DATA, **cards))
    assert_sky_is(found, cards)
    assert found["pixel_aspect"] == pytest.approx(cards["CDELT2"] / 0.002)


@pytest.mark.parametrize("form", BROKEN)
def test_broken_coordinates_cost_only_their_own_labels(tmp_path, form):
    make, has_sky, has_spectrum, note = BROKEN[form]
    found = info(make(tmp_path / "cube.fits"))
    assert_values_are_clean(found)
    assert found["peak"]["voxel"] == PEAK
    assert (found["peak"]["lon"] is not None, found["peak"]["spectral"] is not None) == (has_sky, has_spectrum)
    assert note in " ".join(found["notes"])


def test_the_hdu_and_the_stokes_plane_can_be_chosen(tmp_path):
    extensions = in_extensions(tmp_path / "extensions.fits")
    for choice in "stat", 2:
        assert info(extensions, {"cube.hdu": choice})["max"] == np.nanmax(DATA ** 2)
    planes = permuted([1, 2, 4, 3], [DATA, -DATA, DATA * 2])(tmp_path / "planes.fits")
    assert info(planes, {"cube.stokes": "q"})["max"] == np.nanmax(-DATA)
    assert info(planes, {"cube.stokes": 2})["max"] == np.nanmax(DATA * 2)
    for path, setting, reason in [(extensions, "cube.hdu=ERR", "HDU 2 STAT is a 3D image of 17 x 14 x 12"),
                                  (extensions, "cube.hdu=WHITE", "2D image"),
                                  (extensions, "cube.stokes=V", "no Stokes axis"),
                                  (planes, "cube.stokes=V", "choose I, Q, U, or 0 to 2")]:
        assert reason in vitrine("info", path, "--set", setting, status=1).stderr


def test_a_locale_with_a_decimal_comma_changes_no_number(tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    # The C library leaks its copy of LOCPATH.
    german = {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": "de_DE", "ASAN_OPTIONS": "detect_leaks=0"}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    path = write(tmp_path / "cube.fits", DATA)
    for arguments in ("info", path), ("info", path, "--json"):
        assert vitrine(*arguments, env=german).stdout == vitrine(*arguments).stdout


@pytest.fixture(scope="module")
def clean_picture(tmp_path_factory):
    picture = render(write(tmp_path_factory.mktemp("clean") / "cube.fits", DATA), PICTURE)
    assert (picture.max(axis=2) > 50).sum() > 100
    return picture


SAME_PICTURE = {**{name: form[0] for name, form in {**FORMS, **SPECTRA, **BROKEN}.items()},
                "NCP": changed(CTYPE1="RA---NCP", CTYPE2="DEC--NCP"),
                "GLS": changed(CTYPE1="RA---GLS", CTYPE2="DEC--GLS")}


@pytest.mark.parametrize("form", SAME_PICTURE)
def test_an_awkward_file_gives_the_picture_of_its_clean_twin(tmp_path, clean_picture, form):
    assert abs(render(SAME_PICTURE[form](tmp_path / "cube.fits"), PICTURE) - clean_picture).max() <= 1


def test_the_picture_does_depend_on_the_direction_of_the_spectrum(tmp_path, clean_picture):
    assert abs(render(write(tmp_path / "cube.fits", DATA, CDELT3=-5e3), PICTURE) - clean_picture).max() > 50
