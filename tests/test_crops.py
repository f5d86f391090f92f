"""save-crop: each voxel of a crop keeps its value and its place, as astropy reads both files."""
import json

import numpy as np
import pytest
from astropy.io import fits

from cube_files import CLEAN, FREQUENCY, phantom, wcs_of, write
from program import Renderer

START, SHAPE = (3, 5, 2), (9, 7, 8)


@pytest.fixture(scope="module")
def renderer(tmp_path_factory):
    with Renderer(write(tmp_path_factory.mktemp("crops") / "cube.fits", phantom()), size=(16, 12)) as renderer:
        yield renderer


def crop_commands(start, shape):
    return [f"set crop.{axis} {first},{first + size - 1}" for axis, first, size in zip("xyz", start, shape)]


def save(renderer, source, path, start=START, shape=SHAPE):
    for line in f'open "{source}"', *crop_commands(start, shape):
        renderer.ask(line)
    assert renderer.ask(f'save-crop "{path}"') == {"file": str(path), "start": list(start), "shape": list(shape)}


def read(path, hdu=0, axes=(1, 2, 3)):
    """The first cube's voxels as [z, y, x], and a function from (x, y, z) to their world coordinates."""
    with fits.open(path, memmap=False) as file:
        data, wcs = file[hdu].data, wcs_of(file[hdu].header, file)
    wcs.wcs.set()
    order = [axis - 1 for axis in axes]
    data = np.moveaxis(data.T, order, (0, 1, 2))

    def world(voxels):
        pixels = np.zeros((len(voxels), wcs.naxis))
        pixels[:, order] = voxels
        return wcs.all_pix2world(pixels, 0)[:, order]
    return data.reshape(*data.shape[:3], -1)[..., 0].T, world


def check(path, original, start=START, shape=SHAPE, rounding=0, to_si=1):
    with fits.open(path) as file:
        file.verify("exception")
    (data, world), (whole, whole_world) = read(path), original
    part = whole[tuple(slice(a, a + n) for a, n in zip(start, shape))[::-1]].astype("f4")
    np.testing.assert_allclose(data, part, rtol=0, atol=rounding and rounding * np.nanmax(abs(whole)))
    voxels = np.indices(shape).reshape(3, -1).T
    found, expected = world(voxels), whole_world(voxels + start)
    np.testing.assert_allclose((found - expected + 180)[:, :2] % 360, 180, rtol=0, atol=1e-10)
    np.testing.assert_allclose(found[:, 2], expected[:, 2] * to_si, rtol=1e-11)


@pytest.mark.parametrize("cards", [
    {}, FREQUENCY, {"CROTA2": 25.0, "CTYPE1": "RA---NCP", "CTYPE2": "DEC--NCP"},
    {"CDELT1": None, "CDELT2": None, "CDELT3": None, "CD1_1": -2e-3, "CD1_2": 1e-3, "CD2_2": 2e-3, "CD3_3": 5e3},
    {"CTYPE1": "GLON-CAR", "CTYPE2": "GLAT-CAR", "CRVAL1": 0.004, "CRVAL2": 0.0, "RADESYS": None, "EQUINOX": None},
    {"CTYPE1": "X", "CTYPE2": "Y", "CUNIT1": "pc", "CUNIT2": "pc"},
    {"CTYPE3": "VOPT-F2W", "CDELT3": 2e5}, {"CTYPE3": "VELO-F2V", "CDELT3": 2e6},
    {"CTYPE3": "WAVE-LOG", "CRVAL3": 6e-7, "CDELT3": 1e-9, "CUNIT3": "m"}],
    ids=lambda cards: "-".join(map(str, list(cards.values())[:2])))
def test_a_crop_keeps_values_and_coordinates(renderer, tmp_path, cards):
    data = phantom() + np.float32(1e-6)  # more digits than the picture keeps
    source = write(tmp_path / "cube.fits", data, BMAJ=0.008, BMIN=0.005, BPA=12.0, **cards)
    save(renderer, source, tmp_path / "crop.fits")
    check(tmp_path / "crop.fits", read(source))
    header, expected = fits.getheader(tmp_path / "crop.fits"), fits.getheader(source)
    kept = ["BUNIT", "BMAJ", "BMIN", "BPA", "RESTFRQ", "SPECSYS"] + ["CTYPE3"] * (expected["CTYPE3"] != "VELO-F2V")
    assert [header[key] for key in kept] == [expected[key] for key in kept]
    assert "x 3-11 y 5-11 z 2-9 (from 0) of cube.fits" in str(header["HISTORY"])


