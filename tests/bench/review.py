"""Listing 10,000 sources, and stepping through them in a 4 GB cube"""
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from astropy.io import fits  # type: ignore[import]
from astropy.table import Table as Catalogue  # type: ignore[import]

from . import cubes, live
from .cubes import Shape
from .live import Live
from .loading import warm_cache
from .options import Options
from .report import Table

SHAPE, SOURCES, STEPS = (1024, 1024, 1024), 10_000, 30
MOST_STEP_S, MOST_LIST_S = 0.2, 0.1
LOOK_S = 1.0  # at each source or list
REACH = np.array([(4, 4, 6), (14, 14, 40)])  # of the smallest and the largest source, from its centre


def scatter(shape: Shape, count: int, options: Options) -> Catalogue:
    """Boxes with SoFiA's columns, in order of channel as SoFiA lists them."""
    random = np.random.default_rng(options.seed)
    reach = (REACH[0] + random.random((count, 1)) ** 3 * (REACH[1] - REACH[0])).astype(int)
    centre = random.integers(0, shape, (count, 3))
    centre[:, 2].sort()
    columns = {"name": [f"Model {number}" for number in range(1, count + 1)], "id": np.arange(1, count + 1)}
    for axis, name in enumerate("xyz"):
        columns |= {name: centre[:, axis], f"{name}_min": np.maximum(centre[:, axis] - reach[:, axis], 0),
                    f"{name}_max": np.minimum(centre[:, axis] + reach[:, axis], shape[axis] - 1)}
    return Catalogue(columns | {"f_sum": random.lognormal(1.7, 0.5, count), "rel": random.random(count)})


def write_run(folder: Path, shape: Shape, options: Options) -> int:
    """A model: Gaussian blobs in noise, with a 16-bit mask. Returns the number of sources."""
    cubes.require_disk(folder, cubes.file_bytes(shape) * 3 // 2)
    sources = scatter(shape, max(4 * STEPS, round(SOURCES * options.scale ** 3)), options)
    sources.write(folder / "sources.csv")
    random = np.random.default_rng(options.seed)
    streams = []
    for name, bits in (("cube", -32), ("mask", 16)):
        cards = {"SIMPLE": True, "BITPIX": bits, "NAXIS": 3, **{f"NAXIS{i + 1}": shape[i] for i in range(3)},
                 "VITMODEL": True}
        streams.append(fits.StreamingHDU(str(folder / f"{name}.fits"), fits.Header(cards)))
    for z in range(shape[2]):
        plane, mask = random.standard_normal(shape[1::-1], np.float32), np.zeros(shape[1::-1], np.int16)
        for row in sources[(sources["z_min"] <= z) & (z <= sources["z_max"])].as_array():
            box = np.s_[row["y_min"]:row["y_max"] + 1, row["x_min"]:row["x_max"] + 1]
            y, x = np.ogrid[box]
            squared = sum(((at - row[name]) / (0.5 + (row[f"{name}_max"] - row[f"{name}_min"]) / 2)) ** 2
                          for name, at in zip("xyz", (x, y, z)))
            plane[box] += row["f_sum"] * np.exp(-2 * squared)
            mask[box][squared < 1] = row["id"]
        streams[0].write(plane)
        streams[1].write(mask)
    for stream in streams:
        stream.close()
    return len(sources)


def drop_cache(path: Path) -> None:
    with path.open("rb") as file:
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def time_each(renderer: Live, line: Callable[[int], str], pause_s: float) -> list[float]:
    times = []
    for step in range(STEPS):
        time.sleep(pause_s)
        asked = time.monotonic()
        renderer.ask(line(step))
        times.append(time.monotonic() - asked)
    return times


def measure(options: Options) -> list[Table]:
    shape = cubes.scaled(SHAPE, options)
    table = Table("Review", (
        f"A model cube of {cubes.shape_text(shape)} ({cubes.file_bytes(shape) / 1e9:.1f} GB) with its mask and "
        f"catalogue, offscreen at {options.size} pixels square with the default look. Each time runs from sending a "
        f"command to its reply, {STEPS} times over. A step's reply follows the first frame that shows the source and "
        f"its card. Commands come {LOOK_S} s apart, but for those without a pause. The file cache is warm, but where "
        "the cube has been dropped from it."))
    lists: dict[str, Callable[[int], str]] = {
        "a page of 50 rows": lambda step: f"sources {3 * step} 50",
        "sort": lambda step: "sort " + ("f_sum down", "name", "rel")[step % 3],
        "filter": lambda step: f"filter f_sum > {step / 10} and verdict = none"}
    steps: dict[str, tuple[Callable[[int], str], float]] = {
        "next": (lambda _: "next", LOOK_S), "previous": (lambda _: "previous", LOOK_S),
        "verdict and next": (lambda _: "verdict real", LOOK_S), "next, without a pause": (lambda _: "next", 0),
        "next, dropped from the cache": (lambda _: "next", LOOK_S)}
    cases = {name: (line, LOOK_S, MOST_LIST_S) for name, line in lists.items()} | {
        name: (line, pause_s, MOST_STEP_S) for name, (line, pause_s) in steps.items()}
    if not any(map(options.wants, cases)):
        return []
    with cubes.scratch(options) as folder:
        count = write_run(folder, shape, options)
        warm_cache(folder / "cube.fits")
        files = {"mask.with": folder / "mask.fits", "catalogue.with": folder / "sources.csv"}
        with live.renderer(folder / "cube.fits", {name: str(path) for name, path in files.items()}, options.size,
                           environment=os.environ | {"XDG_DATA_HOME": str(folder)}) as renderer:
            renderer.ask("review")
            renderer.settle()
            for name, (line, pause_s, most_s) in cases.items():
                if not options.wants(name):
                    continue
                if "cache" in name:
                    drop_cache(folder / "cube.fits")
                if name == "previous":
                    renderer.ask(*["next"] * STEPS)
                times = time_each(renderer, line, pause_s)
                table.add({"Command": name, "Sources": count, "Median, ms": 1000 * statistics.median(times),
                           "Worst, ms": 1000 * max(times), "Target, ms": round(1000 * most_s),
                           "Met": max(times) < most_s})
    return [table]
