"""What the renderer tells a console about the picture: its thumbnail, its colours and its memory."""
import re
from pathlib import Path

import numpy as np
import pytest

from noise_cube import write_noise_cube
from program import Client, Renderer, preview_pixels, wait_for


@pytest.fixture(scope="module")
def shared_renderer(tmp_path_factory):
    cube = tmp_path_factory.mktemp("cubes") / "cube.fits"
    write_noise_cube(cube)
    with Renderer(cube, "--set", "quality=exact", size=(160, 80)) as running:
        yield running


@pytest.fixture
def renderer(shared_renderer):
    shared_renderer.ask("reset")
    for setting in "stereo off", "dimmer 1", "overlay off", "transfer mip", "threshold.min none":
        shared_renderer.ask(f"set {setting}")
    return shared_renderer


@pytest.mark.parametrize("setting, shape", [("camera.target 0.4,0.3,0", (20, 40)), ("dimmer 0.3", (20, 40)),
                                            ("stereo side-by-side", (20, 20))])
def test_a_preview_is_the_left_eye_reduced(renderer, setting, shape):
    renderer.ask(f"set {setting}")
    eye = renderer.screenshot()[:, :4 * shape[1]]
    expected = np.sqrt((eye ** 2).reshape(shape[0], 4, shape[1], 4, 3).mean(axis=(1, 3)))
    preview = preview_pixels(renderer.ask("preview 100x20"))
    assert preview.shape[:2] == shape and expected.max() > 60
    assert np.abs(preview - expected).mean() < 1.5 < np.abs(preview[::-1] - expected).mean()


def test_bad_sizes_are_refused_and_a_client_may_leave_before_its_preview(renderer):
    assert all("64x36" in renderer.refusal(f"preview {size}") for size in ("0x4", "321x4", "wide"))
    leaver = Client(renderer.socket_path)
    leaver.send(*["preview"] * 3)
    leaver.close()
    assert preview_pixels(renderer.ask("preview 1x1")).shape == (1, 1, 3)


def test_the_ramp_colours_each_bin_between_the_thresholds(renderer):
    for line in "colormap gray", "tone.stretch sqrt", "threshold.max 0.1", "threshold.min 0.02":
        renderer.ask(f"set {line}")
    wait_for(lambda: renderer.ask("status")["levels"]["min"] == 0.02, "the look")
    edges = np.array(renderer.ask("histogram")["edges"])
    values = (edges[1:] + edges[:-1]) / 2
    expected = [round(255 * np.sqrt((value - 0.02) / 0.08)) * 0x010101 if 0.02 <= value <= 0.1 else None
                for value in values]
    watcher = Client(renderer.socket_path)
    watcher.send("watch")
    while (event := watcher.receive()).get("event") != "ramp":
        pass
    assert event["value"]["bins"] == expected and len(set(expected)) > 10
    watcher.close()


def test_memory_is_what_the_kernel_says(renderer):
    reported = renderer.ask("status")["memory_mb"]
    resident_kb = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{renderer.process.pid}/status").read_text())[1])
    assert reported == pytest.approx(resident_kb / 1024, rel=0.2)
