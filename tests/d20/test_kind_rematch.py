import re

import pytest

from tests.d20.boards import board, said
from tests.d20_records import FINISH, UNDO, card, house, record
from tests.games.evening import each, go_on, win
from tests.official import playing
from tests.people.pages import form_on, save_options
from tests.visitor import FETCH, text_of

MIA, DAD = 0, 1
WEAK, STRONG = [card(40, 10)] * 6, [card(200, 100, 100)] * 6


def offer(parent, game):
    found = re.search(r"<span>Again, ([^<]*)", board(parent, game))
    return found and found[1]


def lose_twice(parent, first=None, **settings):
    game = win(parent, first or parent.load(house(**{"sizes": (6, 6)} | settings)), DAD)
    assert offer(parent, game) is None
    return win(parent, go_on(parent, game, "rematch"), DAD)


def at_home(parent, offer_name="usual"):
    """Two losses by the line-up, and then one game with extra help, which is lost too."""
    save_options(parent, near=("Mia",), far=("Dad",))
    return win(
        parent, go_on(parent, lose_twice(parent, parent.start(offer_name)), "kind-rematch"), DAD
    )


def test_two_losses_offer_a_shield_in_one_tap(parent):
    lost = lose_twice(parent, retreat_limit=1)
    assert offer(parent, lost) == "with a shield"
    kind = go_on(parent, lost, "kind-rematch")
    assert (each(parent, kind, "shields"), each(parent, kind, "deck_size")) == ([1, 0], [6, 6])
    assert parent.record(kind)["retreat_limit"] == 1
    assert "Mia has one shield." in said(parent, kind)


def test_the_offer_is_never_spoken_and_names_nobody(parent):
    lost = lose_twice(parent)
    assert "shield" not in said(parent, lost)
    helped = win(parent, go_on(parent, lost, "kind-rematch"), DAD)
    assert "shield" not in said(parent, helped)
    buttons = board(parent, helped).partition('class="ways"')[2]
    assert ("with a shield" in buttons, "Mia" in buttons) == (True, False)


def test_the_plain_rematch_beside_it_stays_plain(parent):
    assert parent.record(go_on(parent, lose_twice(parent), "rematch"))["format"] == 1


def test_a_longer_game_gets_more(parent):
    assert offer(parent, lose_twice(parent, sizes=(20, 20))) == "with 2 shields"


def test_a_heavier_loss_gets_more(parent):
    win(parent, parent.load(record()), DAD)
    assert offer(parent, parent.load(record(*[1, 20] * 20))) == "with 8 shields"


def test_known_decks_size_it_and_cards_are_left_out_past_nine_shields(parent):
    assert offer(parent, lose_twice(parent, decks=(STRONG, WEAK))) == "with a shield"
    lost = lose_twice(parent, decks=(WEAK, STRONG), names=("Bo", "Al"))
    assert offer(parent, lost) == "with 9 shields and a head start of 1"
    kind = go_on(parent, lost, "kind-rematch")
    assert "Al, leave out one card, and play with 5." in said(parent, kind)
    eased = go_on(parent, win(parent, kind, 0), "rematch")
    assert (each(parent, eased, "shields"), each(parent, eased, "deck_size")) == ([9, 0], [6, 6])


def test_it_grows_with_a_loss_stays_with_a_draw_and_eases_off_with_each_win(parent):
    game = win(parent, go_on(parent, lose_twice(parent), "kind-rematch"), DAD)
    assert offer(parent, game) == "with 2 shields"
    game, shields = go_on(parent, game, "kind-rematch"), []
    parent.play(game, FINISH)
    for _ in range(3):
        game = go_on(parent, game, "rematch")
        shields.append(each(parent, game, "shields")[MIA])
        win(parent, game, MIA)
    assert shields == [2, 1, 0]


def test_the_family_s_own_shields_never_ease_off(parent):
    kind = go_on(parent, lose_twice(parent, shields=(2, 0)), "kind-rematch")
    assert each(parent, kind, "shields") == [3, 0]
    game = win(parent, go_on(parent, win(parent, kind, MIA), "rematch"), MIA)
    assert each(parent, go_on(parent, game, "rematch"), "shields") == [2, 0]


def test_quick_game_and_start_game_keep_the_help_at_their_own_size(parent):
    at_home(parent, "quick")
    assert re.findall(r"(\d) shields? for Mia", text_of(parent.get("/"))) == ["2", "1"]
    assert each(parent, parent.start(), "shields") == [2, 0]
    quick = parent.start("quick")
    assert each(parent, quick, "shields") == [1, 0]
    win(parent, quick, MIA)
    assert parent.record(parent.start("quick"))["format"] == 1
    parent.play(quick, UNDO)
    assert each(parent, parent.start("quick"), "shields") == [1, 0]


def test_a_shorter_game_in_between_does_not_make_the_help_grow(parent):
    at_home(parent)
    win(parent, parent.start(), MIA)
    quick = parent.start("quick")
    assert each(parent, parent.start(), "shields") == [1, 0]
    parent.play(quick, FINISH)
    go_on(parent, quick, "rematch")
    assert each(parent, parent.start(), "shields") == [1, 0]


