from contextlib import closing

import pytest
from hypothesis import settings

from companion.network import Reach
from companion.web.app import create_app
from companion.web.services import Services
from tests.serving import QUIET_ENVIRONMENT, Server
from tests.visitor import Visitor

settings.register_profile("repeatable", deadline=None, derandomize=True, database=None)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True, scope="session")
def _quiet_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in QUIET_ENVIRONMENT.items():
            patch.setenv(name, value)
        patch.setenv("COMPANION_DATA_DIR", str(tmp_path_factory.mktemp("default-data")))
        yield


@pytest.fixture
def services(tmp_path):
    with closing(Services.open(tmp_path / "data", Reach("127.0.0.1", 2020))) as opened:
        yield opened


@pytest.fixture
def app(services):
    return create_app(services)


@pytest.fixture
def stranger(app):
    with closing(Visitor.of_app(app)) as visitor:
        yield visitor


@pytest.fixture
def parent(app, services):
    with closing(Visitor.of_app(app)) as visitor:
        yield visitor.sign_in(services.keys.household)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def served_parent(server):
    """Like `parent`, but over a real connection to `server`."""
    with closing(Visitor.of_server(server)) as visitor:
        yield visitor
