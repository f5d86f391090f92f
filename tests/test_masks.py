"""Reading masks, placing them on a cube, and the ways to show them."""
import gzip

import subprocess

import numpy as np
import pytest
from astropy.io import fits
from numpy.testing import assert_array_equal
from scipy import ndimage

from cube_files import CLEAN, FREQUENCY, header, phantom, wcs_of, write
from masks import STILL, Editor, ball

SHAPE = (12, 14, 17)
SIZE = (120, 120)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    home = tmp_path_factory.mktemp("masks")
    with Editor(home, write(home / "cube.fits", phantom(SHAPE)), size=SIZE) as editor:
        yield editor


@pytest.fixture
def editor(shared):
    shared.ask(f"open {shared.home}/cube.fits")
    shared.set({**STILL, "skip": "auto"})
    return shared


def placed(editor, path):
    editor.ask(f"set mask.with {path}")
    return editor.labels()


def scattered(values, dtype, shape=SHAPE):
    return np.array([0, *values], dtype)[np.random.default_rng(1).integers(0, len(values) + 1, shape)]


@pytest.mark.parametrize("dtype, values", [
    ("u1", [1, 255]), ("i1", [-3, 127]), ("i2", [-1, 32767]), ("u2", [32768, 65535]),
    ("i4", [2 ** 24, 2 ** 24 + 1, 2 ** 31 - 1]), ("u4", [2 ** 31, 2 ** 31 + 1, 2 ** 32 - 1]),
    ("i8", [-5, 2 ** 32 + 1, 2 ** 53, 2 ** 53 + 1, 2 ** 63 - 1]), ("u8", [1, 2 ** 62, 2 ** 62 + 1]),
    ("f4", [np.nan, -2, 7, 2 ** 24]), ("f8", [np.inf, 2 ** 24 + 1, 2 ** 31 + 1, 2 ** 53])])
def test_ids_of_every_type_keep_all_their_digits(editor, tmp_path, dtype, values):
    data = scattered(values, dtype)
    expected = np.where(np.isfinite(data) & (data > 0), data, 0).astype("i8")
    found = placed(editor, write(tmp_path / "mask.fits", data))
    assert_array_equal(found, expected)
    assert found.dtype.itemsize == (8 if expected.max() >= 2 ** 31 else 4)
    assert editor.ask("status")["mask"]["sources"] == len(np.unique(expected)) - 1


def test_compressed_and_permuted_files_keep_their_digits_too(editor, tmp_path):
    shape = (66, 128, 130)  # large enough that a cube stored like this would be copied into floats
    editor.ask(f"open {write(tmp_path / 'cube.fits', np.zeros(shape, 'u1'))}")
    data = np.zeros(shape, "i4")
    data[-12:, -14:, -17:] = scattered([2 ** 24, 2 ** 24 + 1, 2 ** 31 - 1], "i4")
    fits.writeto(tmp_path / "whole.fits", data, header(CLEAN))
    subprocess.run(["fpack", "-t", "32,32,32", "-O", tmp_path / "tiles.fits", tmp_path / "whole.fits"], check=True)
    turned = {key[:-1] + "231"[int(key[-1]) - 1] if key[-1] in "123" else key: value for key, value in CLEAN.items()}
    write(tmp_path / "turned.fits", data.transpose(1, 2, 0), turned)
    (tmp_path / "zipped.fits.gz").write_bytes(gzip.compress(write(tmp_path / "plain.fits", data).read_bytes(), 1))
    for name in "tiles.fits", "turned.fits", "zipped.fits.gz":
        assert_array_equal(placed(editor, tmp_path / name), data, name)


def test_tiles_of_64_bit_integers_are_refused_rather_than_misread(editor, tmp_path):
    tile = np.frombuffer(gzip.compress(scattered([7], ">i8").tobytes()), "u1")
    table = fits.BinTableHDU.from_columns([fits.Column("COMPRESSED_DATA", "1PB()", array=[tile])])
    table.header.update({"ZIMAGE": True, "ZBITPIX": 64, "ZNAXIS": 3, "ZCMPTYPE": "GZIP_1", **CLEAN, **{
        f"{key}{axis}": length for key in ("ZNAXIS", "ZTILE") for axis, length in zip("321", SHAPE)}})
    table.writeto(tmp_path / "tiles.fits")
    assert "tiles of 64-bit integers" in editor.refusal(f"set mask.with {tmp_path}/tiles.fits")


def test_blanks_and_scaling_apply_and_fractions_make_one_source(editor, tmp_path):
    data = scattered([2, 99], "i2")
    assert_array_equal(placed(editor, write(tmp_path / "a.fits", data, BLANK=99, BSCALE=3)), 6 * (data == 2))
    data = scattered([1e-300, 0.5, 3, -0.5], "f8")
    assert_array_equal(placed(editor, write(tmp_path / "b.fits", data)), data > 0)
    assert any("not all whole numbers" in note for note in editor.ask("status")["notes"])


