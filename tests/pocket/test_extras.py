"""The cards and the photo reader, which the pocket app's Python asks its tab for."""

import shutil
from contextlib import closing

import msgspec
import pytest

from companion.catalogue.errors import NoCatalogue
from companion.photos.reader import Crop, Progress, Reading
from companion.pocket import extras
from companion.pocket.extras import ExtraWanted
from tests.photos.scripted_reader import JPEG, seen
from tests.photos.steps import keep, middle_of_a_photo, photograph, pictures_on
from tests.pocket.tab import ROOT, Tab
from tests.visitor import text_of


@pytest.fixture
def tab(tmp_path, monkeypatch):
    """Of a site with cards, which have not been loaded."""
    monkeypatch.setattr(extras, "CARDS_FOLDER", tmp_path / "cards")
    with closing(Tab(tmp_path, extra_megabytes=35)) as opened:
        yield opened


def test_playing_wants_no_cards_until_something_is_looked_up(tab):
    tab.play(game := tab.start(), 10)
    deck = tab.submit(f"{ROOT}/decks").headers["location"]
    tab.submit(f"{deck}/cards/new", {"name": "Sparky", "hp": 60})
    for page in (game, f"{game}/card/0", deck, *(ROOT + x for x in ("/", "/decks", "/options"))):
        assert tab.get(page).status_code == 200
    assert "35 MB" in text_of(tab.get(f"{ROOT}/grown-ups"))
    with pytest.raises(ExtraWanted):
        tab.get(deck, params={"q": "pika"})


def test_a_request_that_wanted_them_changed_nothing_and_works_when_repeated(tab, downloaded):
    fields = {"text": "2 Pikachu BS 58", "tap": "the same"}
    with pytest.raises(ExtraWanted):
        tab.submit(f"{ROOT}/decks/import", fields)
    assert tab.decks == []
    shutil.copytree(downloaded, extras.CARDS_FOLDER)
    tab.submit(f"{ROOT}/decks/import", fields)
    assert [deck.contents.size for deck in tab.decks] == [2]


def test_with_no_signal_a_search_and_a_list_say_how_to_get_them(tab):
    tab.state.extras.tried = ["cards"]
    deck = tab.submit(f"{ROOT}/decks").headers["location"]
    refused = tab.submit(f"{ROOT}/decks/import", {"text": "2 Pikachu"})
    assert "2 Pikachu" in refused.text
    for page in (refused, tab.get(deck, params={"q": "pika"})):
        assert "Get the cards" in text_of(page)


def test_an_import_of_their_libraries_wants_them_too(tab):
    assert tab.state.catalogue.find_spec("brotli", None) is None
    with pytest.raises(ExtraWanted):
        tab.state.catalogue.find_spec("ftfy", None)
    tab.state.extras.tried = ["cards"]
    with pytest.raises(NoCatalogue):
        tab.state.catalogue.find_spec("openpyxl", None)


def test_a_photo_is_an_errand_and_its_news_becomes_a_deck_with_no_cards_loaded(tab, catalogue):
    draft = photograph(tab, b"a photo", f"{ROOT}/decks")
    ((job, content),) = tab.state.reader.errands
    assert content == b"a photo"
    tab.bridge.hear(job, msgspec.msgpack.encode(Progress(0.5, (b"a crop",))))
    assert len(tab.get(f"{draft}/progress").json()["found"]) == 1
    printings = {"base1-58": catalogue.get("base1-58")}
    reading = Reading(b"", (8, 6), (seen("base1-58"),), (Crop(JPEG),), b"", printings)
    for _ in range(2):  # as when another tab has saved first
        tab.bridge.hear(job, msgspec.msgpack.encode(reading))
    assert tab.state.reader.errands == []
    assert pictures_on(tab, keep(tab, draft)) == [JPEG]
    assert tab.decks[0].contents.size == 1


@pytest.mark.parametrize("trouble", ["unfetched", "old", "stopped", "unreadable"])
def test_each_trouble_is_told_with_another_way(tab, trouble):
    draft = photograph(tab, b"a photo", f"{ROOT}/decks", middle=middle_of_a_photo())
    tab.bridge.hear(tab.state.reader.errands[0][0], trouble)
    page = text_of(tab.get(draft))
    assert str(extras.as_news(trouble)) in page
    assert "Tap its three numbers" in page


def test_a_site_without_cards_still_takes_one_cards_photo(tmp_path):
    with closing(Tab(tmp_path)) as tab:
        draft = photograph(tab, b"a photo", f"{ROOT}/decks", middle=middle_of_a_photo())
        assert tab.state.reader.errands == []
        assert "built without" in (page := text_of(tab.get(draft)))
        assert "Tap its three numbers" in page
