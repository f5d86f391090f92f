"""Shows as numbered frames and as video."""
import fcntl
import os
import pty
import re
import resource
import subprocess
import wave
from contextlib import contextmanager

import numpy as np
import pytest
from astropy.io import fits
from PIL import Image

import beads
from films import CUES, contents, decoded, film, film_arguments, small_show, start_film, video_frames
from program import VITRINE, read_png, render, set_options, vitrine, wait_for
from shows import halves, still, write_show


@pytest.fixture
def show(tmp_path):
    return small_show(tmp_path)


def frames_in(folder):
    return sorted(folder.glob("*.png"))


def test_frames_are_the_shows_stills_at_a_fixed_step(show, tmp_path):
    film(show, tmp_path / "out")
    frames = frames_in(tmp_path / "out")
    assert [path.name for path in frames] == [f"show_{number:06}.png" for number in range(1, 21)]
    for index, cue, time in (0, 1, 0), (7, 1, 0.7), (12, 2, 0.2):
        assert abs(read_png(frames[index]) - still(show, tmp_path, cue, time)).max() <= 1
    assert halves(read_png(frames[0])) == (255, 0) and halves(read_png(frames[-1])) == (0, 255)


@pytest.mark.parametrize("pattern, last", [("a%03d.png", "a010.png"), ("a_####_b.PNG", "a_0010_b.PNG")])
def test_one_cue_into_names_of_ones_own(show, tmp_path, pattern, last):
    film(show, tmp_path / "50%d" / pattern, "--cue", 2)
    names = sorted(path.name for path in (tmp_path / "50%d").glob("a*"))
    assert len(names) == 10 and names[-1] == last
    assert halves(read_png(tmp_path / "50%d" / last)) == (0, 255)


@contextmanager
def held_midway(show, output, folder, *options):
    """Its first report of progress meets a full pipe, which holds it up until the pipe is read or closed."""
    ours, theirs = os.pipe()
    os.write(theirs, bytes(fcntl.fcntl(theirs, fcntl.F_GETPIPE_SZ)))
    with start_film(show, output, *options, stderr=theirs) as process, open(ours, "rb") as messages:
        os.close(theirs)
        try:
            wait_for(lambda: len(frames_in(folder)) >= 2, "some frames")
            yield messages
        finally:
            process.kill()


def test_a_killed_film_resumes_to_the_same_result(show, tmp_path):
    options = ("--set", "overlay=on")
    whole, resumed = tmp_path / "whole", tmp_path / "resumed"
    film(show, whole, *options)
    with held_midway(show, resumed, resumed, *options):
        assert "another run" in film(show, resumed, *options, status=1)
    first, cut_short, *others = frames_in(resumed)
    assert len(others) < 15
    written = first.stat().st_mtime_ns
    cut_short.write_bytes(cut_short.read_bytes()[:100])
    (resumed / "show_000020.png.AB12CD").write_bytes(b"half a frame")
    assert f"keeping {len(others) + 1} of 20" in film(show, resumed, *options)
    assert contents(resumed) == contents(whole) and first.stat().st_mtime_ns == written


def test_frames_of_different_settings_or_inputs_are_never_mixed(show, tmp_path):
    out = tmp_path / "out"
    film(show, out)
    frames_in(out)[-1].unlink()
    before = contents(out)

    def refusal(*options):
        message = film(show, out, *options, status=1)
        assert contents(out) == before and "--restart" in message
        return message

    for options in ("--fps", 11), ("--size", "32x32"), ("--bits", 16), ("--supersample", 2):
        assert options[0] in refusal(*options)
    for name, value in ("stereo", "left"), ("opacity", 3), ("language", "es"):
        assert name in refusal("--set", f"{name}={value}")
    assert "cues" in refusal("--cue", 1)
    text = show.read_text()
    for old, new in ("Hello", "Hallo"), ("speed = 40", "speed = 41"):
        show.write_text(text.replace(old, new))
        assert "the show has changed" in refusal()
    show.write_text(text + "# Only a comment is new.\n")
    fits.writeto(tmp_path / "right.fits", 1 - fits.getdata(tmp_path / "right.fits"), overwrite=True)
    assert "right.fits" in refusal()
    film(show, out, "--restart", "--fps", 5)
    assert len(frames_in(out)) == 10 and halves(read_png(frames_in(out)[-1])) == (255, 0)


