"""A whole D20 game in each language, as a child who cannot read would hear it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import tap
from tests.d20_records import record

EAVESDROP = """
  window.heard = [];
  speechSynthesis.getVoices = () => [];
  speechSynthesis.speak = ({ text, lang }) => text && heard.push({ text, lang });
"""
ENGLISH = re.compile(r"\b(the|your|you|is|and|cards?|attacks?|hit|miss|roll|wins|HP)\b|[{}]", re.I)
GAMES = {  # the buttons, the winner's heading, and a word for the graveyard
    "fr": (("Vrai dé", "Deux attaques ou plus", "Non", "Oui"), "Mia gagne", "cimetière"),
    "de": (("Echter Würfel", "Zwei oder mehr Attacken", "Nein", "Ja"), "Mia gewinnt", "Friedhof"),
    "es": (("Dado de verdad", "Dos ataques o más", "No", "Sí"), "Gana Mia", "cementerio"),
}


@pytest.mark.parametrize("code", GAMES)
def test_a_whole_game_is_shown_and_said_in_the_language(device, parent, code):
    (real_die, two, no, yes), wins, graveyard = GAMES[code]
    game, phone = parent.load(record(sizes=(2, 2))), device()
    parent.submit("/language", {"language": code})
    phone.add_init_script(EAVESDROP)
    phone.goto(game)
    phone.get_by_role("button", name=real_die).click()

    shown = []
    for name in (two, "8", no, two, "3", "9", two, "20", two, "17", yes):
        phone.evaluate("window.before = heard.length")
        tap(phone, name)
        phone.wait_for_function("() => heard.length > before")
        shown.append(phone.locator("#board").text_content())

    expect(phone.locator("html")).to_have_attribute("lang", code)
    expect(phone.get_by_role("heading", level=1)).to_contain_text(wins)
    heard = phone.evaluate("heard")
    said = [line["text"] for line in heard]
    assert {line["lang"] for line in heard} == {code}
    assert [text for text in (*said, *shown) if ENGLISH.search(text)] == []
    assert any(graveyard in text for text in said)
    assert "Mia" in said[-1]
