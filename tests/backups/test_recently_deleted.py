import pytest

from companion.decks import store as decks_store
from tests.backups.deleting import PAGE, delete, deleted, let_a_month_pass, put_back, waiting
from tests.backups.homes import TIE
from tests.calls import read
from tests.catalogue import household
from tests.catalogue.household import SPARKS, paste
from tests.d20_records import FINISH, record
from tests.games.evening import family, go_on, win
from tests.people.pages import add, form_on, merge, names, page_of
from tests.visitor import text_of

service, catalogue = household.service, household.catalogue


def trophies(parent):
    return text_of(parent.get("/scoreboard"))


@pytest.mark.parametrize("which", range(3))
def test_a_game_comes_back_at_its_address_and_in_its_place(parent, which):
    games = [win(parent, parent.load(record(n + 1)), seat) for n, seat in enumerate((1, 0, 0))]
    before, written = trophies(parent), parent.record(games[which])
    delete(parent, games[which])
    parent.get("/")
    assert (trophies(parent) != before, parent.get(games[which]).status_code) == (True, 404)
    assert "The game is back" in put_back(parent)
    assert (trophies(parent), parent.record(games[which])) == (before, written)
    assert deleted(parent) == []


def test_a_deciding_game_decides_its_tie_again(parent):
    parent.play(decider := go_on(parent, parent.load(TIE), "rematch"), FINISH)
    delete(parent, decider)
    assert "A tie, decided by" not in trophies(parent)
    put_back(parent)
    assert "A tie, decided by" in trophies(parent)


@pytest.mark.usefixtures("catalogue")
def test_a_deck_comes_back_to_its_owner_and_yields_a_name_that_was_taken(parent, laptop):
    deck = paste(parent, SPARKS)
    mia = add(parent, "Mia", deck=deck.rpartition("/")[2])
    (was,) = read(laptop.database, decks_store.every)
    parent.submit(f"{deck}/delete")
    paste(parent, "1 Ralts", name=was.name)
    assert deleted(parent) == [f"The deck “{was.name}”"]
    put_back(parent)
    back = read(laptop.database, decks_store.get, int(form_on(parent, mia)["deck"]))
    assert (back.name, back.contents) == (f"{was.name} 2", was.contents)


def test_a_person_comes_back_with_their_wins(parent):
    win(parent, parent.load(record()), 0)
    before = trophies(parent)
    parent.submit(f"{page_of(parent, 'Mia')}/remove")
    assert (names(parent), deleted(parent)) == (["Dad"], ["Mia"])
    assert "Mia is back" in put_back(parent)
    assert trophies(parent) == before


def test_someone_who_has_taken_their_name_keeps_it(parent):
    parent.submit(f"{add(parent, 'Mia')}/remove")
    new = add(parent, "Mia")
    put_back(parent)
    assert (sorted(names(parent)), page_of(parent, "Mia")) == (["Mia", "Mia 2"], new)


def test_a_stopped_cup_goes_on(parent):
    parent.submit("/cup/new", {"person": family(parent, *"ABC")})
    parent.submit("/cup/1/stop")
    assert deleted(parent) == ["The cup of A, B, C"]
    put_back(parent)
    assert "3 games to go" in text_of(parent.get("/"))


def test_a_game_follows_a_merge_unless_its_players_became_one(parent):
    game, mistake = (parent.load(record(names=(name, "Daddy"))) for name in ("Mia", "Dad"))
    delete(parent, game)
    delete(parent, mistake)
    merge(parent, "Daddy", "Dad")
    assert "its two players have been merged" in put_back(parent)
    put_back(parent, 1)
    assert [each["name"] for each in parent.record(game)["players"]] == ["Mia", "Dad"]


def test_a_second_phone_that_puts_it_back_too_changes_nothing(parent):
    delete(parent, parent.start())
    ((_, entry),) = waiting(parent)
    put_back(parent)
    again = parent.submit(PAGE, {"entry": entry}, follow_redirects=True)
    assert "may have been put back already" in text_of(again)


def test_after_thirty_days_only_ids_are_left(parent, laptop):
    game = parent.load(record(names=("Secretia", "Dad")))
    parent.submit(f"{page_of(parent, 'Secretia')}/remove")
    delete(parent, game)
    let_a_month_pass(laptop, days=29)
    assert len(deleted(parent)) == 2
    let_a_month_pass(laptop)
    with laptop.database.reading() as db:
        rows = "\n".join(db.iterdump())
    assert (deleted(parent), "Secretia" in rows, game[3:] in rows) == ([], False, True)
