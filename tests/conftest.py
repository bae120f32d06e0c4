import gc
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.download import download
from companion.server.laptop import Laptop, TemplateCache
from companion.server.network import ServerLocation
from tests import routes
from tests.browser import lag
from tests.catalogue.service import CardService
from tests.db import new_database
from tests.pocket import sites
from tests.serving import QUIET_ENVIRONMENT, WarmServer
from tests.visitor import Visitor

settings.register_profile("repeatable", deadline=None, derandomize=True, database=None)
settings.load_profile("repeatable")
gc.set_threshold(50_000)  # each search for cycles walks through all the tests and libraries


def pytest_addoption(parser):
    parser.addoption("--lag", choices=lag.KINDS, help="what comes late in the browser tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("browser")
        elif {"server", "pocket_site"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(autouse=True, scope="session")
def _quiet_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in QUIET_ENVIRONMENT.items():
            patch.setenv(name, value)
        patch.setenv("COMPANION_DATA_DIR", str(tmp_path_factory.mktemp("default-data")))
        yield


@pytest.fixture
def laptop(tmp_path):
    new_database.put_in(tmp_path / "data")
    with closing(Laptop.open(tmp_path / "data", ServerLocation("127.0.0.1", 2020))) as opened:
        yield opened


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that all the workers of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def compiled_templates(run_folder):
    (run_folder / "compiled").mkdir(exist_ok=True)
    return TemplateCache(run_folder)


@pytest.fixture
def app(laptop, compiled_templates):
    with routes.shared_with("laptops"):
        made = laptop.create_app()
    made.jinja_env.bytecode_cache = compiled_templates  # compiling would be most of each test
    return made


@pytest.fixture
def stranger(app):
    with closing(Visitor.of_app(app)) as visitor:
        yield visitor


@pytest.fixture
def parent(app, laptop):
    with closing(Visitor.of_app(app)) as visitor:
        yield visitor.sign_in(laptop.keys.household)


@pytest.fixture
def server_environment():
    return {}


@pytest.fixture
def server(tmp_path, compiled_templates, server_environment):
    made = WarmServer(tmp_path, env=server_environment)
    with made.share_templates(compiled_templates.directory) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
def served_parent(server):
    """Like `parent`, but over a real connection to `server`."""
    with closing(Visitor.of_server(server)) as visitor:
        yield visitor


@pytest.fixture(scope="session")
def pocket_site(run_folder):
    """The folder of a built pocket app, which no test may change. One worker builds it for all."""
    if built := os.environ.get("COMPANION_TEST_SITE"):
        return Path(built)
    return sites.build_once(run_folder / "site")


@pytest.fixture
def service():
    with CardService() as running:
        yield running


@pytest.fixture(scope="session")
def downloaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    with CardService() as running:
        download(folder, running.source)
    return folder


@pytest.fixture(scope="session")
def catalogue(downloaded):
    return Catalogue(downloaded)


@pytest.fixture(scope="session")
def translated(tmp_path_factory):
    """A catalogue with French and German names too."""
    folder = tmp_path_factory.mktemp("translated")
    with CardService() as running:
        download(folder, running.source, add=("fr", "de"))
    return Catalogue(folder)


@pytest.fixture
def data_dir(downloaded, tmp_path):
    """A data folder with a catalogue, which the test may change."""
    return shutil.copytree(downloaded, tmp_path / "data #1 é%")
