import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def real_cubes():
    """The folder of observed cubes with its manifest.json. They are other people's data, so not in the repository."""
    folder = os.environ.get("VITRINE_TEST_CUBES")
    if not folder:
        pytest.skip("VITRINE_TEST_CUBES does not name a folder of observed cubes")
    return Path(folder).resolve()
