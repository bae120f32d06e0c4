from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.text import name_key, numbered, tidy


@given(st.text())
def test_a_tidied_name_is_the_same_name(typed):
    assert tidy(tidy(typed)) == tidy(typed)
    assert name_key(tidy(typed)) == name_key(typed)


@pytest.mark.parametrize(
    ("name", "tried"),
    [
        ("Mia", ["Mia", "Mia 2", "Mia 3"]),
        ("Mia 2", ["Mia 2", "Mia 3", "Mia 4"]),
        ("Agent 007", ["Agent 007", "Agent 008", "Agent 009"]),
        ("R2D2", ["R2D2", "R2D2 2", "R2D2 3"]),
        ("7", ["7", "7 2", "7 3"]),
        ("Maximilian Max", ["Maximilian", "Maximili 2", "Maximili 3"]),
        ("Maximili 9", ["Maximili 9", "Maximil 10", "Maximil 11"]),
    ],
)
def test_a_taken_name_gets_the_next_number_and_still_fits(name, tried):
    assert list(islice(numbered(name, 10), 3)) == tried
