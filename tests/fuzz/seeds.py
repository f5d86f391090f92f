"""Small sound inputs for each target to start from, and the files that they name."""
import gzip
import json
import re
import shutil
import struct
import subprocess

import numpy as np
from astropy.io import fits
from PIL import Image

from catalogues import save, sources
from cube_files import CLEAN, FREQUENCY, phantom, write
from program import ROOT

TESTS = ROOT / "tests"
KEPT = TESTS / "fuzz/kept"
DATA = phantom((5, 6, 8), blanks=False)
OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvn 0 0 1\nf 1 3 2\nf 1/1/1 2//1 4\nf -4 -1 \\\n-2\nf 2 3 4 # last\n"
STARS = "name,x,y,z,magnitude,temperature\n\"a, b\",0,0.1,-2,4.5,5800\nc,1,1,1,-3,\n"


def write_named_files(folder):
    for name in "a", "left", "right":
        write(folder / f"{name}.fits", DATA)
    Image.fromarray(np.uint8(DATA[0] * 20 + 30)).save(folder / "a.png")
    (folder / "a.obj").write_text(OBJ)
    (folder / "a.csv").write_text(STARS)
    shutil.copy(TESTS / "venue_format1.data", folder)
    shutil.copy(TESTS / "format1.cfg", folder / "show.cfg")


def command(folder):
    return ["set threshold.min 3sigma over 2\nget threshold.min\nstep threshold.min -3\nreset threshold",
            'set camera.target "0.1, 0, 0"\nstep camera.distance 40\nstep opacity\nstep stereo -1\nreset',
            'set language "a\\"b\\x41\\n"\nstatus', "cue 2 at 4.5\ngo\nback\npause on\nrejoin\nblackout off\npanic",
            "set crop.x 1,3\nset cursor 1,2,3\nstep tone.white 5\nstep ratio.max 9\nrecentre"]


def socket(folder):
    return [b'status\r\nset a "b c"\n\n"open\n\xff\n\0\nlast', b"x" * 16380 + b"\nstatus\n"]


def osc(folder):
    def padded(text):
        return text + bytes(4 - len(text) % 4)
    return [padded(b"/vitrine/set/dimmer") + padded(b",f") + struct.pack(">f", 0.5),
            padded(b"/vitrine/cue") + padded(b",isd") + struct.pack(">i", 2) + padded(b"at") + struct.pack(">d", 1),
            padded(b"/vitrine/go") + padded(b",T")]


def level(folder):
    return ["0.0017", "-3.5 sigma", "99.5%", "2σ", "auto"]


def resume(folder):
    return [json.dumps({"source": "galaxy", "settings": {"transfer": "mip", "crop.x": "1,2"}, "show": "a\\303.cfg",
                        "overrides": {"dimmer": "0.5"}, "cue": 2, "paused": False, "off_script": True, "safe": False,
                        "clock": [1.5, 20]})]


def controls(folder):
    return ['format = 1; defaults = true;\nkeys = (("F1", "cue 1", "Again"), ("g", "open a.fits"), ("t", "none"));\n'
            'gamepad = { Y = "set language es"; LeftY = "-tilt"; };']


