from hypothesis import given
from hypothesis import strategies as st

from companion.rules.text import name_key, tidy


@given(st.text())
def test_a_tidied_name_is_the_same_name(typed):
    assert tidy(tidy(typed)) == tidy(typed)
    assert name_key(tidy(typed)) == name_key(typed)
