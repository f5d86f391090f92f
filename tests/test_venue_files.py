"""Venue and mesh files: what is refused and why, edits while it runs, the examples and the test patterns."""
import json
import subprocess
import sys

import numpy as np
import pytest

import beads
from program import ROOT, Renderer, read_png, render, set_options, vitrine, wait_for
from venues import WALL, codes_of, draw, mesh_text, screen, walls, write_venue

DOME = "dome = { radius = 3; };"
SIZE = "size = (64, 48);"
MESH = mesh_text(lambda x, y: (0.5 + x / 4, 0.5 + y / 4, 1 + x / 2), 3, 2, 4 / 3)
BUNDLED = sorted(path.stem for path in (ROOT / "configs/venues").glob("*.cfg"))


def faults(path):
    return vitrine("check", path, status=1).stderr


@pytest.mark.parametrize("room, output, line, message", [
    (walls(), "", 4, "needs size"),
    (walls(), "size = (64.5, 48);", 4, "whole numbers"),
    (walls(), "size = 64;", 4, "(width, height)"),
    (walls(), SIZE + 'stero = "left";', 4, "stereo"),
    (walls(), SIZE + 'stereo = "sbs";', 4, '"half-side-by-side"'),
    (walls(), SIZE + 'screen = "wal";', 4, "wall"),
    (walls(), SIZE + 'name = "../up";', 4, "letters, digits"),
    (walls(), SIZE + 'mesh = "a.data";', 4, "does not apply"),
    (walls(), SIZE + "}, { " + SIZE + "at = (10, 10);", 4, "lies on output 1"),
    (walls(), SIZE + "}, { " + SIZE + 'monitor = "DP-1";', 4, "every output names a monitor"),
    (walls(screen(WALL), screen(WALL, "other")), SIZE, 4, "several screens"),
    (walls(screen([WALL[1], WALL[0], (2, 3, 0)])), SIZE, 2, "as the audience sees them"),
    (walls(screen([WALL[0], WALL[1], (2, 3, 0)])), SIZE, 2, "37 degrees"),
    (walls(screen([WALL[0], WALL[0], WALL[2]])), SIZE, 2, "in one place"),
    (walls(viewer=(0, 1700, 3000)), SIZE, 2, "in metres"),
    (walls(viewer=(0, 1.7)), SIZE, 2, "(x, y, z)"),
    (walls() + DOME, SIZE, 2, "not both"),
    (walls() + "settings = { opacity = 1; };", SIZE, 2, "a venue cannot set it"),
    ("", SIZE, 1, "needs screens"),
    ("dome = { tilt = 10; };", SIZE, 2, "needs its radius"),
    (DOME, SIZE + "frustum = { width = 200; };", 4, "1 to 170"),
    (DOME, SIZE + "frustum = { left = -30; right = 30; down = 5; up = 5; };", 4, "outward"),
    (DOME, SIZE + "frustum = { azimuth = 5; };", 4, "either a width"),
    (DOME, SIZE + "blend = true;", 4, "can blend"),
    (DOME, SIZE + 'mesh = "lost.data";', 4, "lost.data: No such file"),
    (DOME, "size = (16384, 16384); }, { size = (16384, 16384);", 3, "million pixels"),
    (DOME, SIZE + "}, { " * 64, 3, "at most 64 outputs"),
])
def test_a_faulty_venue_is_refused_with_file_and_line(tmp_path, room, output, line, message):
    path = write_venue(tmp_path, room, output)
    assert any(fault.startswith(f"{path}:{line}: ") and message in fault for fault in faults(path).splitlines())


