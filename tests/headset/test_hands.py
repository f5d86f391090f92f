"""The hands, the docent and the visitor, with Monado's scripted controllers. One renderer serves all the tests."""
import re
import time
from dataclasses import replace

import numpy as np
import pytest
from astropy.io import fits
from astropy.table import Table
from scipy import ndimage
from scipy.spatial.transform import Rotation

import beads
import detections
from monado import EYE_SIZE, HALF_ANGLES, Hand, Head
from program import Client, read_png, render, wait_for
from sightings import find_beads, wait_for_beads, wait_for_frames
from wrist import WRIST, aiming_at, on_panel

TIP_M = 0.04
# Out of sight, where a controller cannot be taken for a bead.
LEFT, RIGHT = Hand((-0.1, -0.8, -0.3)), Hand((0.1, -0.8, -0.3))


def turn(order, *angles_deg):
    return Rotation.from_euler(order, angles_deg if len(order) > 1 else angles_deg[0], degrees=True)


class Visit:
    def __init__(self, monado, renderer):
        self.monado, self.renderer, self.ask = monado, renderer, renderer.ask
        self.head = Head()

    def tell(self, *lines):
        """All at once, since each round trip takes a frame."""
        self.renderer.client.send(*lines)
        assert all([self.renderer.client.reply()["ok"] for _ in lines])

    def set(self, settings):
        self.tell(*(f"set {name} {value}" for name, value in settings.items()))

    def hold(self, left=None, right=None, head=None):
        """Returns once the renderer has seen them."""
        self.head = head or self.head
        self.monado.move(self.head, left, right)
        wait_for_frames(self.renderer, 1)

    def drag(self, control, start, end):
        """With the right hand."""
        for hand in (start, replace(start, **{control: 1}), replace(end, **{control: 1}), end):
            self.hold(right=hand)

    def pretend(self, words):
        (self.monado.folder / "pretend.new").write_text(words)
        (self.monado.folder / "pretend.new").rename(self.monado.folder / "pretend")

    def hears(self, text):
        """Returns a function that waits for the log to say this once more than it has."""
        count = self.renderer.log().count(text)
        return lambda: wait_for(lambda: self.renderer.log().count(text) > count, repr(text))

    def light_at(self, point_m):
        column, row = np.round(self.head.project(0, np.array([point_m]))[0]).astype(int)
        return self.monado.eyes()[0][row, column].min()


@pytest.fixture(scope="module")
def shared(installed_monado, launch, quirks):
    installed_monado.start()
    with launch(PRETEND=installed_monado.folder / "pretend", **quirks("reports meddles")) as renderer:
        yield Visit(installed_monado, renderer)


@pytest.fixture
def visit(shared, source):
    shared.pretend("")
    shared.head = Head()
    shared.monado.move(shared.head)
    shared.tell("unattended off", "set hands.lock on", "recentre", f"open {source}")
    shared.tell("reset", "reset hands", *(f"set {name} {value}" for name, value in beads.SETTINGS.items()))
    return shared


def test_the_runtime_accepts_the_bindings_of_all_five_models(visit):
    accepted = re.findall(r"quirks: accepted /interaction_profiles/(\S+)", visit.renderer.log())
    assert sorted(accepted) == ["htc/vive_controller", "khr/simple_controller", "microsoft/motion_controller",
                                "oculus/touch_controller", "valve/index_controller"]