def test_what_a_scene_graph_names_or_includes_is_an_input(tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "sky1.png")
    (tmp_path / "place.cfg").write_text("position = (0, 0, 0);\n")
    (tmp_path / "scene.cfg").write_text("""format = 1; scene = {
        volumes = ({ resolution = 8; node = { type = "gas"; emission = { type = "image"; file = "sky1.png"; };
                                              density = { type = "sphere"; radius = 0.3; }; }; });
        stars = ({ magnitude = 3;
        @include "place.cfg"
        }); };""")
    show = write_show(tmp_path, 'dataset = "scene.cfg"; duration = 0.1; transition = 0;')
    assert "is an input" in film(show, tmp_path / "sky%d.png", "--restart", status=1)
    film(show, tmp_path / "out")
    os.utime(tmp_path / "sky1.png")
    assert "sky1.png has changed" in film(show, tmp_path / "out", status=1)
    (tmp_path / "place.cfg").write_text("position = (0, 0.1, 0);\n")
    assert "the show has changed" in film(show, tmp_path / "out", status=1)


def test_a_cube_that_changes_during_the_film_stops_it(show, tmp_path):
    with held_midway(show, tmp_path / "out", tmp_path / "out") as messages:
        os.utime(tmp_path / "right.fits")
        assert b"right.fits changed while the film was being made" in messages.read()
    assert len(frames_in(tmp_path / "out")) < 20


def test_pictures_that_are_already_there_are_left_alone(show, tmp_path):
    (tmp_path / "show_000001.png").write_text("mine")
    assert "no record" in film(show, tmp_path, status=1)
    assert (tmp_path / "show_000001.png").read_text() == "mine"


def write_tone(path, level, seconds, rate):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes((level * np.sin(2 * np.pi * 440 * np.arange(seconds * rate) / rate)).astype("<i2").tobytes())


@pytest.mark.parametrize("name", ["-y $(touch x); 100%d 'a:b'.mp4", "pipe:1.mov", "a.webm", "a.MKV"])
def test_a_video_has_every_frame_and_each_voice_at_its_cue(tmp_path, name):
    write_tone(tmp_path / "concat:a|b [1].wav", 8000, 0.5, 22050)
    write_tone(tmp_path / "long.wav", 16000, 1, 48000)
    show = small_show(tmp_path, CUES[0] + 'narration = { en = "long.wav"; es = "concat:a|b [1].wav"; };',
                      CUES[1] + 'narration = "long.wav";', "duration = 0.5;")
    before = set(tmp_path.iterdir())
    film(show, name, "--set", "language=es", "--set", "colormap=viridis", cwd=tmp_path)
    assert set(tmp_path.iterdir()) - before == {tmp_path / name}
    frames = video_frames(tmp_path / name)
    assert len(frames) == 25
    # Viridis runs from (68, 1, 84) to (253, 231, 37).
    assert abs(frames[0, 24, [25, 38]] - [(253, 231, 37), (68, 1, 84)]).max() <= 6
    assert abs(frames[-1, 24, [38, 25]] - [(253, 231, 37), (68, 1, 84)]).max() <= 6
    sound = np.frombuffer(decoded(tmp_path / name, "-f", "s16le", "-ac", "1", "-ar", "8000"), "<i2")
    loudness = sound[:20000].reshape(5, 4000)[:, 600:-600].std(axis=1)
    assert loudness / loudness[2] == pytest.approx([0.5, 0, 1, 1, 0], abs=0.03)


def test_a_video_is_encoded_while_it_is_rendered(tmp_path):
    unfinished = tmp_path / "a.mov.frames" / "unfinished"
    with start_film(small_show(tmp_path, 'dataset = "left.fits"; duration = 80000;'), tmp_path / "a.mov") as process:
        try:
            wait_for(lambda: unfinished.exists() and unfinished.stat().st_size > 10000, "ffmpeg's first output")
        finally:
            process.kill()


def test_a_killed_video_resumes_and_replaces_the_earlier_one_only_when_whole(show, tmp_path):
    video, work = tmp_path / "a.mov", tmp_path / "a.mov.frames"
    video.write_text("the earlier film")
    with held_midway(show, video, work):
        pass
    assert video.read_text() == "the earlier film"
    assert "keeping" in film(show, video)
    film(show, tmp_path / "b.mov")
    assert video.read_bytes() == (tmp_path / "b.mov").read_bytes() and not work.exists()


@pytest.mark.parametrize("output, room, culprit", [("out/", 1200, "show_000001.png"), ("a.mov", 6000, "ffmpeg")])
def test_running_out_of_room_is_an_error_and_not_a_short_film(show, tmp_path, output, room, culprit):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    environment = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true"}
    message = film(show, output, cwd=tmp_path, preexec_fn=limit, env=environment, status=1)
    assert culprit in message and "too large" in message
    assert not (tmp_path / "a.mov").exists() and not frames_in(tmp_path / "out")


