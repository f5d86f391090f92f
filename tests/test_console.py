"""The interactive console, in a real terminal, against the real renderer."""
import os
import re
import signal

import pytest

from noise_cube import write_noise_cube
from program import Renderer, wait_for
from terminal import Terminal


@pytest.fixture(scope="module")
def cubes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cubes")
    (folder / "more cubes").mkdir()
    write_noise_cube(folder / "first.fits")
    write_noise_cube(folder / "more cubes" / "second.fits", BUNIT="K")
    (folder / "more cubes" / "text.fits").write_text("not a cube")
    return folder


@pytest.fixture(scope="module")
def shared_renderer(cubes):
    with Renderer(cubes / "first.fits") as running:
        yield running


@pytest.fixture
def renderer(shared_renderer, cubes):
    shared_renderer.ask(f'open "{cubes}/first.fits"')
    shared_renderer.ask("reset")
    return shared_renderer


@pytest.fixture
def terminal(cubes):
    with Terminal(cwd=cubes) as opened:
        yield opened


@pytest.fixture
def console(terminal, renderer):
    terminal.start_console(renderer.socket_path)
    terminal.shows("Histogram in Jy/beam", "transfer avip")
    yield terminal
    terminal.leave_console()


def becomes(renderer, name, value):
    wait_for(lambda: renderer.ask(f"get {name}") == value, f"{name} to become {value}")


def markers(screen):
    """The columns of the thresholds' lines, in the histogram's top row."""
    return [x for x, glyph in enumerate(screen.splitlines()[4]) if glyph == "│" and x > 5]


def assert_restored(terminal):
    assert [terminal.variable(name) for name in ("alternate_on", "mouse_any_flag", "cursor_flag")] == ["0", "0", "1"]
    terminal.start("stty", "-a")
    terminal.shows(" icanon ", " echo ")


def test_single_keys_change_the_look_and_the_picture(console, renderer):
    before = renderer.screenshot()
    for key, name in ("t", "transfer"), ("c", "color"), ("m", "colormap"):
        old = renderer.ask(f"get {name}")
        console.press(key)
        wait_for(lambda: renderer.ask(f"get {name}") != old, f"{name} to change")
        console.shows(f"{key} {key.upper()} {name} {renderer.ask(f'get {name}')}")
    assert (renderer.screenshot() != before).any()
    console.press("T")
    becomes(renderer, "transfer", "avip")


def test_thresholds_are_labelled_and_move_with_the_arrows(console, renderer):
    histogram = renderer.ask("histogram")
    renderer.ask("set threshold.min 3sigma")
    screen = console.shows("= 3σ", "upper none")
    shown = float(re.search(r"lower (\S+) =", screen)[1])
    assert shown == pytest.approx(histogram["median"] + 3 * histogram["sigma"], rel=0.005)

    lower, = markers(screen)
    console.press("Right", "Right", "Right", "Left", "Up", *["Left"] * 5)
    console.wait_until(lambda now: markers(now) == [lower + 2, 73], "both thresholds to move")
    levels = renderer.ask("status")["levels"]
    assert shown < levels["min"] < levels["max"] < histogram["max"]
    assert renderer.ask("get threshold.min").endswith("sigma")

    console.press(*["Left"] * 80)
    console.wait_until(lambda now: markers(now) == [lower + 2, lower + 3], "the upper to stop at the lower")
    console.press("DC")
    becomes(renderer, "threshold.max", "none")


def test_the_mouse_drags_the_nearer_threshold_which_keeps_its_unit(console, renderer):
    renderer.ask("set threshold.min 0.01")
    renderer.ask("set threshold.max 0.15")
    lower, upper = markers(console.shows("lower 0.01 ", "upper 0.15 "))
    console.drag((upper, 7), (upper - 6, 20))
    console.drag((lower + 1, 7), (lower + 4, 7))
    console.wait_until(lambda screen: markers(screen) == [lower + 4, upper - 6], "both thresholds to move")
    assert 0.01 < renderer.ask("get threshold.min") < renderer.ask("get threshold.max") < 0.15


def test_the_ramp_starts_at_the_threshold_in_the_colours_of_the_map(console, renderer):
    for setting in "transfer mip", "colormap hot", "threshold.min 3sigma":
        renderer.ask(f"set {setting}")
    screen = console.shows("intensity in hot", "= 3σ")
    row = next(y for y, line in enumerate(screen.splitlines()) if "└" in line) - 1

    def is_drawn(_):
        backgrounds = [cell.background for cell in console.cells()[row]]
        start = next((x for x, colour in enumerate(backgrounds) if colour), 0)
        return abs(start - markers(screen)[0]) <= 1 and backgrounds[77] == (255, 255, 255) and \
            any(colour[0] > 200 and colour[1:] == (0, 0) for colour in backgrounds[start:77])
    console.wait_until(is_drawn, "black through red to white, from the threshold on")