def test_each_eye_equals_the_offscreen_picture_from_its_pose(visit):
    def offscreen(head, eye):
        """The camera that stands where the eye is, resampled as the compositor shows an eye."""
        rotation = head.rotation
        target = head.position_m + rotation.apply(head.eye_offset_m(eye) + (0, 0, -1.5)) + (0, 0, 1.5)
        azimuth, pitch, roll = rotation.as_euler("YXZ", degrees=True)
        still = render(path, beads.SETTINGS | {
            "camera.target": "%r,%r,%r" % tuple(map(float, target)), "camera.azimuth": azimuth,
            "camera.elevation": -pitch, "camera.roll": -roll, "camera.fov": 90}, (256, 256))[..., 0]
        tangents = [((2 * np.arange(size) + 1) / size - 1) * np.tan(half) for size, half in zip(EYE_SIZE, HALF_ANGLES)]
        return ndimage.map_coordinates(still, np.meshgrid(*[(t + 1) * 128 - 0.5 for t in tangents])[::-1], float, 1)

    def error(seen, expected):
        return np.abs(seen[..., 0] - expected)[expected > 20].mean()

    path = visit.monado.folder / "blobs.fits"
    z, y, x = np.indices((beads.SIDE,) * 3)
    blobs = sum(np.exp(-((x - bx) ** 2 + (y - by) ** 2 + (z - bz) ** 2) / 30) for bx, by, bz in beads.VOXELS)
    fits.writeto(path, blobs.astype("f4"))
    visit.ask(f"open {path}")
    visit.set(beads.SETTINGS)
    head = Head((0.3, -0.1, -0.1), turn("YXZ", 15, 6, -10), 0.08, ((-0.9, 0.6, 0.7, -0.85), (-0.6, 0.9, 0.7, -0.85)))
    visit.hold(head=head)
    expected = [offscreen(head, eye) for eye in (0, 1)]
    wait_for(lambda: max(map(error, visit.monado.eyes(), expected)) < 3, "both eyes to equal the stills")
    assert error(visit.monado.eyes()[0], expected[1]) > 30


def test_a_grab_moves_and_turns_the_cube_with_a_tick_and_a_recorded_cue_keeps_it(visit):
    ticked = visit.hears("quirks: tick /user/hand/right")
    end = Hand((0.25, -0.75, -0.2), turn("YZ", 10, 12))
    visit.drag("grip", RIGHT, end)
    carried_m = end.rotation.apply(beads.IN_THE_ROOM_M - RIGHT.position_m) + end.position_m
    wait_for_beads(visit.monado, points_m=carried_m)
    ticked()

    recorded = visit.ask("record")["file"]
    visit.hold(right=replace(end, stick_press=True))
    assert visit.ask("get camera.offset") == "0,0,0"
    visit.hold()
    visit.ask(f"open {recorded}")
    visit.ask("cue 1 at end")
    wait_for_beads(visit.monado, points_m=carried_m)
    visit.ask("end")


def test_two_hands_scale_the_cube_about_themselves_and_stereo_stays_true(visit):
    visit.hold(LEFT, RIGHT)
    visit.hold(replace(LEFT, grip=1), replace(RIGHT, grip=1))
    visit.hold(Hand((-0.06, -0.5, -0.1), grip=1), Hand((0.06, -0.5, -0.1), grip=1))
    visit.hold()
    wait_for_beads(visit.monado, points_m=0.6 * (beads.IN_THE_ROOM_M - (0, -0.8, -0.3)) + (0, -0.5, -0.1))
    assert visit.ask("get camera.distance") == pytest.approx(1.5 / 0.6)


def test_the_stick_moves_the_thresholds_unless_the_docent_has_locked_it(visit):
    def flick(stick):
        visit.hold(LEFT)
        visit.hold(replace(LEFT, stick=stick))
        visit.hold(LEFT)
        return visit.ask("get threshold.min"), visit.ask("get threshold.max")

    visit.ask("set hands.lock on")
    assert flick((0, 1)) == (0.2, "none")
    visit.ask("set hands.lock off")
    lower, upper = flick((0, 1))
    assert float(lower) > 0.2 and upper == "none"
    assert float(flick((-1, 0))[1]) < 1


def test_the_wrist_panel_is_a_quad_layer_whose_buttons_give_commands(visit):
    def press(column, row):
        hand = aiming_at(column, row)
        visit.hold(WRIST, replace(hand, trigger=1))
        visit.hold(WRIST, hand)

    layered, saved = visit.hears("quirks: layers quad picture+depth"), visit.hears("vitrine: saved")
    visit.hold(WRIST, RIGHT)
    visit.hold(replace(WRIST, b=True), RIGHT)
    layered()
    press(600, 324)  # the colour map's value
    assert visit.ask("get colormap") == "gray"
    press(600, 120)  # the first of its choices
    assert visit.ask("get colormap") == "auto"
    press(310, 52)
    assert visit.ask("get hands.tool") == "cursor"

    visit.set({"hands.tool": "crop", "colormap": "gray"})
    visit.hold(WRIST, RIGHT)
    column, row = np.round(visit.head.project(0, on_panel(372, 52)[None])[0]).astype(int)
    wait_for(lambda: np.abs(visit.monado.eyes()[0][row, column] - (26, 107, 97)).max() <= 2, "the console's choice")
    press(880, 868)
    saved()
    snapshot, = visit.monado.folder.glob(".local/share/vitrine/snapshots/*.png")
    assert len(find_beads(read_png(snapshot))) == 3
    visit.hold(replace(WRIST, b=True), RIGHT)
    assert not visit.ask("status")["headset"]["panel"]


