"""Turns a case into a peer's job, with the cube in the form that peers draw fastest."""
import functools
import math
from pathlib import Path
from typing import Any

import numpy as np
from astropy.io import fits  # type: ignore[import]
from numpy.typing import NDArray

from .cases import Case
from .options import Options
from .peer import Job
from .programs import info

statistics_of = functools.cache(info)


def level_of(text: str, source: Path) -> float:
    if not text.endswith("sigma"):
        return float(text)
    facts = statistics_of(source)
    return float(facts["median"] + float(text.removesuffix("sigma")) * facts["sigma"])


def planes_back_to_front(source: Path) -> NDArray[Any]:
    planes, header = fits.getdata(source, header=True)
    recedes = (header.get("CDELT3", 1) > 0) != header.get("CTYPE3", "").startswith("FREQ")
    return np.asarray(planes[::-1] if recedes else planes)


def prepare(case: Case, source: Path, folder: Path, options: Options) -> Job:
    """Writes the voxels into the folder as integers. No peer knows blanks, so those become black, which is clear."""
    facts = statistics_of(source)
    gain = (np.iinfo(options.peer_type).max - 1) / (facts["max"] - facts["min"])
    span = gain * ((facts["max"] if case.white == "none" else level_of(case.white, source)) - facts["min"])
    black, threshold = 0.0, None
    if case.threshold != "none":
        # Halfway between two integers, the threshold keeps the same voxels after rounding as before.
        exact = (level_of(case.threshold, source) - facts["min"]) * gain
        threshold = math.ceil(exact - 0.5) + 0.5
        black = threshold - exact
    planes = planes_back_to_front(source)
    voxels = np.empty(planes.shape, options.peer_type)
    for index, plane in enumerate(planes):
        voxels[index] = np.rint(np.nan_to_num((plane - facts["min"]) * gain + black))
    np.save(folder / "voxels.npy", voxels)
    return Job(voxels_path=str(folder / "voxels.npy"), picture_path=str(folder / "picture.png"), transfer=case.transfer,
               black=black, white=black + span, threshold=threshold, opacity=case.opacity, depth=case.depth,
               voxel_side=1 / max(voxels.shape[1:]), azimuth_deg=options.azimuth, elevation_deg=options.elevation,
               distance=options.distance, size=options.size, frames=options.frames, repeats=options.repeats)
