"""The pocket app's winner, by QR code and share sheet, and the page that another phone opens."""

import json
import zlib
from base64 import b32decode, b32encode
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.pocket.bridge import Bridge
from companion.pocket.builder import site
from companion.pocket.host import TabState
from tests.browser import chromium
from tests.browser.pocket import app_in, as_file, upload
from tests.browser.table import button, faults, layout_faults, link, open_sheet, scan, tap
from tests.d20_records import FINISH, record
from tests.official import playing
from tests.pocket.long_games import LONG_NAMES, PLAYERS, WORST_NAMES, killshots
from tests.pocket.sites import FileHost
from tests.visitor import Visitor

SMALL = {"width": 375, "height": 553}
SENT = json.loads((Path(__file__).parent.parent / "fixtures/winner-links.json").read_text("utf-8"))
LONG_SITE = "https://somebody-with-a-long-name.github.test/d20-companion/"
STORED = """async () => [
  (await navigator.serviceWorker.getRegistrations()).length, (await caches.keys()).length,
  (await indexedDB.databases()).length, localStorage.length, sessionStorage.length,
  document.cookie.length,
]"""
CREATURES = """(stones) => stones.map((stone) => [...stone.querySelectorAll("[fill], use")]
  .map((part) => [part.getAttribute("fill"), part.getAttribute("href")]))"""


def wait_for_code(page):
    code = page.get_by_alt_text("QR").last
    expect(code).to_be_in_viewport(ratio=1)
    code.evaluate("(image) => image.decode()")


@pytest.fixture(scope="module")
def static_host(tmp_path_factory):
    """The site without its Python, which the winner page must not need."""
    site.write(folder := tmp_path_factory.mktemp("site"), site.shell_files())
    with closing(FileHost(folder)) as serving:
        yield serving


@pytest.fixture
def friend(browser, static_host):
    """Opens a link's fragment, always in the same tab of a phone that has never seen the app."""
    with closing(browser.new_context(**chromium.PHONE, reduced_motion="reduce")) as context:
        errors, page = [], context.new_page()
        context.on("weberror", lambda error: errors.append(error.error))
        page.goto(f"{static_host.url}winner.html")

        def open_link(address):
            page.get_by_role("heading", level=1).wait_for()
            page.evaluate("document.querySelector('main').replaceChildren()")
            page.goto(f"{static_host.url}winner.html#{address.rpartition('#')[2]}")
            page.get_by_role("heading", level=1).wait_for()
            return page

        yield open_link
        assert page.evaluate(STORED) == [0] * 6
    assert errors == []


@pytest.fixture
def winner_screen(browser, tmp_path):
    """Shows a record's end at a long address. This Python answers in place of the phone's."""
    contexts, root = [], f"{LONG_SITE}app/tab"
    bridge = Bridge(str(tmp_path / "data"), root, TabState(tmp_path / "keys"))

    def answer(route, request):
        target = request.url.removeprefix(root)
        status, headers, body = bridge.answer("GET", target, request.headers, b"")
        route.fulfill(status=status, headers=dict(headers), body=body)

    def show(written, scale=1):
        with closing(Visitor.of_app(bridge.app)) as parent:
            parent.load(record(names=("Gran", "Ben")))  # their faces take a row of the screen
            game = parent.load(written)
        options = {"viewport": SMALL, "device_scale_factor": scale, "reduced_motion": "reduce"}
        contexts.append(context := browser.new_context(**chromium.PHONE | options))
        context.route("**/*", answer)
        (page := context.new_page()).goto(root + game)
        wait_for_code(page)
        return page

    yield show
    for context in contexts:
        context.close()
    bridge.close()


def names_on(page):
    return sorted(filter(None, page.locator(".stones bdi").all_text_contents()))