def test_the_cursor_reads_the_voxel_at_the_tip_and_a_dragged_box_crops(visit, source):
    first, second = (Hand(point_m + (0, 0, TIP_M)) for point_m in beads.IN_THE_ROOM_M[:2])
    visit.hold(right=RIGHT)
    visit.hold(right=replace(RIGHT, a=True))
    visit.drag("trigger", first, second)
    reading, (x, y, z) = visit.ask("reading"), beads.VOXELS[1]
    assert reading["voxel"] == [x, y, z] and reading["spectrum"]["values"] == list(fits.getdata(source)[:, y, x])
    visit.hold(right=replace(RIGHT, a=True))
    visit.drag("trigger", first, second)
    assert [visit.ask(f"get crop.{axis}") for axis in "xyz"] == ["9,37", "30,38", "6,40"]


def test_a_hand_paints_a_stroke_that_the_panel_undoes_as_one_edit(visit):
    start_m = beads.IN_THE_ROOM_M[2] + (0, 0, TIP_M)
    visit.set({"hands.tool": "paint", "brush.radius": 0})
    visit.drag("trigger", Hand(start_m), Hand(start_m + (0, 6 / beads.SIDE, 0)))
    try:
        wait_for(lambda: (visit.ask("status")["mask"] or {}).get("edits") == 1, "the stroke")
        (x, y, z), painted = beads.VOXELS[2], fits.getdata(visit.ask(f"save-mask {visit.monado.folder}/painted.fits"))
        assert np.argwhere(painted).tolist() == [[z, y + step, x] for step in range(7)]
        visit.hold(WRIST, RIGHT)
        visit.hold(replace(WRIST, b=True), RIGHT)
        for column, line in (920, 0), (500, 1), (150, 10):  # the mask's page, the eraser, and undo
            hand = aiming_at(column, 52 + 68 * line)
            visit.hold(WRIST, replace(hand, trigger=1))
            visit.hold(WRIST, hand)
        wait_for(lambda: visit.ask("status")["mask"]["undone"] == 1, "the undo")
        assert visit.ask("get hands.tool") == "erase"
    finally:
        visit.ask("mask-revert")


def test_a_whole_review_with_the_controllers_alone(visit):
    def flick(*sticks, **buttons):
        for stick in sticks:
            visit.hold(WRIST, replace(RIGHT, stick=stick, **buttons))
        visit.hold(WRIST, RIGHT)

    def press(column, line):
        hand = aiming_at(column, 52 + 68 * line)
        visit.hold(WRIST, replace(hand, trigger=1))
        visit.hold(WRIST, hand)

    def look_at(number):
        wait_for(lambda: detections.in_hand(visit.renderer) == number, f"source {number}")
        visit.ask("card")
        time.sleep(detections.LOOK_S)

    def is_at(point_m):
        light = np.clip(visit.monado.eyes()[0][280:].min(axis=2) - 200, 0, None)
        expected = visit.head.project(0, np.array([point_m]))[0] - (0, 280)
        return light.any() and np.abs(ndimage.center_of_mass(light)[::-1] - expected).max() < 4

    run = detections.write(visit.monado.folder)
    visit.tell(f"open {run}/cube.fits", *(f"set {name} {path}" for name, path in detections.settings(run).items()))
    visit.set({"threshold.min": 5, "tone.white": "auto", "review.flight": 10})
    visit.hold(WRIST, RIGHT)
    visit.hold(replace(WRIST, b=True), RIGHT)
    press(960, 1)  # the next source
    look_at(1)

    # The next source takes the place to which this one is carried, with no flight.
    for hand in (replace(RIGHT, grip=1), Hand((0.6, -1.1, 0.1), grip=1)):
        visit.hold(WRIST, hand)
    flick((0, 1), (1, 0))  # a thumb that rolls on gives one command
    look_at(2)
    distance = visit.ask("get camera.distance")
    wait_for(lambda: is_at((0.5, -0.3, -1.1)), "the source where the last one was")
    assert visit.ask("get camera.distance") == distance

    for stick, number in (((0, 1), 4), ((-1, 0), 2), ((0, -1), 4)):
        flick(stick)
        look_at(number)
    flick((0, 0), stick_press=True)
    look_at(detections.LARGE_ID)
    exported = visit.hears("exported")
    for column, line in ((130, 4), (130, 2), (880, 7)):  # a note, real, and the export
        press(column, line)
    exported()
    table = Table.read(*visit.monado.folder.glob(".local/share/vitrine/reviews/*.xml"))
    assert list(table["verdict"]) == ["real", "artefact", "none", "edit", "real"] and table["note"][4] == "sidelobe"