@pytest.mark.parametrize("text, message", [
    ("", ":1: the file ends"),
    ("3" + MESH[1:], ":1: a mesh's type"),
    (MESH.replace("3 2", "3000 2000"), ":2: nx and ny"),
    (MESH.replace("3 2", "3 3"), ":8: the file ends before node 7 of 9"),
    (MESH.replace("3 2", "2 2"), ":7: there are more nodes"),
    (MESH.replace(".", ","), ":3: expected node 1 of 6, as x y u v i, not '-1,3"),
    (MESH.replace("1.500000", "nan"), ":5: expected node 3"),
    (MESH.replace(" 1.500000", ""), ":5: expected node 3"),
    (MESH.replace("1.333333", "1.777778"), " is for a picture of 1.78:1"),
    (mesh_text(lambda x, y: (0.5, 0.5, -1)), " shows nothing"),
    ("2\n70 70\n" + "".join("%f %f %f %f 1\n" % tuple(node) for node in np.random.default_rng(1).random((4900, 4))),
     ": the mesh folds over itself"),
], ids=range(11))
def test_a_faulty_mesh_is_refused_with_both_files_and_lines(tmp_path, text, message):
    (tmp_path / "warp.data").write_text(text)
    path = write_venue(tmp_path, DOME, SIZE + 'mesh = "warp.data";')
    assert f"{path}:4: {tmp_path}/warp.data{message}" in faults(path)


def test_files_saved_on_windows_give_the_same_picture(beads_file, tmp_path):
    (tmp_path / "warp.data").write_text(MESH)
    path = write_venue(tmp_path, DOME, SIZE + 'mesh = "warp.data";')
    clean = draw(beads_file, path, {"pattern": "dome"})
    (tmp_path / "warp.data").write_text("\ufeff# calibrated\n" + MESH.replace(" ", "\t") + "\n\n", newline="\r\n")
    path.write_text("\ufeff" + path.read_text().replace("(64, 48)", "[64, 48.0,]"), newline="\r\n")
    assert clean.max() > 100 and np.array_equal(draw(beads_file, path, {"pattern": "dome"}), clean)


def test_other_formats_and_other_files_are_told_apart(beads_file, tmp_path):
    path = write_venue(tmp_path, DOME, SIZE)
    still = ["render", "-o", tmp_path / "still.png"]
    assert "name it with --venue" in vitrine(*still, path, status=1).stderr
    assert "a show, not a venue" in vitrine(*still, "tour", "--venue", ROOT / "configs/tour.cfg", status=1).stderr
    assert ", ".join(BUNDLED) in vitrine(*still, beads_file, "--venue", "dome", status=1).stderr
    assert "front" in vitrine(*still, beads_file, "--venue", "cave", "--only", "frnot", status=1).stderr
    assert "needs --venue" in vitrine(*still, beads_file, "--only", "front", status=2).stderr
    path.write_text(path.read_text().replace("format = 1", "format = 2; holograms = 3"))
    assert faults(path).startswith(f"{path}:1: format 2 is unknown") and "holograms" not in faults(path)


@pytest.mark.parametrize("venue", [*BUNDLED, ROOT / "tests/venue_format1.cfg"])
def test_the_examples_and_format_1_have_no_faults(venue):
    assert vitrine("check", venue).stdout == "no faults found\n"


def test_the_bundled_mesh_is_what_its_tool_makes():
    made = subprocess.run([sys.executable, ROOT / "tools/mirror_mesh.py"], capture_output=True, text=True, check=True)
    bundled = (ROOT / "configs/venues/mirror-dome.data").read_text()
    assert np.array(made.stdout.split(), float) == pytest.approx(np.array(bundled.split(), float), abs=2e-3)


def test_a_still_records_its_venue_and_bench_times_all_of_one(beads_file, tmp_path):
    venue = write_venue(beads_file.parent, walls(), SIZE, SIZE + 'name = "b"; stereo = "right"; mirror = "both";')
    first, again = beads_file.with_name("venue.png"), tmp_path / "again.png"
    vitrine("render", beads_file, "--venue", venue, "--only", "b", "-o", first, *set_options(beads.SETTINGS))
    vitrine("render", first, "-o", again)
    assert read_png(first).shape == (48, 64, 3) and read_png(first).max() > 100
    assert np.array_equal(read_png(again), read_png(first))
    figures = vitrine("bench", beads_file, "--venue", venue, "--frames", 1, "--json", *set_options(beads.SETTINGS))
    assert json.loads(figures.stdout)["size"] == [128, 48]


