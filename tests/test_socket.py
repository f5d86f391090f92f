"""The socket's guards, on a live renderer. The framing of lines is covered by unit/test_server.c."""
import contextlib
import os
import random
import socket
import stat
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from noise_cube import write_noise_cube
from program import CONSOLE, VITRINE, Client, Renderer, vitrine, wait_for

NOBODY = 65534
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")


@pytest.fixture(scope="module")
def cube(tmp_path_factory):
    return write_noise_cube(tmp_path_factory.mktemp("socket") / "cube.fits")


@pytest.fixture(scope="module")
def renderer(cube):
    with Renderer(cube) as running:
        yield running


@pytest.fixture
def open_folder():
    """One that any user can write in, with a name short enough for a socket."""
    with tempfile.TemporaryDirectory(prefix="vitrine-") as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


def as_nobody(code, path):
    preamble = "import socket, sys; path = sys.argv[1]; end = socket.socket(socket.AF_UNIX); end.settimeout(30); "
    return subprocess.Popen([sys.executable, "-c", preamble + code, path], user=NOBODY, cwd="/", text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def assert_frames_go_on(renderer):
    first = renderer.ask("status")["frame"]
    wait_for(lambda: renderer.ask("step camera.roll 0") is not None and renderer.ask("status")["frame"] > first + 1,
             "more frames")


@needs_root
def test_another_user_is_refused_even_if_the_file_lets_them_in(cube, open_folder):
    attempt = "end.connect(path); print(end.makefile().readline())"
    with Renderer(cube, socket_path=open_folder / "socket") as renderer:
        assert "PermissionError" in as_nobody(attempt, renderer.socket_path).communicate()[0]
        renderer.socket_path.chmod(0o666)
        assert "belongs to another user" in as_nobody(attempt, renderer.socket_path).communicate()[0]


@needs_root
def test_the_console_says_nothing_to_another_users_socket(open_folder):
    path = open_folder / "socket"
    with as_nobody("end.bind(path); end.listen(); print(flush=True); print(end.accept()[0].recv(99))", path) as other:
        other.stdout.readline()
        result = subprocess.run([CONSOLE, "--socket", path, "status"], capture_output=True, text=True, timeout=30)
        assert result.returncode == 1 and "another user" in result.stderr
        assert other.stdout.read() == "b''\n"


@pytest.mark.parametrize("variable, folder", [("XDG_RUNTIME_DIR", "vitrine"), ("TMPDIR", f"vitrine-{os.geteuid()}")])
def test_both_programs_find_the_private_default_socket(cube, open_folder, variable, folder):
    env = {name: value for name, value in os.environ.items() if name != "XDG_RUNTIME_DIR"}
    env[variable] = str(open_folder)
    path = open_folder / folder / "socket"
    process = subprocess.Popen([VITRINE, cube, "--display", "offscreen", "--size", "32x32"], env=env, umask=0)
    try:
        wait_for(lambda: subprocess.run([CONSOLE, "status"], env=env, capture_output=True).returncode == 0, "a reply")
        assert [stat.S_IMODE(entry.stat().st_mode) for entry in (path.parent, path)] == [0o700, 0o600]
        subprocess.run([CONSOLE, "quit"], env=env, check=True, capture_output=True)
        assert process.wait(30) == 0 and not path.exists()
    finally:
        process.kill()


def test_a_second_renderer_leaves_the_first_its_socket(renderer, cube):
    second = vitrine(cube, "--display", "offscreen", "--socket", renderer.socket_path, status=1)
    assert "already running" in second.stderr
    with contextlib.closing(Client(renderer.socket_path)) as client:
        assert client.ask("status")["source"] == str(cube)


def test_a_client_that_half_closes_gets_even_a_slow_reply(renderer, cube):
    with contextlib.closing(Client(renderer.socket_path)) as client:
        client.send(f'open "{cube}"', "get cube.hdu")
        client.socket.shutdown(socket.SHUT_WR)
        assert [client.receive()["value"] for _ in range(2)] == [str(cube), "auto"]
        assert client.lines.read() == b""


def test_garbage_gets_one_refusal_a_line_and_leaves_the_picture_alone(renderer):
    before = renderer.screenshot()
    garbage = random.Random(1).randbytes(500000) + b"x" * 1000000 + b"\n"
    with contextlib.closing(Client(renderer.socket_path)) as client:
        sender = threading.Thread(target=client.socket.sendall, args=(garbage,))
        sender.start()
        replies = [client.receive() for _ in range(garbage.count(b"\n"))]
        sender.join()
        assert not any(reply["ok"] for reply in replies) and "too long" in replies[-1]["error"]
        assert client.ask("get overlay") == "on"
    assert before.any() and (renderer.screenshot() == before).all()


def test_a_client_that_never_reads_holds_nothing_up_and_is_told_why_it_goes(renderer):
    with contextlib.closing(Client(renderer.socket_path)) as stalled, \
            contextlib.closing(Client(renderer.socket_path)) as mid_line:
        mid_line.socket.sendall(b"get over")
        stalled.send(*["describe"] * 2000)
        assert_frames_go_on(renderer)
        wait_for(lambda: "stalled" in renderer.log(), "the client to be dropped")
        while (reply := stalled.receive())["ok"]:
            pass
        assert "stopped reading" in reply["error"]
        assert mid_line.ask("lay") == "on"


def test_idle_connections_cannot_lock_the_operator_out(cube):
    with Renderer(cube) as renderer, contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(contextlib.closing(Client(renderer.socket_path))) for _ in range(120)]
        assert crowd[-1].ask("get overlay") == "on"
        assert "too many connections" in crowd[0].receive()["error"]
        assert_frames_go_on(crowd[-1])
