"""The console's Review page, in a real terminal, against the real renderer."""
import os
import re
import time

import numpy as np
import pytest
from astropy.io import ascii

from cube_files import CLEAN, write
from program import Renderer, set_options, wait_for
from terminal import Terminal

SHAPE, COUNT, OUTSIDE = (24, 32, 40), 10000, 3
HOSTILE = "\033]0;x\007\033[2J%s%n"


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    """Source 1 is a disc whose right side recedes. Source 2 has a hostile name, and the last rows are outside."""
    folder = tmp_path_factory.mktemp("review")
    z, y, x = np.indices(SHAPE) - np.array([12, 16, 20])[:, None, None, None]
    data = (2 * np.exp(-(x ** 2 + y ** 2) / 18 - (z - 0.6 * x) ** 2 / 2)).astype("f4")
    write(folder / "cube.fits", data, BUNIT="K")
    write(folder / "mask.fits", (data > 0.1).astype("i2"))
    random = np.random.default_rng(2)
    places, fluxes = random.uniform(2, 20, (COUNT, 3)).round(1), random.permutation(COUNT) + 0.5
    places[0], places[-OUTSIDE:] = (20, 16, 12), 500
    names = ["Disc", HOSTILE] + [f"Blob {row + 1}" for row in range(2, COUNT)]
    (folder / "sources.csv").write_text("id,name,x,y,z,flag,n_pix,f_sum\n" + "".join(
        f"{row + 1},{names[row]},{x},{y},{z},{int(row == 0)},9,{fluxes[row]}\n"
        for row, (x, y, z) in enumerate(places)))
    return folder, data * (data > 0.1), fluxes


@pytest.fixture
def renderer(field, tmp_path):
    folder = field[0]
    settings = {"catalogue.with": folder / "sources.csv", "mask.with": folder / "mask.fits", "overlay": "off"}
    with Renderer(folder / "cube.fits", *set_options(settings), size=(48, 36),
                  env=os.environ | {"XDG_DATA_HOME": str(tmp_path)}) as running:
        running.ask(f"review {tmp_path}/review")
        running.ask("source 1")
        yield running


@pytest.fixture
def console(renderer, tmp_path):
    with Terminal(cwd=tmp_path) as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.shows(f"{COUNT} sources", "1 Disc", "Flux")
        yield terminal
        terminal.leave_console()


def judged(renderer, count=4):
    return [(row["verdict"], row["note"]) for row in renderer.ask(f"sources 0 {count}")["rows"]]


def test_the_card_fits_the_smallest_terminal_with_numpys_flux_and_maps_in_colour(console, field):
    flux = field[1].sum() * abs(CLEAN["CDELT3"]) / 1e3
    screen = console.shows(f"Flux {flux:.0f} K km/s", f"{np.count_nonzero(field[1])} voxels", "at the sky edge",
                           f"{OUTSIDE} outside the cube", "w20, w50", "Moment 0", "Moment 2", "7Review", "Panic")
    assert "█" in screen and "━" in screen
    lines = screen.splitlines()
    top = next(y for y, line in enumerate(lines) if "Moment 1" in line)
    middle = lines[top].index("Moment 1") + 4
    row = console.cells()[top + 3]
    approaching, receding = row[middle - 4].background, row[middle + 3].background
    assert approaching[2] > approaching[0] + 80 and receding[0] > receding[2] + 80
    console.press("v")
    console.shows("Catalogue", f"f_sum {field[2][0]:.4g}")


def test_keys_give_verdicts_and_notes_as_typed_and_export_them(console, renderer, tmp_path):
    note = 'it\'s "faint", \\ 50% ok?'
    console.press("t")
    console.type(note + "\r")
    console.shows(f"Note {note}")
    for key, following in ("g", "2 ?]0;x??[2J%s%n"), ("a", "3 Blob 3"), ("w", "4 Blob 4"):
        console.press(key)
        console.shows(f"─ {following} ─")
    assert judged(renderer) == [("real", note), ("artefact", ""), ("edit", ""), ("none", "")]
    console.shows("✓ 1 × 1 ◆ 1 9994 to go")
    assert console.variable("pane_title") != "x"
    console.press("Left")
    console.shows("NEEDS WORK")
    console.press("DC")
    console.shows("◆ 0 9995 to go")
    console.type("xout.csv\r")
    console.shows("export:")
    assert list(ascii.read(tmp_path / "out.csv")["id"][:2]) == [1, 2]


def test_a_held_key_gives_one_verdict_and_a_picked_row_gets_none(console, renderer):
    console.type("g" * 12)
    console.shows("─ 2 ", "● · 2 ")
    console.press("Down", "a")
    console.shows("not the source in hand")
    console.press("Enter")
    console.shows("─ 3 Blob 3 ─")
    assert [verdict for verdict, _ in judged(renderer)] == ["real", "none", "none", "none"]


def test_a_held_key_gives_one_verdict_on_another_page_too(console, renderer):
    console.press("2")
    time.sleep(0.3)  # the least time for which a source must have been on display
    console.type("g" * 12)
    console.shows("Saved: real")
    console.press("5")
    assert "nothing was recorded" not in console.shows("Notes and messages")
    assert [verdict for verdict, _ in judged(renderer)] == ["real", "none", "none", "none"]


def test_a_source_that_an_edit_removes_is_marked_and_passed_over(console, renderer):
    renderer.ask("delete 1")
    console.shows("removed", "9996 to go")
    renderer.ask("source 2")
    renderer.refusal("previous")
    assert "●" not in console.screen().splitlines()[1], "there is news under Health"


def test_the_list_pages_sorts_and_filters_ten_thousand_sources(console, renderer, field):
    fluxes = field[2]
    console.press("v", "v", "End")
    console.wait_until(lambda screen: re.search(rf"{COUNT} +Blob {COUNT} .*outside the cube", screen), "the last row")
    console.press("Home", "NPage")
    console.wait_until(lambda screen: "Blob 20 " in screen and "Disc" not in screen, "the second page")
    console.click("f_sum")
    console.shows("f_sum▲")
    console.press("s")
    console.shows("f_sum▼")
    console.type("/f_sum > 9997\r")
    console.shows(f"3 of {COUNT}", "9999.5")
    assert [int(id) for id in re.findall(r"Blob (\d+)", console.screen())] == list(np.argsort(-fluxes)[:3] + 1)
    console.type("/\025no_such > 1\r")
    console.shows("no_such", f"3 of {COUNT}")
    console.type("/\025\r")
    console.shows(f"{COUNT} sources")
    assert renderer.ask("sources 0 1")["sort"] == {"column": "f_sum", "down": True}


def test_the_page_says_how_to_begin_and_fills_when_a_catalogue_comes(field):
    folder = field[0]
    with Renderer(folder / "cube.fits", size=(48, 36)) as renderer, Terminal(size=(160, 48), cwd=folder) as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.shows("Histogram")
        terminal.press("7")
        terminal.shows("There are no sources to review", "set catalogue.with FILE", "open survey")
        terminal.type(":set catalogue.with sources.csv\r")
        terminal.shows(f"{COUNT} sources", "No source is in hand")
        terminal.press("Right")
        terminal.shows("there is no mask")
        for size in (20, 6), (50, 14), (133, 9), (80, 24):
            terminal.tmux("resize-window", "-x", size[0], "-y", size[1])
            terminal.press("v", ",")
            wait_for(lambda: len(terminal.screen().splitlines()) <= size[1], "the new size")
        terminal.shows("1 Disc")
        terminal.leave_console()
