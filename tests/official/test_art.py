import re
from typing import get_args

from companion.rules.official.energy import Energy
from companion.rules.official.pokemon import Condition
from tests.official.playing import START, charged, given, record


def test_every_drawing_that_a_page_uses_is_on_it(parent):
    pages = [
        parent.get(parent.load(record(START, move))).text
        for move in charged(0, *get_args(Energy)) + given(0, *get_args(Condition))
    ]
    game = parent.load(record(START))
    sheet = re.search(r'href="([^"]*0/pokemon/active1)"', parent.get(game).text)[1]
    for page in (*pages, parent.get(sheet).text):
        used = set(re.findall(r'<use href="#([^"]*)"', page))
        assert used - set(re.findall(r' id="([^"]*)"', page)) == set()
    assert {"energy-rainbow", "condition-asleep"} <= used
