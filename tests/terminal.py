"""A real terminal: a shell in a tmux server of its own."""
import contextlib
import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

from program import CONSOLE, wait_for

Cell = namedtuple("Cell", "glyph foreground background")


def xterm_colour(number):
    if number < 16:
        return tuple(205 * (number >> bit & 1) for bit in range(3))
    if number >= 232:
        return (10 * number - 2312,) * 3
    steps = [(number - 16) // place % 6 for place in (36, 6, 1)]
    return tuple(55 + 40 * step if step else 0 for step in steps)


def apply_codes(colours, codes):
    """`colours` is [foreground, background]."""
    while codes:
        code = codes.pop(0)
        if code == 0:
            colours[:] = None, None
        elif code in (38, 48):
            colours[code // 48] = xterm_colour(codes[1])
            del codes[:2]
        elif 30 <= code <= 49:
            colours[code // 40] = xterm_colour(code % 10) if code % 10 < 8 else None


class Terminal:
    """For use in a `with` block."""

    def __init__(self, size=(80, 24), cwd=None, env=None):
        self.folder = tempfile.TemporaryDirectory(prefix="vitrine-")
        self.environment = dict(env or os.environ, LC_ALL="C.UTF-8", PS1="$ ", HISTFILE="/dev/null",
                                XDG_STATE_HOME=self.folder.name)
        self.environment.pop("NO_COLOR", None)
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", size[0], "-y", size[1], "-c", cwd or self.folder.name,
                  "bash", "--norc", "--noprofile")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # A hang-up can wedge a sanitized program's leak check, so whatever is still in the foreground is killed first.
        shell = int(self.variable("pane_pid"))
        with contextlib.suppress(ProcessLookupError, FileNotFoundError):
            foreground = int(Path(f"/proc/{shell}/stat").read_text().rpartition(")")[2].split()[5])
            if foreground not in (shell, -1, 0):
                os.killpg(foreground, signal.SIGKILL)
        self.tmux("kill-server")
        self.folder.cleanup()

    def tmux(self, *words):
        return subprocess.run(["tmux", "-u", "-S", Path(self.folder.name) / "tmux", *map(str, words)], check=True,
                              env=self.environment, capture_output=True, encoding="utf-8", timeout=30).stdout

    def press(self, *keys):
        self.tmux("send-keys", "--", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def start(self, *words):
        """Runs a command in the shell, which prints its exit status."""
        self.type(f"clear; {shlex.join(map(str, words))}; echo \"exit=$?.\"\n")

    def start_console(self, socket_path, *variables):
        self.start("env", "TERM=tmux-256color", *variables, CONSOLE, "--socket", socket_path)

    def leave_console(self):
        """It must leave cleanly, which is when a sanitizer reports."""
        if "exit=" not in self.screen():
            self.press("Escape", "q")
            if "exit=" not in self.wait_until(lambda screen: re.search("exit=|Leave the console", screen), "the end"):
                self.press("y")
        self.shows("exit=0.")

    def screen(self):
        return self.tmux("capture-pane", "-p", "-J")

    def cells(self):
        """By row. A colour is (red, green, blue), or None for the terminal's own."""
        rows, colours = [], [None, None]
        for line in self.tmux("capture-pane", "-p", "-e", "-N").splitlines():
            rows.append([])
            for codes, glyph in re.findall(r"\033\[([0-9;]*)m|(.)", line):
                if glyph:
                    rows[-1].append(Cell(glyph, *colours))
                else:
                    apply_codes(colours, [int(code or 0) for code in codes.split(";")])
        return rows

    def variable(self, name):
        return self.tmux("display-message", "-p", "#{%s}" % name).strip()

    def child_pid(self):
        shell = self.variable("pane_pid")
        return int(Path(f"/proc/{shell}/task/{shell}/children").read_text())

    def wait_until(self, condition, what):
        """Returns the screen that meets the condition."""
        try:
            return wait_for(lambda: condition(screen := self.screen()) and screen, what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}, on this screen:\n{self.screen()}") from None

    def shows(self, *texts):
        """Waits for them all, however many spaces stand between their words."""
        return self.wait_until(lambda screen: all(text in " ".join(screen.split()) for text in texts), str(texts))

    def click(self, text):
        """On the last place that shows the text."""
        lines = self.shows(text).splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        self.drag(*[(lines[y].rindex(text), y)] * 2)

    def drag(self, start, end):
        """With the left button, between two (x, y) cells counted from 0."""
        for code, (x, y), ending in (0, start, "M"), (32, end, "M"), (0, end, "m"):
            self.type(f"\033[<{code};{x + 1};{y + 1}{ending}")
