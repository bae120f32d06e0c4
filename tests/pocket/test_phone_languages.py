"""The pocket app's Python on a phone that has only some of the languages."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.pocket import extras
from companion.pocket.extras import ExtraWanted
from companion.web import household_language
from tests.d20_records import FINISH, record
from tests.people.pages import form_on
from tests.pocket.tab import ROOT, Tab
from tests.visitor import text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Puts a language on the phone, which begins with French."""
    published = household_language.FOLDER
    monkeypatch.setattr(household_language, "FOLDER", tmp_path)
    monkeypatch.setattr(household_language, "load", household_language.load.__wrapped__)

    def fetch(code):
        shutil.copy(published / f"{code}.mo", tmp_path)

    fetch("fr")
    return fetch


@pytest.fixture
def tab(tmp_path, fetch):
    with closing(Tab(tmp_path, language="fr")) as opened:
        yield opened


def language_of(tab):
    return tab.get(f"{ROOT}/").text.partition('<html lang="')[2][:2]


def choose(tab, code):
    return tab.submit(f"{ROOT}/language", {"language": code}, follow_redirects=True)


def test_a_new_household_takes_the_first_pages_language_and_keeps_it(tab, tmp_path):
    tab.headers["Accept-Language"] = "de"  # which some browsers let a service worker see
    assert language_of(tab) == "fr"
    with closing(Tab(tmp_path, language="en")) as other:
        assert language_of(other) == "fr"


def test_a_phone_with_games_from_before_there_were_languages_stays_english(tmp_path, fetch):
    (tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / "database-8/companion.db", tmp_path / "data")
    with closing(Tab(tmp_path, language="fr")) as tab:
        assert language_of(tab) == "en"


def test_a_language_is_chosen_only_once_it_is_on_the_phone(tab, fetch):
    with pytest.raises(ExtraWanted):
        choose(tab, "de")
    assert (tab.state.extras.wanted, language_of(tab)) == ("de", "fr")
    tab.state.extras.tried = ["de"]
    assert "La langue n’a pas changé" in text_of(choose(tab, "de"))
    fetch("de")
    assert language_of(tab) == "fr"
    choose(tab, "de")
    assert language_of(tab) == "de"


def test_a_typed_card_asks_for_the_cards_but_an_official_game_starts_without(
    tmp_path, fetch, monkeypatch
):
    monkeypatch.setattr(extras, "CARDS_FOLDER", tmp_path / "cards")
    with closing(Tab(tmp_path, language="fr", extra_megabytes=35)) as tab:
        deck = tab.submit(f"{ROOT}/decks").headers["location"]
        tab.submit(f"{deck}/cards/new", {"name": "Salamèche", "hp": 50})
        form = form_on(tab, f"{ROOT}/official")
        with pytest.raises(ExtraWanted):
            form.send({"near-deck": "1"})
        tab.state.extras.tried = ["cards"]
        assert form.send({"near-deck": "1"}).status_code == 303


def test_a_backup_in_a_language_that_cannot_be_fetched_opens_and_says_so_once(tab, tmp_path, fetch):
    fetch("es")
    with closing(Tab(tmp_path / "other", language="es")) as other:
        other.load(record(20, FINISH, names=("Abuela", "Nico")))
        backup = other.get(f"{ROOT}/household/backup").content
    (tmp_path / "es.mo").unlink()
    with pytest.raises(ExtraWanted):
        tab.bring(backup)
    assert "Abuela" not in text_of(tab.get(f"{ROOT}/people"))
    tab.state.extras.tried = ["es"]
    tab.bring(backup)
    assert "Español" in tab.home()
    tab.state.extras.tried = []
    assert "Abuela" in text_of(tab.get(f"{ROOT}/people"))
    assert "Español" not in tab.home()
    assert language_of(tab) == "fr"
    fetch("es")
    with closing(Tab(tmp_path, language="fr")) as next_start:
        assert language_of(next_start) == "es"


def test_damage_is_told_in_the_phones_language(tmp_path, fetch):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/companion.db").write_bytes(b"Dear Gran" * 1000)
    with closing(Tab(tmp_path, language="fr")) as tab:
        assert "illisibles" in tab.home()


def test_a_winners_link_goes_to_the_page_in_its_language(tab):
    game = tab.load(record(20, FINISH))
    assert "/some/where/winner.fr.html#1." in tab.get(game).text
    choose(tab, "en")
    assert "/some/where/winner.html#1." in tab.get(game).text
