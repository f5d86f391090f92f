"""Running a show from the real console, as a docent does."""
import re
import signal

import numpy as np
import pytest

from noise_cube import write_noise_cube
from program import Renderer, preview_pixels, wait_for
from terminal import Terminal

LONG_NOTES = " ".join(f"word{number}" for number in range(200))
SHOW = r"""
format = 1;
title = "Evening talk";
settings = { transfer = "mip"; colormap = "gray"; overlay = "off"; threshold = { min = "none"; }; };
cues = (
    { title = "Welcome"; notes = "Say héllo.\n\nThen wait."; dataset = "cube.fits"; transition = 0; duration = 600;
      settings = { camera = { azimuth = 0; elevation = 0; }; }; },
    { title = "Closer"; notes = "%s"; transition = 0; duration = 90; settings = { colormap = "hot"; }; },
    { title = "Odd \x1b]2;owned\x07 one"; notes = "Red \x1b[31m alert";
      transition = 0; duration = 3600; next = "auto"; },
    { title = "Goodbye"; transition = 0; }
);
""" % LONG_NOTES


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    write_noise_cube(folder / "cube.fits")
    (folder / "talk.cfg").write_text(SHOW, encoding="utf-8")
    return folder / "talk.cfg"


@pytest.fixture(scope="module")
def shared_renderer(talk):
    with Renderer(talk, "--set", "quality=exact", size=(128, 72)) as running:
        yield running


@pytest.fixture
def renderer(shared_renderer, talk):
    for line in "set blackout off", "set dimmer 1", f'open "{talk}"', "cue 1 at 0":
        shared_renderer.ask(line)
    return shared_renderer


@pytest.fixture
def console(renderer):
    with Terminal() as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.shows("Cue 1 of 4: Welcome", "On script")
        yield terminal
        terminal.leave_console()


def go(console, key="Space"):
    """Once the button has stopped saying that the last press is still being acted on."""
    console.wait_until(lambda screen: "going" not in screen, "the GO button")
    console.press(key)


def settle(console):
    """Once this is answered, so is every key before it."""
    console.type(":get skip\r")
    console.shows("skip: auto")


def panel_pixels(console):
    """The panel's half-blocks, as rows of pixels."""
    rows = console.cells()
    left = [cell.glyph for cell in rows[2]].index("┬")
    panel = [row[left + 1:] for row in rows[3:] if len(row) > left and row[left].glyph == "│"]
    return np.array([[(cell.foreground if upper and cell.glyph == "▀" else cell.background) or (0, 0, 0)
                      for cell in row] for row in panel for upper in (True, False)])


def steady_thumbnail(renderer, size="64x64"):
    """Once any fade up from an earlier blackout is over."""
    def steady():
        first, second = (renderer.ask(f"preview {size}") for _ in range(2))
        return first["pixels"] == second["pixels"] and preview_pixels(second).max() > 150 and second
    return preview_pixels(wait_for(steady, "a bright, still picture"))


def test_the_page_gives_the_cues_the_notes_and_the_clocks(console, renderer):
    renderer.ask("cue 1 at 125.5")
    renderer.ask("pause on")
    state = renderer.ask("status")["show"]
    clocks = [f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}".removeprefix("0:0") for seconds in
              (int(state["cue_elapsed"]), int(np.ceil(state["cue_remaining"])), int(np.ceil(state["remaining"])))]
    screen = console.shows("Evening talk", "NOW 1 Welcome 10:00", "NEXT 2 Closer 1:30", "auto 1:00:00", "Next: cue 2",
                           f"{clocks[0]} · {clocks[1]} left", f"elapsed · {clocks[2]} left", "PAUSED h carries on")
    assert re.search(r"\n Say héllo\. *\n *\n Then wait\.", screen)
    console.press("h")
    console.shows("On script")


def test_go_and_back_move_one_cue_however_the_key_bounces(console, renderer):
    console.press(*["Space"] * 5)
    console.shows("Cue 2 of 4: Closer")
    settle(console)
    assert renderer.ask("status")["cue"] == 2
    go(console, "PageDown")
    console.shows("Cue 3 of 4", "Starts by itself in")
    console.press("Left")
    console.shows("Cue 2 of 4")
    console.wait_until(lambda screen: "going" not in screen, "the GO button")
    console.click("██ ▀█")
    console.shows("Cue 3 of 4")


def test_long_notes_can_all_be_read_at_80x24(console, renderer):
    renderer.ask("cue 2")
    seen = re.findall(r"word\d+", console.shows("word0 ", "Enter turns the page"))
    while seen[-1] != "word199":
        console.press("Enter")
        seen += re.findall(r"word\d+", console.wait_until(lambda screen: f"word{len(set(seen))} " in screen, "more"))
    assert set(seen) == set(LONG_NOTES.split())


def test_a_jump_takes_a_pick_and_enter_and_notes_cannot_steer_the_terminal(console, renderer):
    title = console.variable("pane_title")
    console.press("Enter", "Down", "Down")
    console.shows("Cue 3 of 4: Odd ?]2;owned? one", "Red ?[31m alert", "Enter jumps")
    assert console.variable("pane_title") == title
    console.press("Escape", "Enter")
    settle(console)
    assert renderer.ask("status")["cue"] == 1
    console.press("End", "Enter")
    console.shows("NOW 4 Goodbye", "This is the last cue")


