"""Frame time against picture size, from 500 to 2000 pixels"""
from dataclasses import replace

from .cases import Case, turn_text
from .options import Options
from .report import Cell, Table

SIDES = (500, 1000, 1500, 2000)
MOST_FRAMES = 3
CASES = [*(Case(f"random {side}", "avip", "0.9") for side in (128, 256, 512)), Case("galaxy", "avip", "3.4sigma")]


def measure(options: Options) -> list[Table]:
    options = replace(options, frames=min(options.frames, MOST_FRAMES))
    table = Table("Picture sizes", f"{turn_text(options)} Pictures are square and exact.")
    for case in (case for case in CASES if options.wants(case.name)):
        row: dict[str, Cell] = {"Case": case.name}
        for side in SIDES:
            row[f"{side} pixels, ms"] = case.frame_ms(replace(options, size=side))
        table.add(row)
    return [table]
