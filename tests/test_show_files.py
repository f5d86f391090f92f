"""Reading shows: the forms that people save, the faults that they make, and stills from the timeline."""
import os
import shutil

import numpy as np
import pytest

from program import ROOT, render, vitrine
from shows import FLAT, SIZE, halves, show_text, still, write_cubes, write_show


@pytest.fixture
def folder(tmp_path):
    write_cubes(tmp_path)
    return tmp_path


def faults_in(path):
    return vitrine("check", path, status=1).stderr.splitlines()[:-1]


def test_a_cue_carries_on_from_the_last_until_one_names_a_dataset(folder):
    show = write_show(folder, 'dataset = "left.fits"; settings = { camera-roll = 30; };',
                      "settings = { camera-distance = 4; }; orbit = { turn = 20; };", "", 'dataset = "right.fits";')
    carried = FLAT | {"camera.roll": 30, "camera.distance": 4, "camera.azimuth": 20}
    assert np.array_equal(still(show, folder, 3), render(folder / "left.fits", carried, SIZE))
    assert np.array_equal(still(show, folder, 4), render(folder / "right.fits", FLAT, SIZE))


def test_two_datasets_dissolve_in_linear_light(folder):
    show = write_show(folder, 'dataset = "left.fits";', 'dataset = "right.fits"; transition = 4;')
    # A quarter of the way, the eased share is 5/32; these are its sRGB codes and those of the rest.
    assert np.allclose(halves(still(show, folder, 2, 1)), (237, 110), atol=1)


def test_a_cue_can_come_by_way_of_black(folder):
    show = write_show(folder, 'dataset = "left.fits";', 'dataset = "right.fits"; transition = 4; via = "black";')
    levels = [halves(still(show, folder, 2, time)) for time in (1, 2, 3)]
    assert np.allclose(levels, [(188, 0), (0, 0), (0, 188)], atol=1)


def test_a_show_hides_the_technical_overlay_unless_asked(folder):
    show = folder / "plain.cfg"
    show.write_text('format = 1; cues = ({ dataset = "left.fits"; }, { settings = { overlay = "on"; }; });')
    pictures = [render(folder / "left.fits", {"overlay": overlay}, SIZE) for overlay in ("show", "on")]
    assert not np.array_equal(*pictures)
    assert np.array_equal([still(show, folder, cue) for cue in (1, 2)], pictures)


CLEAN = show_text('title = "Nébuleuse"; dataset = "left.fits"; transition = 2.0; notes = "One,]\n  two";\n'
                  'settings = { camera = { target = (0.0, 0.25, 0.0); roll = 10.0; }; };')


@pytest.mark.parametrize("text", [
    "\ufeff" + CLEAN.replace("\n", "\r\n") + "# no final newline",
    "# a comment\r" + CLEAN.replace("\n", "\r"),
    CLEAN.replace(".0", "").replace("(0, 0.25, 0)", "[0, 0.25, 0]").replace("= 10", "= 010"),
    CLEAN.replace("\n);", ", # the last\n);").replace("dataset", "Dataset").replace("cues", "CUES"),
], ids=["windows", "old-mac", "whole-numbers", "trailing-comma"])
def test_a_show_as_people_save_it_gives_the_same_picture(folder, text):
    (folder / "show.cfg").write_bytes(text.encode())
    expected = render(folder / "left.fits", FLAT | {"camera.target": "0,0.25,0", "camera.roll": 10}, SIZE)
    assert np.array_equal(still(folder / "show.cfg", folder), expected)


def test_a_show_with_every_entry_of_format_1_still_opens(folder):
    shutil.copy(ROOT / "tests" / "format1.cfg", folder)
    vitrine("check", folder / "format1.cfg", env=os.environ | {"LC_ALL": "de_DE.UTF-8"})


