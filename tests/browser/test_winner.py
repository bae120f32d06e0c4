"""The winner screen: it fits, faces whoever holds it, and leads to the album."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    button,
    faults,
    layout_faults,
    link,
    open_sheet,
    scan,
    tap,
)
from tests.d20_records import FINISH, identify, record
from tests.games.evening import family, go_on, win
from tests.official import playing

LONG = {"names": ("Maximiliana Wolfgang", "W" * 20), "sizes": (60, 20)}
BIG_CARD = "Reshiram & Charizard-GX Promo"
NAMED = (identify(0, 99, 10, name=BIG_CARD), identify(1, 99, 10))
SIZES = [(320, 454), (360, 640), (375, 553), (430, 932), (568, 320), (640, 360), (1280, 720)]
# Parts that overlap, that leave the screen, or that hold more than they show.
CRAMPED = """() => {
  const names = ".hero > :is(h1, p), .honour, .whos-next, .scan, .ways";
  const parts = [...document.querySelectorAll(names)];
  const whole = document.querySelector(".ending").getBoundingClientRect();
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.filter((part, at) => {
    const box = boxes[at];
    return box.height && (box.top < whole.top - 1 || box.bottom > whole.bottom + 1
      || box.right > whole.right + 1 || part.scrollWidth > part.clientWidth + 1
      || boxes.some((other) => other !== box && overlap(box, other)));
  }).map((part) => part.className || part.tagName);
}"""


def is_upside_down(locator):
    return locator.evaluate("""(node) => {
      let turned = false;
      for (; node; node = node.parentElement)
        turned = turned !== new DOMMatrix(getComputedStyle(node).transform).a < 0;
      return turned;
    }""")


def fullest_screens(parent):
    """With long names, new badges, cards to save, people waiting, shields and a cup."""
    cup_players = family(parent, *(letter * 20 for letter in "MNOP"))
    win(parent, parent.load(record(**LONG)), 0)
    lost_again = parent.load(record(*NAMED, *[20, 1] * 19, 20, **LONG))
    helped = win(parent, go_on(parent, lost_again, "kind-rematch"), 0)
    parent.submit("/cup/new", {"person": cup_players})
    return {
        "plain": parent.load(record(*[20] * 39)),
        "shield offered": lost_again,
        "shield kept and offered": helped,
        "draw": parent.load(record(FINISH, names=("A" * 20, "B" * 20))),
        "official": parent.load(playing.record(playing.START, FINISH)),
        "cup": win(parent, parent.submit("/cup/1/next").headers["location"], 0),
    }


def test_the_fullest_winner_screens_fit_every_phone(device, parent):
    phone = device()
    for name, game in fullest_screens(parent).items():
        phone.goto(game)
        expect(phone.locator(".whos-next > *").first).to_be_visible()
        for width, height in SIZES:
            phone.set_viewport_size({"width": width, "height": height})
            assert layout_faults(phone) + phone.evaluate(CRAMPED) == [], (name, width, height)


def test_only_the_phone_on_the_table_turns_and_only_the_family_may_save(device, parent):
    game = parent.load(record(*NAMED, 20, 1, sizes=(2, 2)))
    phone, watcher = device(game), device(game)
    button(phone, "Real die").click()
    tap(phone, "20")
    guest, second = device(scan(phone), household=False), device(game)
    for page in (phone, watcher, guest, second):
        turned = [is_upside_down(page.get_by_role("heading", name="Mia wins"))]
        turned += [is_upside_down(link(page, f"{name}’s album")) for name in ("Mia", "Dad")]
        expect(button(page, "Save")).to_have_count(0 if page is guest else 2)
        turned.append(is_upside_down(open_sheet(page, "Mia’s album")))
        assert turned == ([True, True, False, True] if page is phone else [False] * 4)


@pytest.mark.parametrize("has_script", [True, False])
def test_a_tap_on_a_creature_or_a_badge_shows_more(device, parent, has_script):
    phone = device(game := parent.load(record(20, FINISH)), java_script_enabled=has_script)
    link(phone, "Dad’s album").click()
    expect(phone.get_by_text("1 of 60")).to_be_in_viewport()
    phone.goto(game)
    link(phone, "New on Mia’s shelf").click()
    expect(phone.get_by_text("Roll a 20.")).to_be_visible()

    phone.goto("/scoreboard")
    how = phone.get_by_text("Retreat with a hurt card.").first
    expect(how).to_be_hidden()
    button(phone, "Still to come: Great escape.").first.click()
    expect(how).to_be_visible()
    link(phone, "Mia’s album").click()
    expect(phone.get_by_text("1 of 60")).to_be_in_viewport()


def test_the_album_and_the_badges_suit_small_hands_and_screen_readers(device, parent):
    phone = device(parent.load(record(20, FINISH)), viewport={"width": 320, "height": 454})
    for name in ("Mia’s album", "New on Mia’s shelf"):
        sheet = open_sheet(phone, name)
        assert faults(phone) == [], name
        link(sheet, "Close").click()
    phone.goto("/people/1/album")
    assert faults(phone) == []


def test_the_egg_hatches_and_then_everything_is_still(device, parent):
    phone = device(game := parent.load(record(20)), reduced_motion="no-preference")
    phone.evaluate("""() => {
      window.begun = new Set();
      addEventListener("animationstart", (event) => begun.add(event.animationName));
    }""")
    parent.play(game, FINISH)
    phone.wait_for_function("() => begun.has('hatch') && begun.has('confetti')")
    endless = "document.getAnimations().some((each) => each.effect.getTiming().iterations > 3)"
    assert not phone.evaluate(endless)
