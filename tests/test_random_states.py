"""States drawn from the table of settings by tests/unit/random_states.c. Each new look compiles shaders, so there are
few. For a longer search, VITRINE_TEST_LOOKS multiplies them and VITRINE_TEST_SEED gives other states."""
import os
import subprocess

import numpy as np
import pytest

import scenes
from cube_files import phantom, write
from program import BUILD

MORE = int(os.environ.get("VITRINE_TEST_LOOKS", 1))
SEED = int(os.environ.get("VITRINE_TEST_SEED", 1))


def cubes(folder):
    """Large enough to become an overview at the least cube.memory. The names need quoting wherever they are saved."""
    data = phantom((30, 40, 48))
    (folder / "sources.csv").write_text("id,name,x,y,z\n1,One,14,27,7\n2,Two,38,12,22\n")
    return [write(folder / 'the "first" é.fits', data), "none", f"catalogue.with={folder}/sources.csv", "source=1",
            f"ratio.with={write(folder / 'second, #2.fits', phantom(data.shape, seed=2))}",
            f"mask.with={write(folder / 'mask.fits', np.int16(data > 1) + (data > 4))}"]


def tiny_cube_in_a_cave(folder):
    return [write(folder / "tiny.fits", np.eye(4, 3, dtype="f4").reshape(2, 3, 2) * 1e-30), "cave"]


def scenery(folder):
    volumes = [scenes.gas((1, 0.5, 0.2), 2, "max(0, 0.5 - r)", 8), scenes.aerosol(3, resolution=4, position=(1, 0, 0))]
    return [scenes.write(folder / "scene.cfg", volumes=volumes, lights=[{"toward": (0, 1, 0)}],
                         stars=[scenes.star((0, 0, 0), 0), scenes.star((0, 1, -9), -9)]), "none"]


def run(folder, task, looks, variations, data):
    """Returns the share of the pictures that had any light."""
    result = subprocess.run([BUILD / "tests/unit/random_states", task, *map(str, (SEED, looks * MORE, variations)),
                             *data(folder)], capture_output=True, text=True, timeout=300 * MORE,
                            env={**os.environ, "XDG_DATA_HOME": str(folder)})
    assert result.returncode == 0, result.stderr
    states, lit = map(int, result.stdout.split())
    assert states == looks * MORE * variations
    return lit / states


@pytest.mark.parametrize("data, looks", [(cubes, 4), (tiny_cube_in_a_cave, 1), (scenery, 2)])
def test_any_state_renders_without_an_opengl_error_or_a_nan(tmp_path, data, looks):
    assert run(tmp_path, "render", looks, 25, data) > 0.1


def test_any_state_survives_resuming_and_being_recorded_as_a_cue(tmp_path):
    run(tmp_path, "save", 20, 4, cubes)