def test_a_sources_card_stands_in_the_room_to_the_left(visit):
    def misses():
        """Of the card's inner edge, which starts 22 degrees to the left on a card 1.5 m away."""
        edges = [np.flatnonzero((eye[..., 2] > 16).sum(axis=0) > 80).max(initial=0) for eye in visit.monado.eyes()]
        return [abs(edge - visit.head.project(eye, np.array([edge_m]))[0, 0]) for eye, edge in enumerate(edges)]

    half_deg = 11 * 1.15
    edge_m = turn("Y", 22 + half_deg).apply((1.5 * np.radians(half_deg), 0, -1.5))
    (visit.monado.folder / "card").mkdir()
    run = detections.write(visit.monado.folder / "card")
    visit.tell(f"open {run}/cube.fits", *(f"set {name} {path}" for name, path in detections.settings(run).items()))
    visit.set({"threshold.min": 1000, "overlay": "show", "catalogue.markers": "off", "source": 1})
    for head in Head(), Head((0.2, 0, 0.1), turn("Y", 25)):
        visit.hold(head=head)
        wait_for(lambda: max(misses()) < 3, "the card's edge")


def test_controllers_panels_and_gas_hide_what_is_behind_them(visit):
    def shows(point_m, is_seen):
        wait_for(lambda: visit.light_at(point_m) > 215 if is_seen else visit.light_at(point_m) < 170, "the occlusion")

    bead_m, eye_m = beads.IN_THE_ROOM_M[0], visit.head.eye_offset_m(0)
    for share in (0.7, 1.25, 0.7):
        visit.hold(right=Hand(eye_m + share * (bead_m - eye_m) - (0.035, 0, 0), turn("Y", 90)))
        shows(bead_m, share > 1)
    visit.hold()
    visit.ask("set overlay on")
    for distance_m in (1.2, 1.8, 1.2):
        before_panel_m = turn("Y", 27).apply((0, 0, -distance_m))
        visit.ask("set camera.offset %f,%f,%f" % tuple(before_panel_m - bead_m))
        shows(before_panel_m, distance_m < 1.5)


def test_the_compositor_is_given_the_depth_of_the_gas(visit):
    visit.pretend("measures")
    nearest_m = -beads.IN_THE_ROOM_M[:, 2].max()
    wait_for(lambda: abs(float(([0] + re.findall(r"nearest (\S+) m", visit.renderer.log()))[-1]) - nearest_m) < 0.04,
             "the nearest bead's depth")


def test_the_docent_points_and_brings_the_cube_back(visit):
    def pink():
        picture = visit.monado.eyes()[0]
        return np.argwhere((picture[..., 0] - picture[..., 1] > 70) & (picture[..., 2] > 140))[:, ::-1]

    visit.set({"overlay": "show", "cursor": "%d,%d,%d" % tuple(beads.VOXELS[2])})
    expected = visit.head.project(0, beads.IN_THE_ROOM_M)[2]
    wait_for(lambda: len(ring := pink()) and np.abs(ring.mean(axis=0) - expected).max() < 2, "a ring round the bead")
    visit.hold(head=Head((1, -0.5, 0.4), turn("YX", 120, 10)))
    visit.ask("set cursor 24,24,24")
    wait_for(lambda: len(arrow := pink()) and arrow[:, 0].min() > 290, "an arrow toward the cursor, on the right")
    visit.tell("set overlay off", "set camera.offset 1,1,1", "recentre")
    at_usual_size_m = (beads.IN_THE_ROOM_M + (0, 0, 1.5)) * 1.5 / 2.3 - (0, 0, 1.5)
    wait_for_beads(visit.monado, Head(rotation=turn("X", 10)), at_usual_size_m)


