#!/usr/bin/python3
"""Renders the comparison grids of the paper "Real-time colouring and filtering with graphics shaders", figures 9 to 14:
of the bundled models, or of your own cubes."""
import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont  # type: ignore[import]

ROOT = Path(__file__).resolve().parent.parent
PANEL = (520, 460)
BAND, GAP = 34, 2
BACKGROUND, INK = (28, 30, 36), (225, 228, 234)

Settings = Mapping[str, object]
Choices = Mapping[str, Settings]  # by the label of a row or column


@dataclass
class Grid:
    """A panel has the common settings, then its row's, then its column's. `source` among them names its cube."""
    name: str
    common: Settings
    rows: Choices
    columns: Choices


def run(program: Path, *arguments: object) -> str:
    """The program explains its own failures."""
    result = subprocess.run([program, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    if result.returncode:
        sys.exit(1)
    return result.stdout


def square_on(azimuth: float, elevation: float) -> Settings:
    return {"camera.projection": "parallel", "camera.azimuth": azimuth, "camera.elevation": elevation,
            "camera.distance": 2.2}


def mip(level: str, smooth: str = "off", mode: str = "clip") -> Settings:
    return {"transfer": "mip", "threshold.min": level, "smooth": smooth, "threshold.mode": mode}


def avip(level: str, smooth: str = "off", opacity: float = 0.31) -> Settings:
    return {"transfer": "avip", "threshold.min": level, "smooth": smooth, "opacity": opacity, "threshold.mode": "clip"}


FACE_ON: Settings = square_on(0, 0)
OBLIQUE: Settings = {"camera.azimuth": 35, "camera.elevation": 12, "camera.distance": 2.6}
COLORINGS: Choices = {name: {"color": name.lower()} for name in ("Intensity", "Velocity", "Position")}


def filter_grids(program: Path, source: str, like_antennae: bool) -> Iterator[Grid]:
    """As in the paper, a level keeps its value in data units under every filter."""
    facts = json.loads(run(program, "info", source, "--json"))
    sigma = facts["sigma"] or sys.exit(f"{source} has no noise to set the levels by")

    def level(sigmas: float) -> str:
        return f"{sigmas * sigma:.3g}"

    def clipped(box: str) -> Choices:
        return {"AVIP, clipped": avip(level(1.6)), f"AVIP, clipped, {box}": avip(level(1.6), box),
                "AVIP, clipped, gauss9": avip(level(1.6), "gauss9")}

    common: Settings = {"source": source, "tone.white": facts["max"] / 3}
    if like_antennae:
        scaled = {"MIP, scaled, gauss9": mip(level(2.9), "gauss9", "scale")}
        yield Grid("figure-11", {**common, **FACE_ON}, {"MIP": mip("none"), **clipped("box11"), **scaled}, COLORINGS)
        yield Grid("figure-12", {**common, **OBLIQUE},
                   {"MIP, clipped, gauss9": mip(level(4.2), "gauss9"), **clipped("box9"), **scaled}, COLORINGS)
    else:
        higher = {"AVIP, clipped higher, gauss5": avip(level(3.4), "gauss5", 0.22)}
        yield Grid("figure-9", {**common, **FACE_ON}, {"MIP": mip("none"), **clipped("box3")}, COLORINGS)
        yield Grid("figure-10", {**common, **OBLIQUE},
                   {"MIP, clipped": mip(level(4)), **clipped("box3"), **higher}, COLORINGS)


def ratio_grids(first: str, second: str, ratio_max: object) -> Iterator[Grid]:
    views = {"Sky": FACE_ON, "Spectrum and latitude": square_on(90, 0), "Longitude and spectrum": square_on(0, 90),
             "Perspective": OBLIQUE}
    ratio = {"source": first, "ratio.with": second, "ratio.min": 0, "ratio.max": ratio_max}
    columns: Choices = {
        "First line": {"source": first, "ratio": "off"}, "Second line": {"source": second, "ratio": "off"},
        "ratio=ray": {**ratio, "ratio": "ray"}, "ratio=voxel": {**ratio, "ratio": "voxel"}}
    for name, level in ("figure-13", "none"), ("figure-14", "4sigma"):
        yield Grid(name, {**mip(level), "ratio.threshold": level, "color": "intensity"}, views, columns)


def render_panel(program: Path, settings: Settings) -> Image.Image:
    options = [f"--set={name}={value}" for name, value in settings.items() if name != "source"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "panel.png"
        run(program, "render", settings["source"], "-o", path, "--size", "%dx%d" % PANEL, *options)
        with Image.open(path) as panel:
            return panel.convert("RGB")


def label(text: str, length: int) -> Image.Image:
    band = Image.new("RGB", (length, BAND), BACKGROUND)
    ImageDraw.Draw(band).text((length / 2, BAND / 2), text, INK, ImageFont.truetype("DejaVuSans.ttf", 17), anchor="mm")
    return band


def render_grid(program: Path, grid: Grid) -> Image.Image:
    width, height = PANEL[0] + GAP, PANEL[1] + GAP
    sheet = Image.new("RGB", (BAND + width * len(grid.columns), BAND + height * len(grid.rows)), BACKGROUND)
    for x, name in enumerate(grid.columns):
        sheet.paste(label(name, width), (BAND + x * width, 0))
    for y, (name, row) in enumerate(grid.rows.items()):
        sheet.paste(label(name, height).rotate(90, expand=True), (0, BAND + y * height))
        for x, column in enumerate(grid.columns.values()):
            sheet.paste(render_panel(program, {**grid.common, **row, **column}), (BAND + x * width, BAND + y * height))
    return sheet


def choose_grids(program: Path, source: str | None, second: str | None) -> Iterator[Grid]:
    if source and second:
        yield from ratio_grids(source, second, "auto")
    elif source:
        yield from filter_grids(program, source, like_antennae=False)
    else:
        yield from filter_grids(program, "galaxy", like_antennae=False)
        yield from filter_grids(program, "pair-co21", like_antennae=True)
        yield from ratio_grids("pair-co10", "pair-co21", 1.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", help="a FITS or dataset file, for figures 9 and 10")
    parser.add_argument("second", nargs="?", help="a second line to divide by it, for figures 13 and 14 instead")
    parser.add_argument("-o", "--output", type=Path, help="a folder; for the bundled models, docs/gallery by default")
    parser.add_argument("--program", type=Path, default=ROOT / "build/vitrine")
    options = parser.parse_args()
    if options.source and not options.output:
        parser.error("name a folder for the pictures with -o")
    if not options.program.is_file():
        parser.error(f"there is no {options.program}; build it with ./run build")
    folder = options.output or ROOT / "docs/gallery"
    folder.mkdir(parents=True, exist_ok=True)
    program = options.program.resolve()
    for grid in choose_grids(program, options.source, options.second):
        path = folder / f"{grid.name}.webp"
        render_grid(program, grid).save(path, quality=85)
        print(path)


if __name__ == "__main__":
    main()
