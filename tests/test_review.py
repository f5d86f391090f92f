"""A review as it is lived: the queue, verdicts, crashes, and each way of steering it."""
import os
import resource
import time

import numpy as np
import pytest
from astropy.io import fits
from astropy.table import Table

import detections
from desktop import Desktop
from detections import INSIDE, LARGE_ID, LOOK_S, REACH, SHAPE, SOURCES, crop, in_hand, verdicts
from program import Client, Renderer, preview_pixels, render, wait_for
from terminal import Terminal
from test_osc import Desk, message


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return detections.write(tmp_path_factory.mktemp("run"))


@pytest.fixture
def start(run, tmp_path):
    return lambda *arguments, env=dict(os.environ), **options: detections.start(run, tmp_path, *arguments, env=env,
                                                                                **options)


@pytest.fixture(scope="module")
def shared(run, tmp_path_factory):
    with detections.start(run, tmp_path_factory.mktemp("home"), env=dict(os.environ)) as renderer:
        yield renderer


@pytest.fixture
def review(shared, tmp_path):
    """At the first source of a new review."""
    for line in ("reset", "sort", "filter", f"review {tmp_path}/new.review"):
        shared.ask(line)
    return shared


def together(renderer, *lines):
    renderer.client.send(*lines)
    return [renderer.client.reply() for _ in lines]


def look_at(renderer, number):
    wait_for(lambda: in_hand(renderer) == number, f"source {number}")
    renderer.ask("card")
    time.sleep(LOOK_S)


def test_the_queue_visits_each_source_in_the_cube_and_crops_to_it(review):
    assert "first" in review.refusal("previous") and review.ask("get mask") == "outline"
    for number in INSIDE:
        assert number == INSIDE[0] or review.ask("next") == number
        for (low, high), centre, side in zip(crop(review), SOURCES[number], SHAPE):
            assert 0 <= low <= max(0, centre - REACH - 2) and min(side - 1, centre + REACH + 2) <= high < side
            assert high - low < 20
        assert review.ask("card")["id"] == number
    assert "last source; 4" in review.refusal("next")
    assert [review.ask(line) for line in ("previous", "back", "go")] == [4, 2, 4]
    assert "no source 77" in review.refusal("source 77")
    assert review.ask("source 9") == 9 and review.ask("get crop.x") == "all"
    assert [review.ask(line) for line in ("next", "source first", "source last")] == [4, 1, LARGE_ID]


def test_a_faint_and_a_bright_source_each_fill_the_middle_with_their_own_levels(review, run):
    cube = fits.getdata(run / "cube.fits")
    review.ask("set overlay off")
    for number in (2, 4):
        review.ask(f"source {number}")
        (x0, x1), (y0, y1), (z0, z1) = crop(review)
        voxels, levels = cube[z0:z1 + 1, y0:y1 + 1, x0:x1 + 1], review.ask("status")["levels"]
        assert np.quantile(voxels[voxels >= levels["min"]], 0.98) < levels["white"] < 1.001 * voxels.max()
        light = review.screenshot().max(axis=2)
        rows, columns = np.nonzero(light > 100)
        assert len(rows) > 40 and abs(rows.mean() - 35.5) < 2 and abs(columns.mean() - 47.5) < 2
    together(review, "set crop.x 30,40", "set crop.y 0,10")
    wait_for(lambda: 7.8 < review.ask("status")["levels"]["white"] < 8.3, "plain noise to stay faint")
    review.ask("set tone.white 7")
    review.ask("previous")
    assert review.ask("status")["levels"]["white"] == 7


def test_a_crop_in_focus_has_the_colours_of_a_cube_cut_to_it(run, tmp_path):
    part = tmp_path / "part.fits"
    fits.writeto(part, fits.getdata(run / "cube.fits")[24:44], fits.getheader(run / "cube.fits"))
    look = {"overlay": "off", "camera.projection": "parallel", "camera.azimuth": 0, "camera.elevation": 0,
            "threshold.min": 5, "tone.white": 100, "opacity": 0.3, "cube.depth": 0.64}
    cut = render(part, look | {"cube.depth": 0.2})
    whole, focused = (render(run / "cube.fits", look | {"crop.z": "24,43", "crop.focus": on}) for on in ("off", "on"))
    assert np.abs(focused - cut).max() <= 3 < 20 < np.abs(whole - cut).max()


