"""Time to the first frame and peak memory, from 0.4 to over 8 GB"""
import json
import shutil
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from . import cubes, programs
from .cases import view
from .cubes import Shape
from .options import Options
from .programs import Failure
from .report import Cell, Table

SERIES_CHANNELS = (256, 512, 1024)
HUGE_CHANNELS = 2100  # more than 2^31 voxels
GZIP_CHANNELS = 512
DEEP_SHAPE = (320, 320, 3681)
MOST_GALAXY_S, MOST_HUGE_MB = 1, 2000

# Writes a cube, in the folder given if it is not one that is kept.
Maker = Callable[[Path, Options], Path]


def long_galaxy(channels: int, folder: Path, options: Options) -> Path:
    cubes.write_long_galaxy(folder / "long.fits", channels, options)
    return folder / "long.fits"


def deep_galaxy(folder: Path, options: Options) -> Path:
    cubes.write_model(folder / "deep.fits", "galaxy", cubes.scaled(DEEP_SHAPE, options), options)
    return folder / "deep.fits"


def gzipped_galaxy(folder: Path, options: Options) -> Path:
    plain = long_galaxy(GZIP_CHANNELS, folder, options)
    # Room for the packed file and, after that, for the renderer's unpacked working copy.
    cubes.require_disk(folder, plain.stat().st_size)
    programs.run("gzip", "-1", plain)
    return folder / "long.fits.gz"


def warm_cache(path: Path) -> None:
    programs.run("sync", path)
    with path.open("rb") as source, open("/dev/null", "wb") as nowhere:
        shutil.copyfileobj(source, nowhere, 1 << 24)


def load(path: Path, folder: Path, options: Options) -> tuple[float, float]:
    """Returns the seconds to the first frame, and the peak resident memory in MB."""
    # A child of this process would inherit its peak; a child of `time` starts small.
    command = programs.bench_command(path, view(options) | {"quality": "auto"}, options.size, 1)
    figures = json.loads(programs.run("time", "-f", "%M", "-o", folder / "peak", *command))
    return figures["load_ms"] / 1000, int((folder / "peak").read_text()) * 1024 / 1e6


def measure_cube(make: Maker, options: Options) -> tuple[float, float]:
    with cubes.scratch(options) as folder:
        path = make(folder, options)
        warm_cache(path)
        seconds, megabytes = zip(*(load(path, folder, options) for _ in range(options.repeats)))
    return statistics.median(seconds), max(megabytes)


def measure(options: Options) -> list[Table]:
    table = Table("Loading", (
        f"From opening the file, in a warm file cache, to the first frame of {options.size} pixels square, with the "
        "default look and quality=auto. Memory is the peak resident size, which includes textures on a software "
        "renderer. The long cubes repeat the galaxy's channels. Time is linear in size where s/GB is constant."))
    cases: list[tuple[str, Shape, Maker]] = [
        ("galaxy", cubes.scaled(cubes.SHAPES["galaxy"], options), lambda *_: cubes.cached("galaxy", options)),
        *(("long", cubes.long_shape(count, options), partial(long_galaxy, count)) for count in SERIES_CHANNELS),
        ("huge", cubes.long_shape(HUGE_CHANNELS, options), partial(long_galaxy, HUGE_CHANNELS)),
        ("deep", cubes.scaled(DEEP_SHAPE, options), deep_galaxy),
        ("gzipped", cubes.long_shape(GZIP_CHANNELS, options), gzipped_galaxy)]
    # The driver's first compilation of the shaders belongs to no cube.
    programs.run(*programs.bench_command("galaxy", view(options) | {"quality": "auto"}, 16, 1))
    for kind, shape, make in cases:
        if not options.wants(name := f"{kind}, {cubes.shape_text(shape)}"):
            continue
        try:
            seconds, megabytes = measure_cube(make, options)
        except Failure as failure:
            table.add({"Cube": name})
            table.faults.append(f"{name}: {failure}")
            continue
        gigabytes = cubes.file_bytes(shape) / 1e9
        targets: dict[str, dict[str, Cell]] = {
            "galaxy": {"Target": f"{MOST_GALAXY_S} s", "Met": seconds <= MOST_GALAXY_S},
            "huge": {"Target": f"{MOST_HUGE_MB} MB", "Met": megabytes < MOST_HUGE_MB}}
        table.add({"Cube": name, "Voxels, GB": gigabytes, "First frame, s": seconds, "s/GB": seconds / gigabytes,
                   "Memory, MB": megabytes, **(targets.get(kind, {}) if options.scale == 1 else {})})
    return [table]