@pytest.mark.parametrize("axes", [(2, 3, 1), (3, 1, 2), (2, 1, 3)])
def test_a_crop_of_permuted_axes_is_in_the_usual_order(renderer, tmp_path, axes):
    cards = {key[:-1] + str(axes[int(key[-1]) - 1]) if key[-1] in "123" else key: value for key, value in CLEAN.items()}
    source = write(tmp_path / "cube.fits", np.moveaxis(phantom().T, (0, 1, 2), np.array(axes) - 1).T, cards)
    save(renderer, source, tmp_path / "crop.fits")
    check(tmp_path / "crop.fits", read(write(tmp_path / "plain.fits", phantom())))
    check(tmp_path / "crop.fits", read(source, axes=axes))


@pytest.mark.filterwarnings("ignore:Invalid 'BLANK'")
def test_crops_of_real_cubes_keep_values_and_coordinates(renderer, tmp_path, real_cubes):
    to_si = {"ngc3081_ifu_halpha_nii.fits": 1e-10, "jwst_miri_wavetab_stub.fits": 1e-6}  # which astropy leaves undone
    for entry in json.loads((real_cubes / "manifest.json").read_text())["files"]:
        if entry["kind"] == "catalogue":
            continue
        source, path = real_cubes / entry["file"], tmp_path / f"{entry['file']}.fits"
        sides = np.array([entry["shape"][axis - 1] for axis in entry["xyz_fits_axes"]])
        start, shape = (sides // 3).tolist(), np.clip(sides // 2, 1, 12).tolist()
        save(renderer, source, path, start, shape)
        # astropy applies BSCALE in single precision.
        rounding = 2e-7 if fits.getheader(source, entry["hdu"]).get("BSCALE", 1) != 1 else 0
        check(path, read(source, entry["hdu"], entry["xyz_fits_axes"]), start, shape, rounding,
              to_si.get(entry["file"], 1))


def test_crops_asked_for_together_each_get_the_state_of_their_moment(renderer, tmp_path):
    source = write(tmp_path / "cube.fits", 2 * phantom())
    crops = {tmp_path / "last voxel.fits": ((16, 13, 11), (1, 1, 1)), tmp_path / "plane.fits": ((0, 0, 4), (17, 14, 1))}
    lines = [f"open {source}"]
    for path, crop in crops.items():
        lines += [*crop_commands(*crop), f'save-crop "{path}"']
    renderer.client.send(*lines)
    assert all(renderer.client.reply()["ok"] for _ in lines)
    for path, crop in crops.items():
        check(path, read(source), *crop)


@pytest.mark.parametrize("largest, bits", [(2 ** 31 - 1, 32), (2 ** 62 + 1, 64)])
def test_a_crop_of_the_mask_keeps_its_ids_and_fits_the_crop_of_the_cube(renderer, tmp_path, largest, bits):
    source, ids = write(tmp_path / "cube.fits", phantom()), np.select([phantom() > 3, phantom() > 0.3], [largest, 2])
    save(renderer, source, tmp_path / "crop.fits")
    assert "no mask" in renderer.refusal(f"save-crop {tmp_path}/ids.fits mask")
    renderer.ask(f"set mask.with {write(tmp_path / 'mask.fits', ids)}")
    renderer.ask("erase 5 9 3 0")
    assert ids[3, 9, 5] == largest
    ids[3, 9, 5] = 0
    renderer.ask(f"save-crop {tmp_path}/ids.fits mask")
    saved, header = fits.getdata(tmp_path / "ids.fits", header=True)
    assert header["BITPIX"] == bits and largest in saved and np.array_equal(saved, ids[2:10, 5:12, 3:12])
    assert wcs_of(header).wcs.compare(wcs_of(fits.getheader(tmp_path / "crop.fits")).wcs)


def test_a_crop_never_replaces_a_file(renderer, tmp_path):
    source, other = (write(tmp_path / name, phantom()) for name in ("cube.fits", "other.fits"))
    written = source.read_bytes()
    (tmp_path / "link.fits").symlink_to(source)
    renderer.ask(f"open {source}")
    for name in "cube.fits", "other.fits", "link.fits":
        assert "exists already" in renderer.refusal(f"save-crop {tmp_path / name}")
    assert "must end in .fits" in renderer.refusal(f"save-crop {tmp_path}/crop.fits.gz")
    assert "No such file" in renderer.refusal(f"save-crop {tmp_path}/nowhere/crop.fits")
    renderer.ask("set crop.z 50,60")
    assert "outside the cube" in renderer.refusal(f"save-crop {tmp_path}/crop.fits")
    assert source.read_bytes() == other.read_bytes() == written and len(list(tmp_path.iterdir())) == 3
