"""Starting an official game, its cards, the deck check and the rules page."""

import re

import msgspec
import pytest

from companion.catalogue import lineage
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.conversion import to_official
from companion.catalogue.download import download
from companion.catalogue.printing import Modifier, PrintedAttack, Printing
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist.results import DeckEntry, SetAside
from companion.rules.official.cards import Card
from companion.rules.official.editions import EDITIONS, RULES_1999, RULES_2003
from tests.catalogue.full_data import STANDIN, standin
from tests.official.playing import START, Table, record
from tests.people.pages import add, form_on
from tests.visitor import text_of

CHOICES = {"edition": "2003", "prizes": "3", "near-person": "Red", "far-person": "Blue"}
LEGAL_LIST = "4 Pikachu\n4 Pikachu ex\n4 Potion\n48 Lightning Energy"


@pytest.fixture
def saved_deck(laptop):
    contents = Contents(
        (DeckEntry(Printing(name="Sparky", hp=60), 5),),
        (SetAside("55 Fire Energy", "Fire Energy", 55, "Energy", basic_energy=True),),
    )
    with laptop.database.writing() as db:
        return decks_store.add(db, "<b>Zap", contents)


def test_todays_rules_are_chosen_until_a_family_picks_older_ones(parent):
    assert re.search(r"<details\s*>\s*<summary>Older rules", parent.get("/official").text)
    written = parent.record(form_on(parent, "/official").send().headers["location"])
    assert (written["format"], written["edition"]) == (2, "2025")
    assert parent.record(parent.submit("/official", CHOICES).headers["location"])["format"] == 1
    assert re.search(r"<details open>\s*<summary>Older rules", parent.get("/official").text)


def test_a_face_leads_to_the_seat_page_and_back(parent):
    add(parent, "Gran", "green", "cat")
    assert 'href="/seats/1?for=official"' in parent.get("/official").text
    page = parent.get("/seats/1?for=official").text
    action = re.search(r'action="([^"]*)" class="candidates"', page)[1]
    gran = re.findall(r'name="person" value="([^"]*)"', page)[-1]
    assert parent.submit(action, {"person": gran}).headers["location"] == "/official"
    assert "Gran" in text_of(parent.get("/official"))


def test_a_game_starts_with_the_choices_which_are_remembered(parent, saved_deck):
    game = parent.submit("/official", CHOICES | {"near-deck": saved_deck}).headers["location"]
    written = parent.record(game)
    assert (written["edition"], written["prizes"], written["first"]) == ("2003", 3, None)
    assert written["track_energy"] is False
    assert written["players"][0]["deck"] == [{"name": "Sparky", "hp": 60}]
    page = parent.get("/official").text
    ticked = re.findall(r'<input checked [^>]*value="([^"]*)"', page)
    assert ticked == ["2003", "3"]
    assert f'<option selected value="{saved_deck}">&lt;b&gt;Zap' in page


def test_the_remembered_players_follow_a_rename(parent):
    parent.submit("/official", CHOICES)
    form_on(parent, "/people/1").send(name="Amelia")
    assert "Amelia" in text_of(parent.get("/official"))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"prizes": "7"}, "Choose one of these"),
        ({"edition": "2024"}, "Choose one of these"),
        ({"far-deck": "99"}, "Choose one of these"),
    ],
)
def test_bad_choices_start_nothing(parent, change, problem):
    response = parent.submit("/official", CHOICES | change)
    assert response.status_code == 422
    assert problem in text_of(response)
    assert "/g/" not in parent.get("/games?unfinished").text


@pytest.mark.usefixtures("with_cards")
def test_a_card_comes_from_the_catalogue(parent):
    game = Table(parent, parent.load(record(START)))
    assert "base1-58" in game.open("official/0/place/bench2?q=pika").text
    game.post("official/0/place/bench2", card_id="base1-58")
    assert game.last_move["card"]["attacks"][0] == {
        "name": "Gnaw",
        "damage": "10",
        "cost": ["Lightning"],
    }
    assert "Only a Basic" in text_of(game.post("official/0/place/bench3", card_id="base1-4"))


@pytest.mark.parametrize(("value", "plus"), [("×2", None), ("", None), ("+20", 20), ("20", 20)])
def test_a_printing_keeps_its_own_weakness_and_resistance(value, plus):
    modifiers = {
        "weaknesses": (Modifier("Fire", value),),
        "resistances": (Modifier("Water", "-20"),),
    }
    card = to_official(Printing(name="Roserade", hp=90, **modifiers))
    assert (card.weakness, card.weakness_plus, card.resistance_minus) == (("Fire",), plus, 20)


