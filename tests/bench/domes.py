"""what a fisheye costs for each ray, against perspective"""
import math

from .cases import Case
from .options import Options
from .programs import Settings
from .report import Table

CASES = [Case("galaxy", "avip", "3.4sigma"), Case("galaxy", "avip", "none"), Case("galaxy", "mip", "none")]
PLACES: dict[str, Settings] = {
    "outside": {"camera.distance": 0.8},
    "inside": {"camera.distance": 0.2},
    "inside, one eye of stereo": {"camera.distance": 0.2, "stereo": "left"},
}
MOST_RATIO = 1.3


def measure(options: Options) -> list[Table]:
    table = Table("Fisheye", f"Times are the mean of {options.frames} frames of a full turn, {options.size} pixels "
                             "square, over the number of rays: a fisheye has none in its corners. Both look at the "
                             "cube's middle, from 0.8 units (outside) or 0.2 (inside), and perspective sees 90 "
                             f"degrees. The target is a ratio of at most {MOST_RATIO:g}.")
    for case in CASES:
        for place, view in PLACES.items():
            if not options.wants(name := f"{case.name}, {place}"):
                continue
            flat = case.frame_ms(options, view | {"camera.fov": 90}) * 1e6 / options.size ** 2
            dome_ms = case.frame_ms(options, view | {"camera.projection": "fisheye", "dome.focus": 90})
            dome = dome_ms * 1e6 / (math.pi / 4 * options.size ** 2)
            table.add({"Case": name, "perspective, ns a ray": flat, "fisheye, ns a ray": dome, "Ratio": dome / flat,
                       "Met": dome / flat <= MOST_RATIO})
    return [table]