@pytest.mark.parametrize("scale", [1, 2])
def test_forty_long_names_scan_from_a_small_screen(winner_screen, friend, scale):
    page = winner_screen(killshots(LONG_NAMES), scale=scale)
    expect(page.locator(".whos-next > *").first).to_be_visible()
    assert layout_faults(page) == []
    scanned = scan(page)
    assert scanned.startswith(f"{LONG_SITE}winner.html#")
    other = friend(scanned)
    expect(other.get_by_role("heading", name=f"{PLAYERS[0]} wins")).to_be_visible()
    assert names_on(other) == sorted(LONG_NAMES[:-1])
    expect(other.get_by_text("too big")).to_have_count(0)


def test_in_a_huge_game_names_give_way_in_the_code_but_not_in_the_link(winner_screen, friend):
    page = winner_screen(killshots(WORST_NAMES))
    assert layout_faults(page) == []
    other = friend(scanned := scan(page))
    page.set_viewport_size(chromium.PHONE["viewport"])
    assert (layout_faults(page), scan(page)) == ([], scanned)
    expect(other.locator(".stone")).to_have_count(119)
    assert set() < set(names_on(other)) < set(WORST_NAMES[:-1])
    expect(other.get_by_text("too big")).to_be_visible()
    shortened = other.locator(".stone").evaluate_all(CREATURES)
    other = friend(page.locator("[data-link]").get_attribute("data-link"))
    assert names_on(other) == sorted(WORST_NAMES[:-1])
    assert other.locator(".stone").evaluate_all(CREATURES) == shortened
    expect(open_sheet(page, "Share").get_by_text("The link has them all")).to_be_attached()
    wait_for_code(page)
    assert scan(page) == scanned


KNOCK_OUT = {"do": "knock_out", "player": 0}
BENCH_HIT = {"do": "damage", "player": 0, "slot": "bench1", "amount": 120}
ENDINGS = {
    "unknown cards": record(*[20] * 11, sizes=(6, 6)),
    "markup in names": killshots(["<img src=x>", "Flabébé 🌸", "</b>", "x"], ("<b>Mia", "דָּוִד")),
    "a draw": record(FINISH),
    "quick score": record(KNOCK_OUT, KNOCK_OUT, sizes=(2, 2), quick_score=True),
    "official": playing.record(playing.START, BENCH_HIT, FINISH),
}


@pytest.mark.parametrize("written", ENDINGS.values(), ids=ENDINGS)
def test_the_other_phone_shows_what_the_winner_screen_does(winner_screen, friend, written):
    page = winner_screen(written)
    other = friend(scan(page))
    for part in ("h1", ".award"):
        assert other.locator(part).all_inner_texts() == page.locator(part).all_inner_texts()
    page.goto(f"{page.url}/graveyards")
    stones = page.locator("label > .stone"), other.locator(".stone")
    assert stones[0].evaluate_all(CREATURES) == stones[1].evaluate_all(CREATURES)
    page.go_back()
    for part in (".crowned", ".honour > .emblem"):
        drawn = [each.locator(part).evaluate_all(CREATURES) for each in (page, other)]
        assert drawn[0] == drawn[1]
    classes = [each.locator(".ending").get_attribute("class") for each in (page, other)]
    assert classes[0] == classes[1]


def test_links_that_were_sent_still_open(friend):
    for sent in SENT:
        page = friend(sent["fragment"])
        expect(page.get_by_role("heading", level=1)).to_have_text(sent["heading"])
        expect(page.locator(".hill h3")).to_have_text(sent["hills"])
        assert names_on(page) == sent["names"]
    assert faults(page) == []


def packed(content):
    return "1." + b32encode(zlib.compress(content)).decode().rstrip("=")


def changed(*place, to):
    """The first link that was sent, with one value of its JSON replaced."""
    letters = SENT[0]["fragment"].removeprefix("1.")
    part = whole = json.loads(zlib.decompress(b32decode(letters + "=" * (-len(letters) % 8))))
    for step in place[:-1]:
        part = part[step]
    part[place[-1]] = to
    return packed(json.dumps(whole).encode())


