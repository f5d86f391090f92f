"""Bookmarks: the whole state by name, kept as the cues of a show."""
import json
from pathlib import Path

import numpy as np
import pytest

from cube_files import phantom, write
from program import Renderer, vitrine

SIZE = (48, 36)
VIEW = {"camera.azimuth": 0.1 + 0.2, "camera.target": "0.1,-1e-07,0.05", "crop.z": "1,7", "threshold.min": "2.5sigma",
        "colormap": "gray", "overlay": "off"}


@pytest.fixture(scope="module")
def shared_renderer(tmp_path_factory):
    with Renderer(write(tmp_path_factory.mktemp("bookmarks") / "first.fits", phantom()), size=SIZE) as renderer:
        yield renderer


@pytest.fixture
def renderer(shared_renderer, tmp_path):
    """It shows a cube that has no bookmarks yet."""
    shared_renderer.ask(f"open {write(tmp_path / 'cube.fits', phantom())}")
    shared_renderer.ask("reset")
    return shared_renderer


def state(renderer):
    return {row["name"]: renderer.ask(f"get {row['name']}") for row in renderer.ask("describe")["settings"]}


def set_all(renderer, settings):
    for name, value in settings.items():
        renderer.ask(f"set {name} {value}")


def names(renderer):
    return [entry["name"] for entry in renderer.ask("bookmarks")]


def test_a_bookmark_restores_every_setting_and_the_picture(renderer, tmp_path):
    plain = state(renderer)
    renderer.ask("bookmark plain")
    set_all(renderer, {**VIEW, "mask.with": write(tmp_path / "mask.fits", (phantom() > 3).astype("i4")), "source": 1})
    marked, picture = state(renderer), renderer.screenshot()
    saved = renderer.ask("bookmark the north clump")
    assert renderer.ask("bookmarks")[1] == saved == {"name": "the north clump", "file": saved["file"], "cue": 2}

    assert renderer.ask("recall plain")["cue"] == 1
    assert state(renderer) == plain != marked
    renderer.ask("set dimmer 0.5")
    assert renderer.ask("recall The North Clump") == saved
    assert state(renderer) == {**marked, "dimmer": 0.5}
    renderer.ask("set dimmer 1")
    assert picture.any() and np.array_equal(renderer.screenshot(), picture)


def test_bookmarks_are_a_show_that_can_be_checked_and_replayed(renderer):
    states, titles = [], ['Étoile "1"\\ };', "7", "Bookmark 3"]
    for number, title in enumerate(titles):
        set_all(renderer, {**VIEW, "camera.roll": number})
        states.append(state(renderer))
        file = renderer.ask("bookmark " + json.dumps(title * (number < 2), ensure_ascii=False))["file"]
    vitrine("check", file)
    renderer.ask(f"open {file}")
    assert [cue["title"] for cue in renderer.ask("show")["cues"]] == names(renderer) == titles
    for number, expected in enumerate(states, 1):
        renderer.ask(f"cue {number} at end")
        assert state(renderer) == expected
    renderer.ask("recall 7")
    renderer.ask("end")
    assert state(renderer) == states[1]


def test_commands_sent_together_act_in_their_order(renderer):
    lines = ["set camera.roll 1", "bookmark a", "set camera.roll 2", "set camera.fov 50", "bookmark b", "recall a",
             "bookmark copy", "set camera.fov 60"]
    renderer.client.send(*lines)
    assert all(renderer.client.reply()["ok"] for _ in lines)
    assert (renderer.ask("get camera.roll"), renderer.ask("get camera.fov")) == (1, 60)
    for name, expected in ("b", (2, 50)), ("copy", (1, 40)):
        renderer.ask(f"recall {name}")
        assert (renderer.ask("get camera.roll"), renderer.ask("get camera.fov")) == expected


def test_the_latest_of_a_name_wins_and_an_edited_file_is_left_alone(renderer):
    for roll, name in enumerate(["a", "b", "A", "a"]):
        renderer.ask(f"set camera.roll {roll}")
        file = Path(renderer.ask(f"bookmark {name}")["file"])
    edited = file.read_text().replace('"b"', '"mine"')
    file.write_text(edited)
    renderer.ask("set camera.roll 4")
    assert renderer.ask("bookmark c")["file"] != str(file) and file.read_text() == edited
    assert names(renderer) == ["mine", "A", "a", "c"]
    for name, roll in ("mine", 1), ("A", 2), ("a", 3), ("c", 4):
        renderer.ask(f"recall {name}")
        assert renderer.ask("get camera.roll") == roll

    file.write_text(edited.replace("camera-roll", "camera-rol"))
    assert f"{file}:" in renderer.refusal("recall mine")
    assert renderer.ask("recall c")["cue"] == 1


def test_a_cube_has_its_own_bookmarks_by_whichever_name_it_is_opened(renderer, tmp_path):
    renderer.ask("bookmark here")
    (tmp_path / "other").mkdir()
    renderer.ask(f"open {write(tmp_path / 'other/cube.fits', phantom())}")
    assert names(renderer) == []
    renderer.ask(f"open {tmp_path}/other/../cube.fits")
    assert names(renderer) == ["here"]


def test_a_bookmark_that_cannot_be_restored_changes_nothing(renderer, tmp_path):
    mask = write(tmp_path / "mask.fits", (phantom() > 3).astype("i4"))
    set_all(renderer, {"mask.with": mask, "camera.roll": 9})
    renderer.ask("bookmark masked")
    set_all(renderer, {"mask.with": "none", "camera.roll": 0})
    renderer.ask("bookmark plain")
    before = state(renderer)
    mask.unlink()
    assert "mask.fits" in renderer.refusal("recall masked")
    assert "did you mean masked?" in renderer.refusal("recall maksed")
    assert "one line" in renderer.refusal(r'bookmark "a\nb"')
    assert "200 bytes" in renderer.refusal("bookmark " + "x" * 201)
    assert state(renderer) == before
    assert renderer.ask("recall plain")["cue"] == 2


def test_a_bookmark_in_a_review_outlives_a_kill_and_takes_the_review_to_its_source(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with Renderer("survey", "--set", "review.flight=0", size=SIZE) as renderer:
        renderer.ask("source 5")
        set_all(renderer, VIEW)
        marked = state(renderer)
        file = renderer.ask("bookmark pair")["file"]
        renderer.kill()
    vitrine("check", file)
    with Renderer("survey", "--set", "review.flight=0", size=SIZE) as renderer:
        renderer.ask("source 2")
        renderer.ask("recall pair")
        assert renderer.ask("card")["id"] == 5
        assert state(renderer) == marked and marked["mask.with"] == "survey-mask"
        assert renderer.ask("next") == 6