def by_astropy(data, own, onto, shape):
    """The nearest voxel of `data` for each voxel of another grid."""
    z, y, x = np.indices(shape)
    at = own.wcs_world2pix(*onto.wcs_pix2world(x, y, z, 0), 0)
    return ndimage.map_coordinates(np.pad(data, 1), np.floor(np.array(at[::-1]) + 1.5), order=0, mode="nearest")


@pytest.mark.parametrize("changes", [
    {"CRPIX1": 1.0, "CRPIX2": 5.0, "CRPIX3": 1.0}, {"CRPIX1": 8.0, "CRPIX2": -2.0, "CRPIX3": -6.0},
    {"CRPIX1": 2.3, "CRPIX2": 3.6, "CDELT3": -5e3},
    {"CDELT1": -0.0031, "CDELT2": 0.0043, "CROTA2": 25.0, "CDELT3": 9e3}],
    ids=["a region", "overhanging", "reversed", "other pixels"])
def test_a_mask_of_another_grid_lands_where_astropy_puts_it(editor, tmp_path, changes):
    data = scattered([1, 2, 2 ** 31 - 1], "i4", (5, 6, 7))
    expected = by_astropy(data, wcs_of(CLEAN | changes), wcs_of(CLEAN), SHAPE)
    assert expected.any()
    assert_array_equal(placed(editor, write(tmp_path / "mask.fits", data, **changes)), expected)


def test_a_mask_in_frequency_fits_a_cube_in_velocity(editor, tmp_path):
    data = scattered([4, 5], "i2")
    assert_array_equal(placed(editor, write(tmp_path / "mask.fits", data, **FREQUENCY)), data)


@pytest.mark.filterwarnings("ignore:Invalid 'BLANK'")
def test_the_observed_mask_and_a_three_axis_cubelet_of_it_land_where_astropy_puts_them(editor, real_cubes, tmp_path):
    cube, mask = real_cubes / "ngc4047_edge_co.fits.gz", real_cubes / "ngc4047_edge_co_mask.fits.gz"
    onto, own = (wcs_of(fits.getheader(path)).sub(3) for path in (cube, mask))
    data = np.nan_to_num(fits.getdata(mask)[0]).astype("u1")
    editor.ask(f"open {cube}")
    assert data.sum() > 1000
    assert_array_equal(placed(editor, mask), by_astropy(data, own, onto, data.shape))

    box = np.s_[10:30, 70:100, 60:90]
    cards = fits.getheader(mask)
    for axis, part in zip("321", box):
        cards[f"CRPIX{axis}"] -= part.start
    cubelet = write(tmp_path / "cubelet.fits", data[box],
                    {key: cards[key] for key in cards if key[0] in "CER" and key[-1] != "4" and key != "COMMENT"})
    assert_array_equal(placed(editor, cubelet), by_astropy(data[box], own[box], onto, data.shape))

    copy = wcs_of(fits.getheader(editor.save()))
    for voxel in [0, 0, 0], [159, 159, 43]:
        assert copy.wcs_pix2world([voxel], 0) == pytest.approx(onto.wcs_pix2world([voxel], 0), rel=1e-10)


@pytest.mark.parametrize("data, changes, reason", [
    (np.ones(SHAPE, "i4"), {"CRVAL1": 100.0}, "not a mask of this cube.* on the sky: .* degrees apart"),
    (np.ones(SHAPE, "i4"), {"CRVAL3": 9e6}, "not a mask of this cube.* in velocity: the first spans 1190 to 1245"),
    (np.ones((12, 9, 9), "i4"), {"CTYPE1": None, "CTYPE2": None}, "no sky coordinates.*17 x 14 and 9 x 9"),
    (np.ones(SHAPE[1:], "i4"), {}, "2D image"),
    (np.full(SHAPE, 2 ** 63, "u8"), {}, "id above the limit of 9223372036854775807")])
def test_a_mask_that_does_not_belong_is_refused_with_the_reason(editor, tmp_path, data, changes, reason):
    with pytest.raises(AssertionError, match="foreign.fits.*" + reason):
        editor.ask(f"set mask.with {write(tmp_path / 'foreign.fits', data, **changes)}")
    assert editor.ask("get mask.with") == "none"


SIDE = 40
CENTRES = {3: (10, 28, 20), 3 + 1021 * 2 ** 22: (29, 29, 12), 8: (21, 9, 30)}
FRONT = {"camera.azimuth": 0, "camera.elevation": 0, "camera.projection": "parallel", "camera.distance": 2,
         "camera.fov": np.degrees(2 * np.arctan(0.25))}


@pytest.fixture
def balls(editor):
    """Three balls in even gas, seen from the front with three pixels to a voxel. Gives the id at each pixel."""
    labels = sum(source * ball((SIDE,) * 3, centre, 6) for source, centre in CENTRES.items())
    data = np.ones(labels.shape, "f4")
    data[0, 0, 0] = 0
    editor.ask(f"open {write(editor.home / 'even.fits', data)}")
    editor.set({**FRONT, "mask.with": write(editor.home / "balls.fits", labels)})
    return np.kron(labels.max(0), np.ones((3, 3), int))[::-1]


