"""Today's rules at the table, and what an official game shares with the D20 game."""

from functools import partial

import pytest

from companion.games import store as games_store
from tests.calls import change
from tests.official.playing import PASS, PLAIN, SQUIRTLE, START, VULPIX, Screen, given, record
from tests.people.pages import add
from tests.visitor import FETCH, text_of

KNOCK_OUT = {"do": "attack", "damage": 500}
BOTH_FALL = KNOCK_OUT | {"recoil": 500}


@pytest.fixture
def table(table):
    return partial(table, edition="2025")


def test_the_set_up_is_guided_from_the_coin_to_the_first_turn(table):
    game = table(mia=(), dad=(), first=None)
    assert "do not draw yet" in text_of(game.open())
    assert "Dad, do you go first or second?" in text_of(game.tap("", do="flip", heads=False))
    assert "Dad chooses to go second" in text_of(game.tap("", do="choose_first", first=0))
    game.tap("official/0/mulligan", do="mulligan"), game.tap("official/0/mulligan", do="mulligan")
    assert "cancels one of Mia’s" in text_of(game.tap("official/1/mulligan", do="mulligan"))
    game.post("official/0/place/active1", just_hp=60)
    ready = game.post("official/1/place/active1", hp="200")
    assert "Then Dad draws 1 extra card." in text_of(ready)
    started = text_of(game.tap("", do="start"))
    assert "Mia, you start: draw a card. No attack and no Supporter this turn." in started
    assert "Attack not now" in started


def test_two_phones_may_take_their_mulligans_at_once(table):
    game = table(mia=(), dad=())
    buttons = [Screen(game.open(f"official/{seat}/mulligan")).buttons[0] for seat in (0, 1)]
    replies = [game.post(each.action, move=each.value, version=0) for each in buttons]
    assert text_of(replies[1]).count("Deck 47") == 2


def test_powers_are_called_abilities(table):
    game = table(START)
    assert "Trainers and Abilities" in text_of(game.open("official/0/trainer"))
    assert "uses its Ability" in text_of(game.tap("official/0/trainer", do="power"))


def test_the_time_between_turns_is_called_pokemon_checkup(table):
    game = table(START, *given(1, "burned"), PASS)
    assert "Pokémon Checkup" in text_of(game.open())
    assert "Vulpix is Burned. Heads cures it." in text_of(game.open())
    assert "Vulpix is still Burned" in text_of(game.tap("", do="flip", heads=False))


def test_darkness_and_metal_are_offered_as_plain_energy(table):
    offered = text_of(table(START).open("official/0/energy?slot=active1"))
    assert "Darkness" in offered
    assert "Special" not in offered
    assert "Basic" not in offered


def test_a_tool_is_given_refused_and_taken_off(table):
    game = table(START)
    assert "Holds a Tool" in text_of(game.post("official/0/tool", slot="active1"))
    assert "only hold one Tool" in text_of(game.post("official/0/tool", slot="active1"))
    assert "loses its Tool" in text_of(game.tap("official/0/pokemon/active1", do="remove_tool"))


def test_a_spent_gx_attack_and_vstar_power_show(table):
    card = {"name": "Mew VSTAR", "hp": 90, "attacks": [{"name": "Dream GX", "damage": "10"}]}
    game = table(START, PASS, PASS, mia=[card])
    game.tap("official/0/pokemon/active1", once="vstar")
    board = game.tap("official/0/attacks", name="Dream GX").json()["board"]
    assert all(f'"{each} used"' in board for each in ("GX attack", "VSTAR Power"))
    game.tap("", do="end_turn")
    assert "only use one GX attack" in text_of(game.open("official/0/attacks"))


def test_a_win_has_its_cards_badges_and_favourite(table, parent):
    promote = {"do": "promote", "player": 1, "slot": "bench1"}
    dad = [{"name": "Zacian V", "hp": 200}, VULPIX]
    game = table(START, PASS, PASS, KNOCK_OUT, promote, PASS, KNOCK_OUT, dad=dad)
    board = game.open().json()["board"]
    assert "Squirtle" in board.split('class="podium"')[1].split("<h1>")[0]
    assert "Best card: 2 knockouts by Squirtle" in text_of(game.open())
    assert all(badge in board for badge in ("First knockout", "Giant toppler", "First win"))
    assert "Squirtle" in text_of(parent.get("/scoreboard"))