def mesh(folder):
    polar = [f"{r * x} {r * y} {0.5 + r * x / 2} {0.5 + r * y / 2} 1" for r in (0.2, 0.9)
             for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    return [(TESTS / "venue_format1.data").read_text(), "\n".join(["1", "4 2", *polar])]


def without_comments(path):
    return re.sub(r"(?m)^ *#.*\n|(?<=\n) +", "", path.read_text())


def venue(folder):
    dome = without_comments(TESTS / "venue_format1.cfg")
    walls = [without_comments(ROOT / f"configs/venues/{name}.cfg") for name in ("3d-tv", "cave", "passive-wall")]
    return [*walls, dome.replace("; blend = true", "", 1)]


def show(folder):
    return [without_comments(TESTS / "format1.cfg"), 'format = 1; cues = ({ dataset = "a.fits"; duration = 3; });']


def dataset(folder):
    return ['format = 1; title = "A"; credit = "B"; nature = "model"; file = "a.fits"; settings = { smooth = "gauss5";'
            ' threshold-min = "3sigma"; cube-hdu = 0; camera = { target = [0.1, 0, 0]; }; };',
            'file = "a.fits"; line = { range = "1414.6..1414.8 MHz"; rest = "21.1 cm"; continuum = "1..2 GHz"; };\n'
            'ratio-line = { range = "1.4 GHz to 1.5 GHz"; };', 'model = "galaxy"; seed = 3; shape = "8x8x8";']


def graph(folder):
    """The whole of the format, and small scenes that are quick to vary."""
    fields = ['{ type = "noise"; size = 0.3; octaves = 2; }', '"smoothstep(0, 1, x) / r + 2^y"',
              '{ type = "ramp"; of = "r"; points = ((0, 1), (1, 0)); }', '{ type = "cube"; file = "a.fits"; }',
              '{ type = "warp"; of = "x"; amount = 0.1; size = 0.3; }', '{ type = "image"; file = "a.png"; }']
    small = 'scene = { volumes = ({ resolution = 16; node = { type = "gas"; emission = %s; }; }); };'
    return [without_comments(TESTS / "format1-scene.cfg"), *(small % field for field in fields),
            'scene = { stars = ({ count = 3; spread = 1; where = "y"; magnitude = (0, 1); }); };']


def obj(folder):
    return [OBJ]


def image(folder):
    return [(folder / "a.png").read_bytes(), write(folder / "plain.fits", DATA[:3], {}).read_bytes()]


def stars(folder):
    return [STARS, "Title\r\nRA (deg);Dec;Dist;Vmag;B-V\r\ndeg;deg;pc;;\r\n83,8;−5,4;410;5,1;0,02\r\n",
            "x\ty\tz\tabsmag\tred\tgreen\tblue\n1\t2\t3\t4\t1\t0.5\t0\n"]


def header(folder):
    def cards(*parts):
        merged = {key: value for part in parts for key, value in part.items()}
        return "".join(f"{key:8}= {value!r}\n" for key, value in merged.items()) + "END\n"
    image = {"BITPIX": -32, "NAXIS": 3, "NAXIS1": 8, "NAXIS2": 6, "NAXIS3": 5}
    primary = {"SIMPLE": "T", **image, **CLEAN}
    changes = [{"BMAJ": 0.01, "BMIN": 0.005, "BPA": 20, "OBJECT": "M 1", "CROTA2": 33}, FREQUENCY,
               {"NAXIS": 4, "NAXIS4": 2, "CTYPE4": "STOKES", "CRVAL4": 1, "BITPIX": 16, "BSCALE": 0.5, "BLANK": 7},
               {"CTYPE1": "RA---TAN-SIP", "CTYPE2": "DEC--TAN-SIP", "A_ORDER": 2, "B_ORDER": 2, "A_2_0": 0.01},
               {"CTYPE1": "GLON-ZPN", "CTYPE2": "GLAT-ZPN", "PV2_1": 1, "PV2_3": 0.1, "LONPOLE": 180, "PC1_2": 0.1},
               {"CTYPE3": "AWAV-LOG", "CUNIT3": "Angstrom", "CRVAL3": 6560, "CD3_3": 1.25, "BITPIX": -64},
               {"CTYPE3": "FELO-HEL", "VELREF": 258, "ALTRVAL": 1.4e9, "ALTRPIX": 1, "CTYPE1": "RA---NCP",
                "CTYPE2": "DEC--NCP", "EPOCH": 1950}]
    extension = cards({"SIMPLE": "T", "BITPIX": 8, "NAXIS": 0}) + cards({"XTENSION": "IMAGE", "EXTNAME": "SCI"}, image)
    return [text + "DATA\n" for text in [*(cards(primary, change) for change in changes), extension]]


COMPRESSIONS = {"rice": ("i2", "-r"), "dithered": ("f4", "-r"), "gzip": ("f4", "-g2", "-q", "0"),
                "hcompress": ("i2", "-h"), "plio": ("i2", "-p")}


def tiled(folder, compression, data=DATA):
    """Has no checksum, which would give any damage away."""
    kind, *options = COMPRESSIONS[compression]
    path = write(folder / "plain.fits", ((data + 2) * 16).astype(kind))
    return subprocess.run(["fpack", "-C", "-S", *options, path], check=True, capture_output=True).stdout


def files(folder):
    path = write(folder / "tables.fits", DATA, CTYPE3="WAVE-TAB", CUNIT3="um", CRVAL3=0.0, CRPIX3=0.0, CDELT3=1.0,
                 PS3_0="GRID", PS3_1="WAVE")
    for name, rows in (("GRID", np.array([([5, 6, 7, 8, 9],)], [("WAVE", "5f8")])),
                       ("BEAMS", np.ones(2, [("BMAJ", "f4"), ("BMIN", "f4"), ("BPA", "f4")]))):
        table = fits.BinTableHDU(rows, name=name)
        fits.append(path, table.data, table.header)
    plain = (folder / "a.fits").read_bytes()
    return [plain, gzip.compress(plain, mtime=0), path.read_bytes(), *(tiled(folder, name) for name in COMPRESSIONS)]


def catalogue(folder):
    table = sources()[:2]
    table["list"], table["truth"], table["count"] = np.float32([[1, 2], [3, 4]]), [True, False], np.int16([1, 2])
    forms = [{"format": "fits"}, {"format": "votable"}, {"format": "votable", "tabledata_format": "binary2"}]
    fits.TableHDU.from_columns([fits.Column(name, "F8.2", array=[1]) for name in "xy"]).writeto(
        folder / "ascii.fits", overwrite=True)
    return [*(save(table, folder / "table", overwrite=True, **form).read_bytes() for form in forms),
            (folder / "ascii.fits").read_bytes(), "Title\r\nRA;Dec;v_hel [km/s]\r\n20:34:48,1;+60°09′;1.200,5\r\n",
            "# name id x y z x_min x_max y_min y_max z_min z_max l b freq\n#       pix\n"
            "A B 1 2 3 1 1 3 2 4 0 2 95 11 1e9"]


def filters(folder):
    return ["f_sum > 2 and verdict = none", "not (outside = yes or name ~ 'a b') 3"]


def edits(folder):
    entries = [{"vitrine": "mask edits", "format": 1}, {"edit": "paint", "spans": [1, 2, 0, 3, 7, 0, 3, 1, 8, 2 ** 60]},
               {"edit": "erase", "spans": [2, 2, 0, 1, 0, 3, 1, 1, 2, 0]}, {"edit": "undo"}, {"edit": "redo"}]
    return ["".join(json.dumps(entry) + "\n" for entry in entries) + '{"edit": "pa']


def review(folder):
    return [re.sub(r',"voxel":\[.*?\]', "", (TESTS / "format1.review").read_text(), 2)]


SEEDS = {make.__name__: make for make in (command, socket, osc, level, resume, controls, mesh, venue, show, dataset,
                                          graph, obj, image, stars, header, catalogue, review, edits)}
SEEDS |= {"fits": files, "filter": filters}


def write_seeds(target, named_files, folder):
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, seed in enumerate(SEEDS[target](named_files)):
        paths.append(folder / f"seed-{number}")
        paths[-1].write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    return paths
