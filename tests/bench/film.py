"""frames of the bundled tour in each second, as PNG files and as video"""
import tempfile
import time
from pathlib import Path

from . import programs
from .options import Options
from .report import Table

DOME = ["--venue", "fisheye-dome"]
# Each takes frames from all along the tour, at so low a rate that it is soon done.
FILMS = {
    "1920x1080, PNG": ("frames/", ["--fps", 0.2]),
    "1920x1080, H.264": ("film.mp4", ["--fps", 0.2]),
    "1920x1080, 2x2 rays, 16-bit PNG": ("frames/", ["--fps", 0.04, "--supersample", 2, "--bits", 16]),
    "dome master of 4096, PNG": ("frames/", ["--fps", 0.04, *DOME, "--size", "4096x4096"]),
    "dome master of 8192, PNG": ("frames/", ["--fps", 0.015, *DOME, "--size", "8192x8192"]),
}


def count_frames(output: Path) -> int:
    if output.is_dir():
        return len(list(output.glob("*.png")))
    return int(programs.run("ffprobe", "-v", "error", "-select_streams", "v", "-show_entries", "stream=nb_frames",
                            "-of", "csv=p=0", output))


def measure(options: Options) -> list[Table]:
    table = Table("Film", "The whole run of `vitrine render tour`, with loading and encoding, at a low `--fps`. "
                          "The frames are spread evenly over the tour.")
    for name, (output, words) in FILMS.items():
        if not options.wants(name):
            continue
        with tempfile.TemporaryDirectory(dir=options.cache) as folder:
            start_s = time.monotonic()
            programs.run(programs.VITRINE, "render", "tour", "-o", f"{folder}/{output}", *words)
            elapsed_s, frames = time.monotonic() - start_s, count_frames(Path(folder) / output)
        table.add({"Film": name, "Frames": str(frames), "Seconds": elapsed_s, "Frames a second": frames / elapsed_s})
    return [table]
