"""Sentences, numbers and dates in each language."""

import time

import pytest
from markupsafe import Markup

from companion.language import _, grouped, nphrase, phrase, speaking
from companion.web import words
from companion.web.fields import read_number
from companion.web.household_language import load

MARCH_5 = time.mktime((2026, 3, 5, 9, 7, 0, 0, 0, -1))


@pytest.mark.parametrize(
    ("code", "date", "thousands", "names"),
    [
        ("en", "5 Mar 2026, 09:07", "1,200", "A, B and C"),
        ("fr", "5 mars 2026, 09:07", "1\N{NO-BREAK SPACE}200", "A, B et C"),
        ("de", "5. März 2026, 09:07", "1.200", "A, B und C"),
        ("es", "5 mar 2026, 09:07", "1\N{NO-BREAK SPACE}200", "A, B y C"),
    ],
)
def test_dates_numbers_and_lists_follow_the_language(code, date, thousands, names):
    with speaking(load(code)):
        assert words.day(MARCH_5, with_time=True) == date
        assert grouped(1200) == thousands
        assert words.listed("ABC") == names


def test_a_phrase_is_in_the_language_of_the_moment_when_it_is_shown():
    kept = phrase("Come in")
    with speaking(load("fr")):
        assert f"{kept}" == "Entrer"
    assert str(kept) == "Come in"


@pytest.mark.parametrize(("code", "counts"), [("fr", [0, 1]), ("de", [1]), ("es", [1])])
def test_only_french_takes_the_singular_for_none(code, counts):
    cards = nphrase("{count} card", "{count} cards")
    with speaking(load(code)):
        nouns = [cards.format(count=count).split()[-1] for count in range(4)]
    assert [count for count, noun in enumerate(nouns) if noun != nouns[-1]] == counts


def test_users_text_stays_text_in_a_blank():
    sentence = _("<{a}> {b}", a=Markup("<b>1</b>"), b="<i>{a}")
    assert sentence == Markup("&lt;<b>1</b>&gt; &lt;i&gt;{a}")
    assert not isinstance(_("{b}", b="<i>"), Markup)


@pytest.mark.parametrize("typed", ["60 PV", "KP 60", "60ps", "60 Karten", "60 dégâts"])
def test_a_number_may_be_typed_as_a_card_prints_it(typed):
    assert read_number(typed) == 60
