"""skip=auto against skip=off, over a sweep of thresholds"""
from .cases import Case, method_text
from .options import Options
from .report import Table

LEVELS = {"galaxy": ["none", *(f"{level}sigma" for level in (0, 1, 1.5, 2, 2.5, 3, 3.4, 5, 100))],
          "mosaic": ["none", "1sigma", "2sigma", "3.4sigma"],
          "random 256": ["0.5", "0.9", "0.99", "0.999"]}
CASES = [Case(cube, transfer, level) for cube in LEVELS for transfer in ("avip", "mip") for level in LEVELS[cube]]
MOST_RATIO = 1.1


def measure(options: Options) -> list[Table]:
    table = Table("Skipping", f"{method_text(options)} The target is that skip=auto never takes more than "
                              f"{MOST_RATIO:g} times as long as skip=off.")
    ratios = {}
    for case in (case for case in CASES if options.wants(case.name)):
        auto, off = (case.frame_ms(options, {"skip": skip}) for skip in ("auto", "off"))
        ratio = ratios[case.name] = auto / off
        table.add({"Case": case.name, "auto, ms": auto, "off, ms": off, "auto / off": ratio,
                   "Met": ratio <= MOST_RATIO})
    if ratios:
        name, ratio = max(ratios.items(), key=lambda item: item[1])
        table.add({"Case": f"worst: {name}", "auto / off": ratio, "Met": ratio <= MOST_RATIO})
    return [table]
