import shutil

import pytest

from companion.cards.catalogue import Catalogue
from companion.cards.download import download
from tests.cards.service import CardService


@pytest.fixture(autouse=True)
def _only_loopback_by_default(monkeypatch):
    monkeypatch.setenv("COMPANION_CARD_SOURCE", "unset")
    monkeypatch.setenv("COMPANION_PICTURE_HOST", "unset")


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


@pytest.fixture
def data_dir(downloaded, tmp_path):
    """A data folder with a catalogue, which the test may change."""
    return shutil.copytree(downloaded, tmp_path / "data #1 é%")
