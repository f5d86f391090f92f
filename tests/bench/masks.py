"""Reading, showing and editing a mask of 10,000 sources in a 4 GB cube"""
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from . import cubes, live, programs, review
from .cubes import Shape
from .live import Live
from .loading import warm_cache
from .options import Options
from .report import Table
from .stalls import FORGET_S

MODES = ("off", "inside", "outside", "only", "outline", "sources")


def time_modes(options: Options) -> Table:
    table = Table("Ways to show a mask", "The bundled `survey`, by AVIP above 3 sigma.")
    for mode in filter(options.wants, MODES):
        settings: programs.Settings = {"mask": mode, "threshold.min": "3sigma", "smooth": "off", "overlay": "off",
                                       "camera.elevation": 20, "camera.distance": 1.6}
        table.add({"mask": mode, "Frame, ms": programs.frame_ms("survey", settings, options),
                   "With skip=off, ms": programs.frame_ms("survey", settings | {"skip": "off"}, options)})
    return table


def edits(folder: Path, shape: Shape, options: Options) -> dict[str, tuple[Callable[[int], str], int]]:
    """Each with the number of times that it is given."""
    places = np.random.default_rng(options.seed).integers(0, shape, (review.STEPS, 3))
    return {
        "read the mask": (lambda _: f"set mask.with {live.quoted(folder / 'mask.fits')}", 1),
        "merge": (lambda step: f"merge {2 * step + 1} {2 * step + 2}", review.STEPS),
        "paint, radius 3": (lambda step: "paint %d %d %d 3" % tuple(places[step]), review.STEPS),
        "erase, radius 20": (lambda step: "erase %d %d %d 20" % tuple(places[step]), review.STEPS),
        "undo": (lambda _: "mask-undo", review.STEPS),
        "save a copy": (lambda _: "save-mask", 1)}


def time_edit(renderer: Live, line: Callable[[int], str], count: int) -> dict[str, float]:
    renderer.poll(live.lasting(FORGET_S))
    times, worst_ms = [], 0.0
    for step in range(count):
        asked = time.monotonic()
        renderer.ask(line(step))
        times.append(time.monotonic() - asked)
        worst_ms = max(worst_ms, renderer.ask("status")["worst_ms"])
    return {"Median, ms": 1000 * statistics.median(times), "Worst, ms": 1000 * max(times),
            "Longest frame, ms": worst_ms}


def time_editing(options: Options) -> Table:
    shape = cubes.scaled(review.SHAPE, options)
    table = Table("Editing a mask", (
        f"The cube and mask of `review`, {cubes.shape_text(shape)}, cropped to 64 voxels on a side and shown with "
        "outlines. Each time runs from sending a command to its reply. The file cache is warm."))
    if not any(map(options.wants, edits(Path(), shape, options))):
        return table
    with cubes.scratch(options) as folder:
        count = review.write_run(folder, shape, options)
        cubes.require_disk(folder, cubes.file_bytes(shape))
        warm_cache(folder / "cube.fits")
        settings: programs.Settings = {"mask": "outline", **{f"crop.{axis}": "0,63" for axis in "xyz"}}
        with live.renderer(folder / "cube.fits", settings, options.size,
                           environment=os.environ | {"XDG_DATA_HOME": str(folder)}) as renderer:
            for name, (line, times) in edits(folder, shape, options).items():
                table.add({"Command": name, "Sources": count, **time_edit(renderer, line, times)})
    return table


def measure(options: Options) -> list[Table]:
    return [time_modes(options), time_editing(options)]
