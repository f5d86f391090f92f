"""Whether two ray casters drew the same thing, though their samples fall at different places along each ray."""
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter  # type: ignore[import]

from .programs import Picture

BLURS_A_SIDE = 16
MOST_LIGHT_ERROR = 0.10
LEAST_DETAIL_MATCH, LEAST_RANDOM_DETAIL_MATCH = 0.85, 0.15

METHOD = (f"Each picture is split into its light (a Gaussian blur with a sigma of 1/{BLURS_A_SIDE} of its side) and "
          "its detail (the rest). A cell gives the summed difference in light as a share of the summed light, then the "
          f"correlation of the detail. Pictures agree at {MOST_LIGHT_ERROR:.0%} or less and {LEAST_DETAIL_MATCH} or "
          f"more. In the random cubes {LEAST_RANDOM_DETAIL_MATCH} is enough, since their specks are smaller than a "
          "step and each program hits other ones.")


@dataclass(frozen=True)
class Agreement:
    light_error: float
    detail_match: float
    is_random: bool

    @property
    def holds(self) -> bool:
        least = LEAST_RANDOM_DETAIL_MATCH if self.is_random else LEAST_DETAIL_MATCH
        return self.light_error <= MOST_LIGHT_ERROR and self.detail_match >= least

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
