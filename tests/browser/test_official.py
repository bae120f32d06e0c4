"""The official game in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.catalogue.download import download
from tests.browser.old_phone import as_on_ios_15
from tests.browser.table import (
    button,
    expect_no_sheet,
    expect_version,
    is_over,
    layout_faults,
    open_sheet,
    serious_accessibility_faults,
    start,
    tap,
    version,
)
from tests.catalogue.service import CardService
from tests.official.playing import PASS, SQUIRTLE, START, VULPIX, WARTORTLE, charged, given, record

LONG = {"name": "Team Rocket’s Origin Forme Palkia ex", "hp": 280, "types": ["Darkness"]}
PLAYERS = [{"name": "Wilhelmina Wolkowitz", "deck": [WARTORTLE]}, {"name": "Grandpa Bartholomew"}]
FULL = {"mia": [SQUIRTLE, *[LONG] * 5], "dad": [VULPIX, *[LONG] * 5], "players": PLAYERS}
BUSY = [START, PASS, PASS, *charged(0, *["Water"] * 7), *given(1, "poisoned", "burned", "asleep")]
BOTH_FALL = {"do": "attack", "damage": 30, "recoil": 40}
TODAY = {"edition": "2025", "players": PLAYERS}
SPENT = [{"do": "power", "slot": "active1", "once": once} for once in ("gx", "vstar")]
SPENT += [{"do": "tool", "slot": slot} for slot in ("active1", "bench1")]
TABLES = {
    "set-up": record(mia=(), dad=(), players=PLAYERS),
    "turn": record(*BUSY, {"do": "trainer", "kind": "stadium", "name": "W" * 40}, **FULL),
    "two on two": record(*BUSY, edition="2003-2on2", **FULL),
    "coin": record(*BUSY, {"do": "attack", "damage": 10, "recoil": 10}, **FULL),
    "promotion": record(START, {"do": "attack", "damage": 30}, **FULL),
    "tie": record(START, BOTH_FALL, prizes=1, **FULL),
    "two ways": record(START, BOTH_FALL, prizes=1, mia=FULL["mia"], dad=[VULPIX], players=PLAYERS),
    "who starts": record({"do": "flip", "heads": True}, mia=(), dad=(), first=None, **TODAY),
    "today": record(*BUSY, *SPENT, **FULL | TODAY),
}
WAYS_TO_SIT = {
    "flat": ("sit:flat", {}),
    "each": ("sit:each|near:0|die:real", {"viewport": {"width": 390, "height": 664}}),
    "wide": ("sit:wide", {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}),
}
# The field may scroll, so each target is brought into sight before it is tried.
OUT_OF_REACH = """() => [...document.querySelectorAll(".board :is(a, button)")].filter((target) => {
  if (!target.checkVisibility()) return false;
  target.scrollIntoView({ block: "center" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return !target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((target) => target.textContent.trim())"""


@pytest.fixture
def load(parent):
    return parent.load


def sit(page, game, choice):
    page.goto(game)
    token = page.locator("[name=csrf_token]").input_value()
    page.evaluate(
        "([url, fields]) => fetch(url, {method: 'POST', body: new URLSearchParams(fields)})",
        [f"{game}/device", {"csrf_token": token, "tap": choice, "choose": choice}],
    )
    page.reload()
    expect(page.locator(".held")).to_have_count(0)


def side(page, seat):
    return page.locator(f"[data-seat='{seat}']")


def field_scrolls(page):
    fields = page.locator(".field-of-play")
    return fields.evaluate_all("all => all.some((each) => each.scrollHeight > each.clientHeight)")


def choose(page, target):
    """Tap something that makes a move, and wait until the move shows."""
    before = version(page)
    target.click()
    expect_version(page, before + 1)
    expect_no_sheet(page)


def put_down(page, seat, place, search):
    side(page, seat).get_by_role("link", name=place).click()
    page.get_by_role("searchbox").fill(search)
    choose(page, page.locator(".printing").first)


def open_attacks(page):
    sheet = open_sheet(page, "Attack")
    if sheet.locator(".asked").count():  # the catalogue has lost this card's Weakness
        tap(page, "No")
        expect(sheet.locator(".asked")).to_have_count(0)
    return sheet


def take_a_turn(page):
    page.get_by_role("link", name="Energy", exact=True).click()
    choose(page, page.get_by_role("button", name="Energy for").first)
    choose(page, open_attacks(page).locator("button.aim").last)


@pytest.mark.parametrize(
    ("edition", "prizes"),
    [
        pytest.param("1999", "2", marks=pytest.mark.release),
        pytest.param("2003", "1", marks=pytest.mark.release),
        ("2-on-2", "1"),
    ],
)
def test_a_whole_game_on_an_old_phone(server, device, edition, prizes):
    with CardService() as service:
        download(server.data_dir, service.source)
    page = device()
    as_on_ios_15(page)
    page.goto("/official")
    page.get_by_text("Older rules").click()
    page.get_by_role("radio", name=edition).check()
    page.get_by_role("radio", name=prizes, exact=True).check()
    start(page)
    side(page, 1).get_by_role("link", name="Mulligan").click()
    choose(page, button(page, "1 card"))
    for seat, search in enumerate(("pikachu 58/102", "charmander")):
        put_down(page, seat, "Active Pokémon", search)
        put_down(page, seat, "+ Bench", search)
    tap(page, "Start")
    tap(page, "Flip the coin")
    for _ in range(30):
        assert layout_faults(page) == []
        if is_over(page):
            break
        if button(page, "Send in").count():
            tap(page, "Send in")
        elif page.locator(".acting .inviting").count():
            page.locator(".acting .inviting").click()
            choose(page, page.locator("dialog button.place"))
        else:
            take_a_turn(page)
    expect(page.locator(".hero")).to_contain_text("took the last prize")
    last_version = version(page)
    button(page, "Rematch").click()
    expect(page.get_by_role("heading", name="Get ready")).to_be_visible()
    assert version(page) < last_version


def test_two_phones_set_up_at_the_same_time(device, load):
    game = load(record(mia=(), dad=()))
    phones = device(game), device(game)
    for seat, phone in enumerate(phones):
        side(phone, seat).get_by_role("link", name="Active Pokémon").click()
    for placed, phone in enumerate(phones):
        expect_version(phone, placed)
        tap(phone, "60 HP")
    expect(button(phones[0], "Start")).to_be_visible()


def test_an_attack_with_text_is_worked_out_as_it_is_changed(device, load):
    page = device(load(record(START)))
    sheet = open_sheet(page, "Attack", "Fizz")
    button(page, "Flip a coin").click()
    face = sheet.locator("output b").inner_text().lower()
    expect(sheet.locator("output use")).to_have_attribute("href", f"#coin-{face}")
    button(page, "20 damage").click()
    expect(sheet.locator("[data-working]")).to_contain_text("20 ×2 Weakness = 40")
    button(page, "10 less damage").click()
    expect(sheet.locator("[data-working]")).to_contain_text("10 ×2 Weakness = 20")
    sheet.get_by_role("checkbox", name="Asleep").check()
    tap(page, "Attack!")
    button(page, "Real coin").click()
    tap(page, "Tails")
    expect(page.locator("#announcer")).to_contain_text("Dad’s Vulpix sleeps on. Dad, your turn")
    expect(side(page, 1).locator(".card")).to_have_css("transform", "matrix(0, -1, 1, 0, 0, 0)")


def test_the_strength_of_poison_is_asked_only_with_poison(device, load):
    sheet = open_sheet(device(load(record(START))), "Attack", "Fizz")
    strength, poisoned = sheet.locator(".poison-strength"), sheet.get_by_label("Poisoned").first
    expect(strength).to_be_hidden()
    poisoned.check()
    expect(strength).to_be_visible()
    poisoned.uncheck()
    expect(strength).to_be_hidden()


def test_a_far_players_sheet_faces_them_and_a_card_overrules(device, load):
    page = device(load(record(START, PASS)))
    sheet = open_sheet(page, "Evolve")
    expect(sheet).to_have_css("transform", "matrix(-1, 0, 0, -1, 0, 0)")
    button(page, "70 HP").click()
    expect(sheet.locator(".refusal")).to_contain_text("first turn")
    assert layout_faults(page) + serious_accessibility_faults(page) == []
    tap(page, "The card says I can")
    expect(side(page, 1)).to_contain_text("70/70 HP")


@pytest.mark.parametrize("way"(WAYS_TO_SIT, "flat"))
def test_every_table_fits_and_is_accessible(device, load, way):
    choice, options = WAYS_TO_SIT[way]
    page = device(**options)
    for name, written in TABLES.items():
        sit(page, load(written), choice)
        assert layout_faults(page) + serious_accessibility_faults(page) == [], name
        assert not field_scrolls(page), name
        if way == "flat":
            page.set_viewport_size({"width": 640, "height": 360})
            assert layout_faults(page) == [], f"{name}, sideways"
            assert not field_scrolls(page), f"{name}, sideways"
            page.set_viewport_size({"width": 360, "height": 640})


@pytest.mark.parametrize("font", [16, 20])
def test_nothing_is_covered_or_out_of_reach_on_the_smallest_screen(device, load, font):
    page = device(viewport={"width": 320, "height": 454})
    for name, written in TABLES.items():
        page.goto(load(written))
        page.evaluate("size => document.documentElement.style.fontSize = `${size}px`", font)
        assert layout_faults(page) == [], name
        assert page.evaluate(OUT_OF_REACH) == [], name


def test_the_smallest_screen_scrolls_to_whoever_must_move(device, load):
    page = device(load(record(START)), viewport={"width": 320, "height": 454})
    for _ in range(3):
        expect(button(page, "Pass")).to_be_in_viewport(ratio=0.9)
        tap(page, "Pass")


@pytest.mark.parametrize("way"(WAYS_TO_SIT, "flat"))
def test_every_sheet_fits_and_is_accessible(device, load, way):
    choice, options = WAYS_TO_SIT[way]
    page = device(**options)
    sit(page, load(TABLES["two on two"]), choice)
    routes = [["Energy"], ["Energy", "Other Energy for Squirtle"], ["Evolve"], ["Trainer"]]
    routes += [["Retreat"], ["Attack"], ["Attack", "Change Splash"], ["Active: Squirtle"], ["Deck"]]
    for first, *rest in routes:
        side(page, 0).get_by_role("link", name=first, exact=first == "Energy").click()
        expect(page.locator("dialog[open]:not(.held)")).to_be_visible()
        for link in rest:
            page.locator("dialog").get_by_role("link", name=link).first.click()
            expect(page.locator("dialog").get_by_role("link", name=link)).to_have_count(0)
            expect(page.locator("dialog[open]:not(.held)")).to_be_visible()
        for summary in page.locator("dialog summary").all():
            summary.click()
        assert layout_faults(page) + serious_accessibility_faults(page) == [], (first, rest)
        page.keyboard.press("Escape")


def test_the_pages_fit_and_are_accessible(server, device):
    with CardService() as service:
        download(server.data_dir, service.source)
    page = device()
    for address in ("/official", "/official/rules", "/official/check"):
        page.goto(address)
        assert layout_faults(page, may_scroll=True) + serious_accessibility_faults(page) == []
    page.get_by_label("Paste a deck list").fill("5 Pikachu\n2 Zzqx")
    button(page, "Check this list").click()
    expect(page.get_by_role("heading", name="not ready yet")).to_be_visible()
    assert layout_faults(page, may_scroll=True) + serious_accessibility_faults(page) == []
