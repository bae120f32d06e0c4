"""Every screen fits, faces the right way, and can be used by small hands."""

import math

import pytest
from playwright.sync_api import expect

from companion.db.things import Help
from tests.browser.layout import table_faults, words_in_sight
from tests.browser.table import (
    ROLL,
    button,
    expect_version,
    layout_faults,
    open_sheet,
    pile,
    serious_accessibility_faults,
    sit,
    tap,
)
from tests.d20.robots import robot_game
from tests.d20_records import (
    FINISH,
    NO,
    RETREAT,
    SWAP,
    TAP,
    TWO,
    UNDO,
    card,
    house,
    identify,
    kind,
    number,
    pick,
    record,
)
from tests.games.evening import family, run_out_the_timers, win
from tests.people.pages import set_help

LONG = {"names": ("Maximiliana Wolfgang", "WWWWWWWWWWWWWWWWWWWW"), "sizes": (60, 20)}
BIG_CARD = "Reshiram & Charizard-GX Promo"
DECK = [card(50, 10, 20, name=f"Card {number}") for number in range(20)]
BIG_DECK = [card(50, 10, 20, name=f"Card {number}") for number in range(60)]
DECKS = {"decks": (DECK, DECK)}
HOUSE = {"damage_adds_up": True, "weakness": True}
HURT = [{"do": "set_tapped", "player": seat, "tapped": True} for seat in (0, 1)]
TABLES = {
    "start": record(**LONG),
    "late kind": record(12, **LONG),
    "roll": record(kind(0), 1, 1, **LONG),
    "hurt and new": record(kind(0), 8, NO, retreat_limit=3, **LONG),
    "hurt": record(kind(1), kind(0), 8, NO, retreat_limit=3, **LONG),
    "enough": record(1, 17, TWO, **LONG),
    "retreat": record(identify(0, 99, 10, 20), identify(1, 99, 5, name=BIG_CARD), 8, **LONG),
    "swap": record(*TAP, RETREAT, **LONG),
    "killshot": record(identify(1, 99, 5, name=BIG_CARD), 20, **LONG),
    "pick": record(decks=(DECK, DECK)),
    "defender picks": record(pick(0, 0), 8, decks=(DECK, DECK), **LONG),
    "head start": house(shields=(9, 1), **HOUSE, **LONG),
    "hp bars": house(identify(0, 99, 10, 20), identify(1, 9990, 5), 8, shields=(1, 1), **HOUSE),
    "chips": house(kind(0), 8, shields=(1, 1), **HOUSE, **LONG),
    "weak": house(kind(0), 8, number(0, "small", 10), number(1, "hp", 50), **HOUSE, **LONG),
    "enough, or weak": house(kind(0), 8, weakness=True, **LONG),
    "shield": house(*TAP, 1, 8, shields=(0, 2), **LONG),
    "pick or swap": record(1, HURT[1], RETREAT, **DECKS),
    "few to pick": record(decks=(DECK[:6], DECK[:6]), sizes=(6, 6)),
    "many to pick": record(decks=(BIG_DECK, BIG_DECK)),
    "swap and new": record(1, HURT[1], RETREAT, retreat_limit=3),
    "under the pile": record(*TAP, RETREAT, SWAP),
    "full graveyards": record(*[20] * 100, sizes=(60, 60)),
    "misses": record(*[1] * 5, **LONG),
    "just roll": record(8, RETREAT, format=3, just_roll=True),
    "score": record(quick_score=True, **LONG),
    "winner": record(*[20] * 39),
    "draw": record(FINISH),
}
SCREENS = [  # width, height, and the size of the browser's font
    *((320, 454, font) for font in (16, 20)),
    *((360, 640, font) for font in (16, 20)),
    *((*size, 16) for size in ((375, 553), (360, 580), (390, 664), (430, 932), (768, 1024))),
    *((*size, 16) for size in ((568, 320), (640, 360), (932, 430), (1280, 720))),
]
TIGHT_SCREENS = [(320, 454, 20), (360, 640, 16), (568, 320, 16)]
UNKNOWN_CARDS = [
    *("start", "late kind", "roll", "hurt and new", "hurt", "enough", "swap", "head start"),
    *("chips", "weak", "enough, or weak", "shield", "swap and new", "misses", "just roll"),
]
SHEETS = [
    "Seats and screen",
    "Bedtime timer",
    "Turn-by-turn log",
    "Fix the table",
    "Finish now",
    "How to play",
]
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


def with_sums(parent):
    game = parent.load(record(kind(0), 8, names=("Bo", "Al")))
    set_help(parent, "Bo", Help.FIND_NUMBERS)
    return game


