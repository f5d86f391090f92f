"""Finds the beads in what the headset shows."""
import numpy as np
from scipy import ndimage

import beads
from monado import Head
from program import wait_for

MIRROR_SIZE = (240, 136)
TOLERANCE_PIXELS = 1  # the two eyes' pictures of a bead are 8 to 15 pixels apart


def find_beads(picture):
    """The centres of the bright spots, from the top down, as (column, row)."""
    light = np.clip(picture.min(axis=2) - 100, 0, None)
    labels, count = ndimage.label(light)
    return [centre[::-1] for centre in sorted(ndimage.center_of_mass(light, labels, range(1, count + 1)))]


def worst_miss_pixels(pictures, head, points_m):
    misses = []
    for eye, picture in enumerate(pictures):
        found, expected = find_beads(picture), sorted(head.project(eye, points_m), key=lambda pixel: pixel[1])
        misses.append(np.abs(np.subtract(found, expected)).max() if len(found) == len(expected) else np.inf)
    return max(misses)


def wait_for_beads(monado, head=Head(), points_m=beads.IN_THE_ROOM_M):
    wait_for(lambda: worst_miss_pixels(monado.eyes(), head, points_m) < TOLERANCE_PIXELS, "the beads to be in place")


def wait_for_frames(renderer, count):
    first = renderer.ask("status")["frame"]
    wait_for(lambda: renderer.ask("status")["frame"] >= first + count, "more frames")
