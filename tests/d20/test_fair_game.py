import re
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from companion.catalogue.errors import NoEstimate
from tests.catalogue import household
from tests.catalogue.household import options, paste, start_with, value_of
from tests.d20.boards import said
from tests.games.evening import each, go_on, win
from tests.serving import wait_for
from tests.visitor import FETCH, text_of

service, catalogue = household.service, household.catalogue


@pytest.fixture
def pair(parent):
    return paste(parent, "6 Pikachu ex"), paste(parent, "5 Ralts\n1 Charizard SMP SM226")


def weigh(parent, *decks, headers=FETCH, **changes):
    return parent.submit(
        "/options", options(parent, *decks, weigh="yes", **changes), headers=headers
    )


def test_uneven_decks_get_chances_a_method_and_even_sizes_in_one_tap(parent, pair):
    page = weigh(parent, *pair, headers=None)
    text = text_of(page)
    mia, dad = (int(re.search(rf"(\d+)% {name} wins", text)[1]) for name in ("Mia", "Dad"))
    assert mia == 100 - dad > 60
    assert re.search(r"6 v 6 cards a game takes about \d+ min.*played [\d,]+ games", text)
    assert "Nobody retreated" in text
    assert "For 1 card with unknown attacks" in text
    assert "/g/" not in parent.get("/games?unfinished").text

    game = start_with(parent, *pair, even=value_of(page, "even"))
    near, far = each(parent, game, "deck_size")
    assert near < far == 6
    assert f"Play {near} v {far} instead" in text


@pytest.mark.parametrize("left_out", [{}, {"near-left_out": 1}, {"far-left_out": 2}])
def test_the_button_home_and_the_table_count_the_same_cards(parent, left_out):
    decks = paste(parent, "20 Pikachu ex"), paste(parent, "18 Ralts")
    page = weigh(parent, *decks, headers=None, **left_out)
    cards = int(re.search(r"Mia leaves out (\d+) cards, unseen", text_of(page))[1])
    game = start_with(parent, *decks, even=value_of(page, "even"), **left_out)
    assert f"Mia, leave out {cards} cards, and play with {18 - cards}." in said(parent, game)
    assert f"Mia leaves out {cards} cards" in text_of(parent.get("/"))


def test_a_fair_game_is_played_as_it_was_weighed_without_a_kind_rematch_s_help(parent, pair):
    start_with(parent, *pair)
    lost = [win(parent, parent.start(), 0) for _ in range(2)][-1]
    assert any(each(parent, go_on(parent, lost, "kind-rematch"), "shields"))
    page = weigh(parent, *pair, headers=None)
    assert "This ends the help" in page.text
    game = start_with(parent, *pair, even=value_of(page, "even"))
    assert each(parent, game, "shields") == [0, 0]


def test_the_retreats_and_a_pile_beyond_its_deck_are_owned_up_to(parent, pair):
    text = text_of(weigh(parent, *pair, retreat_limit=2, cards=8, fills_up="y"))
    assert "up to 2 times" in text
    assert "more of the same cards" in text


def test_it_takes_two_decks_and_a_valid_form(parent, pair):
    assert "a saved deck for each player" in text_of(weigh(parent, pair[0]))
    assert "needs mending" in text_of(weigh(parent, *pair, retreat_limit="lots"))
    assert parent.submit("/options", options(parent, *pair, even="0:x")).status_code == 422


def test_only_two_threads_wait_for_estimates_and_games_go_on(parent, app, pair, monkeypatch):
    answer, asked = Future(), []
    monkeypatch.setitem(app.extensions, "estimator", lambda it: asked.append(it) or answer)
    game = parent.start()
    with ThreadPoolExecutor() as phones:
        waiting = [phones.submit(weigh, parent, *pair) for _ in range(2)]
        wait_for(lambda: len(asked) == 2)
        assert "Try again" in text_of(weigh(parent, *pair))
        parent.play(game, 20)
        assert len(asked) == 2
        answer.set_exception(NoEstimate("It broke."))
        assert all("Weigh the decks" in text_of(phone.result()) for phone in waiting)
    assert "It broke." in text_of(weigh(parent, *pair))


def test_running_out_of_time_is_not_blamed_on_other_decks(parent, app, pair, monkeypatch):
    monkeypatch.setitem(app.extensions, "estimator", lambda _: Future())
    monkeypatch.setattr("companion.d20.fairness._PATIENCE_SECONDS", 0)
    assert "took the laptop too long" in text_of(weigh(parent, *pair))
