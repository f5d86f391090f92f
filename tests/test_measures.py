"""What a source measures, against numpy and against the true values of the generated survey field."""
import json
import subprocess

import astropy.units as u
import numpy as np
import pytest
from astropy.coordinates import SkyCoord
from astropy.io import fits
from astropy.stats import mad_std
from astropy.table import Table
from astropy.wcs.utils import proj_plane_pixel_area
from scipy import ndimage

from cube_files import C, FREQUENCY, HI, phantom, wcs_of, write
from program import BUILD, vitrine

BEAM = {"BMAJ": 0.008, "BMIN": 0.005}
BEAM_PIXELS = np.pi / (4 * np.log(2)) * 0.008 * 0.005 / 0.002 ** 2


def measure(*files):
    lines = subprocess.run([BUILD / "tests/unit/measure_sources", *files], stdout=subprocess.PIPE, check=True,
                           timeout=60).stdout.splitlines()
    return {source["id"]: source for source in map(json.loads, lines)}


def velocities_kms(wcs, z):
    values = wcs.spectral.pixel_to_world_values(z)
    return (C * (1 - values / wcs.wcs.restfrq) if wcs.wcs.ctype[2] == "FREQ" else values) / 1000


def width_kms(wcs, line, fraction):
    line = np.pad(line / line.max(), 1)
    first, last = np.flatnonzero(line >= fraction)[[0, -1]]
    ends = [np.interp(fraction, line[[beyond, at]], [beyond, at]) - 1 for beyond, at in
            ((first - 1, first), (last + 1, last))]
    return np.ptp(velocities_kms(wcs, np.array(ends)))


def floats(values):
    return np.array(values, float)


def check_against_numpy(found, data, inside, wcs, beam_pixels):
    z = np.arange(len(data))
    velocity, channel = velocities_kms(wcs, z), abs(velocities_kms(wcs, z + 0.5) - velocities_kms(wcs, z - 0.5))
    box = (slice(None), *ndimage.find_objects(inside.view("u1"))[0][1:])
    data, inside = data[box].astype(float), inside[box]
    counted = inside & np.isfinite(data)
    flux = np.where(counted, data, 0) * channel[:, None, None]
    sign = np.sign(flux.sum())
    weights = np.maximum(sign * flux, 0)
    centroid = np.array(ndimage.center_of_mass(weights)[::-1]) + [box[2].start, box[1].start, 0]
    line = np.where(counted, data, 0).sum(axis=(1, 2)) / beam_pixels
    lon, lat = wcs.celestial.pixel_to_world_values(*centroid[:2])
    measured = found["measured"]
    assert measured["centroid"] == pytest.approx(centroid, abs=1e-9)
    expected = {"voxels": counted.sum(), "flux": flux.sum() / beam_pixels, "peak": sign * (sign * data[counted]).max(),
                "lon": lon % 360, "lat": lat, "spectral": velocities_kms(wcs, centroid[2]),
                "w20": width_kms(wcs, sign * line, 0.2), "w50": width_kms(wcs, sign * line, 0.5)}
    assert {name: measured[name] for name in expected} == pytest.approx(expected, rel=1e-7)

    spectrum = found["spectrum"]
    shown = spectrum["first"] + np.arange(len(spectrum["values"]))
    own = np.flatnonzero(inside.any(axis=(1, 2)))
    assert shown[0] <= max(0, own[0] - 8) and shown[-1] >= min(z[-1], own[-1] + 8)
    assert spectrum["spectral"] == pytest.approx(velocity[shown])
    assert spectrum["inside"] == pytest.approx(line[shown])
    assert spectrum["values"] == pytest.approx(np.nansum(data[shown][:, inside.any(axis=0)], axis=1) / beam_pixels)

    def binned(cube):
        step = found["moments"][0]["bin"]
        for axis in 1, 2:
            cube = np.add.reduceat(cube, np.arange(0, cube.shape[axis], step), axis)
        return cube / step ** 2

    weights, offsets = binned(weights), velocity[:, None, None]
    with np.errstate(invalid="ignore"):
        mean = (weights * offsets).sum(axis=0) / weights.sum(axis=0)
        spread = np.sqrt((weights * (offsets - mean) ** 2).sum(axis=0) / weights.sum(axis=0))
    total = np.where(binned(counted.astype(int)).any(axis=0), binned(flux).sum(axis=0), np.nan)
    for moment, pixels in zip(found["moments"], (total, mean, spread), strict=True):
        assert moment["corner"] == [box[2].start, box[1].start] and max(pixels.shape) <= 96
        np.testing.assert_allclose(floats(moment["values"]).reshape(moment["height"], moment["width"]), pixels,
                                   rtol=1e-6, atol=1e-7)
        assert (moment["min"], moment["max"]) == pytest.approx((np.nanmin(pixels), np.nanmax(pixels)), abs=1e-3)


