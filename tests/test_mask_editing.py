"""Painting, growing, merging and deleting; the journal; the saved copy."""
import json
from pathlib import Path

import numpy as np
import pytest
from astropy.io import fits
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

import beads
from cube_files import CLEAN, phantom, wcs_of, write
from desktop import Desktop
from masks import Editor, ball
from program import vitrine, wait_for

SHAPE = (20, 35, 70)
DATA = phantom(SHAPE)
LARGE = 2 ** 31 + 1
LABELS = 4 * ball(SHAPE, (20, 24, 5), 3) + LARGE * ball(SHAPE, (55, 10, 14), 4) + 2 * ball(SHAPE, (40, 30, 10), 2)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    home = tmp_path_factory.mktemp("editing")
    with Editor(home, write(home / "cube.fits", DATA)) as editor:
        yield editor


@pytest.fixture
def mask(tmp_path):
    """Its name gives it a journal of its own."""
    return write(tmp_path / f"{tmp_path.name}.fits", LABELS)


@pytest.fixture
def editor(shared, mask):
    shared.ask(f"open {shared.home}/cube.fits")
    shared.set({"mask.with": mask, "smooth": "off", "signal": "positive", "threshold.min": "none"})
    return shared


def test_painting_the_last_voxel_of_each_axis_changes_just_that_voxel(editor):
    expected = LABELS.copy()
    editor.ask("set brush.source 2")
    for x, y, z in (69, 7, 3), (5, 34, 3), (5, 7, 19), (69, 34, 19), (0, 0, 0):
        expected[z, y, x] = 2
        assert editor.ask(f"paint {x} {y} {z} 0") == {"edit": "paint", "source": 2, "voxels": 1}
        assert_array_equal(editor.labels(), expected)
    editor.ask("erase 69 34 19 0")
    assert np.argwhere(editor.labels() != expected).tolist() == [[19, 34, 69]]


def test_random_edits_and_their_undoing_agree_with_numpy(editor):
    random, states = np.random.default_rng(5), [LABELS]
    while len(states) < 40:
        state, present = states[-1].copy(), np.unique(states[-1])[1:]
        centre, radius = random.integers(0, SHAPE[::-1]), random.choice([0, 1, 1.5, 4, 9.9])
        kind = random.choice(["paint", "erase", "merge", "delete"], p=[0.5, 0.3, 0.1, 0.1])
        if kind in ("paint", "erase"):
            source = random.choice([1, 2, 3, 4, LARGE, LARGE + 2 ** 32]) * (kind == "paint")
            state[ball(SHAPE, centre, radius)] = source
            lines = f"set brush.source {source or 'auto'}", f"{kind} {' '.join(map(str, centre))} {radius}"
        elif len(present) >= 2:
            first, second = random.choice(present, 2, replace=False)
            state[state == second] = first * (kind == "merge")
            lines = [f"merge {first} {second}" if kind == "merge" else f"delete {second}"]
        else:
            continue
        assert editor.tell(*lines)["voxels"] == (state != states[-1]).sum()
        states += [state] if (state != states[-1]).any() else []
    assert_array_equal(editor.labels(), states[-1])
    assert editor.ask("status")["mask"]["sources"] == len(np.unique(states[-1])) - 1
    for command, count, index in ("undo", 1, -2), ("undo", 38, 0), ("redo", 20, 20), ("revert", 1, 0), ("undo", 1, 20):
        editor.tell(*[f"mask-{command}"] * count)
        assert_array_equal(editor.labels(), states[index])
    editor.ask("mask-redo")
    assert "no edit to redo" in editor.refusal("mask-redo")


def grown(passes, seed):
    parts = ndimage.label(passes)[0]
    return parts == parts[seed[::-1]]


@pytest.mark.parametrize("seed, level", [((55, 10, 14), 2), ((20, 24, 5), 0.125), ((24, 24, 5), 0.0625)])
def test_growing_matches_scipy_and_leaves_other_sources_alone(editor, seed, level):
    source = LABELS[seed[::-1]] or LARGE + 1
    region = grown((DATA >= level) & np.isin(LABELS, [0, source]), seed)
    reply = editor.ask("grow %d %d %d %g" % (*seed, level))
    assert reply == {"edit": "grow", "source": source, "voxels": (region & (LABELS == 0)).sum(), "level": level}
    assert reply["voxels"] > 500
    assert_array_equal(editor.labels(), np.where(region, source, LABELS))


def test_growing_goes_by_the_cursor_the_threshold_the_smoothing_and_the_signal(editor, tmp_path):
    data = -phantom(SHAPE, blanks=False)
    weights = np.array([28, 56, 70, 56, 28.0])
    kernel = np.einsum("i,j,k", weights, weights, weights)
    smoothed = -ndimage.convolve(data.astype(float), kernel, mode="constant")
    smoothed /= ndimage.convolve(np.ones(SHAPE), kernel, mode="constant")
    editor.ask(f"open {write(tmp_path / 'absorbed.fits', data)}")
    # All at once, so the display has not measured the smoothed cube yet.
    reply = editor.tell("set signal negative", "set smooth gauss5", "set threshold.min 95%",
                        "set cursor 21,24,5", "grow")
    assert reply["level"] == pytest.approx(np.percentile(smoothed, 95), rel=0.01) and reply["source"] == 1
    assert_array_equal(editor.labels(), grown(smoothed >= reply["level"], (21, 24, 5)))
    assert editor.ask("get mask") == "outline" and not any("needs a file" in n for n in editor.ask("status")["notes"])