def test_a_show_that_flies_inside_the_cube_narrows_the_view_and_does_not_roll_it(visit, source):
    show = visit.monado.folder / "flight.cfg"
    settings = "".join(f'{name.replace(".", "-")} = "{value}";' for name, value in beads.SETTINGS.items()
                       if name not in ("quality", "camera.distance"))
    show.write_text(f"""format = 1; settings = {{ {settings} }}; cues = (
        {{ dataset = "{source}"; settings = {{ camera-distance = 0.8; camera-roll = 25; }}; }},
        {{ settings = {{ camera-distance = 0.1; threshold-min = "none"; colormap = "viridis"; }};
           orbit = {{ speed = 15; }}; duration = 1; }} );""")
    visit.ask(f"open {show}")
    visit.ask("cue 1 at 0")
    expected = visit.head.project(0, (beads.IN_THE_ROOM_M + (0, 0, 1.5)) * 1.5 / 0.8 - (0, 0, 1.5))[1:]
    wait_for(lambda: len(found := find_beads(visit.monado.eyes()[0])) == 3
             and np.abs(found[1:] - expected).max() < 2, "the two farther beads, level")

    def lit():
        return tuple(visit.monado.eyes()[0][270, [240, 20]].max(axis=1) > 20)

    visit.ask("cue 2 at end")
    wait_for(lambda: lit() == (True, False), "a narrow view")
    visit.ask("end")
    wait_for(lambda: lit() == (True, True), "the whole view at rest")


def test_taking_the_headset_off_resets_an_exhibit_and_the_next_visitor_starts_centred(visit):
    def state():
        return visit.ask("status")["unattended"]

    visit.ask("unattended on")
    wait_for(lambda: state()["state"] == "attract", "the attract loop")
    visit.drag("grip", RIGHT, Hand((9, -0.8, -0.3)))
    visit.pretend("worn")
    wait_for(lambda: visit.ask("status")["headset"]["worn"], "the sensor")
    assert state()["reset_in"] > 60
    assert float(visit.ask("get camera.offset").split(",")[0]) == pytest.approx(2.5)
    visit.pretend("")
    wait_for(lambda: visit.ask("get camera.offset") == "0,0,0", "the reset")

    visit.tell("unattended off", "set camera.azimuth 0")
    visit.hold(head=Head((0.4, -0.6, 0.5), turn("Y", -50)))
    visit.pretend("worn")
    wait_for_beads(visit.monado)


def test_lost_tracking_lost_focus_and_a_lost_controller_are_told_and_mend_themselves(visit):
    for trouble, news in (("untracked", "lost tracking"), ("unfocused", "own menu has the controllers")):
        told, mended = visit.hears(news), visit.hears("the headset is back")
        visit.pretend(trouble)
        told()
        assert visit.ask("status")["headset"]["state"] == trouble
        visit.pretend("")
        mended()
    come, gone = visit.hears("the left controller is on (Index)"), visit.hears("the left controller has gone")
    visit.hold(LEFT)
    come()
    visit.hold()
    gone()
    wait_for_beads(visit.monado)


def test_the_picture_follows_the_head_while_a_large_cube_loads(visit):
    path = visit.monado.folder / "large.fits"
    header = fits.Header({"SIMPLE": True, "BITPIX": -32, "NAXIS": 3, "NAXIS1": 4096, "NAXIS2": 4096, "NAXIS3": 4096})
    with open(path, "wb") as sparse:
        sparse.write(header.tostring().encode())
        sparse.truncate(2 * 2880 + 4 * 4096 ** 3)
    visit.ask("set cube.memory 16")
    loader = Client(visit.renderer.socket_path)
    loader.send(f"open {path}")
    wait_for(lambda: (visit.ask("status")["loading"] or {}).get("progress"), "the load to be under way")
    visit.hold(head=Head((0.2, 0.1, 0), turn("Y", 10)))
    wait_for_beads(visit.monado, visit.head)
    assert visit.ask("cancel") == 1
    loader.close()
