"""The gain and error of each approximation of quality=auto, and of each rung of its ladder"""
import math
import re

import numpy as np

from . import cubes, programs
from .cases import Case, method_text, view
from .options import Options
from .programs import ROOT, Failure, Picture, Settings
from .report import Table

NO_APPROXIMATION = {"resolution": 1.0, "step": 1.0, "nearest": 0.0, "fovea": 1.0}
ALONE = {"resolution": (0.71, 0.5, 0.35), "step": (1.4, 2, 3), "nearest": (0.5, 1), "fovea": (0.7, 0.5)}
AIM_GAIN, AIM_DB = 3, 40


def ladder() -> list[dict[str, float]]:
    """Read from the source, so that it follows any change there."""
    source = (ROOT / "app/render/grade.c").read_text()
    if not (table := re.search(r"double ([\w, ]+);\s*\} rungs\[\w+\] = \{(.*?)\};", source, re.DOTALL)):
        raise Failure("app/render/grade.c has no table of rungs")
    return [dict(zip(table[1].split(", "), map(float, rung.split(",")), strict=True))
            for rung in re.findall(r"\{(.*?)\}", table[2])]


def grades() -> dict[str, dict[str, float]]:
    alone = {f"{part} {value:g}": {part: float(value)} for part in ALONE for value in ALONE[part]}
    # The ladder stops interpolating only under a Gaussian filter, which these looks do not have.
    rungs = [rung | {"nearest": 0.0} for rung in ladder()]
    return alone | {f"rung {number}: " + ", ".join(f"{part} {value:g}" for part, value in rung.items()): rung
                    for number, rung in enumerate(rungs)}


def psnr_db(errors: Picture) -> float | str:
    return 10 * math.log10(255**2 / np.mean(errors**2)) if errors.any() else "identical"


def measure_look(look: str, settings: Settings, options: Options) -> Table:
    table = Table(f"Approximations: {look}", (
        f"{method_text(options)} PSNR compares the turn's first picture with the exact one: over all pixels, and over "
        f"those that are not black in both. The aim is a gain of {AIM_GAIN} at {AIM_DB} dB."))
    wanted = {name: grade for name, grade in grades().items() if options.wants(f"{look}, {name}")}
    if not wanted:
        return table
    source = cubes.cached("galaxy", options)
    exact, exact_ms = programs.render(source, settings, options.size), programs.frame_ms(source, settings, options)
    if not exact.any():
        raise Failure(f"{look}: the exact picture is black")
    table.add({"Grade": "exact", "ms": exact_ms})
    for name, grade in wanted.items():
        pinned = settings | {"quality": "auto"}
        pinned |= {f"quality.{part}": value for part, value in (NO_APPROXIMATION | grade).items()}
        picture, frame_ms = programs.render(source, pinned, options.size), programs.frame_ms(source, pinned, options)
        errors, is_lit = picture - exact, (picture + exact).any(axis=2)
        table.add({"Grade": name, "ms": frame_ms, "Gain": exact_ms / frame_ms, "PSNR, dB": psnr_db(errors),
                   "PSNR where lit, dB": psnr_db(errors[is_lit]),
                   "Brightness": f"{picture.sum() / exact.sum() - 1:+.1%}"})
    return table


def measure(options: Options) -> list[Table]:
    dense = Case("galaxy", "mip", "none")
    looks = {"galaxy, default look": view(options), dense.name: dense.settings(options)}
    return [measure_look(look, settings, options) for look, settings in looks.items()]
