"""A cube that loads at once, for tests that are about steering and not about the picture."""
import numpy as np
from astropy.io import fits


def write_noise_cube(path, **cards):
    """Noise of sigma 0.01 around 0, with one bright block."""
    voxels = np.random.default_rng(1).normal(0, 0.01, (12, 20, 24)).astype(np.float32)
    voxels[4:8, 6:12, 8:14] += 0.2
    fits.writeto(path, voxels, fits.Header({"BUNIT": "Jy/beam", **cards}))
    return path
