"""Small shows, and the cubes that they use."""
import numpy as np
from astropy.io import fits

from program import read_png, set_options, vitrine, wait_for

SIZE = (64, 48)
# Under these settings a cube is a flat picture whose grey level is its value.
FLAT = {"transfer": "mip", "colormap": "gray", "threshold.min": "none", "threshold.mode": "clip", "tone.white": "none",
        "overlay": "off", "camera.azimuth": 0, "camera.elevation": 0, "camera.projection": "parallel"}


def write_cubes(folder):
    """Each is bright in one half and dark in the other."""
    for name, half in ("left", slice(0, 6)), ("right", slice(6, 12)):
        voxels = np.zeros((4, 12, 12), "f4")
        voxels[:, :, half] = 1
        fits.writeto(folder / f"{name}.fits", voxels)


def show_text(*cues, head=""):
    """The first cue is on line 4, and each takes one line."""
    flat = " ".join(f'{name.replace(".", "-")} = "{value}";' for name, value in FLAT.items())
    groups = ",\n".join(f"{{ {cue} }}" for cue in cues)
    return f"format = 1; {head}\nsettings = {{ {flat} }};\ncues = (\n{groups}\n);\n"


def write_show(folder, *cues, head=""):
    path = folder / "show.cfg"
    path.write_text(show_text(*cues, head=head))
    return path


def still(source, folder, cue=1, time="end", settings=None):
    output = folder / "still.png"
    vitrine("render", source, "--cue", cue, "--time", time, "-o", output, "--size", "%dx%d" % SIZE,
            *set_options(settings))
    return read_png(output)


def halves(picture):
    """The grey levels in the middle of the cube's left and right halves."""
    return picture[24, 25, 0], picture[24, 38, 0]


def state(renderer):
    return renderer.ask("status")["show"]


def settle(renderer):
    wait_for(lambda: state(renderer)["settled"], "the transition to end")
