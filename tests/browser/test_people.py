"""Choosing and keeping people, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ROLL,
    button,
    layout_faults,
    link,
    open_sheet,
    play_to_the_end,
    serious_accessibility_faults,
    start,
)
from tests.people.pages import add, looks, save_options
from tests.serving import Server

MIA, DAD, GRAN = ("Mia", "pink", "cat"), ("Dad", "green", "moon"), ("Gran", "orange", "star")


def deck_of(parent, card):
    deck = parent.submit("/decks").headers["location"]
    parent.submit(f"{deck}/cards/new", {"name": card, "hp": 60})
    return deck


@pytest.fixture
def family(parent):
    deck_of(parent, "Sparky")
    save_options(parent, (*MIA, "1"), DAD)
    add(parent, *GRAN)


@pytest.mark.usefixtures("family")
def test_a_face_in_the_options_leads_to_the_picker_and_back(device, parent):
    phone = device("/options")
    assert layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone) == []
    link(phone, "Dad: change").click()
    button(phone, "Gran").click()
    expect(phone.get_by_role("heading", name="Between Mia and Gran")).to_be_visible()
    assert looks(parent.record(start(phone))) == [MIA, GRAN]


@pytest.mark.usefixtures("family")
def test_play_with_this_deck_asks_who_and_says_what_it_replaces(device, parent):
    phone = device(deck_of(parent, "Splashy"))
    link(phone, "Play with this deck").click()
    expect(button(phone, "Mia")).to_contain_text("instead of")
    assert layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone) == []
    button(phone, "Gran").click()
    expect(button(phone, "Gran")).to_have_attribute("aria-pressed", "true")
    expect(phone.get_by_text("It has 1 card")).to_be_visible()
    players = parent.record(start(phone))["players"]
    assert [(each["name"], each["deck"][0]["name"]) for each in players] == [
        ("Mia", "Sparky"),
        ("Gran", "Splashy"),
    ]


def test_a_person_is_added_merged_and_removed(device, parent):
    parent.play(parent.start(), 20, {"do": "finish"})
    phone = device("/people")
    link(phone, "Add a person").click()
    phone.get_by_label("Name").fill("Mia")
    button(phone, "Save").click()
    link(phone, "Red").click()
    link(phone, "Merge").click()
    phone.get_by_role("radio", name="Mia").check()
    button(phone, "Merge them").click()
    expect(phone.get_by_role("status")).to_have_text("Red’s games are now Mia’s.")
    link(phone, "Blue").click()
    link(phone, "Remove").click()
    button(phone, "Remove").click()
    expect(phone.locator(".person")).to_have_count(1)


class TestUnderAPath:
    @pytest.fixture
    def server(self, tmp_path):
        with Server(tmp_path, "--public-url", "http://table.test/family") as running:
            yield running

    def test_a_game_and_its_rematch_ask_for_nothing_outside_it(self, device, server):
        phone, asked = device(f"/family/?key={server.key}", household=False), []
        phone.on("request", lambda request: asked.append(request.url))
        start(phone, "Quick game")
        expect(open_sheet(phone, "Share").get_by_alt_text("QR")).to_be_visible()
        shared = phone.locator(".address").inner_text()
        tv = device(shared.removeprefix("http://table.test"), household=False)
        link(phone, "Close").click()
        play_to_the_end(phone)
        button(phone, "Rematch").click()
        expect(button(tv, *ROLL)).to_be_visible()
        assert any("/live" in url for url in asked)
        assert [url for url in asked if f":{server.port}/family/" not in url] == []
