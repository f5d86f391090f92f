"""Where the reference ray caster's rays run. Points are (x, y, z) on the last axis; pixels run by rows from the top."""
from dataclasses import dataclass

import numpy as np


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def numbers(text):
    return np.array(str(text).split(","), float)


def camera_axes(settings):
    """The camera's right, up and backward directions in the scene, whose z points at the front view's camera."""
    azimuth, elevation, roll = (np.radians(settings["camera." + name]) for name in ("azimuth", "elevation", "roll"))
    back = np.array([np.sin(azimuth) * np.cos(elevation), np.sin(elevation), np.cos(azimuth) * np.cos(elevation)])
    right = np.array([np.cos(azimuth), 0, -np.sin(azimuth)])
    up = np.cross(back, right)
    # The picture turns anticlockwise when the camera turns clockwise.
    return np.cos(roll) * right - np.sin(roll) * up, np.sin(roll) * right + np.cos(roll) * up, back


def curved_rays(settings, size):
    """By bearing and altitude. A pixel outside the dome gets a ray that is too far away to meet anything."""
    right, up, back = camera_axes(settings)
    row, column = np.indices(size[::-1]).reshape(2, -1, 1) + 0.5
    x, down = column - size[0] / 2, row - size[1] / 2
    is_dome = settings["camera.projection"] == "fisheye"
    if is_dome:
        bearing, altitude = np.arctan2(x, down), np.pi / 2 - np.pi * np.hypot(x, down) / min(size)
    else:
        bearing, altitude = 2 * np.pi * x / size[0], -np.pi * down / size[1]
    focus = np.radians(settings["dome.focus"]) if is_dome else 0
    front, zenith = -back * np.cos(focus) - up * np.sin(focus), up * np.cos(focus) - back * np.sin(focus)
    toward = np.cos(altitude) * (np.cos(bearing) * front + np.sin(bearing) * right) + np.sin(altitude) * zenith
    distance = settings["camera.distance"]
    side = {"off": 0, "left": -0.5, "right": 0.5}[settings["stereo"]] * settings["stereo.separation"] * distance
    offset = side * np.cos(altitude) * (np.cos(bearing) * right - np.sin(bearing) * front)
    origins = numbers(settings["camera.target"]) + distance * back + offset + 1e3 * toward * (is_dome & (altitude < 0))
    return origins, distance * toward - offset * is_dome


def scene_rays(settings, size):
    """Origins and directions. Each ray passes through its pixel's centre on a window that stands at the target."""
    if settings["camera.projection"] in ("fisheye", "equirectangular"):
        return curved_rays(settings, size)
    right, up, back = camera_axes(settings)
    distance = settings["camera.distance"]
    pixel = 2 * distance * np.tan(np.radians(settings["camera.fov"]) / 2) / size[1]
    row, column = np.indices(size[::-1]).reshape(2, -1, 1) + 0.5
    across = pixel * ((column - size[0] / 2) * right + (size[1] / 2 - row) * up)
    side = {"off": 0, "left": -0.5, "right": 0.5}[settings["stereo"]]
    eye = distance * (back + side * settings["stereo.separation"] * right)
    origins = eye + across * (settings["camera.projection"] == "parallel")
    return numbers(settings["camera.target"]) + origins, across - origins


class Box:
    """A cube's place in the scene, and the voxels from `first` to `last` that the crop keeps."""

    def __init__(self, cube, settings):
        self.shape = np.array(cube.data.shape[::-1])
        self.recedes = cube.recedes
        sky = self.shape[:2] * [1, cube.pixel_aspect]
        self.sides = np.append(sky / sky.max(), settings["cube.depth"])
        self.voxel = self.sides / self.shape * [1, 1, -1 if cube.recedes else 1]
        crops = [settings["crop." + axis] for axis in "xyz"]
        self.first, last = np.transpose([(0, np.inf) if crop == "all" else numbers(crop) for crop in crops])
        self.last = np.minimum(last, self.shape - 1)

    def to_voxels(self, points):
        return points / self.voxel + (self.shape - 1) / 2

    def place(self, points):
        """From 0 to 1: left to right, bottom to top, near to far."""
        fractions = (points + 0.5) / self.shape
        return fractions if self.recedes else [0, 0, 1] + fractions * [1, 1, -1]

    def slice_plane(self, settings):
        """A normal and an offset, in voxels."""
        position = settings["slice.position"]
        if settings["slice"] == "channel":
            from_front = min(int(position * self.shape[2]), self.shape[2] - 1)
            return np.array([0, 0, 1]), from_front if self.recedes else self.shape[2] - 1 - from_front
        angle = np.radians(settings["slice.angle"])
        normal = np.array([-np.sin(angle), np.cos(angle), 0]) * self.voxel
        corners = [normal[:2] @ (x, y) for x in (0, self.shape[0] - 1) for y in (0, self.shape[1] - 1)]
        return normal, min(corners) + position * np.ptp(corners)


@dataclass
class Rays:
    """In voxels: unit directions, and the distances between which each ray is inside the box."""
    origins: np.ndarray
    directions: np.ndarray
    enter: np.ndarray
    leave: np.ndarray

    def __getitem__(self, chosen):
        return Rays(self.origins[chosen], self.directions[chosen], self.enter[chosen], self.leave[chosen])

    def at(self, distances):
        """`distances` is [ray, sample]."""
        return self.origins[:, None] + distances[..., None] * self.directions[:, None]


def voxel_rays(box, settings, size, shift=0):
    origins, directions = scene_rays(settings, size)
    origins, directions = box.to_voxels(origins) + shift, unit(directions / box.voxel)
    with np.errstate(divide="ignore"):
        faces = np.array([box.first - 0.5 - origins, box.last + 0.5 - origins]) / directions
    return Rays(origins, directions, np.maximum(0, faces.min(0).max(1)), faces.max(0).min(1))
