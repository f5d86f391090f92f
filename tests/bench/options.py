"""What the command line can change."""
import argparse
import os
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    parts: list[str]
    only: str
    frames: int
    repeats: int
    size: int
    seed: int
    scale: float
    azimuth: float
    elevation: float
    distance: float
    fps: float
    peer_type: str
    x_display: str | None
    cache: Path
    json: bool

    def wants(self, case: str) -> bool:
        return re.search(self.only, case, re.IGNORECASE) is not None


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError
    return float(text)


def pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error))


def parse(parts: dict[str, str]) -> Options:
    """`parts` gives each part's summary by its name."""
    parser = argparse.ArgumentParser(
        prog="./run bench", formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Prints Markdown tables. The exit status is 1 if pictures disagree or Vitrine fails.",
        epilog="parts:\n" + "\n".join(f"  {name:16}{summary}" for name, summary in parts.items()))
    add = parser.add_argument
    add("parts", nargs="*", default=["peers"], metavar="PART", help="those below, or all (default: peers)")
    add("--only", type=pattern, default="", metavar="REGEX", help="run only the cases whose names match")
    add("--frames", type=count, default=6, help="timed frames in one full turn (%(default)s)")
    add("--repeats", type=count, default=1, help="turns, of which the median counts (%(default)s)")
    add("--size", type=count, default=512, help="the picture's side in pixels (%(default)s)")
    add("--seed", type=int, default=1, help="of the cubes (%(default)s)")
    add("--scale", type=positive, default=1.0, help="multiplies each side of every cube (%(default)s)")
    add("--azimuth", type=float, default=25.0, help="where the turn starts, in degrees (%(default)s)")
    add("--elevation", type=float, default=20.0, help="in degrees (%(default)s)")
    add("--distance", type=positive, default=1.6, help="0.2 is inside every cube (%(default)s)")
    add("--fps", type=positive, default=10.0, help="the frame rate that stalls asks for (%(default)s)")
    add("--peer-type", choices=["uint8", "uint16"], default="uint8", help="of the peers' voxels (%(default)s)")
    add("--x-display", metavar="NAME", help="an X display for the peers and the window, in place of Xvfb")
    add("--cache", type=Path, metavar="FOLDER", help="for cubes and compared pictures (%(default)s)",
        default=Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vitrine-bench")
    add("--json", action="store_true", help="print JSON instead")
    values = parser.parse_intermixed_args()
    if values.parts == ["all"]:
        values.parts = list(parts)
    for name in values.parts:
        if name not in parts:
            parser.error(f"there is no part '{name}'; choose from {', '.join(parts)}")
    values.cache = values.cache.resolve()
    return Options(**vars(values))
