"""Runs Vitrine's subcommands, and an X server for what needs one."""
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image  # type: ignore[import]

from .options import Options

ROOT = Path(__file__).resolve().parents[2]
VITRINE = Path(os.environ.get("VITRINE_BUILD", ROOT / "build")).resolve() / "vitrine"

Settings = dict[str, str | float]
Picture = NDArray[np.float64]  # RGB from 0 to 255, rows from the top


class Failure(Exception):
    """Something could not be measured, for the reason given."""


def run(*command: object, environment: Mapping[str, str] | None = None) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, env=environment, stdin=subprocess.DEVNULL)
    if result.returncode:
        last_words = result.stderr.strip().rpartition("\n")[2]
        raise Failure(f"{last_words} (status {result.returncode})")
    return result.stdout


def picture_options(settings: Settings, size: int) -> list[str]:
    return [f"--size={size}x{size}", *(f"--set={name}={value}" for name, value in settings.items())]


def bench_command(source: Path | str, settings: Settings, size: int, frames: int) -> list[object]:
    return [VITRINE, "bench", source, "--json", "--frames", frames, *picture_options(settings, size)]


def frame_ms(source: Path | str, settings: Settings, options: Options) -> float:
    command = bench_command(source, settings, options.size, options.frames)
    return statistics.median(float(json.loads(run(*command))["frame_ms"]) for _ in range(options.repeats))


def renderer_name() -> str:
    return str(json.loads(run(*bench_command("galaxy", {}, 16, 1)))["renderer"])


def info(source: Path) -> Any:
    return json.loads(run(VITRINE, "info", source, "--json"))


def read_picture(path: Path) -> Picture:
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"), dtype=np.float64)


def write_picture(path: Path, picture: NDArray[Any]) -> None:
    Image.fromarray(picture.astype(np.uint8)).save(path)


def render(source: Path | str, settings: Settings, size: int, *extra: str) -> Picture:
    with tempfile.NamedTemporaryFile(suffix=".png") as output:
        run(VITRINE, "render", source, "-o", output.name, *picture_options(settings, size), *extra)
        return read_picture(Path(output.name))


@contextmanager
def x_display(options: Options) -> Iterator[dict[str, str]]:
    """Yields an environment that leads to the display."""
    environment = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
    if options.x_display:
        yield environment | {"DISPLAY": options.x_display}
        return
    screen = f"{options.size}x{options.size}x24"
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"],
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            if not server.stdout or not (number := server.stdout.readline().strip()):
                raise Failure("Xvfb did not start")
            yield environment | {"DISPLAY": f":{number}"}
        finally:
            server.terminate()
