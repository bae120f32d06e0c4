import pytest
from playwright.sync_api import expect

from companion.catalogue import download
from tests.browser.table import button, faults, link
from tests.catalogue import household
from tests.catalogue.service import CARDS, hanging, pokemon

service, catalogue = household.service, household.catalogue
server_environment = household.server_environment


def new_deck(device, **options):
    page = device("/decks", **options)
    button(page, "New deck").click()
    expect(page.locator("#tally")).to_have_text("0 of 20")
    return page


@pytest.fixture
def many_eevees(service, catalogue):
    eevees = [pokemon(f"sv01-{130 + n}", "Eevee", 50, "Fire", {"Tackle": "10"}) for n in range(40)]
    service.cards = [*CARDS, *eevees]
    download.download(catalogue.parent, service.source)


def test_one_tap_gets_the_cards(device, service, catalogue):
    catalogue.unlink()
    service.fault = hanging
    page = device("/grown-ups")
    button(page, "Get the cards").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert faults(page) == []
    other = device("/grown-ups")
    expect(other.get_by_role("progressbar")).to_be_visible()
    assert faults(other) == []
    service.released.set()
    expect(page.get_by_role("heading", name="15 Pokémon are ready")).to_be_visible()
    expect(link(other, "Update cards")).to_be_visible()
    assert faults(page) == []


def test_a_deck_is_built_named_and_deleted(device):
    page = new_deck(device)
    page.get_by_role("searchbox").press_sequentially("charzard")
    result = button(page, "Charizard · 120").first
    expect(result.locator("img")).to_have_js_property("naturalWidth", 245)
    result.dblclick()
    expect(result).to_have_attribute("data-copies", "1")
    assert faults(page) == []
    page.keyboard.type("58/102")
    button(page, "Pikachu").click()
    expect(page.locator("#tally")).to_have_text("2 of 20")

    link(page, "Show the deck").click()
    button(page, "One Pikachu more").click()
    expect(page.locator("#tally")).to_have_text("3 of 20")
    expect(button(page, "One Pikachu more")).to_be_focused()
    button(page, "One Charizard fewer").dblclick()
    expect(page.locator("#tally")).to_have_text("2 of 20")
    assert faults(page) == []

    link(page, "Pikachu").click()
    page.get_by_label("HP", exact=True).fill("70")
    assert faults(page) == []
    button(page, "Save the card").click()
    expect(link(page, "Pikachu")).to_contain_text("70")
    link(page, "Rename").click()
    page.get_by_label("Name of the deck").fill("W" * 40)
    assert faults(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("#tally")).to_be_in_viewport(ratio=1)
    button(page, "Copy").click()
    expect(page.locator("#notice")).to_contain_text("your copy")
    link(page, "Delete").click()
    expect(button(page, "Delete the deck")).to_be_visible()
    assert faults(page) == []
    button(page, "Delete the deck").click()
    expect(link(page, "2 of 20")).to_have_count(1)
    assert faults(page) == []


def test_a_binder_has_a_sleeve_for_each_card_and_for_each_one_missing(device, parent):
    page = device(household.paste(parent, household.SPARKS))
    expect(page.locator(".copies")).to_have_text(["2", "1"])
    expect(page.locator(".vacant")).to_have_count(17)
    button(page, "One Charizard more").click()
    expect(page.locator(".copies")).to_have_text(["2", "2"])
    expect(page.locator(".vacant")).to_have_count(16)
    page.locator(".vacant").first.click()
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("ralts")
    expect(page.locator(".binder")).to_be_hidden()
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".binder")).to_be_visible()
    expect(link(page, "Show the deck")).to_be_hidden()


def test_adding_keeps_the_search_the_scroll_position_and_the_count_in_sight(many_eevees, device):
    page = new_deck(device)
    page.get_by_role("searchbox").fill("eevee")
    link(page, "More of the 40").click()
    results = button(page, "Eevee")
    expect(results).to_have_count(40)
    results.nth(30).evaluate("result => result.scrollIntoView({ block: 'center' })")
    place = page.evaluate("scrollY")
    results.nth(30).click()
    expect(page.locator("#tally")).to_have_text("1 of 20")
    expect(page.locator("#tally")).to_be_in_viewport()
    expect(page.get_by_role("searchbox")).to_have_value("eevee")
    assert page.evaluate("scrollY") == place > 0


def test_a_deck_is_built_without_javascript(many_eevees, device):
    page = new_deck(device, java_script_enabled=False)
    page.get_by_role("searchbox").fill("eevee")
    button(page, "Find").click()
    button(page, "Eevee").nth(15).click()
    expect(page.locator("#tally")).to_have_text("1 of 20")
    expect(button(page, "Eevee").nth(15)).to_be_in_viewport()  # a reload keeps the scroll position
    page.reload()
    expect(page.locator("#tally")).to_have_text("1 of 20")
    expect(button(page, "Eevee").nth(15)).to_be_in_viewport()


def test_a_pasted_list_is_mended_line_by_line(device):
    page = device("/decks/import")
    too_long = {"name": "big.txt", "mimeType": "text/plain", "buffer": b"x" * 2_000_001}
    upload = page.get_by_label("Or a file")
    upload.set_input_files(too_long)
    assert "2 MB" in upload.evaluate("input => input.validationMessage")
    upload.set_input_files([])
    page.get_by_label("The list").fill("2 pikachu\n1 zzzq\n1 charizard\n4 Potion")
    assert faults(page) == []
    button(page, "Read the list").click()
    page.get_by_role("textbox").fill("1 ralts")
    assert faults(page) == []
    button(page, "Look again").click()
    expect(page.get_by_role("heading", name="Which one")).to_be_visible()
    assert faults(page) == []
    page.get_by_role("button", name="58/102").click()
    button(page, "Charizard · 120").click()
    expect(page.locator("#tally")).to_have_text("4 of 20")
    expect(page.get_by_text("Set aside: 4 Trainers", exact=True)).to_be_visible()
