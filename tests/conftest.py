import os
import tempfile
from pathlib import Path

import pytest

import beads
from devices import Devices


def pytest_configure(config):
    """No test reads the user's controls, leaves a state to resume, or talks to the user's desktop or systemd."""
    folder = tempfile.TemporaryDirectory(prefix="vitrine-home-")
    config.add_cleanup(folder.cleanup)
    for name in ("CONFIG", "STATE", "DATA"):
        os.environ[f"XDG_{name}_HOME"] = f"{folder.name}/{name.lower()}"
    # The driver's compiled shaders are worth keeping between runs.
    os.environ["XDG_CACHE_HOME"] = str(config.cache.mkdir("xdg"))
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={folder.name}/no-bus"
    os.environ.pop("NOTIFY_SOCKET", None)


@pytest.fixture(scope="session")
def real_cubes():
    """The folder of observed cubes with its manifest.json. They are other people's data, so not in the repository."""
    folder = os.environ.get("VITRINE_TEST_CUBES")
    if not folder:
        pytest.skip("VITRINE_TEST_CUBES does not name a folder of observed cubes")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def beads_file(tmp_path_factory):
    return beads.write(tmp_path_factory.mktemp("beads"))


@pytest.fixture(scope="session")
def beads_show(beads_file):
    path = beads_file.with_name("show.cfg")
    path.write_text("""
        format = 1;
        safe = { settings = { camera-roll = -9; }; };
        cues = (
          { title = "One"; dataset = "beads.fits"; transition = 0; settings = { camera-roll = 1; }; },
          { title = "Two"; transition = 0; settings = { camera-roll = 2; transfer = "mip"; }; },
          { title = "Three"; transition = 0; settings = { camera-roll = 3; }; }
        );""")
    return path


@pytest.fixture(scope="session")
def devices_library(tmp_path_factory):
    return Devices.build(tmp_path_factory.mktemp("devices"))


@pytest.fixture
def devices(devices_library, tmp_path):
    return Devices(devices_library, tmp_path)
