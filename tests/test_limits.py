"""Input past each limit in docs/limits.md is refused by name, under a cap on memory and on processor time."""
import gzip
import resource
import struct
import wave
import zlib

import pytest

import scenes
from cube_files import phantom, replace_card, write, write_bare_header
from fuzz.seeds import tiled
from program import BUILD, ROOT, Renderer, vitrine

MEMORY_MB, PROCESSOR_S = 512, 10
IS_SANITIZED = "VITRINE_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()
PAGE = (ROOT / "docs/limits.md").read_text()


def cap():
    """AddressSanitizer reserves terabytes, and is several times slower."""
    resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_S * (5 if IS_SANITIZED else 1),) * 2)
    if not IS_SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB << 20,) * 2)


def saved(path, content):
    """A number stands for that many MB and a byte, which take no room on the disk."""
    with open(path, "wb") as file:
        if isinstance(content, int):
            file.truncate((content << 20) + 1)
        else:
            file.write(content if isinstance(content, bytes) else content.encode())
    return path


def config(text, **files):
    """In the names of `files`, an underscore stands for the dot."""
    def make(folder):
        for name, content in files.items():
            saved(folder / name.replace("_", "."), content() if callable(content) else content)
        return ["check", saved(folder / "input.cfg", text)]
    return make


def show(cues):
    return config(f'format = 1; cues = ({{ dataset = "a.fits"; }}, {cues});')


def venue(outputs, **files):
    return config(f"format = 1; dome = {{ radius = 4; }}; outputs = ({outputs});", **files)


def scene(files=(), **entries):
    return config(f"scene = {scenes.text_of(entries)};", **dict(files))


def field(density, **files):
    return scene(files, volumes=[scenes.gas(1, density=density)])


def catalogue(content):
    return lambda folder: ["export", "a.fits", "--set", f"catalogue.with={saved(folder / 'table', content())}", "-o",
                           "out.csv"]


def bare_fits(shape):
    return lambda folder: ["info", write_bare_header(folder / "input.fits", shape)]


def huge_tile(folder):
    return ["info", replace_card(saved(folder / "input.fz", tiled(folder, "rice")), "ZTILE1", "ZTILE1  = 268435457")]


def endless_header(folder):
    block = b"SIMPLE  =                    T".ljust(2880)
    return ["info", saved(folder / "input.gz", gzip.compress(block) + gzip.compress(b" " * 2880000, 1) * 40)]


def many_hdus(folder):
    primary = write_bare_header(folder / "input.fits", ()).read_bytes()
    extensions = gzip.compress(primary.replace(b"SIMPLE  ", b"XTENSION") * 1000, 1)
    return ["info", saved(folder / "input.gz", gzip.compress(primary) + extensions * 100)]


def narration(folder):
    with wave.open(str(folder / "a.wav"), "wb") as sound:
        sound.setparams((9, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1800))
    return show('{ narration = "a.wav"; }')(folder)


def long_film(folder):
    return ["render", show("{ duration = 86400; }")(folder)[1], "--size", "8x8", "-o", "frames/"]


