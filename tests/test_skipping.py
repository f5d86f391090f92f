"""Skipping empty space never changes the picture.

Skipping is chosen only where it pays, so the cubes are mostly empty and the pictures have several rays for each voxel.
"""
import numpy as np
import pytest
from scipy import ndimage

import phantoms
from comparison import files_of
from program import Renderer, set_options
from reference import PLAIN
from reference_data import Cube

SIZE = (160, 120)
LOOKS_PER_CASE = 6
SPECKS = [(9, (0.3, 0.7, 0.3), 0.04), (6, (0.98, 0.02, 0.5), 0.04), (-9, (0.6, 0.4, 0.99), 0.04)]


def sparse_cube(random, has_blanks, shape=None):
    """Noise of 1, smooth across the sky, with a few small clumps of either sign, some cut by the faces."""
    shape = shape or tuple(random.integers(30, 60, 3))
    noise = ndimage.gaussian_filter(random.normal(size=shape), (0, 0.8, 0.8))
    data = noise / noise.std() + phantoms.clumps(shape, SPECKS)
    return Cube(phantoms.with_blanks(data) if has_blanks else data, recedes=random.random() < 0.5,
                second=data + random.normal(size=shape), mask=random.random(shape) < 0.7)


def random_view(random):
    is_inside, is_square_on = random.random(2) < [0.35, 0.25]
    azimuth, elevation = 90 * random.integers(-1, 2, 2) if is_square_on else random.uniform(-180, 180, 2)
    return {"camera.azimuth": azimuth, "camera.elevation": elevation, "camera.roll": random.choice([0, 33]),
            "camera.distance": random.uniform(0.02, 0.4) if is_inside else random.uniform(0.8, 1.8),
            "camera.fov": random.uniform(60, 140) if is_inside else random.uniform(15, 50),
            "camera.target": ",".join(map(str, random.uniform(-0.2, 0.2, 3))),
            "camera.projection": random.choice(["perspective", "parallel"], p=[0.7, 0.3]),
            "cube.depth": random.uniform(0.3, 1.5)}


def random_levels(random):
    low = random.uniform(2.9, 3.6)
    # Whatever passes is bright, so that one lost sample shows.
    return {"threshold.min": f"{low}sigma", "threshold.max": random.choice(["none", f"{low + 1}sigma"]),
            "threshold.mode": "clip", "tone.white": f"{low + 2}sigma", "opacity": 0.5,
            "sampling": random.choice(["linear", "nearest"], p=[0.7, 0.3])}


def random_crop(random, shape):
    return {f"crop.{axis}": f"{random.integers(n // 3)},{random.integers(2 * n // 3, n)}"
            for axis, n in zip("zyx", shape)}


def differences(renderer, settings):
    """The brightest pixel, and the largest change that skipping makes."""
    for name, value in settings.items():
        renderer.ask(f"set {name} {value}")
    pictures = []
    for skip in "off", "auto":
        renderer.ask(f"set skip {skip}")
        pictures.append(renderer.screenshot())
    return pictures[0].max(), abs(pictures[0] - pictures[1]).max()


# Each is a shader of its own, so these are listed and only the rest is random.
LOOKS = [
    {"transfer": "avip", "color": "velocity"},
    {"transfer": "mip", "color": "position"},
    {"transfer": "mip", "signal": "negative"},
    {"transfer": "avip", "smooth": "box3"},
    {"transfer": "mip", "smooth": "box11"},
    {"transfer": "avip", "smooth": "gauss5"},
    {"transfer": "mean", "mask": "inside"},
    {"transfer": "min", "stereo": "side-by-side"},
    {"transfer": "first", "color": "position"},
    {"transfer": "surface"},
    {"transfer": "avip", "ratio": "ray", "ratio.max": 2},
    {"transfer": "avip", "slice": "pv", "slice.angle": 30, "slice.volume": "all"},
]


def check_skipping(cube, look, random, is_cropped):
    with files_of(cube) as (path, companions):
        settings = {**PLAIN, **companions, "quality": "exact", **look}
        with Renderer(path, *set_options(settings), size=SIZE) as renderer:
            brightest = 0
            for _ in range(LOOKS_PER_CASE):
                crop = random_crop(random, cube.data.shape) if is_cropped else {}
                changes = {**random_view(random), **random_levels(random), **crop}
                bright, change = differences(renderer, changes)
                assert change <= 1, changes
                brightest = max(brightest, bright)
    assert brightest > 50


@pytest.mark.parametrize("has_blanks", [False, True], ids=["whole", "blanks"])
@pytest.mark.parametrize("index", range(len(LOOKS)), ids=[" ".join(map(str, look.values())) for look in LOOKS])
def test_skipping_changes_no_pixel(index, has_blanks):
    random = np.random.default_rng([index, has_blanks])
    check_skipping(sparse_cube(random, has_blanks), LOOKS[index], random, is_cropped=(index + has_blanks) % 2)


@pytest.mark.parametrize("look", [{"transfer": "mip", "color": "position"}, {"transfer": "min", "signal": "negative"},
                                  {"transfer": "min"}, {"transfer": "mip", "stereo": "side-by-side"}], ids=str)
@pytest.mark.parametrize("shape", [(1000, 14, 16), (2100, 9, 11)], ids=["one brick", "two bricks"])
def test_the_peaks_of_noise_survive_skipping(look, shape):
    """With no threshold, rays skip all but the highest values, and those that find none must be cast again."""
    # Long rays through smooth noise nearly all meet a high peak, which is what makes this worth the renderer's while.
    noise = ndimage.gaussian_filter(np.random.default_rng(3).normal(size=shape), (3, 1.5, 1.5), mode="wrap")
    with files_of(Cube(phantoms.as_mosaic(noise))) as (path, _):
        settings = {**PLAIN, "quality": "exact", "threshold.min": "none", "tone.white": "none", **look}
        with Renderer(path, *set_options(settings), size=SIZE) as renderer:
            for azimuth in 10, 140:
                bright, change = differences(renderer, {"camera.azimuth": azimuth, "camera.distance": 1.5})
                assert bright > 50 and change <= 1


@pytest.mark.parametrize("look", LOOKS[:2], ids=["avip", "mip"])
def test_skipping_changes_no_pixel_across_bricks(look):
    random = np.random.default_rng(1)
    check_skipping(sparse_cube(random, False, (2100, 9, 11)), look, random, is_cropped=False)
