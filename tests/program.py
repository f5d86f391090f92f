"""Runs the built programs as a user would."""
import base64
import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("VITRINE_BUILD", ROOT / "build")).resolve()
VITRINE = BUILD / "vitrine"
CONSOLE = BUILD / "vitrine-console"


def vitrine(*arguments, status=0, **options):
    result = subprocess.run([VITRINE, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)
    assert status in (None, result.returncode), result.stderr
    return result


def set_options(settings):
    return [word for name, value in (settings or {}).items() for word in ("--set", f"{name}={value}")]


def size_options(size):
    return ["--size", "%dx%d" % size] if size else []


def info(source, settings=None):
    return json.loads(vitrine("info", source, "--json", *set_options(settings)).stdout)


def read_png(path):
    """Rows from the top, as integers so that they can be subtracted."""
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def preview_pixels(reply):
    """The same, from the value of a `preview`."""
    pixels = np.frombuffer(base64.b64decode(reply["pixels"]), np.uint8)
    return pixels.reshape(reply["height"], reply["width"], 3).astype(int)


def render(source, settings=None, size=(96, 72), options=()):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "still.png"
        vitrine("render", source, "-o", output, *size_options(size), *set_options(settings), *options)
        return read_png(output)


def wait_for(condition, what, timeout_s=30):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.02)
    return value


class Client:
    """One connection to the control socket."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(60)
        self.socket.connect(str(path))
        self.lines = self.socket.makefile("rb")

    def send(self, *lines):
        self.socket.sendall("".join(line + "\n" for line in lines).encode())

    def receive(self):
        return json.loads(self.lines.readline())

    def reply(self):
        while "event" in (message := self.receive()):
            pass
        return message

    def ask(self, line):
        self.send(line)
        reply = self.reply()
        assert reply["ok"], reply
        return reply["value"]

    def refusal(self, line):
        self.send(line)
        reply = self.reply()
        assert not reply["ok"], reply
        return reply["error"]

    def close(self):
        self.lines.close()
        self.socket.close()


class Renderer:
    """A live renderer, for use in a `with` block. It must end cleanly unless the test killed it."""

    statuses = (0, -9)

    def __init__(self, *arguments, display="offscreen", size=(96, 72), socket_path=None, launcher=(), **options):
        # pytest's own folders can be too long for a socket's name.
        self.folder = tempfile.TemporaryDirectory(prefix="vitrine-")
        self.socket_path = Path(socket_path or Path(self.folder.name) / "socket")
        self.log_path = Path(self.folder.name) / "log"
        with open(self.log_path, "wb") as log:
            self.process = subprocess.Popen(
                [*launcher, VITRINE, *map(str, arguments), "--display", display, *size_options(size),
                 "--socket", self.socket_path], stdin=subprocess.DEVNULL, stderr=log, **options)

    def __enter__(self):
        try:
            self.client = wait_for(self._try_to_connect, "the renderer's socket")
            self.ask, self.refusal = self.client.ask, self.client.refusal
            wait_for(lambda: self.ask("status")["source"], "the first dataset")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, failure, *_):
        self.client.close()
        self.process.terminate()
        try:
            assert self.process.wait(30) in self.statuses or failure, self.log()
        finally:
            self.kill()
            self.folder.cleanup()

    def _try_to_connect(self):
        assert self.process.poll() is None, self.log()
        try:
            return Client(self.socket_path)
        except (FileNotFoundError, ConnectionRefusedError):
            return None

    def log(self):
        return self.log_path.read_text(errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def screenshot(self):
        path = Path(self.folder.name) / "screenshot.png"
        self.ask(f'screenshot "{path}"')
        return read_png(path)
