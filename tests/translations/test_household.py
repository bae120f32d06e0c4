"""Which language a household speaks."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from tests.d20_records import record
from tests.visitor import FETCH, Visitor, text_of

FIXTURES = Path(__file__).parent.parent / "fixtures"


def language_of(visitor, browser=None, path="/"):
    page = visitor.get(path, headers={"Accept-Language": browser} if browser else {})
    return re.search(r'<html lang="(\w+)"', page.text)[1]


def choose(parent, code):
    return parent.submit("/language", {"language": code})


@pytest.mark.parametrize(
    ("browser", "code"),
    [
        ("fr-CA,en;q=0.8", "fr"),
        ("de-CH", "de"),
        ("ca,es-419;q=0.9,en;q=0.8", "es"),
        ("en-GB,de;q=0.9", "en"),
        ("fr;q=0,it", "en"),
        ("*", "en"),
    ],
)
def test_the_first_browser_sets_the_language_for_all_later_ones(parent, browser, code):
    assert language_of(parent, browser) == code
    assert {language_of(parent, later) for later in ("en", "de", None)} == {code}


def test_a_stranger_is_answered_in_their_own_language_and_sets_nothing(parent, stranger):
    assert language_of(stranger, "es") == "es"
    assert language_of(parent, "de") == "de"
    assert language_of(stranger, "es") == "de"
    assert choose(stranger, "es").status_code == 403
    assert language_of(parent) == "de"


def test_grown_ups_changes_it_for_good(parent, laptop):
    language_of(parent, "en")
    assert choose(parent, "fr").status_code == 303
    assert choose(parent, "../xx").status_code == 400
    restarted = Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)
    assert language_of(restarted, "de") == "fr"
    assert "Ce lien ne mène nulle part" in text_of(restarted.get("/nowhere"))


def test_a_table_that_was_drawn_is_drawn_again_as_in_a_household_that_began_so(parent, laptop):
    game = parent.load(record(1, 2, 20))
    english = parent.get(game, headers=FETCH).json()["board"]
    choose(parent, "de")
    restarted = Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)
    boards = {each.get(game, headers=FETCH).json()["board"] for each in (parent, restarted)}
    assert len(boards) == 1
    assert english not in boards


@pytest.mark.parametrize("version", [2, 8, 13])
def test_a_household_from_before_there_were_languages_stays_english(tmp_path, version):
    folder = shutil.copytree(FIXTURES / f"database-{version}", tmp_path / "old")
    with closing(Laptop.open(folder, ServerLocation("127.0.0.1", 2020))) as laptop:
        parent = Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household)
        assert language_of(parent, "fr") == "en"