def png_start(side):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), b"IDAT"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(struct.pack(">I", len(chunk) - 4) + chunk +
                                           struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def nested(depth):
    return {"type": "transform", "of": nested(depth - 1)} if depth else "x"


def doubling(count):
    """Each node uses the last at two places."""
    twice = [{"type": "transform", "of": "n%d", "scale": scale} for scale in (2, 3)]
    text = scenes.text_of({"type": "group", "operator": "add", "of": twice})
    nodes = "".join(f"n{i + 1} = {text % (i, i)};" for i in range(count))
    volume = scenes.text_of(scenes.gas(1, density=f"n{count}"))
    return config(f'scene = {{ nodes = {{ n0 = "x"; {nodes} }}; volumes = ({volume}); }};')


def command(*words):
    return lambda folder: words


SURFACE = {"type": "surface", "file": "a.obj"}
MESH = '{ name = "a"; size = (64, 48); mesh = "a.data"; }'
FISHEYE = '{ name = "a%d"; projection = "fisheye"; size = (%d, %d); },'

# For each row of the page: how to pass the limit, the limit as the page gives it, and what the refusal says.
LIMITS = {
    "axes": (bare_fits((2,) * 10), "9", "the limit is 9"),
    "one axis": (bare_fits((2, 2, 2 ** 20 + 1)), "1,048,576", "the limit is 1048576"),
    "one HDU": (bare_fits((2 ** 14, 2 ** 14, 2 ** 13 + 1)), "8 TiB", "the limit is 8 TiB"),
    "HDUs searched in a file": (many_hdus, "10,000", "the limit is 10000"),
    "one header": (endless_header, "1,080,000", "no END card"),
    "one compressed tile": (huge_tile, "2²⁸", "the limit is 268435456"),
    "a generated cube": (command("model", "galaxy", "--shape", "1024x1024x1025", "-o", "x.fits"), "2³⁰", "too large"),
    "a file's full name": (command("info", "/" + "a/" * 512), "1,023", "at most 1023 bytes"),

    "a `.cfg` file": (config(1), "1 MB", "the limit is 1 MB"),
    "entries in a group": (config("".join(f"a{i}=1;" for i in range(100000))), "2,000", "at most 2000 entries"),
    "groups within groups": (config("a={" * 300000), "1,000", "more than 1000 deep"),
    "includes within includes": (config('@include "input.cfg"'), "10", "too deeply"),
    "includes in all": (config('@include "a"\n' * 999, a='@include "b"\n' * 999, b='@include "c"\n' * 999, c=""),
                        "1,000", "1000 files"),
    "cues": (show("{}," * 999), "999", "at most 999 cues"),
    "path points": (show("{ path = (%s); }" % "".join(f"{{ at = {i + 1}; }}," for i in range(5001))), "5,000",
                    "at most 5000 points"),
    "a time": (show("{ duration = 86401; }"), "86,400", "86400"),
    "a caption": (show('{ caption = "%s"; }' % ("a" * 512)), "511", "at most 511 bytes"),
    "a narration's channels": (narration, "8", "at most 8 can be played"),
    "bindings": (config("format = 1; keys = (%s);" % ('("a", "go"),' * 1001)), "1,000", "up to 1000 bindings"),
    "a download": (config('file = "b.fits"; download = { bytes = 1e12; };'), "100 GB", "up to 100 GB"),

    "outputs": (venue("".join(FISHEYE % (i, 8, 8) for i in range(65))), "64", "at most 64 outputs"),
    "a picture's side": (command("render", "a.fits", "--size", "16385x1", "-o", "x.png"), "16,384", "16384"),
    "supersampling": (command("render", "a.fits", "--supersample", 5, "-o", "x.png"), "4 by 4", "to 4"),
    "a film": (long_film, "999,999", "the most is 999999"),
    "a venue's pixels": (venue("".join(FISHEYE % (i, 16384, 16384) for i in range(2))), "500", "500 million pixels"),
    "a mesh file": (venue(MESH, a_data=64), "64 MB", "the limit is 64 MB"),
    "mesh nodes": (venue(MESH, a_data="2\n1025 1024\n"), "1,048,576", "at most 1048576 nodes"),

    "volumes": (scene(volumes=[scenes.gas(1)] * 1025), "1,024", "at most 1024 volumes"),
    "a volume's side": (scene(volumes=[scenes.gas(1, resolution=2049)]), "2,048", "2048"),
    "voxels in all volumes": (scene(volumes=[scenes.gas(1, resolution=2048)]), "4.3", "the limit is 4.3"),
    "stars": (scene({"a_csv": lambda: "x,y,z,mag\n" + "0,0,0,0\n" * 200001}, stars=[{"file": "a.csv"}]), "200,000",
              "at most 200000 stars"),
    "lights": (scene(lights=[{"toward": (0, 1, 0)}] * 5), "4", "at most 4 lights"),
    "nodes within nodes": (field(nested(65)), "64", "more than 64 deep"),
    "operations in a volume": (field("+".join(f"sin(x * {i})" for i in range(3000))), "8,192", "8192 operations"),
    "uses of nodes": (doubling(19), "500,000", "too large"),
    "brackets in a formula": (field("(" * 100000), "32", "too many brackets"),
    "an OBJ or star file": (field(SURFACE, a_obj=128), "128 MB", "the limit is 128 MB"),
    "triangles": (field(SURFACE, a_obj=lambda: "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1" + " 2 3" * 500002), "1,000,000",
                  "at most 1000000 triangles"),
    "an image": (scene({"a_png": png_start(4097)}, volumes=[scenes.gas({"type": "image", "file": "a.png"})]),
                 "4096", "4096 x 4096"),

    "a catalogue": (catalogue(lambda: gzip.compress(b" " * (1 << 20), 1) * 1024), "128 MB", "the limit is 128 MB"),
    "rows": (catalogue(lambda: "x,y\n" + "1,1\n" * 1000001), "1,000,000", "too many rows"),
    "columns": (catalogue(lambda: "x,y" + ",a" * 999 + "\n1" + ",1" * 1000), "1,000", "too many columns"),
    "cells": (catalogue(lambda: "x,y" + ",a" * 998 + "\n" + "1,1\n" * 20001), "20,000,000", "too many cells"),
    "XML elements within elements": (catalogue(lambda: "<VOTABLE>" + "<a>" * 100000), "100", "the limit is 100"),
}


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "a.fits", phantom((3, 4, 5), blanks=False))
    return tmp_path