def test_a_flight_has_its_source_in_view_from_the_first_frame(review):
    for line in ("set overlay off", "set review.flight 10", "source 4"):
        review.ask(line)
    assert (preview_pixels(review.ask("preview")).max(axis=2) > 100).any()
    flying = review.ask("get camera.distance")
    review.ask("reset review.flight")
    review.ask("reset camera")
    assert review.ask("get camera.distance") < 0.7 * flying


def test_the_field_comes_back_as_it_was_and_keeps_the_source_in_hand(review):
    def view():
        return [review.ask(f"get {name}") for name in ("crop.z", "cube.depth", "camera.distance", "camera.target")]

    for line in ("set review.flight 0", "field on", "set cube.depth 9", "source 2"):
        review.ask(line)
    near = view()
    assert near[1] < 2
    assert review.ask("field") is True and view() == ["all", 9, 2.3, "0,0,0"] and in_hand(review) == 2
    assert review.ask("field") is False and view() == near


def test_a_bookmark_brings_a_source_back_and_another_dataset_is_not_framed_like_one(start, run, tmp_path):
    with start() as renderer:
        together(renderer, f"review {tmp_path}/a.review", "next", "bookmark second", "next")
        renderer.ask("recall second")
        assert renderer.ask("verdict real")["id"] == 2 and renderer.ask("status")["review"]["file"].endswith("a.review")
        renderer.ask(f"open {run}/cube.fits")
        assert [renderer.ask(f"get {name}") for name in ("camera.distance", "cube.depth")] == [2.3, 0.7]
        assert renderer.ask("status")["review"] is None


def test_a_cube_held_as_an_overview_shows_its_sources_at_full_resolution(review, start):
    with start("--set", "cube.memory=0.25", "--set", "overlay=off") as overview:
        assert "merged" in str(overview.ask("status")["notes"])
        overview.ask("source 4")
        assert "merged" not in str(overview.ask("status")["notes"])
        together(review, "set overlay off", "source 4")
        assert np.abs(overview.screenshot() - review.screenshot()).max() <= 3


def test_a_verdict_lands_only_on_the_source_that_is_on_display(review):
    first, second = together(review, "verdict real", "verdict artefact")
    assert first["value"] == {"id": 1, "verdict": "real", "next": 2} and "on its way" in second["error"]
    assert "on its way" in together(review, "next", "verdict edit")[1]["error"]
    assert "not on display" in review.refusal("verdict edit for 2")
    assert not together(review, "previous", "judge edit for 4")[1]["ok"]
    review.ask("set source 4")
    assert "not on display" in review.refusal("verdict edit")
    assert verdicts(review) == {1: "real"}
    assert all(reply["ok"] for reply in together(review, "source 4", "verdict edit for 4 two of them"))
    card = together(review, "previous", "card")[1]["value"]
    assert (card["id"], card["verdict"], card["note"]) == (4, "edit", "two of them")


def test_a_press_is_refused_until_the_source_has_been_seen(review):
    for _ in range(20):
        review.ask("source 1")
        began = time.monotonic()
        review.ask("next")
        reply, = together(review, "judge real")
        if time.monotonic() - began < 0.3:
            break
    assert "double press" in reply["error"]
    time.sleep(LOOK_S)
    assert review.ask("judge artefact")["id"] == 2


def test_a_slip_can_be_mended_though_the_filter_has_dropped_its_source(review):
    assert review.ask("filter verdict = none") == 5
    review.ask("verdict real")
    assert review.ask("status")["review"]["listed"] == 4
    assert review.ask("previous") == 1
    assert review.ask("verdict artefact")["next"] == 2
    assert "nonsense" in review.refusal("filter nonsense > 2") and "nonsense" in review.refusal("sort nonsense")
    assert review.ask("sources")["filter"] == "verdict = none"