class Survey:
    def __init__(self, folder):
        paths = [folder / name for name in ("cube.fits", "mask.fits", "catalogue.txt", "truth.csv")]
        for suffix, path in zip(("", "-mask", "-catalogue", "-truth"), paths):
            vitrine("model", "survey" + suffix, "-o", path)
        (self.data, self.header), (self.mask, self.mask_header) = (fits.getdata(p, header=True) for p in paths[:2])
        self.wcs = wcs_of(self.header)
        self.beam_pixels = np.pi / (4 * np.log(2)) * self.header["BMAJ"] ** 2 / proj_plane_pixel_area(self.wcs)
        self.text = paths[2].read_text()
        names = [line for line in self.text.splitlines() if line.startswith("#")][-2].split()[1:]
        self.catalogue = Table.read(paths[2], format="ascii.no_header", names=names)
        self.truth = Table.read(paths[3])
        self.measures = measure(*paths[:2])
        self.boxes = dict(enumerate(ndimage.find_objects(self.mask.astype(int)), 1))

    def objects(self, **wanted):
        return [row for row in self.truth if all(row[name] == value for name, value in wanted.items())]


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    return Survey(tmp_path_factory.mktemp("survey"))


def test_the_survey_is_labelled_as_a_model_and_laid_out_like_a_finders_run(survey):
    assert survey.header["VITMODEL"] and survey.mask_header["VITMODEL"] and "A model" in survey.text
    assert survey.mask_header["BITPIX"] == 32 and survey.wcs.wcs.compare(wcs_of(survey.mask_header).wcs)
    assert list(survey.catalogue["id"]) == list(survey.measures) == list(range(1, 35))
    assert mad_std(survey.data[::20][survey.mask[::20] == 0]) == pytest.approx(survey.catalogue["rms"][0], rel=0.01)
    assert set(survey.truth["kind"]) == {"disc", "dwarf", "interference", "continuum", "noise peak"}


def test_the_surveys_catalogue_describes_its_mask(survey):
    for row in survey.catalogue:
        box, measured = survey.boxes[row["id"]], survey.measures[row["id"]]["measured"]
        assert [(row[f"{axis}_min"], row[f"{axis}_max"] + 1) for axis in "zyx"] == [(s.start, s.stop) for s in box]
        assert [row[axis] for axis in "xyz"] == pytest.approx(measured["centroid"], abs=1e-6)
        assert [row["n_pix"], *(row[name] / 1000 for name in ("f_sum", "w20", "w50", "v_rad"))] == pytest.approx(
            [measured[name] for name in ("voxels", "flux", "w20", "w50", "spectral")], rel=1e-5)
        assert [row["ra"], row["dec"]] == pytest.approx([measured["lon"], measured["lat"]], abs=1e-6)
        assert SkyCoord(row["name"].split()[1], unit="hourangle,deg").separation(
            SkyCoord(row["ra"], row["dec"], unit="deg")) < 0.2 * u.arcsec
        around = survey.mask[tuple(slice(max(0, s.start - 1), s.stop + 1) for s in box)]
        touched = around[ndimage.binary_dilation(around == row["id"], np.ones((3, 3, 3)))]
        at_edge = [s.start == 0 or s.stop == size for s, size in zip(box, survey.mask.shape)]
        assert row["flag"] == any(at_edge[1:]) + 2 * at_edge[0] + 8 * bool(set(touched) - {0, row["id"]})
    assert set(survey.catalogue["flag"]) == {0, 1, 2, 8}


def test_every_source_of_the_survey_measures_what_numpy_gives(survey):
    mask = survey.mask.astype("u1")
    for number, found in survey.measures.items():
        check_against_numpy(found, survey.data, mask == number, survey.wcs, survey.beam_pixels)
        assert (found["measured"]["flux_unit"], found["spectrum"]["unit"]) == ("Jy km/s", "Jy")
    assert survey.measures[survey.objects(kind="interference")[0]["mask_id"]]["moments"][0]["bin"] > 1


