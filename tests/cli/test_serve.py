"""`minesweeper serve`, on a made-up site."""

import gzip
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from minesweeper import assets
from minesweeper.server.server import Server

SCRIPT = "/game-0123456789ab/page.js"


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "web" / "game-0123456789ab").mkdir(parents=True)
    (folder / "page.js").write_text("start();" * 99)
    (folder.parent / "index.html").write_text("<p>Menu")
    (tmp_path / "secret.txt").write_text("no")
    monkeypatch.setattr(assets, "SITE", folder.parent)
    return folder.parent


@pytest.fixture
def get(site):
    def get(path, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as link:
            link.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
            return (answer := link.getresponse()).status, answer.headers, answer.read()

    with Server(site, "127.0.0.1", 0) as server:
        yield get


def test_code_is_compressed_and_kept_for_good_and_the_page_is_asked_for_again(get):
    _, headers, body = get(SCRIPT, Accept_Encoding="gzip, br")
    assert gzip.decompress(body) == get(SCRIPT)[2] == b"start();" * 99
    assert headers["Content-Type"] == "text/javascript" and "immutable" in headers["Cache-Control"]
    _, headers, body = get("/?from=home")
    assert (body, headers["Cache-Control"]) == (b"<p>Menu", "no-cache")
    assert get("/", If_None_Match=headers["ETag"])[0] == 304


@pytest.mark.parametrize(
    "path",
    ["/../secret.txt", "/%2e%2e/secret.txt", "/..%5csecret.txt", "/game-0123456789ab/", "/%00"],
)
def test_it_serves_the_sites_files_and_nothing_else(get, path):
    assert get(path)[0] == 404


def test_it_prints_its_address_first_and_listens_on_loopback(site):
    code = "import sys, minesweeper.assets as a, minesweeper.cli as c; "
    code += f"a.SITE = a.Path({str(site)!r}); c.main(['serve', '--port', '0'])"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as serve:
        try:
            host, port = serve.stdout.readline().strip().split("/")[2].split(":")
            with closing(HTTPConnection(host, int(port))) as link:
                link.request("GET", "/")
                assert (host, link.getresponse().read()) == ("127.0.0.1", b"<p>Menu")
        finally:
            serve.kill()


def test_each_mistake_gets_one_line(run, site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        answers = {
            f"cannot listen on 127.0.0.1:{port}: ": run("serve", "--port", port),
            "'65536' is not a port": run("serve", "--port", 65536),
        }
    for words, (status, output, error) in answers.items():
        assert (status, output, error.count("\n")) == (2, "", 1) and words in error


def test_without_the_site_it_says_how_to_build_it(get, site):
    (site / "index.html").write_text("<body><p>")
    assert get("/")[2] == b"<body data-rooms><p>"
    (site / "index.html").unlink()
    status, _, body = get("/")
    assert status == 404 and b"run python -m tools.web" in body
