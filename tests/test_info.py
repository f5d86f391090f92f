"""`vitrine info`: exact statistics, large cubes, and files that cannot be opened."""
import gzip
import json
import os
import subprocess
import time

import numpy as np
import pytest
from astropy.io import fits

from cube_files import CLEAN, phantom, replace_card, write, write_bare_header
from fuzz import seeds
from program import Renderer, VITRINE, info, vitrine

SHAPE = (31, 70, 101)
VALUES = {
    "noise": lambda random: random.normal(0, 1e-20, SHAPE),
    "far from zero": lambda random: random.normal(-1000, 1, SHAPE),
    "one deviation from zero": lambda random: random.normal(0.6745, 1, SHAPE),
    "skewed over many decades": lambda random: np.exp(random.normal(0, 12, SHAPE)),
    "few values": lambda random: random.integers(-3, 9, SHAPE),
    "two far clusters": lambda random: random.normal(0, 1, SHAPE) + 1e6 * (np.indices(SHAPE)[1] % 2),
    "mostly zero": lambda random: np.maximum(random.normal(-1, 1, SHAPE), 0),
    "half blank": lambda random: np.where(random.random(SHAPE) < 0.5, np.nan, random.random(SHAPE)),
    "two voxels": lambda random: np.array([[[7.0]], [[-2.0]]]),
    "more channels than a texture has": lambda random: random.normal(0, 1, (3681, 5, 4)),
    "very wide": lambda random: random.normal(0, 1, (2, 2, 70001)),
}


@pytest.mark.parametrize("kind", VALUES)
def test_statistics_are_exact(tmp_path, kind):
    data = np.float32(VALUES[kind](np.random.default_rng(5)))
    found = info(write(tmp_path / "cube.fits", data))
    values = np.float64(data[np.isfinite(data)])
    assert (found["min"], found["max"], found["blank"]) == (values.min(), values.max(), data.size - values.size)
    assert found["median"] == pytest.approx(np.median(values), rel=1e-14, abs=0)
    assert found["sigma"] == pytest.approx(1.4826 * np.median(abs(values - np.median(values))), rel=1e-14, abs=0)
    assert found["peak"]["voxel"] == list(np.unravel_index(np.nanargmax(data), data.shape))[::-1]


def test_a_blank_cube_has_no_statistics(tmp_path):
    path = write(tmp_path / "cube.fits", np.full((3, 4, 5), np.nan, "f4"))
    found = info(path)
    assert [found[key] for key in ("min", "max", "median", "sigma", "blank")] == [None] * 4 + [60]
    assert found["peak"]["voxel"] is None
    assert "Every voxel is blank" in vitrine("info", path).stdout


@pytest.mark.parametrize("exponent", [42, -60])
def test_doubles_beyond_floats_are_read_in_a_multiple_of_their_unit(tmp_path, exponent):
    data = np.float64(phantom()) * 10.0 ** exponent
    found = info(write(tmp_path / "cube.fits", data, BUNIT="erg/s"))
    assert (found["unit"], found["blank"]) == (f"10**{exponent} erg/s", np.isnan(data).sum())
    assert found["max"] == pytest.approx(np.nanmax(phantom()))


def test_quantised_tiles_keep_their_blanks(tmp_path):
    data = np.float32(phantom((12, 14, 200)) + np.random.default_rng(1).normal(0, 0.1, (12, 14, 200)))
    subprocess.run(["fpack", "-q", "64", write(tmp_path / "cube.fits", data)], check=True)
    found = info(tmp_path / "cube.fits.fz")
    assert found["blank"] == np.isnan(data).sum()
    assert found["max"] == pytest.approx(np.nanmax(data), abs=0.01)


def info_and_peak_memory_mb(path, **options):
    # A child's peak starts from its parent's, so a small parent stands between.
    script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    lines = subprocess.check_output(["/usr/bin/python3", "-c", script, VITRINE, "info", path, "--json"], **options)
    return json.loads(lines.splitlines()[0]), int(lines.splitlines()[1]) / 1024


def test_a_cube_of_over_two_billion_voxels_is_read_to_its_end(tmp_path):
    path = write_bare_header(tmp_path / "cube.fits", (1024, 1024, 2049), bitpix=8, BLANK=9)
    with open(path, "r+b") as file:
        file.seek(2880 + 1024 * 1024 * 2049 - 3)
        file.write(bytes([9, 200, 9]))
    found, memory_mb = info_and_peak_memory_mb(path)
    assert (found["max"], found["blank"], found["peak"]["voxel"]) == (200, 2, [1022, 1023, 2048])
    assert memory_mb < 200


def test_a_gzipped_cube_is_inflated_on_disk_and_leaves_nothing_there(tmp_path):
    start = write_bare_header(tmp_path / "header", (1024, 1024, 32), bitpix=-64).read_bytes()
    (tmp_path / "cube.gz").write_bytes(gzip.compress(start) + gzip.compress(bytes(8 << 20)) * 32)
    found, memory_mb = info_and_peak_memory_mb(tmp_path / "cube.gz", env={**os.environ, "XDG_CACHE_HOME": tmp_path})
    assert (found["shape"], found["max"]) == ([1024, 1024, 32], 0)
    assert memory_mb < 150
    assert list((tmp_path / "vitrine").iterdir()) == []


def test_the_text_form_is_readable_and_cannot_steer_a_terminal(tmp_path):
    path = write(tmp_path / "cube.fits", phantom(), OBJECT="x", CUNIT3=None, BMAJ=0.005, BMIN=0.0025)
    text = vitrine("info", replace_card(path, "OBJECT", "OBJECT  = 'M\x1b[2J 31 \xff'")).stdout
    assert "\x1b" not in text
    for part in "M?[2J 31", "17 x 14 x 12", "Radio velocity (LSRK), 1190 to 1245 km/s", "18 x 9 arcsec", "no CUNIT3":
        assert part in text
    assert info(path)["object"].startswith("M\x1b")


