"""A database of version 2 must open whole in every later version. Never edit its fixture."""

from tests.db.old_databases import starting_from
from tests.people.pages import add, everyone, form_on, looks, next_game
from tests.visitor import text_of

old_database = starting_from("database-2")


def test_people_keep_their_ids_and_their_wins(parent):
    ids = {name: int(path.rpartition("/")[2]) for name, path in everyone(parent).items()}
    assert ids == {"Zoë 🦊": 1, "Dad": 2, "Mia": 3, "Gran": 6, "Leo": 7}
    assert add(parent, "Bo") == "/people/10"  # 8 was removed, and 9 merged
    board = text_of(parent.get("/scoreboard"))
    assert all(f"against {each}" in board for each in ("Visitor 0–1", "Gran 1–0", "Dad 2–1"))


def test_the_line_up_and_both_games_options_are_there(parent):
    written = next_game(parent)
    assert looks(written) == [("Leo", "green", "dragon"), ("Gran", "orange", "leaf")]
    piles = [(each["deck_size"], len(each["deck"])) for each in written["players"]]
    assert (piles, form_on(parent, "/options")["cards"]) == ([(3, 0), (3, 3)], "8")
    assert "Leo starts" in text_of(parent.get("/"))
    form = form_on(parent, "/official")
    chosen = [form[name] for name in ("edition", "prizes", "near-deck", "far-deck")]
    assert (written["retreat_limit"], chosen) == (1, ["2003", "4", "1", "2"])
