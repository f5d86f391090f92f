"""A plain double-precision ray caster, written from the definitions and sharing nothing with the shaders."""
from dataclasses import dataclass, replace

import matplotlib
import numpy as np

from reference_data import level, nearest, noise, sample, smoothed, trilinear
from reference_geometry import Box, camera_axes, unit, voxel_rays

# Nothing is left to `auto`, whose choices have no definition to compare with.
PLAIN = {
    "transfer": "avip", "color": "intensity", "colormap": "gray", "opacity": 0.3, "opaque": "off",
    "threshold.min": "none", "threshold.max": "none", "threshold.mode": "scale", "tone.white": "none",
    "tone.stretch": "linear", "signal": "positive", "sampling": "linear",
    "smooth": "off", "smooth.sky": "auto", "smooth.spectral": "auto",
    "ratio": "off", "ratio.threshold": "none", "ratio.min": 0, "ratio.max": 1, "mask": "off",
    "crop.x": "all", "crop.y": "all", "crop.z": "all",
    "slice": "off", "slice.position": 0.5, "slice.angle": 0, "slice.volume": "behind", "cube.depth": 0.6,
    "camera.azimuth": 32, "camera.elevation": 21, "camera.roll": 0, "camera.distance": 1.7, "camera.fov": 38,
    "camera.target": "0,0,0", "camera.projection": "perspective", "stereo": "off", "stereo.separation": 0.03,
    "dome.focus": 30,
    "overlay": "off",
}
STRETCHES = {"linear": lambda u: u, "sqrt": np.sqrt, "square": np.square,
             "log": lambda u: np.log1p(1000 * u) / np.log(1001), "asinh": lambda u: np.arcsinh(10 * u) / np.arcsinh(10)}
SIGMA_EDGES = [2, 3, 5, 10, 20, 50]


@dataclass(frozen=True)
class Latitude:
    """What a correct renderer is free to vary, or cannot help varying."""
    rounding: float = 0  # every voxel moves by this fraction of its distance from the median
    shift: float = 0  # every ray moves by this many voxels
    step: float = 1  # voxels between samples
    phase: float = 0.5  # where in its step a sample lies
    planes: str = ""  # each of these axes gets a sample per step, on the plane of voxels that the step crosses
    slip: float = 0  # the place of a peak or a surface is found this many voxels late
    stop: float = 1  # the alpha at which a ray ends


def colormap(name, t):
    if name == "gray":
        return np.stack([t, t, t], -1)
    table = np.round(255 * np.array(matplotlib.colormaps[name].colors)) / 255
    return np.stack([np.interp(t, np.linspace(0, 1, len(table)), column) for column in table.T], -1)


def pick(array, indices):
    """One sample of each ray, keeping the axis."""
    return np.take_along_axis(array, indices[:, None], 1)