def inner(region, pixels=3):
    return ndimage.binary_erosion(region, iterations=pixels, border_value=1)


@pytest.mark.parametrize("mode", ["only", "sources"])
def test_sources_have_their_own_colours_and_the_one_in_hand_stands_out(editor, balls, mode):
    def colours():
        picture = editor.screenshot()
        assert not picture[inner(balls == 0)].any() and picture[inner(balls > 0)].max(-1).min() > 15
        return np.array([picture[inner(balls == source)].mean(0) for source in CENTRES])

    editor.ask(f"set mask {mode}")
    plain = colours()
    assert np.abs(plain[0] - plain[2]).max() > 50
    # The first two share a colour, and must not share the highlight.
    for index, source in enumerate(CENTRES):
        editor.ask(f"set source {source}")
        kept = np.ptp(colours(), axis=1) / np.ptp(plain, axis=1)
        assert kept[index] == pytest.approx(1) and np.delete(kept, index).max() < 0.5


def test_outlines_follow_the_edges_and_leave_the_gas_alone(editor, balls):
    editor.ask("set opacity 0.005")
    gas = editor.screenshot()
    editor.set({"mask": "outline", "source": 8})
    picture = editor.screenshot()
    added = (picture - gas).max(-1)
    assert gas.max() > 30 and not added[inner(balls == 0)].any()
    rims = {source: ~inner(balls != source, 2) & ~inner(balls == source, 2) for source in CENTRES}
    for source, rim in rims.items():
        assert np.percentile(added[rim], 90) > 2.5 * np.median(added[inner(balls == source, 8)])
    assert added[rims[8]].mean() > 1.5 * added[rims[3]].mean()


def test_a_channel_map_has_the_masks_edge_voxel_for_voxel(editor, balls):
    editor.set({"mask": "outline", "slice": "channel", "slice.position": 20.5 / SIDE, "slice.volume": "none",
                "threshold.min": 5})
    picture = editor.screenshot().max(-1)
    section = np.kron(ball((SIDE,) * 3, CENTRES[3], 6)[20], np.ones((3, 3), bool))[::-1]
    assert_array_equal(picture > 0, section)
    assert_array_equal(picture > 100, section & ~ndimage.binary_erosion(section, np.ones((3, 3))))


@pytest.mark.parametrize("look", [{"mask": "only"}, {"mask": "outline"}, {"mask": "sources"},
                                  {"mask": "inside", "smooth": "box5", "threshold.min": 0.3, "tone.white": 0.6},
                                  {"mask": "inside", "transfer": "mip"}], ids=str)
def test_skipping_by_the_mask_changes_no_pixel(editor, tmp_path, look):
    random = np.random.default_rng(4)
    shape = (50, 60, 70)
    labels = ndimage.label(ndimage.gaussian_filter(random.normal(size=shape), 2) > 0.16)[0]
    labels[tuple(random.integers(0, 50, (3, 40)))] = labels[0, 0, 0] = labels[-1, -1, -1] = 900
    editor.ask(f"open {write(tmp_path / 'cube.fits', random.normal(size=shape).astype('f4'))}")
    editor.set({"mask.with": write(tmp_path / "mask.fits", labels), "opacity": 2, **look})
    for view in {"camera.distance": 1.5}, {"camera.distance": 0.3, "camera.fov": 100}, {**FRONT, "cube.depth": 1.5}:
        editor.set({**view, "skip": "off"})
        plain = editor.screenshot()
        editor.ask("set skip auto")
        assert plain.max() > 100 and np.abs(editor.screenshot() - plain).max() <= 1, view


@pytest.mark.parametrize("mode", ["only", "outline"])
def test_a_cube_in_pieces_shows_its_mask_as_a_whole_one_does(editor, balls, mode):
    editor.set({"mask": mode, "opacity": 0.005, "camera.azimuth": 40, "camera.elevation": 25, "source": 8})
    whole = editor.screenshot()
    try:
        editor.ask("set cube.memory 0.1")
        assert any("larger than cube.memory" in note for note in editor.ask("status")["notes"])
        assert whole.max() > 150 and np.abs(editor.screenshot() - whole).max() <= 2
    finally:
        editor.ask("set cube.memory 768")


def test_the_detail_of_a_large_cube_follows_edits(editor, balls):
    try:
        editor.set({"cube.memory": 0.1, "mask": "only", "crop.x": "11,30", "crop.y": "0,19", "crop.z": "20,39"})
        before = editor.screenshot()
        editor.tell("erase 23 11 26 4", "paint 29 17 38 3")
        edited = editor.screenshot()
        editor.tell(f"save-mask {editor.home}/detail.fits", "mask-revert", f"set mask.with {editor.home}/detail.fits")
        assert (edited != before).any(-1).sum() > 100
        assert_array_equal(editor.screenshot(), edited)
    finally:
        editor.ask("set cube.memory 768")
