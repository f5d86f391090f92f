"""What a peer is asked to draw. Each runs in a process of its own, so that it has the machine and may crash."""
import json
import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from .cases import FOV_DEG
from .programs import write_picture

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Job:
    """Levels are in the integer voxels' own units. The voxels' axes are (toward the front, up, right)."""
    voxels_path: str
    picture_path: str
    transfer: str
    black: float
    white: float
    threshold: float | None
    opacity: float
    depth: float
    voxel_side: float  # on the sky
    azimuth_deg: float
    elevation_deg: float
    distance: float
    size: int
    frames: int
    repeats: int

    def voxels_to_world(self, voxels: NDArray[Any]) -> Matrix:
        shape = np.array(voxels.shape[::-1])
        scale = np.array([self.voxel_side, self.voxel_side, self.depth / shape[2]])
        matrix = np.diag([*scale, 1.0])
        matrix[:3, 3] = -scale * (shape - 1) / 2
        return matrix

    def camera_axes(self, azimuth_deg: float) -> Matrix:
        """Rows: right, up, and from the target to the camera."""
        azimuth, elevation = math.radians(azimuth_deg), math.radians(self.elevation_deg)
        right = np.array([math.cos(azimuth), 0, -math.sin(azimuth)])
        back = np.array([-right[2] * math.cos(elevation), math.sin(elevation), right[0] * math.cos(elevation)])
        return np.array([right, np.cross(back, right), back])

    @property
    def near_and_far(self) -> tuple[float, float]:
        """From inside, Vitrine's first sample is half a voxel from the eye."""
        radius = math.hypot(1, 1, self.depth) / 2
        return max(self.distance - radius, self.voxel_side / 2), self.distance + radius

    def world_to_clip(self, azimuth_deg: float) -> Matrix:
        view = np.eye(4)
        view[:3, :3], view[2, 3] = self.camera_axes(azimuth_deg), -self.distance
        (near, far), zoom = self.near_and_far, 1 / math.tan(math.radians(FOV_DEG / 2))
        projection = np.diag([zoom, zoom, (far + near) / (near - far), 0])
        projection[2, 3], projection[3, 2] = 2 * far * near / (near - far), -1
        return projection @ view


class Peer(Protocol):
    def draw(self, azimuth_deg: float) -> None:
        """Returns when the GPU has finished the frame. Nothing is swapped or read back."""

    def pixels(self) -> NDArray[np.uint8]:
        """The last frame, as RGB with rows from the top."""

    def describe(self) -> tuple[str, str]:
        """The library's version and the OpenGL renderer."""


def time_turn(peer: Peer, job: Job) -> float:
    start = time.perf_counter()
    for frame in range(job.frames):
        peer.draw(job.azimuth_deg + 360 * frame / job.frames)
    return 1000 * (time.perf_counter() - start) / job.frames


def serve(create: Callable[[Job, NDArray[Any]], Peer]) -> None:
    job = Job(**json.loads(sys.argv[1]))
    peer = create(job, np.load(job.voxels_path))
    peer.draw(job.azimuth_deg)
    write_picture(Path(job.picture_path), peer.pixels())
    frame_ms = np.median([time_turn(peer, job) for _ in range(job.repeats)])
    version, renderer = peer.describe()
    print(json.dumps({"frame_ms": frame_ms, "version": version, "renderer": renderer}))
