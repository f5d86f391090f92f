"""Results as tables, and the machine that gave them."""
import os
import platform
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

Cell = str | float | bool | None


@dataclass
class Table:
    title: str
    method: str
    rows: list[dict[str, Cell]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # reasons not to trust the figures

    def add(self, row: dict[str, Cell]) -> None:
        self.rows.append(row)
        print(f"{self.title}:", ", ".join(f"{name} {cell_text(cell)}" for name, cell in row.items()), file=sys.stderr)

    def markdown(self) -> str:
        columns = list(dict.fromkeys(name for row in self.rows for name in row))
        body = [[cell_text(row.get(name)) for name in columns] for row in self.rows]
        lines = [columns, ["---"] * len(columns), *body]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return "\n\n".join([f"### {self.title}", self.method, grid, *(f"**Fault:** {fault}" for fault in self.faults)])


def cell_text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "**no**"
    if isinstance(cell, float):
        return f"{cell:.0f}" if abs(cell) >= 100 else f"{cell:.1f}" if abs(cell) >= 10 else f"{cell:.2f}"
    return "" if cell is None else str(cell).replace("|", "\\|")


def hardware(renderer: str) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory_gib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, {memory_gib:.0f} GiB; "
            f"OpenGL: {renderer}; load average at the start: {os.getloadavg()[0]:.1f}")
