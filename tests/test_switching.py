"""Loads and switches that overtake one another, with every kind of worker busy. `./run races` runs this under
ThreadSanitizer, whose reports fail the renderer."""
import gzip
import itertools
import os
import random

import numpy as np

import scenes
import shows
from cube_files import phantom, write
from fuzz.seeds import tiled
from program import Client, Renderer

ROUNDS = int(os.environ.get("VITRINE_TEST_ROUNDS", 1))


def write_sources(folder):
    """The first is large enough for its texture to be allocated by the second context."""
    data = phantom((24, 40, 48), blanks=False)
    write(folder / "large.fits", np.tile(data, (3, 3, 3)))
    write(folder / "mask.fits", np.int16(data > 2) * (1 + (np.arange(48) > 24)).astype("i2"))
    (folder / "zipped.fits.gz").write_bytes(gzip.compress(write(folder / "small.fits", data).read_bytes(), 1))
    (folder / "tiled.fits.fz").write_bytes(tiled(folder, "rice", data))
    (folder / "cut.fits").write_bytes((folder / "small.fits").read_bytes()[:9000])
    scenes.write(folder / "scene.cfg", volumes=[scenes.gas(1, density="max(0, 0.5 - r)", resolution=24)])
    (folder / "model.cfg").write_text('model = "galaxy"; shape = "32x32x16";')
    (folder / "sources.csv").write_text("id,x,y,z\n1,14,27,6\n2,38,12,17\n")
    (folder / "run.cfg").write_text('file = "small.fits"; settings = { mask-with = "mask.fits"; mask = "sources";'
                                    ' catalogue-with = "sources.csv"; };')
    sources = ["large.fits", "small.fits", "zipped.fits.gz", "tiled.fits.fz", "scene.cfg", "model.cfg"]
    shows.write_show(folder, *(f'dataset = "{source}"; transition = 0.1;' for source in sources))
    return [*sources, "cut.fits", "show.cfg"]


BESIDE = ["cancel", "go", "back", "cue 5", "record", "datasets", "status", "histogram", "reading", "preview 8x8",
          "set cursor 3,4,5", "set cursor 9,9,2", "set mask.with mask.fits", "set ratio.with tiled.fits.fz",
          "set cube.memory 0.3", "set cube.memory 768", "set crop.x 2,20", "screenshot shot.png"]
REVIEWING = ["next", "previous", "verdict real", "note for 2 a", "sort x down", "card", "sources", "export", "field",
             "paint 5 5 5", "erase 14 27 6", "grow 38 12 17 1", "mask-undo", "mask-redo", "save-mask", "bookmark",
             "save-crop crop.fits", "open run.cfg"]


def overlap(first, second, commands):
    """Many are refused, since the data have changed under them, but each is answered."""
    first.send(*commands[::2])
    second.send(*commands[1::2])
    for client, _ in zip(itertools.cycle([first, second]), commands):
        assert "ok" in client.reply()


def test_the_last_of_many_overlapping_loads_is_what_stays(tmp_path):
    sources = write_sources(tmp_path)
    choose = random.Random(1)
    with Renderer("small.fits", "--set", "transfer=mip", "--set", "overlay=off", size=(32, 24), cwd=tmp_path) as live:
        other = Client(live.socket_path)
        other.ask("watch")
        for source in sources * ROUNDS:
            overlap(live.client, other, [f"open {source}", *choose.sample(BESIDE, 8), f"open {choose.choice(sources)}"])
        for _ in range(ROUNDS):
            live.ask("open run.cfg")
            live.ask("review")
            overlap(live.client, other, choose.sample(REVIEWING, len(REVIEWING)))
        live.ask("open show.cfg")
        for number in range(1, 7):
            live.ask(f"cue {number}")
        live.ask("open tiled.fits.fz")
        assert live.ask("status")["source"].endswith("tiled.fits.fz")
        other.close()
