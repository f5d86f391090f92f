"""vitrine fetch, against servers on loopback. No test asks for a real address."""
import hashlib
import json
import os
import re
import signal
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from noise_cube import write_noise_cube
from program import ROOT, VITRINE, Renderer, vitrine


class Handler(BaseHTTPRequestHandler):
    """A route is a body, an address to go to, or a function that answers."""

    def do_GET(self):
        self.server.requests.append(self.path)
        route = self.server.routes.get(self.path)
        if callable(route):
            return route(self)
        self.send_response(404 if route is None else 302 if isinstance(route, str) else 200)
        body = route if isinstance(route, bytes) else b""
        if isinstance(route, str):
            self.send_header("Location", route)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    do_CONNECT = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests = {}, []
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """The client hangs up on purpose."""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
                    "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-out", path,
                    "-keyout", path.with_suffix(".key")], check=True, capture_output=True)
    return path


class Site:
    """A user's folders and a TLS server. Any other host would be asked of a proxy that refuses it."""

    def __init__(self, folder, server, plain, certificate):
        self.folder, self.server, self.plain = folder, server, plain
        self.cube = write_noise_cube(folder / "original.fits").read_bytes()
        server.routes["/cube.fits"] = self.cube
        self.env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.env.update(XDG_DATA_HOME=str(folder / "home/data"), XDG_CACHE_HOME=str(folder / "home/cache"),
                        SSL_CERT_FILE=str(certificate), all_proxy=plain.url, no_proxy="127.0.0.1")

    def describe(self, path="/cube.fits", name="mine.cfg", more="", **entries):
        entries = {"url": self.server.url + path, "sha256": hashlib.sha256(self.cube).hexdigest(),
                   "bytes": len(self.cube)} | entries
        download = " ".join(f"{key} = {json.dumps(value)};" for key, value in entries.items() if value is not None)
        (self.folder / name).write_text(f'credit = "The Test Telescope"; download = {{ {download} }}; {more}')
        return self.folder / name

    def run(self, *words, status=0, **variables):
        return vitrine(*words, status=status, env=self.env | variables, cwd=self.folder)

    def files(self):
        return [path for path in self.folder.glob("home/*/vitrine/**/*") if path.is_file()]

    def renderer(self, source):
        return Renderer(source, env=self.env | {"XDG_CACHE_HOME": os.environ["XDG_CACHE_HOME"]})


@pytest.fixture
def site(tmp_path, certificate):
    with Server(certificate) as server, Server() as plain:
        yield Site(tmp_path, server, plain, certificate)
        assert not plain.requests


def test_a_dataset_says_how_to_fetch_it_and_then_opens_with_its_credit(site):
    dataset = site.describe(name="my cube.cfg", terms="Free to all")
    for words in [("info",), ("--display", "offscreen", "--socket", "socket"), ("render", "-o", "x.png")]:
        refusal = site.run(*words, dataset, status=1).stderr
        assert "has not been fetched" in refusal
    done = subprocess.run(refusal.split("run: ")[1], shell=True, env=site.env, capture_output=True, text=True)
    assert "The Test Telescope" in done.stdout and "Free to all" in done.stdout
    assert re.findall(r"(\d+)% of", done.stderr)[-1] == "100"
    [kept] = site.files()
    assert kept.read_bytes() == site.cube and kept.parent == site.folder / "home/data/vitrine/cubes"
    with site.renderer(dataset) as renderer:
        assert renderer.ask("status")["credit"] == "The Test Telescope"
        assert "fetch muse-udf" in renderer.refusal("open muse-udf")
        assert "muse-udf" not in [row["source"] for row in renderer.ask("datasets")]


def test_a_whole_copy_is_not_fetched_again_but_a_damaged_one_is(site):
    dataset = site.describe()
    site.run("fetch", dataset)
    assert "here already" in site.run("fetch", dataset).stdout and len(site.server.requests) == 1
    [kept] = site.files()
    kept.write_bytes(site.cube[::-1])
    site.run("fetch", dataset)
    assert kept.read_bytes() == site.cube


def test_redirects_are_followed_but_only_to_https(site):
    site.plain.routes["/cube.fits"] = site.cube
    site.server.routes |= {"/away": site.plain.url + "/cube.fits", "/local": f"file://{site.folder}/original.fits",
                           "/loop": "/loop", "/moved": "/cube.fits"}
    for path, cause in [("/away", "not HTTPS"), ("/local", "not HTTPS"), ("/loop", "redirects")]:
        assert cause in site.run("fetch", site.describe(path), status=1).stderr
    assert not site.files()
    site.run("fetch", site.describe("/moved"))
    assert site.files()[0].read_bytes() == site.cube


def test_a_server_that_is_not_trusted_is_refused(site):
    assert "SSL_CERT_FILE" in site.run("fetch", site.describe(), status=1, SSL_CERT_FILE="").stderr
    assert not site.server.requests and not site.files()


def send_without_end(handler):
    handler.send_response(200)
    handler.end_headers()
    while True:
        handler.wfile.write(bytes(2**16))