def test_a_venues_film_is_its_stills_and_keeps_to_that_venue(show, tmp_path):
    venue = ["--venue", "mirror-dome", "--set", "camera.distance=0.7"]
    film(show, tmp_path / "out", "--cue", 1, *venue)
    vitrine("render", show, "--time", 0.5, "--size", "64x48", "-o", tmp_path / "a.png", *venue)
    frame = read_png(frames_in(tmp_path / "out")[5])
    assert frame.max() > 200 and abs(frame - read_png(tmp_path / "a.png")).max() <= 1
    assert "venue" in film(show, tmp_path / "out", "--cue", 1, *venue, "--venue", "fisheye-dome", status=1)


def linear(picture):
    return np.where(picture <= 10.3, picture / 255 / 12.92, ((picture / 255 + 0.055) / 1.055) ** 2.4)


def test_supersampling_is_the_mean_light_of_a_larger_picture_across_tiles(beads_file, tmp_path):
    """With 3 rays to a pixel, a tile is 1365 pixels wide, and its edge runs through a bead."""
    settings = beads.SETTINGS | {"camera.projection": "equirectangular", "threshold.min": 0.5, "tone.white": 0.51}
    vitrine("render", beads_file, "--size", "2774x60", "--supersample", 3, "-o", tmp_path / "a.png",
            *set_options(settings))
    picture, large = read_png(tmp_path / "a.png"), render(beads_file, settings, (3 * 2774, 3 * 60))
    assert picture[:, 1364:1366].max(0).min() > 100 and ((picture > 50) & (picture < 230)).any()
    assert abs(linear(picture) - linear(large).reshape(60, 3, 2774, 3, 3).mean((1, 3))).max() < 0.03
    vitrine("render", tmp_path / "a.png", "-o", tmp_path / "again.png", cwd=beads_file.parent)
    assert (read_png(tmp_path / "again.png") == picture).all()


def test_sixteen_bits_keep_what_eight_would_round_away(tmp_path):
    ramp = np.linspace(0.1, 0.11, 64)
    fits.writeto(tmp_path / "ramp.fits", np.float32([[ramp, ramp, ramp, [0] * 63 + [1]]] * 2))
    show = write_show(tmp_path, 'dataset = "ramp.fits"; duration = 0.1; transition = 0;')
    film(show, tmp_path / "out", "--bits", 16, "--size", "64x4", "--set=camera.distance=1",
         f"--set=camera.fov={2 * np.degrees(np.arctan(2 / 64))}", "--set=sampling=nearest")
    pixels = np.frombuffer(decoded(frames_in(tmp_path / "out")[0], "-f", "rawvideo", "-pix_fmt", "rgb48le"), "<u2")
    row = pixels.reshape(4, 64, 3)[-1, :, 0] / 65535
    assert row == pytest.approx(ramp, abs=0.1 / 255)


def test_a_terminal_gets_a_bar_with_the_time_left(show, tmp_path):
    ours, theirs = pty.openpty()
    subprocess.run([VITRINE, *map(str, film_arguments(show, tmp_path / "out"))], stderr=theirs, check=True)
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert re.search(r"\r\[#+\.+\] \d+ of 20 frames, [\d.e+]+ a second, 0:\d\d:\d\d left", shown)


@pytest.mark.parametrize("output, options, status, words", [
    ("a.mp4", ["--size", "63x48"], 1, "even width"),
    ("nowhere/a.mp4", [], 1, "no folder"),
    ("out", ["--cue", 3], 1, "cue"),
    ("out", ["--time", 1], 1, "--time is for stills"),
    ("out", ["--fps", "29,97"], 2, "such as 29.97"),
    ("out", ["--bits", 12], 2, "8 or 16"),
    ("a.png", [], 1, "names a still"),
    ("left.fits/", [], 1, "cannot write"),
])
def test_refusals_come_before_anything_is_written(show, tmp_path, output, options, status, words):
    before = contents(tmp_path)
    assert words in film(show, output, *options, cwd=tmp_path, status=status)
    assert contents(tmp_path) == before


def test_what_cannot_be_filmed_says_why(show, tmp_path):
    assert "needs ffmpeg" in film(show, tmp_path / "a.mp4", env=os.environ | {"PATH": ""}, status=1)
    assert "only a show" in vitrine("render", tmp_path / "left.fits", "-o", tmp_path / "a.mp4", status=1).stderr
    (tmp_path / "right.fits").unlink()
    assert "right.fits" in film(show, tmp_path / "out", status=1) and not (tmp_path / "out").exists()
