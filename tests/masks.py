"""A renderer whose mask can be read back, and that keeps its journals to itself."""
import os
from itertools import count

import numpy as np
from astropy.io import fits

from program import Renderer, set_options
from reference import PLAIN

STILL = {**PLAIN, "quality": "exact"}


class Editor(Renderer):
    numbers = count()

    def __init__(self, home, source, settings=None, env=os.environ, **options):
        self.home = home
        super().__init__(source, *set_options({**STILL, **(settings or {})}), env={**env, "XDG_DATA_HOME": str(home)},
                         **options)

    def tell(self, *lines):
        """Returns the last reply."""
        self.client.send(*lines)
        replies = [self.client.reply() for _ in lines]
        assert all(reply["ok"] for reply in replies), replies
        return replies[-1]["value"]

    def set(self, settings):
        self.tell(*(f"set {name} {value}" for name, value in settings.items()))

    def save(self):
        return self.ask(f"save-mask {self.home}/copy{next(self.numbers)}.fits")

    def labels(self):
        return fits.getdata(self.save())


def ball(shape, centre, radius):
    """`shape` is (z, y, x), and `centre` (x, y, z)."""
    z, y, x = np.indices(shape)
    return (x - centre[0]) ** 2 + (y - centre[1]) ** 2 + (z - centre[2]) ** 2 <= radius ** 2
