"""The reference ray caster's cubes: smoothing, levels and sampling, in double precision."""
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

# From the centre out.
KERNELS = {"gauss5": [70, 56, 28], "gauss9": [924, 792, 495, 220, 66],
           "gauss13": [12870, 11440, 8008, 4368, 1820, 560, 120]}


@dataclass
class Cube:
    """Arrays are [z, y, x] on one grid, with NaN for blanks."""
    data: np.ndarray
    recedes: bool = True  # velocity grows with z
    pixel_aspect: float = 1  # height over width
    second: np.ndarray = None
    mask: np.ndarray = None


def smoothed(data, settings):
    valid = np.isfinite(data)
    total, weight = np.where(valid, data, 0), valid.astype(float)
    for axis, name in enumerate(["smooth.spectral", "smooth.sky", "smooth.sky"]):
        half = KERNELS.get(settings["smooth" if settings[name] == "auto" else name], [1])
        total, weight = (ndimage.convolve1d(part, half[:0:-1] + half, axis, mode="constant")
                         for part in (total, weight))
    return np.divide(total, weight, out=np.full(data.shape, np.nan), where=valid)


def noise(data):
    median = np.nanmedian(data)
    return median, 1.4826 * np.nanmedian(abs(data - median))


def level(text, data, none=None):
    text = str(text)
    if text.endswith("sigma"):
        median, sigma = noise(data)
        return median + float(text[:-5]) * sigma
    if text.endswith("%"):
        return np.nanpercentile(data, float(text[:-1]))
    return none if text == "none" else float(text)


def nearest(data, box, points):
    x, y, z = np.moveaxis(np.floor(np.clip(points, box.first, box.last) + 0.5).astype(int), -1, 0)
    return data[z, y, x]


def trilinear(data, box, points):
    """Blank where the nearest voxel is; elsewhere blank neighbours give their weight to the rest."""
    indices = np.moveaxis(np.clip(points, box.first, box.last), -1, 0)[::-1]
    valid = np.isfinite(data)
    total = ndimage.map_coordinates(np.where(valid, data, 0), indices, order=1, mode="nearest")
    if valid.all():
        return total
    weight = ndimage.map_coordinates(valid.astype(float), indices, order=1, mode="nearest")
    return np.divide(total, weight, out=np.full(total.shape, np.nan), where=nearest(valid, box, points))


def sample(data, box, settings, rays, distances):
    """Values at [ray, sample], after the box filter."""
    read = nearest if settings["sampling"] == "nearest" else trilinear
    reach = int(settings["smooth"][3:]) // 2 if settings["smooth"].startswith("box") else 0
    values = np.array([read(data, box, rays.at(distances + offset)) for offset in range(-reach, reach + 1)])
    valid = np.isfinite(values)
    return np.where(valid[reach], np.nansum(values, 0) / np.maximum(1, valid.sum(0)), np.nan)
