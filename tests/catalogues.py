"""A cube with sources at known voxels, whose world coordinates come from astropy."""
import warnings

import numpy as np
from astropy.table import Table

from cube_files import CLEAN, wcs_of
from program import info, set_options, vitrine

# In a cube of 17 x 14 x 12. The last two lie outside it.
VOXELS = np.array([[4.25, 9.5, 3], [12.75, 3.25, 8.5], [0, 0, 0], [16.25, 13, 11], [20, 5, 5], [5, 5, -2]])
IDS = [7, 3, 2 ** 53 + 1, 12, 5, 2 ** 63 - 1]
NAMES = [f"Model J{number}" for number in range(6)]


def world(cards=CLEAN):
    """Longitude, latitude and the spectral value in SI."""
    return wcs_of(cards).wcs_pix2world(VOXELS, 0).T


def sources():
    ra, dec, velocity = world()
    return Table({"name": NAMES, "id": IDS, "ra": ra, "dec": dec, "v_rad": velocity / 1e3},
                 units={"ra": "deg", "dec": "deg", "v_rad": "km/s"})


def save(table, path, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        table.write(path, **options)
    return path


def placed(cube, catalogue):
    """What `info` says of the catalogue, with its notes as one text."""
    facts = info(cube, {"catalogue.with": catalogue})
    rows = facts["catalogue"]["sources"]
    return {**facts["catalogue"], "notes": " ".join(facts["notes"]), "ids": [row["id"] for row in rows],
            "names": [row["name"] for row in rows], "voxels": np.array([row["voxel"] for row in rows], float)}


def export(cube, output, settings, status=0):
    result = vitrine("export", cube, "-o", output, *set_options(settings), status=status)
    if status:
        return result.stderr
    return Table.read(output, **({"encoding": "utf-8"} if output.suffix == ".csv" else {"use_names_over_ids": True}))
