"""vitrine doctor, on machines that are made to lack things."""
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from desktop import Monitors
from program import Renderer, vitrine


@pytest.fixture
def bare():
    with tempfile.TemporaryDirectory(prefix="vitrine-") as folder:
        kept = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        yield kept | {"XDG_RUNTIME_DIR": folder, "XR_RUNTIME_JSON": f"{folder}/none.json", "SDL_AUDIODRIVER": "dummy"}


def doctor(env, *words, status=0):
    result = vitrine("doctor", "--json", *words, status=status, env=env)
    findings = {finding["topic"]: finding for finding in json.loads(result.stdout)}
    assert all(finding["advice"] for finding in findings.values() if finding["level"] != "ok")
    return {topic: "{level}: {finding} {advice}".format(**finding) for topic, finding in findings.items()}


def test_it_reports_the_driver_the_monitors_and_a_running_renderer(bare, beads_file, tmp_path):
    with Monitors(tmp_path, (320, 240), 2) as desktop, Renderer(beads_file) as renderer:
        found = doctor(bare | {"DISPLAY": desktop.name, "LIBGL_ALWAYS_SOFTWARE": "1"}, "--socket", renderer.socket_path)
        assert renderer.ask("status") and renderer.socket_path.exists()
    assert re.match(r"note: software rendering: llvmpipe.*OpenGL 4\.[56].*3D textures up to \d{4}", found["Window"])
    assert re.match(r"ok: DUMMY0: 320x240\+0\+0.*; DUMMY1: 320x240\+320\+0", found["Monitors"])
    assert found["Socket"].startswith(f"ok: a renderer is running on {renderer.socket_path}")


def test_what_is_only_optional_is_no_fault(bare):
    text = vitrine("doctor", env=bare | {"PATH": "/nonexistent", "XDG_STATE_HOME": "/dev/null"}).stdout
    levels = {topic: level for level, topic in re.findall(r"(?m)^(ok|note|fault) +(\w+)", text)}
    assert {topic for topic in levels if levels[topic] == "note"} >= {
        "Window", "Monitors", "Headset", "Sound", "Folders", "Video", "Real"}
    assert levels["Socket"] == "ok" and "XDG_STATE_HOME" in text and "XR_RUNTIME_JSON" in text
    assert not list(Path(bare["XDG_RUNTIME_DIR"]).rglob("socket"))


def test_what_stops_the_renderer_is_a_fault(bare, tmp_path):
    (tmp_path / "notes").write_text("mine")
    broken = {"DISPLAY": "nonsense", "__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent", "SDL_AUDIODRIVER": "none"}
    found = doctor(bare | broken, "--socket", os.path.relpath(tmp_path / "notes"), status=1)
    assert found["Window"].startswith("fault: cannot open a window") and found["Offscreen"].startswith("fault: no EGL")
    assert found["Socket"].startswith("fault") and (tmp_path / "notes").read_text() == "mine"
    assert found["Sound"].startswith("note: there is no sound device")


def test_it_outlives_a_runtime_that_crashes(bare, tmp_path):
    library = tmp_path / "runtime.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", library], check=True, text=True,
                   input="int raise(int); __attribute__((constructor)) void crash(void) { raise(9); }")
    Path(bare["XR_RUNTIME_JSON"]).write_text(
        json.dumps({"file_format_version": "1.0.0", "runtime": {"library_path": str(library)}}))
    found = doctor(bare)
    assert found["Headset"].startswith("note: the OpenXR runtime crashed") and found["Socket"].startswith("ok")
