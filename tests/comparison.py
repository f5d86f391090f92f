"""Compares the program's pictures with the reference ray caster's.

A threshold, a blank's edge or a silhouette turns the smallest rounding error into a large one, so no single tolerance
suits every pixel. Instead the reference is cast several times, to the limits of what a correct renderer may do, and
each pixel must lie within the range of those pictures.
"""
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import cube_files
from program import render
from reference import PLAIN, Latitude, cast

SIZE = (56, 42)
# Of 255: 0.5 for the colour map's 8-bit table, 0.1 for the half-float picture, 0.4 for dither and 0.5 for rounding.
TOLERANCE = 1.5
# Half floats keep 11 bits, and a smoothed cube is rounded twice. A GPU places a sample to 1/256 of a voxel.
ROUNDINGS = [Latitude(rounding=sign * 2 ** -10, shift=other / 256, stop=0.99 if sign < 0 else 1)
             for sign in (-1, 1) for other in (-1, 1)]
# A peak is at least what one sample per voxel finds on the channels' planes, and at most the true one, whose place
# such samples know to half a voxel.
PEAK_SEARCHES = [*(replace(rounding, planes="z") for rounding in ROUNDINGS),
                 *(replace(rounding, step=1 / 4, planes="xyz", slip=128 * rounding.shift)
                   for rounding in ROUNDINGS[1:3])]
# Five bisections of one step.
SURFACE_SEARCHES = [replace(rounding, slip=1 / 32) for rounding in ROUNDINGS]


def write_cube(path, cube, data):
    cards = cube_files.CLEAN
    return cube_files.write(path, data.astype("f4"), CDELT2=cards["CDELT2"] * cube.pixel_aspect,
                            CDELT3=cards["CDELT3"] * (1 if cube.recedes else -1))


@contextmanager
def files_of(cube):
    """Yields the cube's file, and the settings that name its companions."""
    with tempfile.TemporaryDirectory() as folder:
        companions = {"ratio.with": cube.second, "mask.with": cube.mask}
        yield write_cube(Path(folder) / "cube.fits", cube, cube.data), {
            name: write_cube(Path(folder) / f"{name}.fits", cube, data)
            for name, data in companions.items() if data is not None}


def draw(cube, settings, size=SIZE):
    with files_of(cube) as (path, companions):
        return render(path, {**PLAIN, **companions, **settings}, size)


def latitudes(settings):
    if settings["transfer"] in ("mip", "min") and not settings["smooth"].startswith("box"):
        return [Latitude(), *PEAK_SEARCHES]
    return [Latitude(), *ROUNDINGS, *(SURFACE_SEARCHES if settings["transfer"] == "surface" else [])]


def allowed_range(cube, settings, size=SIZE):
    stored = replace(cube, data=cube.data.astype("f4"))
    pictures = [cast(stored, settings, size, latitude) for latitude in latitudes({**PLAIN, **settings})]
    return np.min(pictures, 0), np.max(pictures, 0)


def excess(picture, low, high):
    """How far each pixel is outside the range, in levels."""
    return np.maximum(low - picture, picture - high).max(-1)


def assert_matches(cube, settings, size=SIZE):
    low, high = allowed_range(cube, settings, size)
    lit = high.max(-1) > 16
    assert lit.mean() > 0.03, "the case shows too little to prove anything"
    outside = excess(draw(cube, settings, size), low, high)
    assert outside.max() <= TOLERANCE, f"{(outside > TOLERANCE).sum()} of {lit.sum()} lit pixels are wrong"


def parse(line):
    """Settings from `name=value name=value`."""
    def value_of(text):
        try:
            return float(text)
        except ValueError:
            return text
    return {name: value_of(text) for name, text in (word.split("=") for word in line.split())}


def cases(*lines):
    """Runs a test once for each line of settings."""
    return pytest.mark.parametrize("settings", map(parse, lines), ids=lines)
