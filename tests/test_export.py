"""What `vitrine export` writes, as astropy reads it back."""
import csv
import shutil

import numpy as np
import pytest
from astropy.io import fits, votable
from astropy.table import MaskedColumn, Table
from numpy.testing import assert_allclose, assert_array_equal

from catalogues import IDS, VOXELS, export, placed, save, sources
from cube_files import phantom, write
from program import ROOT, Renderer, set_options

REVIEW = ROOT / "tests/format1.review"
NOTES = ["", '=1+1, "two" <b>sources</b> & more', "près du bord; 5σ", "", "", ""]
DATA = phantom(blanks=False)
LABELS = np.zeros(DATA.shape, "i8")
LABELS[1:6, 8:12, 3:7], LABELS[7:11, 2:6, 11:15], LABELS[0, 0, :2] = IDS[:3]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    return write(folder / "cube.fits", DATA), {
        "mask.with": write(folder / "mask.fits", LABELS), "review.file": REVIEW,
        "catalogue.with": save(sources(), folder / "sources.xml", format="votable")}


def texts(column):
    return [str(cell) for cell in MaskedColumn(column).filled("")]


@pytest.mark.parametrize("name", ["out.xml", "out.csv"])
def test_a_review_of_format_1_is_exported_with_its_columns_verdicts_and_measures(files, tmp_path, name):
    table = export(files[0], tmp_path / name, files[1])
    for column in sources().columns.values():
        assert_array_equal(table[column.name], column)
    assert list(table["verdict"]) == ["real", "edit", "artefact", "none", "none", "none"]
    assert [note.lstrip("'") for note in texts(table["note"])] == NOTES
    assert list(table["outside"]) == [0, 0, 0, 0, 1, 1]
    assert list(table["mask_voxels"]) == [80, 64, 2, 0, 0, 0]
    assert_allclose(table["mask_flux"][:3], [5 * DATA[LABELS == number].sum() for number in IDS[:3]], rtol=1e-6)
    assert table["mask_flux"].mask[3:].all()
    z, y, x = np.indices(DATA.shape)
    weights = DATA.clip(0) * (LABELS == 7)
    assert_allclose(list(table["mask_x", "mask_y", "mask_z"][0]), [np.average(a, weights=weights) for a in (x, y, z)])
    assert_allclose(placed(files[0], tmp_path / name)["voxels"], VOXELS, atol=1e-6)


