"""Catalogues land where astropy puts them, however they were saved."""
import gzip
import re

import astropy.units as u
import numpy as np
import pytest
from astropy.coordinates import FK4, LSRK, SkyCoord
from astropy.io import fits, votable
from astropy.table import Table
from numpy.testing import assert_allclose

from catalogues import IDS, NAMES, VOXELS, placed, save, sources, world
from cube_files import C, CLEAN, FREQUENCY, HI, phantom, wcs_of, write
from program import Renderer, vitrine

CSV = "name,id,ra,dec,v_rad (km/s)\n" + "".join(",".join(map(str, row)) + "\n" for row in sources())
SEMICOLONS = CSV.replace(",", ";").replace(".", ",")


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    return write(tmp_path_factory.mktemp("catalogue") / "cube.fits", phantom())


def from_bytes(cube, folder, content):
    (folder / "sources").write_bytes(content if isinstance(content, bytes) else content.encode())
    return placed(cube, folder / "sources")


def assert_as_known(result):
    assert_allclose(result["voxels"], VOXELS, atol=1e-5)
    assert (result["ids"], result["names"]) == (IDS, NAMES)
    assert [row["outside"] for row in result["sources"]] == [False] * 4 + [True] * 2
    assert result["outside"] == 2 and "2 of the 6 sources lie outside" in result["notes"]


def test_the_sofia_catalogue_of_ngc_2903_lands_by_its_world_coordinates(real_cubes):
    path, cube = real_cubes / "ngc2903_sofia2_cat.txt", real_cubes / "ngc2903_whisp_hi.fits"
    row = path.read_text().split()
    expected = wcs_of(fits.getheader(cube)).wcs_world2pix([np.array(row[-3:], float)], 0)
    result = placed(cube, path)
    assert_allclose(result["voxels"], expected, atol=1e-6)
    assert result["names"] == ["sofia B092921.68+214308.1"]
    units = {column["name"]: column["unit"] for column in result["columns"]}
    assert len(units) == 34 and [units[name] for name in ("id", "x", "n_pix", "f_sum", "flag", "rms", "v_app")] == [
        "", "pix", "", "Jy/beam", "", "Jy/beam", "m/s"]
    # Its pixels count from the corner of a larger cube. The brightest voxel is the catalogue's f_max.
    (x0, x1), (y0, y1), (z0, z1) = bounds = result["sources"][0]["bounds"]
    assert bounds == [[9, 61], [9, 80], [2, 108]]
    assert np.nanmax(fits.getdata(cube)[z0:z1 + 1, y0:y1 + 1, x0:x1 + 1]) == pytest.approx(0.129599, abs=1e-6)


def test_the_dendrogram_of_l1448_lands_and_its_rows_outside_are_counted(real_cubes):
    path, cube = real_cubes / "l1448_dendro_catalog.fits", real_cubes / "l1448_13co.fits"
    table = fits.getdata(path)
    expected = np.transpose(wcs_of(fits.getheader(cube)).wcs_world2pix(table["ra"], table["dec"], table["vel"], 0))
    result = placed(cube, path)
    assert_allclose(result["voxels"], expected, atol=1e-6)
    assert (result["total"], result["outside"]) == (30, 9) and "taken to be in m/s" in result["notes"]


def sofia(quote, no_unit):
    """Its pixels are those of a region that starts at 2, 1, 3."""
    names = "name id x y z x_min x_max y_min y_max z_min z_max ra dec v_rad".split()
    lines = [range(1, len(names) + 1), names, [no_unit] * 2 + ["pix"] * 9 + ["deg", "deg", "m/s"]]
    for name, number, voxel, *position in zip(NAMES, IDS, VOXELS - (2, 1, 3), *world()):
        bounds = [int(np.floor(centre)) + step for centre in voxel for step in (-1, 2)]
        lines.append([quote + name + quote, number, *voxel, *bounds, *position])
    lines = ["".join(f"{cell:>22}" for cell in line) for line in lines]
    return "# SoFiA source catalogue\n# with ra dec in degrees\n#\n" + "".join(
        f"#{line[1:]}\n" for line in lines[:3]) + "\n" + "\n".join(lines[3:])