def test_the_surveys_galaxies_measure_their_true_values_within_the_noise(survey):
    rows = [(true, survey.catalogue[true["mask_id"] - 1]) for true in survey.objects(verdict="real")]
    rows = [(true, row) for true, row in rows if not row["flag"]]
    assert len(rows) >= 20
    for true, row in rows:
        measured, error = survey.measures[row["id"]]["measured"], row["err_f_sum"] / 1000
        # The mask leaves out the faintest gas, and more of a faint galaxy's.
        lost = 0.05 if true["kind"] == "disc" else 0.12
        assert -lost * true["flux_jy_kms"] - 3 * error < measured["flux"] - true["flux_jy_kms"] < 3 * error
        # Noise moves a centroid by the mask's extent times the flux's relative error.
        extent = np.argwhere(survey.mask[survey.boxes[row["id"]]] == row["id"]).std(axis=0)[::-1]
        allowed = 3 * extent * error / measured["flux"] + 0.05
        assert np.all(abs(np.array(measured["centroid"]) - [true[axis] for axis in "xyz"]) < allowed)
        assert measured["spectral"] == pytest.approx(true["velocity_kms"], abs=10 * allowed[2])
        assert [measured["lon"], measured["lat"]] == pytest.approx([true["ra"], true["dec"]],
                                                                   abs=allowed[:2].max() * 9 / 3600)
        assert [measured["w20"], measured["w50"]] == pytest.approx([true["w20_kms"], true["w50_kms"]], abs=15)
        if true["kind"] == "disc":
            line = floats(survey.measures[row["id"]]["spectrum"]["inside"])
            middle = round(true["z"]) - survey.measures[row["id"]]["spectrum"]["first"]
            assert min(line[:middle].max(), line[middle:].max()) > 1.3 * line[middle - 1:middle + 2].mean()


def test_the_true_values_are_those_of_the_models_own_parameters(survey):
    """The first galaxy: at (-0.12, 0.10) half fields and -420 km/s, turning at 215 km/s, inclined by 48 degrees."""
    true = survey.truth[0]
    assert [true["x"], true["y"]] == pytest.approx([127.5 - 0.12 * 128, 127.5 + 0.10 * 128], abs=1)
    assert true["velocity_kms"] == pytest.approx(2400 - 420, abs=10)
    assert true["w50_kms"] == pytest.approx(2 * 215 * np.sin(np.radians(48)), abs=10)


def test_the_surveys_mask_has_faults_to_mend(survey):
    def flux(number):
        return survey.measures[number]["measured"]["flux"]

    first, second = survey.objects(finding="merged")
    assert flux(first["mask_id"]) == pytest.approx(first["flux_jy_kms"] + second["flux_jy_kms"], rel=0.05)
    pieces, _ = ndimage.label(survey.mask[survey.boxes[first["mask_id"]]] == first["mask_id"])
    assert np.bincount(pieces[pieces > 0]).max() > 0.99 * np.count_nonzero(pieces)
    (split,), (missed,) = survey.objects(finding="split"), survey.objects(finding="missed")
    assert flux(split["mask_id"]) + flux(split["mask_id"] + 1) == pytest.approx(split["flux_jy_kms"], rel=0.05)
    place = tuple(round(missed[axis]) for axis in "zyx")
    assert survey.mask[place] == 0 and survey.data[place] > 4 * survey.catalogue["rms"][0]


@pytest.mark.parametrize("shape", ("2x2x2", "40x90x7"))
def test_a_survey_of_any_shape_has_its_tables(tmp_path, shape):
    for name in "mask", "catalogue", "truth":
        vitrine("model", f"survey-{name}", "--shape", shape, "-o", tmp_path / name)
    ids = [int(line.split()[2]) for line in (tmp_path / "catalogue").read_text().splitlines() if '"' in line]
    assert set(ids) <= set(fits.getdata(tmp_path / "mask").flat) and len(Table.read(tmp_path / "truth", format="csv"))


def two_sources(data):
    """They interleave, so each lies partly within the other's bounds. Blanks are in both."""
    mask = np.where(np.nan_to_num(data, nan=9) > 1.5, 7, 0).astype("i4")
    mask[:, 1::3] *= 3
    return mask


@pytest.mark.parametrize("sign, cards", [(1, {}), (-1, {}), (1, FREQUENCY), (1, {"CROTA2": 30.0})],
                         ids=["plain", "absorption", "frequency", "rotated"])
def test_sources_with_blanks_measure_what_numpy_gives(tmp_path, sign, cards):
    data, mask = sign * phantom(), two_sources(phantom())
    cube = write(tmp_path / "cube.fits", data, **BEAM, **cards)
    found = measure(cube, write(tmp_path / "mask.fits", mask, **cards))
    assert list(found) == [7, 21]
    for number in found:
        check_against_numpy(found[number], data, mask == number, wcs_of(fits.getheader(cube)), BEAM_PIXELS)


