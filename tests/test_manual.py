"""The manual's examples are run, at a small size, and its links are followed."""
import fnmatch
import json
import re
import shlex
import shutil
import subprocess
import wave

import numpy as np
import pytest
from astropy.io import fits

from program import CONSOLE, ROOT, Renderer, vitrine

PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
FENCE = re.compile(r"(?ms)^```(\S*) ?(\S*)\n(.*?)^```")
BLOCKS = [(path.name, *block) for path, text in PAGES.items() for block in FENCE.findall(text)]

# What a fence's second word says that its lines are a part of. Any other word is the name of a whole file.
SURROUNDINGS = {
    "in-cue": 'format = 1; cues = ({ title = "One"; dataset = "galaxy"; %s });',
    "in-scene": "scene = { %s };",
    "in-venue": "format = 1; %s outputs = ({ size = (64, 64); });",
}
# They install, download, or need another machine. Each has tests of its own.
NOT_RUN = re.compile(r"(sudo|systemctl|cmake|apt|git|cd|tools/\S+|tests/\S+|packaging/\S+) |"
                     r"\./run (test|build|install|deb|bench|fuzz|races)\b")
SUBCOMMANDS = set(re.findall(r"(?m)^  vitrine ([a-z]+)", vitrine("--help").stdout)) - {"start"}


def shell_lines():
    for page, language, _, text in BLOCKS:
        for line in text.replace("\\\n", " ").splitlines() if language == "sh" else ():
            if shlex.split(line, comments=True) and not NOT_RUN.match(line + " "):
                yield page, line


def program_words(line):
    """From the program's name on, whatever launches it or takes its output."""
    words = shlex.split(re.split(r" [|:] ", line)[0], comments=True)
    if "packaging/film.slurm" in words:
        words.insert(words.index("packaging/film.slurm") + 2, "render")
    first = next(i for i, word in enumerate(words) if re.fullmatch(r"(build/)?vitrine(-console)?|\./run", word))
    return words[first].endswith("console"), [re.sub(r"^/shared/", "", word) for word in words[first + 1:]]