def test_undo_takes_back_each_change_even_when_typed_ahead(console, renderer):
    console.press("t", "t", "m", "u", "u")
    console.shows("Undone: transfer mean", "colormap auto")
    console.press("U")
    console.shows("Redone: transfer min")
    console.press("u", "u")
    becomes(renderer, "transfer", "avip")

    renderer.ask("set threshold.min 0.0123456789012")
    renderer.ask("set opacity 0.4")
    console.shows("opacity 0.4")
    console.type(":reset\r:set dimmer 0.5\ru")
    console.shows("Undone", "opacity 0.4")
    becomes(renderer, "threshold.min", 0.0123456789012)
    assert renderer.ask("get dimmer") == 0.5
    renderer.ask("set dimmer 1")


def test_health_gives_the_display_the_frame_time_and_the_memory(console, renderer):
    console.press("5")
    screen = console.shows("offscreen 96×72", "ms to draw", renderer.ask("status")["renderer"])
    assert int(re.search(r"Memory +(\d+) MB", screen)[1]) == pytest.approx(renderer.ask("status")["memory_mb"], rel=0.3)


def test_browsing_to_a_folder_and_switching_datasets(console, renderer, cubes):
    console.press("3")
    console.shows("galaxy", "MODEL")
    console.press("End", "Enter")
    console.shows("first.fits", "../ more cubes/")
    console.press("Down", "Down", "Enter")
    console.shows("second.fits", "text.fits")
    console.press("Down", "Enter")
    console.wait_until(lambda screen: "FITS" in "".join(screen.splitlines()[-4:]), "the reason for the refusal")
    assert renderer.ask("status")["source"] == f"{cubes}/first.fits"
    console.press("Up", "Enter", "2")
    console.shows("Histogram in K")
    assert renderer.ask("status")["source"] == f"{cubes}/more cubes/second.fits"


def test_a_model_is_labelled_in_the_header(console, renderer):
    assert "MODEL" not in console.screen()
    renderer.ask("open galaxy")
    console.wait_until(lambda screen: re.search("MODEL.*offscreen", screen.splitlines()[0]), "the label")


def test_every_setting_is_listed_and_can_be_edited(console, renderer):
    settings = renderer.ask("describe")["settings"]
    console.tmux("resize-window", "-x", 100, "-y", len(settings) + 12)
    console.press("4")
    console.shows(*(f" {setting['name']} " for setting in settings))
    console.press(*["Down"] * [setting["name"] for setting in settings].index("camera.fov"))
    usual = renderer.ask("get camera.fov")
    console.press("Enter", "C-w", "61", "Enter")
    becomes(renderer, "camera.fov", 61)
    console.press("Right")
    wait_for(lambda: renderer.ask("get camera.fov") > 61, "a step up")
    console.press("DC")
    becomes(renderer, "camera.fov", usual)


def test_the_prompt_completes_edits_and_recalls(console, renderer, cubes):
    console.type(":se\ttone.st\tsq")
    console.shows(":set tone.stretch sq", "sqrt square")
    console.type("u\t\r")
    becomes(renderer, "tone.stretch", "square")
    console.type(":op\tmo\tse\t\r")
    wait_for(lambda: renderer.ask("status")["source"] == f"{cubes}/more cubes/second.fits", "the completed file")
    console.press(":", "Up", "Up", "C-w", "lgé", "BSpace", "Left", "o", "Enter")
    becomes(renderer, "tone.stretch", "log")
    console.type(":set transfer wobble\r")
    console.shows("'wobble'")
    console.press("5")
    console.shows("newest first", "'wobble'")


def test_pasted_text_and_unknown_keys_change_nothing(console, renderer):
    console.type("\033[99;7t\033Ot")
    console.tmux("set-buffer", "quit this\n")
    console.tmux("paste-buffer", "-p")
    console.shows(":quit this", "Esc cancel")
    assert [renderer.ask("get transfer"), renderer.ask("get threshold.min")] == ["avip", "auto"]


