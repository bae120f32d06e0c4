import html
import re

from tests.d20_records import FINISH, UNDO, record
from tests.visitor import text_of

MIA_WINS = record(20, sizes=(1, 1))
DAD_WINS = record(1, 20, sizes=(1, 1))


def board(parent):
    return text_of(parent.get("/scoreboard"))


def rename_path(parent, name):
    return re.search(
        rf'href="([^"]*)">Rename<span class="sr"> {name}<', parent.get("/scoreboard").text
    )[1]


def test_wins_streaks_killshots_and_head_to_head(parent):
    for game in (
        DAD_WINS,
        record(FINISH),
        MIA_WINS,
        record(20, sizes=(1, 1), names=("mia", "Gran")),
    ):
        parent.load(game)
    assert "2 won of 4 2 won in a row 2 killshots" in board(parent)
    assert "against Dad 1–1, 1 draw" in board(parent)
    assert "against Gran 1–0" in board(parent)


def test_undoing_the_win_takes_it_off_the_scoreboard(parent):
    game = parent.load(MIA_WINS)
    parent.play(game, UNDO)
    assert "against" not in board(parent)
    parent.play(game, 1, 20)
    assert "against Mia 1–0" in board(parent)


def test_past_games_open_and_the_last_has_a_chart(parent):
    game = parent.load(record(20, 1, 20, sizes=(2, 2)))
    page = parent.get("/scoreboard").text
    assert f'href="{game}"' in page
    assert 'd="M0 0H75V30H225V60H300"' in page


def test_a_run_of_losses_suggests_a_handicap_that_fills_in_the_options(parent):
    parent.load(DAD_WINS), parent.load(DAD_WINS)
    assert "handicap" not in board(parent)
    parent.load(DAD_WINS)
    assert "Dad plays with 18 cards" in board(parent)
    link = html.unescape(re.search(r'href="(/options[^"]*)', parent.get("/scoreboard").text)[1])
    options = parent.get(link).text
    assert re.search(r'name="far-name"[^>]*value="Dad"', options)
    assert re.search(r'name="far-deck_size"[^>]*value="18"', options)


def test_renaming_reaches_old_games_and_the_next_one(parent):
    game = parent.start()
    parent.play(game, 20, FINISH)
    parent.submit(rename_path(parent, "Red"), {"name": "Mia"})
    assert "Mia wins" in text_of(parent.get(game))
    assert parent.record(parent.start())["players"][0]["name"] == "Mia"


def test_a_name_in_use_is_refused(parent):
    parent.load(MIA_WINS)
    response = parent.submit(rename_path(parent, "Mia"), {"name": "dad"})
    assert (response.status_code, "Another player" in response.text) == (422, True)


def test_deleting_asks_first_and_then_leaves_no_trace(parent):
    game = parent.load(MIA_WINS)
    path = game.replace("/g/", "/games/") + "/delete"
    assert "cannot be undone" in parent.get(path).text
    assert parent.get(game).status_code == 200
    parent.submit(path)
    assert parent.get(game).status_code == 404
    assert "Mia" not in board(parent)


def test_deleting_a_game_keeps_the_chain_of_rematches(parent):
    first = parent.load(MIA_WINS)
    second = parent.submit(f"{first}/rematch").headers["location"]
    parent.play(second, FINISH)
    third = parent.submit(f"{second}/rematch").headers["location"]
    parent.submit(second.replace("/g/", "/games/") + "/delete")
    assert parent.submit(f"{first}/rematch").headers["location"] == third


def test_long_lists_come_in_pages(parent):
    oldest = parent.load(MIA_WINS)
    for number in range(20):
        parent.load(record(FINISH, names=(f"A{number}", "B")))
    assert oldest not in parent.get("/games").text
    assert oldest in parent.get("/games?page=1").text
    assert "Mia" in text_of(parent.get("/scoreboard?page=2"))
