"""An installed tree, after it has been moved. tools/prove_install.sh tests the packages."""
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from noise_cube import write_noise_cube
from program import BUILD, ROOT, read_png, vitrine
from terminal import Terminal


@pytest.fixture(scope="module")
def prefix():
    with tempfile.TemporaryDirectory(prefix="vitrine-") as folder:
        # By component, which leaves alone the list of files that the user may have installed.
        for component in ("main", "mpi"):
            output("cmake", "--install", BUILD, "--component", component, "--prefix", f"{folder}/first")
        yield Path(folder, "first").rename(Path(folder, "moved"))


@pytest.fixture
def env(prefix):
    kept = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return kept | {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "XDG_RUNTIME_DIR": str(prefix.parent),
                   "XR_RUNTIME_JSON": "/nonexistent", "SDL_AUDIODRIVER": "dummy"}


def output(*words, **options):
    result = subprocess.run(words, capture_output=True, text=True, timeout=120, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_it_starts_the_renderer_and_the_console(env, tmp_path):
    write_noise_cube(tmp_path / "my.fits")
    with Terminal(cwd=tmp_path, env=env) as terminal:
        try:
            terminal.start("vitrine", "start", "my.fits", "--display", "offscreen", "--size", "96x72")
            terminal.shows("Histogram in Jy/beam")
            terminal.press("q")
            terminal.shows("still running", "moved/bin/vitrine-console quit", "exit=0.")
            output("vitrine-console", "screenshot", "seen.png", env=env, cwd=tmp_path)
        finally:
            output("vitrine-console", "quit", env=env)
    assert read_png(tmp_path / "seen.png").max() > 100


@pytest.mark.skipif(not (BUILD / "vitrine-mpi.so").exists(), reason="built without Open MPI")
def test_it_finds_its_own_mpi_module_and_does_not_need_one(prefix, env):
    def cluster():
        findings = json.loads(output("vitrine", "doctor", "--json", env=env))
        return next(finding["finding"] for finding in findings if finding["topic"] == "Cluster")

    assert cluster() == f"{prefix}/lib/vitrine/vitrine-mpi.so loads"
    shutil.rmtree(prefix / "lib/vitrine")
    assert "install the package vitrine-mpi" in cluster()
    assert "libmpi" not in output("ldd", prefix / "bin/vitrine")


def test_the_man_pages_are_sound_and_hold_every_table(prefix):
    def page(name):
        path = prefix / f"share/man/man{name[-1]}/{name}.gz"
        return re.sub(".\b", "", output("mandoc", "-T", "utf8", "-W", "warning", "-O", "width=500", path))

    reference = (ROOT / "docs/reference.md").read_text().split("\n## ")
    usage = vitrine("--help").stdout
    for name, words in [("vitrine.1", re.findall(r"(?m)^  (--[a-z-]+(?= )|vitrine [a-z]+)", usage)),
                        ("vitrine-settings.7", re.findall(r"(?m)^\| `(\S+)`", reference[1])),
                        ("vitrine-console.1", re.findall(r"(?m)^\| `(.+?)`", reference[2]))]:
        text = page(name)
        assert len(words) > 25 and "@" not in text
        assert not [word for word in words if not re.search(rf"(?m)^ +{re.escape(word)}\s", text)]


def test_the_desktop_entry_is_valid_and_the_manual_has_what_it_links_to(prefix):
    assert not output("desktop-file-validate", prefix / "share/applications/vitrine.desktop")
    assert (prefix / "lib/systemd/user/vitrine.service").exists()
    links = [page.parent / target for page in (prefix / "share/doc/vitrine").rglob("*.md")
             for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert len(links) > 50 and not [link for link in links if not link.exists()]


SHELLS = {
    "bash": ["bash", "--noprofile", "--init-file", "/usr/share/bash-completion/bash_completion"],
    "zsh": ["zsh", "--no-rcs"],
    "fish": ["fish", "--private"],
}
LINES = [("vitrine doc", "vitrine doctor"),
         ("vitrine render --supe", "vitrine render --supersample"),
         ("vitrine start --set threshold.mo\tsc", "vitrine start --set threshold.mode=scale"),
         ("vitrine --set mask.with=a-cu", "vitrine --set mask.with=a-cube.fits"),
         ("vitrine --venue=mirr", "vitrine --venue=mirror-dome"),
         ("vitrine fetch wei", "vitrine fetch wein069"),
         ("vitrine info a-cu", "vitrine info a-cube.fits"),
         ("vitrine-console --socket s se\ttransf\tsur", "vitrine-console --socket s set transfer surface")]


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key_completes(shell, prefix, env, tmp_path):
    (tmp_path / "a-cube.fits").touch()
    (tmp_path / "data/fish/generated_completions").mkdir(parents=True)  # or fish reads every man page
    env |= {"XDG_DATA_DIRS": str(prefix / "share"), "XDG_DATA_HOME": str(tmp_path / "data"), "HOME": str(tmp_path)}
    with Terminal(cwd=tmp_path, env=env) as terminal:
        terminal.start(*SHELLS[shell])
        if shell == "zsh":
            terminal.type(f"fpath+=({prefix}/share/zsh/site-functions); autoload compinit; compinit -uD; bindkey -e\n")
        terminal.type("printf 'rea%s\\n' dy\n")
        terminal.shows("ready")
        for typed, completed in LINES:
            terminal.type(f"\x15{typed}\t")
            terminal.shows(completed)