def test_stray_keys_keep_the_script_and_one_key_rejoins_it(console, renderer):
    console.press("v", "0", "BSpace", "u", "t")
    console.shows("That key would change the picture", "On script")
    console.press("2", "t", "S-Right")
    console.shows("OFF SCRIPT j rejoins at cue 1", "transfer avip")
    wait_for(lambda: renderer.ask("get camera.azimuth") == 5, "the camera to turn")
    console.press("u")
    wait_for(lambda: renderer.ask("get camera.azimuth") == 0, "the camera to be undone")
    console.press("j")
    console.shows("On script", "Then wait.")
    console.press("2")
    console.shows("On script Cue 1 of 4: Welcome", "transfer mip")
    assert renderer.ask("get stereo") == "off"


@pytest.mark.parametrize("place, blackout, panic", [("4", "b", "!"), ("?", "b", "!"), ("E", "b", "F9"),
                                                    (":", "F8", "F9")])
def test_blackout_and_panic_are_one_key_from_anywhere(console, renderer, place, blackout, panic):
    console.press(place)
    console.shows(f"{blackout} Blackout")
    console.press(blackout, blackout)
    wait_for(lambda: renderer.ask("status")["blackout"], "black")
    console.press(panic)
    wait_for(lambda: renderer.ask("status")["show"]["panic"], "the safe picture")
    console.press("Escape")
    console.shows("SAFE PICTURE")


def test_whatever_ends_the_show_asks_first(console, renderer, talk):
    for keys, question in [("E", "End the show?"), (":end\r", "End the show?"), (":open tour\r", "End the show?"),
                           ("Q", "The show will end"), ("q", "Leave the console?")]:
        console.type(keys)
        console.shows(question)
        console.press("Space")
        console.shows("? help")
    settle(console)
    status = renderer.ask("status")
    assert (status["cue"], status["show"]["source"]) == (1, str(talk))
    console.press("E")
    console.click("y Yes")
    console.shows("No show is running", "Evening talk")
    console.click("Evening talk")
    console.press("Enter")
    console.shows("Cue 1 of 4")


def test_one_key_hands_the_exhibit_to_visitors_and_takes_it_back(console, renderer):
    console.press("A")
    console.shows("Leave the exhibit unattended?")
    assert not renderer.ask("status")["unattended"]
    console.press("y")
    console.shows("UNATTENDED A takes over")
    console.press("A")
    wait_for(lambda: not renderer.ask("status")["unattended"], "the operator to be in charge")


def test_rebound_keys_work_and_the_hints_follow_them(talk, tmp_path):
    controls = tmp_path / "controls.cfg"
    controls.write_text('format = 1; keys = (("b", "cue 3"), ("F2", "cue 4"), ("Space", "pause"), ("F8", "go"));')
    with Renderer(talk, "--controls", controls) as renderer, Terminal() as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.shows("Cue 1 of 4", "B Blackout", "PageDown GO")
        for key, result in ("b", "Cue 3 of"), ("F2", "Cue 4 of"), ("Space", "PAUSED"), ("F8", "BLACKOUT"):
            terminal.press(key)
            terminal.shows(result)
        terminal.leave_console()


def test_the_preview_follows_the_picture_and_the_mouse_turns_it(console, renderer):
    renderer.ask("set camera.target 0.3,0.3,0")
    height, width, _ = panel_pixels(console).shape
    expected = steady_thumbnail(renderer, f"{width}x{height}")
    top, left = (height - expected.shape[0]) // 2, (width - expected.shape[1]) // 2

    def shown():
        return panel_pixels(console)[top:top + expected.shape[0], left:left + expected.shape[1]]
    console.wait_until(lambda _: np.abs(shown() - expected).max() <= 10, "the nearest greys")
    console.drag((70, 5), (66, 5))
    wait_for(lambda: renderer.ask("get camera.azimuth") == 20, "four steps of azimuth")
    console.press("-", "-")
    console.shows("DIMMED 90%")
    renderer.ask("set dimmer 0")
    console.wait_until(lambda _: not shown().any(), "black")


@pytest.mark.parametrize("key", ["S-Right", "b"])
def test_a_key_reaches_the_screen_within_two_frames(console, renderer, key):
    """The renderer is held still while the key is pressed, so that frames are counted and nothing is timed."""
    before = steady_thumbnail(renderer)
    console.press("5")
    console.shows("newest first")
    renderer.process.send_signal(signal.SIGSTOP)
    try:
        console.press(key, "?")
        console.shows("Running a show")
        renderer.client.send("status", "preview")
    finally:
        renderer.process.send_signal(signal.SIGCONT)
    status, preview = (renderer.client.reply()["value"] for _ in range(2))
    assert preview["frame"] - status["frame"] == 2
    after = preview_pixels(renderer.ask("preview"))
    assert np.abs(after - before).max() > 10 and (preview_pixels(preview) == after).all()


def test_the_page_survives_any_size_and_a_plain_terminal(console, renderer):
    for width, height in (1, 1), (9, 3), (20, 6), (40, 12), (300, 2), (2, 90), (250, 70), (80, 24):
        console.tmux("resize-window", "-x", width, "-y", height)
        console.press("2", "1", "Down", "Escape", "Enter", "E", "n", ":", f"set stereo.separation 0.{width}", "Enter")
        wait_for(lambda: renderer.ask("get stereo.separation") == float(f"0.{width}"), "the keys to be taken")
    console.leave_console()
    console.start_console(renderer.socket_path, "LC_ALL=C", "TERM=vt100")
    console.shows("Say hello.", "NOW 1 Welcome", "Space GO")
    assert console.wait_until(lambda screen: re.search(r"\|.*:.*[#%@]", screen), "a preview in shades").isascii()
