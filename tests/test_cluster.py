"""Several ranks under mpirun, all on this machine."""
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress

import numpy as np
import pytest
from astropy.io import fits

import beads
from desktop import Desktop
from films import contents, film, film_arguments, mpirun, small_show, video_frames
from program import BUILD, VITRINE, Renderer, read_png, set_options, vitrine, wait_for
from shows import settle

needs_mpi = pytest.mark.skipif(not (BUILD / "vitrine-mpi.so").exists(), reason="built without Open MPI")
# Open MPI leaks, from plug-ins that are gone by the time that anything could name them.
ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0:exitcode=99"}


def launch(*words, status=0):
    result = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=120,
                            env=os.environ | ENVIRONMENT, stdin=subprocess.DEVNULL)
    assert result.returncode == status, result.stderr
    return result.stderr


@needs_mpi
def test_frames_from_one_rank_and_from_three_are_identical(tmp_path):
    show, options = small_show(tmp_path), ("--set", "overlay=on", "--size", "400x340")
    film(show, tmp_path / "one", *options)
    said = launch(*mpirun(3), VITRINE, *film_arguments(show, tmp_path / "three", *options))
    assert contents(tmp_path / "three") == contents(tmp_path / "one") and said.count("rendered 20 frames") == 1


@needs_mpi
def test_ranks_make_one_video(tmp_path):
    show = small_show(tmp_path)
    film(show, tmp_path / "one.mov")
    launch(*mpirun(2), VITRINE, *film_arguments(show, tmp_path / "two.mov"))
    assert (video_frames(tmp_path / "two.mov") == video_frames(tmp_path / "one.mov")).all()


@needs_mpi
def test_ranks_that_would_spoil_the_film_are_found_before_the_first_frame(tmp_path):
    show = small_show(tmp_path)
    first = [*mpirun(1), VITRINE, *film_arguments(show, tmp_path / "out"), ":", "-n", 1, VITRINE]
    assert "stereo is not the same" in launch(*first, *film_arguments(show, tmp_path / "out", "--set=stereo=left"),
                                              status=1)
    assert "all the machines share" in launch(*first, *film_arguments(show, tmp_path / "local"), status=1)
    assert not list(tmp_path.glob("*/show_*"))


@needs_mpi
def test_a_rank_that_cannot_write_ends_the_run(tmp_path):
    show = small_show(tmp_path)
    film(show, tmp_path / "out")
    for number in 1, 2:
        (tmp_path / f"out/show_00000{number}.png").unlink()
    (tmp_path / "out/show_000002.png").mkdir()
    assert "rank 1 on" in launch(*mpirun(2), VITRINE, *film_arguments(show, tmp_path / "out"), status=1)


def test_mpi_is_loaded_only_under_mpirun(tmp_path):
    assert "libmpi" not in subprocess.run(["ldd", VITRINE], capture_output=True, text=True, check=True).stdout
    alone = [shutil.copy(VITRINE, tmp_path), *film_arguments(small_show(tmp_path), tmp_path / "out")]
    assert "Open MPI" in launch("env", "PMIX_RANK=0", *alone, status=1)
    launch(*alone)


SIZE = (96, 96)
SETTINGS = beads.SETTINGS | {"camera.distance": 0.05, "threshold.min": "none", "threshold.mode": "clip",
                             "tone.stretch": "log", "color": "position", "opaque": "on", "stereo": "off"}


@pytest.fixture
def cave(tmp_path):
    """Three ranks, each with a display of its own."""
    cube = beads.write(tmp_path)
    with ExitStack() as stack:
        desktops = [stack.enter_context(Desktop(SIZE)) for _ in range(3)]
        common = [cube, "--venue", "cave", *set_options(SETTINGS)]
        script = tmp_path / "rank"
        script.write_text('#!/bin/bash\ndisplays=(%s)\nDISPLAY=${displays[PMIX_RANK]} exec "$@"\n'
                          % " ".join(desktop.name for desktop in desktops))
        launcher = [*mpirun(3), "bash", script]
        environment = desktops[0].environment | ENVIRONMENT | {"XDG_DATA_HOME": str(tmp_path)}
        renderer = stack.enter_context(Renderer(*common, display="window", size=SIZE, launcher=launcher,
                                                env=environment))
        yield renderer, desktops, cube
        renderer.ask("quit")
        assert renderer.process.wait(60) == 0, renderer.log()


