"""Whether two ray casters drew the same thing, though their samples fall at different places along each ray."""
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter  # type: ignore[import]

from .programs import Picture

BLURS_A_SIDE = 16
# The most error in light, and the least correlation of detail.
BOUNDS, RANDOM_BOUNDS = (0.1, 0.85), (0.2, 0.15)

METHOD = (f"Each picture is split into its light (a Gaussian blur with a sigma of 1/{BLURS_A_SIDE} of its side) and "
          "its detail (the rest). A cell gives the summed difference in light as a share of the summed light, then the "
          f"correlation of the detail. Pictures agree at {BOUNDS[0]:.0%} or less and {BOUNDS[1]} or more. For the "
          f"random cubes the bounds are {RANDOM_BOUNDS[0]:.0%} and {RANDOM_BOUNDS[1]}, since their specks are smaller "
          "than a step and each program hits other ones.")


@dataclass(frozen=True)
class Agreement:
    light_error: float
    detail_match: float
    is_random: bool

    @property
    def holds(self) -> bool:
        most, least = RANDOM_BOUNDS if self.is_random else BOUNDS
        return self.light_error <= most and self.detail_match >= least

    def __str__(self) -> str:
        return f"{self.light_error:.1%}, {self.detail_match:.2f}{'' if self.holds else ' (differs)'}"


def split(picture: Picture) -> tuple[Picture, Picture]:
    gray = picture.mean(axis=2)
    light = gaussian_filter(gray, len(gray) / BLURS_A_SIDE)
    return light, gray - light


def compare(first: Picture, second: Picture, is_random: bool) -> Agreement:
    (light, detail), (other_light, other_detail) = split(first), split(second)
    if not detail.any() or not other_detail.any():
        return Agreement(1, 0, is_random)
    return Agreement(float(2 * np.abs(light - other_light).sum() / (light + other_light).sum()),
                     float(np.corrcoef(detail.ravel(), other_detail.ravel())[0, 1]), is_random)
