"""Which of a device's voices speaks, and what happens if none can."""

import json

import pytest
from playwright.sync_api import expect

from tests.d20_records import record

VOICES = {"Amelie": "fr-CA", "Thomas": "fr-FR", "Karen": "en-AU", "Daniel": "en_GB", "Lena": "est"}
FAKE = """
  const listed = (voices, localService) =>
    Object.entries(voices).map(([name, lang]) => ({ name, lang, default: true, localService }));
  speechSynthesis.getVoices = () => [...listed({ Far: "de-DE" }, false), ...listed(VOICES, true)];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  window.speakers = [];
  speechSynthesis.speak = (line) => line.text && speakers.push(line.voice?.name);
"""


@pytest.fixture
def table(device, parent):
    def open_in(language, locale):
        parent.submit("/language", {"language": language})
        phone = device(locale=locale)
        phone.add_init_script(FAKE.replace("VOICES", json.dumps(VOICES)))
        phone.goto(parent.load(record(1)))
        phone.get_by_role("heading", level=1).click()
        return phone

    return open_in


@pytest.mark.parametrize(
    ("language", "locale", "chosen"),
    [("en", "en-GB", "Daniel"), ("en", "fr-FR", "Karen"), ("fr", "fr-FR", "Thomas")],
)
def test_the_voice_speaks_the_language_in_the_phone_s_own_accent(table, language, locale, chosen):
    assert table(language, locale).evaluate("speakers") == [chosen]


@pytest.mark.parametrize(("language", "reason"), [("de", "deutsche Stimme"), ("es", "en español")])
def test_without_such_a_voice_on_the_device_it_is_silent_and_says_why_once(table, language, reason):
    phone = table(language, "en-GB")
    expect(phone.locator("#notice")).to_contain_text(reason)
    assert phone.evaluate("speakers") == []
    phone.reload()
    phone.get_by_role("heading", level=1).click()
    assert phone.locator("#notice").text_content() == ""


def test_an_open_table_follows_a_change_of_language_with_its_voice(table, parent):
    phone = table("en", "en-GB")
    with phone.expect_event("load"):
        parent.submit("/language", {"language": "fr"})
    phone.get_by_role("heading", level=1).click()
    assert phone.evaluate("speakers") == ["Amelie"]
