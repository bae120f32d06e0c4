"""Photos on a phone, read by the real child process."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.table import (
    button,
    expect_no_sheet,
    expect_version,
    faults,
    link,
    open_sheet,
    start,
)
from tests.catalogue import household
from tests.official import playing
from tests.photos import drawn_photos
from tests.programs import require_photos

service, catalogue = household.service, household.catalogue
server_environment = household.server_environment

READING_MS = 90_000
NOTE_WHAT_IS_SENT = """() => {
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (body) {
    sessionStorage.sent = body.get("photo").size;
    send.call(this, body);
  };
}"""


@pytest.fixture(autouse=True)
def _extra():
    require_photos()


def chooser_of(page, way="Take a photo"):
    with page.expect_file_chooser() as chooser:
        button(page, way).click()
    return chooser.value


def take(page, content, way="Take a photo"):
    file = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": content}
    chooser_of(page, way).set_files(file)


def wait_for_heading(page, name):
    expect(page.get_by_role("heading", name=name)).to_be_visible(timeout=READING_MS)


def tap_chip(page, group, number):
    chips = page.get_by_role("group", name=group).first
    chips.get_by_role("radio", name=str(number), exact=True).check()


def test_a_photo_and_a_tap_make_a_deck_and_a_face_makes_it_the_childs(device):
    page = device()
    link(page, "Our cards").click()
    assert page.evaluate("isSecureContext") is False
    assert faults(page) == []
    upside_down = drawn_photos.SQUIRTLE._replace(turned=180)
    take(
        page,
        drawn_photos.photo(
            [drawn_photos.PIKACHU, drawn_photos.PIKACHU, upside_down, drawn_photos.POTION],
            turned=90,
        ),
    )
    wait_for_heading(page, "3 Pokémon found")
    expect(page.locator(".mark")).to_have_count(4)
    for picture in link(page, "Squirtle").locator("img").all():
        expect(picture).to_have_js_property("naturalWidth", 216)
    expect(button(page, "Keep them all")).to_be_in_viewport()
    assert faults(page) == []

    button(page, "Keep them all").dblclick()
    expect(page.locator("#tally")).to_have_text("3 of 20")
    assert faults(page) == []
    button(page, "Red").click()
    wait_for_heading(page, "Red plays with this deck")
    start(page)
    expect(button(page, "Pick Squirtle,")).to_be_visible()


def test_a_doubt_a_home_made_card_and_a_missed_one_are_settled(device):
    page = device("/decks")
    take(page, drawn_photos.photo([drawn_photos.DOUBTFUL_PIKACHU, drawn_photos.HOME_MADE]))
    wait_for_heading(page, "We do not know this card")
    assert faults(page) == []
    button(page, "Pikachu, 60 HP,").click()
    expect(button(page, "Pikachu, 60 HP,")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".question.open")).to_have_count(1)

    link(page.locator(".question.open"), "Our own card").click()
    expect(page.get_by_label("Name, if you like")).to_have_value("Sockmonster")
    assert faults(page) == []
    tap_chip(page, "HP", 160)
    button(page, "That’s my card").click()
    link(page, "Search for a missed card").click()
    page.get_by_role("searchbox").fill("ralts")
    expect(button(page, "Ralts")).to_be_visible()
    assert faults(page) == []
    button(page, "Ralts").click()
    wait_for_heading(page, "3 Pokémon found")
    take(
        page,
        drawn_photos.photo([drawn_photos.LAPRAS], format="PNG"),
        "Choose from the photo library",
    )
    wait_for_heading(page, "4 Pokémon found")

    button(page, "Keep them all").click()
    own = link(page, "Sockmonster · 160 HP").locator("img")
    own.scroll_into_view_if_needed()
    expect(own).to_have_js_property("naturalWidth", 216)


def test_a_refused_file_and_a_lost_reply_leave_the_camera_ready(device, tmp_path):
    page = device("/decks")
    file = tmp_path / "image.jpg"  # from memory, 30 MB reach a slow browser too late
    for content, words in ((b"2 Pikachu", "not a picture"), (bytes(30_000_001), "over 30 MB")):
        file.write_bytes(content)
        chooser_of(page).set_files(file)
        expect(page.get_by_role("alert")).to_contain_text(words)

    def lose_the_reply(route):
        if route.request.method == "POST":
            route.abort()
        else:
            route.continue_()

    page.route("**/upload", lose_the_reply)
    take(page, drawn_photos.photo([]))
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.unroute("**/upload")
    take(page, drawn_photos.photo([]))
    wait_for_heading(page, "No Pokémon yet")
    expect(page.get_by_role("alert")).to_contain_text("out of glare")
    assert faults(page) == []


def test_a_photo_works_without_javascript(device):
    page = device("/decks", java_script_enabled=False)
    take(page, drawn_photos.photo([drawn_photos.RALTS]))
    button(page, "Read the photo").click()
    for _ in range(READING_MS // 200):
        if not page.get_by_role("progressbar").count():
            break
        page.wait_for_timeout(200)
        page.reload()
    button(page, "Keep them all").click()
    expect(page.locator("#tally")).to_have_text("1 of 20")


def test_at_the_table_a_photo_names_the_card_with_no_tap(device, parent):
    page = device(parent.start(), household=False)
    open_sheet(page, "Red’s card")
    assert faults(page) == []
    take(page, drawn_photos.photo([drawn_photos.CHARMANDER]))
    expect(link(page, "Red’s card: Charmander")).to_be_visible(timeout=READING_MS)
    expect_version(page, 1)

    sheet = open_sheet(page, "Blue’s card")
    take(page, drawn_photos.photo([drawn_photos.HOME_MADE]))
    expect(sheet.get_by_text("We do not know this card")).to_be_visible(timeout=READING_MS)
    assert faults(page) == []
    tap_chip(sheet, "Attack", 30)
    button(sheet.locator(".own-card"), "That’s my card").click()
    expect_no_sheet(page)
    expect(link(page, "Blue’s card: Sockmonster")).to_be_visible()
    expect(page.locator(".in-play img[src*='own-']")).to_have_js_property("naturalWidth", 216)


def test_a_photo_puts_a_card_on_the_official_bench(device, parent):
    game = parent.load(playing.record())
    page = device(game)
    page.locator("a[href$='/0/place/bench2']").click()
    take(page, drawn_photos.photo([drawn_photos.RALTS]))
    expect(page.locator("dialog[open]")).to_have_count(0, timeout=READING_MS)
    assert parent.record(game)["moves"][-1]["card"]["name"] == "Ralts"


def test_a_photo_of_64_megapixels_is_shrunk_before_it_is_sent(device, tmp_path):
    with Image.open(BytesIO(drawn_photos.photo([drawn_photos.RALTS]))) as small:
        small.resize((9248, 6936), Image.NEAREST).save(file := tmp_path / "large.jpg")
    page = device("/decks")
    page.evaluate(NOTE_WHAT_IS_SENT)
    chooser_of(page).set_files(file)
    wait_for_heading(page, "1 Pokémon found")
    assert 0 < int(page.evaluate("sessionStorage.sent")) < file.stat().st_size / 2


def test_a_card_is_given_its_picture(device, parent):
    page = device(household.paste(parent, "1 Pikachu BS 58"))
    link(page, "Pikachu").click()
    take(page, drawn_photos.photo([drawn_photos.PIKACHU]), "Take its picture")
    wait_for_heading(page, "Its new picture")
    assert faults(page) == []
    button(page, "Keep it").click()
    expect(link(page, "Pikachu").locator("img")).to_have_js_property("naturalWidth", 216)


def test_where_reading_is_off_a_card_is_made_of_its_photo_and_three_numbers(device, catalogue):
    catalogue.unlink()
    page = device("/decks")
    page.get_by_text("Reading photos is off").click()
    assert faults(page) == []
    take(page, drawn_photos.photo([drawn_photos.HOME_MADE]), "One card’s photo")
    expect(link(page, "Tap its three numbers")).to_be_visible()
    assert faults(page) == []
    link(page, "Tap its three numbers").click()
    for group, number in (("HP", 150), ("Attack", 20)):
        tap_chip(page, group, number)
    button(page, "That’s my card").click()
    button(page, "Keep them all").click()
    expect(link(page, "My card").locator("img")).to_have_js_property("naturalWidth", 216)


@pytest.mark.parametrize("has_script", [True, False])
def test_a_missing_picture_leaves_no_mark_on_its_drawing(device, parent, has_script):
    deck = household.paste(parent, "1 Pikachu BS 58")
    page = device(java_script_enabled=has_script)
    page.route("**/pictures/**", lambda route: route.fulfill(status=204))
    with page.expect_response("**/pictures/**"):
        page.goto(deck)
    (card := page.locator(".sleeve .card").first).scroll_into_view_if_needed()
    expect(card.locator("img")).to_have_js_property("complete", True)
    with_its_picture = card.screenshot()
    card.locator("img").evaluate("(picture) => picture.remove()")
    is_the_same = card.screenshot() == with_its_picture
    assert is_the_same
