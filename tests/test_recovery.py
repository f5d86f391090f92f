"""Crashes, hangs and logs: what systemd and a restarted renderer make of them."""
import json
import os
import select
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from desktop import Desktop
from program import ROOT, VITRINE, Client, Renderer, wait_for


class Site:
    """A machine on which renderers come and go."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.environment = os.environ | {"XDG_STATE_HOME": folder}

    def start(self, *arguments, name="socket", env=None, **options):
        return Renderer(*arguments, socket_path=self.folder / name, env=self.environment | (env or {}), **options)

    def files(self):
        return list(self.folder.glob("vitrine/*.json"))

    def await_saved(self, *texts):
        wait_for(lambda: any(all(text in file.read_text() for text in texts) for file in self.files()), "the state")

    def crash(self, renderer, roll=17):
        """Kills it once a last change, and so every earlier one, is on the disk."""
        renderer.ask(f"set camera.roll {roll}")
        self.await_saved(f'"camera.roll":"{roll}"')
        renderer.kill()


@pytest.fixture
def site():
    with tempfile.TemporaryDirectory(prefix="vitrine-") as folder:
        yield Site(folder)


def test_the_dataset_and_every_setting_come_back(site, beads_file, tmp_path):
    other = shutil.copy(beads_file, tmp_path / "autre é.fits")
    with site.start(beads_file) as renderer:
        for line in (f'open "{other}"', f"set mask.with {beads_file}", "set mask inside", "set threshold.min 0.1234567",
                     "set camera.azimuth -33.3", "set stereo anaglyph", "set dimmer 0.8", "set camera.roll 17"):
            renderer.ask(line)
        picture = renderer.screenshot()
        renderer.ask("set quality.fps 30")
        renderer.ask("set quality.fps 50 over 1000")
        site.await_saved('"quality.fps":"50"')
        renderer.kill()
    with site.start(beads_file) as renderer:
        assert renderer.ask("status")["source"] == str(other)
        assert picture.any() and (renderer.screenshot() == picture).all()
        assert renderer.ask("get quality.fps") == 50
        renderer.ask("quit")
        assert renderer.process.wait(30) == 0
    assert not site.files()


def test_the_cue_its_clock_and_the_blackout_come_back(site, beads_show):
    def restart():
        return site.start(beads_show, "--set", "colormap=inferno")

    with restart() as renderer:
        for line in ("cue 2 at 30", "pause on"):
            renderer.ask(line)
        picture, time_s = renderer.screenshot(), renderer.ask("status")["show"]["cue_elapsed"]
        renderer.ask("blackout on")
        site.await_saved('"blackout":"on"')
        renderer.kill()
    with restart() as renderer:
        status = renderer.ask("status")
        assert (status["cue"], status["blackout"], status["show"]["paused"]) == (2, True, True)
        assert status["show"]["cue_elapsed"] == time_s and not status["show"]["off_script"]
        renderer.ask("blackout off")
        assert picture.any() and (renderer.screenshot() == picture).all()
        site.crash(renderer)
    with restart() as renderer:
        assert wait_for(lambda: renderer.ask("status")["show"], "the show")["off_script"]
        assert (renderer.ask("get camera.roll"), renderer.ask("get transfer")) == (17, "mip")
        assert renderer.ask("go") == 3
        renderer.ask("blackout on")
        site.await_saved('"blackout":"on"', '"cue":3')
        renderer.kill()
    with restart() as renderer:
        status = renderer.ask("status")
        assert (status["show"]["panic"], status["blackout"], renderer.ask("get camera.roll")) == (True, True, -9)


def test_only_the_same_request_on_the_same_socket_resumes(site, beads_file, tmp_path):
    other = shutil.copy(beads_file, tmp_path / "other.fits")
    with site.start(beads_file) as renderer:
        site.crash(renderer)
    with site.start(beads_file, name="second") as renderer:
        assert renderer.ask("get camera.roll") == 0
    site.await_saved('"camera.roll":"17"')
    for roll, arguments in enumerate(((other,), (other, "--set", "transfer=mip")), 1):
        with site.start(*arguments) as renderer:
            assert renderer.ask("get camera.roll") == 0
            site.crash(renderer, roll)


@pytest.mark.parametrize("fault", ["cut short", "newer", "old", "dataset gone"])
def test_a_state_that_cannot_be_used_gives_a_fresh_start(site, beads_file, tmp_path, fault):
    other = shutil.copy(beads_file, tmp_path / "other.fits")
    with site.start(beads_file) as renderer:
        renderer.ask(f"open {other}")
        site.crash(renderer)
    [file] = site.files()
    {"cut short": lambda: file.write_text(file.read_text()[:200]),
     "newer": lambda: file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 2})),
     "old": lambda: os.utime(file, (0, file.stat().st_mtime - 3600)),
     "dataset gone": lambda: os.remove(other)}[fault]()
    with site.start(beads_file) as renderer:
        assert (renderer.ask("status")["source"], renderer.ask("get camera.roll")) == (str(beads_file), 0)
        assert fault == "old" or "starting afresh" in renderer.log()


def test_the_third_crash_in_a_row_leads_to_the_safe_picture(site, beads_file):
    arguments = (beads_file, "--set", "transfer=mean", "--set", "stereo=anaglyph")
    for crashes in range(3):
        with site.start(*arguments) as renderer:
            assert renderer.ask("get camera.roll") == crashes
            renderer.ask("set dimmer 0.5")
            site.crash(renderer, crashes + 1)
    with site.start(*arguments) as renderer:
        assert "safe picture" in renderer.log()
        values = [renderer.ask(f"get {name}") for name in ("camera.roll", "transfer", "stereo", "dimmer")]
        assert values == [0, "avip", "anaglyph", 0.5]


def test_an_exhibit_stays_unattended_and_remembers_its_home(site, beads_file):
    with site.start(beads_file, "--idle", 1000) as renderer:
        renderer.ask("set camera.roll 5")
        renderer.ask("unattended on")
        wait_for(lambda: renderer.ask("status")["unattended"]["state"] == "attract", "the attract loop")
        site.crash(renderer)
    with site.start(beads_file, "--idle", 0.1) as renderer:
        wait_for(lambda: renderer.ask("get camera.roll") == 5, "the reset")


def test_a_state_that_cannot_be_saved_is_told_once(site, beads_file):
    (site.folder / "vitrine").touch()
    with site.start(beads_file) as renderer:
        wait_for(lambda: "could not be resumed" in renderer.log(), "the message")
        renderer.ask("set camera.roll 1")
        renderer.screenshot()
        assert renderer.log().count("could not be resumed") == 1


@pytest.mark.parametrize("display", ["offscreen", "window"])
def test_a_lost_context_ends_the_renderer_and_its_successor_resumes(site, devices, beads_file, display):
    with Desktop((200, 150)) as desktop:
        environment = desktop.environment | site.environment | devices.environment
        with pytest.raises(AssertionError, match="context is lost"):  # leaving the block finds that it has failed
            with site.start(beads_file, display=display, env=environment) as renderer:
                renderer.ask("set camera.roll 17")
                site.await_saved('"camera.roll":"17"')
                (devices.folder / "reset").touch()
                renderer.process.wait(30)
        assert renderer.process.returncode == 1
    with site.start(beads_file) as renderer:
        assert renderer.ask("get camera.roll") == 17


def test_the_watchdog_is_fed_only_while_frames_go_on(site, devices, beads_file):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(site.folder / "notify"))
        systemd.settimeout(30)
        variables = {"NOTIFY_SOCKET": str(site.folder / "notify"), "WATCHDOG_USEC": "400000"}
        renderer = site.start(beads_file, env=variables | devices.environment)
        try:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            (devices.folder / "hang").touch()
            wait_for(lambda: not select.select([systemd], [], [], 0.6)[0] or not systemd.recv(99), "silence", 10)
            (devices.folder / "hang").unlink()
            assert systemd.recv(99) == b"WATCHDOG=1"
            renderer.process.terminate()
            wait_for(lambda: systemd.recv(99) == b"STOPPING=1", "the last notice")
            assert renderer.process.wait(30) == 0
        finally:
            renderer.kill()
            renderer.folder.cleanup()


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "vitrine.service"
    unit.write_text((ROOT / "packaging/vitrine.service").read_text().replace("=vitrine ", f"={VITRINE} "))
    result = subprocess.run(["systemd-analyze", "verify", "--user", "--man=no", unit], capture_output=True, text=True,
                            env=os.environ | {"XDG_RUNTIME_DIR": tmp_path})
    assert result.returncode == 0 and "vitrine.service" not in result.stderr, result.stderr


def test_a_flood_of_messages_leaves_a_short_log(site, beads_file):
    log = site.folder / "log"
    log.write_bytes(b"old\n" * 2**18)
    with Desktop((200, 150)) as desktop:
        controls = site.folder / "controls.cfg"
        controls.write_text('keys = { k = "step crop.x"; };')
        with site.start(beads_file, "--log", log, "--controls", controls, display="window",
                        env=desktop.environment | site.environment) as renderer:
            desktop.xdotool("windowfocus", desktop.window(), "type", "--delay", 0, "kj" * 400 + "t")
            wait_for(lambda: renderer.ask("get transfer") == "mean", "the last key")
    lines = log.read_text().splitlines()
    assert 200 <= sum("has no steps" in line for line in lines) < 220 and "left out" in lines[-1]
    assert "old" not in lines and log.with_suffix(".1").stat().st_size == 2**20


def test_a_log_that_nobody_reads_does_not_stop_the_frames(site, beads_file):
    unread, full = os.pipe2(os.O_NONBLOCK)
    os.write(full, b"." * 2**22)
    os.set_blocking(full, True)
    # With no display, the renderer has something to say as it starts.
    environment = {name: value for name, value in site.environment.items() if "DISPLAY" not in name}
    with subprocess.Popen([VITRINE, beads_file, "--size", "32x32", "--socket", site.folder / "s"], stderr=full,
                          env=environment) as process:
        try:
            wait_for((site.folder / "s").exists, "the socket")
            client = Client(site.folder / "s")
            wait_for(lambda: client.ask("status")["source"], "a picture")
            client.close()
        finally:
            process.kill()
            os.close(unread)
            os.close(full)