def family_evening(parent):
    """The fullest bar, and the fullest winner screens."""
    dragging = parent.load(record(*[HURT[0], RETREAT, HURT[1], RETREAT] * 3, **LONG))
    parent.submit(f"{dragging}/timer", {"minutes": 120})
    lost = [win(parent, parent.load(record(**LONG)), 0) for _ in range(2)][-1]
    parent.submit("/cup/new", {"person": family(parent, *(letter * 20 for letter in "MNOPQRST"))})
    in_cup = win(parent, parent.submit("/cup/1/next").headers["location"], 0)
    return {"dragging": dragging, "kind rematch": lost, "cup": in_cup}


def visit(phone, game):
    phone.goto(game)
    if phone.locator("[data-faces-at]").count():
        expect(phone.locator(".whos-next button")).to_have_count(4)


def is_upside_down(locator):
    return locator.evaluate("""(node) => {
      let way = 1;
      for (; node; node = node.parentElement)
        way *= new DOMMatrix(getComputedStyle(node).transform).a;
      return way < 0;
    }""")


@pytest.mark.parametrize(
    ("language", "screens"),
    [
        pytest.param("en", SCREENS, id="en"),
        pytest.param("de", TIGHT_SCREENS, id="de"),  # it has the longest words
        *(pytest.param(code, SCREENS, marks=pytest.mark.release) for code in ("de", "fr", "es")),
    ],
)
def test_no_state_of_the_table_overlaps_is_cut_off_or_scrolls(
    device, parent, server, language, screens
):
    games = {name: parent.load(written) for name, written in TABLES.items()}
    games |= {name: parent.load(record(20)) for name in ("undone", "last round")}
    parent.play(games["undone"], UNDO)
    parent.submit(f"{games['last round']}/timer", {"minutes": 10})
    run_out_the_timers(server)
    games |= {"sums": with_sums(parent)} | family_evening(parent)
    games |= {name: robot_game(parent) for name in ("robot", "robot’s turn")}
    parent.play(games["robot’s turn"], 1)
    parent.submit("/language", {"language": language})
    phone, faults = device(), {}
    phone.route("**/robot.js", lambda route: route.fulfill(content_type="text/javascript"))
    browser = phone.context.new_cdp_session(phone)
    for name, game in games.items():
        visit(phone, game)
        is_over = phone.locator("[data-over]").count()
        for width, height, font in screens:
            phone.set_viewport_size({"width": width, "height": height})
            browser.send("Page.setFontSizes", {"fontSizes": {"standard": font}})
            if found := layout_faults(phone) if is_over else table_faults(phone):
                faults[name, width, height, font] = found
    assert faults == {}


def test_with_unknown_cards_at_most_twenty_words_are_in_sight(device, parent):
    phone = device()
    games = {name: parent.load(TABLES[name]) for name in UNKNOWN_CARDS}
    for name, game in (games | {"sums": with_sums(parent)}).items():
        phone.goto(game)
        words = words_in_sight(phone)  # with its lesson, since no move is made
        assert 0 < len(words) <= 20, (name, words)


def test_axe_finds_nothing_serious_at_any_table(device, parent):
    phone = device()
    games = {name: parent.load(written) for name, written in TABLES.items()}
    for name, game in (games | {"sums": with_sums(parent)} | family_evening(parent)).items():
        visit(phone, game)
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
        ["Maximiliana Wolfgang’s graveyard"],
        ["Maximiliana Wolfgang’s card"],
        *(["Menu", s] for s in SHEETS),
    ):
        open_sheet(phone, *links)
        assert layout_faults(phone) + serious_accessibility_faults(phone) == [], links
        phone.get_by_role("link", name="Close").click()
    confirmations = [game.replace("/g/", "/games/") + "/delete", "/people/1"]
    for path in (*PAGES, *confirmations, "/household/renew", "/join", "/nowhere"):
        phone.goto(path)
        faults = layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone)
        assert faults == [], path


def test_the_family_evening_s_sheets_and_pages_suit_them_too(device, parent):
    games, phone = family_evening(parent), device()
    for name, first in (
        ("dragging", "Timer"),
        ("dragging", "Limit retreats"),
        ("kind rematch", "Who plays next?"),
        ("cup", "Family cup"),
    ):
        visit(phone, games[name])
        open_sheet(phone, first)
        assert layout_faults(phone) + serious_accessibility_faults(phone) == [], first
    guide = f"{parent.load(TABLES['head start'])}/guide/3"
    for path in ("/", "/cup", "/cup/new", "/cup/1/stop", "/scoreboard", guide):
        phone.goto(path)
        faults = layout_faults(phone, may_scroll=True) + serious_accessibility_faults(phone)
        assert faults == [], path


