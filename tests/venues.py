"""Small venues and meshes, and the arithmetic of light and of pictures that their tests share."""
import numpy as np
import pytest
from scipy import ndimage

import beads
from program import render

# 4 m by 3 m, and 3 m from the viewer, so the beads' cube is 2 m on a side.
WALL = [(-2, 0, 0), (2, 0, 0), (-2, 3, 0)]
VIEWER = (0.3, 1.7, 3)
# Only the beads' cores: off the axis, the image of a large ball is not centred on that of its centre.
POINTS = beads.SETTINGS | {"threshold.min": 0.7}


def screen(corners, name="wall"):
    return '{ name = "%s"; lower-left = %s; lower-right = %s; upper-left = %s; }' % (name, *map(tuple, corners))


def write_venue(folder, room, *outputs, name="venue.cfg"):
    """The room is on line 2, the first output on line 4, and each takes one line."""
    groups = ",\n".join(f"{{ {output} }}" for output in outputs)
    # Renamed into place, so that a running renderer never reads half of it.
    (folder / "draft").write_text(f"format = 1;\n{room}\noutputs = (\n{groups}\n);\n")
    return (folder / "draft").replace(folder / name)


def walls(*screens, viewer=VIEWER):
    return f"viewer = {viewer}; screens = ({', '.join(screens or [screen(WALL)])});"


def mesh_text(node, columns=9, rows=7, aspect=1.0):
    """`node` gives u, v and i for x and y from -1 to 1."""
    lines = [" ".join(f"{number:.6f}" for number in (x * aspect, y, *node(x, y)))
             for y in np.linspace(-1, 1, rows) for x in np.linspace(-1, 1, columns)]
    return "\n".join(["2", f"{columns} {rows}", *lines, ""])


def draw(source, venue, settings, *options):
    """The venue's whole picture, at its own size."""
    return render(source, settings, None, ["--venue", venue, *options])


def light_of(codes):
    encoded = np.asarray(codes) / 255
    return np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def codes_of(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def sample(plane, x, y):
    """At places in pixels from the top left corner, between pixels too."""
    return ndimage.map_coordinates(plane.astype(float), [y - 0.5, x - 0.5], order=1, mode="nearest")


def spots(picture):
    """The middle of each lit patch as (x, y), from left to right."""
    light = picture[..., 0]
    labels, count = ndimage.label(light > 0)
    return np.array(sorted((x + 0.5, y + 0.5) for y, x in ndimage.center_of_mass(light, labels, range(1, count + 1))))


def assert_spots(picture, expected):
    assert spots(picture) == pytest.approx(np.array(sorted(map(tuple, expected))), abs=0.25)