def test_an_ex_gives_two_prizes_where_the_rules_have_them():
    card = to_official(Printing(name="Mewtwo-EX", hp=170))
    assert (card.prizes_given(RULES_1999), card.prizes_given(RULES_2003)) == (1, 2)


def test_an_outlandish_printing_is_cut_to_fit_a_record():
    attack = PrintedAttack("a" * 99, "9" * 99, ("Fire", "Jam") * 20, "e" * 5000)
    card = to_official(
        Printing(id="i" * 99, name="n" * 99, hp=0, retreat=99, attacks=(attack,) * 9)
    )
    assert msgspec.json.decode(msgspec.json.encode(card), type=Card) == card


@pytest.mark.slow
@pytest.mark.release
@pytest.mark.skipif(not STANDIN.exists(), reason="needs the data in ../shared/cards")
def test_every_real_printing_makes_a_card(tmp_path):
    with standin() as source:
        download(tmp_path, source)
    with Catalogue(tmp_path).reading() as (database, _):
        listings = [x for name, kind, _ in database.names() for x in database.named(name, kind)]
        printings = database.printings(listings)
    cards = [to_official(printing) for printing in printings]
    assert len(cards) == 17_640
    assert msgspec.json.decode(msgspec.json.encode(cards), type=list[Card]) == cards
    for card, printing in zip(cards, printings, strict=True):
        is_put_down_whole = printing.stage in ("RESTORED", "V-UNION") or "LEGEND" in card.name
        assert card.is_evolution + lineage.is_basic(printing) + is_put_down_whole == 1
        assert len(card.weakness) == len(printing.weaknesses)
        assert [a.cost for a in card.attacks] == [a.cost for a in printing.attacks or ()]


@pytest.mark.usefixtures("with_cards")
@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LEGAL_LIST, "is ready to play 60 cards 8 Basic Pokémon 48 Energy Advice: Most decks"),
        ("3 Pikachu BS 58\n2 Pikachu\n55 Fire Energy", "4 cards named Pikachu, and this one has 5"),
        ("4 Charizard BS 4\n56 Fire Energy", "at least one Basic"),
        ("4 Pikachu\n20 Fire Energy", "this one has 24. Add 36"),
        ("4 Pikachu\n5 Double Colorless Energy", "4 cards named Double Colorless Energy"),
        ("4 Pikachu\n2 <b>Zzqx", "Not understood 2 <b>Zzqx"),
        ("4 Pikachu\n2 Squirtel", "counted as Squirtle"),
    ],
)
def test_a_pasted_list_is_checked(parent, text, said):
    response = parent.submit("/official/check", {"edition": "2003", "text": text})
    assert said in text_of(response)
    assert "<b>Zzqx" not in response.text


@pytest.mark.usefixtures("with_cards")
@pytest.mark.parametrize(
    ("content", "status", "said"),
    [
        (LEGAL_LIST.encode("utf-16"), 200, "Pikachu ex is newer than these rules"),
        (b"%PDF-1.7", 422, "not plain text"),
        (b"x" * 200_000, 422, "far too long"),
        (b"", 422, "no list here yet"),
    ],
    ids=["utf-16", "pdf", "huge", "empty"],
)
def test_an_uploaded_list_is_checked(parent, content, status, said):
    response = parent.submit("/official/check", {"edition": "1999"}, files={"file": content})
    assert response.status_code == status
    assert said in text_of(response)


def test_without_a_catalogue_the_check_says_what_to_do_and_keeps_the_list(parent):
    assert "Get the cards" in text_of(parent.get("/official/check"))
    response = parent.submit("/official/check", {"edition": "1999", "text": "4 Eevee"})
    assert response.status_code == 422
    assert "4 Eevee There is no card catalogue yet" in text_of(response)


def test_a_saved_deck_is_checked_without_a_catalogue(parent, saved_deck):
    page = text_of(parent.get("/official/check", params={"deck": saved_deck}))
    assert "<b>Zap is not ready yet" in page
    assert "4 cards named Sparky, and this one has 5" in page
    assert parent.get("/official/check?deck=none").status_code == 404


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_the_rules_are_those_of_the_edition(parent, edition):
    game = parent.load(record(edition=edition.name))
    for address in (f"/official/rules?edition={edition.name}", f"{game}/rules"):
        page = text_of(parent.get(address))
        assert f"takes {edition.confusion_damage} damage itself" in page
        assert ("Burned, with a marker" in page) == edition.has_burn
        assert f"{edition.between_turns}†" in page
        assert ("ACE SPEC" in page) == (edition.name == "2025")
        assert "Cards for a mulligan Up to 2 Up to 1 Up to 1 Up to 1" in page
    assert parent.get("/official/rules?edition=2024").status_code == 404
