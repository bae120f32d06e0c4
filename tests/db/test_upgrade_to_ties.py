"""Version 6 counted a tie beside its Sudden Death, and gave official games few badges."""

from tests.db.old_databases import starting_from
from tests.visitor import text_of

old_database = starting_from("database-6-tie")

TIE = "/g/IGLfSBB2qP03XLKr"


def test_a_decided_tie_is_kept_but_is_no_draw_while_an_early_finish_still_is(parent):
    scoreboard = text_of(parent.get("/scoreboard"))
    assert all(each in scoreboard for each in ("1 won of 2", "A tie, decided by", "A draw"))
    assert "It’s a tie!" in text_of(parent.get(TIE))


def test_old_official_games_earn_their_badges(parent, laptop):
    parent.get("/scoreboard")
    with laptop.database.reading() as db:
        feats = [feat for (feat,) in db.execute("SELECT feat FROM feats WHERE player = 1")]
    assert (feats.count("knockout"), feats.count("played")) == (2, 2)
