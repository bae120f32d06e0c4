from companion.backups.news import STAYING, TAKEN_AWAY
from tests.backups.deleting import delete, deleted
from tests.d20_records import record
from tests.games.evening import go_on, win
from tests.people.pages import form_on
from tests.visitor import text_of


def test_it_takes_back_the_adding_and_no_game_that_was_played_since(home, away):
    own = win(home, home.load(record(1)), 0)
    added = win(away, away.load(record(2, names=("Gran", "Bo"))), 0)
    away.add_deck("Sparks", "A")
    home.add_from(away)
    home.add_from(away)  # which changes nothing, and so is no adding to undo
    later = win(home, go_on(home, own, "rematch"), 1)
    assert "<h1>Undo adding?" in home.get("/household/undo-adding").text
    assert home.undo_adding() == {
        TAKEN_AWAY: ["The deck “Sparks”", "Gran", "Bo", "The game Gran 20–19 Bo"]
    }
    assert (home.game_paths(), home.names(), home.decks()) == ([own, later], ["Dad", "Mia"], {})
    assert "Undo adding" not in text_of(home.get("/household"))
    home.add_from(away)
    assert home.game_paths() == [own, added, later]


def test_what_came_and_was_used_since_stays(home, away):
    home.load(record(1))
    played_on = away.load(record(2, names=("Gran", "Bo")))
    away.add_deck("Sparks", "A")
    away.add_deck("Zaps", "A")
    home.add_from(away)
    home.play(played_on, 3)
    home.put_in("Sparks", "B")
    home.give("Mia", "Zaps")
    assert list(home.undo_adding()) == [STAYING]
    assert (home.version(played_on), home.decks()) == (2, {"Sparks": "AB", "Zaps": "A"})


def test_changes_and_deletions_are_taken_back_but_not_a_later_change(home, away):
    gone, further = home.load(record(1)), home.load(record(2))
    home.add_deck("Sparks", "A")
    away.add_from(home)
    delete(away, gone)
    win(away, further, 0)
    away.put_in("Sparks", "B")
    away.rename("Mia", "Amelia")
    away.rename("Dad", "Papa")
    home.add_from(away)
    home.rename("Papa", "Pop")
    home.undo_adding()
    assert (home.game_paths(), home.version(further), deleted(home)) == ([gone, further], 1, [])
    assert (home.names(), home.decks()) == (["Mia", "Pop"], {"Sparks": "A"})


def test_a_wrong_answer_is_taken_back_and_asked_again(home, away):
    for side, child in ((home, "Mia"), (away, "Bo")):
        win(side, side.load(record(names=(child, "Dad"))), 1)
    home.add_from(away, same="yes")
    home.undo_adding()
    home.add_from(away, same="no")
    assert (home.asked, home.scores()["Dad"], home.scores()["Dad 2"]) == (["Dad"], (1, 1), (1, 1))


def test_a_page_that_was_left_open_undoes_no_later_adding(home, away):
    away.load(record(1))
    home.add_from(away)
    left_open = form_on(home, "/household/undo-adding")
    away.load(record(2))
    home.add_from(away)
    assert (left_open.send().status_code, len(home.game_paths())) == (404, 2)
