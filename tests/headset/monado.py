"""Runs Monado, a real OpenXR runtime, with a scripted headset, and reads what its compositor shows to each eye."""
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from program import BUILD, VITRINE, wait_for

HERE = Path(__file__).resolve().parent
PORT = 4242
PACKET_BYTES, HAND_BYTES = 376, 120

# The compositor's window has the two eyes side by side, with no lens distortion. Each spans these half angles,
# whatever field of view the device reports.
SCREEN = (960, 540)
EYE_SIZE = np.array([480, 540])
HALF_ANGLES = (0.742, 0.779)
STANDING_M = np.array([0, 1.6, 0])  # the room's origin, above the floor


@dataclass
class Head:
    """A pose in the room. A field of view is the angles left, right, up and down, in radians."""
    position_m: tuple = (0, 0, 0)
    rotation: Rotation = field(default_factory=Rotation.identity)
    eye_distance_m: float = 0.063
    fields_of_view: tuple = ((-HALF_ANGLES[0], HALF_ANGLES[0], HALF_ANGLES[1], -HALF_ANGLES[1]),) * 2

    def eye_offset_m(self, eye):
        return np.array([(eye - 0.5) * self.eye_distance_m, 0, 0])

    def project(self, eye, points_m):
        """Where points of the room belong in one eye's picture: (column, row from the top), pixel centres whole."""
        seen = self.rotation.inv().apply(points_m - np.array(self.position_m)) - self.eye_offset_m(eye)
        across = seen[:, :2] / -seen[:, 2:] / np.tan(HALF_ANGLES)
        return (1 + across * (1, -1)) / 2 * EYE_SIZE - 0.5

    def packet(self):
        """The start of Monado 25's r_remote_data."""
        eyes = b"".join(struct.pack("<11f4x", *self.fields_of_view[eye], 0, 0, 0, 1, *self.eye_offset_m(eye))
                        for eye in (0, 1))
        head = struct.pack("<7f?", *self.rotation.as_quat(), *(STANDING_M + self.position_m), True)
        return (b"mndrmt3\0" + eyes + head).ljust(PACKET_BYTES - 2 * HAND_BYTES, b"\0")


@dataclass
class Hand:
    """An Index controller. It points along its own -z."""
    position_m: tuple
    rotation: Rotation = field(default_factory=Rotation.identity)
    trigger: float = 0
    grip: float = 0
    stick: tuple = (0, 0)
    a: bool = False
    b: bool = False
    stick_press: bool = False

    def packet(self):
        pose = struct.pack("<7f44x", *self.rotation.as_quat(), *(STANDING_M + self.position_m))
        levers = struct.pack("<2f4x2f12x", self.trigger, self.grip, *self.stick)
        return pose + levers + struct.pack("<x?2x?x?3x?5x", True, self.a, self.b, self.stick_press)


def find_tree():
    """Returns the tree's folder and None, or None and the reason why it cannot be used."""
    if os.geteuid() != 0:
        return None, "running Monado in its own tree needs root"
    setup = subprocess.run(["bash", HERE / "setup.sh", "--where"], capture_output=True, text=True)
    if setup.returncode != 0:
        return None, "tests/headset/setup.sh has not made the Monado tree"
    tree = Path(setup.stdout.strip())
    entry = subprocess.run(["bash", HERE / "enter.sh", tree, "--", "true"], capture_output=True, text=True)
    return (tree, None) if entry.returncode == 0 else (None, f"cannot enter the Monado tree: {entry.stderr}")


def copy_missing_libraries(tree, folder):
    """The host's libraries that the program needs and the tree lacks. The others must stay the tree's own, which its
    drivers were built against."""
    present = {path.name for path in tree.glob("usr/lib/*-linux-gnu/*.so*")}
    listing = subprocess.run(["ldd", VITRINE], capture_output=True, text=True, check=True).stdout
    for name, path in re.findall(r"(\S+) => (/.*) \(0x", listing):
        if name not in present:
            shutil.copy(path, folder / name)


class Monado:
    """`folder` holds its socket and its log; the compositor draws on `desktop`."""

    def __init__(self, tree, folder, desktop):
        self.tree, self.folder, self.desktop = tree, folder, desktop
        self.service = None
        (folder / "monado").mkdir()
        (folder / "monado/config_v0.json").write_text(
            json.dumps({"active": "remote", "remote": {"version": 0, "port": PORT, "view_count": 2}}))
        (folder / "lib").mkdir()
        copy_missing_libraries(tree, folder / "lib")

    def launcher(self, desktop, **variables):
        """The words before a command that run it in the tree, with only these variables and the sanitizers'."""
        variables = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")} | {
            "PATH": "/usr/bin", "HOME": self.folder, "XDG_RUNTIME_DIR": self.folder, "XDG_CONFIG_HOME": self.folder,
            "DISPLAY": desktop.name, **variables}
        # /tmp has the X servers' sockets.
        folders = sorted({"/tmp", tempfile.gettempdir(), str(BUILD)})
        return ["bash", HERE / "enter.sh", self.tree, *folders, "--",
                "env", "--ignore-environment", *(f"{name}={value}" for name, value in variables.items())]

    def client_launcher(self, desktop, **variables):
        return self.launcher(desktop, LD_LIBRARY_PATH=self.folder / "lib",
                             XR_ENABLE_API_LAYERS="XR_APILAYER_LUNARG_core_validation",
                             XR_CORE_VALIDATION_EXPORT_TYPE="text", **variables)

    def start(self, scale_percent=25):
        socket, log = self.folder / "monado_comp_ipc", self.folder / "service.log"
        for stale in (socket, self.folder / "monado.pid"):
            stale.unlink(missing_ok=True)
        launcher = self.launcher(self.desktop, XRT_NO_STDIN=1, XRT_COMPOSITOR_FORCE_XCB=1,
                                 XRT_COMPOSITOR_SCALE_PERCENTAGE=scale_percent)
        with open(log, "wb") as output:
            self.service = subprocess.Popen([*launcher, "monado-service"], stdin=subprocess.DEVNULL, stdout=output,
                                            stderr=output)
        wait_for(lambda: socket.exists() or self.service.poll() is not None, "Monado's socket")
        assert self.is_running(), log.read_text()
        self.move(Head())

    def is_running(self):
        return self.service is not None and self.service.poll() is None

    def kill(self):
        if self.service:
            self.service.kill()
            self.service.wait()

    def move(self, head, left=None, right=None):
        """The device greets with two packets, then keeps the last state that it was sent. It serves one connection at a
        time, so a second greeting shows that it has taken that state. A hand that is None is switched off."""
        greet = f"exec 3<>/dev/tcp/127.0.0.1/{PORT} && head -c {2 * PACKET_BYTES} <&3"
        talk = f"{greet} && cat >&3 && exec 3>&- && {greet}"
        packet = head.packet() + b"".join(hand.packet() if hand else bytes(HAND_BYTES) for hand in (left, right))
        command = ["nsenter", "--target", str(self.service.pid), "--net", "bash", "-c", talk]
        wait_for(lambda: subprocess.run(command, input=packet, capture_output=True, timeout=30).returncode == 0,
                 "the scripted device")

    def eyes(self):
        return np.hsplit(self.desktop.pixels(SCREEN), 2)