def test_check_lists_every_fault_by_line(folder):
    (folder / "noise.wav").write_text("not a sound")
    expected = {
        'dataset = "left.fits"; titel = "x";': "unknown entry 'titel'; did you mean title?",
        'dataset = "gone.fits";': "gone.fits: No such file",
        "settings = { camera-azimut = 3; };": "did you mean camera.azimuth?",
        'settings = { transfer = "map"; };': "transfer cannot be 'map'",
        "settings = { dimmer = 0; };": "dimmer belongs to the display",
        'settings = { mask-with = "lost.fits"; };': "lost.fits: No such file",
        "opacity = 2;": "opacity belongs inside settings",
        "transition = -1;": "transition cannot be '-1'",
        "duration = 4294967298;": "duration cannot be '4294967298'",
        "transition = 5; duration = 3;": "the duration is too short",
        'next = "later";': 'it takes "go" or "auto"',
        "orbit = { turn = 3; speed = 2; };": "an orbit has a turn or a swing",
        "path = ({ at = 2; }, { at = 1; });": "at must be later than 2",
        'path = ({ at = 2; smooth = "box3"; });': "smooth cannot glide from off to box3",
        'caption = { english = "x"; };': "'english' is not a language code",
        f'caption = "{"x" * 512}";': "at most 511 bytes",
        'narration = "noise.wav";': "not a sound file",
    }
    show = write_show(folder, *expected)
    faults = faults_in(show)
    assert len(faults) == len(expected)
    for line, (fault, message) in enumerate(zip(faults, expected.values()), 4):
        assert fault.startswith(f"{show}:{line}: ") and message in fault


@pytest.mark.parametrize("text, message", [
    ('cues = ({ dataset = "left.fits"; });', ":1: a show starts with the line format = 1;"),
    ("format = 2; cues = ({ new = 1; });", ":1: format 2 is unknown"),
    ('format = 1;\ncue = ({ dataset = "left.fits"; });', ":2: unknown entry 'cue'; did you mean cues?"),
    ("format = 1; cues = ();", "one or more groups"),
    ("format = 1; cues = ({});", "the first cue needs a dataset"),
    ("format = 1; cues = ({}\n{});", "put a comma between"),
    ("format = 1; cues = (" + "{}," * 1000 + ");", "at most 999 cues"),
    ('format = 1;\ncues = ({ dataset = "text.fits"; });', "show.cfg:2: "),
    ('format = 1; cues = ({ dataset = "left.fits"; settings = { ratio = "ray"; }; });', "a ratio needs a second cube"),
    ('format = 1;\n@include "."\n', "is a folder"),
    ('\ufeff@include "."\r', "is a folder"),
    ('format = 1;\r@include "show.cfg"\r', "show.cfg:2: files include one another too deeply"),
    ("format = 1; cues = (\n{\xa0title = \"A\"; });", "no-break space"),
    ('format = 1; cues = (\n{ title = "a \u2013 b"; dataset = left; });', "put the value in double quotes"),
    ('format = # none\ntitle = "A";', "the entry before this one has no value"),
], ids=range(15))
def test_a_fault_of_the_whole_show_is_named(folder, text, message):
    (folder / "text.fits").write_text("not a cube")
    (folder / "show.cfg").write_text(text)
    assert message in "\n".join(faults_in(folder / "show.cfg"))


def test_an_included_file_is_read_like_any_other_and_keeps_its_lines(folder):
    (folder / "part.cfg").write_bytes(b"\xef\xbb\xbfsettings = { camera-target = [0, 0.5, 0,]; };\r\ntitel = 1; # end")
    (folder / "set.cfg").write_text('/*\n@include "gone.cfg"\n*/\n@include "part.cfg"\nfile = "left.fits";\nsede = 2;')
    assert [fault.split(": ")[0] for fault in faults_in(folder / "set.cfg")] == [f"{folder}/set.cfg:6", "part.cfg:2"]
    (folder / "part.cfg").write_text("\n\ntitle = 'x';")
    assert faults_in(folder / "set.cfg")[0].startswith("part.cfg:3: syntax error in 'title = 'x';': use double")


def test_check_lists_every_fault_of_a_dataset(folder):
    (folder / "set.cfg").write_text('titel = "x";\nfile = "gone.fits";\nsettings = { opacity = -1; };\n')
    assert [fault.split(": ")[0] for fault in faults_in(folder / "set.cfg")] == [
        f"{folder}/set.cfg:{line}" for line in (1, 2, 3)]


def test_a_still_needs_a_cue_that_the_show_has(folder):
    output = folder / "x.png"
    assert "cues 1 to 1" in vitrine("render", write_show(folder, 'dataset = "left.fits";'), "--cue", 2, "-o", output,
                                    status=1).stderr
    assert "not a show" in vitrine("render", folder / "left.fits", "--cue", 1, "-o", output, status=1).stderr
