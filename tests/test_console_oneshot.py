"""vitrine-console COMMAND..., as a script uses it."""
import json
import subprocess

import pytest

from noise_cube import write_noise_cube
from program import CONSOLE, Renderer, read_png


def console(*words, status=0, **options):
    result = subprocess.run([CONSOLE, *map(str, words)], stdin=subprocess.DEVNULL, capture_output=True,
                            errors="surrogateescape", timeout=60, **options)
    assert result.returncode == status, result.stderr
    assert not (result.stdout if status else result.stderr)
    return result.stderr if status else result.stdout


@pytest.fixture(scope="module")
def renderer(tmp_path_factory):
    with Renderer(write_noise_cube(tmp_path_factory.mktemp("oneshot") / "first.fits")) as running:
        yield running


@pytest.fixture
def send(renderer, tmp_path):
    """From a directory that is not the renderer's."""
    return lambda *words, **options: console("--socket", renderer.socket_path, *words, cwd=tmp_path, **options)


def test_strings_are_bare_and_the_rest_is_json(send):
    assert send("set", "transfer", "mip") == "mip\n"
    send("set", "opacity", "0.1")
    assert send("get", "opacity") == "0.1\n"
    assert json.loads(send("status"))["display"] == "offscreen"


def test_options_end_at_the_first_word(send):
    send("set", "camera.azimuth", "-30")
    assert send("get", "camera.azimuth") == "-30\n"
    assert "--help" in send("set", "transfer", "--help", status=1)


@pytest.mark.parametrize("name", ["my cube.fits", 'q"uo\\te[1].fits', "two\nlines.fits", "é.fits", "latin\udce9.fits"])
def test_file_names_are_made_absolute(send, renderer, tmp_path, name):
    write_noise_cube(tmp_path / "plain.fits").rename(tmp_path / name)
    send("open", name)
    assert renderer.ask("status")["source"] == str(tmp_path / name).replace("\udce9", "\ufffd")


def test_outputs_and_settings_that_name_files_are_made_absolute_but_other_words_are_not(send, tmp_path):
    send("screenshot", "view.png")
    assert read_png(tmp_path / "view.png").shape == (72, 96, 3)
    mask = write_noise_cube(tmp_path / "mask.fits")
    assert send("set", "mask.with", "mask.fits") == f"{mask}\n"
    assert send("set", "mask.with", "none") == "none\n"


def test_a_bundled_name_is_not_a_file(send):
    assert send("open", "galaxy") == "galaxy\n"


def test_a_newline_cannot_start_a_second_command(send, renderer):
    renderer.ask("set overlay on")
    send("get", "transfer\nset overlay off", status=1)
    send("status\nset overlay off", status=1)
    assert renderer.ask("get overlay") == "on"


def test_failures_name_their_cause(send, tmp_path):
    assert f"{tmp_path}/missing.fits" in send("open", "missing.fits", status=1)
    assert "too long" in send("get", "x" * 100000, status=1)
    assert "no renderer is running" in console("--socket", tmp_path.parent / "none", "status", status=1)
    assert "too long" in console("--socket", tmp_path / ("x" * 120), "status", status=1)


def test_usage():
    assert "COMMAND" in console("--help")
    assert console("--version").startswith("vitrine-console 0.")
    assert "--bogus" in console("--bogus", "status", status=2)
    assert "--socket" in console("--socket", status=2)
    assert "needs a terminal" in console(status=2)


def test_watch_prints_events_until_the_renderer_ends(tmp_path):
    with Renderer(write_noise_cube(tmp_path / "cube.fits")) as renderer:
        command = [CONSOLE, "--socket", renderer.socket_path, "watch"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as watch:
            first = json.loads(watch.stdout.readline())
            console("--socket", renderer.socket_path, "quit")
            watch.communicate(timeout=30)
        assert first["event"] in ("settings", "status", "histogram") and watch.returncode == 0
        assert renderer.process.wait(30) == 0
