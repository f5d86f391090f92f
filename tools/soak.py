#!/usr/bin/env python3
"""Batters a renderer with random commands, dataset switches and dying clients, and fails if it grows or crashes."""
import argparse
import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

VITRINE = Path(os.environ.get("VITRINE_BUILD", Path(__file__).resolve().parent.parent / "build")).resolve() / "vitrine"
CHECKPOINTS = 20
MOST_VICTIMS = 6
PATIENCE_S = 300

# Reads its lines, sends them with the last one unfinished, and then hangs on until it is killed.
VICTIM = """
import socket, sys, time
client = socket.socket(socket.AF_UNIX)
client.connect(sys.argv[1])
client.sendall(sys.stdin.buffer.read())
print(flush=True)
while sys.argv[2] == "reads" and client.recv(4096):
    pass
time.sleep(600)
"""

SHOW = """
format = 1;
title = "Soak";
cues = (
  { title = "One"; dataset = "cube0.fits"; caption = "A model"; duration = 0.5; transition = 0.2; next = "auto"; },
  { title = "Two"; dataset = "cube1.fits"; transition = 0.2; settings = { transfer = "mip"; }; },
  { title = "Three"; dataset = "cube2.fits"; transition = 0.2; settings = { smooth = "gauss5"; }; }
);
"""


class Failure(Exception):
    pass


@dataclass
class Usage:
    memory_mb: float
    descriptors: int
    threads: int


class Renderer:
    def __init__(self, folder: Path, source: Path, size: str) -> None:
        self.path = folder / "socket"
        homes = {f"XDG_{name}_HOME": str(folder / name.lower()) for name in ("CONFIG", "STATE", "DATA", "CACHE")}
        self.process = subprocess.Popen(
            [VITRINE, source, "--display=offscreen", f"--size={size}", f"--socket={self.path}", "--idle=1",
             f"--log={folder / 'log'}"], cwd=folder, env=os.environ | homes, stdin=subprocess.DEVNULL)
        self.socket = socket.socket(socket.AF_UNIX)
        while self.socket.connect_ex(str(self.path)):
            if self.process.poll() is not None:
                raise Failure("the renderer did not start")
            time.sleep(0.05)
        self.socket.settimeout(PATIENCE_S)
        self.replies = self.socket.makefile("rb")

    def send(self, lines: list[str]) -> list[dict[str, Any]]:
        try:
            self.socket.sendall("".join(f"{line}\n" for line in lines).encode())
            return [json.loads(self.replies.readline()) for _ in lines]
        except (OSError, ValueError) as error:
            raise Failure(f"the renderer crashed or hung ({error}) in: {'; '.join(lines)}") from error

    def ask(self, line: str) -> Any:
        [reply] = self.send([line])
        if not reply["ok"]:
            raise Failure(f"{line}: {reply['error']}")
        return reply["value"]

    def usage(self) -> Usage:
        folder = Path(f"/proc/{self.process.pid}")
        status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
        return Usage(int(status["VmRSS"].split()[0]) / 1024, len(os.listdir(folder / "fd")), int(status["Threads"]))


