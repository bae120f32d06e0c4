"""Every screen fits, faces the right way, and can be used by small hands."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    button,
    layout_faults,
    open_sheet,
    serious_accessibility_faults,
    sit,
)
from tests.d20_records import FINISH, RETREAT, TAP, TWO, card, identify, record

LONG = {"names": ("Maximiliana Wolfgang", "WWWWWWWWWWWWWWWWWWWW"), "sizes": (60, 20)}
BIG_CARD = "Reshiram & Charizard-GX Promo"
DECK = [card(50, 10, 20, name=f"Card {number}") for number in range(20)]
TABLES = {
    "start": record(**LONG),
    "kind": record(12, **LONG),
    "enough": record(1, 17, TWO, **LONG),
    "retreat": record(identify(0, 99, 10, 20), identify(1, 99, 5, name=BIG_CARD), 8, **LONG),
    "swap": record(*TAP, RETREAT, **LONG),
    "killshot": record(identify(1, 99, 5, name=BIG_CARD), 20, **LONG),
    "pick": record(decks=(DECK, DECK)),
    "score": record(quick_score=True, **LONG),
    "winner": record(*[20] * 39),
    "draw": record(FINISH),
}
SHEETS = ["Graveyards", "Turn-by-turn log", "Fix the table", "Finish now", "How to play"]
PAGES = [
    "/",
    "/grown-ups",
    "/seats/0",
    "/people",
    "/people/new",
    "/people/1/merge",
    "/people/1/remove",
    "/options",
    "/dice?roll",
    "/scoreboard",
    "/games",
    "/rules",
    "/connect",
    "/household",
]


def is_upside_down(locator):
    return locator.evaluate(
        "node => new DOMMatrix(getComputedStyle(node.closest('[data-faces]')).transform).a < 0"
    )


@pytest.mark.parametrize("size", [(360, 640), (390, 664), (640, 360), (768, 1024), (1280, 720)])
def test_play_fits_with_no_scrolling_and_large_targets(device, parent, size):
    phone = device(viewport=dict(zip(("width", "height"), size, strict=True)))
    games = {name: parent.load(written) for name, written in TABLES.items()}
    for die in ("app", "real"):
        for name, game in games.items():
            phone.goto(game)
            phone.evaluate("die => document.body.dataset.die = die", die)
            assert layout_faults(phone) == [], (name, die)


def test_axe_finds_nothing_serious_at_any_table(device, parent):
    phone = device()
    for name, written in TABLES.items():
        phone.goto(parent.load(written))
        assert serious_accessibility_faults(phone) == [], name


@pytest.mark.parametrize("colours", [("green", "purple"), ("orange", "pink")])
def test_every_colour_has_enough_contrast(device, parent, colours):
    written = record()
    for player, colour in zip(written["players"], colours, strict=True):
        player["colour"] = colour
    assert serious_accessibility_faults(device(parent.load(written))) == []


def test_sheets_and_pages_suit_small_hands_and_screen_readers(device, parent):
    parent.load(TABLES["winner"])
    phone = device(game := parent.load(TABLES["killshot"]))
    for links in (
        ["Menu"],
        ["Share"],
        ["Maximiliana Wolfgang’s card"],
        *(["Menu", s] for s in SHEETS),
    ):
        open_sheet(phone, *links)
        assert layout_faults(phone) + serious_accessibility_faults(phone) == [], links
        phone.get_by_role("link", name="Close").click()
    confirmations = [game.replace("/g/", "/games/") + "/delete", "/players/1/rename"]
    for path in (*PAGES, *confirmations, "/household/renew", "/join", "/nowhere"):
        phone.goto(path)
        faults = layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone)
        assert faults == [], path


def test_pinch_zoom_stays_and_double_tap_zoom_and_selection_go(device, parent):
    phone = device(parent.start())
    viewport = phone.locator("meta[name=viewport]").get_attribute("content")
    assert not any(word in viewport for word in ("maximum-scale", "user-scalable"))
    for target in (button(phone, "Roll"), phone.get_by_role("heading")):
        expect(target).to_have_css("touch-action", "manipulation")
        expect(target).to_have_css("user-select", "none")


def test_play_keeps_clear_of_a_notch(device, parent):
    phone = device(parent.start())
    insets = {"insets": {"top": 44, "bottom": 34}}
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", insets)
    box = phone.locator("[data-version]").bounding_box()
    assert (box["y"], box["y"] + box["height"]) == (44, 640 - 34)


def test_the_far_half_faces_the_far_player_until_told_otherwise(device, parent):
    phone = device(parent.load(record(1, 12)))
    question = phone.get_by_role("heading", name="How many attacks?")
    assert is_upside_down(question)
    assert is_upside_down(phone.get_by_text("Dad, look at your card."))
    assert not is_upside_down(phone.get_by_role("link", name="Mia 20 left"))
    sit(phone, "Questions face the parent,")
    assert not is_upside_down(question)


@pytest.mark.parametrize("way", ["I am Dad", "Wide view"])
def test_the_other_ways_to_sit_are_upright_and_remembered(device, parent, way):
    phone = device(parent.load(record()))
    sit(phone, way)
    phone.goto(parent.load(record()))
    mia, dad = (phone.get_by_role("link", name=f"{name} 20 left") for name in ("Mia", "Dad"))
    assert not is_upside_down(mia)
    assert not is_upside_down(dad)
    assert (dad.bounding_box()["y"] > mia.bounding_box()["y"]) == (way == "I am Dad")
    expect(button(phone, "Roll")).to_be_visible()  # a new game is played from both sides at first
