"""What the live renderer and the console do with a scene of volumes."""
import numpy as np
import pytest

from program import Renderer, read_png, render, vitrine, wait_for
from scenes import decode, gas, star, write
from terminal import Terminal


@pytest.fixture(scope="module")
def nebula(tmp_path_factory):
    return write(tmp_path_factory.mktemp("nebula") / "nebula.cfg", stars=[star((0.3, 0.3, 0), 0)],
                 volumes=[gas("rgb(0.5, 0.2, 0.1)", 1, "smoothstep(0.5, 0.2, r)"), gas(0, 9, size=0.2)])


def test_a_scene_is_shown_live_and_declines_what_only_a_cube_has(nebula, beads_file):
    with Renderer(nebula, "--set", "overlay=off") as renderer:
        status = renderer.ask("status")
        assert (status["volumes"], status["stars"], status["model"], status["shape"]) == (2, 1, True, None)
        assert renderer.ask("histogram") is None
        assert "scene" in renderer.refusal("step threshold.min") and "scene" in renderer.refusal("reading")
        picture = renderer.screenshot()
        assert np.array_equal(picture, render(nebula, {"overlay": "off"}))
        for command in "smooth gauss5", "transfer mip", "crop.x 5,9", "slice pv", "cursor 0,0,0", "ratio ray":
            renderer.ask(f"set {command}")
        assert np.array_equal(renderer.screenshot(), picture)
        renderer.ask("step exposure 4")
        assert renderer.screenshot().sum() > 1.2 * picture.sum()
        renderer.ask(f'open "{beads_file}"')
        assert "volumes" not in renderer.ask("status") and renderer.ask("get exposure") == 0


def test_the_overlay_labels_a_scene_as_a_model_and_draws_no_box(nebula):
    size = (400, 340)
    marks = np.abs(render(nebula, {}, size) - render(nebula, {"overlay": "off"}, size)).max(2) > 0
    assert marks[:60, :100].sum() > 50 and not marks[80:].any()


def test_a_still_of_a_scene_can_be_made_again_from_its_recipe(nebula):
    first, again = nebula.with_name("first.png"), nebula.with_name("again.png")
    vitrine("render", nebula, "-o", first, "--size", "64x48", "--set", "exposure=1.5", "--set", "compositing=ordinary")
    vitrine("render", first, "-o", again)
    assert np.array_equal(read_png(first), read_png(again))
    assert not np.array_equal(read_png(first), render(nebula, size=(64, 48)))


def test_a_show_dissolves_from_a_cube_to_a_scene(nebula, beads_file):
    show, output = nebula.with_name("show.cfg"), nebula.with_name("moment.png")
    show.write_text(f"""format = 1; cues = ({{ title = "Cube"; dataset = "{beads_file}"; }},
                    {{ title = "Scene"; dataset = "nebula.cfg"; transition = 2; }});""")

    def moment(cue, time_s):
        vitrine("render", show, "-o", output, "--size=64x48", "--set=overlay=off", "--cue", cue, "--time", time_s)
        return decode(read_png(output))
    cube, between, scene = moment(1, 9), moment(2, 1), moment(2, 2)
    assert np.abs(cube - scene).max() > 0.2 and between == pytest.approx((cube + scene) / 2, abs=0.01)


def test_the_console_offers_a_scene_its_own_settings(nebula):
    with Renderer(nebula) as renderer, Terminal() as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.shows("MODEL")
        terminal.press("2")
        terminal.shows("volumes: 2, stars: 1", "exposure 0", "compositing emissive")
        terminal.press("Right")
        wait_for(lambda: renderer.ask("get exposure") == 0.25, "the exposure to change")
        terminal.leave_console()
