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
from tests.serving import Server
from tests.web.people import add, look_of, looks, save_options

MIA, DAD, GRAN = ("Mia", "pink", "cat"), ("Dad", "green", "moon"), ("Gran", "orange", "star")


def seat(page, legend):
    return page.get_by_role("group", name=legend)


@pytest.fixture
def family(parent):
    deck = parent.submit("/decks").headers["location"]
    parent.submit(f"{deck}/cards/new", {"name": "Sparky", "hp": 60})
    save_options(parent, (*MIA, "1"), DAD)
    add(parent, *GRAN)


@pytest.mark.usefixtures("family")
def test_one_tap_on_a_face_brings_that_person_and_save_keeps_them(device, parent):
    phone = device("/options")
    first = seat(phone, "First player")
    expect(link(first, "Dad")).to_have_count(0)
    assert layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone) == []
    link(first, "Gran").click()
    expect(first.get_by_role("radio", name="orange")).to_be_checked()
    expect(first.get_by_label("Cards in the deck")).to_have_value("20")
    link(seat(phone, "Second player"), "Mia").click()
    button(phone, "Save").click()
    expect(phone.locator(".sitter")).to_have_text(["Gran", "Mia"])
    written = parent.record(start(phone))
    assert looks(written) == [GRAN, MIA]
    assert [(each["deck_size"], len(each["deck"])) for each in written["players"]] == [
        (20, 0),
        (1, 1),
    ]


@pytest.mark.usefixtures("family")
def test_a_typed_name_shows_what_it_will_bring_and_a_deck_can_still_be_lent(device, parent):
    phone = device("/options")
    first = seat(phone, "First player")
    name, deck = first.get_by_label("Name"), first.get_by_label("Deck", exact=True)
    name.fill("Leo")
    expect(deck).to_have_value("")
    expect(first.get_by_role("radio", name="pink")).not_to_be_checked()
    name.fill("mIA")
    expect(deck).to_have_value("1")
    name.fill("Leo")
    deck.select_option("1")
    leo = parent.record(start(phone))["players"][0]
    assert (leo["name"], leo["colour"], len(leo["deck"])) == ("Leo", "red", 1)
    assert look_of(parent, "Mia") == MIA[1:]


def test_a_person_is_added_merged_and_removed(device, parent):
    parent.play(parent.start(), 20, {"do": "finish"})
    phone = device("/options")
    link(phone, "People").click()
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
