"""Running shows over the socket."""
import json
import os
import re
import time
import wave
from pathlib import Path

import numpy as np
import pytest

from program import ROOT, Client, Renderer, read_png, render, vitrine, wait_for
from shows import SIZE, halves, settle, state, still, write_cubes, write_show

LEFT, RIGHT = (255, 0), (0, 255)
THREE = ('title = "A"; dataset = "left.fits"; notes = "One\n  line.\n\n  Another\\x1b[0m."; duration = 60;',
         'title = "B"; dataset = "right.fits"; transition = 0.2; duration = 30;',
         'title = "C"; settings = { camera-roll = 180; }; transition = 0;')


@pytest.fixture
def folder(tmp_path):
    write_cubes(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def shared_renderer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shows")
    write_cubes(folder)
    environment = os.environ | {"XDG_DATA_HOME": str(folder), "SDL_AUDIODRIVER": "none"}
    with Renderer(folder / "left.fits", size=SIZE, env=environment) as renderer:
        yield renderer


@pytest.fixture
def renderer(shared_renderer):
    shared_renderer.ask("blackout off")
    return shared_renderer


def start(renderer, folder, *cues, head=""):
    show = write_show(folder, *cues, head=head)
    assert renderer.ask(f"open {show}") == str(show)
    renderer.ask("cue 1 at 0")
    return show


def ask_paused(renderer, command):
    renderer.client.send(command, "pause on")
    assert all(renderer.client.reply()["ok"] for _ in range(2))


def cue_of(renderer):
    return renderer.ask("status")["cue"]


def seen(renderer):
    settle(renderer)
    return halves(renderer.screenshot())


def test_go_back_and_cue_run_the_show(renderer, folder):
    start(renderer, folder, *THREE)
    for command, cue, picture in ("go", 2, RIGHT), ("go", 3, LEFT), ("cue 2 at end", 2, RIGHT), ("back", 1, LEFT):
        assert renderer.ask(command) == cue == cue_of(renderer)
        assert seen(renderer) == picture
    renderer.ask("cue 3")
    assert "last cue" in renderer.refusal("go") and "cues 1 to 3" in renderer.refusal("cue 4")
    renderer.ask("end")
    assert seen_without_show(renderer) == LEFT and "no show" in renderer.refusal("go")


def seen_without_show(renderer):
    status = renderer.ask("status")
    assert status["cue"] is None and status["show"] is None and renderer.ask("show") is None
    return halves(renderer.screenshot())


def test_the_show_and_its_times_are_reported(renderer, folder):
    start(renderer, folder, *THREE, head='title = "Три";')
    show = renderer.ask("show")
    assert show["title"] == "Три" and [cue["duration"] for cue in show["cues"]] == [60, 30, 0]
    assert show["cues"][0] == {"number": 1, "title": "A", "notes": "One line.\n\nAnother?[0m.", "duration": 60,
                               "dataset": str(folder / "left.fits"), "follows": False}
    ask_paused(renderer, "cue 1 at 15")
    now = state(renderer)
    assert now["cue_elapsed"] >= 15 and now["standby"] == 2
    assert (now["cue_remaining"], now["remaining"]) == pytest.approx((60 - now["cue_elapsed"], 90 - now["cue_elapsed"]))
    wait_for(lambda: state(renderer)["elapsed"] > now["elapsed"] + 0.1, "time to pass")
    assert state(renderer)["cue_elapsed"] == now["cue_elapsed"]
    kinds = {row["source"]: row["kind"] for row in renderer.ask("datasets") + renderer.ask(f"datasets {folder}")}
    assert [kinds[name] for name in ("tour", "galaxy", str(folder / "show.cfg"))] == ["show", "dataset", "show"]


def test_a_double_press_moves_one_cue(renderer, folder):
    start(renderer, folder, *THREE)
    renderer.client.send("go", "go")
    assert [renderer.client.reply()["value"] for _ in range(2)] == [2, 2]
    assert renderer.ask("go") == 3


def test_a_screenshot_shows_the_cue_asked_for_before_it(renderer, folder):
    start(renderer, folder, *THREE)
    renderer.client.send("cue 2 at end", f"screenshot {folder}/shot.png")
    assert all(renderer.client.reply()["ok"] for _ in range(2))
    assert halves(read_png(folder / "shot.png")) == RIGHT


def test_a_live_dissolve_is_the_timelines(renderer, folder):
    show = start(renderer, folder, THREE[0], 'dataset = "right.fits"; transition = 4000;')
    ask_paused(renderer, "cue 2 at 2000")
    assert np.allclose(halves(renderer.screenshot()), (188, 188), atol=2)
    assert np.array_equal(renderer.screenshot(), still(show, folder, 2, state(renderer)["cue_elapsed"]))


def test_the_standby_cue_is_preloaded(renderer, folder):
    start(renderer, folder, *THREE)
    wait_for(lambda: state(renderer)["preloaded"], "the standby cue")
    (folder / "right.fits").unlink()
    renderer.ask("go")
    assert seen(renderer) == RIGHT


def test_a_cue_that_cannot_load_leaves_the_picture_and_a_follow_on_goes_round_it(renderer, folder):
    (folder / "broken.fits").write_text("not a cube")
    start(renderer, folder, 'dataset = "left.fits"; duration = 600; next = "auto";', 'dataset = "broken.fits";',
          THREE[1])
    assert "cue 2 cannot be shown" in renderer.refusal("go")
    assert cue_of(renderer) == 1 and seen(renderer) == LEFT
    renderer.ask("cue 1 at end")
    wait_for(lambda: cue_of(renderer) == 3, "the cue after the broken one")
    (folder / "other.cfg").write_text('format = 1; cues = ({ dataset = "broken.fits"; });')
    assert "cue 1 cannot be shown" in renderer.refusal(f"open {folder}/other.cfg")
    assert cue_of(renderer) == 3


def test_cues_follow_on_and_loop_and_watchers_hear_of_each(renderer, folder):
    watcher = Client(renderer.socket_path)
    start(renderer, folder, 'dataset = "left.fits";', *['duration = 0.1; next = "auto";'] * 2, head="loop = true;")
    watcher.ask("watch")
    renderer.ask("go")
    cues = []
    while cues[-2:] != [3, 1]:
        message = watcher.receive()
        if message["event"] == "status" and message["value"]["cue"] not in cues[-1:]:
            cues.append(message["value"]["cue"])
    watcher.close()
    assert cues[-3:] == [2, 3, 1]


def test_flying_by_hand_stops_the_clock_and_rejoining_is_gradual(renderer, folder):
    start(renderer, folder, 'dataset = "left.fits"; duration = 600; next = "auto";', "")
    renderer.ask("set dimmer 1")
    assert not state(renderer)["off_script"]
    renderer.ask("set camera.azimuth 350")
    left_at = state(renderer)["cue_elapsed"]
    renderer.ask(f"open {folder}/right.fits")
    assert state(renderer)["off_script"] and state(renderer)["cue_elapsed"] == left_at
    ask_paused(renderer, "rejoin")
    azimuths = [renderer.ask("get camera.azimuth")]
    renderer.ask("pause off")
    wait_for(lambda: azimuths.append(renderer.ask("get camera.azimuth")) or azimuths[-1] == 0, "the script's view")
    # The short way round, without turning back.
    assert azimuths == sorted(azimuths) and azimuths[0] == -10
    assert seen(renderer) == LEFT and not state(renderer)["off_script"]


def test_blackout_and_panic_act_behind_a_slow_open(renderer, folder):
    start(renderer, folder, *THREE, head='safe = { dataset = "right.fits"; };')
    (folder / "slow.cfg").write_text('model = "galaxy"; shape = (1024, 1024, 256);')
    other = Client(renderer.socket_path)
    other.send(f"open {folder}/slow.cfg", "blackout")
    wait_for(lambda: renderer.ask("status")["blackout"], "the blackout")
    assert renderer.ask("status")["loading"]
    renderer.ask("panic")
    assert "panic" in other.reply()["error"]
    other.close()
    assert seen(renderer) == (0, 0) and state(renderer)["panic"]
    assert renderer.ask("blackout") is False and seen(renderer) == RIGHT
    assert renderer.ask("go") == 2 and not state(renderer)["panic"]


def test_panic_without_a_show_restores_the_default_look(renderer, folder):
    start(renderer, folder, *THREE)
    renderer.ask("end")
    renderer.ask("panic")
    wait_for(lambda: renderer.ask("get transfer") == "avip" and renderer.ask("get brightness") == 1, "the fade")
    assert np.array_equal(renderer.screenshot(), render(folder / "left.fits", {"overlay": "show"}, SIZE))


def test_an_edit_takes_effect_at_the_next_go_and_a_faulty_one_never(renderer, folder):
    show = start(renderer, folder, *THREE)
    revision = state(renderer)["revision"]
    write_show(folder, THREE[0], 'titel = "B";')
    wait_for(lambda: (state(renderer)["fault"] or "").startswith(f"{show}:8: unknown entry"), "the fault")
    assert renderer.ask("go") == 2 and seen(renderer) == RIGHT and state(renderer)["revision"] == revision
    # A cue is added before the current one, which keeps its place by its title.
    edited = 'dataset = "left.fits";', *THREE[:2], 'title = "New"; settings = { camera-roll = 90; }; transition = 0;'
    write_show(folder, *edited)
    wait_for(lambda: state(renderer)["edit"] == "pending", "the edit")
    assert renderer.ask("show")["cues"][-1]["title"] == "C" and state(renderer)["fault"] is None
    assert renderer.ask("go") == 4 and renderer.ask("get camera.roll") == 90
    assert state(renderer)["revision"] > revision and state(renderer)["edit"] is None


def test_a_recorded_cue_gives_back_every_number(renderer, folder):
    show = start(renderer, folder, *THREE)
    written = show.read_bytes()
    awkward = {"opacity": 1e-20, "camera.azimuth": 0.1 + 0.2, "camera.target": "0.1,-1e-07,3", "ratio.min": 5e9,
               "threshold.min": "3.0000000000000004sigma", "tone.white": -123456789012, "crop.z": "1,2",
               "cube.hdu": "0"}
    for name, value in awkward.items():
        renderer.ask(f"set {name} {value}")
    names = [row["name"] for row in renderer.ask("describe")["settings"]]
    before = {name: renderer.ask(f"get {name}") for name in names}
    title = 'Étoile "1"\\ };'
    renderer.ask("record")
    recorded = renderer.ask(f"record {json.dumps(title, ensure_ascii=False)}")
    assert recorded == {"file": str(folder / "show-recorded.cfg"), "cue": 2} and show.read_bytes() == written
    renderer.ask(f"open {recorded['file']}")
    renderer.ask("cue 2 at end")
    assert {name: renderer.ask(f"get {name}") for name in names} == before
    assert renderer.ask("show")["cues"][1]["title"] == title


def test_recording_never_touches_a_file_that_someone_has_edited(renderer, folder):
    start(renderer, folder, *THREE)
    first = Path(renderer.ask("record")["file"])
    edited = first.read_text().replace("Recorded cue 1", "Mine")
    first.write_text(edited)
    assert renderer.ask("record") == {"file": str(folder / "show-recorded-2.cfg"), "cue": 1}
    assert first.read_text() == edited


def write_sound(path, level, seconds):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(np.full(int(8000 * seconds), level * 32768, "<i2").tobytes())


def test_without_a_sound_device_the_show_runs_on_and_says_so(renderer, folder):
    write_sound(folder / "a.wav", 0.5, 0.25)
    start(renderer, folder, 'dataset = "left.fits";', 'narration = "a.wav"; transition = 0; next = "auto";', "")
    wait_for(lambda: state(renderer)["sound"] == "off", "the device to be tried")
    assert "no sound device" in renderer.log() and renderer.ask("show")["cues"][1]["duration"] == 0.25
    renderer.ask("go")
    wait_for(lambda: cue_of(renderer) == 3, "the follow-on")


def test_narration_plays_in_the_sites_language_and_sets_the_clock(folder):
    write_sound(folder / "en.wav", 0.25, 600)
    write_sound(folder / "es.wav", 0.5, 600)
    show = write_show(folder, 'dataset = "left.fits"; narration = { en = "en.wav"; es = "es.wav"; };')
    # This device takes a block of 128 ms every 10 ms, so the narration outruns the computer's clock.
    device = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(folder / "heard"), "SDL_DISKAUDIODELAY": "10"}
    began = time.monotonic()
    with Renderer(show, "--set", "language=es-MX", size=SIZE, env=os.environ | device) as renderer:
        wait_for(lambda: state(renderer)["cue_elapsed"] > time.monotonic() - began + 1, "the clock to follow the sound")
        renderer.ask("pause on")
        now = state(renderer)
    heard = np.fromfile(folder / "heard", "f4")
    assert now["sound"] == "on" and np.median(heard[heard != 0]) == 0.5
    assert np.count_nonzero(heard) / 8000 > now["cue_elapsed"] - 1


