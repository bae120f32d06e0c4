from contextlib import closing

import pytest

from tests.backups.homes import Home


@pytest.fixture
def home(tmp_path, compiled_templates):
    with closing(Home.open(tmp_path / "home", compiled_templates)) as opened:
        yield opened


@pytest.fixture
def away(tmp_path, compiled_templates):
    with closing(Home.open(tmp_path / "away", compiled_templates)) as opened:
        yield opened
