"""A live renderer, steered over its socket."""
import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .programs import VITRINE, Failure, Settings, picture_options

POLL_S = 0.02
PATIENCE_S = 600
TURN_DEG_PER_S = 30

Status = dict[str, Any]


class Connection:
    def __init__(self, path: Path) -> None:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE_S)
            connection.connect(str(path))
            self.stream = connection.makefile("rwb")

    def send(self, line: str) -> None:
        self.stream.write(f"{line}\n".encode())
        self.stream.flush()

    def receive(self) -> Any:
        reply = json.loads(self.stream.readline() or '{"ok": false, "error": "the renderer ended"}')
        if not reply["ok"]:
            raise Failure(reply["error"])
        return reply["value"]

    def ask(self, *lines: str) -> Any:
        """Sends the lines together, so that they share a frame. Returns the last one's value."""
        self.send("\n".join(lines))
        return [self.receive() for _ in lines][-1]


class Live:
    def __init__(self, process: "subprocess.Popen[str]", socket_path: Path) -> None:
        self.process, self.socket_path = process, socket_path
        self.ask = self.connect().ask

    def connect(self) -> Connection:
        while self.process.poll() is None:
            try:
                return Connection(self.socket_path)
            except (FileNotFoundError, ConnectionRefusedError):
                time.sleep(0.002)
        raise Failure(f"the renderer ended with status {self.process.returncode}")

    def poll(self, is_done: Callable[[Status], bool], commands: Callable[[], list[str]] = list) -> list[Status]:
        """Sends the commands and asks for the status, again and again. Two times are added to each."""
        start = time.monotonic()
        seen: list[Status] = []
        while True:
            asked = time.monotonic()
            status = self.ask(*commands(), "status")
            seen.append(status | {"seconds": time.monotonic() - start, "round_trip_s": time.monotonic() - asked})
            if is_done(seen[-1]):
                return seen
            if seen[-1]["seconds"] > PATIENCE_S:
                raise Failure(f"gave up waiting for the renderer after {PATIENCE_S} s")
            time.sleep(POLL_S)

    def settle(self) -> list[Status]:
        return self.poll(lambda status: bool(status["exact"] and status["idle"]))

    def cpu_s(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def quoted(path: Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)


def lasting(seconds: float) -> Callable[[Status], bool]:
    return lambda status: bool(status["seconds"] >= seconds)


def turning() -> list[str]:
    return [f"set camera.azimuth {time.monotonic() * TURN_DEG_PER_S % 360:.3f}"]


def frame_rate(seen: list[Status]) -> float:
    return float((seen[-1]["frame"] - seen[0]["frame"]) / (seen[-1]["seconds"] - seen[0]["seconds"]))


@contextmanager
def renderer(source: Path | str, settings: Settings, size: int, display: str = "offscreen",
             environment: Mapping[str, str] | None = None) -> Iterator[Live]:
    """Yields it once the source is on display."""
    with tempfile.TemporaryDirectory(prefix="vitrine-") as folder:
        path = Path(folder) / "socket"
        command = [str(VITRINE), str(source), f"--display={display}", f"--socket={path}"]
        # Away from the user's own controls and saved state.
        environment = {**(environment or os.environ), "XDG_CONFIG_HOME": folder, "XDG_STATE_HOME": folder}
        with subprocess.Popen(command + picture_options(settings, size), env=environment, stdin=subprocess.DEVNULL,
                              text=True) as process:
            try:
                live = Live(process, path)
                live.poll(lambda status: bool(status["source"] and not status["idle"] or status["exact"]))
                yield live
            finally:
                process.terminate()
