"""What is drawn: a cube, a look that every peer can draw too, and the camera."""
from dataclasses import dataclass

from . import cubes, programs
from .options import Options
from .programs import Settings

FOV_DEG = 45
OPACITY = 0.22
# With no threshold noise is fog. This leaves it thin enough for rays to cross the cube.
FOG_OPACITY = 0.01


@dataclass(frozen=True)
class Case:
    cube: str
    transfer: str
    threshold: str
    smooth: str = "off"

    @property
    def name(self) -> str:
        smoothing = "" if self.smooth == "off" else f" after {self.smooth}"
        level = f"above {self.threshold}".replace("sigma", " sigma").replace("above none", "with no threshold")
        return f"{self.cube}, {self.transfer.upper()} {level}{smoothing}"

    @property
    def is_random(self) -> bool:
        return self.cube.startswith("random")

    @property
    def depth(self) -> float:
        return 1 if self.is_random else 0.5

    @property
    def white(self) -> str:
        """Scaled to the mosaic's peak, its noise would be black, and a wrong threshold could not be seen."""
        return "12sigma" if self.cube == "mosaic" else "none"

    @property
    def opacity(self) -> float:
        return FOG_OPACITY if self.threshold == "none" else OPACITY

    def settings(self, options: Options) -> Settings:
        return view(options, self.depth) | {
            "quality": "exact", "transfer": self.transfer, "opacity": self.opacity, "smooth": self.smooth,
            "threshold.min": self.threshold, "threshold.mode": "clip", "tone.white": self.white,
            "color": "intensity", "colormap": "gray"}

    def frame_ms(self, options: Options, changes: Settings | None = None) -> float:
        return programs.frame_ms(cubes.cached(self.cube, options), self.settings(options) | (changes or {}), options)


def view(options: Options, depth: float = 0.5) -> Settings:
    return {"overlay": "off", "cube.depth": depth, "camera.fov": FOV_DEG, "camera.azimuth": options.azimuth,
            "camera.elevation": options.elevation, "camera.distance": options.distance}


def turn_text(options: Options) -> str:
    return (f"Times are the mean of {options.frames} frames of a full turn, each finished on the GPU, after one "
            f"untimed frame, at elevation {options.elevation:g} and distance {options.distance:g}.")


def method_text(options: Options) -> str:
    return f"{turn_text(options)} Pictures are {options.size} pixels square."
