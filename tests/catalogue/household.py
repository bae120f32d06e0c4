"""A household with the test cards, and what a parent does on the deck pages."""

import html
import re
import shutil

import pytest

from companion.decks import store as decks_store
from tests.catalogue.service import CardService
from tests.people.pages import form_on, seat

SPARKS = "# Sparks\n2 Pikachu BS 58\n1 Charizard BS 4"
SPLASH = "# Splash\n2 Squirtle BS 63\n1 Lapras CRZ GG5"
ODD_NAME = '<b>"Mia\'s"</b> 🔥 é/../x'


@pytest.fixture(autouse=True)
def service(monkeypatch):
    """The card service that the app will use. It is automatic so that it starts first."""
    with CardService() as running:
        monkeypatch.setenv("COMPANION_CARD_SOURCE", running.source)
        monkeypatch.setenv("COMPANION_PICTURE_HOST", running.picture_host)
        yield running


@pytest.fixture(autouse=True)
def catalogue(downloaded, tmp_path):
    shutil.copytree(downloaded, tmp_path / "data", dirs_exist_ok=True)
    return tmp_path / "data" / "catalogue.sqlite3"


@pytest.fixture
def server_environment(service):
    return {"COMPANION_CARD_SOURCE": service.source, "COMPANION_PICTURE_HOST": service.picture_host}


def paste(parent, text, **fields):
    """Make a deck from a list, and give its path."""
    response = parent.submit("/decks/import", {"text": text, **fields})
    assert response.status_code == 303, response.text
    return response.headers["location"].removesuffix("/lines")


def fill_box(parent, text, person="Red"):
    """Put a list's cards in somebody's box, and give its path."""
    return paste(parent, text, box=person)


def saved(laptop):
    with laptop.database.reading() as db:
        return decks_store.every(db)


def counts(deck):
    return {entry.printing.id or entry.printing.name: entry.count for entry in deck.contents.cards}


def value_of(page, name):
    return html.unescape(re.search(rf'name="{name}"[^>]*value="([^"]*)', page.text)[1])


def problem_of(page, field):
    """The message beside a field."""
    return html.unescape(re.search(rf'id="{field}-problem">([^<]*)', page.text)[1])


def options(parent, near="", far="", **changes):
    """The fields of Options, once Mia and Dad are seated with these decks, given by path."""
    seat(parent, 0, "Mia", "red", "star", near.rpartition("/")[2])
    seat(parent, 1, "Dad", "blue", "star", far.rpartition("/")[2])
    return form_on(parent, "/options").fields | changes


def start_with(parent, near, far, **changes):
    response = parent.submit("/options", options(parent, near, far, **changes))
    assert response.status_code == 303, response.text
    return response.headers["location"]
