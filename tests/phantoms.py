"""Made-up cubes with no symmetry, so that a mirrored or swapped axis changes every picture. Arrays are [z, y, x]."""
import numpy as np

SHAPE = (18, 22, 27)
# Height, centre (z, y, x) and width, in fractions of each side.
CLUMPS = [(10, (0.3, 0.68, 0.27), 0.15), (7, (0.7, 0.3, 0.74), 0.13), (4.5, (0.42, 0.25, 0.36), 0.11)]


def fractions(shape):
    return np.meshgrid(*((np.arange(n) + 0.5) / n for n in shape), indexing="ij")


def clumps(shape=SHAPE, members=CLUMPS):
    z, y, x = fractions(shape)
    return sum(height * np.exp(-((z - cz) ** 2 + (y - cy) ** 2 + (x - cx) ** 2) / (2 * width ** 2))
               for height, (cz, cy, cx), width in members)


def sloped(shape=SHAPE):
    """Clumps on a slope that runs from below zero to above it, so that the faces and corners show too."""
    z, y, x = fractions(shape)
    return clumps(shape) + 1.5 * x + 0.9 * y - 0.6 * z - 0.7


def noisy(shape=SHAPE, sigma=0.4, seed=1):
    return clumps(shape) + np.random.default_rng(seed).normal(0.2, sigma, shape)


def as_mosaic(data):
    """Blanks the same pixels in every channel: a corner, a hole in the brightest clump and some single ones."""
    return np.where(np.isnan(with_blanks(data)[0]), np.nan, data)


def with_blanks(data):
    """Blanks a corner of the sky, a channel, a hole in the brightest clump and some single voxels."""
    z, y, x = fractions(data.shape)
    blank = (x + y > 1.6) | ((abs(x - 0.3) < 0.06) & (abs(y - 0.6) < 0.08) & (z < 0.4))
    blank[2 * len(blank) // 3] = True
    return np.where(blank | (np.random.default_rng(2).random(data.shape) < 0.01), np.nan, data)