class Commands:
    """Made up from the renderer's own tables, so that new settings and commands are covered too."""

    def __init__(self, tables: dict[str, Any], folder: Path, cubes: list[Path], chance: random.Random) -> None:
        self.settings, self.folder, self.cubes, self.chance = tables["settings"], folder, cubes, chance
        self.others = [row for row in tables["commands"] if row["name"] not in ("set", "open", "watch", "quit")]

    def number(self, setting: dict[str, Any]) -> float:
        low, high = setting["min"], setting["max"]
        if setting["name"] == "quality.fps":  # a lower rate would only make the soak slow
            low, high = 30, 120
        if self.chance.random() < 0.1 or not low <= 0 < 3 <= high:
            return float(self.chance.choice([low, high, self.chance.uniform(low, high), min(high, low + 1)]))
        return self.chance.uniform(0, 3) * self.chance.choice([1, 1, 30])

    def value(self, setting: dict[str, Any]) -> str:
        kind, choices, chance = setting["type"], setting.get("choices"), self.chance
        if chance.random() < 0.03:
            return chance.choice(["nan", "1e999", "-1", '""', "é" * 500, '"\\x1b[2J"'])
        if choices and (kind in ("choice", "word") or chance.random() < 0.3):
            return str(chance.choice(choices))
        if kind == "source":
            return f'"{chance.choice(self.cubes)}"'
        if kind == "level":
            return chance.choice([f"{chance.uniform(-2, 8):.2f}sigma", f"{chance.uniform(0, 100):.1f}%", "0.001"])
        if kind == "numbers":
            if choices:
                return ",".join(map(str, sorted(chance.sample(range(50), 2))))
            return ",".join(str(chance.uniform(-1, 1)) for _ in range(3))
        return repr(self.number(setting)) if kind == "number" else "word"

    def other(self) -> str:
        command, chance = self.chance.choice(self.others), self.chance
        if command["argument"] == "setting":
            name = chance.choice([row["name"] for row in self.settings if row["name"] != "quality.fps"])
            return f"{command['name']} {name}"
        if command["argument"] == "file":
            return f'{command["name"]} "{self.folder / chance.choice(["", "picture.png", "missing/picture.png"])}"'
        return f"{command['name']} {chance.choice(['', '', '', 'on', 'off', '1', '2', '3 at end', '99'])}"

    def any(self) -> str:
        kind = self.chance.random()
        if kind < 0.02:
            return self.chance.choice(["reset", 'set "unclosed', "nonsense", "x" * 20000, "open missing.fits",
                                       f'open "{self.folder / "cut.fits"}"'])
        if kind < 0.3:
            return self.other()
        setting = self.chance.choice(self.settings)
        duration = f" over {self.chance.uniform(0, 1):.2f}" if self.chance.random() < 0.2 else ""
        return f"set {setting['name']} {self.value(setting)}{duration}"

    def switch(self) -> str:
        return f'open "{self.folder / "show.cfg" if self.chance.random() < 0.2 else self.chance.choice(self.cubes)}"'