def write_cubes(folder):
    for name, output in [("", "cube.fits"), ("-mask", "mask.fits"), ("-catalogue", "catalogue.txt")]:
        vitrine("model", f"survey{name}", "-o", folder / output)
    vitrine("export", "survey", "-o", folder / "cube_cat.xml")
    shutil.copy(folder / "mask.fits", folder / "cube_mask.fits")
    with fits.open(folder / "cube.fits") as hdus:
        small = hdus[0].data[:16, :16, :16]
        for name in ("my", "second", "smoke", "cubes/ngc6946"):
            fits.writeto(folder / f"{name}.fits", small, hdus[0].header)
    fits.HDUList([fits.PrimaryHDU(), *(fits.ImageHDU(small, name=name) for name in ("DATA", "STAT"))]).writeto(
        folder / "muse.fits")
    optical = fits.Header({"CTYPE3": "AWAV", "CUNIT3": "Angstrom", "CRVAL3": 6500, "CDELT3": 1, "CRPIX3": 1})
    fits.writeto(folder / "ngc3081.fits", np.ones((250, 4, 4)), optical)
    stokes = fits.Header({"CTYPE4": "STOKES", "CRVAL4": 1, "CRPIX4": 1})
    fits.writeto(folder / "pol.fits", np.stack([small] * 4), stokes)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Has the files that the examples speak of."""
    folder = tmp_path_factory.mktemp("manual")
    for name in ("cubes", "voice"):
        (folder / name).mkdir()
    write_cubes(folder)
    for language in ("en", "es"):
        with wave.open(str(folder / f"voice/{language}-1.ogg"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(1600))
    for _, language, name, text in BLOCKS:
        if language == "cfg" and name not in SURROUNDINGS:
            (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def renderer(folder):
    with Renderer("cube.fits", size=(48, 36), cwd=folder) as renderer:
        yield renderer


def console(renderer, folder, *words):
    result = subprocess.run([CONSOLE, "--socket", renderer.socket_path, *words], cwd=folder, capture_output=True,
                            text=True, timeout=120)
    assert result.returncode == 0, (words, result.stderr)


def run_subcommand(words, folder):
    if words[0] == "fetch":
        offered = vitrine("fetch").stdout
        assert all(re.search(rf"(?m)^{name} |\b{name}[,.]", offered) for name in words[1:])
    elif words[0] == "render":
        is_film = not words[words.index("-o") + 1].endswith(".png")
        shortened = ["--cue", "1", "--fps", "0.1", "--restart"] if is_film else []
        vitrine(*words, "--size", "64x64", *shortened, cwd=folder)
    elif words[0] == "bench":
        vitrine(*words, "--size", "64x64", "--frames", "1", cwd=folder)
    elif words[0] == "model":
        words[words.index("-o") + 1] = "new-" + words[words.index("-o") + 1]
        vitrine(*words, *(["--shape", "32x32x32"] if "--shape" in words else []), cwd=folder)
    else:
        vitrine(*words, cwd=folder)


def test_every_example_says_what_it_is():
    assert {language for _, language, _, _ in BLOCKS} == {"sh", "cfg", "json", "text"}
    for _, language, _, text in BLOCKS:
        assert language != "json" or all(json.loads(line) for line in text.splitlines())


@pytest.mark.parametrize("page, name, text", [pytest.param(page, name, text, id=f"{page} {name}")
                                              for page, language, name, text in BLOCKS if language == "cfg"])
def test_an_example_file_has_no_fault(folder, page, name, text):
    if name in SURROUNDINGS:
        # One that gives an entry again and again shows its different forms.
        parts = text.splitlines() if len(re.findall(r"(?m)^caption =", text)) > 1 else [text]
        for part in parts:
            (folder / "part.cfg").write_text(SURROUNDINGS[name] % (part + "\n"))
            vitrine("check", "part.cfg", cwd=folder)
    elif "download =" in text:
        faults = vitrine("check", name, cwd=folder, status=1).stderr
        assert re.fullmatch(r".* has not been fetched .*\nvitrine: 1 fault\n", faults)
    else:
        assert (folder / name).read_text() == text
        vitrine("check", name, cwd=folder)


@pytest.mark.parametrize("page, line", [pytest.param(page, line, id=f"{page} {line[:50]}")
                                        for page, line in shell_lines()])
def test_an_example_command_works(folder, renderer, page, line):
    is_console, words = program_words(line)
    if is_console and words[-1] in ("quit", "watch"):
        assert words[-1] in [command["name"] for command in renderer.ask("describe")["commands"]]
    elif is_console:
        console(renderer, folder, *words)
    elif words and words[0] in SUBCOMMANDS:
        run_subcommand(words, folder)
    elif page == "real-data.md":
        assert f"fetch {words[-1]}" in vitrine("info", words[-1], status=1).stderr
    else:
        words = [word for word in words if word not in ("start", "--fullscreen")]
        with Renderer(*words, "--set", "scene.detail=0.1", size=(64, 64), cwd=folder):
            pass


def test_the_astronomers_commands_work(folder, renderer):
    names = {command["name"] for command in renderer.ask("describe")["commands"]}
    spans = [span.split() for span in re.findall(r"`([^`]+)`", FENCE.sub("", PAGES[ROOT / "docs/astronomers.md"]))]
    commands = [words for words in spans if words[0] in names]
    assert len(commands) > 15
    for words in [["reset"], ["open", "cube.fits"], *commands]:
        console(renderer, folder, *words)


def test_a_setting_in_the_text_exists_and_takes_the_value_shown(renderer):
    known = {setting["name"]: setting for setting in renderer.ask("describe")["settings"]}
    groups = {name.split(".")[0] for name in known if "." in name}
    spans = {span for text in PAGES.values()
             for span in re.findall(r"`([a-z]+\.?[a-z]*)(?:=([^`\s]+))?`", FENCE.sub("", text))}
    named = {(name, value) for name, value in spans
             if name in known or "." in name and name.split(".")[0] in groups and not name.endswith(".fits")}
    assert len(named) > 80 and not {name for name, _ in named} - set(known)
    assert not [(name, value) for name, value in named
                if value and known[name]["type"] == "choice" and not fnmatch.filter(known[name]["choices"], value)]


def test_every_link_leads_to_a_page_and_a_heading_and_the_readme_lists_every_page():
    def anchors(path):
        headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", PAGES[path]))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    links = [((page.parent / target).resolve() if target else page, anchor, page.name) for page, text in PAGES.items()
             for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text)]
    assert not [link for link in links if not link[0].exists() or link[1] and link[1] not in anchors(link[0])]
    assert set(PAGES) - {target for target, _, page in links if page == "README.md"} == {ROOT / "README.md"}
