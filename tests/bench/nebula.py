"""Voxelising, many volumes, their hierarchy and skipping, on orion, its flight and clouds"""
import json
import os
import statistics
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from . import cubes, programs
from .options import Options
from .programs import Settings
from .report import Table

FLIGHT_S, MOMENTS = 150, 10
BARE: Settings = {"overlay": "off"}
MOST_VOLUMES_RATIO, LEAST_SKIPPING_GAIN = 1.5, 4
MOST_VOXELISING_S, MOST_CACHED_S, MOST_MB = 60, 2, 1000
# 900 processors for 12 hours, for 31,000 images of this size.
PAPER_CORE_S, PAPER_SIZE = 900 * 12 * 3600 / 31000, (1280, 1024)


@dataclass(frozen=True)
class Case:
    source: str
    change: str  # a setting, as NAME=VALUE

    @property
    def name(self) -> str:
        return f"{self.source}, {self.change}"


CASES = [Case("orion-flight", "volumes=largest"), Case("orion-flight", "volumes.hierarchy=off"),
         Case("orion-flight", "skip=off"), Case("orion", "skip=off"), Case("clouds", "skip=off")]


def size_of(options: Options) -> str:
    return "x".join(str(max(1, round(side * options.scale))) for side in PAPER_SIZE)


def moments(source: str) -> list[list[str]]:
    """The options that choose each picture of a show; a dataset needs none."""
    times = [[f"--time={(moment + 0.5) * FLIGHT_S / MOMENTS}"] for moment in range(MOMENTS)]
    return times if source == "orion-flight" else [[]]


def mean_figures(source: str, options: Options, *extra: str) -> dict[str, float]:
    frames = 1 if len(moments(source)) > 1 else options.frames
    command = [*programs.bench_command(source, BARE, 1, frames), f"--size={size_of(options)}", *extra]
    runs = [[json.loads(programs.run(*command, *moment)) for _ in range(options.repeats)] for moment in moments(source)]
    return {figure: statistics.mean(statistics.median(run[figure] for run in repeats) for repeats in runs)
            for figure in ("frame_ms", "core_ms")}


def largest_difference(case: Case, options: Options) -> int:
    def picture(*extra: str) -> programs.Picture:
        return programs.render(case.source, BARE, 1, f"--size={size_of(options)}", *extra)
    return max(int(np.abs(picture(*moment) - picture(*moment, f"--set={case.change}")).max())
               for moment in moments(case.source)[::4])


def add_case(table: Table, case: Case, usual_ms: float, options: Options) -> None:
    changed_ms = mean_figures(case.source, options, f"--set={case.change}")["frame_ms"]
    leaves_out = case.change == "volumes=largest"
    ratio = usual_ms / changed_ms if leaves_out else changed_ms / usual_ms
    difference = None if leaves_out else largest_difference(case, options)
    is_met = (ratio <= MOST_VOLUMES_RATIO if leaves_out else
              ratio >= LEAST_SKIPPING_GAIN if case.source != "orion-flight" else None)
    table.add({"Case": case.name, "As usual, ms": usual_ms, "With that setting, ms": changed_ms, "Ratio": ratio,
               "Largest change in a pixel": difference, "Met": is_met})
    if difference and difference > 1:
        table.faults.append(f"{case.name}: the pictures differ by {difference} of 255")


def opening(source: str, folder: Path, options: Options) -> tuple[float, float]:
    """Returns the seconds to the first frame, and the peak resident memory in MB. The cache is in `folder`."""
    command = programs.bench_command(source, BARE | {"scene.detail": max(options.scale, 0.01)}, 64, 1)
    figures = json.loads(programs.run("time", "-f", "%M", "-o", folder / "peak", *command,
                                      environment=os.environ | {"XDG_CACHE_HOME": str(folder)}))
    return figures["load_ms"] / 1000, int((folder / "peak").read_text()) * 1024 / 1e6


def measure_voxelising(options: Options) -> Table:
    table = Table("Voxelising", "From opening a scene to its first frame, of 64 pixels square: with an empty cache, "
                                "which includes compiling shaders, and then from the cache. Memory is the peak "
                                "resident size, which includes textures on a software renderer. The targets for orion "
                                f"are {MOST_VOXELISING_S} s, {MOST_CACHED_S} s and {MOST_MB} MB.")
    for source in (source for source in ("orion", "clouds") if options.wants(f"{source}, voxelising")):
        with cubes.scratch(options) as folder:
            (first_s, first_mb), (again_s, again_mb) = (opening(source, folder, options) for _ in range(2))
        megabytes = max(first_mb, again_mb)
        is_met = first_s < MOST_VOXELISING_S and again_s < MOST_CACHED_S and megabytes < MOST_MB
        table.add({"Scene": source, "First time, s": first_s, "From the cache, s": again_s, "Memory, MB": megabytes,
                   "Met": is_met if source == "orion" and options.scale == 1 else None})
    return table


def measure(options: Options) -> list[Table]:
    table = Table("Scenes", f"The mean time of an exact {size_of(options)} frame: of {MOMENTS} evenly spaced moments "
                            f"of the flight, or of {options.frames} frames in one turn from a dataset's own camera. "
                            f"The targets are that over the flight all the volumes take at most {MOST_VOLUMES_RATIO:g} "
                            f"times as long as the largest alone, and that on each dataset skip=off takes at least "
                            f"{LEAST_SKIPPING_GAIN:g} times as long as usual.")
    usual = cache(lambda source: mean_figures(source, options))
    for case in (case for case in CASES if options.wants(case.name)):
        add_case(table, case, usual(case.source)["frame_ms"], options)
    cost = Table("The flight's cost", f"Processor time over all threads for one exact {size_of(options)} image, as a "
                                      f"mean of the same moments. It leaves out whatever a GPU does.")
    if options.wants("orion-flight"):
        cost.add({"Vitrine, core-seconds": usual("orion-flight")["core_ms"] / 1000,
                  "The 1999 film at 1280x1024, core-seconds": PAPER_CORE_S})
    return [table, cost, measure_voxelising(options)]
