"""Ruling texts out by their letters never changes what is found."""

from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from companion.catalogue.lookalikes import Lookalikes

TEXT = st.text("abcé", max_size=9)


@given(st.lists(TEXT, unique=True), TEXT.filter(bool), st.integers(50, 100), st.integers(0, 2))
def test_it_finds_what_comparing_with_each_finds(texts, text, least, most_slips):
    likenesses = {place: fuzz.ratio(text, each) for place, each in enumerate(texts)}
    wanted = {place: likeness for place, likeness in likenesses.items() if likeness >= least}
    assert dict(Lookalikes(texts).like(text, least)) == wanted
    fewest = min([most_slips, *(OSA.distance(text, each) for each in texts)])
    nearest = [each for each in texts if OSA.distance(text, each) == fewest]
    assert Lookalikes(texts).nearest(text, most_slips) == nearest


def test_a_very_long_text_does_not_spill_into_its_neighbours():
    assert Lookalikes(["b", "a" * 500, "b"]).like("a" * 500, 90) == [(1, 100)]
