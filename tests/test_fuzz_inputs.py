"""Replays the fuzz targets' seeds, and each input that once broke a reader."""
import subprocess

import pytest

from fuzz.seeds import KEPT, SEEDS, write_named_files, write_seeds
from program import BUILD


@pytest.fixture(scope="module")
def named_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    write_named_files(folder)
    return folder


@pytest.mark.parametrize("target", SEEDS)
def test_seeds_are_accepted_and_kept_findings_end_as_their_names_say(target, named_files, tmp_path):
    expected = {path: "accepted" for path in write_seeds(target, named_files, tmp_path)}
    expected |= {path: path.suffix[1:] for path in sorted(KEPT.glob(f"{target}/*"))}
    result = subprocess.run([BUILD / "tests/fuzz/replay", target, named_files, *expected], capture_output=True,
                            text=True, errors="replace", timeout=120)
    assert result.returncode == 0, result.stderr
    assert dict(zip(expected, result.stdout.split())) == expected
