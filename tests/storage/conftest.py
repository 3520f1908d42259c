from contextlib import ExitStack, closing

import pytest

from minesweeper.storage import Store


@pytest.fixture
def device(tmp_path):
    """Opens the store of the device with a name."""
    with ExitStack() as stores:
        yield lambda name: stores.enter_context(closing(Store(tmp_path / name)))


@pytest.fixture
def desk(device):
    return device("desk")


@pytest.fixture
def phone(device):
    return device("phone")
