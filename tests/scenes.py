"""Small scenes written as text, and their pictures in linear light."""
import tempfile
from pathlib import Path

import numpy as np

from program import render

FRONT = {"overlay": "off", "camera.azimuth": 0, "camera.elevation": 0, "camera.distance": 3, "camera.fov": 40}
FLAT = {"camera.projection": "parallel"}
FLAT_HEIGHT = 6 * np.tan(np.radians(20))


def text_of(value):
    if isinstance(value, dict):
        return "{ %s }" % " ".join(f"{name} = {text_of(item)};" for name, item in value.items())
    if isinstance(value, (list, tuple)):
        return "(%s)" % ", ".join(map(text_of, value))
    return f'"{value}"' if isinstance(value, str) else str(value)


def write(path, **scene):
    path.write_text(f"format = 1;\nscene = {text_of(scene)};\n")
    return path


def gas(emission=0, extinction=0, density=1, resolution=16, **volume):
    node = {"type": "gas", "emission": emission, "extinction": extinction, "density": density}
    return {"node": node, "resolution": resolution, **volume}


def aerosol(extinction, albedo=1, density=1, resolution=16, **volume):
    node = {"type": "aerosol", "extinction": extinction, "albedo": albedo, "density": density}
    return {"node": node, "resolution": resolution, **volume}


def star(position, magnitude):
    return {"position": position, "magnitude": magnitude, "color": "rgb(1, 1, 1)"}


def codes(settings=None, size=(48, 48), **scene):
    with tempfile.TemporaryDirectory() as folder:
        return render(write(Path(folder) / "scene.cfg", **scene), FRONT | (settings or {}), size)


def decode(picture):
    encoded = picture / 255
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def encode(light):
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def light(settings=None, size=(48, 48), **scene):
    return decode(codes(settings, size, **scene))


def middle(picture, half=4):
    """The mean colour around the centre."""
    row, column = picture.shape[0] // 2, picture.shape[1] // 2
    return picture[row - half:row + half, column - half:column + half].mean((0, 1))


def flat_places(pixels):
    """Where the pixels along one side of a square FLAT picture are, from its centre."""
    return ((np.arange(pixels) + 0.5) / pixels - 0.5) * FLAT_HEIGHT