class Soak:
    def __init__(self, renderer: Renderer, commands: Commands) -> None:
        self.renderer, self.commands, self.chance = renderer, commands, commands.chance
        self.victims: list[subprocess.Popen[bytes]] = []
        self.counts: Counter[str] = Counter()

    def start_victim(self) -> None:
        lines = ["watch", *(self.commands.any() for _ in range(3)), *["describe"] * self.chance.choice([0, 50])]
        if self.chance.random() < 0.2:
            lines.append(self.commands.switch())
        victim = subprocess.Popen(
            [sys.executable, "-IS", "-c", VICTIM, self.renderer.path, self.chance.choice(["reads", "stalls"])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.victims.append(victim)
        assert victim.stdin and victim.stdout
        with victim.stdin, victim.stdout:
            victim.stdin.write(("\n".join(lines) + "\nset dim").encode())
            victim.stdin.close()
            victim.stdout.readline()

    def kill_victims(self, keep: int) -> None:
        while len(self.victims) > keep:
            victim = self.victims.pop(self.chance.randrange(len(self.victims)))
            victim.kill()
            victim.wait()
            self.counts["clients killed"] += 1

    def run_until(self, commands: int, switches: int) -> None:
        """Only switches that reach the display count."""
        while self.counts["commands"] < commands or self.counts["switches"] < switches:
            if self.chance.random() < 0.4:
                self.start_victim()
            self.kill_victims(keep=self.chance.randrange(MOST_VICTIMS))
            lines = [self.commands.any() for _ in range(min(commands - self.counts["commands"], 20))]
            self.counts["commands"] += len(lines)
            self.counts["refused"] += sum(not reply["ok"] for reply in self.renderer.send(lines))
            if self.counts["switches"] < switches:
                self.counts["switches"] += self.renderer.send([self.commands.switch()])[0]["ok"]

    def measure(self) -> Usage:
        """Always in one state, so that what differs has leaked."""
        self.kill_victims(keep=0)
        defaults = [f"set {row['name']} {json.dumps(str(row['default']))}" for row in self.commands.settings]
        for _ in range(2):  # the first round lets the dead clients' last commands finish
            self.renderer.send(["unattended off", "end", f'open "{self.commands.cubes[0]}"', *defaults])
        deadline = time.monotonic() + PATIENCE_S
        while not ((status := self.renderer.ask("status"))["exact"] and status["idle"] and not status["loading"]):
            if time.monotonic() > deadline:
                raise Failure(f"the picture does not settle: {status}")
            time.sleep(0.05)
        # A worker may be in the middle of saving the state.
        usages = []
        for _ in range(3):
            time.sleep(0.1)
            usages.append(self.renderer.usage())
        return min(usages, key=lambda usage: usage.descriptors + usage.threads)


def growth(usages: list[Usage], slack_percent: float) -> list[str]:
    """Compares the last quarter with the second. The first is left for caches to fill."""
    quarter = len(usages) // 4
    faults = []
    for name, slack in (("memory_mb", slack_percent / 100), ("descriptors", 0), ("threads", 0)):
        early, late = (statistics.median(getattr(usage, name) for usage in part)
                       for part in (usages[quarter:2 * quarter], usages[-quarter:]))
        print(f"{name}: {early:.0f} in the second quarter, {late:.0f} in the last")
        if late > early * (1 + slack):
            faults.append(name)
    return faults


def write_files(folder: Path) -> list[Path]:
    models = [("galaxy", "48x48x32"), ("galaxy", "64x40x24"), ("bench-mosaic", "40x40x40"), ("pair-co10", "48x48x32")]
    cubes = [folder / f"cube{index}.fits" for index in range(len(models))]
    for cube, (name, shape) in zip(cubes, models):
        subprocess.run([VITRINE, "model", name, "--shape", shape, "-o", cube], check=True)
    (folder / "cut.fits").write_bytes(cubes[0].read_bytes()[:20000])
    (folder / "show.cfg").write_text(SHOW)
    subprocess.run([VITRINE, "check", folder / "show.cfg"], check=True, stdout=subprocess.DEVNULL)
    return cubes


def batter(soak: Soak, options: argparse.Namespace) -> None:
    start = time.monotonic()
    usages = []
    print("commands  switches  seconds  memory MB  descriptors  threads")
    for part in range(1, CHECKPOINTS + 1):
        soak.run_until(options.commands * part // CHECKPOINTS, options.switches * part // CHECKPOINTS)
        usages.append(usage := soak.measure())
        print(f"{soak.counts['commands']:8} {soak.counts['switches']:9} {time.monotonic() - start:8.0f} "
              f"{usage.memory_mb:10.0f} {usage.descriptors:12} {usage.threads:8}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in soak.counts.items()))
    soak.renderer.ask("quit")
    if status := soak.renderer.process.wait(PATIENCE_S):
        raise Failure(f"the renderer quit with status {status}")
    if grown := growth(usages, options.slack):
        raise Failure(f"these grew: {', '.join(grown)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="VITRINE_BUILD names the build folder.")
    parser.add_argument("--commands", type=int, default=10_000)
    parser.add_argument("--switches", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", default="96x72")
    parser.add_argument("--slack", type=float, default=5, help="the percentage by which memory may grow")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="vitrine-soak-") as name:
        folder = Path(name)
        cubes = write_files(folder)
        renderer = Renderer(folder, cubes[0], options.size)
        soak = None
        try:
            soak = Soak(renderer, Commands(renderer.ask("describe"), folder, cubes, random.Random(options.seed)))
            batter(soak, options)
        except Failure as failure:
            print(*(folder / "log").read_text(errors="replace").splitlines()[-60:], f"FAILED: {failure}", sep="\n")
            return 1
        finally:
            if soak:
                soak.kill_victims(keep=0)
            renderer.process.kill()
            renderer.process.wait()
    print("passed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
