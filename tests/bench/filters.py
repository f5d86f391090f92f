"""The cost of the box filter, against its targets"""
from dataclasses import replace

from .cases import Case, method_text
from .options import Options
from .report import Table

CASES = [*(Case("galaxy", transfer, level) for transfer in ("avip", "mip") for level in ("3.4sigma", "0.8e-3", "none")),
         Case("random 256", "avip", "0.9")]
MOST_OVER_BOX3, MOST_OVER_OFF = 1.3, 2.0


def measure(options: Options) -> list[Table]:
    table = Table("Box filters", f"{method_text(options)} The target is that box11 takes at most {MOST_OVER_BOX3:g} "
                                 f"times as long as box3, and {MOST_OVER_OFF:g} times as long as no smoothing.")
    for case in (case for case in CASES if options.wants(case.name)):
        off, box3, box11 = (replace(case, smooth=smooth).frame_ms(options) for smooth in ("off", "box3", "box11"))
        table.add({"Case": case.name, "off, ms": off, "box3, ms": box3, "box11, ms": box11,
                   "box11 / box3": box11 / box3, "box11 / off": box11 / off,
                   "Met": box11 <= MOST_OVER_BOX3 * box3 and box11 <= MOST_OVER_OFF * off})
    return [table]
