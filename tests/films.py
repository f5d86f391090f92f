"""What the tests of films and of clusters share."""
import os
import subprocess

import numpy as np

from program import VITRINE, vitrine
from shows import SIZE, write_cubes, write_show

# Two seconds: a turn with a caption, then a dissolve into another cube.
CUES = ('dataset = "left.fits"; duration = 1; orbit = { speed = 40; }; caption = "Hello";',
        'dataset = "right.fits"; duration = 1; transition = 0.5;')


def small_show(folder, *cues):
    write_cubes(folder)
    return write_show(folder, *(cues or CUES))


def film_arguments(show, output, *options):
    return ["render", show, "-o", output, "--size", "%dx%d" % SIZE, "--fps", 10, *options]


def film(show, output, *options, **how):
    """Returns what it said."""
    return vitrine(*film_arguments(show, output, *options), **how).stderr


def start_film(show, output, *options, **how):
    return subprocess.Popen([VITRINE, *map(str, film_arguments(show, output, *options))], **how)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def decoded(video, *options):
    return subprocess.run(["ffmpeg", "-v", "error", "-i", f"file:{video}", *options, "-"], capture_output=True,
                          check=True).stdout


def video_frames(video):
    pixels = np.frombuffer(decoded(video, "-f", "rawvideo", "-pix_fmt", "rgb24"), np.uint8)
    return pixels.reshape(-1, SIZE[1], SIZE[0], 3).astype(int)


def mpirun(ranks):
    """On this machine alone: data goes through shared memory, and the launcher keeps to the loopback."""
    return ["mpirun", *(["--allow-run-as-root"] if os.getuid() == 0 else []), "--oversubscribe", "--bind-to", "none",
            "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "btl_vader_single_copy_mechanism", "none",
            "--mca", "oob_tcp_if_include", "lo", "--mca", "plm", "isolated", "-n", str(ranks)]
