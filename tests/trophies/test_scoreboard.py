import re

import pytest

from tests.d20_records import FINISH, UNDO, record
from tests.people.pages import form_on, names
from tests.visitor import text_of

MIA_WINS = record(20, sizes=(1, 1))
DAD_WINS = record(1, 20, sizes=(1, 1))


def board(parent):
    return text_of(parent.get("/scoreboard"))


def rename_path(parent, name):
    return re.search(rf'href="([^"]*)" aria-label="Rename {name}"', parent.get("/scoreboard").text)[
        1
    ]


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


@pytest.mark.parametrize(("wins", "cups", "more"), [(2, 2, []), (9, 7, ["+2"])])
def test_each_win_is_a_cup_until_the_shelf_is_full(parent, wins, cups, more):
    for rival in range(wins):
        parent.load(record(20, sizes=(1, 1), names=("Mia", f"Rival {rival}")))
    shelf = re.search(r'class="cups".*?</p>', parent.get("/scoreboard").text, re.DOTALL)[0]
    assert (shelf.count("#icon-trophy"), re.findall(r"\+\d+", shelf)) == (cups, more)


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


def test_renaming_reaches_old_games_and_the_next_one(parent):
    game = parent.start()
    parent.play(game, 20, FINISH)
    form_on(parent, rename_path(parent, "Red")).send(name="Mia")
    assert "Mia wins" in text_of(parent.get(game))
    assert parent.record(parent.start())["players"][0]["name"] == "Mia"


def test_a_name_in_use_is_refused(parent):
    parent.load(MIA_WINS)
    response = form_on(parent, rename_path(parent, "Mia")).send(name="dad")
    assert (response.status_code, "Another player" in response.text) == (422, True)


def test_deleting_asks_first_and_then_leaves_no_trace(parent):
    game = parent.load(MIA_WINS)
    path = game.replace("/g/", "/games/") + "/delete"
    assert "Recently deleted for 30 days" in parent.get(path).text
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
    pages = [parent.get(f"/scoreboard?page={page}").text for page in range(3)]
    assert [page.count(">Rename<") for page in pages] == [8, 8, 7]


def test_the_leader_comes_first_however_long_ago_they_played(parent):
    parent.load(MIA_WINS)
    for number in range(10):
        parent.load(record(FINISH, names=(f"A{number}", "B")))
    assert re.findall(r'aria-label="Rename (\w+)', parent.get("/scoreboard").text)[0] == "Mia"


def test_a_record_imported_twice_counts_once_and_says_so(parent):
    game = parent.load(MIA_WINS)
    assert parent.load(MIA_WINS) == parent.load(record(20, sizes=(1, 1), names=("mia ", "DAD")))
    assert "You have this game already" in text_of(parent.get(game))
    assert "1 won of 1" in board(parent)


def test_a_game_s_own_record_is_known_under_its_old_names_and_its_new(parent):
    game = parent.start()
    parent.play(game, 20, UNDO, 20, FINISH)
    before = parent.record(game)
    form_on(parent, rename_path(parent, "Red")).send(name="Mia", colour="pink")
    assert [parent.load(each) for each in (before, parent.record(game))] == [game, game]
    assert names(parent) == ["Mia", "Blue"]


def test_the_same_moves_are_another_game_between_other_people_or_while_unfinished(parent):
    others = record(20, sizes=(1, 1), names=("Dad", "Mia"))
    assert len({parent.load(each) for each in (MIA_WINS, others, record(1), record(1))}) == 4