def test_an_early_go_does_not_whip_the_camera_round(renderer, folder):
    start(renderer, folder, 'dataset = "left.fits"; orbit = { turn = 170; time = 6000; };', "transition = 0.1;")
    renderer.ask("go")
    renderer.ask("pause on")
    # In the 0.1 s written, it would turn by 1,700 degrees a second.
    assert renderer.ask("get camera.azimuth") < 70 * state(renderer)["cue_elapsed"] + 1


def test_panic_blacks_out_if_the_safe_picture_cannot_load(renderer, folder):
    (folder / "broken.fits").write_text("not a cube")
    start(renderer, folder, *THREE, head='safe = { dataset = "broken.fits"; };')
    assert "blacked out" in renderer.refusal("panic") and seen(renderer) == (0, 0)


@pytest.mark.parametrize("bundled", sorted((ROOT / "configs").glob("*.cfg")), ids=lambda path: path.stem)
def test_jumping_to_any_bundled_cue_gives_the_picture_of_playing_up_to_it(bundled, tmp_path):
    vitrine("check", bundled.stem)
    # To save time the data are smaller and the transitions shorter. unit/test_timeline.c plays at the tour's own pace.
    (tmp_path / "small.cfg").write_text('model = "galaxy"; shape = (64, 64, 128);')
    text = re.sub(r"transition = [\d.]+;", "", bundled.read_text()).replace('"galaxy"', '"small.cfg"')
    (tmp_path / "show.cfg").write_text(re.sub(r"(?m)^ +title =", "transition = 0.1; title =", text))
    with Renderer(tmp_path / "show.cfg", "--set", "quality=exact", "--set", "scene.detail=0.06",
                  size=(48, 36)) as renderer:
        played = {}
        for cue in renderer.ask("show")["cues"]:
            assert cue["number"] == 1 or renderer.ask("go") == cue["number"]
            settle(renderer)
            renderer.ask("pause on")
            played[f"cue {cue['number']} at {state(renderer)['cue_elapsed']!r}"] = renderer.screenshot()
        for jump, picture in reversed(played.items()):
            renderer.ask("set tone.stretch log")
            ask_paused(renderer, jump)
            assert np.array_equal(renderer.screenshot(), picture) and picture.max() > 50, jump
