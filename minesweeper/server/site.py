"""Answers requests for the site's files, and for nothing else."""

import gzip
import re
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ..text import as_sentence, tr

_TEXT = "text/plain; charset=utf-8"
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


def is_built(site: Path) -> bool:
    return (site / "index.html").is_file()


def not_built_text() -> str:
    """A phrase in lower case which says that the site is not built, and how to build it."""
    return tr(
        "the site is not built: in a clone of the game, run {command}, which needs npm",
        command="python -m tools.web",
    )


def respond(site: Path, request: Request) -> Response:
    """The answer to a request for a file of the site in this folder. It reads the disk."""
    if request.method not in ("GET", "HEAD"):
        return _response(HTTPStatus.METHOD_NOT_ALLOWED, b"", {"Allow": "GET, HEAD"})
    if not (path := _find(site, request.path)):
        why = HTTPStatus.NOT_FOUND.phrase if is_built(site) else as_sentence(not_built_text())
        return _response(HTTPStatus.NOT_FOUND, why.encode(), {"Content-Type": _TEXT})
    changed = path.stat().st_mtime_ns
    if (tag := f'W/"{changed}"') in request.headers.get_all("If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, b"", {"ETag": tag})
    accepted = "".join(request.headers.get_all("Accept-Encoding"))
    packs = "gzip" in accepted and path.suffix not in _COMPRESSED
    lasts = _VERSIONED.match(request.path)
    headers = {
        "Content-Type": _TYPES.get(path.suffix, _TEXT),
        "Cache-Control": "max-age=31536000, immutable" if lasts else "no-cache",
        "ETag": tag,
        "Vary": "Accept-Encoding",
        **({"Content-Encoding": "gzip"} if packs else {}),
    }
    response = _response(HTTPStatus.OK, _body(path, changed, packs), headers)
    response.body = b"" if request.method == "HEAD" else response.body
    return response


def _find(site: Path, target: str) -> Path | None:
    """Return the file that a request's path names. It is looked up, and never joined on."""
    name = unquote(target.partition("?")[0]).removeprefix("/") or "index.html"
    found: Path | None = site
    for part in name.split("/"):
        inside = found.iterdir() if found and found.is_dir() else ()
        found = next((each for each in inside if each.name == part), None)
    return found if found and found.is_file() else None


@lru_cache(128)
def _body(path: Path, changed: int, packs: bool) -> bytes:
    """Return a file, perhaps compressed. `changed` is its time, so that a new build is read anew.

    The page is marked as coming from a server that has rooms, which a static host's is not.
    """
    data = path.read_bytes()
    if path.name == "index.html":
        data = data.replace(b"<body>", b"<body data-rooms>")
    return gzip.compress(data, 6) if packs else data


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    length = {} if status is HTTPStatus.NOT_MODIFIED else {"Content-Length": str(len(body))}
    return Response(status, status.phrase, Headers(headers | length, Connection="close"), body)
