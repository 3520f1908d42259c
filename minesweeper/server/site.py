"""A web server for the site's files, and nothing else."""

import gzip
import re
import socket
import sys
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from urllib.parse import unquote

from ..text import os_error_cause, tr

# By suffix. The system's own table is wrong about scripts on some Windows machines.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".ttf": "font/ttf",
    ".png": "image/png",
    ".wav": "audio/wav",
    ".zip": "application/zip",
    ".pack": "application/octet-stream",
}
_COMPRESSED = (".png", ".zip", ".pack")
_VERSIONED = re.compile(r"/\w+-[0-9a-f]{12}/")  # a folder that is named after what it holds


class SiteServer(ThreadingTCPServer):
    """Listens on a host and port, and serves the files in `folder`. Raises `ValueError`."""

    daemon_threads, request_queue_size = True, 64
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def __init__(self, folder: Path, host: str, port: int) -> None:
        if not (folder / "index.html").is_file():
            raise ValueError(
                tr(
                    "the site is not built: in a clone of the game, run {command}, which needs npm",
                    command="python -m tools.web",
                )
            )
        self.folder, self._host = folder, f"[{host}]" if ":" in host else host
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Handler)
        except (OSError, TypeError) as error:  # the second is for a name that no host can have
            cause = os_error_cause(error) if isinstance(error, OSError) else error
            place = f"{self._host}:{port}"
            raise ValueError(
                tr("cannot listen on {address}: {cause}", address=place, cause=cause)
            ) from None

    @property
    def url(self) -> str:
        return f"http://{self._host}:{self.server_address[1]}/"

    def find(self, target: str) -> Path | None:
        """Return the file that a request's path names. It is looked up, and never joined on."""
        name = unquote(target.partition("?")[0]).removeprefix("/") or "index.html"
        found: Path | None = self.folder
        for part in name.split("/"):
            inside = found.iterdir() if found and found.is_dir() else ()
            found = next((each for each in inside if each.name == part), None)
        return found if found and found.is_file() else None

    def handle_error(self, request: object, client_address: object) -> None:
        """Say nothing of a browser that goes away, and report any other error."""
        if not isinstance(sys.exception(), OSError):
            sys.excepthook(*sys.exc_info())


class _Handler(BaseHTTPRequestHandler):
    """Answers one browser's requests."""

    server: SiteServer
    protocol_version, timeout, disable_nagle_algorithm = "HTTP/1.1", 60, True

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def _send_headers(self) -> bytes:
        """Send the status and the headers, and return the body that goes with them."""
        if not (path := self.server.find(self.path)):
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        changed = path.stat().st_mtime_ns
        if self.headers["If-None-Match"] == (tag := f'W/"{changed}"'):
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return b""
        packs = "gzip" in self.headers.get("Accept-Encoding", "") and path.suffix not in _COMPRESSED
        body = _gzipped(path, changed) if packs else path.read_bytes()
        lasts = _VERSIONED.match(self.path)
        self.send_response(HTTPStatus.OK)
        for name, value in {
            "Content-Type": _TYPES.get(path.suffix, "text/plain; charset=utf-8"),
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=31536000, immutable" if lasts else "no-cache",
            "ETag": tag,
            "Vary": "Accept-Encoding",
            **({"Content-Encoding": "gzip"} if packs else {}),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        return body

    def log_message(self, format: str, *args: object) -> None:
        """Keep no log."""


@lru_cache(64)
def _gzipped(path: Path, changed: int) -> bytes:
    """Return a file compressed. `changed` is its time, so that a new build is compressed anew."""
    return gzip.compress(path.read_bytes(), 6)