def test_watchers_are_sent_the_card_at_once_and_after_each_change(review):
    def hears(number, note):
        while (line := watcher.receive()).get("event") != "card" or line["value"]["id"] != number:
            pass
        return line["value"] if line["value"]["note"] == note else hears(number, note)

    watcher = Client(review.socket_path)
    watcher.send("watch")
    assert hears(1, "") == review.ask("card")
    review.ask("note faint")
    hears(1, "faint")
    review.ask("next")
    assert hears(2, "") == review.ask("card")
    watcher.close()


def test_a_file_that_is_no_review_is_left_alone_and_the_review_goes_on(review, run):
    before, kept = (run / "sources.csv").read_bytes(), review.ask("status")["review"]["file"]
    review.refusal(f"review {run}/sources.csv")
    review.refusal(f"export {run}/sources.csv")
    review.ask("verdict real")
    assert (run / "sources.csv").read_bytes() == before and review.ask("status")["review"]["file"] == kept


@pytest.mark.parametrize("is_named", [False, True])
def test_a_killed_review_loses_nothing_and_goes_on_where_it_was(start, tmp_path, is_named):
    with start() as renderer:
        socket_path = renderer.socket_path
        for line in ("sort f_sum down", "filter f_sum > 11", f"review {tmp_path}/a.review" if is_named else "next"):
            renderer.ask(line)
        renderer.ask('verdict real "bright, \\"ünd\\" broad"')
        if is_named:
            state = tmp_path / "state/vitrine"
            wait_for(lambda: any("a.review" in path.read_text() for path in state.rglob("*.json")), "the saved state")
        renderer.ask("verdict artefact")
        renderer.kill()
        with start(socket_path=socket_path if is_named else None) as again:
            listed = again.ask("sources")
            assert [(row["id"], row["verdict"], row["note"]) for row in listed["rows"]] == [
                (4, "real", 'bright, "ünd" broad'), (1, "artefact", ""), (LARGE_ID, "none", ""), (2, "none", "")]
            assert (listed["sort"], listed["filter"]) == ({"column": "f_sum", "down": True}, "f_sum > 11")
            assert again.ask("review")["source"] == LARGE_ID if is_named else again.ask("next") == LARGE_ID


def test_a_verdict_that_the_disk_refuses_is_neither_acknowledged_nor_passed_by(start):
    with start(restore_signals=False) as renderer:
        size = os.path.getsize(renderer.ask("review")["file"])
        limits = resource.prlimit(renderer.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(renderer.process.pid, resource.RLIMIT_FSIZE, (size + 9, limits[1]))
        assert "too large" in renderer.refusal("verdict real")
        assert in_hand(renderer) == 1 and verdicts(renderer) == {}
        resource.prlimit(renderer.process.pid, resource.RLIMIT_FSIZE, limits)
        renderer.ask("verdict edit")
    with start() as again:
        assert verdicts(again) == {1: "edit"}


def test_a_second_renderer_may_look_but_not_judge(review, start):
    with start("--set", f"review.file={review.ask('status')['review']['file']}") as second:
        assert second.ask("next") == 1
        second.refusal("verdict real")
    assert review.ask("verdict edit")["id"] == 1


def test_a_review_and_its_export_go_where_the_kernel_finds_a_name_with_a_link_in_it(review, tmp_path):
    (tmp_path / "far/inner").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "far/inner")
    review.ask(f"review {tmp_path}/link/../one.review")
    review.ask(f"export {tmp_path}/link/../one.csv")
    assert {path.name for path in (tmp_path / "far").iterdir()} == {"inner", "one.review", "one.csv"}


