import pytest

from tests.catalogue import household
from tests.catalogue.household import SPARKS, SPLASH, counts, paste, saved, start_with
from tests.d20_records import pick
from tests.decks.boxing import held
from tests.people.pages import form_on
from tests.serving import wait_for
from tests.visitor import FETCH, text_of

service, catalogue = household.service, household.catalogue

FINISH = {"do": "finish"}


@pytest.fixture
def pair(parent):
    return paste(parent, SPARKS), paste(parent, SPLASH)


def name_card(visitor, game, player, **fields):
    fields["version"] = visitor.version(game)
    if "card_id" not in fields:  # a card that was found is sent by a form of its own
        fields["shown"] = form_on(visitor, f"{game}/card/{player}")["shown"]
    response = visitor.submit(f"{game}/card/{player}", fields, headers=FETCH)
    assert response.status_code == 200, text_of(response)


def side(laptop, game, player=0):
    return laptop.games.get(game.rpartition("/")[2]).state.sides[player]


def piles(parent, game):
    """Each player's deck size, and how many cards their saved deck has."""
    return [(each["deck_size"], len(each["deck"])) for each in parent.record(game)["players"]]


def test_the_home_page_starts_with_the_decks_as_they_are_now(parent, pair):
    start_with(parent, *pair)
    for card_id in ("sv01-084", "sv01-091", "sv01-122", "base1-10"):
        for deck in pair:
            parent.submit(deck, {"card_id": card_id})
    assert "Sparks v Splash" in text_of(parent.get("/"))
    assert piles(parent, parent.start()) == [(7, 7), (7, 7)]
    assert piles(parent, parent.start("quick")) == [(6, 7), (6, 7)]


def test_a_deleted_deck_is_dropped(parent, pair):
    start_with(parent, *pair)
    parent.submit(f"{pair[0]}/delete")
    assert piles(parent, parent.start()) == [(3, 0), (3, 3)]


def test_changes_to_a_deck_never_reach_a_running_game(parent, pair):
    game = start_with(parent, *pair)
    before = parent.record(game)
    parent.submit(pair[0], {"card_id": "sv01-084"})
    parent.submit(f"{pair[1]}/delete")
    assert parent.record(game) == before
    assert "Fire Spin 100 against 40 HP" in text_of(parent.play(game, pick(0, 2), pick(1, 0), 15))


def test_search_pictures_and_play_outlive_the_card_service(parent, laptop, service, pair):
    wait_for(lambda: laptop.pictures.cache.find("base1-58"))
    service.__exit__()
    game = start_with(parent, *pair)
    assert "Charizard · 120 HP" in text_of(parent.get(f"{game}/card/0?q=charzard"))
    name_card(parent, game, 0, card_id="base1-4")
    assert "Fire Spin 100 against 110 HP" in text_of(parent.play(game, pick(1, 2), 15))
    assert parent.get(f"{game}/pictures/base1-58").status_code == 200


def test_a_wrong_pick_goes_back_among_the_unseen(parent, laptop, pair):
    game = start_with(parent, *pair)
    parent.play(game, pick(0, 2))
    assert "Wrong card?" in text_of(parent.get(f"{game}/card/0"))
    parent.play(game, pick(0, 0))
    assert side(laptop, game).unseen == {1, 2}


def test_any_field_of_a_card_at_the_table_can_be_corrected(parent, laptop):
    game = parent.start()
    name_card(parent, game, 0, card_id="base1-4")
    name_card(parent, game, 0, name="Charizard", hp=90, type="Dragon", no_attack="y")
    card = side(laptop, game).active.card
    assert (card.id, card.hp, card.type, card.kind) == ("base1-4", 90, "Dragon", "none")
    assert '<input checked id="no_attack"' in parent.get(f"{game}/card/0").text


def test_a_card_without_listed_attacks_is_still_asked_about(parent):
    game = parent.start()
    name_card(parent, game, 0, card_id="smp-SM226")
    assert "How many attacks?" in text_of(parent.play(game, 12))


def test_identified_cards_become_one_deck(parent, laptop):
    game = parent.start()
    name_card(parent, game, 1, card_id="base1-58")
    parent.play(game, 20)
    name_card(parent, game, 1, name="<b>Sparky</b>", hp=60)
    ending = text_of(parent.play(game, FINISH))
    assert "Save Blue’s 2 cards as a deck" in ending
    assert "Save Red" not in ending
    for _ in range(2):
        assert "Saved as" in parent.submit(f"{game}/deck/1", headers=FETCH).json()["notice"]
    assert parent.submit(f"{game}/deck/0", headers=FETCH).status_code == 422
    [deck] = saved(laptop)
    assert (deck.name, counts(deck)) == ("Blue’s cards", {"base1-58": 1, "<b>Sparky</b>": 1})
    assert deck.contents.pokemon[0] == laptop.catalogue.get("base1-58")


def test_a_saved_deck_is_not_offered_for_saving_again(parent, pair):
    assert "as a deck" not in text_of(parent.play(start_with(parent, *pair), pick(0, 0), FINISH))


def test_another_card_joins_the_deck_and_the_box_in_one_tap(parent, stranger, laptop, pair):
    game = start_with(parent, *pair)
    name_card(parent, game, 0, card_id="sv01-084")
    assert "Add Ralts to Mia" in text_of(parent.get(f"{game}/card/0"))
    assert "Add Ralts" in text_of(parent.play(game, FINISH))
    refusal = stranger.join(game, parent).submit(f"{game}/deck/0/more", headers=FETCH)
    assert refusal.status_code == 403
    for _ in range(2):
        page = parent.submit(f"{game}/deck/0/more", follow_redirects=True)
    assert "deck has the new cards" in text_of(page)
    assert counts(saved(laptop)[0]) == {"base1-58": 2, "base1-4": 1, "sv01-084": 1}
    assert held(laptop, "Mia")["Ralts"] == 1


def test_another_card_is_not_added_to_a_deck_that_was_not_played(parent, laptop, pair):
    game = start_with(parent, *pair)
    name_card(parent, game, 0, card_id="sv01-084")
    parent.submit(f"{pair[1]}/owner", {"person": 1})
    assert parent.submit(f"{game}/deck/0/more", headers=FETCH).status_code == 409
    assert not any("sv01-084" in counts(deck) for deck in saved(laptop))


def test_a_guest_is_told_plainly_that_decks_are_the_family_s(parent, stranger, laptop):
    game = parent.start()
    name_card(stranger.join(game, parent), game, 0, card_id="base1-58")
    stranger.play(game, FINISH)
    assert "Only the family" in text_of(stranger.submit(f"{game}/deck/0", follow_redirects=True))
    assert saved(laptop) == []
