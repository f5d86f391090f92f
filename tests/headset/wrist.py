"""Where the wrist panel is, when the left hand is straight ahead of the head."""
import numpy as np

from monado import Hand

WRIST = Hand((0, 0, -0.45))


def on_panel(column, row):
    """The panel is 4 cm inward of the hand and 20 cm up, facing the head."""
    middle = np.array([0.04, 0.2, -0.45])
    right = np.cross((0, 1, 0), -middle) / np.hypot(middle[0], middle[2])
    up = np.cross(-middle, right) / np.linalg.norm(middle)
    return middle + 0.32 * (right * (column / 1024 - 0.5) + up * (0.5 - row / 1024))


def aiming_at(column, row):
    return Hand(on_panel(column, row) + (0, 0, 0.15))