def test_a_mask_alone_lists_its_sources_and_edits_show_in_list_card_and_export(run, tmp_path):
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    with Renderer(run / "cube.fits", env=env) as renderer:
        assert "no sources" in renderer.refusal("next") and "no show" in renderer.refusal("go")
        renderer.ask(f"set mask.with {run}/mask.fits")
        assert renderer.ask("status")["sources"] == 4 and renderer.ask("next") == 1
        voxels = renderer.ask("card")["measured"]["voxels"]
        for line in ("merge 1 2", "delete 4", "set brush.source new", "paint 80 60 10 0"):
            renderer.ask(line)
        rows = renderer.ask("sources")["rows"]
        assert [row["mask"] for row in rows] == ["edited", "removed", "removed", None, "new"]
        assert renderer.ask("card")["measured"]["voxels"] == 2 * voxels
        renderer.ask(f"source {rows[-1]['id']}")
        renderer.ask("verdict real")
        table = Table.read(renderer.ask("export"))
        assert (table["id"][-1], table["verdict"][-1]) == (rows[-1]["id"], "real")
        assert list(table["mask_change"]) == ["edited", "removed", "removed", "none", "new"]


def test_osc_may_step_but_writes_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    desk = Desk(run / "cube.fits")
    with desk.socket, desk.renderer as renderer:
        renderer.ask(f"set catalogue.with {run}/sources.csv")
        assert desk.tell(message("/vitrine/next"), message("/vitrine/go")) == []
        wait_for(lambda: renderer.ask("get source") == "2", "the second source")
        barred = ["verdict/real", "judge/real", "note/x", "review", "export", "sort/x", "set/review.file/x"]
        assert len(desk.tell(*(message(f"/vitrine/{words}") for words in barred))) == len(barred)
        assert renderer.ask("status")["review"] is None and not list(tmp_path.rglob("*.review"))
        renderer.ask(f"review {tmp_path}/mine.review")
        desk.tell(message("/vitrine/reset/review"), message("/vitrine/reset"))
        assert renderer.ask("get review.file") == f"{tmp_path}/mine.review"


def test_keys_a_clicker_and_a_gamepad_judge_but_not_for_visitors(start, devices, tmp_path):
    def press(keys):
        desktop.xdotool("windowfocus", desktop.window(), "key", *keys.split())

    with Desktop((200, 150)) as desktop, start("--unattended", display="window",
                                               env=desktop.environment | devices.environment) as renderer:
        press("k")
        wait_for(lambda: renderer.ask("get source") == "1", "a visitor's step")
        time.sleep(LOOK_S)
        press("g Next")
        wait_for(lambda: renderer.ask("get source") == "2", "a clicker's step")
        assert renderer.ask("status")["review"] is None and not list(tmp_path.rglob("*.review"))
        renderer.ask("unattended off")
        time.sleep(LOOK_S)
        press("a")
        look_at(renderer, 4)
        devices.hold("RIGHT_BUMPER")
        look_at(renderer, LARGE_ID)
        devices.hold("Y")
        wait_for(lambda: verdicts(renderer) == {2: "artefact", 4: "real", LARGE_ID: "edit"}, "the verdicts")


def test_a_whole_review_through_the_console(start, tmp_path):
    with start() as renderer, Terminal((120, 40), cwd=tmp_path) as terminal:
        terminal.start_console(renderer.socket_path)
        terminal.click("Review")
        terminal.shows("Model 5")
        terminal.press("k")
        for number, key in zip(INSIDE, "gagw"):
            look_at(renderer, number)
            terminal.shows(renderer.ask("card")["name"])
            if number == 2:
                terminal.type("t=a sidelobe\n")
                wait_for(lambda: renderer.ask("card")["note"], "the note")
            terminal.press(key)
        terminal.shows("all in the cube have a verdict")
        terminal.type(":export done.xml\n")
        wait_for((tmp_path / "done.xml").exists, "the export")
        terminal.leave_console()
    table = Table.read(tmp_path / "done.xml")
    assert list(table["id"]) == list(SOURCES) and list(table["f_sum"]) == [row[3] for row in SOURCES.values()]
    assert list(table["verdict"]) == ["real", "artefact", "none", "real", "edit"] and table["note"][1] == "=a sidelobe"