def refusal(make, folder):
    result = vitrine(*make(folder), status=None, cwd=folder, preexec_fn=cap)
    assert result.returncode in (1, 2) and not result.stdout, result.stderr[:1000]
    return result.stderr


@pytest.mark.parametrize("name", LIMITS)
def test_input_past_a_documented_limit_is_refused(folder, name):
    make, stated, message = LIMITS[name]
    assert message in refusal(make, folder)
    assert stated in next(row for row in PAGE.splitlines() if row.startswith(f"| {name} |"))


MB = 1000000
WARPED = '{ name = "a%d"; size = (4096, 1900); mesh = "a.data"; blend = true; },'
AWKWARD = {
    "comments that never end": (config("/* " * (MB // 3)), "a dataset needs"),
    "a string that never ends": (config('a = "' + '\\"' * (MB // 2)), "check the quotes"),
    "joined lines": (field(SURFACE, a_obj=lambda: "\\\n" * (8 * MB)), "no faces"),
    "a row of commas": (scene({"a_csv": lambda: "x,y,z,mag\n" + "," * (30 * MB)}, stars=[{"file": "a.csv"}]),
                        "no star"),
    "a vast model": (config('model = "galaxy"; shape = "1024x1024x1024";'), "not enough memory"),
    "vast warps": (venue("".join(WARPED % i for i in range(64)),
                         a_data="2\n2 2\n-1 -1 0 0 1\n1 -1 1 0 1\n-1 1 0 1 1\n1 1 1 1 1\n"), "not enough memory"),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_input_within_the_limits_gives_a_message_under_the_cap(folder, name):
    make, message = AWKWARD[name]
    if IS_SANITIZED and "memory" in message:
        pytest.skip("memory cannot be capped under AddressSanitizer")
    assert message in refusal(make, folder)


def test_a_command_past_a_limit_is_refused_and_the_renderer_goes_on(folder):
    (folder / "many").mkdir()
    for number in range(5001):
        (folder / f"many/{number}.fits").touch()
    (folder / "a.csv").write_text("x,y\n1,1\n")
    past = {"set dimmer 1 over 86401": "86400", "step dimmer 1001": "1000", "preview 321x1": "320x320",
            "bookmark " + "a" * 201: "200 bytes", "datasets many": "5000", "sources 0 1001": "1000",
            "filter " + "a" * 501: "500 bytes", "filter " + "(" * 21: "20 deep",
            f"review {saved(folder / 'a.review', 256)}": "256 MB", "note for 1 " + "a" * 2001: "2000 bytes"}
    with Renderer("a.fits", "--set", "catalogue.with=a.csv", size=(16, 16), cwd=folder) as renderer:
        for line, message in past.items():
            assert message in renderer.refusal(line)
        assert renderer.ask("get dimmer") == 1