def test_the_help_follows_its_person_to_the_other_seat(parent):
    at_home(parent)
    parent.submit("/seats/1/person", {"person": 1})
    assert each(parent, parent.start(), "shields") == [0, 2]


def test_options_never_hold_extra_help_and_saving_them_leaves_it_to_ease_off(parent):
    at_home(parent)
    form = form_on(parent, "/options")
    assert form["near-shields"] == "0"
    assert "Mia also has 2 shields from a kind rematch" in text_of(parent.get("/options"))
    game = form.send({"near-shields": 1}).headers["location"]
    assert each(parent, game, "shields") == [3, 0]
    for shields in (2, 1, 1):
        win(parent, game, MIA)
        game = parent.start()
        assert each(parent, game, "shields") == [shields, 0]


@pytest.mark.parametrize("visit", [{"far": ("Gran",)}, {"near": ("Gran",)}, {"far": ("Mia",)}])
def test_extra_help_stays_between_its_two_whoever_is_seated_meanwhile(parent, visit):
    at_home(parent)
    save_options(parent, **visit)
    assert any(each(parent, parent.start(), "shields")) == (visit == {"far": ("Mia",)})
    save_options(parent, near=("Mia",), far=("Dad",))
    assert each(parent, win(parent, parent.start(), MIA), "shields") == [2, 0]
    assert each(parent, parent.start(), "shields") == [1, 0]


def test_options_can_end_extra_help(parent):
    game = at_home(parent)
    save_options(parent, ends_extra_help="y")
    assert each(parent, go_on(parent, game, "rematch"), "shields") == [0, 0]
    assert each(parent, parent.start(), "shields") == [0, 0]
    assert "kind rematch" not in parent.get("/options").text


def test_the_offer_and_the_table_count_the_same_cards_left_out(parent):
    for miss in (1, 2):
        lost = win(parent, parent.load(house(miss, 20, sizes=(6, 5), shields=(9, 0))), DAD)
    cards = re.search(r"a head start of (\d)", offer(parent, lost))[1]
    assert f"Dad, leave out {cards} cards" in said(parent, go_on(parent, lost, "kind-rematch"))


def test_only_refereed_d20_losses_to_the_same_person_count(parent):
    for passes in range(2):
        game = playing.lost_by_mia(parent, passes)
    assert "Dad wins" in said(parent, game)
    assert offer(parent, game) is None
    win(parent, parent.load(record(quick_score=True)), DAD)
    win(parent, parent.load(record(names=("Mia", "Gran"))), DAD)
    assert offer(parent, win(parent, parent.load(record()), DAD)) is None
    assert offer(parent, win(parent, parent.load(record(quick_score=True)), DAD)) is None


@pytest.mark.parametrize("between", [(FINISH,), (20, FINISH)])
def test_a_draw_or_a_win_breaks_the_run(parent, between):
    win(parent, parent.load(record()), DAD)
    parent.play(parent.load(record()), *between)
    assert offer(parent, win(parent, parent.load(record()), DAD)) is None


def test_no_screen_counts_the_losses(parent):
    lost = win(parent, go_on(parent, lose_twice(parent), "rematch"), DAD)
    shelves = re.sub(r"<details>.*?</details>", "", parent.get("/scoreboard").text, flags=re.S)
    for shown in (board(parent, lost), shelves.partition("Past games")[0], parent.get("/").text):
        assert not re.search(r"in a row|leads|3–0|0–3|tough|\blos(t|s|es|ing)\b", shown)


def test_the_first_of_two_phones_chooses_and_the_second_is_told(parent):
    lost = lose_twice(parent)
    plain = go_on(parent, lost, "rematch")
    late = parent.submit(f"{lost}/kind-rematch", {"rematch": ""}, headers=FETCH).json()
    assert (plain in late["board"], "chose the next game first" in late["notice"]) == (True, True)


def test_two_taps_on_it_make_one_game(parent):
    lost = lose_twice(parent)
    kind = go_on(parent, lost, "kind-rematch")
    late = parent.submit(f"{lost}/kind-rematch", {"rematch": ""}, headers=FETCH).json()
    assert (kind in late["board"], late["notice"]) == (True, None)


def test_it_is_refused_once_the_loss_is_undone(parent):
    parent.play(lost := lose_twice(parent), UNDO)
    assert parent.submit(f"{lost}/kind-rematch", headers=FETCH).status_code == 409


def test_quick_game_has_the_help_as_soon_as_it_is_accepted(parent):
    save_options(parent, near=("Mia",), far=("Dad",))
    go_on(parent, lose_twice(parent, parent.start("quick")), "kind-rematch")
    assert each(parent, parent.start("quick"), "shields") == [1, 0]
    save_options(parent, ends_extra_help="y")
    assert each(parent, parent.start("quick"), "shields") == [0, 0]


def test_wins_with_extra_help_earn_the_other_player_no_offer(parent):
    game, offers = go_on(parent, lose_twice(parent), "kind-rematch"), []
    for _ in range(3):
        offers.append(offer(parent, win(parent, game, MIA)))
        game = go_on(parent, game, "rematch")
    assert offers == [None, None, "with a shield"]


def test_it_does_not_cancel_the_winner_s_own_shields(parent):
    assert offer(parent, lose_twice(parent, shields=(0, 3))) == "with a shield"
