"""Shows, venues, scenes and catalogues through each interface, on a small input and a large one"""
import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from . import cubes, live, programs, review
from .breadth import Figures, median_ms
from .options import Options
from .programs import VITRINE
from .report import Table

SHAPE = (256, 256, 128)
LANGUAGES = ("en", "es", "fr")


class Timer:
    """Collects the times of one input's uses."""

    def __init__(self, folder: Path, options: Options) -> None:
        self.folder, self.options = folder, options
        self.figures: Figures = {}
        self.environment = os.environ | {"XDG_DATA_HOME": str(folder)}

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def run(self, name: str, *words: object) -> None:
        self.figures[name] = median_ms(lambda: programs.run(VITRINE, *words, environment=self.environment),
                                       self.options.repeats)

    def draw(self, name: str, output: str, *words: object) -> None:
        self.run(name, "render", *words, f"--size={self.options.size}x{self.options.size}", "-o", self.folder / output)

    def ask(self, source: Path, lines: dict[str, str]) -> None:
        with live.renderer(source, {}, self.options.size, environment=self.environment) as renderer:
            for name, line in lines.items():
                self.figures[f"socket: {name}"] = median_ms(lambda: renderer.ask(line), 1)


def time_show(timer: Timer, cube: Path, cues: int) -> None:
    def cue(number: int) -> str:
        captions = " ".join(f'{language} = "Caption {number}";' for language in LANGUAGES)
        path = ", ".join(f"{{ at = {at}; camera-azimuth = {at * number % 90}; }}" for at in (1, 2, 3))
        return (f'{{ title = "Cue {number}"; dataset = "{cube.name}"; notes = "{"Say this. " * 30}"; duration = 4; '
                f'transition = 1; caption = {{ {captions} }}; settings = {{ opacity = 0.{number}; }}; '
                f'path = ({path}); }}')
    show = timer.write("show.cfg", "format = 1; cues = (" + ",\n".join(map(cue, range(1, cues + 1))) + ");")
    timer.run("`check`", "check", show)
    timer.draw("a still of the last cue", "still.png", show, "--cue", cues)
    timer.draw("24 frames of it, as H.264", "film.mp4", show, "--cue", cues, "--fps", 6)
    timer.ask(cube, {"`open`": f"open {live.quoted(show)}", "`show`": "show", "the last `cue`": f"cue {cues}"})


def time_venue(timer: Timer, cube: Path, projectors: int) -> None:
    side = 32 * projectors
    x, y = np.meshgrid(np.linspace(-1, 1, side), np.linspace(-1, 1, side))
    for number in range(projectors):
        turn, reach = 2 * np.pi * number / projectors, 0.5 / np.sqrt(projectors)
        nodes = [x * 16 / 9, y, 0.5 + (0.5 - reach) * np.cos(turn) + reach * x,
                 0.5 + (0.5 - reach) * np.sin(turn) + reach * y, np.ones_like(x)]
        np.savetxt(timer.folder / f"{number}.data", np.stack(nodes, -1).reshape(-1, 5), "%.6f",
                   header=f"2\n{side} {side}", comments="")
    outputs = ", ".join(f'{{ mesh = "{number}.data"; at = ({number % 4 * 1920}, {number // 4 * 1080}); }}'
                        for number in range(projectors))
    venue = timer.write("venue.cfg", "format = 1; dome = { radius = 8; }; every-output = { size = (1920, 1080); "
                                     f"blend = true; }}; outputs = ({outputs});")
    timer.run("`check`", "check", venue)
    timer.draw("a preview still", "still.png", cube, "--venue", venue)
    timer.run("a still at full size", "render", cube, "--venue", venue, "-o", timer.folder / "still.png")


def time_scene(timer: Timer, cube: Path, volumes: int) -> None:
    stars = np.random.default_rng(timer.options.seed).normal((0, 0, 0, 4), (0.3, 0.3, 0.3, 2), (100 * volumes, 4))
    np.savetxt(timer.folder / "stars.csv", stars, "%.5f", ",", header="x,y,z,absmag", comments="")
    scene = timer.write("scene.cfg", f"""format = 1; scene = {{ unit = "10 pc";
        nodes = {{ knots = {{ type = "turbulence"; size = 0.2; octaves = 3; }}; }};
        volumes = ({{ node = {{ type = "gas"; shape = "r - 0.3 + 0.2 * knots"; emission = "#ff6040 * 2"; }};
                      resolution = 32;
                      copies = {{ count = {volumes}; spread = (0.2, 0.2, 0.2); scale = (0.02, 0.1); }}; }});
        stars = ({{ file = "stars.csv"; }}); }};""")
    timer.run("`check`", "check", scene)
    timer.draw("a still", "still.png", scene)
    timer.ask(cube, {"`open`": f"open {live.quoted(scene)}"})


def time_catalogue(timer: Timer, cube: Path, rows: int) -> None:
    catalogue = timer.folder / "sources.xml"
    review.scatter(SHAPE, rows, timer.options).write(catalogue, format="votable", overwrite=True)
    setting = f"--set=catalogue.with={catalogue}"
    timer.run("`info`", "info", cube, setting)
    timer.draw("a still with markers", "still.png", cube, setting)
    timer.run("`export`", "export", cube, setting, "-o", timer.folder / "reviewed.csv")
    timer.ask(cube, {"`set catalogue.with`": f"set catalogue.with {live.quoted(catalogue)}", "`sort`": "sort f_sum",
                     "the first `next`": "next", "`verdict`": "verdict real", "`bookmark`": "bookmark here"})


FEATURES: dict[str, tuple[Callable[[Timer, Path, int], None], int, int]] = {
    "a show, by its cues": (time_show, 5, 999),
    "a dome, by its projectors": (time_venue, 2, 16),
    "a scene, by its volumes": (time_scene, 3, 1000),
    "a catalogue, by its rows": (time_catalogue, 30, 100_000),
}


def measure(options: Options) -> list[Table]:
    table = Table("Features", (
        f"With a model cube of {cubes.shape_text(SHAPE)}, at {options.size} pixels square. A projector has 1920x1080 "
        "pixels and a blended mesh, whose side is 32 nodes for each projector; a scene has 100 stars for each volume. "
        "Subcommands are timed from start to exit, and commands until their reply."))
    with cubes.scratch(options) as folder:
        cube = folder / "cube.fits"
        cubes.write_model(cube, "galaxy", SHAPE, options)
        for name, (time_uses, *sizes) in FEATURES.items():
            timers = [Timer(folder, options) for _ in sizes] if options.wants(name) else []
            for timer, size in zip(timers, sizes):
                time_uses(timer, cube, size)
            for use in timers[0].figures if timers else ():
                table.add({"Input": f"{name}: {sizes[0]:,} and {sizes[1]:,}", "Use": use,
                           "Small, ms": timers[0].figures[use], "Large, ms": timers[1].figures[use]})
    return [table]