@pytest.mark.parametrize("text", [sofia("", ""), sofia('"', "-")], ids=["old", "new"])
def test_sofia_text_is_read_and_its_bounds_follow_the_world_coordinates(cube, tmp_path, text):
    result = from_bytes(cube, tmp_path, text)
    assert_as_known(result)
    assert [row["bounds"] for row in result["sources"][::2]] == [[[3, 6], [8, 11], [2, 5]], [[0, 2]] * 3, None]
    assert [column["unit"] for column in result["columns"]] == [""] * 2 + ["pix"] * 9 + ["deg", "deg", "m/s"]


@pytest.mark.parametrize("content", [
    CSV, "\ufeff" + CSV.replace("\n", "\r\n"), CSV.replace(",", "\t").encode("utf-16"), gzip.compress(CSV.encode()),
    "sep=;\rMy sources;;\r;;\r" + SEMICOLONS.replace("\n", ";;\r") + ";;;;;;\r",
    CSV.replace("name,id,ra,dec,v_rad (km/s)", '"Name", ID, RA [deg], Dec., V rad\n,,,deg,km/s\n-,-,-,-,-'),
    "# " + CSV, re.sub(r";1(\d{3})", r";1.\1", SEMICOLONS),
], ids=["plain", "marked", "utf-16", "gzip", "semicolons", "typed", "commented", "thousands"])
def test_csv_reads_the_same_however_it_was_saved(cube, tmp_path, content):
    result = from_bytes(cube, tmp_path, content)
    assert_as_known(result)
    assert len(result["columns"]) == 5


@pytest.mark.parametrize("options", [
    {"format": "votable"}, {"format": "votable", "tabledata_format": "binary"},
    {"format": "votable", "tabledata_format": "binary2"}, {"format": "fits"}, {"format": "ascii.ecsv"},
], ids=lambda options: "-".join(options.values()))
def test_the_tables_that_astropy_writes_are_read(cube, tmp_path, options):
    assert_as_known(placed(cube, save(sources(), tmp_path / "sources", **options)))


def test_what_is_passed_over_or_kept_as_text_is_reported(cube, tmp_path):
    result = from_bytes(cube, tmp_path, "# x y flux\n# picked on Monday, twice\n1 2 3\n#4 5 6\n7 8 (9)\n")
    assert result["total"] == 2 and {column["unit"] for column in result["columns"]} == {""}
    assert "passed over: 1" in result["notes"] and "flux is kept as text, since row 2 has '(9)'" in result["notes"]


def test_an_ascii_fits_table_is_found_after_a_table_without_positions(cube, tmp_path):
    table = sources()
    columns = [fits.Column(name, form, array=table[name]) for name, form in
               zip(table.colnames, ["A12", "I20", "D25.17", "F20.12", "E20.10"])]
    fits.HDUList([fits.PrimaryHDU(), fits.BinTableHDU(Table({"a": [1]})), fits.TableHDU.from_columns(columns)]
                 ).writeto(tmp_path / "a.fits")
    assert_as_known(placed(cube, tmp_path / "a.fits"))


def sky():
    return SkyCoord(*world()[:2], unit="deg", frame="fk5")


def test_galactic_and_sexagesimal_positions_are_converted(cube, tmp_path):
    galactic, old = sky().galactic, sky().transform_to(FK4())
    for columns in ({"l": galactic.l.deg, "b": galactic.b.deg},
                    {"RAB1950": old.ra.to_string(u.hour, sep=":", precision=6),
                     "DEB1950": old.dec.to_string(sep="°′″", precision=6, alwayssign=True)}):
        result = placed(cube, save(Table(columns), tmp_path / "a.csv", overwrite=True))
        assert_allclose(result["voxels"][:, :2], VOXELS[:, :2], atol=1e-3)
        assert np.isnan(result["voxels"][:, 2]).all() and result["outside"] == 1 and result["ids"] == [1, 2, 3, 4, 5, 6]


