"""The pocket app's first visit, and the die that it shows whatever else happens."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from companion.language import LANGUAGES
from tests.browser import chromium, pocket
from tests.browser.pocket import START_MS
from tests.browser.table import button, layout_faults, serious_accessibility_faults
from tests.pocket.sites import PATH, listing_of


def largest_part(site):
    """Of a first visit."""
    files = listing_of(site)["files"].values()
    largest = max((each for each in files if not each["extra"]), key=lambda each: each["size"])
    return f"{largest['digest']}.bin"


def roll(page):
    button(page, "Roll").click()
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"^\d+"))


def test_the_die_rolls_while_the_first_visit_shows_its_progress(new_phone, host, pocket_site):
    late, slowest = threading.Event(), largest_part(pocket_site)
    host.before = lambda path: path.endswith(slowest) and late.wait(120)
    (page := new_phone.new_tab()).goto(host.url)
    try:
        roll(page)
        page.wait_for_function("() => document.querySelector('progress').value > 0.3")
        assert page.get_by_role("progressbar").evaluate("bar => bar.value") < 0.8
        expect(button(page, "Starting…")).to_be_disabled()
    finally:
        late.set()
    expect(page.get_by_text("plays with no signal")).to_be_visible(timeout=START_MS)
    assert layout_faults(page) == serious_accessibility_faults(page) == []
    assert host.bytes_sent <= 8_000_000


@pytest.mark.release
def test_a_download_that_ends_with_no_tab_open_still_says_ready(new_phone, host, pocket_site):
    late, slowest = threading.Event(), largest_part(pocket_site)
    host.before = lambda path: path.endswith(slowest) and late.wait(120)
    (page := new_phone.new_tab()).goto(host.url)
    try:
        page.wait_for_function("() => document.querySelector('progress').value > 0.3")
        page.goto(f"{host.url}licences.txt")
    finally:
        late.set()
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    page.goto(host.url)
    expect(page.get_by_text("plays with no signal")).to_be_visible(timeout=START_MS)


@pytest.mark.release
def test_a_child_who_is_rolling_keeps_the_die(phone):
    page, _ = phone.open()
    page.add_init_script(
        "const Real = Worker; Worker = class extends Real {"
        " postMessage(...given) { const send = () => super.postMessage(...given);"
        " window.mayStart ? send() : addEventListener('click', send, { once: true }); } };"
        " addEventListener('click', () => { window.mayStart = true; });"
    )
    page.reload()
    roll(page)
    expect(button(page, "Play")).to_be_enabled(timeout=START_MS)
    expect(page.locator("iframe")).to_have_count(0)
    button(page, "Play").click()
    expect(button(pocket.app_in(page), "Start game")).to_be_visible()


@pytest.mark.release
def test_a_broken_download_is_told_and_goes_on_where_it_stopped(new_phone, host, pocket_site):
    missing = largest_part(pocket_site)
    host.is_missing = lambda path: path.endswith(missing)
    (page := new_phone.new_tab()).goto(host.url)
    expect(page.get_by_text("did not finish")).to_be_visible(timeout=START_MS)
    roll(page)
    host.is_missing, host.asked = lambda path: False, []
    button(page, "Try again").click()
    expect(button(page, "Play")).to_be_enabled(timeout=START_MS)
    assert [path.rpartition("/")[2] for path in host.asked if "/parts/" in path] == [missing]


def test_a_phone_with_no_room_is_told_so(new_phone, host):
    page = new_phone.new_tab()
    devtools = new_phone.context.new_cdp_session(page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 2_000_000})
    page.goto(host.url)
    expect(page.get_by_text("no room for the game")).to_be_visible(timeout=START_MS)
    roll(page)


def test_a_browser_that_stores_nothing_is_told_so_and_gets_the_die(new_phone, host):
    new_phone.program = chromium.find()  # the headless shell has no settings
    (settings := new_phone.profile / "Default/Preferences").parent.mkdir(parents=True)
    settings.write_text(json.dumps({"profile": {"default_content_setting_values": {"cookies": 2}}}))
    (page := new_phone.new_tab()).goto(host.url)
    expect(page.get_by_text("will not store the game")).to_be_visible()
    roll(page)
    assert [fault for fault in new_phone.faults if "sessionStorage" not in str(fault)] == []
    new_phone.faults.clear()


@pytest.mark.parametrize("has_modules", [True, False])
def test_an_old_browser_is_told_so_and_gets_the_die(new_phone, host, has_modules):
    host.is_missing = lambda path: "/js/" in path and not has_modules
    (page := new_phone.new_tab()).add_init_script("delete window.DecompressionStream")
    page.goto(host.url)
    expect(page.get_by_text("too old")).to_be_visible()
    roll(page)
    button(page, "Flip a coin").click()
    expect(page.locator(".verdict")).to_contain_text(re.compile("Heads|Tails"))
    assert not any("/parts/" in path for path in host.asked)


def test_plain_http_is_told_to_be_https(new_phone, host):
    (page := new_phone.new_tab()).goto(host.url.replace("127.0.0.1", chromium.HOST))
    expect(page.get_by_text("needs an https address")).to_be_visible()
    roll(page)
    assert all(chromium.HOST in fault for fault in new_phone.faults)
    new_phone.faults.clear()


IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"
# Puts the page in a state, as shell.js does.
TELL = """async ([names, label]) => {
  const { offer, tell } = await import("./static/shell/pocket/news.js");
  tell(...names);
  offer(label, null);
}"""


@pytest.fixture
def first_page(browser, host):
    """Opens the first page with nothing starting behind it."""
    contexts = []

    def open_page(script="", address="", **options):
        contexts.append(context := browser.new_context(**chromium.PHONE | options))
        context.route("**/shell.js", lambda route: route.fulfill(content_type="text/javascript"))
        (page := context.new_page()).add_init_script(script)
        page.goto(host.url + address, wait_until="commit")
        page.locator("#play").wait_for()
        page.wait_for_load_state()
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.mark.parametrize("language", LANGUAGES)
def test_play_is_in_sight_in_every_state_on_every_phone(first_page, language):
    page = first_page(user_agent=IPHONE, locale=language)
    every = page.locator("[data-news]").evaluate_all("all => all.map((each) => each.dataset.news)")
    states = [[], ["ready", "not-kept"], *([name] for name in every)]
    for width, height in ((320, 454), (375, 553), (360, 640), (390, 664), (412, 810)):
        page.set_viewport_size({"width": width, "height": height})
        for names in states:
            page.evaluate(TELL, [names, "play"])
            expect(page.locator("#play")).to_be_in_viewport(ratio=1)
            assert layout_faults(page) == [], (width, height, names)


@pytest.mark.parametrize(
    ("tags", "stored", "address", "language"),
    [
        (["pt-BR", "es-MX", "en"], "", "#/decks", "es"),
        (["ja"], "", "", "en"),
        (["de-AT"], "", "index.fr.html", "de"),
        (["fr"], "yes", "", "en"),  # a phone from before there were languages
        (["en"], "de", "", "de"),
    ],
)
def test_the_first_page_is_in_the_phones_language(
    first_page, host, tags, stored, address, language
):
    script = f"""Object.defineProperty(navigator, "languages", {{ value: {tags} }});
        localStorage["d20 ready {PATH}"] = "{stored}";"""
    page = first_page(script, address)
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert page.url == host.url + address.removeprefix("index.fr.html")


def test_the_steps_to_the_home_screen_are_this_phones_and_only_in_its_browser(first_page):
    def steps(page, *names):
        page.evaluate(TELL, [names, "play"])
        return page.get_by_role("region", name="home screen").all_inner_texts()

    assert "Tap Share" in steps(iphone := first_page(user_agent=IPHONE), "ready")[0]
    assert "three dots" in steps(first_page(), "fetching")[0]
    assert steps(iphone, "full") == []
    assert steps(first_page("navigator.standalone = true", user_agent=IPHONE), "ready") == []
    assert steps(first_page("window.matchMedia = () => ({ matches: false })"), "ready") == []