def test_a_written_model_is_still_labelled_as_one(tmp_path):
    vitrine("model", "galaxy", "--shape", "24x24x12", "-o", tmp_path / "model.fits")
    assert info(tmp_path / "model.fits")["model"]
    assert not info(write(tmp_path / "cube.fits", phantom()))["model"]


def edited(edit, first=lambda path: write(path, phantom())):
    return lambda path: path.write_bytes(edit(first(path).read_bytes()))


def tiled(path):
    subprocess.run(["fpack", "-F", write(path, np.int16(phantom(blanks=False) * 16), {})], check=True)
    return path


def flip(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1:]


def with_a_wrong_tile_size(path):
    """cfitsio 4.2 believes the size at the start of an H-compressed tile, and crashes."""
    content = seeds.tiled(path.parent, "hcompress", phantom((4, 64, 64), blanks=False))
    at = content.index(b"\xdd\x99\0\0") + 2
    path.write_bytes(content[:at] + b"\0\0\x10\0" + content[at + 4:])


BAD_FILES = {
    "missing": (lambda path: None, "No such file"),
    "missing, beside its archive": (lambda path: write(path.with_suffix(".fits.gz"), phantom()), "No such file"),
    "a folder": (lambda path: path.mkdir(), "folder"),
    "a pipe": (os.mkfifo, "not a regular file"),
    "empty": (lambda path: path.touch(), "is empty"),
    "text": (lambda path: path.write_text("not a cube\n" * 999), "not a FITS file"),
    "bzip2": (lambda path: path.write_bytes(b"BZh91AY"), "bzip2"),
    "cut in the data": (edited(lambda content: content[:9000]), "truncated: it has 9000 bytes, but HDU 0 needs 14304"),
    "cut in the header": (edited(lambda content: content[:1000]), "truncated"),
    "cut tiles": (edited(lambda content: content[:-3000], tiled), "truncated"),
    "cut archive": (edited(lambda content: gzip.compress(content)[:1500]), "truncated: it inflates to"),
    "corrupt archive": (edited(lambda content: flip(gzip.compress(content + bytes(1 << 20), 0), 4000)),
                        "gzip data are damaged"),
    "no END": (edited(lambda content: content.replace(b"END  ", b"     ")), "inside a header"),
    "2D": (lambda path: write(path, phantom()[0]), "2D image of 17 x 14"),
    "one channel": (lambda path: write(path, phantom()[None, :1], CLEAN), "2D image of 17 x 14 x 1 x 1"),
    "Stokes planes of one channel": (lambda path: write(path, phantom(), CTYPE3="STOKES"), "holds no cube"),
    "a table": (lambda path: fits.BinTableHDU(np.zeros(3, [("a", "f4")])).writeto(path), "HDU 1 is a table"),
    "an axis of length 0": (lambda path: write_bare_header(path, (4, 0, 4)), "holds no cube"),
    "negative length": (lambda path: write_bare_header(path, (4, -4, 4)), "NAXIS2 is '-4'"),
    "bad BITPIX": (lambda path: write_bare_header(path, (4, 4, 4), bitpix=12), "BITPIX is '12'"),
    "bad BSCALE": (lambda path: write(path, phantom(), BSCALE="big"), "BSCALE"),
    "visibilities": (lambda path: write_bare_header(path, (0, 3, 4, 9), GROUPS=True), "visibilities"),
    "absurd volume": (lambda path: write_bare_header(path, (100000,) * 3), "the limit is 8 TiB"),
    "sizes that overflow": (lambda path: write_bare_header(path, (2 ** 32,) * 3), "the limit is 8 TiB"),
    "absurd length": (lambda path: write_bare_header(path, (2, 2, 2 ** 31)), "the limit is 1048576"),
    "absurd count of axes": (lambda path: write_bare_header(path, (2,) * 99), "the limit is 9"),
    "a flipped bit in a tile": (edited(lambda content: flip(content, 8000), tiled), "do not match DATASUM"),
    "a tile out of place": (edited(lambda content: flip(content.replace(b"DATASUM", b"COMMENT"), 5760), tiled),
                            "tile 1 lies outside"),
    "a tile of the wrong size": (with_a_wrong_tile_size, "damaged"),
    "tiles of no size": (lambda path: replace_card(tiled(path), "ZTILE2", "ZTILE2  = ''"), "ZTILE2"),
    "absurd claim on tiles": (lambda path: replace_card(tiled(path), "ZNAXIS3", "ZNAXIS3 = 900000"), "but has 168"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_quickly_with_its_name_and_the_cause(tmp_path, kind):
    make, cause = BAD_FILES[kind]
    make(tmp_path / "bad.fits")
    start = time.monotonic()
    result = vitrine("info", tmp_path / "bad.fits", "--json", status=1)
    assert time.monotonic() - start < 5
    assert "bad.fits" in result.stderr and cause in result.stderr.replace(str(tmp_path), "")
    assert not result.stdout


def test_a_file_that_crashes_cfitsio_leaves_the_picture_on_display(tmp_path):
    with_a_wrong_tile_size(tmp_path / "bad.fits")
    with Renderer(write(tmp_path / "good.fits", phantom())) as renderer:
        assert "damaged" in renderer.refusal(f"open {tmp_path}/bad.fits")
        assert renderer.ask("status")["source"].endswith("good.fits")