def test_a_new_face_takes_the_losers_seat_under_the_same_rules(table, parent, laptop):
    game = table(START, PASS, PASS, KNOCK_OUT, dad=[PLAIN], prizes=3)
    add(parent, "Gran", "green", "cat")
    assert "Gran plays Mia" in parent.get(f"{game.path}/next?row=").json()["html"]
    game.post("next", person="3")
    following = laptop.games.get(game.path.removeprefix("/g/")).rematch_id
    written = parent.record(f"/g/{following}")
    assert [player["name"] for player in written["players"]] == ["Mia", "Gran"]
    assert (written["edition"], written["prizes"], written["first"]) == ("2025", 3, None)


@pytest.mark.parametrize(("edition", "decider"), [("2003", "Sudden Death"), ("2025", "Tiebreaker")])
def test_a_tie_and_the_game_that_decides_it_count_as_one(table, parent, laptop, edition, decider):
    def results():
        with laptop.database.reading() as db:
            return [tuple(row) for row in db.execute("SELECT wins, losses, draws FROM tallies")]

    tie = table(START, PASS, PASS, BOTH_FALL, mia=[SQUIRTLE], dad=[PLAIN], edition=edition)
    assert decider in text_of(tie.open())
    assert results() == [(0, 0, 1)] * 2
    game = parent.submit(f"{tie.path}/rematch").headers["location"]
    placed = record(edition=edition)["moves"]
    parent.play(game, *placed, START, PASS, PASS, KNOCK_OUT)
    assert results() == [(1, 0, 0), (0, 1, 0)]
    scoreboard = text_of(parent.get("/scoreboard"))
    assert all(each in scoreboard for each in ("1 won of 1", "1 of 10", "A tie, decided by"))
    parent.play(game, {"do": "undo"})
    assert results() == [(0, 0, 1)] * 2
    parent.play(game, KNOCK_OUT)
    change(laptop.database, games_store.delete, game.removeprefix("/g/"))
    assert results() == [(0, 0, 1)] * 2


def test_a_win_by_two_ways_against_one_says_why(table):
    game = table(START, PASS, PASS, BOTH_FALL, dad=[PLAIN], prizes=1)
    why = "Two ways of winning beat one: Mia took the last prize, and Dad has no Pokémon left."
    assert f"{why} Against that, Dad took the last prize" in text_of(game.open())


def test_the_log_files_a_coin_under_the_turn_that_ended_and_a_draw_under_the_next(table):
    lull = {"do": "attack", "damage": 0, "inflicts": ["asleep"]}
    game = table(START, PASS, lull, {"do": "flip", "heads": True})
    log = text_of(game.open("log"))
    assert "Turn 3 Mia draws a card.Turn 2 Dad draws a card. Dad’s Vulpix attacks." in log
    assert "wakes up!Turn 1 Mia draws a card. Mia passes.Set-up Mia’s Squirtle is Active." in log


def test_quick_scores_log_has_scores_and_no_turns(parent):
    game = parent.start("score")
    parent.play(game, *({"do": "knock_out", "player": seat} for seat in (0, 1, 1)))
    log = text_of(parent.get(f"{game}/log", headers=FETCH))
    assert "Turn 1" not in log
    assert [score in log for score in ("19 v 20", "19 v 19", "19 v 18")] == [True] * 3


def test_a_stadium_is_discarded(table):
    game = table(START, {"do": "trainer", "kind": "stadium", "name": "Artazon"}, edition="2003")
    board = text_of(game.tap("official/0/trainer", do="remove_stadium"))
    assert "Artazon leaves play" in board
    assert "Stadium: " not in board
    assert all(
        b.move["do"] != "remove_stadium" for b in Screen(game.open("official/0/piles")).buttons
    )