def test_growing_past_the_limit_is_refused(editor, tmp_path):
    editor.ask(f"open {write(tmp_path / 'full.fits', np.ones((126, 126, 126), 'u1'))}")
    assert "limit of 2000000 voxels" in editor.refusal("grow 5 5 5 0.5")
    assert editor.ask("status")["mask"] is None


def test_the_brush_chooses_its_source_and_new_ids_were_never_in_use(editor, tmp_path):
    def painted(voxel):
        return editor.ask(f"paint {voxel} 1")["source"]

    assert [painted("23 24 5"), painted("43 30 10"), painted("2 2 2")] == [4, 2, LARGE + 1]
    editor.ask(f"delete {LARGE + 1}")
    assert painted("2 2 2") == LARGE + 2
    (tmp_path / "sources.csv").write_text(f"id,x,y,z\n4,20,24,5\n{2 ** 40},8,8,8\n")
    editor.set({"catalogue.with": tmp_path / "sources.csv", "source": 4})
    assert [painted("10 30 2"), painted("40 30 10"), painted("69 34 19")] == [4, 2, 2 ** 40 + 1]
    editor.ask("set brush.source new")
    assert painted("40 30 10") == 2 ** 40 + 2
    editor.tell("set brush.source auto", "set cursor 55,10,14", "merge", "merge 2")
    assert np.unique(editor.labels()).tolist() == [0, 4, LARGE + 2, 2 ** 40 + 1, 2 ** 40 + 2]
    editor.ask("delete")
    assert 4 not in editor.labels() and painted("20 24 5") == 2 ** 40 + 3


@pytest.mark.parametrize("line, reason", [
    ("paint 70 0 0", "outside the cube, whose last is 69 34 19"), ("erase 0 -1 0", "outside the cube"),
    ("paint 1 2", "three numbers"), ("paint 1 2 z", "'z' is not a number"), ("paint", "put the cursor on one"),
    ("paint 1 2 3 51", "from 0 to 50"), ("grow 1 2 3", "needs a level"), ("grow 1 2 3 high", "3sigma"),
    ("grow 0 0 0 1", "blank"), ("grow 60 30 2 5", "below the level of 5"), ("merge 2 3", "no source 3"),
    ("delete 0", "from 1 up"), ("delete", "no source of the mask is in hand"), ("merge", "put the cursor"),
    ("mask-undo", "no edit to undo"),
    ("save-mask copy.fits.gz", "must end in .fits"), ("save-mask /nowhere/copy.fits", "No such file")])
def test_a_bad_edit_is_refused_and_changes_nothing(editor, line, reason):
    assert reason in editor.refusal(line)
    assert editor.ask("status")["mask"]["edits"] == 0


def test_the_picture_follows_edits_in_the_order_of_the_commands(editor, tmp_path):
    editor.ask("set mask only")
    before = editor.screenshot()
    editor.tell("paint 60 28 4 5", f"screenshot {tmp_path}/painted.png", "delete 4", "erase 55 10 14 2")
    edited = editor.screenshot()
    editor.tell("mask-undo", "mask-undo", f"screenshot {tmp_path}/undone.png", "mask-redo", "mask-redo")
    assert (tmp_path / "painted.png").read_bytes() == (tmp_path / "undone.png").read_bytes()
    editor.ask(f"set mask.with {editor.save()}")
    assert_array_equal(editor.screenshot(), edited)
    assert (edited != before).any(-1).sum() > 50


def test_the_copy_has_the_cubes_coordinates_feeds_moment_and_overwrites_nothing(editor, mask, tmp_path):
    original = mask.read_bytes()
    editor.tell("delete 4", "paint 60 28 4 3")
    copies = [Path(editor.ask("save-mask")) for _ in range(2)]
    assert copies == [tmp_path / f"{mask.stem}-edited{suffix}.fits" for suffix in ("", "-2")]
    (tmp_path / "link.fits").symlink_to(mask)
    for taken in mask, tmp_path / "link.fits", editor.home / "cube.fits", copies[0]:
        assert "will not be overwritten" in editor.refusal(f"save-mask {taken}")
    assert mask.read_bytes() == original

    with fits.open(copies[0]) as file:
        file.verify("exception")
        corners = [[0, 0, 0], [69, 34, 19]]
        assert_allclose(wcs_of(file[0].header).wcs_pix2world(corners, 0),
                        wcs_of(CLEAN).wcs_pix2world(corners, 0), 1e-12)
    vitrine("moment", editor.home / "cube.fits", "--order", 0, "-o", tmp_path / "map.fits", "--set", "mask=inside",
            "--set", f"mask.with={copies[0]}", "--set", "threshold.min=none")
    inside = (LABELS > 0) & (LABELS != 4) | ball(SHAPE, (60, 28, 4), 3)
    assert_allclose(np.nan_to_num(fits.getdata(tmp_path / "map.fits")), 5 * np.nansum(DATA * inside, 0), atol=1e-4)