def test_escape_never_leaves_and_q_leaves_the_renderer_running(console, renderer):
    console.press("Escape", "Escape", "?")
    console.shows("Keys of the console")
    console.press("Escape", "Escape", "Q")
    console.shows("End the renderer?")
    console.press("n", ":", "quit", "Enter", "Enter", "q")
    console.shows("exit=0.")
    assert renderer.ask("status")
    assert_restored(console)


def test_two_consoles_stay_in_step(console, renderer):
    with Terminal() as other:
        other.start_console(renderer.socket_path)
        other.shows("transfer avip")
        console.press("T")
        other.shows("transfer mip")
        other.type(":set threshold.min 5sigma\r")
        console.shows("= 5σ")
        other.leave_console()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGSEGV])
def test_the_terminal_is_restored_after_a_signal(terminal, renderer, ending):
    terminal.start_console(renderer.socket_path)
    terminal.shows("Histogram")
    assert terminal.variable("mouse_any_flag") == "1"
    os.kill(terminal.child_pid(), ending)
    terminal.shows("exit=139." if ending == signal.SIGSEGV else "exit=0.")
    assert_restored(terminal)


def test_either_program_can_be_killed_and_restarted(terminal, cubes):
    path = f"{terminal.folder.name}/socket"
    terminal.start_console(path)
    terminal.shows("Waiting for the renderer")
    with Renderer(cubes / "first.fits", socket_path=path) as first:
        terminal.shows("transfer avip")
        first.process.send_signal(signal.SIGSTOP)
        terminal.press("t", "?")
        terminal.shows("Keys of the console", "not responding")
        first.kill()
        terminal.press("Escape")
        terminal.shows("Waiting for the renderer")
    with Renderer(cubes / "first.fits", "--set", "transfer=mip", socket_path=path) as second:
        terminal.shows("transfer mip")
        os.kill(terminal.child_pid(), signal.SIGKILL)
        terminal.shows("exit=137.")
        terminal.start_console(path)
        terminal.shows("transfer mip")
        terminal.press("Q", "y")
        terminal.shows("exit=0.")
        assert second.process.wait(30) == 0


def test_every_page_survives_any_size(console, renderer):
    for count, (width, height) in enumerate([(1, 1), (9, 3), (20, 6), (40, 12), (300, 2), (2, 90), (250, 70)]):
        console.tmux("resize-window", "-x", width, "-y", height)
        console.press("1", "3", "4", "End", "5", "?", "End", "Q", "n", "2", "Up", "Left", ":",
                      f"set camera.roll {count + 1}", "Enter")
        becomes(renderer, "camera.roll", count + 1)
    screen = console.wait_until(lambda screen: "q leave" in screen.splitlines()[-1], "the hints at the bottom")
    assert len(screen.splitlines()) == 70


def test_it_works_without_colour_or_utf8(terminal, renderer):
    terminal.start_console(renderer.socket_path, "LC_ALL=C", "TERM=vt100")
    terminal.shows("Histogram")
    terminal.type(":set threshold.min 3sigma\r")
    assert terminal.shows("= 3sigma", "###", "Left Right").isascii()
    assert not re.search(r"\033\[[34][0-7]m", terminal.tmux("capture-pane", "-p", "-e"))
    terminal.leave_console()


def test_night_colours_are_all_red_and_are_remembered(console, renderer):
    def is_red(_):
        colours = {colour for row in console.cells() for cell in row for colour in (cell.foreground, cell.background)}
        return all(colour and colour[1:] == (0, 0) for colour in colours) and len(colours) > 3
    assert not is_red(None)
    console.press("n")
    console.wait_until(is_red, "nothing but red and black")
    console.press("q")
    console.shows("exit=0.")
    console.start_console(renderer.socket_path)
    console.shows("transfer avip")
    console.wait_until(is_red, "the same after a restart")


def test_an_unusable_terminal_is_named(terminal, renderer):
    terminal.start_console(renderer.socket_path, "TERM=dumb")
    terminal.shows('type "dumb"', "exit=1.")


def test_text_from_files_cannot_steer_the_terminal(console, renderer, tmp_path):
    write_noise_cube(tmp_path / "a\033]2;owned\007\u009b31m\u202e.fits")
    title = console.variable("pane_title")
    console.type(f":datasets {tmp_path}\r")
    console.shows("a?]2;owned??31m?")
    console.press("Enter", "5")
    console.shows("open: ", "owned??31m?")
    assert console.variable("pane_title") == title


def test_no_default_binding_hides_a_key_of_the_consoles_own(renderer):
    assert not {row["key"] for row in renderer.ask("describe")["keys"]} & set("hjbB!A+zZuUnqQ?:1234567")