def test_a_declination_just_below_zero_keeps_its_sign(tmp_path):
    cards = {**CLEAN, "CRVAL1": 15.0, "CRVAL2": -0.5}
    result = from_bytes(write(tmp_path / "cube.fits", phantom(), cards), tmp_path, "ra,dec\n01 00 00,-00 30 00\n")
    assert_allclose(result["voxels"][0, :2], [4, 7], atol=1e-6)


def test_the_frame_that_a_file_states_is_converted_and_ucds_name_columns(cube, tmp_path):
    old = sky().transform_to(FK4())
    save(Table({"ra": old.ra, "dec": old.dec}, meta={"EQUINOX": 1950.0}), tmp_path / "a.fits")
    file = votable.from_table(Table({"first": old.ra, "second": old.dec}))
    file.resources[0].coordinate_systems.append(votable.tree.CooSys(ID="old", system="eq_FK4", equinox="B1950"))
    for field, axis in zip(file.get_first_table().fields, ("ra", "dec")):
        field.ucd = f"pos.eq.{axis};meta.main"
    file.to_xml(str(tmp_path / "a.xml"))
    for name in "a.fits", "a.xml":
        assert_allclose(placed(cube, tmp_path / name)["voxels"][:, :2], VOXELS[:, :2], atol=1e-3)


@pytest.mark.parametrize("cards", [CLEAN, {**CLEAN, **FREQUENCY}], ids=["velocity", "frequency"])
def test_each_spectral_quantity_is_converted_to_that_of_the_cube(tmp_path, cards):
    cube = write(tmp_path / "cube.fits", phantom(), cards)
    ra, dec, radio = world()
    frequency = (radio * u.m / u.s).to(u.MHz, u.doppler_radio(HI * u.Hz))
    optical = frequency.to(u.km / u.s, u.doppler_optical(HI * u.Hz)).value
    for name, values in {"freq": frequency.value, "v_opt": optical, "z": optical * 1e3 / C, "vel": radio,
                         "wavelength (cm)": frequency.to(u.cm, u.spectral()).value}.items():
        path = save(Table({"ra": ra, "dec": dec, name: values}), tmp_path / "a.csv", overwrite=True)
        assert_allclose(placed(cube, path)["voxels"], VOXELS, atol=1e-5, err_msg=name)


def test_heliocentric_velocities_are_brought_to_the_cubes_standard_of_rest(cube, tmp_path):
    ra, dec, radio = world()
    still = {"pm_ra_cosdec": 0 * u.mas / u.yr, "pm_dec": 0 * u.mas / u.yr, "distance": 1 * u.Mpc}
    centre = SkyCoord(ra[0] * u.deg, dec[0] * u.deg, radial_velocity=0 * u.km / u.s, **still)
    offset = centre.transform_to(LSRK()).radial_velocity.to_value(u.m / u.s)
    path = save(Table({"ra": ra, "dec": dec, "v_hel": C - (C - radio) * (1 + offset / C)}), tmp_path / "a.csv")
    assert offset > 10e3
    assert_allclose(placed(cube, path)["voxels"], VOXELS, atol=0.01)


def test_kilometres_are_not_taken_for_metres_in_a_cube_that_spans_zero(tmp_path):
    cube = write(tmp_path / "cube.fits", phantom(), CRVAL3=0.0)
    result = from_bytes(cube, tmp_path, "x,y,vel\n1,1,-5\n1,1,20\n1,1,400\n")
    assert_allclose(result["voxels"][:, 2], [1, 6, 82])


def test_pixels_serve_where_the_cube_has_no_coordinates_and_not_on_another_grid(tmp_path):
    bare = write(tmp_path / "bare.fits", phantom(), {})
    assert_allclose(from_bytes(bare, tmp_path, sofia("", ""))["voxels"], VOXELS - (2, 1, 3))
    finer = write(tmp_path / "finer.fits", phantom(), CDELT1=-0.001)
    result = from_bytes(finer, tmp_path, sofia("", ""))
    assert "another grid" in result["notes"] and not any(row["bounds"] for row in result["sources"])


def table_of(fields, rows):
    return f"<VOTABLE><RESOURCE><TABLE>{fields}<DATA>{rows}</DATA></TABLE></RESOURCE></VOTABLE>"