def test_export_finds_the_verdicts_and_edits_of_a_running_renderer(files, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    settings = {name: files[1][name] for name in ("mask.with", "catalogue.with")}
    with Renderer(files[0], *set_options(settings), size=(32, 24)) as renderer:
        for line in "source 3", "verdict real bright", "delete 7":
            renderer.ask(line)
        table = export(files[0], tmp_path / "out.xml", settings)
    assert list(table["verdict"][:2]) == ["none", "real"] and table["note"][1] == "bright"
    assert list(table["mask_voxels"][:2]) == [0, 64]


def odd_columns():
    table = sources()
    table["single"] = np.float32([0.1, np.nan, -np.inf, 1e-30, 16777216, 1 / 3])
    table["short"] = MaskedColumn(np.int16([-32000, 2, 3, 4, 5, 6]), mask=[0, 1, 0, 0, 0, 0], fill_value=-1)
    table["byte"] = np.uint8([255, 0, 1, 2, 3, 4])
    table["truth"] = [True, False] * 3
    table["triple"] = np.arange(18.0).reshape(6, 3) / 7
    table["complex"] = np.arange(6) * (1 + 0.5j)
    table["verdict"] = ["a <b> & c", "007", "", "x", "y", "z"]
    return table


@pytest.mark.parametrize("options", [
    {"format": "fits"}, {"format": "votable"}, {"format": "votable", "tabledata_format": "binary2"},
], ids=lambda options: "-".join(options.values()))
def test_a_votable_keeps_the_values_types_and_units_of_every_column(files, tmp_path, options):
    original = odd_columns()
    if "tabledata_format" in options:
        original["short"].mask = False  # astropy cannot write that
    table = export(files[0], tmp_path / "out.vot", {"catalogue.with": save(original, tmp_path / "in", **options)})
    assert table.colnames == original.colnames + ["verdict_2", "note", "outside"]
    for column in original.columns.values():
        kept = table[column.name]
        if column.dtype.kind == "U":
            assert texts(kept) == list(column)
            continue
        assert (kept.dtype, kept.unit) == (column.dtype, column.unit)
        expected = MaskedColumn(column, mask=np.ma.getmask(column) | np.isnan(column))
        assert MaskedColumn(kept).tolist() == expected.tolist()
    votable.parse(str(tmp_path / "out.vot"), verify="exception")


def test_scaled_unsigned_and_varying_fits_columns_keep_their_values(files, tmp_path):
    columns = [fits.Column("x", "I", bzero=32768, array=np.uint16([3, 65535])),
               fits.Column("y", "I", array=[10, -4]),
               fits.Column("id", "K", bzero=2 ** 63, array=np.uint64([5, 2 ** 63 - 1])),
               fits.Column("big", "K", bzero=2 ** 63, array=np.uint64([5, 2 ** 64 - 1])),
               fits.Column("list", "PJ()", array=np.array([[1, 2, 3], [4]], object))]
    fits.BinTableHDU.from_columns(columns).writeto(tmp_path / "in.fits")
    fits.setval(tmp_path / "in.fits", "TSCAL2", value=0.25, ext=1)
    table = export(files[0], tmp_path / "out.xml", {"catalogue.with": tmp_path / "in.fits"})
    assert [list(table[name]) for name in ("x", "y", "id", "big")] == [
        [3, 65535], [2.5, -1], [5, 2 ** 63 - 1], ["5", str(2 ** 64 - 1)]]
    assert [list(cell) for cell in table["list"]] == [[1, 2, 3], [4]]


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers(files, tmp_path):
    names = ["=SUM(A1)", "+1-1", "-2+3", "@x", 'a "b", c', "007"]
    save(Table({"name": names, "=x": [1] * 6, "y": [-1.5] * 6, "flux (Jy)": [1] * 6}), tmp_path / "in.csv")
    export(files[0], tmp_path / "out.csv", {"catalogue.with": tmp_path / "in.csv"})
    with open(tmp_path / "out.csv", newline="") as file:
        header, *rows = csv.reader(file, quoting=csv.QUOTE_NONNUMERIC)
    assert header == ["name", "'=x", "y", "flux (Jy)", "review_id", "verdict", "note", "outside"]
    assert [row[0] for row in rows] == ["'" + name for name in names[:4]] + names[4:]
    assert [row[2] for row in rows] == [-1.5] * 6
    again = placed(files[0], tmp_path / "out.csv")
    assert again["names"] == names and again["columns"][1]["name"] == "=x"


def test_a_mask_alone_gives_a_catalogue_of_its_sources(files, tmp_path):
    table = export(files[0], tmp_path / "out.xml", {"mask.with": files[1]["mask.with"]})
    assert list(table["id"]) == sorted(IDS[:3])
    for row in table:
        for axis, at in zip("zyx", np.nonzero(LABELS == row["id"])):
            assert (row[axis], row[f"{axis}_min"], row[f"{axis}_max"], row["n_pix"]) == (
                at.mean(), at.min(), at.max(), len(at))


def test_a_cubelets_mask_is_not_measured_for_source_1_elsewhere(files, tmp_path):
    (tmp_path / "in.csv").write_text("id,x,y,z\n1,15,12,10\n")
    settings = {"catalogue.with": tmp_path / "in.csv",
                "mask.with": write(tmp_path / "mask.fits", np.uint8(LABELS == IDS[2]))}
    assert list(export(files[0], tmp_path / "out.csv", settings)["mask_voxels"]) == [0]


def test_no_input_is_overwritten(files, tmp_path):
    cube, settings = files
    review = shutil.copy(REVIEW, tmp_path / "review.csv")
    for number, path in enumerate([cube, settings["mask.with"], settings["catalogue.with"], review]):
        before = path.read_bytes()
        (link := tmp_path / f"{number}.xml").symlink_to(path)
        assert "is an input" in export(cube, link, {**settings, "review.file": review}, status=1)
        assert path.read_bytes() == before
    assert "ends in .xml" in export(cube, tmp_path / "out.fits", settings, status=1)


@pytest.mark.parametrize("old, new, words", [
    ('"format":1', '"format":2', "format 2, and this version reads up to 1"),
    ('"review"', '"other"', "not a review file"),
    ('{"place":7}', '{"place":', ":2: this line is damaged"),
    ('"edit"', '"maybe"', ":4: a verdict is real"),
    ("[12.8,", "[2.8,", "source 3 was at x = 2.8"),
])
def test_a_review_file_that_cannot_be_trusted_is_refused(files, tmp_path, old, new, words):
    (tmp_path / "a.review").write_text(REVIEW.read_text().replace(old, new))
    assert words in export(files[0], tmp_path / "out.csv", {**files[1], "review.file": tmp_path / "a.review"}, status=1)
