"""Games from the oldest database earn their badges, and the next game is still a plain one."""

import re

from tests.db.old_databases import starting_from

old_database = starting_from("format-1")


def test_old_games_earn_their_badges(parent):
    page = parent.get("/scoreboard").text
    earned = set(re.findall(r'class="earned" data-say="([^!]*)', page))
    assert earned >= {"First game", "First win", "First knockout", "First killshot"}
    assert "Favourite card" in page


def test_no_house_rule_is_switched_on(parent):
    assert parent.record(parent.start())["format"] == 1