class Caster:
    """Arrays are [ray, sample]; NaN stands for a blank or discarded sample. Colours are premultiplied RGBA."""

    def __init__(self, cube, settings, latitude):
        self.settings, self.latitude, self.mask = settings, latitude, cube.mask
        self.box = Box(cube, settings)
        sign = -1 if settings["signal"] == "negative" else 1
        raw = sign * cube.data.astype(float)
        data = smoothed(raw, settings)
        self.min = level(settings["threshold.min"], data, -np.inf)
        self.max = level(settings["threshold.max"], data, np.inf)
        self.median, self.sigma = noise(data)
        self.data = self.rounded(data)
        self.black, self.white = self.brightness_range(raw, data)
        if settings["ratio"] != "off":
            second = smoothed(sign * cube.second.astype(float), settings)
            self.second, self.second_min = self.rounded(second), level(settings["ratio.threshold"], second, -np.inf)
            self.black, self.white = settings["ratio.min"], settings["ratio.max"]

    def rounded(self, data):
        return data + self.latitude.rounding * abs(data - np.nanmedian(data))

    def brightness_range(self, raw, data):
        scales = self.settings["threshold.mode"] == "scale"
        black = self.min if scales and np.isfinite(self.min) else np.nanmin(raw)
        white = self.max if scales and np.isfinite(self.max) else np.nanmax(raw)
        return black, level(self.settings["tone.white"], data, white)

    def first_cube(self, rays, distances):
        values = sample(self.data, self.box, self.settings, rays, distances)
        kept = (values >= self.min) & (values <= self.max)
        if self.settings["mask"] != "off":
            kept &= (nearest(self.mask, self.box, rays.at(distances)) > 0) == (self.settings["mask"] == "inside")
        return np.where(kept, values, np.nan)

    def both_cubes(self, rays, distances):
        first, second = self.first_cube(rays, distances), sample(self.second, self.box, self.settings, rays, distances)
        return np.where((first > 0) & (second >= self.second_min), [first, second], np.nan)

    def values(self, rays, distances):
        if self.settings["ratio"] == "off":
            return self.first_cube(rays, distances)
        first, second = self.both_cubes(rays, distances)
        return second / first

    def brightness(self, values):
        u = np.clip((values - self.black) / (self.white - self.black), 0, 1)
        return STRETCHES[self.settings["tone.stretch"]](np.nan_to_num(u))

    def color(self, values, u, points):
        """Opaque RGBA."""
        place, kind = self.box.place(points), self.settings["color"]
        if kind == "position":
            rgb = np.clip(place[..., ::-1], 0, 1)
        else:
            band = np.digitize((values - self.median) / self.sigma, SIGMA_EDGES) / 6 if kind == "sigma" else None
            t = {"intensity": u, "velocity": np.clip(place[..., 2], 0, 1), "sigma": band}[kind]
            rgb = colormap(self.settings["colormap"], t)
        return np.concatenate([rgb, np.ones_like(rgb[..., :1])], -1)

    def paint(self, rays, values, distances, opaque=False):
        """The pixels for one sample of each ray."""
        u = self.brightness(values)
        opaque |= self.settings["color"] in ("intensity", "sigma") or self.settings["opaque"] == "on"
        alpha = np.isfinite(values) * (1 if opaque else u)
        return (self.color(values, u, rays.at(distances)) * alpha[..., None])[:, 0]

    def mip(self, rays, distances, paths, values, sign=1):
        best = np.argmax(np.nan_to_num(sign * values, nan=-np.inf), 1)
        return self.paint(rays, pick(values, best), pick(distances, best) + self.latitude.slip)

    def minimum(self, *samples):
        return self.mip(*samples, sign=-1)

    def avip(self, rays, distances, paths, values):
        u = self.brightness(values)
        clear = (1 - np.minimum(1, self.settings["opacity"] * u)) ** paths
        reaching = np.cumprod(np.hstack([np.ones((len(u), 1)), clear[:, :-1]]), 1)
        weights = reaching * (1 - clear) * (1 - reaching <= self.latitude.stop)
        return (weights[..., None] * self.color(values, u, rays.at(distances))).sum(1)

    def mean(self, rays, distances, paths, values):
        paths = paths * np.isfinite(values)
        return self.paint(rays, weighted(values, paths), weighted(distances, paths * (self.brightness(values) + 1e-12)))

    def first(self, rays, distances, paths, values):
        hit = np.argmax(np.isfinite(values), 1)
        return self.paint(rays, pick(values, hit), pick(distances, hit), opaque=True)

    def surface(self, rays, distances, paths, values):
        hit = np.argmax(np.isfinite(values), 1)
        inside = pick(distances, hit)
        outside = np.maximum(inside - self.latitude.step, rays.enter[:, None])
        for _ in range(20):
            middle = (inside + outside) / 2
            kept = np.isfinite(self.values(rays, middle))
            inside, outside = np.where(kept, middle, inside), np.where(kept, outside, middle)
        points = rays.at(inside + self.latitude.slip)
        color = self.color(pick(values, hit), np.full(inside.shape, 0.8), points)[:, 0]
        color[:, :3] *= self.lighting(rays, points)
        return color * np.isfinite(pick(values, hit))

    def lighting(self, rays, points):
        offsets = 0.5 * np.eye(3)
        downhill = trilinear(self.data, self.box, points - offsets) - trilinear(self.data, self.box, points + offsets)
        right, up, _ = camera_axes(self.settings)
        light = unit(-unit(rays.directions * self.box.voxel) - 0.4 * right + 0.5 * up)
        return 0.2 + 0.8 * np.fmax(0, (unit(downhill / self.box.voxel) * light).sum(1, keepdims=True))

    def ratio_of_ray(self, rays, distances, paths):
        first, second = np.where(paths > 0, self.both_cubes(rays, distances), np.nan)
        paths = paths * np.isfinite(first)
        if self.settings["transfer"] == "avip":
            ratio = weighted(second, paths) / weighted(first, paths)
        else:
            ratio = np.fmax.reduce(second, 1, keepdims=True) / np.fmax.reduce(first, 1, keepdims=True)
        return self.paint(rays, ratio, weighted(distances, paths))

    def lattice(self, rays):
        """Each sample's distance, and the path that it stands for."""
        step, lengths = self.latitude.step, (rays.leave - rays.enter)[:, None]
        starts = np.arange(0, lengths.max(initial=step), step)
        distances = rays.enter[:, None] + starts + self.latitude.phase * step
        paths = np.clip(lengths - starts, 0, step)
        if not self.latitude.planes:
            return distances, paths
        positions, axes = rays.at(distances), ["xyz".index(name) for name in self.latitude.planes]
        moves = ((np.round(positions) - positions) / rays.directions[:, None])[..., axes]
        distances = distances[..., None] + np.where(abs(moves) <= step / 2, moves, 0)
        return distances.reshape(len(paths), -1), np.repeat(paths, len(axes), 1)

    def gas(self, rays):
        distances, paths = self.lattice(rays)
        if self.settings["ratio"] == "ray":
            return self.ratio_of_ray(rays, distances, paths)
        transfer = {"mip": self.mip, "min": self.minimum, "avip": self.avip, "mean": self.mean, "first": self.first,
                    "surface": self.surface}[self.settings["transfer"]]
        return transfer(rays, distances, paths, np.where(paths > 0, self.values(rays, distances), np.nan))

    def sliced(self, rays):
        normal, offset = self.box.slice_plane(self.settings)
        crossing = (offset - rays.origins @ normal) / (rays.directions @ normal)
        hits = (crossing >= rays.enter) & (crossing <= rays.leave)
        distances = np.where(hits, crossing, 0)[:, None]
        plane = self.paint(rays, self.values(rays, distances), distances) * hits[:, None]
        is_behind = (crossing > 0) & (crossing < rays.enter)
        shown = {"all": np.ones_like(hits), "behind": is_behind, "none": np.zeros_like(hits)}
        gas = self.gas(replace(rays, leave=np.where(hits, crossing, rays.leave)))
        gas *= shown[self.settings["slice.volume"]][:, None]
        return gas + (1 - gas[:, 3:]) * plane


def weighted(values, weights):
    return np.nansum(values * weights, 1, keepdims=True) / weights.sum(1, keepdims=True)


def cast(cube, settings, size, latitude=Latitude()):
    """The picture as [row from the top, column, RGB], from 0 to 255 and not rounded."""
    settings = {**PLAIN, **settings}
    caster = Caster(cube, settings, latitude)
    rays = voxel_rays(caster.box, settings, size, latitude.shift)
    hits = rays.leave > rays.enter
    pixels = np.zeros((len(hits), 4))
    with np.errstate(invalid="ignore", divide="ignore"):
        pixels[hits] = (caster.gas if settings["slice"] == "off" else caster.sliced)(rays[hits])
    return 255 * np.nan_to_num(pixels[:, :3]).reshape(size[1], size[0], 3)
