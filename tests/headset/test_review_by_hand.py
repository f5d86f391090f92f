"""A whole review with Monado's scripted controllers, and nothing else."""
import time
from dataclasses import replace

import numpy as np
from astropy.table import Table
from scipy import ndimage

import detections
from detections import INSIDE, LARGE_ID, in_hand, verdicts
from monado import Hand, Head
from program import set_options, wait_for
from sightings import wait_for_frames
from wrist import WRIST, aiming_at

RIGHT = Hand((0.1, -0.8, -0.3))
LOOK = {"overlay": "off", "colormap": "gray", "threshold.min": 5, "transfer": "mip"}


def test_a_review_from_the_first_source_to_the_export(monado, launch):
    def hold(left, right):
        monado.move(Head(), left, right)
        wait_for_frames(renderer, 1)

    def flick(*sticks, **buttons):
        for stick in (*sticks, (0, 0)):
            hold(None, replace(RIGHT, stick=stick, **buttons))
            buttons = {}

    def press(column, line):
        hand = aiming_at(column, 52 + 68 * line)
        hold(WRIST, replace(hand, trigger=1))
        hold(WRIST, hand)

    def toggle_panel():
        hold(WRIST, RIGHT)
        hold(replace(WRIST, b=True), RIGHT)
        hold(WRIST, RIGHT)

    def look_at(number):
        wait_for(lambda: in_hand(renderer) == number, f"source {number}")
        renderer.ask("card")
        time.sleep(0.35)

    def is_at(point_m):
        light = np.clip(monado.eyes()[0].min(axis=2) - 200, 0, None)
        expected = Head().project(0, np.array([point_m]))[0]
        return light.any() and np.abs(ndimage.center_of_mass(light)[::-1] - expected).max() < 4

    run = detections.write(monado.folder)
    with launch(arguments=[run / "cube.fits", *set_options(detections.settings(run) | LOOK)]) as renderer:
        toggle_panel()
        press(960, 1)  # the next source
        toggle_panel()
        look_at(1)
        hold(None, RIGHT)
        wait_for(lambda: is_at((0, 0, -1.5)), "the source straight ahead")

        # The next source takes the place to which this one is carried, with no flight.
        for hand in (replace(RIGHT, grip=1), Hand((0.4, -0.6, 0.1), grip=1), Hand((0.4, -0.6, 0.1))):
            hold(None, hand)
        renderer.ask("set review.flight 10")
        flick((0, 1), (1, 0), (0, -1))  # a thumb that rolls on gives one verdict
        look_at(2)
        distance = renderer.ask("get camera.distance")
        wait_for(lambda: is_at((0.3, 0.2, -1.1)), "the source where the last one was")
        assert renderer.ask("get camera.distance") == distance and verdicts(renderer) == {1: "real"}

        flick((0, 1))
        look_at(4)
        flick((-1, 0))
        look_at(2)
        flick((0, -1))
        look_at(4)
        flick((0, 0), stick_press=True)
        look_at(LARGE_ID)
        toggle_panel()
        press(130, 3)  # a note
        press(130, 2)  # real
        wait_for(lambda: len(verdicts(renderer)) == len(INSIDE), "the last verdict")
        press(880, 5)  # export
        wait_for(lambda: "exported" in renderer.log(), "the export")
    exported, = monado.folder.glob(".local/share/vitrine/reviews/*.xml")
    table = Table.read(exported)
    assert list(table["verdict"]) == ["real", "artefact", "none", "edit", "real"] and table["note"][4] == "sidelobe"
