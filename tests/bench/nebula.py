"""Many volumes, their hierarchy and skipping, over the flight through orion and around clouds"""
import json
import statistics

import numpy as np

from . import programs
from .options import Options
from .programs import Settings
from .report import Table

FLIGHT, FLIGHT_S, MOMENTS = "orion-flight", 150, 10
TIMES_S = [(moment + 0.5) * FLIGHT_S / MOMENTS for moment in range(MOMENTS)]
BARE: Settings = {"overlay": "off"}
MOST_VOLUMES_RATIO, LEAST_SKIPPING_GAIN = 1.5, 4
# 900 processors for 12 hours, for 31,000 images.
PAPER_CORE_S = 900 * 12 * 3600 / 31000


def flight_mean(figure: str, settings: Settings, options: Options, *extra: str) -> float:
    command = [*programs.bench_command(FLIGHT, BARE | settings, options.size, 1), *extra]
    return statistics.mean(
        statistics.median(float(json.loads(programs.run(*command, f"--time={time_s}"))[figure])
                          for _ in range(options.repeats)) for time_s in TIMES_S)


def most_difference(source: str, settings: Settings, options: Options, *extra: str) -> int:
    usual, other = (programs.render(source, BARE | change, options.size, *extra) for change in ({}, settings))
    return int(np.abs(usual - other).max())


def add_comparison(table: Table, name: str, usual_ms: float, other_ms: float, difference: int,
                   is_met: bool | None) -> None:
    table.add({"Case": name, "As usual, ms": usual_ms, "Otherwise, ms": other_ms, "Ratio": other_ms / usual_ms,
               "Largest change in a pixel": difference, "Met": is_met})
    if difference > 1:
        table.faults.append(f"{name}: the pictures differ by {difference} of 255")


def compare_flight(table: Table, options: Options) -> None:
    usual_ms = flight_mean("frame_ms", {}, options)
    alone_ms = flight_mean("frame_ms", {"volumes": "largest"}, options)
    table.add({"Case": "orion, volumes=largest", "As usual, ms": usual_ms, "Otherwise, ms": alone_ms,
               "Ratio": alone_ms / usual_ms, "Met": usual_ms <= MOST_VOLUMES_RATIO * alone_ms})
    for name in "volumes.hierarchy", "skip":
        other_ms = flight_mean("frame_ms", {name: "off"}, options)
        difference = max(most_difference(FLIGHT, {name: "off"}, options, f"--time={time_s}") for time_s in TIMES_S[::3])
        add_comparison(table, f"orion, {name}=off", usual_ms, other_ms, difference,
                       other_ms >= LEAST_SKIPPING_GAIN * usual_ms if name == "skip" else None)


def measure(options: Options) -> list[Table]:
    table = Table("Scenes", f"The mean time of an exact {options.size}x{options.size} frame: for orion at {MOMENTS} "
                            f"evenly spaced moments of {FLIGHT}, for clouds over {options.frames} frames of one turn "
                            f"from its own camera. The targets are that all the volumes take at most "
                            f"{MOST_VOLUMES_RATIO:g} times as long as the largest alone, and skip=off at least "
                            f"{LEAST_SKIPPING_GAIN:g} times as long as usual.")
    if options.wants("orion"):
        compare_flight(table, options)
    if options.wants("clouds"):
        usual_ms, plain_ms = (programs.frame_ms("clouds", BARE | {"skip": skip}, options) for skip in ("auto", "off"))
        add_comparison(table, "clouds, skip=off", usual_ms, plain_ms,
                       most_difference("clouds", {"skip": "off"}, options), plain_ms >= LEAST_SKIPPING_GAIN * usual_ms)
    film = Table("The flight as a film", f"Processor time over all threads for one exact 1280x1024 image, as a mean of "
                                         f"the same {MOMENTS} moments. It leaves out whatever a GPU does.")
    if options.wants("film"):
        core_s = flight_mean("core_ms", {}, options, "--size=1280x1024") / 1000
        film.add({"Vitrine, core-seconds": core_s, "The 1999 film, core-seconds": PAPER_CORE_S,
                  "Ratio": PAPER_CORE_S / core_s})
    return [table, film]
