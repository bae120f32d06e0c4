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
        ("Set 151", ["Set 151", "Set 151 2", "Set 151 3"]),
        ("Bartholomew", ["Bartholome", "Bartholo 2", "Bartholo 3"]),
    ],
)
def test_a_taken_name_gets_the_next_number_and_still_fits(name, tried):
    assert list(islice(numbered(name, 10), 3)) == tried
