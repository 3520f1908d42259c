"""The worker's link to its page."""

import json
from typing import Any, Protocol


class Page(Protocol):
    """The functions that `site/worker.js` hands to Python."""

    def post(self, message: str, data: object = None) -> None:
        """Send the page a message in JSON, and any bytes that go with it."""

    def measure(self, text: str, size: int, weight: str) -> float:
        """Return the width of a line of text, in pixels."""

    def download(self, name: str, path: str) -> bool:
        """Fetch one of the site's files into `path`, and return whether that worked."""

    def save(self, chunks: object, whole: bool) -> None:
        """Begin to store changed chunks, or with `whole` all of them. An event tells the end."""

    def connect(self, url: str) -> Any:
        """Begin to open a WebSocket. It has `send`, `close`, and `take` for what came, in JSON."""

    def read_picture(self, pixels: object) -> None:
        """Fill an array with the pixels of the oldest picture that an event has announced."""

    def is_revoked(self, url: str) -> bool:
        """Whether the page has revoked a blob's address: its one way to reach a busy worker."""


def send(page: Page, kind: str, data: object = None, /, **facts: object) -> None:
    """Have the page call its handler `kind`, in `site/page.js`, with these facts and bytes."""
    page.post(json.dumps([kind, facts], separators=(",", ":")), data)
