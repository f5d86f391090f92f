"""The run script. The package manager and CMake are stand-ins that record their calls; the programs are real."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from desktop import Desktop
from noise_cube import write_noise_cube
from program import BUILD, CONSOLE, ROOT, read_png, render, wait_for
from terminal import Terminal

RUN = ROOT / "run"
RECORD = 'echo "${0##*/} $*" >>"$CALLS"'
STAND_INS = {
    "dpkg-query": 'shift 3; for name; do case " $MISSING " in *" $name "*) echo "config-files $name";; '
                  '*) echo "installed $name";; esac; done',
    "apt-get": RECORD + '; [ "$1" = update ] || [ -z "$APT_FAILS" ]',
    "sudo": RECORD + '; exec "$@"',
    "cmake": RECORD,
    "ctest": RECORD + '; [ -z "$CTEST_FAILS" ]',
    "id": 'echo "${USER_ID:-1000}"',
}


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.programs = folder / "bin"
        self.programs.mkdir()
        for name, script in STAND_INS.items():
            (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.programs / name).chmod(0o755)
        (folder / "calls").touch()
        self.env = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.env.update(PATH=f"{self.programs}:{os.environ['PATH']}", CALLS=str(folder / "calls"),
                        VITRINE_BUILD=str(BUILD), XDG_RUNTIME_DIR=str(folder), TMPDIR=str(folder))

    def run(self, *words, status=0, **variables):
        result = subprocess.run([RUN, *words], cwd=self.folder, env=self.env | variables, stdin=subprocess.DEVNULL,
                                capture_output=True, text=True, timeout=120)
        assert result.returncode == status, result.stderr
        return result

    def calls(self, program):
        return [line for line in (self.folder / "calls").read_text().splitlines() if line.startswith(program)]

    def lose(self, *names):
        """Leaves only the basic tools on the PATH, and the other stand-ins."""
        for name in names:
            (self.programs / name).unlink()
        for name in "bash dirname readlink realpath grep fold sed nproc".split():
            (self.programs / name).symlink_to(shutil.which(name))
        self.env["PATH"] = str(self.programs)

    def console(self, *words):
        return subprocess.run([CONSOLE, *words], env=self.env, capture_output=True, text=True, timeout=60).stdout


@pytest.fixture
def machine():
    with tempfile.TemporaryDirectory(prefix="vitrine-") as folder:
        made = Machine(Path(folder))
        yield made
        made.console("quit")


@pytest.fixture(scope="module")
def desktop():
    with Desktop((320, 240)) as opened:
        yield opened


@pytest.fixture
def terminal(machine, desktop):
    write_noise_cube(machine.folder / "my cube.fits")
    machine.env.update({name: desktop.environment[name] for name in ("DISPLAY", "XR_RUNTIME_JSON")})
    with Terminal(cwd=machine.folder, env=machine.env) as opened:
        yield opened


def test_nothing_is_installed_when_only_the_tests_lack_something(machine):
    machine.run("build", MISSING="python3-astropy")
    assert not machine.calls("apt-get") and not machine.calls("sudo")
    assert machine.calls(f"cmake --build {BUILD}")


@pytest.mark.parametrize("user_id", ["0", "1000"])
def test_only_what_is_missing_is_installed_and_with_sudo_only_if_needed(machine, user_id):
    result = machine.run("build", MISSING="wcslib-dev libpng-dev cmake", USER_ID=user_id)
    assert "missing: wcslib-dev libpng-dev\n" in result.stderr
    assert machine.calls("apt-get install")[0].endswith("--no-install-recommends wcslib-dev libpng-dev")
    assert bool(machine.calls("sudo")) == (user_id != "0")


def test_a_failed_install_stops_the_build(machine):
    assert "could not be installed" in machine.run("build", status=1, MISSING="wcslib-dev", APT_FAILS="1").stderr
    assert not machine.calls("cmake")


def test_without_sudo_it_gives_the_command_for_root(machine):
    machine.lose("sudo")
    assert "apt-get install wcslib-dev" in machine.run("build", status=1, MISSING="wcslib-dev").stderr
    assert not machine.calls("apt-get")


def test_another_distribution_gets_a_list(machine):
    machine.lose("dpkg-query", "apt-get")
    needs = machine.run("build", VITRINE_BUILD="elsewhere").stderr
    assert "wcslib-dev" in needs and "pytest" not in needs
    assert machine.calls(f"cmake --build {machine.folder}/elsewhere")


@pytest.mark.parametrize("answer, installs", [("n", False), ("", True)])
def test_on_a_terminal_it_asks_first(machine, answer, installs):
    with Terminal(env=machine.env | {"MISSING": "python3-astropy"}) as terminal:
        terminal.start(RUN, "packages")
        terminal.shows("missing: python3-astropy", "[Y/n]")
        assert not machine.calls("apt-get")
        terminal.type(answer + "\n")
        terminal.shows(f"exit={int(not installs)}.")
    assert bool(machine.calls("apt-get install")) == installs


def test_the_tests_get_their_packages_and_either_suite_can_fail_the_run(machine):
    (machine.folder / "test_two.py").write_text("def test_good(): pass\ndef test_bad(): assert False\n")
    assert "1 passed" in machine.run("test", "test_two.py::test_good", MISSING="python3-astropy").stdout
    assert machine.calls("apt-get install")[0].endswith(" python3-astropy") and machine.calls("ctest")
    machine.run("test", "test_two.py", status=1)
    machine.run("test", "test_two.py::test_good", status=1, CTEST_FAILS="1")


@pytest.mark.parametrize("words", [["build", "now"], ["deb", "now"], ["install", "here", "there"]])
def test_bad_usage_is_refused_before_building(machine, words):
    machine.run(*words, status=2)
    assert not machine.calls("cmake")


@pytest.mark.parametrize("words", [["--bogus"], ["--size"], ["a.fits", "b.fits"]])
def test_bad_options_are_refused(machine, words):
    assert words[-1] in machine.run(*words, status=2).stderr


def test_a_subcommand_goes_to_the_program(machine):
    assert "ngc6946" in machine.run("fetch").stdout
    machine.run("install", "opt")
    assert machine.calls(f"cmake --install {BUILD} --prefix {machine.folder}/opt")


def test_with_no_display_it_writes_a_stereo_still(machine):
    cube = write_noise_cube(machine.folder / "my cube.fits")
    still = machine.folder / "my cube-stereo.png"
    assert str(still) in machine.run("my cube.fits", "--size=128x48", "--set", "transfer=mip").stdout
    picture = read_png(still)
    assert (picture == render(cube, {"stereo": "side-by-side", "transfer": "mip"}, (128, 48))).all()
    assert (picture[:, :64] != picture[:, 64:]).any()
    failed = machine.run("missing.fits", status=1)
    assert "missing.fits" in failed.stderr and not failed.stdout


def test_with_a_display_it_opens_the_window_and_the_console(machine, desktop, terminal):
    terminal.start(RUN, "my cube.fits", "--size", "160x120")
    terminal.shows("Histogram in Jy/beam", "window 160×120")
    wait_for(lambda: desktop.pixels((160, 120)).max() > 100, "a picture in the window")
    terminal.press("q")
    terminal.shows("still running", "vitrine-console quit", "exit=0.")

    write_noise_cube(machine.folder / "next.fits", BUNIT="K")
    terminal.start(RUN, "next.fits", "--set", "transfer=mip")
    terminal.shows("Histogram in K", "transfer mip", "window 160×120")
    terminal.press("Q", "y")
    assert "still running" not in terminal.shows("exit=0.")
    assert not machine.console("status")


def test_an_exhibits_options_reach_the_renderer(machine, terminal):
    (machine.folder / "keys.cfg").write_text('keys = { k = "reset crop"; };')
    terminal.start(RUN, "--unattended", "my cube.fits", "--fullscreen", "--idle=5", "--controls", "keys.cfg")
    terminal.shows("window 320×240")
    assert '"unattended":{' in machine.console("status") and "reset crop" in machine.console("describe")


def test_nothing_is_left_once_the_renderer_has_ended(machine, terminal):
    terminal.start(RUN, "my cube.fits", "--size", "160x120")
    terminal.shows("Histogram")
    assert list(machine.folder.glob("*.log"))
    machine.console("quit")
    terminal.shows("The renderer has gone")
    terminal.press("q")
    assert "still running" not in terminal.shows("exit=0.")
    assert not list(machine.folder.glob("*.log"))


def test_a_bad_file_or_a_dead_display_is_reported_in_place_of_the_console(machine, terminal):
    (machine.folder / "text.fits").write_text("not a cube")
    terminal.start(RUN, "text.fits")
    terminal.shows("text.fits: ", "FITS", "exit=1.")
    terminal.start("env", "DISPLAY=nonsense", RUN, "my cube.fits", "--display", "window")
    terminal.shows("vitrine: ", "display", "exit=1.")
    assert not machine.console("status")
