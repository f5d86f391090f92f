"""A model gamepad, and a GPU that hangs or is reset on request: see devices.c."""
import struct
import subprocess
from pathlib import Path

# GLFW's order.
BUTTONS = ("A B X Y LEFT_BUMPER RIGHT_BUMPER BACK START GUIDE LEFT_THUMB RIGHT_THUMB "
           "DPAD_UP DPAD_RIGHT DPAD_DOWN DPAD_LEFT").split()
AXES_AT_REST = {"left_x": 0, "left_y": 0, "right_x": 0, "right_y": 0, "left_trigger": -1, "right_trigger": -1}


class Devices:
    @staticmethod
    def build(folder):
        library = folder / "devices.so"
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", Path(__file__).with_suffix(".c"), "-o", library],
                       check=True)
        return library

    def __init__(self, library, folder):
        self.folder = folder
        self.environment = {"LD_PRELOAD": str(library), "DEVICES": str(folder)}

    def hold(self, *buttons, **axes):
        """Plugs the gamepad in, if need be. Whatever is not named is let go."""
        state = struct.pack("15B6f", *(name in buttons for name in BUTTONS), *(AXES_AT_REST | axes).values())
        (self.folder / "next").write_bytes(state)
        (self.folder / "next").replace(self.folder / "pad")
