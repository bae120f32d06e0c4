from functools import partial

import pytest

from companion.catalogue.download import download
from tests.catalogue.service import CardService
from tests.official.playing import PASS, START, Table, record


@pytest.fixture
def table(parent):
    """Load a game from the moves and options that `record` takes."""
    return lambda *played, **options: Table(parent, parent.load(record(*played, **options)))


@pytest.fixture
def under_way(table):
    """Like `table`, but by today's rules, and with both first turns over."""
    return partial(table, START, PASS, PASS, edition="2025")


@pytest.fixture
def with_cards(laptop):
    with CardService() as service:
        download(laptop.database.folder, service.source)
