"""Observed cubes, against the values that astropy gave for their manifest."""
import json
import os
from pathlib import Path

import numpy as np
import pytest
from astropy.io import fits

from cube_files import derive, wcs_of
from program import info


def manifest():
    folder = os.environ.get("VITRINE_TEST_CUBES")
    files = json.loads((Path(folder) / "manifest.json").read_text())["files"] if folder else [None]
    return [entry for entry in files if not entry or entry["kind"] != "catalogue"]


each_cube = pytest.mark.parametrize("entry", manifest(), ids=lambda entry: entry and entry["file"])


def planes_of(entry):
    """How many cubes the file's other axes hold."""
    return int(np.prod([n for axis, n in enumerate(entry["shape"], 1) if axis not in entry["xyz_fits_axes"]]))


@each_cube
def test_the_values_and_the_peak_are_those_of_the_manifest(real_cubes, entry):
    truth, world = entry["truth"], entry["truth"]["peak_world"]
    found = info(real_cubes / entry["file"], {"cube.stokes": planes_of(entry) - 1})
    assert found["hdu"] == entry["hdu"]
    assert found["shape"] == [entry["shape"][axis - 1] for axis in entry["xyz_fits_axes"]]
    assert found["unit"] == entry["bunit"]
    assert found["blank"] == truth["n_blank"]
    expected = {"max": truth["max"]}
    if planes_of(entry) == 1:  # The manifest's statistics span every plane. Its sigma has astropy's unrounded factor.
        expected.update(min=truth["min"], median=truth["median"], sigma=truth["mad_sigma"] * 1.4826 / 1.4826022185)
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=3e-7, abs=0)
    assert found["peak"]["voxel"] == truth["peak_xyz"]
    assert [found["peak"]["lon"], found["peak"]["lat"]] == pytest.approx([world["lon_deg"], world["lat_deg"]], abs=1e-9)
    assert found["peak"]["spectral"] == pytest.approx(world["spectral_si"], rel=1e-12, abs=0)
    assert (found["sky_frame"] and found["sky_frame"].lower()) == world["frame"]
    assert found["spectral_type"] == world["spectral_type"][:4].replace("LAMB", "WAVE")
    assert found["spectral_frame"] == truth["specsys"]
    for end in "first", "last":
        if velocities := truth[f"{end}_channel"]["velocity_kms"]:
            convention = "radio" if "radio" in velocities else "optical"
            assert found["depth"]["name"].lower().startswith(convention)
            assert found["depth"][end] == pytest.approx(velocities[convention], abs=1e-6)


@each_cube
@pytest.mark.filterwarnings("ignore:Invalid 'BLANK'")
def test_a_written_copy_has_the_same_voxels_and_coordinates(real_cubes, entry):
    copy, wcs, _ = derive("copy", real_cubes / entry["file"])
    with fits.open(real_cubes / entry["file"], do_not_scale_image_data=True) as file:
        hdu = file[entry["hdu"]]
        data = np.where((hdu.data == hdu.header.get("BLANK")) & (entry["bitpix"] > 0), np.nan, hdu.data.astype(float))
        data = data * hdu.header.get("BSCALE", 1) + hdu.header.get("BZERO", 0)
        axes = [axis - 1 for axis in entry["xyz_fits_axes"]]
        data = np.moveaxis(data.T, axes, range(3))[(...,) + (0,) * (data.ndim - 3)].T
        np.testing.assert_array_equal(copy, np.float32(data))
        if wcs.has_celestial:
            corners = [0, copy.shape[2] - 1], [copy.shape[1] - 1, 0]
            original = wcs_of(hdu.header, file).sub([axis + 1 for axis in axes[:2]])
            np.testing.assert_allclose(wcs.celestial.pixel_to_world_values(*corners),
                                       original.pixel_to_world_values(*corners), atol=1e-10, rtol=0)
    last = wcs.pixel_to_world_values(0, 0, len(copy) - 1)[2]
    assert last == pytest.approx(entry["truth"]["last_channel"]["spectral_si"], rel=1e-9, abs=0)


def test_the_beam_of_a_casa_table_is_its_median(real_cubes):
    path = real_cubes / "sdc335_alma_beams.fits"
    assert info(path)["beam_deg"][0] * 3600 == pytest.approx(np.median(fits.getdata(path, "BEAMS")["BMAJ"]))
