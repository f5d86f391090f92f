#!/usr/bin/python3
"""Prints the warp mesh of a model mirror dome: a projector that faces a spherical mirror at the back of the dome.

The defaults give configs/venues/mirror-dome.data. Lengths are in metres.
"""
import argparse
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
COLUMNS, ROWS = 97, 55
# Nodes go on a little beyond the dome's rim, so that the mesh's ragged edge falls where the master is black.
LOWEST_ALTITUDE = np.radians(-12)


@dataclass
class Rig:
    """The dome's centre is the origin, with y up and its front toward -z."""
    dome: float
    mirror: float
    mirror_from_centre: float
    mirror_below_rim: float
    projector: float
    throw: float
    aspect: float


def unit(vector: Vector) -> Vector:
    return np.asarray(vector / np.linalg.norm(vector))


def meet_sphere(start: Vector, direction: Vector, radius: float, side: int) -> Vector:
    """Where a ray enters (side -1) or leaves (1) a sphere about the origin; NaN if it misses."""
    along = float(start @ direction)
    square = along ** 2 - float(start @ start) + radius ** 2
    return np.asarray(start + direction * (side * np.sqrt(square) - along) if square >= 0 else start * np.nan)


def land(rig: Rig, x: float, y: float) -> Vector:
    """Where a place in the picture meets the dome. The lens is shifted so that the picture stands on its axis."""
    direction = unit(np.array([-x, y + 1, 2 * rig.aspect * rig.throw]))
    on_mirror = meet_sphere(np.array([0, 0, -rig.projector]), direction, rig.mirror, -1)
    normal = on_mirror / rig.mirror
    centre = np.array([0, -rig.mirror_below_rim, rig.mirror_from_centre])
    return meet_sphere(centre + on_mirror, direction - 2 * float(direction @ normal) * normal, rig.dome, 1)


def node(rig: Rig, x: float, y: float) -> tuple[float, float, float]:
    """u and v, and the area of dome that a pixel lights there, which is negative for an unused node."""
    point, right, up = land(rig, x, y), land(rig, x + 1e-4, y), land(rig, x, y + 1e-4)
    area = float(np.linalg.norm(np.cross(right - point, up - point)))
    if np.isnan(area) or point[1] < rig.dome * np.sin(LOWEST_ALTITUDE):
        return 0, 0, -1
    reach = np.arccos(point[1] / rig.dome) / np.pi / np.hypot(point[0], point[2])
    u, v = 0.5 + reach * point[0], 0.5 + reach * point[2]
    is_in_master = 0 <= u <= 1 and 0 <= v <= 1
    return float(np.clip(u, 0, 1)), float(np.clip(v, 0, 1)), area if is_in_master else 0


def read_rig() -> Rig:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default, meaning in [
            ("dome", 2.5, "the dome's radius"), ("mirror", 0.3, "the mirror's radius"),
            ("mirror-from-centre", 2.35, "from the dome's axis to the mirror's centre"),
            ("mirror-below-rim", 0.15, "from the dome's rim down to the mirror's centre"),
            ("projector", 1.0, "from the lens to the mirror's centre"),
            ("throw", 1.75, "the throw ratio: distance over the picture's width"),
            ("aspect", 16 / 9, "the picture's width over its height")]:
        parser.add_argument(f"--{name}", type=float, default=default, help=f"{meaning} ({default:.3g})")
    return Rig(**vars(parser.parse_args()))


def main() -> None:
    rig = read_rig()
    nodes = [(x, y, *node(rig, x, y)) for y in np.linspace(-1, 1, ROWS)
             for x in np.linspace(-rig.aspect, rig.aspect, COLUMNS)]
    # Light that is spread less is dimmed to match, as far as the middle of the range; the rest stays at full.
    full = float(np.median([node[4] for node in nodes if node[4] > 0]))
    print(f"2\n{COLUMNS} {ROWS}")
    for x, y, u, v, area in nodes:
        print(f"{x:.5f} {y:.5f} {u:.5f} {v:.5f} {min(area / full, 1) if area >= 0 else -1:.3g}")


if __name__ == "__main__":
    main()