def test_pinch_zoom_stays_and_double_tap_zoom_and_selection_go(device, parent):
    phone = device(parent.start())
    viewport = phone.locator("meta[name=viewport]").get_attribute("content")
    assert not any(word in viewport for word in ("maximum-scale", "user-scalable"))
    for target in (button(phone, *ROLL), phone.get_by_role("heading", level=1)):
        expect(target).to_have_css("touch-action", "manipulation")
        expect(target).to_have_css("user-select", "none")


def test_play_keeps_clear_of_a_notch(device, parent):
    phone = device(parent.start())
    insets = {"insets": {"top": 44, "bottom": 34}}
    phone.context.new_cdp_session(phone).send("Emulation.setSafeAreaInsetsOverride", insets)
    box = phone.locator("[data-version]").bounding_box()
    assert (box["y"], box["y"] + box["height"]) == (44, 640 - 34)


def test_the_far_half_faces_the_far_player_until_told_otherwise(device, parent):
    phone = device(parent.load(record(kind(0), 12)))
    question = phone.get_by_role("heading", name="as big as the HP?")
    asked_about = [question, button(phone, "Yes"), *phone.locator(".rings").all()]
    assert list(map(is_upside_down, asked_about)) == [True] * 4
    assert not is_upside_down(pile(phone, "Dad: 20 left"))
    sit(phone, "Questions face the parent,")
    assert list(map(is_upside_down, asked_about)) == [False] * 4


def test_an_instruction_faces_whoever_must_do_it(device, parent):
    phone = device(parent.load(record(*TAP, RETREAT, sizes=(2, 2))))
    assert not is_upside_down(phone.locator(".cue.first"))
    assert is_upside_down(button(phone, "Swap"))


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)], ids=str)
def test_in_the_wide_view_roll_lies_by_its_own_card(device, parent, size):
    phone = device(game := parent.load(record(kind(0), kind(1))))
    sit(phone, "Wide view")
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    for seat in (0, 1):
        expect_version(phone, 2 + seat)
        parts = button(phone, "Roll"), *phone.locator("[data-in-play]").all()
        roll, *cards = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for box in (part.bounding_box() for part in parts)
        )
        assert math.dist(roll, cards[seat]) < math.dist(roll, cards[1 - seat])
        parent.play(game, 1)


def test_the_menu_is_short_and_needs_no_scrolling(device, parent):
    phone = device(parent.start(), viewport={"width": 320, "height": 454})
    controls = open_sheet(phone, "Menu").locator(".paper :is(a, button)").all()
    assert len(controls) == 9
    for control in controls:
        expect(control).to_be_in_viewport(ratio=1)


def test_a_large_deck_s_pictures_turn_like_pages(device, parent):
    phone = device(game := parent.load(TABLES["many to pick"]))
    for _ in range(2):
        expect(button(phone, "Pick Card 9,")).to_have_count(0)
        phone.locator(".picks label:visible").click()
    tap(phone, "Pick Card 9,")
    assert parent.record(game)["moves"][0] == pick(0, 9)


@pytest.mark.parametrize("name", ["Mew", BIG_CARD, "W" * 40, "Wm " * 13, "ポケモン" * 10])
def test_a_card_with_no_picture_shows_its_whole_name(device, parent, name):
    phone = device(parent.load(record(identify(1, 50, 10, name=name.strip()))))
    drawing = phone.locator('[data-seat="1"] .card svg')
    lines = drawing.locator("text").evaluate_all("""(all) => all
      .map((line) => [line.textContent, line.getBBox()])
      .filter(([, { x, width }]) => x >= 2 && x + width <= 98)
      .map(([text]) => text)""")
    assert "".join(lines).replace(" ", "").startswith(name.replace(" ", ""))


@pytest.mark.parametrize("way", ["I am Mia", "Wide view"])
def test_the_other_ways_to_sit_are_upright_and_remembered(device, parent, way):
    phone = device(parent.load(record()))
    sit(phone, way)
    phone.goto(parent.load(record()))
    mia, dad = (pile(phone, f"{name}: 20 left") for name in ("Mia", "Dad"))
    assert not is_upside_down(mia)
    assert not is_upside_down(dad)
    assert (dad.bounding_box()["y"] > mia.bounding_box()["y"]) == (way != "I am Mia")
    expect(button(phone, *ROLL)).to_be_visible()  # a new game is played from both sides at first


def test_the_font_arrives_at_home_and_at_the_table(device, parent):
    for path in ("/", parent.start()):
        statuses = "document.fonts.ready.then((all) => [...all].map((font) => font.status))"
        assert device(path).evaluate(statuses) == ["loaded"], path
