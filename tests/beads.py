"""A phantom of three round beads with no symmetry among them, for telling where a display puts things."""
import numpy as np
from astropy.io import fits

SIDE = 48
VOXELS = np.array([(9, 38, 6), (37, 30, 40), (20, 8, 22)])

# With these the cube is one metre on a side, and faces a viewer who is 1.5 m from its centre.
SETTINGS = {
    "transfer": "mip", "color": "intensity", "colormap": "gray", "threshold.min": 0.2, "threshold.mode": "scale",
    "tone.white": "none", "cube.depth": 1, "camera.azimuth": 0, "camera.elevation": 0, "camera.distance": 1.5,
    "overlay": "off", "quality": "exact",
}
IN_THE_ROOM_M = ((VOXELS + 0.5) / SIDE - 0.5) * (1, 1, -1) + (0, 0, -1.5)


def write(folder):
    z, y, x = np.indices((SIDE,) * 3)
    data = sum(np.exp(-((x - bx) ** 2 + (y - by) ** 2 + (z - bz) ** 2) / 8) for bx, by, bz in VOXELS)
    path = folder / "beads.fits"
    fits.writeto(path, data.astype("f4"))
    return path