@needs_mpi
def test_live_ranks_show_their_own_screens_of_the_same_frame(cave, tmp_path):
    renderer, desktops, cube = cave

    def assert_screens(source, changes):
        for number, desktop in enumerate(desktops, 1):
            vitrine("render", source, "--venue", "cave", "--only", number, "--size", "%dx%d" % SIZE,
                    "-o", tmp_path / "still.png", *set_options(SETTINGS | changes))
            desktop.wait_for_picture(read_png(tmp_path / "still.png"))

    assert_screens(cube, {})
    renderer.ask("set quality auto")
    renderer.ask("set quality.fps 1000")
    renderer.ask("set camera.azimuth 70 over 0.5")
    renderer.ask("set cube.depth 2 over 0.5")
    seen = set()

    def has_seen_several_frames():
        status = renderer.ask("status")
        assert status["cluster"] == {"ranks": 3, "frames": [status["frame"]] * 3}
        seen.add(status["frame"])
        return len(seen) > 5

    wait_for(has_seen_several_frames, "frames to go by")
    changes = {"camera.azimuth": 70, "cube.depth": 2}
    assert_screens(cube, changes)
    show = small_show(tmp_path, 'dataset = "right.fits";', 'dataset = "beads.fits"; transition = 0.3;')
    renderer.ask(f'open "{show}"')
    renderer.ask("go")
    settle(renderer)
    for name, value in SETTINGS.items():
        renderer.ask(f"set {name} {value}")
    assert_screens(cube, {})

    # Only the leader has the edits, so the others must be sent them.
    for line in "set mask inside", "paint 24 24 24 50", "erase 24 30 24 5":
        renderer.ask(line)
    assert_screens(cube, {"mask": "inside", "mask.with": renderer.ask(f"save-mask {tmp_path}/painted.fits")})


@needs_mpi
def test_a_dataset_that_one_rank_lacks_is_refused_and_the_show_goes_on(tmp_path):
    cube = beads.write(tmp_path)
    small_show(tmp_path)
    for rank in "01":
        (tmp_path / rank).mkdir()
    shutil.copy(tmp_path / "left.fits", tmp_path / "0")
    launcher = [*mpirun(2), "bash", "-c", 'cd "$PMIX_RANK" && exec "$@"', "rank"]
    with Renderer(cube, launcher=launcher, cwd=tmp_path, env=os.environ | ENVIRONMENT) as renderer:
        # This name leads to each rank's own folder, as one on a local disk would.
        assert "rank 1 on" in renderer.refusal("open /proc/self/cwd/left.fits")
        status = renderer.ask("status")
        assert status["source"] == str(cube)
        wait_for(lambda: renderer.ask("status")["frame"] > status["frame"], "another frame")
        renderer.ask("quit")
        assert renderer.process.wait(60) == 0


@needs_mpi
def test_a_rank_that_hangs_is_told_of_and_ends_the_run(tmp_path):
    launcher = [*mpirun(2), "--mca", "odls_base_sigkill_timeout", "0",
                "bash", "-c", 'echo $$ > "pid$PMIX_RANK" && exec "$@"', "rank"]
    with Renderer(beads.write(tmp_path), launcher=launcher, cwd=tmp_path, env=os.environ | ENVIRONMENT) as renderer:
        renderer.statuses = (1,)
        renderer.ask("set cluster.patience 1")
        with suppress(ProcessLookupError):  # on a loaded machine, a rank can be that late by itself
            os.kill(int((tmp_path / "pid1").read_text()), signal.SIGSTOP)
        assert renderer.process.wait(40) == 1
        assert "slow or hung" in renderer.log() and "has not answered for 1 s" in renderer.log()


@needs_mpi
def test_every_rank_marks_a_verdict(cave, tmp_path):
    def is_green(desktop):
        red, green, blue = np.moveaxis(desktop.pixels(SIZE).astype(int), 2, 0)
        return (green > np.maximum(red, blue) + 40).any()

    renderer, desktops, _ = cave
    middle, mask = beads.SIDE // 2, np.zeros((beads.SIDE,) * 3, "i2")
    for number, (x, z) in enumerate([(0, -15), (15, 0), (-15, 0), (0, 15)], 1):
        mask[middle + z, middle, middle + x] = number
    fits.writeto(tmp_path / "around.fits", mask)
    # A source that has been deleted keeps its row on every rank.
    for line in (f"set mask.with {tmp_path}/around.fits", "set mask outline", "delete 1", "preview",
                 f"review {tmp_path}/review", "source 2",
                 *["verdict real"] * 3, "field", "set mask off", "set card off", "reset camera",
                 "set threshold.min 1e9", "set overlay show"):
        renderer.ask(line)
    for name in "camera.distance", "camera.azimuth", "camera.elevation":
        renderer.ask(f"set {name} {SETTINGS[name]}")
    wait_for(lambda: all(map(is_green, desktops)), "a green marker on each wall")
