"""One Monado for each file of tests, and renderers under the OpenXR validation layer."""
import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import beads
from desktop import Desktop
from monado import HERE, SCREEN, Head, Monado, find_tree
from program import Renderer, set_options, wait_for
from sightings import MIRROR_SIZE, find_beads


@pytest.fixture(scope="module")
def installed_monado():
    tree, problem = find_tree()
    if problem:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(problem)
    with tempfile.TemporaryDirectory(prefix="monado-") as folder, Desktop(SCREEN) as desktop:
        monado = Monado(tree, Path(folder), desktop)
        yield monado
        monado.kill()


@pytest.fixture
def monado(installed_monado):
    if not installed_monado.is_running():
        installed_monado.start()
    installed_monado.move(Head())
    wait_for(lambda: not any(map(find_beads, installed_monado.eyes())), "the last test's picture to go")
    return installed_monado


@pytest.fixture(scope="module")
def mirror():
    with Desktop(MIRROR_SIZE) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def source(installed_monado):
    return beads.write(installed_monado.folder)


@pytest.fixture(scope="module")
def quirks(installed_monado):
    library = installed_monado.folder / "quirks.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", HERE / "quirks.c", "-o", library, "-lGL"], check=True)
    return lambda names: {"LD_PRELOAD": library, "QUIRKS": names}


@pytest.fixture(scope="module")
def launch(installed_monado, mirror, source):
    @contextmanager
    def launch(display="headset", **variables):
        with tempfile.TemporaryFile("w+") as output:
            with Renderer(source, *set_options(beads.SETTINGS), display=display, size=MIRROR_SIZE, stdout=output,
                          launcher=installed_monado.client_launcher(mirror, **variables)) as renderer:
                yield renderer
            output.seek(0)
            validation = output.read()
        assert "CoreValidation-Destroy" in validation, "the layer was not loaded, or the instance was left open"
        assert "VALID_ERROR" not in validation and "VALID_WARNING" not in validation, validation
    return launch


@pytest.fixture
def start(monado, launch):
    return launch
