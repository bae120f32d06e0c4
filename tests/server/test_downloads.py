"""Getting the cards from the app's own pages."""

import subprocess
import sys

from companion.catalogue.catalogue import Catalogue
from companion.catalogue.languages import OTHERS
from companion.language import phrase, speaking
from companion.web.household_language import load
from tests.catalogue import household
from tests.catalogue.service import PHYSICAL_POKEMON, answering, hanging
from tests.serving import wait_for
from tests.visitor import FETCH, text_of

service = household.service

DRAW_HOME = """
import sys
from pathlib import Path
from companion.catalogue import catalogue
from companion.server.network import ServerLocation
from companion.server.laptop import Laptop

catalogue.Index = None
laptop = Laptop.open(Path(sys.argv[1]), ServerLocation("127.0.0.1", 2020))
client = laptop.create_app().test_client()
home = client.get(f"/?key={laptop.keys.household}", follow_redirects=True)
print(home.status_code, "Update cards" in client.get("/grown-ups").text, "httpx" in sys.modules)
"""


def get_the_cards(parent, laptop, **fields):
    assert parent.submit("/cards", fields).headers["location"] == "/cards"
    laptop.downloader.wait(30)
    return text_of(parent.get("/cards"))


def test_nothing_is_fetched_until_the_parent_asks(parent, laptop, service):
    for path in ("/grown-ups", "/cards", "/decks", "/decks/import"):
        assert "Get the cards" in text_of(parent.get(path))
    assert parent.get("/pictures/base1-4").status_code == 204
    assert service.requests == []
    assert f"{PHYSICAL_POKEMON} Pokémon are ready" in get_the_cards(parent, laptop)
    assert "Update cards" in text_of(parent.get("/grown-ups"))


def test_a_language_goes_only_when_its_tick_is_taken_off(parent, laptop, service):
    cards = Catalogue(laptop.database.folder)
    get_the_cards(parent, laptop, language=["fr", "de"])
    assert parent.get("/cards").text.count("checked") == 2
    get_the_cards(parent, laptop, fetched="fr")  # from a page that was drawn before German came
    assert cards.languages() == ("de",)


def test_a_new_household_language_is_offered_and_then_fetched(parent, laptop, service):
    get_the_cards(parent, laptop)
    parent.submit("/language", {"language": "fr"})
    with speaking(load("fr")):
        offer = str(phrase("Get the cards in your language"))
    assert all(offer in text_of(parent.get(path)) for path in ("/grown-ups", "/cards"))
    assert offer not in get_the_cards(parent, laptop)
    assert Catalogue(laptop.database.folder).languages() == ("fr",)


def test_cards_are_not_offered_in_a_language_that_they_lack(parent, laptop, service, monkeypatch):
    get_the_cards(parent, laptop)
    # A copy, since putting a key back would change their order for later tests.
    monkeypatch.setattr("companion.catalogue.languages.OTHERS", {"de": OTHERS["de"]})
    parent.submit("/language", {"language": "fr"})
    with speaking(load("fr")):
        offer = str(phrase("Get the cards in your language"))
    assert offer not in text_of(parent.get("/grown-ups"))


def test_a_failed_download_keeps_its_ticks(parent, laptop, service):
    service.fault = answering(403)
    get_the_cards(parent, laptop, language="de")
    assert 'value="de" checked' in parent.get("/cards").text


def test_a_failed_update_says_why_keeps_the_cards_and_can_be_retried(parent, laptop, service):
    get_the_cards(parent, laptop)
    service.fault = answering(404, b"<html><b>Gone</b>")
    page = get_the_cards(parent, laptop)
    assert laptop.downloader.status.error in page
    assert "Try again" in page
    assert f"The {PHYSICAL_POKEMON} Pokémon from before" in page
    assert "Download failed" in text_of(parent.get("/grown-ups"))
    service.fault = None
    assert "are ready" in get_the_cards(parent, laptop)


def test_a_failure_in_the_child_is_worded_in_the_language_of_the_moment(parent, laptop, service):
    service.fault = answering(403)
    assert "refused the request (HTTP 403)" in get_the_cards(parent, laptop)
    parent.submit("/language", {"language": "de"})
    assert "die Anfrage abgelehnt (HTTP 403)" in text_of(parent.get("/cards"))


def test_a_first_download_without_its_sets_is_not_ready(parent, laptop, service):
    service.fault = lambda handler: "/sets/" in handler.path and handler.reply(403, b"")
    page = get_the_cards(parent, laptop)
    assert "The cards did not arrive The card service refused" in page
    assert "Get the cards" in text_of(parent.get("/decks"))


def test_a_move_goes_through_while_the_download_hangs(parent, service):
    service.fault = hanging
    for _ in range(2):
        parent.submit("/cards")
    wait_for(lambda: service.requests)
    game = parent.start()
    parent.play(game, 20)
    assert parent.version(game) == 1
    assert parent.get("/cards", headers=FETCH).json()["running"]
    assert all("<progress" in parent.get(path).text for path in ("/grown-ups", "/cards"))
    assert len(service.requests) == 1


def test_a_damaged_catalogue_is_offered_anew(parent, tmp_path):
    (tmp_path / "data" / "catalogue.sqlite3").write_bytes(b"junk" * 100)
    assert "Get the cards" in text_of(parent.get("/cards"))


def test_the_home_page_loads_neither_the_index_nor_httpx(parent, laptop, tmp_path):
    get_the_cards(parent, laptop)
    command = [sys.executable, "-c", DRAW_HOME, tmp_path / "data"]
    drawn = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert drawn.stdout.split() == ["200", "True", "False"], drawn.stderr