def test_an_edit_takes_effect_at_once_and_a_faulty_one_changes_nothing(beads_file, tmp_path):
    def fault():
        return renderer.ask("status")["venue"]["fault"]

    mesh = tmp_path / "warp.data"
    mesh.write_text(MESH)
    output = SIZE + 'mesh = "warp.data";'
    path = write_venue(tmp_path, DOME, output)
    with Renderer(beads_file, "--venue", path, "--set", "pattern=gray", size=None) as renderer:
        first = renderer.screenshot()
        mesh.write_text(MESH.replace("3 2", "3 3"))
        wait_for(lambda: "warp.data:8" in (fault() or ""), "the fault")
        assert np.array_equal(renderer.screenshot(), first)
        renderer.ask("set stereo.swap on")
        write_venue(tmp_path, DOME + "settings = { stereo-budget = 2; };", output + 'mirror = "horizontal";')
        mesh.write_text(MESH)
        wait_for(lambda: renderer.ask("get stereo.budget") == 2 and not fault(), "the mended venue")
        assert np.ptp(first) > 50 and np.array_equal(renderer.screenshot(), first[:, ::-1])
        assert renderer.ask("get stereo.swap") == "on"
        assert "the venue stays as it was" in renderer.log()


def pattern(source, name, **settings):
    return render(source, {"pattern": name, "stereo": "side-by-side", **settings}, (400, 200))[..., 0]


def test_each_eye_gets_its_own_letter(beads_file):
    letters = np.s_[50:150, 20:180]
    left, right = (eye[letters] for eye in np.split(pattern(beads_file, "eyes"), 2, axis=1))
    assert left[:, 80:].max() == right[:, :80].max() == 0
    assert left[:60, 25:].max() == 0 < left[:60, :25].max(), "an L has only its stem up there"
    assert right[:20, 125:].max() == 255
    swapped = pattern(beads_file, "eyes", **{"stereo.swap": "on"})
    assert abs(swapped[letters] - right).max() <= 1


def test_the_crosstalk_pattern_sets_known_greys_beside_the_other_eyes_white(beads_file):
    left, right = np.split(pattern(beads_file, "crosstalk"), 2, axis=1)
    columns, greys = [62, 100, 138, 176], codes_of([0.01, 0.02, 0.04, 0.08])
    for own, other, row in (left, right, 50), (right, left, 140):
        assert own[row + 10, columns] == pytest.approx(greys, abs=1)
        assert (own[row - 10, columns] == 0).all() and (other[row + 10, columns] == 0).all()
        assert (other[row - 10, columns] == 255).all()


def test_the_ramp_sends_exact_codes(beads_file):
    picture = pattern(beads_file, "ramp", stereo="off")
    assert list(picture[30, 12::25]) == list(range(0, 256, 17))
    assert list(picture[170, 12::25]) == list(range(0, 32, 2))


def test_the_grid_is_at_round_metres_of_the_room(beads_file, tmp_path):
    venue = write_venue(tmp_path, walls(screen([(-1.9, 0.1, 0), (2.1, 0.1, 0), (-1.9, 3.1, 0)])), "size = (400, 300);")
    picture = draw(beads_file, venue, {"pattern": "grid"})[..., 1]
    assert list(np.flatnonzero(picture[20, 5:70]) + 5) == [14, 15, 39, 40, 64, 65]
    assert list(np.flatnonzero(picture[5:70, 25]) + 5) == [9, 10, 34, 35, 59, 60]


def test_the_dome_grid_follows_the_dome_and_marks_its_front(beads_file, tmp_path):
    venue = write_venue(tmp_path, "dome = { radius = 3; tilt = 25; front = 90; };", "size = (360, 360);")
    picture = draw(beads_file, venue, {"pattern": "dome"})
    rows, columns = np.nonzero(picture[..., 0] - picture[..., 1] > 100)
    assert abs(rows.mean() - 180) < 2 and columns.min() >= 179 and np.median(columns) > 300
    altitudes = np.arange(10, 80, 5)
    lit = picture[(180 - 2 * (90 - altitudes) * np.cos(0.4)).astype(int),
                  (180 - 2 * (90 - altitudes) * np.sin(0.4)).astype(int), 0] > 0
    assert list(lit) == list(altitudes % 10 == 0)
