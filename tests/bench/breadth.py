"""Each way of using Vitrine, on a small cube and a large one"""
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from . import cubes, live, programs
from .cases import view
from .live import Live, lasting, turning
from .options import Options
from .programs import VITRINE
from .report import Cell, Table

SMALL_SHAPE = (128, 128, 64)
LARGE_CHANNELS = 256
ROUND_TRIPS = 50
WATCH_S = 4

Figures = dict[str, Cell]


def median_ms(work: Callable[[], object], repeats: int) -> float:
    times_s = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times_s.append(time.perf_counter() - start)
    return 1000 * statistics.median(times_s)


def subcommands(source: Path, folder: Path, options: Options) -> Figures:
    picture = programs.picture_options(view(options), options.size)
    commands: dict[str, list[object]] = {
        "`info`": ["info"], "`render`": ["render", "-o", folder / "still.png", *picture],
        **{f"`moment --order {order}`": ["moment", "--order", order, "-o", folder / "map.fits"] for order in range(3)}}
    return {f"{name}, ms": median_ms(lambda: programs.run(VITRINE, *words, source), options.repeats)
            for name, words in commands.items() if options.wants(name)}


def socket_figures(renderer: Live) -> Figures:
    renderer.settle()
    still_ms = median_ms(lambda: renderer.ask("get opacity"), ROUND_TRIPS)
    seen = renderer.poll(lasting(WATCH_S), turning)
    return {"socket round trip, still, ms": still_ms,
            "socket round trip, turning, ms": 1000 * statistics.mean(status["round_trip_s"] for status in seen)}


def window_figures(renderer: Live) -> Figures:
    figures: Figures = {}
    for quality in ("auto", "exact"):
        # The renderer turns by itself, so that the rate of commands does not limit that of new pictures.
        renderer.ask(f"set quality {quality}", "set camera.azimuth 0", f"set camera.azimuth 170 over {2 * WATCH_S}")
        renderer.poll(lasting(1))
        figures[f"window, turning, quality={quality}, frames/s"] = live.frame_rate(renderer.poll(lasting(WATCH_S)))
    return figures


def live_figures(source: Path, options: Options) -> Figures:
    figures: Figures = {}
    uses = (("offscreen", "socket", socket_figures), ("window", "window", window_figures))
    for display, name, use in uses:
        if not options.wants(f"start-up, {name}"):
            continue
        with programs.x_display(options) as environment:
            start = time.perf_counter()
            with live.renderer(source, view(options), options.size, display, environment) as renderer:
                figures[f"start-up, {display}, ms"] = 1000 * (time.perf_counter() - start)
                figures |= use(renderer)
    return figures


def measure(options: Options) -> list[Table]:
    table = Table("Breadth", (
        f"The default look, at {options.size} pixels square, from a warm file cache. Subcommands are timed from start "
        "to exit, and start-up until the socket reports a picture of the cube. The window is on "
        f"{options.x_display or 'Xvfb'}."))
    with cubes.scratch(options) as folder:
        small, large = folder / "small.fits", folder / "large.fits"
        cubes.write_model(small, "galaxy", SMALL_SHAPE, options)
        cubes.write_long_galaxy(large, LARGE_CHANNELS, options)
        columns = {cubes.shape_text(shape): subcommands(path, folder, options) | live_figures(path, options)
                   for path, shape in ((small, SMALL_SHAPE), (large, cubes.long_shape(LARGE_CHANNELS, options)))}
    for name in columns[cubes.shape_text(SMALL_SHAPE)]:
        table.add({"Use": name} | {shape: figures[name] for shape, figures in columns.items()})
    return [table]
