"""A virtual X display, with a mouse and a keyboard, whose pixels can be read."""
import os
import subprocess
from ctypes import CDLL, POINTER, Structure, c_char_p, c_int, c_short, c_ulong, c_ushort, c_void_p

import numpy as np
from PIL import ImageGrab

from program import wait_for


class Desktop:
    """For use in a `with` block. It has no window manager, so windows open at the top left corner."""

    def __init__(self, size, server=None):
        server = server or ["Xvfb", "-screen", "0", "%dx%dx24" % size]
        self.server = subprocess.Popen([*server, "-displayfd", "1", "-nolisten", "tcp", "-noreset"],
                                       stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        number = self.server.stdout.readline().strip()
        assert number, "the X server did not start"
        self.name = f":{number}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.terminate()
        self.server.communicate()

    @property
    def environment(self):
        """Leads to this display alone, and to no OpenXR runtime that the machine may have."""
        inherited = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        return inherited | {"DISPLAY": self.name, "XR_RUNTIME_JSON": "/nonexistent/runtime.json"}

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, capture_output=True,
                              text=True, timeout=30).stdout

    def window(self):
        return self.xdotool("search", "--sync", "--onlyvisible", "--classname", "vitrine").split()[0]

    def pixels(self, size):
        """The top left corner of the screen, as read_png gives a picture."""
        return np.asarray(ImageGrab.grab((0, 0, *size), xdisplay=self.name).convert("RGB")).astype(int)

    def wait_for_picture(self, expected):
        """Allows a difference of one level, which is the dither's."""
        size = expected.shape[1::-1]
        assert expected.max() > 100, "a dark picture would prove little"
        wait_for(lambda: np.abs(self.pixels(size) - expected).max() <= 1, "the window to show the picture")


class Monitors(Desktop):
    """Monitors of one size in a row, called DUMMY0, DUMMY1 and so on. Xvfb can have only one."""

    def __init__(self, folder, size, count):
        (folder / "xorg.conf").write_text("""
            Section "ServerFlags"
              Option "AutoAddDevices" "false"
              Option "AutoAddGPU" "false"
            EndSection
            Section "Device"
              Identifier "card"
              Driver "dummy"
              VideoRam 32768
            EndSection""")
        super().__init__(size, ["/usr/lib/xorg/Xorg", "-config", folder / "xorg.conf", "-configdir", folder,
                                "-logfile", folder / "xorg.log"])
        width, height = size
        self.xrandr("--newmode", "small", width * height * 60e-6, *[width] * 4, *[height] * 4)
        for i in range(count):
            self.xrandr("--addmode", f"DUMMY{i}", "small")
            self.xrandr("--output", f"DUMMY{i}", "--mode", "small", "--pos", f"{i * width}x0")
        self.xrandr("--query")  # Only then do they count as connected.

    def xrandr(self, *words):
        subprocess.run(["xrandr", *map(str, words)], env=self.environment, check=True, capture_output=True, timeout=30)


class XEvent(Structure):
    """A ClientMessage, padded to the size of the union."""
    _fields_ = [("type", c_int), ("serial", c_ulong), ("send_event", c_int), ("display", c_void_p), ("window", c_ulong),
                ("message_type", c_ulong), ("format", c_int), ("data", c_ulong * 17)]


class CursorImage(Structure):
    _fields_ = [("x", c_short), ("y", c_short), ("width", c_ushort), ("height", c_ushort), ("hot", c_ushort * 2),
                ("serial", c_ulong), ("pixels", POINTER(c_ulong))]


class XClient:
    """Does what a window manager would, and sees what a screenshot would not."""

    def __init__(self, desktop):
        self.x, self.fixes = CDLL("libX11.so.6"), CDLL("libXfixes.so.3")
        self.x.XOpenDisplay.restype = c_void_p
        self.fixes.XFixesGetCursorImage.restype = POINTER(CursorImage)
        self.display = c_void_p(self.x.XOpenDisplay(c_char_p(desktop.name.encode())))

    def ask_to_close(self, window):
        event = XEvent(33, window=int(window), message_type=self.x.XInternAtom(self.display, b"WM_PROTOCOLS", 0),
                       format=32, data=(self.x.XInternAtom(self.display, b"WM_DELETE_WINDOW", 0),))
        self.x.XSendEvent(self.display, c_ulong(int(window)), 0, c_ulong(0), POINTER(XEvent)(event))
        self.x.XSync(self.display, 0)

    def sees_cursor(self):
        image = self.fixes.XFixesGetCursorImage(self.display).contents
        return any(pixel >> 24 & 255 for pixel in image.pixels[:image.width * image.height])

    def close(self):
        self.x.XCloseDisplay(self.display)
