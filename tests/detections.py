"""A small model of a source finder's run: a noisy cube, its mask and its catalogue."""
import numpy as np
from astropy.io import fits
from astropy.table import Table

from cube_files import CLEAN, header
from program import Renderer, set_options

SHAPE = (96, 80, 64)
REACH = 3
LOOK_S = 0.35  # a key's verdict is refused sooner
LARGE_ID = 2 ** 53 + 1  # a double cannot hold it
# By id: x, y, z and the peak, in sigmas. Source 9 lies outside the cube.
SOURCES = {1: (20, 20, 12, 60), 2: (70, 22, 50, 12), 9: (300, 20, 20, 10), 4: (48, 60, 30, 200),
           LARGE_ID: (2, 76, 61, 30)}
INSIDE = [1, 2, 4, LARGE_ID]


def write(folder):
    z, y, x = np.indices(SHAPE[::-1])
    cube, mask = np.random.default_rng(3).normal(size=z.shape), np.zeros(z.shape, "i8")
    for number, (sx, sy, sz, peak) in SOURCES.items():
        squared = (x - sx) ** 2 + (y - sy) ** 2 + (z - sz) ** 2
        cube += peak * np.exp(-squared / 6)
        mask[squared <= REACH ** 2] = number
    fits.writeto(folder / "cube.fits", cube.astype("f4"), header(CLEAN))
    fits.writeto(folder / "mask.fits", mask, header(CLEAN))
    Table(rows=[(number, f"Model {i + 1}", *row) for i, (number, row) in enumerate(SOURCES.items())],
          names=["id", "name", "x", "y", "z", "f_sum"]).write(folder / "sources.csv")
    return folder


def settings(folder):
    return {"mask.with": folder / "mask.fits", "catalogue.with": folder / "sources.csv"}


def start(folder, home, *arguments, env, **options):
    """Reviews, mask edits and the state to resume are kept in `home`."""
    return Renderer(folder / "cube.fits", *set_options(settings(folder)), *arguments,
                    env=env | {"XDG_DATA_HOME": str(home), "XDG_STATE_HOME": f"{home}/state"}, **options)


def crop(renderer):
    return [[int(end) for end in renderer.ask(f"get crop.{axis}").split(",")] for axis in "xyz"]


def verdicts(renderer):
    return {row["id"]: row["verdict"] for row in renderer.ask("sources")["rows"] if row["verdict"] != "none"}


def in_hand(renderer):
    return (renderer.ask("status")["review"] or {}).get("source")
