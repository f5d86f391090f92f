"""OSC in and out. The packets are written and read here from the OSC 1.0 specification, without liblo."""
import random
import socket
import struct
import time
from pathlib import Path

import pytest

from program import Renderer, vitrine, wait_for

LOOPBACK = "127.0.0.1"


def padded(text):
    return text.encode() + b"\0" * (4 - len(text.encode()) % 4)


def message(address, *values):
    tags, data = ",", b""
    for value in values:
        tag = {int: "i", float: "f", str: "s", bool: "T" if value else "F"}[type(value)]
        tags += tag
        data += padded(value) if tag == "s" else struct.pack(">" + tag, value) if tag in "if" else b""
    return padded(address) + padded(tags) + data


def bundle(*packets):
    return b"#bundle\0" + struct.pack(">Q", 1) + b"".join(struct.pack(">i", len(p)) + p for p in packets)


def parse(packet):
    address = packet[:packet.index(0)].decode(errors="replace")
    tag, data = chr(packet[len(padded(address)) + 1]), packet[len(padded(address)) + 4:]
    return address, data.rstrip(b"\0").decode() if tag == "s" else struct.unpack(">" + tag, data)[0]


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


def bound_addresses(process):
    """As the kernel has them."""
    sockets = {str(link.readlink()) for link in Path(f"/proc/{process.pid}/fd").iterdir() if link.exists()}
    tables = [Path("/proc/net") / name for name in ("udp", "udp6", "tcp", "tcp6")]
    rows = [line.split() for table in tables if table.exists() for line in table.read_text().splitlines()[1:]]
    return {row[1] for row in rows if f"socket:[{row[9]}]" in sockets}


class Desk:
    """House control, at both ends of a renderer."""

    def __init__(self, source):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind((LOOPBACK, 0))
        self.socket.settimeout(30)
        self.port = free_port()
        self.renderer = Renderer(source, "--osc", self.port, "--osc-out", self.socket.getsockname()[1])

    def send(self, packet):
        self.socket.sendto(packet, (LOOPBACK, self.port))

    def hear(self, address, value=None):
        deadline = time.monotonic() + 30
        while (report := parse(self.socket.recv(65536)))[0] != address or value not in (None, report[1]):
            assert time.monotonic() < deadline, f"never heard {address}"
        return report[1]

    def tell(self, *packets):
        """Returns once they have been acted on, with the errors that they gave."""
        mark = f"/vitrine/mark{random.randrange(10**9)}"
        for packet in (*packets, message(mark)):
            self.send(packet)
        errors = []
        while mark not in (error := self.hear("/vitrine/error")):
            errors.append(error)
        return errors


@pytest.fixture(scope="module")
def shared_desk(beads_file):
    desk = Desk(beads_file)
    with desk.socket, desk.renderer:
        yield desk


@pytest.fixture
def desk(shared_desk):
    shared_desk.renderer.ask("reset")
    shared_desk.tell()
    return shared_desk


def test_it_is_off_by_default(beads_file):
    with Renderer(beads_file) as renderer:
        assert not bound_addresses(renderer.process)


def test_it_listens_on_loopback_alone_unless_told_otherwise(beads_file):
    port = free_port()
    for option, host in ((port, "0100007F"), (f"127.0.0.2:{port}", "0200007F")):
        with Renderer(beads_file, "--osc", option) as renderer:
            assert bound_addresses(renderer.process) == {f"{host}:{port:04X}"}


def test_a_bad_or_busy_port_is_refused(desk, beads_file, tmp_path):
    for option, cause in ((70000, "from 1 to 65535"), (":9000", "HOST:PORT"), (desk.port, "in use")):
        assert cause in vitrine(beads_file, "--osc", option, "--socket", tmp_path / "s", status=1).stderr


@pytest.mark.parametrize("packet, name, value", [
    (message("/vitrine/set/camera.distance", 0.1), "camera.distance", 0.1),
    (message("/vitrine/set/camera.distance", 1.0), "camera.distance", 1),
    (message("/vitrine/set/camera.azimuth", 0.0), "camera.azimuth", 0),
    (message("/vitrine/set", "threshold.min", "99.5%"), "threshold.min", "99.5%"),
    (message("/vitrine/set/transfer/mip"), "transfer", "mip"),
    (message("/vitrine/set/transfer/mip", 1.0), "transfer", "mip"),
    (message("/vitrine/set/transfer/mip", 0.0), "transfer", "avip"),
    (message("/vitrine/set/transfer", 2), "transfer", "mean"),
    (message("/vitrine/set/overlay", False), "overlay", "off"),
    (message("/vitrine/set/camera.target", 0.25, -1, 0.5), "camera.target", "0.25,-1,0.5"),
    (message("/vitrine/set/camera.fov", 50, "over", 0), "camera.fov", 50),
    (message("/vitrine/step/camera.fov", -2), "camera.fov", 36),
    (bundle(message("/vitrine/step/camera.fov", 1.0), bundle(message("/vitrine/step/camera.fov", 0.0),
                                                             message("/vitrine/step/camera.fov"))), "camera.fov", 44),
], ids=lambda value: "" if isinstance(value, bytes) else None)
def test_messages_are_commands(desk, packet, name, value):
    assert desk.tell(packet) == []
    assert desk.renderer.ask(f"get {name}") == value