XY = '<FIELD name="x" datatype="int"/><FIELD name="y" datatype="int"/>'
ENTITIES = "<!ENTITY e0 'xxxxxxxx'>" + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 9}'>" for n in range(12))


@pytest.mark.parametrize("content, words", [
    ("", "the file is empty"),
    ("a,b,c\n1,2,3\n", "name them ra and dec"),
    (b"PK\3\4", "save it as CSV"),
    ("name,x,y\nJosé,1,2\n".encode("cp1252"), "line 2 is not UTF-8"),
    ("x,y\n1,2\n1,two\n", "row 2: y is 'two'"),
    ("x,y\n1,5,2,5\n", "line 2: more cells than headings"),
    ('x,y\n1,"2,345"\n', "'2,345'"),
    ('name,x,y\n"A,1,2\nB,1,2\n', "never closed"),
    ("name,x,y\nA,1,2\nTotal,1,2\n", "line 3: a row of totals"),
    (sofia("", "")[:-60], "line 13: only 13 of the 14"),
    ("id,x,y\n4,1,2\n4,3,4\n", "rows 1 and 2 have the same id"),
    ("id,x,y\n1.23457E+17,1,2\n", "written in full"),
    ("ra,dec\n10,95\n", "from -90 to 90"),
    ("x (kpc),y (kpc)\n1,2\n", "must be in pixels"),
    ("x,y,freq (km/s)\n1,2,3\n", "does not suit"),
    ("x,y" + ",a" * 999 + "\n", "too many columns (the limit is 1000)"),
    ("x,y\n" + "1,2\n" * 1_100_000, "too many rows (the limit is 1000000)"),
    ("<html/>", "not a VOTable"),
    (table_of(XY, "<TABLEDATA><TR><TD>1</TD></TR></TABLEDATA>"), "1 cells for 2 columns"),
    (table_of(XY, "<TABLEDATA><TR><TD>1</TD><TD>2</TD></TR></TABLEDATA>")[:-45], "cut short"),
    (table_of(XY, '<BINARY><STREAM encoding="base64">AAAAAQAA</STREAM></BINARY>'), "end inside row 1"),
    (table_of(XY, '<BINARY><STREAM href="rows.bin"/></BINARY>'), "in another file"),
    (f"<!DOCTYPE a [{ENTITIES}]><VOTABLE>&e12;</VOTABLE>", "amplification"),
], ids=lambda value: str(value)[:24])
def test_a_bad_catalogue_is_refused_with_the_cause(cube, tmp_path, content, words):
    (tmp_path / "bad").write_bytes(content if isinstance(content, bytes) else content.encode())
    message = vitrine("info", cube, "--set", f"catalogue.with={tmp_path}/bad", status=1).stderr
    assert f"{tmp_path}/bad: " in message and words in message


def test_a_cube_a_cut_table_and_a_huge_file_are_refused(cube, tmp_path):
    cut = save(sources(), tmp_path / "cut.fits")
    cut.write_bytes(cut.read_bytes()[:5800])
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(1 << 32)
    for path, words in (cube, "no table"), (cut, "truncated"), (tmp_path / "huge", "128 MB"):
        assert words in vitrine("info", cube, "--set", f"catalogue.with={path}", status=1).stderr


def test_a_dataset_names_its_catalogue_and_a_bad_one_leaves_it_in_place(cube, tmp_path):
    (tmp_path / "a.csv").write_text(CSV)
    (tmp_path / "bad.csv").write_text("x,y\n1,two\n")
    for name in "a", "bad":
        (tmp_path / f"{name}.cfg").write_text(f'file = "{cube}"; settings = {{ catalogue-with = "{name}.csv"; }};')
    assert "y is 'two'" in vitrine("check", tmp_path / "bad.cfg", status=1).stderr
    with Renderer(tmp_path / "a.cfg", size=(32, 24)) as renderer:
        assert "y is 'two'" in renderer.refusal(f"set catalogue.with {tmp_path}/bad.csv")
        assert renderer.ask("get catalogue.with") == str(tmp_path / "a.csv")
        assert "2 of the 6 sources lie outside the cube." in renderer.ask("status")["notes"]