def test_a_damaged_or_hostile_link_is_refused_even_in_an_open_page(friend):
    good = SENT[0]["fragment"]
    expect(friend(changed(0, to="Zoë wins!")).get_by_role("heading", name="Zoë")).to_be_visible()
    bad = {
        "empty": "",
        "no format": good[2:],
        "a later format": f"2{good[1:]}",
        "cut": good[: len(good) // 2],
        "cut by a letter": good[:-1],
        "a wrong letter": good[:50] + ("A" if good[50] != "A" else "B") + good[51:],
        "more after its end": f"{good}AAAAAAAA",
        "other letters": "1.%3Cscript%3E",
        "oversized": "1." + "A" * 500_000,
        "a bomb": packed(b" " * 4_000_000),
        "deep": packed(b"[" * 20_000 + b"]" * 20_000),
        "no JSON": packed(b"\xff\xfe"),
        "nothing": packed(b"null"),
        "markup": changed(5, 0, 0, to="<img src=x onerror=alert(1)>"),
        "an essay": changed(0, to="wins " * 200),
        "a third seat": changed(3, to=2),
        "one side": changed(5, to=[]),
        "a class of its own": changed(5, 0, 1, to="red sr"),
        "another drawing": changed(5, 0, 2, to="../x"),
        "a huge count": changed(5, 0, 4, to=10**12),
        "too many stones": changed(5, 0, 5, to=[1] * 5000),
        "no creature": changed(5, 0, 5, 0, to=-1),
    }
    for kind, fragment in bad.items():
        page = friend(fragment)
        assert page.get_by_role("heading").all_inner_texts() == ["This link cannot be opened"], kind
    assert faults(page) == []
    page.evaluate("(hash) => { location.hash = hash }", good)
    expect(page.get_by_role("heading", name="wins")).to_be_visible()
    page.evaluate("location.hash += 'x'")
    expect(page.get_by_role("heading")).to_have_text("This link cannot be opened")


def test_a_browser_that_cannot_unpack_a_link_is_told_so(friend):
    friend("").evaluate("delete window.DecompressionStream")
    expect(friend(SENT[0]["fragment"]).get_by_role("heading")).to_contain_text("too old")


def test_a_phone_shares_its_winner_with_no_signal_and_opens_such_a_link_itself(phone):
    (page := phone.new_tab()).set_viewport_size(SMALL)
    page.add_init_script("""window.shared = []; navigator.share = async (data) => {
      if (window.refusal) throw new DOMException("", window.refusal);
      shared.push([data.url, data.title, navigator.userActivation.isActive]);
    }""")
    page.goto(phone.url)
    app = app_in(page)
    upload(app, as_file(killshots(LONG_NAMES)))
    wait_for_code(app)
    scanned = scan(page)
    assert scanned.startswith(f"{phone.url}winner.html#")
    link(app, "Share").click()
    assert page.evaluate("shared") == [[scanned, f"{PLAYERS[0]} wins!", True]]
    page.evaluate("window.refusal = 'AbortError'")
    link(app, "Share").click()
    expect(app.locator("dialog[open]")).to_have_count(0)

    page.evaluate("window.refusal = 'NotAllowedError'")
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }, 0")
    button(sheet := open_sheet(app, "Share"), "Send the link").click()
    expect(sheet.get_by_text("The link is copied")).to_be_visible()
    assert page.evaluate("copied") == scanned
    page.evaluate("delete Navigator.prototype.clipboard")
    button(sheet, "Copy the link").click()
    expect(sheet.get_by_role("textbox", name="The link")).to_have_value(scanned)
    link(sheet, "Close").click()

    (other := phone.new_tab()).goto(scanned)
    expect(other.get_by_role("heading", name="wins")).to_be_visible()
    assert (len(other.frames), other.workers) == (1, [])
    other.close()
    tap(app, "Undo")
    expect(link(app, "Share")).to_have_count(0)