def test_changes_are_reported_and_can_be_asked_for(desk):
    desk.renderer.ask("set camera.roll 12.5")
    desk.hear("/vitrine/setting/camera.roll", 12.5)
    desk.send(message("/vitrine/get/camera.roll"))
    assert desk.hear("/vitrine/setting/camera.roll") == 12.5
    desk.send(message("/vitrine/status"))
    assert desk.hear("/vitrine/state/display") == "offscreen"
    assert desk.hear("/vitrine/state/frame") > 0


def test_house_control_runs_a_show_and_follows_it(beads_show):
    desk = Desk(beads_show)
    with desk.socket, desk.renderer:
        for packet, address, value in ((message("/vitrine/go", 1.0), "cue", 2), (message("/vitrine/cue", 1), "cue", 1),
                                       (message("/vitrine/cue/3", 1.0), "show/standby", 0),
                                       (message("/vitrine/blackout", 1.0), "blackout", 1),
                                       (message("/vitrine/blackout", 0.0), "blackout", 0),
                                       (message("/vitrine/panic"), "show/panic", 1)):
            desk.tell()
            desk.send(packet)
            desk.hear(f"/vitrine/state/{address}", value)
        assert not desk.tell(message("/vitrine/open/tour"), message("/vitrine/cancel"))


def test_no_route_names_a_file_or_quits(desk, beads_file, tmp_path):
    tables = desk.renderer.ask("describe")
    files = {row["name"]: row["default"] for row in tables["settings"] if row["type"] == "source"}
    closed = [row["name"] for row in tables["commands"] if row["argument"] == "file"] + ["quit", "record"]
    assert {"mask.with", "ratio.with"} <= set(files) and {"screenshot", "datasets"} <= set(closed)
    forms = ((), (1.0,), (f"{tmp_path}/a.png",))
    packets = [message(f"/vitrine/{name}", *values) for name in closed for values in forms]
    packets += [message("/vitrine/open", str(beads_file)), message("/vitrine/open/beads.fits"),
                message("/vitrine/open", "./galaxy"), message("/vitrine//quit/"), bundle(message("/vitrine/quit"))]
    for name in files:
        packets += [message(f"/vitrine/set/{name}", str(beads_file)), message("/vitrine/set", name, str(beads_file)),
                    message(f"/vitrine/set/{name}/galaxy"), message(f"/vitrine/get/{name}")]
    for packet in packets:
        [error] = desk.tell(packet)
        assert "OSC" in error
    assert {name: desk.renderer.ask(f"get {name}") for name in files} == files
    assert not list(tmp_path.iterdir())


def test_faults_are_explained_and_other_peoples_messages_ignored(desk):
    assert "did you mean" in desk.tell(message("/vitrine/set/dimer", 0.5))[0].lower()
    assert "cannot be" in desk.tell(message("/vitrine/set/dimmer", float("nan")))[0]
    assert "limit" in desk.tell(message("/vitrine/set/dimmer", "1" * 9000))[0]
    assert not desk.tell(message("/lights/1", 0.5), message("/vitrine/setting/dimmer", 0.5), message("/vitrine/error"))
    assert desk.renderer.ask("get dimmer") == 1


def test_damaged_packets_do_no_harm(desk):
    whole = bundle(message("/vitrine/set/camera.target", 0.1, 2, "3"), bundle(message("/vitrine/get", "dimmer")))
    chance = random.Random(1)
    damaged = [whole[:length] for length in range(len(whole))]
    damaged += [whole[:i] + bytes([chance.randrange(256)]) + whole[i + 1:] for i in range(len(whole))]
    for first in range(0, len(damaged), 20):
        desk.tell(*damaged[first:first + 20])
    desk.send(message("/vitrine/set/camera.roll", 3))
    wait_for(lambda: desk.renderer.ask("get camera.roll") == 3, "a sound message to act")
