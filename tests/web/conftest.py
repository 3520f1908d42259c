"""The built site in Chromium. Build it first: python -m tools.web"""

from contextlib import ExitStack

import pytest

from tools.web.tab import DESKTOP, Tab, chromium, serving


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def url():
    with serving() as server:
        yield server.url


@pytest.fixture
def profile(browser):
    """Make a browser profile with nothing stored. No page of it may throw or leave loopback."""
    errors, hosts = [], set()

    def profile(options=DESKTOP, **more):
        made = stack.enter_context(browser.new_context(**options, **more))
        made.on("weberror", lambda event: errors.append(event.error))
        made.on("request", lambda request: hosts.add(request.url.split("/")[2].split(":")[0]))
        return made

    with ExitStack() as stack:
        yield profile
    assert not errors and hosts <= {"127.0.0.1", "laptop.test"}


@pytest.fixture
def tab(profile, url):
    return Tab(profile(), url)
