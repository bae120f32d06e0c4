"""In a language that is written in Greek letters, any other word has bypassed the catalogues."""

import html
import random
import re
import string

import pytest
from babel.messages import Catalog

from companion.language import LANGUAGES
from companion.web import household_language
from scripts import translations
from tests.catalogue import household
from tests.crawler import crawl
from tests.d20_records import card, house
from tests.official import playing
from tests.people.pages import form_on
from tests.translations.written import Written
from tests.visitor import FETCH, version_in
from tests.web.every_post import TAPS, Scene

service, catalogue = household.service, household.catalogue

CHANGE_THE_LANGUAGE = {"household_language.choose", "backups.restore"}
MOVE = re.compile(r"""name="(move|then_throw)" value='([^']*)'(?![^>]*disabled)""")
GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπθρστυωςχύζ" * 2)
# What the scenes type or download, and what is the same in every language.
GIVEN = """
    Mia Dad Leo Gran Nan Bo Sparks Zaps Sparky Pika Fido Fizz Attic Card zzzq
    Charizard Pikachu Raichu Squirtle Wartortle Chansey Vulpix Ralts Lapras
    Fire Spin Thunder Jolt Gnaw Psyshot Bubble Withdraw Surf Splash Nip
    Base Set Scarlet Violet Black Star Promos Galarian Gallery SWSH SM SVI GG CZ
    companion English Français Deutsch Español Italiano Português
"""
# Given texts whose words would hide others, and what is meant for a terminal or an address bar.
GIVEN_TEXTS = re.compile(
    r"My deck|Pika Ball|Move \d|Flip 2 coins, and count the heads"
    r"|^[A-Z\d]{6}$|--[a-z-]+|http://\S+"
)


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    catalogue = Catalog()
    for message in list(translations.read("de"))[1:]:
        forms = tuple(map(in_greek, message.id)) if message.pluralizable else in_greek(message.id)
        catalogue.add(message.id, forms, context=message.context)
    folder = tmp_path_factory.mktemp("made-up")
    (folder / "xx.mo").write_bytes(translations.compiled(catalogue))
    return folder


@pytest.fixture
def switch(parent, made_up, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "xx", "Ξξ")
    monkeypatch.setattr(household_language, "FOLDER", made_up)
    return lambda: parent.submit("/language", {"language": "xx"})


def in_greek(text):
    parts = re.split(r"(\{.*?\})", text)
    return "".join(part if part.startswith("{") else part.translate(GREEK) for part in parts)


def bypassing(*responses):
    pages = []
    for response in responses:
        kind = response.headers.get("content-type", "")
        if "json" in kind and "attachment" not in response.headers.get("content-disposition", ""):
            pages += [response.json().get(part) or "" for part in ("board", "sheet", "notice")]
        elif "html" in kind:
            pages.append(response.text)
    texts = {" ".join(text.split()) for page in pages for text in Written(page).texts}
    rests = (GIVEN_TEXTS.sub("", text) for text in texts)
    return {rest for rest in rests if set(re.findall("[A-Za-zçêñ]{2,}", rest)) - set(GIVEN.split())}


@pytest.mark.parametrize("endpoint", sorted(TAPS.keys() - CHANGE_THE_LANGUAGE))
def test_no_word_of_a_form_its_refusal_or_its_answer_bypasses_the_catalogues(
    parent, switch, laptop, monkeypatch, endpoint
):
    monkeypatch.setattr(laptop.downloader, "start", lambda _asked: None)
    page, typed, *action = TAPS[endpoint](Scene(parent))
    address = action[0] if action else page
    files = {name: value for name, value in typed.items() if isinstance(value, bytes)}
    switch()
    form = parent.get(page)
    fields = form_on(parent, page).fields
    nonsense = {name: "?" for name in fields | typed if name not in ("csrf_token", "tap")}
    refused = parent.submit(address, nonsense, follow_redirects=True)
    fields |= {name: value for name, value in typed.items() if name not in files}
    answer = parent.submit(address, fields, files=files or None, follow_redirects=True)
    assert answer.status_code < 500
    assert bypassing(form, refused, answer) == set()


def test_no_word_of_any_page_or_sheet_bypasses_the_catalogues(parent, switch):
    scene = Scene(parent)
    for part in ("deleted", "box", "deck", "won", "lost_twice", "cup"):
        getattr(scene, part)
    scene.official("", playing.START, playing.PASS, playing.PASS)
    switch()
    pages = crawl(parent)
    assert len(pages) > 80
    assert bypassing(*pages.values(), parent.get("/nowhere")) == set()


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"just_roll": True},
        {"damage_adds_up": True, "weakness": True, "retreat_limit": 1, "shields": (1, 0)},
        {"decks": [[card(30 * n, 20 * n, name="Fido") for n in (1, 2, 3)]] * 2},
    ],
)
def test_no_word_of_a_whole_game_bypasses_the_catalogues(parent, switch, rules):
    game = parent.load(house(sizes=(3, 3), **rules) | {"format": 3})
    switch()
    chance, replies = random.Random(1), [parent.get(game, headers=FETCH)]
    while "data-over" not in (board := replies[-1].json()["board"]):
        assert len(replies) < 400
        # Only the real die is seeded.
        offered = [move for name, move in MOVE.findall(board) if name == "move"]
        offered = [html.unescape(move) for move in offered if '"undo"' not in move]
        replies.append(parent.tap(game, chance.choice(offered), version_in(board)))
    assert bypassing(*replies, parent.get(f"{game}/log")) == set()


def test_a_word_that_bypasses_them_is_found(parent, switch, app):
    switch()
    app.jinja_env.globals["about"] = lambda _minutes: "a while"
    assert any("a while" in text for text in bypassing(parent.get("/")))
