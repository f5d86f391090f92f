"""quality=auto: each approximation keeps the picture's place and brightness, and the governor follows the target."""
import numpy as np
import pytest

from program import Renderer, render, vitrine, wait_for

SIZE = (400, 300)
LOOK = {"overlay": "off", "camera.distance": 1.5, "color": "velocity", "camera.target": "0.1,0.05,0"}


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    path = tmp_path_factory.mktemp("quality") / "galaxy.fits"
    vitrine("model", "galaxy", "--shape", "96x96x64", "-o", path)
    return path


@pytest.fixture(scope="module")
def exact(cube):
    return render(cube, LOOK, SIZE)


def psnr_db(a, b):
    return 10 * np.log10(255 ** 2 / np.mean((a - b) ** 2))


@pytest.mark.parametrize("name, value", [("resolution", 0.5), ("step", 1.4), ("nearest", 0.5), ("fovea", 0.6)])
def test_an_approximation_changes_the_picture_only_a_little(cube, exact, name, value):
    settings = LOOK | {"quality": "auto", f"quality.{name}": value}
    coarse = render(cube, settings, SIZE)
    assert 27 < psnr_db(exact, coarse) < 70
    assert coarse.sum() == pytest.approx(exact.sum(), rel=0.04)
    if name != "nearest":
        assert np.abs(render(cube, settings | {"skip": "off"}, SIZE) - coarse).max() <= 1


def test_exact_quality_ignores_the_approximations(cube, exact):
    assert np.array_equal(render(cube, LOOK | {"quality.resolution": 0.2, "quality.step": 4}, SIZE), exact)


def test_the_grade_follows_the_target_and_settles_to_exact(cube):
    with Renderer(cube, "--set", "threshold.min=none", "--set", "transfer=mean", "--set", "quality.fps=1000",
                  size=SIZE) as renderer:
        renderer.ask("set camera.azimuth 3000 over 300")
        wait_for(lambda: renderer.ask("status")["grade"] > 2, "a coarse picture")
        renderer.ask("set quality.fps 0.2")
        wait_for(lambda: renderer.ask("status")["grade"] == 0, "the best grade")
        renderer.ask("set quality.fps 1000")
        wait_for(lambda: not renderer.ask("status")["exact"], "a coarse picture again")
        renderer.ask("set camera.azimuth 10")
        wait_for(lambda: (status := renderer.ask("status"))["exact"] and status["idle"], "the exact picture")