def send_half(handler, cube):
    handler.send_response(200)
    handler.send_header("Content-Length", len(cube))
    handler.end_headers()
    handler.wfile.write(cube[:len(cube) // 2])


def test_anything_but_the_very_file_is_refused_and_leaves_nothing(site):
    for route, cause in [(site.cube[:-1] + b"!", "checksum is wrong"), (b"<html>Sign in</html>", "sent 20 bytes"),
                         (b"", "sent 0 bytes"), (None, "404"), (send_without_end, "sent more than"),
                         (lambda handler: send_half(handler, site.cube), "not fetched")]:
        site.server.routes["/cube.fits"] = route
        assert cause in site.run("fetch", site.describe(), status=1).stderr
        assert not site.files()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_fetch_leaves_nothing(site, number):
    is_half_sent, may_end = threading.Event(), threading.Event()
    site.cube = bytes(2**25)  # half of it is more than the sockets can hold, so some has been written
    site.server.routes["/cube.fits"] = lambda handler: (send_half(handler, site.cube), is_half_sent.set(),
                                                        may_end.wait(60))
    with subprocess.Popen([VITRINE, "fetch", site.describe()], env=site.env, stderr=subprocess.DEVNULL,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert is_half_sent.wait(60)
        process.send_signal(number)
        assert process.wait(60) == -number
    may_end.set()
    assert not site.files()


def test_a_faulty_description_is_refused_before_any_request(site):
    for entries, cause in [({"url": site.plain.url + "/cube.fits"}, "https://"), ({"sha256": "abc"}, "64 digits"),
                           ({"sha256": None}, "needs url, sha256 and bytes"), ({"bytes": 2 * 10**11}, "100 GB"),
                           ({"bytes": "2 MB"}, "exact size"), ({"more": 'file = "original.fits";'}, "in place of")]:
        assert cause in site.run("fetch", site.describe(**entries), status=1).stderr
    assert "https://" in site.run("fetch", site.describe(), "--mirror", site.plain.url, status=2).stderr
    assert not site.server.requests


def test_an_address_cannot_choose_the_folder(site):
    site.server.routes["/..%2F..%2Fup.fits?a=/b"] = site.cube
    site.run("fetch", site.describe("/..%2F..%2Fup.fits?a=/b"))
    assert [path.parent.name for path in site.files()] == ["cubes"]


def test_a_show_leaves_out_optional_cues_until_it_is_fetched_with_their_masks(site):
    site.describe("/mask.fits", name="mask.cfg")
    site.describe(more='settings = { mask = "inside"; mask-with = "mask.cfg"; };')
    show = site.folder / "show.cfg"
    show.write_text("""format = 1; cues = (
        { title = "Here"; dataset = "original.fits"; },
        { title = "Far"; dataset = "mine.cfg"; optional = true; }, { title = "Far, turned"; },
        { title = "Back"; dataset = "original.fits"; }, { title = "Back, turned"; });""")
    assert "2 optional cues are left out" in site.run("check", show).stderr
    with site.renderer(show) as renderer:
        def titles():
            renderer.ask(f'open "{show}"')
            return [cue["title"] for cue in renderer.ask("show")["cues"]]

        assert "1 of 2 cubes" in site.run("fetch", show, status=1).stderr
        assert titles() == ["Here", "Back", "Back, turned"]
        site.server.routes["/mask.fits"] = site.cube
        site.run("fetch", show)
        assert titles() == ["Here", "Far", "Far, turned", "Back", "Back, turned"]
    show.write_text('format = 1; cues = ({ dataset = "mine.cfg"; optional = true; });')
    assert "cannot be the first" in site.run("check", show, status=1).stderr


def test_the_bundled_downloads_are_the_cubes_that_may_be_offered(site, real_cubes):
    offered = {entry["sha256"]: entry for entry in json.loads((real_cubes / "manifest.json").read_text())["files"]
               if entry["may_offer_as_download"] == "yes"}
    bundled = {path.stem: text for path in (ROOT / "datasets").glob("*.cfg") if "sha256" in (text := path.read_text())}
    for text in bundled.values():
        entry = offered.pop(re.search(r'sha256 = "(\w+)"', text)[1])
        source = entry["source"]
        assert 'url = "https://raw.githubusercontent.com/{repo}/{commit}/{path}"'.format(**source) in text
        assert source["repo"] in re.search(r"credit = .*", text)[0]
        name = f"/copy/{entry['sha256'][:12]}-{os.path.basename(source['path'])}"
        site.server.routes[name] = (real_cubes / entry["file"]).read_bytes()
    assert not offered

    assert "3 optional cues" in site.run("check", "tour").stderr
    site.run("fetch", "tour", "--mirror", site.server.url + "/copy/")
    assert not site.run("check", "tour").stderr
    listing = site.run("fetch").stdout
    assert set(re.findall(r"(?m)^(\S+) .* MB", listing)) == set(bundled)
    assert set(re.findall(r"(?m)^(\S+) .* here ", listing)) == {"ngc6946", "wein069", "eso121-g6"}
    site.run("fetch", "all", "--mirror", site.server.url + "/copy")
    for name in bundled:
        site.run("check", name)
