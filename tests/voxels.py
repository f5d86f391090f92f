"""Loads a scene graph through unit/dump_scenery.c, and unpacks its bricks."""
import json
import os
import subprocess

import numpy as np

from program import BUILD


class Volume:
    """`voxels` is indexed [z, y, x, channel], per scene unit; x, y and z are the voxels' places in the scene."""

    def __init__(self, facts, file):
        self.__dict__.update(facts)
        grid = [-(-side // 8) for side in reversed(self.shape)]
        self.index = np.fromfile(file, np.uint32, np.prod(grid)).reshape(grid)
        stored = np.fromfile(file, np.float16, self.brick_count * 729 * 4).reshape(-1, 9, 9, 9, 4)
        self.bricks = np.concatenate([np.zeros((1, 9, 9, 9, 4), np.float16), stored])
        z, y, x = indices = np.indices(self.shape[::-1])
        self.voxels = self.bricks[self.index[z // 8, y // 8, x // 8], z % 8, y % 8, x % 8].astype(float) * self.scale
        self.x, self.y, self.z = np.moveaxis(np.moveaxis(indices[::-1], 0, -1) @ self.axes + self.origin, -1, 0)
        self.extinction = self.voxels[..., 3]


class Scenery:
    def __init__(self, source, folder, detail=1, launcher=()):
        """The cache is in `folder`."""
        result = subprocess.run([*launcher, BUILD / "tests/unit/dump_scenery", source, str(detail), folder / "bricks"],
                                capture_output=True, text=True, timeout=120,
                                env=os.environ | {"XDG_CACHE_HOME": str(folder / "cache")})
        assert result.returncode == 0, result.stderr
        self.log, facts = result.stderr, json.loads(result.stdout)
        self.bytes = (folder / "bricks").read_bytes()
        with open(folder / "bricks", "rb") as file:
            self.volumes = [Volume(volume, file) for volume in facts["volumes"]]
        self.positions, self.magnitudes, self.colors = (np.array([star[i] for star in facts["stars"]])
                                                        for i in range(3))


def write_scene(folder, entries):
    (folder / "scene.cfg").write_text("format = 1;\nscene = {\n%s\n};\n" % entries)
    return folder / "scene.cfg"


def load(folder, entries, **options):
    return Scenery(write_scene(folder, entries), folder, **options)


def matter(folder, node, box="resolution = 20;", nodes=""):
    return load(folder, "nodes = { %s }; volumes = ({ node = %s; %s });" % (nodes, node, box)).volumes[0]


def field(folder, node, box="resolution = 20;", nodes=""):
    """A volume whose `value` is a node's number, sign and all."""
    volume = matter(folder, '{ type = "gas"; emission = "-f"; extinction = "f"; }', box, f"f = {node}; {nodes}")
    volume.value = volume.extinction - volume.voxels[..., 0]
    return volume
