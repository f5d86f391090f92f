"""The longest frame of a live renderer while things change, and the cost of a still scene"""
import math
import os
import time
from collections.abc import Callable
from pathlib import Path

from . import cubes, live
from .cases import view
from .live import Live, Status, lasting, turning
from .options import Options
from .report import Table

MOST_PERIODS = 2
# The status remembers its worst frame for two seconds.
FORGET_S = 2.2
WATCH_S = 4
GIGABYTE_CHANNELS = 256

Action = Callable[[Live], list[Status]]


def turn(renderer: Live) -> list[Status]:
    return renderer.poll(lasting(WATCH_S), turning)


def drag_threshold(renderer: Live) -> list[Status]:
    start = time.monotonic()

    def down_and_back() -> list[str]:
        level = 3 + 2 * math.cos(2 * math.pi * (time.monotonic() - start) / WATCH_S)
        return [*turning(), f"set threshold.min {level:.3f}sigma"]

    return renderer.poll(lasting(WATCH_S), down_and_back)


def change_smoothing(renderer: Live) -> list[Status]:
    seen = []
    # Each of these has another sigma than the one before, so the level moves when it is on display.
    for smooth in ("gauss9", "box11", "gauss13", "off"):
        before = renderer.ask("status")["levels"]["min"]
        renderer.ask(f"set smooth {smooth}")
        seen += renderer.poll(lambda status: bool(status["levels"]["min"] != before), turning)
        seen += renderer.poll(lasting(0.5), turning)
    return seen


def change_transfer(renderer: Live) -> list[Status]:
    seen = []
    for transfer in ("mip", "mean", "min", "first", "surface", "avip"):
        first = renderer.ask(f"set transfer {transfer}", "status")["frame"]
        seen += renderer.poll(lambda status: bool(status["frame"] > first + 15), turning)
    return seen


def open_cube(renderer: Live, path: Path) -> list[Status]:
    opener = renderer.connect()
    opener.send(f"open {live.quoted(path)}")
    seen = renderer.poll(lambda status: bool(status["loading"] or status["source"] == str(path)), turning)
    seen += renderer.poll(lambda status: not status["loading"], turning)
    opener.receive()
    return seen + renderer.poll(lasting(1), turning)


def time_action(renderer: Live, action: Action) -> tuple[float, float]:
    """Returns the longest frame in ms, and the seconds that the action took."""
    renderer.ask("set threshold.min 3.4sigma")
    renderer.poll(lasting(FORGET_S), turning)
    start = time.monotonic()
    return max(status["worst_ms"] for status in action(renderer)), time.monotonic() - start


def still_share(renderer: Live) -> float:
    renderer.settle()
    before = renderer.cpu_s()
    time.sleep(WATCH_S)
    return 100 * (renderer.cpu_s() - before) / WATCH_S


def measure(options: Options) -> list[Table]:
    period_ms = 1000 / options.fps
    table = Table("Stalls", (
        f"A live offscreen renderer shows the galaxy at {options.size} pixels square with quality.fps {options.fps:g}, "
        "and its camera keeps turning until the last action. It runs twice: with the driver's shader cache empty, and "
        f"with that run's cache. The target is no frame longer than {MOST_PERIODS} periods of {period_ms:.0f} ms."))
    still = Table("A still scene", f"Processor time of all the renderer's threads over {WATCH_S} s, once it is exact.")
    with cubes.scratch(options) as folder:
        large = folder / "large.fits"
        opening = f"opening {cubes.file_bytes(cubes.long_shape(GIGABYTE_CHANNELS, options)) / 1e9:.2g} GB"
        actions: dict[str, Action] = {
            "turning only": turn, "dragging a threshold": drag_threshold, "changing smoothing": change_smoothing,
            "changing transfer function": change_transfer, opening: lambda renderer: open_cube(renderer, large),
            "settling to a still scene": Live.settle}
        actions = {name: action for name, action in actions.items() if options.wants(name)}
        if opening in actions:
            cubes.write_long_galaxy(large, GIGABYTE_CHANNELS, options)
        environment = os.environ | {"MESA_SHADER_CACHE_DIR": str(folder), "__GL_SHADER_DISK_CACHE_PATH": str(folder)}
        for cache in ("empty", "filled") if actions else ():
            with live.renderer(cubes.cached("galaxy", options), view(options) | {"quality.fps": options.fps},
                               options.size, environment=environment) as renderer:
                renderer.poll(lasting(FORGET_S), turning)
                for name, action in actions.items():
                    worst_ms, seconds = time_action(renderer, action)
                    table.add({"Action": name, "Shader cache": cache, "Took, s": seconds, "Longest frame, ms": worst_ms,
                               "Periods": worst_ms / period_ms, "Met": worst_ms <= MOST_PERIODS * period_ms})
                if cache == "filled":
                    still.add({"Share of one core, %": still_share(renderer)})
    return [table, still]
