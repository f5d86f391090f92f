"""Vitrine beside VisPy and both VTK mappers, against the targets"""
import json
import re
import statistics
import sys
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from . import agreement, cubes, peer_jobs, programs
from .cases import FOG_OPACITY, OPACITY, Case, method_text
from .options import Options
from .peer import Job
from .programs import Failure, Picture
from .report import Cell, Table

PEERS = {"VisPy": ["peer_vispy"], "VTK GPU": ["peer_vtk", "gpu"], "VTK CPU": ["peer_vtk", "cpu"]}
TRANSFERS = ("avip", "mip")
TARGETS = {
    **{Case(cube, transfer, "3.4sigma"): 4.0 for cube in ("galaxy", "mosaic") for transfer in TRANSFERS},
    **{Case("galaxy", transfer, "0.8e-3", "gauss9"): 5.0 for transfer in TRANSFERS},
    **{Case(cube, transfer, "none"): 1.5 for cube in ("galaxy", "mosaic") for transfer in TRANSFERS},
    **{Case(f"random {side}", "avip", "0.9"): 1.5 for side in (128, 256, 512)},
}
MEAN_TARGET = 3.0
WRONG_THRESHOLDS = {"3.4sigma": "2sigma", "0.9": "0.85", "none": "2sigma"}


@dataclass(frozen=True)
class Drawing:
    frame_ms: float
    version: str
    renderer: str
    picture: Picture


Drawings = dict[str, Drawing | Failure]


def draw_with(peer: str, job: Job, environment: dict[str, str]) -> Drawing | Failure:
    module, *arguments = PEERS[peer]
    try:
        output = programs.run(sys.executable, "-m", f"{__package__}.{module}", json.dumps(asdict(job)), *arguments,
                              environment=environment)
    except Failure as failure:
        return failure
    return Drawing(**json.loads(output.splitlines()[-1]), picture=programs.read_picture(Path(job.picture_path)))


def draw_with_peers(case: Case, options: Options) -> Drawings:
    with cubes.scratch(options) as folder, programs.x_display(options) as environment:
        job = peer_jobs.prepare(case, cubes.cached(case.cube, options), folder, options)
        return {peer: draw_with(peer, job, environment) for peer in PEERS}


def successes(drawings: Drawings) -> dict[str, Drawing]:
    return {peer: drawing for peer, drawing in drawings.items() if isinstance(drawing, Drawing)}


def check_pictures(case: Case, drawings: dict[str, Drawing], options: Options, table: Table) -> None:
    source = cubes.cached(case.cube, options)
    ours, wrong = (programs.render(source, replace(case, threshold=level).settings(options), options.size)
                   for level in (case.threshold, WRONG_THRESHOLDS[case.threshold]))
    peers = {peer: agreement.compare(ours, drawing.picture, case.is_random) for peer, drawing in drawings.items()}
    controls = {name: agreement.compare(ours, picture, case.is_random)
                for name, picture in (("Mirrored", ours[:, ::-1]), ("Wrong threshold", wrong))}
    table.add({"Case": case.name, **{name: str(result) for name, result in (peers | controls).items()}})
    table.faults += [f"{case.name}: {peer} drew another picture." for peer in peers if not peers[peer].holds]
    table.faults += [f"{case.name}: the control '{name}' passes." for name in controls if controls[name].holds]
    programs.write_picture(options.cache / (re.sub(r"[ ,]+", "-", case.name) + ".png"),
                           np.hstack([ours, *(drawing.picture for drawing in drawings.values())]))


def verdict(ratio: float, target: float) -> dict[str, Cell]:
    return {"Ratio": ratio, "Target": f"{target:g}", "Met": ratio >= target}


def as_peers_draw(case: Case) -> Case:
    """Peers cannot smooth. They get the level that shows the raw cube's signal, which is quicker than the same one."""
    return case if case.smooth == "off" else Case(case.cube, case.transfer, "3.4sigma")


def measure(options: Options) -> list[Table]:
    speed = Table("Beside the peers", (
        f"{method_text(options)} All take one trilinear sample for each voxel of path, in gray, with automatic quality "
        f"off. AVIP's opacity is {OPACITY}, or {FOG_OPACITY} with no threshold. The peers get {options.peer_type} "
        "voxels; where Vitrine smooths, they draw the unsmoothed cube above 3.4 sigma. The ratio is the fastest "
        "peer's time over Vitrine's."))
    pictures = Table("Agreement of the pictures", (
        f"{agreement.METHOD} The last two columns are controls that must differ: Vitrine's own picture mirrored, and "
        "drawn above 2 sigma (0.85 for the random cubes)."))
    drawn: dict[Case, Drawings] = {}
    ratios = []
    for case in (case for case in TARGETS if options.wants(case.name)):
        if (theirs := as_peers_draw(case)) not in drawn:
            drawn[theirs] = draw_with_peers(theirs, options)
            check_pictures(theirs, successes(drawn[theirs]), options, pictures)
        ours_ms = case.frame_ms(options)
        row: dict[str, Cell] = {"Case": case.name, "Vitrine, ms": ours_ms}
        for peer, drawing in drawn[theirs].items():
            row[f"{peer}, ms"] = drawing.frame_ms if isinstance(drawing, Drawing) else f"cannot draw it: {drawing}"
        if times_ms := [drawing.frame_ms for drawing in successes(drawn[theirs]).values()]:
            ratios.append(min(times_ms) / ours_ms)
            row |= verdict(ratios[-1], TARGETS[case])
        else:
            speed.faults.append(f"{case.name}: no peer drew it.")
        speed.add(row)
    if ratios:
        speed.add({"Case": f"geometric mean of {len(ratios)} of the {len(TARGETS)} cases"}
                  | verdict(statistics.geometric_mean(ratios), MEAN_TARGET))
    name_peers({peer: drawing for each in drawn.values() for peer, drawing in successes(each).items()}, speed)
    return [speed, pictures]


def name_peers(drawings: dict[str, Drawing], table: Table) -> None:
    table.method += f" Versions: {', '.join(f'{peer} {drawing.version}' for peer, drawing in drawings.items())}."
    ours = programs.renderer_name()
    table.faults += [f"{peer} drew on {drawing.renderer}, and Vitrine on {ours}; see --x-display."
                     for peer, drawing in drawings.items() if drawing.renderer != ours]