def test_edits_survive_a_kill_a_torn_line_and_a_move(shared, mask, tmp_path):
    cube = shared.home / "cube.fits"
    with Editor(tmp_path, cube, {"mask.with": mask}) as first:
        first.tell("paint 2 2 2 1", "merge 2 4", f"delete {LARGE}", "mask-undo")
        journal = Path(first.ask("status")["mask"]["journal"])
        first.kill()
    assert json.loads(journal.read_text().splitlines()[0])["format"] == 1
    with open(journal, "a") as file:
        file.write('{"edit":"erase","spans":[20,24,')
    (tmp_path / "moved").mkdir()
    expected = np.where(LABELS == 4, 2, LABELS) + (LARGE + 1) * ball(SHAPE, (2, 2, 2), 1)
    with Editor(tmp_path, cube, {"mask.with": mask.rename(tmp_path / "moved" / mask.name)}) as second:
        assert_array_equal(second.labels(), expected)
        assert second.ask("mask-redo")["edit"] == "delete"
        second.tell(f"open {cube}", f"set mask.with {tmp_path}/moved/{mask.name}", *["mask-undo"] * 3)
        assert_array_equal(second.labels(), LABELS)
        assert second.ask("paint 2 2 2 1")["source"] == LARGE + 2


def test_a_mask_that_is_made_again_starts_afresh(editor, mask):
    editor.tell("delete 2", "set mask.with none")
    write(mask, np.roll(LABELS, 1, 0))
    editor.ask(f"set mask.with {mask}")
    assert_array_equal(editor.labels(), np.roll(LABELS, 1, 0))


@pytest.mark.parametrize("old, new, reason", [
    ('"format":1', '"format":2', "use a newer Vitrine"),
    ('"spans":[', '"spans":[69,0,0,2,1,', ":2: this edit's voxels")])
def test_a_journal_that_cannot_be_replayed_is_reported_and_left_alone(editor, mask, old, new, reason):
    editor.ask("delete 2")
    journal = Path(editor.ask("status")["mask"]["journal"])
    editor.ask("set mask.with none")
    journal.write_text(spoiled := journal.read_text().replace(old, new))
    editor.ask(f"set mask.with {mask}")
    assert any(reason in note for note in editor.ask("status")["notes"])
    assert reason in editor.refusal("delete 4") and journal.read_text() == spoiled


def test_one_renderer_edits_at_a_time_and_the_next_takes_up_its_edits(editor, mask):
    with Editor(editor.home, editor.home / "cube.fits", {"mask.with": mask}) as other:
        other.ask("delete 2")
        assert "in use by another Vitrine" in editor.refusal("delete 4")
    editor.ask("delete 4")
    assert np.unique(editor.labels()).tolist() == [0, LARGE]


def test_the_mouse_paints_erases_and_grows_and_a_stroke_is_one_edit(tmp_path):
    side, shape = 4 * beads.SIDE, (beads.SIDE,) * 3
    front = {**beads.SETTINGS, "camera.projection": "parallel", "camera.fov": np.degrees(2 * np.arctan(0.5 / 1.5))}
    with Desktop((side, side)) as desktop, Editor(tmp_path, beads.write(tmp_path), front, desktop.environment,
                                                  display="window", size=(side, side)) as editor:
        def stroke(tool, *places):
            edits = (editor.ask("status")["mask"] or {"edits": 0})["edits"]
            editor.ask(f"set hands.tool {tool}")
            first, *rest = (("mousemove", 4 * x + 2, side - 4 * y - 2) for x, y in places)
            desktop.xdotool(*first, "keydown", "ctrl", "mousedown", 1, *sum(rest, ()), "mouseup", 1, "keyup", "ctrl")
            wait_for(lambda: (editor.ask("status")["mask"] or {}).get("edits") == edits + 1, "the stroke")
            return editor.labels()

        desktop.window()
        editor.ask("set brush.radius 1")
        x, y, z = beads.VOXELS[0]
        tube = np.any([ball(shape, (x + i, y, z), 1) for i in range(21)], 0)
        assert_array_equal(stroke("paint", (x, y), (x + 7, y), (x + 20, y)), tube)
        assert_array_equal(stroke("erase", (x + 15, y)), tube & ~ball(shape, (x + 15, y, z), 1))
        editor.tell("mask-undo", "mask-undo")
        x, y, z = beads.VOXELS[1]
        bead = grown(fits.getdata(tmp_path / "beads.fits") >= 0.2, (x, y, z))
        assert_array_equal(stroke("grow", (x + 1, y)), 2 * bead)
        editor.set({"slice": "channel", "slice.position": (z + 0.5) / beads.SIDE})
        disc = ball(shape, (x, y, z), 1) & (np.indices(shape)[0] == z)
        assert_array_equal(stroke("erase", (x, y)), 2 * (bead & ~disc))