def test_each_channel_adds_flux_by_its_own_width(tmp_path):
    cube = write(tmp_path / "cube.fits", phantom(), **BEAM, CTYPE3="VOPT-F2W", CDELT3=3e6)
    widths = np.diff(velocities_kms(wcs_of(fits.getheader(cube)), np.arange(13) - 0.5))
    assert widths[-1] > 1.2 * widths[0]
    assert measure(cube)[0]["measured"]["flux"] == pytest.approx(
        np.nansum(phantom(), axis=(1, 2)) @ widths / BEAM_PIXELS, rel=2e-3)


def test_a_gaussian_source_has_its_analytic_flux_and_widths(tmp_path):
    z, y, x = np.mgrid[:81, :41, :41]
    peak_jy, sigma_kms = 0.3, 30
    sky = np.exp(-4 * np.log(2) * (((x - 19.3) / 4) ** 2 + ((y - 21.6) / 2.5) ** 2))  # a point, seen by BEAM
    data = peak_jy * sky * np.exp(-0.5 * ((z - 40) * 5 / sigma_kms) ** 2)
    measured = measure(write(tmp_path / "cube.fits", data, **BEAM))[0]["measured"]
    assert measured["flux"] == pytest.approx(peak_jy * sigma_kms * np.sqrt(2 * np.pi), rel=1e-6)
    assert measured["centroid"] == pytest.approx([19.3, 21.6, 40], abs=1e-6)
    assert [measured["w20"], measured["w50"]] == pytest.approx(2 * sigma_kms * np.sqrt(2 * np.log([5, 2])), rel=2e-3)


@pytest.mark.parametrize("cards, unit, factor", [
    ({"BUNIT": "JY/BEAM", **BEAM}, "Jy km/s", 5 / BEAM_PIXELS),
    ({"BUNIT": "beam-1 mJy", **BEAM}, "Jy km/s", 5e-3 / BEAM_PIXELS),
    ({"BUNIT": "Jy/pixel", **BEAM}, "Jy km/s", 5),
    ({"BUNIT": "Jy/beam"}, "Jy beam-1 km/s pix", 5),
    ({"BUNIT": "K", **BEAM}, "K km/s pix", 5),
    ({"BUNIT": "MJy/sr", **BEAM}, "MJy sr-1 km/s pix", 5),
    ({"CTYPE3": "FREQ", "CRVAL3": HI, "CUNIT3": "Hz", "RESTFRQ": None, **BEAM}, "Jy Hz", 5e3 / BEAM_PIXELS),
    ({"CTYPE1": None, "CTYPE2": None, **BEAM}, "Jy beam-1 km/s pix", 5)])
def test_the_unit_says_whether_a_flux_is_in_janskys(tmp_path, cards, unit, factor):
    measured = measure(write(tmp_path / "cube.fits", phantom(), **cards))[0]["measured"]
    assert (measured["flux_unit"], measured["flux"]) == (unit, pytest.approx(factor * np.nansum(phantom())))
    assert u.Unit(unit) and (measured["lon"] is None) == ("CTYPE1" in cards)


def test_one_voxel_is_one_channel_wide_and_a_blank_source_measures_nothing(tmp_path):
    data, mask = phantom(), np.zeros((12, 14, 17), "i2")
    data[-1, -1, -1], mask[-1, -1, -1], mask[3, 0, 0] = 2, 1, 2
    found = measure(write(tmp_path / "cube.fits", data), write(tmp_path / "mask.fits", mask))
    voxel, blank = found[1]["measured"], found[2]["measured"]
    assert [voxel["flux"], voxel["w50"], *voxel["centroid"]] == pytest.approx([10, 5, 16, 13, 11])
    assert blank["voxels"] == 0 and {blank[name] for name in ("flux", "lon", "spectral", "w20", "w50")} == {None}
    assert set(found[2]["spectrum"]["values"]) == {None} and found[2]["moments"][1]["values"] == [None]


@pytest.mark.filterwarnings("ignore:Invalid 'BLANK'")
def test_a_real_galaxy_in_its_own_mask_measures_what_numpy_gives(real_cubes):
    cube, mask = (real_cubes / f"ngc4047_edge_co{suffix}.fits.gz" for suffix in ("", "_mask"))
    (data, header), inside = fits.getdata(cube, header=True), fits.getdata(mask).squeeze() > 0
    (found,), wcs = measure(cube, mask).values(), wcs_of(header).sub(3)
    beam_pixels = np.pi / (4 * np.log(2)) * header["BMAJ"] * header["BMIN"] / proj_plane_pixel_area(wcs)
    check_against_numpy(found, data.squeeze(), inside, wcs, beam_pixels if "JY" in header["BUNIT"].upper() else 1)
